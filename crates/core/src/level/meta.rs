//! Tells the fields that the generator wrote in a level's `meta` from the user's own.
//!
//! The generator's fields describe one map under one set of rules. They must go when either
//! changes, and the user's must stay exactly as they are written.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// The fields that the generator writes.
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

/// The fields of a JSON object in their order, each name and value as it is written.
#[derive(Debug, Default)]
pub(crate) struct MetaFields<'a>(Vec<(&'a str, &'a str)>);

impl<'a> MetaFields<'a> {
    /// The fields of `meta`, if the generator wrote some of them.
    ///
    /// Names such as `id`, `moves` or `seed` are likely in a user's own fields too, so it takes
    /// several of the generator's together, each with its kind of value.
    pub(crate) fn if_generated(meta: &'a str) -> Option<Self> {
        let mut parser = serde_json::Deserializer::from_str(meta);
        let fields = parser.deserialize_map(Self::default()).ok()?;
        let has = |name| fields.generated(name).is_some();
        let signs = [
            has("id"),
            has("shortest_routes"),
            has("seed") && has("number") && has("version"),
        ];
        let sign_count = signs.into_iter().filter(|&is_there| is_there).count();
        if sign_count >= 2 { Some(fields) } else { None }
    }

    /// The value of one of the generator's fields, without its quotes. It is none if the user has
    /// put another kind of value under that name.
    pub(crate) fn generated(&self, name: &str) -> Option<&'a str> {
        let &(_, json) = self.0.iter().find(|(key, _)| unquoted(key) == name)?;
        let value = unquoted(json);
        let is_text = json.starts_with('"');
        let is_made_of = |allowed: fn(u8) -> bool| !value.is_empty() && value.bytes().all(allowed);
        let fits = match name {
            "id" => is_text && value.len() == 16 && is_made_of(|byte| byte.is_ascii_hexdigit()),
            "route" => is_text && value.chars().all(|c| "UDLRW2 ".contains(c)),
            "version" => is_text && value.split('.').count() >= 3,
            "slack" if json == "null" => true,
            // TOML has a number in quotes if it is too large for its integers.
            _ => is_made_of(|byte| byte.is_ascii_digit()),
        };
        if fits { Some(value) } else { None }
    }

    /// The names of the fields that the generator wrote.
    pub(crate) fn generated_names(&self) -> Vec<&'static str> {
        GENERATED
            .into_iter()
            .filter(|name| self.generated(name).is_some())
            .collect()
    }

    /// The object without the fields of these `names`, or none if that leaves nothing.
    pub(crate) fn without(&self, names: &[&str]) -> Option<Box<str>> {
        let kept = self
            .0
            .iter()
            .filter(|(key, _)| !names.contains(&unquoted(key)));
        let kept: Vec<_> = kept.map(|(key, json)| format!("{key}:{json}")).collect();
        if kept.is_empty() {
            None
        } else {
            Some(format!("{{{}}}", kept.join(",")).into())
        }
    }
}

fn unquoted(json: &str) -> &str {
    json.strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .unwrap_or(json)
}

impl<'a> Visitor<'a> for MetaFields<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = object.next_entry::<&RawValue, &RawValue>()? {
            self.0.push((key.get(), value.get()));
        }
        Ok(self)
    }
}
