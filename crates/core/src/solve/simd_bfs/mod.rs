//! A bitboard breadth-first search (BFS) for a board of at most 64 x 64, which keeps the whole
//! board in SIMD registers. The engines `small-water` and `keys` use it.
//!
//! Colour the board like a chessboard. Each step changes the colour that a walker stands on, so
//! after a given number of steps it can be on only one colour. The BFS can therefore leave out half
//! of the cells. Such a [`HalfBoard`] fits in eight vectors, and one step of the BFS takes five
//! operations on each vector.
//!
//! A walker can step back and forth. So the set after `n` steps holds every cell of its colour that
//! is at most `n` steps away, and the sets of each colour only grow. The BFS stores all these sets,
//! and finds both the distances and the routes in them.

mod half_board;
mod vectors;

use std::hint::select_unpredictable;

use fearless_simd::{Simd, dispatch};

pub(super) use self::half_board::{HalfBoard, colour};
pub(super) use self::vectors::{ALL_NEARBY_TILES, NearbyTiles, Stencil, Vectors};
use crate::base::budget::{Meter, Metered};
use crate::base::simd;
use crate::level::{Layer, Map, Pos};
use crate::rules::Move;

/// The number of steps that a BFS takes before it checks whether it is still growing.
const BATCH_STEPS: usize = 8;
/// The number of ticks whose sets [`SimdBfs::start`] computes.
const START_TICKS: usize = 4;

/// Returns whether the map fits in a 64 x 64 board.
pub(super) fn fits(map: &Map) -> bool {
    map.rows() <= 64 && map.cols() <= 64
}

/// Returns, for each colour, the cells that are not walls, doors or exits.
pub(super) fn open_cells(map: &Map) -> [HalfBoard; 2] {
    let mut rows = [0; 64];
    for layer in [Layer::Wall, Layer::Door, Layer::Exit] {
        map.add_to(layer, &mut rows);
    }

    // The rows hold the solid cells so far, and inverting them gives the open cells.
    let on_map = map.on_map(0);
    for row in &mut rows[..map.rows()] {
        *row ^= on_map;
    }
    HalfBoard::split(&rows)
}

/// One BFS, with the set of cells that it has reached at each *tick* of time.
///
/// Even ticks hold cells of colour 0, and odd ticks hold cells of colour 1. So a walker who starts
/// on colour 1 starts at tick 1. The number of ticks is always even.
#[derive(Debug, Default)]
pub(super) struct SimdBfs {
    /// The set of each tick. Only the first `ticks` sets are valid, and the rest is spare room.
    sets: Vec<HalfBoard>,
    ticks: usize,
}

impl SimdBfs {
    /// [Starts](Self::start) a BFS and runs it for at least `max_steps` steps, unless it stops
    /// growing earlier.
    pub(super) fn run(
        &mut self,
        start_tick: usize,
        sources: impl Iterator<Item = Pos>,
        open: &[HalfBoard; 2],
        max_steps: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        dispatch!(simd::level(), simd => {
            self.start(simd, start_tick, sources, open, meter)?;
            let mut is_growing = true;
            while is_growing && self.ticks - start_tick <= max_steps {
                is_growing = self.advance(simd, open, meter)?;
            }
            Ok(())
        })
    }

    /// Starts a BFS from `sources` at `start_tick`, which is 0 or 1, and runs it up to tick 3.
    ///
    /// A source that does not have the colour of `start_tick` joins one tick later. That rounds its
    /// arrival at each cell up to the next tick of the cell's colour. A walker who starts at
    /// `start_tick` can only be on the cell in such ticks, so the rounding does not change who
    /// arrives first.
    #[inline(always)]
    pub(super) fn start<S: Simd>(
        &mut self,
        simd: S,
        start_tick: usize,
        sources: impl Iterator<Item = Pos>,
        open: &[HalfBoard; 2],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.ticks = START_TICKS;
        if self.sets.len() < self.ticks {
            meter.extend_to(&mut self.sets, self.ticks, HalfBoard::EMPTY)?;
        }

        let sets = &mut self.sets[..START_TICKS];
        sets[..3].fill(HalfBoard::EMPTY);
        for source in sources {
            let delay = (start_tick + colour(source)) % 2;
            sets[start_tick + delay].insert(source);
        }

        let tick_0 = sets[0].load(simd);
        let tick_1 = tick_0.spread::<1>(&open[1]).or(sets[1].load(simd));
        tick_1.store(&mut sets[1]);
        let tick_2 = tick_1.spread::<0>(&open[0]).or(sets[2].load(simd));
        tick_2.store(&mut sets[2]);
        let tick_3 = tick_2.spread::<1>(&open[1]);
        tick_3.store(&mut sets[3]);
        Ok(())
    }

    /// Takes [`BATCH_STEPS`] more steps, and returns whether the last of them reached a new cell.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(
        &mut self,
        simd: S,
        open: &[HalfBoard; 2],
        meter: &mut Meter<'_>,
    ) -> Metered<bool> {
        if self.sets.len() < self.ticks + BATCH_STEPS {
            meter.extend_to(&mut self.sets, self.ticks + BATCH_STEPS, HalfBoard::EMPTY)?;
        }

        let before = self.sets[self.ticks - 1].load(simd);
        let new_sets = &mut self.sets[self.ticks..][..BATCH_STEPS];
        let last = before.spread_through::<0, 1>(open, new_sets);
        self.ticks += BATCH_STEPS;
        meter.work(BATCH_STEPS)?;

        let previous_of_same_colour = self.sets[self.ticks - 3].load(simd);
        Ok(!last.minus(previous_of_same_colour).is_empty())
    }

    /// Returns the set of each tick so far.
    #[inline(always)]
    pub(super) fn sets(&self) -> &[HalfBoard] {
        &self.sets[..self.ticks]
    }

    /// Forgets all the sets except the last one, to save memory. That set becomes tick 1.
    #[inline(always)]
    pub(super) fn forget_old_sets(&mut self) {
        self.sets[1] = self.sets[self.ticks - 1];
        self.ticks = 2;
    }

    /// Returns whether the latest set of the colour of `pos` holds that cell.
    #[inline(always)]
    pub(super) fn has_reached(&self, pos: Pos) -> bool {
        self.sets[self.ticks - 2 + colour(pos)].contains(pos)
    }

    /// Returns the first tick at which the BFS was on `pos`. The cell must have been reached, and
    /// must not be a source. The sets of one colour only grow, so a binary search finds the tick.
    #[inline(always)]
    pub(super) fn arrival_tick(&self, pos: Pos) -> usize {
        let (pairs, _) = self.sets().as_chunks::<2>();
        let colour = colour(pos);
        let pairs_before = pairs.partition_point(|pair| !pair[colour].contains(pos));
        2 * pairs_before + colour
    }

    /// Fills `moves` with a shortest path to `end`. The BFS must have a single source, and must
    /// have reached `end` after exactly `moves.len()` steps.
    #[inline]
    pub(super) fn walk_to(&self, end: Pos, moves: &mut [Move]) {
        let start_tick = (colour(end) + moves.len()) % 2;
        let mut row = end.row();
        let mut col = end.col();

        // Each iteration steps back to a neighbour that is in the set of the tick before. The
        // direction is unpredictable, so it is chosen without branches.
        for (step, set_before) in moves.iter_mut().zip(&self.sets[start_tick..]).rev() {
            let came_from = set_before.neighbours_of(row, col);
            let (horizontal_step, col_before) = select_unpredictable(
                came_from.left,
                (Move::Right, col.wrapping_sub(1)),
                (Move::Left, col + 1),
            );
            let (vertical_step, row_before) = select_unpredictable(
                came_from.above,
                (Move::Down, row.wrapping_sub(1)),
                (Move::Up, row + 1),
            );

            let is_horizontal = came_from.left || came_from.right;
            *step = select_unpredictable(is_horizontal, horizontal_step, vertical_step);
            row = select_unpredictable(is_horizontal, row, row_before);
            col = select_unpredictable(is_horizontal, col_before, col);
        }
    }
}
