//! Orders, and the iterator over their levels.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use pyo3::prelude::*;
use serde::de::value::{Error, StrDeserializer};
use talchul::{Shortage, Unmet};
use talchul_core::generate::Candidate;
use talchul_core::generate::OrderFields;

use crate::arguments::{GaveUpError, bad_input, count, named};
use crate::budget::{self, Budget};
use crate::level::Level;
use crate::problem::Problem;

/// The levels that each thread makes ahead, at most.
const MOST_AHEAD: usize = 32;

/// What each level is to be like. `talchul.generate` describes the keywords.
#[pyclass(module = "talchul._core", frozen, from_py_object)]
#[derive(Clone, Debug)]
pub(crate) struct Order {
    pub(crate) order: talchul::Order,
    pub(crate) problem: Option<talchul::Problem>,
}

type Bounds = Option<(i128, i128)>;

fn range(name: &str, bounds: Bounds) -> PyResult<Option<RangeInclusive<usize>>> {
    let (low, high) = bounds.unzip();
    Ok(count(name, low, 0)?
        .zip(count(name, high, 0)?)
        .map(|(low, high)| low..=high))
}

fn choices<'a, T: serde::Deserialize<'a>>(names: &'a [String]) -> PyResult<Vec<T>> {
    let choice = |name: &'a String| T::deserialize(StrDeserializer::<Error>::new(name));
    names
        .iter()
        .map(choice)
        .collect::<Result<_, _>>()
        .map_err(|error| bad_input(error.to_string().replace("variant", "word")))
}

#[pymethods]
impl Order {
    #[new]
    #[pyo3(signature = (
        *, problem=None, rows=None, cols=None, motion=None, goal=None, with_=Vec::new(), keys=None,
        heroes=None, decoys=None, climbs=None, jumps=None, moves=None, unique=false, slack=None,
        deny=Vec::new(), exclude=Vec::new(), effort=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        problem: Option<Problem>,
        rows: Option<i128>,
        cols: Option<i128>,
        motion: Option<&str>,
        goal: Option<&str>,
        with_: Vec<String>,
        keys: Option<i128>,
        heroes: Option<i128>,
        decoys: Option<i128>,
        climbs: Option<i128>,
        jumps: Option<i128>,
        moves: Bounds,
        unique: bool,
        slack: Bounds,
        deny: Vec<String>,
        exclude: Vec<Level>,
        effort: Option<i128>,
    ) -> PyResult<Self> {
        let fields = OrderFields {
            problem: problem.map(|problem| problem.0),
            rows: count("rows", rows, 1)?,
            cols: count("cols", cols, 1)?,
            motion: named(motion)?,
            goal: named(goal)?,
            with: choices(&with_)?,
            keys: count("keys", keys, 0)?,
            heroes: count("heroes", heroes, 1)?,
            decoys: count("decoys", decoys, 0)?,
            climbs: count("climbs", climbs, 0)?,
            jumps: count("jumps", jumps, 0)?,
            moves: range("moves", moves)?,
            unique,
            slack: range("slack", slack)?,
            deny: choices(&deny)?,
        };
        if let Some(name) = fields.contradiction() {
            return Err(bad_input(format!("with_ has {name}, but {name}=0")));
        }
        let order = exclude
            .iter()
            .fold(fields.order(), |order, it| order.excluding(&it.level));
        let order = count("effort", effort, 1)?
            .into_iter()
            .fold(order, talchul::Order::with_effort);
        talchul::generate(&order).map_err(bad_input)?;
        Ok(Self {
            order,
            problem: fields.problem,
        })
    }
}

/// The levels of an order, made on several threads a few at a time.
#[pyclass(module = "talchul._core")]
#[derive(Debug)]
pub(crate) struct Batch {
    levels: talchul::Batch,
    problem: Option<talchul::Problem>,
    budget: Budget,
    threads: usize,
    count: usize,
    made: usize,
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
        let (budget, threads) = (Budget::new(max_memory, timeout)?, budget::threads(threads)?);
        let (count, seed) = (
            count("count", Some(number), 0)?.unwrap_or(0),
            count("seed", Some(seed), 0)?.unwrap_or(0),
        );
        let mut batch =
            talchul::generate(&order.order.with_count(count).with_seed(seed)).map_err(bad_input)?;
        let threads = threads.min(batch.limit_memory(budget.memory));
        Ok(Self {
            levels: batch,
            problem: order.problem,
            budget,
            threads,
            count,
            made: 0,
            ahead: VecDeque::new(),
        })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __length_hint__(&self) -> usize {
        self.count - self.made
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Level>> {
        let Self {
            levels: batch,
            budget,
            threads,
            count,
            made,
            ahead,
            ..
        } = self;
        if ahead.is_empty() {
            // A caller who takes only the first should not wait for more.
            let jobs = (*count - *made).min(*threads * MOST_AHEAD).min(*made + 1);
            let make = |job, _: &mut _, check: budget::Check<'_>| {
                batch.candidate(*made + job, |_| check())
            };
            ahead.extend(budget.run_many(py, (jobs, *threads), make)?);
        }
        let Some(first) = ahead.pop_front() else {
            return Ok(None);
        };
        // After an error, the batch is over.
        let (before, rest) = (std::mem::replace(made, *count), std::mem::take(ahead));
        let level = budget.run(py, |_, check| batch.accept(first, |_| check()))?;
        let level = level.map_err(|unmet| gave_up(&unmet, *budget))?;
        (*made, *ahead) = (before + 1, rest);
        Ok(Some(Level::of(level, self.problem.clone())))
    }
}

pub(crate) fn gave_up(unmet: &Unmet, budget: Budget) -> PyErr {
    let why = |shortage: Shortage| budget.cause(shortage);
    GaveUpError::new_err(
        unmet
            .shortage()
            .map_or_else(|| format!("{unmet}; ask for less, or raise effort"), why),
    )
}
