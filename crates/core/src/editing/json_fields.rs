//! The fields of a level in JSON.
//!
//! `serde_json` returns each key and value as a [`RawValue`], which borrows from the text and so
//! reveals where it is written. Values that the user did not change are never written anew.

use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::comma_list::CommaList;
use super::fields::{FieldPath, Fields, for_parser};
use super::splices::Splices;
use crate::level::text::Span;

/// A level file in JSON, parsed as far as its top-level members.
pub(super) struct JsonFields<'a> {
    text: &'a str,
    /// The text after [`for_parser`], which has the same offsets.
    plain: String,
    /// The top-level object.
    level: Object,
}

/// Where a JSON object and its members are written.
#[derive(Clone)]
struct Object {
    /// The offset of its `{`.
    start: usize,
    members: Vec<Member>,
}

/// One `"key": value` pair of an object.
#[derive(Clone)]
struct Member {
    /// The key, without its quotes and escapes.
    name: String,
    key: Range<usize>,
    value: Range<usize>,
}

impl Object {
    /// Returns `None` unless `text` is exactly one JSON object.
    fn parse(text: Span<'_>) -> Option<Self> {
        let mut parser = serde_json::Deserializer::from_str(text.text);
        let members = parser.deserialize_map(MemberVisitor { text }).ok()?;
        parser.end().ok()?;
        Some(Self {
            start: text.trim_start().start,
            members,
        })
    }

    /// The index of the member called `name`. If there are several, the last one counts, as it does
    /// for JSON readers.
    fn position(&self, name: &str) -> Option<usize> {
        self.members.iter().rposition(|member| member.name == name)
    }

    /// Where the value of the member called `name` is written.
    fn place(&self, name: &str) -> Option<Range<usize>> {
        Some(self.members[self.position(name)?].value.clone())
    }
}

/// Collects the members of an object with their places.
struct MemberVisitor<'a> {
    /// The text that is being parsed.
    text: Span<'a>,
}

impl<'a> Visitor<'a> for MemberVisitor<'a> {
    type Value = Vec<Member>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Vec<Member>, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = object.next_entry::<&RawValue, &RawValue>()? {
            members.push(Member {
                name: serde_json::from_str(key.get()).unwrap_or_default(),
                key: self.text.part(key.get()).range(),
                value: self.text.part(value.get()).range(),
            });
        }
        Ok(members)
    }
}

impl<'a> JsonFields<'a> {
    /// Parses `body`, which is the JSON part of `text`. Returns `None` unless it is an object.
    pub(super) fn parse(text: &'a str, body: Span<'_>) -> Option<Self> {
        let plain = for_parser(body);
        let level = Object::parse(Span::whole(&plain))?;
        Some(Self { text, plain, level })
    }

    /// The text of a top-level field's value.
    fn written(&self, name: &str) -> Option<Span<'_>> {
        Some(Span::whole(&self.plain).slice(self.level.place(name)?))
    }

    /// The object that contains the field at `path`, or would contain it.
    fn parent(&self, path: FieldPath<'_>) -> Option<Object> {
        match path.table {
            Some(table) => Object::parse(self.written(table)?),
            None => Some(self.level.clone()),
        }
    }

    /// Whether the level has no spaces after its colons, as when a program wrote it.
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

    /// Writes `"name": value` in the style of this file. `value` is JSON already.
    fn format_member(&self, name: &str, value: &str) -> String {
        let colon = if self.is_compact() { ":" } else { ": " };
        format!("{}{colon}{value}", Json::from(name))
    }

    /// Replaces the value of a member of `object`, or adds the member at the end.
    fn set_member(&self, object: &Object, name: &str, value: &str) -> Splices {
        let mut splices = Splices::default();
        if let Some(old) = object.place(name) {
            splices.replace(old, value);
            return splices;
        }
        let member = self.format_member(name, value);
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
        // An object's members are parsed one by one, so that a number which is too large for the
        // parser does not hide the other members.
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
        let places = items.iter().map(|item| written.part(item.get()).range());
        Some(self.comma_list(places.collect()))
    }

    fn set(&self, path: FieldPath<'_>, value: &Json) -> Option<Splices> {
        let value = value.to_string();
        if let Some(parent) = self.parent(path) {
            return Some(self.set_member(&parent, path.name, &value));
        }

        // The table is created, unless its name is taken by another kind of value.
        let table = path.table?;
        if !self.value(table).is_null() {
            return None;
        }
        let object = format!("{{{}}}", self.format_member(path.name, &value));
        Some(self.set_member(&self.level, table, &object))
    }

    fn remove(&self, path: FieldPath<'_>) -> Splices {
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
