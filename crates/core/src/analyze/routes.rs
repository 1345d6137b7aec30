//! Counts the shortest routes by BFS: a state's count is the sum of those of its predecessors in the
//! layer before.

use crate::base::budget::{Meter, Metered};
use crate::base::interner::Interner;
use crate::level::{KeySet, Level};
use crate::rules::Rules;
use crate::solve::layered_bfs::{self, Edge, Next, RulesSpace, StateSpace, Visitor};
use crate::solve::{BitboardTilt, Engine};

/// Counts stop here, at the last integer that every reader of JSON holds exactly.
pub const MOST_ROUTES: u64 = (1 << 53) - 1;

/// Buffers for up to so many positions are kept for the next count, outside any budget.
const KEPT: usize = 1 << 14;

#[derive(Debug, Default)]
pub(super) struct RouteCounter {
    visited: Interner,
    counts: Counts,
}

#[derive(Debug, Default)]
struct Counts {
    to_state: Vec<u64>,
    to_win: u64,
}

impl RouteCounter {
    pub(super) fn count(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<u64> {
        let most_moves = level.settings().most_moves();
        let routes = if Engine::TiltBitboard.accepts(level) {
            self.search(
                BitboardTilt::new(level, KeySet::default()),
                most_moves,
                meter,
            )
        } else {
            self.search(
                RulesSpace::new(&Rules::new(level, meter)?),
                most_moves,
                meter,
            )
        };
        if self.counts.to_state.capacity() > KEPT {
            *self = Self::default();
        }
        routes
    }

    fn search(
        &mut self,
        mut space: impl StateSpace,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<u64> {
        self.counts.to_win = 0;
        meter.fill(&mut self.counts.to_state, 1, 1)?;
        layered_bfs::search(
            &mut space,
            &mut self.visited,
            &mut self.counts,
            most_moves,
            meter,
        )?;
        Ok(self.counts.to_win)
    }
}

impl Visitor for Counts {
    #[inline(always)]
    fn edge(&mut self, edge: Edge, meter: &mut Meter<'_>) -> Metered<()> {
        let routes = self.to_state[edge.from as usize];
        if edge.is_new {
            meter.push(&mut self.to_state, routes)?;
        } else if edge.is_shortest {
            let count = &mut self.to_state[edge.to as usize];
            *count = MOST_ROUTES.min(*count + routes);
        }
        Ok(())
    }

    #[inline(always)]
    fn expanded(&mut self, state: u32, wins: u64, _: &mut Meter<'_>) -> Metered<Next> {
        let routes = u64::from(wins.count_ones()) * self.to_state[state as usize];
        self.to_win = MOST_ROUTES.min(self.to_win + routes);
        Ok(if wins == 0 {
            Next::Continue
        } else {
            Next::FinishLayer
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::level::{Cell, Goal, Motion, Settings};

    #[test]
    fn the_bitboard_counts_as_the_rules_do() {
        let (mut counter, meter) = (RouteCounter::default(), &mut Meter::unlimited());
        let (random, mut solvable) = (&mut rand_pcg::Pcg64Mcg::seed_from_u64(1), 0);
        let sizes = [
            (1, 12),
            (12, 1),
            (2, 63),
            (63, 2),
            (5, 5),
            (8, 8),
            (9, 14),
            (11, 11),
        ];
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
            let plain = counter.search(RulesSpace::new(&rules), 12, meter).unwrap();
            assert_eq!(
                counter.search(BitboardTilt::new(&level, KeySet::default()), 12, meter),
                Ok(plain),
                "{level}"
            );
            solvable += usize::from(plain > 0);
        }
        assert!((200..1000).contains(&solvable), "{solvable}");
    }
}
