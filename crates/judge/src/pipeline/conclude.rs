//! The last step: puts the results of the other steps together as a [`Finding`].
//!
//! Every finding starts as a [`summary`] of the search. One of the other three functions completes
//! it, depending on how the search ended.

use std::cmp::Ordering;

use anyhow::Result;

use super::Judging;
use super::find::SearchOutcome;
use crate::diagnosis::{
    Diagnosable, Evidence, Explanation, Inquiry, Rate, SourceLine, measure_growth,
};
use crate::finding::{Counterexample, Finding};
use crate::hint::Hint;
use crate::job::Job;
use crate::problem::{BoardTest, JudgedProblem, TestBoard};
use crate::run::{Hindrance, Limits, Runner, Tester, Trial, Usage};

/// A finding that holds only the statistics of the search for a failure. Call this as soon as the
/// search ends, so that later runs are not counted.
pub(super) fn summary<T: BoardTest>(
    search: &SearchOutcome<T>,
    tester: &Tester<'_, impl Runner, T>,
) -> Finding {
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
pub(super) async fn passed<P: Diagnosable>(
    summary: Finding,
    judging: &Judging<'_, P>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Finding> {
    // A browser's measurements are too rough to say whether a program is near a limit.
    if summary.is_from_browser {
        let hindrance = tester.history().hindrance().map(|hindrance| Hindrance {
            obstacle: hindrance.obstacle,
            trial: hindrance.trial.clone().generalised(),
        });
        return Ok(Finding {
            hindrance,
            ..summary
        });
    }
    if !is_near_a_limit(summary.peak, judging.job.limits) {
        return Ok(summary);
    }

    let growth = match tester.history().slowest_cold_test().cloned() {
        Some(slowest) => measure_growth(judging.problem, &slowest, judging.tests, tester).await?,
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
pub(super) fn failed_in_series(
    summary: Finding,
    job: &Job,
    series: Trial<impl BoardTest>,
) -> Finding {
    Finding {
        hints: vec![Hint::StateBetweenCalls],
        explanation: Explanation {
            line: SourceLine::of_crash(job, &series, &[]),
            ..Explanation::default()
        },
        counterexample: Some(Counterexample {
            trial: series.generalised(),
            own_input: None,
            size_change: None,
        }),
        ..summary
    }
}

/// The finding for a failure that has been shrunk and diagnosed.
pub(super) fn failed<P: JudgedProblem>(
    summary: Finding,
    inquiry: &Inquiry<'_, P>,
    first_failure: &Trial<P::Test>,
    evidence: Evidence<P::Test>,
) -> Finding {
    let size_change = compare_sizes(evidence.failure.test.boards(), first_failure.test.boards());
    Finding {
        hints: evidence.hints(),
        explanation: evidence.explanation,
        counterexample: Some(Counterexample {
            trial: evidence.failure.generalised(),
            own_input: inquiry.own_input.map(String::from),
            size_change,
        }),
        ..summary
    }
}

/// Compares two inputs by their number of cases, and then by the sizes of their boards. Returns
/// `None` if they are the same input.
fn compare_sizes<B: TestBoard>(shown: &[B], first: &[B]) -> Option<Ordering> {
    if shown == first {
        return None;
    }
    let by_cases = shown.len().cmp(&first.len());
    let shown_sizes = shown.iter().map(B::complexity);
    let first_sizes = first.iter().map(B::complexity);
    Some(by_cases.then_with(|| shown_sizes.cmp(first_sizes)))
}
