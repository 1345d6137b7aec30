//! The hero's BFS and the water's over tiles, on a map of any size. They advance together, and
//! their distances are compared only at the exit neighbours.

use crate::base::budget::{Meter, Metered};
use crate::level::{Layer, Level, Pos};
use crate::rules::Route;
use crate::solve::exit_neighbors::{exit_move, for_each_exit_neighbor};
use crate::solve::simd_bfs::colour;
use crate::solve::tiled_bfs::{TiledBfs, TiledMap};

#[derive(Debug, Default)]
pub(in crate::solve) struct LargeFlood {
    tiled: TiledMap,
    hero: TiledBfs<true>,
    water: TiledBfs<false>,
}

impl LargeFlood {
    /// A shortest route, if one has at most `most_moves`.
    pub(in crate::solve) fn solve(
        &mut self,
        level: &Level,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let map = level.map();
        self.tiled.reset(map, meter)?;
        self.hero.reserve(&self.tiled, meter)?;
        self.water.reserve(&self.tiled, meter)?;
        for_each_exit_neighbor(level, meter, |pos, meter| self.tiled.add_target(pos, meter))?;
        // Water that is far behind need not be followed, if the hero wins before it could get there.
        let lead = self.lead(level, meter)?.map(|lead| lead.min(most_moves));
        let mut found = None;
        if let Some(lead) = lead {
            found = self
                .search(level, false, lead, meter)?
                .filter(|found| found.0 < lead);
        }
        if found.is_none() && lead != Some(most_moves) {
            found = self.search(level, true, most_moves, meter)?;
        }
        let Some((steps, end)) = found.filter(|found| found.0 < most_moves) else {
            return Ok(None);
        };
        let mut moves = meter.filled(steps + 1, exit_move(level, end))?;
        let start = map.pieces().heroes()[0];
        self.hero
            .walk((map, &self.tiled), start, end, &mut moves[..steps], meter)?;
        Ok(Some(moves.into()))
    }

    /// No more turns than the water takes to any exit neighbour, if the hero looks well within that.
    fn lead(&self, level: &Level, meter: &mut Meter<'_>) -> Metered<Option<usize>> {
        const MOST_TARGETS: usize = 16;
        let (map, targets) = (level.map(), 0..self.tiled.targets());
        let nearest = |from: Pos| {
            targets
                .clone()
                .map(|it| self.tiled.target_pos(it).distance(from))
                .min()
        };
        if targets.len() > MOST_TARGETS {
            return Ok(None);
        }
        let (Some(direct), mut lead) = (nearest(map.pieces().heroes()[0]), usize::MAX) else {
            return Ok(None);
        };
        for source in map.cells_of(Layer::Water) {
            lead = lead.min(nearest(source).unwrap_or(0));
            if lead <= direct + direct / 8 + 8 {
                return Ok(None);
            }
            meter.work(1)?;
        }
        Ok(Some(lead))
    }

    /// The steps to the nearest safe exit neighbour, and where it is.
    fn search(
        &mut self,
        level: &Level,
        has_water: bool,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<(usize, Pos)>> {
        let (Self { tiled, hero, water }, map) = (self, level.map());
        let start = map.pieces().heroes()[0];
        hero.start(
            (map, tiled),
            colour(start),
            std::iter::once(start),
            |pos| pos == start,
            meter,
        )?;
        let is_source = |pos: Pos| has_water && map.plane(Layer::Water).contains(pos);
        let sources = map.cells_of(Layer::Water).take_while(|_| has_water);
        water.start((map, tiled), colour(start), sources, is_source, meter)?;
        let (mut dry_targets, mut is_alive) = (tiled.targets(), true);
        let mut nearest = None;
        // One more advance after the find, since the way back needs the BFS to be past it.
        while nearest.is_none() {
            let arrivals = hero
                .just_reached
                .iter()
                .map(|&target| (hero.arrivals[target as usize], target as usize));
            nearest = arrivals
                .filter(|&(steps, target)| steps < water.arrivals[target])
                .min();
            dry_targets -= water.just_reached.len();
            if nearest.is_none() {
                if !is_alive || dry_targets == 0 || hero.steps() >= most_moves {
                    return Ok(None);
                }
                meter.no_shorter_than(hero.steps() + 2);
            }
            hero.advance((map, tiled), None, meter)?;
            water.advance((map, tiled), Some(hero), meter)?;
            is_alive = !hero.is_exhausted() && hero.is_ahead_of(water);
        }
        Ok(nearest.map(|(steps, target)| (steps as usize, tiled.target_pos(target))))
    }
}
