//! The class `talchul.Problem`, which reads, writes and answers the inputs of a judge's problem.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use talchul::InputError;
use talchul_report::statement::Statement;

use crate::arguments;
use crate::budget::{Budget, BudgetExt};
use crate::errors::{bad_input, bad_text, warn};
use crate::level::Level;

/// An online judge's problem, chosen by its name or its number.
#[pyclass(module = "talchul", frozen, eq, hash, from_py_object)]
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem {
    pub(crate) problem: talchul::Problem,
}

impl Problem {
    fn copy_of(problem: &talchul::Problem) -> Self {
        Self {
            problem: problem.clone(),
        }
    }
}

impl Hash for Problem {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.problem.name().hash(state);
    }
}

#[pymethods]
impl Problem {
    #[new]
    fn new(name: &Bound<'_, PyAny>) -> PyResult<Self> {
        let name = name.to_string();
        match talchul::Problem::named(&name) {
            Some(problem) => Ok(Self::copy_of(problem)),
            None => Err(bad_input(format!(
                "no problem is called {name:?}; talchul.problems() lists them"
            ))),
        }
    }

    /// Makes a problem of your own from the text of its file.
    #[staticmethod]
    fn from_toml(text: &str) -> PyResult<Self> {
        let problem = talchul::Problem::from_toml(text).map_err(bad_text)?;
        Ok(Self { problem })
    }

    #[getter]
    fn name(&self) -> &str {
        self.problem.name()
    }

    #[getter]
    fn aliases(&self) -> Vec<String> {
        self.problem.aliases().to_vec()
    }

    /// Returns the problem's rules, formats and limits, with an example.
    #[pyo3(signature = (lang="en"))]
    fn statement(&self, lang: &str) -> PyResult<String> {
        let statement = Statement {
            problem: &self.problem,
            lang: arguments::lang(lang)?,
        };
        Ok(statement.document().to_plain_text())
    }

    /// Returns the boards of an input. If `strict`, the input must follow the statement exactly.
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
            self.problem.read_watched(text, strict, solver, |_| check())
        })?;

        let (levels, notes) = read.map_err(|error| input_exception(error, budget))?;
        warn(py, &notes)?;
        Ok(levels
            .into_iter()
            .map(|level| Level::of(level, Some(self.problem.clone())))
            .collect())
    }

    /// Returns an input that holds these boards.
    fn write(&self, levels: Vec<Level>) -> PyResult<String> {
        let levels: Vec<_> = levels.iter().map(Level::to_core).collect();
        self.problem.write(&levels).map_err(bad_input)
    }

    /// Returns the output that the judge expects for an input.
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
            let strict = false;
            let (levels, notes) = self
                .problem
                .read_watched(text, strict, solver, |_| check())?;
            let output = self.problem.output_watched(&levels, solver, |_| check());
            Ok((output, notes))
        })?;

        let (output, notes) = answered.map_err(|error| input_exception(error, budget))?;
        warn(py, &notes)?;
        output.map_err(|shortage| budget.gave_up(shortage))
    }

    fn __repr__(&self) -> String {
        format!("Problem('{}')", self.problem)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let file = this.get().problem.source().to_owned();
        let restore = this.get_type().getattr("from_toml")?;
        Ok((restore, (file,)))
    }
}

/// Returns the exception for an input that could not be read.
fn input_exception(error: InputError, budget: Budget) -> PyErr {
    match error {
        InputError::Invalid(error) => bad_text(error),
        InputError::GaveUp(shortage) => budget.gave_up(shortage),
    }
}

/// Returns the problems that come with talchul.
#[pyfunction]
pub(crate) fn problems() -> Vec<Problem> {
    talchul::Problem::all()
        .iter()
        .map(Problem::copy_of)
        .collect()
}
