//! Runs a wrong or crashing program on many inputs, for the later kinds of diagnosis to study.
//!
//! The search for a failure stopped at the first failure. A *survey* continues, to see where else
//! the program fails and where it passes. It uses small boards, and adds large ones if few fail.

use std::time::Duration;

use anyhow::Result;
use rustc_hash::FxHashSet;
use talchul_core::level::Board;

use crate::diagnosis::{Clue, Evidence, Inquiry};
use crate::levels::Test;
use crate::run::{LimitHits, Runner, TestQueue, Tester, Trial, Verdict, WorkAllowance};
use crate::suite::{FixedTest, random_inputs};

/// With fewer failures than this on small boards, the large ones are surveyed too.
const ENOUGH_FAILURES: usize = 10;
/// The limit on work for small boards after a wrong answer. It is generous, because these runs are
/// the main evidence for naming a mistake.
const FULL_ALLOWANCE: WorkAllowance = WorkAllowance {
    runs: 1000,
    time: Duration::from_secs(20),
};
/// The limit on work for large boards. It also applies to small boards after a crash, because the
/// stack trace already shows the line, and a run that crashes can be slow.
const SHORT_ALLOWANCE: WorkAllowance = WorkAllowance {
    runs: 300,
    time: Duration::from_secs(2),
};

pub(in crate::diagnosis) async fn diagnose(
    inquiry: &Inquiry<'_>,
    known: &Evidence,
    tester: &mut Tester<'_, impl Runner, Test>,
) -> Result<Vec<Clue>> {
    let failure = &known.failure;
    if !failure.verdict.is_wrong_or_crash() || known.has_certain_mistake() {
        return Ok(Vec::new());
    }

    let small = small_inputs(inquiry, tester.runner());
    let allowance = if failure.verdict == Verdict::WrongAnswer {
        FULL_ALLOWANCE
    } else {
        SHORT_ALLOWANCE
    };
    let mut trials = run_inputs(inquiry, small.iter(), allowance, tester).await?;

    let failures = trials.iter().filter(|trial| trial.fails()).count();
    let is_slow = trials.iter().any(|trial| trial.verdict.is_resource_limit());
    if failures < ENOUGH_FAILURES && !is_slow {
        let large = large_tests(inquiry, failure);
        let inputs = large.iter().map(|test| &test.boards);
        trials.extend(run_inputs(inquiry, inputs, SHORT_ALLOWANCE, tester).await?);
    }
    Ok(vec![Clue::Survey(trials)])
}

/// Inputs of one small board each: the fixed ones, and random ones if those are too few.
fn small_inputs(inquiry: &Inquiry<'_>, runner: &impl Runner) -> Vec<Vec<Board>> {
    let mut inputs: Vec<Vec<Board>> = inquiry
        .small_boards()
        .take(inquiry.survey_size)
        .map(|board| vec![board.clone()])
        .collect();
    let mut distinct: FxHashSet<Vec<Board>> = inputs.iter().cloned().collect();

    // The seed is fixed, so that the diagnosis of a failure does not depend on the job's seed.
    let seed = 0;
    let only_small = true;
    let random = random_inputs(inquiry.problem(), seed, only_small, || {
        runner.is_cancelled()
    });
    for input in random.take(inquiry.survey_size - inputs.len()) {
        if distinct.insert(input.clone()) {
            inputs.push(input);
        }
    }
    inputs
}

/// The fixed tests that are not one small board. Those that are at least as large as the failing
/// board come first, since they may fail in the same way. Each group goes from the smallest up.
fn large_tests<'a>(inquiry: &Inquiry<'a>, failure: &Trial<Test>) -> Vec<&'a FixedTest> {
    let failing_area = failure.test.boards[0].area();
    let mut large: Vec<&FixedTest> = inquiry.tests.iter().collect();
    large.retain(|test| test.small_board().is_none());
    large.sort_by_key(|test| {
        let area = test.boards[0].area();
        (area < failing_area, area)
    });
    large
}

/// Runs the `inputs` until the allowance is used up, or the program turns out to be too slow.
async fn run_inputs(
    inquiry: &Inquiry<'_>,
    inputs: impl Iterator<Item = &Vec<Board>>,
    allowance: WorkAllowance,
    tester: &mut Tester<'_, impl Runner, Test>,
) -> Result<Vec<Trial<Test>>> {
    let tests = inputs.map(|boards| Test::new(inquiry.problem(), boards));
    let mut queue = TestQueue::new(tests, tester.cutoff_after(allowance));
    let mut limit_hits = LimitHits::default();
    let mut trials = Vec::new();
    while !limit_hits.are_too_many()
        && let Some(trial) = tester.next_trial(&mut queue).await?
    {
        limit_hits.record(trial.verdict);
        // A run that a browser could not judge is no evidence.
        if trial.verdict != Verdict::Undecided {
            trials.push(trial);
        }
    }
    Ok(trials)
}
