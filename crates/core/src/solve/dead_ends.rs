//! Dead-end filling. No shortest path between two other cells enters a dead end, and one pass over a
//! bitboard fills in the last cell of all of them at once.

use fearless_simd::dispatch;

use super::bit_grid::{BitGrid, neighbourhoods};
use super::byte_grid::{ByteGrid, EXIT, FLOOR, SOLID};
use crate::base::bits::ones;
use crate::base::budget::{Meter, Metered};
use crate::base::{narrow, simd};
use crate::level::{Layer, Map, Pos};

/// Another pass pays while it changes one word in this many.
const WORDS_PER_FILLED_CELL: usize = 16;

/// Whether a sample of the open cells has hardly any room for a square of four, or none for one of nine.
pub(super) fn is_maze(map: &Map) -> bool {
    const SAMPLES: usize = 16;
    let (mut open, mut fours, mut nines) = (0, 0, 0);
    for sample in 0..SAMPLES.min(map.rows() - 1) {
        let row = (map.rows() - 1) * sample / SAMPLES.min(map.rows() - 1);
        let word = sample * 7 % map.stride();
        let open_in = |row: usize| {
            let row = row.min(map.rows() - 1);
            !map.word(Layer::Wall, row * map.stride() + word) & map.on_map(word)
        };
        let pairs = open_in(row) & open_in(row + 1);
        let triples = pairs & open_in(row + 2);
        open += open_in(row).count_ones();
        fours += (pairs & pairs >> 1).count_ones();
        nines |= triples & triples >> 1 & triples >> 2;
    }
    fours * 16 < open || (nines == 0 && open > 256)
}

#[derive(Debug, Default)]
pub(super) struct DeadEnds {
    grid: BitGrid,
    open: Vec<u64>,
    /// The same before the last pass, or after it.
    other: Vec<u64>,
    /// Cells that are no dead end, however few neighbours they have.
    kept: Vec<u64>,
}

impl DeadEnds {
    /// Takes the cells of `map` that are in none of the `solid` layers.
    pub(super) fn load(
        &mut self,
        map: &Map,
        solid: &[Layer],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.grid = BitGrid::of(map);
        self.grid.all_but(map, solid, &mut self.open, meter)?;
        meter.fill(&mut self.other, self.grid.len(), 0)?;
        meter.fill(&mut self.kept, self.grid.len(), 0)
    }

    #[inline]
    pub(super) fn keep(&mut self, pos: Pos, meter: &mut Meter<'_>) -> Metered<()> {
        let (word, bit) = self.grid.locate(pos);
        self.kept[word] |= bit;
        meter.work(1)
    }

    /// Fills in dead ends for as long as a pass pays.
    pub(super) fn fill(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        dispatch!(simd::level(), _simd => {
            while self.pass(meter)? * WORDS_PER_FILLED_CELL > self.grid.body().len() {}
            self.other.iter_mut().zip(&self.open).for_each(|(before, open)| *before ^= open);
            self.open.iter_mut().for_each(|word| *word = !*word);
            Ok(())
        })
    }

    /// Returns how many words it changed.
    #[inline(always)]
    fn pass(&mut self, meter: &mut Meter<'_>) -> Metered<usize> {
        let (grid, body) = (self.grid, self.grid.body());
        let around = &self.open[body.start - grid.reach()..body.end + grid.reach()];
        let outputs = self.other[body.clone()]
            .iter_mut()
            .zip(&self.kept[body.clone()]);
        let mut changed = 0;
        for ([above, row, below], (next, kept)) in neighbourhoods(around, grid.stride).zip(outputs)
        {
            let (up, down, left, right) = (above.here, below.here, row.left, row.right);
            let two_ways = up & down | left & right | (up | down) & (left | right);
            *next = row.here & (two_ways | kept);
            changed += usize::from(*next != row.here);
        }
        std::mem::swap(&mut self.open, &mut self.other);
        meter.work(body.len()).map(|()| changed)
    }

    /// After filling, the solid cells.
    pub(super) fn solid_mut(&mut self) -> &mut [u64] {
        &mut self.open
    }

    /// After filling, the solid cells from the start of a row on.
    pub(super) fn solid_from(&self, row: usize) -> &[u64] {
        &self.open[self.grid.row_start(row)..]
    }

    /// Fills in, a cell at a time, what the passes have left of the dead ends in `bytes`. Only
    /// plain floor is filled, so the cells to keep must have some flag.
    pub(super) fn finish(
        &self,
        bytes: &mut ByteGrid,
        queue: &mut Vec<u32>,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        const AT_ONCE: usize = 16;
        let [up, down, left, right, ..] = bytes.strides();
        queue.clear();
        for pos in self.last_filled() {
            let cell = bytes.index(pos);
            bytes.cells[cell] = FLOOR;
            meter.push(queue, narrow(cell))?;
        }
        // Taking a few by turns lets the processor overlap them, and keeps them in its cache.
        while !queue.is_empty() {
            let first = queue.len().saturating_sub(AT_ONCE);
            let mut kept = first;
            meter.work(queue.len() - first)?;
            for index in first..queue.len() {
                let cell = queue[index] as usize;
                let (mut ways, mut next) = (0, cell);
                for to in [up, down, left, right].map(|stride| cell.wrapping_add(stride)) {
                    let is_open = bytes.cells[to] & (SOLID | EXIT) == 0;
                    ways += u8::from(is_open);
                    next = std::hint::select_unpredictable(is_open, to, next);
                }
                let is_dead_end = ways <= 1 && bytes.cells[cell] == FLOOR;
                bytes.cells[cell] |= u8::from(is_dead_end) * SOLID;
                queue[kept] = narrow(next);
                kept += usize::from(is_dead_end && ways == 1);
            }
            queue.truncate(kept);
        }
        Ok(())
    }

    /// After filling, the cells of the last pass. They lead to what is left of the dead ends.
    fn last_filled(&self) -> impl Iterator<Item = Pos> {
        let words = self.grid.body().filter(|&word| self.other[word] != 0);
        words.flat_map(move |word| ones(self.other[word]).map(move |bit| self.grid.pos(word, bit)))
    }
}
