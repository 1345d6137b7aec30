//! What `judge` and `grade` share: their flags, and the way from a submission to a finding.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;

use super::pending_suite::PendingSuite;
use super::runner::{ProcessRunner, Progress};
use crate::budget::Budget;
use crate::host::shell::quote;
use crate::host::units::{seconds, size};
use crate::host::{interrupt, system_lang};
use crate::input::{Named, NamedParser};
use talchul_core::problem::Problem;
use talchul_judge::{Finding, Hint, Job, Phase, SearchLength, Site, Verdict, usual_limits};
use talchul_report::{Lang, Size};
use talchul_runner::program::{OwnFiles, Sandbox, Standard, Submission, Wishes};

const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Debug, Args)]
pub(super) struct Options {
    /// The problem's name, number or Korean title, or a file that ends in .toml
    #[arg(value_name = "PROBLEM", value_parser = NamedParser, hide_possible_values = true)]
    named: Named,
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
    pub(super) json: bool,
    #[arg(skip)]
    suite: PendingSuite,
}

impl Options {
    pub(super) fn problem(&self) -> &'static Problem {
        self.named.problem.as_judged()
    }

    /// The budget for reading one of the user's own inputs.
    pub(super) fn reading_budget(&self) -> Budget {
        Budget {
            timeout: Some(self.timeout.unwrap_or(TIMEOUT)),
            ..Budget::default()
        }
    }

    pub(super) fn lang(&self) -> Lang {
        self.lang.unwrap_or_else(system_lang)
    }

    fn site(&self) -> Option<Site> {
        Site::of(self.problem(), &self.named.name)
    }

    fn search(&self) -> SearchLength {
        match (self.runs, self.search) {
            (Some(count), _) => SearchLength::Inputs(count),
            (None, Some(time)) => SearchLength::Time(time),
            (None, None) => SearchLength::Usual,
        }
    }

    /// Fails if no program could be judged with these.
    pub(super) fn check(&self) -> Result<()> {
        ensure!(
            self.time_limit != Some(Duration::ZERO),
            "--time-limit must be more than 0 seconds"
        );
        ensure!(
            self.timeout != Some(Duration::ZERO),
            "--timeout must be more than 0 seconds"
        );
        usual_limits(self.problem(), None, None).map(drop)
    }

    pub(super) fn job(&self, submission: &Submission) -> Result<Job> {
        let (problem, site, language) = (self.problem(), self.site(), submission.language());
        let mut limits = usual_limits(problem, site, language)?;
        limits.time = self.time_limit.unwrap_or(limits.time);
        limits.memory = self
            .memory_limit
            .map_or(limits.memory, |size| size.0 as u64);
        let (file, source) = submission.file();
        Ok(Job {
            problem,
            site,
            program: submission.name(),
            language,
            file,
            source: source.into(),
            limits,
            seed: self.seed,
            search: self.search(),
            timeout: self.timeout.unwrap_or(TIMEOUT),
            is_graded: false,
            own: Vec::new(),
            lang: self.lang(),
        })
    }

    /// Builds the program, and judges it. [`Wishes`] says what `own_files` and `sandbox` do.
    pub(super) fn judge(
        &self,
        job: &Job,
        submission: &Submission,
        own_files: Option<&OwnFiles>,
        sandbox: Option<&Arc<Sandbox>>,
    ) -> Result<Finding> {
        // Ctrl-C must wait until the program is dead and its files are gone.
        let _cleanup = interrupt::defer();
        let problem = job.problem;
        let progress = Arc::new(Progress::new(job.lang));
        self.suite.start(problem);
        let (limits, standard, is_for_baekjoon) =
            (job.limits, self.standard, Site::is_like_baekjoon(job.site));
        let built = submission.build(
            problem,
            Wishes {
                limits,
                standard,
                is_for_baekjoon,
                own_files,
                sandbox,
                cancelled: &|| progress.tick(),
            },
        );
        interrupt::check()?;
        let program = match built? {
            Ok(program) => Arc::new(program),
            Err(output) => return job.refused(output),
        };
        progress.enter(Phase::MakingTests, 0);
        let suite = self.suite.wait(problem, || {
            progress.tick() || progress.elapsed() >= job.timeout
        })?;
        interrupt::check()?;
        let Some(suite) = suite else {
            return Ok(Finding::untried());
        };
        let hints = program.hints().to_vec();
        let mut finding = pollster::block_on(job.run(&ProcessRunner { program, progress }, suite))?;
        // Ctrl-C also ends the making of inputs, after which the finding is incomplete.
        interrupt::check()?;
        // How to submit it can wait until it passes.
        let passes = finding.verdict() == Verdict::Accepted;
        finding.hints.extend(
            hints
                .into_iter()
                .filter(|hint| passes || *hint != Hint::JavaName),
        );
        Ok(finding)
    }

    /// The words of a `command` that judges `sources` on the same inputs under the same limits.
    pub(super) fn repeat(&self, command: &str, sources: &[PathBuf]) -> Vec<String> {
        let problem = if Site::is_like_baekjoon(self.site()) {
            self.problem().argument()
        } else {
            &self.named.name
        };
        let mut words = vec![format!("talchul {command}"), quote(problem.as_ref())];
        words.extend(sources.iter().map(|path| quote(path.as_os_str())));
        words.push(format!("--seed {}", self.seed));
        words.extend(self.runs.map(|count| format!("--runs {count}")));
        for (flag, time) in [
            ("search", self.search),
            ("timeout", self.timeout),
            ("time-limit", self.time_limit),
        ] {
            words.extend(time.map(|time| format!("--{flag} {}", time.as_secs_f64())));
        }
        words.extend(
            self.memory_limit
                .map(|Size(bytes)| match bytes % (1 << 20) {
                    0 => format!("--memory-limit {}MiB", bytes >> 20),
                    _ => format!("--memory-limit {bytes}B"),
                }),
        );
        words.extend(
            self.standard
                .map(|standard| format!("--std {standard}").to_lowercase()),
        );
        words.extend(
            self.lang
                .map(|lang| format!("--lang {lang:?}").to_lowercase()),
        );
        words
    }
}
