//! Reads levels from the Python values that can describe one.
//!
//! Every such value is turned into text, so that the core's readers make all the checks and give
//! the same messages as the command does.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use talchul::{CustomLegend, Level};
use talchul_core::load::Reading;

use crate::errors::{bad_input, bad_text, bad_word, warn};

/// Reads the levels of a text, of a dict of a level's fields, or of a list of rows.
pub(super) fn read_value(source: &Bound<'_, PyAny>, reading: &Reading) -> PyResult<Vec<Level>> {
    let py = source.py();
    if let Ok(text) = source.cast::<PyString>() {
        return read_text(py, text.to_str()?, reading);
    }
    if source.is_instance_of::<PyDict>() {
        let json = py.import("json")?.call_method1("dumps", (source,))?;
        return read_text(py, &json.extract::<String>()?, reading);
    }

    let map = rows_to_text(source, reading)?;
    let (level, notes) = py.detach(|| reading.rows(&map)).map_err(bad_text)?;
    warn(py, &notes)?;
    Ok(vec![level])
}

/// Reads the levels of a text in any format.
pub(super) fn read_text(py: Python<'_>, text: &str, reading: &Reading) -> PyResult<Vec<Level>> {
    let (levels, notes) = py.detach(|| reading.levels(text)).map_err(bad_text)?;
    warn(py, &notes)?;
    Ok(levels)
}

/// Writes a list of rows as the text of a map.
fn rows_to_text(source: &Bound<'_, PyAny>, reading: &Reading) -> PyResult<String> {
    // Bytes are iterable, but they are the contents of a file and not rows.
    let rows = match source.try_iter() {
        Ok(rows) if !source.is_instance_of::<PyBytes>() => rows,
        _ => {
            return Err(PyTypeError::new_err(
                "a level is made from a str or a list of rows; talchul.load reads a file",
            ));
        }
    };

    let mut lines = Vec::new();
    for row in rows {
        lines.push(row_to_text(&row?, reading)?);
    }
    Ok(lines.join("\n"))
}

/// Writes a row, which is a string or an iterable of cells, as one line of a map.
fn row_to_text(row: &Bound<'_, PyAny>, reading: &Reading) -> PyResult<String> {
    if let Ok(text) = row.extract::<String>() {
        return Ok(text.trim_end_matches(['\r', '\n']).to_owned());
    }

    let mut symbols = Vec::new();
    for cell in row.try_iter()? {
        symbols.push(cell_to_text(&cell?, reading)?);
    }
    // A legend's symbols may be longer than one character.
    let separator = if reading.legend.is_some() { "\t" } else { "" };
    Ok(symbols.join(separator))
}

fn cell_to_text(cell: &Bound<'_, PyAny>, reading: &Reading) -> PyResult<String> {
    let Ok(number) = cell.extract::<f64>() else {
        return Ok(cell.str()?.to_string());
    };
    if reading.legend.is_none() {
        return Err(bad_input(
            "the cells are numbers; say what each is, as in legend={0: '.', 1: '#', 2: '@', 3: '>'}",
        ));
    }
    // Rust writes 3.0 as 3, so an array of floats matches a legend of integers.
    Ok(number.to_string())
}

/// Converts the argument `legend`, which is a dict or a text such as `"0=. 1=#"`.
pub(super) fn read_legend(legend: &Bound<'_, PyAny>) -> PyResult<CustomLegend> {
    let text: String = match legend.cast::<PyDict>() {
        Ok(dict) => {
            let mut pairs = Vec::new();
            for (users_symbol, our_symbol) in dict {
                pairs.push(format!("{}={our_symbol}", users_symbol.to_string().trim()));
            }
            pairs.join(" ")
        }
        Err(_) => legend.extract()?,
    };
    text.parse().map_err(bad_word)
}
