//! Everything that the rest of a game depends on.

use crate::level::{KeySet, Level, Pieces, Pos};

/// Where the pieces stand, the keys held, and the turn number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) pieces: Pieces,
    pub(crate) keys: KeySet,
    /// Stops counting once the world is still.
    pub(crate) turn: u32,
}

/// Stands in a record for a hero that has left.
const GONE: u32 = u32::MAX;

impl Position {
    pub(crate) fn start(level: &Level) -> Self {
        Self { pieces: *level.map().pieces(), keys: KeySet::default(), turn: 0 }
    }

    /// The words in the record of any position of `level`.
    pub(crate) fn record_len(level: &Level) -> usize {
        level.map().pieces().all().len() + 2
    }

    /// Writes the keys, the turn, the heroes and, from the far end, the decoys.
    #[inline]
    pub(crate) fn pack(&self, record: &mut [u32]) {
        let (head, places) = record.split_at_mut(2);
        head.copy_from_slice(&[self.keys.to_bits(), self.turn]);
        let (heroes, decoys) = places.split_at_mut(places.len() - self.pieces.decoys().len());
        for (index, word) in heroes.iter_mut().enumerate() {
            *word = self.pieces.heroes().get(index).map_or(GONE, |hero| hero.to_bits());
        }
        for (word, decoy) in decoys.iter_mut().zip(self.pieces.decoys()) {
            *word = decoy.to_bits();
        }
    }

    /// Reads back the record of a position in which the game goes on.
    #[inline]
    pub(crate) fn unpack(record: &[u32], level: &Level) -> Self {
        let heroes = level.map().pieces().heroes().len();
        let mut pieces = Pieces::default();
        for (index, &word) in record[2..].iter().enumerate().filter(|(_, word)| **word != GONE) {
            pieces.add(Pos::from_bits(word), index < heroes);
        }
        Self { pieces, keys: KeySet::from_bits(record[0]), turn: record[1] }
    }
}
