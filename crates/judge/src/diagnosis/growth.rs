//! How a program's time grows, measured on a ladder of ever larger boards.

use std::time::Duration;

use anyhow::Result;

use crate::levels::check::Test;
use crate::levels::shrink::narrowed;
use crate::model::{self, Model};
use crate::run::runner::{Limits, Runner, Termination};
use crate::run::tester::Tester;
use crate::suite::{FixedTest, positions};
use talchul_core::level::Board;
use talchul_core::problem::Score;

/// The ladder ends where a run takes this much more than the program's start.
const LONGEST: Duration = Duration::from_millis(600);
/// Less than this cannot be told from the start.
const SHORTEST: Duration = Duration::from_millis(15);
/// No search that meets each position once takes so many seconds for one.
const ABSURD: f64 = 50e-6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Rate {
    Linear,
    Superlinear,
    Quadratic,
    Exponential,
    /// It is quick on one board, and does not end on the next.
    Sudden,
}

#[derive(Clone, Debug)]
pub(crate) struct Growth {
    pub(crate) rate: Rate,
    /// Whether the boards are of one size, and a rung's size is the number of move sequences.
    pub(crate) counts_paths: bool,
    /// The two that the rate is taken from.
    pub(crate) rungs: [Rung; 2],
    /// How many were run.
    pub(crate) count: usize,
    /// The smallest input that shows it.
    pub(crate) input: String,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rung {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// The positions that the board has, or its move sequences.
    pub(crate) size: u32,
    /// Less the program's start.
    pub(crate) time: Duration,
}

impl Rung {
    /// How many times the size and the time of `self` are those of `other`.
    fn ratios_to(self, other: Self) -> (f64, f64) {
        (
            f64::from(self.size) / f64::from(other.size),
            self.time.div_duration_f64(other.time),
        )
    }
}

/// Climbs a ladder that leads to the largest of the `slow` boards.
pub(crate) async fn measure(
    tester: &mut Tester<'_, impl Runner>,
    slow: &[Board],
    tests: &[FixedTest],
) -> Result<Option<Growth>> {
    let Some(top) = slow.iter().max_by_key(|board| board.area()) else {
        return Ok(None);
    };
    let (problem, limits) = (tester.problem, tester.limits);
    let counts_paths = matches!(
        Model::of(problem),
        Some(Model::Marbles | Model::FallingWalls)
    );
    let size_of = |board: &Board| {
        let size = if counts_paths {
            model::work(problem, board).paths
        } else {
            positions(board) as u64
        };
        u32::try_from(size).unwrap_or(u32::MAX).max(1)
    };
    let mut boards: Vec<_> = if counts_paths {
        tests
            .iter()
            .filter_map(FixedTest::small_board)
            .cloned()
            .collect()
    } else {
        let sides = std::iter::successors(Some(top.rows().max(top.cols())), |side| {
            Some(side - side.div_ceil(8))
        });
        sides
            .take_while(|&side| side > 1)
            .filter_map(|side| narrowed(problem, top, side))
            .collect()
    };
    boards.sort_by_cached_key(size_of);
    // Among many, each rung has twice the paths of the one before.
    boards.dedup_by_key(|board| {
        if counts_paths {
            size_of(board).ilog2()
        } else {
            size_of(board)
        }
    });

    let is_lost = |test: &Test| test.cases[0].score == Score::Lost;
    let top_is_lost = is_lost(&Test::new(problem, std::slice::from_ref(top))?);
    let (mut rungs, mut start, mut input, mut is_stopped) =
        (Vec::<Rung>::new(), None, String::new(), false);
    for board in &boards {
        // Where the time can be measured, every other rung is enough.
        let is_near = |last: &Rung| {
            last.time > SHORTEST && size_of(board) / 3 < last.size / 2 && last.size > 5000
        };
        if rungs.last().is_some_and(is_near) {
            continue;
        }
        let test = Test::new(problem, std::slice::from_ref(board))?;
        if !counts_paths && is_lost(&test) != top_is_lost {
            continue;
        }
        tester.limits = Limits {
            time: start.map_or(limits.time, |start| limits.time.min(start + LONGEST)),
            ..limits
        };
        let trial = tester.one(test).await?;
        if matches!(trial.run.termination, Termination::Hindered(_)) {
            break;
        }
        let (time, (rows, cols)) = (trial.run.usage.time, (board.rows(), board.cols()));
        is_stopped = trial.verdict.is_resource_limit();
        let start = *start.insert(
            start
                .unwrap_or(if is_stopped { Duration::ZERO } else { time })
                .min(time),
        );
        rungs.push(Rung {
            rows,
            cols,
            size: size_of(board),
            time: time.saturating_sub(start),
        });
        input = trial.test.input;
        if is_stopped {
            break;
        }
    }
    tester.limits = limits;
    let noise = SHORTEST.max(start.unwrap_or_default() / 3);
    let found = classify(&rungs, is_stopped, noise, counts_paths).filter(|&(rate, [_, last])| {
        // A linear rate must account for the time that the whole board took, and no more.
        let whole = last
            .time
            .mul_f64(f64::from(size_of(top)) / f64::from(last.size));
        rate != Rate::Linear || (limits.time / 4..limits.time * 4).contains(&whole)
    });
    Ok(found.map(|(rate, pair)| Growth {
        rate,
        counts_paths,
        rungs: pair,
        count: rungs.len(),
        input,
    }))
}

/// The rate, and the rungs that show it. If it `is_stopped`, the last rung would have taken longer.
fn classify(
    rungs: &[Rung],
    is_stopped: bool,
    noise: Duration,
    counts_paths: bool,
) -> Option<(Rate, [Rung; 2])> {
    let (&last, ended) = (
        rungs.last()?,
        &rungs[..rungs.len() - usize::from(is_stopped)],
    );
    let (quick, measured) = ended.split_at(
        ended
            .iter()
            .rposition(|rung| rung.time < noise)
            .map_or(0, |at| at + 1),
    );
    let is_absurd = last.time.as_secs_f64() > ABSURD * f64::from(last.size);
    let before = Rung {
        time: noise,
        ..*quick.last()?
    };
    let (Some(&low), Some(&high)) = (measured.first(), measured.last()) else {
        return (is_stopped && is_absurd).then_some((Rate::Sudden, [before, last]));
    };
    let (size, time) = high.ratios_to(low);
    // Square roots need no maths library.
    let (root, fourth_root) = (size.sqrt(), size.sqrt().sqrt());
    if counts_paths {
        return (size >= 4.0 && time >= root).then_some((Rate::Exponential, [low, high]));
    }
    let (all_size, all_time) = last.ratios_to(before);
    if is_absurd && all_time > all_size * all_size * all_size.sqrt() {
        return Some((Rate::Exponential, [low, last]));
    }
    // One jump may be a way that opens on a larger board, so both halves must be steep.
    let middle = measured[measured.len() / 2];
    let is_steep = |(size, time): (f64, f64)| time > size * size.sqrt().sqrt().sqrt();
    let rate = if size < 3.0 {
        return None;
    } else if time <= size * fourth_root {
        Rate::Linear
    } else if !is_steep(middle.ratios_to(low)) || !is_steep(high.ratios_to(middle)) {
        return None;
    } else if time < size * root * fourth_root || time > size * size * root {
        Rate::Superlinear
    } else {
        Rate::Quadratic
    };
    Some((rate, [low, high]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rate(micros: fn(u32) -> f64) -> Option<Rate> {
        let (mut rungs, mut side) = (Vec::new(), 2);
        while rungs.last().is_none_or(|last: &Rung| last.time < LONGEST) {
            let time = Duration::from_secs_f64((micros(side) / 1e6).min(1.0)).min(LONGEST);
            rungs.push(Rung {
                rows: 0,
                cols: 0,
                size: side * side,
                time,
            });
            side += side.div_ceil(7);
        }
        classify(&rungs, true, SHORTEST, false).map(|it| it.0)
    }

    #[test]
    fn rates_are_told_apart() {
        assert_eq!(
            rate(|side| 2.0 * f64::from(side * side)),
            Some(Rate::Linear)
        );
        assert_eq!(
            rate(|side| 0.1 * f64::from(side).powi(3)),
            Some(Rate::Superlinear)
        );
        assert_eq!(
            rate(|side| 0.1 * f64::from(side).powi(4)),
            Some(Rate::Quadratic)
        );
        assert_eq!(
            rate(|side| (0..side).fold(0.1, |time, _| 2.0 * time)),
            Some(Rate::Exponential)
        );
        assert_eq!(
            rate(|side| if side < 9 { 1.0 } else { 1e9 }),
            Some(Rate::Sudden)
        );
        // A linear search on a board that opens up at some size.
        assert_eq!(
            rate(|side| if side < 900 {
                1.0
            } else {
                f64::from(side * side)
            }),
            None
        );
    }
}
