//! Finds a solution that keeps state from one call to the next.
//!
//! LeetCode loads a solution once, and calls it for every test in that one process. So a solution
//! that is right on each input alone can still fail there, if a global or static variable holds
//! what the last call left in it. An input with several boards stands for such a series of calls.
//!
//! The limits are for one call, so a series that passes a limit proves nothing by itself.

use anyhow::Result;

use crate::levels::check::{Test, Verdict};
use crate::run::budget::Budget;
use crate::run::runner::Runner;
use crate::run::tester::{Tester, Trial};
use crate::suite::FixedTest;
use talchul_core::level::Board;

/// How many of the small fixed tests are in the series. The first ones already try everything.
const SMALL_BOARDS: usize = 120;
/// How many larger boards are in it, and the most cells that one may have.
const LARGER_BOARDS: usize = 4;
const MOST_CELLS: usize = 2500;

/// The boards to call a solution on, beginning with the user's `own`.
///
/// The small ones come forwards and then backwards, since what is left over may matter only to a
/// smaller board, or only to a larger one.
pub(crate) fn series(own: Vec<Board>, tests: &[FixedTest]) -> Vec<Board> {
    let small: Vec<&Board> = tests
        .iter()
        .filter_map(FixedTest::small_board)
        .take(SMALL_BOARDS)
        .collect();
    let larger = tests
        .iter()
        .filter(|test| test.small_board().is_none())
        .flat_map(|test| &test.boards)
        .filter(|board| small.is_empty() || board.area() <= MOST_CELLS)
        .take(LARGER_BOARDS);

    let mut series = own;
    series.extend(small.iter().copied().cloned());
    series.extend(larger.cloned());
    series.extend(small.iter().rev().copied().cloned());
    // Some state shows only when the same board comes twice running.
    series.extend(series.last().cloned());
    series
}

/// How a solution does on a series.
pub(crate) enum Outcome {
    Right,
    /// The cold trial of a part of the series whose last call fails.
    Fails(Box<Trial>),
    /// The budget was spent before all the calls were made.
    CutShort,
}

pub(crate) async fn try_series(
    tester: &mut Tester<'_, impl Runner>,
    series: &[Board],
    budget: Budget,
) -> Result<Outcome> {
    let mut rest = series;
    loop {
        let trial = tester.one(Test::new(tester.problem, rest)?).await?;
        if !trial.fails() {
            return Ok(Outcome::Right);
        }
        let calls = up_to_failure(&trial);
        let has_wrong_value = right_calls(&trial) < values(&trial).count();
        if has_wrong_value || is_mistake(trial.verdict) {
            let again = tester.one(Test::new(tester.problem, calls)?).await?;
            if is_mistake(again.verdict) {
                return Ok(Outcome::Fails(again.into()));
            }
            tester.was_flaky |= !again.fails();
        } else if trial.verdict == Verdict::TimeLimit
            && let Some(endless) = endless_call(tester, calls).await?
        {
            return Ok(Outcome::Fails(endless.into()));
        }
        // The calls together were too much for one run, so go on from where it stopped.
        rest = &rest[(calls.len() - 1).max(1)..];
        if rest.len() < 2 {
            return Ok(Outcome::Right);
        }
        if tester.has_spent(budget) {
            return Ok(Outcome::CutShort);
        }
    }
}

/// The boards of a failed trial, as far as the first call that did not return the right value.
pub(crate) fn up_to_failure(trial: &Trial) -> &[Board] {
    let boards = &trial.test.boards;
    &boards[..boards.len().min(right_calls(trial) + 1)]
}

fn is_mistake(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
}

/// What each call that ended has returned.
fn values(trial: &Trial) -> impl Iterator<Item = &[u8]> {
    let lines = trial.run.stdout.split_inclusive(|&byte| byte == b'\n');
    lines
        .filter(|line| line.ends_with(b"\n"))
        .map(<[u8]>::trim_ascii)
}

/// How many calls were right before the first that was not.
fn right_calls(trial: &Trial) -> usize {
    let pairs = values(trial).zip(trial.test.expected.lines());
    pairs
        .take_while(|(value, expected)| *value == expected.trim().as_bytes())
        .count()
}

/// A trial in which the last of `calls` does not end, though it has twice its time to itself.
///
/// The calls before it are known to end within one limit together, so three limits are given.
async fn endless_call(
    tester: &mut Tester<'_, impl Runner>,
    calls: &[Board],
) -> Result<Option<Trial>> {
    let mut parts = Vec::new();
    if calls.len() > 2 {
        parts.push(&calls[calls.len() - 2..]);
    }
    if calls.len() > 1 {
        parts.push(calls);
    }
    let usual = tester.limits;
    tester.limits.time = usual.time.saturating_mul(3);
    let mut endless = None;
    for part in parts {
        let trial = tester.one(Test::new(tester.problem, part)?).await?;
        if trial.verdict == Verdict::TimeLimit && right_calls(&trial) == part.len() - 1 {
            endless = Some(trial);
            break;
        }
    }
    tester.limits = usual;
    Ok(endless)
}
