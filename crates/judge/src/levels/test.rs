//! A test: the text of an input, the boards in it, and the right answer to each board.

use anyhow::{Context, Result};
use talchul_core::level::{Board, Level};
use talchul_core::problem::{Problem, Score};
use talchul_core::rules::Route;
use talchul_core::solve::Solver;

use super::{Quantity, claim};
use crate::levels::suite::positions;
use crate::output::on_one_line;
use crate::problem::{BoardTest, Comparison, only_small_board};
use crate::run::Checkable;

/// One board of an input, with its solution.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) level: Level,
    /// A shortest route, if the level can be won.
    pub(crate) route: Option<Route>,
    pub(crate) score: Score,
}

/// An input for an escape, with its right answer.
#[derive(Clone, Debug)]
pub struct LevelTest {
    pub(crate) problem: &'static Problem,
    /// The boards of the input. There is at least one.
    pub(crate) boards: Vec<Board>,
    /// The solution of each board, in the same order.
    pub(crate) cases: Vec<Case>,
    /// The text that the program reads.
    pub(crate) input: String,
    /// One right output. If the answer includes a route, other routes may be right too.
    pub(crate) expected: String,
}

impl LevelTest {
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

    /// Makes a test of the text `input`, by solving the `levels` that were read from it.
    pub(crate) fn of_levels(
        problem: &'static Problem,
        levels: Vec<Level>,
        input: String,
    ) -> Result<Self> {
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

    /// The test's board, if it has only one and that one is small.
    pub(crate) fn small_board(&self) -> Option<&Board> {
        only_small_board(&self.boards)
    }
}

impl BoardTest for LevelTest {
    type Board = Board;

    fn boards(&self) -> &[Board] {
        &self.boards
    }

    fn compare(&self, printed: &[u8]) -> Option<Comparison> {
        let [case] = &self.cases[..] else {
            return None;
        };
        let (right, printed) = match self.last_claim(printed) {
            Some(printed) => (claim(self.problem, case.score), printed),
            // The output does not have the form of an answer, so the whole texts are compared.
            None => (on_one_line(self.expected.as_bytes()), on_one_line(printed)),
        };
        let can_be_won = case.score != Score::Lost;
        Some(Comparison {
            is_number: can_be_won && self.problem.output.measure.is_some(),
            can_be_won,
            claims_no_route: printed == claim(self.problem, Score::Lost),
            right,
            printed,
        })
    }
}

impl Checkable for LevelTest {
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
