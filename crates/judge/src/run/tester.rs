//! Runs the program on many inputs, several at once, with the verdicts of one at a time.
//!
//! The earliest input that fails is the one reported, whichever run ends first. Warm runs are only
//! a sieve, and runs compete for the machine, so a failure counts only if it also happens in a
//! cold run with no other beside it.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::time::Duration;

use anyhow::Result;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::levels::check::{Test, Verdict};
use crate::levels::counts::Quantity;
use crate::run::budget::{Allowance, Budget, runs_counted_for};
use crate::run::runner::{
    BrowserLimit, Limits, Mode, Phase, Request, Run, Runner, Termination, Usage,
};
use talchul_core::level::Board;
use talchul_core::problem::Problem;

/// What a run is taken to last where the runner has no clock.
const NOMINAL_RUN: Duration = Duration::from_millis(20);
/// The most bytes of a warm run's input. On more, starting is the least of a program's work.
const WARM_INPUT: usize = 32 << 10;
/// How many of the slowest warm runs are measured again, cold.
const REMEASURED: usize = 3;
/// How often an input is repeated on which a program was wrong once. A program that reads a variable
/// with no value may be right most of the time.
const UNSTEADY_TRIES: usize = 50;

/// After so many inputs that reach a limit, a batch goes no further.
pub(crate) const MOST_WAITS: usize = 2;
const BATCH: Allowance = Allowance {
    runs: 1000,
    time: Duration::from_secs(5),
};

/// One run of one test.
#[derive(Clone, Debug)]
pub struct Trial<T = Test> {
    pub test: T,
    pub run: Run,
    pub verdict: Verdict,
    mode: Mode,
}

impl Trial {
    pub(crate) fn fails(&self) -> bool {
        self.verdict != Verdict::Accepted
    }

    /// Whether the program ended in the same way, and printed the same.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (self.run.termination, &self.run.stdout) == (other.run.termination, &other.run.stdout)
    }
}

/// A trial that a browser could not judge.
#[derive(Clone, Debug)]
pub struct Hindrance<T = Test> {
    pub obstacle: BrowserLimit,
    pub trial: Trial<T>,
}

/// What makes up for a fault on the surface, so that the one behind it shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Workarounds {
    /// The name of a file that is to hold the input too.
    pub(crate) file: Option<String>,
    /// The end of the output that is taken for the answer.
    pub(crate) answer_at: Option<OutputEnd>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OutputEnd {
    First,
    Last,
}

impl OutputEnd {
    /// So many lines from this end of `printed` as the answer to `test` has.
    pub(crate) fn of(self, printed: &[u8], test: &Test) -> Vec<u8> {
        let lines: Vec<_> = printed
            .trim_ascii()
            .split_inclusive(|&byte| byte == b'\n')
            .collect();
        let count = test.expected.lines().count().min(lines.len());
        lines[if self == Self::First {
            0
        } else {
            lines.len() - count
        }..][..count]
            .concat()
    }
}

/// How a trial came out, without its input.
pub(crate) struct Outcome {
    /// Each of [`Quantity::ALL`].
    pub(crate) counts: [usize; Quantity::ALL.len()],
    pub(crate) fails: bool,
}

pub(crate) struct Tester<'a, R> {
    pub(crate) problem: &'static Problem,
    pub(crate) limits: Limits,
    pub(crate) workarounds: Workarounds,
    pub(crate) runner: &'a R,
    parallelism: usize,
    /// Whether warm runs are on offer, and have not differed from cold ones.
    pub(crate) is_warm: bool,
    /// Whether an allowance is limited by its time too, and not only by its runs.
    pub(crate) obeys_clock: bool,
    runs: u32,
    /// The runs so far, as budgets count them.
    counted_runs: usize,
    /// The phase, and the runs in it.
    progress: (Phase, usize),
    /// The most that any cold run has taken, and the input that took longest.
    pub(crate) peak: (Usage, Vec<Board>),
    slowest_warm: Vec<(Duration, Vec<Board>)>,
    /// Of each input that was not cut short by a limit, under its hash.
    pub(crate) outcomes: FxHashMap<u64, Outcome>,
    /// Whether the program crashed or was wrong once, and then right on the same input.
    pub(crate) was_flaky: bool,
    /// The first trial that could not be judged. Testing goes on, since a later one may still fail.
    pub(crate) hindrance: Option<Hindrance>,
}

impl<'a, R: Runner> Tester<'a, R> {
    pub(crate) fn new(
        problem: &'static Problem,
        runner: &'a R,
        limits: Limits,
        workarounds: Workarounds,
    ) -> Self {
        Self {
            problem,
            limits,
            workarounds,
            runner,
            parallelism: runner.parallelism().max(1),
            is_warm: runner.offers(Mode::Warm),
            obeys_clock: true,
            runs: 0,
            counted_runs: 0,
            progress: (Phase::Compiling, 0),
            peak: Default::default(),
            slowest_warm: Vec::new(),
            outcomes: FxHashMap::default(),
            was_flaky: false,
            hindrance: None,
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.runner.elapsed().unwrap_or(NOMINAL_RUN * self.runs)
    }

    /// The budget of a step that begins now.
    pub(crate) fn budget(&self, allowance: Allowance) -> Budget {
        let deadline = if self.obeys_clock {
            self.elapsed().saturating_add(allowance.time)
        } else {
            Duration::MAX
        };
        Budget {
            runs: self.counted_runs.saturating_add(allowance.runs),
            deadline,
        }
    }

    pub(crate) fn has_spent(&self, budget: Budget) -> bool {
        self.is_out_of_runs(budget) || self.elapsed() >= budget.deadline
    }

    /// When this holds, runs that are still going are dropped. Otherwise the result would depend on
    /// how many of them go at once.
    fn is_out_of_runs(&self, budget: Budget) -> bool {
        self.counted_runs >= budget.runs
    }

    pub(crate) fn enter(&mut self, phase: Phase) {
        self.progress = (phase, 0);
        self.runner.progress(phase, 0);
    }

    /// Runs one input cold and alone.
    pub(crate) async fn one(&mut self, test: Test) -> Result<Trial> {
        let started = self.start_in(Mode::Cold, test);
        self.finish(started).await
    }

    /// Runs each board as an input of its own, and gives the trials in the same order. A slow
    /// program does not get them all, nor does one that a browser cannot judge.
    pub(crate) async fn each(
        &mut self,
        boards: impl IntoIterator<Item = &Board>,
    ) -> Result<Vec<Trial>> {
        let (inputs, mut trials) = (boards.into_iter().map(std::slice::from_ref), Vec::new());
        let mut waits = 0;
        let keep = |trial: Trial| {
            if trial.verdict == Verdict::Undecided {
                return false;
            }
            waits += usize::from(trial.verdict.is_resource_limit());
            trials.push(trial);
            waits < MOST_WAITS
        };
        self.for_each(inputs, self.budget(BATCH), keep).await?;
        Ok(trials)
    }

    /// Hands each input's trial to `goes_on`, in order, until that declines or `budget` is spent.
    pub(crate) async fn for_each(
        &mut self,
        mut inputs: impl Iterator<Item = &[Board]>,
        budget: Budget,
        mut goes_on: impl FnMut(Trial) -> bool,
    ) -> Result<()> {
        let mut running = VecDeque::new();
        loop {
            while running.len() < self.parallelism
                && !self.has_spent(budget)
                && let Some(boards) = inputs.next()
            {
                running.push_back(self.start(boards)?);
            }
            if self.is_out_of_runs(budget) {
                return Ok(());
            }
            let Some(started) = running.pop_front() else {
                return Ok(());
            };
            let mut trial = self.finish(started).await?;
            if trial.mode == Mode::Warm && trial.verdict.is_resource_limit() {
                trial = self.one(trial.test).await?;
            }
            if !goes_on(trial) {
                return Ok(());
            }
        }
    }

    /// Finds the first input that seems to get this `verdict`, and gives its tag.
    pub(crate) async fn first_with<Tag>(
        &mut self,
        inputs: impl Iterator<Item = (Tag, Vec<Board>)>,
        budget: Budget,
        verdict: Verdict,
    ) -> Result<Option<(Tag, Trial)>> {
        self.first(inputs, budget, Some(verdict)).await
    }

    /// Finds the first input that fails, cold and alone, and gives its tag.
    pub(crate) async fn first_failure<Tag>(
        &mut self,
        inputs: impl Iterator<Item = (Tag, Vec<Board>)>,
        budget: Budget,
    ) -> Result<Option<(Tag, Trial)>> {
        self.first(inputs, budget, None).await
    }

    /// Takes no input but the very first once `budget` is spent.
    async fn first<Tag>(
        &mut self,
        inputs: impl Iterator<Item = (Tag, Vec<Board>)>,
        budget: Budget,
        wanted: Option<Verdict>,
    ) -> Result<Option<(Tag, Trial)>> {
        let (mut inputs, mut running, mut cancelled) = (inputs.fuse(), VecDeque::new(), Vec::new());
        loop {
            // The very first run is alone: a program that hangs on everything costs one wait.
            let parallelism = if self.runs == 0 { 1 } else { self.parallelism };
            while running.len() < parallelism
                && let Some((tag, boards)) = cancelled.pop().or_else(|| {
                    (self.runs == 0 || !self.has_spent(budget)).then(|| inputs.next())?
                })
            {
                running.push_back((tag, self.start(&boards)?));
            }
            if self.is_out_of_runs(budget) {
                return Ok(None);
            }
            let Some((tag, started)) = running.pop_front() else {
                return Ok(None);
            };
            let trial = self.finish(started).await?;
            let is_wanted = wanted.map_or(trial.fails(), |verdict| verdict == trial.verdict);
            if !is_wanted || trial.verdict == Verdict::Undecided {
                continue;
            }
            if wanted.is_some() || (parallelism, trial.mode) == (1, Mode::Cold) {
                return Ok(Some((tag, trial)));
            }
            cancelled.extend(
                running
                    .drain(..)
                    .rev()
                    .map(|(tag, (test, ..))| (tag, test.boards)),
            );
            if let Some(alone) = self.failure_alone(&trial).await? {
                return Ok(Some((tag, alone)));
            }
            match (trial.mode, trial.verdict.is_resource_limit()) {
                // A warm run is given only a part of the time.
                (Mode::Warm, true) => {}
                (Mode::Warm, false) => self.stop_warm_runs(),
                // Either the runs disturb each other or the program is flaky. One at a time settles it.
                (_, is_limit) => {
                    (self.parallelism, self.was_flaky) = (1, self.was_flaky || !is_limit);
                }
            }
        }
    }

    /// Runs the input of a failed `trial` cold and alone, and gives the trial if it fails there too.
    async fn failure_alone(&mut self, trial: &Trial) -> Result<Option<Trial>> {
        // A busy machine or a warm runtime explains the other failures, so one run settles them.
        let may_be_unsteady = trial.mode == Mode::Cold && !trial.verdict.is_resource_limit();
        let tries = if may_be_unsteady { UNSTEADY_TRIES } else { 1 };
        for _ in 0..tries {
            let alone = self.one(trial.test.clone()).await?;
            if alone.fails() {
                return Ok(Some(alone));
            }
        }
        Ok(None)
    }

    /// Runs the slowest of the inputs that passed warm again, cold. Gives the first that then fails.
    pub(crate) async fn remeasure(&mut self) -> Result<Option<Trial>> {
        let (slowest, was_warm) = (std::mem::take(&mut self.slowest_warm), self.is_warm);
        self.is_warm = false;
        let found = self
            .first_failure(slowest.into_iter(), Budget::UNLIMITED)
            .await?;
        self.is_warm = was_warm;
        Ok(found.map(|(_, trial)| trial))
    }

    /// Gives up warm runs, unless one ends as the `cold` trial did.
    pub(crate) async fn compare_warm(&mut self, cold: &Trial) -> Result<()> {
        if self.is_warm && cold.test.input.len() <= WARM_INPUT {
            let started = self.start_in(Mode::Warm, cold.test.clone());
            let warm = self.finish(started).await?;
            if !warm.is_like(cold) && !warm.verdict.is_resource_limit() {
                self.stop_warm_runs();
            }
        }
        Ok(())
    }

    /// From here on, every run is cold and alone.
    pub(crate) fn stop_sieving(&mut self) {
        self.parallelism = 1;
        self.stop_warm_runs();
    }

    fn stop_warm_runs(&mut self) {
        self.is_warm = false;
        self.outcomes.clear();
    }

    /// Starts a run that the tester does not follow.
    pub(crate) fn launch(
        &self,
        mode: Mode,
        test: &Test,
    ) -> impl Future<Output = Result<Run>> + use<'a, R> {
        let Limits { time, memory } = self.limits;
        let limits = match mode {
            Mode::Cold => self.limits,
            Mode::Warm => Limits {
                time: time / 4,
                memory,
            },
            Mode::Sanitized => Limits {
                time: 2 * time,
                memory: 4 * memory,
            },
        };
        let (input, copy_to) = (test.input.clone(), self.workarounds.file.clone());
        self.runner.start(Request {
            input,
            copy_to,
            limits,
            mode,
        })
    }

    fn start(
        &self,
        boards: &[Board],
    ) -> Result<(Test, Mode, impl Future<Output = Result<Run>> + use<'a, R>)> {
        let test = Test::new(self.problem, boards)?;
        let is_warm = self.is_warm && self.runs > 0 && test.input.len() <= WARM_INPUT;
        Ok(self.start_in(if is_warm { Mode::Warm } else { Mode::Cold }, test))
    }

    fn start_in(
        &self,
        mode: Mode,
        test: Test,
    ) -> (Test, Mode, impl Future<Output = Result<Run>> + use<'a, R>) {
        let run = self.launch(mode, &test);
        (test, mode, run)
    }

    async fn finish(
        &mut self,
        (test, mode, run): (Test, Mode, impl Future<Output = Result<Run>>),
    ) -> Result<Trial> {
        let mut run = run.await?;
        if let Some(end) = self.workarounds.answer_at {
            run.stdout = end.of(&run.stdout, &test);
        }
        let trial = Trial {
            verdict: test.verdict(&run),
            test,
            run,
            mode,
        };
        self.runs += 1;
        let counted = runs_counted_for(&trial.test.boards, &trial.run);
        self.counted_runs = self.counted_runs.saturating_add(counted);
        self.progress.1 += 1;
        self.runner.progress(self.progress.0, self.progress.1);
        self.record(&trial);
        Ok(trial)
    }

    fn record(&mut self, trial: &Trial) {
        if let Termination::Hindered(obstacle) | Termination::Doubtful(obstacle) =
            trial.run.termination
            && trial.verdict == Verdict::Undecided
        {
            self.hindrance.get_or_insert_with(|| Hindrance {
                obstacle,
                trial: trial.clone(),
            });
            return;
        }
        let (test, usage) = (&trial.test, trial.run.usage);
        if trial.mode == Mode::Cold {
            if usage.time >= self.peak.0.time {
                self.peak.1.clone_from(&test.boards);
            }
            self.peak.0 = self.peak.0.max(usage);
        } else if !trial.fails() {
            let rank = self.slowest_warm.partition_point(|it| it.0 >= usage.time);
            self.slowest_warm
                .insert(rank, (usage.time, test.boards.clone()));
            self.slowest_warm.truncate(REMEASURED);
        }
        if !trial.verdict.is_resource_limit() {
            let outcome = Outcome {
                counts: Quantity::ALL.map(|it| it.of(test)),
                fails: trial.fails(),
            };
            self.outcomes
                .insert(FxBuildHasher.hash_one(&test.input), outcome);
        }
    }
}
