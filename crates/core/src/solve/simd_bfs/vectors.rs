//! The SIMD operations on a [`HalfBoard`]: set algebra, the moves of a breadth-first search (BFS),
//! and the joining of neighbouring tiles.
//!
//! Every function and closure here is `#[inline(always)]`. SIMD code gets its instruction set only
//! by being inlined into the function that chose the set, and is several times slower without it.

use fearless_simd::{Simd, prelude::*, u32x8};

use super::HalfBoard;

impl HalfBoard {
    /// Loads the set into SIMD registers.
    #[inline(always)]
    pub(in crate::solve) fn load<S: Simd>(&self, simd: S) -> Vectors<S> {
        let mut vectors = [u32x8::splat(simd, 0); 8];
        for (vector, lanes) in vectors.iter_mut().zip(self.lanes.chunks_exact(8)) {
            *vector = u32x8::from_slice(simd, lanes);
        }
        Vectors(vectors)
    }
}

/// A [`HalfBoard`] in SIMD registers. Lane `l` of vector `v` holds row `8 * l + v`.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Vectors<S: Simd>([u32x8<S>; 8]);

// Set algebra.
impl<S: Simd> Vectors<S> {
    /// Writes the set to memory.
    #[inline(always)]
    pub(in crate::solve) fn store(self, board: &mut HalfBoard) {
        for (vector, lanes) in self.0.into_iter().zip(board.lanes.chunks_exact_mut(8)) {
            vector.store_slice(lanes);
        }
    }

    /// Returns the cells that are in both sets.
    #[inline(always)]
    pub(in crate::solve) fn and(self, other: Self) -> Self {
        self.combine(
            other,
            #[inline(always)]
            |ours, theirs| ours & theirs,
        )
    }

    /// Returns the cells that are in at least one of the two sets.
    #[inline(always)]
    pub(in crate::solve) fn or(self, other: Self) -> Self {
        self.combine(
            other,
            #[inline(always)]
            |ours, theirs| ours | theirs,
        )
    }

    /// Returns the cells that are in exactly one of the two sets.
    #[inline(always)]
    pub(in crate::solve) fn xor(self, other: Self) -> Self {
        self.combine(
            other,
            #[inline(always)]
            |ours, theirs| ours ^ theirs,
        )
    }

    /// Returns the cells of this set that are not in `other`.
    #[inline(always)]
    pub(in crate::solve) fn minus(self, other: Self) -> Self {
        self.combine(
            other,
            #[inline(always)]
            |ours, theirs| ours & !theirs,
        )
    }

    #[inline(always)]
    pub(in crate::solve) fn is_empty(self) -> bool {
        self.merge_vectors().simd_eq(0).all_true()
    }

    /// Applies `operation` to each vector of this set and the matching vector of `other`.
    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u32x8<S>, u32x8<S>) -> u32x8<S>) -> Self {
        for (ours, theirs) in self.0.iter_mut().zip(other.0) {
            *ours = operation(*ours, theirs);
        }
        self
    }

    /// Returns the bitwise OR of all the vectors. Each of its lanes covers eight adjacent rows.
    #[inline(always)]
    fn merge_vectors(self) -> u32x8<S> {
        let mut merged = self.0[0];
        for &vector in &self.0[1..] {
            merged |= vector;
        }
        merged
    }

    /// Returns the token that proves that the CPU has the instruction set.
    #[inline(always)]
    fn simd(self) -> S {
        self.0[0].simd
    }
}

/// The pattern of cells that one move can lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve) enum Stencil {
    /// The four straight steps, on a half board.
    Walker,
    /// The eight knight's moves, on a half board.
    Knight,
    /// The king's eight steps and the wait, on a board
    /// [with both colours](HalfBoard::with_both_colours).
    King,
}

// Moves.
impl<S: Simd> Vectors<S> {
    /// Takes one step of a walker's BFS. It returns the cells of `open` that are next to a cell of
    /// this set. `COLOUR` is the colour of `open`.
    #[inline(always)]
    pub(super) fn spread<const COLOUR: usize>(self, open: &HalfBoard) -> Self {
        self.moved(Stencil::Walker, COLOUR)
            .and(open.load(self.simd()))
    }

    /// Takes one step of a walker's BFS for each element of `sets`, and stores the result in that
    /// element. The steps lead onto the colours `FIRST` and `SECOND` alternately, and their number
    /// must be even. It returns the last result.
    #[inline(always)]
    pub(in crate::solve) fn spread_through<const FIRST: usize, const SECOND: usize>(
        mut self,
        open: &[HalfBoard; 2],
        sets: &mut [HalfBoard],
    ) -> Self {
        let (pairs, _) = sets.as_chunks_mut();
        for [first, second] in pairs {
            self = self.spread::<FIRST>(&open[FIRST]);
            self.store(first);
            self = self.spread::<SECOND>(&open[SECOND]);
            self.store(second);
        }
        self
    }

    /// Returns the cells that are one move away from a cell of this set, ignoring walls. On a half
    /// board, `colour` must be the colour of the result.
    #[inline(always)]
    pub(in crate::solve) fn moved(self, stencil: Stencil, colour: usize) -> Self {
        match (stencil, colour) {
            (Stencil::King, _) => self.king_moves(),
            (Stencil::Walker, 0) => self.walker_moves::<0>(),
            (Stencil::Walker, _) => self.walker_moves::<1>(),
            (Stencil::Knight, 0) => self.knight_moves::<0>(),
            (Stencil::Knight, _) => self.knight_moves::<1>(),
        }
    }

    #[inline(always)]
    fn king_moves(self) -> Self {
        let three_wide = self.one_bit_sideways().or(self);
        three_wide.or(three_wide.up_and_down::<1>())
    }

    #[inline(always)]
    fn walker_moves<const COLOUR: usize>(self) -> Self {
        self.one_column_sideways::<COLOUR>()
            .or(self.up_and_down::<1>())
    }

    #[inline(always)]
    fn knight_moves<const COLOUR: usize>(self) -> Self {
        let two_rows_away = self.up_and_down::<2>().one_column_sideways::<COLOUR>();
        let two_columns_away = self.up_and_down::<1>().one_bit_sideways();
        two_rows_away.or(two_columns_away)
    }

    /// Returns the bits that are `ROWS` rows above or below a bit of this set.
    #[inline(always)]
    fn up_and_down<const ROWS: usize>(self) -> Self {
        let from = self.0;
        let mut to = self.0;
        for index in 0..8 {
            // Where the index of the vector wraps around, the row is in the neighbouring lane.
            let mut above = from[(index + 8 - ROWS) % 8];
            if index < ROWS {
                above = above.shift_elements_right::<1>(0);
            }
            let mut below = from[(index + ROWS) % 8];
            if index + ROWS >= 8 {
                below = below.shift_elements_left::<1>(0);
            }
            to[index] = above | below;
        }
        Self(to)
    }

    /// Returns the bits that are directly left or right of a bit of this set. On a half board, one
    /// bit is a distance of two columns.
    #[inline(always)]
    fn one_bit_sideways(mut self) -> Self {
        for vector in &mut self.0 {
            *vector = (*vector << 1) | (*vector >> 1);
        }
        self
    }

    /// Returns the cells of `COLOUR` that are directly left or right of a cell of this half board.
    ///
    /// One of a cell's two neighbours has the same bit as the cell. The other neighbour has the
    /// next higher or the next lower bit, and that alternates from row to row.
    #[inline(always)]
    fn one_column_sideways<const COLOUR: usize>(mut self) -> Self {
        for (index, vector) in self.0.iter_mut().enumerate() {
            if (index + COLOUR).is_multiple_of(2) {
                *vector |= *vector << 1;
            } else {
                *vector |= *vector >> 1;
            }
        }
        self
    }
}

/// A flag for each tile of a block of 3 x 3 tiles, row by row.
pub(in crate::solve) type NearbyTiles = [[bool; 3]; 3];
/// The flags that select a tile and all its eight neighbours.
pub(in crate::solve) const ALL_NEARBY_TILES: NearbyTiles = [[true; 3]; 3];

/// The bits of a lane that belong to the core.
const CORE_BITS: u32 = 0x0FFF_FFF0;
/// The bits of the core that are also in the window of the tile to the left.
const LEFT_RIM_BITS: u32 = 0x0000_00F0;
/// The bits of the core that are also in the window of the tile to the right.
const RIGHT_RIM_BITS: u32 = 0x0F00_0000;
/// The width of the core in bits.
const CORE_WIDTH: u32 = 24;
/// The height of the core in lanes.
const CORE_HEIGHT: usize = 6;

// Tiles, which `tiled_bfs` explains. The set is the *window* of a tile: its own cells, the *core*,
// with a border from its neighbours, the *halo*. The halo is one lane at the top and at the bottom
// of each vector, and four bits at each side of a lane.
impl<S: Simd> Vectors<S> {
    /// Builds the window of the middle tile from the cores of a block of 3 x 3 tiles.
    #[inline(always)]
    pub(in crate::solve) fn window(simd: S, cores: [[&HalfBoard; 3]; 3]) -> Self {
        let [above, middle, below] = cores;
        let above = Self::join_row(simd, above);
        let below = Self::join_row(simd, below);
        let top_and_bottom = above.combine(
            below,
            #[inline(always)]
            |above, below| {
                above.shift_elements_left::<CORE_HEIGHT>(0)
                    | below.shift_elements_right::<CORE_HEIGHT>(0)
            },
        );
        top_and_bottom.or(Self::join_row(simd, middle))
    }

    /// Returns the `middle` core, with its left and right halo filled from the other two cores.
    #[inline(always)]
    fn join_row(simd: S, [left, middle, right]: [&HalfBoard; 3]) -> Self {
        let sides = left.load(simd).combine(
            right.load(simd),
            #[inline(always)]
            |left, right| (left >> CORE_WIDTH) | (right << CORE_WIDTH),
        );
        sides.or(middle.load(simd))
    }

    /// Returns the set without its halo.
    #[inline(always)]
    pub(in crate::solve) fn core(self) -> Self {
        let mut lanes = [CORE_BITS; 8];
        lanes[0] = 0;
        lanes[7] = 0;
        let mask = u32x8::from_slice(self.simd(), &lanes);
        self.and(Self([mask; 8]))
    }

    /// Returns which of the tiles around this one, and including it, have a cell of this set's core
    /// in their window.
    #[inline(always)]
    pub(in crate::solve) fn windows_touched(self) -> NearbyTiles {
        let mut lanes = [0; 8];
        self.merge_vectors().store_slice(&mut lanes);

        let top_rim = lanes[1];
        let bottom_rim = lanes[6];
        let mut all_rows = 0;
        for lane in &lanes[1..7] {
            all_rows |= lane;
        }

        let left_middle_right = |columns: u32| {
            [
                columns & LEFT_RIM_BITS != 0,
                columns & CORE_BITS != 0,
                columns & RIGHT_RIM_BITS != 0,
            ]
        };
        [
            left_middle_right(top_rim),
            left_middle_right(all_rows),
            left_middle_right(bottom_rim),
        ]
    }
}
