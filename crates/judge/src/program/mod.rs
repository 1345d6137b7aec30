//! What is known of a program without running it.

pub mod function;
pub(crate) mod lack;
pub(crate) mod language;
pub(crate) mod site;
pub mod syntax;

pub use lack::Lack;
pub use language::Language;
pub use site::{Site, usual_limits};
