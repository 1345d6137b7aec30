//! Levels from text, as every caller gets them.
//!
//! [`crate::level::text`] parses the text. This module then leaves out of each level's `meta`
//! what the generator recorded and an edit has made untrue, which takes the rules to find out.

mod reading;
mod stale;

use std::str::FromStr;

pub use reading::Reading;
pub(crate) use stale::stale_fields;

use crate::level::text::{self, Contents, Entry, Notes, Overrides, Read, Span, json};
use crate::level::{Level, Note, ReadError, Settings};

/// Reads a level file in any format.
pub fn read_file(file: &str, overrides: Overrides<'_>, notes: &mut Notes) -> Read<Contents> {
    Ok(match text::parse_file(file, overrides, notes)? {
        Contents::One(entry) => Contents::One(without_stale_fields(
            entry,
            Span::whole(file),
            overrides,
            notes,
        )),
        lines @ Contents::Lines(_) => lines,
    })
}

/// Reads one line of JSON Lines.
pub fn read_line(line: Span<'_>, overrides: Overrides<'_>, notes: &mut Notes) -> Read<Entry> {
    let entry = json::parse(line, overrides, notes)?;
    Ok(without_stale_fields(entry, line, overrides, notes))
}

fn without_stale_fields(
    entry: Entry,
    source: Span<'_>,
    overrides: Overrides<'_>,
    notes: &mut Notes,
) -> Entry {
    let Some(meta) = entry.level.meta() else {
        return entry;
    };
    let stale = stale_fields(meta, Some(&entry.level));
    if stale.is_empty() {
        return entry;
    }
    // Whoever overrides the levels of a whole pack needs no note on each.
    if overrides == Overrides::default() {
        let message = format!(
            "left `{}` out of `meta`: {}",
            stale.join("`, `"),
            stale::reason(meta)
        );
        let place = source.text.rfind("meta").unwrap_or(0);
        notes.push(source.char_at(place).fault(message, ""));
    }
    Entry {
        level: entry.level.without_meta_fields(&stale),
        ..entry
    }
}

fn read_one(file: &str, notes: &mut Notes) -> Read<Level> {
    let overrides = Overrides::default();
    let entry = match read_file(file, overrides, notes)? {
        Contents::One(entry) => entry,
        Contents::Lines(lines) => read_line(Span::whole(file).slice(lines), overrides, notes)?,
    };
    Ok(entry.level)
}

impl Level {
    /// As [`str::parse`], and also tells what it skipped. To skip nothing, refuse a text that has
    /// any note.
    ///
    /// ```
    /// let (level, notes) = talchul::Level::parse_with_notes("My first level\n@.>")?;
    /// assert_eq!(level.rows(), 1);
    /// assert_eq!(notes[0].to_string(), "line 1: skipped the title `My first level`");
    /// # Ok::<(), talchul::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not a level.
    pub fn parse_with_notes(text: &str) -> Result<(Self, Vec<Note>), ReadError> {
        let mut notes = Notes::new();
        let level = read_one(text, &mut notes).map_err(|fault| fault.locate(text))?;
        Ok((level, Note::all(notes, text)))
    }
}

/// Reads TOML, JSON or a bare map. For JSON Lines, parse each line. It skips a title or a code
/// fence without a word; [`Level::parse_with_notes`] does not. A line that may be either a title
/// or a row is an error.
impl FromStr for Level {
    type Err = ReadError;

    #[inline]
    fn from_str(file: &str) -> Result<Self, ReadError> {
        match text::read_clean(file, Settings::default()) {
            Some(level) => Ok(level),
            None => read_one(file, &mut Notes::new()).map_err(|fault| fault.locate(file)),
        }
    }
}
