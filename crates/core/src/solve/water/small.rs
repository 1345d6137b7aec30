//! The engine `small-water`, for boards of at most 64 x 64. It runs the hero's breadth-first search
//! (BFS) and the water's BFS with the whole board in SIMD registers.
//!
//! [`SimdBfs`] colours the board like a chessboard, and gives the set of reached cells for each
//! *tick* of time. Even ticks hold the cells of colour 0, and odd ticks those of colour 1. Both
//! searches start at the tick of the hero's colour, so their sets can be compared tick by tick. The
//! answer is the first tick at which the hero's set has an exit neighbour (a cell from which one
//! step wins) that the water's set lacks.
//!
//! The two searches do not depend on each other. So each takes a batch of several steps at a time,
//! and they are compared only between batches.

use fearless_simd::{Simd, dispatch};

use super::SafeExitNeighbor;
use crate::base::budget::{Meter, Metered};
use crate::base::simd;
use crate::level::{Layer, Level};
use crate::rules::Route;
use crate::solve::exit_neighbours::{exit_move, for_each_exit_neighbour};
use crate::solve::simd_bfs::{self, HalfBoard, SimdBfs, colour};

/// The buffers of the engine `small-water`.
#[derive(Debug, Default)]
pub(in crate::solve) struct SmallWater {
    hero: SimdBfs,
    water: SimdBfs,
}

impl SmallWater {
    /// Finds a shortest route, or returns `None` if the level is unsolvable.
    pub(in crate::solve) fn solve(
        &mut self,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let nearest = dispatch!(simd::level(), simd => self.search(simd, level, meter))?;
        let Some(SafeExitNeighbor { pos, steps }) = nearest else {
            return Ok(None);
        };
        if steps >= level.settings().max_moves() {
            return Ok(None);
        }

        // `walk_to` overwrites all the moves except the last.
        let mut moves = vec![exit_move(level, pos); steps + 1];
        self.hero.walk_to(pos, &mut moves[..steps]);
        Ok(Some(moves.into()))
    }

    /// Finds the nearest safe exit neighbour. It may be a few steps beyond the level's limit.
    #[inline(always)]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<SafeExitNeighbor>> {
        let map = level.map();
        let open = simd_bfs::open_cells(map);
        let mut exit_neighbours = [HalfBoard::EMPTY; 2];
        for_each_exit_neighbour(level, meter, |pos, _| {
            exit_neighbours[colour(pos)].insert(pos);
            Ok(())
        })?;

        let start = map.pieces().heroes()[0];
        let start_tick = colour(start);
        self.hero
            .start(simd, start_tick, std::iter::once(start), &open, meter)?;
        self.water
            .start(simd, start_tick, map.cells_of(Layer::Water), &open, meter)?;

        // The first tick of the latest batch. All earlier ticks have been compared.
        let mut batch_tick = 0;
        let mut is_hero_spreading = true;
        loop {
            let hero_sets = &self.hero.sets()[batch_tick..];
            let water_sets = self.water.sets();
            let water_sets = &water_sets[water_sets.len() - hero_sets.len()..];
            let last = hero_sets.len() - 1;

            // The sets of each colour only grow. So if the last two have no exit neighbour, neither
            // has the rest of the batch. The first batch is always compared, because a hero who
            // cannot take a step is only in the set of the starting tick.
            let even_exits = hero_sets[last - 1]
                .load(simd)
                .and(exit_neighbours[0].load(simd));
            let odd_exits = hero_sets[last]
                .load(simd)
                .and(exit_neighbours[1].load(simd));
            if batch_tick == 0 || !even_exits.or(odd_exits).is_empty() {
                for (tick, (hero, water)) in (batch_tick..).zip(hero_sets.iter().zip(water_sets)) {
                    let dry = hero.load(simd).minus(water.load(simd));
                    let safe = dry.and(exit_neighbours[tick % 2].load(simd));
                    if !safe.is_empty() {
                        let mut safe_cells = HalfBoard::EMPTY;
                        safe.store(&mut safe_cells);
                        let steps = tick - start_tick;
                        let first_cell = safe_cells.first(tick % 2);
                        return Ok(first_cell.map(|pos| SafeExitNeighbor { pos, steps }));
                    }
                }
            }

            let still_dry = hero_sets[last]
                .load(simd)
                .minus(water_sets[last].load(simd));
            let is_overtaken = still_dry.is_empty();
            batch_tick += hero_sets.len();
            if is_overtaken || !is_hero_spreading || batch_tick > level.settings().max_moves() {
                return Ok(None);
            }

            meter.no_shorter_than(batch_tick - start_tick);
            is_hero_spreading = self.hero.advance(simd, &open, meter)?;
            // Only the hero's old sets are needed later, to trace the route back.
            self.water.forget_old_sets();
            self.water.advance(simd, &open, meter)?;
        }
    }
}
