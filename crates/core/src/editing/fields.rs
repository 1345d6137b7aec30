//! One interface to the fields of a level file, for both TOML and JSON.
//!
//! An implementation of [`Fields`] parses the text once and remembers where each value is written.
//! It never changes the text itself. It returns [`Splices`] for the caller to apply.

use std::ops::Range;

use serde_json::Value as Json;

use super::comma_list::CommaList;
use super::splices::Splices;
use crate::level::text::Span;
use crate::level::text::toml::with_plain_blanks;

/// The name of a field, either at the top of the file or in a table such as `meta`.
#[derive(Clone, Copy, Debug)]
pub(super) struct FieldPath<'a> {
    /// The table that contains the field, or `None` for a top-level field.
    pub(super) table: Option<&'a str>,
    pub(super) name: &'a str,
}

impl<'a> FieldPath<'a> {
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

/// The fields of one text. All offsets are byte offsets into that text.
pub(super) trait Fields {
    /// The value of a top-level field, or null if the field is missing.
    fn value(&self, name: &str) -> Json;

    /// The byte range in which the value of a top-level field is written.
    fn place(&self, name: &str) -> Option<Range<usize>>;

    /// The items of a top-level field, if its value is a list.
    fn list(&self, name: &str) -> Option<CommaList<'_>>;

    /// Replaces a field's value, or adds the field. Returns `None` if the name of the field's
    /// table is taken by a value that is not a table.
    fn set(&self, path: FieldPath<'_>, value: &Json) -> Option<Splices>;

    /// Removes a field, if it is there.
    fn remove(&self, path: FieldPath<'_>) -> Splices;
}

/// Prepares `body` for a TOML or JSON parser, such that the parser's offsets are also offsets into
/// the whole text.
///
/// Whatever stands before the body, such as a title, is replaced by spaces. Unusual white space
/// becomes plain spaces.
pub(super) fn for_parser(body: Span<'_>) -> String {
    let plain = with_plain_blanks(body);
    " ".repeat(body.start) + plain.as_deref().unwrap_or(body.text)
}
