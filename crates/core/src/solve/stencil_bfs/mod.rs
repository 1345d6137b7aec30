//! Bitboard BFS over tiles for the king, the knight, climbs and jumps, among walls alone.
//!
//! Layer `k` is the cells reached with at most `k` climbs or jumps. A step moves each layer by its
//! free moves, and adds the paid moves of the layer below. As in [`tiled_bfs`](super::tiled_bfs), a
//! tile takes a *round* of steps by itself, and only where the frontier is. Each round's sets are
//! kept, and the route is read back by taking one tile's steps again.

mod history;
mod tiling;

use fearless_simd::{Simd, dispatch};
use history::History;
use tiling::{Mask, Steps, Tiling};

use super::EarlyStop;
use super::simd_bfs::{HalfBoard, Vectors};
use crate::base::bits::{lowest, ones};
use crate::base::budget::{Meter, Metered};
use crate::base::{narrow, simd};
use crate::level::{Layer, Level, Pos};
use crate::rules::{Move, Route};

/// Past this many visits to each tile and layer, the frontier is so thin that a queue is faster.
const MOST_VISITS: usize = 96;

#[derive(Clone, Copy, Debug, Default)]
struct Tile {
    /// One more than the place of its open cells in `masks`. With climbs, those to climb to come next.
    masks: u32,
    /// A bit for each layer with some of the frontier in this window, in even and in odd rounds.
    pending: [u32; 2],
    has_exit: bool,
}

#[derive(Debug, Default)]
pub(super) struct StencilBfs {
    tiles: Vec<Tile>,
    masks: Vec<Mask>,
    history: History,
    /// The tiles of even and of odd rounds.
    pending: [Vec<u32>; 2],
    /// Each layer's sets in the tile that is being visited.
    steps: Vec<Steps>,
    visits: usize,
}

impl StencilBfs {
    /// The most climbs or jumps.
    pub(super) const MOST_PAID: u16 = 31;

    pub(super) fn solve(
        &mut self,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Route>, EarlyStop> {
        let (tiling, most_moves) = (Tiling::of(level), level.settings().most_moves());
        self.start(level, tiling, meter)?;
        let mut round = 0;
        while !self.pending[round % 2].is_empty() {
            let moves = round * tiling.steps;
            if moves >= most_moves {
                return Ok(None);
            }
            if self.visits > MOST_VISITS * self.masks.len() * self.steps.len() {
                return Err(EarlyStop::TooSparse);
            }
            let found =
                dispatch!(simd::level(), simd => self.round(simd, level, tiling, round, meter))?;
            if let Some((steps, exit)) = found {
                let route = (moves + steps <= most_moves).then(|| {
                    let mut route = meter.filled(moves + steps, Move::Wait)?;
                    dispatch!(simd::level(), simd => self.walk_back(simd, level, exit, &mut route, meter))?;
                    Ok(route.into())
                });
                return route.transpose();
            }
            self.history.end_round(meter)?;
            meter.no_shorter_than(moves + tiling.steps + 1);
            round += 1;
        }
        Ok(None)
    }

    fn start(&mut self, level: &Level, tiling: Tiling, meter: &mut Meter<'_>) -> Metered<()> {
        let (map, settings) = (level.map(), level.settings());
        let layers = usize::from(settings.climbs.max(settings.jumps)) + 1;
        meter.fill(&mut self.tiles, tiling.tiles, Tile::default())?;
        meter.fill(&mut self.steps, layers, [HalfBoard::EMPTY; _])?;
        self.history.reset(tiling.tiles, layers, meter)?;
        self.masks.clear();
        self.pending.iter_mut().for_each(Vec::clear);
        self.visits = 0;
        for exit in map.cells_of(Layer::Exit) {
            self.tiles[tiling.tile_of(exit)].has_exit = true;
            meter.work(1)?;
        }
        let hero = map.pieces().heroes()[0];
        let (tile, mut core) = (tiling.tile_of(hero), HalfBoard::EMPTY);
        core.set(tiling.in_window(tile, hero), true);
        for layer in 0..layers {
            self.history.add((tile, layer), &core, meter)?;
            self.enqueue((tile, layer), [[true; 3]; 3], tiling, 0, meter)?;
        }
        self.history.end_round(meter)
    }

    /// Queues a layer of those of the nine tiles around `tile` that `chosen` picks.
    #[inline(always)]
    fn enqueue(
        &mut self,
        (tile, layer): (usize, usize),
        chosen: [[bool; 3]; 3],
        tiling: Tiling,
        round: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let (mut new, mut len) = ([0; 9], 0);
        let middles = [tile - tiling.across, tile, tile + tiling.across];
        for (middle, chosen) in middles.into_iter().zip(chosen) {
            for (tile, is_chosen) in (middle - 1..).zip(chosen) {
                let layers = &mut self.tiles[tile].pending[round % 2];
                new[len] = narrow(tile);
                len += usize::from(*layers < u32::from(is_chosen));
                *layers |= u32::from(is_chosen) << layer;
            }
        }
        let pending = &mut self.pending[round % 2];
        meter.reserve(pending, new.len())?;
        pending.extend(new);
        pending.truncate(pending.len() + len - new.len());
        Ok(())
    }

    /// Gives the first of the round's steps that reached an exit, and which.
    #[inline(always)]
    fn round<S: Simd>(
        &mut self,
        simd: S,
        level: &Level,
        tiling: Tiling,
        round: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<(usize, Pos)>> {
        let (mut found, top) = (None, self.steps.len() - 1);
        for index in 0..self.pending[round % 2].len() {
            let tile = self.pending[round % 2][index] as usize;
            let pending = u64::from(std::mem::take(&mut self.tiles[tile].pending[round % 2]));
            if !self.load(level, tiling, tile, meter)? {
                continue;
            }
            let (mut waiting, mut last) = (pending, None);
            while let Some(layer) = ones(waiting & lowest(top + 1)).next() {
                let has_below = last.replace(layer).is_some_and(|last| last + 1 == layer);
                let end = self.advance(simd, level, tiling, (tile, layer), has_below);
                let sets = &self.steps[layer];
                let gained = end.minus(sets[0].load(simd));
                // A cell that is gained on an odd step shows only in the layer above, and then counts for the next.
                let is_live = pending >> layer & 1 == 1 || !gained.is_empty();
                waiting = waiting & !(1 << layer) | (u64::from(is_live) * 0b110) << layer;
                if layer == top && self.tiles[tile].has_exit {
                    let exit = self.first_exit(simd, level, tiling, tile);
                    found = found.into_iter().chain(exit).min();
                }
                if !gained.core().is_empty() {
                    let frontier = end.minus(sets[tiling.steps - tiling.period()].load(simd));
                    let mut core = HalfBoard::EMPTY;
                    end.core().store(&mut core);
                    self.history.add((tile, layer), &core, meter)?;
                    self.enqueue(
                        (tile, layer),
                        frontier.windows_touched(),
                        tiling,
                        round + 1,
                        meter,
                    )?;
                }
                self.visits += 1;
                meter.work(16)?;
            }
        }
        self.pending[round % 2].clear();
        Ok(found)
    }

    /// Makes a tile's masks if it has none. False for a spare tile.
    #[inline(always)]
    fn load(
        &mut self,
        level: &Level,
        tiling: Tiling,
        tile: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<bool> {
        if self.tiles[tile].masks == 0 {
            let (top, left) = tiling.corner(tile);
            if top >= level.rows() || left >= level.cols() {
                return Ok(false);
            }
            let open = tiling.mask(level.map(), tile, &[Layer::Wall, Layer::Door]);
            meter.push(&mut self.masks, open)?;
            self.tiles[tile].masks = narrow(self.masks.len());
            if level.settings().climbs > 0 {
                meter.push(
                    &mut self.masks,
                    tiling.mask(level.map(), tile, &[Layer::Door]),
                )?;
            }
        }
        Ok(true)
    }

    /// Takes one layer's steps in a tile, and gives the last set. `has_below` says whether the
    /// layer below has just taken its own.
    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        simd: S,
        level: &Level,
        tiling: Tiling,
        (tile, layer): (usize, usize),
        has_below: bool,
    ) -> Vectors<S> {
        let masks = &self.masks[self.tiles[tile].masks as usize - 1..];
        let (lower, sets) = self.steps.split_at_mut(layer);
        let paid = &masks[usize::from(level.settings().climbs > 0)];
        let below = lower
            .last()
            .filter(|_| has_below)
            .map(|below| (below, paid));
        let start = self.history.window(simd, (tile, layer), tiling.across);
        tiling.advance(simd, start, &masks[0], below, &mut sets[0])
    }

    /// The first of the top layer's steps that reached an exit in this tile's core.
    #[inline(always)]
    fn first_exit<S: Simd>(
        &self,
        simd: S,
        level: &Level,
        tiling: Tiling,
        tile: usize,
    ) -> Option<(usize, Pos)> {
        let (others, sets) = (
            tiling.mask(level.map(), tile, &[Layer::Exit]),
            self.steps.last()?,
        );
        let mut exits = HalfBoard::EMPTY;
        for (step, set) in sets.iter().enumerate().take(tiling.steps + 1) {
            let reached = set
                .load(simd)
                .minus(others[tiling.colour(step)].load(simd))
                .core();
            if !reached.is_empty() {
                reached.store(&mut exits);
                return Some((step, tiling.first_of(tile, &exits, step)?));
            }
        }
        None
    }

    /// Writes the `route` to `end`, which the round in hand has reached.
    #[inline(always)]
    fn walk_back<S: Simd>(
        &mut self,
        simd: S,
        level: &Level,
        mut end: Pos,
        route: &mut [Move],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let (map, settings, tiling) = (level.map(), level.settings(), Tiling::of(level));
        let mut layer = self.steps.len() - 1;
        self.history.end_round(meter)?;
        for round in route.chunks_mut(tiling.steps).rev() {
            self.history.undo_round();
            let (tile, first) = (tiling.tile_of(end), layer.saturating_sub(round.len()));
            self.load(level, tiling, tile, meter)?;
            for each in first..=layer {
                self.advance(simd, level, tiling, (tile, each), each > first);
            }
            for (before, step) in round.iter_mut().enumerate().rev() {
                let is_wall = map.plane(Layer::Wall).contains(end);
                let way_in = |&step: &Move| {
                    let is_paid = is_wall || (step.is_jump() && settings.jumps > 0);
                    let (from, layer) = (step.step_back(end), layer.checked_sub(is_paid.into())?);
                    let was_there = step != Move::Wait
                        && map.contains(from)
                        && self.steps[layer][before].contains(tiling.in_window(tile, from));
                    was_there.then_some((step, from, layer))
                };
                let way = Move::all_in(settings).iter().find_map(way_in);
                (*step, end, layer) = way.expect("a reached cell has a nearer neighbour");
            }
            meter.work(16 * round.len())?;
        }
        Ok(())
    }
}
