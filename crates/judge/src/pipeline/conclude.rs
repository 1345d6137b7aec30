//! The last step: puts the results of the other steps together as a [`Finding`].
//!
//! Every finding starts as a [`summary`] of the search. One of the other three functions completes
//! it, depending on how the search ended.

use std::cmp::Ordering;

use anyhow::Result;
use talchul_core::level::Board;

use super::find::SearchOutcome;
use crate::diagnosis::{Evidence, Explanation, Inquiry, Rate, SourceLine, measure_growth};
use crate::finding::{Counterexample, Finding};
use crate::hint::Hint;
use crate::job::Job;
use crate::levels::Test;
use crate::run::{Limits, Runner, Tester, Trial, Usage};
use crate::suite::FixedTest;

/// A finding that holds only the statistics of the search for a failure. Call this as soon as the
/// search ends, so that later runs are not counted.
pub(super) fn summary(search: &SearchOutcome, tester: &Tester<'_, impl Runner, Test>) -> Finding {
    Finding {
        tried: search.tried,
        is_cut_short: search.is_cut_short,
        was_warm: tester.history().trusts_warm_runs(),
        peak: tester.history().peak(),
        is_from_browser: tester.runner().is_in_browser(),
        ..Finding::default()
    }
}

/// The finding for a program that failed on no input. If the program came close to a limit, this
/// also measures how its time grows.
pub(super) async fn passed(
    summary: Finding,
    job: &Job,
    tests: &[FixedTest],
    tester: &mut Tester<'_, impl Runner, Test>,
) -> Result<Finding> {
    // A browser's measurements are too rough to say whether a program is near a limit.
    if summary.is_from_browser {
        return Ok(Finding {
            hindrance: tester.history().hindrance().cloned(),
            ..summary
        });
    }
    if !is_near_a_limit(summary.peak, job.limits) {
        return Ok(summary);
    }

    let growth = match tester.history().slowest_cold_test().cloned() {
        Some(slowest) => measure_growth(&slowest, tests, tester).await?,
        None => None,
    };
    Ok(Finding {
        hints: vec![Hint::NearLimit],
        explanation: Explanation {
            // A sudden rate suggests an endless loop, but this program ended on every input.
            growth: growth.filter(|growth| growth.rate != Rate::Sudden),
            ..Explanation::default()
        },
        ..summary
    })
}

/// Whether the program used more than half of its time, or more than 7/8 of its memory.
fn is_near_a_limit(peak: Usage, limits: Limits) -> bool {
    peak.time > limits.time / 2 || peak.memory > limits.memory / 8 * 7
}

/// The finding for a function that fails only after other calls. The cause is already known, so
/// there is no diagnosis.
pub(super) fn failed_in_series(summary: Finding, job: &Job, series: Trial<Test>) -> Finding {
    Finding {
        hints: vec![Hint::StateBetweenCalls],
        explanation: Explanation {
            line: SourceLine::of_crash(job, &series, &[]),
            ..Explanation::default()
        },
        counterexample: Some(Counterexample {
            trial: series,
            own_input: None,
            size_change: None,
        }),
        ..summary
    }
}

/// The finding for a failure that has been shrunk and diagnosed.
pub(super) fn failed(
    summary: Finding,
    inquiry: &Inquiry<'_>,
    first_failure: &Trial<Test>,
    evidence: Evidence,
) -> Finding {
    let size_change = compare_sizes(&evidence.failure.test.boards, &first_failure.test.boards);
    Finding {
        hints: evidence.hints(),
        explanation: evidence.explanation,
        counterexample: Some(Counterexample {
            trial: evidence.failure,
            own_input: inquiry.own_input.map(String::from),
            size_change,
        }),
        ..summary
    }
}

/// Compares two inputs by their number of cases, and then by the sizes of their boards. Returns
/// `None` if they are the same input.
fn compare_sizes(shown: &[Board], first: &[Board]) -> Option<Ordering> {
    if shown == first {
        return None;
    }
    let by_cases = shown.len().cmp(&first.len());
    let shown_sizes = shown.iter().map(Board::size);
    let first_sizes = first.iter().map(Board::size);
    Some(by_cases.then_with(|| shown_sizes.cmp(first_sizes)))
}
