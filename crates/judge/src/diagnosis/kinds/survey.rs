//! Runs a wrong or crashing program on many inputs, for the later kinds of diagnosis to study.
//!
//! The search for a failure stopped at the first failure. A *survey* continues, to see where else
//! the program fails and where it passes. It uses small boards, and adds large ones if few fail.

use std::time::Duration;

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::diagnosis::{Clue, Evidence, Inquiry};
use crate::problem::{BoardTest, FixedTest, JudgedProblem, TestBoard, without_rejected};
use crate::run::{LimitHits, Runner, TestQueue, Tester, Trial, Verdict, WorkAllowance};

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

pub(in crate::diagnosis) async fn diagnose<P: JudgedProblem>(
    inquiry: &Inquiry<'_, P>,
    known: &Evidence<P::Test>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Vec<Clue<P::Test>>> {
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
fn small_inputs<P: JudgedProblem>(
    inquiry: &Inquiry<'_, P>,
    runner: &impl Runner,
) -> Vec<Vec<P::Board>> {
    let mut inputs: Vec<Vec<P::Board>> = inquiry
        .small_boards()
        .take(inquiry.survey_size)
        .map(|board| vec![board.clone()])
        .collect();
    // A reference has answered the fixed tests already, and would need a run for each random one.
    if inquiry.problem.has_reference() {
        return inputs;
    }
    let mut distinct: FxHashSet<Vec<P::Board>> = inputs.iter().cloned().collect();

    // The seed is fixed, so that the diagnosis of a failure does not depend on the job's seed.
    let seed = 0;
    let only_small = true;
    let is_cancelled = || runner.is_cancelled();
    let random = inquiry
        .problem
        .random_inputs(seed, only_small, &is_cancelled);
    let wanted = inquiry.survey_size - inputs.len();
    for input in random.take(wanted) {
        if distinct.insert(input.clone()) {
            inputs.push(input);
        }
    }
    inputs
}

/// The fixed tests that are not one small board. Those that are at least as large as the failing
/// board come first, since they may fail in the same way. Each group goes from the smallest up.
fn large_tests<'a, P: JudgedProblem>(
    inquiry: &Inquiry<'a, P>,
    failure: &Trial<P::Test>,
) -> Vec<&'a FixedTest<P::Board>> {
    let failing_area = failure.test.boards()[0].dimensions().area();
    let mut large: Vec<_> = inquiry.tests.iter().collect();
    large.retain(|test| test.small_board().is_none());
    large.sort_by_key(|test| {
        let area = test.boards[0].dimensions().area();
        (area < failing_area, area)
    });
    large
}

/// Runs the `inputs` until the allowance is used up, or the program turns out to be too slow.
async fn run_inputs<P: JudgedProblem>(
    inquiry: &Inquiry<'_, P>,
    inputs: impl Iterator<Item = &Vec<P::Board>>,
    allowance: WorkAllowance,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Vec<Trial<P::Test>>> {
    let tests = without_rejected(inputs.map(|boards| inquiry.problem.test(boards)));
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
