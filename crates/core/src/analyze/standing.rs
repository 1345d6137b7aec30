//! One position of a survey, as the API shows it.

use crate::level::{KeySet, Pos};
use crate::rules::Position;

/// One position of a [`Survey`](super::Survey), which has an example.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Standing {
    pub(super) position: Position,
    pub(super) moves_to_win: Option<usize>,
}

impl Standing {
    /// The heroes that are still on the map, in reading order.
    #[must_use]
    pub fn heroes(&self) -> &[Pos] {
        self.position.pieces.heroes()
    }

    /// The decoys, in reading order.
    #[must_use]
    pub fn decoys(&self) -> &[Pos] {
        self.position.pieces.decoys()
    }

    /// The keys held.
    #[must_use]
    pub fn keys(&self) -> KeySet {
        self.position.keys
    }

    /// The climbs that are left.
    #[must_use]
    pub fn climbs_left(&self) -> u16 {
        self.position.climbs
    }

    /// The jumps that are left to a walker or a king. A knight needs none.
    #[must_use]
    pub fn jumps_left(&self) -> u16 {
        self.position.jumps
    }

    /// The turns played. It stops counting once the water and the blocks no longer change.
    #[must_use]
    pub fn turn(&self) -> usize {
        self.position.turn as usize
    }

    /// The fewest moves that win from here. None if the position is doomed.
    #[must_use]
    pub fn moves_to_win(&self) -> Option<usize> {
        self.moves_to_win
    }
}
