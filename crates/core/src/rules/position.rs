//! A position, which is everything that the rest of a game depends on, and its packed record.

use crate::level::{KeySet, Level, MAX_PIECES, Pieces, Pos, Settings};

/// Where the pieces stand, the keys held, the turn number, and the climbs and jumps left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub pieces: Pieces,
    pub keys: KeySet,
    /// Stops counting once the world is still.
    pub turn: u32,
    pub climbs: u16,
    pub jumps: u16,
}

/// Stands in a record for a hero that has left.
const GONE: u32 = u32::MAX;
/// The most words of a record that come before the pieces.
const MAX_HEADER: usize = 3;

/// The word for climbs and jumps is there only if the level has any.
#[inline]
fn header_len(level: &Level) -> usize {
    let Settings { climbs, jumps, .. } = level.settings();
    MAX_HEADER - usize::from(climbs == 0 && jumps == 0)
}

impl Position {
    /// The most words in a record, which is a position packed for a visited set.
    pub(crate) const MAX_RECORD_LEN: usize = MAX_HEADER + MAX_PIECES;

    pub fn start(level: &Level) -> Self {
        let Settings { climbs, jumps, .. } = level.settings();
        Self {
            pieces: *level.map().pieces(),
            keys: KeySet::default(),
            turn: 0,
            climbs,
            jumps,
        }
    }

    /// The words in the record of any position of `level`.
    pub(crate) fn record_len(level: &Level) -> usize {
        level.map().pieces().all().len() + header_len(level)
    }

    /// Writes the header, the heroes and, from the far end, the decoys.
    #[inline]
    pub(crate) fn pack(&self, record: &mut [u32], level: &Level) {
        // No `..`: a field that is left out would merge positions that differ.
        let Self {
            pieces,
            keys,
            turn,
            climbs,
            jumps,
        } = self;
        let header: [u32; MAX_HEADER] = [
            keys.to_bits(),
            *turn,
            u32::from(*climbs) << 16 | u32::from(*jumps),
        ];
        // Where the header is shorter, a piece overwrites its last word.
        record
            .iter_mut()
            .zip(header)
            .for_each(|(word, value)| *word = value);
        let places = &mut record[header_len(level)..];
        let (heroes, decoys) = places.split_at_mut(places.len() - pieces.decoys().len());
        for (index, word) in heroes.iter_mut().enumerate() {
            *word = pieces
                .heroes()
                .get(index)
                .map_or(GONE, |hero| hero.to_bits());
        }
        for (word, decoy) in decoys.iter_mut().zip(pieces.decoys()) {
            *word = decoy.to_bits();
        }
    }

    /// Reads back the record of a position in which the game goes on.
    #[inline]
    pub(crate) fn unpack(record: &[u32], level: &Level) -> Self {
        let heroes = level.map().pieces().heroes().len();
        let (mut pieces, (header, places)) =
            (Pieces::default(), record.split_at(header_len(level)));
        for (index, &word) in places.iter().enumerate().filter(|(_, word)| **word != GONE) {
            pieces.add(Pos::from_bits(word), index < heroes);
        }
        let left = header.get(2).copied().unwrap_or(0);
        let (climbs, jumps) = ((left >> 16) as u16, (left & 0xFFFF) as u16);
        Self {
            pieces,
            keys: Self::keys_in(record),
            turn: record[1],
            climbs,
            jumps,
        }
    }

    #[inline]
    pub(crate) fn keys_in(record: &[u32]) -> KeySet {
        KeySet::from_bits(record[0])
    }
}
