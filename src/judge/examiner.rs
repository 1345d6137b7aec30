//! Runs the program on many inputs, several at once, with the verdicts of one at a time.
//!
//! The earliest input that fails is the one reported, whichever run ends first. And a failure
//! counts only if it happens with no other run beside it, since runs compete for the machine.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::Result;

use super::check::{Test, Verdict};
use super::program::Program;
use super::progress::Progress;
use super::run::{Limits, Run, Usage};
use crate::cli::host::{interrupt, lock};
use crate::level::Board;
use crate::problem::Problem;

/// More runs than this would gain little, and each may take a gigabyte.
const MOST_AT_ONCE: usize = 4;

/// One run of one test.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub(crate) test: Test,
    pub(crate) run: Run,
    pub(crate) verdict: Verdict,
}

/// An input, behind a tag of the caller's.
type Tagged<Tag> = (Tag, Vec<Board>);

pub(crate) struct Examiner<'a> {
    pub(crate) problem: &'static Problem,
    pub(crate) limits: Limits,
    program: &'a Program,
    progress: &'a Progress,
    at_once: usize,
    has_run: bool,
    peak: Mutex<Usage>,
    /// Whether the program crashed or was wrong once, and then right on the same input.
    pub(crate) was_unsteady: bool,
}

impl<'a> Examiner<'a> {
    pub(crate) fn new(
        problem: &'static Problem,
        program: &'a Program,
        limits: Limits,
        progress: &'a Progress,
    ) -> Self {
        let at_once = thread::available_parallelism().map_or(1, usize::from).min(MOST_AT_ONCE);
        let (has_run, peak, was_unsteady) = (false, Mutex::default(), false);
        Self { problem, limits, program, progress, at_once, has_run, peak, was_unsteady }
    }

    /// The most that any run so far has taken.
    pub(crate) fn peak(&self) -> Usage {
        *lock(&self.peak)
    }

    /// Runs one input alone, with a copy of it in the working folder if `copy` names one.
    pub(crate) fn one(&self, boards: Vec<Board>, copy: Option<&str>) -> Result<Trial> {
        self.trial(boards, copy, &|| false)
    }

    /// Runs every input, and gives the trials in the same order.
    pub(crate) fn all(
        &self,
        inputs: impl IntoIterator<Item = Vec<Board>, IntoIter: Send>,
    ) -> Result<Vec<Trial>> {
        let inputs = Mutex::new(inputs.into_iter().enumerate());
        let mut trials = Self::together(self.at_once, || {
            let next = || lock(&inputs).next();
            let trial = |(place, boards)| Ok((place, self.one(boards, None)?));
            std::iter::from_fn(next).map(trial).collect()
        })?;
        trials.sort_by_key(|&(place, _)| place);
        Ok(trials.into_iter().map(|(_, trial)| trial).collect())
    }

    /// Finds the first input whose trial `fails`.
    pub(crate) fn first<Tag: Send>(
        &mut self,
        mut inputs: impl Iterator<Item = Tagged<Tag>> + Send,
        fails: impl Fn(&Trial) -> bool + Sync,
    ) -> Result<Option<(Tag, Trial)>> {
        // A program that hangs on everything then costs one wait, not two.
        if !std::mem::replace(&mut self.has_run, true)
            && let found @ Some(_) = self.first_alone(inputs.by_ref().take(1), &fails)?
        {
            return Ok(found);
        }
        if self.at_once == 1 {
            return self.first_alone(inputs, &fails);
        }
        let mut unsettled = self.race(&mut inputs, &fails)?.into_iter();
        let Some((tag, suspect)) = unsettled.next() else { return Ok(None) };
        let again = self.one(suspect.test.boards, None)?;
        if fails(&again) {
            return Ok(Some((tag, again)));
        }
        // Either the runs disturb each other or the program is erratic. One at a time settles it.
        self.at_once = 1;
        self.was_unsteady |= !suspect.verdict.is_about_cost();
        self.first_alone(
            unsettled.map(|(tag, trial)| (tag, trial.test.boards)).chain(inputs),
            &fails,
        )
    }

    fn first_alone<Tag>(
        &self,
        inputs: impl Iterator<Item = Tagged<Tag>>,
        fails: &impl Fn(&Trial) -> bool,
    ) -> Result<Option<(Tag, Trial)>> {
        for (tag, boards) in inputs {
            let trial = self.one(boards, None)?;
            if fails(&trial) {
                return Ok(Some((tag, trial)));
            }
        }
        Ok(None)
    }

    /// Runs inputs side by side until one fails. Gives the earliest that did, followed by those
    /// after it that failed too or were cut short.
    fn race<Tag: Send>(
        &self,
        inputs: impl Iterator<Item = Tagged<Tag>> + Send,
        fails: &(impl Fn(&Trial) -> bool + Sync),
    ) -> Result<Vec<(Tag, Trial)>> {
        let inputs = Mutex::new(inputs.enumerate());
        let earliest = AtomicUsize::new(usize::MAX);
        let mut unsettled = Self::together(self.at_once, || {
            while earliest.load(Relaxed) == usize::MAX {
                let Some((place, (tag, boards))) = lock(&inputs).next() else { break };
                let is_moot = || earliest.load(Relaxed) < place;
                let trial = self.trial(boards, None, &is_moot);
                if is_moot() || trial.as_ref().map_or(true, fails) {
                    earliest.fetch_min(place, Relaxed);
                    return Ok(vec![(place, (tag, trial?))]);
                }
            }
            Ok(Vec::new())
        })?;
        unsettled.sort_by_key(|&(place, _)| place);
        Ok(unsettled.into_iter().map(|(_, unsettled)| unsettled).collect())
    }

    /// Does `work` on several threads, and joins what they return.
    fn together<T: Send>(
        threads: usize,
        work: impl Fn() -> Result<Vec<T>> + Sync,
    ) -> Result<Vec<T>> {
        thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(&work)).collect();
            let mut joined = Vec::new();
            for worker in workers {
                joined.extend(
                    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?,
                );
            }
            Ok(joined)
        })
    }

    fn trial(
        &self,
        boards: Vec<Board>,
        copy: Option<&str>,
        is_moot: &dyn Fn() -> bool,
    ) -> Result<Trial> {
        let test = Test::new(self.problem, boards)?;
        let cancelled = || is_moot() || self.progress.pulse();
        let run = self.program.run(&test.input, copy, self.limits, &cancelled)?;
        interrupt::check()?;
        self.progress.count_run();
        let mut peak = lock(&self.peak);
        *peak = peak.max(run.usage);
        drop(peak);
        Ok(Trial { verdict: test.verdict(&run), test, run })
    }
}
