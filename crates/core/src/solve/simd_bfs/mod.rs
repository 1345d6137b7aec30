//! Bitboard BFS on a board of at most 64 x 64, with the whole board in SIMD registers.
//!
//! Colour the board as for chess. After any number of steps a walker is on one colour, so half the
//! cells can be left out: a row is 32 bits, the board is eight vectors, and a step of the BFS is five
//! operations on each.
//!
//! A walker can step back and forth, so the set after `n` steps is every cell of its colour within
//! `n` steps. The sets only grow, and keeping them all gives both the distances and the route.

mod half_board;
mod vectors;

use std::hint::select_unpredictable as pick;

use fearless_simd::{Simd, dispatch};
pub(super) use half_board::{HalfBoard, colour};
pub(super) use vectors::{Stencil, Vectors};

use crate::base::budget::{Meter, Metered};
use crate::base::simd;
use crate::level::{Layer, Map, Pos};
use crate::rules::Move;

/// The steps that a BFS takes between two checks of its result.
const STRIDE: usize = 8;

pub(super) fn fits(map: &Map) -> bool {
    map.rows() <= 64 && map.cols() <= 64
}

/// The cells of each colour that are not walls, doors or exits.
pub(super) fn open_cells(map: &Map) -> [HalfBoard; 2] {
    let mut rows = [0; 64];
    for layer in [Layer::Wall, Layer::Door, Layer::Exit] {
        map.add_to(layer, &mut rows);
    }
    let on_map = map.on_map(0);
    rows[..map.rows()].iter_mut().for_each(|row| *row ^= on_map);
    HalfBoard::split(&rows)
}

/// The cells reached at each *tick*. Even ticks have colour 0 and odd ones colour 1, so time
/// begins at the tick of the walker's first colour.
#[derive(Debug, Default)]
pub(super) struct SimdBfs {
    /// Those past `ticks` are stale.
    sets: Vec<HalfBoard>,
    ticks: usize,
}

impl SimdBfs {
    /// Starts a BFS, and runs it for at least `horizon` steps unless it stops growing first.
    pub(super) fn run(
        &mut self,
        first: usize,
        sources: impl Iterator<Item = Pos>,
        open: &[HalfBoard; 2],
        horizon: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        dispatch!(simd::level(), simd => {
            self.start(simd, first, sources, open, meter)?;
            while self.ticks - first <= horizon && self.advance(simd, open, meter)? {}
            Ok(())
        })
    }

    /// Starts a BFS at `sources`, with time beginning at tick `first`, and runs it to tick 3.
    /// A source of the other colour joins a step late, which no walker of this one can tell.
    #[inline(always)]
    pub(super) fn start<S: Simd>(
        &mut self,
        simd: S,
        first: usize,
        sources: impl Iterator<Item = Pos>,
        open: &[HalfBoard; 2],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.ticks = 4;
        if self.sets.len() < self.ticks {
            meter.extend_to(&mut self.sets, self.ticks, HalfBoard::EMPTY)?;
        }
        let sets = &mut self.sets[..4];
        sets[..3].fill(HalfBoard::EMPTY);
        for source in sources {
            sets[first + (first + colour(source)) % 2].set(source, true);
        }
        let mut bfs = sets[0].load(simd);
        bfs = bfs.spread::<1>(&open[1]).or(sets[1].load(simd));
        bfs.store(&mut sets[1]);
        bfs = bfs.spread::<0>(&open[0]).or(sets[2].load(simd));
        bfs.store(&mut sets[2]);
        bfs.spread::<1>(&open[1]).store(&mut sets[3]);
        Ok(())
    }

    /// Takes [`STRIDE`] more steps, and returns whether the last of them reached a new cell.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(
        &mut self,
        simd: S,
        open: &[HalfBoard; 2],
        meter: &mut Meter<'_>,
    ) -> Metered<bool> {
        if self.sets.len() < self.ticks + STRIDE {
            meter.extend_to(&mut self.sets, self.ticks + STRIDE, HalfBoard::EMPTY)?;
        }
        let bfs = self.sets[self.ticks - 1].load(simd);
        let bfs = bfs.spread_through::<0, 1>(open, &mut self.sets[self.ticks..][..STRIDE]);
        self.ticks += STRIDE;
        meter.work(STRIDE)?;
        Ok(!bfs.minus(self.sets[self.ticks - 3].load(simd)).is_empty())
    }

    #[inline(always)]
    pub(super) fn sets(&self) -> &[HalfBoard] {
        &self.sets[..self.ticks]
    }

    /// Forgets all but the last set, to save memory. Ticks then count from there.
    #[inline(always)]
    pub(super) fn forget(&mut self) {
        self.sets[1] = self.sets[self.ticks - 1];
        self.ticks = 2;
    }

    #[inline(always)]
    pub(super) fn has_reached(&self, pos: Pos) -> bool {
        self.sets[self.ticks - 2 + colour(pos)].contains(pos)
    }

    /// The first tick at which the BFS was on `pos`, which it has reached and did not begin on.
    #[inline(always)]
    pub(super) fn arrival(&self, pos: Pos) -> usize {
        let (pairs, colour) = (self.sets().as_chunks::<2>().0, colour(pos));
        2 * pairs.partition_point(|pair| !pair[colour].contains(pos)) + colour
    }

    /// Writes a shortest walk to `end`, which a BFS from one cell reached in `moves.len()` steps.
    #[inline]
    pub(super) fn walk_to(&self, end: Pos, moves: &mut [Move]) {
        let first_tick = (colour(end) + moves.len()) % 2;
        let (mut row, mut col) = (end.row(), end.col());
        for (step, before) in moves.iter_mut().zip(&self.sets[first_tick..]).rev() {
            // The direction is unpredictable, so there is no branch on it.
            let [above, left, right] = before.around(row, col);
            let sideways = pick(
                left,
                (Move::Right, col.wrapping_sub(1)),
                (Move::Left, col + 1),
            );
            let upright = pick(
                above,
                (Move::Down, row.wrapping_sub(1)),
                (Move::Up, row + 1),
            );
            let is_sideways = left || right;
            *step = pick(is_sideways, sideways.0, upright.0);
            row = pick(is_sideways, row, upright.1);
            col = pick(is_sideways, sideways.1, col);
        }
    }
}
