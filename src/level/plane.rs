//! A bitboard: one bit for each cell of a map.

use super::Pos;
use crate::base::bits::ones;

/// A set of cells. Each row takes `stride` words, column 0 is the lowest bit of the first, and
/// the bits past the last column are 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane<'a> {
    pub(crate) words: &'a [u64],
    pub(crate) stride: usize,
}

impl<'a> Plane<'a> {
    /// Whether the set holds `pos`, which must be on the map.
    #[inline]
    pub(crate) fn contains(self, pos: Pos) -> bool {
        self.words[pos.row() * self.stride + pos.col() / 64] >> (pos.col() % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn row(self, row: usize) -> &'a [u64] {
        &self.words[row * self.stride..][..self.stride]
    }

    /// The cells in the set, in reading order.
    #[inline]
    pub(crate) fn cells(self) -> impl Iterator<Item = Pos> + use<'a> {
        let stride = self.stride;
        self.words.iter().enumerate().filter(|(_, word)| **word != 0).flat_map(move |(i, &word)| {
            ones(word).map(move |bit| Pos::new(i / stride, i % stride * 64 + bit))
        })
    }

    pub(crate) fn count(self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }
}
