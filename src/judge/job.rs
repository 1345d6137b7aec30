//! One judging from start to end: test, shrink, explain.

use std::time::Duration;

use anyhow::{Context, Result};

use super::check::Verdict;
use super::diagnose::{self, Diagnosis, Evidence};
use super::experiments;
use super::hints::{self, Hint};
use super::language::Language;
use super::runner::{Limits, Phase, Runner, Usage};
use super::shrink::Shrinker;
use super::suite::{self, FixedTest, Suite};
use super::tester::{Tester, Trial};
use crate::level::{Board, Level};
use crate::problem::Problem;
use crate::report::Lang;

/// What to judge, and how.
#[derive(Debug)]
pub struct Job {
    pub problem: &'static Problem,
    /// What the report calls the program.
    pub program: String,
    pub language: Option<Language>,
    /// The program's text, or nothing if that is not known.
    pub source: String,
    pub limits: Limits,
    pub seed: u64,
    /// How long to search after the fixed tests, if not the usual time.
    pub search: Option<Duration>,
    /// The user's own inputs, with their names. Each keeps to the statement.
    pub own: Vec<(String, Vec<Level>)>,
    pub lang: Lang,
}

/// What the judge found. The default is a pass with no input tried.
#[derive(Debug, Default)]
pub struct Finding {
    /// The inputs tried, up to and including the first that failed.
    pub tried: usize,
    /// The most that any of them took.
    pub peak: Usage,
    /// What the compiler printed, if it refused the source.
    pub compiler_output: Option<String>,
    pub counterexample: Option<Counterexample>,
    pub hints: Vec<Hint>,
}

impl Finding {
    #[must_use]
    pub fn verdict(&self) -> Verdict {
        match (&self.compiler_output, &self.counterexample) {
            (Some(_), _) => Verdict::CompileError,
            (None, Some(failure)) => failure.trial.verdict,
            (None, None) => Verdict::Accepted,
        }
    }
}

/// An input on which the program fails.
#[derive(Debug)]
pub struct Counterexample {
    pub trial: Trial,
    /// The name of the user's own input that it comes from, if it does.
    pub(super) own: Option<String>,
    /// Whether it is smaller than the input that first failed.
    pub(super) was_shrunk: bool,
    pub(super) diagnosis: Option<Diagnosis>,
}

/// How much work suits a language, given how long its programs take to start.
struct Effort {
    /// How long a pass takes in all, unless the fixed tests leave under a second to search.
    pass: Duration,
    shrink: Duration,
    /// See [`Evidence::sample`].
    sample: usize,
}

/// The problem's limits, with the allowance for the program's language.
///
/// # Errors
///
/// If the problem cannot be judged.
pub fn usual_limits(problem: &Problem, language: Option<Language>) -> Result<Limits> {
    let stated = problem.as_judged().limits.with_context(|| {
        format!("{problem} can be solved but not judged; give its file [limits], and sizes under [promises]")
    })?;
    let limits = Limits { time: stated.time, memory: u64::from(stated.megabytes) << 20 };
    let allowed = language.map_or(limits, |language| language.allow(limits));
    Ok(Limits { time: if stated.same_time { limits.time } else { allowed.time }, ..allowed })
}

impl Job {
    /// Judges the program that `runner` runs. `suite` must be that of the job's problem.
    ///
    /// # Errors
    ///
    /// If the runner fails, or the suite is empty.
    pub async fn run(&self, runner: &impl Runner, suite: &Suite) -> Result<Finding> {
        let tests = suite.tests()?;
        let tester = &mut Tester::new(self.problem, runner, self.limits);
        let (tried, failure) = self.test(tester, tests).await?;
        let mut finding = Finding { tried, peak: tester.peak, ..Finding::default() };
        if let Some(first) = failure {
            let boards = first.test.boards.clone();
            let mut trial = self.shrink(tester, first).await?;
            let passed = (tried - 1).saturating_sub(self.own.len()).min(tests.len());
            let diagnosis =
                self.explain(tester, &mut trial, tests, passed, &mut finding.hints).await?;
            let own = self.own.get(tried - 1).map(|(name, _)| name.clone());
            let was_shrunk = trial.test.boards != boards;
            finding.counterexample = Some(Counterexample { trial, own, was_shrunk, diagnosis });
        }
        finding.hints.extend(tester.was_flaky.then_some(Hint::Flaky));
        Ok(finding)
    }

    fn effort(&self) -> Effort {
        let (pass, shrink, sample) = match self.language {
            Some(Language::Java | Language::Kotlin) => (45, 10, 80),
            Some(Language::Python | Language::JavaScript) => (20, 6, 100),
            _ => (4, 4, 300),
        };
        Effort { pass: Duration::from_secs(pass), shrink: Duration::from_secs(shrink), sample }
    }

    /// Tries the user's inputs, the fixed tests and random ones until one fails, and counts them.
    async fn test(
        &self,
        tester: &mut Tester<'_, impl Runner>,
        tests: &[FixedTest],
    ) -> Result<(usize, Option<Trial>)> {
        let fails = |trial: &Trial| trial.verdict != Verdict::Accepted;
        let own = self.own.iter().map(|(_, levels)| levels.iter().map(Board::of).collect());
        let known = own.chain(tests.iter().map(|test| test.boards.clone()));
        let mut tried = self.own.len() + tests.len();
        tester.enter(Phase::Testing(tried));
        let mut found = tester.first((1..).zip(known), Duration::MAX, fails).await?;
        if found.is_none() {
            tester.enter(Phase::Searching);
            let now = tester.elapsed();
            let usual = self.effort().pass.saturating_sub(now).max(Duration::from_secs(1));
            let deadline = now.saturating_add(self.search.unwrap_or(usual));
            let random = (tried + 1..).zip(suite::random_inputs(self.problem, self.seed));
            found = tester.first(random.inspect(|_| tried += 1), deadline, fails).await?;
        }
        Ok(found.map_or((tried, None), |(number, trial)| (number, Some(trial))))
    }

    /// Gives the trial of the smallest input found that fails in the same way.
    async fn shrink(&self, tester: &mut Tester<'_, impl Runner>, mut best: Trial) -> Result<Trial> {
        let verdict = best.verdict;
        if verdict.is_resource_limit() {
            return Ok(best);
        }
        tester.enter(Phase::Shrinking);
        // From here on, a run that takes far longer has met another fault, and is not waited for.
        let patience = (best.run.usage.time * 4).max(Duration::from_secs(1));
        tester.limits.time = self.limits.time.min(patience);
        let deadline = tester.elapsed() + self.effort().shrink;
        let mut shrinker = Shrinker::new(self.problem, best.test.boards.clone());
        let fails = |trial: &Trial| trial.verdict == verdict;
        while let Some((cut, trial)) =
            { tester.first(shrinker.candidates(), deadline, fails).await? }
        {
            shrinker.accept(cut, trial.test.boards.clone());
            best = trial;
        }
        Ok(best)
    }

    /// Looks for the cause of a failure that came after `passed` of the fixed `tests`.
    async fn explain(
        &self,
        tester: &mut Tester<'_, impl Runner>,
        failure: &mut Trial,
        tests: &[FixedTest],
        passed: usize,
        hints: &mut Vec<Hint>,
    ) -> Result<Option<Diagnosis>> {
        tester.enter(Phase::Explaining);
        hints.extend(hints::of_run(tester, failure, &self.source, tests).await?);
        if hints.contains(&Hint::MissingFile) {
            return Ok(None);
        }
        if let Some(mistake) = experiments::name(tester, failure, tests).await? {
            hints.clear();
            return Ok(Some(Diagnosis { mistake, mistaken_route: None }));
        }
        if !matches!(failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
            return Ok(None);
        }
        let (passed, untried) = tests.split_at(passed);
        let evidence = Evidence { passed, untried, sample: self.effort().sample };
        let diagnosis = diagnose::diagnose(tester, failure, &evidence).await?;
        if diagnosis.is_none() {
            hints.extend(hints::of_pattern(tester, failure, tests).await?);
        }
        Ok(diagnosis)
    }
}
