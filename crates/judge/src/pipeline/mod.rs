//! One judging from start to end: find a failure, shrink it, diagnose it, and conclude.
//!
//! Each step takes values and returns values, and what it learns is in its return value. The steps
//! share only the [`Tester`], which runs the program under fixed limits, and keeps a record of the
//! runs.

mod conclude;
mod find;
mod pace;
mod series;
mod shrink;
mod tally;

use anyhow::{Context, Result};

use crate::diagnosis::{Diagnosable, Inquiry, diagnose};
use crate::finding::{Behind, Finding};
use crate::hint::Hint;
use crate::job::{Job, SearchLength};
use crate::problem::{FixedTest, JudgedProblem};
use crate::program::{FailedProgram, function};
use crate::run::{
    Checkable, Conditions, Mode, Run, RunHistory, Runner, Tester, Trial, Verdict, Workarounds,
};
use crate::suite::Suite;
use find::find_failure;
use pace::Pace;
use shrink::shrink;
use tally::tally;

/// What every step is given: the job, its problem as the judge sees it, and the inputs that are
/// known in advance.
struct Judging<'a, P: JudgedProblem> {
    job: &'a Job,
    problem: P,
    /// The boards of each of the user's own inputs.
    own_inputs: Vec<Vec<P::Board>>,
    tests: &'a [FixedTest<P::Board>],
}

/// The steps of a judging, in order.
async fn run_steps<P: Diagnosable>(
    judging: &Judging<'_, P>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Finding> {
    let job = judging.job;
    let search = find_failure(judging, tester).await?;
    let summary = conclude::summary(&search, tester);
    let tally = tally(judging, &search, tester).await?;
    let summary = Finding { tally, ..summary };

    let Some(failure) = search.failure else {
        return conclude::passed(summary, judging, tester).await;
    };
    if series::is_series(job, &failure.test) {
        return Ok(conclude::failed_in_series(summary, job, failure));
    }

    let _early_build = start_sanitized_build(&failure, tester);
    let smallest = shrink(judging, &failure, tester).await?;

    let inquiry = Inquiry {
        job,
        problem: judging.problem,
        tests: judging.tests,
        survey_size: Pace::for_program(job, tester).survey_size,
        own_input: find::own_input_name(job, search.tried, tester.workarounds()),
    };
    let mut quick_tester = tester.with_time_limit(smallest.time_limit);
    let evidence = diagnose(&inquiry, smallest.trial, &mut quick_tester).await?;
    job.check_for_lack(&evidence.failure.run.stderr)?;

    Ok(conclude::failed(summary, &inquiry, &failure, evidence))
}

impl Job {
    /// Judges the program that `runner` runs. `suite` must be the suite of the job's problem.
    ///
    /// A fault in how the program reads or prints hides all its other faults. If the judge can work
    /// around such a fault, it judges the program again, and attaches the second finding to the
    /// first.
    ///
    /// # Errors
    ///
    /// Returns an error if the runner fails, or the suite is empty. The error is a
    /// [`Lack`](crate::Lack) if the program needs something that this computer does not have.
    pub async fn run(&self, runner: &impl Runner, suite: &Suite) -> Result<Finding> {
        match suite {
            Suite::Escape(suite) => self.run_on(runner, suite.problem, suite.tests()?).await,
            Suite::Grid(suite) => self.run_on(runner, suite.judge(), suite.tests()?).await,
        }
    }

    /// Does the work of [`Self::run`] for one kind of problem.
    async fn run_on<P: Diagnosable>(
        &self,
        runner: &impl Runner,
        problem: P,
        tests: &[FixedTest<P::Board>],
    ) -> Result<Finding> {
        let mut own_inputs = Vec::new();
        for (name, input) in &self.own_inputs {
            let boards = problem.read_boards(input);
            own_inputs.push(boards.with_context(|| format!("cannot use {name}"))?);
        }
        let judging = Judging {
            job: self,
            problem,
            own_inputs,
            tests,
        };
        let mut first = self
            .run_once(runner, &judging, Workarounds::default())
            .await?;

        // There are two workarounds: supplying a file, and ignoring debug output. Each round adds
        // one, so this loop runs at most twice.
        let mut latest = &mut first;
        while let Some(workarounds) = latest.explanation.workarounds.clone() {
            let finding = self.run_once(runner, &judging, workarounds.clone()).await?;
            if may_be_due_to_debug_output(&finding, &workarounds) {
                break;
            }
            let behind = Box::new(Behind {
                workarounds,
                finding,
            });
            latest = &mut latest.behind.insert(behind).finding;
        }
        Ok(first)
    }

    /// The finding for a source that the compiler refused with this `output`.
    ///
    /// # Errors
    ///
    /// Returns a [`Lack`](crate::Lack) if the online judge's compiler would probably accept the
    /// source.
    pub fn refused(&self, output: String) -> Result<Finding> {
        self.check_for_lack(&output)?;
        Ok(Finding::refused(output))
    }

    /// Judges the program under one set of workarounds.
    async fn run_once(
        &self,
        runner: &impl Runner,
        judging: &Judging<'_, impl Diagnosable>,
        workarounds: Workarounds,
    ) -> Result<Finding> {
        let conditions = Conditions {
            limits: self.limits,
            workarounds,
            allows_warm_runs: true,
            obeys_clock: !matches!(self.search, SearchLength::Inputs(_)),
        };
        let mut history = RunHistory::new(runner);
        let mut tester = Tester::new(runner, conditions, &mut history);

        let mut finding = run_steps(judging, &mut tester).await?;
        if tester.history().was_flaky() {
            finding.hints.push(Hint::Flaky);
        }
        Ok(finding)
    }

    /// Returns a [`Lack`](crate::Lack) if `output` shows that this computer caused the failure.
    fn check_for_lack(&self, output: &str) -> Result<()> {
        let program = FailedProgram {
            function: self.problem.function.as_ref(),
            site: self.site,
            language: self.language,
            source: &function::submitted(self.problem, &self.source),
        };
        Ok(program.check_for_lack(output, self.lang)?)
    }
}

/// Whether the failure in `finding` may be caused by the debug output, although the judge has
/// worked around that output. The program still prints it, and the printing alone can exceed a
/// limit.
fn may_be_due_to_debug_output(finding: &Finding, workarounds: &Workarounds) -> bool {
    if workarounds.answer_at.is_none() {
        return false;
    }
    let verdict = finding.verdict();
    verdict.is_resource_limit()
        || verdict == Verdict::OutputLimit
        || finding.hints.contains(&Hint::DebugOutput)
}

/// Starts a sanitized run whose result is not needed, so that the runner makes the build with
/// sanitizers while the input shrinks. The caller must keep the future, or the run is cancelled.
///
/// This is done only if there are more than two cores. With fewer, the build would slow the
/// shrinking down, and most failures are explained without sanitizers.
fn start_sanitized_build<'a, R: Runner, T: Checkable>(
    failure: &Trial<T>,
    tester: &Tester<'a, R, T>,
) -> Option<impl Future<Output = Result<Run>> + use<'a, R, T>> {
    let runner = tester.runner();
    if runner.offers(Mode::Sanitized) && runner.parallelism() > 2 {
        Some(tester.run_sanitized(&failure.test))
    } else {
        None
    }
}
