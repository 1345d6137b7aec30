//! The functions `talchul.solve` and `talchul.solve_many`, and the class of their results.

use pyo3::prelude::*;
use talchul::{Outcome, Route, Shortage};
use talchul_render::{Animation, Picture};
use talchul_report::Lang;

use crate::arguments::move_names;
use crate::budget::{self, Budget, BudgetExt};
use crate::errors::{GaveUpError, bad_input};
use crate::level::Level;

/// The `repr` of a solution shows at most this many moves.
const MAX_MOVES_IN_REPR: usize = 100;

/// The result of a search. It is true if the level is solved, and false if it is unsolvable. If the
/// search gave up, asking for its truth raises `GaveUpError`.
#[pyclass(module = "talchul", frozen, eq)]
#[derive(Debug, PartialEq)]
pub(crate) struct Solution {
    #[pyo3(get)]
    level: Level,
    result: SearchResult,
}

/// An [`Outcome`] in the form that Python shows and pickles.
#[derive(Debug, PartialEq)]
enum SearchResult {
    Solved(Route),
    Unsolvable,
    GaveUp {
        no_shorter_than: usize,
        reason: String,
    },
}

/// A pickled solution: the level, the route's text if it is solved, and the lower bound with the
/// reason if the search gave up.
type Pickle = (Level, Option<String>, Option<(usize, String)>);

impl Solution {
    fn new(level: Level, outcome: Outcome, budget: Budget) -> Self {
        let result = match outcome {
            Outcome::Solved(route) => SearchResult::Solved(route.with_waits(&level.level)),
            Outcome::Unsolvable => SearchResult::Unsolvable,
            Outcome::GaveUp(why) => SearchResult::GaveUp {
                no_shorter_than: why.progress.no_shorter_than,
                reason: budget.cause(why.shortage),
            },
        };
        Self { level, result }
    }

    fn shortest_route(&self) -> Option<&Route> {
        match &self.result {
            SearchResult::Solved(route) => Some(route),
            _ => None,
        }
    }
}

#[pymethods]
impl Solution {
    /// `"solved"`, `"unsolvable"` or `"gave-up"`.
    #[getter]
    fn outcome(&self) -> &'static str {
        match self.result {
            SearchResult::Solved(_) => "solved",
            SearchResult::Unsolvable => "unsolvable",
            SearchResult::GaveUp { .. } => "gave-up",
        }
    }

    /// The fewest moves that win, if the level is solved.
    #[getter]
    fn moves(&self) -> Option<usize> {
        Some(self.shortest_route()?.len())
    }

    /// A shortest route, if the level is solved.
    #[getter]
    fn route(&self) -> Option<Vec<&'static str>> {
        Some(move_names(self.shortest_route()?.iter().copied()))
    }

    /// The proven lower bound on the number of moves, if the search gave up.
    #[getter]
    fn no_shorter_than(&self) -> Option<usize> {
        match self.result {
            SearchResult::GaveUp {
                no_shorter_than, ..
            } => Some(no_shorter_than),
            _ => None,
        }
    }

    /// A sentence that says what ran out, if the search gave up.
    #[getter]
    fn reason(&self) -> Option<&str> {
        match &self.result {
            SearchResult::GaveUp { reason, .. } => Some(reason),
            _ => None,
        }
    }

    fn __bool__(&self) -> PyResult<bool> {
        match &self.result {
            SearchResult::Solved(_) => Ok(true),
            SearchResult::Unsolvable => Ok(false),
            SearchResult::GaveUp { reason, .. } => Err(GaveUpError::new_err(reason.clone())),
        }
    }

    fn __repr__(&self) -> String {
        match &self.result {
            SearchResult::Solved(route) => {
                let moves = route.len();
                let shown: Route = route.iter().copied().take(MAX_MOVES_IN_REPR).collect();
                let ellipsis = if moves > shown.len() { " ..." } else { "" };
                format!("<Solution: solved in {moves}: {shown}{ellipsis}>")
            }
            SearchResult::Unsolvable => "<Solution: unsolvable>".into(),
            SearchResult::GaveUp { reason, .. } => format!("<Solution: gave up: {reason}>"),
        }
    }

    /// Shows the solution in a notebook, as a page that plays the route.
    fn _repr_html_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let level = &*self.level.level;
        let gave_up = matches!(self.result, SearchResult::GaveUp { .. });
        if gave_up || !Picture::Html.holds(level, self.moves().unwrap_or(0)) {
            return Ok(None);
        }

        let drawn = py.detach(|| {
            let animation = match self.shortest_route() {
                Some(route) => Animation::of(level, route),
                None => Animation::of_unsolvable(level),
            };
            Picture::Html.draw(animation.in_words(self.level.words(Lang::En)))
        });
        let page = drawn.map_err(bad_input)?;
        Ok(Some(in_iframe(&String::from_utf8_lossy(&page))))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Pickle)> {
        let solution = this.get();
        let route = solution.shortest_route().map(Route::to_string);
        let reason = solution.reason().map(String::from);
        let gave_up = solution.no_shorter_than().zip(reason);

        let restore = this.get_type().getattr("_restore")?;
        Ok((restore, (solution.level.clone(), route, gave_up)))
    }

    /// Makes a solution from the values that `__reduce__` has pickled.
    #[staticmethod]
    fn _restore(
        level: Level,
        route: Option<&str>,
        gave_up: Option<(usize, String)>,
    ) -> PyResult<Self> {
        let result = match (route, gave_up) {
            (Some(route), _) => SearchResult::Solved(route.parse().map_err(bad_input)?),
            (None, None) => SearchResult::Unsolvable,
            (None, Some((no_shorter_than, reason))) => SearchResult::GaveUp {
                no_shorter_than,
                reason,
            },
        };
        Ok(Self { level, result })
    }
}

/// Wraps a whole web page in an `<iframe>`, which keeps it apart from the notebook's own page.
fn in_iframe(page: &str) -> String {
    let page = page.replace('&', "&amp;").replace('"', "&quot;");
    let style = "width:100%;height:640px;border:0";
    format!(
        r#"<iframe title="talchul" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>"#
    )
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
    py: Python<'_>,
    levels: &Bound<'_, PyAny>,
    threads: Option<i128>,
    max_memory: Option<i128>,
    timeout: Option<f64>,
) -> PyResult<Vec<Solution>> {
    let budget = Budget::from_arguments(max_memory, timeout)?;
    let threads = budget::threads(threads)?;
    let levels = extract_levels(levels)?;

    let thread_budget = Budget {
        max_memory: budget.max_memory / threads,
        ..budget
    };
    let outcomes = thread_budget.run_many(py, levels.len(), threads, |index, solver, check| {
        solver.solve_watched(&levels[index].level, |_| check())
    })?;

    let mut solutions = Vec::with_capacity(levels.len());
    for (level, outcome) in levels.into_iter().zip(outcomes) {
        // A level that needs more than one thread's share is solved again with all the memory, so
        // that the number of cores never changes an outcome.
        let solution = if threads > 1 && ran_out_of_memory(&outcome) {
            solve(py, level, max_memory, timeout)?
        } else {
            Solution::new(level, outcome, budget)
        };
        solutions.push(solution);
    }
    Ok(solutions)
}

/// Converts any iterable of levels.
fn extract_levels(iterable: &Bound<'_, PyAny>) -> PyResult<Vec<Level>> {
    let mut levels = Vec::new();
    for level in iterable.try_iter()? {
        levels.push(level?.extract()?);
    }
    Ok(levels)
}

fn ran_out_of_memory(outcome: &Outcome) -> bool {
    // A timeout cancels a search. Every other shortage is one of memory.
    matches!(outcome, Outcome::GaveUp(why) if why.shortage != Shortage::Cancelled)
}
