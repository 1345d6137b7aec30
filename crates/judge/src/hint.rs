//! Hints about a failure.

pub use crate::diagnosis::hints::Hint;
