//! The flags that `judge` and `grade` share, and the steps from a submission (the user's program)
//! to its [`Finding`] (the verdict and its evidence).

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use talchul_core::problem::AnyProblem;
use talchul_judge::{Finding, Hint, Job, Phase, SearchLength, Site, Suite, Verdict, usual_limits};
use talchul_report::{Lang, Size};
use talchul_runner::{
    BuildOptions, BuildOutcome, OwnFiles, ProcessRunner, Program, Sandbox, Standard, Submission,
    Supervisor,
};

use super::pending_suite::PendingSuite;
use super::progress::JudgeProgress;
use crate::budget::BudgetFlags;
use crate::host::shell::quote;
use crate::host::units::{seconds, size};
use crate::host::{interrupt, system_lang};
use crate::input::{NamedProblem, NamedProblemParser};
use crate::reference::{LateFailure, ReferenceFlag};

/// The value of `--timeout` when it is not given.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// The restrictions that isolate the students' programs from each other, and from the teacher's
/// files.
#[derive(Clone, Copy)]
pub(crate) struct Isolation<'a> {
    /// The only files that the program may be built from.
    pub(crate) own_files: Option<&'a OwnFiles>,
    /// The sandbox that confines the program and its compiler.
    pub(crate) sandbox: Option<&'a Arc<Sandbox>>,
}

impl Isolation<'_> {
    /// No isolation, for a user who judges their own program.
    pub(super) const NONE: Self = Self {
        own_files: None,
        sandbox: None,
    };
}

// The doc comments of the fields are the text of `--help`.
#[derive(Debug, Args)]
pub(crate) struct JudgeOptions {
    /// The problem's name, number or Korean title, or a file that ends in .toml
    #[arg(value_name = "PROBLEM", value_parser = NamedProblemParser, hide_possible_values = true)]
    named: NamedProblem,
    /// Which inputs the search tries after the fixed tests
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How long to search after the fixed tests [default: a few seconds]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    search: Option<Duration>,
    /// Or how many inputs to try in all, so that the report does not depend on the clock
    #[arg(long, value_name = "N", conflicts_with = "search")]
    runs: Option<usize>,
    /// When to stop a slow program's tests, with the verdict UNDECIDED [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// CPU time for each input, in place of the problem's and the language's allowance
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Memory for each input, in place of the problem's and the language's allowance
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory_limit: Option<Size>,
    /// The standard for C or C++, such as c++14 [default: c++17 or c11, or else one that works]
    #[arg(long = "std", value_name = "STANDARD")]
    standard: Option<Standard>,
    /// The language of the report [default: the system's]
    #[arg(long, ignore_case = true)]
    lang: Option<Lang>,
    /// Print each finding as one line of JSON
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) reference: ReferenceFlag,
    /// The fixed tests with the answers of the reference, once [`Self::run_reference`] has made them.
    #[arg(skip)]
    answered_suite: Option<Suite>,
    /// The fixed tests if there is no reference.
    #[arg(skip)]
    suite: PendingSuite,
}

impl JudgeOptions {
    pub(crate) fn problem(&self) -> &'static AnyProblem {
        self.named.problem
    }

    /// The budget for reading one of the user's own inputs.
    pub(super) fn reading_budget(&self) -> BudgetFlags {
        BudgetFlags {
            timeout: Some(self.timeout()),
            ..BudgetFlags::default()
        }
    }

    /// The language of the report.
    pub(crate) fn lang(&self) -> Lang {
        self.lang.unwrap_or_else(system_lang)
    }

    fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }

    /// The online judge that the problem's name refers to. One problem can be on several sites.
    fn site(&self) -> Option<Site> {
        Site::of(self.problem(), &self.named.name)
    }

    fn search_length(&self) -> SearchLength {
        match (self.runs, self.search) {
            (Some(count), _) => SearchLength::Inputs(count),
            (None, Some(time)) => SearchLength::Time(time),
            (None, None) => SearchLength::Usual,
        }
    }

    /// Fails if no program at all could be judged with these options.
    pub(crate) fn check(&self) -> Result<()> {
        ensure!(
            self.time_limit != Some(Duration::ZERO),
            "--time-limit must be more than 0 seconds"
        );
        ensure!(
            self.timeout != Some(Duration::ZERO),
            "--timeout must be more than 0 seconds"
        );
        // This fails for a problem that has no limits, and so cannot be judged.
        usual_limits(self.problem(), None, None)?;
        Ok(())
    }

    /// Builds the reference, if there is one, and lets it answer the fixed tests. Call this once,
    /// before any program is judged. [`ReferenceFlag::suite`] explains `late_failure`.
    pub(crate) fn run_reference(&mut self, late_failure: Option<LateFailure>) -> Result<()> {
        self.answered_suite = self.reference.suite(self.problem(), late_failure)?;
        Ok(())
    }

    /// Returns the [`Job`] for `submission`: the problem, the limits and the other settings for
    /// judging it.
    pub(crate) fn job(&self, submission: &Submission) -> Result<Job> {
        let problem = self.problem();
        let site = self.site();
        let language = submission.language();

        let mut limits = usual_limits(problem, site, language)?;
        if let Some(time) = self.time_limit {
            limits.time = time;
        }
        if let Some(Size(bytes)) = self.memory_limit {
            limits.memory = bytes as u64;
        }

        Ok(Job {
            problem,
            site,
            program: submission.name(),
            language,
            file: submission.file_name(),
            source: submission.source().into(),
            limits,
            seed: self.seed,
            search: self.search_length(),
            timeout: self.timeout(),
            is_graded: false,
            own_inputs: Vec::new(),
            lang: self.lang(),
        })
    }

    /// Builds a submission, and judges it.
    pub(crate) fn build_and_judge(
        &self,
        job: &Job,
        submission: &Submission,
        isolation: Isolation<'_>,
    ) -> Result<Finding> {
        // Ctrl-C must wait until the program has been killed and its files have been removed.
        let _cleanup = interrupt::defer();
        let progress = Arc::new(JudgeProgress::start(job.lang));
        if self.answered_suite.is_none() {
            self.suite.start(job.problem);
        }

        let options = BuildOptions {
            limits: job.limits,
            standard: self.standard,
            is_for_baekjoon: Site::is_like_baekjoon(job.site),
            own_files: isolation.own_files,
            sandbox: isolation.sandbox,
            is_cancelled: &|| progress.redraw_and_check_cancelled(),
        };
        let outcome = submission.build(job.problem, options);
        interrupt::check()?;

        match outcome? {
            BuildOutcome::Ready(program) => self.judge(job, *program, progress),
            BuildOutcome::Rejected { compiler_output } => job.refused(compiler_output),
        }
    }

    /// Waits for the fixed tests, and judges a program that has been built.
    fn judge(&self, job: &Job, program: Program, progress: Arc<JudgeProgress>) -> Result<Finding> {
        progress.set_phase(Phase::MakingTests, 0);
        let must_give_up =
            || progress.redraw_and_check_cancelled() || progress.elapsed() >= job.timeout;
        let suite = match &self.answered_suite {
            Some(suite) => Some(suite),
            None => self.suite.wait(job.problem, must_give_up)?,
        };
        interrupt::check()?;
        let Some(suite) = suite else {
            return Ok(Finding::untried());
        };

        let mut build_hints = program.hints().to_vec();
        let runner = ProcessRunner::new(program, progress);
        let result = pollster::block_on(job.run(&runner, suite));
        // After Ctrl-C the result is an error or an incomplete finding, and neither may be shown.
        interrupt::check()?;
        let mut finding = result?;

        // Advice on how to name the class for submitting can wait until the program passes.
        if finding.verdict() != Verdict::Accepted {
            build_hints.retain(|hint| *hint != Hint::JavaName);
        }
        finding.hints.extend(build_hints);
        Ok(finding)
    }

    /// Returns the words of a shell command that judges `sources` on the same inputs and under the
    /// same limits. `subcommand` is `judge` or `grade`.
    pub(crate) fn repeat_command(&self, subcommand: &str, sources: &[PathBuf]) -> Vec<String> {
        // For a site that is not like Baekjoon, keep the name that the user gave, since that name
        // also selects the site.
        let problem = if Site::is_like_baekjoon(self.site()) {
            self.problem().argument()
        } else {
            &self.named.name
        };
        let mut words = vec![format!("talchul {subcommand}"), quote(problem.as_ref())];
        for source in sources {
            words.push(quote(source.as_os_str()));
        }

        if let Some(path) = self.reference.path() {
            words.push(format!("--reference {}", quote(path.as_os_str())));
        }
        words.push(format!("--seed {}", self.seed));
        if let Some(count) = self.runs {
            words.push(format!("--runs {count}"));
        }
        for (flag, time) in [
            ("--search", self.search),
            ("--timeout", self.timeout),
            ("--time-limit", self.time_limit),
        ] {
            if let Some(time) = time {
                words.push(format!("{flag} {}", time.as_secs_f64()));
            }
        }
        if let Some(size) = self.memory_limit {
            words.push(format!("--memory-limit {}", exact_size(size)));
        }
        if let Some(standard) = self.standard {
            words.push(format!("--std {standard}").to_lowercase());
        }
        if let Some(lang) = self.lang {
            words.push(format!("--lang {lang:?}").to_lowercase());
        }
        words
    }
}

/// Writes a size as the value of a flag, without rounding it.
fn exact_size(Size(bytes): Size) -> String {
    const MEBIBYTE: usize = 1 << 20;
    if bytes.is_multiple_of(MEBIBYTE) {
        format!("{}MiB", bytes / MEBIBYTE)
    } else {
        format!("{bytes}B")
    }
}
