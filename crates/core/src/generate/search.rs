//! Simulated annealing over boards: change the board a little, and keep the change unless it costs too much.
//!
//! Effort is counted in boards tried and all arithmetic is on integers, so a seed gives the same
//! boards on every machine.

use rand::Rng;

use super::mutator::Mutator;
use super::{Random, Shape};
use crate::level::Level;

/// A search for a board of low cost. A cost of 0 ends it.
#[derive(Clone, Debug)]
pub struct Search {
    board: Mutator,
    random: Random,
    /// The cost of `board`, once known.
    cost: Option<usize>,
    temperature: usize,
}

/// The best board of a run.
#[derive(Clone, Debug)]
pub struct Found {
    pub level: Level,
    pub cost: usize,
}

impl Search {
    /// Starts from a random board. `None` if the shape has no valid level.
    pub fn new(shape: &Shape, mut random: Random) -> Option<Self> {
        let board = Mutator::random(shape, &mut random)?;
        Some(Self {
            board,
            random,
            cost: None,
            temperature: 25,
        })
    }

    /// Starts from `level` instead, if that is of the search's shape.
    #[must_use]
    pub fn starting_at(mut self, level: &Level) -> Self {
        self.board.copy(level);
        Self { cost: None, ..self }
    }

    /// Sets the rise in cost, in hundredths, that is accepted half of the time. The default, 25,
    /// accepts a rise of 1 once in 16 times, which suits a cost that is counted in moves.
    #[must_use]
    pub fn with_temperature(self, hundredths: usize) -> Self {
        Self {
            temperature: hundredths,
            ..self
        }
    }

    /// Tries `effort` boards, at least one, and gives the best. It ends early at a board that
    /// costs 0, and at one whose `cost` is `None`, which does not count.
    pub fn run(
        &mut self,
        effort: usize,
        mut cost: impl FnMut(&Level) -> Option<usize>,
    ) -> Option<Found> {
        let mut best: Option<Found> = None;
        for _ in 0..effort.max(1) {
            let mut known = None;
            let (level, _) = self.step(|level, _| {
                known = cost(level);
                known.unwrap_or(usize::MAX)
            });
            let Some(cost) = known else { break };
            if best.as_ref().is_none_or(|best| cost < best.cost) {
                best = Some(Found { level, cost });
            }
            if cost == 0 {
                break;
            }
        }
        best
    }

    /// Tries one board, and returns it with its cost. `cost` is also told the most that will be
    /// accepted: once it knows that a board costs more, it may stop and return any such figure.
    pub fn step(&mut self, cost: impl FnOnce(&Level, usize) -> usize) -> (Level, usize) {
        let most = self.cost.map_or(usize::MAX, |cost| {
            cost.saturating_add(accepted_rise(self.temperature, &mut self.random))
        });
        if self.cost.is_some() {
            self.board.vary(&mut self.random);
        }
        let level = self.board.level_or_undo();
        let cost = cost(&level, most);
        if cost <= most {
            self.board.keep();
            self.cost = Some(cost);
        } else {
            self.board.undo();
        }
        (level, cost)
    }
}

/// A random rise in cost to accept: the `temperature`, in hundredths, times about -log2 of a uniform
/// fraction. That is its leading zeros, and more bits for the part after the point.
pub(super) fn accepted_rise(temperature: usize, random: &mut Random) -> usize {
    let halvings = random.next_u32().leading_zeros() * 256 + random.next_u32() % 256;
    temperature.saturating_mul(halvings as usize) / (256 * 100)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::random;
    use crate::level::{Cell, Settings};
    use crate::{Problem, Solver};

    #[test]
    fn every_board_of_a_problem_keeps_its_guarantees() {
        for problem in Problem::all() {
            let settings = problem.nearest_settings(Settings::default(), 64);
            let shape = Shape::of_problem(problem, 8, 8).with_settings(settings);
            let mut search = Search::new(&shape, random(1, 0)).unwrap();
            let mut texts = std::collections::HashSet::new();
            search.run(300, |level| {
                let text = problem.write(std::slice::from_ref(level)).unwrap();
                assert_eq!(problem.read(&text).unwrap(), std::slice::from_ref(level));
                let count = |cell| level.cells().filter(|&other| other == cell).count();
                for cell in [Cell::Decoy, Cell::Exit]
                    .into_iter()
                    .filter(|&it| problem.legend.has(it))
                {
                    assert!(problem.count_of(cell).contains(count(cell)), "{problem}");
                }
                let mut top = level.cells().take(8);
                assert!(!problem.promises.border || top.all(|cell| cell == Cell::Wall));
                texts.insert(text);
                Some(1)
            });
            assert!(texts.len() > 250, "{problem}");
        }
    }

    #[test]
    fn a_rare_board_is_found_soon_and_the_same_for_a_seed() {
        let shape = Shape::of_problem(Problem::named("marbles-uncapped").unwrap(), 8, 8);
        let mut solver = Solver::new();
        let mut find = |seed| {
            let mut tried = 0;
            let found = Search::new(&shape, random(seed, 0))
                .unwrap()
                .run(10_000, |level| {
                    tried += 1;
                    Some(
                        solver
                            .solve(level)
                            .route()
                            .map_or(20, |route| route.len().abs_diff(11)),
                    )
                });
            assert!(tried < 10_000);
            found.unwrap()
        };
        let found = [find(1), find(1), find(2)];
        assert!(found.iter().all(|found| found.cost == 0));
        assert_eq!(found[0].level, found[1].level);
        assert_ne!(found[0].level, found[2].level);
    }

    #[test]
    fn a_shape_with_no_room_has_no_search() {
        assert!(Search::new(&Shape::new(1, 1, Settings::default()), random(0, 0)).is_none());
        let marbles = Problem::named("marbles").unwrap();
        assert!(Search::new(&Shape::of_problem(marbles, 3, 4), random(0, 0)).is_none());
        assert!(Search::new(&Shape::of_problem(marbles, 3, 5), random(0, 0)).is_some());
    }
}
