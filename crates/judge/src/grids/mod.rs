//! Tests of grid problems. All of them follow from the bounds in the problem's file, so a new
//! problem needs no code here.
//!
//! | File | Holds |
//! |---|---|
//! | `test` | A [`GridTest`], which is an input with its right output. |
//! | `fixed`, `suite` | Which fixed tests a problem gets, and those tests with the source of their answers. |
//! | `generator`, `patterns` | Making a case from a pattern, a size and some values. |
//! | `mend`, `listing` | Changing a grid so that it keeps the problem's promises. |
//! | `cuts` | The ways to make a case smaller. |
//! | `variants` | The few mistakes that can be named. |

mod cuts;
mod fixed;
mod generator;
mod listing;
mod mend;
mod patterns;
mod suite;
mod test;
#[cfg(test)]
mod tests;
pub(crate) mod variants;

use anyhow::Result;
use talchul_core::base::budget::Meter;
use talchul_core::generate::random;
use talchul_core::grid::{Case, Question};
use talchul_core::level::Note;
use talchul_core::problem::GridProblem;
use talchul_core::solve::DEFAULT_MAX_MEMORY;

use crate::problem::JudgedProblem;
use crate::reference::{Reference, Rejected};
pub(crate) use cuts::cropped;
use generator::CaseGenerator;
pub use suite::GridSuite;
pub(crate) use test::GridTest;

/// A grid problem, with the source of its answers.
#[derive(Clone, Copy)]
pub(crate) struct GridJudge<'a> {
    pub(crate) problem: &'static GridProblem,
    /// The program that gives the answers. Without one, the problem's question gives them.
    reference: Option<&'a dyn Reference>,
}

impl<'a> GridJudge<'a> {
    pub(crate) fn new(problem: &'static GridProblem, reference: Option<&'a dyn Reference>) -> Self {
        Self { problem, reference }
    }

    /// The question that gives the answers, unless a reference gives them.
    pub(crate) fn question(self) -> Option<&'static Question> {
        match self.reference {
            Some(_) => None,
            None => self.problem.question,
        }
    }

    /// Reads `input` tolerantly, and makes a test of it. Also returns the reader's notes.
    pub(crate) fn test_of_input(self, input: &str) -> Result<(GridTest, Vec<Note>)> {
        let is_strict = false;
        let mut meter = Meter::new(DEFAULT_MAX_MEMORY, None);
        let (cases, notes) = self.problem.read_within(input, is_strict, &mut meter)?;
        Ok((self.test(&cases)?, notes))
    }

    /// The right output for the `cases` of one input.
    fn output(self, cases: &[Case]) -> Result<String> {
        let problem = self.problem;
        let Some(reference) = self.reference else {
            return Ok(problem.output_within(cases, &mut Meter::new(DEFAULT_MAX_MEMORY, None))?);
        };

        // Each call of a function gets a process of its own, so that the answers are right even if
        // the reference keeps state between calls.
        let cases_per_run = if problem.function.is_some() {
            1
        } else {
            cases.len()
        };
        let mut output = String::new();
        for cases in cases.chunks(cases_per_run) {
            output += &reference.answer(&problem.write(cases))?.ok_or(Rejected)?;
        }
        Ok(output)
    }
}

impl JudgedProblem for GridJudge<'_> {
    type Test = GridTest;

    fn read_boards(self, input: &str) -> Result<Vec<Case>> {
        // The input is answered too, so that the user is told if the reference rejects it.
        let (test, _notes) = self.test_of_input(input)?;
        Ok(test.boards)
    }

    fn test(self, cases: &[Case]) -> Result<GridTest> {
        Ok(GridTest {
            problem: self.problem,
            boards: cases.to_vec(),
            input: self.problem.write(cases),
            expected: self.output(cases)?,
            question: self.question(),
        })
    }

    fn random_inputs(
        self,
        seed: u64,
        one_small: bool,
        _is_cancelled: &dyn Fn() -> bool,
    ) -> impl Iterator<Item = Vec<Case>> {
        let mut generator = CaseGenerator::new(self.problem, random(seed, 1));
        std::iter::from_fn(move || {
            if one_small {
                Some(vec![generator.small_case()?])
            } else {
                generator.random_input()
            }
        })
    }

    fn has_reference(self) -> bool {
        self.reference.is_some()
    }
}
