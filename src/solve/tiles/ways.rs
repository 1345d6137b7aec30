//! The way back through a wave.
//!
//! The sets are not kept. Two neighbours' distances differ by one, so to find the way back it is
//! enough to know each cell's distance modulo 4. Its colour gives one bit. The other is the
//! exclusive or of all the sets of its colour, since those grow every second step.

use fearless_simd::Simd;

use super::{Ground, HALO, Wave};
use crate::base::budget::{Meter, Metered};
use crate::level::{Map, Pos};
use crate::rules::Move;
use crate::solve::ripple::{Half, colour};

/// What a tile remembers of when its cells were reached.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ways {
    /// For each colour, the cells whose distance is 0 or 1 modulo 4.
    pub(super) low: [Half; 2],
    /// The set from two steps before the end of the last visit.
    pub(super) behind_front: Half,
}

impl Ways {
    pub(super) const EMPTY: Self = Self { low: [Half::EMPTY; 2], behind_front: Half::EMPTY };

    /// Takes in the sets of one visit, the last of which has `last_colour`.
    #[inline(always)]
    pub(super) fn record<S: Simd>(&mut self, simd: S, sets: &[Half; HALO], last_colour: usize) {
        for (first, colour) in [(0, 1 - last_colour), (1, last_colour)] {
            let mut low = self.low[colour].load(simd);
            for pair in 0..HALO / 2 {
                low = low.toggle(sets[2 * pair + first].load(simd));
            }
            low.store(&mut self.low[colour]);
        }
        sets[HALO - 3].load(simd).store(&mut self.behind_front);
    }
}

impl Wave<true> {
    /// Writes a shortest walk from the one `source` to `end`, which is `moves.len()` steps away.
    /// The wave must have gone at least a step further than that.
    pub(in crate::solve) fn walk(
        &self,
        (map, ground): (&Map, &Ground),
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
                let (tile, at) = ground.locate(pos);
                let is_low = self.ways[self.tiles[tile].slot as usize].low[colour(at)].contains(at);
                is_low == (steps % 4 < 2) && ground.is_open((tile, at))
            };
            let way = Move::STRAIGHT.into_iter().find(|way| is_nearer(way.step_back(end)));
            *step = way.expect("a reached cell has a nearer neighbour");
            end = step.step_back(end);
            meter.work(1)?;
        }
        Ok(())
    }
}
