//! The package's exceptions and warnings, and the conversion of talchul's errors to them.

use std::fmt::Display;

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use talchul::{Note, ReadError};

pyo3::import_exception!(talchul._errors, InputError);
pyo3::import_exception!(talchul._errors, IllegalMoveError);
pyo3::import_exception!(talchul._errors, GaveUpError);

/// Returns an `InputError` with this message.
pub(crate) fn bad_input(message: impl Display) -> PyErr {
    InputError::new_err(message.to_string())
}

/// Returns an `InputError` that has the line and the column of a mistake in a text.
pub(crate) fn bad_text(error: ReadError) -> PyErr {
    InputError::new_err((error.to_string(), error.line(), error.column()))
}

/// Returns an `InputError` for a text so short that a line and a column would only confuse.
pub(crate) fn bad_word(error: ReadError) -> PyErr {
    bad_input(error.without_position())
}

/// Issues a `UserWarning` for each note about a part of a text that was skipped.
pub(crate) fn warn(py: Python<'_>, notes: &[Note]) -> PyResult<()> {
    for note in notes {
        let arguments = (note.to_string(), py.get_type::<PyUserWarning>());
        py.import("warnings")?.call_method1("warn", arguments)?;
    }
    Ok(())
}
