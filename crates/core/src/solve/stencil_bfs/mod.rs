//! The engine `stencil`: a bitboard breadth-first search (BFS) over tiles, for maps that have only
//! walls and exits. It supports the king, the knight, climbs and jumps. A *stencil* is the pattern
//! of cells that one move can lead to.
//!
//! A move is *paid* if it uses up a climb or a jump, and *free* otherwise. The search keeps several
//! *layers*. Layer `k` holds the cells that can be reached with at most `k` paid moves. One step
//! adds the free moves from layer `k` and the paid moves from layer `k - 1` to layer `k`. The top
//! layer therefore holds every cell that the hero can reach, and the first step in which it holds
//! an exit gives a shortest route.
//!
//! As in [`tiled_bfs`](super::tiled_bfs), each tile takes a *round* of steps by itself, and only
//! the tiles near the frontier are visited. The [`CoreHistory`] keeps the reached cells in the
//! *core* of each tile (the part that no other tile owns) for every round. To trace the route back,
//! the engine undoes one round at a time, and repeats the steps of a single tile.

mod history;
mod tiling;

use fearless_simd::{Simd, dispatch};

use self::history::CoreHistory;
use self::tiling::{Mask, PaidMoves, StepSets, Tiling};
use super::EarlyStop;
use super::simd_bfs::{ALL_NEARBY_TILES, HalfBoard, NearbyTiles, Vectors};
use super::tiled_bfs::WORK_PER_VISIT;
use crate::base::bits::{lowest, ones};
use crate::base::budget::{Meter, Metered};
use crate::base::{narrow, simd};
use crate::level::{Layer, Level, Pos};
use crate::rules::{Move, Route};

/// If each layer of each loaded tile is visited more often than this on average, the frontier is so
/// thin that a BFS with a queue is faster.
const MAX_VISITS_PER_TILE: usize = 96;
/// The value of [`Tile::mask_number`] for a tile that is not loaded.
const NOT_LOADED: u32 = 0;

/// What the search knows about one tile.
#[derive(Clone, Copy, Debug, Default)]
struct Tile {
    /// The position in `masks` of the tile's open cells, counted from 1, or [`NOT_LOADED`]. If the
    /// level has climbs, the mask after it holds the cells that a climb may enter.
    mask_number: u32,
    /// One bit for each layer that has a part of its frontier in the tile's window. The first word
    /// is for even rounds, and the second is for odd rounds.
    pending_layers: [u32; 2],
    has_exit: bool,
}

/// An exit that a round has reached. Of two values, the smaller one was reached earlier, or comes
/// first in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ReachedExit {
    /// The number of steps from the start of the round.
    steps: usize,
    pos: Pos,
}

/// One move of a route, together with the state in which the move is made.
struct PreviousMove {
    step: Move,
    pos: Pos,
    layer: usize,
}

/// The buffers of the engine `stencil`.
#[derive(Debug, Default)]
pub(super) struct StencilBfs {
    tiles: Vec<Tile>,
    /// The masks of the loaded tiles.
    masks: Vec<Mask>,
    history: CoreHistory,
    /// The tiles that an even round must visit, and those that an odd round must visit.
    pending_tiles: [Vec<u32>; 2],
    /// For each layer, its sets in the tile that is being visited.
    layer_sets: Vec<StepSets>,
    /// The number of times that the search has advanced one layer of one tile.
    visits: usize,
}

impl StencilBfs {
    /// The largest supported number of climbs or jumps. A set of layers must fit in 32 bits.
    pub(super) const MAX_PAID_MOVES: u16 = 31;

    /// Finds a shortest route, or returns `None` if the level is unsolvable.
    pub(super) fn solve(
        &mut self,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Route>, EarlyStop> {
        let tiling = Tiling::of(level);
        let max_moves = level.settings().max_moves();
        self.start(level, tiling, meter)?;

        let mut round = 0;
        while !self.pending_tiles[round % 2].is_empty() {
            let moves_before = round * tiling.round_steps;
            if moves_before >= max_moves {
                return Ok(None);
            }
            if self.visits > MAX_VISITS_PER_TILE * self.masks.len() * self.layer_sets.len() {
                return Err(EarlyStop::TooSparse);
            }

            let exit = dispatch!(simd::level(), simd => {
                self.run_round(simd, level, tiling, round, meter)
            })?;
            if let Some(ReachedExit { steps, pos }) = exit {
                if moves_before + steps > max_moves {
                    return Ok(None);
                }
                let mut moves = meter.filled(moves_before + steps, Move::Wait)?;
                dispatch!(simd::level(), simd => {
                    self.trace_back(simd, level, pos, &mut moves, meter)
                })?;
                return Ok(Some(moves.into()));
            }

            self.history.end_round(meter)?;
            meter.no_shorter_than(moves_before + tiling.round_steps + 1);
            round += 1;
        }
        Ok(None)
    }

    /// Resets the buffers, and puts the hero's starting cell into every layer.
    fn start(&mut self, level: &Level, tiling: Tiling, meter: &mut Meter<'_>) -> Metered<()> {
        let map = level.map();
        let settings = level.settings();
        let layer_count = usize::from(settings.climbs.max(settings.jumps)) + 1;
        meter.fill(&mut self.tiles, tiling.tile_count, Tile::default())?;
        meter.fill(&mut self.layer_sets, layer_count, [HalfBoard::EMPTY; _])?;
        self.history.reset(tiling.tile_count, layer_count, meter)?;
        self.masks.clear();
        for tiles in &mut self.pending_tiles {
            tiles.clear();
        }
        self.visits = 0;

        for exit in map.cells_of(Layer::Exit) {
            self.tiles[tiling.tile_of(exit)].has_exit = true;
            meter.work(1)?;
        }

        let hero = map.pieces().heroes()[0];
        let tile = tiling.tile_of(hero);
        let mut core = HalfBoard::EMPTY;
        core.insert(tiling.in_window(tile, hero));
        for layer in 0..layer_count {
            self.history.add(tile, layer, &core, meter)?;
            self.enqueue(tile, layer, ALL_NEARBY_TILES, tiling, 0, meter)?;
        }
        self.history.end_round(meter)
    }

    /// Asks `round` to advance `layer` in the `chosen` tiles around the tile `centre`.
    #[inline(always)]
    fn enqueue(
        &mut self,
        centre: usize,
        layer: usize,
        chosen: NearbyTiles,
        tiling: Tiling,
        round: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        // The choice is unpredictable, so this loop has no branches. It writes every tile to
        // `new_tiles`, but counts only those that belong there.
        let mut new_tiles = [0; 9];
        let mut new_count = 0;
        let row_middles = [
            centre - tiling.tiles_per_row,
            centre,
            centre + tiling.tiles_per_row,
        ];
        for (middle, chosen_in_row) in row_middles.into_iter().zip(chosen) {
            for (tile, is_chosen) in (middle - 1..).zip(chosen_in_row) {
                let layers = &mut self.tiles[tile].pending_layers[round % 2];
                // This is true only if the tile is chosen and has no pending layer yet.
                let is_new = *layers < u32::from(is_chosen);
                new_tiles[new_count] = narrow(tile);
                new_count += usize::from(is_new);
                *layers |= u32::from(is_chosen) << layer;
            }
        }

        // Copying a fixed number of items is faster than copying only the new ones.
        let pending = &mut self.pending_tiles[round % 2];
        meter.reserve(pending, new_tiles.len())?;
        pending.extend(new_tiles);
        pending.truncate(pending.len() + new_count - new_tiles.len());
        Ok(())
    }

    /// Visits all the pending tiles of `round`, and returns the exit that was reached first.
    #[inline(always)]
    fn run_round<S: Simd>(
        &mut self,
        simd: S,
        level: &Level,
        tiling: Tiling,
        round: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<ReachedExit>> {
        let mut first_exit = None;
        for index in 0..self.pending_tiles[round % 2].len() {
            let tile = self.pending_tiles[round % 2][index] as usize;
            if let Some(exit) = self.visit_tile(simd, level, tiling, tile, round, meter)?
                && first_exit.is_none_or(|known| exit < known)
            {
                first_exit = Some(exit);
            }
        }
        self.pending_tiles[round % 2].clear();
        Ok(first_exit)
    }

    /// Advances the layers of `tile` that can change in `round`. It returns the exit in the tile
    /// that was reached first.
    #[inline(always)]
    fn visit_tile<S: Simd>(
        &mut self,
        simd: S,
        level: &Level,
        tiling: Tiling,
        tile: usize,
        round: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<ReachedExit>> {
        /// Shifted left by a layer, this is the set of the two layers above that layer.
        const TWO_LAYERS_ABOVE: u64 = 0b110;

        let pending_layers = std::mem::take(&mut self.tiles[tile].pending_layers[round % 2]);
        let pending_layers = u64::from(pending_layers);
        let is_on_map = self.load_masks(level, tiling, tile, meter)?;
        if !is_on_map {
            return Ok(None);
        }
        let top_layer = self.layer_sets.len() - 1;
        let mut exit = None;

        // The layers are advanced from the bottom up, because each needs the one below it.
        let mut layers_left = pending_layers;
        let mut previous_layer = None;
        while let Some(layer) = ones(layers_left & lowest(top_layer + 1)).next() {
            let is_below_ready = previous_layer.is_some_and(|previous| previous + 1 == layer);
            previous_layer = Some(layer);
            let last_set = self.advance(simd, level, tiling, tile, layer, is_below_ready);
            let sets = &self.layer_sets[layer];
            let gained = last_set.minus(sets[0].load(simd));

            // A layer that changes can affect the two layers above it. The layer directly above
            // may gain a cell in an odd step, which its `gained` does not show because of the
            // colour, and pass it on. The update is written without a branch, for speed.
            let may_change = (pending_layers >> layer) & 1 == 1 || !gained.is_empty();
            layers_left &= !(1 << layer);
            layers_left |= (u64::from(may_change) * TWO_LAYERS_ABOVE) << layer;

            if layer == top_layer && self.tiles[tile].has_exit {
                exit = self.first_exit_in(simd, level, tiling, tile);
            }

            if !gained.core().is_empty() {
                let earlier_set = sets[tiling.round_steps - tiling.period()].load(simd);
                let frontier = last_set.minus(earlier_set);
                let mut core = HalfBoard::EMPTY;
                last_set.core().store(&mut core);
                self.history.add(tile, layer, &core, meter)?;
                self.enqueue(
                    tile,
                    layer,
                    frontier.windows_touched(),
                    tiling,
                    round + 1,
                    meter,
                )?;
            }
            self.visits += 1;
            meter.work(WORK_PER_VISIT)?;
        }
        Ok(exit)
    }

    /// Builds the masks of `tile` if it has none yet. It returns false for a padding tile.
    #[inline(always)]
    fn load_masks(
        &mut self,
        level: &Level,
        tiling: Tiling,
        tile: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<bool> {
        if self.tiles[tile].mask_number != NOT_LOADED {
            return Ok(true);
        }
        let (top, left) = tiling.corner(tile);
        if top >= level.rows() || left >= level.cols() {
            return Ok(false);
        }

        let open = tiling.mask(level.map(), tile, &[Layer::Wall, Layer::Door]);
        meter.push(&mut self.masks, open)?;
        self.tiles[tile].mask_number = narrow(self.masks.len());
        if level.settings().climbs > 0 {
            let climbable = tiling.mask(level.map(), tile, &[Layer::Door]);
            meter.push(&mut self.masks, climbable)?;
        }
        Ok(true)
    }

    /// Takes one round of steps in one layer of a tile, and returns the last set. Paid moves are
    /// added only if `is_below_ready` says that the layer below has just taken the same round.
    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        simd: S,
        level: &Level,
        tiling: Tiling,
        tile: usize,
        layer: usize,
        is_below_ready: bool,
    ) -> Vectors<S> {
        let masks = &self.masks[self.tiles[tile].mask_number as usize - 1..];
        let open = &masks[0];
        // A climb has a mask of its own, while a jump enters the same cells as a free move.
        let onto = if level.settings().climbs > 0 {
            &masks[1]
        } else {
            open
        };

        let (layers_below, other_layers) = self.layer_sets.split_at_mut(layer);
        let paid_moves = match layers_below.last() {
            Some(from) if is_below_ready => Some(PaidMoves { from, onto }),
            _ => None,
        };

        let start = self.history.window(simd, tile, layer, tiling.tiles_per_row);
        tiling.advance(simd, start, open, paid_moves, &mut other_layers[0])
    }

    /// Returns the exit in the core of `tile` that the top layer reached first in this round.
    #[inline(always)]
    fn first_exit_in<S: Simd>(
        &self,
        simd: S,
        level: &Level,
        tiling: Tiling,
        tile: usize,
    ) -> Option<ReachedExit> {
        let non_exits = tiling.mask(level.map(), tile, &[Layer::Exit]);
        let top_sets = self.layer_sets.last()?;
        for (steps, set) in top_sets.iter().enumerate().take(tiling.round_steps + 1) {
            let non_exits = non_exits[tiling.colour_after(steps)].load(simd);
            let reached = set.load(simd).minus(non_exits).core();
            if !reached.is_empty() {
                let mut exits = HalfBoard::EMPTY;
                reached.store(&mut exits);
                let pos = tiling.first_cell(tile, &exits, steps)?;
                return Some(ReachedExit { steps, pos });
            }
        }
        None
    }

    /// Fills `moves` with a shortest route to `exit`, which the current round has reached.
    #[inline(always)]
    fn trace_back<S: Simd>(
        &mut self,
        simd: S,
        level: &Level,
        exit: Pos,
        moves: &mut [Move],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let tiling = Tiling::of(level);
        let mut pos = exit;
        let mut layer = self.layer_sets.len() - 1;
        self.history.end_round(meter)?;

        for round_moves in moves.chunks_mut(tiling.round_steps).rev() {
            // The moves of this round all lie in the window of one tile, and each of them goes down
            // by at most one layer. So only those layers of that tile have to repeat the round.
            self.history.undo_round();
            let tile = tiling.tile_of(pos);
            let lowest_layer = layer.saturating_sub(round_moves.len());
            self.load_masks(level, tiling, tile, meter)?;
            for repeated_layer in lowest_layer..=layer {
                let is_below_ready = repeated_layer > lowest_layer;
                self.advance(simd, level, tiling, tile, repeated_layer, is_below_ready);
            }

            for (steps_before, step) in round_moves.iter_mut().enumerate().rev() {
                let previous = self.previous_move(level, tiling, tile, steps_before, pos, layer);
                *step = previous.step;
                pos = previous.pos;
                layer = previous.layer;
            }
            meter.work(WORK_PER_VISIT * round_moves.len())?;
        }
        Ok(())
    }

    /// Finds a move that leads to `pos` in `layer`, from a cell that the search had reached after
    /// `steps_before` steps of the round that was just repeated in `tile`.
    #[inline(always)]
    fn previous_move(
        &self,
        level: &Level,
        tiling: Tiling,
        tile: usize,
        steps_before: usize,
        pos: Pos,
        layer: usize,
    ) -> PreviousMove {
        let map = level.map();
        let settings = level.settings();
        let is_climb = map.plane(Layer::Wall).contains(pos);

        for &step in Move::all_in(settings) {
            let is_paid = is_climb || (step.is_jump() && settings.jumps > 0);
            if step == Move::Wait || (is_paid && layer == 0) {
                continue;
            }

            let from = step.step_back(pos);
            let from_layer = if is_paid { layer - 1 } else { layer };
            if map.contains(from)
                && self.layer_sets[from_layer][steps_before].contains(tiling.in_window(tile, from))
            {
                return PreviousMove {
                    step,
                    pos: from,
                    layer: from_layer,
                };
            }
        }
        unreachable!("a reached cell has a nearer neighbour")
    }
}
