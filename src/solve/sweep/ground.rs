//! The ground that sweeps run over: where they may go, and where they must report.

use super::axis::{Axis, CORE};
use crate::base::bits::lowest;
use crate::base::budget::{Meter, Metered};
use crate::level::{Layer, Map, Plane, Pos};

/// Two planes laid out as the map's are.
#[derive(Debug, Default)]
pub(in crate::solve) struct Ground {
    pub(super) rows: usize,
    pub(super) cols: usize,
    solid: Vec<u64>,
    /// The cells whose distances are wanted.
    marks: Vec<u64>,
}

impl Ground {
    /// Makes walls, doors and exits solid, and marks nothing.
    pub(in crate::solve) fn load(&mut self, map: &Map, meter: &mut Meter<'_>) -> Metered<()> {
        (self.rows, self.cols) = (map.rows(), map.cols());
        for plane in [&mut self.solid, &mut self.marks] {
            meter.fill(plane, map.rows() * map.stride(), 0)?;
        }
        for layer in [Layer::Wall, Layer::Door, Layer::Exit] {
            map.add_to(layer, &mut self.solid);
        }
        Ok(())
    }

    /// Returns whether the mark is new.
    #[inline]
    pub(in crate::solve) fn mark(&mut self, pos: Pos) -> bool {
        let word = &mut self.marks[pos.row() * self.cols.div_ceil(64) + pos.col() / 64];
        let before = std::mem::replace(word, *word | 1 << (pos.col() % 64));
        before != *word
    }

    pub(in crate::solve) fn make_solid(&mut self, pos: Pos) {
        self.solid[pos.row() * self.cols.div_ceil(64) + pos.col() / 64] |= 1 << (pos.col() % 64);
    }

    #[inline]
    pub(in crate::solve) fn is_solid(&self, pos: Pos) -> bool {
        Plane { words: &self.solid, stride: self.cols.div_ceil(64) }.contains(pos)
    }

    /// A reader of the open cells and the marks in one column of tiles, row by row, with each
    /// cell at the bit of its offset.
    #[inline(always)]
    pub(super) fn strip(&self, cols: Axis, tile: usize) -> impl Fn(usize) -> (u64, u64) {
        let (extent, is_mirrored) = (cols.extent(tile), cols.is_mirrored(tile));
        let first = cols.at(tile, if is_mirrored { extent } else { 1 });
        let (word, shift, stride) = (first / 64, first % 64, self.cols.div_ceil(64));
        let next_word = usize::from(shift + extent > 64);
        let cells = lowest(extent);
        let place = move |bits: u64| {
            if is_mirrored { bits.reverse_bits() >> (CORE + 1 - extent) } else { bits << 1 }
        };
        move |row| {
            let at = row * stride + word;
            let read =
                |plane: &[u64]| plane[at] >> shift | plane[at + next_word] << 1 << (63 - shift);
            let marks = read(&self.marks) & cells;
            (place(!read(&self.solid) & cells), if marks == 0 { 0 } else { place(marks) })
        }
    }
}
