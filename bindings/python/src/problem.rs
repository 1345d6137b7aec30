//! `talchul.Problem`

use std::hash::{Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use talchul::front::plain;
use talchul::report::statement::Statement;

use crate::arguments::{self, bad_input, bad_text};
use crate::budget::Budget;
use crate::level::{Level, warn};

/// An online judge's problem, by its name or its number.
#[pyclass(module = "talchul", frozen, eq, hash, from_py_object)]
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem(pub(crate) &'static talchul::Problem);

impl Hash for Problem {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.name().hash(state);
    }
}

/// The problem of a file's text. Problems are never freed, so each text is read only once.
pub(crate) fn of_source(source: &str) -> PyResult<&'static talchul::Problem> {
    static KNOWN: Mutex<Vec<&talchul::Problem>> = Mutex::new(Vec::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(problem) = known.iter().find(|problem| problem.source() == source) {
        return Ok(problem);
    }
    talchul::Problem::from_toml(source).inspect(|problem| known.push(problem)).map_err(bad_text)
}

#[pymethods]
impl Problem {
    #[new]
    pub(crate) fn new(name: &Bound<'_, PyAny>) -> PyResult<Self> {
        let name = name.to_string();
        talchul::Problem::named(&name).map(Self).ok_or_else(|| {
            bad_input(format!("no problem is called {name:?}; talchul.problems() lists them"))
        })
    }

    /// A problem of your own, from the text of its file.
    #[staticmethod]
    fn from_toml(text: &str) -> PyResult<Self> {
        of_source(text).map(Self)
    }

    #[getter]
    fn name(&self) -> &'static str {
        self.0.name()
    }

    #[getter]
    fn aliases(&self) -> Vec<&'static str> {
        self.0.aliases().into()
    }

    /// Its rules, formats and limits, with an example.
    #[pyo3(signature = (lang="en"))]
    fn statement(&self, lang: &str) -> PyResult<String> {
        Ok(plain(Statement { problem: self.0, lang: arguments::lang(lang)? }))
    }

    /// The boards of an input. If `strict`, it must keep to the statement.
    #[pyo3(signature = (text, *, strict=false))]
    fn read(&self, py: Python<'_>, text: &str, strict: bool) -> PyResult<Vec<Level>> {
        let read = || {
            if strict {
                Ok((self.0.read_strict(text)?, Vec::new()))
            } else {
                self.0.read_with_notes(text)
            }
        };
        let (levels, notes) = py.detach(read).map_err(bad_text)?;
        warn(py, &notes)?;
        Ok(levels.into_iter().map(|level| Level::of(level, Some(self.0))).collect())
    }

    /// An input that holds these boards.
    fn write(&self, levels: Vec<Level>) -> PyResult<String> {
        self.0.write(&owned(levels)).map_err(bad_input)
    }

    /// What the judge expects for an input.
    #[pyo3(signature = (text, *, max_memory=None, timeout=None))]
    fn answer(
        &self,
        py: Python<'_>,
        text: &str,
        max_memory: Option<i128>,
        timeout: Option<f64>,
    ) -> PyResult<String> {
        let (levels, budget) =
            (owned(self.read(py, text, false)?), Budget::new(max_memory, timeout)?);
        let output =
            budget.run(py, |solver, check| self.0.output_watched(&levels, solver, |_| check()))?;
        output.map_err(|shortage| budget.gave_up(shortage))
    }

    fn __repr__(&self) -> String {
        format!("Problem('{}')", self.0)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (&'static str,))> {
        Ok((this.get_type().getattr("from_toml")?, (this.get().0.source(),)))
    }
}

fn owned(levels: Vec<Level>) -> Vec<talchul::Level> {
    levels.into_iter().map(|it| std::sync::Arc::unwrap_or_clone(it.level)).collect()
}

/// The problems that come with talchul.
#[pyfunction]
pub(crate) fn problems() -> Vec<Problem> {
    talchul::Problem::all().iter().map(Problem).collect()
}
