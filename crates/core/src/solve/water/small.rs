//! The hero's BFS and the water's in SIMD registers, on a board of at most 64 x 64. They do not
//! depend on each other, so they are compared only every few steps.

use fearless_simd::{Simd, dispatch};

use crate::base::budget::{Meter, Metered};
use crate::base::simd;
use crate::level::{Layer, Level, Pos};
use crate::rules::Route;
use crate::solve::exit_neighbors::{exit_move, for_each_exit_neighbor};
use crate::solve::simd_bfs::{self, HalfBoard, SimdBfs, colour};

#[derive(Debug, Default)]
pub(in crate::solve) struct SmallFlood {
    hero: SimdBfs,
    water: SimdBfs,
}

impl SmallFlood {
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
        let mut moves = vec![exit_move(level, end); steps + 1];
        self.hero.walk_to(end, &mut moves[..steps]);
        Ok(Some(moves.into()))
    }

    /// The steps to the nearest safe exit neighbour, and where it is.
    #[inline(always)]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<(usize, Pos)>> {
        let map = level.map();
        let hero = map.pieces().heroes()[0];
        let open = simd_bfs::open_cells(map);
        let mut exit_neighbors = [HalfBoard::EMPTY; 2];
        for_each_exit_neighbor(level, meter, |pos, _| {
            exit_neighbors[colour(pos)].set(pos, true);
            Ok(())
        })?;
        let first = colour(hero);
        self.hero
            .start(simd, first, std::iter::once(hero), &open, meter)?;
        self.water
            .start(simd, first, map.cells_of(Layer::Water), &open, meter)?;

        let (mut unseen, mut is_growing) = (0, true);
        loop {
            let (hero, water) = (&self.hero.sets()[unseen..], self.water.sets());
            let water = &water[water.len() - hero.len()..];
            let last = hero.len() - 1;
            let even = hero[last - 1].load(simd).and(exit_neighbors[0].load(simd));
            let odd = hero[last].load(simd).and(exit_neighbors[1].load(simd));
            if unseen == 0 || !even.or(odd).is_empty() {
                for (tick, (hero, water)) in (unseen..).zip(hero.iter().zip(water)) {
                    let dry = hero.load(simd).minus(water.load(simd));
                    let safe = dry.and(exit_neighbors[tick % 2].load(simd));
                    if !safe.is_empty() {
                        let mut ends = HalfBoard::EMPTY;
                        safe.store(&mut ends);
                        return Ok(ends.first(tick % 2).map(|end| (tick - first, end)));
                    }
                }
            }
            let is_overtaken = hero[last]
                .load(simd)
                .minus(water[last].load(simd))
                .is_empty();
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
