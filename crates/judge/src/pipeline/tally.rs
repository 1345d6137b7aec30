//! A step that only `talchul grade` uses: counts how many of the fixed tests the program passes.
//!
//! The search stops at the first failure, so this step runs the fixed tests that come after it.

use anyhow::Result;

use super::Judging;
use super::find::SearchOutcome;
use crate::finding::Tally;
use crate::problem::JudgedProblem;
use crate::run::{Cutoff, LimitHits, Runner, TestQueue, Tester, Workarounds};

/// The program's score, or `None` if the job is not graded. A program gets no credit for what it
/// would pass with a workaround for a fault in reading or printing, so the result is also `None`
/// while a workaround is in use.
pub(super) async fn tally<P: JudgedProblem>(
    judging: &Judging<'_, P>,
    search: &SearchOutcome<P::Test>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Option<Tally>> {
    let Judging {
        job,
        problem,
        tests,
        ..
    } = *judging;
    if !job.is_graded || *tester.workarounds() != Workarounds::default() {
        return Ok(None);
    }

    let tried_after_own = search.tried.saturating_sub(job.own_inputs.len());
    let already_run = tried_after_own.min(tests.len());
    let mut tally = Tally {
        passed: already_run,
        run: already_run,
        all: tests.len(),
    };
    let Some(failure) = &search.failure else {
        return Ok(Some(tally));
    };
    let failed_a_fixed_test = (1..=tests.len()).contains(&tried_after_own);
    if failed_a_fixed_test {
        tally.passed -= 1;
    }

    tester.check_warm_runs_against(failure).await?;
    let remaining = tests[already_run..]
        .iter()
        .map(|test| problem.test(&test.boards));
    let mut queue = TestQueue::new(remaining, Cutoff::at(job.timeout));
    let mut limit_hits = LimitHits::default();
    limit_hits.record(failure.verdict);
    while !limit_hits.are_too_many()
        && let Some(trial) = tester.next_trial(&mut queue).await?
    {
        limit_hits.record(trial.verdict);
        tally.run += 1;
        if !trial.fails() {
            tally.passed += 1;
        }
    }
    Ok(Some(tally))
}
