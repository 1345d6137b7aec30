//! A level as an editor holds it, which may not be valid yet.

use serde::{Deserialize, Serialize};
use serde_json::{Map as Object, Value};

use crate::level::{Cell, Level, LevelError, Map, Pos, Settings};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sketch {
    title: String,
    motion: String,
    goal: String,
    /// 0 for none.
    limit: u32,
    climbs: u16,
    jumps: u16,
    map: Vec<String>,
    /// Those that are in front of something, by row and column from 0.
    blocks: Vec<(u16, u16)>,
    meta: Object<String, Value>,
}

impl Sketch {
    #[must_use]
    pub fn of(level: &Level) -> Self {
        let Settings { motion, goal, limit, climbs, jumps } = level.settings();
        let hidden = level.blocks().filter(|&at| level.cell(at) != Some(Cell::Block));
        Self {
            title: level.title().unwrap_or_default().into(),
            motion: motion.name().into(),
            goal: goal.name().into(),
            limit: limit.unwrap_or(0),
            climbs,
            jumps,
            map: level.to_string().lines().map(String::from).collect(),
            blocks: hidden
                .filter_map(|at| at.row().try_into().ok().zip(at.col().try_into().ok()))
                .collect(),
            meta: level.meta().and_then(|meta| serde_json::from_str(meta).ok()).unwrap_or_default(),
        }
    }

    /// Something to draw and to write, and why it is no level if it is none. Nothing else may be
    /// done with one that has a fault.
    ///
    /// # Errors
    ///
    /// If there is not even a map.
    pub fn draft(&self) -> Result<(Level, Option<LevelError>), LevelError> {
        let cells: Vec<_> = self.map.concat().chars().filter_map(Cell::from_symbol).collect();
        let mut map = Map::from_cells(self.map.first().map_or(0, String::len), &cells)?;
        for at in self.blocks.iter().map(|&(row, col)| Pos::new(row.into(), col.into())) {
            if map.contains(at) {
                map.put(at, Cell::Block)?;
            }
        }
        let (motion, goal) =
            (self.motion.parse().unwrap_or_default(), self.goal.parse().unwrap_or_default());
        let limit = Some(self.limit).filter(|&limit| limit > 0);
        let settings = Settings { motion, goal, limit, climbs: self.climbs, jumps: self.jumps };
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
}
