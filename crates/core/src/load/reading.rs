//! Reads levels from a text that is entirely in memory, with a legend or settings that the caller
//! chooses. The Python package and the web app read levels in this way.

use crate::level::text::{Contents, Notes, Overrides, Read, Span, read_rows};
use crate::level::{CustomLegend, Goal, Level, Motion, Note, ReadError};
use crate::load;

/// The options for reading levels. A setting that is given here replaces the level's own.
///
/// This is the owned form of [`Overrides`].
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// The user's own symbols, in which the maps are written.
    pub legend: Option<CustomLegend>,
    /// The motion to play every level with.
    pub motion: Option<Motion>,
    /// The goal to play every level with.
    pub goal: Option<Goal>,
    /// The limit on moves for every level.
    pub limit: Option<u32>,
    /// The number of climbs for every level.
    pub climbs: Option<u16>,
    /// The number of jumps for every level.
    pub jumps: Option<u16>,
}

impl Reading {
    /// Reads all the levels of a text in any format, and returns them with notes on what was
    /// skipped. Only JSON Lines can hold more than one level.
    ///
    /// # Errors
    ///
    /// Fails at the first level that is not valid.
    pub fn levels(&self, text: &str) -> Result<(Vec<Level>, Vec<Note>), ReadError> {
        let mut notes = Notes::new();
        let levels = self
            .read_all(text, &mut notes)
            .map_err(|fault| fault.locate(text))?;
        Ok((levels, Note::all(notes, text)))
    }

    /// Reads a map from a text in which every line is a row, so that no line is mistaken for a
    /// title or a header.
    ///
    /// # Errors
    ///
    /// Fails if the rows do not make a valid level.
    pub fn rows(&self, text: &str) -> Result<(Level, Vec<Note>), ReadError> {
        let mut notes = Notes::new();
        let level =
            read_rows(text, self.overrides(), &mut notes).map_err(|fault| fault.locate(text))?;
        Ok((level, Note::all(notes, text)))
    }

    fn read_all(&self, text: &str, notes: &mut Notes) -> Read<Vec<Level>> {
        let range = match load::read_file(text, self.overrides(), notes)? {
            Contents::One(entry) => return Ok(vec![entry.level]),
            Contents::Lines(range) => range,
        };

        let mut levels = Vec::new();
        for line in Span::whole(text).slice(range).lines() {
            let entry = load::read_line(line, self.overrides(), notes)?;
            levels.push(entry.level);
        }
        Ok(levels)
    }

    fn overrides(&self) -> Overrides<'_> {
        // The pattern has no `..`, so that a new option does not compile until it is passed on.
        let &Self {
            ref legend,
            motion,
            goal,
            limit,
            climbs,
            jumps,
        } = self;
        Overrides {
            legend: legend.as_ref(),
            motion,
            goal,
            limit,
            climbs,
            jumps,
        }
    }
}
