//! Levels in TOML.

use std::ops::Range;

use serde_json::Value as Json;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::fields::{Fields, MOST_DEPTH, Value, too_deep};
pub(crate) use super::quotes::with_plain_blanks;
use super::{Entry, Notes, Overrides, Read, Span, list, quotes};

/// The most bytes outside strings. The parser takes many times as much memory.
const MOST_SYNTAX: usize = 1 << 20;

pub(super) fn parse_level(
    text: Span<'_>,
    overrides: Overrides<'_>,
    notes: &mut Notes,
) -> Read<Entry> {
    let plain = with_plain_blanks(text);
    let text = Span {
        text: plain.as_deref().unwrap_or(text.text),
        ..text
    };
    let parsed = fields_of(text)?;

    let mut fields = Fields::default();
    for Field {
        name,
        name_at,
        source,
        json,
    } in &parsed
    {
        if name == "route" {
            let cure = "give the route to `verify` beside the file, or write the level as JSON";
            fields.refuse(name_at.fault("only a JSON level has the field `route`", cure));
        }
        fields.set(
            name,
            *name_at,
            Value {
                source: *source,
                json,
            },
        );
    }
    note_settings_in_meta(&parsed, notes);
    check_legend(text, &parsed)?;
    fields.finish(text, list::decode_toml, overrides, notes)
}

/// Checks that every string is closed, and how much is outside them.
fn check_quotes(text: Span<'_>) -> Read<()> {
    let mut syntax = 0;
    for (outside, string) in quotes::split(text) {
        syntax += outside.text.len() + 2;
        if syntax > MOST_SYNTAX {
            let message = "the file has more than 1 MiB of TOML outside its strings";
            return Err(outside
                .char_at(0)
                .fault(message, "shorten it, or write it as JSON"));
        }
        if let Some(string) = string.filter(|string| string.is_broken() || !string.is_closed()) {
            let end = if string.is_broken() {
                "on its line"
            } else {
                "before the file ends"
            };
            let cure = r#"close it; a map of several lines stands between two lines of """"#;
            let message = format!("this quote is not closed {end}");
            return Err(string.outer.char_at(0).fault(message, cure));
        }
    }
    Ok(())
}

/// Warns of a setting that was written below `[meta]`, where it is one of the user's own fields.
fn note_settings_in_meta(fields: &[Field<'_>], notes: &mut Notes) {
    let field = |name| fields.iter().find(|field| field.name == name);
    let Some(meta) = field("meta").filter(|meta| meta.source.text.starts_with('[')) else {
        return;
    };
    let own: Json = serde_json::from_str(&meta.json).unwrap_or_default();
    for name in ["motion", "goal", "limit", "climbs", "jumps"] {
        if own.get(name).is_some() && field(name).is_none() {
            let message =
                format!("`{name}` stands below `[meta]`, so it is not the level's {name}");
            notes.push(
                meta.source
                    .fault(message, "if it is meant to be, move it above this line"),
            );
        }
    }
}

/// Refuses `# = "."` in a legend, which TOML takes for a comment.
fn check_legend(text: Span<'_>, fields: &[Field<'_>]) -> Read<()> {
    let Some(legend) = fields.iter().find(|field| field.name == "legend") else {
        return Ok(());
    };
    let is_pair = |line: &Span<'_>| line.text.replace(' ', "").starts_with("#=\"");
    text.after(legend.name_at)
        .lines()
        .find(is_pair)
        .map_or(Ok(()), |line| {
            Err(line.fault(
                "this line is a comment",
                r##"put the symbol in quotes, as in "#""##,
            ))
        })
}

struct Field<'a> {
    name: String,
    name_at: Span<'a>,
    source: Span<'a>,
    json: String,
}

/// The part of `text` that the parser calls `range`.
pub(crate) fn place(text: Span<'_>, range: Range<usize>) -> Span<'_> {
    let [start, end] = [range.start, range.end].map(|at| text.char_at(at).start - text.start);
    text.slice(start..end.max(start))
}

/// Parses any TOML, with errors for people who write it by hand.
pub(crate) fn parse(text: Span<'_>) -> Read<Spanned<DeTable<'_>>> {
    check_quotes(text)?;
    DeTable::parse(text.text).map_err(|error| {
        let at = place(text, error.span().unwrap_or_default());
        let is_value = text.before(at).text.trim_end().ends_with('=');
        if let Some(words) = text.slice(at.start - text.start..).first_line()
            && is_value
            && words.text.starts_with(char::is_alphabetic)
        {
            return words.fault(
                "bad TOML: text with no quotes",
                "put it in quotes, as in \"tilt\"",
            );
        }
        let cure = if at.text.starts_with(['“', '‘']) {
            "TOML takes only straight quotes"
        } else if text
            .before(at)
            .text
            .rsplit("\n[")
            .next()
            .is_some_and(|it| it.starts_with("legend]"))
        {
            r##"put both symbols in quotes, as in "X" = "#""##
        } else {
            r#"write each field as name = "value", and several lines between two of """"#
        };
        at.fault(format!("bad TOML: {}", error.message()), cure)
    })
}

fn fields_of(text: Span<'_>) -> Read<Vec<Field<'_>>> {
    let (table, mut fields) = (parse(text)?, Vec::new());
    for (name, value) in table.get_ref() {
        let (name_at, source) = (place(text, name.span()), place(text, value.span()));
        let name = name.get_ref().to_string();
        // The map is read where it stands.
        let json = if name == "map" {
            Some(Json::Bool(true))
        } else {
            to_json(value.get_ref(), MOST_DEPTH)
        };
        let json = json.ok_or_else(|| too_deep(name_at))?.to_string();
        fields.push(Field {
            name,
            name_at,
            source,
            json,
        });
    }
    fields.sort_by_key(|field| field.name_at.start);
    Ok(fields)
}

/// None if it nests deeper than `depth`. What JSON has no type for becomes text.
fn to_json(value: &DeValue<'_>, depth: usize) -> Option<Json> {
    let inner = |value: &Spanned<DeValue<'_>>| to_json(value.get_ref(), depth.checked_sub(1)?);
    Some(match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Boolean(flag) => (*flag).into(),
        DeValue::Datetime(time) => time.to_string().into(),
        DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix())
            .map_or_else(|_| integer.to_string().into(), Json::from),
        DeValue::Float(float) => {
            let finite = float
                .as_str()
                .parse()
                .ok()
                .filter(|float: &f64| float.is_finite());
            finite.map_or_else(|| float.as_str().into(), Json::from)
        }
        DeValue::Array(items) => items.iter().map(inner).collect::<Option<_>>()?,
        DeValue::Table(fields) => {
            let fields = fields
                .iter()
                .map(|(name, item)| Some((name.get_ref().to_string(), inner(item)?)));
            fields.collect::<Option<_>>()?
        }
    })
}
