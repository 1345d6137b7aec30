//! The text of a level, as an editor works on it.

use serde_json::Value as Json;

use super::bare;
use super::fields::{Path, for_parser};
use super::outline::{Outline, body_of, fields_of};
use super::repaint::Blanks;
use super::splice::line_start;
use super::steps;
use crate::editing::sketch::Sketch;
use crate::level::text::preamble::{Body, Format};
use crate::level::text::{Span, json};
use crate::level::{CustomLegend, Level, Note, ReadError};
use crate::load::Reading;
use crate::load::stale_fields;

/// The text of a level in any format. It may be unfinished, or no level at all.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    text: &'a str,
    legend: Option<&'a CustomLegend>,
}

impl<'a> Source<'a> {
    /// `legend` counts only for a bare map, since a level file has its own.
    #[must_use]
    pub fn new(text: &'a str, legend: Option<&'a CustomLegend>) -> Self {
        if legend.is_some()
            && body_of(text, legend).is_some_and(|body| body.format != Format::Board)
        {
            return Self { text, legend: None };
        }
        Self { text, legend }
    }

    /// Whether the legend that was given counts for this text.
    #[must_use]
    pub fn uses_legend(self) -> bool {
        self.legend.is_some()
    }

    /// The usual ending of a file in this text's format, unless it is a bare map.
    #[must_use]
    pub fn extension(self) -> Option<&'static str> {
        match body_of(self.text, self.legend)?.format {
            Format::Toml => Some("toml"),
            Format::Json => Some("json"),
            Format::Board => None,
        }
    }

    /// What the command reads in this text.
    ///
    /// # Errors
    ///
    /// If it is no level.
    pub fn levels(self) -> Result<(Vec<Level>, Vec<Note>), ReadError> {
        Reading {
            legend: self.legend.cloned(),
            ..Reading::default()
        }
        .levels(self.text)
    }

    /// The lines of JSON Lines, if this is two or more of them. Each has its line break and the
    /// blank lines below it, so that together they are the text again, but for a title or a fence.
    #[must_use]
    pub fn json_lines(self) -> Option<Vec<&'a str>> {
        let Body {
            format, text: body, ..
        } = body_of(self.text, self.legend)?;
        let body = body.trim_start();
        if format != Format::Json || !json::is_lines(body, true) {
            return None;
        }
        let has_preamble = Span::whole(&self.text[..body.start]).first_line().is_some();
        let mut start = if has_preamble { body.start } else { 0 };
        let mut lines = Vec::new();
        for line in body.lines().skip(1) {
            let next = line_start(self.text, line.start);
            lines.push(&self.text[start..next]);
            start = next;
        }
        lines.push(&self.text[start..body.range().end]);
        if lines.len() > 1 { Some(lines) } else { None }
    }

    /// A level in JSON on one line, with every field as it is written. None in another format.
    #[must_use]
    pub fn as_json_line(self) -> Option<String> {
        let Body {
            format, text: body, ..
        } = body_of(self.text, self.legend)?;
        if format != Format::Json || fields_of(self.text).is_none() {
            return None;
        }
        // No string of JSON holds a line break, so the white space round one means nothing.
        let plain = for_parser(body);
        Some(Span::whole(&plain).lines().map(|line| line.text).collect())
    }

    /// Whether it has a field that only the board of a judge's problem needs, and no sketch shows.
    #[must_use]
    pub fn is_board_of_problem(self) -> bool {
        fields_of(self.text).is_some_and(|fields| {
            fields.value("goal") == "flood"
                || fields.value("decided") == true
                || !fields.value("hero").is_null()
        })
    }

    /// What an editor shows of it. None if it has bad syntax, has no rectangle of known symbols, or
    /// is [the board of a problem](Self::is_board_of_problem).
    #[must_use]
    pub fn sketch(self) -> Option<Sketch> {
        if self.is_board_of_problem() {
            return None;
        }
        let outline = Outline::of(self.text, self.legend)?;
        let sketch = outline.sketch();
        // If the reader refuses a bare map that would make a level, it may be meant another way.
        let is_finished = || matches!(sketch.draft(), Ok((_, None)));
        if outline.fields.is_none() && self.levels().is_err() && is_finished() {
            return None;
        }
        Some(sketch)
    }

    /// The text that has `wanted` as its [sketch](Self::sketch), and differs as little as it can.
    ///
    /// A bare map becomes TOML if it needs a field. If the puzzle changes, what the generator
    /// noted about it is removed. None if the change cannot be written in this file's symbols.
    #[must_use]
    pub fn edited(self, wanted: &Sketch) -> Option<String> {
        let outline = Outline::of(self.text, self.legend)?;
        let old = outline.sketch();
        if old == *wanted {
            return Some(self.text.into());
        }
        let as_toml = match outline.fields {
            Some(_) => None,
            None => bare::to_toml(self.text, &outline.layout),
        };
        let starts = [Some(self.text), as_toml.as_deref()];

        // A text with some other fault, such as an unknown field, can be painted all the same.
        let mut despite_fault = None;
        for start in starts.into_iter().flatten() {
            for blanks in Blanks::ALL {
                let Some(text) = Source::new(start, self.legend).changed(&old, wanted, blanks)
                else {
                    continue;
                };
                let result = Source::new(&text, self.legend);
                if result.sketch().as_ref() != Some(wanted) {
                    continue;
                }
                match (result.levels(), wanted.draft().ok()?) {
                    (Ok((levels, _)), (level, _)) if is_same_puzzle(&levels[0], &level) => {
                        return Some(text);
                    }
                    (Err(_), (_, Some(_unfinished))) => return Some(text),
                    (Err(_), (_, None)) => despite_fault = despite_fault.or(Some(text)),
                    (Ok(_), _) => {}
                }
            }
        }
        despite_fault
    }

    /// One attempt at [`Self::edited`]. None for a bare map that needs a field.
    fn changed(self, old: &Sketch, new: &Sketch, blanks: Blanks) -> Option<String> {
        let mut text = self.text.to_owned();
        for (path, value) in steps::changed_fields(old, new) {
            text = steps::with_field(&text, path, &value)?;
        }
        if old.blocks != new.blocks {
            text = steps::with_blocks(&text, &new.blocks)?;
        }
        if old.map != new.map {
            let map = new.cells()?;
            let lacking =
                steps::cells_without_symbol(&Outline::of(&text, self.legend)?.layout, &map, blanks);
            for cell in lacking {
                text = steps::with_symbol_for(&text, cell)?;
            }
            text = steps::with_map(&text, self.legend, &map, blanks)?;
        }
        if !old.has_same_puzzle(new) {
            text = Source::new(&text, self.legend).without_stale_findings();
        }
        Some(text)
    }

    /// The text without what the generator noted in `meta`.
    #[must_use]
    pub fn without_findings(self) -> String {
        self.without_findings_untrue_of(None)
    }

    /// The text without those of the generator's notes in `meta` that are not true of it.
    #[must_use]
    pub fn without_stale_findings(self) -> String {
        let levels = self.levels().map(|(levels, _)| levels).unwrap_or_default();
        self.without_findings_untrue_of(levels.first())
    }

    fn without_findings_untrue_of(self, level: Option<&Level>) -> String {
        let meta = fields_of(self.text).map_or(Json::Null, |fields| fields.value("meta"));
        let mut text = self.text.to_owned();
        for name in stale_fields(&meta.to_string(), level) {
            text =
                steps::with_field(&text, Path::within("meta", name), &Json::Null).unwrap_or(text);
        }
        text
    }
}

fn is_same_puzzle(one: &Level, other: &Level) -> bool {
    one.map() == other.map() && one.settings() == other.settings()
}
