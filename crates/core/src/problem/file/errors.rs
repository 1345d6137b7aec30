//! Turns an error in a problem file into a message for the person who wrote the file.
//!
//! serde reports its errors as sentences about Rust types, such as "invalid type: string, expected
//! u16". Teachers write these files, so the sentence is split into what is wrong and what to write
//! instead, and the names of types are replaced with plain words.

use toml::de::DeTable;

use crate::level::text::choice::suggest;
use crate::level::text::toml::place;
use crate::level::text::{Fault, Span};

/// Finds where the name of a field is written. `path` is like `name` or `rules.goal`.
///
/// If the field is missing, this returns the name of its table. If the table is missing too, it
/// returns the start of the file.
pub(super) fn find_field<'a>(text: Span<'a>, file: &DeTable<'_>, path: &str) -> Span<'a> {
    let (outer, inner) = path.split_once('.').unwrap_or((path, ""));
    let Some((outer_name, value)) = file.get_key_value(outer) else {
        return text.char_at(0);
    };

    if let Some(table) = value.get_ref().as_table()
        && let Some((inner_name, _)) = table.get_key_value(inner)
    {
        return place(text, inner_name.span());
    }
    place(text, outer_name.span())
}

/// Converts the message `error` into a [`Fault`] that points at the first line of `at`.
///
/// The message is either serde's, in the form "what is wrong, expected something", or our own, in
/// the form "what is wrong; what to do".
pub(super) fn explain(at: Span<'_>, error: &str) -> Fault {
    let at = at.first_line().unwrap_or(at);
    if let Some((message, expected)) = error.rsplit_once(", expected ") {
        return explain_unexpected(at, message, expected);
    }

    let (message, suggestion) = error
        .split_once("; ")
        .unwrap_or((error, "see docs/problem-files.md"));
    // serde's message "missing field `name`" comes with no suggestion.
    if error.starts_with("missing") {
        at.fault(message, "add it")
    } else {
        at.fault(message, suggestion)
    }
}

/// Explains an error of serde that says what was `expected`.
fn explain_unexpected(at: Span<'_>, message: &str, expected: &str) -> Fault {
    let unknown_word = message
        .strip_prefix("unknown field `")
        .or_else(|| message.strip_prefix("unknown variant `"));
    if let Some(word) = unknown_word {
        // serde lists the known words between backticks, and offers them in no other form.
        let known: Vec<_> = expected.split('`').skip(1).step_by(2).collect();
        let suggestion = suggest(word.trim_matches('`'), &known);
        return at.fault(message.replace("variant", "choice"), suggestion);
    }

    let wanted = match expected {
        "a string" if message.ends_with("sequence") => "it all as one text in quotes, with no list",
        "a string" => "text in quotes",
        "a sequence" => "a list in `[` and `]`",
        "a boolean" => "`true` or `false`",
        "f64" => "a number",
        "u16" => "a whole number from 0 to 65535",
        "i32" => "a whole number from -2147483648 to 2147483647",
        "a map" => "a table, as in { k = [1, 3] }",
        "u32" | "u64" | "usize" => "a whole number, 0 or more",
        "a nonzero usize" => "a whole number, 1 or more",
        other => other,
    };
    at.fault(message, format!("write {wanted}"))
}
