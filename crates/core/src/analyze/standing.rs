//! One reachable position of a level, as the public API shows it.

use crate::level::{KeySet, Pos};
use crate::rules::Position;

/// A position of a level, together with its distance to a win. [`Survey`](super::Survey) has an
/// example.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Standing {
    pub(super) position: Position,
    pub(super) moves_to_win: Option<usize>,
}

impl Standing {
    /// Returns the cells of the heroes that are still on the map, in reading order.
    #[must_use]
    pub fn heroes(&self) -> &[Pos] {
        self.position.pieces.heroes()
    }

    /// Returns the cells of the decoys, in reading order.
    #[must_use]
    pub fn decoys(&self) -> &[Pos] {
        self.position.pieces.decoys()
    }

    /// Returns the keys that the player holds.
    #[must_use]
    pub fn keys(&self) -> KeySet {
        self.position.keys
    }

    /// Returns the number of climbs that are left.
    #[must_use]
    pub fn climbs_left(&self) -> u16 {
        self.position.climbs
    }

    /// Returns the number of jumps that a walker or a king has left. A knight's moves do not use up
    /// jumps.
    #[must_use]
    pub fn jumps_left(&self) -> u16 {
        self.position.jumps
    }

    /// Returns the number of turns that have been played. The count stops once the water and the
    /// blocks no longer change.
    #[must_use]
    pub fn turn(&self) -> usize {
        self.position.turn as usize
    }

    /// Returns the fewest moves that win from this position, or `None` if it can no longer be won.
    #[must_use]
    pub fn moves_to_win(&self) -> Option<usize> {
        self.moves_to_win
    }
}
