//! What a program's wrong answers have in common, with no model of why.

use crate::levels::check::{Verdict, claim, tokens};
use crate::levels::counts::Quantity;
use crate::run::tester::{Outcome, Trial};
use talchul_core::problem::{Field, Score};

/// The fewest inputs that a pattern may rest on.
const LEAST: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub(crate) kind: PatternKind,
    /// On how many inputs it holds, and of how many.
    pub(crate) share: super::Share,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PatternKind {
    /// Of all inputs.
    Constant(String),
    /// Of the inputs with this right answer.
    Spelling {
        right: String,
        printed: String,
    },
    /// Of the inputs that can be won.
    Offset(i64),
    /// Of the failures, as are the next three.
    OnlyWithoutRoute,
    FindsNoRoute,
    TooHigh,
    TooLow,
    /// Of the inputs that count at least `least`. So many `below` that all pass.
    Threshold {
        count: Quantity,
        least: usize,
        below: usize,
    },
}

impl PatternKind {
    pub(crate) fn id(&self) -> &'static str {
        match self {
            Self::Constant(_) => "same-answer",
            Self::Spelling { .. } => "other-spelling",
            Self::Offset(_) => "off-by-constant",
            Self::OnlyWithoutRoute => "only-without-route",
            Self::FindsNoRoute => "finds-no-route",
            Self::TooHigh => "too-high",
            Self::TooLow => "too-low",
            Self::Threshold { .. } => "past-a-count",
        }
    }

    /// Whether it points to a place in the program, and not just to a side of the problem.
    pub(crate) fn is_specific(&self) -> bool {
        !matches!(self, Self::FindsNoRoute | Self::TooHigh | Self::TooLow)
    }
}

/// The patterns that `failure` is a case of, the most telling first.
pub(crate) fn find(failure: &Trial, survey: &[Trial], outcomes: &[&Outcome]) -> Vec<Pattern> {
    let answered: Vec<_> = survey.iter().filter_map(Answers::of).collect();
    let of_answers = Answers::of(failure).and_then(|shown| of_answers(failure, &shown, &answered));
    let mut patterns: Vec<_> = of_answers
        .into_iter()
        .chain(threshold(survey, outcomes))
        .collect();
    patterns.sort_by_key(|pattern| !pattern.kind.is_specific());
    patterns
}

/// What should have been printed for one board, and what was: nothing, if the program crashed.
struct Answers {
    right: String,
    printed: String,
    fails: bool,
    is_lost: bool,
}

impl Answers {
    fn of(trial: &Trial) -> Option<Self> {
        let [case] = &trial.test.cases[..] else {
            return None;
        };
        let is_lost = case.score == Score::Lost;
        if !matches!(trial.verdict, Verdict::Accepted | Verdict::WrongAnswer) {
            let right = trial.test.right_claims().pop()?;
            return Some(Self {
                right,
                printed: String::new(),
                fails: true,
                is_lost,
            });
        }
        let words = |text: &[u8]| String::from_utf8_lossy(&tokens(text).join(&b' ')).into_owned();
        let claim = trial
            .test
            .claims(&trial.run.stdout)
            .and_then(|mut claims| claims.pop());
        let (right, printed) = match claim {
            Some(claim) => (trial.test.right_claims().pop()?, claim),
            None => (
                words(trial.test.expected.as_bytes()),
                words(&trial.run.stdout),
            ),
        };
        Some(Self {
            right,
            printed,
            fails: trial.fails(),
            is_lost,
        })
    }

    fn excess(&self) -> Option<i64> {
        let words = [&self.printed, &self.right]
            .map(|text| text.trim_end_matches(|c: char| c.is_ascii_digit()));
        let number = |text: &str| text[words[0].len()..].parse::<i64>().ok();
        (words[0] == words[1] && !self.is_lost)
            .then(|| number(&self.printed)?.checked_sub(number(&self.right)?))?
            .filter(|&by| by != 0)
    }
}

fn of_answers(failure: &Trial, shown: &Answers, all: &[Answers]) -> Option<Pattern> {
    let (problem, printed) = (failure.test.problem, &shown.printed);
    let lose = claim(problem, Score::Lost);
    let share =
        |kind, among: &dyn Fn(&Answers) -> bool, holds: &dyn Fn(&Answers) -> bool, percent| {
            let among = all.iter().filter(|it| among(it));
            let share = (among.clone().filter(|it| holds(it)).count(), among.count());
            (holds(shown) && share.0 >= LEAST && 100 * share.0 >= percent * share.1).then_some(
                Pattern {
                    kind,
                    share: super::Share {
                        count: share.0,
                        of: share.1,
                    },
                },
            )
        };
    let of_failures = |kind, holds: &dyn Fn(&Answers) -> bool, percent| {
        share(kind, &|it| it.fails, holds, percent)
    };
    if printed.is_empty() || printed.len() > 40 || *printed == shown.right {
        return None;
    }
    let is_same = |it: &Answers| it.printed == *printed;
    // A word that is never right, in place of one that is.
    let is_respelled = all
        .iter()
        .all(|it| it.right != *printed && (it.right == shown.right || !is_same(it)));
    let spelling = PatternKind::Spelling {
        right: shown.right.clone(),
        printed: printed.clone(),
    };
    let is_numeric = shown.excess().is_some() && problem.output.measure.is_some();
    let excess = shown.excess().filter(|_| is_numeric);
    let candidates = [
        share(
            PatternKind::Constant(printed.clone()),
            &|_| true,
            &is_same,
            100,
        ),
        excess.and_then(|by| {
            share(
                PatternKind::Offset(by),
                &|it| !it.is_lost,
                &|it| it.excess() == Some(by),
                60,
            )
        }),
        share(spelling, &|it| it.right == shown.right, &is_same, 100)
            .filter(|_| is_respelled && !is_numeric),
        of_failures(PatternKind::OnlyWithoutRoute, &|it| it.is_lost, 100),
        of_failures(PatternKind::FindsNoRoute, &|it| it.printed == lose, 90),
        of_failures(
            PatternKind::TooHigh,
            &|it| is_numeric && it.excess().is_some_and(|by| by > 0),
            90,
        ),
        of_failures(
            PatternKind::TooLow,
            &|it| is_numeric && it.excess().is_some_and(|by| by < 0),
            90,
        ),
    ];
    candidates.into_iter().flatten().next()
}

/// The count below which every input passes, and from which on nearly every test fails.
fn threshold(survey: &[Trial], outcomes: &[&Outcome]) -> Option<Pattern> {
    let of_count = |(nth, count): (usize, Quantity)| {
        let least = outcomes
            .iter()
            .filter(|it| it.fails)
            .map(|it| it.counts[nth])
            .min()?;
        let below = outcomes
            .iter()
            .map(|it| it.counts[nth])
            .filter(|&number| number < least);
        let above = survey
            .iter()
            .filter(|it| !it.verdict.is_resource_limit() && count.of(&it.test) >= least);
        let share = (
            above.clone().filter(|trial| trial.fails()).count(),
            above.count(),
        );
        // Any fault needs a board of some size to show.
        let is_size = matches!(
            count,
            Quantity::Answer | Quantity::Area | Quantity::Header(Field::Rows | Field::Cols)
        );
        let (nearest, below) = (below.clone().max()?, below.count());
        let holds = below >= 5 * LEAST && share.0 >= 3 && 4 * share.0 >= 3 * share.1;
        let pattern = Pattern {
            kind: PatternKind::Threshold {
                count,
                least,
                below,
            },
            share: super::Share {
                count: share.0,
                of: share.1,
            },
        };
        let rank = (share.1 - share.0) * 20 / share.1.max(1);
        (holds && (!is_size || least >= LEAST)).then_some(((least - nearest > 1, rank), pattern))
    };
    let found = Quantity::ALL.into_iter().enumerate().filter_map(of_count);
    found.min_by_key(|it| it.0).map(|it| it.1)
}
