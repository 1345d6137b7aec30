//! Walking distances on a map of any size: the ripple of a small board, run tile by tile.
//!
//! ```text
//! +--------------+    A tile's window is 64 x 64: a core of 48 x 48, and a halo 8 wide copied
//! |  +--------+  |    from the cores around it. Nothing outside the window can reach the core
//! |  |  core  |  |    within 8 steps, so a tile takes 8 steps in registers, all by itself.
//! |  +--------+  |
//! +--------------+    Only tiles with the wave's front in their window are visited.
//! ```

mod ground;
mod ways;

use fearless_simd::{Simd, dispatch};
pub(super) use ground::Ground;
use ways::Ways;

use super::ripple::{Half, Vectors, colour};
use crate::base::budget::{Meter, Metered};
use crate::base::{narrow, simd};
use crate::level::{Map, Pos};

const HALO: usize = 8;
const CORE: usize = 64 - 2 * HALO;
pub(super) const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
struct Tile {
    /// Its place in `reached` and `ways`. Slot 0 stays empty, for tiles never visited.
    slot: u32,
    /// The last `steps` at which it was put among the due.
    due_at: u32,
}

/// A wave. `WAYS` says whether it keeps the way back.
#[derive(Debug, Default)]
pub(super) struct Wave<const WAYS: bool> {
    /// One more than a multiple of 8.
    steps: u32,
    /// The colour that the wave is on after `steps`.
    colour: usize,
    tiles: Vec<Tile>,
    /// The cells of that colour in each core, within `steps`.
    reached: Vec<Half>,
    ways: Vec<Ways>,
    due: Vec<u32>,
    /// The tiles being visited, and what `reached` becomes when all have been.
    visited: Vec<u32>,
    results: Vec<Half>,
    /// The steps to each mark.
    pub(super) arrivals: Vec<u32>,
    /// The marks reached by the last call.
    pub(super) news: Vec<u32>,
}

impl<const WAYS: bool> Wave<WAYS> {
    /// Makes room for the next wave to cover the whole map, so that it never has to grow.
    pub(super) fn reserve(&mut self, ground: &Ground, meter: &mut Meter<'_>) -> Metered<()> {
        self.reached.clear();
        self.ways.clear();
        meter.reserve(&mut self.reached, ground.tiles())?;
        meter.reserve(&mut self.ways, if WAYS { ground.tiles() } else { 0 })
    }

    /// Starts a wave and takes its first step. A source that is not of `first_colour` joins a
    /// step late, which no walker who starts on that colour can tell. Sources may be solid.
    pub(super) fn start(
        &mut self,
        (map, ground): (&Map, &mut Ground),
        first_colour: usize,
        sources: impl Iterator<Item = Pos>,
        is_source: impl Fn(Pos) -> bool,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        (self.steps, self.colour) = (1, 1 - first_colour);
        meter.fill(&mut self.tiles, ground.tiles(), Tile::default())?;
        meter.fill(&mut self.reached, 1, Half::EMPTY)?;
        meter.fill(&mut self.ways, usize::from(WAYS), Ways::EMPTY)?;
        self.due.clear();
        for source in sources {
            for pos in source.neighbours().into_iter().chain([source]) {
                if map.contains(pos) && colour(pos) == self.colour {
                    self.reach_first(map, ground, pos, meter)?;
                }
            }
            meter.work(2)?;
        }
        meter.fill(&mut self.arrivals, ground.marks(), NEVER)?;
        self.news.clear();
        for mark in 0..ground.marks() {
            let pos = ground.marked(mark);
            let (tile, at) = ground.locate(pos);
            let is_next = colour(pos) == self.colour;
            if is_source(pos) || (is_next && self.core(tile).contains(at)) {
                self.arrivals[mark] = u32::from(is_next);
                meter.push(&mut self.news, narrow(mark))?;
            }
            meter.work(1)?;
        }
        Ok(())
    }

    fn reach_first(
        &mut self,
        map: &Map,
        ground: &mut Ground,
        pos: Pos,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let (tile, at) = ground.locate(pos);
        ground.load(map, tile, meter)?;
        if ground.is_open((tile, at)) {
            if self.tiles[tile].slot == 0 {
                self.make_due(tile, ground.across, [[true; 3]; 3], meter)?;
            }
            let slot = self.slot(tile, meter)?;
            self.reached[slot].set(at, true);
            if WAYS {
                self.ways[slot].low[self.colour].set(at, true);
            }
        }
        Ok(())
    }

    pub(super) fn steps(&self) -> usize {
        self.steps as usize
    }

    pub(super) fn is_spent(&self) -> bool {
        self.due.is_empty()
    }

    /// Whether the last 8 steps left the wave on a cell that `other`, as old, has not reached.
    pub(super) fn is_ahead_of(&self, other: &Wave<false>) -> bool {
        self.visited
            .iter()
            .any(|&tile| !other.core(tile as usize).includes(self.core(tile as usize)))
    }

    /// The cells of a core that the wave had reached two steps ago, or fewer of them.
    #[inline(always)]
    fn behind_front(&self, tile: usize) -> &Half {
        &self.ways[self.tiles[tile].slot as usize].behind_front
    }

    /// Takes 8 more steps. It does not go on from cells that `leader`, which has taken them
    /// already, reached first: whatever lies beyond, the leader reaches that first too.
    pub(super) fn advance(
        &mut self,
        place: (&Map, &mut Ground),
        leader: Option<&Wave<true>>,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        dispatch!(simd::level(), simd => self.visit_due(simd, place, leader, meter))
    }

    #[inline(always)]
    fn visit_due<S: Simd>(
        &mut self,
        simd: S,
        (map, ground): (&Map, &mut Ground),
        leader: Option<&Wave<true>>,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        std::mem::swap(&mut self.due, &mut self.visited);
        self.due.clear();
        self.news.clear();
        self.steps += narrow(HALO);
        meter.extend_to(&mut self.results, self.visited.len(), Half::EMPTY)?;
        let mut sets = [Half::EMPTY; HALO];
        for index in 0..self.visited.len() {
            let tile = self.visited[index] as usize;
            ground.load(map, tile, meter)?;
            let Some(open) = ground.open(tile) else { continue };
            let window = self.gather(simd, tile, ground.across);
            let last = match self.colour {
                0 => window.spread_through::<1, 0>(open, &mut sets),
                _ => window.spread_through::<0, 1>(open, &mut sets),
            };
            last.core().store(&mut self.results[index]);
            let slot = self.slot(tile, meter)?;
            if WAYS {
                self.ways[slot].record(simd, &sets, self.colour);
            }
            self.time_marks(ground, tile, &sets, meter)?;
            let mut front = last.minus(sets[HALO - 3].load(simd));
            if let Some(leader) = leader {
                front = front.minus(leader.behind_front(tile).load(simd));
            }
            self.make_due(tile, ground.across, front.windows_touched(), meter)?;
            meter.work(16)?;
        }
        for (&tile, result) in self.visited.iter().zip(&self.results) {
            if let slot @ 1.. = self.tiles[tile as usize].slot {
                result.load(simd).store(&mut self.reached[slot as usize]);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn core(&self, tile: usize) -> &Half {
        &self.reached[self.tiles[tile].slot as usize]
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, tile: usize, across: usize) -> Vectors<S> {
        let row = |middle: usize| [self.core(middle - 1), self.core(middle), self.core(middle + 1)];
        Vectors::window(simd, [row(tile - across), row(tile), row(tile + across)])
    }

    #[inline(always)]
    fn slot(&mut self, tile: usize, meter: &mut Meter<'_>) -> Metered<usize> {
        if self.tiles[tile].slot == 0 {
            self.tiles[tile].slot = narrow(self.reached.len());
            meter.push(&mut self.reached, Half::EMPTY)?;
            if WAYS {
                meter.push(&mut self.ways, Ways::EMPTY)?;
            }
        }
        Ok(self.tiles[tile].slot as usize)
    }

    /// Puts those of the nine tiles around `tile` that `chosen` picks among the due.
    #[inline(always)]
    fn make_due(
        &mut self,
        tile: usize,
        across: usize,
        chosen: [[bool; 3]; 3],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        meter.reserve(&mut self.due, 9)?;
        let (mut due, mut len) = ([0; 9], 0);
        for (middle, chosen) in [tile - across, tile, tile + across].into_iter().zip(chosen) {
            for (tile, is_chosen) in (middle - 1..).zip(chosen) {
                let due_at = &mut self.tiles[tile].due_at;
                due[len] = narrow(tile);
                len += usize::from(is_chosen && *due_at != self.steps);
                *due_at = std::hint::select_unpredictable(is_chosen, self.steps, *due_at);
            }
        }
        let before = self.due.len();
        self.due.extend(due);
        self.due.truncate(before + len);
        Ok(())
    }

    #[inline(always)]
    fn time_marks(
        &mut self,
        ground: &Ground,
        tile: usize,
        sets: &[Half; HALO],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        for (mark, at) in ground.marks_in(tile) {
            let last = HALO - 1 - usize::from(colour(at) != self.colour);
            if self.arrivals[mark] == NEVER && sets[last].contains(at) {
                let held_for =
                    sets[..=last].iter().rev().step_by(2).filter(|set| set.contains(at)).count();
                self.arrivals[mark] = self.steps - narrow(HALO - 1 - last + 2 * (held_for - 1));
                meter.push(&mut self.news, narrow(mark))?;
            }
        }
        Ok(())
    }
}
