//! A plane is a bitboard: a set of cells, stored as one bit for each cell of a map.

use super::Pos;

/// A borrowed bitboard.
///
/// Each row takes `stride` words. Column 0 is the lowest bit of the first word of its row. The bits
/// after the last column are always 0.
#[derive(Clone, Copy, Debug)]
pub struct Plane<'a> {
    pub(crate) words: &'a [u64],
    /// The number of words in each row.
    pub(crate) stride: usize,
}

impl<'a> Plane<'a> {
    /// Returns whether the set holds `pos`, which must be on the map.
    #[inline]
    pub(crate) fn contains(self, pos: Pos) -> bool {
        let word = self.words[pos.row() * self.stride + pos.col() / 64];
        (word >> (pos.col() % 64)) & 1 == 1
    }

    /// Returns the words of one row.
    #[inline]
    pub(crate) fn row(self, row: usize) -> &'a [u64] {
        &self.words[row * self.stride..][..self.stride]
    }

    /// Returns the cells in the set, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Pos> + use<'a> {
        let stride = self.stride;
        let mut later_words = self.words;
        // The cells of the current word that have not been returned yet.
        let mut pending = 0_u64;

        std::iter::from_fn(move || {
            while pending == 0 {
                // Most planes are nearly empty, so skip empty words 16 at a time.
                while let Some((chunk, after_chunk)) = later_words.split_first_chunk::<16>()
                    && chunk[0] == 0
                    && chunk.iter().fold(0, |union, word| union | word) == 0
                {
                    later_words = after_chunk;
                }
                pending = *later_words.split_off_first()?;
            }

            let word = self.words.len() - later_words.len() - 1;
            let bit = pending.trailing_zeros() as usize;
            // This clears the lowest set bit.
            pending &= pending - 1;
            Some(Pos::new(word / stride, word % stride * 64 + bit))
        })
    }

    /// Returns the number of cells in the set.
    pub fn count(self) -> usize {
        self.words
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }
}
