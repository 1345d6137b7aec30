//! The functions that return reports and pictures. The package's Python files wrap most of them.

use pyo3::prelude::*;
use talchul::Route;
use talchul_render::{Animation, Picture};
use talchul_report::analysis::AnalysisReport;
use talchul_report::verification::Attempt;
use talchul_report::{Briefing, to_json};

use crate::arguments;
use crate::budget::{Budget, BudgetExt};
use crate::errors::bad_input;
use crate::level::Level;

/// A report as JSON, and the same report as text for people.
type JsonAndText = (String, String);

/// Analyzes a level. `danger` adds the danger map, and `positions` lists every position.
#[pyfunction]
pub(crate) fn analyze(
    py: Python<'_>,
    level: Level,
    danger: bool,
    positions: bool,
    max_memory: Option<i128>,
    timeout: Option<f64>,
) -> PyResult<JsonAndText> {
    let budget = Budget::from_arguments(max_memory, timeout)?;
    budget.run(py, |solver, check| {
        let analysis = solver.analyze_watched(&level.level, |_| check());
        let report = AnalysisReport {
            level: &level.level,
            analysis: &analysis,
            broken: &[],
            lists_positions: positions,
            maps_danger: danger,
            problem: level.problem.as_ref(),
            cause: &|shortage| budget.cause(shortage),
        };
        let without_positions = AnalysisReport {
            lists_positions: false,
            ..report
        };

        let text = without_positions.document().to_plain_text();
        (to_json(&report), text)
    })
}

/// Plays a route on a level, and reports how good it is. `per_move` adds a score for each move.
#[pyfunction]
pub(crate) fn verify(
    py: Python<'_>,
    level: Level,
    route: &Bound<'_, PyAny>,
    per_move: bool,
    max_memory: Option<i128>,
    timeout: Option<f64>,
) -> PyResult<JsonAndText> {
    let budget = Budget::from_arguments(max_memory, timeout)?;
    let route = arguments::route(route, &level.level)?;

    budget.run(py, |solver, check| {
        let attempt = Attempt {
            level: &level.level,
            route: &route,
            problem: level.problem.as_ref(),
            finds_mistake: false,
            scores_moves: per_move,
            cause: &|shortage| budget.cause(shortage),
        };
        let verified = attempt
            .verify(solver, |_| check())
            .map_err(|shortage| budget.gave_up(shortage))?;

        let text = verified.document().to_plain_text();
        Ok((to_json(&verified.verdict), text))
    })?
}

/// What a picture shows besides the level.
enum Shown {
    Route(Route),
    /// The fact that no route wins.
    Unsolvable,
    Nothing,
}

impl Shown {
    /// Converts the argument `route` of [`draw`], and solves the level if that is asked for.
    fn from_argument(
        route: &Bound<'_, PyAny>,
        level: &talchul::Level,
        budget: Budget,
    ) -> PyResult<Self> {
        let Ok(wants_solution) = route.extract::<bool>() else {
            return Ok(Self::Route(arguments::route(route, level)?));
        };
        if !wants_solution {
            return Ok(Self::Nothing);
        }

        let outcome = budget.run(route.py(), |solver, check| {
            solver.solve_watched(level, |_| check())
        })?;
        Ok(match budget.route_of(outcome)? {
            Some(shortest) => Self::Route(shortest.with_waits(level)),
            None => Self::Unsolvable,
        })
    }

    fn move_count(&self) -> usize {
        match self {
            Self::Route(route) => route.len(),
            Self::Unsolvable | Self::Nothing => 0,
        }
    }
}

/// Draws a level, and returns the bytes of the file. `route` is the moves to show, or True for a
/// shortest route, or False for none.
#[pyfunction]
pub(crate) fn draw(
    py: Python<'_>,
    level: Level,
    format: &str,
    route: &Bound<'_, PyAny>,
    lang: &str,
    max_memory: Option<i128>,
    timeout: Option<f64>,
) -> PyResult<Vec<u8>> {
    let budget = Budget::from_arguments(max_memory, timeout)?;
    let words = level.words(arguments::lang(lang)?);
    let level = &*level.level;
    let Some(picture) = Picture::from_extension(format) else {
        return Err(bad_input(format!(
            "a picture is gif, png, svg or html, not {format:?}"
        )));
    };

    // A level that is too large even without a route is refused before it is solved.
    picture.check(level, 0).map_err(bad_input)?;
    let shown = Shown::from_argument(route, level, budget)?;
    picture
        .check(level, shown.move_count())
        .map_err(bad_input)?;

    let drawn = py.detach(|| {
        let animation = match &shown {
            Shown::Route(route) => Animation::of(level, route),
            Shown::Unsolvable => Animation::of_unsolvable(level),
            Shown::Nothing => Animation::without_route(level),
        };
        picture.draw(animation.in_words(words))
    });
    drawn.map_err(bad_input)
}

/// Returns the level's goal and the rules that it uses, in English or Korean.
#[pyfunction]
#[pyo3(signature = (level, *, lang="en"))]
pub(crate) fn briefing(level: Level, lang: &str) -> PyResult<String> {
    let words = level.words(arguments::lang(lang)?);
    let briefing = Briefing::of(&level.level, words);

    let mut sentences = vec![briefing.goal];
    sentences.extend(briefing.rules);
    Ok(sentences.join(" "))
}

/// Returns the level as a task: the rules that it uses, its map, and how to answer.
#[pyfunction]
#[pyo3(signature = (level, *, lang="en"))]
pub(crate) fn prompt(level: Level, lang: &str) -> PyResult<String> {
    let words = level.words(arguments::lang(lang)?);
    Ok(talchul_report::prompt(&level.level, words))
}
