//! The extension module `talchul._core`. The package's Python files are built on it, and
//! `_core.pyi` declares its types.
//!
//! Imports run one way. Each module uses only those in the rows above its own:
//!
//! | Modules | Job |
//! |---|---|
//! | `errors` | Exceptions and warnings |
//! | `arguments` | Python's values as talchul's |
//! | `budget`, `level` | Searches that can be stopped, and the class `Level` |
//! | `game`, `problem`, `reports`, `solve` | The classes and functions that take levels |
//! | `generate` | Orders, which may name a problem |
//! | `envs` | The games behind the Gymnasium environments |
//!
//! The doc comments of classes, methods and functions that Python sees are also their docstrings.

#![expect(
    clippy::needless_pass_by_value,
    reason = "PyO3 and `map_err` pass their arguments by value"
)]

mod arguments;
mod budget;
mod envs;
mod errors;
mod game;
mod generate;
mod level;
mod problem;
mod reports;
mod solve;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        envs::Envs,
        game::Game,
        generate::{Batch, Order},
        level::{Level, read_levels},
        problem::{Problem, problems},
        reports::{analyze, briefing, draw, prompt, verify},
        solve::{Solution, solve, solve_many},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command, and returns its exit code.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| talchul_cli::run(arguments, &talchul::BUILT_IN_LEVELS))
    }
}
