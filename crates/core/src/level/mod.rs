//! Levels: what they consist of, and how they are read from text and written to it.
//!
//! A [`Level`] is a [`Map`] together with the [`Settings`] that it is played by. Every way to make
//! a level checks that the two fit each other, so the rules and the solver never check again.
//!
//! A rectangle of cells has two representations. A [`Map`] is a set of bitboards, which the engines
//! read 64 cells at a time. A [`Board`] is a plain array, which is easier to edit. Neither of them
//! has to be a valid level. The module [`text`] turns text into levels.

mod board;
mod cell;
mod decided;
mod error;
mod features;
mod id;
mod legend;
mod letter;
mod map;
mod meta;
mod pieces;
mod plane;
mod pos;
pub(crate) mod scan;
mod settings;
mod symmetry;
pub mod text;
mod validate;

use std::fmt;

pub use board::Board;
pub use cell::Cell;
pub use decided::Decided;
pub use error::LevelError;
pub use features::Features;
pub(crate) use id::format_id;
pub use legend::Legend;
pub use letter::{KeySet, Letter};
pub use map::{Layer, Map};
pub(crate) use meta::MetaFields;
pub(crate) use pieces::{MAX_PIECES, Pieces};
pub(crate) use plane::Plane;
pub use pos::Pos;
pub(crate) use pos::{MAX_CELLS, MAX_SIDE};
pub use settings::{Goal, Motion, Settings};
pub use text::{CustomLegend, Note, ReadError};
use validate::validate;

/// A puzzle: a map, and the settings that it is played by.
///
/// A `Level` is always valid, because every way to make one checks that the map suits the settings.
/// It need not be solvable.
///
/// Use [`str::parse`] to read a level from TOML, from JSON, or from a bare map, which is just its
/// rows. Use [`Level::from_cells`] to build one in code. Displaying a level prints only its map.
/// [`Level::to_toml`] and [`Level::to_json`] write the whole level.
///
/// ```
/// use talchul::{Cell, Level, Motion, Pos};
///
/// let level: Level = "motion = 'king'\nmap = ['@#', '#>']".parse()?;
/// assert_eq!((level.rows(), level.cols()), (2, 2));
/// assert_eq!(level.settings().motion, Motion::King);
/// assert_eq!(level.cell(Pos::new(1, 1)), Some(Cell::Exit));
/// # Ok::<(), talchul::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Level {
    map: Map,
    settings: Settings,
    /// Why the game is over before the first move, if it is.
    decided: Option<Decided>,
    title: Option<Box<str>>,
    /// The user's own fields, as the text of a JSON object.
    meta: Option<Box<str>>,
}

impl Level {
    /// Builds a level from its `cells`, given row by row from the top left, with `cols` cells in
    /// each row.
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
    /// Fails if the cells do not fill a rectangle, or if they do not suit the settings. For
    /// example, the default settings need one hero and at least one exit.
    pub fn from_cells(cols: usize, cells: &[Cell], settings: Settings) -> Result<Self, LevelError> {
        Self::new(Map::from_cells(cols, cells)?, settings)
    }

    /// Returns a level with the same map and other settings.
    ///
    /// If the settings differ, what the generator recorded in [`meta`](Level::meta) is removed,
    /// because it describes the old level. Your own fields stay.
    ///
    /// # Errors
    ///
    /// Fails if the map does not suit the new settings.
    pub fn with_settings(mut self, settings: Settings) -> Result<Self, LevelError> {
        if settings == self.settings {
            return Ok(self);
        }
        validate(&self.map, settings)?;

        self.settings = settings;
        self.decided = Decided::of(&self.map, settings);
        Ok(self.without_generated_meta())
    }

    /// Returns the level with a falling block that starts at `pos`.
    ///
    /// The block is in front of whatever the cell holds, which stays there. So this is the way to
    /// start a block on a key or an exit, which a map's symbols cannot show.
    ///
    /// If the block is new, what the generator recorded in [`meta`](Level::meta) is removed.
    ///
    /// # Errors
    ///
    /// Fails if `pos` is off the map, if a hero or a decoy stands there, or if the goal is
    /// [`Goal::Flood`].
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

    /// Returns the level with this title. The title has no effect on play or on [`Level::id`].
    #[must_use]
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self {
            title: Some(title.into().into_boxed_str()),
            ..self
        }
    }

    /// Returns the level's title, if it has one.
    #[must_use]
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Returns the `meta` field of the level's file, as the text of a JSON object.
    ///
    /// `meta` is the place for fields of your own, such as an author. The generator also records
    /// some fields there, such as its seed and the number of moves. Those are kept only while they
    /// are true of this map and these settings.
    #[must_use]
    pub fn meta(&self) -> Option<&str> {
        self.meta.as_deref()
    }

    /// Returns the settings that the level is played by.
    #[must_use]
    #[inline]
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Returns the number of rows, which is the height of the map.
    #[must_use]
    #[inline]
    pub fn rows(&self) -> usize {
        self.map.rows()
    }

    /// Returns the number of columns, which is the width of the map.
    #[must_use]
    #[inline]
    pub fn cols(&self) -> usize {
        self.map.cols()
    }

    /// Returns what the map shows at `pos` before the first move, or `None` if `pos` is off the
    /// map.
    ///
    /// A block shows only on floor. If a block starts in front of something else, such as a key,
    /// this returns the key. [`Level::blocks`] lists all blocks.
    #[must_use]
    pub fn cell(&self, pos: Pos) -> Option<Cell> {
        if self.map.contains(pos) {
            Some(self.map.cell(pos))
        } else {
            None
        }
    }

    /// Returns what [`Level::cell`] gives for every cell, row by row from the top left.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.map.places().map(|pos| self.map.cell(pos))
    }

    /// Returns the cells where the falling blocks start, row by row from the top left.
    pub fn blocks(&self) -> impl Iterator<Item = Pos> {
        self.map.plane(Layer::Block).cells()
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Level {
    /// Returns the map as bitboards.
    #[inline]
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Returns why the game is over before the first move, if it is.
    #[inline]
    pub fn decided(&self) -> Option<Decided> {
        self.decided
    }

    /// Returns the level with `json` as its `meta`. The text must be a JSON object.
    #[must_use]
    pub fn with_meta(self, json: String) -> Self {
        Self {
            meta: Some(json.into()),
            ..self
        }
    }

    /// Estimates how many bytes of memory a level of this size takes.
    pub fn memory_for(rows: usize, cols: usize) -> usize {
        /// An estimate for the pieces, the title and `meta`.
        const OTHER_BYTES: usize = 1024;

        map::PLANE_COUNT * rows * cols.div_ceil(64) * size_of::<u64>() + OTHER_BYTES
    }
}

impl Level {
    /// Makes a level of a map, if the map suits the settings.
    #[inline]
    pub(crate) fn new(map: Map, settings: Settings) -> Result<Self, LevelError> {
        validate(&map, settings)?;

        // With any other goal, a valid map needs at least one move, so the check is skipped.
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

    /// Makes a level of a board in a problem's input. Unlike an ordinary level, it may be won or
    /// lost before the first move ([`Decided`]).
    ///
    /// Some problems allow a board with no exit or with no key. `may_lack` is given the validation
    /// error, and returns `true` if the problem allows the board in spite of that error.
    pub(crate) fn of_problem_board(
        map: Map,
        settings: Settings,
        may_lack: impl Fn(&LevelError) -> bool,
    ) -> Result<Self, LevelError> {
        if let Err(error) = validate(&map, settings)
            && !may_lack(&error)
        {
            return Err(error);
        }

        Ok(Self {
            decided: Decided::of(&map, settings),
            map,
            settings,
            title: None,
            meta: None,
        })
    }

    /// Returns where the hero starts, if the map shows an exit or a wall there and not the hero.
    pub(crate) fn hidden_hero(&self) -> Option<Pos> {
        let mut heroes = self.map.pieces().heroes().iter().copied();
        heroes.find(|&hero| self.map.cell(hero) != Cell::Hero)
    }

    /// Returns the level with the limit, climbs and jumps of `counts`.
    ///
    /// The level keeps its motion and goal. The caller must make sure that the new numbers suit
    /// that motion and goal.
    #[must_use]
    pub(crate) fn with_counts(mut self, counts: Settings) -> Self {
        self.settings = Settings {
            motion: self.settings.motion,
            goal: self.settings.goal,
            ..counts
        };
        self
    }

    /// Removes the fields with these `names` from `meta`, if the generator wrote that `meta`.
    #[must_use]
    pub(crate) fn without_meta_fields(mut self, names: &[&str]) -> Self {
        if let Some(fields) = self.meta().and_then(MetaFields::if_generated) {
            self.meta = fields.without(names);
        }
        self
    }

    /// Removes all the fields that the generator wrote from `meta`.
    fn without_generated_meta(mut self) -> Self {
        if let Some(fields) = self.meta().and_then(MetaFields::if_generated) {
            self.meta = fields.without(&fields.generated_names());
        }
        self
    }

    /// Returns the letters of the keys that are worth picking up.
    ///
    /// A key with any other letter acts as floor, and a door with any other letter acts as a wall.
    #[inline]
    pub(crate) fn useful_keys(&self) -> KeySet {
        match self.settings.goal {
            Goal::Keys | Goal::Stop => self.map.keys(),
            Goal::Exit | Goal::Edge | Goal::Flood => self.map.locks(),
        }
    }
}

/// Prints the rows of the map, each followed by a newline.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in self.map.lines() {
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}
