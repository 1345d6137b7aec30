//! `talchul.solve`, and what it finds.

use pyo3::prelude::*;
use talchul::{Outcome, Route, Shortage};
use talchul_render::{Animation, Picture};
use talchul_report::Lang;

use crate::arguments::{GaveUpError, bad_input, names};
use crate::budget::{Budget, BudgetExt, threads};
use crate::level::Level;

/// What a search found. It is true if solved, and false if unsolvable; if it gave up, asking raises `GaveUpError`.
#[pyclass(module = "talchul", frozen, eq)]
#[derive(Debug, PartialEq)]
pub(crate) struct Solution {
    #[pyo3(get)]
    level: Level,
    route: Option<Route>,
    /// The bound that is proven, and what ran out.
    gave_up: Option<(usize, String)>,
}

type State = (Level, Option<String>, Option<(usize, String)>);

impl Solution {
    fn new(level: Level, outcome: Outcome, budget: Budget) -> Self {
        let (route, gave_up) = match outcome.into_result() {
            Ok(route) => (route.map(|route| route.with_waits(&level.level)), None),
            Err(why) => (
                None,
                Some((why.progress.no_shorter_than, budget.cause(why.shortage))),
            ),
        };
        Self {
            level,
            route,
            gave_up,
        }
    }
}

#[pymethods]
impl Solution {
    /// `"solved"`, `"unsolvable"` or `"gave-up"`.
    #[getter]
    fn outcome(&self) -> &'static str {
        match (&self.route, &self.gave_up) {
            (Some(_), _) => "solved",
            (None, None) => "unsolvable",
            (None, Some(_)) => "gave-up",
        }
    }

    /// The fewest moves, if it is solved.
    #[getter]
    fn moves(&self) -> Option<usize> {
        self.route.as_ref().map(|route| route.len())
    }

    /// A shortest route, if it is solved.
    #[getter]
    fn route(&self) -> Option<Vec<&'static str>> {
        self.route
            .as_ref()
            .map(|route| names(route.iter().copied()))
    }

    /// If it gave up: it is proven that no route has fewer moves.
    #[getter]
    fn no_shorter_than(&self) -> Option<usize> {
        self.gave_up.as_ref().map(|gave_up| gave_up.0)
    }

    /// If it gave up: what ran out.
    #[getter]
    fn reason(&self) -> Option<&str> {
        self.gave_up.as_ref().map(|gave_up| &*gave_up.1)
    }

    fn __bool__(&self) -> PyResult<bool> {
        self.reason().map_or(Ok(self.route.is_some()), |reason| {
            Err(GaveUpError::new_err(reason.to_owned()))
        })
    }

    fn __repr__(&self) -> String {
        match (&self.route, self.reason()) {
            (Some(route), _) => {
                let more = if route.len() > 100 { " ..." } else { "" };
                let start: Route = route.iter().copied().take(100).collect();
                format!("<Solution: solved in {}: {start}{more}>", route.len())
            }
            (None, None) => "<Solution: unsolvable>".into(),
            (None, Some(reason)) => format!("<Solution: gave up: {reason}>"),
        }
    }

    /// For notebooks: the page that plays it, in a frame of its own.
    fn _repr_html_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let level = &*self.level.level;
        if self.gave_up.is_some() || !Picture::Html.holds(level, self.moves().unwrap_or(0)) {
            return Ok(None);
        }
        let page = py.detach(|| {
            let animation = self.route.as_ref().map_or_else(
                || Animation::of_unsolvable(level),
                |it| Animation::of(level, it),
            );
            Picture::Html.draw(animation.in_words(self.level.words(Lang::En)))
        });
        let page = String::from_utf8_lossy(&page.map_err(bad_input)?)
            .replace('&', "&amp;")
            .replace('"', "&quot;");
        let style = "width:100%;height:640px;border:0";
        Ok(Some(format!(
            r#"<iframe title="talchul" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>"#
        )))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, State)> {
        let Self {
            level,
            route,
            gave_up,
        } = this.get();
        Ok((
            this.get_type().getattr("_restore")?,
            (
                level.clone(),
                route.as_ref().map(Route::to_string),
                gave_up.clone(),
            ),
        ))
    }

    #[staticmethod]
    fn _restore(
        level: Level,
        route: Option<&str>,
        gave_up: Option<(usize, String)>,
    ) -> PyResult<Self> {
        Ok(Self {
            level,
            route: route.map(str::parse).transpose().map_err(bad_input)?,
            gave_up,
        })
    }
}

/// Finds a shortest route, within `max_memory` bytes (2 GiB by default) and `timeout` seconds.
#[pyfunction]
#[pyo3(signature = (level, *, max_memory=None, timeout=None))]
pub(crate) fn solve(
    py: Python<'_>,
    level: Level,
    max_memory: Option<i128>,
    timeout: Option<f64>,
) -> PyResult<Solution> {
    let budget = Budget::from_arguments(max_memory, timeout)?;
    let outcome = budget.run(py, |solver, check| {
        solver.solve_watched(&level.level, |_| check())
    })?;
    Ok(Solution::new(level, outcome, budget))
}

/// Solves each level, on every core unless `threads` says otherwise. The threads share `max_memory`,
/// and `timeout` is for each level.
#[pyfunction]
#[pyo3(signature = (levels, *, threads=None, max_memory=None, timeout=None))]
pub(crate) fn solve_many(
    levels: &Bound<'_, PyAny>,
    threads: Option<i128>,
    max_memory: Option<i128>,
    timeout: Option<f64>,
) -> PyResult<Vec<Solution>> {
    let (py, budget, threads) = (
        levels.py(),
        Budget::from_arguments(max_memory, timeout)?,
        self::threads(threads)?,
    );
    let levels = levels
        .try_iter()?
        .map(|level| Ok(level?.extract()?))
        .collect::<PyResult<Vec<Level>>>()?;
    let mut share = budget;
    share.max_memory /= threads;
    let outcomes = share.run_many(py, levels.len(), threads, |job, solver, check| {
        solver.solve_watched(&levels[job].level, |_| check())
    })?;
    let finish = |(level, outcome): (Level, Outcome)| match outcome {
        // Alone it has all the memory, so the number of cores never changes an outcome.
        Outcome::GaveUp(why) if why.shortage != Shortage::Cancelled && threads > 1 => {
            solve(py, level, max_memory, timeout)
        }
        _ => Ok(Solution::new(level, outcome, budget)),
    };
    levels.into_iter().zip(outcomes).map(finish).collect()
}
