//! The possible results of a move. A legal move gives a [`Status`], which holds a [`Loss`] if the
//! move lost the game. Any other move gives an [`IllegalMove`].

use std::fmt;

use crate::level::{Letter, Pos};

/// Whether a game is in progress, won or lost.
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
    /// The game is not over. This does not mean that it can still be won.
    Playing,
    /// The goal has been reached.
    Won,
    /// The game has been lost, for this reason.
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

/// The reason why a game was lost. [`Status`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// A piece moved into the water in this cell.
    EnteredWater(Pos),
    /// The water spread onto a piece in this cell.
    Flooded(Pos),
    /// A block fell on a piece in this cell.
    Crushed(Pos),
    /// A decoy left the map through the exit in this cell.
    DecoyLeft(Pos),
    /// The last move that the limit allows did not win.
    OutOfMoves,
    /// The game was lost before the first move. A board of a [`Problem`](crate::Problem) can have
    /// a wall on its start, or no exit.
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

/// The reason why a move cannot be made. An illegal move does not change the game.
/// [`Game`](crate::Game) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// There is a wall in this cell, and no climb is left.
    #[error("a wall is in the way at {0}")]
    Wall(Pos),
    /// There is a door in this cell, and the key with this letter is not held.
    #[error("the door at {0} needs key {1}")]
    Door(Pos, Letter),
    /// There is a block in this cell at the moment.
    #[error("a block is in the way at {0}")]
    Block(Pos),
    /// The step leaves the map, and the goal is not to leave the map.
    #[error("it steps off the map")]
    OffMap,
    /// The jump leaves the map.
    #[error("a jump may not leave the map")]
    JumpOffMap,
    /// The move is diagonal, and the motion is not king.
    #[error("only a king moves diagonally")]
    Diagonal,
    /// The move is a jump, and no jump is left.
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
