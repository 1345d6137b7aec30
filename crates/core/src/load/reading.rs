//! Levels from a text that is all in memory.

use crate::level::text::{Contents, Notes, Overrides, Read, Span, read_rows};
use crate::level::{CustomLegend, Goal, Level, Motion, Note, ReadError};
use crate::load;

/// How to read levels, and the settings that override their own.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub legend: Option<CustomLegend>,
    pub motion: Option<Motion>,
    pub goal: Option<Goal>,
    pub limit: Option<u32>,
    pub climbs: Option<u16>,
    pub jumps: Option<u16>,
}

impl Reading {
    /// The level of a text in any format, or all of them if it is JSON Lines, with what was
    /// skipped.
    ///
    /// # Errors
    ///
    /// At the first that is no level.
    pub fn levels(&self, text: &str) -> Result<(Vec<Level>, Vec<Note>), ReadError> {
        let mut notes = Notes::new();
        let levels = self.read(text, &mut notes);
        Ok((
            levels.map_err(|fault| fault.locate(text))?,
            Note::all(notes, text),
        ))
    }

    /// The level of a text in which every line is known to be a row.
    ///
    /// # Errors
    ///
    /// If they make no level.
    pub fn rows(&self, text: &str) -> Result<(Level, Vec<Note>), ReadError> {
        let mut notes = Notes::new();
        let level = read_rows(text, self.overrides(), &mut notes);
        Ok((
            level.map_err(|fault| fault.locate(text))?,
            Note::all(notes, text),
        ))
    }

    fn read(&self, text: &str, notes: &mut Notes) -> Read<Vec<Level>> {
        match load::read_file(text, self.overrides(), notes)? {
            Contents::One(entry) => Ok(vec![entry.level]),
            Contents::Lines(range) => {
                let read = |line| Ok(load::read_line(line, self.overrides(), notes)?.level);
                Span::whole(text).slice(range).lines().map(read).collect()
            }
        }
    }

    fn overrides(&self) -> Overrides<'_> {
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
