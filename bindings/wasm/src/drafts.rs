//! The text of a draft in the editor: what it holds, and changes to it.

use anyhow::{Result, bail};
use serde::Deserialize;
use serde_json::{Value, json};
use talchul::{CustomLegend, Level, Note};
use talchul_core::editing::Sketch;
use talchul_core::editing::Source;
use talchul_report::Lang;

use crate::check_size;
use crate::make::without_place;

#[derive(Debug, Deserialize)]
pub(crate) struct Draft {
    text: String,
    /// The user's own symbols for a bare map, as `--legend` takes them.
    #[serde(default)]
    legend: String,
}

impl Draft {
    fn with_source<T>(&self, work: impl FnOnce(Source<'_>) -> T) -> Result<T> {
        // A slip in the legend must not keep a file that has no use for it from opening.
        let unused = CustomLegend::default();
        if self.legend.trim().is_empty() || !Source::new(&self.text, Some(&unused)).uses_legend() {
            return Ok(work(Source::new(&self.text, None)));
        }
        let legend: CustomLegend = self.legend.parse().map_err(without_place)?;
        Ok(work(Source::new(&self.text, Some(&legend))))
    }

    /// The lines, if it is JSON Lines of several levels.
    pub(crate) fn split(&self) -> Result<Value> {
        self.with_source(|source| json!(source.json_lines()))
    }

    /// All that the editor shows of it. `name` is the title of a level that has none.
    pub(crate) fn examine(&self, name: &str, lang: Lang) -> Result<Value> {
        self.with_source(|source| {
            let mut examined = json!({
                "sketch": source.sketch().filter(|sketch| can_be_shown(sketch, lang)),
                "extension": source.extension(),
                "uses_legend": source.uses_legend(),
                "line": source.as_json_line(),
                "level": null,
                "notes": [],
                "error": null,
            });
            match only_level(source, lang) {
                Ok((mut level, notes)) => {
                    if level.title().is_none() && !name.is_empty() {
                        level = level.with_title(name);
                    }
                    examined["level"] = level.to_json().into();
                    examined["notes"] = notes.iter().map(ToString::to_string).collect();
                }
                Err(error) => examined["error"] = format!("{error:#}").into(),
            }
            examined
        })
    }

    pub(crate) fn edit(&self, sketch: &Sketch) -> Result<Value> {
        self.with_source(|source| json!(source.edited(sketch)))
    }

    pub(crate) fn without_stale_findings(&self) -> Result<Value> {
        self.with_source(|source| source.without_stale_findings().into())
    }
}

fn can_be_shown(sketch: &Sketch, lang: Lang) -> bool {
    sketch
        .draft()
        .is_ok_and(|(level, _)| check_size(&level, lang).is_ok())
}

fn only_level(source: Source<'_>, lang: Lang) -> Result<(Level, Vec<Note>)> {
    let (levels, notes) = source.levels()?;
    let Ok([level]) = <[Level; 1]>::try_from(levels) else {
        bail!(match lang {
            Lang::En => "This text holds several levels. Open it as a file.",
            Lang::Ko => "레벨이 여러 개 들어 있습니다. 파일로 열어 주세요.",
        });
    };
    check_size(&level, lang)?;
    if source.is_board_of_problem() {
        bail!(match lang {
            Lang::En =>
                "This is a board of a judge's problem, which the editor cannot paint. Paste the problem's input under Debug.",
            Lang::Ko =>
                "채점 문제의 판이어서 여기서는 고칠 수 없습니다. 디버그 화면에 문제의 입력을 붙여 넣으세요.",
        });
    }
    Ok((level, notes))
}

/// A level that is JSON as TOML, which is easier to type in, unless that would lose something.
pub(crate) fn editable(text: &str) -> Value {
    let meta_of = |level: &Level| {
        level
            .meta()
            .map(|meta| serde_json::from_str::<Value>(meta).ok())
    };
    if Source::new(text, None).as_json_line().is_some()
        && let Ok(level) = text.parse::<Level>()
        && level.to_json() == text.trim()
    {
        let toml = level.to_toml();
        if toml
            .parse()
            .is_ok_and(|again| meta_of(&again) == meta_of(&level))
        {
            return toml.into();
        }
    }
    text.into()
}
