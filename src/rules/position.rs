//! A position, which is everything that the rest of a game depends on, and its packed record.

use crate::level::{KeySet, Level, MAX_PIECES, Pieces, Pos};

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
/// The words of a record that come before the pieces.
const HEADER: usize = 2;

impl Position {
    /// The most words in a record, which is a position packed for a visited set.
    pub(crate) const MAX_RECORD_LEN: usize = HEADER + MAX_PIECES;

    pub(crate) fn start(level: &Level) -> Self {
        Self { pieces: *level.map().pieces(), keys: KeySet::default(), turn: 0 }
    }

    /// The words in the record of any position of `level`.
    pub(crate) fn record_len(level: &Level) -> usize {
        level.map().pieces().all().len() + HEADER
    }

    /// Writes the keys, the turn, the heroes and, from the far end, the decoys.
    #[inline]
    pub(crate) fn pack(&self, record: &mut [u32]) {
        // No `..`: a field that is left out would merge positions that differ.
        let Self { pieces, keys, turn } = self;
        let header: [u32; HEADER] = [keys.to_bits(), *turn];
        let (head, places) = record.split_at_mut(HEADER);
        head.copy_from_slice(&header);
        let (heroes, decoys) = places.split_at_mut(places.len() - pieces.decoys().len());
        for (index, word) in heroes.iter_mut().enumerate() {
            *word = pieces.heroes().get(index).map_or(GONE, |hero| hero.to_bits());
        }
        for (word, decoy) in decoys.iter_mut().zip(pieces.decoys()) {
            *word = decoy.to_bits();
        }
    }

    /// Reads back the record of a position in which the game goes on.
    #[inline]
    pub(crate) fn unpack(record: &[u32], level: &Level) -> Self {
        let heroes = level.map().pieces().heroes().len();
        let mut pieces = Pieces::default();
        for (index, &word) in record[HEADER..].iter().enumerate().filter(|(_, word)| **word != GONE)
        {
            pieces.add(Pos::from_bits(word), index < heroes);
        }
        Self { pieces, keys: Self::keys_in(record), turn: record[1] }
    }

    #[inline]
    pub(crate) fn keys_in(record: &[u32]) -> KeySet {
        KeySet::from_bits(record[0])
    }
}
