//! Half the cells of a 64 x 64 board, in eight vectors.

use fearless_simd::{Simd, prelude::*, u32x8};

use crate::level::Pos;

/// The colour of a cell on a chessboard. Every step changes it.
#[inline(always)]
pub(in crate::solve) fn colour(pos: Pos) -> usize {
    (pos.row() + pos.col()) % 2
}

/// A set of cells of one colour. A row's 32 such cells are one lane, and vector `v` holds rows
/// `v`, `v + 8` and so on, so the rows above and below a vector's are simply its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(in crate::solve) struct Half([u32; 64]);

#[inline(always)]
fn lane(row: usize) -> usize {
    row % 8 * 8 + row / 8 % 8
}

impl Half {
    pub(in crate::solve) const EMPTY: Self = Self([0; 64]);

    /// Splits a word for each row into the cells of each colour.
    #[inline(always)]
    pub(in crate::solve) fn split(rows: &[u64; 64]) -> [Self; 2] {
        let (mut even, mut odd) = ([0; 64], [0; 64]);
        for ((even, odd), &row) in even.iter_mut().zip(&mut odd).zip(rows) {
            (*even, *odd) = unshuffle(row);
        }
        let mut halves = [Self::EMPTY; 2];
        for row in 0..64 {
            halves[row % 2].0[lane(row)] = even[row];
            halves[1 - row % 2].0[lane(row)] = odd[row];
        }
        halves
    }

    /// Whether the set holds `pos`, which is of its colour and on the 64 x 64 board.
    #[inline(always)]
    pub(in crate::solve) fn contains(&self, pos: Pos) -> bool {
        self.0[lane(pos.row())] >> (pos.col() / 2 % 32) & 1 == 1
    }

    #[inline(always)]
    pub(in crate::solve) fn set(&mut self, pos: Pos, is_in: bool) {
        let (lane, bit) = (&mut self.0[lane(pos.row())], pos.col() / 2 % 32);
        *lane = *lane & !(1 << bit) | u32::from(is_in) << bit;
    }

    /// The first cell in reading order, given the set's colour.
    pub(in crate::solve) fn first(&self, colour: usize) -> Option<Pos> {
        let row = (0..64).find(|&row| self.0[lane(row)] != 0)?;
        Some(Pos::new(row, 2 * self.0[lane(row)].trailing_zeros() as usize + (row + colour) % 2))
    }

    /// Whether the set holds the cells above, left of and right of a cell of the other colour.
    #[inline(always)]
    pub(super) fn around(&self, row: usize, col: usize) -> [bool; 3] {
        let above = self.0[lane(row.wrapping_sub(1))] & u32::from(row > 0) << (col / 2 % 32);
        let beside = u64::from(self.0[lane(row)]) << 1 >> ((col / 2 + col % 2) % 64);
        [above != 0, beside & 1 != 0, beside & 2 != 0]
    }

    #[inline(always)]
    pub(in crate::solve) fn load<S: Simd>(&self, simd: S) -> Vectors<S> {
        let mut vectors = [u32x8::splat(simd, 0); 8];
        for (vector, lanes) in vectors.iter_mut().zip(self.0.chunks_exact(8)) {
            *vector = u32x8::from_slice(simd, lanes);
        }
        Vectors(vectors)
    }
}

/// The even bits of a word, and the odd ones.
#[inline(always)]
fn unshuffle(mut word: u64) -> (u32, u32) {
    for (shift, mask) in [
        (1, 0x2222_2222_2222_2222),
        (2, 0x0C0C_0C0C_0C0C_0C0C),
        (4, 0x00F0_00F0_00F0_00F0),
        (8, 0x0000_FF00_0000_FF00),
        (16, 0x0000_0000_FFFF_0000),
    ] {
        let differing = (word ^ word >> shift) & mask;
        word ^= differing ^ differing << shift;
    }
    ((word & 0xFFFF_FFFF) as u32, (word >> 32) as u32)
}

/// A [`Half`] in registers.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Vectors<S: Simd>([u32x8<S>; 8]);

impl<S: Simd> Vectors<S> {
    /// The cells of `open`, whose colour is `COLOUR`, that are next to one of these.
    #[inline(always)]
    pub(in crate::solve) fn spread<const COLOUR: usize>(self, open: &Half) -> Self {
        let (from, mut to) = (self.0, open.load(self.0[0].simd).0);
        for index in 0..8 {
            let above =
                if index == 0 { from[7].shift_elements_right::<1>(0) } else { from[index - 1] };
            let below =
                if index == 7 { from[0].shift_elements_left::<1>(0) } else { from[index + 1] };
            // One neighbour in the row has the same bit. Which side the other is on alternates.
            let other = if (index + COLOUR).is_multiple_of(2) {
                from[index] << 1
            } else {
                from[index] >> 1
            };
            to[index] &= (from[index] | other) | (above | below);
        }
        Self(to)
    }

    #[inline(always)]
    pub(in crate::solve) fn and(self, other: Self) -> Self {
        self.zip(
            other,
            #[inline(always)]
            |a, b| a & b,
        )
    }

    #[inline(always)]
    pub(in crate::solve) fn or(self, other: Self) -> Self {
        self.zip(
            other,
            #[inline(always)]
            |a, b| a | b,
        )
    }

    #[inline(always)]
    pub(in crate::solve) fn minus(self, other: Self) -> Self {
        self.zip(
            other,
            #[inline(always)]
            |a, b| a & !b,
        )
    }

    #[inline(always)]
    fn zip(mut self, other: Self, op: impl Fn(u32x8<S>, u32x8<S>) -> u32x8<S>) -> Self {
        for (ours, theirs) in self.0.iter_mut().zip(other.0) {
            *ours = op(*ours, theirs);
        }
        self
    }

    #[inline(always)]
    pub(in crate::solve) fn is_empty(self) -> bool {
        let mut all = self.0[0];
        for &vector in &self.0[1..] {
            all |= vector;
        }
        all.simd_eq(0).all_true()
    }

    #[inline(always)]
    pub(in crate::solve) fn store(self, half: &mut Half) {
        for (vector, lanes) in self.0.into_iter().zip(half.0.chunks_exact_mut(8)) {
            vector.store_slice(lanes);
        }
    }
}
