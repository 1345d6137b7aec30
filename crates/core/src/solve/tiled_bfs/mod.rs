//! Bitboard BFS on a map of any size: the SIMD BFS of a small board, run tile by tile.
//!
//! ```text
//! +--------------+    A tile's window is 64 x 64: a core of 48 x 48, and a halo 8 wide copied
//! |  +--------+  |    from the cores around it. Nothing outside the window can reach the core
//! |  |  core  |  |    within 8 steps, so a tile takes 8 steps in registers, all by itself.
//! |  +--------+  |
//! +--------------+    Only tiles with some of the frontier in their window are visited.
//! ```

mod backtrack;
mod flood;
mod tiled_map;

use backtrack::Backtrack;
use fearless_simd::{Simd, dispatch};
pub(super) use flood::Flood;
pub(super) use tiled_map::{TiledMap, window};

use super::simd_bfs::{HalfBoard, Vectors, colour};
use crate::base::budget::{Meter, Metered};
use crate::base::{narrow, simd};
use crate::level::{Map, Pos};

pub(super) const HALO: usize = 8;
pub(super) const CORE: usize = 64 - 2 * HALO;
pub(super) const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
struct TileState {
    /// Its place in `reached` and `backtracks`. Slot 0 stays empty, for tiles never visited.
    slot: u32,
    /// The last `steps` at which it was queued.
    queued_at: u32,
}

/// One BFS. `BACKTRACKS` says whether it keeps enough to read a path back.
#[derive(Debug, Default)]
pub(super) struct TiledBfs<const BACKTRACKS: bool> {
    /// One more than a multiple of 8.
    steps: u32,
    /// The colour that the BFS is on after `steps`.
    colour: usize,
    tiles: Vec<TileState>,
    /// The cells of that colour in each core, within `steps`.
    reached: Vec<HalfBoard>,
    backtracks: Vec<Backtrack>,
    /// The tiles of the next round: those with some of the frontier in their window.
    pending: Vec<u32>,
    /// The tiles of this round, and what `reached` becomes when all have been.
    visited: Vec<u32>,
    results: Vec<HalfBoard>,
    /// The steps to each target.
    pub(super) arrivals: Vec<u32>,
    /// The targets reached by the last call.
    pub(super) just_reached: Vec<u32>,
}

impl<const BACKTRACKS: bool> TiledBfs<BACKTRACKS> {
    /// Makes room for the next BFS to cover the whole map, so that it never has to grow.
    pub(super) fn reserve(&mut self, tiled: &TiledMap, meter: &mut Meter<'_>) -> Metered<()> {
        self.reached.clear();
        self.backtracks.clear();
        meter.reserve(&mut self.reached, tiled.tiles())?;
        meter.reserve(
            &mut self.backtracks,
            if BACKTRACKS { tiled.tiles() } else { 0 },
        )
    }

    /// Starts a BFS and takes its first step. A source that is not of `first_colour` joins a
    /// step late, which no walker who starts on that colour can tell. Sources may be solid.
    pub(super) fn start(
        &mut self,
        (map, tiled): (&Map, &mut TiledMap),
        first_colour: usize,
        sources: impl Iterator<Item = Pos>,
        is_source: impl Fn(Pos) -> bool,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        (self.steps, self.colour) = (1, 1 - first_colour);
        meter.fill(&mut self.tiles, tiled.tiles(), TileState::default())?;
        meter.fill(&mut self.reached, 1, HalfBoard::EMPTY)?;
        meter.fill(
            &mut self.backtracks,
            usize::from(BACKTRACKS),
            Backtrack::EMPTY,
        )?;
        self.pending.clear();
        for source in sources {
            for pos in source.neighbours().into_iter().chain([source]) {
                if map.contains(pos) && colour(pos) == self.colour {
                    self.reach_first(map, tiled, pos, meter)?;
                }
            }
            meter.work(2)?;
        }
        meter.fill(&mut self.arrivals, tiled.targets(), NEVER)?;
        self.just_reached.clear();
        for target in 0..tiled.targets() {
            let pos = tiled.target_pos(target);
            let (tile, at) = tiled.locate(pos);
            let is_next = colour(pos) == self.colour;
            if is_source(pos) || (is_next && self.core(tile).contains(at)) {
                self.arrivals[target] = u32::from(is_next);
                meter.push(&mut self.just_reached, narrow(target))?;
            }
            meter.work(1)?;
        }
        Ok(())
    }

    fn reach_first(
        &mut self,
        map: &Map,
        tiled: &mut TiledMap,
        pos: Pos,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let (tile, at) = tiled.locate(pos);
        tiled.load(map, tile, meter)?;
        if tiled.is_open((tile, at)) {
            if self.tiles[tile].slot == 0 {
                self.enqueue(tile, tiled.across, [[true; 3]; 3], meter)?;
            }
            let slot = self.slot(tile, meter)?;
            self.reached[slot].set(at, true);
            if BACKTRACKS {
                self.backtracks[slot].low[self.colour].set(at, true);
            }
        }
        Ok(())
    }

    pub(super) fn steps(&self) -> usize {
        self.steps as usize
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.pending.is_empty()
    }

    /// Whether the last 8 steps left the BFS on a cell that `other`, as old, has not reached.
    pub(super) fn is_ahead_of(&self, other: &TiledBfs<false>) -> bool {
        self.visited
            .iter()
            .any(|&tile| !other.core(tile as usize).includes(self.core(tile as usize)))
    }

    /// The cells of a core that the BFS had reached two steps ago, or fewer of them.
    #[inline(always)]
    fn behind_frontier(&self, tile: usize) -> &HalfBoard {
        &self.backtracks[self.tiles[tile].slot as usize].behind_frontier
    }

    /// Takes 8 more steps. It does not go on from cells that `hero`, which has taken them
    /// already, reached first: whatever lies beyond, the hero reaches that first too.
    pub(super) fn advance(
        &mut self,
        place: (&Map, &mut TiledMap),
        hero: Option<&TiledBfs<true>>,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        dispatch!(simd::level(), simd => self.visit_pending(simd, place, hero, |_, _| {}, meter))
    }

    /// Tells `watch` each tile's sets after each of the steps.
    #[inline(always)]
    fn visit_pending<S: Simd>(
        &mut self,
        simd: S,
        (map, tiled): (&Map, &mut TiledMap),
        hero: Option<&TiledBfs<true>>,
        mut watch: impl FnMut(usize, &[HalfBoard; HALO]),
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        std::mem::swap(&mut self.pending, &mut self.visited);
        self.pending.clear();
        self.just_reached.clear();
        self.steps += narrow(HALO);
        meter.extend_to(&mut self.results, self.visited.len(), HalfBoard::EMPTY)?;
        let mut sets = [HalfBoard::EMPTY; HALO];
        for index in 0..self.visited.len() {
            let tile = self.visited[index] as usize;
            tiled.load(map, tile, meter)?;
            let Some(open) = tiled.open(tile) else {
                continue;
            };
            let window = self.gather(simd, tile, tiled.across);
            let last = match self.colour {
                0 => window.spread_through::<1, 0>(open, &mut sets),
                _ => window.spread_through::<0, 1>(open, &mut sets),
            };
            last.core().store(&mut self.results[index]);
            let slot = self.slot(tile, meter)?;
            if BACKTRACKS {
                self.backtracks[slot].record(simd, &sets, self.colour);
            }
            watch(tile, &sets);
            self.time_targets(tiled, tile, &sets, meter)?;
            let mut frontier = last.minus(sets[HALO - 3].load(simd));
            if let Some(hero) = hero {
                frontier = frontier.minus(hero.behind_frontier(tile).load(simd));
            }
            self.enqueue(tile, tiled.across, frontier.windows_touched(), meter)?;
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
    fn core(&self, tile: usize) -> &HalfBoard {
        &self.reached[self.tiles[tile].slot as usize]
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, tile: usize, across: usize) -> Vectors<S> {
        Vectors::window(
            simd,
            [
                self.row(tile - across),
                self.row(tile),
                self.row(tile + across),
            ],
        )
    }

    #[inline(always)]
    fn row(&self, middle: usize) -> [&HalfBoard; 3] {
        [
            self.core(middle - 1),
            self.core(middle),
            self.core(middle + 1),
        ]
    }

    #[inline(always)]
    fn slot(&mut self, tile: usize, meter: &mut Meter<'_>) -> Metered<usize> {
        if self.tiles[tile].slot == 0 {
            self.tiles[tile].slot = narrow(self.reached.len());
            meter.push(&mut self.reached, HalfBoard::EMPTY)?;
            if BACKTRACKS {
                meter.push(&mut self.backtracks, Backtrack::EMPTY)?;
            }
        }
        Ok(self.tiles[tile].slot as usize)
    }

    /// Queues those of the nine tiles around `tile` that `chosen` picks, each once.
    #[inline(always)]
    fn enqueue(
        &mut self,
        tile: usize,
        across: usize,
        chosen: [[bool; 3]; 3],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        meter.reserve(&mut self.pending, 9)?;
        let (mut pending, mut len) = ([0; 9], 0);
        for (middle, chosen) in [tile - across, tile, tile + across].into_iter().zip(chosen) {
            for (tile, is_chosen) in (middle - 1..).zip(chosen) {
                let queued_at = &mut self.tiles[tile].queued_at;
                pending[len] = narrow(tile);
                len += usize::from(is_chosen && *queued_at != self.steps);
                *queued_at = std::hint::select_unpredictable(is_chosen, self.steps, *queued_at);
            }
        }
        let before = self.pending.len();
        self.pending.extend(pending);
        self.pending.truncate(before + len);
        Ok(())
    }

    #[inline(always)]
    fn time_targets(
        &mut self,
        tiled: &TiledMap,
        tile: usize,
        sets: &[HalfBoard; HALO],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        for (target, at) in tiled.targets_in(tile) {
            let last = HALO - 1 - usize::from(colour(at) != self.colour);
            if self.arrivals[target] == NEVER && sets[last].contains(at) {
                let held_for = sets[..=last]
                    .iter()
                    .rev()
                    .step_by(2)
                    .filter(|set| set.contains(at))
                    .count();
                self.arrivals[target] = self.steps - narrow(HALO - 1 - last + 2 * (held_for - 1));
                meter.push(&mut self.just_reached, narrow(target))?;
            }
        }
        Ok(())
    }
}
