//! Decides from a program's times on ever larger boards whether its work is linear, quadratic or
//! worse. It runs nothing; `growth.rs` measures the times. The boards, from the smallest to the
//! largest, are called a *ladder*, and each board is a *rung*.
//!
//! If the time is proportional to `size^e`, then a board `k` times as large takes `k^e` times as
//! long. So two boards are enough to estimate the exponent `e`. Measured times are noisy, so each
//! rate covers a wide range of exponents, and unclear times get no rate at all.

use std::ops::RangeInclusive;
use std::time::Duration;

/// No search that visits each position once takes this many seconds for one position.
const ABSURD_SECONDS_PER_POSITION: f64 = 50e-6;
/// The largest measured board must be this many times as large as the smallest.
const MIN_SIZE_RATIO: f64 = 3.0;
/// The same ratio, where the size is a number of move sequences.
const MIN_PATH_RATIO: f64 = 4.0;

/// An exponent up to this counts as linear.
const MAX_LINEAR_EXPONENT: f64 = 1.25;
/// For a rate worse than linear, each half of the ladder must show a larger exponent than this.
const MIN_STEEP_EXPONENT: f64 = 1.125;
/// The exponents that count as quadratic. A larger one may be exponential.
const QUADRATIC_EXPONENTS: RangeInclusive<f64> = 1.75..=2.5;
/// With at least this exponent on the number of move sequences, the program tries them all.
const MIN_PATH_EXPONENT: f64 = 0.5;

/// How a program's time grows with the size of the board, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Rate {
    Linear,
    /// Worse than linear, and neither clearly quadratic nor clearly exponential.
    Superlinear,
    Quadratic,
    Exponential,
    /// The program is quick on one board, and does not end on the next.
    Sudden,
}

/// What the size of a board is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SizeMeasure {
    /// The positions that a search can visit.
    Positions,
    /// The sequences of moves that can be played.
    Paths,
}

/// One board of a ladder, with the time that the program took on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rung {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// The number of the board's positions, or of its move sequences.
    pub(crate) size: u32,
    /// The program's time, without the time that it needs to start.
    pub(crate) time: Duration,
}

/// A program's times on a ladder.
pub(super) struct Timings {
    /// The rungs that were run, from the smallest up.
    pub(super) rungs: Vec<Rung>,
    /// Whether a limit stopped the last run, so that its true time is longer.
    pub(super) last_was_stopped: bool,
    /// A time below this cannot be distinguished from zero.
    pub(super) noise: Duration,
}

/// A rate, with the two rungs that show it.
pub(super) struct Fit {
    pub(super) rate: Rate,
    pub(super) smaller: Rung,
    pub(super) larger: Rung,
}

impl Fit {
    fn new(rate: Rate, smaller: Rung, larger: Rung) -> Self {
        Self {
            rate,
            smaller,
            larger,
        }
    }
}

/// By what factors the size and the time grow from one rung to another.
struct Increase {
    size: f64,
    time: f64,
}

impl Increase {
    fn between(smaller: Rung, larger: Rung) -> Self {
        Self {
            size: f64::from(larger.size) / f64::from(smaller.size),
            time: larger.time.div_duration_f64(smaller.time),
        }
    }

    /// The factor by which the time would grow if it were proportional to `size^exponent`.
    fn expected_time(&self, exponent: f64) -> f64 {
        self.size.powf(exponent)
    }

    fn is_steeper_than(&self, exponent: f64) -> bool {
        self.time > self.expected_time(exponent)
    }
}

/// The rate that the timings show, or `None` if they show none clearly.
pub(super) fn classify(timings: &Timings, measure: SizeMeasure) -> Option<Fit> {
    let (&last, before_last) = timings.rungs.split_last()?;
    let finished = if timings.last_was_stopped {
        before_last
    } else {
        &timings.rungs[..]
    };

    // Only the rungs above the last one that was too quick to measure have meaningful times.
    let last_quick = finished
        .iter()
        .rposition(|rung| rung.time < timings.noise)?;
    let measured = &finished[last_quick + 1..];
    // The true time of that rung is unknown, so use its upper bound.
    let quick = Rung {
        time: timings.noise,
        ..finished[last_quick]
    };
    let is_absurdly_slow =
        last.time.as_secs_f64() > ABSURD_SECONDS_PER_POSITION * f64::from(last.size);

    let (Some(&lowest), Some(&highest)) = (measured.first(), measured.last()) else {
        // No time was measurable, so only a jump from quick to stopped can be recognised.
        if timings.last_was_stopped && is_absurdly_slow {
            return Some(Fit::new(Rate::Sudden, quick, last));
        }
        return None;
    };

    if measure == SizeMeasure::Paths {
        let increase = Increase::between(lowest, highest);
        let follows_the_paths = increase.size >= MIN_PATH_RATIO
            && increase.time >= increase.expected_time(MIN_PATH_EXPONENT);
        if follows_the_paths {
            return Some(Fit::new(Rate::Exponential, lowest, highest));
        }
        return None;
    }

    let is_worse_than_quadratic =
        Increase::between(quick, last).is_steeper_than(*QUADRATIC_EXPONENTS.end());
    if is_absurdly_slow && is_worse_than_quadratic {
        return Some(Fit::new(Rate::Exponential, lowest, last));
    }

    let middle = measured[measured.len() / 2];
    let rate = polynomial_rate(lowest, middle, highest)?;
    Some(Fit::new(rate, lowest, highest))
}

/// The rate from the `lowest` to the `highest` measured rung, if both halves of the ladder agree
/// with it.
fn polynomial_rate(lowest: Rung, middle: Rung, highest: Rung) -> Option<Rate> {
    let increase = Increase::between(lowest, highest);
    if increase.size < MIN_SIZE_RATIO {
        return None;
    }
    if !increase.is_steeper_than(MAX_LINEAR_EXPONENT) {
        return Some(Rate::Linear);
    }

    // A single jump in time may come from a passage that opens on a larger board, so both halves of
    // the ladder must be steep.
    let is_steep =
        |smaller, larger| Increase::between(smaller, larger).is_steeper_than(MIN_STEEP_EXPONENT);
    if !is_steep(lowest, middle) || !is_steep(middle, highest) {
        return None;
    }

    let least = increase.expected_time(*QUADRATIC_EXPONENTS.start());
    let most = increase.expected_time(*QUADRATIC_EXPONENTS.end());
    if (least..=most).contains(&increase.time) {
        Some(Rate::Quadratic)
    } else {
        Some(Rate::Superlinear)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnosis::growth::{LONGEST_TIME, SHORTEST_TIME};

    /// The rate of a program that takes `microseconds(side)` on a square board with that side.
    fn rate_of(microseconds: fn(u32) -> f64) -> Option<Rate> {
        let mut rungs: Vec<Rung> = Vec::new();
        let mut side = 2;
        while rungs.last().is_none_or(|last| last.time < LONGEST_TIME) {
            let seconds = (microseconds(side) / 1e6).min(1.0);
            rungs.push(Rung {
                rows: 0,
                cols: 0,
                size: side * side,
                time: Duration::from_secs_f64(seconds).min(LONGEST_TIME),
            });
            side += side.div_ceil(7);
        }
        let timings = Timings {
            rungs,
            last_was_stopped: true,
            noise: SHORTEST_TIME,
        };
        classify(&timings, SizeMeasure::Positions).map(|fit| fit.rate)
    }

    #[test]
    fn each_rate_is_recognised() {
        let linear = |side| 2.0 * f64::from(side * side);
        assert_eq!(rate_of(linear), Some(Rate::Linear));

        let superlinear = |side| 0.1 * f64::from(side).powi(3);
        assert_eq!(rate_of(superlinear), Some(Rate::Superlinear));

        let quadratic = |side| 0.1 * f64::from(side).powi(4);
        assert_eq!(rate_of(quadratic), Some(Rate::Quadratic));

        let exponential = |side| 0.1 * f64::from(side).exp2();
        assert_eq!(rate_of(exponential), Some(Rate::Exponential));

        let sudden = |side| if side < 9 { 1.0 } else { 1e9 };
        assert_eq!(rate_of(sudden), Some(Rate::Sudden));
    }

    #[test]
    fn a_linear_search_on_a_board_that_opens_up_at_some_size_has_no_rate() {
        let opens_up = |side| {
            if side < 900 {
                1.0
            } else {
                f64::from(side * side)
            }
        };
        assert_eq!(rate_of(opens_up), None);
    }
}
