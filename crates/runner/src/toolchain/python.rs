//! Decides which Python runs a program: CPython or PyPy.
//!
//! The two have different names in reports and get different amounts of extra time and memory. So
//! the choice must be made before the limits are set, and therefore before anything is built. Each
//! search for an interpreter is made once, and the build uses its result too.

use std::env;
use std::ffi::OsStr;
use std::sync::LazyLock;

use anyhow::Result;
use talchul_judge::{Language, Run, Termination};

use super::tools::{self, Tool};
use super::{CommandLine, FoundTool};

/// A script that exits with code 0 only under PyPy. It imports no module that a file in the working
/// folder could replace.
const IS_PYPY: &str = "import sys; sys.exit('__pypy__' not in sys.builtin_module_names)";

/// The interpreter that runs Python programs by default. It is PyPy if no CPython is installed.
static DEFAULT_PYTHON: LazyLock<Option<FoundTool>> = LazyLock::new(|| tools::PYTHON.find(run).ok());

/// The interpreter for the programs that ask for PyPy.
static PYPY: LazyLock<Option<FoundTool>> = LazyLock::new(|| tools::PYPY.find(run).ok());

/// Whether [`DEFAULT_PYTHON`] is CPython or PyPy.
static DEFAULT_LANGUAGE: LazyLock<Language> = LazyLock::new(|| match &*DEFAULT_PYTHON {
    Some(python) => language_of_interpreter(python.probe_output.as_ref()),
    None => Language::Python,
});

/// Returns which Python will run `source`.
pub(crate) fn language_of_source(source: &str) -> Language {
    if uses_pypy(source) {
        Language::PyPy
    } else {
        *DEFAULT_LANGUAGE
    }
}

/// Returns which Python a command starts. It asks the interpreter, since the name can mislead.
pub(crate) fn language_of_interpreter(command: &OsStr) -> Language {
    // The command runs in another folder, so `from_user` must make a relative path absolute.
    let Ok(interpreter) = CommandLine::from_user(command, &[]) else {
        return Language::Python;
    };
    match run(&interpreter.args(["-c", IS_PYPY])) {
        Ok(run) if run.termination == Termination::Exit(0) => Language::PyPy,
        _ => Language::Python,
    }
}

/// Returns the description of the tool that runs `source`.
pub(crate) fn tool_for(source: &str) -> &'static Tool {
    if uses_pypy(source) {
        &tools::PYPY
    } else {
        &tools::PYTHON
    }
}

/// Returns the interpreter that runs `source` when it is not confined.
pub(crate) fn interpreter_for(source: &str) -> Result<FoundTool> {
    let found = if uses_pypy(source) {
        PYPY.clone()
    } else {
        DEFAULT_PYTHON.clone()
    };
    found.ok_or_else(|| tool_for(source).not_found_error())
}

/// Whether `source` asks for PyPy in a first line such as `#!/usr/bin/pypy3`, and PyPy is
/// installed.
fn uses_pypy(source: &str) -> bool {
    let first_line = source.lines().next().unwrap_or_default();
    first_line.starts_with("#!") && first_line.contains("pypy") && PYPY.is_some()
}

/// Runs one of this module's own short commands, unconfined and away from the user's files.
fn run(command: &CommandLine) -> Result<Run> {
    let never_cancelled = || false;
    command.run_tool(&env::temp_dir(), None, &never_cancelled)
}
