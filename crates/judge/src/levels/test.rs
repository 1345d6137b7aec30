//! A test: the text of an input, the boards in it, and the right answer to each board.

use anyhow::{Context, Result};
use talchul_core::level::{Board, Level};
use talchul_core::problem::{Problem, Score};
use talchul_core::rules::Route;
use talchul_core::solve::Solver;

use super::Quantity;
use crate::run::Checkable;
use crate::suite::positions;

/// The most cells of a *small* board: one that every program answers at once, and that a person can
/// understand at a glance.
pub(crate) const MAX_SMALL_CELLS: usize = 144;

/// One board of an input, with its solution.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) level: Level,
    /// A shortest route, if the level can be won.
    pub(crate) route: Option<Route>,
    pub(crate) score: Score,
}

/// An input for a problem, with its right answer.
#[derive(Clone, Debug)]
pub struct Test {
    pub(crate) problem: &'static Problem,
    /// The boards of the input. There is at least one.
    pub(crate) boards: Vec<Board>,
    /// The solution of each board, in the same order.
    pub(crate) cases: Vec<Case>,
    /// The text that the program reads.
    pub input: String,
    /// One right output. If the answer includes a route, other routes may be right too.
    pub expected: String,
}

impl Test {
    /// Writes the `boards` as one input of `problem`, and solves them.
    pub(crate) fn new(problem: &'static Problem, boards: &[Board]) -> Result<Self> {
        let invalid = || format!("talchul made an input that {problem} does not allow");
        let mut levels = Vec::new();
        for board in boards {
            levels.push(problem.level_of(board).with_context(invalid)?);
        }

        let input = if problem.function.is_some() {
            // Each board is a call of its own.
            levels.chunks(1).map(|call| problem.write(call)).collect()
        } else {
            problem.write(&levels)
        };
        Self::of_levels(problem, levels, input.with_context(invalid)?)
    }

    /// Makes a test whose input has just one board.
    pub(crate) fn of_board(problem: &'static Problem, board: &Board) -> Result<Self> {
        Self::new(problem, std::slice::from_ref(board))
    }

    /// Makes a separate test of each board. A board is solved only when its test is asked for.
    pub(crate) fn of_each<'a>(
        problem: &'static Problem,
        boards: impl IntoIterator<Item = &'a Board>,
    ) -> impl Iterator<Item = Result<Self>> {
        let boards = boards.into_iter();
        boards.map(move |board| Self::of_board(problem, board))
    }

    /// Makes a test of the text `input`, by solving the `levels` that were read from it.
    ///
    /// # Errors
    ///
    /// Returns an error if the solver gives up on a level.
    pub fn of_levels(problem: &'static Problem, levels: Vec<Level>, input: String) -> Result<Self> {
        let boards = levels.iter().map(Board::of).collect();
        let mut solver = Solver::new();
        let mut cases = Vec::new();
        let mut expected = String::new();
        for (number, level) in (1..).zip(levels) {
            let (route, score) = problem.solve(&level, &mut solver)?;
            expected += &problem.output.line(number, score, route.as_ref());
            cases.push(Case {
                level,
                route,
                score,
            });
        }
        Ok(Self {
            problem,
            boards,
            cases,
            input,
            expected,
        })
    }

    /// The test's board, if it has only one and that one is [small](MAX_SMALL_CELLS).
    pub(crate) fn small_board(&self) -> Option<&Board> {
        match &self.boards[..] {
            [board] if board.area() <= MAX_SMALL_CELLS => Some(board),
            _ => None,
        }
    }
}

impl Checkable for Test {
    fn input(&self) -> &str {
        &self.input
    }

    fn expected(&self) -> &str {
        &self.expected
    }

    fn accepts(&self, printed: &[u8]) -> bool {
        super::answers::is_right(self, printed)
    }

    fn calls_a_function(&self) -> bool {
        self.problem.function.is_some()
    }

    fn positions(&self) -> usize {
        let positions_per_board = self.boards.iter().map(positions);
        positions_per_board.fold(0, usize::saturating_add)
    }

    fn quantities(&self) -> Vec<usize> {
        Quantity::ALL.map(|quantity| quantity.of(self)).to_vec()
    }
}
