//! The JSON fields that every report on a level has.

use serde::Serialize;
use serde_json::value::RawValue;

use crate::input::LoadedLevel;

/// One line of JSON output: where a level came from, the command's results for the level, and the
/// level's `meta`.
#[derive(Debug, Serialize)]
pub(super) struct JsonRecord<'a, T> {
    /// The name of the level's file, or `-` for standard input.
    source: &'a str,
    /// The number of the level's line, if the file is JSON Lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    /// The number of the level's case, if the file is a problem's input that can hold several
    /// boards (cases).
    #[serde(skip_serializing_if = "Option::is_none")]
    case: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(flatten)]
    findings: T,
    /// The user's own fields, copied from the level.
    #[serde(skip_serializing_if = "Option::is_none")]
    meta: Option<&'a RawValue>,
}

impl<'a, T> JsonRecord<'a, T> {
    pub(super) fn new(loaded: &'a LoadedLevel, findings: T) -> Self {
        let level = loaded.level.as_ref().ok();
        let meta = level.and_then(|level| level.meta());
        Self {
            source: &loaded.source,
            line: loaded.line,
            case: loaded.case,
            title: level.and_then(|level| level.title()),
            findings,
            meta: meta.and_then(|json| serde_json::from_str(json).ok()),
        }
    }
}
