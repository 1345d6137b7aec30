//! What each kind of diagnosis is given, and what it gives back.
//!
//! The [`Inquiry`] is fixed for the whole diagnosis. The [`Evidence`] grows as [`Clue`]s are added.
//! Without their type parameters, all three are those of an escape.

use talchul_core::problem::Problem;

use super::{DistanceTable, Growth, NamedMistakes, Pattern, SourceLine, WrongTable};
use crate::hint::Hint;
use crate::job::Job;
use crate::levels::LevelTest;
use crate::problem::{FixedTest, JudgedProblem};
use crate::run::{Trial, Workarounds};

/// The inputs of a diagnosis that do not change: the job, its tests and a few settings.
pub(crate) struct Inquiry<'a, P: JudgedProblem = &'static Problem> {
    pub(crate) job: &'a Job,
    /// The job's problem, as the judge sees it.
    pub(crate) problem: P,
    /// The problem's fixed tests.
    pub(crate) tests: &'a [FixedTest<P::Board>],
    /// How many small tests the *survey* runs. The survey shows where else the program fails.
    pub(crate) survey_size: usize,
    /// The name of the user's own input, if the failure was first found on one.
    pub(crate) own_input: Option<&'a str>,
}

impl<'a, P: JudgedProblem> Inquiry<'a, P> {
    /// The boards of those fixed tests that consist of one small board, in the order of the tests.
    pub(super) fn small_boards(&self) -> impl Iterator<Item = &'a P::Board> + use<'a, P> {
        self.tests.iter().filter_map(FixedTest::small_board)
    }
}

/// One thing that a kind of diagnosis has found out.
pub(crate) enum Clue<T = LevelTest> {
    /// The best guess at why the failing run failed. It replaces any earlier guess.
    MainHint(Hint),
    /// The earlier guess is wrong, or something more exact has been found.
    MainHintRuledOut,
    /// A hint from comparing the failing input with other inputs.
    ExtraHint(Hint),
    /// The fault is in reading or printing. With these workarounds, the judge can look for other
    /// faults.
    Workarounds(Workarounds),
    /// The program's trials on many inputs, for later kinds of diagnosis to study.
    Survey(Vec<Trial<T>>),
    /// A trial that shows the cause better than the failing one, and takes its place.
    ClearerFailure(Box<Trial<T>>),
    Mistakes(NamedMistakes),
    Pattern(Pattern),
    Line(SourceLine),
    Table(DistanceTable),
    WrongTable(WrongTable),
    Growth(Growth),
}

/// All that the diagnosis has found so far. [`Clue`] describes each part.
pub(crate) struct Evidence<T = LevelTest> {
    /// The failing trial that the report will show.
    pub(crate) failure: Trial<T>,
    pub(crate) explanation: Explanation,
    pub(super) main_hint: Option<Hint>,
    extra_hints: Vec<Hint>,
    /// This is `None` if no survey was made, because the program neither crashed nor gave a wrong
    /// answer, or because its mistake was already certain.
    pub(super) survey: Option<Vec<Trial<T>>>,
}

impl<T> Evidence<T> {
    pub(super) fn about(failure: Trial<T>) -> Self {
        Self {
            failure,
            explanation: Explanation::default(),
            main_hint: None,
            extra_hints: Vec::new(),
            survey: None,
        }
    }

    pub(super) fn add(&mut self, clues: Vec<Clue<T>>) {
        let explanation = &mut self.explanation;
        for clue in clues {
            match clue {
                Clue::MainHint(hint) => self.main_hint = Some(hint),
                Clue::MainHintRuledOut => self.main_hint = None,
                Clue::ExtraHint(hint) => self.extra_hints.push(hint),
                Clue::Workarounds(workarounds) => explanation.workarounds = Some(workarounds),
                Clue::Survey(trials) => self.survey = Some(trials),
                Clue::ClearerFailure(trial) => self.failure = *trial,
                Clue::Mistakes(mistakes) => explanation.named_mistakes = Some(mistakes),
                Clue::Pattern(pattern) => {
                    let patterns = &mut explanation.patterns;
                    patterns.push(pattern);
                    patterns.sort_by_key(|pattern| !pattern.kind.is_specific());
                }
                Clue::Line(line) => explanation.line = Some(line),
                Clue::Table(table) => explanation.table = Some(table),
                Clue::WrongTable(table) => explanation.wrong_table = Some(table),
                Clue::Growth(growth) => explanation.growth = Some(growth),
            }
        }
    }

    /// All hints, the main one first.
    pub(crate) fn hints(&self) -> Vec<Hint> {
        let all = self.main_hint.iter().chain(&self.extra_hints);
        all.cloned().collect()
    }

    /// The trials of the survey, or none if no survey was made.
    pub(super) fn surveyed_trials(&self) -> &[Trial<T>] {
        self.survey.as_deref().unwrap_or_default()
    }

    /// Whether the program exceeded a limit, and the only explanation so far is too much work.
    pub(super) fn suggests_too_much_work(&self) -> bool {
        self.main_hint == Some(Hint::TooMuchWork)
    }

    /// Whether the fault is in reading or printing, so that the program's search cannot be seen.
    pub(super) fn hides_other_faults(&self) -> bool {
        self.explanation.workarounds.is_some() || self.main_hint == Some(Hint::MissingFile)
    }

    /// Whether one known mistake explains everything that the program was seen to do.
    pub(super) fn has_certain_mistake(&self) -> bool {
        let named = self.explanation.named_mistakes.as_ref();
        named.is_some_and(NamedMistakes::is_certain)
    }
}

/// The part of the evidence that a report shows, apart from the hints and the failing input.
#[derive(Debug, Default)]
pub(crate) struct Explanation {
    pub(crate) named_mistakes: Option<NamedMistakes>,
    /// What the failures have in common. The specific patterns come first.
    pub(crate) patterns: Vec<Pattern>,
    pub(crate) line: Option<SourceLine>,
    pub(crate) table: Option<DistanceTable>,
    pub(crate) wrong_table: Option<WrongTable>,
    pub(crate) growth: Option<Growth>,
    /// For a fault in reading or printing: the workarounds with which the judge can look for other
    /// faults.
    pub(crate) workarounds: Option<Workarounds>,
}

/// A part of a whole, as in "12 of 20 failures".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub(crate) count: usize,
    pub(crate) of: usize,
}

impl Share {
    /// The share of the `items` for which `condition` holds.
    pub(super) fn among<T>(
        items: impl IntoIterator<Item = T>,
        condition: impl Fn(T) -> bool,
    ) -> Self {
        let mut share = Self { count: 0, of: 0 };
        for item in items {
            share.of += 1;
            if condition(item) {
                share.count += 1;
            }
        }
        share
    }

    pub(super) fn is_at_least_percent(self, percent: usize) -> bool {
        100 * self.count >= percent * self.of
    }
}
