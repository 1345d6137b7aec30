//! Finds where a single marble stops, with a bit scan along its row or its column.
//!
//! A *blocker* is a cell that ends a roll: a wall, a door or an exit. The blockers are stored
//! twice, once row by row and once column by column. So the cells of any *line*, which is a row or
//! a column, are consecutive bits, and one instruction finds the next blocker among 64 of them.

use crate::base::budget::{Meter, Metered};
use crate::level::{Layer, Map, Pos};
use crate::rules::Move;

/// The blockers of one map.
#[derive(Debug, Default)]
pub(super) struct Lines {
    /// The blockers of each row. Every row begins with a new word.
    by_row: Vec<u64>,
    /// The blockers of each column. Every column begins with a new word.
    by_col: Vec<u64>,
}

impl Lines {
    /// Finds the blockers of `map`.
    pub(super) fn load(&mut self, map: &Map, meter: &mut Meter<'_>) -> Metered<()> {
        let words_per_row = map.stride();
        meter.fill(&mut self.by_row, map.rows() * words_per_row, 0)?;
        for layer in [Layer::Wall, Layer::Door, Layer::Exit] {
            map.add_to(layer, &mut self.by_row);
        }

        // The rows are turned into columns in squares of 64 x 64 cells.
        let words_per_col = map.rows().div_ceil(64);
        meter.fill(&mut self.by_col, map.cols() * words_per_col, 0)?;
        for (word_in_col, rows) in self.by_row.chunks(64 * words_per_row).enumerate() {
            for (word_in_row, cols) in self.by_col.chunks_mut(64 * words_per_col).enumerate() {
                let mut square = [0; 64];
                for (word, row) in square.iter_mut().zip(rows.chunks(words_per_row)) {
                    *word = row[word_in_row];
                }
                transpose(&mut square);
                for (word, col) in square.into_iter().zip(cols.chunks_mut(words_per_col)) {
                    col[word_in_col] = word;
                }
            }
            meter.work(rows.len())?;
        }
        Ok(())
    }

    /// Returns how many cells a single marble at `from` can roll in the direction of `step`, before
    /// it meets a blocker or the side of the map.
    #[inline]
    pub(super) fn free_run(&self, map: &Map, from: Pos, step: Move) -> usize {
        let (lines, line_number, place, line_len) = match step {
            Move::Left | Move::Right => (&self.by_row, from.row(), from.col(), map.cols()),
            _ => (&self.by_col, from.col(), from.row(), map.rows()),
        };
        let words_per_line = line_len.div_ceil(64);
        let line = &lines[line_number * words_per_line..][..words_per_line];

        if matches!(step, Move::Down | Move::Right) {
            free_cells_after(line, place, line_len)
        } else {
            free_cells_before(line, place)
        }
    }
}

/// Counts the cells between `place` and the next blocker in `line`, which has `len` cells.
#[inline(always)]
fn free_cells_after(line: &[u64], place: usize, len: usize) -> usize {
    let mut word = place / 64;
    let higher_bits = !1 << (place % 64);
    let mut blockers = line[word] & higher_bits;
    while blockers == 0 && word + 1 < line.len() {
        word += 1;
        blockers = line[word];
    }

    // If there is no blocker, the scan gives 64, and the end of the line takes its place.
    let next_blocker = (word * 64 + blockers.trailing_zeros() as usize).min(len);
    next_blocker - place - 1
}

/// Counts the cells between `place` and the previous blocker in `line`.
#[inline(always)]
fn free_cells_before(line: &[u64], place: usize) -> usize {
    let mut word = place / 64;
    let lower_bits = !(u64::MAX << (place % 64));
    let mut blockers = line[word] & lower_bits;
    while blockers == 0 && word > 0 {
        word -= 1;
        blockers = line[word];
    }

    // If there is no blocker, the scan gives 64, and the first free cell is the start of the line.
    let first_free = (word + 1) * 64 - blockers.leading_zeros() as usize;
    place - first_free
}

/// Returns whether a marble that has rolled to `last_free_cell` leaves the board, because the next
/// cell in the direction of `step` is an exit.
#[inline]
pub(super) fn falls_into_exit(map: &Map, last_free_cell: Pos, step: Move) -> bool {
    let blocker = step.step_from(last_free_cell);
    map.contains(blocker) && map.plane(Layer::Exit).contains(blocker)
}

/// Transposes a matrix of 64 x 64 bits. It swaps the top right quarter with the bottom left
/// quarter, and then does the same within each quarter, down to single bits.
fn transpose(square: &mut [u64; 64]) {
    for size in [32, 16, 8, 4, 2, 1] {
        // This mask has `size` ones and `size` zeros in turn, starting from the lowest bit.
        let low_halves = u64::MAX / ((1 << size) + 1);
        for block in square.chunks_exact_mut(2 * size) {
            let (upper_rows, lower_rows) = block.split_at_mut(size);
            for (upper, lower) in upper_rows.iter_mut().zip(lower_rows) {
                let differing = ((*upper >> size) ^ *lower) & low_halves;
                *upper ^= differing << size;
                *lower ^= differing;
            }
        }
    }
}
