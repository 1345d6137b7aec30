//! Builds the programs that talchul judges, and runs them in processes.
//!
//! The judge (the crate `talchul_judge`) knows nothing of the operating system: it asks a
//! [`talchul_judge::Runner`] to run a program on an input. This crate provides that runner for the
//! command line, in three steps:
//!
//! 1. [`Submission::read`] reads a source file. A command can be submitted instead.
//! 2. [`Submission::build`] finds a compiler, and builds a [`Program`] in a temporary folder.
//! 3. [`ProcessRunner`] runs that program for the judge, within limits on time, memory and output.
//!    The caller's [`Supervisor`] shows the progress and can cancel the work.
//!
//! With a [`Sandbox`], the compiler and the program are confined, so that they cannot touch the
//! user's files or the network.
//!
//! Each module uses only those below it in this table.
//!
//! | Module | Job |
//! |---|---|
//! | `runner` | Implements the judge's `Runner`, with one thread for each run. |
//! | `program` | Builds a submission in each language, and runs the result on one input. |
//! | `toolchain` | Finds compilers and interpreters, and runs them. |
//! | `process` | Runs one process within limits, and leaves nothing behind. |
//! | `confine` | Limits what a process can read, write and call. |
//! | [`system`] | Holds small helpers, such as the system's language. |
//!
//! This crate is a part of `talchul`. It has no stable API of its own.

mod confine;
mod process;
mod program;
mod runner;
pub mod system;
mod toolchain;

pub use self::program::{
    BuildOptions, BuildOutcome, Helper, LARGEST_SOURCE, OwnFiles, Program, Standard, Submission,
    read_source,
};
pub use self::runner::{ProcessRunner, Supervisor};
pub use self::toolchain::Sandbox;
