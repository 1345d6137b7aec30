//! The positions of the pieces, which are the heroes and the decoys.
//!
//! The rules copy the pieces on every move, so they are kept in a fixed array that needs no
//! allocation.

use super::Pos;

/// The largest number of heroes and decoys that a level may have, counted together.
pub(crate) const MAX_PIECES: usize = 32;

/// The positions of all heroes and decoys.
///
/// Two pieces of the same kind are interchangeable. So each kind is kept sorted in reading order,
/// which makes equal arrangements compare equal and hash alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pieces {
    /// The heroes, then the decoys. The unused entries after them hold `Pos::default()`.
    positions: [Pos; MAX_PIECES],
    hero_count: u8,
    /// The number of heroes and decoys together.
    count: u8,
}

impl Pieces {
    /// Returns the heroes, followed by the decoys.
    #[inline]
    pub fn all(&self) -> &[Pos] {
        &self.positions[..usize::from(self.count)]
    }

    /// Returns the heroes, in reading order.
    #[inline]
    pub fn heroes(&self) -> &[Pos] {
        &self.positions[..usize::from(self.hero_count)]
    }

    /// Returns the decoys, in reading order.
    #[inline]
    pub fn decoys(&self) -> &[Pos] {
        &self.all()[usize::from(self.hero_count)..]
    }

    /// Returns whether there is no room for another piece.
    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        usize::from(self.count) == MAX_PIECES
    }

    /// Adds a hero or a decoy at `pos`. There must be room for it.
    #[inline]
    pub(crate) fn add(&mut self, pos: Pos, is_hero: bool) {
        let same_kind = if is_hero {
            0..usize::from(self.hero_count)
        } else {
            usize::from(self.hero_count)..usize::from(self.count)
        };

        // This is one step of an insertion sort. A new hero first passes all the decoys. Then the
        // new piece passes the pieces of its own kind that come after it in reading order.
        let mut index = usize::from(self.count);
        while index > same_kind.end || (index > same_kind.start && self.positions[index - 1] > pos)
        {
            self.positions[index] = self.positions[index - 1];
            index -= 1;
        }
        self.positions[index] = pos;

        if is_hero {
            self.hero_count += 1;
        }
        self.count += 1;
    }

    /// Moves the hero, which must be the only piece.
    #[inline]
    pub(crate) fn move_lone_hero(&mut self, to: Pos) {
        debug_assert_eq!((self.hero_count, self.count), (1, 1));
        self.positions[0] = to;
    }
}
