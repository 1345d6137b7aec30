//! Reports and pictures, for the package's Python files to wrap.

use pyo3::prelude::*;
use talchul_render::{Animation, Picture};
use talchul_report::Briefing;
use talchul_report::analysis::AnalysisReport;

use talchul_report::verification::Attempt;

use crate::arguments::{self, bad_input};
use crate::budget::{Budget, BudgetExt};
use crate::level::Level;

/// A report as JSON, and as text for people.
type Forms = (String, String);

fn json(report: &impl serde::Serialize) -> String {
    serde_json::to_string(report).expect("a report is plain data")
}

#[pyfunction]
pub(crate) fn analyze(
    py: Python<'_>,
    level: Level,
    danger: bool,
    positions: bool,
    max_memory: Option<i128>,
    timeout: Option<f64>,
) -> PyResult<Forms> {
    let (budget, Level { level, problem }) = (Budget::from_arguments(max_memory, timeout)?, &level);
    budget.run(py, |solver, check| {
        let (analysis, cause) = (&solver.analyze_watched(level, |_| check()), &|it| {
            budget.cause(it)
        });
        let report = AnalysisReport {
            level,
            analysis,
            broken: &[],
            lists_positions: positions,
            maps_danger: danger,
            problem: problem.as_ref(),
            cause,
        };
        let without_positions = AnalysisReport {
            lists_positions: false,
            ..report
        };
        (json(&report), without_positions.document().to_plain_text())
    })
}

#[pyfunction]
pub(crate) fn verify(
    level: Level,
    route: &Bound<'_, PyAny>,
    per_move: bool,
    max_memory: Option<i128>,
    timeout: Option<f64>,
) -> PyResult<Forms> {
    let (py, budget, Level { level, problem }) = (
        route.py(),
        Budget::from_arguments(max_memory, timeout)?,
        &level,
    );
    let route = &arguments::route(route, level)?;
    let verified = budget.run(py, |solver, check| {
        let cause = &|it| budget.cause(it);
        let attempt = Attempt {
            level,
            route,
            problem: problem.as_ref(),
            finds_mistake: false,
            scores_moves: per_move,
            cause,
        };
        attempt
            .verify(solver, |_| check())
            .map(|verified| (json(&verified.verdict), verified.document().to_plain_text()))
    });
    verified?.map_err(|shortage| budget.gave_up(shortage))
}

/// `route` is the moves to show, or True for a shortest route, or False for none.
#[pyfunction]
pub(crate) fn draw(
    level: Level,
    format: &str,
    route: &Bound<'_, PyAny>,
    lang: &str,
    max_memory: Option<i128>,
    timeout: Option<f64>,
) -> PyResult<Vec<u8>> {
    let (py, budget, words) = (
        route.py(),
        Budget::from_arguments(max_memory, timeout)?,
        level.words(arguments::lang(lang)?),
    );
    let picture = Picture::from_extension(format).ok_or_else(|| {
        bad_input(format!(
            "a picture is gif, png, svg or html, not {format:?}"
        ))
    })?;
    let (level, wish) = (&*level.level, route.extract::<bool>().ok());
    picture.check(level, 0).map_err(bad_input)?;
    let route = match wish {
        None => Some(arguments::route(route, level)?),
        Some(false) => None,
        Some(true) => {
            let outcome =
                budget.run(py, |solver, check| solver.solve_watched(level, |_| check()))?;
            outcome
                .into_result()
                .map_err(|why| budget.gave_up(why.shortage))?
                .map(|it| it.with_waits(level))
        }
    };
    picture
        .check(level, route.as_ref().map_or(0, |route| route.len()))
        .map_err(bad_input)?;
    let drawn = py.detach(|| {
        let animation = match &route {
            Some(route) => Animation::of(level, route),
            None if wish == Some(true) => Animation::of_unsolvable(level),
            None => Animation::without_route(level),
        };
        picture.draw(animation.in_words(words))
    });
    drawn.map_err(bad_input)
}

/// The level's goal and the rules that it uses, in English or Korean.
#[pyfunction]
#[pyo3(signature = (level, *, lang="en"))]
pub(crate) fn briefing(level: Level, lang: &str) -> PyResult<String> {
    let Briefing { goal, rules, .. } =
        Briefing::of(&level.level, level.words(arguments::lang(lang)?));
    Ok([vec![goal], rules].concat().join(" "))
}

/// The level as a task: the rules that it uses, its map, and how to answer.
#[pyfunction]
#[pyo3(signature = (level, *, lang="en"))]
pub(crate) fn prompt(level: Level, lang: &str) -> PyResult<String> {
    Ok(talchul_report::prompt(
        &level.level,
        level.words(arguments::lang(lang)?),
    ))
}
