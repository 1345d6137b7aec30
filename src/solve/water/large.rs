//! One sweep shares the map out between the hero and the water.

use crate::base::budget::{Meter, Metered};
use crate::level::{Level, Map, Pos};
use crate::rules::Route;
use crate::solve::sweep::{Ground, Listener, Sweep, Wave, near_limits};
use crate::solve::threshold::{for_each_threshold, way_out};

#[derive(Debug, Default)]
pub(in crate::solve) struct Large {
    thresholds: Vec<Pos>,
    ground: Ground,
    sweep: Sweep,
}

/// Looks for the hero's nearest marked cell.
struct Nearest {
    best: Option<(usize, Pos)>,
    horizon: usize,
    /// The marked cells that neither wave has reached.
    unreached: usize,
    /// The steps to the nearest marked cell across open country.
    least_steps: usize,
}

impl Listener for Nearest {
    #[inline]
    fn reached(&mut self, wave: Wave, pos: Pos, steps: usize) {
        self.unreached -= 1;
        if wave == Wave::Hero
            && steps <= self.horizon
            && self.best.is_none_or(|best| steps < best.0)
        {
            self.best = Some((steps, pos));
            self.horizon = steps;
        }
    }

    #[inline]
    fn horizon(&self) -> usize {
        self.horizon
    }

    #[inline]
    fn wants(&mut self, round: usize, meter: &mut Meter<'_>) -> bool {
        let least = self.least_steps + 2 * round;
        meter.no_shorter_than(least.min(self.horizon) + 1);
        self.unreached > 0 && least + usize::from(self.best.is_some()) <= self.horizon
    }
}

impl Large {
    pub(in crate::solve) fn solve(
        &mut self,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        self.solve_within(level, Some(level.settings().most_moves()), meter)
    }

    /// A shortest route if there is one that is short for the size of the map.
    pub(in crate::solve) fn solve_near(
        &mut self,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        self.solve_within(level, None, meter)
    }

    fn solve_within(
        &mut self,
        level: &Level,
        last_limit: Option<usize>,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let map = level.map();
        let hero = map.pieces().heroes()[0];
        self.thresholds.clear();
        for_each_threshold(level, |pos| meter.push(&mut self.thresholds, pos))?;
        let Some(least_steps) = self.thresholds.iter().map(|pos| pos.distance(hero)).min() else {
            return Ok(None);
        };
        let mut marked = None;
        for most_moves in near_limits(level, least_steps).chain(last_limit) {
            let unreached = match marked {
                Some(marked) => marked,
                None => *marked.insert(self.load(map, meter)?),
            };
            let horizon = most_moves - 1;
            self.sweep.reset(&self.ground, hero, meter)?;
            self.sweep.add_hero(meter)?;
            self.sweep.add_water(map, horizon, meter)?;
            let mut nearest = Nearest { best: None, horizon, unreached, least_steps };
            self.sweep.run(&self.ground, Wave::Hero, &mut nearest, meter)?;
            if let Some((steps, end)) = nearest.best {
                let mut moves = meter.filled(steps + 1, way_out(level, end))?;
                self.sweep.walk_to(end, &mut moves[..steps]);
                return Ok(Some(moves.into()));
            }
        }
        Ok(None)
    }

    /// Returns how many open cells it marked.
    fn load(&mut self, map: &Map, meter: &mut Meter<'_>) -> Metered<usize> {
        self.ground.load(map, meter)?;
        let ground = &mut self.ground;
        Ok(self.thresholds.iter().filter(|&&pos| ground.mark(pos) && !ground.is_solid(pos)).count())
    }
}
