//! Levels in JSON and JSON Lines.

use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::fields::{Fields, Value, string};
use super::{Entry, Fault, Notes, Overrides, Read, Span, list, quotes};

/// Parses one level.
pub(crate) fn parse(text: Span<'_>, overrides: Overrides<'_>, notes: &mut Notes) -> Read<Entry> {
    let mut fields = Fields::default();
    let mut parser = serde_json::Deserializer::from_str(text.text);
    match parser
        .deserialize_map(FieldsOf {
            text,
            fields: &mut fields,
        })
        .and_then(|()| parser.end())
    {
        Ok(()) => fields.finish(text, list::decode_json, overrides, notes),
        Err(error) => match quotes::with_plain_blanks(text) {
            Some(plain) => parse(
                Span {
                    text: &plain,
                    ..text
                },
                overrides,
                notes,
            ),
            None => Err(syntax_fault(text, &error)),
        },
    }
}

/// Whether text that begins with `{` is JSON Lines, and not one level spread over lines. `part`
/// is some whole lines of it, from that `{` if `is_start`.
///
/// It is if an unindented line holds an object all by itself, or if the first line looks like one
/// and has a fault that no later line could fix.
pub fn is_lines(part: Span<'_>, is_start: bool) -> bool {
    part.lines()
        .filter(|line| line.text.starts_with('{') && line.text.ends_with('}'))
        .any(|line| {
            let before = part.before(line).text;
            let error = || serde_json::from_str::<IgnoredAny>(line.text).err();
            (before.is_empty() || before.ends_with(['\n', '\r']))
                && error().is_none_or(|error| is_start && before.is_empty() && !error.is_eof())
        })
}

/// Finds each field and leaves its value as it is written.
struct FieldsOf<'a, 'f> {
    text: Span<'a>,
    fields: &'f mut Fields<'a>,
}

impl<'a> Visitor<'a> for FieldsOf<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a level")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some(name) = object.next_key::<&RawValue>()? {
            let name = self.text.part(name.get());
            let json = object.next_value::<&RawValue>()?.get();
            let value = Value {
                source: self.text.part(json),
                json,
            };
            self.fields
                .set(&string(name.text).unwrap_or_default(), name, value);
        }
        Ok(())
    }
}

#[cold]
fn syntax_fault(text: Span<'_>, error: &serde_json::Error) -> Fault {
    if !text.text.trim_ascii_start().starts_with('{') {
        return text.fault(
            "this is not a JSON object",
            r#"write a level as {"map": "@.>"}"#,
        );
    }
    if error.is_eof() {
        let cure = "close every quote, `[` and `{`; in JSON Lines, on the same line";
        return text.trim().end().fault("the JSON ends too soon", cure);
    }
    let lines_before = text
        .text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column();
    let at = text.char_at(offset.saturating_sub(1));
    let said = error.to_string();
    let said = said
        .rsplit_once(" at line ")
        .map_or(&*said, |(said, _)| said);
    let cure = match at.text {
        "{" if said.starts_with("trailing") => {
            return at.fault(
                "a second level",
                "for several, write one JSON object a line",
            );
        }
        "'" | "“" | "‘" => "JSON takes only straight double quotes",
        _ if said.starts_with("control") => r"inside quotes, write a line break as \n",
        _ if said.starts_with("trailing") => "remove it",
        _ => "mend the JSON here",
    };
    at.fault(format!("bad JSON: {said}"), cure)
}
