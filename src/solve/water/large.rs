//! The hero and the water as two waves over tiles, in step, and timed at the thresholds.

use crate::base::budget::{Meter, Metered};
use crate::level::{Layer, Level, Pos};
use crate::rules::Route;
use crate::solve::ripple::colour;
use crate::solve::threshold::{for_each_threshold, way_out};
use crate::solve::tiles::{Ground, Wave};

#[derive(Debug, Default)]
pub(in crate::solve) struct Large {
    ground: Ground,
    hero: Wave<true>,
    water: Wave<false>,
}

impl Large {
    /// A shortest route, if one has at most `most_moves`.
    pub(in crate::solve) fn solve(
        &mut self,
        level: &Level,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let map = level.map();
        self.ground.reset(map, meter)?;
        self.hero.reserve(&self.ground, meter)?;
        self.water.reserve(&self.ground, meter)?;
        for_each_threshold(level, meter, |pos, meter| self.ground.mark(pos, meter))?;
        let found = self.search(level, most_moves, meter)?;
        let Some((steps, end)) = found.filter(|found| found.0 < most_moves) else {
            return Ok(None);
        };
        let mut moves = meter.filled(steps + 1, way_out(level, end))?;
        self.hero.walk(
            (map, &self.ground),
            map.pieces().heroes()[0],
            end,
            &mut moves[..steps],
            meter,
        )?;
        Ok(Some(moves.into()))
    }

    /// The steps to the nearest safe threshold, and where it is.
    fn search(
        &mut self,
        level: &Level,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<(usize, Pos)>> {
        let (Self { ground, hero, water }, map) = (self, level.map());
        let start = map.pieces().heroes()[0];
        hero.start(
            (map, ground),
            colour(start),
            std::iter::once(start),
            |pos| pos == start,
            meter,
        )?;
        let is_source = |pos: Pos| map.plane(Layer::Water).contains(pos);
        water.start((map, ground), colour(start), map.cells_of(Layer::Water), is_source, meter)?;
        let (mut dry_marks, mut is_alive) = (ground.marks(), true);
        let mut nearest = None;
        // One more advance after the find, since the way back needs the wave to be past it.
        while nearest.is_none() {
            let arrivals =
                hero.news.iter().map(|&mark| (hero.arrivals[mark as usize], mark as usize));
            nearest = arrivals.filter(|&(steps, mark)| steps < water.arrivals[mark]).min();
            dry_marks -= water.news.len();
            if nearest.is_none() {
                if !is_alive || dry_marks == 0 || hero.steps() >= most_moves {
                    return Ok(None);
                }
                meter.no_shorter_than(hero.steps() + 2);
            }
            hero.advance((map, ground), None, meter)?;
            water.advance((map, ground), Some(hero), meter)?;
            is_alive = !hero.is_spent() && hero.is_ahead_of(water);
        }
        Ok(nearest.map(|(steps, mark)| (steps as usize, ground.marked(mark))))
    }
}
