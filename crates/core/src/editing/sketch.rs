//! A level as an editor holds it, which may not be valid yet.

use serde::{Deserialize, Serialize};
use serde_json::{Map as Object, Value};

use crate::level::{Cell, Level, LevelError, Map, Pos, Settings};

/// The fields of `meta` that a player is shown.
pub(super) const CAPTIONS: [&str; 3] = ["title_ko", "tip", "tip_ko"];

/// What an editor shows and changes of a level. [`Source`](super::Source) has the rest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sketch {
    /// Empty for none.
    pub title: String,
    pub motion: String,
    pub goal: String,
    /// 0 for none.
    pub limit: u32,
    pub climbs: u16,
    pub jumps: u16,
    /// The rows, in talchul's symbols.
    pub map: Vec<String>,
    /// Those of the field `blocks`, by row and column from 0.
    pub blocks: Vec<(u16, u16)>,
    /// Those of `title_ko`, `tip` and `tip_ko` that the level has. None of them is empty.
    pub meta: Object<String, Value>,
}

impl Sketch {
    /// Something to draw, and why it is no level if it is none. Nothing else may be done with one
    /// that has a fault.
    ///
    /// # Errors
    ///
    /// If there is not even a map.
    pub fn draft(&self) -> Result<(Level, Option<LevelError>), LevelError> {
        let cells: Vec<_> = self
            .map
            .concat()
            .chars()
            .filter_map(Cell::from_symbol)
            .collect();
        let mut map = Map::from_cells(self.map.first().map_or(0, String::len), &cells)?;
        for at in self
            .blocks
            .iter()
            .map(|&(row, col)| Pos::new(row.into(), col.into()))
        {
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
        let mut level = Level::posed(map, settings, |_| true)?;
        if !self.title.is_empty() {
            level = level.with_title(&*self.title);
        }
        if !self.meta.is_empty() {
            level = level.with_meta(Value::from(self.meta.clone()).to_string());
        }
        Ok((level, fault))
    }

    /// The cells row by row. None unless the map is a rectangle of symbols.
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
        *self
            == Self {
                title: self.title.clone(),
                meta: self.meta.clone(),
                ..other.clone()
            }
    }
}
