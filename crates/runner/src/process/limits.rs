//! Decides whether a running program has exceeded one of its limits.

use std::time::{Duration, Instant};

use talchul_judge::{Limits, OUTPUT_LIMIT, Termination, Usage};

/// The time between two measurements of a running program.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Returns which limit a program has exceeded, or `None` if it is within all its limits.
pub(super) fn exceeded_limit(
    usage: Usage,
    limits: Limits,
    printed_bytes: usize,
) -> Option<Termination> {
    if printed_bytes > OUTPUT_LIMIT {
        Some(Termination::OutOfOutput)
    } else if usage.memory > limits.memory {
        Some(Termination::OutOfMemory)
    } else if usage.time > limits.time {
        Some(Termination::OutOfTime)
    } else {
        None
    }
}

/// The wall-clock guard, which detects a program that sleeps or waits instead of computing.
///
/// Such a program would never reach its limit on CPU time. The clock alone cannot identify it,
/// because on a busy machine a correct program also takes long. So the guard stops a program only
/// when the wall-clock limit has passed and the program has used almost no CPU time in the last
/// second.
pub(super) struct WallClockGuard {
    /// The time on the clock before which no program is stopped.
    limit: Duration,
    started: Instant,
    /// When the current period of observation began.
    period_start: Instant,
    /// The CPU time that the program had used by then.
    cpu_time_at_period_start: Duration,
}

impl WallClockGuard {
    /// The length of time over which CPU time is compared with the clock.
    const PERIOD: Duration = Duration::from_secs(1);
    /// A program is idle if its CPU time in a period is less than the period divided by this
    /// number. A program that only has to share the CPU with others gets more than that.
    const IDLE_DIVISOR: u32 = 50;

    pub(super) fn start(limit: Duration) -> Self {
        let now = Instant::now();
        Self {
            limit,
            started: now,
            period_start: now,
            cpu_time_at_period_start: Duration::ZERO,
        }
    }

    /// Records the program's total `cpu_time` so far, and returns whether the program must be
    /// stopped.
    pub(super) fn must_stop(&mut self, cpu_time: Duration) -> bool {
        let period = self.period_start.elapsed();
        if period < Self::PERIOD {
            return false;
        }

        let used_in_period = cpu_time.saturating_sub(self.cpu_time_at_period_start);
        self.period_start = Instant::now();
        self.cpu_time_at_period_start = cpu_time;

        let is_idle = used_in_period < period / Self::IDLE_DIVISOR;
        is_idle && self.started.elapsed() > self.limit
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, Read};

    use super::*;
    use crate::process::output::read_up_to_output_limit;

    #[test]
    fn output_of_exactly_the_limit_is_allowed() {
        let limits = Limits {
            time: Duration::from_secs(1),
            memory: 1,
        };
        let limit_exceeded_by = |stream: &mut dyn Read| {
            exceeded_limit(
                Usage::default(),
                limits,
                read_up_to_output_limit(stream).len(),
            )
        };

        let mut exactly_the_limit = io::repeat(b'x').take(OUTPUT_LIMIT as u64);
        assert_eq!(limit_exceeded_by(&mut exactly_the_limit), None);

        let mut endless = io::repeat(b'x');
        assert_eq!(
            limit_exceeded_by(&mut endless),
            Some(Termination::OutOfOutput)
        );
    }
}
