//! Tests of the readers of level files, of problems' inputs and of routes.
//!
//! Many tests are tables of texts that must be refused. In those tables, a *place* is the
//! `line:column` of the error, and *phrases* are pieces of its text, separated by `|`.

mod boards;
mod doubtful;
mod files;
mod fuzz;
mod generated;
mod legends;
mod pasted;
mod promises;
mod refused;

use talchul::{Level, Problem, ReadError};

/// Reads `text` as an input of `problem`, or as a level file if `problem` is "level".
fn read(problem: &str, text: &str) -> Result<Vec<Level>, ReadError> {
    match Problem::named(problem) {
        Some(problem) => problem.read(text),
        None => Ok(vec![text.parse()?]),
    }
}

/// Checks that `result` is an error at `place`, which is written `line:column`. The error's message
/// or its suggestion must contain each of `phrases`, which are separated by `|`. `text` is what was
/// read, and serves only to explain a failure.
#[track_caller]
fn assert_refused<T>(result: Result<T, ReadError>, text: &str, place: &str, phrases: &str) {
    let text: String = text.chars().take(200).collect();
    let Err(error) = result else {
        panic!("{text:?} is accepted");
    };

    let found_place = format!("{}:{}", error.line(), error.column());
    assert_eq!(found_place, place, "{text:?}: {error}");
    for phrase in phrases.split('|') {
        assert!(error.to_string().contains(phrase), "{text:?}: {error}");
    }
}
