//! Runs the program on many inputs, several at once, with the verdicts of one at a time.
//!
//! The earliest input that fails is the one reported, whichever run ends first. And a failure
//! counts only if it happens with no other run beside it, since runs compete for the machine.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;

use super::check::{Test, Verdict};
use super::runner::{Limits, Phase, Request, Run, Runner, Usage};
use crate::level::Board;
use crate::problem::Problem;

/// What a run is taken to last where the runner has no clock.
const NOMINAL_RUN: Duration = Duration::from_millis(20);

/// One run of one test.
#[derive(Clone, Debug)]
pub struct Trial {
    pub test: Test,
    pub run: Run,
    pub verdict: Verdict,
}

pub(super) struct Tester<'a, R> {
    pub(super) problem: &'static Problem,
    pub(super) limits: Limits,
    runner: &'a R,
    parallelism: usize,
    runs: u32,
    /// The phase, and the runs in it.
    progress: (Phase, usize),
    /// The most that any run so far has taken.
    pub(super) peak: Usage,
    /// Whether the program crashed or was wrong once, and then right on the same input.
    pub(super) was_flaky: bool,
}

impl<'a, R: Runner> Tester<'a, R> {
    pub(super) fn new(problem: &'static Problem, runner: &'a R, limits: Limits) -> Self {
        let (parallelism, progress) = (runner.parallelism().max(1), (Phase::Compiling, 0));
        let peak = Usage::default();
        Self { problem, limits, runner, parallelism, runs: 0, progress, peak, was_flaky: false }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.runner.elapsed().unwrap_or(NOMINAL_RUN * self.runs)
    }

    pub(super) fn enter(&mut self, phase: Phase) {
        self.progress = (phase, 0);
        self.runner.progress(phase, 0);
    }

    /// Runs one input alone, with a copy of it in the working folder if `copy_to` names one.
    pub(super) async fn one(&mut self, test: Test, copy_to: Option<&str>) -> Result<Trial> {
        let (test, run) = self.start(test, copy_to);
        Ok(self.finish(test, run.await?))
    }

    /// Runs each board as an input of its own, and gives the trials in the same order.
    pub(super) async fn each(
        &mut self,
        boards: impl IntoIterator<Item = &Board>,
    ) -> Result<Vec<Trial>> {
        let (mut boards, mut running, mut trials) =
            (boards.into_iter(), VecDeque::new(), Vec::new());
        loop {
            for board in boards.by_ref().take(self.parallelism - running.len()) {
                running.push_back(
                    self.start(Test::new(self.problem, std::slice::from_ref(board))?, None),
                );
            }
            let Some((test, run)) = running.pop_front() else { return Ok(trials) };
            trials.push(self.finish(test, run.await?));
        }
    }

    /// Finds the first input whose trial `fails`, and gives its tag. It takes no input once
    /// [`Self::elapsed`] has reached `deadline`.
    pub(super) async fn first<Tag>(
        &mut self,
        inputs: impl Iterator<Item = (Tag, Vec<Board>)>,
        deadline: Duration,
        fails: impl Fn(&Trial) -> bool,
    ) -> Result<Option<(Tag, Trial)>> {
        let (mut inputs, mut running, mut cancelled) = (inputs.fuse(), VecDeque::new(), Vec::new());
        loop {
            // The very first run is alone: a program that hangs on everything costs one wait.
            let parallelism = if self.runs == 0 { 1 } else { self.parallelism };
            while running.len() < parallelism
                && let Some((tag, boards)) = cancelled
                    .pop()
                    .or_else(|| (self.elapsed() < deadline).then(|| inputs.next())?)
            {
                running.push_back((tag, self.start(Test::new(self.problem, &boards)?, None)));
            }
            let Some((tag, (test, run))) = running.pop_front() else { return Ok(None) };
            let trial = self.finish(test, run.await?);
            if !fails(&trial) {
                continue;
            }
            if parallelism == 1 {
                return Ok(Some((tag, trial)));
            }
            cancelled.extend(running.drain(..).rev().map(|(tag, (test, _))| (tag, test.boards)));
            let alone = self.one(trial.test, None).await?;
            if fails(&alone) {
                return Ok(Some((tag, alone)));
            }
            // Either the runs disturb each other or the program is flaky. One at a time settles it.
            self.parallelism = 1;
            self.was_flaky |= !trial.verdict.is_resource_limit();
        }
    }

    fn start(
        &self,
        test: Test,
        copy_to: Option<&str>,
    ) -> (Test, impl Future<Output = Result<Run>> + use<'a, R>) {
        let (input, copy_to) = (test.input.clone(), copy_to.map(String::from));
        (test, self.runner.start(Request { input, copy_to, limits: self.limits }))
    }

    fn finish(&mut self, test: Test, run: Run) -> Trial {
        self.runs += 1;
        self.progress.1 += 1;
        self.runner.progress(self.progress.0, self.progress.1);
        self.peak = self.peak.max(run.usage);
        Trial { verdict: test.verdict(&run), test, run }
    }
}
