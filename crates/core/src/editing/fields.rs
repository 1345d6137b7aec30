//! What an editor needs from the fields of a level file, whether it is TOML or JSON.

use std::ops::Range;

use serde_json::Value as Json;

use super::comma_list::CommaList;
use super::splice::Splices;
use crate::level::text::Span;
use crate::level::text::toml::with_plain_blanks;

/// A field of the level, or of one of its tables.
#[derive(Clone, Copy, Debug)]
pub(super) struct Path<'a> {
    pub(super) table: Option<&'a str>,
    pub(super) name: &'a str,
}

impl<'a> Path<'a> {
    pub(super) fn top(name: &'a str) -> Self {
        Self { table: None, name }
    }

    pub(super) fn within(table: &'a str, name: &'a str) -> Self {
        Self {
            table: Some(table),
            name,
        }
    }
}

/// The fields of one text. All offsets are into that text.
pub(super) trait Fields {
    /// The value of a field of the level, or null if there is none.
    fn value(&self, name: &str) -> Json;

    /// Where the value of a field of the level is written.
    fn place(&self, name: &str) -> Option<Range<usize>>;

    /// The items of a field of the level that is a list.
    fn list(&self, name: &str) -> Option<CommaList<'_>>;

    /// Replaces a field's value, or adds the field. None if its table is something else.
    fn set(&self, path: Path<'_>, value: &Json) -> Option<Splices>;

    /// Removes a field, if it is there.
    fn remove(&self, path: Path<'_>) -> Splices;
}

/// The `body` of a text as a parser takes it, after enough spaces to keep every offset.
pub(super) fn for_parser(body: Span<'_>) -> String {
    let plain = with_plain_blanks(body);
    " ".repeat(body.start) + plain.as_deref().unwrap_or(body.text)
}
