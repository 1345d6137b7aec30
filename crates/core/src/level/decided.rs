//! Boards that are won or lost before the first move.
//!
//! The problems of online judges have such boards: in a maze of one cell, for example, the start is
//! also the goal. A level file may hold such a board only if the file says `decided = true`.

use super::{Cell, Goal, Layer, Map, Settings};

/// The reason why a game is over before its first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Decided {
    /// The game is won, because the hero starts on an exit.
    StartIsGoal,
    /// The game is won, because the goal is to collect all keys and there is no key.
    NothingToCollect,
    /// The game is won, because the goal is to flood all floor and there is no dry floor.
    NothingToFlood,
    /// The game is lost, because the hero starts in a wall.
    StartIsWall,
    /// The game is lost, because the goal needs an exit and there is none.
    NoExit,
}

impl Decided {
    /// Returns why a game on `map` is over before its first move, or `None` if it is not over.
    pub(super) fn of(map: &Map, settings: Settings) -> Option<Self> {
        let under_hero = map.pieces().heroes().first().map(|&hero| map.ground(hero));
        if under_hero == Some(Cell::Wall) {
            return Some(Self::StartIsWall);
        }

        let starts_on_exit = under_hero == Some(Cell::Exit);
        let has_keys = !map.keys().is_empty();
        let is_dry = |pos| map.cell(pos) == Cell::Floor;
        match settings.goal {
            Goal::Exit | Goal::Stop if !map.has(Layer::Exit) => Some(Self::NoExit),
            Goal::Exit if starts_on_exit => Some(Self::StartIsGoal),
            Goal::Stop if starts_on_exit && !has_keys => Some(Self::StartIsGoal),
            Goal::Keys if !has_keys => Some(Self::NothingToCollect),
            Goal::Flood if !map.places().any(is_dry) => Some(Self::NothingToFlood),
            Goal::Exit | Goal::Stop | Goal::Keys | Goal::Flood | Goal::Edge => None,
        }
    }

    /// Returns `true` if the game is won, and `false` if it is lost.
    pub fn is_won(self) -> bool {
        !matches!(self, Self::StartIsWall | Self::NoExit)
    }
}
