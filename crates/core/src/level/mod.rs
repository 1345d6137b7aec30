//! A level: its map and settings, and how it is read and written.

mod board;
mod cell;
mod decided;
mod error;
mod features;
mod id;
mod legend;
mod map;
mod meta;
mod pieces;
mod plane;
mod pos;
pub(crate) mod scan;
mod settings;
pub mod text;
mod validate;

use std::fmt;

pub use board::Board;
pub use cell::{Cell, KeySet, Letter};
pub use decided::Decided;
pub use error::LevelError;
pub use features::Features;
pub(crate) use id::spell_id;
pub use legend::Legend;
pub use map::{Layer, Map};
pub(crate) use meta::MetaFields;
pub(crate) use pieces::{MAX_PIECES, Pieces};
pub(crate) use plane::Plane;
pub use pos::Pos;
pub(crate) use pos::{MAX_CELLS, MAX_SIDE};
pub use settings::{Goal, Motion, Settings};
pub use text::{CustomLegend, Note, ReadError};
use validate::validate;

/// A valid level: a map, and the rules that it is played by.
///
/// Read one with [`str::parse`], from TOML, JSON or a bare map, or build one with
/// [`Level::from_cells`]. It is displayed as its map alone.
///
/// ```
/// use talchul::{Cell, Level, Motion, Pos};
///
/// let level: Level = "motion = 'king'\nmap = ['@#', '#>']".parse()?;
/// assert_eq!((level.rows(), level.cols(), level.settings().motion), (2, 2, Motion::King));
/// assert_eq!(level.cell(Pos::new(1, 1)), Some(Cell::Exit));
/// # Ok::<(), talchul::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Level {
    map: Map,
    settings: Settings,
    decided: Option<Decided>,
    title: Option<Box<str>>,
    /// A JSON object.
    meta: Option<Box<str>>,
}

impl Level {
    #[inline]
    pub(crate) fn new(map: Map, settings: Settings) -> Result<Self, LevelError> {
        validate(&map, settings)?;
        // Any other valid map leaves the first move to be made.
        let decided = if settings.goal == Goal::Flood {
            Decided::of(&map, settings)
        } else {
            None
        };
        Ok(Self {
            map,
            settings,
            decided,
            title: None,
            meta: None,
        })
    }

    /// A problem's board, which may be [`Decided`]. `may_lack` tells which of a missing exit and a
    /// missing key is no error.
    pub(crate) fn posed(
        map: Map,
        settings: Settings,
        may_lack: impl Fn(&LevelError) -> bool,
    ) -> Result<Self, LevelError> {
        validate(&map, settings)
            .or_else(|error| if may_lack(&error) { Ok(()) } else { Err(error) })?;
        Ok(Self {
            decided: Decided::of(&map, settings),
            map,
            settings,
            title: None,
            meta: None,
        })
    }

    #[inline]
    pub fn decided(&self) -> Option<Decided> {
        self.decided
    }

    /// Where the hero starts, if that is on an exit or a wall, which the map shows in its place.
    pub(crate) fn hidden_hero(&self) -> Option<Pos> {
        let heroes = self.map.pieces().heroes();
        heroes
            .iter()
            .copied()
            .find(|&hero| self.map.cell(hero) != Cell::Hero)
    }

    /// The same level with the limit, climbs and jumps of `counts`, which must suit its motion.
    #[must_use]
    pub(crate) fn with_counts(self, counts: Settings) -> Self {
        let Settings { motion, goal, .. } = self.settings;
        Self {
            settings: Settings {
                motion,
                goal,
                ..counts
            },
            ..self
        }
    }

    /// Builds a level from `cells` in reading order, `cols` to a row.
    ///
    /// ```
    /// use talchul::Cell::{Exit, Floor, Hero, Wall};
    /// use talchul::{Level, Settings};
    ///
    /// let level = Level::from_cells(2, &[Hero, Wall, Floor, Exit], Settings::default())?;
    /// assert_eq!(level.to_string(), "@#\n.>\n");
    /// # Ok::<(), talchul::LevelError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the cells do not fill a rectangle, or do not suit the settings.
    pub fn from_cells(cols: usize, cells: &[Cell], settings: Settings) -> Result<Self, LevelError> {
        Self::new(Map::from_cells(cols, cells)?, settings)
    }

    /// The same map, played by other rules. What the generator recorded in its
    /// [`meta`](Level::meta) is left out if they differ.
    ///
    /// # Errors
    ///
    /// If the map does not suit the settings.
    pub fn with_settings(self, settings: Settings) -> Result<Self, LevelError> {
        if settings == self.settings {
            return Ok(self);
        }
        validate(&self.map, settings)?;
        let decided = Decided::of(&self.map, settings);
        Ok(Self {
            settings,
            decided,
            ..self
        }
        .without_generated_meta())
    }

    /// The same level with a block that starts at `pos`, in front of whatever is there. What the
    /// generator recorded in its [`meta`](Level::meta) is left out if the block is new.
    ///
    /// # Errors
    ///
    /// If `pos` is off the map, a hero or a decoy stands there, or the level is a flood.
    pub fn with_block(mut self, pos: Pos) -> Result<Self, LevelError> {
        if !self.map.contains(pos) {
            return Err(LevelError::OffMap { at: pos });
        }
        if self.map.has_block(pos, 0) {
            return Ok(self);
        }
        if self.map.pieces().all().contains(&pos) {
            return Err(LevelError::BlockOnPiece { at: pos });
        }
        if self.settings.goal == Goal::Flood {
            return Err(LevelError::NotInFlood {
                other: "blocks",
                at: Some(pos),
            });
        }
        self.map.put(pos, Cell::Block)?;
        Ok(self.without_generated_meta())
    }

    /// The same level under a title.
    #[must_use]
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self {
            title: Some(title.into().into()),
            ..self
        }
    }

    /// The same level with `json`, which must be a JSON object, as the user's own fields.
    #[must_use]
    pub fn with_meta(self, json: String) -> Self {
        Self {
            meta: Some(json.into()),
            ..self
        }
    }

    /// The same level without some of the fields that the generator wrote in its `meta`.
    #[must_use]
    pub(crate) fn without_meta_fields(self, names: &[&str]) -> Self {
        let Some(fields) = self.meta().and_then(MetaFields::if_generated) else {
            return self;
        };
        Self {
            meta: fields.without(names),
            ..self
        }
    }

    fn without_generated_meta(self) -> Self {
        let Some(fields) = self.meta().and_then(MetaFields::if_generated) else {
            return self;
        };
        Self {
            meta: fields.without(&fields.generated_names()),
            ..self
        }
    }

    /// The level's title.
    #[must_use]
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The user's own fields, as the text of a JSON object. Those that the generator wrote are
    /// among them only while they are true of this map and these rules.
    #[must_use]
    pub fn meta(&self) -> Option<&str> {
        self.meta.as_deref()
    }

    /// The rules that it is played by.
    #[must_use]
    #[inline]
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The map's height.
    #[must_use]
    #[inline]
    pub fn rows(&self) -> usize {
        self.map.rows()
    }

    /// The map's width.
    #[must_use]
    #[inline]
    pub fn cols(&self) -> usize {
        self.map.cols()
    }

    /// What the map shows at `pos`, if that is on it. A block in front of anything but floor does
    /// not show here, but is among [`Level::blocks`].
    #[must_use]
    pub fn cell(&self, pos: Pos) -> Option<Cell> {
        self.map.contains(pos).then(|| self.map.cell(pos))
    }

    /// What the map shows in every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.map.places().map(|pos| self.map.cell(pos))
    }

    /// Where the blocks start, in reading order.
    pub fn blocks(&self) -> impl Iterator<Item = Pos> {
        self.map.plane(Layer::Block).cells()
    }

    /// The letters that it can make a difference to hold. Other keys are as floor, and other
    /// doors as walls.
    #[inline]
    pub(crate) fn useful_keys(&self) -> KeySet {
        match self.settings.goal {
            Goal::Keys | Goal::Stop => self.map.keys(),
            Goal::Exit | Goal::Edge | Goal::Flood => self.map.locks(),
        }
    }

    #[inline]
    pub fn map(&self) -> &Map {
        &self.map
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.map.lines().try_for_each(|line| writeln!(f, "{line}"))
    }
}
