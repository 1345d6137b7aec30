//! A bitboard breadth-first search (BFS) for a map of any size. It runs the step of
//! [`simd_bfs`](super::simd_bfs) on one *tile* at a time. The engines `water`, `keys` and `flood`
//! use it.
//!
//! ```text
//! +--------------+    The *window* of a tile is 64 x 64 cells. It has a *core* of 48 x 48 cells,
//! |  +--------+  |    and the cores of all the tiles cover the map without overlapping.
//! |  |  core  |  |
//! |  +--------+  |    Around the core is a *halo*, which is 8 cells wide and is copied from the
//! +--------------+    cores of the neighbouring tiles.
//! ```
//!
//! Nothing outside the window can reach the core within 8 steps. So a tile can take 8 steps by
//! itself, in CPU registers, and its core is still exact afterwards. These 8 steps are a *round*. A
//! round visits only the tiles that have a part of the frontier in their window.
//!
//! All the tiles of a round must start from the same state. So their new cores are first collected
//! in a buffer, and replace the old cores only at the end of the round.

mod backtrack;
mod flood;
mod tiled_map;

use std::hint::select_unpredictable;

use fearless_simd::{Simd, dispatch};

use self::backtrack::Backtrack;
pub(super) use self::flood::Flood;
pub(super) use self::tiled_map::{TiledMap, core_start, open_window};
use super::simd_bfs::{ALL_NEARBY_TILES, HalfBoard, NearbyTiles, Vectors, colour};
use crate::base::budget::{Meter, Metered};
use crate::base::{narrow, simd};
use crate::level::{Map, Pos};

/// The width of a tile's halo, in cells.
pub(super) const HALO: usize = 8;
/// The width and the height of a tile's core, in cells.
pub(super) const CORE: usize = 64 - 2 * HALO;
/// The arrival at a target that the BFS has not reached.
pub(super) const NEVER: u32 = u32::MAX;
/// The units of work that one visit to a tile counts as.
pub(super) const WORK_PER_VISIT: usize = 16;

/// The number of steps in a round.
const ROUND_STEPS: usize = HALO;
/// The slot that all the tiles share until the BFS visits them. Its sets stay empty.
const EMPTY_SLOT: u32 = 0;

/// The reached cells in a tile's window, after each step of a round.
type RoundSets = [HalfBoard; ROUND_STEPS];

/// What one BFS knows about one tile.
#[derive(Clone, Copy, Debug, Default)]
struct TileState {
    /// The index of the tile's data in `reached` and `backtracks`, or [`EMPTY_SLOT`].
    slot: u32,
    /// The value that `steps` had when the tile was last added to `pending`.
    queued_at: u32,
}

/// One BFS over a [`TiledMap`]. If `BACKTRACKS` is true, it keeps the data for tracing a path back.
#[derive(Debug, Default)]
pub(super) struct TiledBfs<const BACKTRACKS: bool> {
    /// The number of steps so far: a single first step, and then whole rounds.
    steps: u32,
    /// The colour that the BFS is on after its first step, and so after every round.
    colour: usize,
    tiles: Vec<TileState>,
    /// For each slot, the cells of `colour` in the tile's core that the BFS has reached.
    reached: Vec<HalfBoard>,
    /// For each slot, the data for tracing a path back. It is empty unless `BACKTRACKS` is true.
    backtracks: Vec<Backtrack>,
    /// The tiles that the next round will visit.
    pending: Vec<u32>,
    /// The tiles that the latest round visited.
    visited: Vec<u32>,
    /// For each tile in `visited`, the core that is copied to `reached` at the end of the round.
    new_cores: Vec<HalfBoard>,
    /// For each target, the number of steps to it, or [`NEVER`].
    pub(super) arrivals: Vec<u32>,
    /// The targets that the latest call of [`Self::start`] or [`Self::advance`] reached.
    pub(super) just_reached: Vec<u32>,
}

impl<const BACKTRACKS: bool> TiledBfs<BACKTRACKS> {
    /// Makes room for the next BFS to cover the whole map, so that its buffers never have to grow.
    pub(super) fn reserve(&mut self, tiled: &TiledMap, meter: &mut Meter<'_>) -> Metered<()> {
        self.reached.clear();
        self.backtracks.clear();
        meter.reserve(&mut self.reached, tiled.tile_count())?;
        if BACKTRACKS {
            meter.reserve(&mut self.backtracks, tiled.tile_count())?;
        }
        Ok(())
    }

    /// Starts a BFS and takes its first step. The `sources` may be solid cells. `is_source` must
    /// say whether a target is one of them.
    ///
    /// A source that does not have `start_colour` joins one step late. That rounds each arrival up
    /// to the next step in which a walker who starts on `start_colour` could be on the cell. So the
    /// rounding does not change whether such a walker arrives first.
    pub(super) fn start(
        &mut self,
        map: &Map,
        tiled: &mut TiledMap,
        start_colour: usize,
        sources: impl Iterator<Item = Pos>,
        is_source: impl Fn(Pos) -> bool,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.steps = 1;
        self.colour = 1 - start_colour;
        meter.fill(&mut self.tiles, tiled.tile_count(), TileState::default())?;
        meter.fill(&mut self.reached, 1, HalfBoard::EMPTY)?;
        if BACKTRACKS {
            meter.fill(&mut self.backtracks, 1, Backtrack::EMPTY)?;
        }
        self.pending.clear();

        // The first step reaches either the neighbours of a source, or a late source itself.
        for source in sources {
            for pos in source.neighbours().into_iter().chain([source]) {
                if map.contains(pos) && colour(pos) == self.colour {
                    self.reach_in_first_step(map, tiled, pos, meter)?;
                }
            }
            meter.work(2)?;
        }

        meter.fill(&mut self.arrivals, tiled.target_count(), NEVER)?;
        self.just_reached.clear();
        for target in 0..tiled.target_count() {
            let pos = tiled.target_pos(target);
            let cell = tiled.locate(pos);
            // A target that has been reached by now is 0 or 1 steps away, and its colour says
            // which.
            let steps = (start_colour + colour(pos)) % 2;
            if is_source(pos) || (steps == 1 && self.core(cell.tile).contains(cell.pos)) {
                self.arrivals[target] = narrow(steps);
                meter.push(&mut self.just_reached, narrow(target))?;
            }
            meter.work(1)?;
        }
        Ok(())
    }

    /// Adds `pos` to the set of the first step, unless the cell is solid.
    fn reach_in_first_step(
        &mut self,
        map: &Map,
        tiled: &mut TiledMap,
        pos: Pos,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let cell = tiled.locate(pos);
        tiled.load(map, cell.tile, meter)?;
        if !tiled.is_open(cell) {
            return Ok(());
        }

        if self.tiles[cell.tile].slot == EMPTY_SLOT {
            self.enqueue(cell.tile, tiled.tiles_per_row, ALL_NEARBY_TILES, meter)?;
        }
        let slot = self.own_slot(cell.tile, meter)?;
        self.reached[slot].insert(cell.pos);
        if BACKTRACKS {
            self.backtracks[slot].low_distance[self.colour].insert(cell.pos);
        }
        Ok(())
    }

    /// Returns the number of steps that the BFS has taken.
    pub(super) fn steps(&self) -> usize {
        self.steps as usize
    }

    /// Returns whether the BFS has reached every cell that it can reach.
    pub(super) fn is_exhausted(&self) -> bool {
        self.pending.is_empty()
    }

    /// Returns whether the tiles of the latest round have a reached cell that `other` has not
    /// reached. The two searches must have taken the same number of steps.
    pub(super) fn is_ahead_of(&self, other: &TiledBfs<false>) -> bool {
        self.visited.iter().any(|&tile| {
            let ours = self.core(tile as usize);
            let theirs = other.core(tile as usize);
            !theirs.includes(ours)
        })
    }

    /// Takes one round of steps.
    ///
    /// For the water's BFS, the caller can give the `hero`'s BFS, which must already have taken
    /// this round. The water is then not followed past cells that the hero reached first, because
    /// the hero also reaches everything beyond them first.
    pub(super) fn advance(
        &mut self,
        map: &Map,
        tiled: &mut TiledMap,
        hero: Option<&TiledBfs<true>>,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        dispatch!(simd::level(), simd => self.run_round(simd, map, tiled, hero, |_, _| {}, meter))
    }

    /// Does the work of [`Self::advance`], and passes each visited tile and its sets to `on_visit`.
    #[inline(always)]
    fn run_round<S: Simd>(
        &mut self,
        simd: S,
        map: &Map,
        tiled: &mut TiledMap,
        hero: Option<&TiledBfs<true>>,
        mut on_visit: impl FnMut(usize, &RoundSets),
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        std::mem::swap(&mut self.pending, &mut self.visited);
        self.pending.clear();
        self.just_reached.clear();
        self.steps += narrow(ROUND_STEPS);
        meter.extend_to(&mut self.new_cores, self.visited.len(), HalfBoard::EMPTY)?;

        let mut sets = [HalfBoard::EMPTY; ROUND_STEPS];
        for index in 0..self.visited.len() {
            let tile = self.visited[index] as usize;
            tiled.load(map, tile, meter)?;
            let Some(open) = tiled.open(tile) else {
                continue;
            };

            let window = self.window(simd, tile, tiled.tiles_per_row);
            let last_set = match self.colour {
                0 => window.spread_through::<1, 0>(open, &mut sets),
                _ => window.spread_through::<0, 1>(open, &mut sets),
            };
            last_set.core().store(&mut self.new_cores[index]);

            let slot = self.own_slot(tile, meter)?;
            if BACKTRACKS {
                self.backtracks[slot].record(simd, &sets, self.colour);
            }
            on_visit(tile, &sets);
            self.record_arrivals(tiled, tile, &sets, meter)?;

            let two_steps_before = sets[ROUND_STEPS - 3].load(simd);
            let mut frontier = last_set.minus(two_steps_before);
            if let Some(hero) = hero {
                frontier = frontier.minus(hero.behind_frontier(tile).load(simd));
            }
            self.enqueue(tile, tiled.tiles_per_row, frontier.windows_touched(), meter)?;
            meter.work(WORK_PER_VISIT)?;
        }

        self.apply_new_cores(simd);
        Ok(())
    }

    /// Ends a round by replacing the cores of the visited tiles.
    #[inline(always)]
    fn apply_new_cores<S: Simd>(&mut self, simd: S) {
        for (&tile, new_core) in self.visited.iter().zip(&self.new_cores) {
            // A padding tile can be queued, but it never gets a slot or a new core.
            let slot = self.tiles[tile as usize].slot;
            if slot != EMPTY_SLOT {
                new_core.load(simd).store(&mut self.reached[slot as usize]);
            }
        }
    }

    /// Returns the reached cells in the core of `tile`.
    #[inline(always)]
    fn core(&self, tile: usize) -> &HalfBoard {
        &self.reached[self.tiles[tile].slot as usize]
    }

    /// Returns cells of `tile` that the BFS reached at least two steps ago. Some such cells are
    /// missing if the latest round did not visit the tile.
    #[inline(always)]
    fn behind_frontier(&self, tile: usize) -> &HalfBoard {
        &self.backtracks[self.tiles[tile].slot as usize].behind_frontier
    }

    /// Returns the reached cells in the whole window of `tile`.
    #[inline(always)]
    fn window<S: Simd>(&self, simd: S, tile: usize, tiles_per_row: usize) -> Vectors<S> {
        let above = self.three_cores(tile - tiles_per_row);
        let middle = self.three_cores(tile);
        let below = self.three_cores(tile + tiles_per_row);
        Vectors::window(simd, [above, middle, below])
    }

    /// Returns the cores of the tile `middle` and of its left and right neighbours.
    #[inline(always)]
    fn three_cores(&self, middle: usize) -> [&HalfBoard; 3] {
        [
            self.core(middle - 1),
            self.core(middle),
            self.core(middle + 1),
        ]
    }

    /// Returns the slot of `tile`, after giving the tile its own slot if it has none yet.
    #[inline(always)]
    fn own_slot(&mut self, tile: usize, meter: &mut Meter<'_>) -> Metered<usize> {
        if self.tiles[tile].slot == EMPTY_SLOT {
            self.tiles[tile].slot = narrow(self.reached.len());
            meter.push(&mut self.reached, HalfBoard::EMPTY)?;
            if BACKTRACKS {
                meter.push(&mut self.backtracks, Backtrack::EMPTY)?;
            }
        }
        Ok(self.tiles[tile].slot as usize)
    }

    /// Adds the `chosen` tiles around `centre` to the next round, unless they are in it already.
    #[inline(always)]
    fn enqueue(
        &mut self,
        centre: usize,
        tiles_per_row: usize,
        chosen: NearbyTiles,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        meter.reserve(&mut self.pending, 9)?;

        // The choice is unpredictable, so this loop has no branches. It writes every tile to
        // `new_tiles`, but counts only those that belong there.
        let mut new_tiles = [0; 9];
        let mut new_count = 0;
        let row_middles = [centre - tiles_per_row, centre, centre + tiles_per_row];
        for (middle, chosen_in_row) in row_middles.into_iter().zip(chosen) {
            for (tile, is_chosen) in (middle - 1..).zip(chosen_in_row) {
                let queued_at = &mut self.tiles[tile].queued_at;
                new_tiles[new_count] = narrow(tile);
                new_count += usize::from(is_chosen && *queued_at != self.steps);
                *queued_at = select_unpredictable(is_chosen, self.steps, *queued_at);
            }
        }

        // Copying a fixed number of items is faster than copying only the new ones.
        let old_len = self.pending.len();
        self.pending.extend(new_tiles);
        self.pending.truncate(old_len + new_count);
        Ok(())
    }

    /// Records the arrival at each target in `tile` that this round reached for the first time.
    #[inline(always)]
    fn record_arrivals(
        &mut self,
        tiled: &TiledMap,
        tile: usize,
        sets: &RoundSets,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        for (target, pos) in tiled.targets_in(tile) {
            // The last set of the target's colour is 0 or 1 steps before the end of the round.
            let steps_before_end = (colour(pos) + self.colour) % 2;
            let last = ROUND_STEPS - 1 - steps_before_end;
            if self.arrivals[target] != NEVER || !sets[last].contains(pos) {
                continue;
            }

            // Since its arrival, the target has been in every second set.
            let sets_of_its_colour = sets[..=last].iter().rev().step_by(2);
            let sets_with_target = sets_of_its_colour.filter(|set| set.contains(pos)).count();
            let steps_ago = steps_before_end + 2 * (sets_with_target - 1);
            self.arrivals[target] = self.steps - narrow(steps_ago);
            meter.push(&mut self.just_reached, narrow(target))?;
        }
        Ok(())
    }
}
