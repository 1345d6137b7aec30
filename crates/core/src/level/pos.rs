//! Coordinates on a map, and their range.

use std::fmt;

/// The most rows, and the most columns, of a map.
pub(crate) const MAX_SIDE: usize = 65_535;
/// The most cells of a map.
pub(crate) const MAX_CELLS: usize = 1 << 28;

/// A cell's row and column, counted from 0 at the top left. Ordered as text is read.
///
/// It is displayed as people count, from 1:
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
    /// The cell at `row` and `col`. A number above 65,535 becomes 65,535, which is off every map.
    #[must_use]
    #[inline]
    pub fn new(row: usize, col: usize) -> Self {
        let clamp = |n: usize| u16::try_from(n).unwrap_or(u16::MAX);
        Self {
            row: clamp(row),
            col: clamp(col),
        }
    }

    /// The row, from 0 at the top.
    #[must_use]
    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, from 0 at the left.
    #[must_use]
    #[inline]
    pub const fn col(self) -> usize {
        self.col as usize
    }

    /// Every place in so many rows and columns, in reading order.
    pub(crate) fn all(rows: usize, cols: usize) -> impl Iterator<Item = Self> {
        (0..rows).flat_map(move |row| (0..cols).map(move |col| Self::new(row, col)))
    }

    /// The cell so many rows down and columns right. A step off any side gives a place that is
    /// off every map, or past this one's far side.
    #[inline]
    pub const fn offset(self, (down, right): (i16, i16)) -> Self {
        Self {
            row: self.row.wrapping_add_signed(down),
            col: self.col.wrapping_add_signed(right),
        }
    }

    /// The cells above, below, left and right, in that order. They may be off the map.
    #[inline]
    pub(crate) const fn neighbours(self) -> [Self; 4] {
        [
            self.offset((-1, 0)),
            self.offset((1, 0)),
            self.offset((0, -1)),
            self.offset((0, 1)),
        ]
    }

    /// The steps between two cells with nothing in the way and no diagonals.
    #[inline]
    pub const fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) as usize + self.col.abs_diff(other.col) as usize
    }

    #[inline]
    pub(crate) const fn to_bits(self) -> u32 {
        (self.row as u32) << 16 | self.col as u32
    }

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
