//! Levels from a text that is all in memory.

use crate::level::text::{Contents, Notes, Overrides, Span, json, read_file};
use crate::level::{CustomLegend, Goal, Level, Motion, Note, ReadError};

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
    /// skipped or doubtful.
    ///
    /// # Errors
    ///
    /// At the first that is no level.
    pub fn levels(&self, text: &str) -> Result<(Vec<Level>, Vec<Note>), ReadError> {
        let &Self { motion, goal, limit, climbs, jumps, .. } = self;
        let (overrides, mut notes) =
            (Overrides { motion, goal, limit, climbs, jumps }, Notes::new());
        let levels =
            read_file(text, overrides, self.legend.as_ref(), &mut notes).and_then(|contents| {
                match contents {
                    Contents::One(entry) => Ok(vec![entry.level]),
                    Contents::Lines(range) => {
                        let read = |line| Ok(json::read(line, overrides, &mut notes)?.level);
                        Span::whole(text).slice(range).lines().map(read).collect()
                    }
                }
            });
        Ok((levels.map_err(|fault| fault.locate(text))?, Note::all(notes, text)))
    }
}
