//! The entry points for reading a level from text.
//!
//! Reading has two steps. First [`crate::level::text`] parses the text. Then this module checks
//! what the generator recorded in the level's `meta`, and removes the fields that an edit has made
//! untrue. That check plays the recorded route, so it needs the rules. This is why it is not in the
//! module `level`, which the rules depend on.

mod reading;
mod stale;

use std::str::FromStr;

pub use reading::Reading;
pub(crate) use stale::stale_fields;

use crate::level::text::{self, Contents, Entry, Notes, Overrides, Read, Span, json};
use crate::level::{Level, Note, ReadError, Settings};

/// Reads a level file in any format.
///
/// If the file is JSON Lines, this only finds the lines. Pass each of them to [`read_line`].
///
/// # Errors
///
/// Fails if the text is not JSON Lines and is not a valid level.
pub fn read_file(file: &str, overrides: Overrides<'_>, notes: &mut Notes) -> Read<Contents> {
    match text::parse_file(file, overrides, notes)? {
        Contents::One(entry) => {
            let entry = without_stale_fields(entry, Span::whole(file), overrides, notes);
            Ok(Contents::One(entry))
        }
        lines @ Contents::Lines(_) => Ok(lines),
    }
}

/// Reads the level on one line of JSON Lines.
///
/// # Errors
///
/// Fails if the line is not a valid level in JSON.
pub fn read_line(line: Span<'_>, overrides: Overrides<'_>, notes: &mut Notes) -> Read<Entry> {
    let entry = json::parse(line, overrides, notes)?;
    Ok(without_stale_fields(entry, line, overrides, notes))
}

/// Removes the [`stale_fields`] from the `meta` of a level that was read from `source`.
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

    // An override, such as `--limit`, changes every level of the file on purpose. A note on each
    // level would not help, so there is a note only without overrides.
    if overrides == Overrides::default() {
        let names = stale.join("`, `");
        let message = format!("left `{names}` out of `meta`: {}", stale::reason(meta));
        let meta_offset = source.text.rfind("meta").unwrap_or(0);
        notes.push(source.char_at(meta_offset).note(message));
    }

    Entry {
        level: entry.level.without_meta_fields(&stale),
        ..entry
    }
}

/// Reads a text that must hold exactly one level.
fn read_one(file: &str, notes: &mut Notes) -> Read<Level> {
    let overrides = Overrides::default();
    let entry = match read_file(file, overrides, notes)? {
        Contents::One(entry) => entry,
        // A JSON level on a single line also counts as JSON Lines. A second line is an error here.
        Contents::Lines(lines) => read_line(Span::whole(file).slice(lines), overrides, notes)?,
    };
    Ok(entry.level)
}

impl Level {
    /// Reads a level as [`str::parse`] does, and also returns a [`Note`] for each part of the text
    /// that was skipped or looks doubtful.
    ///
    /// To be strict about your input, treat any note as an error.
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
    /// Fails if the text is not exactly one valid level.
    pub fn parse_with_notes(text: &str) -> Result<(Self, Vec<Note>), ReadError> {
        let mut notes = Notes::new();
        let level = read_one(text, &mut notes).map_err(|fault| fault.locate(text))?;
        Ok((level, Note::all(notes, text)))
    }
}

/// Reads one level from TOML, from JSON, or from a bare map. The format is detected from the text.
/// To read JSON Lines, parse each line separately.
///
/// A title above the level and a Markdown code fence around it are skipped silently. Use
/// [`Level::parse_with_notes`] to learn what was skipped. A line that could be either a title or a
/// row is an error.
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
