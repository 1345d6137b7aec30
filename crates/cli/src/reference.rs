//! The flag `--reference` of `judge`, `grade` and `suite`: a right program that gives the answers of
//! a grid problem.
//!
//! The reference is the user's own program, so it runs with the user's rights, even under `grade`.
//! It answers all the fixed tests before any other program is judged. So a faulty reference is
//! reported at once. It runs again whenever the judge makes a new input, for example in shrinking.

use std::collections::HashMap;
use std::fmt;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::Args;
use talchul_core::problem::{AnyProblem, GridProblem};
use talchul_judge::{
    GridSuite, Limits, Mode, Phase, Reference, Request, Runner, Site, Suite, answer_of_reference,
    usual_limits,
};
use talchul_report::text::safe_lines;
use talchul_runner::{BuildOptions, BuildOutcome, ProcessRunner, Submission, Supervisor};

use crate::host::interrupt::{self, Deferral};
use crate::host::progress::ProgressLine;
use crate::host::{lock, print};
use crate::pool::{self, IndexedJobs};

/// The reference gets at least this much time for each input, so it may be a slow, plain solution.
const LEAST_TIME: Duration = Duration::from_secs(30);
/// It gets at least this many bytes of memory.
const LEAST_MEMORY: u64 = 2 << 30;
/// The most runs of the reference at the same time.
const MAX_THREADS: usize = 4;
/// How often the line of progress is updated.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(20);

// The doc comment of the field is the text of `--help`.
#[derive(Debug, Args)]
pub(crate) struct ReferenceFlag {
    /// A right program that gives the answers, for a problem file with [grid]
    #[arg(long, value_name = "SOURCE")]
    reference: Option<PathBuf>,
}

impl ReferenceFlag {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.reference.as_deref()
    }

    /// Builds the reference, and returns the fixed tests with its answers. Returns `None` if there
    /// is no reference, and talchul knows the answers itself.
    ///
    /// A later failure of the reference is an error of the judging. But if `late_failure` is given,
    /// the failure is kept there, and the judging goes on without any new inputs.
    pub(crate) fn suite(
        &self,
        problem: &'static AnyProblem,
        late_failure: Option<LateFailure>,
    ) -> Result<Option<Suite>> {
        match (problem, self.path()) {
            (AnyProblem::Grid(problem), Some(path)) => {
                answered_suite(problem, path, late_failure).map(Some)
            }
            (AnyProblem::Grid(grid), None) if grid.question.is_none() => bail!(
                "the file of {problem} describes only the input, so talchul does not know its \
                 answers\nAdd --reference SOURCE, with a program that you know to be right."
            ),
            (AnyProblem::Escape(_), Some(_)) => bail!(
                "talchul finds the answers of {problem} itself; remove --reference\n\
                 A reference needs a problem file with the table [grid]. See docs/grid-files.md."
            ),
            (_, None) => Ok(None),
        }
    }
}

/// The place for the first failure of a reference after it has answered the fixed tests.
pub(crate) type LateFailure = Arc<OnceLock<String>>;

fn answered_suite(
    problem: &'static GridProblem,
    path: &Path,
    late_failure: Option<LateFailure>,
) -> Result<Suite> {
    let program = Arc::new(ReferenceProgram::build(problem, path)?);
    let suite = GridSuite::new(problem);
    program.answer_all(&suite.inputs())?;

    let mut suite = suite.answered_by(program.clone())?;
    if let Some(failure) = late_failure {
        suite.replace_reference(Arc::new(ForgivenReference { program, failure }));
    }
    if let Some(warning) = &suite.warning {
        print::warn(warning);
    }
    Ok(Suite::Grid(suite))
}

/// A reference that has been built, with the answers that it has given so far.
struct ReferenceProgram {
    /// What messages call it.
    name: String,
    is_function: bool,
    runner: ProcessRunner,
    limits: Limits,
    /// The answer for each input, or `None` if the input was rejected.
    answers: Mutex<HashMap<String, Option<String>>>,
    /// Ctrl-C must wait until the runner has removed its files, so this field is dropped last.
    _cleanup: Deferral,
}

impl ReferenceProgram {
    fn build(problem: &GridProblem, path: &Path) -> Result<Self> {
        let cleanup = interrupt::defer();
        let cannot_use = "cannot use the reference";
        let submission = Submission::read(path).context(cannot_use)?;
        let usual = usual_limits(problem, None, submission.language())?;
        let limits = Limits {
            time: usual.time.max(LEAST_TIME),
            memory: usual.memory.max(LEAST_MEMORY),
        };

        let options = BuildOptions {
            limits,
            standard: None,
            is_for_baekjoon: Site::is_like_baekjoon(None),
            own_files: None,
            sandbox: None,
            is_cancelled: &interrupt::requested,
        };
        let outcome = submission.build(problem, options);
        interrupt::check()?;

        let name = submission.name();
        let program = match outcome.context(cannot_use)? {
            BuildOutcome::Ready(program) => *program,
            BuildOutcome::Rejected { compiler_output } => bail!(
                "the reference {name} does not compile:\n{}",
                safe_lines(compiler_output.trim_end())
            ),
        };
        Ok(Self {
            name,
            is_function: problem.function.is_some(),
            runner: ProcessRunner::new(program, Arc::new(QuietSupervisor(Instant::now()))),
            limits,
            answers: Mutex::default(),
            _cleanup: cleanup,
        })
    }

    /// Runs the reference on all the `inputs`, several at once. The error is its failure on the
    /// earliest input.
    fn answer_all(&self, inputs: &[String]) -> Result<()> {
        let jobs = IndexedJobs {
            count: inputs.len(),
            threads: pool::thread_count(None).min(MAX_THREADS),
            max_undelivered: 2 * MAX_THREADS,
            interval: PROGRESS_INTERVAL,
        };

        let stop_at_failure = |results: Vec<Result<Option<String>>>| match results
            .into_iter()
            .find_map(Result::err)
        {
            Some(error) => ControlFlow::Break(error),
            None => ControlFlow::Continue(()),
        };
        let mut progress = ProgressLine::start();
        let show_progress = || {
            let done = lock(&self.answers).len();
            progress.update(|| format!("running the reference; {done} of {} tests", inputs.len()));
            ControlFlow::Continue(())
        };

        match jobs.run(
            |index, _| self.answer(&inputs[index]),
            stop_at_failure,
            show_progress,
        ) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(error) => Err(error),
        }
    }
}

impl Reference for ReferenceProgram {
    fn answer(&self, input: &str) -> Result<Option<String>> {
        if let Some(known) = lock(&self.answers).get(input) {
            return Ok(known.clone());
        }

        // Every run starts a new process, so that no answer can depend on an earlier input.
        let run = pollster::block_on(self.runner.start(Request {
            input: input.to_owned(),
            copy_to: None,
            limits: self.limits,
            mode: Mode::Cold,
        }))?;
        let answer = answer_of_reference(&self.name, self.is_function, input, &run)?;
        lock(&self.answers).insert(input.to_owned(), answer.clone());
        Ok(answer)
    }
}

impl fmt::Debug for ReferenceProgram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ReferenceProgram").field(&self.name).finish()
    }
}

/// A reference whose failure does not end a judging. Under `grade`, it must not cost a student a
/// verdict, and its message must not reach a student's row, because that may quote its source.
#[derive(Debug)]
struct ForgivenReference {
    program: Arc<ReferenceProgram>,
    failure: LateFailure,
}

impl Reference for ForgivenReference {
    fn answer(&self, input: &str) -> Result<Option<String>> {
        // After one failure, every new input is skipped, as each further failure could be slow.
        if self.failure.get().is_some() {
            return Ok(lock(&self.program.answers).get(input).cloned().flatten());
        }
        self.program.answer(input).or_else(|error| {
            interrupt::check()?;
            self.failure.get_or_init(|| format!("{error:#}"));
            Ok(None)
        })
    }
}

/// A supervisor that shows nothing, and only passes Ctrl-C on. It holds the time at which it was
/// made.
struct QuietSupervisor(Instant);

impl Supervisor for QuietSupervisor {
    fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }

    fn set_phase(&self, _phase: Phase, _runs: usize) {}

    fn redraw(&self) {}

    fn is_cancelled(&self) -> bool {
        interrupt::requested()
    }
}
