//! An order from Python, and the iterator over its levels.
//!
//! The fields of an order arrive as a dict. They are converted to JSON and read as the core's
//! [`OrderFields`], so this file has no list of them.

use std::collections::VecDeque;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use talchul::Unmet;
use talchul_core::generate::{Candidate, MoveRange, OrderFields};

use crate::arguments::integer;
use crate::budget::{self, Budget, BudgetExt};
use crate::errors::{GaveUpError, bad_input};
use crate::level::Level;
use crate::problem::Problem;

/// The most levels that each thread makes before they are asked for.
const MAX_AHEAD: usize = 32;

/// The fields whose numbers must be at least 1. The others may be 0.
const POSITIVE_FIELDS: [&str; 4] = ["rows", "cols", "heroes", "effort"];

/// What each level must be like. `talchul.Order` describes the fields.
#[pyclass(module = "talchul._core", frozen, from_py_object)]
#[derive(Clone, Debug)]
pub(crate) struct Order {
    pub(crate) order: Box<talchul::Order>,
    pub(crate) problem: Option<talchul::Problem>,
}

#[pymethods]
impl Order {
    #[new]
    fn new(
        fields: &Bound<'_, PyDict>,
        problem: Option<Problem>,
        exclude: Vec<Level>,
    ) -> PyResult<Self> {
        let fields = read_fields(fields)?;
        if let Some(name) = fields.contradiction() {
            return Err(bad_input(format!("with_ has {name}, but {name}=0")));
        }

        let problem = match problem {
            Some(problem) => Some(problem.escape()?.clone()),
            None => None,
        };
        let mut order = talchul::Order::from_fields(fields, problem.clone());
        for excluded in &exclude {
            order = order.excluding(&excluded.level);
        }

        // An impossible order is refused here, and not when its first level is asked for.
        talchul::generate(&order).map_err(bad_input)?;
        Ok(Self {
            order: Box::new(order),
            problem,
        })
    }

    /// Returns the ends of a range such as "30..40", or `None` if the text is not a range.
    #[staticmethod]
    fn read_range(text: &str) -> Option<(usize, usize)> {
        MoveRange::read(text).map(|range| (range.low, range.high))
    }
}

fn read_fields(dict: &Bound<'_, PyDict>) -> PyResult<OrderFields> {
    let mut object = Map::new();
    for (name, value) in dict {
        let name: String = name.extract()?;
        let value = to_json(&name, &value)?;
        check_field(&name, &value)?;
        object.insert(name, value);
    }
    OrderFields::deserialize(&Value::Object(object)).map_err(bad_input)
}

/// Converts the value of the field `name`, which is a text, a bool, an int or a list of those.
fn to_json(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Value> {
    if let Ok(text) = value.extract::<String>() {
        return Ok(text.into());
    }
    if let Ok(flag) = value.extract::<bool>() {
        return Ok(flag.into());
    }
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        let items = value.try_iter()?;
        return items.map(|item| to_json(name, &item?)).collect();
    }

    let number = value.extract()?;
    let number: u64 = if POSITIVE_FIELDS.contains(&name) {
        integer(name, number, 1)?
    } else {
        integer(name, number, 0)?
    };
    Ok(number.into())
}

/// Reads one field alone, so that an error can name it and be of the class that Python would use.
fn check_field(name: &str, value: &Value) -> PyResult<()> {
    let Err(error) = OrderFields::deserialize(&json!({ name: value })) else {
        return Ok(());
    };
    // serde's errors differ only in their text.
    let message = error.to_string();
    if message.starts_with("invalid type") {
        Err(PyTypeError::new_err(format!(
            "argument '{name}': {message}"
        )))
    } else if message.starts_with("invalid value") && value.is_number() {
        Err(bad_input(format!("{name}={value} is too large")))
    } else {
        Err(bad_input(
            message.replace("unknown variant", "unknown word"),
        ))
    }
}

/// An iterator over the levels of an order. It makes a few levels at a time, on several threads.
#[pyclass(module = "talchul._core")]
#[derive(Debug)]
pub(crate) struct Batch {
    levels: talchul::Batch,
    problem: Option<talchul::Problem>,
    budget: Budget,
    threads: usize,
    /// The index of the next level. It equals the number of levels once the batch has ended.
    next_index: usize,
    /// The first candidates for the next few levels.
    ahead: VecDeque<Result<Candidate, Unmet>>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        order: Order,
        number: i128,
        seed: i128,
        threads: Option<i128>,
        max_memory: Option<i128>,
        timeout: Option<f64>,
    ) -> PyResult<Self> {
        let budget = Budget::from_arguments(max_memory, timeout)?;
        let threads = budget::threads(threads)?;
        let number = integer("count", number, 0)?;
        let seed = integer("seed", seed, 0)?;

        let Order { order, problem } = order;
        let order = order.with_count(number).with_seed(seed);
        let mut levels = talchul::generate(&order).map_err(bad_input)?;
        let affordable_threads = levels.limit_memory(budget.max_memory);
        Ok(Self {
            levels,
            problem,
            budget,
            threads: threads.min(affordable_threads),
            next_index: 0,
            ahead: VecDeque::new(),
        })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __length_hint__(&self) -> usize {
        self.levels.plan().count() - self.next_index
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Level>> {
        if self.ahead.is_empty() {
            self.ahead = self.make_ahead(py)?.into();
        }
        let Some(first) = self.ahead.pop_front() else {
            return Ok(None);
        };

        match self.accept(py, first) {
            Ok(level) => {
                self.next_index += 1;
                Ok(Some(Level::of(level, self.problem.clone())))
            }
            Err(error) => {
                // An error ends the batch.
                self.next_index = self.levels.plan().count();
                self.ahead.clear();
                Err(error)
            }
        }
    }
}

impl Batch {
    /// Makes the first candidates for the next few levels.
    fn make_ahead(&self, py: Python<'_>) -> PyResult<Vec<Result<Candidate, Unmet>>> {
        let plan = self.levels.plan();
        let remaining = plan.count() - self.next_index;
        // The number starts at 1 and doubles, so a caller who takes only a few does not wait for more.
        let wanted = (self.next_index + 1).min(self.threads * MAX_AHEAD);

        let count = wanted.min(remaining);
        self.budget
            .run_many(py, count, self.threads, |offset, _, check| {
                plan.first_candidate(self.next_index + offset, |_| check())
            })
    }

    /// Returns the next level, given its first candidate.
    fn accept(
        &mut self,
        py: Python<'_>,
        first: Result<Candidate, Unmet>,
    ) -> PyResult<talchul::Level> {
        let budget = self.budget;
        let level = budget.run(py, |_, check| self.levels.accept(first, |_| check()))?;
        level.map_err(|unmet| gave_up(&unmet, budget))
    }
}

/// Returns the exception for a level that the generator gave up on.
pub(crate) fn gave_up(unmet: &Unmet, budget: Budget) -> PyErr {
    match unmet.shortage() {
        Some(shortage) => budget.gave_up(shortage),
        None => GaveUpError::new_err(format!("{unmet}; ask for less, or raise effort")),
    }
}
