//! A test of either kind of problem, as a finding holds it and a frontend sees it.

use anyhow::Result;
use talchul_core::grid::Size;
use talchul_core::problem::{AnyProblem, Function};

use crate::grids::{GridJudge, GridTest};
use crate::levels::LevelTest;
use crate::problem::{TestBoard, only_small_board};
use crate::run::Checkable;

/// An input for a problem, with its right answer.
#[derive(Clone, Debug)]
pub enum Test {
    /// A test of an escape.
    Escape(LevelTest),
    /// A test of a grid problem.
    Grid(GridTest),
}

impl Test {
    /// Reads `input` tolerantly, and solves it. Also returns a remark on each part of the text that
    /// was skipped.
    ///
    /// # Errors
    ///
    /// Returns an error if the text is not an input of `problem`, or if it cannot be solved.
    pub fn of_input(problem: &'static AnyProblem, input: &str) -> Result<(Self, Vec<String>)> {
        let (test, notes) = match problem {
            AnyProblem::Escape(problem) => {
                let (levels, notes) = problem.read_with_notes(input)?;
                let test = LevelTest::of_levels(problem, levels, input.into())?;
                (test.into(), notes)
            }
            AnyProblem::Grid(problem) => {
                let (test, notes) = GridJudge::new(problem, None).test_of_input(input)?;
                (test.into(), notes)
            }
        };
        Ok((test, notes.iter().map(ToString::to_string).collect()))
    }

    /// The text that the program reads.
    pub fn input(&self) -> &str {
        match self {
            Self::Escape(test) => test.input(),
            Self::Grid(test) => test.input(),
        }
    }

    /// One right output. If the answer includes a route, other routes may be right too.
    pub fn expected(&self) -> &str {
        match self {
            Self::Escape(test) => test.expected(),
            Self::Grid(test) => test.expected(),
        }
    }

    /// The function that the input is for, or `None` if it is for a whole program.
    pub(crate) fn function(&self) -> Option<&'static Function> {
        match self {
            Self::Escape(test) => test.problem.function.as_ref(),
            Self::Grid(test) => test.problem.function.as_ref(),
        }
    }

    /// The number of boards in the input.
    pub(crate) fn board_count(&self) -> usize {
        match self {
            Self::Escape(test) => test.boards.len(),
            Self::Grid(test) => test.boards.len(),
        }
    }

    /// The size of the test's board, if it has only one and that is small.
    pub(crate) fn small_size(&self) -> Option<Size> {
        match self {
            Self::Escape(test) => only_small_board(&test.boards).map(TestBoard::dimensions),
            Self::Grid(test) => only_small_board(&test.boards).map(TestBoard::dimensions),
        }
    }

    pub(crate) fn as_escape(&self) -> Option<&LevelTest> {
        match self {
            Self::Escape(test) => Some(test),
            Self::Grid(_) => None,
        }
    }
}

impl From<LevelTest> for Test {
    fn from(test: LevelTest) -> Self {
        Self::Escape(test)
    }
}

impl From<GridTest> for Test {
    fn from(test: GridTest) -> Self {
        Self::Grid(test)
    }
}
