//! Reads levels in JSON, and recognises JSON Lines, which has one level on each line.
//!
//! `serde_json` checks the syntax and finds the fields, but it leaves each value as a slice of the
//! input. So an error can point at a value, and the map can be scanned where it stands.

use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::fields::{Fields, Value, json_string};
use super::{Entry, Fault, Notes, Overrides, Read, Span, list, quotes};

/// Parses `text` as one level.
pub(crate) fn parse(text: Span<'_>, overrides: Overrides<'_>, notes: &mut Notes) -> Read<Entry> {
    let mut fields = Fields::default();
    let Err(error) = collect_fields(text, &mut fields) else {
        return fields.finish(text, list::decode_json, overrides, notes);
    };

    // The cause may be a no-break space or a similar blank from a web page. That is rare, so such
    // blanks are looked for only after a failure.
    match quotes::with_plain_blanks(text) {
        Some(plain) => parse(text.with_text(&plain), overrides, notes),
        None => Err(syntax_fault(text, &error)),
    }
}

/// Adds the fields of the JSON object `text` to `fields`. Nothing may follow the object.
#[inline]
fn collect_fields<'a>(text: Span<'a>, fields: &mut Fields<'a>) -> serde_json::Result<()> {
    let mut parser = serde_json::Deserializer::from_str(text.text);
    parser.deserialize_map(FieldCollector { text, fields })?;
    parser.end()
}

/// Like [`is_lines`], for an `input` that is given whole, from its first `{`.
pub(crate) fn whole_input_is_lines(input: Span<'_>) -> bool {
    let is_start = true;
    is_lines(input, is_start)
}

/// Returns whether an input that begins with `{` is JSON Lines, and not one level on several lines.
///
/// `part` is some whole lines of the input, so that a large input can be examined piece by piece.
/// `is_start` says whether `part` begins at the input's first `{`.
///
/// The input is JSON Lines if some line that is not indented holds a complete object. It is also
/// JSON Lines if its first line is in braces and has an error that no later line could repair, as
/// `{oops}` has. Then the levels on the other lines can still be read.
pub fn is_lines(part: Span<'_>, is_start: bool) -> bool {
    for line in part.lines() {
        let is_in_braces = line.text.starts_with('{') && line.text.ends_with('}');
        let before = part.before(line).text;
        let is_indented = !before.is_empty() && !before.ends_with(['\n', '\r']);
        if !is_in_braces || is_indented {
            continue;
        }

        let Err(error) = serde_json::from_str::<IgnoredAny>(line.text) else {
            return true;
        };
        let is_first_line = is_start && before.is_empty();
        if is_first_line && !error.is_eof() {
            return true;
        }
    }
    false
}

/// A serde visitor that records each field of the object `text`, without parsing its value.
struct FieldCollector<'a, 'f> {
    text: Span<'a>,
    fields: &'f mut Fields<'a>,
}

impl<'a> Visitor<'a> for FieldCollector<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a level")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some(raw_name) = object.next_key::<&RawValue>()? {
            let name_at = self.text.part(raw_name.get());
            let json = object.next_value::<&RawValue>()?.get();

            let name = json_string(name_at.text).unwrap_or_default();
            let source = self.text.part(json);
            self.fields.set(&name, name_at, Value { source, json });
        }
        Ok(())
    }
}

/// Turns the parser's error into a fault, with a suggestion for the most common mistakes.
#[cold]
fn syntax_fault(text: Span<'_>, error: &serde_json::Error) -> Fault {
    if !text.text.trim_ascii_start().starts_with('{') {
        return text.fault(
            "this is not a JSON object",
            r#"write a level as {"map": "@.>"}"#,
        );
    }
    if error.is_eof() {
        return text.trim().end().fault(
            "the JSON ends too soon",
            "close every quote, `[` and `{`; in JSON Lines, on the same line",
        );
    }

    // The parser ends its message with a line and a column, which the fault shows in its own way.
    let full_message = error.to_string();
    let message = match full_message.rsplit_once(" at line ") {
        Some((message, _)) => message,
        None => &full_message,
    };

    // The parser's messages here are "trailing characters", "trailing comma" and "control
    // character".
    let at = char_at_error(text, error);
    let is_trailing = message.starts_with("trailing");
    if is_trailing && at.text == "{" {
        return at.fault(
            "a second level",
            "for several, write one JSON object a line",
        );
    }

    let suggestion = if matches!(at.text, "'" | "“" | "‘") {
        "JSON takes only straight double quotes"
    } else if message.starts_with("control") {
        r"inside quotes, write a line break as \n"
    } else if is_trailing {
        "remove it"
    } else {
        "mend the JSON here"
    };
    at.fault(format!("bad JSON: {message}"), suggestion)
}

/// Returns the character at which the parser stopped. The parser counts lines and bytes from 1.
fn char_at_error<'a>(text: Span<'a>, error: &serde_json::Error) -> Span<'a> {
    let earlier_lines = text
        .text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let line_start: usize = earlier_lines.map(str::len).sum();
    text.char_at((line_start + error.column()).saturating_sub(1))
}
