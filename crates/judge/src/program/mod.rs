//! What is known about a program before it runs: its language, its online judge and its source.
//!
//! Nothing in this folder knows about boards.
//!
//! | File | Holds |
//! |---|---|
//! | `language` | The programming languages. |
//! | `site` | The online judges, and the limits that they give each language. |
//! | `function` | Solutions that are one function, as on LeetCode and Programmers. |
//! | `syntax` | Finding words, comments and strings in source code. |
//! | `lack` | Recognising a failure that is the fault of this computer, and not of the program. |

pub mod function;
mod lack;
mod language;
mod site;
pub mod syntax;

pub(crate) use lack::FailedProgram;
pub use lack::Lack;
pub use language::Language;
pub use site::{Site, usual_limits};
