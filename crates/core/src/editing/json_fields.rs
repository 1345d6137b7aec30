//! The fields of a level in JSON. Values are found as raw text, so none is ever written anew.

use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::comma_list::CommaList;
use super::fields::{Fields, Path, for_parser};
use super::splice::Splices;
use crate::level::text::Span;

pub(super) struct JsonFields<'a> {
    text: &'a str,
    /// The text as the parser takes it, with the same offsets.
    plain: String,
    level: Object,
}

#[derive(Clone)]
struct Object {
    /// The offset of its `{`.
    start: usize,
    members: Vec<Member>,
}

#[derive(Clone)]
struct Member {
    name: String,
    key: Range<usize>,
    value: Range<usize>,
}

impl Object {
    fn parse(text: Span<'_>) -> Option<Self> {
        let mut parser = serde_json::Deserializer::from_str(text.text);
        let members = parser.deserialize_map(MembersOf(text)).ok()?;
        parser.end().ok()?;
        Some(Self {
            start: text.trim_start().start,
            members,
        })
    }

    /// Of two members with one name, JSON readers take the last.
    fn position(&self, name: &str) -> Option<usize> {
        self.members.iter().rposition(|member| member.name == name)
    }

    fn place(&self, name: &str) -> Option<Range<usize>> {
        Some(self.members[self.position(name)?].value.clone())
    }
}

struct MembersOf<'a>(Span<'a>);

impl<'a> Visitor<'a> for MembersOf<'a> {
    type Value = Vec<Member>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Vec<Member>, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = object.next_entry::<&RawValue, &RawValue>()? {
            members.push(Member {
                name: serde_json::from_str(key.get()).unwrap_or_default(),
                key: self.0.part(key.get()).range(),
                value: self.0.part(value.get()).range(),
            });
        }
        Ok(members)
    }
}

impl<'a> JsonFields<'a> {
    pub(super) fn parse(text: &'a str, body: Span<'_>) -> Option<Self> {
        let plain = for_parser(body);
        let level = Object::parse(Span::whole(&plain))?;
        Some(Self { text, plain, level })
    }

    fn written(&self, name: &str) -> Option<Span<'_>> {
        Some(Span::whole(&self.plain).slice(self.level.place(name)?))
    }

    /// The object that holds a field.
    fn parent(&self, path: Path<'_>) -> Option<Object> {
        match path.table {
            Some(table) => Object::parse(self.written(table)?),
            None => Some(self.level.clone()),
        }
    }

    /// Whether the level is written with no spaces, as programs do.
    fn is_compact(&self) -> bool {
        self.level
            .members
            .iter()
            .all(|member| member.value.start == member.key.end + 1)
    }

    fn comma_list(&self, items: Vec<Range<usize>>) -> CommaList<'a> {
        let usual_separator = if self.is_compact() { "," } else { ", " };
        CommaList {
            text: self.text,
            items,
            usual_separator,
        }
    }

    fn members_of(&self, object: &Object) -> CommaList<'a> {
        let items = object
            .members
            .iter()
            .map(|member| member.key.start..member.value.end);
        self.comma_list(items.collect())
    }

    fn spell_member(&self, name: &str, value: &str) -> String {
        let colon = if self.is_compact() { ":" } else { ": " };
        format!("{}{colon}{value}", Json::from(name))
    }

    fn set_member(&self, object: &Object, name: &str, value: &str) -> Splices {
        let mut splices = Splices::default();
        if let Some(old) = object.place(name) {
            splices.replace(old, value);
            return splices;
        }
        let member = self.spell_member(name, value);
        match object.members.len() {
            0 => splices.insert(object.start + 1, member),
            count => self
                .members_of(object)
                .insert_after(count - 1, &[member], &mut splices),
        }
        splices
    }
}

impl Fields for JsonFields<'_> {
    fn value(&self, name: &str) -> Json {
        let Some(written) = self.written(name) else {
            return Json::Null;
        };
        let parse = |json: &str| serde_json::from_str(json).unwrap_or(Json::Null);
        // One by one, so that a number too large for the parser does not hide the other members.
        match Object::parse(written) {
            Some(object) => object
                .members
                .into_iter()
                .map(|member| (member.name, parse(&self.plain[member.value])))
                .collect(),
            None => parse(written.text),
        }
    }

    fn place(&self, name: &str) -> Option<Range<usize>> {
        self.level.place(name)
    }

    fn list(&self, name: &str) -> Option<CommaList<'_>> {
        let written = self.written(name)?;
        let items: Vec<&RawValue> = serde_json::from_str(written.text).ok()?;
        Some(
            self.comma_list(
                items
                    .iter()
                    .map(|item| written.part(item.get()).range())
                    .collect(),
            ),
        )
    }

    fn set(&self, path: Path<'_>, value: &Json) -> Option<Splices> {
        let value = value.to_string();
        if let Some(parent) = self.parent(path) {
            return Some(self.set_member(&parent, path.name, &value));
        }
        let table = path.table?;
        if !self.value(table).is_null() {
            return None;
        }
        let object = format!("{{{}}}", self.spell_member(path.name, &value));
        Some(self.set_member(&self.level, table, &object))
    }

    fn remove(&self, path: Path<'_>) -> Splices {
        let mut splices = Splices::default();
        if let Some(parent) = self.parent(path)
            && let Some(index) = parent.position(path.name)
        {
            self.members_of(&parent)
                .remove(index..index + 1, &mut splices);
        }
        splices
    }
}
