//! Tests whose inputs are levels.
//!
//! | File | Holds |
//! |---|---|
//! | `test` | A [`Test`], which is an input with the solution of each of its boards. |
//! | `answers` | Reading a program's output, and checking whether it is right. |
//! | `quantity` | What can be counted in a test. |
//! | `cut` | The ways to make an input smaller. |
//! | `shrinker` | The order in which to try those cuts. |

mod answers;
mod cut;
mod quantity;
mod shrinker;
mod test;

pub(crate) use answers::{claim, tokens};
pub(crate) use cut::scaled_down;
pub(crate) use quantity::Quantity;
pub(crate) use shrinker::{Shrinker, shrink_while};
pub use test::Test;
pub(crate) use test::{Case, MAX_SMALL_CELLS};
