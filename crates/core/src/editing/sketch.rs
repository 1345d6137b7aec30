//! A level as an editor holds it: plain values that need not form a valid level yet.
//!
//! While someone draws a level, it may lack a hero or an exit. A [`Level`] cannot be in that
//! state, so the editor works on a [`Sketch`], and converts it when it needs to draw it.

use serde::{Deserialize, Serialize};
use serde_json::{Map as Object, Value};

use crate::level::{Cell, Level, LevelError, Map, Pos, Settings};

/// The fields of `meta` that are shown to a player.
pub(super) const CAPTIONS: [&str; 3] = ["title_ko", "tip", "tip_ko"];

/// The parts of a level that an editor shows and changes. Everything else stays in the text of the
/// [`Source`](super::Source).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Sketch {
    /// The title, or an empty string if there is none.
    pub title: String,
    /// The name of the motion, such as `walk`.
    pub motion: String,
    /// The name of the goal, such as `exit`.
    pub goal: String,
    /// The largest number of moves that a route may have, or 0 for no limit.
    pub limit: u32,
    /// The number of steps onto walls that the hero may make.
    pub climbs: u16,
    /// The number of knight's jumps that the hero may make.
    pub jumps: u16,
    /// The rows, in talchul's symbols.
    pub map: Vec<String>,
    /// Only the extra blocks in the file's field `blocks`, as row and column counted from 0. These
    /// usually start on a key or an exit. The other blocks are the `*` symbols in `map`.
    pub blocks: Vec<(u16, u16)>,
    /// The captions `title_ko`, `tip` and `tip_ko`. A caption that is missing or empty is left out.
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
    pub meta: Object<String, Value>,
}

impl Sketch {
    /// Builds a level that can be drawn, and returns it with the reason why it is invalid, if any.
    /// An invalid level may only be drawn: it must not be played or solved.
    ///
    /// # Errors
    ///
    /// Returns an error if the rows and blocks do not even form a map.
    pub fn draft(&self) -> Result<(Level, Option<LevelError>), LevelError> {
        let cells: Vec<_> = self
            .map
            .concat()
            .chars()
            .filter_map(Cell::from_symbol)
            .collect();
        let cols = self.map.first().map_or(0, String::len);
        let mut map = Map::from_cells(cols, &cells)?;
        for &(row, col) in &self.blocks {
            let at = Pos::new(row.into(), col.into());
            if map.contains(at) {
                map.put(at, Cell::Block)?;
            }
        }

        let settings = Settings {
            motion: self.motion.parse().unwrap_or_default(),
            goal: self.goal.parse().unwrap_or_default(),
            limit: if self.limit > 0 {
                Some(self.limit)
            } else {
                None
            },
            climbs: self.climbs,
            jumps: self.jumps,
        };
        let fault = Level::new(map.clone(), settings).err();

        let mut level = Level::of_problem_board(map, settings, |_| true)?;
        if !self.title.is_empty() {
            level = level.with_title(&*self.title);
        }
        if !self.meta.is_empty() {
            level = level.with_meta(Value::from(self.meta.clone()).to_string());
        }
        Ok((level, fault))
    }

    /// The cells, row by row. Returns `None` unless the map is a rectangle of known symbols.
    pub(super) fn cells(&self) -> Option<Vec<Vec<Cell>>> {
        let cols = self.map.first()?.len();
        if cols == 0 || self.map.iter().any(|row| row.len() != cols) {
            return None;
        }
        self.map
            .iter()
            .map(|row| row.chars().map(Cell::from_symbol).collect())
            .collect()
    }

    /// Whether `other` differs at most in its title and captions.
    pub(super) fn has_same_puzzle(&self, other: &Self) -> bool {
        let other_with_same_captions = Self {
            title: self.title.clone(),
            meta: self.meta.clone(),
            ..other.clone()
        };
        *self == other_with_same_captions
    }
}
