//! Python's values as talchul's, and the errors for those that are not.

use std::fmt::Display;
use std::str::FromStr;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use talchul::{Level, Move, ReadError, Route};
use talchul_report::Lang;

pyo3::import_exception!(talchul._errors, InputError);
pyo3::import_exception!(talchul._errors, IllegalMoveError);
pyo3::import_exception!(talchul._errors, GaveUpError);

pub(crate) fn bad_input(error: impl Display) -> PyErr {
    InputError::new_err(error.to_string())
}

pub(crate) fn bad_text(error: ReadError) -> PyErr {
    InputError::new_err((error.to_string(), error.line(), error.column()))
}

/// A motion, a goal or the like, by its name.
pub(crate) fn named<T: FromStr<Err = ReadError>>(name: Option<&str>) -> PyResult<Option<T>> {
    name.map(str::parse).transpose().map_err(bad_word)
}

/// For a text so short that its line and column would only confuse.
pub(crate) fn bad_word(error: ReadError) -> PyErr {
    bad_input(format!("{}; {}", error.message(), error.cure()))
}

/// `number` as a narrower type, if it is at least `least`.
pub(crate) fn count<T: TryFrom<i128>>(
    name: &str,
    number: Option<i128>,
    least: i128,
) -> PyResult<Option<T>> {
    let narrow = |number: i128| match T::try_from(number) {
        _ if number < least => Err(bad_input(format!(
            "{name} must be at least {least}, not {number}"
        ))),
        narrow => narrow.map_err(|_| bad_input(format!("{name}={number} is too large"))),
    };
    number.map(narrow).transpose()
}

pub(crate) fn lang(name: &str) -> PyResult<Lang> {
    match name {
        "en" => Ok(Lang::En),
        "ko" => Ok(Lang::Ko),
        _ => Err(bad_input(format!(
            "lang must be 'en' or 'ko', not {name:?}"
        ))),
    }
}

/// A text of moves, or any iterable of them.
pub(crate) fn route(moves: &Bound<'_, PyAny>, level: &Level) -> PyResult<Route> {
    if let Ok(text) = moves.cast::<PyString>() {
        return Route::parse_for(text.to_str()?, level.settings().motion).map_err(bad_input);
    }
    if moves.is_none() {
        return Err(PyTypeError::new_err(
            "the route is None, as that of an unsolved level is",
        ));
    }
    let words = moves
        .try_iter()?
        .map(|word| word?.extract())
        .collect::<PyResult<Vec<String>>>()?;
    words.join(" ").parse().map_err(bad_input)
}

pub(crate) fn names(moves: impl IntoIterator<Item = Move>) -> Vec<&'static str> {
    moves.into_iter().map(Move::name).collect()
}
