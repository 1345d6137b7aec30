//! Finds out whether an input of several cases fails only because they come together.
//!
//! If each case passes alone, the program does not reset something between cases.

use anyhow::Result;

use crate::diagnosis::{Clue, Evidence, Inquiry};
use crate::hint::Hint;
use crate::levels::Test;
use crate::run::{Runner, Tester};

pub(in crate::diagnosis) async fn diagnose(
    inquiry: &Inquiry<'_>,
    known: &Evidence,
    tester: &mut Tester<'_, impl Runner, Test>,
) -> Result<Vec<Clue>> {
    let boards = &known.failure.test.boards;
    // There is no survey for an exceeded limit, where passing alone would prove nothing.
    if boards.len() == 1 || known.surveyed_trials().is_empty() {
        return Ok(Vec::new());
    }

    let trials = tester
        .run_batch(Test::of_each(inquiry.problem(), boards))
        .await?;
    let passes = trials.iter().filter(|trial| !trial.fails()).count();
    if passes == boards.len() {
        return Ok(vec![Clue::ExtraHint(Hint::StateBetweenCases)]);
    }
    Ok(Vec::new())
}
