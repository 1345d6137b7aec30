//! Dead-end filling, which makes a maze smaller before it is searched.
//!
//! A *dead end* is an open cell with at most one open neighbour. A path that enters it must leave
//! the same way, so no shortest path between two other cells uses it, and it can be turned into a
//! wall. That may make its neighbour a dead end too. The caller names the cells that must stay
//! open, such as the start and the targets.
//!
//! There are two phases. [`DeadEnds::fill`] makes passes over a bitboard, and each pass fills all
//! the current dead ends at once. It stops when a pass fills too few cells to be worth its cost.
//! The caller may then use [`DeadEnds::fill_remaining`] to follow the remaining long passages one
//! cell at a time.

use fearless_simd::dispatch;

use super::bit_grid::{BitGrid, neighbourhoods};
use super::byte_grid::{ByteGrid, EXIT, FLOOR, SOLID};
use crate::base::bits::ones;
use crate::base::budget::{Meter, Metered};
use crate::base::{narrow, simd};
use crate::level::{Layer, Map, Pos};

/// Another pass is made only if the last pass changed more than one word in this many.
const WORDS_PER_CHANGED_WORD: usize = 16;

/// Guesses from a few samples whether the map is a maze of narrow passages. It is if it has very
/// few open squares of 2 x 2 cells, or no open square of 3 x 3 cells.
pub(super) fn is_maze(map: &Map) -> bool {
    const MAX_SAMPLES: usize = 16;
    /// Each sample is this many words to the right of the previous one, wrapping round the row.
    const WORDS_BETWEEN_SAMPLES: usize = 7;
    /// A maze has more than this many open cells for each open 2 x 2 square.
    const CELLS_PER_SQUARE: u32 = 16;
    /// The lack of a 3 x 3 square counts only if the samples have more open cells than this.
    const FEW_CELLS: u32 = 256;

    let last_row = map.rows() - 1;
    let samples = MAX_SAMPLES.min(last_row);
    let mut open_cells = 0;
    let mut squares_2x2 = 0;
    let mut has_square_3x3 = false;

    // A sample is one word wide and three rows high. The samples are spread evenly over the rows,
    // and scattered over the columns.
    for sample in 0..samples {
        let row = last_row * sample / samples;
        let word = sample * WORDS_BETWEEN_SAMPLES % map.stride();
        let open_in = |row: usize| {
            let walls = map.word(Layer::Wall, row.min(last_row) * map.stride() + word);
            !walls & map.on_map(word)
        };
        let open_in_two = open_in(row) & open_in(row + 1);
        let open_in_three = open_in_two & open_in(row + 2);

        open_cells += open_in(row).count_ones();
        squares_2x2 += (open_in_two & (open_in_two >> 1)).count_ones();
        has_square_3x3 |= open_in_three & (open_in_three >> 1) & (open_in_three >> 2) != 0;
    }
    squares_2x2 * CELLS_PER_SQUARE < open_cells || (!has_square_3x3 && open_cells > FEW_CELLS)
}

/// The bitboards for dead-end filling. Call `load`, then `keep` for each cell that must stay open,
/// and then `fill`. The other methods use the result.
#[derive(Debug, Default)]
pub(super) struct DeadEnds {
    grid: BitGrid,
    /// The open cells. At its end, `fill` inverts this bitboard, so that it holds the solid cells.
    cells: Vec<u64>,
    /// The open cells before the latest pass. At its end, `fill` replaces them with the cells that
    /// the last pass filled.
    previous: Vec<u64>,
    /// The cells that must stay open, even if they are dead ends.
    kept: Vec<u64>,
}

impl DeadEnds {
    /// Starts with `map`, on which a cell is open if it is in none of the `solid` layers.
    pub(super) fn load(
        &mut self,
        map: &Map,
        solid: &[Layer],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.grid = BitGrid::of(map);
        self.grid
            .load_all_except(map, solid, &mut self.cells, meter)?;
        meter.fill(&mut self.previous, self.grid.len(), 0)?;
        meter.fill(&mut self.kept, self.grid.len(), 0)
    }

    /// Protects the cell `pos` from being filled.
    #[inline]
    pub(super) fn keep(&mut self, pos: Pos, meter: &mut Meter<'_>) -> Metered<()> {
        let cell = self.grid.locate(pos);
        self.kept[cell.word] |= cell.mask;
        meter.work(1)
    }

    /// Fills dead ends in passes over the whole map, for as long as a pass is worth its cost.
    pub(super) fn fill(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        dispatch!(simd::level(), _simd => self.make_passes(meter))
    }

    #[inline(always)]
    fn make_passes(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        loop {
            let changed_words = self.pass(meter)?;
            if changed_words * WORDS_PER_CHANGED_WORD <= self.grid.body().len() {
                break;
            }
        }

        // Convert both bitboards to their final meanings: the cells filled last, and the solid
        // cells.
        for (previous, open) in self.previous.iter_mut().zip(&self.cells) {
            *previous ^= open;
        }
        for word in &mut self.cells {
            *word = !*word;
        }
        Ok(())
    }

    /// Fills all the current dead ends, and returns the number of words that changed.
    #[inline(always)]
    fn pass(&mut self, meter: &mut Meter<'_>) -> Metered<usize> {
        let grid = self.grid;
        let body = grid.body();
        let open = &self.cells[body.start - grid.margin()..body.end + grid.margin()];
        // The result is written to `previous`, and then the two bitboards are swapped.
        let results = self.previous[body.clone()].iter_mut();
        let results_and_kept = results.zip(&self.kept[body.clone()]);

        let mut changed_words = 0;
        for ([above, row, below], (result, kept)) in
            neighbourhoods(open, grid.stride).zip(results_and_kept)
        {
            let up_and_down = above.here & below.here;
            let left_and_right = row.left & row.right;
            let corner = (above.here | below.here) & (row.left | row.right);
            let has_two_neighbours = up_and_down | left_and_right | corner;
            *result = row.here & (has_two_neighbours | kept);
            // Counting without a branch lets the compiler use SIMD for this loop.
            changed_words += usize::from(*result != row.here);
        }
        std::mem::swap(&mut self.cells, &mut self.previous);

        meter.work(body.len())?;
        Ok(changed_words)
    }

    /// Returns the bitboard of the solid cells, including the filled ones. Call `fill` first.
    pub(super) fn solid_mut(&mut self) -> &mut [u64] {
        &mut self.cells
    }

    /// Returns the part of that bitboard that begins at `row` of the map. Call `fill` first.
    pub(super) fn solid_from(&self, row: usize) -> &[u64] {
        &self.cells[self.grid.row_start(row)..]
    }

    /// Fills the dead ends that `fill` has left, one cell at a time.
    ///
    /// `bytes` must have been loaded with the solid cells. Only cells whose code is exactly
    /// [`FLOOR`] are filled, so the caller must have added some flag to the cells that it keeps.
    /// `candidates` is only used as a buffer.
    pub(super) fn fill_remaining(
        &self,
        bytes: &mut ByteGrid,
        candidates: &mut Vec<u32>,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        /// The number of passages that are followed together, one step in each. This is enough for
        /// the CPU to overlap their memory accesses, and few enough for them to stay in its cache.
        const BATCH: usize = 16;

        // Every remaining dead end is next to a cell of the last pass. Those cells are opened
        // again, so that the loop below fills them and continues from there.
        let [up, down, left, right, ..] = bytes.king_strides();
        candidates.clear();
        for pos in self.filled_in_last_pass() {
            let cell = bytes.index(pos);
            bytes.cells[cell] = FLOOR;
            meter.push(candidates, narrow(cell))?;
        }

        while !candidates.is_empty() {
            let batch_start = candidates.len().saturating_sub(BATCH);
            let mut new_len = batch_start;
            meter.work(candidates.len() - batch_start)?;

            // The turns of a maze are unpredictable, so this loop uses arithmetic instead of
            // branches.
            for index in batch_start..candidates.len() {
                let cell = candidates[index] as usize;
                let mut open_neighbours = 0;
                let mut way_out = cell;
                for neighbour in [up, down, left, right].map(|stride| cell.wrapping_add(stride)) {
                    let is_open = bytes.cells[neighbour] & (SOLID | EXIT) == 0;
                    open_neighbours += u8::from(is_open);
                    way_out = std::hint::select_unpredictable(is_open, neighbour, way_out);
                }

                // Fill the cell if it is a dead end. Its open neighbour is then the next candidate.
                let is_dead_end = open_neighbours <= 1 && bytes.cells[cell] == FLOOR;
                bytes.cells[cell] |= u8::from(is_dead_end) * SOLID;
                candidates[new_len] = narrow(way_out);
                new_len += usize::from(is_dead_end && open_neighbours == 1);
            }
            candidates.truncate(new_len);
        }
        Ok(())
    }

    /// Iterates over the cells that the last pass of `fill` filled.
    fn filled_in_last_pass(&self) -> impl Iterator<Item = Pos> {
        let changed_words = self.grid.body().filter(|&word| self.previous[word] != 0);
        changed_words.flat_map(move |word| {
            ones(self.previous[word]).map(move |bit| self.grid.pos(word, bit))
        })
    }
}
