//! How a level is cut into tiles, and how each tile takes its steps.

use fearless_simd::Simd;

use crate::level::{Features, Layer, Level, Map, Motion, Pos};
use crate::solve::simd_bfs::{HalfBoard, Stencil, Vectors, colour};
use crate::solve::tiled_bfs::{CORE, HALO, window};

/// One layer's set in a tile's window, before a round and after each of its steps.
pub(super) type Steps = [HalfBoard; HALO + 1];

/// For each colour, the cells of a window that can be entered.
pub(super) type Mask = [HalfBoard; 2];

#[derive(Clone, Copy, Debug)]
pub(super) struct Tiling {
    free: Stencil,
    /// The move that costs a climb or a jump.
    paid: Stencil,
    /// Whether every move changes colour, so that a set is a half board. If not, tiles are half as wide.
    is_halved: bool,
    first_colour: usize,
    /// The steps of a round: as many as leave the core unaffected by what is outside the window.
    pub(super) steps: usize,
    /// The tiles in a row, with a spare one at each end. There are spare rows too.
    pub(super) across: usize,
    pub(super) tiles: usize,
}

impl Tiling {
    pub(super) fn of(level: &Level) -> Self {
        let settings = level.settings();
        let free = match settings.motion {
            Motion::Walk => Stencil::HalfCross,
            Motion::King => Stencil::King,
            Motion::Knight => Stencil::HalfKnight,
            Motion::Tilt => unreachable!("the allow-list leaves it out"),
        };
        let has_jumps = settings.features().contains(Features::JUMPS);
        let is_halved = free != Stencil::King;
        let paid = if has_jumps { Stencil::HalfKnight } else { free };
        let across = level
            .cols()
            .div_ceil(if is_halved { CORE } else { CORE / 2 })
            + 2;
        Self {
            free,
            paid,
            is_halved,
            first_colour: colour(level.map().pieces().heroes()[0]),
            steps: if paid == Stencil::HalfCross {
                HALO
            } else {
                HALO / 2
            },
            across,
            tiles: across * (level.rows().div_ceil(CORE) + 2),
        }
    }

    /// The columns of a window for each of the map's, since [`HalfBoard`] takes two to a bit.
    fn scale(self) -> usize {
        if self.is_halved { 1 } else { 2 }
    }

    pub(super) fn tile_of(self, pos: Pos) -> usize {
        (pos.row() / CORE + 1) * self.across + pos.col() * self.scale() / CORE + 1
    }

    /// The first row and column of a tile's core, which are off the map for a spare tile.
    pub(super) fn corner(self, tile: usize) -> (usize, usize) {
        let first = |tiles: usize| (tiles * CORE).wrapping_sub(CORE);
        (
            first(tile / self.across),
            first(tile % self.across) / self.scale(),
        )
    }

    /// Where `pos` is in a tile's window, which must hold it.
    pub(super) fn in_window(self, tile: usize, pos: Pos) -> Pos {
        let (top, left) = self.corner(tile);
        Pos::new(
            pos.row() + HALO - top,
            pos.col() * self.scale() + HALO - left * self.scale(),
        )
    }

    /// The first cell of a `set` in a tile's core, which is a set after so many `steps`.
    pub(super) fn first_of(self, tile: usize, set: &HalfBoard, steps: usize) -> Option<Pos> {
        let ((top, left), at) = (self.corner(tile), set.first(self.colour(steps))?);
        Some(Pos::new(
            top + at.row() - HALO,
            left + (at.col() - HALO) / self.scale(),
        ))
    }

    #[inline(always)]
    pub(super) fn colour(self, steps: usize) -> usize {
        if self.is_halved {
            (self.first_colour + steps) % 2
        } else {
            0
        }
    }

    /// The steps after which a set holds the same kind of cells again, and so only grows.
    #[inline(always)]
    pub(super) fn period(self) -> usize {
        1 + usize::from(self.is_halved)
    }

    /// The cells of a tile's window that are in none of the `solid` layers.
    pub(super) fn mask(self, map: &Map, tile: usize, solid: &[Layer]) -> Mask {
        let (top, left) = self.corner(tile);
        let rows = window(map, top, left, solid);
        if self.is_halved {
            HalfBoard::split(&rows)
        } else {
            [
                HalfBoard::whole(&rows.map(|row| row >> (HALO / 2))),
                HalfBoard::EMPTY,
            ]
        }
    }

    /// Takes a round of steps from `start`: free moves onto `open` cells, and paid moves from the
    /// steps of the layer `below` onto the cells of its mask.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(
        self,
        simd: S,
        start: Vectors<S>,
        open: &Mask,
        below: Option<(&Steps, &Mask)>,
        sets: &mut Steps,
    ) -> Vectors<S> {
        let mut set = start;
        set.store(&mut sets[0]);
        for step in 1..=self.steps.min(HALO) {
            let colour = self.colour(step);
            set = set.moved(self.free, colour).and(open[colour].load(simd));
            if let Some((below, mask)) = below {
                let paid = below[step - 1].load(simd).moved(self.paid, colour);
                set = set.or(paid.and(mask[colour].load(simd)));
            }
            if let Some(earlier) = step.checked_sub(self.period()) {
                set = set.or(sets[earlier].load(simd));
            }
            set.store(&mut sets[step]);
        }
        set
    }
}
