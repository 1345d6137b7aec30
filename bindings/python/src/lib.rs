//! `talchul._core`. The package's Python files wrap what is not here, and `_core.pyi` has the types.

#![expect(
    clippy::needless_pass_by_value,
    reason = "PyO3 passes its arguments so"
)]

mod arguments;
mod budget;
mod envs;
mod game;
mod generate;
mod level;
mod observation;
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
