//! The JSON fields that every report on a level has.

use serde::Serialize;
use serde_json::value::RawValue;

use crate::input::Loaded;

/// A command's `findings`, between where their level came from and the user's own fields.
#[derive(Debug, Serialize)]
pub(super) struct JsonRecord<'a, T> {
    source: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    case: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(flatten)]
    findings: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    meta: Option<&'a RawValue>,
}

impl<'a, T> JsonRecord<'a, T> {
    pub(super) fn new(loaded: &'a Loaded, findings: T) -> Self {
        let level = loaded.level.as_ref().ok();
        Self {
            source: &loaded.source,
            line: loaded.line,
            case: loaded.case,
            title: level.and_then(|level| level.title()),
            findings,
            meta: level.and_then(|level| serde_json::from_str(level.meta()?).ok()),
        }
    }
}
