//! Reads levels in TOML.
//!
//! The `toml` crate parses the text, and each value is then converted to JSON, so that one piece of
//! code interprets the fields of both formats. People write TOML by hand, so much of this file
//! replaces the parser's errors with more helpful ones. Problem files use [`parse`] as well.

use std::ops::Range;

use serde_json::Value as Json;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::fields::{Fields, MAX_DEPTH, SETTING_NAMES, Value, too_deep};
pub(crate) use super::quotes::with_plain_blanks;
use super::{Entry, Fault, Notes, Overrides, Read, Span, list, quotes};

/// The largest number of bytes that a file may have outside its strings. The parser needs many
/// times as much memory for them.
const MAX_SYNTAX_BYTES: usize = 1 << 20;

/// A field at the top level of a TOML file.
struct TomlField<'a> {
    name: String,
    /// The place where the name is written.
    name_at: Span<'a>,
    /// The value as it is written. For a table such as `[meta]`, this is the table's heading.
    source: Span<'a>,
    /// The value, converted to JSON text.
    json: String,
}

/// Parses `text` as one level.
pub(super) fn parse_level(
    text: Span<'_>,
    overrides: Overrides<'_>,
    notes: &mut Notes,
) -> Read<Entry> {
    let plain = with_plain_blanks(text);
    let text = text.with_text(plain.as_deref().unwrap_or(text.text));
    let toml_fields = top_level_fields(text)?;

    let mut fields = Fields::default();
    for field in &toml_fields {
        if field.name == "route" {
            fields.refuse(field.name_at.fault(
                "only a JSON level has the field `route`",
                "give the route to `verify` beside the file, or write the level as JSON",
            ));
        }
        let value = Value {
            source: field.source,
            json: &field.json,
        };
        fields.set(&field.name, field.name_at, value);
    }

    warn_of_settings_in_meta(&toml_fields, notes);
    check_no_pair_is_a_comment(text, &toml_fields)?;
    fields.finish(text, list::decode_toml, overrides, notes)
}

/// Parses `text`, and returns its top-level fields in the order in which they are written.
fn top_level_fields(text: Span<'_>) -> Read<Vec<TomlField<'_>>> {
    let table = parse(text)?;

    let mut fields = Vec::new();
    for (key, value) in table.get_ref() {
        let name = key.get_ref().to_string();
        let name_at = place(text, key.span());

        // The map may be huge, and is read from its source. So it gets a placeholder as its JSON.
        let json = if name == "map" {
            Json::Bool(true)
        } else {
            to_json(value.get_ref(), MAX_DEPTH).ok_or_else(|| too_deep(name_at))?
        };

        fields.push(TomlField {
            name,
            name_at,
            source: place(text, value.span()),
            json: json.to_string(),
        });
    }
    fields.sort_by_key(|field| field.name_at.start);
    Ok(fields)
}

fn find_field<'f, 'a>(fields: &'f [TomlField<'a>], name: &str) -> Option<&'f TomlField<'a>> {
    fields.iter().find(|field| field.name == name)
}

/// Warns of a setting that is written below `[meta]`, which makes it one of the user's own fields:
///
/// ```toml
/// [meta]
/// author = "me"
/// limit = 10
/// ```
fn warn_of_settings_in_meta(fields: &[TomlField<'_>], notes: &mut Notes) {
    let Some(meta) = find_field(fields, "meta") else {
        return;
    };
    // In an inline table, `meta = { limit = 10 }`, a setting cannot be inside `meta` by accident.
    if !meta.source.text.starts_with('[') {
        return;
    }

    let meta_fields: Json = serde_json::from_str(&meta.json).unwrap_or_default();
    for name in SETTING_NAMES {
        if meta_fields.get(name).is_some() && find_field(fields, name).is_none() {
            notes.push(meta.source.fault(
                format!("`{name}` stands below `[meta]`, so it is not the level's {name}"),
                "if it is meant to be, move it above this line",
            ));
        }
    }
}

/// Fails if the legend has a line such as `# = "."`. It is meant as a pair, but is a TOML comment.
fn check_no_pair_is_a_comment(text: Span<'_>, fields: &[TomlField<'_>]) -> Read<()> {
    let Some(legend) = find_field(fields, "legend") else {
        return Ok(());
    };

    for line in text.after(legend.name_at).lines() {
        if line.text.replace(' ', "").starts_with("#=\"") {
            return Err(line.fault(
                "this line is a comment",
                r##"put the symbol in quotes, as in "#""##,
            ));
        }
    }
    Ok(())
}

/// Parses any TOML document, with errors that are worded for people who write it by hand.
pub(crate) fn parse(text: Span<'_>) -> Read<Spanned<DeTable<'_>>> {
    check_strings_and_size(text)?;
    DeTable::parse(text.text).map_err(|error| syntax_fault(text, &error))
}

/// Checks that every string is closed, and that there is not too much text outside the strings.
fn check_strings_and_size(text: Span<'_>) -> Read<()> {
    /// The quotes of a string count too, so that a huge list of empty strings is refused.
    const QUOTE_BYTES: usize = 2;

    let mut syntax_bytes = 0;
    for segment in quotes::split(text) {
        syntax_bytes += segment.outside.text.len() + QUOTE_BYTES;
        if syntax_bytes > MAX_SYNTAX_BYTES {
            return Err(segment.outside.char_at(0).fault(
                "the file has more than 1 MiB of TOML outside its strings",
                "shorten it, or write it as JSON",
            ));
        }

        let Some(string) = segment.string else {
            continue;
        };
        let message = if string.has_illegal_line_break() {
            "this quote is not closed on its line"
        } else if !string.is_closed() {
            "this quote is not closed before the file ends"
        } else {
            continue;
        };
        let suggestion = r#"close it; a map of several lines stands between two lines of """"#;
        return Err(string.outer.char_at(0).fault(message, suggestion));
    }
    Ok(())
}

/// Turns the parser's error into a fault, with a suggestion for the most common mistakes.
fn syntax_fault(text: Span<'_>, error: &toml::de::Error) -> Fault {
    let at = place(text, error.span().unwrap_or_default());
    let before = text.before(at).text;

    // This is for a line such as `motion = tilt`.
    if before.trim_end().ends_with('=')
        && let Some(value) = text.starting_at(at).first_line()
        && value.text.starts_with(char::is_alphabetic)
    {
        return value.fault(
            "bad TOML: text with no quotes",
            "put it in quotes, as in \"tilt\"",
        );
    }

    let current_table = before.rsplit("\n[").next().unwrap_or_default();
    let suggestion = if at.text.starts_with(['“', '‘']) {
        "TOML takes only straight quotes"
    } else if current_table.starts_with("legend]") {
        r##"put both symbols in quotes, as in "X" = "#""##
    } else {
        r#"write each field as name = "value", and several lines between two of """"#
    };
    at.fault(format!("bad TOML: {}", error.message()), suggestion)
}

/// Returns the part of `text` at a `range` of bytes that the parser has reported.
///
/// The range is first moved onto the text and onto the boundaries of characters, so this never
/// panics.
pub(crate) fn place(text: Span<'_>, range: Range<usize>) -> Span<'_> {
    let boundary = |offset| text.char_at(offset).start - text.start;
    let start = boundary(range.start);
    let end = boundary(range.end).max(start);
    text.slice(start..end)
}

/// Converts a TOML value to JSON. Returns `None` if it is nested more than `max_depth` deep.
///
/// A value that JSON cannot express, such as a date or `inf`, becomes a string.
fn to_json(value: &DeValue<'_>, max_depth: usize) -> Option<Json> {
    let convert_item =
        |item: &Spanned<DeValue<'_>>| to_json(item.get_ref(), max_depth.checked_sub(1)?);

    let json = match value {
        DeValue::String(text) => Json::from(text.as_ref()),
        DeValue::Boolean(flag) => Json::from(*flag),
        DeValue::Datetime(time) => Json::from(time.to_string()),
        DeValue::Integer(integer) => match i64::from_str_radix(integer.as_str(), integer.radix()) {
            Ok(number) => Json::from(number),
            Err(_) => Json::from(integer.to_string()),
        },
        DeValue::Float(float) => match float.as_str().parse::<f64>() {
            Ok(number) if number.is_finite() => Json::from(number),
            _ => Json::from(float.as_str()),
        },
        DeValue::Array(items) => {
            Json::Array(items.iter().map(convert_item).collect::<Option<_>>()?)
        }
        DeValue::Table(table) => {
            let mut object = serde_json::Map::new();
            for (name, item) in table {
                object.insert(name.get_ref().to_string(), convert_item(item)?);
            }
            Json::Object(object)
        }
    };
    Some(json)
}
