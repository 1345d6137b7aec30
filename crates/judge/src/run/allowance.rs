//! Limits on how much work each step of a judging may do.
//!
//! Work is counted in runs, so that a program gets the same report on every computer. The clock is
//! a second limit, which ends a step early only for a slow program or a slow computer.
//!
//! A work allowance limits the judge. It is unrelated to the extra time that an online judge allows
//! a slow language.

use std::time::Duration;

use super::{Checkable, Termination, Trial, Verdict};

/// A program needs about as long to search this many positions as it needs to start.
const POSITIONS_PER_RUN: usize = 20_000;
/// A run that fills its stack takes about as long as this many ordinary runs.
const RUNS_PER_RUNAWAY: usize = 50;
/// A batch of tests ends once this many of them have run out of time or memory.
const MAX_LIMIT_HITS: usize = 2;

/// The amount of work that a step may do. The step ends when either the runs or the time is used
/// up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WorkAllowance {
    pub(crate) runs: usize,
    pub(crate) time: Duration,
}

/// The point at which a step must end, measured from the start of the judging.
///
/// [`Tester::cutoff_after`](super::Tester::cutoff_after) makes one from a [`WorkAllowance`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cutoff {
    /// The step ends when the total [`cost`] of all runs reaches this number.
    pub(super) cost: usize,
    pub(super) deadline: Duration,
}

impl Cutoff {
    pub(super) const NEVER: Self = Self::at(Duration::MAX);

    /// A cutoff that allows any number of runs before `deadline`.
    pub(crate) const fn at(deadline: Duration) -> Self {
        Self {
            cost: usize::MAX,
            deadline,
        }
    }
}

/// The number of ordinary runs that `trial` counts as.
///
/// A run on a large input counts as several runs, since it takes as long as several small ones. The
/// same is true of a *runaway*: a run that goes on until it has filled its stack or exceeded a
/// limit.
pub(super) fn cost(trial: &Trial<impl Checkable>) -> usize {
    let ended_by_itself = matches!(
        trial.run.termination,
        Termination::Exit(_) | Termination::Crash(_)
    );
    let is_runaway = !ended_by_itself || trial.run.overflowed_its_stack();
    let base_cost = if is_runaway { RUNS_PER_RUNAWAY } else { 1 };
    base_cost + trial.test.positions() / POSITIONS_PER_RUN
}

/// The number of runs in a batch that ran out of time or memory.
///
/// The user has to wait for each such run, so a batch gives up after a few.
#[derive(Default)]
pub(crate) struct LimitHits {
    count: usize,
}

impl LimitHits {
    pub(crate) fn record(&mut self, verdict: Verdict) {
        if verdict.is_resource_limit() {
            self.count += 1;
        }
    }

    pub(crate) fn are_too_many(&self) -> bool {
        self.count >= MAX_LIMIT_HITS
    }
}
