//! How a move can turn out.

use std::fmt;

use crate::level::{Letter, Pos};

/// Where a game stands.
///
/// ```
/// use talchul::{Game, Level, Loss, Move, Pos, Status};
///
/// let level: Level = "@.~>".parse()?;
/// assert_eq!(Game::new(&level).play(Move::Right)?, Status::Lost(Loss::Flooded(Pos::new(0, 1))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It goes on, though it may be past winning.
    Playing,
    /// The goal is met.
    Won,
    /// It is over.
    Lost(Loss),
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Playing => f.write_str("playing"),
            Self::Won => f.write_str("won"),
            Self::Lost(loss) => write!(f, "lost: {loss}"),
        }
    }
}

/// How a game was lost. [`Status`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// A piece moved into the water here.
    EnteredWater(Pos),
    /// The water reached a piece here.
    Flooded(Pos),
    /// A block fell on a piece here.
    Crushed(Pos),
    /// A decoy left by the exit here.
    DecoyLeft(Pos),
    /// The last move that the limit allows did not win.
    OutOfMoves,
    /// A problem's board has a wall on its start, or no exit, so no move is made.
    FromTheStart,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EnteredWater(at) => write!(f, "it goes into the water at {at}"),
            Self::Flooded(at) => write!(f, "the water catches up at {at}"),
            Self::Crushed(at) => write!(f, "a block comes down at {at}"),
            Self::DecoyLeft(at) => write!(f, "a decoy drops through the exit at {at}"),
            Self::OutOfMoves => f.write_str("the limit on moves is reached"),
            Self::FromTheStart => f.write_str("the board is lost before any move"),
        }
    }
}

/// Why a move cannot be made. The game is left as it was. [`Game`](crate::Game) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// A wall is here, and no climb is left.
    #[error("a wall is in the way at {0}")]
    Wall(Pos),
    /// A door is here, and its key is not held.
    #[error("the door at {0} needs key {1}")]
    Door(Pos, Letter),
    /// A block is here at this moment.
    #[error("a block is in the way at {0}")]
    Block(Pos),
    /// The step leaves the map, and that is not the goal.
    #[error("it steps off the map")]
    OffMap,
    /// The jump leaves the map.
    #[error("a jump may not leave the map")]
    JumpOffMap,
    /// The move is diagonal, and the motion is not king.
    #[error("only a king moves diagonally")]
    Diagonal,
    /// The move is a jump, and none is left.
    #[error("the hero has no jump to make")]
    Jump,
    /// The move is a step, and the motion is knight.
    #[error("a knight can only jump or wait")]
    Step,
    /// The move is not a wait, and there is no hero to make it.
    #[error("there is no hero, so time only passes")]
    NoHero,
    /// The game is already won or lost.
    #[error("the game is already over")]
    GameOver,
}
