//! Measures how a program's time grows, by running it on a *ladder* of ever larger boards.
//!
//! Each board of the ladder is a *rung*. The problem supplies the rungs. They are usually smaller
//! copies of the board on which the program was slow.
//!
//! The time on the quickest rung is treated as the time that the program needs to start, and is
//! subtracted. `rate.rs` then decides what the times mean.

use std::time::Duration;

use anyhow::Result;

use super::Diagnosable;
use super::rate::{self, Fit, Rate, Rung, SizeMeasure, Timings};
use crate::problem::{BoardTest, FixedTest, JudgedProblem, TestBoard};
use crate::run::{Checkable, Runner, Termination, Tester};

/// The measuring ends at the first rung that takes this long, not counting the program's start.
pub(super) const LONGEST_TIME: Duration = Duration::from_millis(600);
/// A shorter time than this cannot be measured, because the time to start a program varies as much.
pub(super) const SHORTEST_TIME: Duration = Duration::from_millis(15);
/// Up to this size no rung is skipped, since exponential growth can be seen only on rungs of
/// similar size.
const LARGEST_DENSE_SIZE: u32 = 5000;

/// How a program's time grows with the size of the board.
#[derive(Clone, Debug)]
pub(crate) struct Growth {
    pub(crate) rate: Rate,
    /// Whether a rung's size is its number of move sequences, and not its number of positions.
    pub(crate) counts_paths: bool,
    /// The two rungs from which the rate was worked out, the smaller first.
    pub(crate) rungs: [Rung; 2],
    /// How many rungs were run.
    pub(crate) count: usize,
    /// The input of the last rung, which is the smallest input that shows the rate.
    pub(crate) input: String,
}

/// The boards to run the program on.
pub(crate) struct Ladder<P: JudgedProblem> {
    pub(super) problem: P,
    pub(super) measure: SizeMeasure,
    /// The boards from the smallest up, each with its size.
    pub(super) boards: Vec<(P::Board, u32)>,
    /// The size of the board on which the program was slow.
    pub(super) slow_size: u32,
    /// Whether the slow board can be won, if the rungs are copies of it. A copy with the opposite
    /// outcome is skipped, because it makes the program do a very different search.
    pub(super) can_be_won: Option<bool>,
}

/// The sides of the smaller copies of a board whose longest side is `longest`. Each is an eighth
/// shorter than the one before.
pub(super) fn shrinking_sides(longest: usize) -> impl Iterator<Item = usize> {
    let sides = std::iter::successors(Some(longest), |side| Some(side - side.div_ceil(8)));
    sides.take_while(|&side| side > 1)
}

/// The result of running the program on a ladder.
struct LadderResult {
    timings: Timings,
    last_input: String,
}

/// Measures the growth on a ladder that leads up to the largest board of the `slow` test.
///
/// Returns `None` if the times show no clear rate.
pub(crate) async fn measure_growth<P: Diagnosable>(
    problem: P,
    slow: &P::Test,
    tests: &[FixedTest<P::Board>],
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Option<Growth>> {
    let Some(ladder) = problem.ladder(slow, tests) else {
        return Ok(None);
    };

    let result = ladder.run(tester).await?;
    let Some(fit) = rate::classify(&result.timings, ladder.measure) else {
        return Ok(None);
    };
    if fit.rate == Rate::Linear
        && !explains_time_of_slow_board(&fit, ladder.slow_size, tester.limits().time)
    {
        return Ok(None);
    }

    Ok(Some(Growth {
        rate: fit.rate,
        counts_paths: ladder.measure == SizeMeasure::Paths,
        rungs: [fit.smaller, fit.larger],
        count: result.timings.rungs.len(),
        input: result.last_input,
    }))
}

/// Whether a linear rate predicts a time for the slow board that is within a factor of 4 of the
/// limit. If it does not, something else made that board slow.
fn explains_time_of_slow_board(fit: &Fit, slow_size: u32, time_limit: Duration) -> bool {
    let scale = f64::from(slow_size) / f64::from(fit.larger.size);
    let predicted = fit.larger.time.mul_f64(scale);
    (time_limit / 4..time_limit * 4).contains(&predicted)
}

impl<P: JudgedProblem> Ladder<P> {
    /// Runs the program on one rung after another, until a run reaches a limit.
    async fn run(&self, tester: &mut Tester<'_, impl Runner, P::Test>) -> Result<LadderResult> {
        let mut rungs: Vec<Rung> = Vec::new();
        let mut start_up_time: Option<Duration> = None;
        let mut last_was_stopped = false;
        let mut last_input = String::new();

        for (board, size) in &self.boards {
            if rungs.last().is_some_and(|last| is_too_close(*size, last)) {
                continue;
            }
            let test = self.problem.test_of_board(board)?;
            if !self.has_outcome_of_slow_board(&test) {
                continue;
            }

            let time_limit = match start_up_time {
                Some(start_up) => tester.limits().time.min(start_up + LONGEST_TIME),
                None => tester.limits().time,
            };
            let trial = tester.with_time_limit(time_limit).run_alone(test).await?;
            if matches!(trial.run.termination, Termination::Hindered(_)) {
                break;
            }

            let time = trial.run.usage.time;
            last_was_stopped = trial.verdict.is_resource_limit();
            let start_up = match start_up_time {
                Some(quickest) => quickest.min(time),
                // The very first run did not end, so the time to start is unknown.
                None if last_was_stopped => Duration::ZERO,
                None => time,
            };
            start_up_time = Some(start_up);
            rungs.push(Rung {
                rows: board.dimensions().rows,
                cols: board.dimensions().cols,
                size: *size,
                time: time.saturating_sub(start_up),
            });
            trial.test.input().clone_into(&mut last_input);
            if last_was_stopped {
                break;
            }
        }

        let timings = Timings {
            rungs,
            last_was_stopped,
            // The longer a runtime takes to start, the more that time varies.
            noise: SHORTEST_TIME.max(start_up_time.unwrap_or_default() / 3),
        };
        Ok(LadderResult {
            timings,
            last_input,
        })
    }

    /// Whether `test` and the slow board can both be won, or both not. This is always true on a
    /// ladder of fixed tests.
    fn has_outcome_of_slow_board(&self, test: &P::Test) -> bool {
        let can_be_won = test.compare(b"").is_some_and(|answers| answers.can_be_won);
        self.can_be_won.is_none_or(|wanted| wanted == can_be_won)
    }
}

/// Whether a rung of this `size` is too close to the `last` one to be worth its time. Once the
/// times are measurable and the boards are large, a step of 1.5 times the size is enough.
fn is_too_close(size: u32, last: &Rung) -> bool {
    last.time > SHORTEST_TIME && last.size > LARGEST_DENSE_SIZE && size / 3 < last.size / 2
}
