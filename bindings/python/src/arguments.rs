//! Checks Python's arguments, and converts them to talchul's types.
//!
//! Integers arrive as `i128`, so that a negative or huge one gets an `InputError` that names the
//! argument. A narrower type would raise an `OverflowError`.

use std::str::FromStr;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use talchul::{Level, Move, ReadError, Route};
use talchul_report::Lang;

use crate::errors::{bad_input, bad_word};

/// Converts the argument `name` to a narrower type. It must be at least `least`.
pub(crate) fn integer<T: TryFrom<i128>>(name: &str, number: i128, least: i128) -> PyResult<T> {
    if number < least {
        return Err(bad_input(format!(
            "{name} must be at least {least}, not {number}"
        )));
    }
    T::try_from(number).map_err(|_| bad_input(format!("{name}={number} is too large")))
}

/// Does the same as [`integer`] for an argument that may be `None`.
pub(crate) fn optional_integer<T: TryFrom<i128>>(
    name: &str,
    number: Option<i128>,
    least: i128,
) -> PyResult<Option<T>> {
    number
        .map(|number| integer(name, number, least))
        .transpose()
}

/// Converts an argument that is the name of something, such as a motion or a goal.
pub(crate) fn named<T: FromStr<Err = ReadError>>(name: Option<&str>) -> PyResult<Option<T>> {
    name.map(str::parse).transpose().map_err(bad_word)
}

/// Converts the argument `lang`.
pub(crate) fn lang(name: &str) -> PyResult<Lang> {
    match name {
        "en" => Ok(Lang::En),
        "ko" => Ok(Lang::Ko),
        _ => Err(bad_input(format!(
            "lang must be 'en' or 'ko', not {name:?}"
        ))),
    }
}

/// Converts a route for `level`, which is either one text or any iterable of move names.
pub(crate) fn route(moves: &Bound<'_, PyAny>, level: &Level) -> PyResult<Route> {
    if let Ok(text) = moves.cast::<PyString>() {
        return Route::parse_for(text.to_str()?, level.settings().motion).map_err(bad_input);
    }
    if moves.is_none() {
        return Err(PyTypeError::new_err(
            "the route is None, as that of an unsolved level is",
        ));
    }

    let mut names: Vec<String> = Vec::new();
    for name in moves.try_iter()? {
        names.push(name?.extract()?);
    }
    names.join(" ").parse().map_err(bad_input)
}

/// Returns the names of moves, which is the form that moves have in Python.
pub(crate) fn move_names(moves: impl IntoIterator<Item = Move>) -> Vec<&'static str> {
    moves.into_iter().map(Move::name).collect()
}
