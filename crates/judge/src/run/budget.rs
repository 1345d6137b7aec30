//! How much work each step of a judging may do.
//!
//! Work is counted in runs, so that a program gets the same report on every computer. The clock is
//! a second limit, which ends a step early only for a slow program or a slow computer.

use std::time::Duration;

use crate::run::runner::{Run, Termination};
use crate::suite::positions;
use talchul_core::level::Board;

/// Searching this many positions takes a program about as long as starting does.
const POSITIONS_PER_RUN: usize = 20_000;
/// Filling a stack takes about as long as this many ordinary runs.
const RUNS_PER_RUNAWAY: usize = 50;

/// What a step may spend. It ends when it has used either the runs or the time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    pub(crate) runs: usize,
    pub(crate) time: Duration,
}

/// The end of a step, measured from the start of the judging.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// The number of runs, as [`runs_counted_for`] counts them.
    pub(crate) runs: usize,
    pub(crate) deadline: Duration,
}

impl Budget {
    pub(crate) const UNLIMITED: Self = Self::until(Duration::MAX);

    /// A budget for any number of runs before `deadline`.
    pub(crate) const fn until(deadline: Duration) -> Self {
        Self {
            runs: usize::MAX,
            deadline,
        }
    }
}

/// A run on a large input counts as many, since it takes as long as many small ones. So does a run
/// that goes on until it has used up its stack, or passed a limit.
pub(crate) fn runs_counted_for(boards: &[Board], run: &Run) -> usize {
    let all_positions = boards.iter().map(positions).fold(0, usize::saturating_add);
    let ended_by_itself = matches!(
        run.termination,
        Termination::Exit(_) | Termination::Crash(_)
    );
    let is_runaway = !ended_by_itself || run.overflowed_its_stack();
    let for_running = if is_runaway { RUNS_PER_RUNAWAY } else { 1 };
    for_running + all_positions / POSITIONS_PER_RUN
}
