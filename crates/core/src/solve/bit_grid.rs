//! The layout of a bitboard (a set of cells with one bit for each cell) of any size, with empty
//! padding on all sides.
//!
//! A row is stored in one or more 64-bit words, with column 0 in the lowest bit of the first word.
//! Each row ends in at least one unused bit, and there are empty rows above and below the map. So
//! every cell has neighbours in all directions, and a step is the same few shifts for every word.
//! Loops over such a bitboard need no special cases at the edges, which lets the compiler turn them
//! into SIMD code of any width.

use std::ops::Range;

use crate::base::budget::{Meter, Metered};
use crate::level::{Layer, Map, Pos};

/// The number of empty rows above the map, and also below it.
const PADDING_ROWS: usize = 3;

/// The layout of the padded bitboards of one map. It holds no cells itself.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BitGrid {
    /// The number of words in a row.
    pub(super) stride: usize,
    /// The number of rows in the map, without the padding.
    rows: usize,
}

/// The place of one cell in a bitboard.
#[derive(Clone, Copy, Debug)]
pub(super) struct CellBit {
    /// The index of the word that holds the cell.
    pub(super) word: usize,
    /// A word in which only the cell's bit is set.
    pub(super) mask: u64,
}

impl BitGrid {
    /// Returns the layout for `map`.
    pub(super) fn of(map: &Map) -> Self {
        Self {
            stride: map.cols() / 64 + 1,
            rows: map.rows(),
        }
    }

    /// Returns the number of words in a bitboard, including the padding.
    pub(super) fn len(self) -> usize {
        (self.rows + 2 * PADDING_ROWS) * self.stride
    }

    /// Returns the indices of the words that hold the rows of the map.
    pub(super) fn body(self) -> Range<usize> {
        self.row_start(0)..self.row_start(self.rows)
    }

    /// Returns the greatest distance, in words, between a cell and one of its eight neighbours.
    #[inline]
    pub(super) fn margin(self) -> usize {
        self.stride + 1
    }

    /// Returns the index of the first word of a row of the map.
    #[inline]
    pub(super) fn row_start(self, row: usize) -> usize {
        (row + PADDING_ROWS) * self.stride
    }

    /// Returns the place of the cell `pos` in a bitboard.
    #[inline]
    pub(super) fn locate(self, pos: Pos) -> CellBit {
        CellBit {
            word: self.row_start(pos.row()) + pos.col() / 64,
            mask: 1 << (pos.col() % 64),
        }
    }

    /// Returns the cell that bit number `bit` of `word` stands for. The word must be in
    /// [`Self::body`].
    #[inline]
    pub(super) fn pos(self, word: usize, bit: usize) -> Pos {
        let row = word / self.stride - PADDING_ROWS;
        let col = word % self.stride * 64 + bit;
        Pos::new(row, col)
    }

    /// Fills `bitboard` with the cells of `map` that are in none of the `excluded` layers.
    #[inline]
    pub(super) fn load_all_except(
        self,
        map: &Map,
        excluded: &[Layer],
        bitboard: &mut Vec<u64>,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        meter.fill(bitboard, self.len(), 0)?;
        for row in bitboard[self.body()].chunks_exact_mut(self.stride) {
            for (index, word) in row.iter_mut().enumerate() {
                *word = map.on_map(index);
            }
        }

        for &layer in excluded {
            if !map.has(layer) {
                continue;
            }
            let rows = bitboard[self.body()].chunks_exact_mut(self.stride);
            let layer_rows = map.plane(layer).words.chunks_exact(map.stride());
            for (row, layer_row) in rows.zip(layer_rows) {
                for (word, layer_cells) in row.iter_mut().zip(layer_row) {
                    *word &= !layer_cells;
                }
            }
        }
        meter.work(self.len())
    }
}

/// One word of a bitboard, with two shifted copies that align each cell with its neighbours.
#[derive(Clone, Copy)]
pub(super) struct RowNeighbours {
    /// The cells whose left neighbour is in the set.
    pub(super) left: u64,
    /// The cells that are in the set.
    pub(super) here: u64,
    /// The cells whose right neighbour is in the set.
    pub(super) right: u64,
}

impl RowNeighbours {
    /// Returns the cells that are in the set, or have a left or right neighbour in it.
    #[inline(always)]
    pub(super) fn any(self) -> u64 {
        self.left | self.here | self.right
    }
}

/// Iterates over the 3 x 3 neighbourhoods of a bitboard, 64 cells at a time. Each item holds the
/// row above a word, the word's own row and the row below it.
///
/// The first and the last [`BitGrid::margin`] words only serve as neighbours, and get no item.
#[inline(always)]
pub(super) fn neighbourhoods(
    words: &[u64],
    stride: usize,
) -> impl Iterator<Item = [RowNeighbours; 3]> {
    let len = words.len() - 2 * (stride + 1);
    // Zipping slices of equal length leaves no bounds checks in the loop.
    let row_from = |first: usize| {
        let words_from = |offset: usize| &words[first + offset..][..len];
        let triples = words_from(0).iter().zip(words_from(1)).zip(words_from(2));
        triples.map(|((previous, &here), next)| RowNeighbours {
            left: here << 1 | previous >> 63,
            here,
            right: here >> 1 | next << 63,
        })
    };

    let rows = row_from(0).zip(row_from(stride)).zip(row_from(2 * stride));
    rows.map(|((above, here), below)| [above, here, below])
}
