//! Boards that are found by simulated annealing.
//!
//! The core's [`BoardSearch`] changes a board one cell at a time, and keeps the changes that lower
//! a cost. Each method here expresses the board that it wants as such a cost. A [`Shape`] says
//! which boards the search may try, and `effort` is the number of boards to try. A cost of 0 ends
//! the search, and so does a cost of `None`, which means that the solver has given up.

use rand::RngExt;
use rustc_hash::FxHashSet;
use talchul_core::generate::{BoardSearch, Shape, random};
use talchul_core::level::{Board, Level};
use talchul_core::rules::{Game, Move};

use super::{BoardGenerator, MAX_ATTEMPTS, MAX_REFINED_CELLS};
use crate::levels::suite::base_board::SYMMETRIES;
use crate::levels::suite::oracle::TestOracle;
use crate::model::{self, Model, SearchSize};

/// The size of the boards in a search for the longest route, the most paths or the most states.
const SIZE_FOR_EXTREMES: (usize, usize) = (10, 10);

/// The best board that one run of annealing has found.
struct Annealed {
    board: Board,
    cost: usize,
}

impl BoardGenerator<'_> {
    /// A purely random board of about this size.
    pub(in crate::levels::suite) fn scattered(&mut self, size: (usize, usize)) -> Option<Board> {
        let moves = 1;
        let effort = 1;
        self.needing_at_least(moves, size, effort)
    }

    /// The board with the longest shortest route among the `effort` boards that are tried.
    pub(in crate::levels::suite) fn longest(&mut self, effort: usize) -> Option<Board> {
        const UNREACHABLE_LENGTH: usize = 1000;
        self.needing_at_least(UNREACHABLE_LENGTH, SIZE_FOR_EXTREMES, effort)
    }

    /// A board that takes at least this number of `moves`, or else the best of the `effort` boards
    /// that are tried.
    pub(super) fn needing_at_least(
        &mut self,
        moves: usize,
        size: (usize, usize),
        effort: usize,
    ) -> Option<Board> {
        let shape = self.random_shape(size);
        let annealed = self.anneal(&shape, effort, |oracle, level| {
            match oracle.fewest_moves(level).ok()? {
                Some(fewest) => Some(moves.saturating_sub(fewest)),
                None => Some(moves + 1),
            }
        })?;
        Some(annealed.board)
    }

    /// A marble board that takes exactly this number of `tilts`. The `variation` chooses its size
    /// and its orientation, and the first variations are the smallest.
    pub(in crate::levels::suite) fn needing_tilts(
        &mut self,
        tilts: usize,
        variation: usize,
    ) -> Option<Board> {
        // More tilts get a larger board. The variations go through every combination of 0 to 3
        // extra rows, and 0 to 2 more columns than rows.
        let rows = 5 + tilts / 7 + variation % 4;
        let cols = (rows + variation / 4 % 3).min(10);
        let shape = self.random_shape((rows, cols));
        let cost =
            |oracle: &mut TestOracle<'_>, level: &Level| match oracle.fewest_moves(level).ok()? {
                Some(fewest) => Some(fewest.abs_diff(tilts)),
                None => Some(tilts + 1),
            };

        let effort = 1000;
        for _ in 0..MAX_ATTEMPTS {
            if let Some(Annealed { board, cost: 0 }) = self.anneal(&shape, effort, cost) {
                let image = board.image(variation % SYMMETRIES);
                return Some(self.oracle.fit(&image).unwrap_or(board));
            }
        }
        None
    }

    /// A board on which a search with no visited set has to try as many paths as possible.
    pub(in crate::levels::suite) fn most_paths(&mut self) -> Option<Board> {
        let shape = self.random_shape(SIZE_FOR_EXTREMES);
        let effort = if self.model == Some(Model::FallingWalls) {
            600
        } else {
            150
        };
        let annealed = self.anneal(&shape, effort, |oracle, level| {
            Some(cost_of_paths(search_size(oracle, level).paths))
        })?;
        Some(annealed.board)
    }

    /// A board that is won only after a search has met as many states as possible.
    pub(in crate::levels::suite) fn most_states(&mut self) -> Option<Board> {
        const WORST_COST: usize = usize::MAX / 2;

        let shape = self.random_shape(SIZE_FOR_EXTREMES);
        let effort = 500;
        let annealed = self.anneal(&shape, effort, |oracle, level| {
            let size = search_size(oracle, level);
            if size.wins {
                Some(WORST_COST - size.states)
            } else {
                Some(WORST_COST)
            }
        })?;
        Some(annealed.board)
    }

    /// A marble board on whose shortest route the marbles often stop where the same tilt has
    /// stopped them before. That exposes a visited set which does not hold the whole position.
    pub(in crate::levels::suite) fn retraced(&mut self, variation: usize) -> Option<Board> {
        const COST_WITHOUT_ROUTE: usize = 1000;

        let shape = self.random_shape((5 + variation % 3, 7 + variation % 2));
        let allowed_lengths = 1..=self.problem.settings().max_moves();
        let annealed = self.anneal(&shape, 2500, |oracle, level| {
            match oracle.route(level).ok()? {
                Some(route) if allowed_lengths.contains(&route.len()) => {
                    let merit = route.len() + retracing(level, &route);
                    Some((COST_WITHOUT_ROUTE - 1).saturating_sub(merit))
                }
                _ => Some(COST_WITHOUT_ROUTE),
            }
        })?;
        Some(annealed.board)
    }

    /// Another board with the same property as `board`, reached by a random walk of small changes
    /// that keep the property. This helps if such boards are too rare to find by chance, because a
    /// small change to one often gives another.
    ///
    /// `has_property` gets a board and its right answer. If no change works, the result is `board`.
    pub(crate) fn neighbour_of(
        &mut self,
        board: &Board,
        has_property: impl Fn(&Board, &str) -> bool,
    ) -> Board {
        const CHANGES: usize = 60;

        let shape = Shape::of_problem(self.problem, board.rows(), board.cols())
            .with_settings(board.settings);
        let search = BoardSearch::new(&shape, random(self.random.random(), 0));
        let level = self.oracle.level_of(board);
        let (Some(search), Some(level)) = (search, level) else {
            return board.clone();
        };
        if !shape.has_required_cells(board) {
            return board.clone();
        }

        // At temperature 0, a change that raises the cost from 0 to 1 is always undone.
        let mut search = search.starting_at(&level).with_temperature(0);
        let mut neighbour = board.clone();
        for _ in 0..CHANGES {
            search.step(|level, _| {
                let changed = Board::of(level);
                match self.claim(&changed) {
                    Some(right) if has_property(&changed, &right) => {
                        neighbour = changed;
                        0
                    }
                    _ => 1,
                }
            });
        }
        neighbour
    }

    /// The board of lowest `cost` among `effort` tries, if the problem allows that board.
    fn anneal(
        &mut self,
        shape: &Shape,
        mut effort: usize,
        mut cost: impl FnMut(&mut TestOracle<'_>, &Level) -> Option<usize>,
    ) -> Option<Annealed> {
        if self.is_spent() {
            return None;
        }
        if shape.area() > MAX_REFINED_CELLS {
            effort = 1;
        }

        let oracle = &mut self.oracle;
        oracle.work.charge(shape.area() as u64);
        let mut search = BoardSearch::new(shape, random(self.random.random(), 0))?;
        let best = search.run(effort, |level| {
            if oracle.work.is_spent() {
                return None;
            }
            cost(oracle, level)
        })?;

        Some(Annealed {
            board: oracle.fit(&Board::of(&best.level))?,
            cost: best.cost,
        })
    }
}

/// The size of a learner's search of `level`. Measuring it is charged as work.
fn search_size(oracle: &mut TestOracle<'_>, level: &Level) -> SearchSize {
    let board = Board::of(level);
    oracle.work.charge_board(board.area());
    let size = model::measure_search(oracle.problem, &board);
    oracle.work.charge(size.states as u64);
    size
}

/// A cost that falls by 16 each time that `paths` doubles, and in even steps in between.
fn cost_of_paths(paths: u64) -> usize {
    let paths = paths.clamp(16, u64::from(u32::MAX));
    let doublings = paths.ilog2();
    // The five leading bits run from 16 to 31 between one power of two and the next.
    let leading_bits = paths >> (doublings - 4);
    // There are at most 31 doublings, so the cost stays above 0, which would end the search.
    let cost = u64::from(16 * (34 - doublings)) - leading_bits;
    usize::try_from(cost).unwrap_or(0)
}

/// A score for how often the marbles on `route` stop where the same tilt has stopped them before.
/// A tilt scores 1 if one marble does so, and 8 if both do.
fn retracing(level: &Level, route: &[Move]) -> usize {
    let mut game = Game::new(level);
    let mut red_stops = FxHashSet::default();
    let mut blue_stops = FxHashSet::default();
    let mut score = 0;

    // After the last tilt, red is no longer on the board.
    for &tilt in &route[..route.len() - 1] {
        // The solver's moves are legal, so there is no error to handle.
        let _ = game.play(tilt);
        let red_repeats = !red_stops.insert((game.heroes()[0], tilt));
        let blue_repeats = !blue_stops.insert((game.decoys()[0], tilt));
        score += match (red_repeats, blue_repeats) {
            (true, true) => 8,
            (true, false) | (false, true) => 1,
            (false, false) => 0,
        };
    }
    score
}
