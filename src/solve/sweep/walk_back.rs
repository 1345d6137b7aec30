//! Reading a shortest walk out of a finished sweep.
//!
//! Neighbours are one step nearer or one step further. An inner neighbour is nearer if it is of
//! the same round, and an outer one if it is of the round before, so a round's parity is enough.

use super::axis::CORE;
use super::{Row, Sweep, Wave};
use crate::level::Pos;
use crate::rules::Move;

impl Sweep {
    /// Writes a shortest walk from the centre to `end`, which the hero took in `moves.len()` steps.
    pub(in crate::solve) fn walk_to(&self, mut end: Pos, moves: &mut [Move]) {
        let mut moves = moves.iter_mut().rev();
        while moves.len() > 0 {
            let (down, mut offset) = self.down.locate(end.row());
            let (across, bit) = self.across.locate(end.col());
            let tile = self.tiles[down * self.across.tiles + across];
            let rows = &self.rows[tile.rows_after as usize - 1..];
            let vertical = self.down.outward(down, Move::Down);
            let horizontal = self.across.outward(across, Move::Right);
            let mut cell = 1 << bit;
            let mut even = if rows[offset].odd & cell == 0 { u64::MAX } else { 0 };
            let of_round = |row: &Row, even: u64| row.taken[Wave::Hero as usize] & (row.odd ^ even);
            for step in moves.by_ref() {
                if of_round(&rows[offset - 1], even) & cell != 0 {
                    (*step, offset) = (vertical, offset - 1);
                } else if of_round(&rows[offset], even) & cell >> 1 != 0 {
                    (*step, cell) = (horizontal, cell >> 1);
                } else if of_round(&rows[offset], !even) & cell << 1 != 0 {
                    (*step, cell, even) = (horizontal.opposite(), cell << 1, !even);
                } else {
                    (*step, offset, even) = (vertical.opposite(), offset + 1, !even);
                }
                if !(1..=CORE).contains(&offset) || cell & (1 | 1 << (CORE + 1)) != 0 {
                    break;
                }
            }
            let bit = cell.trailing_zeros() as usize;
            end = Pos::new(self.down.at(down, offset), self.across.at(across, bit));
        }
    }
}
