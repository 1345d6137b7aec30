//! Where the heroes and decoys stand.

use super::Pos;

/// The most heroes and decoys that a level may have together.
pub(crate) const MAX_PIECES: usize = 32;

/// The heroes, then the decoys. Pieces of one kind are alike, so each kind is kept in reading
/// order, and equal arrangements compare equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pieces {
    /// Places past the last piece hold the default.
    at: [Pos; MAX_PIECES],
    heroes: u8,
    len: u8,
}

impl Pieces {
    #[inline]
    pub fn all(&self) -> &[Pos] {
        &self.at[..usize::from(self.len)]
    }

    #[inline]
    pub fn heroes(&self) -> &[Pos] {
        &self.at[..usize::from(self.heroes)]
    }

    #[inline]
    pub fn decoys(&self) -> &[Pos] {
        &self.all()[usize::from(self.heroes)..]
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        usize::from(self.len) == MAX_PIECES
    }

    /// Adds a piece. There must be room for it.
    #[inline]
    pub(crate) fn add(&mut self, pos: Pos, is_hero: bool) {
        let (first, end) = if is_hero {
            (0, self.heroes)
        } else {
            (self.heroes, self.len)
        };
        let mut index = usize::from(self.len);
        while index > usize::from(end) || (index > usize::from(first) && self.at[index - 1] > pos) {
            self.at[index] = self.at[index - 1];
            index -= 1;
        }
        self.at[index] = pos;
        self.heroes += u8::from(is_hero);
        self.len += 1;
    }

    /// Moves the only piece.
    #[inline]
    pub(crate) fn move_lone_hero(&mut self, to: Pos) {
        debug_assert_eq!((self.heroes, self.len), (1, 1));
        self.at[0] = to;
    }
}
