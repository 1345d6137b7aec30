//! The half board: a bitboard that holds only the cells of one chessboard colour of a 64 x 64
//! board.
//!
//! A row has 32 cells of each colour, so it fits in one 32-bit SIMD *lane*. The cell in column `c`
//! is bit `c / 2` of that lane. The 64 lanes form eight vectors, and vector `v` holds the rows `v`,
//! `v + 8`, `v + 16` and so on. The rows above and below a vector's rows are therefore in the
//! neighbouring vectors, and a vertical step needs almost no shuffling of lanes.
//!
//! A half board does not store its colour. The code that uses it must know which colour it holds.

use fearless_simd::dispatch;

use crate::base::simd;
use crate::level::Pos;

/// Returns the colour that a cell has on a chessboard, which is 0 or 1. Every straight step and
/// every knight's move changes the colour.
#[inline(always)]
pub(in crate::solve) fn colour(pos: Pos) -> usize {
    (pos.row() + pos.col()) % 2
}

/// A set of cells of one colour on a 64 x 64 board, with one lane for each row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(in crate::solve) struct HalfBoard {
    pub(super) lanes: [u32; 64],
}

/// Says which of three neighbours of a cell are in a set.
#[derive(Clone, Copy)]
pub(super) struct NeighboursInSet {
    pub(super) above: bool,
    pub(super) left: bool,
    pub(super) right: bool,
}

/// Returns the index of the lane that holds `row`. The last `% 8` lets the compiler omit the bounds
/// check.
#[inline(always)]
fn lane_of(row: usize) -> usize {
    let vector = row % 8;
    let lane_in_vector = row / 8 % 8;
    vector * 8 + lane_in_vector
}

/// Returns the index of the bit that holds the column `col` in a lane.
#[inline(always)]
fn bit_of(col: usize) -> usize {
    col / 2 % 32
}

impl HalfBoard {
    pub(in crate::solve) const EMPTY: Self = Self { lanes: [0; 64] };

    /// Splits a bitboard that has one word for each row into its cells of colour 0 and of colour 1.
    pub(in crate::solve) fn split(rows: &[u64; 64]) -> [Self; 2] {
        dispatch!(simd::level(), _simd => Self::split_rows(rows))
    }

    /// Does the work of [`Self::split`]. The compiler turns the first loop into SIMD code.
    #[inline(always)]
    fn split_rows(rows: &[u64; 64]) -> [Self; 2] {
        let mut even_cols = [0; 64];
        let mut odd_cols = [0; 64];
        for ((even, odd), &row) in even_cols.iter_mut().zip(&mut odd_cols).zip(rows) {
            (*even, *odd) = even_and_odd_bits(row);
        }

        let mut halves = [Self::EMPTY; 2];
        for row in 0..64 {
            let colour_of_even_cols = row % 2;
            halves[colour_of_even_cols].lanes[lane_of(row)] = even_cols[row];
            halves[1 - colour_of_even_cols].lanes[lane_of(row)] = odd_cols[row];
        }
        halves
    }

    /// Stores the first 32 columns of `rows` with the cells of both colours, so that each bit of a
    /// lane is one column. A king needs this layout, because its diagonal steps keep the colour.
    pub(in crate::solve) fn with_both_colours(rows: &[u64; 64]) -> Self {
        let mut board = Self::EMPTY;
        for (row, &cells) in rows.iter().enumerate() {
            board.lanes[lane_of(row)] = (cells & 0xFFFF_FFFF) as u32;
        }
        board
    }

    /// Returns whether the set holds `pos`, which must be on the board and have the set's colour.
    #[inline(always)]
    pub(in crate::solve) fn contains(&self, pos: Pos) -> bool {
        (self.lanes[lane_of(pos.row())] >> bit_of(pos.col())) & 1 == 1
    }

    /// Adds `pos`, which must be on the board and have the set's colour.
    #[inline(always)]
    pub(in crate::solve) fn insert(&mut self, pos: Pos) {
        self.lanes[lane_of(pos.row())] |= 1 << bit_of(pos.col());
    }

    /// Removes `pos`, which must be on the board and have the set's colour.
    #[inline(always)]
    pub(in crate::solve) fn remove(&mut self, pos: Pos) {
        self.lanes[lane_of(pos.row())] &= !(1 << bit_of(pos.col()));
    }

    /// Returns whether every cell of `other` is also in this set.
    pub(in crate::solve) fn includes(&self, other: &Self) -> bool {
        // The loop has no early exit, so that the compiler can turn it into SIMD code.
        let mut only_in_other = 0;
        for (ours, theirs) in self.lanes.iter().zip(other.lanes) {
            only_in_other |= theirs & !ours;
        }
        only_in_other == 0
    }

    /// Returns the first cell in reading order. `colour` must be the colour of the set.
    pub(in crate::solve) fn first(&self, colour: usize) -> Option<Pos> {
        let row = (0..64).find(|&row| self.lanes[lane_of(row)] != 0)?;
        let bit = self.lanes[lane_of(row)].trailing_zeros() as usize;
        let col = 2 * bit + (row + colour) % 2;
        Some(Pos::new(row, col))
    }

    /// Looks up the neighbours of the cell at `row` and `col`, which must have the other colour.
    /// The lookup has no branches, because it runs for every move of a route.
    #[inline(always)]
    pub(super) fn neighbours_of(&self, row: usize, col: usize) -> NeighboursInSet {
        // The top row has no row above it, so its mask is empty.
        let above_mask = u32::from(row > 0) << bit_of(col);
        let above = self.lanes[lane_of(row.wrapping_sub(1))] & above_mask;

        // These shifts move the left neighbour to bit 0, and the right neighbour to bit 1.
        let right_bit = (col / 2 + col % 2) % 64;
        let beside = (u64::from(self.lanes[lane_of(row)]) << 1) >> right_bit;

        NeighboursInSet {
            above: above != 0,
            left: beside & 0b01 != 0,
            right: beside & 0b10 != 0,
        }
    }
}

/// Separates the even bits of a word from its odd bits. This is known as an *unshuffle*.
#[inline(always)]
fn even_and_odd_bits(mut word: u64) -> (u32, u32) {
    // Each step swaps the bits in `mask` with the bits that are `shift` places higher. The sorted
    // groups double in size, until the even bits fill the low half of the word.
    for (shift, mask) in [
        (1, 0x2222_2222_2222_2222),
        (2, 0x0C0C_0C0C_0C0C_0C0C),
        (4, 0x00F0_00F0_00F0_00F0),
        (8, 0x0000_FF00_0000_FF00),
        (16, 0x0000_0000_FFFF_0000),
    ] {
        let differing = (word ^ (word >> shift)) & mask;
        word ^= differing ^ (differing << shift);
    }
    ((word & 0xFFFF_FFFF) as u32, (word >> 32) as u32)
}
