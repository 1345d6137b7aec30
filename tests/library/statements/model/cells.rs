//! A set of cells of a small board. A cell is its index in reading order.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A set of cells as a bit mask. The boards of these tests have at most 20 cells.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cells(u32);

impl Cells {
    pub const NONE: Self = Self(0);

    pub fn only(cell: usize) -> Self {
        Self(1 << cell)
    }

    pub fn contains(self, cell: usize) -> bool {
        self.intersects(Self::only(cell))
    }

    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The cells in reading order.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let end = (u32::BITS - self.0.leading_zeros()) as usize;
        (0..end).filter(move |&cell| self.contains(cell))
    }
}

impl FromIterator<usize> for Cells {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells
            .into_iter()
            .map(Self::only)
            .fold(Self::NONE, Self::bitor)
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Cells {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
