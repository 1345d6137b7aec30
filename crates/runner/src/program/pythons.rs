//! Tells CPython from PyPy. They have different names and allowances, so this is settled before
//! the limits are, and thus before anything is built.

use std::env;
use std::ffi::OsStr;
use std::sync::LazyLock;

use anyhow::Result;

use super::command_line::CommandLine;
use super::tools;
use talchul_judge::{Language, Run, Termination};

/// Exits with code 0 only under PyPy. It imports nothing that a file could stand in for.
const IS_PYPY: &str = "import sys; sys.exit('__pypy__' not in sys.builtin_module_names)";

static HAS_PYPY: LazyLock<bool> = LazyLock::new(|| tools::PYPY.find(run).is_ok());
static USUAL: LazyLock<Language> = LazyLock::new(|| match tools::PYTHON.find(run) {
    Ok((_, interpreter)) => of_interpreter(interpreter.as_ref()),
    Err(_) => Language::Python,
});

/// Whether `source` is to run under the PyPy that is installed beside the usual Python.
pub(super) fn asks_for_pypy(source: &str) -> bool {
    let first_line = source.lines().next().unwrap_or_default();
    first_line.starts_with("#!") && first_line.contains("pypy") && *HAS_PYPY
}

/// The Python that will run `source`.
pub(super) fn of_source(source: &str) -> Language {
    if asks_for_pypy(source) {
        Language::PyPy
    } else {
        *USUAL
    }
}

/// The Python that this command starts, whatever it is called.
pub(super) fn of_interpreter(command: &OsStr) -> Language {
    // It runs in another folder, where a relative path would not be found.
    let line = CommandLine::from_user(&command.to_owned(), &[]);
    match line.and_then(|line| run(&line.args(["-c", IS_PYPY]))) {
        Ok(run) if run.termination == Termination::Exit(0) => Language::PyPy,
        _ => Language::Python,
    }
}

fn run(line: &CommandLine) -> Result<Run> {
    line.run_tool(&env::temp_dir(), None, &|| false)
}
