//! Finds out whether an input of several cases (boards) fails only because they come together.
//!
//! If each case passes alone, the program does not reset something between cases.

use anyhow::Result;

use crate::diagnosis::{Clue, Evidence, Inquiry};
use crate::hint::Hint;
use crate::problem::{BoardTest, JudgedProblem};
use crate::run::{Runner, Tester};

pub(in crate::diagnosis) async fn diagnose<P: JudgedProblem>(
    inquiry: &Inquiry<'_, P>,
    known: &Evidence<P::Test>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Vec<Clue<P::Test>>> {
    let boards = known.failure.test.boards();
    // The survey (see `survey.rs`) is empty if the program ran out of time or memory. Then it
    // proves nothing that each case passes alone, since one case is less work.
    if boards.len() == 1 || known.surveyed_trials().is_empty() {
        return Ok(Vec::new());
    }

    let trials = tester
        .run_batch(inquiry.problem.tests_of_each(boards))
        .await?;
    let passes = trials.iter().filter(|trial| !trial.fails()).count();
    if passes == boards.len() {
        return Ok(vec![Clue::ExtraHint(Hint::StateBetweenCases)]);
    }
    Ok(Vec::new())
}
