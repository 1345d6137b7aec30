//! The errors that several calls share, and their conversion for JavaScript.

use anyhow::{Result, bail};
use talchul::Level;
use talchul_render::Picture;
use talchul_report::{Lang, say};
use wasm_bindgen::JsError;

/// Converts an error to an exception whose message includes all the error's causes.
#[expect(clippy::needless_pass_by_value, reason = "it is for `map_err`")]
pub(crate) fn to_exception(error: anyhow::Error) -> JsError {
    JsError::new(&format!("{error:#}"))
}

/// Refuses a level that is too large to show.
pub(crate) fn check_size(level: &Level, lang: Lang) -> Result<()> {
    if Picture::Html.holds(level, 0) {
        return Ok(());
    }
    let rows = level.rows();
    let cols = level.cols();
    bail!(say!(
        lang,
        "The map is {rows} x {cols}, and the app shows up to about 100 x 100. The command takes larger ones.",
        "판의 크기가 {rows} x {cols}입니다. 여기서는 100 x 100 정도까지만 다룰 수 있으니 명령줄 도구를 쓰세요."
    ))
}
