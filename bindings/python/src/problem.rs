//! `talchul.Problem`

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use talchul::InputError;

use talchul_report::statement::Statement;

use crate::arguments::{self, bad_input, bad_text};
use crate::budget::{Budget, BudgetExt};
use crate::level::{Level, warn};

/// An online judge's problem, by its name or its number.
#[pyclass(module = "talchul", frozen, eq, hash, from_py_object)]
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem(pub(crate) talchul::Problem);

impl Hash for Problem {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.name().hash(state);
    }
}

#[pymethods]
impl Problem {
    #[new]
    pub(crate) fn new(name: &Bound<'_, PyAny>) -> PyResult<Self> {
        let name = name.to_string();
        talchul::Problem::named(&name)
            .cloned()
            .map(Self)
            .ok_or_else(|| {
                bad_input(format!(
                    "no problem is called {name:?}; talchul.problems() lists them"
                ))
            })
    }

    /// A problem of your own, from the text of its file.
    #[staticmethod]
    fn from_toml(text: &str) -> PyResult<Self> {
        talchul::Problem::from_toml(text)
            .map(Self)
            .map_err(bad_text)
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn aliases(&self) -> Vec<String> {
        self.0.aliases().to_vec()
    }

    /// Its rules, formats and limits, with an example.
    #[pyo3(signature = (lang="en"))]
    fn statement(&self, lang: &str) -> PyResult<String> {
        let statement = Statement {
            problem: &self.0,
            lang: arguments::lang(lang)?,
        };
        Ok(statement.document().to_plain_text())
    }

    /// The boards of an input. If `strict`, it must keep to the statement.
    #[pyo3(signature = (text, *, strict=false, max_memory=None, timeout=None))]
    fn read(
        &self,
        py: Python<'_>,
        text: &str,
        strict: bool,
        max_memory: Option<i128>,
        timeout: Option<f64>,
    ) -> PyResult<Vec<Level>> {
        let budget = Budget::from_arguments(max_memory, timeout)?;
        let read = budget.run(py, |solver, check| {
            self.0.read_watched(text, strict, solver, |_| check())
        })?;
        let (levels, notes) = read.map_err(|error| unread(error, budget))?;
        warn(py, &notes)?;
        Ok(levels
            .into_iter()
            .map(|level| Level::of(level, Some(self.0.clone())))
            .collect())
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
        let budget = Budget::from_arguments(max_memory, timeout)?;
        // Reading may search too, so one clock runs for both.
        let answered = budget.run(py, |solver, check| {
            let (levels, notes) = self.0.read_watched(text, false, solver, |_| check())?;
            Ok((self.0.output_watched(&levels, solver, |_| check()), notes))
        })?;
        let (output, notes) = answered.map_err(|error| unread(error, budget))?;
        warn(py, &notes)?;
        output.map_err(|shortage| budget.gave_up(shortage))
    }

    fn __repr__(&self) -> String {
        format!("Problem('{}')", self.0)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((
            this.get_type().getattr("from_toml")?,
            (this.get().0.source().to_owned(),),
        ))
    }
}

fn unread(error: InputError, budget: Budget) -> PyErr {
    match error {
        InputError::Invalid(error) => bad_text(error),
        InputError::GaveUp(shortage) => budget.gave_up(shortage),
    }
}

fn owned(levels: Vec<Level>) -> Vec<talchul::Level> {
    levels
        .into_iter()
        .map(|it| std::sync::Arc::unwrap_or_clone(it.level))
        .collect()
}

/// The problems that come with talchul.
#[pyfunction]
pub(crate) fn problems() -> Vec<Problem> {
    talchul::Problem::all()
        .iter()
        .cloned()
        .map(Problem)
        .collect()
}
