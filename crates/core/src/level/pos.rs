//! The coordinates of a cell, and the size limits of a map.

use std::fmt;

/// The largest number of rows, and also of columns, that a map may have.
pub(crate) const MAX_SIDE: usize = 65_535;
/// The largest number of cells that a map may have.
pub(crate) const MAX_CELLS: usize = 1 << 28;

/// The position of a cell: its row and its column, counted from 0 at the top left.
///
/// Positions are compared in reading order: first by row, and then by column. A position is
/// displayed as people count, from 1:
///
/// ```
/// assert_eq!(talchul::Pos::new(0, 4).to_string(), "row 1, column 5");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    row: u16,
    col: u16,
}

impl Pos {
    /// Returns the position at `row` and `col`, both counted from 0.
    ///
    /// A number above 65,535 becomes 65,535, which is off every map.
    #[must_use]
    #[inline]
    pub fn new(row: usize, col: usize) -> Self {
        let clamp = |number: usize| u16::try_from(number).unwrap_or(u16::MAX);
        Self {
            row: clamp(row),
            col: clamp(col),
        }
    }

    /// Returns the row. The top row is 0.
    #[must_use]
    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// Returns the column. The leftmost column is 0.
    #[must_use]
    #[inline]
    pub const fn col(self) -> usize {
        self.col as usize
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Pos {
    /// Returns the position that is `down` rows below this one and `right` columns to its right.
    ///
    /// A step off the top or the left side wraps around to a position far off the map. So one
    /// comparison with the size of the map detects a step off any of the four sides.
    #[inline]
    #[must_use]
    pub const fn offset(self, (down, right): (i16, i16)) -> Self {
        Self {
            row: self.row.wrapping_add_signed(down),
            col: self.col.wrapping_add_signed(right),
        }
    }

    /// Returns the Manhattan distance: the number of steps up, down, left or right to `other`.
    #[inline]
    pub const fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) as usize + self.col.abs_diff(other.col) as usize
    }
}

impl Pos {
    /// Returns every position of a map of `rows` by `cols`, in reading order.
    pub(crate) fn all(rows: usize, cols: usize) -> impl Iterator<Item = Self> {
        (0..rows).flat_map(move |row| (0..cols).map(move |col| Self::new(row, col)))
    }

    /// Returns the positions above, below, left and right, in that order. They may be off the map.
    #[inline]
    pub(crate) const fn neighbours(self) -> [Self; 4] {
        [
            self.offset((-1, 0)),
            self.offset((1, 0)),
            self.offset((0, -1)),
            self.offset((0, 1)),
        ]
    }

    /// Packs the position into one number, with the row in the high half.
    #[inline]
    pub(crate) const fn to_bits(self) -> u32 {
        ((self.row as u32) << 16) | self.col as u32
    }

    /// Unpacks a number that [`Self::to_bits`] made.
    #[inline]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self {
            row: (bits >> 16) as u16,
            col: (bits & 0xFFFF) as u16,
        }
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row() + 1, self.col() + 1)
    }
}
