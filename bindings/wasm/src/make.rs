//! Reading, drawing, analyzing and generating levels.

use anyhow::{Context, Result, anyhow, bail};
use serde_json::{Value, json};
use talchul::{Level, Order, ReadError};
use talchul_core::editing::Sketch;
use talchul_core::editing::Source;
use talchul_core::generate::OrderFields;
use talchul_core::load::Reading;
use talchul_render::{Animation, BoardDrawing, Picture, overlay};
use talchul_report::analysis::AnalysisReport;

use talchul_report::{Lang, Wording};

use crate::budget::Monitor;
use crate::check_size;

#[expect(clippy::needless_pass_by_value, reason = "it is for `map_err`")]
pub(crate) fn without_place(error: ReadError) -> anyhow::Error {
    anyhow!("{}; {}", error.message(), error.cure())
}

/// Every level of a text, as a line of JSON.
pub(crate) fn read(text: &str, lang: Lang) -> Result<Value> {
    let (levels, _) = Reading::default().levels(text)?;
    levels
        .iter()
        .try_for_each(|level| check_size(level, lang))?;
    Ok(levels.iter().map(Level::to_json).collect())
}

/// A sketch's board, and why it is no level yet.
pub(crate) fn draw(sketch: &Sketch, words: Wording<'_>) -> Result<Value> {
    let (level, fault) = sketch
        .draft()
        .map_err(|error| anyhow!(words.fault(&error)))?;
    check_size(&level, words.lang)?;
    let board = BoardDrawing::of(&Animation::without_route(&level).in_words(words), "sketch")?;
    Ok(json!({ "board": board, "fault": fault.map(|fault| words.fault(&fault)) }))
}

pub(crate) fn analyze(level: &Level, lang: Lang, monitor: &Monitor<'_>) -> Result<Value> {
    let analysis = &monitor
        .solver()
        .analyze_watched(level, |progress| monitor.check(progress));
    let cause = &|shortage| monitor.cause(shortage);
    let report = AnalysisReport {
        level,
        analysis,
        broken: &[],
        lists_positions: false,
        maps_danger: false,
        problem: None,
        cause,
    };
    let findings: Vec<_> = report
        .findings(lang)
        .into_iter()
        .map(|finding| (finding.label, finding.text.to_json_spans()))
        .collect();
    let route = analysis
        .outcome()
        .route()
        .filter(|route| Picture::Html.holds(level, route.len()));
    Ok(json!({
        "fields": report,
        "findings": findings,
        "figures": report.figures(lang),
        "route": route.map(|route| overlay::route(&Animation::of(level, route))).transpose()?,
        "danger": analysis.survey().ok().map(|survey| overlay::danger(level, &survey.danger())).transpose()?,
    }))
}

pub(crate) fn generate(fields: OrderFields, lang: Lang, monitor: &Monitor<'_>) -> Result<Value> {
    let order = Order::from_fields(fields, None);
    let level = talchul::generate(&order)?.next_watched(|effort| {
        monitor.check_with(|| match (lang, effort.boards) {
            (Lang::En, boards) => format!("{boards} boards tried"),
            (Lang::Ko, boards) => format!("판 {boards}개를 살펴봤습니다"),
        })
    });
    let Ok(level) = level.context("an order is for one level")? else {
        bail!(
            [
                "Gave up: no level was found that meets the order. Ask for less.",
                "조건에 맞는 레벨을 찾지 못해 포기했습니다. 조건을 줄여 보세요."
            ][lang as usize]
        );
    };
    check_size(&level, lang)?;
    // The editor shows its own analysis, and the first stroke would outdate the generator's.
    let toml = Source::new(&level.to_toml(), None).without_findings();
    Ok(json!({ "json": level.to_json(), "toml": toml }))
}

pub(crate) fn picture(
    level: &Level,
    format: &str,
    has_route: bool,
    words: Wording<'_>,
    monitor: &Monitor<'_>,
) -> Result<Vec<u8>> {
    let picture = Picture::from_extension(format).context("there is no such format")?;
    let animation = if has_route {
        let outcome = monitor
            .solver()
            .solve_watched(level, |progress| monitor.check(progress));
        match outcome
            .into_result()
            .map_err(|why| monitor.gave_up(why.shortage))?
        {
            Some(route) => Animation::of(level, &route.with_waits(level)),
            None => Animation::of_unsolvable(level),
        }
    } else {
        Animation::without_route(level)
    };
    Ok(picture.draw(animation.in_words(words))?)
}
