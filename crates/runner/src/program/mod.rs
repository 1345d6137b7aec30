//! The program under test, from a source file or a command to something that answers inputs.
//!
//! A [`Submission`] is the source file or the command that the user submits. Building it copies the
//! source into a temporary folder, which we call the scratch folder, and compiles it there.
//! `languages` has the steps for each language, and `function` adds those for a solution that is a
//! single function. The result is a [`Program`], which can be run on any number of inputs.
//!
//! The folder `harness` holds the code in other languages that is built or run together with the
//! user's program.

mod build;
mod file_names;
mod function;
mod languages;
mod own_files;
mod run;
mod source;
mod submission;

pub use self::build::BuildOptions;
pub use self::languages::Standard;
pub use self::own_files::{Helper, OwnFiles};
pub use self::run::Program;
pub use self::source::{LARGEST_SOURCE, read_source};
pub use self::submission::{BuildOutcome, Submission};
