//! A bitboard of any size with padding all round, so that a step in any direction is the same few
//! shifts for every word. Loops over it have no edge cases, and compile to SIMD of any width.

use crate::base::budget::{Meter, Metered};
use crate::level::{Layer, Map, Pos};

/// How a map's cells are laid out in padded words. Each row ends in at least one spare bit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BitGrid {
    /// The words in a row.
    pub(super) stride: usize,
    rows: usize,
}

/// The empty rows above and below the map.
const SPARE_ROWS: usize = 3;

impl BitGrid {
    pub(super) fn of(map: &Map) -> Self {
        Self {
            stride: map.cols() / 64 + 1,
            rows: map.rows(),
        }
    }

    pub(super) fn len(self) -> usize {
        (self.rows + 2 * SPARE_ROWS) * self.stride
    }

    /// The words that hold the map.
    pub(super) fn body(self) -> std::ops::Range<usize> {
        self.row_start(0)..self.row_start(self.rows)
    }

    /// How many words before and after a word can hold its cells' neighbours.
    #[inline]
    pub(super) fn reach(self) -> usize {
        self.stride + 1
    }

    #[inline]
    pub(super) fn row_start(self, row: usize) -> usize {
        (row + SPARE_ROWS) * self.stride
    }

    /// The word and the bit of a cell.
    #[inline]
    pub(super) fn locate(self, pos: Pos) -> (usize, u64) {
        (
            self.row_start(pos.row()) + pos.col() / 64,
            1 << (pos.col() % 64),
        )
    }

    /// The cell at a bit of a word of the body.
    #[inline]
    pub(super) fn pos(self, word: usize, bit: usize) -> Pos {
        Pos::new(
            word / self.stride - SPARE_ROWS,
            word % self.stride * 64 + bit,
        )
    }

    /// Makes `bits` hold the cells of the map that are in none of `layers`.
    #[inline]
    pub(super) fn all_but(
        self,
        map: &Map,
        layers: &[Layer],
        bits: &mut Vec<u64>,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        meter.fill(bits, self.len(), 0)?;
        for row in bits[self.body()].chunks_exact_mut(self.stride) {
            row.iter_mut()
                .enumerate()
                .for_each(|(index, word)| *word = map.on_map(index));
        }
        for &layer in layers.iter().filter(|&&layer| map.has(layer)) {
            let rows = map.plane(layer).words.chunks_exact(map.stride());
            for (row, cells) in bits[self.body()].chunks_exact_mut(self.stride).zip(rows) {
                row.iter_mut()
                    .zip(cells)
                    .for_each(|(word, cells)| *word &= !cells);
            }
        }
        meter.work(self.len())
    }
}

/// One word of a bitboard as seen from each cell: its own bit, its left neighbour's and its right's.
#[derive(Clone, Copy)]
pub(super) struct RowNeighbours {
    pub(super) left: u64,
    pub(super) here: u64,
    pub(super) right: u64,
}

impl RowNeighbours {
    /// The cells that are in the set or next to it in their row.
    #[inline(always)]
    pub(super) fn any(self) -> u64 {
        self.left | self.here | self.right
    }
}

/// For each word of `words` but the first and last [`BitGrid::reach`], the rows above, at and below it.
#[inline(always)]
pub(super) fn neighbourhoods(
    words: &[u64],
    stride: usize,
) -> impl Iterator<Item = [RowNeighbours; 3]> {
    let len = words.len() - 2 * (stride + 1);
    let row = |first: usize| {
        let at = |offset: usize| &words[first + offset..][..len];
        at(0)
            .iter()
            .zip(at(1))
            .zip(at(2))
            .map(|((before, &here), after)| RowNeighbours {
                left: here << 1 | before >> 63,
                here,
                right: here >> 1 | after << 63,
            })
    };
    row(0)
        .zip(row(stride))
        .zip(row(2 * stride))
        .map(|((above, here), below)| [above, here, below])
}
