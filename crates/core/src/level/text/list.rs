//! Parses a list of rows, as it is written in JSON, TOML or Python.
//!
//! Each row is either a string or a list of its cells:
//!
//! ```text
//! ["@.#", "..>"]
//! [["@", "."], [".", ">"]]
//! [[0, 1], [-1, 0]]
//! ```
//!
//! A pasted list often mixes the syntax of several languages, and errors must point at single
//! cells. So this small parser is used in place of any one format's. It only finds the rows, and
//! leaves their escapes for a [`Decode`] function.

use toml::de::DeValue;

use super::cutter::Origin;
use super::quotes::{self, Quoted};
use super::rows::too_many_rows;
use super::{Read, Span, is_blank};
use crate::level::MAX_SIDE;

const HOW_TO_WRITE_A_LIST: &str = r#"write a list of rows as ["@.#", "..>"]"#;

/// A function that decodes one string literal, given with its quotes. It returns `None` if the
/// literal is not valid in its format.
pub(crate) type Decode = fn(&str) -> Option<String>;

/// Decodes a JSON string.
pub(crate) fn decode_json(literal: &str) -> Option<String> {
    serde_json::from_str(literal).ok()
}

/// Decodes a TOML string.
pub(crate) fn decode_toml(literal: &str) -> Option<String> {
    let value = DeValue::parse(literal).ok()?;
    value.get_ref().as_str().map(String::from)
}

/// Decodes a string that was copied from a program.
///
/// Python has the same common escapes as TOML, but they also work in single quotes.
pub(crate) fn decode_pasted(literal: &str) -> Option<String> {
    decode_toml(&literal.replace('\'', "\""))
}

/// Returns whether `text` starts with a list. `["@.>"]` does, but the title `[Level 1]` does not.
pub(crate) fn opens(text: &str) -> bool {
    let Some(items) = text.trim_start_matches(is_blank).strip_prefix('[') else {
        return false;
    };
    let first_item = items.trim_start_matches(is_blank);
    first_item.starts_with(['"', '\'', '[', '{'])
}

/// Reads the list that `rest` starts with, returns its rows, and moves `rest` past it.
///
/// The list may have `#` comments, any kind of blanks, a comma after its last row, and a semicolon
/// after its closing bracket.
pub(crate) fn take<'a>(rest: &mut Span<'a>) -> Read<Vec<Quoted<'a>>> {
    let opening_bracket = rest.trim_start().char_at(0);
    *rest = rest.after(opening_bracket);

    let mut rows = Vec::new();
    let mut expects_comma = false;
    loop {
        *rest = rest.trim_start();
        let next_char = rest.char_at(0);
        match next_char.text {
            "]" => {
                let after_list = rest.after(next_char);
                let after_semicolon = after_list.text.strip_prefix(';').unwrap_or(after_list.text);
                *rest = after_list.part(after_semicolon);
                return Ok(rows);
            }
            "#" => {
                let comment = rest.first_line().unwrap_or(next_char);
                *rest = rest.after(comment);
            }
            "," if expects_comma => {
                *rest = rest.after(next_char);
                expects_comma = false;
            }
            "" => return Err(opening_bracket.fault("this list is never closed", "end it with `]`")),
            _ if expects_comma => {
                return Err(next_char.fault("expected `,` or `]`", HOW_TO_WRITE_A_LIST));
            }
            _ if rows.len() == MAX_SIDE => return Err(too_many_rows(next_char)),
            _ => {
                let row = first_row(*rest)?;
                rows.push(row);
                *rest = rest.after(row.outer);
                expects_comma = true;
            }
        }
    }
}

/// Returns the text that follows the list at the start of `text`.
pub(crate) fn after(mut text: Span<'_>) -> Read<Span<'_>> {
    take(&mut text)?;
    Ok(text)
}

/// Reads the row that `text` starts with, which is a string or a list of cells.
fn first_row(text: Span<'_>) -> Read<Quoted<'_>> {
    if let Some(row) = Quoted::first(text).or_else(|| list_of_cells(text)) {
        if row.is_closed() {
            return Ok(row);
        }
        return Err(text
            .char_at(0)
            .fault("this quote is never closed", HOW_TO_WRITE_A_LIST));
    }

    let suggestion = if text.text.starts_with('{') {
        "for several levels, write one JSON object a line, with no list around them"
    } else {
        HOW_TO_WRITE_A_LIST
    };
    Err(text
        .char_at(0)
        .fault("expected a row in quotes", suggestion))
}

/// Reads a row such as `["@", "."]` or `[0, -1]` from the start of `text`.
///
/// The result treats the brackets as if they were the quotes of a string.
fn list_of_cells(text: Span<'_>) -> Option<Quoted<'_>> {
    let (cells, _) = text.text.strip_prefix('[')?.split_once(']')?;
    let outer = text.slice(..cells.len() + "[]".len());
    let inner = text.part(cells.trim_end_matches(|c| is_blank(c) || c == ','));

    // Outside quotes, only numbers and separators are allowed.
    let is_allowed = |c: char| is_blank(c) || c.is_ascii_digit() || matches!(c, ',' | '-');
    let has_only_cells = quotes::split(inner).all(|part| part.outside.text.chars().all(is_allowed));
    if inner.text.is_empty() || !has_only_cells {
        return None;
    }
    Some(Quoted { outer, inner })
}

/// Prepares the rows of a list to be cut into cells by a user's legend.
///
/// This matters only for a map of one column, such as `[["@"], [">"]]`. Its rows have no comma to
/// show that their quotes, and the spaces around those, are not cells. So each row is narrowed to
/// the text of its single item. That is not done if the legend is in a level file, whose meaning
/// must never change. There the quotes count as spaces.
pub(crate) fn for_legend<'a>(rows: &[Quoted<'a>], origin: Origin) -> Vec<Quoted<'a>> {
    if origin == Origin::Separate
        && let Some(narrowed) = rows.iter().map(|&row| narrow_to_only_item(row)).collect()
    {
        return narrowed;
    }
    rows.to_vec()
}

/// Narrows a row such as `[ "@" ]` to its item `@`. Returns `None` unless it is a list of one item.
fn narrow_to_only_item(row: Quoted<'_>) -> Option<Quoted<'_>> {
    if !row.is_list_of_cells() {
        return None;
    }

    let item = row.inner.trim();
    let inner = match Quoted::first(item) {
        Some(string) if string.outer.range() == item.range() => string.inner,
        None if !item.text.contains(',') => item,
        _ => return None,
    };
    Some(Quoted { inner, ..row })
}
