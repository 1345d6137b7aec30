//! Tests of what is made from a problem file: the judge's fixed tests, and generated boards.
//!
//! This file holds the helpers that the tests share.
//!
//! A problem's promises are the constraints that its statement puts on an input, such as the size
//! of a board.

mod fixed_tests;
mod manual;
mod promises;
mod random_files;

use talchul::{Level, Problem, ReadError};
use talchul_judge::{LevelSuite, Suite, Test};

/// A problem that can be judged. `tables` is its file, without the name and the limits.
fn problem(tables: &str) -> &'static Problem {
    try_problem(tables).unwrap_or_else(|error| panic!("{tables}\n{error}"))
}

/// As [`problem`], for a file that may be refused. The problem is leaked, since a suite needs a
/// `'static` reference to it.
fn try_problem(tables: &str) -> Result<&'static Problem, ReadError> {
    let head = "format = 1\nname = 'p'\nlimits = { seconds = 1, megabytes = 256 }";
    let problem = Problem::from_toml(&format!("{head}\n{tables}"))?;
    Ok(Box::leak(Box::new(problem)))
}

/// The fixed tests of `problem`, or the message that says why it has none.
fn tests_of(problem: &'static Problem) -> Result<Vec<Test>, String> {
    let describe = |error: anyhow::Error| format!("{error:#}");
    let mut tests = Vec::new();
    for solved in Suite::Escape(LevelSuite::new(problem))
        .solved()
        .map_err(describe)?
    {
        let (_name, test) = solved.map_err(describe)?;
        tests.push(test);
    }
    Ok(tests)
}

/// The levels of an input. Panics if the input breaks a promise of the problem.
fn read_strictly(problem: &Problem, input: &str) -> Vec<Level> {
    problem
        .read_strict(input)
        .unwrap_or_else(|error| panic!("{}\n{input}\n{error}", problem.source()))
}

/// Writes `level` as an input and reads it back. Panics if the level breaks a promise of the
/// problem.
fn round_trip(problem: &Problem, level: Level) -> Level {
    let input = problem.write(&[level]).unwrap();
    read_strictly(problem, &input).remove(0)
}
