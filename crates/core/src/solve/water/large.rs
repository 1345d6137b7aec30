//! The engine `water`, for maps of any size. It runs the hero's breadth-first search (BFS) and the
//! water's BFS over tiles.
//!
//! The two searches advance together, a few steps at a time. The exit neighbours (the cells from
//! which one step wins) are their *targets*, and distances are compared only there.
//!
//! If the water starts far behind, the engine first searches without it. That is exact if the hero
//! reaches an exit neighbour in fewer steps than the water would need even with no walls in its
//! way.

use super::SafeExitNeighbor;
use crate::base::budget::{Meter, Metered};
use crate::level::{Layer, Level, Pos};
use crate::rules::Route;
use crate::solve::exit_neighbours::{exit_move, for_each_exit_neighbour};
use crate::solve::simd_bfs::colour;
use crate::solve::tiled_bfs::{TiledBfs, TiledMap};

/// Whether a search takes the water into account.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WaterMode {
    Ignored,
    Simulated,
}

/// The buffers of the engine `water`.
#[derive(Debug, Default)]
pub(in crate::solve) struct LargeWater {
    tiled: TiledMap,
    /// The hero's BFS, which keeps the data for tracing a route back.
    hero: TiledBfs<true>,
    /// The water's BFS, which only measures distances.
    water: TiledBfs<false>,
}

impl LargeWater {
    /// Finds a shortest route, or returns `None` if there is none of at most `max_moves` moves.
    pub(in crate::solve) fn solve(
        &mut self,
        level: &Level,
        max_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let map = level.map();
        self.tiled.reset(map, meter)?;
        self.hero.reserve(&self.tiled, meter)?;
        self.water.reserve(&self.tiled, meter)?;
        for_each_exit_neighbour(level, meter, |pos, meter| self.tiled.add_target(pos, meter))?;

        let Some(SafeExitNeighbor { pos, steps }) = self.find_nearest(level, max_moves, meter)?
        else {
            return Ok(None);
        };

        // `walk` overwrites all the moves except the last.
        let mut moves = meter.filled(steps + 1, exit_move(level, pos))?;
        let start = map.pieces().heroes()[0];
        self.hero
            .walk(map, &self.tiled, start, pos, &mut moves[..steps], meter)?;
        Ok(Some(moves.into()))
    }

    /// Finds the nearest safe exit neighbour, first without the water if that looks promising.
    #[inline]
    fn find_nearest(
        &mut self,
        level: &Level,
        max_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<SafeExitNeighbor>> {
        if let Some(dry_turns) = self.turns_before_water(level, meter)? {
            let nearest =
                self.search(level, WaterMode::Ignored, dry_turns.min(max_moves), meter)?;
            if nearest.is_some() || dry_turns >= max_moves {
                return Ok(nearest);
            }
        }
        self.search(level, WaterMode::Simulated, max_moves, meter)
    }

    /// Returns a lower bound on the turns that the water needs to reach any exit neighbour, but
    /// only if the hero is likely to win well before that. Both guesses use Manhattan distances.
    fn turns_before_water(&self, level: &Level, meter: &mut Meter<'_>) -> Metered<Option<usize>> {
        /// With more targets than this, comparing each of them with each source is too slow.
        const MAX_TARGETS: usize = 16;

        let map = level.map();
        let targets = self.tiled.target_count();
        if targets > MAX_TARGETS {
            return Ok(None);
        }
        let distance_to_targets = |from: Pos| {
            let distances = (0..targets).map(|target| self.tiled.target_pos(target).distance(from));
            distances.min()
        };

        let Some(hero_distance) = distance_to_targets(map.pieces().heroes()[0]) else {
            return Ok(None);
        };
        // Walls make the hero's real route somewhat longer than that distance. The margin for them
        // is a rough guess.
        let likely_steps = hero_distance + hero_distance / 8 + 8;

        let mut water_distance = usize::MAX;
        for source in map.cells_of(Layer::Water) {
            water_distance = water_distance.min(distance_to_targets(source).unwrap_or(0));
            if water_distance <= likely_steps {
                return Ok(None);
            }
            meter.work(1)?;
        }
        Ok(Some(water_distance))
    }

    /// Finds the nearest safe exit neighbour, if the route through it has at most `max_moves`
    /// moves.
    fn search(
        &mut self,
        level: &Level,
        mode: WaterMode,
        max_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<SafeExitNeighbor>> {
        let map = level.map();
        self.start_both(level, mode, meter)?;

        let mut dry_targets = self.tiled.target_count();
        let mut can_escape = true;
        loop {
            let nearest = self.nearest_new_safe_target();
            dry_targets -= self.water.just_reached.len();
            if nearest.is_none() {
                if !can_escape || dry_targets == 0 || self.hero.steps() >= max_moves {
                    return Ok(None);
                }
                // The hero needs at least one more step to reach a target, and then the winning
                // step.
                meter.no_shorter_than(self.hero.steps() + 2);
            }

            // This also runs after a target is found, because tracing the route back needs the
            // hero's BFS to have gone past the target.
            self.hero.advance(map, &mut self.tiled, None, meter)?;
            self.water
                .advance(map, &mut self.tiled, Some(&self.hero), meter)?;
            if let Some(nearest) = nearest {
                return Ok((nearest.steps < max_moves).then_some(nearest));
            }
            can_escape = !self.hero.is_exhausted() && self.hero.is_ahead_of(&self.water);
        }
    }

    /// Starts the hero's BFS and the water's BFS. If the water is ignored, its BFS has no sources.
    #[inline]
    fn start_both(&mut self, level: &Level, mode: WaterMode, meter: &mut Meter<'_>) -> Metered<()> {
        let Self { tiled, hero, water } = self;
        let map = level.map();
        let start = map.pieces().heroes()[0];
        let is_start = |pos: Pos| pos == start;
        hero.start(
            map,
            tiled,
            colour(start),
            std::iter::once(start),
            is_start,
            meter,
        )?;

        match mode {
            WaterMode::Ignored => water.start(
                map,
                tiled,
                colour(start),
                std::iter::empty(),
                |_| false,
                meter,
            ),
            WaterMode::Simulated => {
                let sources = map.cells_of(Layer::Water);
                let is_source = |pos: Pos| map.plane(Layer::Water).contains(pos);
                water.start(map, tiled, colour(start), sources, is_source, meter)
            }
        }
    }

    /// Returns the nearest of the targets that the hero has just reached ahead of the water. Among
    /// equally near targets, it takes the one that was added first.
    #[inline]
    fn nearest_new_safe_target(&self) -> Option<SafeExitNeighbor> {
        let (steps, target) = self
            .hero
            .just_reached
            .iter()
            .map(|&target| (self.hero.arrivals[target as usize], target as usize))
            .filter(|&(steps, target)| steps < self.water.arrivals[target])
            .min()?;
        Some(SafeExitNeighbor {
            pos: self.tiled.target_pos(target),
            steps: steps as usize,
        })
    }
}
