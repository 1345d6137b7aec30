//! Why a map and its settings are not a valid level.

use super::{Goal, MAX_CELLS, MAX_PIECES, MAX_SIDE, Motion, Pos};

/// Why cells and settings do not make a level.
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
#[expect(missing_docs, reason = "each variant's message documents it")]
pub enum LevelError {
    #[error("the map has no cells")]
    Empty,
    #[error("{cells} cells do not fill rows of {cols}")]
    #[non_exhaustive]
    Ragged { cells: usize, cols: usize },
    #[error(
        "a map of {rows} x {cols} is too large: a side is at most {MAX_SIDE} cells, and a map at \
         most {MAX_CELLS}"
    )]
    #[non_exhaustive]
    TooLarge { rows: usize, cols: usize },
    #[error("the map has no hero")]
    NoHero,
    #[error("a second hero, but only motion tilt moves more than one")]
    #[non_exhaustive]
    SecondHero { at: Pos },
    #[error("a decoy, but only motion tilt has decoys")]
    #[non_exhaustive]
    DecoyWithoutTilt { at: Pos },
    #[error("more than {MAX_PIECES} heroes and decoys")]
    #[non_exhaustive]
    TooManyPieces { at: Pos },
    #[error("the map has no exit")]
    NoExit,
    #[error("an exit, but goal {goal} has no use for one")]
    #[non_exhaustive]
    UnusedExit { at: Pos, goal: Goal },
    #[error("the goal is keys, but the map has no key")]
    NoKey,
    #[error("motion tilt needs goal exit or stop, not {goal}")]
    #[non_exhaustive]
    TiltWithoutExit { goal: Goal },
    #[error("motion {motion} does not go with {other}")]
    #[non_exhaustive]
    Conflict { motion: Motion, other: &'static str },
    #[error("a second hero, but goal stop has just one")]
    #[non_exhaustive]
    SecondHeroToStop { at: Pos },
    #[error("the limit is 0, but must be 1 or more")]
    ZeroLimit,
    #[error("a block cannot start on a hero or a decoy")]
    #[non_exhaustive]
    BlockOnPiece { at: Pos },
    #[error("{at} is off the map")]
    #[non_exhaustive]
    OffMap { at: Pos },
    #[error("a flood has only water, floor and walls, and does not go with {other}")]
    #[non_exhaustive]
    NotInFlood {
        other: &'static str,
        at: Option<Pos>,
    },
}

impl LevelError {
    /// The cell that is at fault, if one is.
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
