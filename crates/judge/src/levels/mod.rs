//! Tests whose inputs are levels.

pub(crate) mod check;
pub(crate) mod counts;
pub(crate) mod shrink;

pub use check::Test;
pub(crate) use check::{Case, SMALL, claim};
pub(crate) use counts::Quantity;
pub(crate) use shrink::shrink_while;
