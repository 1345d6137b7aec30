//! The end of the search for a failure: calls a function on many boards in one process.
//!
//! This finds a solution that keeps state from one call to the next. `run/calls.rs` makes the
//! calls. This file chooses the boards, and shortens a series that fails. A test with several
//! boards represents a *series* of calls, with one call for each board.

use anyhow::Result;

use super::Judging;
use super::shrink::shrink;
use crate::job::Job;
use crate::problem::{BoardTest, FixedTest, JudgedProblem, TestBoard};
use crate::program::function;
use crate::run::calls::{self, SeriesOutcome};
use crate::run::{BrowserLimit, Cutoff, RunHistory, Runner, Tester, Trial, Verdict};

/// How many of the small fixed tests are in the series. The earliest tests already cover every kind
/// of situation.
const SMALL_BOARD_COUNT: usize = 120;
/// How many larger boards are in the series.
const LARGER_BOARD_COUNT: usize = 4;
/// The most cells that a larger board may have, unless the problem has no small boards at all.
const MAX_CELLS: usize = 2500;

/// Whether `test` represents several calls in one process.
pub(super) fn is_series(job: &Job, test: &impl BoardTest) -> bool {
    function::shares_a_process(job.problem) && test.boards().len() > 1
}

/// Calls the solution on many boards in one process, if its online judge does so.
///
/// A failure is either a short series whose last board fails only after the earlier calls, or one
/// board that turns out to fail alone.
pub(super) async fn try_series<P: JudgedProblem>(
    judging: &Judging<'_, P>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<SeriesOutcome<P::Test>> {
    let job = judging.job;
    // The source is empty if the user gave a command to run. A command is a whole program, which
    // reads the arguments of one call.
    if !function::shares_a_process(job.problem) || job.source.is_empty() {
        return Ok(SeriesOutcome::Passed);
    }

    // A series has a history of its own, since its time and memory say nothing about a single call.
    let mut history = RunHistory::new(tester.runner());
    let mut series_tester = Tester::new(tester.runner(), tester.conditions().clone(), &mut history);
    let outcome = calls::run_series(
        &series_boards(judging),
        |boards| judging.problem.test(boards),
        Cutoff::at(job.timeout),
        &mut series_tester,
    )
    .await?;
    copy_warnings(series_tester.history(), tester);

    let SeriesOutcome::Failed(failure) = outcome else {
        return Ok(outcome);
    };
    let shortest = shorten(judging, *failure, &mut series_tester).await?;
    compare_with_single_call(judging.problem, shortest, tester).await
}

/// The boards to call a solution on, beginning with the user's own.
///
/// The small boards come forwards and then backwards, since leftover state may matter only to a
/// smaller board, or only to a larger one.
fn series_boards<P: JudgedProblem>(judging: &Judging<'_, P>) -> Vec<P::Board> {
    let tests = judging.tests;
    let small: Vec<&P::Board> = tests
        .iter()
        .filter_map(FixedTest::small_board)
        .take(SMALL_BOARD_COUNT)
        .collect();
    let larger = tests
        .iter()
        .filter(|test| test.small_board().is_none())
        .flat_map(|test| &test.boards)
        .filter(|board| small.is_empty() || board.dimensions().area() <= MAX_CELLS)
        .take(LARGER_BOARD_COUNT);

    let mut series = judging.own_inputs.concat();
    series.extend(small.iter().copied().cloned());
    series.extend(larger.cloned());
    series.extend(small.iter().rev().copied().cloned());
    // Some state shows only when the same board comes twice in a row.
    if let Some(last) = series.last() {
        series.push(last.clone());
    }
    series
}

/// Copies to the main `tester` those facts from the history of a series that also apply to a single
/// call.
fn copy_warnings<T: BoardTest>(
    series_history: &RunHistory<T>,
    tester: &mut Tester<'_, impl Runner, T>,
) {
    if series_history.was_flaky() {
        tester.record_flakiness();
    }
    // The limits on time and memory are meant for one call, so a browser's doubts about them are
    // ignored for a series.
    if let Some(hindrance) = series_history.hindrance()
        && matches!(
            hindrance.obstacle,
            BrowserLimit::Stack | BrowserLimit::Library
        )
    {
        tester.record_hindrance(hindrance.clone());
    }
}

/// Shrinks a failing series, and drops the calls after the first that fails.
async fn shorten<P: JudgedProblem>(
    judging: &Judging<'_, P>,
    failure: Trial<P::Test>,
    series_tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Trial<P::Test>> {
    if failure.verdict.is_resource_limit() {
        return Ok(failure);
    }
    let smallest = shrink(judging, &failure, series_tester).await?.trial;
    let boards = calls::up_to_failure(smallest.test.boards(), &smallest);
    series_tester.run_alone(judging.problem.test(boards)?).await
}

/// Runs the last board of a failing `series` alone, to see whether the earlier calls are to blame.
async fn compare_with_single_call<P: JudgedProblem>(
    problem: P,
    series: Trial<P::Test>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<SeriesOutcome<P::Test>> {
    let boards = series.test.boards();
    let last_call = problem.test_of_board(&boards[boards.len() - 1])?;
    let single = tester.run_alone(last_call).await?;

    // If a browser could not judge one of the two runs, no failure is proved.
    if single.verdict == Verdict::Undecided || series.verdict == Verdict::Undecided {
        return Ok(SeriesOutcome::Passed);
    }
    if single.fails() {
        return Ok(SeriesOutcome::Failed(Box::new(single)));
    }
    // The program is flaky: either the series passed when it was repeated, or the same single call
    // has both failed and passed.
    if !series.fails() || boards.len() == 1 {
        tester.record_flakiness();
        return Ok(SeriesOutcome::Passed);
    }
    Ok(SeriesOutcome::Failed(Box::new(series)))
}
