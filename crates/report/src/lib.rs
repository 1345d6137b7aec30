//! What each command reports: serde types for programs, and words for people.
//!
//! This crate is a part of `talchul`. It has no stable API of its own.

pub mod analysis;
mod briefing;
pub mod budget;

mod diagram;
mod lang;
pub mod problems;
mod prompt;
mod rulebook;
mod size;
pub mod solution;
pub mod statement;
pub mod style;
mod styles;
pub mod text;
pub mod verification;
mod wording;

pub use briefing::{Briefing, title};
pub use diagram::Diagram;
pub use lang::Lang;
pub use prompt::prompt;
pub use size::Size;
pub use styles::{Styled, plain, spans};
pub use wording::{Template, Wording};

use talchul_core::base::budget::{GaveUp, Shortage};

/// A front's words for what ran out, and for which of its own settings to raise.
pub type ShortageWording<'a> = &'a dyn Fn(Shortage) -> String;

/// How far a search got, and why it stopped.
#[must_use]
pub fn gave_up(why: GaveUp, cause: ShortageWording<'_>) -> String {
    let moves = why.progress.no_shorter_than;
    format!(
        "gave up: no route is shorter than {moves}, but {}",
        cause(why.shortage)
    )
}

pub fn to_json(report: &impl serde::Serialize) -> String {
    serde_json::to_string(report).expect("a report is plain data")
}
