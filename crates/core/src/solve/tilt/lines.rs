//! Where a lone marble stops, by a bit scan along its row or its column.

use crate::base::budget::{Meter, Metered};
use crate::level::{Layer, Map, Pos};
use crate::rules::Move;

/// The cells that end a roll, once by rows and once by columns.
#[derive(Debug, Default)]
pub(super) struct Lines {
    by_row: Vec<u64>,
    by_col: Vec<u64>,
}

impl Lines {
    pub(super) fn load(&mut self, map: &Map, meter: &mut Meter<'_>) -> Metered<()> {
        let (stride, col_stride) = (map.stride(), map.rows().div_ceil(64));
        meter.fill(&mut self.by_row, map.rows() * stride, 0)?;
        for layer in [Layer::Wall, Layer::Door, Layer::Exit] {
            map.add_to(layer, &mut self.by_row);
        }
        meter.fill(&mut self.by_col, map.cols() * col_stride, 0)?;
        for (band, rows) in self.by_row.chunks(64 * stride).enumerate() {
            for (word, cols) in self.by_col.chunks_mut(64 * col_stride).enumerate() {
                let mut square = [0; 64];
                for (line, row) in square.iter_mut().zip(rows.chunks(stride)) {
                    *line = row[word];
                }
                transpose(&mut square);
                for (line, col) in square.into_iter().zip(cols.chunks_mut(col_stride)) {
                    col[band] = line;
                }
            }
            meter.work(rows.len())?;
        }
        Ok(())
    }

    /// How many cells a lone marble at `from` can roll before it meets a blocker or the side.
    #[inline]
    pub(super) fn free_run(&self, map: &Map, from: Pos, step: Move) -> usize {
        let (words, line, at, len) = match step {
            Move::Left | Move::Right => (&self.by_row, from.row(), from.col(), map.cols()),
            _ => (&self.by_col, from.col(), from.row(), map.rows()),
        };
        let line = &words[line * len.div_ceil(64)..][..len.div_ceil(64)];
        let mut word = at / 64;
        if matches!(step, Move::Down | Move::Right) {
            let mut ahead = line[word] & (!1 << (at % 64));
            while ahead == 0 && word + 1 < line.len() {
                word += 1;
                ahead = line[word];
            }
            (word * 64 + ahead.trailing_zeros() as usize).min(len) - at - 1
        } else {
            let mut ahead = line[word] & !(!0 << (at % 64));
            while ahead == 0 && word > 0 {
                word -= 1;
                ahead = line[word];
            }
            at + ahead.leading_zeros() as usize - (word + 1) * 64
        }
    }
}

/// Whether a marble that has rolled up to a blocker at `rest` drops into it.
#[inline]
pub(super) fn drops(map: &Map, rest: Pos, step: Move) -> bool {
    let blocker = step.step_from(rest);
    map.contains(blocker) && map.plane(Layer::Exit).contains(blocker)
}

/// Mirrors 64 x 64 bits in their diagonal, by swapping ever smaller blocks.
fn transpose(square: &mut [u64; 64]) {
    for size in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << size) + 1);
        for block in square.chunks_exact_mut(2 * size) {
            let (upper, lower) = block.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> size ^ *lower) & low_halves;
                *upper ^= differing << size;
                *lower ^= differing;
            }
        }
    }
}
