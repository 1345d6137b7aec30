//! Runs many tests, several at once, with the same results as running them one by one.
//!
//! Runs are started in order and judged in order. So the earliest test that fails is the one
//! reported, whichever run ends first.
//!
//! Warm runs, which reuse a runtime that has already started, are only a pre-filter, and parallel
//! runs compete for the machine. So a failure counts only if it also happens in a cold run (in a
//! new process), with no other run at the same time.

use std::collections::VecDeque;
use std::iter::Fuse;
use std::time::Duration;

use anyhow::Result;

use super::tester::StartedTrial;
use super::{Checkable, Cutoff, LimitHits, Mode, Runner, Tester, Trial, Verdict, WorkAllowance};

/// How many times an input is repeated after one wrong answer or crash in a parallel run. A program
/// that reads an uninitialised variable may be right most of the time.
const REPEATS_FOR_A_FLAKY_PROGRAM: usize = 50;

/// The work that [`Tester::run_batch`] may do.
const BATCH_ALLOWANCE: WorkAllowance = WorkAllowance {
    runs: 1000,
    time: Duration::from_secs(5),
};

/// Tests that are waiting or running. Dropping the queue cancels the runs in progress.
///
/// The tests come from an iterator, so that each is made only when it is about to be run. Making a
/// test includes solving it, which can fail; that is why the items are `Result`s.
pub(crate) struct TestQueue<'a, I, T> {
    waiting: Fuse<I>,
    /// How many tests have been taken from `waiting`.
    taken: usize,
    /// Tests whose runs were cancelled, and which are started before any in `waiting`. This is a
    /// stack, so the last one is started first.
    postponed: Vec<T>,
    running: VecDeque<StartedTrial<'a, T>>,
    /// How many tests have been judged.
    finished: usize,
    cutoff: Cutoff,
}

impl<I: Iterator<Item = Result<T>>, T> TestQueue<'_, I, T> {
    /// A queue that takes no new test once `cutoff` is reached.
    pub(crate) fn new(tests: I, cutoff: Cutoff) -> Self {
        Self {
            waiting: tests.fuse(),
            taken: 0,
            postponed: Vec::new(),
            running: VecDeque::new(),
            finished: 0,
            cutoff,
        }
    }

    /// Cancels the runs in progress, and keeps their tests to be started again in order.
    fn postpone_running(&mut self) {
        while let Some(pending) = self.running.pop_back() {
            self.postponed.push(pending.test);
        }
    }

    /// The result of a scan that has found `trial`, which must be the trial that was judged last.
    fn found(&self, trial: Trial<T>) -> Scan<T> {
        Scan {
            tried: self.finished,
            found: Some(trial),
        }
    }

    fn found_nothing(&self) -> Scan<T> {
        Scan {
            tried: self.taken,
            found: None,
        }
    }
}

/// The result of going through tests in search of one with a certain outcome.
pub(crate) struct Scan<T> {
    /// The number of tests up to and including the one found, or, if none was found, the number of
    /// tests started.
    pub(crate) tried: usize,
    pub(crate) found: Option<Trial<T>>,
}

impl<'a, R: Runner, T: Checkable> Tester<'a, R, T> {
    /// Finds the first of the `tests` that fails in a cold run, with no other run at the same time.
    pub(crate) async fn first_failure(
        &mut self,
        tests: impl Iterator<Item = Result<T>>,
        cutoff: Cutoff,
    ) -> Result<Scan<T>> {
        let mut queue = TestQueue::new(tests, cutoff);
        loop {
            let runs_alone = self.runs_at_once() == 1;
            let Some(trial) = self.next_unconfirmed(&mut queue).await? else {
                return Ok(queue.found_nothing());
            };
            // An undecided trial is no failure: a browser could not judge it.
            if !trial.fails() || trial.verdict == Verdict::Undecided {
                continue;
            }
            if runs_alone && trial.mode == Mode::Cold {
                return Ok(queue.found(trial));
            }

            queue.postpone_running();
            if let Some(confirmed) = self.confirm_failure(&trial).await? {
                return Ok(queue.found(confirmed));
            }
            self.learn_from_false_alarm(&trial);
        }
    }

    /// Finds the first of the `tests` that gets `verdict`. The trial may be a warm or a parallel
    /// one, so the caller must confirm whatever it concludes.
    pub(crate) async fn first_with_verdict(
        &mut self,
        verdict: Verdict,
        tests: impl Iterator<Item = Result<T>>,
        cutoff: Cutoff,
    ) -> Result<Scan<T>> {
        let mut queue = TestQueue::new(tests, cutoff);
        while let Some(trial) = self.next_unconfirmed(&mut queue).await? {
            if trial.verdict == verdict && trial.verdict != Verdict::Undecided {
                return Ok(queue.found(trial));
            }
        }
        Ok(queue.found_nothing())
    }

    /// Repeats the slowest tests that passed a warm run, this time cold. Returns the first failure.
    pub(crate) async fn rerun_slowest_cold(&mut self) -> Result<Option<Trial<T>>> {
        let tests = self.history.take_slowest_warm_tests().into_iter().map(Ok);
        let mut cold_tester = self.without_warm_runs();
        let scan = cold_tester.first_failure(tests, Cutoff::NEVER).await?;
        Ok(scan.found)
    }

    /// Runs the `tests`, and returns their trials in the same order.
    ///
    /// There may be fewer trials than tests. The batch ends early if the program is slow, or at the
    /// first test that a browser cannot judge.
    pub(crate) async fn run_batch(
        &mut self,
        tests: impl Iterator<Item = Result<T>>,
    ) -> Result<Vec<Trial<T>>> {
        let mut queue = TestQueue::new(tests, self.cutoff_after(BATCH_ALLOWANCE));
        let mut limit_hits = LimitHits::default();
        let mut trials = Vec::new();
        while !limit_hits.are_too_many()
            && let Some(trial) = self.next_trial(&mut queue).await?
            && trial.verdict != Verdict::Undecided
        {
            limit_hits.record(trial.verdict);
            trials.push(trial);
        }
        Ok(trials)
    }

    /// The trial of the next test in `queue`, or `None` at the queue's end or cutoff.
    ///
    /// A warm run that reaches a limit is repeated cold, since warm runs have less time.
    pub(crate) async fn next_trial(
        &mut self,
        queue: &mut TestQueue<'a, impl Iterator<Item = Result<T>>, T>,
    ) -> Result<Option<Trial<T>>> {
        let Some(trial) = self.next_unconfirmed(queue).await? else {
            return Ok(None);
        };
        if trial.mode == Mode::Warm && trial.verdict.is_resource_limit() {
            return Ok(Some(self.run_alone(trial.test).await?));
        }
        Ok(Some(trial))
    }

    /// Starts as many runs as are allowed at once, and then waits for the earliest of them.
    async fn next_unconfirmed(
        &mut self,
        queue: &mut TestQueue<'a, impl Iterator<Item = Result<T>>, T>,
    ) -> Result<Option<Trial<T>>> {
        while queue.running.len() < self.runs_at_once()
            && let Some(test) = self.next_test(queue)
        {
            queue.running.push_back(self.start(test?));
        }

        // Runs that are still in progress are dropped here. If they were judged, the result would
        // depend on how many run in parallel.
        if self.is_out_of_runs(queue.cutoff) {
            return Ok(None);
        }
        let Some(earliest) = queue.running.pop_front() else {
            return Ok(None);
        };
        queue.finished += 1;
        Ok(Some(self.finish(earliest).await?))
    }

    /// The next test to start. The very first test of a judging is started even after the cutoff.
    fn next_test(
        &self,
        queue: &mut TestQueue<'a, impl Iterator<Item = Result<T>>, T>,
    ) -> Option<Result<T>> {
        if let Some(test) = queue.postponed.pop() {
            return Some(Ok(test));
        }
        if self.history.runs > 0 && self.has_reached(queue.cutoff) {
            return None;
        }
        let test = queue.waiting.next()?;
        queue.taken += 1;
        Some(test)
    }

    /// How many runs may be in progress at once. The very first run is alone, so that the user
    /// waits for only one run if the program hangs on every input.
    fn runs_at_once(&self) -> usize {
        if self.history.runs == 0 {
            1
        } else {
            self.history.parallelism
        }
    }

    /// Repeats a failed `trial` cold and alone, and returns the new trial if that fails too.
    async fn confirm_failure(&mut self, trial: &Trial<T>) -> Result<Option<Trial<T>>> {
        // A failed warm run may be due to the reused runtime, and an exceeded limit may be due to a
        // busy machine. One repeat is enough to check those two causes.
        let may_be_flaky = trial.mode == Mode::Cold && !trial.verdict.is_resource_limit();
        let repeats = if may_be_flaky {
            REPEATS_FOR_A_FLAKY_PROGRAM
        } else {
            1
        };

        for _ in 0..repeats {
            let repeated = self.run_alone(trial.test.clone()).await?;
            if repeated.fails() {
                return Ok(Some(repeated));
            }
        }
        Ok(None)
    }

    /// Stops trusting whatever made `trial` fail, after its test has passed cold and alone.
    fn learn_from_false_alarm(&mut self, trial: &Trial<T>) {
        let reached_a_limit = trial.verdict.is_resource_limit();
        if trial.mode == Mode::Warm {
            // A warm run has only a part of the time, so reaching a limit there proves nothing.
            if !reached_a_limit {
                self.history.distrust_warm_runs();
            }
            return;
        }

        // Either the runs disturb each other or the program is flaky. Running them one at a time
        // prevents the disturbance.
        self.history.parallelism = 1;
        if !reached_a_limit {
            self.record_flakiness();
        }
    }
}
