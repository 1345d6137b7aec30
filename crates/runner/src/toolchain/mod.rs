//! Finds the compilers and interpreters that are installed on this computer, and runs them.
//!
//! We call each of them a tool. `tools` describes the tools, and `search` looks for them. A
//! [`Sandbox`] also finds out which files of a tool a confined process must be able to read.

mod command_line;
pub(crate) mod python;
mod sandbox;
mod search;
pub(crate) mod tools;

use anyhow::{Context, Result};
use tempfile::TempDir;

pub(crate) use self::command_line::CommandLine;
pub use self::sandbox::Sandbox;
pub(crate) use self::search::FoundTool;

/// Creates a temporary folder for tools to work in. It is removed when the value is dropped.
pub(crate) fn create_scratch_folder() -> Result<TempDir> {
    tempfile::Builder::new()
        .prefix("talchul-")
        .tempdir()
        .context("cannot make a folder for temporary files")
}
