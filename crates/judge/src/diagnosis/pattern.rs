//! Patterns: what a program's failures have in common, with no claim about the reason.
//!
//! `kinds/answer_pattern.rs` and `kinds/threshold.rs` find them.

use super::Share;
use crate::levels::Quantity;

/// Something that holds for many of a program's runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub(crate) kind: PatternKind,
    /// On how many inputs the pattern holds. Which inputs are counted depends on the kind.
    pub(crate) share: Share,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PatternKind {
    /// The program gives this answer to all inputs.
    Constant(String),
    /// Whenever the expected answer is the text in `right`, the program prints the text in
    /// `printed` instead, such as `-1` for `KAKTUS`.
    Spelling { right: String, printed: String },
    /// On most inputs that can be won, the program's answer minus the right one is this number.
    Offset(i64),
    /// All failures are on boards that cannot be won.
    OnlyWithoutRoute,
    /// In nearly all failures, the program says that the board cannot be won.
    FindsNoRoute,
    /// In nearly all failures, the answer is too high.
    TooHigh,
    /// In nearly all failures, the answer is too low.
    TooLow,
    /// The program fails on most inputs in which a quantity is `lowest_failing` or more.
    Threshold {
        /// The quantity that is counted.
        quantity: Quantity,
        lowest_failing: usize,
        /// The number of inputs in which the quantity is smaller. All of them passed.
        passes_below: usize,
    },
}

impl PatternKind {
    /// The name of the pattern in JSON and in a gradebook.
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

    /// Whether the pattern suggests where to look in the program. The other patterns only say in
    /// which direction the answers are wrong.
    pub(crate) fn is_specific(&self) -> bool {
        !matches!(self, Self::FindsNoRoute | Self::TooHigh | Self::TooLow)
    }
}
