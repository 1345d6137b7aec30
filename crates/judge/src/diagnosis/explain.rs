//! Looks for the cause of a failure, in each of the ways that suit it.

use std::time::Duration;

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::diagnosis::diagnose::{self, NamedMistakes};
use crate::diagnosis::experiments;
use crate::diagnosis::growth::{self, Growth, Rate};
use crate::diagnosis::hints::{self, Hint};
use crate::diagnosis::line::SourceLine;
use crate::diagnosis::patterns::{self, Pattern, PatternKind};
use crate::diagnosis::suspects;
use crate::diagnosis::table::{self, DistanceTable};
use crate::levels::check::Verdict;
use crate::model::Mutant;
use crate::program::language::Language;
use crate::run::budget::Allowance;
use crate::run::runner::{Mode, Phase, Runner};
use crate::run::tester::{MOST_WAITS, Tester, Trial, Workarounds};
use crate::suite::{FixedTest, random_inputs};

/// With fewer failures on small boards, the large ones are surveyed too.
const FEW_FAILURES: usize = 10;
/// On so few cells, only a search that repeats itself comes near a limit.
const MODEST: usize = 2500;
/// With fewer trials, a mistake could not be told from a wider one.
const LEAST_SURVEY: usize = 40;
/// For the small boards of a wrong answer, on which a diagnosis rests.
const FULL_SURVEY: Allowance = Allowance {
    runs: 1000,
    time: Duration::from_secs(20),
};
/// For large boards, and for a crash, which has its line and can be slow.
const SHORT_SURVEY: Allowance = Allowance {
    runs: 300,
    time: Duration::from_secs(2),
};

/// All that is known of why a program fails.
#[derive(Debug, Default)]
pub(crate) struct Explanation {
    pub(crate) named_mistakes: Option<NamedMistakes>,
    pub(crate) patterns: Vec<Pattern>,
    pub(crate) line: Option<SourceLine>,
    pub(crate) table: Option<DistanceTable>,
    pub(crate) growth: Option<Growth>,
    /// What would let the judge look behind the failure.
    pub(crate) workarounds: Option<Workarounds>,
}

/// What there is to go on, besides the program's runs.
pub(crate) struct Inquiry<'a> {
    pub(crate) file: &'a str,
    pub(crate) source: &'a str,
    pub(crate) language: Option<Language>,
    pub(crate) tests: &'a [FixedTest],
    /// How many small tests to survey.
    pub(crate) sample: usize,
    /// Whether the failing input is the user's, so that no other may take its place.
    pub(crate) keeps_input: bool,
}

impl Inquiry<'_> {
    /// An input that shows the cause better may take the place of `failure`.
    pub(crate) async fn explain(
        &self,
        tester: &mut Tester<'_, impl Runner>,
        failure: &mut Trial,
    ) -> Result<(Explanation, Vec<Hint>)> {
        tester.enter(Phase::Explaining);
        let (mut hint, workarounds) =
            hints::of_run(tester, failure, self.source, self.tests).await?;
        let mut found = Explanation {
            workarounds,
            ..Explanation::default()
        };
        if found.workarounds.is_some() || hint == Some(Hint::MissingFile) {
            return Ok((found, hint.into_iter().collect()));
        }
        if let Some(mistake) = experiments::name(tester, failure, self.tests).await? {
            (found.named_mistakes, hint) = (Some(NamedMistakes::of(mistake)), None);
        }
        let mut survey = Vec::new();
        if hint == Some(Hint::TooMuchWork) {
            hint = hints::of_load(tester, failure, self.tests).await?.or(hint);
        }
        if hint == Some(Hint::TooMuchWork) {
            found.growth = growth::measure(tester, &failure.test.boards, self.tests).await?;
            // That hint is about positions that are met again and again.
            let is_small = failure
                .test
                .boards
                .iter()
                .all(|board| board.area() <= MODEST);
            let fits = found
                .growth
                .as_ref()
                .map_or(is_small, |it| it.rate >= Rate::Exponential);
            hint = hint.filter(|_| fits);
        } else if found.named_mistakes.is_none()
            && matches!(
                failure.verdict,
                Verdict::WrongAnswer | Verdict::RuntimeError
            )
        {
            survey = self.survey(tester, failure).await?;
            found.patterns = patterns::find(
                failure,
                &survey,
                &tester.outcomes.values().collect::<Vec<_>>(),
            );
            let mut mutants = Mutant::with_variants(tester.problem, self.language);
            // Some mutants always give one answer, but so do programs with a hundred other faults.
            let is_constant = found
                .patterns
                .iter()
                .any(|it| matches!(it.kind, PatternKind::Constant(_)));
            mutants.retain(|_| survey.len() >= LEAST_SURVEY && !is_constant);
            found.named_mistakes = diagnose::diagnose(tester, failure, &survey, &mutants).await?;
            if found.named_mistakes.is_none() {
                found.named_mistakes =
                    suspects::find(tester, failure, self.keeps_input, &survey, &mutants).await?;
            }
            found.table = table::measure(tester, failure).await?;
        }
        found.line = SourceLine::of_crash(failure, &survey, self.file, self.source);
        let mut hints = Vec::new();
        if !found
            .named_mistakes
            .as_ref()
            .is_some_and(NamedMistakes::is_certain)
        {
            hints.extend(hints::of_survey(tester, failure, &survey).await?);
            if found.line.is_none()
                && found.growth.is_none()
                && tester.runner.offers(Mode::Sanitized)
            {
                let run = tester.launch(Mode::Sanitized, &failure.test).await?;
                found.line = SourceLine::of_sanitizer(&run.stderr, failure, self.file, self.source);
                hint = found
                    .line
                    .as_ref()
                    .map_or(hint.clone(), |line| line.corrected(hint));
            }
        }
        Ok((found, hint.into_iter().chain(hints).collect()))
    }

    /// The program's trials on the small tests and more like them, and on the others if few fail.
    async fn survey(
        &self,
        tester: &mut Tester<'_, impl Runner>,
        failure: &Trial,
    ) -> Result<Vec<Trial>> {
        let (small, mut large): (Vec<_>, Vec<_>) =
            self.tests.iter().partition(|it| it.small_board().is_some());
        let runner = tester.runner;
        let more = random_inputs(tester.problem, 0, true, || runner.is_cancelled());
        let more = more.take(self.sample.saturating_sub(small.len()));
        let mut small: Vec<_> = small
            .into_iter()
            .take(self.sample)
            .map(|test| test.boards.clone())
            .collect();
        let mut seen: FxHashSet<_> = small.iter().cloned().collect();
        small.extend(more.filter(|boards| seen.insert(boards.clone())));
        let small: Vec<_> = small.iter().map(Vec::as_slice).collect();
        // Those that are large enough to fail alike come first, from the smallest up.
        let area = |test: &&FixedTest| test.boards[0].area();
        large.sort_by_key(|test| (area(test) < failure.test.boards[0].area(), area(test)));
        let large = large.into_iter().map(|test| &test.boards[..]).collect();
        let mut survey: Vec<Trial> = Vec::new();
        let for_small = if failure.verdict == Verdict::WrongAnswer {
            FULL_SURVEY
        } else {
            SHORT_SURVEY
        };
        for (inputs, allowance) in [(small, for_small), (large, SHORT_SURVEY)] {
            let budget = tester.budget(allowance);
            let mut waits = 0;
            let keep = |trial: Trial| {
                // A run that a browser could not judge is no evidence.
                if trial.verdict == Verdict::Undecided {
                    return true;
                }
                waits += usize::from(trial.verdict.is_resource_limit());
                survey.push(trial);
                waits < MOST_WAITS
            };
            tester.for_each(inputs.into_iter(), budget, keep).await?;
            if waits > 0 || survey.iter().filter(|trial| trial.fails()).count() >= FEW_FAILURES {
                break;
            }
        }
        Ok(survey)
    }
}
