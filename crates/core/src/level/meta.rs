//! Separates the fields that the generator wrote in a level's `meta` from the user's own fields.
//!
//! The generator's fields describe one map under one set of rules, so they must be removed when
//! either changes. The user's fields must stay exactly as they are written. For that reason the
//! values are never parsed here, but are kept as slices of the JSON text.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// The names of the fields that the generator writes.
const GENERATED: [&str; 8] = [
    "version",
    "seed",
    "number",
    "moves",
    "shortest_routes",
    "slack",
    "id",
    "route",
];

/// The number of hexadecimal digits in a level's id.
const ID_DIGITS: usize = 16;
/// The characters that a route is written in.
const ROUTE_CHARS: &str = "UDLRW2 ";

/// One field of a JSON object. Both parts are JSON text, so a string includes its quotes.
#[derive(Debug)]
struct RawField<'a> {
    name: &'a str,
    value: &'a str,
}

/// The fields of a level's `meta`, in the order in which they are written.
#[derive(Debug, Default)]
pub(crate) struct MetaFields<'a> {
    fields: Vec<RawField<'a>>,
}

impl<'a> MetaFields<'a> {
    /// Splits the JSON object `meta` into its fields, if the generator wrote some of them.
    ///
    /// A user may well have a field named `id`, `moves` or `seed`. So one such name proves nothing,
    /// and at least two independent signs of the generator are required.
    pub(crate) fn if_generated(meta: &'a str) -> Option<Self> {
        let mut parser = serde_json::Deserializer::from_str(meta);
        let fields = parser.deserialize_map(Self::default()).ok()?;

        let has = |name| fields.generated(name).is_some();
        let signs = [
            has("id"),
            has("shortest_routes"),
            has("seed") && has("number") && has("version"),
        ];
        let sign_count = signs.into_iter().filter(|&is_present| is_present).count();
        if sign_count >= 2 { Some(fields) } else { None }
    }

    /// Returns the value of the generator's field `name`, without its quotes.
    ///
    /// Returns `None` if the field is missing, or if it has a kind of value that the generator
    /// never writes. Then the field is the user's own.
    pub(crate) fn generated(&self, name: &str) -> Option<&'a str> {
        let field = self
            .fields
            .iter()
            .find(|field| unquoted(field.name) == name)?;
        let value = unquoted(field.value);
        let is_text = field.value.starts_with('"');

        let is_expected_kind = match name {
            "id" => {
                is_text && value.len() == ID_DIGITS && value.chars().all(|c| c.is_ascii_hexdigit())
            }
            "route" => is_text && value.chars().all(|c| ROUTE_CHARS.contains(c)),
            // A version has the form `major.minor.patch`.
            "version" => is_text && value.split('.').count() >= 3,
            "slack" if field.value == "null" => true,
            // The rest are numbers. One that is too large for TOML's integers is written in quotes.
            _ => !value.is_empty() && value.chars().all(|c| c.is_ascii_digit()),
        };
        if is_expected_kind { Some(value) } else { None }
    }

    /// Returns the names of the fields here that the generator wrote.
    pub(crate) fn generated_names(&self) -> Vec<&'static str> {
        GENERATED
            .into_iter()
            .filter(|name| self.generated(name).is_some())
            .collect()
    }

    /// Writes the JSON object without the fields in `names`. Returns `None` if no field is left.
    pub(crate) fn without(&self, names: &[&str]) -> Option<Box<str>> {
        let kept: Vec<_> = self
            .fields
            .iter()
            .filter(|field| !names.contains(&unquoted(field.name)))
            .map(|field| format!("{}:{}", field.name, field.value))
            .collect();
        if kept.is_empty() {
            return None;
        }
        Some(format!("{{{}}}", kept.join(",")).into())
    }
}

/// Removes the quotes around a JSON string, and returns any other value unchanged.
fn unquoted(json: &str) -> &str {
    json.strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .unwrap_or(json)
}

/// Lets serde fill an empty list with the fields of an object.
impl<'a> Visitor<'a> for MetaFields<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = object.next_entry::<&RawValue, &RawValue>()? {
            self.fields.push(RawField {
                name: name.get(),
                value: value.get(),
            });
        }
        Ok(self)
    }
}
