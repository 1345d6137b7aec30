//! Reading a path back from a tiled BFS, with one bit for each cell.
//!
//! The sets are not kept. Two neighbours' distances differ by one, so to find the way back it is
//! enough to know each cell's distance modulo 4. Its colour gives one bit. The other is the
//! exclusive or of all the sets of its colour, since those grow every second step.

use fearless_simd::Simd;

use super::{HALO, TiledBfs, TiledMap};
use crate::base::budget::{Meter, Metered};
use crate::level::{Map, Pos};
use crate::rules::Move;
use crate::solve::simd_bfs::{HalfBoard, colour};

/// What a tile remembers of when its cells were reached.
#[derive(Clone, Copy, Debug)]
pub(super) struct Backtrack {
    /// For each colour, the cells whose distance is 0 or 1 modulo 4.
    pub(super) low: [HalfBoard; 2],
    /// The set from two steps before the end of the last visit.
    pub(super) behind_frontier: HalfBoard,
}

impl Backtrack {
    pub(super) const EMPTY: Self = Self {
        low: [HalfBoard::EMPTY; 2],
        behind_frontier: HalfBoard::EMPTY,
    };

    /// Takes in the sets of one visit, the last of which has `last_colour`.
    #[inline(always)]
    pub(super) fn record<S: Simd>(
        &mut self,
        simd: S,
        sets: &[HalfBoard; HALO],
        last_colour: usize,
    ) {
        for (first, colour) in [(0, 1 - last_colour), (1, last_colour)] {
            let mut low = self.low[colour].load(simd);
            for pair in 0..HALO / 2 {
                low = low.toggle(sets[2 * pair + first].load(simd));
            }
            low.store(&mut self.low[colour]);
        }
        sets[HALO - 3].load(simd).store(&mut self.behind_frontier);
    }
}

impl TiledBfs<true> {
    /// Writes a shortest walk from the one `source` to `end`, which is `moves.len()` steps away.
    /// The BFS must have gone at least a step further than that.
    pub(in crate::solve) fn walk(
        &self,
        (map, tiled): (&Map, &TiledMap),
        source: Pos,
        mut end: Pos,
        moves: &mut [Move],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        for (steps, step) in moves.iter_mut().enumerate().rev() {
            let is_nearer = |pos: Pos| {
                if steps == 0 || !map.contains(pos) {
                    return pos == source;
                }
                let (tile, at) = tiled.locate(pos);
                let is_low =
                    self.backtracks[self.tiles[tile].slot as usize].low[colour(at)].contains(at);
                is_low == (steps % 4 < 2) && tiled.is_open((tile, at))
            };
            let way = Move::STRAIGHT
                .into_iter()
                .find(|way| is_nearer(way.step_back(end)));
            *step = way.expect("a reached cell has a nearer neighbour");
            end = step.step_back(end);
            meter.work(1)?;
        }
        Ok(())
    }
}
