//! The calls with which the editor reads, draws, analyzes and generates levels.

use anyhow::{Context, Result, anyhow, bail};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use talchul::{Level, Order};
use talchul_core::editing::{Sketch, Source};
use talchul_core::generate::OrderFields;
use talchul_core::load::Reading;
use talchul_render::{Animation, BoardDrawing, Picture, overlay};
use talchul_report::analysis::AnalysisReport;
use talchul_report::document::JsonSpan;
use talchul_report::say;

use crate::budget::Monitor;
use crate::context::CallContext;
use crate::errors::check_size;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TextArgs {
    /// The contents of a level file, in any format.
    pub(crate) text: String,
}

pub(crate) fn read(args: &TextArgs, context: &CallContext<'_>) -> Result<Vec<String>> {
    let (levels, _notes) = Reading::default().levels(&args.text)?;
    for level in &levels {
        check_size(level, context.lang())?;
    }
    Ok(levels.iter().map(Level::to_json).collect())
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct DrawArgs {
    sketch: Sketch,
}

/// The picture of a sketch.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SketchDrawing {
    board: BoardDrawing,
    /// The reason why the sketch is not a valid level yet, if it is not.
    fault: Option<String>,
}

pub(crate) fn draw(args: &DrawArgs, context: &CallContext<'_>) -> Result<SketchDrawing> {
    let words = context.words;
    let (level, fault) = args
        .sketch
        .draft()
        .map_err(|error| anyhow!(words.invalid_map(&error)))?;
    check_size(&level, words.lang)?;

    let animation = Animation::without_route(&level).in_words(words);
    Ok(SketchDrawing {
        board: BoardDrawing::of(&animation, "sketch")?,
        fault: fault.map(|error| words.invalid_map(&error)),
    })
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct AnalyzeArgs {
    level: String,
}

/// A level's analysis, in all the forms that the editor shows.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LevelAnalysis {
    /// The report that `talchul analyze --json` prints.
    // The report borrows the level, which the reply outlives, so it is held in serialized form.
    #[cfg_attr(test, ts(as = "talchul_report::analysis::AnalysisJson<'static>"))]
    fields: Value,
    /// The label and the text of each finding.
    findings: Vec<(&'static str, Vec<JsonSpan>)>,
    /// The level's row in the pack's table.
    figures: Vec<String>,
    /// A shortest route as an SVG overlay for the board, unless there is none or it is too long.
    route: Option<String>,
    /// The danger map as an SVG overlay for the board, unless its search gave up.
    danger: Option<String>,
}

pub(crate) fn analyze(args: &AnalyzeArgs, context: &CallContext<'_>) -> Result<LevelAnalysis> {
    let monitor = &context.monitor;
    let level: Level = args.level.parse()?;
    let analysis = monitor
        .solver()
        .analyze_watched(&level, |progress| monitor.check(progress));

    let report = AnalysisReport {
        level: &level,
        analysis: &analysis,
        broken: &[],
        lists_positions: false,
        maps_danger: false,
        problem: None,
        cause: &|shortage| monitor.cause(shortage),
    };
    let findings = report
        .findings(context.lang())
        .into_iter()
        .map(|finding| (finding.label, finding.text.to_json_spans()))
        .collect();

    let route = match analysis.outcome().route() {
        Some(route) if Picture::Html.holds(&level, route.len()) => {
            Some(overlay::route(&Animation::of(&level, route))?)
        }
        _ => None,
    };
    let danger = match analysis.survey() {
        Ok(survey) => Some(overlay::danger(&level, &survey.danger())?),
        Err(_) => None,
    };

    Ok(LevelAnalysis {
        fields: serde_json::to_value(report)?,
        findings,
        figures: report.figures(context.lang()).into(),
        route,
        danger,
    })
}

/// A generated level, in two formats.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GeneratedLevel {
    /// The line that `talchul generate --json` prints.
    json: String,
    /// The text for the editor.
    toml: String,
}

pub(crate) fn generate(fields: &OrderFields, context: &CallContext<'_>) -> Result<GeneratedLevel> {
    let lang = context.lang();
    let order = Order::from_fields(fields.clone(), None);

    let first = talchul::generate(&order)?.next_watched(|effort| {
        let boards = effort.boards;
        let progress = || {
            say!(
                lang,
                "{boards} boards tried",
                "판 {boards}개를 살펴봤습니다"
            )
        };
        context.monitor.check_with(progress)
    });
    let Ok(level) = first.context("an order is for one level")? else {
        bail!(say!(
            lang,
            "Gave up: no level was found that meets the order. Ask for less.",
            "조건에 맞는 레벨을 찾지 못해 포기했습니다. 조건을 줄여 보세요."
        ));
    };
    check_size(&level, lang)?;

    // The editor shows its own analysis, and the first edit would make the generator's one stale.
    let toml = Source::new(&level.to_toml(), None).without_findings();
    Ok(GeneratedLevel {
        json: level.to_json(),
        toml,
    })
}

/// Draws `level` as a file whose extension is `format`, with a shortest route if `has_route`.
pub(crate) fn picture(
    level: &Level,
    format: &str,
    has_route: bool,
    context: &CallContext<'_>,
) -> Result<Vec<u8>> {
    let picture = Picture::from_extension(format).context("there is no such format")?;
    let animation = if has_route {
        animate_solution(level, &context.monitor)?
    } else {
        Animation::without_route(level)
    };
    Ok(picture.draw(animation.in_words(context.words))?)
}

/// Solves `level`, and returns an animation of a shortest route or of the fact that there is none.
fn animate_solution<'a>(level: &'a Level, monitor: &Monitor<'_>) -> Result<Animation<'a>> {
    let outcome = monitor
        .solver()
        .solve_watched(level, |progress| monitor.check(progress));
    Ok(match monitor.route_of(outcome)? {
        Some(route) => Animation::of(level, &route.with_waits(level)),
        None => Animation::of_unsolvable(level),
    })
}
