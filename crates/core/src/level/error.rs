//! The error for a map and settings that do not make a valid level.

use super::{Goal, MAX_CELLS, MAX_PIECES, MAX_SIDE, Motion, Pos};

/// The reason why some cells and settings do not make a valid [`Level`](crate::Level).
///
/// Functions that build a level in code return this error. Functions that read text return a
/// [`ReadError`](crate::ReadError) instead, which also has a line and a column.
///
/// ```
/// use talchul::Cell::{Exit, Hero};
/// use talchul::{Level, LevelError, Pos, Settings};
///
/// let error = Level::from_cells(3, &[Hero, Hero, Exit], Settings::default()).unwrap_err();
/// assert!(matches!(error, LevelError::SecondHero { .. }));
/// assert_eq!(error.pos(), Some(Pos::new(0, 1)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The map has no rows or no columns.
    #[error("the map has no cells")]
    Empty,
    /// The number of cells is not a multiple of the number of columns.
    #[error("{cells} cells do not fill rows of {cols}")]
    #[non_exhaustive]
    Ragged {
        /// The number of cells that were given.
        cells: usize,
        /// The number of columns that was given.
        cols: usize,
    },
    /// The map has a side longer than 65,535 cells, or more than 2^28 cells in all.
    #[error(
        "a map of {rows} x {cols} is too large: a side is at most {MAX_SIDE} cells, and a map at \
         most {MAX_CELLS}"
    )]
    #[non_exhaustive]
    TooLarge {
        /// The number of rows.
        rows: usize,
        /// The number of columns.
        cols: usize,
    },
    /// The map has no hero.
    #[error("the map has no hero")]
    NoHero,
    /// The map has several heroes, and the motion is not [`Motion::Tilt`].
    #[error("a second hero, but only motion tilt moves more than one")]
    #[non_exhaustive]
    SecondHero {
        /// The position of the second hero.
        at: Pos,
    },
    /// The map has a decoy, and the motion is not [`Motion::Tilt`].
    #[error("a decoy, but only motion tilt has decoys")]
    #[non_exhaustive]
    DecoyWithoutTilt {
        /// The position of the first decoy.
        at: Pos,
    },
    /// The map has more than 32 heroes and decoys together.
    #[error("more than {MAX_PIECES} heroes and decoys")]
    #[non_exhaustive]
    TooManyPieces {
        /// The position of the first piece that is too many.
        at: Pos,
    },
    /// The goal needs an exit, and the map has none.
    #[error("the map has no exit")]
    NoExit,
    /// The map has an exit, and the goal does not use exits.
    #[error("an exit, but goal {goal} has no use for one")]
    #[non_exhaustive]
    UnusedExit {
        /// The position of the first exit.
        at: Pos,
        /// The level's goal.
        goal: Goal,
    },
    /// The goal is [`Goal::Keys`], and the map has no key.
    #[error("the goal is keys, but the map has no key")]
    NoKey,
    /// The motion is [`Motion::Tilt`], and the goal does not use exits.
    #[error("motion tilt needs goal exit or stop, not {goal}")]
    #[non_exhaustive]
    TiltWithoutExit {
        /// The level's goal.
        goal: Goal,
    },
    /// The motion cannot be combined with another setting.
    #[error("motion {motion} does not go with {other}")]
    #[non_exhaustive]
    Conflict {
        /// The level's motion.
        motion: Motion,
        /// The other setting, in words, such as `climbs`.
        other: &'static str,
    },
    /// The map has several heroes, and the goal is [`Goal::Stop`].
    #[error("a second hero, but goal stop has just one")]
    #[non_exhaustive]
    SecondHeroToStop {
        /// The position of the second hero.
        at: Pos,
    },
    /// The limit on moves is 0.
    #[error("the limit is 0, but must be 1 or more")]
    ZeroLimit,
    /// A block starts in the cell of a hero or a decoy.
    #[error("a block cannot start on a hero or a decoy")]
    #[non_exhaustive]
    BlockOnPiece {
        /// The position of the block.
        at: Pos,
    },
    /// A position is not on the map.
    #[error("{at} is off the map")]
    #[non_exhaustive]
    OffMap {
        /// The position that was given.
        at: Pos,
    },
    /// The goal is [`Goal::Flood`], and the level has something that only matters to a hero.
    #[error("a flood has only water, floor and walls, and does not go with {other}")]
    #[non_exhaustive]
    NotInFlood {
        /// What is not allowed, in words, such as `keys`.
        other: &'static str,
        /// Its position, if it is a cell and not a setting.
        at: Option<Pos>,
    },
}

impl LevelError {
    /// Returns the cell of the map that causes the error, if a single cell causes it.
    #[must_use]
    pub fn pos(&self) -> Option<Pos> {
        match *self {
            Self::SecondHero { at }
            | Self::SecondHeroToStop { at }
            | Self::DecoyWithoutTilt { at }
            | Self::TooManyPieces { at }
            | Self::UnusedExit { at, .. }
            | Self::BlockOnPiece { at } => Some(at),
            Self::NotInFlood { at, .. } => at,
            _ => None,
        }
    }
}
