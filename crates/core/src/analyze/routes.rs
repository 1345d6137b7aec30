//! Counts the shortest routes of a level, with a breadth-first search (BFS).
//!
//! The number of shortest routes to a state is the sum of the numbers for its predecessors in the
//! previous layer of the BFS. The search stops after the first layer that has a winning move, and
//! adds up the routes that end with such a move.

use crate::base::budget::{Meter, Metered};
use crate::base::interner::Interner;
use crate::level::{KeySet, Level};
use crate::rules::Rules;
use crate::solve::layered_bfs::{self, Edge, Next, RulesSpace, StateSpace, Visitor};
use crate::solve::{BitboardTilt, Engine};

/// The count of routes stops at this number. It is the largest integer that is safe in JavaScript,
/// so every program that reads JSON gets it exactly.
pub const MAX_ROUTES: u64 = (1 << 53) - 1;

/// Buffers for up to this many states are kept for the next count. They do not count against any
/// memory budget.
const MAX_RETAINED_STATES: usize = 1 << 14;

/// The buffers for counting routes.
#[derive(Debug, Default)]
pub(super) struct RouteCounter {
    visited: Interner,
    counts: RouteCounts,
}

/// A visitor that adds up the routes while the BFS runs.
#[derive(Debug, Default)]
struct RouteCounts {
    /// For each state, the number of shortest routes to it.
    to_state: Vec<u64>,
    /// The number of shortest winning routes that have been found.
    to_win: u64,
}

impl RouteCounter {
    /// Returns the number of shortest routes that win `level` within its limit.
    pub(super) fn count(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<u64> {
        let max_moves = level.settings().max_moves();
        let result = if Engine::TiltBitboard.accepts(level) {
            let space = BitboardTilt::new(level, KeySet::default());
            self.count_in(space, max_moves, meter)
        } else {
            let rules = Rules::new(level, meter)?;
            self.count_in(RulesSpace::new(&rules), max_moves, meter)
        };

        if self.counts.to_state.capacity() > MAX_RETAINED_STATES {
            *self = Self::default();
        }
        result
    }

    /// Returns the number of shortest winning routes in `space` that have at most `max_moves`
    /// moves.
    fn count_in(
        &mut self,
        mut space: impl StateSpace,
        max_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<u64> {
        let Self { visited, counts } = self;
        counts.to_win = 0;
        // The empty route is the only shortest route to the start.
        meter.fill(&mut counts.to_state, 1, 1)?;
        layered_bfs::search(&mut space, visited, counts, max_moves, meter)?;
        Ok(counts.to_win)
    }
}

impl Visitor for RouteCounts {
    #[inline(always)]
    fn edge(&mut self, edge: Edge, meter: &mut Meter<'_>) -> Metered<()> {
        let routes = self.to_state[edge.from as usize];
        if edge.is_new {
            meter.push(&mut self.to_state, routes)?;
        } else if edge.is_shortest {
            let count = &mut self.to_state[edge.to as usize];
            *count = MAX_ROUTES.min(*count + routes);
        }
        Ok(())
    }

    #[inline(always)]
    fn expanded(&mut self, state: u32, wins: u64, _: &mut Meter<'_>) -> Metered<Next> {
        if wins == 0 {
            return Ok(Next::Continue);
        }
        let routes = u64::from(wins.count_ones()) * self.to_state[state as usize];
        self.to_win = MAX_ROUTES.min(self.to_win + routes);
        Ok(Next::FinishLayer)
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;
    use crate::level::{Cell, Goal, Motion, Settings};

    /// Returns a level with a hero, two exits, a random choice of other cells, and up to 40% walls.
    fn random_tilt_level(rows: usize, cols: usize, random: &mut Pcg64Mcg) -> Level {
        let mut symbols = String::from("@>>");
        for optional in "@>&~*aAzZ".chars() {
            if random.random() {
                symbols.push(optional);
            }
        }
        let wall_count = random.random_range(0..=rows * cols * 2 / 5);
        symbols += &"#".repeat(wall_count);

        let mut cells: Vec<_> = symbols.chars().filter_map(Cell::from_symbol).collect();
        cells.resize(rows * cols, Cell::Floor);
        cells.shuffle(random);
        Level::from_cells(cols, &cells, Settings::new(Motion::Tilt, Goal::Exit)).unwrap()
    }

    #[test]
    fn the_bitboard_counts_as_the_rules_do() {
        const MAX_MOVES: usize = 12;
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

        let mut counter = RouteCounter::default();
        let meter = &mut Meter::unlimited();
        let mut random = Pcg64Mcg::seed_from_u64(1);
        let mut solvable = 0;
        for (rows, cols) in sizes.into_iter().cycle().take(1200) {
            let level = random_tilt_level(rows, cols, &mut random);
            let rules = Rules::new(&level, meter).unwrap();
            let by_rules = counter
                .count_in(RulesSpace::new(&rules), MAX_MOVES, meter)
                .unwrap();

            let bitboard = BitboardTilt::new(&level, KeySet::default());
            let by_bitboard = counter.count_in(bitboard, MAX_MOVES, meter);
            assert_eq!(by_bitboard, Ok(by_rules), "{level}");
            if by_rules > 0 {
                solvable += 1;
            }
        }
        assert!((200..1000).contains(&solvable), "{solvable}");
    }
}
