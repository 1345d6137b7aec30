//! The class `talchul.Problem`, which reads, writes and answers the inputs of a judge's problem.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use talchul::{GridError, GridProblem, InputError};
use talchul_core::base::budget::Meter;
use talchul_core::problem::AnyProblem;
use talchul_report::statement::Statement;

use crate::arguments;
use crate::budget::{Budget, BudgetExt};
use crate::errors::{bad_input, bad_text, warn};
use crate::level::Level;

/// An online judge's problem, chosen by its name or its number.
#[pyclass(module = "talchul", frozen, eq, hash, from_py_object)]
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem {
    problem: AnyProblem,
}

impl Problem {
    fn copy_of(problem: &AnyProblem) -> Self {
        Self {
            problem: problem.clone(),
        }
    }

    /// Returns the problem, or raises an exception if its boards are not levels.
    pub(crate) fn escape(&self) -> PyResult<&talchul::Problem> {
        self.problem.as_escape().ok_or_else(|| {
            bad_input(format!(
                "{} has no route and no level, since it asks a question about a grid; \
                 use its method `answer`",
                self.problem
            ))
        })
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
        match AnyProblem::named(&name) {
            Some(problem) => Ok(Self::copy_of(problem)),
            None => Err(bad_input(format!(
                "no problem is called {name:?}; talchul.problems() lists them"
            ))),
        }
    }

    /// Makes a problem of your own from the text of its file.
    #[staticmethod]
    fn from_toml(text: &str) -> PyResult<Self> {
        let problem = AnyProblem::parse(text, None).map_err(bad_text)?;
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

    /// Either "escape", if the problem's boards are levels, or "grid".
    #[getter]
    fn kind(&self) -> &'static str {
        self.problem.kind()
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
        let problem = self.escape()?;
        let read = budget.run(py, |solver, check| {
            problem.read_watched(text, strict, solver, |_| check())
        })?;

        let (levels, notes) = read.map_err(|error| input_exception(error, budget))?;
        warn(py, &notes)?;
        Ok(levels
            .into_iter()
            .map(|level| Level::of(level, Some(problem.clone())))
            .collect())
    }

    /// Returns an input that holds these boards.
    fn write(&self, levels: Vec<Level>) -> PyResult<String> {
        let levels: Vec<_> = levels.iter().map(Level::to_core).collect();
        self.escape()?.write(&levels).map_err(bad_input)
    }

    /// Returns the output that the judge expects for an input. If `strict`, the input must follow
    /// the statement exactly.
    #[pyo3(signature = (text, *, strict=false, max_memory=None, timeout=None))]
    fn answer(
        &self,
        py: Python<'_>,
        text: &str,
        strict: bool,
        max_memory: Option<i128>,
        timeout: Option<f64>,
    ) -> PyResult<String> {
        let budget = Budget::from_arguments(max_memory, timeout)?;
        match &self.problem {
            AnyProblem::Escape(problem) => answer_escape(py, problem, text, strict, budget),
            AnyProblem::Grid(problem) => answer_grid(py, problem, text, strict, budget),
        }
    }

    fn __repr__(&self) -> String {
        format!("Problem('{}')", self.problem)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let file = this.get().problem.source.clone();
        let restore = this.get_type().getattr("from_toml")?;
        Ok((restore, (file,)))
    }
}

fn answer_escape(
    py: Python<'_>,
    problem: &talchul::Problem,
    text: &str,
    strict: bool,
    budget: Budget,
) -> PyResult<String> {
    // Reading may search too, so one clock runs for both.
    let answered = budget.run(py, |solver, check| {
        let (levels, notes) = problem.read_watched(text, strict, solver, |_| check())?;
        let output = problem.output_watched(&levels, solver, |_| check());
        Ok((output, notes))
    })?;

    let (output, notes) = answered.map_err(|error| input_exception(error, budget))?;
    warn(py, &notes)?;
    output.map_err(|shortage| budget.gave_up(shortage))
}

fn answer_grid(
    py: Python<'_>,
    problem: &GridProblem,
    text: &str,
    strict: bool,
    budget: Budget,
) -> PyResult<String> {
    let answered = budget.run(py, |_solver, check| {
        let mut watcher = |_| check();
        let mut meter = Meter::new(budget.max_memory, Some(&mut watcher));
        let (cases, notes) = problem.read_within(text, strict, &mut meter)?;
        Ok((problem.output_within(&cases, &mut meter), notes))
    })?;

    let (output, notes) = answered.map_err(|error| input_exception(error, budget))?;
    warn(py, &notes)?;
    output.map_err(|error| match error {
        GridError::GaveUp(shortage) => budget.gave_up(shortage),
        other => bad_input(other),
    })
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
    AnyProblem::all().map(Problem::copy_of).collect()
}
