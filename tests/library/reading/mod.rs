//! The readers of levels, judges' inputs and routes.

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

/// Reads `text` as an input of `problem`, or as a level file if that is "level".
fn read(problem: &str, text: &str) -> Result<Vec<Level>, ReadError> {
    match Problem::named(problem) {
        Some(problem) => problem.read(text),
        None => Ok(vec![text.parse()?]),
    }
}

/// Checks the place, as `line:column`, and that the message or the cure holds each `|`-cut phrase.
#[track_caller]
fn assert_refused<T>(result: Result<T, ReadError>, text: &str, place: &str, phrases: &str) {
    let text: String = text.chars().take(200).collect();
    let error = result
        .err()
        .unwrap_or_else(|| panic!("{text:?} is accepted"));
    assert_eq!(
        format!("{}:{}", error.line(), error.column()),
        place,
        "{text:?}: {error}"
    );
    assert!(
        phrases
            .split('|')
            .all(|phrase| error.to_string().contains(phrase)),
        "{text:?}: {error}"
    );
}
