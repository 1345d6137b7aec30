//! What each command reports: serde types for programs, and words for people.
//!
//! It is for talchul's own fronts. It is no part of the API, and may change.

pub mod analysis;
mod briefing;
mod commentary;
mod diagram;
mod lang;
pub mod problems;
mod prompt;
mod rulebook;
mod size;
pub mod solution;
pub mod statement;
pub(crate) mod style;
pub(crate) mod text;
pub mod verification;
mod wording;

pub use briefing::{Briefing, title};
pub(crate) use diagram::Diagram;
pub use lang::Lang;
pub(crate) use lang::say;
pub use prompt::prompt;
pub use size::Size;
pub use wording::Wording;
pub(crate) use wording::tell;

use crate::base::budget::{GaveUp, Shortage};

/// A front's words for what ran out, and for which of its own settings to raise.
pub type Cause<'a> = &'a dyn Fn(Shortage) -> String;

/// How far a search got, and why it stopped.
#[must_use]
pub fn gave_up(why: GaveUp, cause: Cause<'_>) -> String {
    let moves = why.progress.no_shorter_than;
    format!("gave up: no route is shorter than {moves}, but {}", cause(why.shortage))
}

pub(crate) fn to_json(report: &impl serde::Serialize) -> String {
    serde_json::to_string(report).expect("a report is plain data")
}
