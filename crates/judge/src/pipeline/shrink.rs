//! The second step: makes a failing input as small as it can be, with the same verdict.
//!
//! The [`Shrinker`] proposes smaller inputs, and this file runs the program on them. For speed, it
//! uses parallel runs and warm runs (in a runtime that has already started). It then confirms the
//! result in one cold run (in a new process).

use std::time::Duration;

use anyhow::Result;

use super::Judging;
use super::pace::Pace;
use crate::problem::{BoardTest, JudgedProblem, without_rejected};
use crate::run::{Phase, Runner, Tester, Trial, WorkAllowance};
use crate::shrinker::Shrinker;

/// How many runs may be spent on making a failing input smaller.
const SHRINKING_RUNS: usize = 2000;
/// How many runs may be spent on finding the one case (board) of an input that exceeds a limit.
const SPLITTING_RUNS: usize = 1000;
/// A run that investigates a failure may take this many times as long as the failing run did, or
/// [`MIN_RUN_TIME`] if that is longer. It never gets more than the job's time limit.
const RUN_TIME_FACTOR: u32 = 4;
const MIN_RUN_TIME: Duration = Duration::from_secs(1);

/// The result of shrinking.
pub(super) struct Shrunk<T> {
    /// The trial of the smallest failing input that was found.
    pub(super) trial: Trial<T>,
    /// The time limit for further runs that investigate this failure. A run that takes far longer
    /// than the failing run has met another fault, and is not worth waiting for.
    pub(super) time_limit: Duration,
}

/// Finds the smallest input that fails in the same way as `failure`.
pub(super) async fn shrink<P: JudgedProblem>(
    judging: &Judging<'_, P>,
    failure: &Trial<P::Test>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Shrunk<P::Test>> {
    let job = judging.job;
    tester.enter_phase(Phase::Shrinking);
    if failure.verdict.is_resource_limit() {
        return Ok(Shrunk {
            trial: isolate_one_case(judging.problem, failure, tester).await?,
            time_limit: job.limits.time,
        });
    }

    let long_enough = (failure.run.usage.time * RUN_TIME_FACTOR).max(MIN_RUN_TIME);
    let time_limit = job.limits.time.min(long_enough);
    let trial = minimise(judging, failure, &mut tester.with_time_limit(time_limit)).await?;
    Ok(Shrunk { trial, time_limit })
}

/// Finds one case of the input that fails alone, or else returns `failure` unchanged.
///
/// This is all that is done for an input that exceeds a limit. Making its boards smaller would only
/// find the size at which the limit is reached.
async fn isolate_one_case<P: JudgedProblem>(
    problem: P,
    failure: &Trial<P::Test>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Trial<P::Test>> {
    if failure.test.boards().len() == 1 {
        return Ok(failure.clone());
    }
    let cutoff = tester.cutoff_after(WorkAllowance {
        runs: SPLITTING_RUNS,
        time: tester.limits().time,
    });
    let cases = problem.tests_of_each(failure.test.boards());
    let scan = tester.first_failure(cases, cutoff).await?;
    Ok(scan.found.unwrap_or_else(|| failure.clone()))
}

/// Shrinks with warm and parallel runs. If a cold run does not confirm the result, shrinks again
/// without them.
async fn minimise<P: JudgedProblem>(
    judging: &Judging<'_, P>,
    failure: &Trial<P::Test>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Trial<P::Test>> {
    tester.check_warm_runs_against(failure).await?;
    let unconfirmed = apply_cuts(judging, failure, tester).await?;
    let cold = tester.run_alone(unconfirmed.test).await?;
    if cold.verdict == failure.verdict {
        return Ok(cold);
    }

    tester.distrust_fast_runs();
    apply_cuts(judging, failure, tester).await
}

/// Removes one part of the input after another. It stops when every further removal changes the
/// verdict, or when the runs or the time for shrinking are used up.
async fn apply_cuts<P: JudgedProblem>(
    judging: &Judging<'_, P>,
    failure: &Trial<P::Test>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Trial<P::Test>> {
    let cutoff = tester.cutoff_after(WorkAllowance {
        runs: SHRINKING_RUNS,
        time: Pace::for_program(judging.job, tester).time_to_shrink,
    });
    let mut shrinker = Shrinker::new(judging.problem, failure.test.boards().to_vec());
    let mut smallest = failure.clone();
    loop {
        let mut cuts_tried = Vec::new();
        let tests = shrinker.candidates().map(|candidate| {
            let test = judging.problem.test(&candidate.boards)?;
            cuts_tried.push(candidate.cut_index);
            Ok(test)
        });
        let scan = tester
            .first_with_verdict(failure.verdict, without_rejected(tests), cutoff)
            .await?;
        let Some(smaller) = scan.found else {
            return Ok(smallest);
        };

        shrinker.accept(cuts_tried[scan.tried - 1], smaller.test.boards().to_vec());
        smallest = smaller;
    }
}
