//! Calls a function many times in one process, to find a solution that keeps state between calls.
//!
//! LeetCode loads a solution once, and calls it for every test in that one process. So a solution
//! that is right on each input alone can still fail there, if a global or static variable holds
//! what the last call left in it.
//!
//! A *series* is a list of such calls, made into one test. Its output has one line for each call
//! that returned. The limits are meant for one call, so a series that exceeds a limit proves
//! nothing by itself.

use anyhow::Result;

use super::{Checkable, Cutoff, Runner, Tester, Trial, Verdict};

/// How a solution does on a series of calls.
pub(crate) enum SeriesOutcome<T> {
    Passed,
    /// A run of a part of the series, in which the last call fails.
    Failed(Box<Trial<T>>),
    /// The time ran out before all the calls were made.
    CutShort,
}

/// Makes all the `calls`, in as few processes as the limits allow.
///
/// `make_test` turns some of the calls into one test.
pub(crate) async fn run_series<Call, T: Checkable>(
    calls: &[Call],
    make_test: impl Fn(&[Call]) -> Result<T>,
    cutoff: Cutoff,
    tester: &mut Tester<'_, impl Runner, T>,
) -> Result<SeriesOutcome<T>> {
    let mut remaining = calls;
    loop {
        let trial = tester.run_alone(make_test(remaining)?).await?;
        if !trial.fails() {
            return Ok(SeriesOutcome::Passed);
        }

        let made = up_to_failure(remaining, &trial);
        let returned_a_wrong_value = right_call_count(&trial) < returned_values(&trial).count();
        if returned_a_wrong_value || trial.verdict.is_wrong_or_crash() {
            // Confirm the failure, without the calls that came after it.
            let repeated = tester.run_alone(make_test(made)?).await?;
            if repeated.verdict.is_wrong_or_crash() {
                return Ok(SeriesOutcome::Failed(Box::new(repeated)));
            }
            if !repeated.fails() {
                tester.record_flakiness();
            }
        } else if trial.verdict == Verdict::TimeLimit
            && let Some(endless) = confirm_endless_call(made, &make_test, tester).await?
        {
            return Ok(SeriesOutcome::Failed(Box::new(endless)));
        }

        // The calls together were too much for one run, so continue from the call where it stopped.
        // Drop at least one call, so that the loop ends.
        let stopped_at = made.len() - 1;
        remaining = &remaining[stopped_at.max(1)..];
        // A single call has no earlier call that could have left state for it.
        if remaining.len() < 2 {
            return Ok(SeriesOutcome::Passed);
        }
        if tester.has_reached(cutoff) {
            return Ok(SeriesOutcome::CutShort);
        }
    }
}

/// The `calls` of a failed `trial`, up to and including the first that was not right.
pub(crate) fn up_to_failure<'a, Call>(
    calls: &'a [Call],
    trial: &Trial<impl Checkable>,
) -> &'a [Call] {
    let count = calls.len().min(right_call_count(trial) + 1);
    &calls[..count]
}

/// The value of each call that returned. An unfinished last line does not count.
fn returned_values<T>(trial: &Trial<T>) -> impl Iterator<Item = &[u8]> {
    let lines = trial.run.stdout.split_inclusive(|&byte| byte == b'\n');
    lines
        .filter(|line| line.ends_with(b"\n"))
        .map(<[u8]>::trim_ascii)
}

/// How many calls were right before the first that was not.
fn right_call_count(trial: &Trial<impl Checkable>) -> usize {
    returned_values(trial)
        .zip(trial.test.expected().lines())
        .take_while(|(value, expected)| *value == expected.trim().as_bytes())
        .count()
}

/// Returns a trial in which the last of the `calls` does not end, even with plenty of time.
///
/// The calls before the last are known to end within one time limit together. With three times the
/// limit, the last call therefore has at least twice the limit to itself.
async fn confirm_endless_call<Call, T: Checkable>(
    calls: &[Call],
    make_test: impl Fn(&[Call]) -> Result<T>,
    tester: &mut Tester<'_, impl Runner, T>,
) -> Result<Option<Trial<T>>> {
    // The last two calls go first, since they would make the shorter counterexample.
    let mut attempts = Vec::new();
    if calls.len() > 2 {
        attempts.push(&calls[calls.len() - 2..]);
    }
    if calls.len() > 1 {
        attempts.push(calls);
    }

    let tripled_limit = tester.limits().time.saturating_mul(3);
    let mut patient_tester = tester.with_time_limit(tripled_limit);
    for attempt in attempts {
        let trial = patient_tester.run_alone(make_test(attempt)?).await?;
        let stopped_in_last_call = right_call_count(&trial) == attempt.len() - 1;
        if trial.verdict == Verdict::TimeLimit && stopped_in_last_call {
            return Ok(Some(trial));
        }
    }
    Ok(None)
}
