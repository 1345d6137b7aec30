//! A bitboard of the cells of one chessboard colour on a 64 x 64 board, laid out as eight vectors.

use fearless_simd::dispatch;

use crate::base::simd;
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
pub(in crate::solve) struct HalfBoard(pub(super) [u32; 64]);

#[inline(always)]
fn lane(row: usize) -> usize {
    row % 8 * 8 + row / 8 % 8
}

impl HalfBoard {
    pub(in crate::solve) const EMPTY: Self = Self([0; 64]);

    /// Splits a word for each row into the cells of each colour.
    pub(in crate::solve) fn split(rows: &[u64; 64]) -> [Self; 2] {
        dispatch!(simd::level(), _simd => Self::split_rows(rows))
    }

    #[inline(always)]
    fn split_rows(rows: &[u64; 64]) -> [Self; 2] {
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

    /// The cells of both colours in 32 columns, from the low half of a word for each row.
    pub(in crate::solve) fn whole(rows: &[u64; 64]) -> Self {
        let mut whole = Self::EMPTY;
        for (row, &cells) in rows.iter().enumerate() {
            whole.0[lane(row)] = (cells & 0xFFFF_FFFF) as u32;
        }
        whole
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

    pub(in crate::solve) fn includes(&self, other: &Self) -> bool {
        self.0
            .iter()
            .zip(other.0)
            .fold(0, |extra, (ours, theirs)| extra | theirs & !ours)
            == 0
    }

    /// The first cell in reading order, given the set's colour.
    pub(in crate::solve) fn first(&self, colour: usize) -> Option<Pos> {
        let row = (0..64).find(|&row| self.0[lane(row)] != 0)?;
        Some(Pos::new(
            row,
            2 * self.0[lane(row)].trailing_zeros() as usize + (row + colour) % 2,
        ))
    }

    /// Whether the set holds the cells above, left of and right of a cell of the other colour.
    #[inline(always)]
    pub(super) fn around(&self, row: usize, col: usize) -> [bool; 3] {
        let above = self.0[lane(row.wrapping_sub(1))] & u32::from(row > 0) << (col / 2 % 32);
        let beside = u64::from(self.0[lane(row)]) << 1 >> ((col / 2 + col % 2) % 64);
        [above != 0, beside & 1 != 0, beside & 2 != 0]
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
