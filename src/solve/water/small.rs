//! The hero and the water as two ripples, which run freely and are compared only now and then.

use fearless_simd::{Simd, dispatch};

use crate::base::budget::{Meter, Metered};
use crate::base::simd;
use crate::level::{Layer, Level, Pos};
use crate::rules::Route;
use crate::solve::ripple::{self, Half, Ripple, colour};
use crate::solve::threshold::{for_each_threshold, way_out};

#[derive(Debug, Default)]
pub(in crate::solve) struct Small {
    hero: Ripple,
    water: Ripple,
}

impl Small {
    pub(in crate::solve) fn solve(
        &mut self,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let found = dispatch!(simd::level(), simd => self.search(simd, level, meter))?;
        let Some((steps, end)) = found.filter(|found| found.0 < level.settings().most_moves())
        else {
            return Ok(None);
        };
        let mut moves = vec![way_out(level, end); steps + 1];
        self.hero.walk_to(end, &mut moves[..steps]);
        Ok(Some(moves.into()))
    }

    /// The steps to the nearest safe threshold, and where it is.
    #[inline(always)]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<(usize, Pos)>> {
        let map = level.map();
        let hero = map.pieces().heroes()[0];
        let open = ripple::open_cells(map);
        let mut thresholds = [Half::EMPTY; 2];
        for_each_threshold(level, meter, |pos, _| {
            thresholds[colour(pos)].set(pos, true);
            Ok(())
        })?;
        let first = colour(hero);
        self.hero.start(simd, first, std::iter::once(hero), &open, meter)?;
        self.water.start(simd, first, map.cells_of(Layer::Water), &open, meter)?;

        let (mut unseen, mut is_growing) = (0, true);
        loop {
            let (hero, water) = (&self.hero.sets()[unseen..], self.water.sets());
            let water = &water[water.len() - hero.len()..];
            let last = hero.len() - 1;
            let even = hero[last - 1].load(simd).and(thresholds[0].load(simd));
            let odd = hero[last].load(simd).and(thresholds[1].load(simd));
            if unseen == 0 || !even.or(odd).is_empty() {
                for (beat, (hero, water)) in (unseen..).zip(hero.iter().zip(water)) {
                    let dry = hero.load(simd).minus(water.load(simd));
                    let safe = dry.and(thresholds[beat % 2].load(simd));
                    if !safe.is_empty() {
                        let mut ends = Half::EMPTY;
                        safe.store(&mut ends);
                        return Ok(ends.first(beat % 2).map(|end| (beat - first, end)));
                    }
                }
            }
            let is_overtaken = hero[last].load(simd).minus(water[last].load(simd)).is_empty();
            unseen += hero.len();
            if is_overtaken || !is_growing || unseen > level.settings().most_moves() {
                return Ok(None);
            }
            meter.no_shorter_than(unseen - first);
            is_growing = self.hero.advance(simd, &open, meter)?;
            self.water.forget();
            self.water.advance(simd, &open, meter)?;
        }
    }
}
