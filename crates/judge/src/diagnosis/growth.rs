//! Measures how a program's time grows, by running it on a *ladder* of ever larger boards.
//!
//! Each board of the ladder is a *rung*. For most problems, the rungs are scaled-down copies of the
//! board on which the program was slow. The boards of marbles and of falling walls are all small,
//! so there the rungs are fixed tests with more and more sequences of moves.
//!
//! The time on the quickest rung is treated as the time that the program needs to start, and is
//! subtracted. `rate.rs` then decides what the times mean.

use std::time::Duration;

use anyhow::Result;
use talchul_core::level::Board;
use talchul_core::problem::{Problem, Score};

use super::rate::{self, Fit, Rate, Rung, SizeMeasure, Timings};
use crate::levels::{Test, scaled_down};
use crate::model::{self, Model};
use crate::run::{Runner, Termination, Tester};
use crate::suite::{FixedTest, positions};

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

/// A board of the ladder, with its size.
struct SizedBoard {
    board: Board,
    size: u32,
}

/// The boards to run the program on, from the smallest up.
struct Ladder {
    problem: &'static Problem,
    measure: SizeMeasure,
    boards: Vec<SizedBoard>,
    /// Whether the slow board can be won, if the rungs are copies of it. A copy with the opposite
    /// outcome is skipped, because it makes the program do a very different search.
    can_be_won: Option<bool>,
}

/// The result of running the program on a ladder.
struct LadderResult {
    timings: Timings,
    last_input: String,
}

/// Measures the growth on a ladder that leads up to the largest board of the `slow` test.
///
/// Returns `None` if the times show no clear rate.
pub(crate) async fn measure_growth(
    slow: &Test,
    tests: &[FixedTest],
    tester: &mut Tester<'_, impl Runner, Test>,
) -> Result<Option<Growth>> {
    let cases = slow.boards.iter().zip(&slow.cases);
    let Some((slow_board, slow_case)) = cases.max_by_key(|(board, _)| board.area()) else {
        return Ok(None);
    };
    let ladder = match Model::of(slow.problem) {
        Some(Model::Marbles | Model::FallingWalls) => Ladder::of_tests(slow.problem, tests),
        _ => Ladder::of_copies(slow.problem, slow_board, slow_case.score),
    };

    let result = ladder.run(tester).await?;
    let Some(fit) = rate::classify(&result.timings, ladder.measure) else {
        return Ok(None);
    };
    if fit.rate == Rate::Linear {
        let slow_size = size_of_board(slow.problem, ladder.measure, slow_board);
        if !explains_time_of_slow_board(&fit, slow_size, tester.limits().time) {
            return Ok(None);
        }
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

fn size_of_board(problem: &Problem, measure: SizeMeasure, board: &Board) -> u32 {
    let size = match measure {
        SizeMeasure::Paths => model::measure_search(problem, board).paths,
        SizeMeasure::Positions => positions(board) as u64,
    };
    u32::try_from(size).unwrap_or(u32::MAX).max(1)
}

fn sorted_by_size(problem: &Problem, measure: SizeMeasure, boards: Vec<Board>) -> Vec<SizedBoard> {
    let mut sized = Vec::new();
    for board in boards {
        let size = size_of_board(problem, measure, &board);
        sized.push(SizedBoard { board, size });
    }
    sized.sort_by_key(|rung| rung.size);
    sized
}

impl Ladder {
    /// A ladder of small fixed tests, each with about twice the move sequences of the one before.
    fn of_tests(problem: &'static Problem, tests: &[FixedTest]) -> Self {
        let small = tests.iter().filter_map(FixedTest::small_board);
        let mut boards = sorted_by_size(problem, SizeMeasure::Paths, small.cloned().collect());
        boards.dedup_by_key(|rung| rung.size.ilog2());
        Self {
            problem,
            measure: SizeMeasure::Paths,
            boards,
            can_be_won: None,
        }
    }

    /// A ladder of copies of `slow_board`, each with sides an eighth shorter than the next.
    fn of_copies(problem: &'static Problem, slow_board: &Board, slow_score: Score) -> Self {
        let mut copies = Vec::new();
        let mut side = slow_board.rows().max(slow_board.cols());
        while side > 1 {
            if let Some(copy) = scaled_down(problem, slow_board, side) {
                copies.push(copy);
            }
            side -= side.div_ceil(8);
        }

        let mut boards = sorted_by_size(problem, SizeMeasure::Positions, copies);
        boards.dedup_by_key(|rung| rung.size);
        Self {
            problem,
            measure: SizeMeasure::Positions,
            boards,
            can_be_won: Some(slow_score != Score::Lost),
        }
    }

    /// Runs the program on one rung after another, until a run reaches a limit.
    async fn run(&self, tester: &mut Tester<'_, impl Runner, Test>) -> Result<LadderResult> {
        let mut rungs: Vec<Rung> = Vec::new();
        let mut start_up_time: Option<Duration> = None;
        let mut last_was_stopped = false;
        let mut last_input = String::new();

        for SizedBoard { board, size } in &self.boards {
            if rungs.last().is_some_and(|last| is_too_close(*size, last)) {
                continue;
            }
            let test = Test::of_board(self.problem, board)?;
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
                rows: board.rows(),
                cols: board.cols(),
                size: *size,
                time: time.saturating_sub(start_up),
            });
            last_input = trial.test.input;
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
    fn has_outcome_of_slow_board(&self, test: &Test) -> bool {
        let can_be_won = test.cases[0].score != Score::Lost;
        self.can_be_won.is_none_or(|wanted| wanted == can_be_won)
    }
}

/// Whether a rung of this `size` is too close to the `last` one to be worth its time. Once the
/// times are measurable and the boards are large, a step of 1.5 times the size is enough.
fn is_too_close(size: u32, last: &Rung) -> bool {
    last.time > SHORTEST_TIME && last.size > LARGEST_DENSE_SIZE && size / 3 < last.size / 2
}
