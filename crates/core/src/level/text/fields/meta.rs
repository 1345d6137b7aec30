//! Reads the field `meta`, which holds the user's own fields.
//!
//! A level keeps its `meta` as JSON text, so that it can write the same fields back. Parsing the
//! text would reorder the fields and round the numbers, so it is only stripped of white space.

use super::Value;
use crate::level::text::{Fault, Read, Span};

/// The largest number of objects and lists that may be nested inside each other in `meta`.
pub(in crate::level::text) const MAX_DEPTH: usize = 64;

/// Returns the JSON text of `meta` without the white space outside its strings.
///
/// The text is already known to be valid JSON.
pub(super) fn read_meta(meta: Value<'_>) -> Read<Box<str>> {
    let json = meta.json;
    if !json.starts_with('{') {
        return Err(meta.wrong_type("meta", "a table of fields", r#"{"set": "tutorial"}"#));
    }

    let mut depth = 0;
    let mut in_string = false;
    let mut follows_backslash = false;
    // `compact` holds the result for the text before the offset `copied_up_to`.
    let mut compact = String::new();
    let mut copied_up_to = 0;

    for (offset, byte) in json.bytes().enumerate() {
        match byte {
            _ if follows_backslash => follows_backslash = false,
            b'"' => in_string = !in_string,
            b'\\' => follows_backslash = true,
            _ if in_string => {}
            b'{' | b'[' if depth == MAX_DEPTH => return Err(too_deep(meta.source)),
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth -= 1,
            // In valid JSON, these bytes can only be white space.
            ..=b' ' => {
                compact.push_str(&json[copied_up_to..offset]);
                copied_up_to = offset + 1;
            }
            _ => {}
        }
    }
    Ok([&compact, &json[copied_up_to..]].concat().into())
}

/// Makes the error for a value that is nested more than [`MAX_DEPTH`] deep.
pub(in crate::level::text) fn too_deep(at: Span<'_>) -> Fault {
    at.fault(
        format!("this is nested more than {MAX_DEPTH} deep"),
        "flatten it",
    )
}
