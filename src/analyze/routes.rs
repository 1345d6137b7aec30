//! Counts the shortest routes, breadth first: the ways to a position are the sum of the ways to
//! those just before it.

use crate::base::budget::{Meter, Metered};
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::level::Level;
use crate::rules::Rules;
use crate::solve::sweep::{ByRules, Stepper, Tray};

/// Counts stop here, at the last integer that every reader of JSON holds exactly.
pub(crate) const MOST_ROUTES: u64 = (1 << 53) - 1;

/// Buffers for up to so many positions are kept for the next count, outside any budget.
const KEPT: usize = 1 << 14;

#[derive(Debug, Default)]
pub(super) struct RouteCounter {
    positions: Interner,
    ways: Vec<u64>,
}

impl RouteCounter {
    pub(super) fn count(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<u64> {
        let most_moves = level.settings().most_moves();
        let routes = if Tray::fits(level) {
            self.search(Tray::new(level), most_moves, meter)
        } else {
            self.search(ByRules::new(&Rules::new(level, meter)?), most_moves, meter)
        };
        if self.ways.capacity() > KEPT {
            *self = Self::default();
        }
        routes
    }

    fn search(
        &mut self,
        mut game: impl Stepper,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<u64> {
        let mut from = game.start();
        self.positions.reset(from.len());
        self.positions.intern(&from, meter)?;
        meter.fill(&mut self.ways, 1, 1)?;

        let (mut layer, mut routes) = (0..1, 0);
        for _ in 0..most_moves {
            for id in layer.clone() {
                self.positions.copy(id, &mut from);
                let ways = self.ways[id as usize];
                let wins = game.expand(&from, |_, to| {
                    if routes == 0 { self.add(to, ways, layer.end, meter) } else { Ok(()) }
                })?;
                routes = MOST_ROUTES.min(routes + u64::from(wins.count_ones()) * ways);
                meter.work(game.cost())?;
            }
            layer = layer.end..narrow(self.positions.len());
            if routes > 0 || layer.is_empty() {
                break;
            }
            game.next_turn();
        }
        Ok(routes)
    }

    /// Adds `ways` to a position, unless it came before the layer that begins at `layer`.
    #[inline(always)]
    fn add(&mut self, to: &[u32], ways: u64, layer: u32, meter: &mut Meter<'_>) -> Metered<()> {
        let (id, is_new) = self.positions.intern(to, meter)?;
        if is_new {
            meter.push(&mut self.ways, ways)?;
        } else if id >= layer {
            self.ways[id as usize] = MOST_ROUTES.min(self.ways[id as usize] + ways);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::level::{Cell, Goal, Motion, Settings};

    #[test]
    fn the_tray_counts_as_the_rules_do() {
        let (mut counter, meter) = (RouteCounter::default(), &mut Meter::unlimited());
        let (random, mut solvable) = (&mut rand_pcg::Pcg64Mcg::seed_from_u64(1), 0);
        let sizes = [(1, 12), (12, 1), (2, 63), (63, 2), (5, 5), (8, 8), (9, 14), (11, 11)];
        for (rows, cols) in sizes.into_iter().cycle().take(1200) {
            let mut symbols = String::from("@>>");
            symbols.extend("@>&~*aAzZ".chars().filter(|_| random.random()));
            symbols += &"#".repeat(random.random_range(0..=rows * cols * 2 / 5));
            let mut cells: Vec<_> = symbols.chars().filter_map(Cell::from_symbol).collect();
            cells.resize(rows * cols, Cell::Floor);
            cells.shuffle(random);
            let level =
                Level::from_cells(cols, &cells, Settings::new(Motion::Tilt, Goal::Exit)).unwrap();
            let rules = Rules::new(&level, meter).unwrap();
            let plain = counter.search(ByRules::new(&rules), 12, meter).unwrap();
            assert_eq!(counter.search(Tray::new(&level), 12, meter), Ok(plain), "{level}");
            solvable += usize::from(plain > 0);
        }
        assert!((200..1000).contains(&solvable), "{solvable}");
    }
}
