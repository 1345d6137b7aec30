//! The fixed tests of a grid problem, together with the source of their answers.

use std::sync::Arc;

use anyhow::{Result, bail};
use talchul_core::grid::Case;
use talchul_core::problem::GridProblem;
use talchul_report::Lang;

use super::GridJudge;
use super::fixed::fixed_tests;
use crate::problem::{FixedTest, JudgedProblem};
use crate::reference::{Reference, is_rejection};
use crate::report::{Excerpt, excerpt};

/// If a reference rejects most tests and leaves fewer than this, a pass would mean nothing.
const MIN_ACCEPTED_TESTS: usize = 5;

/// The fixed tests of a grid problem, in the order in which to try them.
#[derive(Debug)]
pub struct GridSuite {
    problem: &'static GridProblem,
    /// The tests, or else the promise that kept any from being made.
    tests: Result<Vec<FixedTest<Case>>, String>,
    reference: Option<Arc<dyn Reference>>,
    /// A warning for the user, if the reference has rejected most of the tests.
    pub warning: Option<String>,
}

impl GridSuite {
    /// Makes the fixed tests of `problem`. They are the same every time.
    pub fn new(problem: &'static GridProblem) -> Self {
        Self {
            problem,
            tests: fixed_tests(problem),
            reference: None,
            warning: None,
        }
    }

    /// The text of each test's input.
    pub fn inputs(&self) -> Vec<String> {
        let tests = self.tests.iter().flatten();
        tests.map(|test| self.problem.write(&test.boards)).collect()
    }

    /// Makes `reference` the source of the answers, and drops the tests that it rejects.
    ///
    /// # Errors
    ///
    /// Returns an error if the reference fails on a test, or rejects nearly all of them.
    pub fn answered_by(self, reference: Arc<dyn Reference>) -> Result<Self> {
        self.tests()?;
        let problem = self.problem;
        let judge = GridJudge::new(problem, Some(&*reference));
        let mut accepted = Vec::new();
        let mut rejected = Vec::new();
        for test in self.tests.into_iter().flatten() {
            match judge.test(&test.boards) {
                Ok(_) => accepted.push(test),
                Err(error) if is_rejection(&error) => rejected.push(test),
                Err(error) => return Err(error),
            }
        }

        let mut warning = None;
        if rejected.len() > accepted.len() {
            let message = describe_rejections(problem, &rejected, accepted.len());
            if accepted.len() < MIN_ACCEPTED_TESTS {
                bail!(message);
            }
            warning = Some(message);
        }
        Ok(Self {
            problem,
            tests: Ok(accepted),
            reference: Some(reference),
            warning,
        })
    }

    /// Takes all further answers from `reference`, which must accept the fixed tests.
    pub fn replace_reference(&mut self, reference: Arc<dyn Reference>) {
        self.reference = Some(reference);
    }

    pub(crate) fn judge(&self) -> GridJudge<'_> {
        GridJudge::new(self.problem, self.reference.as_deref())
    }

    /// The tests. If there are none, the error says what to change in the problem's file.
    pub(crate) fn tests(&self) -> Result<&[FixedTest<Case>]> {
        match &self.tests {
            Ok(tests) => Ok(tests),
            Err(breach) => bail!(
                "no grid was found that keeps all the promises of {}; loosen them. The last one \
                 that was broken: {breach}",
                self.problem
            ),
        }
    }
}

/// Says how many tests were `rejected`, and shows one. That reveals a file with the wrong layout.
fn describe_rejections(
    problem: &GridProblem,
    rejected: &[FixedTest<Case>],
    accepted_count: usize,
) -> String {
    // The first tests are too small to show the layout, and the last are too large.
    let typical = &rejected[rejected.len() / 3];
    format!(
        "the reference rejects {} of the {} fixed tests with exit code 43, such as this one:\n{}\n\
         Check that the file of {problem} gives the right layout, and state more of the promises there.",
        rejected.len(),
        rejected.len() + accepted_count,
        excerpt(&problem.write(&typical.boards), Excerpt::OUTPUT, Lang::En)
    )
}
