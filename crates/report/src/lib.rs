//! What each command reports: serde types for programs, and documents for people.
//!
//! A report for people is built as a [`document::Document`], which a frontend then renders for a
//! terminal, as plain text, as HTML or as JSON. Its sentences are written in English and Korean
//! side by side, with [`say!`], or with [`tell!`] if a problem may rename their nouns.
//!
//! This crate is a part of `talchul`. It has no stable API of its own.

pub mod analysis;
mod briefing;
pub mod budget;
mod diagram;
pub mod document;
mod lang;
pub mod problems;
mod prompt;
mod rulebook;
mod size;
pub mod solution;
pub mod statement;
pub mod style;
pub mod text;
pub mod verification;
mod wording;

use talchul_core::base::budget::{GaveUp, Shortage};

pub use briefing::{Briefing, title};
pub use diagram::Diagram;
pub use lang::Lang;
pub use prompt::prompt;
pub use size::Size;
pub use wording::{Template, Wording};

/// A function that says which budget ran out, and which setting raises it. Each frontend has its
/// own, because the setting is a flag in one and an argument in another.
pub type ShortageWording<'a> = &'a dyn Fn(Shortage) -> String;

/// A sentence that says how far a search got, and why it stopped.
pub fn gave_up(why: GaveUp, cause: ShortageWording<'_>) -> String {
    let moves = why.progress.no_shorter_than;
    let cause = cause(why.shortage);
    format!("gave up: no route is shorter than {moves}, but {cause}")
}

/// A report for programs as one line of JSON, without a line break at its end.
///
/// # Panics
///
/// Panics if `report` cannot be written as JSON, which never happens with talchul's own reports.
pub fn to_json(report: &impl serde::Serialize) -> String {
    serde_json::to_string(report).expect("a report is plain data")
}
