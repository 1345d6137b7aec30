//! How a program in each language is compiled or checked, and how it is started.
//!
//! Each file adds methods to [`Build`] that return a [`Runnable`]. The flags follow those of the
//! online judges, so that a program behaves here as it would there.

mod c_family;
mod c_standard;
mod go;
mod java_names;
mod javascript;
mod jvm;
mod python;
mod rust;

use std::path::Path;

use anyhow::Result;
use talchul_core::problem::ProblemInfo;
use talchul_judge::Language;

pub use self::c_standard::Standard;
use self::java_names::JavaNames;
pub(super) use self::java_names::java_solution_class;
pub(super) use self::python::warm_python;
use super::build::{Build, Runnable};

/// The largest stack for a Python or JavaScript program, in bytes. macOS allows about this much.
const LARGEST_SCRIPT_STACK: u64 = 64 << 20;

/// The number of bytes in a mebibyte, the unit in which runtimes take their limits.
const MEBIBYTE: u64 = 1 << 20;

impl Build<'_> {
    /// Builds a solution that reads standard input and prints its answer.
    pub(super) fn whole_program(&self, language: Language) -> Result<Runnable> {
        match language {
            Language::C | Language::Cpp => self.c_program(language),
            Language::Java => self.java_program(),
            Language::Kotlin => self.kotlin(),
            Language::Python | Language::PyPy => self.python(),
            Language::JavaScript => self.javascript(),
            Language::Rust => self.rust(),
            Language::Go => self.go(),
        }
    }
}

/// Chooses the file name for the copy of a source, whose own path is `path`.
pub(super) fn copy_name(
    problem: &ProblemInfo,
    language: Language,
    path: &Path,
    text: &str,
) -> String {
    let name = match language {
        Language::Java => return java_copy_name(problem, text),
        Language::C => "main.c",
        Language::Cpp => "main.cpp",
        Language::Kotlin => "main.kt",
        Language::Python | Language::PyPy => "main.py",
        Language::JavaScript => javascript::copy_name(path, text),
        Language::Rust => "main.rs",
        Language::Go => "main.go",
    };
    name.to_owned()
}

/// Chooses the file name for the copy of a Java source. Java requires the name of the public class,
/// if there is one.
fn java_copy_name(problem: &ProblemInfo, text: &str) -> String {
    match JavaNames::of(text).public_class {
        Some(class) => format!("{class}.java"),
        None if problem.function.is_some() => "Solution.java".to_owned(),
        None => "Main.java".to_owned(),
    }
}
