//! Names the mistake in a solution of a grid problem, if the program answers a *variant* of the
//! question instead of the question itself.
//!
//! The variant must predict the program's output on the failing input and on every input of the
//! survey. Anything less names nothing.

use anyhow::Result;

use crate::diagnosis::{Clue, Evidence, Inquiry, NamedMistakes};
use crate::grids::variants::{self, Variant};
use crate::grids::{GridJudge, GridTest};
use crate::run::{Runner, Tester, Trial};

/// The fewest runs that the survey must have.
const MIN_SURVEYED: usize = 40;

#[expect(clippy::unused_async, reason = "all kinds have the same signature")]
pub(in crate::diagnosis) async fn diagnose(
    inquiry: &Inquiry<'_, GridJudge<'_>>,
    known: &Evidence<GridTest>,
    _tester: &mut Tester<'_, impl Runner, GridTest>,
) -> Result<Vec<Clue<GridTest>>> {
    let surveyed = known.surveyed_trials();
    let Some(question) = inquiry.problem.question() else {
        return Ok(Vec::new());
    };
    if surveyed.len() < MIN_SURVEYED {
        return Ok(Vec::new());
    }

    for variant in variants::of(question) {
        let mut trials = std::iter::once(&known.failure).chain(surveyed);
        if trials.all(|trial| predicts(variant, trial)) {
            return Ok(vec![Clue::Mistakes(NamedMistakes::certain(
                variant.mistake,
            ))]);
        }
    }
    Ok(Vec::new())
}

fn predicts(variant: &Variant, trial: &Trial<GridTest>) -> bool {
    let test = &trial.test;
    let Some(predicted) = variant.output(test.problem, &test.boards) else {
        return false;
    };
    trial.verdict.has_answer() && test.are_same_output(predicted.as_bytes(), &trial.run.stdout)
}
