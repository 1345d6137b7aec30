//! Tests whose inputs are levels.
//!
//! | File | Holds |
//! |---|---|
//! | `problem` | An escape as a problem that the judge can use. |
//! | `test` | A [`LevelTest`], which is an input with the solution of each of its boards. |
//! | `answers` | Reading a program's output, and checking whether it is right. |
//! | `suite` | The fixed tests of each problem, and random ones. |
//! | `quantity` | What can be counted in a test. |
//! | `cut`, `shrinking` | The ways to make a board smaller, and the order in which to try them. |

mod answers;
mod cut;
mod problem;
mod quantity;
mod shrinking;
pub(crate) mod suite;
mod test;

pub(crate) use answers::claim;
pub(crate) use cut::scaled_down;
pub(crate) use quantity::Quantity;
pub(crate) use shrinking::shrink_while;
pub(crate) use test::{Case, LevelTest};
