//! Reports without the terminal's codes for colour.

use std::fmt::Display;

use serde::Serialize;

use crate::style::{BAD, BOLD, CAUTION, GOOD};

/// Some text in one style: `good`, `bad`, `caution`, `bold`, `faint` or `mark`, or none.
#[derive(Debug, Serialize)]
pub struct Styled(Option<&'static str>, String);

#[must_use]
pub fn spans(text: impl Display) -> Vec<Styled> {
    let names = [
        (GOOD, "good"),
        (BAD, "bad"),
        (CAUTION, "caution"),
        (BOLD, "bold"),
    ]
    .map(|(style, name)| (style.to_string(), name));
    let (text, mut codes, mut spans) = (text.to_string(), String::new(), Vec::new());
    // Users' own control codes are escaped, so each of these starts a style.
    for (index, part) in text.split('\x1b').enumerate() {
        let (code, rest) = part
            .split_once('m')
            .filter(|_| index > 0)
            .unwrap_or(("[0", part));
        codes = if code == "[0" {
            String::new()
        } else {
            format!("{codes}\x1b{code}m")
        };
        let other =
            (!codes.is_empty()).then_some(if codes == "\x1b[2m" { "faint" } else { "mark" });
        let name = names
            .iter()
            .find(|name| name.0 == codes)
            .map(|name| name.1)
            .or(other);
        spans.extend((!rest.is_empty()).then(|| Styled(name, rest.into())));
    }
    spans
}

#[must_use]
pub fn plain(text: impl Display) -> String {
    spans(text)
        .into_iter()
        .map(|Styled(_, text)| text)
        .collect()
}
