//! The one parser, for level files and judges' inputs alike.
//!
//! Clean rows go straight to [`scan`]. Only when that declines is the text taken apart:
//! [`preamble`] strips titles and fences and detects the format, [`json`] and [`toml`] find the
//! [`fields`], and [`bare`] and [`list`] find the [`rows`], or with a user's legend the [`grid`].
//! Every piece is a [`Span`] that knows
//! where it came from, so that a [`Fault`] can point at it.

pub(crate) mod bare;
pub(crate) mod choice;
mod custom;
pub(crate) mod cutter;
mod error;
mod fields;
pub(crate) mod grid;
pub(crate) mod header;
pub mod json;
pub(crate) mod list;
pub(crate) mod preamble;
pub(crate) mod quotes;
pub(crate) mod row;
mod rows;
mod span;
#[cfg(test)]
mod tests;
mod title;
pub(crate) mod toml;
mod words;
mod write;

use std::ops::Range;

pub use custom::CustomLegend;
use cutter::Origin;
pub use error::{Fault, Notes, Read, cited, counted};
pub use error::{Note, ReadError};
use grid::Grid;
use preamble::{Body, Format};
pub(crate) use rows::BadMap;
pub use span::{Span, is_blank, is_control, line_ends};
pub(crate) use title::Symbols;

use super::scan::scan;
use super::{Goal, Legend, Level, Motion, Settings};

/// The newest format of level files.
const FORMAT: u64 = 1;

/// Symbols and settings that override a level's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overrides<'a> {
    pub legend: Option<&'a CustomLegend>,
    pub motion: Option<Motion>,
    pub goal: Option<Goal>,
    pub limit: Option<u32>,
    pub climbs: Option<u16>,
    pub jumps: Option<u16>,
}

impl Overrides<'_> {
    #[inline]
    fn over(self, own: Settings) -> Settings {
        Settings {
            motion: self.motion.unwrap_or(own.motion),
            goal: self.goal.unwrap_or(own.goal),
            limit: self.limit.or(own.limit),
            climbs: self.climbs.unwrap_or(own.climbs),
            jumps: self.jumps.unwrap_or(own.jumps),
        }
    }
}

/// A level, and the JSON of the `route` that came with it.
#[derive(Debug)]
pub struct Entry {
    pub level: Level,
    pub route: Option<Box<str>>,
}

/// What a level file holds.
#[derive(Debug)]
pub enum Contents {
    One(Entry),
    /// These bytes of the text are JSON Lines, still to be read.
    Lines(Range<usize>),
}

/// Parses a level file in any format. The module `load` also checks its `meta`.
pub(crate) fn parse_file(
    text: &str,
    overrides: Overrides<'_>,
    notes: &mut Notes,
) -> Read<Contents> {
    let settings = overrides.over(Settings::default());
    let bare = |level| Contents::One(Entry { level, route: None });
    if overrides.legend.is_none()
        && let Some(level) = read_clean(text, settings)
    {
        return Ok(bare(level));
    }
    let symbols = overrides
        .legend
        .map_or(Symbols::Fixed(Legend::LEVEL), Symbols::Custom);
    let mut body = preamble::strip(text, symbols, false, notes)?;
    if overrides.legend.is_some() {
        // Rows in other symbols are often copied from a program, with the name of their variable.
        body = body.without_label(notes);
    }
    let fields = body.text.trim_start();
    match body.format {
        Format::Json if json::is_lines(fields, true) => Ok(Contents::Lines(fields.range())),
        Format::Json => json::parse(fields, overrides, notes).map(Contents::One),
        Format::Toml => toml::parse_level(fields, overrides, notes).map(Contents::One),
        Format::Board => read_board(body, symbols, settings, notes).map(bare),
    }
}

/// Reads a text in which every line is a row, so that none is taken for a title or a header.
pub(crate) fn read_rows(text: &str, overrides: Overrides<'_>, notes: &mut Notes) -> Read<Level> {
    let text = Span::whole(text);
    let settings = overrides.over(Settings::default());
    let build = |map| Ok(Level::new(map, settings)?);
    if let Some(legend) = overrides.legend {
        return Grid::of(legend, &[text], None, Origin::Apart)?.read(text.char_at(0), build, notes);
    }
    let mut rows = rows::Rows::new(text.char_at(0), Legend::LEVEL);
    text.lines().try_for_each(|line| rows.push(line))?;
    rows.finish(None, build)
}

/// The fast path, for a bare map with nothing odd about it.
#[inline]
pub(crate) fn read_clean(text: &str, settings: Settings) -> Option<Level> {
    let (map, _) = scan(text.as_bytes(), Legend::LEVEL, None)?;
    if !map.letters().is_empty() {
        Symbols::Fixed(Legend::LEVEL)
            .check_ends(Span::whole(text))
            .ok()?;
    }
    Level::new(map, settings).ok()
}

fn read_board(
    body: Body<'_>,
    symbols: Symbols<'_>,
    settings: Settings,
    notes: &mut Notes,
) -> Read<Level> {
    let build = |map| Ok(Level::new(map, settings)?);
    let mut rest = body.text;
    match symbols {
        Symbols::Custom(legend) => bare::read_custom(rest, legend, body.delimiter, build, notes),
        Symbols::Fixed(legend) => {
            let header = header::Header::take(&mut rest)?;
            let level = bare::read(&mut rest, header, legend, build, notes)?;
            bare::expect_end(rest)?;
            Ok(level)
        }
    }
}

impl Level {
    /// Reads a bare map, to be played by `settings`. It may be as untidy as pasted text is, and a
    /// title or a code fence around it is skipped.
    ///
    /// ```
    /// use talchul::{Goal, Level, Motion, Settings};
    ///
    /// let king = Settings::new(Motion::King, Goal::Exit);
    /// assert_eq!(Level::from_map("  @ #\r\n  # >", king)?, Level::from_map("@#\n#>\n", king)?);
    /// # Ok::<(), talchul::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not a map, or the map does not suit the settings.
    #[inline]
    pub fn from_map(text: &str, settings: Settings) -> Result<Self, ReadError> {
        match read_clean(text, settings) {
            Some(level) => Ok(level),
            None => read_untidy_map(text, Symbols::Fixed(Legend::LEVEL), settings)
                .map_err(|fault| fault.locate(text)),
        }
    }

    /// Reads a map in your own symbols, with or without commas, semicolons, tabs or spaces between
    /// its cells. A title or a code fence around it is skipped. [`CustomLegend`] has an example.
    ///
    /// # Errors
    ///
    /// If the text is not such a map, or the map does not suit the settings.
    pub fn from_map_with_legend(
        text: &str,
        legend: &CustomLegend,
        settings: Settings,
    ) -> Result<Self, ReadError> {
        read_untidy_map(text, Symbols::Custom(legend), settings).map_err(|fault| fault.locate(text))
    }
}

#[cold]
fn read_untidy_map(text: &str, symbols: Symbols<'_>, settings: Settings) -> Read<Level> {
    let notes = &mut Notes::new();
    read_board(
        preamble::strip_to_board(text, symbols, false, notes)?,
        symbols,
        settings,
        notes,
    )
}
