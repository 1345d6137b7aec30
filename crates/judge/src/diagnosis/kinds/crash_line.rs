//! Reads the line of the crash from the stack trace of the failing run.

use anyhow::Result;

use crate::diagnosis::{Clue, Evidence, Inquiry, SourceLine};
use crate::levels::Test;
use crate::run::{Runner, Tester};

#[expect(clippy::unused_async, reason = "all kinds have the same signature")]
pub(in crate::diagnosis) async fn diagnose(
    inquiry: &Inquiry<'_>,
    known: &Evidence,
    _tester: &mut Tester<'_, impl Runner, Test>,
) -> Result<Vec<Clue>> {
    match SourceLine::of_crash(inquiry.job, &known.failure, known.surveyed_trials()) {
        Some(line) => Ok(vec![Clue::Line(line)]),
        None => Ok(Vec::new()),
    }
}
