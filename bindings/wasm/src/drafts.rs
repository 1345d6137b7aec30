//! The calls that read and change a draft, which is the text of a level in the editor.
//!
//! A draft may be in any format, and may be unfinished. The core's [`Source`] does the work on it.

use anyhow::{Result, anyhow, bail};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use talchul::{CustomLegend, Level, Note};
use talchul_core::editing::{Sketch, Source};
use talchul_report::{Lang, say};

use crate::context::CallContext;
use crate::errors::check_size;
use crate::make::TextArgs;

/// A level's text in any format, which may be unfinished.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct DraftText {
    text: String,
    /// The user's own symbols for a bare map, as `--legend` takes them.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    legend: String,
}

impl DraftText {
    /// Parses the legend, if there is one and the text is of a kind that uses it. A mistake in the
    /// legend must not stop a file from opening that has no use for a legend.
    fn parse_legend(&self) -> Result<Option<CustomLegend>> {
        if self.legend.trim().is_empty() {
            return Ok(None);
        }
        let any_legend = CustomLegend::default();
        if !Source::new(&self.text, Some(&any_legend)).uses_legend() {
            return Ok(None);
        }

        match self.legend.parse::<CustomLegend>() {
            Ok(legend) => Ok(Some(legend)),
            // A legend is so short that a line and a column would only confuse.
            Err(error) => Err(anyhow!(error.without_position())),
        }
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct DraftArgs {
    draft: DraftText,
}

pub(crate) fn split(args: &DraftArgs, _: &CallContext<'_>) -> Result<Option<Vec<String>>> {
    let legend = args.draft.parse_legend()?;
    let source = Source::new(&args.draft.text, legend.as_ref());
    let Some(lines) = source.json_lines() else {
        return Ok(None);
    };
    Ok(Some(lines.into_iter().map(String::from).collect()))
}

pub(crate) fn without_stale_findings(args: &DraftArgs, _: &CallContext<'_>) -> Result<String> {
    let legend = args.draft.parse_legend()?;
    let source = Source::new(&args.draft.text, legend.as_ref());
    Ok(source.without_stale_findings())
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct EditArgs {
    draft: DraftText,
    /// The level that the draft must describe afterwards.
    sketch: Sketch,
}

pub(crate) fn edit(args: &EditArgs, _: &CallContext<'_>) -> Result<Option<String>> {
    let legend = args.draft.parse_legend()?;
    let source = Source::new(&args.draft.text, legend.as_ref());
    Ok(source.edited(&args.sketch))
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ExamineArgs {
    draft: DraftText,
    /// The title for a level that has none. It may be empty.
    name: String,
}

/// What the engine has found in a draft.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Examined {
    /// The level as a line of JSON, unless there is an `error`.
    level: Option<String>,
    error: Option<String>,
    /// Remarks on the parts of the text that were skipped.
    notes: Vec<String>,
    /// The map and the rules, if the text has a map that can be painted.
    sketch: Option<Sketch>,
    /// The usual file extension for the text's format. A bare map has none.
    #[cfg_attr(test, ts(type = r#""toml" | "json" | null"#))]
    extension: Option<&'static str>,
    uses_legend: bool,
    /// The whole text on one line, if it is JSON.
    line: Option<String>,
}

pub(crate) fn examine(args: &ExamineArgs, context: &CallContext<'_>) -> Result<Examined> {
    let lang = context.lang();
    let legend = args.draft.parse_legend()?;
    let source = Source::new(&args.draft.text, legend.as_ref());

    let mut examined = Examined {
        level: None,
        error: None,
        notes: Vec::new(),
        sketch: source.sketch().filter(|sketch| can_be_shown(sketch, lang)),
        extension: source.extension(),
        uses_legend: source.uses_legend(),
        line: source.as_json_line(),
    };
    match read_single_level(source, lang) {
        Ok((mut level, notes)) => {
            if level.title().is_none() && !args.name.is_empty() {
                level = level.with_title(args.name.as_str());
            }
            examined.level = Some(level.to_json());
            examined.notes = notes.iter().map(ToString::to_string).collect();
        }
        Err(error) => examined.error = Some(format!("{error:#}")),
    }
    Ok(examined)
}

fn can_be_shown(sketch: &Sketch, lang: Lang) -> bool {
    sketch
        .draft()
        .is_ok_and(|(level, _)| check_size(&level, lang).is_ok())
}

/// Reads the level of a draft. It fails unless there is exactly one, and the editor can paint it.
fn read_single_level(source: Source<'_>, lang: Lang) -> Result<(Level, Vec<Note>)> {
    let (levels, notes) = source.levels()?;
    let Ok([level]) = <[Level; 1]>::try_from(levels) else {
        bail!(say!(
            lang,
            "This text holds several levels. Open it as a file.",
            "레벨이 여러 개 들어 있습니다. 파일로 열어 주세요."
        ));
    };
    check_size(&level, lang)?;

    if source.is_board_of_problem() {
        bail!(say!(
            lang,
            "This is a board of a judge's problem, which the editor cannot paint. Paste the problem's input under Debug.",
            "채점 문제의 판이어서 여기서는 고칠 수 없습니다. 디버그 화면에 문제의 입력을 붙여 넣으세요."
        ));
    }
    Ok((level, notes))
}

/// Prefers TOML to JSON, because it is easier to type. Any other text is returned as it is.
#[expect(clippy::unnecessary_wraps, reason = "every call returns a `Result`")]
pub(crate) fn editable(args: &TextArgs, _: &CallContext<'_>) -> Result<String> {
    Ok(json_to_toml(&args.text).unwrap_or_else(|| args.text.clone()))
}

/// Converts a level from JSON to TOML. Returns `None` if the text is not a level in JSON, or if
/// the conversion would lose something.
fn json_to_toml(text: &str) -> Option<String> {
    let is_json = Source::new(text, None).as_json_line().is_some();
    if !is_json {
        return None;
    }

    // JSON that talchul would write differently holds something that the level does not keep.
    let level: Level = text.parse().ok()?;
    if level.to_json() != text.trim() {
        return None;
    }

    // TOML cannot express every value that `meta` can hold, such as null.
    let toml = level.to_toml();
    let converted: Level = toml.parse().ok()?;
    if parse_meta(&converted) != parse_meta(&level) {
        return None;
    }
    Some(toml)
}

/// Parses a level's own fields, so that they can be compared regardless of their order.
fn parse_meta(level: &Level) -> Option<Value> {
    serde_json::from_str(level.meta()?).ok()
}
