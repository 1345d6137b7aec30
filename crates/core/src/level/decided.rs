//! Boards that are won or lost before any move. Judges' problems have them, and a level file holds
//! one only if it says `decided = true`.

use super::{Cell, Goal, Layer, Map, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Decided {
    StartIsGoal,
    NothingToCollect,
    NothingToFlood,
    StartIsWall,
    NoExit,
}

impl Decided {
    pub(super) fn of(map: &Map, Settings { goal, .. }: Settings) -> Option<Self> {
        let start = map.pieces().heroes().first().map(|&hero| map.ground(hero));
        let is_dry = |pos| map.cell(pos) == Cell::Floor;
        match goal {
            _ if start == Some(Cell::Wall) => Some(Self::StartIsWall),
            Goal::Exit | Goal::Stop if !map.has(Layer::Exit) => Some(Self::NoExit),
            Goal::Stop if !map.keys().is_empty() => None,
            Goal::Exit | Goal::Stop => (start == Some(Cell::Exit)).then_some(Self::StartIsGoal),
            Goal::Keys => map.keys().is_empty().then_some(Self::NothingToCollect),
            Goal::Flood => (!map.places().any(is_dry)).then_some(Self::NothingToFlood),
            Goal::Edge => None,
        }
    }

    pub fn is_won(self) -> bool {
        !matches!(self, Self::StartIsWall | Self::NoExit)
    }
}
