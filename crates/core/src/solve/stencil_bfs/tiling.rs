//! How the engine `stencil` cuts a level into tiles, and how one tile takes the steps of a round.
//!
//! The tiles are those of [`tiled_bfs`](crate::solve::tiled_bfs), with the same ring of padding
//! tiles around the map. A tile's *window* is its own cells, the *core*, with a border from its
//! neighbours, the *halo*. Straight steps, climbs and knight's moves all change the chessboard
//! colour, so a set normally holds only the cells of one colour. A king's diagonal step keeps the
//! colour. So a king's sets hold both colours, and its tiles are half as wide.

use fearless_simd::Simd;

use crate::level::{Features, Layer, Level, Map, Motion, Pos};
use crate::solve::simd_bfs::{HalfBoard, Stencil, Vectors, colour};
use crate::solve::tiled_bfs::{CORE, HALO, core_start, open_window};

/// The reached cells of one layer in a tile's window: before a round, and after each of its steps.
pub(super) type StepSets = [HalfBoard; HALO + 1];

/// For each colour, the cells of a tile's window that a move may enter.
pub(super) type Mask = [HalfBoard; 2];

/// The inputs for the paid moves that lead into a layer.
#[derive(Clone, Copy)]
pub(super) struct PaidMoves<'a> {
    /// The sets that the layer below had in the same round.
    pub(super) from: &'a StepSets,
    /// The cells that a paid move may enter.
    pub(super) onto: &'a Mask,
}

/// The layout of the tiles of one level, and the moves that its hero can make.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tiling {
    /// The moves that cost nothing.
    free_stencil: Stencil,
    /// The moves that cost a climb or a jump.
    paid_stencil: Stencil,
    /// Whether every move changes the colour, so that a set holds only one colour.
    alternates_colours: bool,
    /// The colour of the hero's starting cell.
    start_colour: usize,
    /// The number of steps in a round. It is the most steps within which nothing outside a tile's
    /// window can reach its core. It is even, so every round starts on `start_colour`.
    pub(super) round_steps: usize,
    /// The number of tiles in a row, including the two padding tiles.
    pub(super) tiles_per_row: usize,
    /// The number of tiles, including all the padding tiles.
    pub(super) tile_count: usize,
}

impl Tiling {
    /// Returns the tiling for `level`.
    pub(super) fn of(level: &Level) -> Self {
        let settings = level.settings();
        let free_stencil = match settings.motion {
            Motion::Walk => Stencil::Walker,
            Motion::King => Stencil::King,
            Motion::Knight => Stencil::Knight,
            Motion::Tilt => unreachable!("the allow-list leaves it out"),
        };
        let paid_stencil = if settings.features().contains(Features::JUMPS) {
            Stencil::Knight
        } else {
            free_stencil
        };

        // A knight crosses two cells in one move, and a king's halo is only half as wide.
        let round_steps = match paid_stencil {
            Stencil::Walker => HALO,
            Stencil::Knight | Stencil::King => HALO / 2,
        };

        let alternates_colours = free_stencil != Stencil::King;
        let core_width = if alternates_colours { CORE } else { CORE / 2 };
        let tiles_per_row = level.cols().div_ceil(core_width) + 2;
        let tile_rows = level.rows().div_ceil(CORE) + 2;
        Self {
            free_stencil,
            paid_stencil,
            alternates_colours,
            start_colour: colour(level.map().pieces().heroes()[0]),
            round_steps,
            tiles_per_row,
            tile_count: tiles_per_row * tile_rows,
        }
    }

    /// Returns how many columns of a window stand for one column of the map. A [`HalfBoard`] has
    /// one bit for every two columns, so a king's columns are doubled to get one bit each.
    fn column_scale(self) -> usize {
        if self.alternates_colours { 1 } else { 2 }
    }

    /// Returns the tile whose core holds `pos`.
    pub(super) fn tile_of(self, pos: Pos) -> usize {
        let tile_row = pos.row() / CORE + 1;
        let tile_col = pos.col() * self.column_scale() / CORE + 1;
        tile_row * self.tiles_per_row + tile_col
    }

    /// Returns the first row and the first column of a tile's core. For a padding tile, at least
    /// one of them is off the map.
    pub(super) fn corner(self, tile: usize) -> (usize, usize) {
        let top = core_start(tile / self.tiles_per_row);
        let left = core_start(tile % self.tiles_per_row) / self.column_scale();
        (top, left)
    }

    /// Converts a position on the map to a position in the window of `tile`, which must hold it.
    pub(super) fn in_window(self, tile: usize, pos: Pos) -> Pos {
        let (top, left) = self.corner(tile);
        let scale = self.column_scale();
        let row = pos.row() + HALO - top;
        let col = pos.col() * scale + HALO - left * scale;
        Pos::new(row, col)
    }

    /// Returns the map position of the first cell of `set` in reading order. The set must lie in
    /// the core of `tile`, and belong to the given `step` of a round.
    pub(super) fn first_cell(self, tile: usize, set: &HalfBoard, step: usize) -> Option<Pos> {
        let (top, left) = self.corner(tile);
        let in_window = set.first(self.colour_after(step))?;
        let row = top + in_window.row() - HALO;
        let col = left + (in_window.col() - HALO) / self.column_scale();
        Some(Pos::new(row, col))
    }

    /// Returns the colour of the set after `steps` steps of a round. A king's sets count as colour
    /// 0.
    #[inline(always)]
    pub(super) fn colour_after(self, steps: usize) -> usize {
        if self.alternates_colours {
            (self.start_colour + steps) % 2
        } else {
            0
        }
    }

    /// Returns the number of steps from one set to the next set of the same colour. The later of
    /// two such sets includes the earlier one.
    #[inline(always)]
    pub(super) fn period(self) -> usize {
        if self.alternates_colours { 2 } else { 1 }
    }

    /// Returns the cells in the window of `tile` that are in none of the `solid` layers of the map.
    pub(super) fn mask(self, map: &Map, tile: usize, solid: &[Layer]) -> Mask {
        let (top, left) = self.corner(tile);
        let rows = open_window(map, top, left, solid);
        if self.alternates_colours {
            return HalfBoard::split(&rows);
        }

        // A king's window needs only the inner half of the left halo.
        let narrow_rows = rows.map(|row| row >> (HALO / 2));
        [HalfBoard::with_both_colours(&narrow_rows), HalfBoard::EMPTY]
    }

    /// Takes one round of steps from `start`, stores them in `sets`, and returns the last set. Each
    /// step makes the free moves onto `open` cells, and adds the `paid_moves` from the layer below.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(
        self,
        simd: S,
        start: Vectors<S>,
        open: &Mask,
        paid_moves: Option<PaidMoves<'_>>,
        sets: &mut StepSets,
    ) -> Vectors<S> {
        let mut set = start;
        set.store(&mut sets[0]);

        // The `min` changes nothing, but lets the compiler omit the bounds checks.
        for step in 1..=self.round_steps.min(HALO) {
            let colour = self.colour_after(step);
            set = set
                .moved(self.free_stencil, colour)
                .and(open[colour].load(simd));

            if let Some(PaidMoves { from, onto }) = paid_moves {
                let targets = from[step - 1].load(simd).moved(self.paid_stencil, colour);
                set = set.or(targets.and(onto[colour].load(simd)));
            }

            // A cell that was reached earlier stays in the set, even if the hero cannot return to
            // it.
            if let Some(earlier_step) = step.checked_sub(self.period()) {
                set = set.or(sets[earlier_step].load(simd));
            }
            set.store(&mut sets[step]);
        }
        set
    }
}
