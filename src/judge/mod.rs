//! The offline judge: finds an input on which a program fails, shrinks it, and names the mistake.
//!
//! | Step | Module |
//! |---|---|
//! | compile the program, and run it within limits | `program`, `run` |
//! | make inputs | `suite` |
//! | try them, and give a verdict on each | `examiner`, `check` |
//! | cut the first failing one down | `shrink` |
//! | compare the program with known wrong rules | `diagnose`, `model`, `hints` |
//! | tell the learner | `report` |

mod check;
mod diagnose;
mod examiner;
mod hints;
mod model;
mod program;
mod progress;
mod report;
mod run;
mod shrink;
mod suite;

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

pub(crate) use check::{Test, Verdict};
pub(crate) use program::Submission;
pub(crate) use report::{Lang, Report};
pub(crate) use run::Limits;

use crate::cli::host::interrupt;
use crate::level::Board;
use crate::level::Level;
use crate::problem::Problem;
use diagnose::{Diagnosis, Evidence};
use examiner::{Examiner, Trial};
use hints::Hint;
use program::Language;
use progress::{Progress, Stage};
use run::{Run, Usage};
use suite::Draft;

/// What to judge, and how.
pub(crate) struct Job {
    pub(crate) problem: &'static Problem,
    pub(crate) submission: Submission,
    pub(crate) limits: Limits,
    pub(crate) seed: u64,
    /// How long to search after the fixed tests, if not the usual time.
    pub(crate) search: Option<Duration>,
    /// The user's own inputs, with their names. Each keeps to the statement.
    pub(crate) own: Vec<(String, Vec<Level>)>,
    pub(crate) lang: Lang,
}

/// What the judge found.
pub(crate) struct Finding {
    pub(crate) verdict: Verdict,
    /// The inputs tried, up to and including the first that failed.
    tried: usize,
    /// The most that any of them took.
    peak: Usage,
    /// The compiler's run, if it refused the source.
    refusal: Option<Run>,
    pub(crate) counterexample: Option<Counterexample>,
    hints: Vec<Hint>,
}

/// An input on which the program fails.
pub(crate) struct Counterexample {
    pub(crate) trial: Trial,
    origin: Origin,
    /// Whether it is smaller than the input that first failed.
    was_shrunk: bool,
    pub(crate) diagnosis: Option<Diagnosis>,
}

/// Where an input comes from.
#[derive(Clone, Debug)]
enum Origin {
    /// With the name of its file.
    Own(String),
    /// With its place among the fixed tests.
    Fixed(usize),
    Search,
}

/// How much work suits a language, given how long its programs take to start.
struct Pace {
    /// How long a pass takes in all, unless the fixed tests leave under a second to search.
    pass: Duration,
    shrink: Duration,
    /// See [`Evidence::spread`].
    spread: usize,
}

impl Pace {
    fn of(language: Option<Language>) -> Self {
        let (pass, shrink, spread) = match language {
            Some(Language::Java | Language::Kotlin) => (45, 10, 80),
            Some(Language::Python | Language::JavaScript) => (20, 6, 100),
            _ => (4, 4, 300),
        };
        Self { pass: Duration::from_secs(pass), shrink: Duration::from_secs(shrink), spread }
    }
}

/// The problem's limits, with the allowance for the program's language.
pub(crate) fn usual_limits(problem: &Problem, submission: &Submission) -> Result<Limits> {
    let limits = stated_limits(problem)?;
    Ok(submission.language().map_or(limits, |language| language.allow(limits)))
}

fn stated_limits(problem: &Problem) -> Result<Limits> {
    let limits = problem.limits.with_context(|| {
        format!(
            "{problem} has no limits and no fixed input format, so it can be solved but not judged"
        )
    })?;
    let time = Duration::from_secs(limits.seconds.into());
    Ok(Limits { time, memory: u64::from(limits.megabytes) << 20 })
}

/// The fixed tests in order, each with a name that says what it is for.
pub(crate) fn fixed_tests(problem: &'static Problem) -> Result<Vec<(String, Test)>> {
    stated_limits(problem)?;
    let test = |(place, draft): (usize, Draft)| {
        Ok((format!("{:03}-{}", place + 1, draft.name), Test::new(problem, draft.boards)?))
    };
    suite::fixed(problem).into_iter().enumerate().map(test).collect()
}

impl Job {
    pub(crate) fn run(&self) -> Result<Finding> {
        // Ctrl-C must wait until the program is dead and its files are gone.
        let _tidy = interrupt::defer();
        let progress = Progress::new(self.lang);
        let problem = self.problem;
        let fixed = thread::spawn(move || suite::fixed(problem));
        let built = self.submission.build(self.limits, &|| progress.pulse());
        interrupt::check()?;
        let mut finding = Finding {
            verdict: Verdict::Accepted,
            tried: 0,
            peak: Usage::default(),
            refusal: None,
            counterexample: None,
            hints: Vec::new(),
        };
        let program = match built? {
            Ok(program) => program,
            Err(run) => {
                return Ok(Finding {
                    verdict: Verdict::CompileError,
                    refusal: Some(run),
                    ..finding
                });
            }
        };
        let fixed = fixed.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let mut examiner = Examiner::new(problem, &program, self.limits, &progress);
        let (tried, failure) = self.test(&mut examiner, &fixed, &progress)?;
        (finding.tried, finding.peak) = (tried, examiner.peak());
        if let Some((origin, trial)) = failure {
            progress.enter(Stage::Shrinking);
            let first = trial.test.boards.clone();
            let mut trial = self.shrink(&mut examiner, trial)?;
            progress.enter(Stage::Explaining);
            let diagnosis =
                self.explain(&examiner, &mut trial, &origin, &fixed, &mut finding.hints)?;
            let was_shrunk = trial.test.boards != first;
            finding.verdict = trial.verdict;
            finding.counterexample = Some(Counterexample { trial, origin, was_shrunk, diagnosis });
        } else if self.submission.has_unusual_java_name() {
            finding.hints.push(Hint::JavaName);
        }
        finding.hints.extend(examiner.was_unsteady.then_some(Hint::Unsteady));
        Ok(finding)
    }

    fn pace(&self) -> Pace {
        Pace::of(self.submission.language())
    }

    /// Tries inputs until one fails, and tells how many that took.
    fn test(
        &self,
        examiner: &mut Examiner,
        fixed: &[Draft],
        progress: &Progress,
    ) -> Result<(usize, Option<(Origin, Trial)>)> {
        let own = self.own.iter().map(|(name, levels)| {
            (Origin::Own(name.clone()), levels.iter().map(Board::of).collect())
        });
        let fixed = fixed
            .iter()
            .enumerate()
            .map(|(place, draft)| (Origin::Fixed(place), draft.boards.clone()));
        progress.enter(Stage::Testing(own.len() + fixed.len()));
        // The clock of the search starts when it is first asked for an input.
        let search = std::iter::once_with(|| {
            progress.enter(Stage::Searching);
            let left = self.pace().pass.saturating_sub(progress.elapsed());
            let time = self.search.unwrap_or(left.max(Duration::from_secs(1)));
            let start = Instant::now();
            suite::search(self.problem, self.seed).take_while(move |_| start.elapsed() < time)
        });
        let inputs =
            own.chain(fixed).chain(search.flatten().map(|boards| (Origin::Search, boards)));
        let mut drawn = 0;
        let numbered = inputs.fuse().map(|(origin, boards)| {
            drawn += 1;
            ((drawn, origin), boards)
        });
        Ok(match examiner.first(numbered, |trial| trial.verdict != Verdict::Accepted)? {
            Some(((number, origin), trial)) => (number, Some((origin, trial))),
            None => (drawn, None),
        })
    }

    /// Gives the trial of the smallest input found that fails in the same way.
    fn shrink(&self, examiner: &mut Examiner, mut failure: Trial) -> Result<Trial> {
        let verdict = failure.verdict;
        if verdict.is_about_cost() {
            return Ok(failure);
        }
        // From here on, a run that takes far longer has met another fault, and is not waited for.
        let patience = (failure.run.usage.time * 4).max(Duration::from_secs(1));
        examiner.limits.time = self.limits.time.min(patience);
        let (start, time) = (Instant::now(), self.pace().shrink);
        shrink::shrink(self.problem, failure.test.boards.clone(), |smaller| {
            let smaller = smaller.take_while(|_| start.elapsed() < time);
            let found = examiner.first(smaller, |trial| trial.verdict == verdict)?;
            Ok::<_, anyhow::Error>(found.map(|(place, trial)| {
                failure = trial;
                (place, failure.test.boards.clone())
            }))
        })?;
        Ok(failure)
    }

    fn explain(
        &self,
        examiner: &Examiner,
        failure: &mut Trial,
        origin: &Origin,
        fixed: &[Draft],
        hints: &mut Vec<Hint>,
    ) -> Result<Option<Diagnosis>> {
        hints.extend(hints::of_run(examiner, failure, self.submission.text(), fixed)?);
        if !matches!(failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
            || hints.contains(&Hint::MissingFile)
        {
            return Ok(None);
        }
        let (passed, untried) = fixed.split_at(match *origin {
            Origin::Own(_) => 0,
            Origin::Fixed(place) => place,
            Origin::Search => fixed.len(),
        });
        let evidence = Evidence { passed, untried, spread: self.pace().spread };
        let diagnosis = diagnose::diagnose(examiner, failure, &evidence)?;
        if diagnosis.is_none() {
            hints.extend(hints::of_pattern(examiner, failure, fixed)?);
        }
        Ok(diagnosis)
    }
}
