//! What each command reports: data for JSON, and words for people.

mod diagram;
mod lang;
pub(crate) mod style;
pub(crate) mod text;

pub(crate) use diagram::Diagram;
pub(crate) use lang::{Lang, say};
