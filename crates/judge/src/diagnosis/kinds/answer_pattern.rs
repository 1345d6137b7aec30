//! Looks for a pattern in the wrong answers of the survey (the program's runs on many inputs), such
//! as "always 1 too high".
//!
//! A pattern is reported only if the failing input is an example of it. The patterns are tried from
//! the most specific to the least, and the first that holds is the one reported.

use anyhow::Result;

use crate::diagnosis::{Clue, Evidence, Inquiry, Pattern, PatternKind, Share};
use crate::problem::{BoardTest, Comparison, JudgedProblem};
use crate::run::{Runner, Tester, Trial};

/// The fewest inputs on which a pattern must hold.
const MIN_EXAMPLES: usize = 8;
/// A longer output than this, in bytes, is not treated as an answer.
const LONGEST_ANSWER: usize = 40;
/// On what percentage of the winnable boards the answer must be off by the same number.
const PERCENT_FOR_OFFSET: usize = 60;
/// On what percentage of the failures the answer must be wrong in the same direction.
const PERCENT_FOR_DIRECTION: usize = 90;

#[expect(clippy::unused_async, reason = "all kinds have the same signature")]
pub(in crate::diagnosis) async fn diagnose<P: JudgedProblem>(
    _inquiry: &Inquiry<'_, P>,
    known: &Evidence<P::Test>,
    _tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Vec<Clue<P::Test>>> {
    let Some(shown) = AnswerPair::of(&known.failure) else {
        return Ok(Vec::new());
    };
    let printed = &shown.answers.printed;
    // No pattern applies if there is no short answer, or if only the route is wrong.
    if printed.is_empty() || printed.len() > LONGEST_ANSWER || *printed == shown.answers.right {
        return Ok(Vec::new());
    }

    let sample = Sample {
        shown,
        surveyed: known
            .surveyed_trials()
            .iter()
            .filter_map(AnswerPair::of)
            .collect(),
    };
    let pattern = sample
        .constant()
        .or_else(|| sample.offset())
        .or_else(|| sample.spelling())
        .or_else(|| sample.only_without_route())
        .or_else(|| sample.finds_no_route())
        .or_else(|| sample.too_high_or_low());
    match pattern {
        Some(pattern) => Ok(vec![Clue::Pattern(pattern)]),
        None => Ok(Vec::new()),
    }
}

/// The right answer and the program's answer, for an input of one board.
struct AnswerPair {
    /// The program's answer here is empty if it crashed or exceeded a limit.
    answers: Comparison,
    fails: bool,
}

impl AnswerPair {
    fn of(trial: &Trial<impl BoardTest>) -> Option<Self> {
        let printed: &[u8] = if trial.verdict.has_answer() {
            &trial.run.stdout
        } else {
            b""
        };
        Some(Self {
            answers: trial.test.compare(printed)?,
            fails: trial.fails(),
        })
    }

    /// The program's number minus the right one, if the two answers differ only in the number at
    /// their end.
    fn excess(&self) -> Option<i64> {
        let (printed_words, printed_digits) = split_off_digits(&self.answers.printed);
        let (right_words, right_digits) = split_off_digits(&self.answers.right);
        if !self.answers.is_number || printed_words != right_words {
            return None;
        }
        let printed: i64 = printed_digits.parse().ok()?;
        let right: i64 = right_digits.parse().ok()?;
        printed.checked_sub(right).filter(|&excess| excess != 0)
    }
}

/// Splits `answer` into its beginning and the digits at its end.
fn split_off_digits(answer: &str) -> (&str, &str) {
    let beginning = answer.trim_end_matches(|letter: char| letter.is_ascii_digit());
    answer.split_at(beginning.len())
}

/// The answers in which to look for a pattern. Each method looks for one [`PatternKind`].
struct Sample {
    /// The answers for the failing input that the report shows.
    shown: AnswerPair,
    surveyed: Vec<AnswerPair>,
}

impl Sample {
    fn constant(&self) -> Option<Pattern> {
        let printed = &self.shown.answers.printed;
        let share = Share::among(&self.surveyed, |pair| pair.answers.printed == *printed);
        pattern_if_frequent(PatternKind::Constant(printed.clone()), share, 100)
    }

    fn offset(&self) -> Option<Pattern> {
        let offset = self.shown.excess()?;
        let numbers = self.surveyed.iter().filter(|pair| pair.answers.is_number);
        let share = Share::among(numbers, |pair| pair.excess() == Some(offset));
        pattern_if_frequent(PatternKind::Offset(offset), share, PERCENT_FOR_OFFSET)
    }

    /// Looks for a misspelling: a word that is never the right answer, and that the program always
    /// prints instead of one particular right answer.
    fn spelling(&self) -> Option<Pattern> {
        let Comparison { right, printed, .. } = &self.shown.answers;
        let has_another_meaning = |pair: &AnswerPair| {
            pair.answers.right == *printed
                || (pair.answers.printed == *printed && pair.answers.right != *right)
        };
        if self.shown.excess().is_some() || self.surveyed.iter().any(has_another_meaning) {
            return None;
        }

        let alike = self
            .surveyed
            .iter()
            .filter(|pair| pair.answers.right == *right);
        let share = Share::among(alike, |pair| pair.answers.printed == *printed);
        let kind = PatternKind::Spelling {
            right: right.clone(),
            printed: printed.clone(),
        };
        pattern_if_frequent(kind, share, 100)
    }

    fn only_without_route(&self) -> Option<Pattern> {
        let share = self.share_of_failures(|pair| !pair.answers.can_be_won)?;
        pattern_if_frequent(PatternKind::OnlyWithoutRoute, share, 100)
    }

    fn finds_no_route(&self) -> Option<Pattern> {
        let share = self.share_of_failures(|pair| pair.answers.claims_no_route)?;
        pattern_if_frequent(PatternKind::FindsNoRoute, share, PERCENT_FOR_DIRECTION)
    }

    fn too_high_or_low(&self) -> Option<Pattern> {
        let sign = self.shown.excess()?.signum();
        let share = self.share_of_failures(|pair| pair.excess().map(i64::signum) == Some(sign))?;
        let kind = if sign > 0 {
            PatternKind::TooHigh
        } else {
            PatternKind::TooLow
        };
        pattern_if_frequent(kind, share, PERCENT_FOR_DIRECTION)
    }

    /// The share of the failures that meet `condition`, or `None` if the shown failure does not.
    fn share_of_failures(&self, condition: impl Fn(&AnswerPair) -> bool) -> Option<Share> {
        if !condition(&self.shown) {
            return None;
        }
        let failures = self.surveyed.iter().filter(|pair| pair.fails);
        Some(Share::among(failures, condition))
    }
}

/// Makes a pattern, if it has enough examples and they are at least `percent` of the whole.
fn pattern_if_frequent(kind: PatternKind, share: Share, percent: usize) -> Option<Pattern> {
    if share.count >= MIN_EXAMPLES && share.is_at_least_percent(percent) {
        Some(Pattern { kind, share })
    } else {
        None
    }
}
