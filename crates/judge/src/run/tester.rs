//! The [`Tester`], through which every step of a judging runs the program.
//!
//! A tester's limits and workarounds never change. A step that needs different ones derives a
//! second tester, as in `tester.with_time_limit(time).run_alone(test)`, so the change cannot affect
//! later steps. A derived tester writes to the same [`RunHistory`].
//!
//! A *cold* run starts a new process, and a *warm* run reuses a runtime that has already started. A
//! [`Trial`] is a finished run with its verdict. This file runs one test at a time. The methods
//! that run many are in `queue.rs`.

use std::pin::Pin;
use std::time::Duration;

use anyhow::Result;

use super::{
    Checkable, Conditions, Cutoff, Hindrance, Limits, Mode, Phase, Request, Run, RunHistory,
    Runner, Trial, Verdict, WorkAllowance, Workarounds,
};

/// How long a run is assumed to take if the runner has no clock.
const ASSUMED_RUN_TIME: Duration = Duration::from_millis(20);
/// The most bytes of input for a warm run. On a larger input, starting is only a small part of a
/// program's work, so a warm run would save little.
const MAX_WARM_INPUT_BYTES: usize = 32 << 10;

/// Runs the program under fixed [`Conditions`] on tests of type `T`, and records every run.
pub(crate) struct Tester<'a, R, T> {
    runner: &'a R,
    conditions: Conditions,
    pub(super) history: &'a mut RunHistory<T>,
}

/// A run that has been started and not yet judged. Dropping it cancels the run.
pub(super) struct StartedTrial<'a, T> {
    pub(super) test: T,
    mode: Mode,
    run: Pin<Box<dyn Future<Output = Result<Run>> + 'a>>,
}

impl<'a, R: Runner, T: Checkable> Tester<'a, R, T> {
    pub(crate) fn new(
        runner: &'a R,
        conditions: Conditions,
        history: &'a mut RunHistory<T>,
    ) -> Self {
        Self {
            runner,
            conditions,
            history,
        }
    }

    pub(crate) fn runner(&self) -> &'a R {
        self.runner
    }

    pub(crate) fn conditions(&self) -> &Conditions {
        &self.conditions
    }

    pub(crate) fn limits(&self) -> Limits {
        self.conditions.limits
    }

    pub(crate) fn workarounds(&self) -> &Workarounds {
        &self.conditions.workarounds
    }

    pub(crate) fn history(&self) -> &RunHistory<T> {
        self.history
    }

    /// Derives a tester with another limit on CPU time.
    pub(crate) fn with_time_limit(&mut self, time: Duration) -> Tester<'_, R, T> {
        let mut conditions = self.conditions.clone();
        conditions.limits.time = time;
        Tester::new(self.runner, conditions, self.history)
    }

    /// Derives a tester with other workarounds.
    pub(crate) fn with_workarounds(&mut self, workarounds: Workarounds) -> Tester<'_, R, T> {
        let mut conditions = self.conditions.clone();
        conditions.workarounds = workarounds;
        Tester::new(self.runner, conditions, self.history)
    }

    /// Derives a tester that makes only cold runs.
    pub(super) fn without_warm_runs(&mut self) -> Tester<'_, R, T> {
        let mut conditions = self.conditions.clone();
        conditions.allows_warm_runs = false;
        Tester::new(self.runner, conditions, self.history)
    }

    /// Reports to the runner that a new phase has begun.
    pub(crate) fn enter_phase(&mut self, phase: Phase) {
        self.history.phase = phase;
        self.history.runs_in_phase = 0;
        self.runner.progress(phase, 0);
    }

    /// The time since the judging began, or an estimate if the runner has no clock.
    pub(crate) fn elapsed(&self) -> Duration {
        let estimate = ASSUMED_RUN_TIME * self.history.runs;
        self.runner.elapsed().unwrap_or(estimate)
    }

    /// The cutoff for a step that begins at this moment and may use `allowance`.
    pub(crate) fn cutoff_after(&self, allowance: WorkAllowance) -> Cutoff {
        let deadline = if self.conditions.obeys_clock {
            self.elapsed().saturating_add(allowance.time)
        } else {
            Duration::MAX
        };
        Cutoff {
            cost: self.history.cost.saturating_add(allowance.runs),
            deadline,
        }
    }

    /// Whether the runs or the time before `cutoff` are used up.
    pub(crate) fn has_reached(&self, cutoff: Cutoff) -> bool {
        self.is_out_of_runs(cutoff) || self.elapsed() >= cutoff.deadline
    }

    pub(super) fn is_out_of_runs(&self, cutoff: Cutoff) -> bool {
        self.history.cost >= cutoff.cost
    }

    /// Runs one test cold, with no other run at the same time. The result needs no confirmation.
    pub(crate) async fn run_alone(&mut self, test: T) -> Result<Trial<T>> {
        let pending = self.start_in(Mode::Cold, test);
        self.finish(pending).await
    }

    /// Starts a run of the build with sanitizers. That run gets no verdict, and is not recorded.
    pub(crate) fn run_sanitized(
        &self,
        test: &T,
    ) -> impl Future<Output = Result<Run>> + use<'a, R, T> {
        self.runner.start(self.request(Mode::Sanitized, test))
    }

    /// Repeats the `cold` trial in a warm run, and stops using warm runs if the two disagree.
    pub(crate) async fn check_warm_runs_against(&mut self, cold: &Trial<T>) -> Result<()> {
        if !self.may_run_warm(&cold.test) {
            return Ok(());
        }
        let pending = self.start_in(Mode::Warm, cold.test.clone());
        let warm = self.finish(pending).await?;
        // A warm run gets less time, so reaching a limit does not count as a disagreement.
        if !warm.ends_like(cold) && !warm.verdict.is_resource_limit() {
            self.history.distrust_warm_runs();
        }
        Ok(())
    }

    /// Records that a warm or a parallel run was misleading. Every later run is cold and alone.
    pub(crate) fn distrust_fast_runs(&mut self) {
        self.history.parallelism = 1;
        self.history.distrust_warm_runs();
    }

    /// Records that the program failed on an input once, and passed on it another time.
    pub(crate) fn record_flakiness(&mut self) {
        self.history.was_flaky = true;
    }

    /// Records a trial of another tester that a browser could not judge. Only the first such trial
    /// is kept.
    pub(crate) fn record_hindrance(&mut self, hindrance: Hindrance<T>) {
        self.history.hindrance.get_or_insert(hindrance);
    }

    fn may_run_warm(&self, test: &T) -> bool {
        self.conditions.allows_warm_runs
            && self.history.trusts_warm_runs
            && test.input().len() <= MAX_WARM_INPUT_BYTES
    }

    /// Starts `test` in the fastest mode that suits it. The very first run is always cold.
    pub(super) fn start(&self, test: T) -> StartedTrial<'a, T> {
        if self.history.runs > 0 && self.may_run_warm(&test) {
            self.start_in(Mode::Warm, test)
        } else {
            self.start_in(Mode::Cold, test)
        }
    }

    fn start_in(&self, mode: Mode, test: T) -> StartedTrial<'a, T> {
        let run = Box::pin(self.runner.start(self.request(mode, &test)));
        StartedTrial { test, mode, run }
    }

    fn request(&self, mode: Mode, test: &T) -> Request {
        Request {
            input: test.input().to_owned(),
            copy_to: self.workarounds().file.clone(),
            limits: self.conditions.limits_in(mode),
            mode,
        }
    }

    /// Waits for a run to end, judges it, and records it.
    pub(super) async fn finish(&mut self, pending: StartedTrial<'a, T>) -> Result<Trial<T>> {
        let StartedTrial { test, mode, run } = pending;
        let mut run = run.await?;
        if let Some(end) = self.workarounds().answer_at {
            run.stdout = end.extract(&run.stdout, &test);
        }

        let trial = Trial {
            verdict: Verdict::of(&run, &test),
            test,
            run,
            mode,
        };
        self.history.record(&trial);
        self.runner
            .progress(self.history.phase, self.history.runs_in_phase);
        Ok(trial)
    }
}
