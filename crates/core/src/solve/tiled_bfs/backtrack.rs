//! Tracing a shortest path back from a tiled breadth-first search (BFS), with only one stored bit
//! for each cell.
//!
//! The BFS does not keep the set of each step. The distances of two neighbouring cells differ by
//! one, so the distance modulo 4 is enough to distinguish the nearer neighbours of a cell from the
//! farther ones. The chessboard colour of the cell gives the low bit of that number.
//!
//! The other bit comes from the exclusive OR (XOR) of all the sets of the cell's colour. Once a
//! cell is reached, it is in the set of every second step. So a cell that is two steps farther away
//! is in one set fewer, and has the opposite bit. Every round (the 8 steps that a tile takes at a
//! time) has four sets of each colour, so the bit no longer changes after the round in which the
//! cell was reached.

use fearless_simd::Simd;

use super::{ROUND_STEPS, RoundSets, TiledBfs, TiledMap};
use crate::base::budget::{Meter, Metered};
use crate::level::{Map, Pos};
use crate::rules::Move;
use crate::solve::simd_bfs::{HalfBoard, colour};

/// What a tile remembers about the time at which its cells were reached.
#[derive(Clone, Copy, Debug)]
pub(super) struct Backtrack {
    /// For each colour, the cells whose distance modulo 4 is *low*, which means 0 or 1.
    pub(super) low_distance: [HalfBoard; 2],
    /// The set from two steps before the end of the tile's latest visit.
    pub(super) behind_frontier: HalfBoard,
}

impl Backtrack {
    pub(super) const EMPTY: Self = Self {
        low_distance: [HalfBoard::EMPTY; 2],
        behind_frontier: HalfBoard::EMPTY,
    };

    /// Records the sets of one visit to the tile. The last of the sets has `last_colour`.
    #[inline(always)]
    pub(super) fn record<S: Simd>(&mut self, simd: S, sets: &RoundSets, last_colour: usize) {
        for (first_index, colour) in [(0, 1 - last_colour), (1, last_colour)] {
            let mut low_distance = self.low_distance[colour].load(simd);
            for pair in 0..ROUND_STEPS / 2 {
                low_distance = low_distance.xor(sets[2 * pair + first_index].load(simd));
            }
            low_distance.store(&mut self.low_distance[colour]);
        }

        let two_steps_before_end = sets[ROUND_STEPS - 3].load(simd);
        two_steps_before_end.store(&mut self.behind_frontier);
    }
}

impl TiledBfs<true> {
    /// Fills `moves` with a shortest path from `source`, which must be the only source, to `end`.
    /// The distance must be `moves.len()`, and the BFS must have taken at least one step more.
    pub(in crate::solve) fn walk(
        &self,
        map: &Map,
        tiled: &TiledMap,
        source: Pos,
        end: Pos,
        moves: &mut [Move],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let mut pos = end;
        for (distance_before, step) in moves.iter_mut().enumerate().rev() {
            let is_nearer = |neighbour: Pos| {
                if distance_before == 0 || !map.contains(neighbour) {
                    return neighbour == source;
                }
                let cell = tiled.locate(neighbour);
                let backtrack = &self.backtracks[self.tiles[cell.tile].slot as usize];
                let is_low = backtrack.low_distance[colour(cell.pos)].contains(cell.pos);
                is_low == (distance_before % 4 < 2) && tiled.is_open(cell)
            };

            *step = Move::STRAIGHT
                .into_iter()
                .find(|candidate| is_nearer(candidate.step_back(pos)))
                .expect("a reached cell has a nearer neighbour");
            pos = step.step_back(pos);
            meter.work(1)?;
        }
        Ok(())
    }
}
