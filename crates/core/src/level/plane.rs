//! A bitboard: one bit for each cell of a map.

use super::Pos;

/// A set of cells. Each row takes `stride` words, column 0 is the lowest bit of the first, and
/// the bits past the last column are 0.
#[derive(Clone, Copy, Debug)]
pub struct Plane<'a> {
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
    pub fn cells(self) -> impl Iterator<Item = Pos> + use<'a> {
        let stride = self.stride;
        let (mut rest, mut cells) = (self.words, 0_u64);
        std::iter::from_fn(move || {
            while cells == 0 {
                // Most planes are nearly empty.
                while let Some((words, after)) = rest.split_first_chunk::<16>()
                    && words[0] == 0
                    && words.iter().fold(0, |all, word| all | word) == 0
                {
                    rest = after;
                }
                cells = *rest.split_off_first()?;
            }
            let (word, bit) = (
                self.words.len() - rest.len() - 1,
                cells.trailing_zeros() as usize,
            );
            cells &= cells - 1;
            Some(Pos::new(word / stride, word % stride * 64 + bit))
        })
    }

    pub fn count(self) -> usize {
        self.words
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }
}
