//! One judging from start to end: test, shrink, explain.

use std::cmp::Ordering;
use std::time::Duration;

use anyhow::Result;

use crate::diagnosis::explain::{Explanation, Inquiry};
use crate::diagnosis::growth::{self, Rate};
use crate::diagnosis::hints::Hint;
use crate::diagnosis::line::SourceLine;
use crate::levels::check::{Test, Verdict};
use crate::levels::shrink::Shrinker;
use crate::program::function;
use crate::program::lack::Subject;
use crate::program::language::Language;
use crate::program::site::Site;
use crate::run::budget::{Allowance, Budget};
use crate::run::calls;
use crate::run::runner::{BrowserLimit, Limits, Mode, Phase, Runner, Usage};
use crate::run::tester::{Hindrance, MOST_WAITS, Tester, Trial, Workarounds};
use crate::suite::{self, FixedTest, Suite};
use talchul_core::level::{Board, Level};
use talchul_core::problem::Problem;
use talchul_report::Lang;

/// How many inputs a pass meets, unless they take long.
const LEAST_INPUTS: usize = 1000;
/// How many runs may go into making a failing input smaller.
const SHRINKING_RUNS: usize = 2000;
/// How many runs may go into finding the one case of an input that passes a limit.
const SPLITTING_RUNS: usize = 1000;

/// How far to search for a failure after the fixed tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchLength {
    /// For a few seconds, depending on the language.
    Usual,
    /// For this long.
    Time(Duration),
    /// Until this many inputs have been tried, the fixed tests included. The clock then limits
    /// nothing but through [`Job::timeout`], so the finding is the same on every computer.
    Inputs(usize),
}

/// What to judge, and how.
#[derive(Debug)]
pub struct Job {
    pub problem: &'static Problem,
    /// The online judge whose limits these are.
    pub site: Option<Site>,
    /// What the report calls the program.
    pub program: String,
    pub language: Option<Language>,
    /// The name of the program's file as its errors have it, and its text. Both may be empty.
    pub file: String,
    pub source: String,
    pub limits: Limits,
    pub seed: u64,
    pub search: SearchLength,
    /// No fixed test is started later than this.
    pub timeout: Duration,
    /// Whether it is one of a class, who all get the same inputs, and a [`Tally`].
    pub is_graded: bool,
    /// The user's own inputs, with their names. Each keeps to the statement.
    pub own: Vec<(String, Vec<Level>)>,
    pub lang: Lang,
}

/// What the judge found. The default is a pass with no input tried.
#[derive(Debug, Default)]
pub struct Finding {
    /// The inputs tried, up to and including the first that failed.
    pub tried: usize,
    /// Whether the time ran out before all the fixed tests were tried, with none failed.
    pub is_cut_short: bool,
    /// Whether warm runs were used to the end.
    pub was_warm: bool,
    pub tally: Option<Tally>,
    /// The most that any cold run took.
    pub peak: Usage,
    /// What the compiler printed, if it refused the source.
    pub compiler_output: Option<String>,
    pub counterexample: Option<Counterexample>,
    /// Why a browser gives no verdict, though no input failed.
    pub hindrance: Option<Hindrance>,
    /// Whether the program ran in a browser, so that its times are those on the clock.
    pub(crate) is_from_browser: bool,
    pub hints: Vec<Hint>,
    pub(crate) explanation: Explanation,
    /// What is found once a fault on the surface is worked around.
    pub(crate) behind: Option<Box<crate::finding::Behind>>,
}

impl Finding {
    /// That of a source which the compiler refused.
    #[must_use]
    pub fn refused(compiler_output: String) -> Self {
        Self {
            compiler_output: Some(compiler_output),
            ..Self::default()
        }
    }

    /// That of a program whose time ran out before the fixed tests were made.
    #[must_use]
    pub fn untried() -> Self {
        Self {
            is_cut_short: true,
            ..Self::default()
        }
    }

    /// Only a program that was right on every fixed test is accepted.
    #[must_use]
    pub fn verdict(&self) -> Verdict {
        match (&self.compiler_output, &self.counterexample) {
            (Some(_), _) => Verdict::CompileError,
            (None, Some(failure)) => failure.trial.verdict,
            (None, None) if self.is_cut_short || self.hindrance.is_some() => Verdict::Undecided,
            (None, None) => Verdict::Accepted,
        }
    }
}

/// How a program does on the fixed tests.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Tally {
    pub passed: usize,
    /// Fewer than all, if it is slow.
    pub run: usize,
    pub all: usize,
}

/// An input on which the program fails.
#[derive(Debug)]
pub struct Counterexample {
    pub trial: Trial,
    /// The name of the user's own input that it comes from, if it does.
    pub(crate) own: Option<String>,
    /// How its size compares with that of the input that first failed, unless it is that input.
    pub(crate) size: Option<Ordering>,
}

/// How much work suits a program, given how long it takes to start.
struct Effort {
    /// How long a pass takes in all, unless the fixed tests leave under a second to search.
    pass: Duration,
    shrink: Allowance,
    /// See [`Inquiry::sample`].
    sample: usize,
}

impl Job {
    /// Judges the program that `runner` runs. `suite` must be that of the job's problem.
    ///
    /// # Errors
    ///
    /// If the runner fails, or the suite is empty. A [`Lack`](super::Lack) if the program fails
    /// for want of something that this computer does not have.
    pub async fn run(&self, runner: &impl Runner, suite: &Suite) -> Result<Finding> {
        self.find(runner, suite.tests()?, Workarounds::default())
            .await
    }

    /// The finding on a source that the compiler refused with this `output`.
    ///
    /// # Errors
    ///
    /// A [`Lack`](super::Lack) if the site's compiler may well take the source.
    pub fn refused(&self, output: String) -> Result<Finding> {
        self.check_for_lack(&output)?;
        Ok(Finding::refused(output))
    }

    fn check_for_lack(&self, output: &str) -> Result<()> {
        let source = function::submitted(self.problem, &self.source);
        let subject = Subject {
            problem: self.problem,
            site: self.site,
            language: self.language,
            source: &source,
            lang: self.lang,
        };
        Ok(subject.check(output)?)
    }

    async fn find(
        &self,
        runner: &impl Runner,
        tests: &[FixedTest],
        workarounds: Workarounds,
    ) -> Result<Finding> {
        let tester = &mut Tester::new(self.problem, runner, self.limits, workarounds);
        tester.obeys_clock = !matches!(self.search, SearchLength::Inputs(_));
        let mut finding = Finding {
            is_from_browser: runner.is_in_browser(),
            ..Finding::default()
        };
        let mut failure = self.test(tester, tests, &mut finding).await?;
        if let Some(first) = &failure {
            self.check_for_lack(&first.run.stderr)?;
        } else if !finding.is_cut_short {
            failure = self
                .test_in_one_process(tester, tests, &mut finding)
                .await?;
            finding.tried += usize::from(failure.is_some());
        }
        (finding.peak, finding.was_warm) = (tester.peak.0, tester.is_warm);
        if self.is_graded && tester.workarounds == Workarounds::default() {
            finding.tally = Some(
                self.tally(tester, tests, finding.tried, failure.as_ref())
                    .await?,
            );
        }
        let is_series = |trial: &mut Trial| {
            function::shares_a_process(self.problem) && trial.test.boards.len() > 1
        };
        if let Some(trial) = failure.take_if(is_series) {
            finding.hints.push(Hint::StateBetweenCalls);
            finding.explanation.line = SourceLine::of_crash(&trial, &[], &self.file, &self.source);
            finding.counterexample = Some(Counterexample {
                trial,
                own: None,
                size: None,
            });
        } else if let Some(first) = failure {
            let own = self
                .own
                .get(finding.tried - 1)
                .filter(|_| tester.workarounds.answer_at.is_none());
            let own = own.map(|(name, _)| name.clone());
            // With cores to spare, the second build is made while the input shrinks. With few, it
            // would slow that down, and most failures are explained without it.
            let builds_early = runner.offers(Mode::Sanitized) && runner.parallelism() > 2;
            let sanitizing = builds_early.then(|| tester.launch(Mode::Sanitized, &first.test));
            let (boards, mut trial) =
                (first.test.boards.clone(), self.shrink(tester, first).await?);
            let (file, source, language) = (&*self.file, &*self.source, self.language);
            let (sample, keeps_input) = (self.effort(tester).sample, own.is_some());
            let inquiry = Inquiry {
                file,
                source,
                language,
                tests,
                sample,
                keeps_input,
            };
            (finding.explanation, finding.hints) = inquiry.explain(tester, &mut trial).await?;
            drop(sanitizing);
            self.check_for_lack(&trial.run.stderr)?;
            let size = |boards: &[Board]| {
                (
                    boards.len(),
                    boards.iter().map(Board::size).collect::<Vec<_>>(),
                )
            };
            let size =
                (trial.test.boards != boards).then(|| size(&trial.test.boards).cmp(&size(&boards)));
            finding.counterexample = Some(Counterexample { trial, own, size });
        } else if finding.is_from_browser {
            // A browser measures too little to tell whether a pass is near a limit.
            finding.hindrance = tester.hindrance.take();
        } else if finding.peak.time > self.limits.time / 2
            || finding.peak.memory > self.limits.memory / 8 * 7
        {
            finding.hints.push(Hint::NearLimit);
            let slowest = std::mem::take(&mut tester.peak.1);
            let growth = growth::measure(tester, &slowest, tests).await?;
            finding.explanation.growth = growth.filter(|it| it.rate != Rate::Sudden);
        }
        finding
            .hints
            .extend(tester.was_flaky.then_some(Hint::Flaky));
        if let Some(more) = finding.explanation.workarounds.take() {
            let behind = Box::pin(self.find(runner, tests, more.clone())).await?;
            // Debug output alone can be what passes a limit.
            let is_limit =
                behind.verdict().is_resource_limit() || behind.verdict() == Verdict::OutputLimit;
            let is_same = behind.hints.contains(&Hint::DebugOutput);
            finding.behind = (more.answer_at.is_none() || !(is_limit || is_same)).then(|| {
                crate::finding::Behind {
                    workarounds: more,
                    finding: behind,
                }
                .into()
            });
        }
        Ok(finding)
    }

    fn effort(&self, tester: &Tester<'_, impl Runner>) -> Effort {
        // A browser too keeps its runtime from one run to the next.
        let starts_quickly = tester.is_warm || tester.runner.is_in_browser();
        let (pass, shrink, sample) = match self.language {
            _ if starts_quickly => (4, 4, 300),
            Some(Language::Java | Language::Kotlin) => (45, 10, 80),
            Some(Language::Python | Language::PyPy | Language::JavaScript) => (20, 6, 100),
            _ => (4, 4, 300),
        };
        let shrink = Allowance {
            runs: SHRINKING_RUNS,
            time: Duration::from_secs(shrink),
        };
        Effort {
            pass: Duration::from_secs(pass),
            shrink,
            sample,
        }
    }

    /// Tries the user's inputs, the fixed tests and random ones until one fails, and counts them.
    async fn test(
        &self,
        tester: &mut Tester<'_, impl Runner>,
        tests: &[FixedTest],
        finding: &mut Finding,
    ) -> Result<Option<Trial>> {
        // Among debug output, only the answer to one small board can be found.
        let is_picky = tester.workarounds.answer_at.is_some();
        let tests = tests
            .iter()
            .filter(|test| !is_picky || test.small_board().is_some());
        let own = self
            .own
            .iter()
            .map(|(_, levels)| levels.iter().map(Board::of).collect());
        let own = own.filter(|_| !is_picky);
        tester.enter(Phase::Testing(self.own.len() + tests.clone().count()));
        let all = (1..).zip(own.chain(tests.map(|test| test.boards.clone())));
        let mut known = all.clone();
        let counted = known.by_ref().inspect(|_| finding.tried += 1);
        let mut found = tester
            .first_failure(counted, Budget::until(self.timeout))
            .await?;
        if found.is_none() {
            finding.is_cut_short = known.next().is_some();
            let number = |trial: &Trial| {
                all.clone()
                    .find(|it| it.1 == trial.test.boards)
                    .map(|it| it.0)
            };
            found = tester
                .remeasure()
                .await?
                .map(|trial| (number(&trial).unwrap_or(finding.tried), trial));
        }
        if found.is_none() && !finding.is_cut_short {
            tester.enter(Phase::Searching);
            let runner = tester.runner;
            let random =
                suite::random_inputs(self.problem, self.seed, is_picky, || runner.is_cancelled());
            let wanted = match self.search {
                SearchLength::Inputs(count) => count,
                SearchLength::Usual | SearchLength::Time(_) => LEAST_INPUTS,
            };
            let lacking = wanted.saturating_sub(finding.tried);
            let mut random = (finding.tried + 1..)
                .zip(random)
                .inspect(|_| finding.tried += 1);
            let [soft, hard] = self.search_deadlines(tester).map(Budget::until);
            found = tester
                .first_failure(random.by_ref().take(lacking), hard)
                .await?;
            if found.is_none() {
                found = tester.first_failure(random, soft).await?;
            }
        }
        finding.is_cut_short &= found.is_none();
        Ok(found.map(|(number, trial)| {
            finding.tried = number;
            trial
        }))
    }

    /// Calls a function on many inputs in one process, if its site does. Gives the trial of a short
    /// series whose last input fails only there, or else of an input that fails alone.
    async fn test_in_one_process(
        &self,
        of_single_calls: &mut Tester<'_, impl Runner>,
        tests: &[FixedTest],
        finding: &mut Finding,
    ) -> Result<Option<Trial>> {
        // A command is a whole program, which reads the arguments of one call.
        if !function::shares_a_process(self.problem) || self.source.is_empty() {
            return Ok(None);
        }
        // It has a tester of its own, since what a series uses is no measure of one call.
        let workarounds = of_single_calls.workarounds.clone();
        let mut tester = Tester::new(
            self.problem,
            of_single_calls.runner,
            self.limits,
            workarounds,
        );
        tester.obeys_clock = of_single_calls.obeys_clock;
        let own = self
            .own
            .iter()
            .flat_map(|(_, levels)| levels)
            .map(Board::of);
        let boards = calls::series(own.collect(), tests);
        let outcome = calls::try_series(&mut tester, &boards, Budget::until(self.timeout)).await?;
        of_single_calls.was_flaky |= tester.was_flaky;
        // The limits on time and memory are for one call, so they do not hinder a series.
        let hindrance = tester.hindrance.take_if(|hindrance| {
            matches!(
                hindrance.obstacle,
                BrowserLimit::Stack | BrowserLimit::Library
            )
        });
        of_single_calls.hindrance = of_single_calls.hindrance.take().or(hindrance);
        let mut series = match outcome {
            calls::Outcome::Fails(trial) => *trial,
            calls::Outcome::Right => return Ok(None),
            calls::Outcome::CutShort => {
                finding.is_cut_short = true;
                return Ok(None);
            }
        };

        if !series.verdict.is_resource_limit() {
            series = self.shrink(&mut tester, series).await?;
            tester.limits = self.limits;
            series = tester
                .one(Test::new(self.problem, calls::up_to_failure(&series))?)
                .await?;
        }
        let last = &series.test.boards[series.test.boards.len() - 1..];
        let alone = of_single_calls.one(Test::new(self.problem, last)?).await?;
        if [alone.verdict, series.verdict].contains(&Verdict::Undecided) {
            return Ok(None);
        }
        if alone.fails() {
            return Ok(Some(alone));
        }
        if !series.fails() || series.test.boards.len() == 1 {
            of_single_calls.was_flaky = true;
            return Ok(None);
        }
        Ok(Some(series))
    }

    /// When the search ends: if it has met enough inputs, and at any rate.
    fn search_deadlines(&self, tester: &Tester<'_, impl Runner>) -> [Duration; 2] {
        let (now, pass, second) = (
            tester.elapsed(),
            self.effort(tester).pass,
            Duration::from_secs(1),
        );
        match self.search {
            SearchLength::Time(search) => [now.saturating_add(search); 2],
            SearchLength::Inputs(_) => [now, self.timeout],
            SearchLength::Usual if self.is_graded => [now, self.timeout],
            SearchLength::Usual => {
                [pass, pass + 3 * second / 2].map(|end| end.min(self.timeout).max(now + second))
            }
        }
    }

    /// Goes on with the fixed tests that come after the `tried` inputs.
    async fn tally(
        &self,
        tester: &mut Tester<'_, impl Runner>,
        tests: &[FixedTest],
        tried: usize,
        failure: Option<&Trial>,
    ) -> Result<Tally> {
        let (run, all) = (tried.saturating_sub(self.own.len()), tests.len());
        let failed = usize::from(failure.is_some() && (1..=all).contains(&run));
        let mut tally = Tally {
            passed: run.min(all) - failed,
            run: run.min(all),
            all,
        };
        let Some(failure) = failure else {
            return Ok(tally);
        };
        tester.compare_warm(failure).await?;
        let (rest, mut waits) = (
            &tests[tally.run..],
            usize::from(failure.verdict.is_resource_limit()),
        );
        let count = |trial: Trial| {
            tally.run += 1;
            tally.passed += usize::from(!trial.fails());
            waits += usize::from(trial.verdict.is_resource_limit());
            waits < MOST_WAITS
        };
        let inputs = rest.iter().map(|test| &test.boards[..]);
        tester
            .for_each(inputs, Budget::until(self.timeout), count)
            .await?;
        Ok(tally)
    }

    /// Gives the cold trial of the smallest input found that fails in the same way.
    async fn shrink(&self, tester: &mut Tester<'_, impl Runner>, first: Trial) -> Result<Trial> {
        tester.enter(Phase::Shrinking);
        if first.verdict.is_resource_limit() {
            // Only the other cases can go, if one is enough.
            let cases = first
                .test
                .boards
                .iter()
                .filter(|_| first.test.boards.len() > 1);
            let budget = tester.budget(Allowance {
                runs: SPLITTING_RUNS,
                time: self.limits.time,
            });
            let alone = tester
                .first_failure(cases.map(|case| ((), vec![case.clone()])), budget)
                .await?;
            return Ok(alone.map_or(first, |it| it.1));
        }
        // From here on, a run that takes far longer has met another fault, and is not waited for.
        let patience = (first.run.usage.time * 4).max(Duration::from_secs(1));
        tester.limits.time = self.limits.time.min(patience);
        tester.compare_warm(&first).await?;
        let sieved = self.cut_down(tester, first.clone()).await?;
        let cold = tester.one(sieved.test).await?;
        if cold.verdict == first.verdict {
            return Ok(cold);
        }
        tester.stop_sieving();
        self.cut_down(tester, first).await
    }

    async fn cut_down(
        &self,
        tester: &mut Tester<'_, impl Runner>,
        mut best: Trial,
    ) -> Result<Trial> {
        let budget = tester.budget(self.effort(tester).shrink);
        let verdict = best.verdict;
        let mut shrinker = Shrinker::new(self.problem, best.test.boards.clone());
        while let Some((cut, trial)) = {
            tester
                .first_with(shrinker.candidates(), budget, verdict)
                .await?
        } {
            shrinker.accept(cut, trial.test.boards.clone());
            best = trial;
        }
        Ok(best)
    }
}
