//! Simulated annealing over boards, with any cost function.
//!
//! Each step changes the board a little and measures its cost. The change is kept if the cost
//! falls, or if it rises by no more than a random margin. Accepting some rises lets the search
//! leave a local minimum. The temperature, which sets the size of the margin, stays constant.

use super::mutator::Mutator;
use super::rng::accepted_rise;
use super::{Random, Shape};
use crate::level::Level;

/// This accepts a rise of 1 once in 16 times, which suits a cost that is counted in moves.
const DEFAULT_TEMPERATURE: usize = 25;

/// A search for a board of low cost, among the boards of one [`Shape`].
#[derive(Clone, Debug)]
pub struct BoardSearch {
    board: Mutator,
    random: Random,
    /// The cost of the current board, or `None` if it has not been measured yet.
    cost: Option<usize>,
    temperature: usize,
}

/// A board that a search has tried, and its cost.
#[derive(Clone, Debug)]
pub struct Found {
    /// The board, as a valid level.
    pub level: Level,
    /// The value of the cost function for this board.
    pub cost: usize,
}

impl BoardSearch {
    /// Starts from a random board. Returns `None` if the shape has no valid level.
    pub fn new(shape: &Shape, mut random: Random) -> Option<Self> {
        let board = Mutator::random(shape, &mut random)?;
        Some(Self {
            board,
            random,
            cost: None,
            temperature: DEFAULT_TEMPERATURE,
        })
    }

    /// Starts from `level` instead, provided that its map is valid for the search's shape.
    #[must_use]
    pub fn starting_at(mut self, level: &Level) -> Self {
        self.board.load(level);
        self.cost = None;
        self
    }

    /// Sets the rise in cost that is accepted half of the time, in hundredths of one unit of cost.
    /// The default is 25, which is a rise of 0.25.
    #[must_use]
    pub fn with_temperature(mut self, hundredths: usize) -> Self {
        self.temperature = hundredths;
        self
    }

    /// Tries `effort` boards, or one if that is 0, and returns the best.
    ///
    /// The search ends early at a board that costs 0. It also ends when `cost_of` returns `None`,
    /// and that board is ignored.
    pub fn run(
        &mut self,
        effort: usize,
        mut cost_of: impl FnMut(&Level) -> Option<usize>,
    ) -> Option<Found> {
        let mut best: Option<Found> = None;
        for _ in 0..effort.max(1) {
            let mut is_cancelled = false;
            let found = self.step(|level, _| {
                let cost = cost_of(level);
                is_cancelled = cost.is_none();
                cost.unwrap_or(usize::MAX)
            });
            if is_cancelled {
                break;
            }
            if found.cost == 0 {
                return Some(found);
            }
            if best.as_ref().is_none_or(|best| found.cost < best.cost) {
                best = Some(found);
            }
        }
        best
    }

    /// Tries one board, and returns it whether or not it was kept. The first step measures the
    /// starting board without changing it.
    ///
    /// The second argument of `cost_of` is the highest cost that will be accepted. As soon as
    /// `cost_of` knows that the board costs more, it may stop and return any number above that
    /// limit.
    pub fn step(&mut self, cost_of: impl FnOnce(&Level, usize) -> usize) -> Found {
        let mut max_cost = usize::MAX;
        if let Some(current) = self.cost {
            max_cost = current.saturating_add(accepted_rise(self.temperature, &mut self.random));
            self.board.vary(&mut self.random);
        }

        let level = self.board.level_or_undo();
        let cost = cost_of(&level, max_cost);
        if cost <= max_cost {
            self.board.keep();
            self.cost = Some(cost);
        } else {
            self.board.undo();
        }
        Found { level, cost }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::generate::random;
    use crate::level::{Cell, Settings};
    use crate::problem::Problem;
    use crate::solve::Solver;

    /// Checks the promises that a shape keeps: how many decoys and exits it has, and the border.
    fn assert_keeps_promises(problem: &Problem, level: &Level) {
        for cell in [Cell::Decoy, Cell::Exit] {
            if problem.legend.has(cell) {
                let count = level.cells().filter(|&other| other == cell).count();
                assert!(problem.count_of(cell).contains(count), "{problem}");
            }
        }
        if problem.promises.border {
            let mut top_row = level.cells().take(level.cols());
            assert!(top_row.all(|cell| cell == Cell::Wall));
        }
    }

    #[test]
    fn every_board_of_a_problem_keeps_its_guarantees() {
        for problem in Problem::all() {
            let settings = problem.nearest_settings(Settings::default(), 64);
            let shape = Shape::of_problem(problem, 8, 8).with_settings(settings);
            let mut search = BoardSearch::new(&shape, random(1, 0)).unwrap();

            let mut inputs = HashSet::new();
            search.run(300, |level| {
                let input = problem.write(std::slice::from_ref(level)).unwrap();
                assert_eq!(problem.read(&input).unwrap(), std::slice::from_ref(level));
                assert_keeps_promises(problem, level);
                inputs.insert(input);
                Some(1)
            });
            assert!(inputs.len() > 250, "{problem}");
        }
    }

    /// Searches for a marble board that takes exactly 11 tilts.
    fn find_eleven_tilts(seed: u64) -> Found {
        let shape = Shape::of_problem(Problem::named("marbles-uncapped").unwrap(), 8, 8);
        let mut search = BoardSearch::new(&shape, random(seed, 0)).unwrap();
        let mut solver = Solver::new();

        let mut tried = 0;
        let found = search.run(10_000, |level| {
            tried += 1;
            match solver.solve(level).route() {
                Some(route) => Some(route.len().abs_diff(11)),
                None => Some(20),
            }
        });
        assert!(tried < 10_000);
        found.unwrap()
    }

    #[test]
    fn a_rare_board_is_found_soon_and_the_same_for_a_seed() {
        let found = [1, 1, 2].map(find_eleven_tilts);
        assert!(found.iter().all(|found| found.cost == 0));
        assert_eq!(found[0].level, found[1].level);
        assert_ne!(found[0].level, found[2].level);
    }

    #[test]
    fn a_shape_with_no_room_has_no_search() {
        let has_search = |shape: Shape| BoardSearch::new(&shape, random(0, 0)).is_some();
        let marbles = Problem::named("marbles").unwrap();
        assert!(!has_search(Shape::new(1, 1, Settings::default())));
        assert!(!has_search(Shape::of_problem(marbles, 3, 4)));
        assert!(has_search(Shape::of_problem(marbles, 3, 5)));
    }
}
