//! Finds where the fields and the map are written in the text of one level.
//!
//! The text need not be a valid level. It only needs correct syntax and a rectangular map, so that
//! an editor can show and change a level that is still unfinished.
//!
//! A *bare map* is a text that has only rows, with no TOML or JSON around them.

use serde_json::{Map as Object, Value as Json};

use super::fields::{Fields, for_parser};
use super::json_fields::JsonFields;
use super::layout::{Layout, UserLegend};
use super::sketch::{CAPTIONS, Sketch};
use super::toml_fields::TomlFields;
use crate::level::text::cutter::Origin;
use crate::level::text::list::{self, Decode};
use crate::level::text::preamble::{self, Body, Format, OpeningNumbers};
use crate::level::text::{Notes, Span, Symbols};
use crate::level::{CustomLegend, Goal, Legend, Motion};

/// The parts of one level's text, with their positions.
pub(super) struct Outline<'a> {
    /// The fields of a TOML or JSON file, or `None` for a bare map.
    pub(super) fields: Option<Box<dyn Fields + 'a>>,
    /// The line above a bare map that gives its size.
    pub(super) header: Option<Span<'a>>,
    /// Where each cell of the map is written.
    pub(super) layout: Layout,
}

/// The symbols that a bare map is read with: the user's legend, or else talchul's own.
fn symbols_of(legend: Option<&CustomLegend>) -> Symbols<'_> {
    legend.map_or(Symbols::Fixed(Legend::LEVEL), Symbols::Custom)
}

/// The part of a text that is not a title or a code fence, and its format.
pub(super) fn body_of<'a>(text: &'a str, legend: Option<&CustomLegend>) -> Option<Body<'a>> {
    let notes = &mut Notes::new();
    let body = preamble::strip(text, symbols_of(legend), OpeningNumbers::OnlySize, notes).ok()?;
    Some(if legend.is_some() {
        body.without_label(notes)
    } else {
        body
    })
}

/// The fields of a text in TOML or JSON. Returns `None` for a bare map or on a syntax error.
pub(super) fn fields_of(text: &str) -> Option<Box<dyn Fields + '_>> {
    let body = body_of(text, None)?;
    match body.format {
        Format::Toml => Some(Box::new(TomlFields::parse(text, body.text)?)),
        Format::Json => Some(Box::new(JsonFields::parse(text, body.text)?)),
        Format::Board => None,
    }
}

impl<'a> Outline<'a> {
    /// Outlines `text`. The `legend` is used only for a bare map.
    ///
    /// Returns `None` on a syntax error, or if the map is not a rectangle of known symbols.
    pub(super) fn of(text: &'a str, legend: Option<&CustomLegend>) -> Option<Self> {
        let body = body_of(text, legend)?;
        let decode: Decode = match body.format {
            Format::Board => return Self::of_bare_map(text, body, legend),
            Format::Toml => list::decode_toml,
            Format::Json => list::decode_json,
        };
        let fields = fields_of(text)?;
        let user_legend = match fields.value("legend") {
            Json::Null => None,
            table => Some(UserLegend {
                legend: legend_from(table.as_object()?)?,
                origin: Origin::LevelFile,
                delimiter: None,
            }),
        };
        let plain = for_parser(body.text);
        let map = Span::whole(&plain).slice(fields.place("map")?);
        let layout = Layout::of_value(text, map, decode, user_legend.as_ref())?;
        Some(Self {
            fields: Some(fields),
            header: None,
            layout,
        })
    }

    /// Outlines a map that has no fields: plain lines, or a list pasted from source code.
    fn of_bare_map(text: &'a str, body: Body<'a>, legend: Option<&CustomLegend>) -> Option<Self> {
        let mut rows = body.text;
        let mut header = None;
        let first_line = rows.first_line()?;
        if symbols_of(legend).is_header(first_line, rows.after(first_line)) {
            header = Some(first_line);
            rows = rows.below(first_line);
        }

        let user_legend = legend.map(|legend| UserLegend {
            legend: legend.clone(),
            origin: Origin::Separate,
            delimiter: body.delimiter,
        });
        let is_list = match legend {
            Some(_) => list::opens(rows.text),
            None => rows.trim_start().text.starts_with('['),
        };
        let layout = if is_list {
            Layout::of_value(
                text,
                rows.trim_start(),
                list::decode_pasted,
                user_legend.as_ref(),
            )?
        } else {
            Layout::of_lines(text, rows, user_legend.as_ref())?
        };
        Some(Self {
            fields: None,
            header,
            layout,
        })
    }

    /// Reads the values that an editor shows. A field that is missing or has the wrong type gets
    /// its default.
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
        let blocks = blocks.as_array().map(Vec::as_slice).unwrap_or_default();
        let motion: Motion = word("motion").parse().unwrap_or_default();
        let goal: Goal = word("goal").parse().unwrap_or_default();
        Sketch {
            title: word("title"),
            motion: motion.name().into(),
            goal: goal.name().into(),
            limit: whole_number(&value("limit")).unwrap_or(0),
            climbs: whole_number(&value("climbs")).unwrap_or(0),
            jumps: whole_number(&value("jumps")).unwrap_or(0),
            map: self.layout.map(),
            blocks: blocks.iter().filter_map(block_from).collect(),
            meta: captions,
        }
    }
}

/// Reads the table `legend` of a level file. Returns `None` if an entry is invalid.
fn legend_from(table: &Object<String, Json>) -> Option<CustomLegend> {
    let mut legend = CustomLegend::default();
    for (symbol, meaning) in table {
        legend
            .add(symbol, meaning.as_str()?, Span::whole(""))
            .ok()?;
    }
    Some(legend)
}

/// Reads an integer. Like the level reader, this accepts `40.0` for `40`.
fn whole_number<T: std::str::FromStr>(value: &Json) -> Option<T> {
    let written = value.to_string();
    written.strip_suffix(".0").unwrap_or(&written).parse().ok()
}

/// Reads an item of the field `blocks`, which counts from 1, as a row and a column counted from 0.
pub(super) fn block_from(item: &Json) -> Option<(u16, u16)> {
    let row: u16 = whole_number(&item[0])?;
    let col: u16 = whole_number(&item[1])?;
    Some((row.checked_sub(1)?, col.checked_sub(1)?))
}
