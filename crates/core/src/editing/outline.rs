//! Where everything is in the text of one level, which need not be a valid level yet.

use serde_json::{Map as Object, Value as Json};

use super::fields::{Fields, for_parser};
use super::json_fields::JsonFields;
use super::layout::{Layout, OwnSymbols};
use super::toml_fields::TomlFields;
use crate::editing::sketch::{CAPTIONS, Sketch};
use crate::level::text::cutter::Origin;
use crate::level::text::list::{self, Decode};
use crate::level::text::preamble::{self, Body, Format};
use crate::level::text::{Notes, Span, Symbols};
use crate::level::{CustomLegend, Goal, Legend, Motion};

pub(super) struct Outline<'a> {
    /// None for a bare map.
    pub(super) fields: Option<Box<dyn Fields + 'a>>,
    /// The line above a bare map that gives its size.
    pub(super) header: Option<Span<'a>>,
    pub(super) layout: Layout,
}

fn symbols_of(legend: Option<&CustomLegend>) -> Symbols<'_> {
    legend.map_or(Symbols::Fixed(Legend::LEVEL), Symbols::Custom)
}

/// The part of a text that is not a title or a code fence, and its format.
pub(super) fn body_of<'a>(text: &'a str, legend: Option<&CustomLegend>) -> Option<Body<'a>> {
    let notes = &mut Notes::new();
    let body = preamble::strip(text, symbols_of(legend), false, notes).ok()?;
    Some(if legend.is_some() {
        body.without_label(notes)
    } else {
        body
    })
}

/// The fields of a text in TOML or JSON.
pub(super) fn fields_of(text: &str) -> Option<Box<dyn Fields + '_>> {
    let body = body_of(text, None)?;
    match body.format {
        Format::Toml => Some(Box::new(TomlFields::parse(text, body.text)?)),
        Format::Json => Some(Box::new(JsonFields::parse(text, body.text)?)),
        Format::Board => None,
    }
}

impl<'a> Outline<'a> {
    /// None if the syntax is wrong, or the map is no rectangle of known symbols.
    /// `legend` is for a bare map.
    pub(super) fn of(text: &'a str, legend: Option<&CustomLegend>) -> Option<Self> {
        let body = body_of(text, legend)?;
        let decode: Decode = match body.format {
            Format::Board => return Self::of_bare_map(text, body, legend),
            Format::Toml => list::decode_toml,
            Format::Json => list::decode_json,
        };
        let fields = fields_of(text)?;
        let own = match fields.value("legend") {
            Json::Null => None,
            table => Some(OwnSymbols {
                legend: legend_from(table.as_object()?)?,
                origin: Origin::LevelFile,
                delimiter: None,
            }),
        };
        let plain = for_parser(body.text);
        let map = Span::whole(&plain).slice(fields.place("map")?);
        let layout = Layout::of_value(text, map, decode, own)?;
        Some(Self {
            fields: Some(fields),
            header: None,
            layout,
        })
    }

    fn of_bare_map(text: &'a str, body: Body<'a>, legend: Option<&CustomLegend>) -> Option<Self> {
        let mut rows = body.text;
        let mut header = None;
        let first_line = rows.first_line()?;
        if symbols_of(legend).is_header(first_line, rows.after(first_line)) {
            header = Some(first_line);
            rows = rows.below(first_line);
        }
        let own = legend.map(|legend| OwnSymbols {
            legend: legend.clone(),
            origin: Origin::Apart,
            delimiter: body.delimiter,
        });
        let is_list = match legend {
            Some(_) => list::opens(rows.text),
            None => rows.trim_start().text.starts_with('['),
        };
        let layout = if is_list {
            Layout::of_value(text, rows.trim_start(), list::decode_pasted, own)?
        } else {
            Layout::of_lines(text, rows, own)?
        };
        Some(Self {
            fields: None,
            header,
            layout,
        })
    }

    /// A field that is absent or of the wrong type has its default.
    pub(super) fn sketch(&self) -> Sketch {
        let value = |name| {
            self.fields
                .as_ref()
                .map_or(Json::Null, |fields| fields.value(name))
        };
        let word = |name| value(name).as_str().unwrap_or_default().to_owned();

        let mut captions = Object::new();
        let meta = value("meta");
        for name in CAPTIONS {
            if meta[name]
                .as_str()
                .is_some_and(|caption| !caption.is_empty())
            {
                captions.insert(name.into(), meta[name].clone());
            }
        }
        let blocks = value("blocks");
        Sketch {
            title: word("title"),
            motion: word("motion")
                .parse::<Motion>()
                .unwrap_or_default()
                .name()
                .into(),
            goal: word("goal")
                .parse::<Goal>()
                .unwrap_or_default()
                .name()
                .into(),
            limit: whole_number(&value("limit")).unwrap_or(0),
            climbs: whole_number(&value("climbs")).unwrap_or(0),
            jumps: whole_number(&value("jumps")).unwrap_or(0),
            map: self.layout.map(),
            blocks: blocks
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(block_from)
                .collect(),
            meta: captions,
        }
    }
}

fn legend_from(table: &Object<String, Json>) -> Option<CustomLegend> {
    let mut legend = CustomLegend::default();
    for (own, ours) in table {
        legend.add(own, ours.as_str()?, Span::whole("")).ok()?;
    }
    Some(legend)
}

/// As the reader does, it takes `40.0` for `40`.
fn whole_number<T: std::str::FromStr>(value: &Json) -> Option<T> {
    let written = value.to_string();
    written.strip_suffix(".0").unwrap_or(&written).parse().ok()
}

/// The row and the column, from 0, of an item of `blocks`.
pub(super) fn block_from(item: &Json) -> Option<(u16, u16)> {
    let row: u16 = whole_number(&item[0])?;
    let col: u16 = whole_number(&item[1])?;
    Some((row.checked_sub(1)?, col.checked_sub(1)?))
}
