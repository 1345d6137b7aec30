//! Reads levels from text, and writes them back. Level files and the inputs of problems share this
//! code.
//!
//! People paste levels from web pages, chats and spreadsheets, so the readers accept untidy text.
//! But they never guess: if a text could mean two different levels, it is refused, with a
//! suggestion of what to change. `docs/pasted-text.md` states these rules for users.
//!
//! # From a text to a level
//!
//! 1. **Try the fast path.** Most texts are just clean rows, and `read_clean` gives them straight
//!    to the SIMD scanner. If the scanner cannot read them, the remaining steps run.
//! 2. **Skip the preamble.** The module `preamble` removes titles, a Markdown code fence and
//!    Excel's `sep=` line, and detects whether the rest is JSON, TOML or a board. It asks `title`
//!    whether a line is a title or a row.
//! 3. **Find the text of the map.** In a level file, `json` or `toml` splits the text into fields,
//!    and `fields` interprets them. For a board, `bare` finds where the rows begin and end, after
//!    an optional `header` such as `3 5`. In both cases, `list` finds rows that are in quotes, and
//!    `quoted_map` decodes them.
//! 4. **Cut each row into cells.** `row` does that for the symbols of level files and of problems.
//!    For a user's own symbols (`custom`), `cutter` cuts the rows, and `grid` translates them into
//!    the symbols of level files.
//! 5. **Build the level.** `rows` checks that the rows form a rectangle, gives the tidied rows to
//!    the same scanner as in step 1, and validates the result.
//!
//! This text needs steps 2 to 5:
//!
//! ```text
//! Sample Input 1     a title, which step 2 skips
//! 2 3                a header, which step 3 reads
//! @ . #              rows, from which step 4 removes the spaces
//! . . >
//! ```
//!
//! # Errors and notes
//!
//! Every piece of the text is passed around as a [`Span`], which knows its offset in the whole
//! text. So any step can make a [`Fault`] that points at the right bytes. A fault that is returned
//! is an error. A fault that is pushed onto [`Notes`] reports something that was skipped or looks
//! doubtful. Only at the very end is an offset turned into a line and a column, by
//! [`Fault::locate`].
//!
//! # Terms
//!
//! - A *board* is a map that is not inside a JSON or TOML level file.
//! - A board is *bare* if its rows are plain lines, not strings in a list.
//! - A *blank* is a white-space character or an invisible one. See [`is_blank`].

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
mod quoted_map;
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
pub use error::{Fault, Note, Notes, Read, ReadError, cited, counted};
use grid::Grid;
use header::Header;
use preamble::{Body, Format, OpeningNumbers};
use rows::Rows;
pub(crate) use rows::{BadMap, check_no_second_board};
pub(crate) use span::is_invisible;
pub use span::{Span, is_blank, is_control, line_ends};
pub(crate) use title::Symbols;

use super::scan::scan;
use super::{Goal, Legend, Level, Motion, Settings};

/// The newest version of the level file format, which is the value of the field `format`.
const FORMAT_VERSION: u64 = 1;

/// A legend and settings that the user gives outside a level, for example as flags. Each setting
/// that is given replaces the level's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overrides<'a> {
    /// The user's own symbols. If the level has a legend too, the two are merged.
    pub legend: Option<&'a CustomLegend>,
    /// The motion to use.
    pub motion: Option<Motion>,
    /// The goal to use.
    pub goal: Option<Goal>,
    /// The limit on moves to use.
    pub limit: Option<u32>,
    /// The number of climbs to use.
    pub climbs: Option<u16>,
    /// The number of jumps to use.
    pub jumps: Option<u16>,
}

impl Overrides<'_> {
    /// Returns a level's `own` settings with the overrides applied.
    #[inline]
    fn applied_to(self, own: Settings) -> Settings {
        Settings {
            motion: self.motion.unwrap_or(own.motion),
            goal: self.goal.unwrap_or(own.goal),
            limit: self.limit.or(own.limit),
            climbs: self.climbs.unwrap_or(own.climbs),
            jumps: self.jumps.unwrap_or(own.jumps),
        }
    }
}

/// One level of a file, with the route that was written beside it.
#[derive(Debug)]
pub struct Entry {
    /// The level.
    pub level: Level,
    /// The value of the field `route` as JSON text, if the level has that field.
    pub route: Option<Box<str>>,
}

/// What a level file holds.
#[derive(Debug)]
pub enum Contents {
    /// A single level.
    One(Entry),
    /// JSON Lines, in this range of bytes. The lines have not been parsed yet, so that the caller
    /// can read them one at a time or in parallel.
    Lines(Range<usize>),
}

impl Contents {
    fn without_route(level: Level) -> Self {
        Self::One(Entry { level, route: None })
    }
}

/// Parses a level file in any format.
///
/// Call it through [`crate::load`], which also checks the level's `meta`.
pub(crate) fn parse_file(
    text: &str,
    overrides: Overrides<'_>,
    notes: &mut Notes,
) -> Read<Contents> {
    let board_settings = overrides.applied_to(Settings::default());
    if overrides.legend.is_none()
        && let Some(level) = read_clean(text, board_settings)
    {
        return Ok(Contents::without_route(level));
    }

    let symbols = match overrides.legend {
        Some(legend) => Symbols::Custom(legend),
        None => Symbols::Fixed(Legend::LEVEL),
    };
    let mut body = preamble::strip(text, symbols, OpeningNumbers::OnlySize, notes)?;
    if overrides.legend.is_some() {
        // Rows in other symbols are often copied from a program, with the name of their variable.
        body = body.without_label(notes);
    }

    let fields = body.text.trim_start();
    match body.format {
        Format::Json if json::whole_input_is_lines(fields) => Ok(Contents::Lines(fields.range())),
        Format::Json => json::parse(fields, overrides, notes).map(Contents::One),
        Format::Toml => toml::parse_level(fields, overrides, notes).map(Contents::One),
        Format::Board => {
            read_board(body, symbols, board_settings, notes).map(Contents::without_route)
        }
    }
}

/// Reads a text in which every line is a row, so that no line is mistaken for a title or a header.
pub(crate) fn read_rows(text: &str, overrides: Overrides<'_>, notes: &mut Notes) -> Read<Level> {
    let text = Span::whole(text);
    let start = text.char_at(0);
    let settings = overrides.applied_to(Settings::default());
    let build = |map| Ok(Level::new(map, settings)?);

    if let Some(legend) = overrides.legend {
        let grid = Grid::of(legend, &[text], None, Origin::Separate)?;
        return grid.read(start, build, notes);
    }

    let mut rows = Rows::new(start, Legend::LEVEL);
    rows.push_all(text.lines())?;
    rows.finish(None, build)
}

/// Reads a valid bare map that needs no tidying. This is the fast path.
///
/// For any other text it returns `None`, and the slower readers then tidy the text or explain the
/// error.
#[inline]
pub(crate) fn read_clean(text: &str, settings: Settings) -> Option<Level> {
    let (map, _) = scan(text.as_bytes(), Legend::LEVEL, None)?;

    // A title such as `maze` scans as a row of keys, if it happens to be as wide as the map.
    if !map.letters().is_empty() {
        let symbols = Symbols::Fixed(Legend::LEVEL);
        symbols.check_ends(Span::whole(text)).ok()?;
    }
    Level::new(map, settings).ok()
}

/// Reads a board whose preamble has been removed. Nothing may follow the board.
fn read_board(
    body: Body<'_>,
    symbols: Symbols<'_>,
    settings: Settings,
    notes: &mut Notes,
) -> Read<Level> {
    let build = |map| Ok(Level::new(map, settings)?);
    match symbols {
        Symbols::Custom(legend) => {
            bare::read_custom(body.text, legend, body.delimiter, build, notes)
        }
        Symbols::Fixed(legend) => {
            let mut rest = body.text;
            let header = Header::take(&mut rest)?;
            let level = bare::read(&mut rest, header, legend, build, notes)?;
            bare::expect_end(rest)?;
            Ok(level)
        }
    }
}

/// Reads a board by the slow path, and discards the notes.
#[cold]
fn read_untidy_map(text: &str, symbols: Symbols<'_>, settings: Settings) -> Read<Level> {
    let mut notes = Notes::new();
    let body = preamble::strip_to_board(text, symbols, OpeningNumbers::OnlySize, &mut notes)?;
    read_board(body, symbols, settings, &mut notes)
}

impl Level {
    /// Reads a map without any fields, and makes a level of it with the given `settings`.
    ///
    /// The text may be as untidy as pasted text often is. For example, it may be indented or have
    /// spaces between its cells. A title above it and a Markdown code fence around it are skipped.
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
    /// Fails if the text is not a map, or if the map does not suit the settings. A level file in
    /// TOML or JSON is not a map: read that with [`str::parse`].
    #[inline]
    pub fn from_map(text: &str, settings: Settings) -> Result<Self, ReadError> {
        match read_clean(text, settings) {
            Some(level) => Ok(level),
            None => read_untidy_map(text, Symbols::Fixed(Legend::LEVEL), settings)
                .map_err(|fault| fault.locate(text)),
        }
    }

    /// Reads a map that is written in your own symbols, and makes a level of it with the given
    /// `settings`. [`CustomLegend`] has an example.
    ///
    /// The cells may be separated by commas, semicolons, tabs or spaces, or by nothing at all. A
    /// title above the map and a Markdown code fence around it are skipped.
    ///
    /// # Errors
    ///
    /// Fails if the text is not a map in those symbols, if it could be cut into cells in two
    /// different ways, or if the map does not suit the settings.
    pub fn from_map_with_legend(
        text: &str,
        legend: &CustomLegend,
        settings: Settings,
    ) -> Result<Self, ReadError> {
        read_untidy_map(text, Symbols::Custom(legend), settings).map_err(|fault| fault.locate(text))
    }
}
