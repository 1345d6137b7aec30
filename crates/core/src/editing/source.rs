//! The text of a level, and the operations that an editor performs on it.
//!
//! The main operation is [`Source::edited`]. There can be several ways to write a change, and some
//! would be misread, so the method tries each way, from the smallest change to the largest, and
//! reads each result back. It returns the first result that gives the wanted level.
//!
//! The generator's *findings* are the fields that it records in a level's `meta`, such as the
//! fewest moves. An edit can make them untrue.

use serde_json::Value as Json;

use super::bare;
use super::edits;
use super::fields::{FieldPath, for_parser};
use super::outline::{Outline, body_of, fields_of};
use super::repaint::BlankPolicy;
use super::sketch::Sketch;
use super::splices::line_start;
use crate::level::text::preamble::Format;
use crate::level::text::{Span, json};
use crate::level::{CustomLegend, Level, Note, ReadError};
use crate::load::{Reading, stale_fields};

/// The text of a level in any format. It may be unfinished, or no level at all.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    text: &'a str,
    legend: Option<&'a CustomLegend>,
}

impl<'a> Source<'a> {
    /// Wraps `text`. The `legend` applies only if the text is a bare map, which is a map with no
    /// TOML or JSON around it. A level file has a legend of its own.
    #[must_use]
    pub fn new(text: &'a str, legend: Option<&'a CustomLegend>) -> Self {
        if legend.is_some()
            && body_of(text, legend).is_some_and(|body| body.format != Format::Board)
        {
            return Self { text, legend: None };
        }
        Self { text, legend }
    }

    /// Whether the legend that was passed to [`Self::new`] applies to this text.
    #[must_use]
    pub fn uses_legend(self) -> bool {
        self.legend.is_some()
    }

    /// The usual file extension for the format of this text, or `None` for a bare map.
    #[must_use]
    pub fn extension(self) -> Option<&'static str> {
        match body_of(self.text, self.legend)?.format {
            Format::Toml => Some("toml"),
            Format::Json => Some("json"),
            Format::Board => None,
        }
    }

    /// Reads the levels in this text as the command line does, with the reader's notes.
    ///
    /// # Errors
    ///
    /// Returns an error if the text is not a valid level.
    pub fn levels(self) -> Result<(Vec<Level>, Vec<Note>), ReadError> {
        Reading {
            legend: self.legend.cloned(),
            ..Reading::default()
        }
        .levels(self.text)
    }

    /// Splits a text in the JSON Lines format into its records. Returns `None` for another format,
    /// or if there are fewer than two records.
    ///
    /// Each record includes its line break and the blank lines below it. Joining the records
    /// therefore gives the text again, except for a title or a code fence around them.
    #[must_use]
    pub fn json_lines(self) -> Option<Vec<&'a str>> {
        let body = body_of(self.text, self.legend)?;
        let records = body.text.trim_start();
        if body.format != Format::Json || !json::whole_input_is_lines(records) {
            return None;
        }

        let before_records = Span::whole(&self.text[..records.start]);
        let has_preamble = before_records.first_line().is_some();
        let mut start = if has_preamble { records.start } else { 0 };
        let mut lines = Vec::new();
        for line in records.lines().skip(1) {
            let next = line_start(self.text, line.start);
            lines.push(&self.text[start..next]);
            start = next;
        }
        lines.push(&self.text[start..records.range().end]);

        if lines.len() > 1 { Some(lines) } else { None }
    }

    /// Joins a level in JSON into one line, and keeps every field as it is written. Returns `None`
    /// for another format.
    #[must_use]
    pub fn as_json_line(self) -> Option<String> {
        let body = body_of(self.text, self.legend)?;
        if body.format != Format::Json || fields_of(self.text).is_none() {
            return None;
        }

        // A JSON string cannot hold a line break, so white space around a line break is never data.
        let plain = for_parser(body.text);
        Some(Span::whole(&plain).lines().map(|line| line.text).collect())
    }

    /// Whether the text has a field that only the board of an online judge's problem needs. A
    /// [`Sketch`] cannot represent those fields.
    #[must_use]
    pub fn is_board_of_problem(self) -> bool {
        fields_of(self.text).is_some_and(|fields| {
            fields.value("goal") == "flood"
                || fields.value("decided") == true
                || !fields.value("hero").is_null()
        })
    }

    /// The parts of the level that an editor shows.
    ///
    /// Returns `None` if the text has a syntax error, if its map is not a rectangle of known
    /// symbols, or if it is [the board of a problem](Self::is_board_of_problem).
    #[must_use]
    pub fn sketch(self) -> Option<Sketch> {
        if self.is_board_of_problem() {
            return None;
        }
        let outline = Outline::of(self.text, self.legend)?;
        let sketch = outline.sketch();

        // If the reader refuses a bare map although its sketch is a valid level, the reader and the
        // editor have understood the text differently, and the sketch may not be what the author
        // meant.
        let is_refused_bare_map = outline.fields.is_none() && self.levels().is_err();
        if is_refused_bare_map && matches!(sketch.draft(), Ok((_, None))) {
            return None;
        }
        Some(sketch)
    }

    /// Returns the text whose [sketch](Self::sketch) is `wanted`, changed as little as possible.
    ///
    /// A bare map becomes TOML if the change needs a field. If the puzzle changes, the generator's
    /// findings that are then untrue are removed. Returns `None` if the change cannot be written
    /// in this file's symbols.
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
        let originals = [Some(self.text), as_toml.as_deref()];

        // The reader may refuse a text for an unrelated reason, such as an unknown field. Such a
        // text can still be edited, but a result that the reader accepts is preferred.
        let mut unreadable_result = None;
        for original in originals.into_iter().flatten() {
            for blanks in BlankPolicy::ALL {
                let source = Source::new(original, self.legend);
                let Some(text) = source.try_edit(&old, wanted, blanks) else {
                    continue;
                };
                let result = Source::new(&text, self.legend);
                if result.sketch().as_ref() != Some(wanted) {
                    continue;
                }

                let (wanted_level, why_invalid) = wanted.draft().ok()?;
                match result.levels() {
                    Ok((levels, _)) if is_same_puzzle(&levels[0], &wanted_level) => {
                        return Some(text);
                    }
                    // The reader would read this text as a different puzzle.
                    Ok(_) => {}
                    // The wanted level is unfinished, so the reader is right to refuse it.
                    Err(_) if why_invalid.is_some() => return Some(text),
                    Err(_) => unreadable_result = unreadable_result.or(Some(text)),
                }
            }
        }
        unreadable_result
    }

    /// Makes one attempt at [`Self::edited`], without checking the result. Returns `None` if the
    /// change cannot be written, as when a bare map would need a field.
    fn try_edit(self, old: &Sketch, new: &Sketch, blanks: BlankPolicy) -> Option<String> {
        let mut text = self.text.to_owned();
        for (path, value) in edits::changed_fields(old, new) {
            text = edits::with_field(&text, path, &value)?;
        }
        if old.blocks != new.blocks {
            text = edits::with_blocks(&text, &new.blocks)?;
        }
        if old.map != new.map {
            let map = new.cells()?;
            let layout = Outline::of(&text, self.legend)?.layout;
            for cell in edits::cells_without_symbol(&layout, &map, blanks) {
                text = edits::with_symbol_for(&text, cell)?;
            }
            text = edits::with_map(&text, self.legend, &map, blanks)?;
        }
        if !old.has_same_puzzle(new) {
            text = Source::new(&text, self.legend).without_stale_findings();
        }
        Some(text)
    }

    /// The text without the findings that the generator recorded in `meta`.
    #[must_use]
    pub fn without_findings(self) -> String {
        self.without_findings_untrue_of(None)
    }

    /// The text without those findings of the generator that are not true of this level.
    #[must_use]
    pub fn without_stale_findings(self) -> String {
        let levels = self.levels().map(|(levels, _)| levels).unwrap_or_default();
        self.without_findings_untrue_of(levels.first())
    }

    /// Removes the findings that are not true of `level`, or all findings if there is no level.
    fn without_findings_untrue_of(self, level: Option<&Level>) -> String {
        let meta = fields_of(self.text).map_or(Json::Null, |fields| fields.value("meta"));
        let mut text = self.text.to_owned();
        for name in stale_fields(&meta.to_string(), level) {
            let path = FieldPath::within("meta", name);
            text = edits::with_field(&text, path, &Json::Null).unwrap_or(text);
        }
        text
    }
}

/// Whether two levels play the same, whatever their titles and captions are.
fn is_same_puzzle(one: &Level, other: &Level) -> bool {
    one.map() == other.map() && one.settings() == other.settings()
}
