//! A position, which is everything that the rest of a game depends on.
//!
//! A search stores millions of positions in its visited set, so a position can be packed into a
//! *record* of 32-bit words. All the records of one level have the same length, and two positions
//! are equal exactly if their records are equal.
//!
//! | Words | Contents |
//! |---|---|
//! | 1 | The keys that are held. |
//! | 1 | The turn number. |
//! | 1, or 0 if the level has no climbs or jumps | The climbs left (high half) and the jumps left (low half). |
//! | 1 for each hero of the level | The cells of the heroes, and then [`GONE`] for each hero that has left. |
//! | 1 for each decoy | The cells of the decoys. |
//!
//! The words before the pieces are the record's *header*.

use crate::level::{KeySet, Level, MAX_PIECES, Pieces, Pos, Settings};

/// The state of a game between two turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Where the heroes and the decoys are.
    pub pieces: Pieces,
    /// The keys that are held.
    pub keys: KeySet,
    /// The number of turns played. It stops growing once the water and the blocks have stopped
    /// moving, so that a level has only finitely many positions.
    pub turn: u32,
    /// The number of climbs left.
    pub climbs: u16,
    /// The number of jumps left.
    pub jumps: u16,
}

/// The word that a record has in place of a hero that has left the map.
const GONE: u32 = u32::MAX;

// The indexes of the words in a header.
const KEYS_WORD: usize = 0;
const TURN_WORD: usize = 1;
/// The word with the climbs and the jumps that are left.
const COUNTS_WORD: usize = 2;

const MAX_HEADER_LEN: usize = 3;

/// The number of words in the header of the records of `level`.
#[inline]
fn header_len(level: &Level) -> usize {
    let Settings { climbs, jumps, .. } = level.settings();
    if climbs == 0 && jumps == 0 {
        MAX_HEADER_LEN - 1
    } else {
        MAX_HEADER_LEN
    }
}

impl Position {
    /// The most words that a record can have.
    pub(crate) const MAX_RECORD_LEN: usize = MAX_HEADER_LEN + MAX_PIECES;

    /// The position of `level` before the first move.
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

    /// The number of words in each record of `level`.
    pub(crate) fn record_len(level: &Level) -> usize {
        level.map().pieces().all().len() + header_len(level)
    }

    /// Writes this position into `record`, which must have [`Self::record_len`] words.
    #[inline]
    pub(crate) fn pack(&self, record: &mut [u32], level: &Level) {
        // The pattern names every field, so that a new field cannot be forgotten here. Leaving one
        // out would make a search treat different positions as the same.
        let Self {
            pieces,
            keys,
            turn,
            climbs,
            jumps,
        } = self;

        // The longest header is always written. If the level's header is shorter, the first piece
        // overwrites the extra word.
        let counts = u32::from(*climbs) << 16 | u32::from(*jumps);
        let header: [u32; MAX_HEADER_LEN] = [keys.to_bits(), *turn, counts];
        for (word, value) in record.iter_mut().zip(header) {
            *word = value;
        }

        let piece_words = &mut record[header_len(level)..];
        let hero_count = piece_words.len() - pieces.decoys().len();
        let (hero_words, decoy_words) = piece_words.split_at_mut(hero_count);
        for (index, word) in hero_words.iter_mut().enumerate() {
            let hero = pieces.heroes().get(index);
            *word = hero.map_or(GONE, |hero| hero.to_bits());
        }
        for (word, decoy) in decoy_words.iter_mut().zip(pieces.decoys()) {
            *word = decoy.to_bits();
        }
    }

    /// Reads a record back. It must be the record of a position in which the game is not over.
    #[inline]
    pub(crate) fn unpack(record: &[u32], level: &Level) -> Self {
        let hero_count = level.map().pieces().heroes().len();
        let (header, piece_words) = record.split_at(header_len(level));

        let mut pieces = Pieces::default();
        for (index, &word) in piece_words.iter().enumerate() {
            if word != GONE {
                let is_hero = index < hero_count;
                pieces.add(Pos::from_bits(word), is_hero);
            }
        }

        let counts = header.get(COUNTS_WORD).copied().unwrap_or(0);
        Self {
            pieces,
            keys: Self::keys_in(record),
            turn: record[TURN_WORD],
            climbs: (counts >> 16) as u16,
            jumps: (counts & 0xFFFF) as u16,
        }
    }

    /// Reads only the keys from a record.
    #[inline]
    pub(crate) fn keys_in(record: &[u32]) -> KeySet {
        KeySet::from_bits(record[KEYS_WORD])
    }
}
