//! The core for the web app. Requests and replies are JSON, whose types are in `web/src/engine/calls.ts`.
//!
//! A level crosses as its text. Work that may be long reports its progress, and runs in a worker.

#![expect(
    clippy::missing_errors_doc,
    reason = "each export throws its error's message"
)]

mod budget;
mod debug;
mod drafts;
mod judge;
mod make;
mod play;

use anyhow::{Result, ensure};
use js_sys::Function;
use serde::Deserialize;
use serde_json::Value;
use talchul::Level;
use talchul_core::editing::Sketch;
use talchul_core::generate::OrderFields;
use talchul_render::Picture;
use talchul_report::{Lang, Wording};
use wasm_bindgen::prelude::*;

use budget::Monitor;
use drafts::Draft;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Call {
    Art {},
    BuiltIn {},
    Read {
        text: String,
    },
    Editable {
        text: String,
    },
    Split {
        draft: Draft,
    },
    Examine {
        draft: Draft,
        name: String,
    },
    Edit {
        draft: Draft,
        sketch: Sketch,
    },
    WithoutStaleFindings {
        draft: Draft,
    },
    Describe {
        level: String,
        prefix: Option<String>,
    },
    Play {
        level: String,
        route: Vec<String>,
    },
    Outlook {
        level: String,
        route: Vec<String>,
        fewest: Option<usize>,
    },
    Watch {
        level: String,
        route: String,
    },
    Draw {
        sketch: Sketch,
    },
    Analyze {
        level: String,
    },
    Generate(OrderFields),
    Problems {},
    Statement {
        problem: String,
    },
    Explain {
        problem: String,
        input: String,
    },
    Suite {
        problem: String,
    },
}

fn words(is_korean: bool) -> Wording<'static> {
    Wording {
        lang: if is_korean { Lang::Ko } else { Lang::En },
        problem: None,
    }
}

fn thrown(error: impl Into<anyhow::Error>) -> JsError {
    JsError::new(&format!("{:#}", error.into()))
}

/// Refuses a level that is too large to show.
fn check_size(level: &Level, lang: Lang) -> Result<()> {
    let (rows, cols) = (level.rows(), level.cols());
    ensure!(
        Picture::Html.holds(level, 0),
        match lang {
            Lang::En => format!(
                "The map is {rows} x {cols}, and the app shows up to about 100 x 100. The command takes larger ones."
            ),
            Lang::Ko => format!(
                "판의 크기가 {rows} x {cols}입니다. 여기서는 100 x 100 정도까지만 다룰 수 있으니 명령줄 도구를 쓰세요."
            ),
        }
    );
    Ok(())
}

impl Call {
    fn answer(self, words: Wording<'static>, monitor: &Monitor<'_>) -> Result<Value> {
        let lang = words.lang;
        match self {
            Self::Art {} => Ok(play::art(words)),
            Self::BuiltIn {} => Ok(talchul::BUILT_IN_LEVELS[..].into()),
            Self::Read { text } => make::read(&text, lang),
            Self::Editable { text } => Ok(drafts::editable(&text)),
            Self::Split { draft } => draft.split(),
            Self::Examine { draft, name } => draft.examine(&name, lang),
            Self::Edit { draft, sketch } => draft.edit(&sketch),
            Self::WithoutStaleFindings { draft } => draft.without_stale_findings(),
            Self::Describe { level, prefix } => {
                play::describe(&level.parse()?, prefix.as_deref(), words)
            }
            Self::Play { level, route } => {
                play::play(&level.parse()?, &route.join(" ").parse()?, words)
            }
            Self::Outlook {
                level,
                route,
                fewest,
            } => play::outlook(
                &level.parse()?,
                &route.join(" ").parse()?,
                fewest,
                words,
                monitor,
            ),
            Self::Watch { level, route } => play::watch(&level.parse()?, &route, words),
            Self::Draw { sketch } => make::draw(&sketch, words),
            Self::Analyze { level } => make::analyze(&level.parse()?, lang, monitor),
            Self::Generate(order) => make::generate(order, lang, monitor),
            Self::Problems {} => debug::problems(lang),
            Self::Statement { problem } => Ok(debug::statement(debug::named(&problem)?, lang)),
            Self::Explain { problem, input } => {
                debug::explain(debug::named(&problem)?, input, lang)
            }
            Self::Suite { problem } => debug::suite(debug::named(&problem)?),
        }
    }
}

/// Answers a [`Call`]. `progress` is given a line of text now and then.
#[wasm_bindgen]
pub fn call(request: &str, is_korean: bool, progress: &Function) -> Result<String, JsError> {
    let (call, words): (Call, _) = (serde_json::from_str(request)?, words(is_korean));
    Ok(call
        .answer(words, &Monitor::start(words.lang, progress))
        .map_err(thrown)?
        .to_string())
}

/// The file of a picture, whose format is given by its extension.
#[wasm_bindgen]
pub fn picture(
    level: &str,
    format: &str,
    has_route: bool,
    is_korean: bool,
    progress: &Function,
) -> Result<Vec<u8>, JsError> {
    let words = words(is_korean);
    make::picture(
        &level.parse()?,
        format,
        has_route,
        words,
        &Monitor::start(words.lang, progress),
    )
    .map_err(thrown)
}

/// Judges a program. `run` takes an input and limits, and promises how the program did.
#[wasm_bindgen]
pub async fn judge(
    submission: String,
    is_korean: bool,
    run: Function,
    progress: Function,
) -> Result<String, JsError> {
    let finding = judge::judge(
        serde_json::from_str(&submission)?,
        words(is_korean).lang,
        run,
        progress,
    )
    .await;
    Ok(finding.map_err(thrown)?.to_string())
}
