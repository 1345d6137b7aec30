//! The engine of the web app: talchul's library, compiled to WebAssembly.
//!
//! Requests and replies cross the boundary as JSON. [`calls`] lists them, and the app's TypeScript
//! types are generated from their Rust types. A level crosses as its text, and a route as a list of
//! move names. The app makes the calls that may take long in a worker, and they report progress.

#![expect(
    clippy::missing_errors_doc,
    reason = "each export throws its error's message"
)]

mod budget;
mod calls;
mod context;
mod debug;
mod drafts;
mod errors;
mod json;
mod judge;
mod make;
mod play;
mod runner;
#[cfg(test)]
mod typescript;

use js_sys::Function;
use talchul_judge::function;
use wasm_bindgen::prelude::*;

use crate::calls::Call;
use crate::context::{CallContext, language};
use crate::errors::to_exception;
use crate::json::to_json;

/// Answers a request such as `{"read": {"text": "..."}}`, and returns the reply as JSON.
/// `progress` is called with a line of text from time to time.
#[wasm_bindgen]
pub fn call(request: &str, is_korean: bool, progress: &Function) -> Result<String, JsError> {
    let call: Call = serde_json::from_str(request)?;
    let context = CallContext::start(language(is_korean), progress);
    call.answer(&context).map_err(to_exception)
}

/// Draws a level, and returns the bytes of the file. `format` is that file's extension.
#[wasm_bindgen]
pub fn picture(
    level: &str,
    format: &str,
    has_route: bool,
    is_korean: bool,
    progress: &Function,
) -> Result<Vec<u8>, JsError> {
    let level = level.parse()?;
    let context = CallContext::start(language(is_korean), progress);
    make::picture(&level, format, has_route, &context).map_err(to_exception)
}

/// Judges a `Submission`, and returns a `Judgement`. The function `run` takes a `RunRequest` and
/// returns a promise of a `RunReply`. All four are JSON.
#[wasm_bindgen]
pub async fn judge(
    submission: String,
    is_korean: bool,
    run: Function,
    progress: Function,
) -> Result<String, JsError> {
    let submission = serde_json::from_str(&submission)?;
    let judgement = judge::judge(submission, language(is_korean), run, progress)
        .await
        .map_err(to_exception)?;
    Ok(to_json(&judgement)?)
}

/// Returns the part of a solution that is sent to the online judge. The page must run only that.
#[wasm_bindgen]
pub fn submitted(problem: &str, source: &str) -> Result<String, JsError> {
    let problem = debug::find_problem(problem).map_err(to_exception)?;
    Ok(function::submitted(problem, source))
}
