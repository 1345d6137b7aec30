//! The fixed tests of either kind of problem, as a frontend makes and keeps them.

use std::ops::ControlFlow;

use anyhow::Result;
use talchul_core::base::budget::Shortage;
use talchul_core::problem::AnyProblem;

use crate::grids::GridSuite;
use crate::levels::suite::LevelSuite;
use crate::problem::{FixedTest, JudgedProblem};
use crate::test::Test;

/// The fixed tests of a problem, in the order in which to try them. Making them takes a while.
#[derive(Debug)]
pub enum Suite {
    /// The tests of an escape.
    Escape(LevelSuite),
    /// The tests of a grid problem.
    Grid(GridSuite),
}

impl Suite {
    /// Makes the fixed tests of `problem`. They are the same every time.
    #[must_use]
    pub fn new(problem: &'static AnyProblem) -> Self {
        match problem {
            AnyProblem::Escape(problem) => Self::Escape(LevelSuite::new(problem)),
            AnyProblem::Grid(problem) => Self::Grid(GridSuite::new(problem)),
        }
    }

    /// Works like [`Suite::new`], and reports the number of boards tried to `watch` every few
    /// milliseconds. The tests of a grid problem need no search, so they are made without reports.
    ///
    /// # Errors
    ///
    /// Returns [`Shortage::Cancelled`] if `watch` returns `Break`.
    pub fn watched(
        problem: &'static AnyProblem,
        watch: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Self, Shortage> {
        match problem {
            AnyProblem::Escape(problem) => LevelSuite::watched(problem, watch).map(Self::Escape),
            AnyProblem::Grid(_) => Ok(Self::new(problem)),
        }
    }

    /// Each test with its answer, under a name that gives its number and its purpose.
    ///
    /// # Errors
    ///
    /// Returns an error that says why, if the suite has no tests.
    pub fn solved(&self) -> Result<SolvedTests<'_>> {
        Ok(match self {
            Self::Escape(suite) => Box::new(solved(suite.problem, suite.tests()?)),
            Self::Grid(suite) => Box::new(solved(suite.judge(), suite.tests()?)),
        })
    }
}

/// Tests with their names. Each is solved only when it is taken.
type SolvedTests<'a> = Box<dyn Iterator<Item = Result<(String, Test)>> + 'a>;

fn solved<P: JudgedProblem>(
    problem: P,
    tests: &[FixedTest<P::Board>],
) -> impl Iterator<Item = Result<(String, Test)>> {
    tests.iter().zip(1_usize..).map(move |(test, number)| {
        let name = format!("{number:03}-{}", test.name);
        Ok((name, problem.test(&test.boards)?.into()))
    })
}
