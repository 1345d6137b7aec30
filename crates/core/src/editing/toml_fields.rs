//! The fields of a level in TOML.
//!
//! `toml_edit` finds where each key and value is, and formats new ones. The document is never
//! printed by that crate, because that would turn CRLF into LF and regroup dotted keys.

use std::ops::Range;

use serde_json::Value as Json;
use toml_edit::{Document, InlineTable, Item, Key, Table, TableLike, Value};

use super::comma_list::CommaList;
use super::fields::{FieldPath, Fields, for_parser};
use super::splices::{Splices, indentation, line_break_of, line_end, line_start, next_line_start};
use crate::level::text::{Span, toml};

/// A level file in TOML, parsed with the position of every key and value.
pub(super) struct TomlFields<'a> {
    text: &'a str,
    /// Where the TOML ends, which is before the end of the text if it is in a code fence.
    end: usize,
    document: Document<String>,
}

impl<'a> TomlFields<'a> {
    /// Parses `body`, which is the TOML part of `text`. Returns `None` on a syntax error.
    pub(super) fn parse(text: &'a str, body: Span<'_>) -> Option<Self> {
        let plain = for_parser(body);
        // The level reader refuses input that is too large for the parser, so the reader's check
        // runs first.
        toml::parse(Span::whole(&plain)).ok()?;
        let document = Document::parse(plain).ok()?;
        Some(Self {
            text,
            end: body.range().end,
            document,
        })
    }

    fn item(&self, path: FieldPath<'_>) -> Option<&Item> {
        match path.table {
            Some(table) => self.document.get(table)?.get(path.name),
            None => self.document.get(path.name),
        }
    }

    /// Adds `line` below the line at the offset `after`, indented like the line at `indent_like`.
    fn add_line(&self, after: usize, indent_like: usize, line: &str, splices: &mut Splices) {
        let line = [
            line_break_of(self.text),
            indentation(self.text, indent_like),
            line,
        ]
        .concat();
        splices.insert(line_end(self.text, after), line);
    }

    /// Adds a top-level `key = value` pair just above the map, below the other fields there.
    /// Returns `None` if the level has no map.
    fn add_to_level(&self, pair: &str, splices: &mut Splices) -> Option<()> {
        let map = self.place("map")?;
        let values = value_places(self.document.as_table());
        if let Some(previous) = values.iter().rfind(|value| value.end < map.start) {
            self.add_line(previous.end, previous.start, pair, splices);
        } else {
            let line = [
                indentation(self.text, map.start),
                pair,
                line_break_of(self.text),
            ];
            splices.insert(line_start(self.text, map.start), line.concat());
        }
        Some(())
    }

    /// Adds a `key = value` pair to the table called `name`, in the style in which the table is
    /// written. Returns `None` if `name` is not a table.
    fn add_to_table(&self, name: &str, pair: &str, splices: &mut Splices) -> Option<()> {
        match self.document.get(name) {
            Some(Item::Value(Value::InlineTable(table))) => {
                let list = self.pairs_of(table);
                match list.items.len() {
                    0 => splices.insert(table.span()?.start + 1, format!(" {pair} ")),
                    count => list.insert_after(count - 1, &[pair.into()], splices),
                }
            }
            Some(Item::Table(table)) if table.is_dotted() => {
                let last = value_places(table).pop()?;
                self.add_line(last.end, last.start, &format!("{name}.{pair}"), splices);
            }
            Some(Item::Table(table)) if !table.is_implicit() => {
                let header = table.span()?.start;
                let last = value_places(table).pop().unwrap_or(header..header);
                self.add_line(last.end, last.start, pair, splices);
            }
            // The table has no header: it is missing, or only implied by a header such as
            // `[meta.more]`. TOML allows its header to come last in both cases.
            Some(Item::Table(_)) | None => {
                let line_break = line_break_of(self.text);
                let last_line = line_end(self.text, self.text[..self.end].trim_end().len());
                let lines = format!("{line_break}{line_break}[{name}]{line_break}{pair}");
                splices.insert(last_line, lines);
            }
            Some(_) => return None,
        }
        Some(())
    }

    /// The `key = value` pairs of an inline table.
    fn pairs_of(&self, table: &InlineTable) -> CommaList<'a> {
        let mut items = Vec::new();
        for (keys, value) in table.get_values() {
            if let Some(key) = keys.last().and_then(|key| key.span())
                && let Some(value) = value.span()
            {
                // Dotted keys such as `a.x` and `a.y` share one parsed `a`, whose span may belong
                // to the other pair. So the pair's start is found by searching back for a
                // separator.
                let after_separator = self.text[..key.start]
                    .rfind(['{', ',', '\n', '\r'])
                    .unwrap_or(0)
                    + 1;
                let start = value.end - self.text[after_separator..value.end].trim_start().len();
                items.push(start..value.end);
            }
        }
        items.sort_by_key(|item| item.start);
        CommaList {
            text: self.text,
            items,
            usual_separator: ", ",
        }
    }

    /// Removes the lines that `part` is on, but keeps a comment that follows `part`. Returns
    /// whether there was such a comment.
    fn remove_lines(&self, part: Range<usize>, splices: &mut Splices) -> bool {
        let start = line_start(self.text, part.start);
        let rest = &self.text[part.end..line_end(self.text, part.end)];
        let Some(comment) = rest.find('#') else {
            splices.remove(start..next_line_start(self.text, part.end));
            return false;
        };
        splices.replace(
            start..part.end + comment,
            indentation(self.text, part.start),
        );
        true
    }

    /// Removes the header of a table that has become empty, and the blank lines above it.
    ///
    /// `value` is the offset of the table's only value. The header stays if a comment or anything
    /// else stands between the header and the line of that value.
    fn remove_header(&self, name: &str, table: &Table, value: usize, splices: &mut Splices) {
        let Some(header) = table.span() else { return };
        let end = line_start(self.text, value);
        let Some(lines) = self.text.get(header.start..end) else {
            return;
        };
        if lines.trim_end() == format!("[{name}]") {
            let above = self.text[..header.start].trim_end().len();
            splices.remove(next_line_start(self.text, above)..end);
        }
    }
}

impl Fields for TomlFields<'_> {
    fn value(&self, name: &str) -> Json {
        self.document.get(name).map_or(Json::Null, item_to_json)
    }

    fn place(&self, name: &str) -> Option<Range<usize>> {
        self.document.get(name)?.as_value()?.span()
    }

    fn list(&self, name: &str) -> Option<CommaList<'_>> {
        let array = self.document.get(name)?.as_array()?;
        let items = array.iter().filter_map(Value::span).collect();
        Some(CommaList {
            text: self.text,
            items,
            usual_separator: ", ",
        })
    }

    fn set(&self, path: FieldPath<'_>, value: &Json) -> Option<Splices> {
        let mut splices = Splices::default();
        if let Some(item) = self.item(path) {
            let old = item.as_value()?.span()?;
            splices.replace(old.clone(), spell(value, &self.text[old]));
            return Some(splices);
        }
        // The field is new, so it has no quotes to keep.
        let old_text = "";
        let pair = format!("{} = {}", Key::new(path.name), spell(value, old_text));
        match path.table {
            Some(table) => self.add_to_table(table, &pair, &mut splices)?,
            None => self.add_to_level(&pair, &mut splices)?,
        }
        Some(splices)
    }

    fn remove(&self, path: FieldPath<'_>) -> Splices {
        let mut splices = Splices::default();
        let Some(value) = self
            .item(path)
            .and_then(Item::as_value)
            .and_then(Value::span)
        else {
            return splices;
        };
        let parent = path.table.and_then(|table| self.document.get(table));
        if let Some(table) = parent.and_then(Item::as_inline_table) {
            let list = self.pairs_of(table);
            if let Some(index) = list.items.iter().position(|pair| pair.end == value.end) {
                list.remove(index..index + 1, &mut splices);
            }
            return splices;
        }

        let leaves_comment = self.remove_lines(value.clone(), &mut splices);
        if let Some(name) = path.table
            && let Some(table) = parent.and_then(Item::as_table)
            && table.len() == 1
            && !leaves_comment
        {
            self.remove_header(name, table, value.start, &mut splices);
        }
        splices
    }
}

/// The byte ranges of the values directly under a table's header, in the order of the text.
fn value_places(table: &Table) -> Vec<Range<usize>> {
    let mut places = Vec::new();
    for (_, item) in table {
        match item {
            Item::Value(value) => {
                if let Some(place) = value.span() {
                    places.push(place);
                }
            }
            Item::Table(inner) if inner.is_dotted() => places.extend(value_places(inner)),
            _ => {}
        }
    }
    places.sort_by_key(|place| place.start);
    places
}

/// Writes a string, a number or a list of numbers as TOML. A string keeps the single quotes of the
/// `old` value that it replaces, unless it needs escapes.
fn spell(value: &Json, old: &str) -> String {
    let Json::String(text) = value else {
        return value.to_string().replace(',', ", ");
    };
    let needs_escapes = text.contains(|letter: char| letter == '\'' || letter.is_control());
    if old.starts_with('\'') && !needs_escapes {
        format!("'{text}'")
    } else {
        Value::from(text).to_string()
    }
}

fn item_to_json(item: &Item) -> Json {
    match item {
        Item::Value(value) => value_to_json(value),
        Item::Table(table) => table_to_json(table),
        Item::None | Item::ArrayOfTables(_) => Json::Null,
    }
}

fn table_to_json(table: &dyn TableLike) -> Json {
    table
        .iter()
        .map(|(name, item)| (name, item_to_json(item)))
        .collect()
}

fn value_to_json(value: &Value) -> Json {
    match value {
        Value::String(text) => text.value().as_str().into(),
        Value::Integer(number) => (*number.value()).into(),
        Value::Float(number) => (*number.value()).into(),
        Value::Boolean(flag) => (*flag.value()).into(),
        Value::Datetime(time) => time.value().to_string().into(),
        Value::Array(items) => items.iter().map(value_to_json).collect(),
        Value::InlineTable(table) => table_to_json(table),
    }
}
