//! The second step: makes a failing input as small as it can be, with the same verdict.
//!
//! The [`Shrinker`] proposes smaller inputs, and this file runs the program on them. For speed, it
//! uses parallel runs and warm runs (in a runtime that has already started). It then confirms the
//! result in one cold run (in a new process).

use std::time::Duration;

use anyhow::Result;

use super::pace::Pace;
use crate::job::Job;
use crate::levels::{Shrinker, Test};
use crate::run::{Phase, Runner, Tester, Trial, WorkAllowance};

/// How many runs may be spent on making a failing input smaller.
const SHRINKING_RUNS: usize = 2000;
/// How many runs may be spent on finding the one case (board) of an input that exceeds a limit.
const SPLITTING_RUNS: usize = 1000;
/// A run that investigates a failure may take this many times as long as the failing run did, or
/// [`MIN_RUN_TIME`] if that is longer. It never gets more than the job's time limit.
const RUN_TIME_FACTOR: u32 = 4;
const MIN_RUN_TIME: Duration = Duration::from_secs(1);

/// The result of shrinking.
pub(super) struct Shrunk {
    /// The trial of the smallest failing input that was found.
    pub(super) trial: Trial<Test>,
    /// The time limit for further runs that investigate this failure. A run that takes far longer
    /// than the failing run has met another fault, and is not worth waiting for.
    pub(super) time_limit: Duration,
}

/// Finds the smallest input that fails in the same way as `failure`.
pub(super) async fn shrink(
    job: &Job,
    failure: &Trial<Test>,
    tester: &mut Tester<'_, impl Runner, Test>,
) -> Result<Shrunk> {
    tester.enter_phase(Phase::Shrinking);
    if failure.verdict.is_resource_limit() {
        return Ok(Shrunk {
            trial: isolate_one_case(failure, tester).await?,
            time_limit: job.limits.time,
        });
    }

    let long_enough = (failure.run.usage.time * RUN_TIME_FACTOR).max(MIN_RUN_TIME);
    let time_limit = job.limits.time.min(long_enough);
    let trial = minimise(job, failure, &mut tester.with_time_limit(time_limit)).await?;
    Ok(Shrunk { trial, time_limit })
}

/// Finds one case of the input that fails alone, or else returns `failure` unchanged.
///
/// This is all that is done for an input that exceeds a limit. Making its boards smaller would only
/// find the size at which the limit is reached.
async fn isolate_one_case(
    failure: &Trial<Test>,
    tester: &mut Tester<'_, impl Runner, Test>,
) -> Result<Trial<Test>> {
    if failure.test.boards.len() == 1 {
        return Ok(failure.clone());
    }
    let cutoff = tester.cutoff_after(WorkAllowance {
        runs: SPLITTING_RUNS,
        time: tester.limits().time,
    });
    let cases = Test::of_each(failure.test.problem, &failure.test.boards);
    let scan = tester.first_failure(cases, cutoff).await?;
    Ok(scan.found.unwrap_or_else(|| failure.clone()))
}

/// Shrinks with warm and parallel runs. If a cold run does not confirm the result, shrinks again
/// without them.
async fn minimise(
    job: &Job,
    failure: &Trial<Test>,
    tester: &mut Tester<'_, impl Runner, Test>,
) -> Result<Trial<Test>> {
    tester.check_warm_runs_against(failure).await?;
    let unconfirmed = apply_cuts(job, failure, tester).await?;
    let cold = tester.run_alone(unconfirmed.test).await?;
    if cold.verdict == failure.verdict {
        return Ok(cold);
    }

    tester.distrust_fast_runs();
    apply_cuts(job, failure, tester).await
}

/// Removes one part of the input after another. It stops when every further removal changes the
/// verdict, or when the runs or the time for shrinking are used up.
async fn apply_cuts(
    job: &Job,
    failure: &Trial<Test>,
    tester: &mut Tester<'_, impl Runner, Test>,
) -> Result<Trial<Test>> {
    let cutoff = tester.cutoff_after(WorkAllowance {
        runs: SHRINKING_RUNS,
        time: Pace::for_program(job, tester).time_to_shrink,
    });
    let mut shrinker = Shrinker::new(job.problem, failure.test.boards.clone());
    let mut smallest = failure.clone();
    loop {
        let mut cuts_tried = Vec::new();
        let tests = shrinker.candidates().map(|candidate| {
            cuts_tried.push(candidate.cut_index);
            Test::new(job.problem, &candidate.boards)
        });
        let scan = tester
            .first_with_verdict(failure.verdict, tests, cutoff)
            .await?;
        let Some(smaller) = scan.found else {
            return Ok(smallest);
        };

        shrinker.accept(cuts_tried[scan.tried - 1], smaller.test.boards.clone());
        smallest = smaller;
    }
}
