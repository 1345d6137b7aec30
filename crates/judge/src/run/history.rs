//! The record of all runs so far.
//!
//! This is the only state that the steps of a judging share. The [`Tester`](super::Tester) writes
//! it as runs finish. A step can read the history, but cannot change it directly.
//!
//! A *cold* run starts a new process, and a *warm* run reuses a runtime that has already started.

use std::hash::BuildHasher;
use std::time::Duration;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::allowance::cost;
use super::{Checkable, Hindrance, Mode, Phase, Runner, Termination, Trial, Usage, Verdict};

/// How many of the slowest warm runs are kept, to be measured again in a cold run.
const SLOW_WARM_RUNS_KEPT: usize = 3;

/// What the runs so far have cost, and what they have shown about the program.
pub(crate) struct RunHistory<T> {
    /// How many runs have finished.
    pub(super) runs: u32,
    /// The total cost of those runs, as [`cost`] counts it.
    pub(super) cost: usize,
    pub(super) phase: Phase,
    pub(super) runs_in_phase: usize,

    /// How many runs may be in progress at once. It drops to 1 if runs seem to disturb each other.
    pub(super) parallelism: usize,
    /// Whether the runner offers warm runs, and none has disagreed with a cold run.
    pub(super) trusts_warm_runs: bool,
    /// Whether the program crashed or was wrong once, and was then right on the same input.
    pub(super) was_flaky: bool,
    /// The first trial that a browser could not judge. Testing continues after it, since a later
    /// test may still fail.
    pub(super) hindrance: Option<Hindrance<T>>,

    /// The most time and the most memory that any cold run has used.
    peak: Usage,
    /// The test of the cold run that took longest.
    slowest_cold: Option<T>,
    /// The slowest tests that passed a warm run, the slowest first.
    slowest_warm: Vec<TimedTest<T>>,
    /// A summary for each input, except where the program ran out of time or memory. The key is the
    /// hash of the input.
    summaries: FxHashMap<u64, TrialSummary>,
}

struct TimedTest<T> {
    time: Duration,
    test: T,
}

/// The part of a trial that is small enough to keep for every input.
pub(crate) struct TrialSummary {
    /// Measurements of the input, from [`Checkable::quantities`].
    pub(crate) quantities: Vec<usize>,
    pub(crate) fails: bool,
}

impl<T: Checkable> RunHistory<T> {
    /// An empty history, which begins by trusting the warm and parallel runs that `runner` offers.
    pub(crate) fn new(runner: &impl Runner) -> Self {
        Self {
            runs: 0,
            cost: 0,
            phase: Phase::Compiling,
            runs_in_phase: 0,
            parallelism: runner.parallelism().max(1),
            trusts_warm_runs: runner.offers(Mode::Warm),
            was_flaky: false,
            hindrance: None,
            peak: Usage::default(),
            slowest_cold: None,
            slowest_warm: Vec::new(),
            summaries: FxHashMap::default(),
        }
    }

    pub(crate) fn trusts_warm_runs(&self) -> bool {
        self.trusts_warm_runs
    }

    pub(crate) fn was_flaky(&self) -> bool {
        self.was_flaky
    }

    pub(crate) fn hindrance(&self) -> Option<&Hindrance<T>> {
        self.hindrance.as_ref()
    }

    pub(crate) fn peak(&self) -> Usage {
        self.peak
    }

    pub(crate) fn slowest_cold_test(&self) -> Option<&T> {
        self.slowest_cold.as_ref()
    }

    /// The summaries of all inputs, except those on which the program ran out of time or memory.
    /// They are in no particular order.
    pub(crate) fn summaries(&self) -> impl Iterator<Item = &TrialSummary> {
        self.summaries.values()
    }

    /// Removes and returns the slowest tests that passed a warm run.
    pub(super) fn take_slowest_warm_tests(&mut self) -> Vec<T> {
        let slowest = self.slowest_warm.drain(..);
        slowest.map(|timed| timed.test).collect()
    }

    /// Ends the use of warm runs, and forgets the summaries, which may have come from warm runs.
    pub(super) fn distrust_warm_runs(&mut self) {
        self.trusts_warm_runs = false;
        self.summaries.clear();
    }

    /// Adds a finished trial.
    pub(super) fn record(&mut self, trial: &Trial<T>) {
        self.runs += 1;
        self.runs_in_phase += 1;
        self.cost = self.cost.saturating_add(cost(trial));

        if trial.verdict == Verdict::Undecided {
            self.record_hindrance(trial);
            return;
        }

        if trial.mode == Mode::Cold {
            self.record_cold_usage(trial);
        } else if !trial.fails() {
            self.record_warm_time(trial);
        }

        if !trial.verdict.is_resource_limit() {
            let summary = TrialSummary {
                quantities: trial.test.quantities(),
                fails: trial.fails(),
            };
            let key = FxBuildHasher.hash_one(trial.test.input());
            self.summaries.insert(key, summary);
        }
    }

    fn record_hindrance(&mut self, trial: &Trial<T>) {
        if let Termination::Hindered(obstacle) | Termination::Doubtful(obstacle) =
            trial.run.termination
            && self.hindrance.is_none()
        {
            self.hindrance = Some(Hindrance {
                obstacle,
                trial: trial.clone(),
            });
        }
    }

    fn record_cold_usage(&mut self, trial: &Trial<T>) {
        if trial.run.usage.time >= self.peak.time {
            self.slowest_cold = Some(trial.test.clone());
        }
        self.peak = self.peak.max(trial.run.usage);
    }

    fn record_warm_time(&mut self, trial: &Trial<T>) {
        let time = trial.run.usage.time;
        let rank = self.slowest_warm.partition_point(|kept| kept.time >= time);
        if rank < SLOW_WARM_RUNS_KEPT {
            let test = trial.test.clone();
            self.slowest_warm.insert(rank, TimedTest { time, test });
            self.slowest_warm.truncate(SLOW_WARM_RUNS_KEPT);
        }
    }
}
