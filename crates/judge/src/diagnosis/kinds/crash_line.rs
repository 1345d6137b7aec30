//! Reads the line of the crash from the stack trace of the failing run.

use anyhow::Result;

use crate::diagnosis::{Clue, Evidence, Inquiry, SourceLine};
use crate::problem::JudgedProblem;
use crate::run::{Runner, Tester};

#[expect(clippy::unused_async, reason = "all kinds have the same signature")]
pub(in crate::diagnosis) async fn diagnose<P: JudgedProblem>(
    inquiry: &Inquiry<'_, P>,
    known: &Evidence<P::Test>,
    _tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Vec<Clue<P::Test>>> {
    match SourceLine::of_crash(inquiry.job, &known.failure, known.surveyed_trials()) {
        Some(line) => Ok(vec![Clue::Line(line)]),
        None => Ok(Vec::new()),
    }
}
