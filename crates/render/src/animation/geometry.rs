//! Positions on a board, in board units.
//!
//! A cell is [`CELL`] units wide and high, whatever its size in pixels. Time is counted in ticks,
//! and a piece rolls one unit in each tick, so the same numbers are used for lengths and for times.

use talchul_core::level::Pos;
use talchul_core::rules::Move;

/// The side of a cell in board units, which is also the number of ticks that a piece takes to cross
/// it.
pub const CELL: i32 = 64;

/// How far the middle of a jump's arc is from the straight line, in board units for each cell of
/// the jump's length.
const ARC_HEIGHT: i32 = CELL / 5;

/// Converts a number of cells to board units or to ticks.
pub(super) fn units(cells: usize) -> i32 {
    i32::try_from(cells).map_or(i32::MAX, |cells| cells.saturating_mul(CELL))
}

/// Converts a number of rows or columns to the type that coordinates have.
pub(crate) fn signed(cells: usize) -> i32 {
    units(cells) / CELL
}

/// A curve that rises from 0 to `height` and falls back to 0, as `part` goes from 0 to `whole`.
pub(super) fn parabola(height: i32, part: i32, whole: i32) -> i32 {
    4 * height * part * (whole - part) / (whole * whole)
}

/// A position or an offset. `x` grows to the right, and `y` grows downwards.
///
/// On a board it is in board units from the top left corner. On a canvas it is in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Point {
    pub(crate) const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The top left corner of the cell at `pos`.
    pub fn of(pos: Pos) -> Self {
        Self::new(units(pos.col()), units(pos.row()))
    }

    /// This point, moved by `offset`.
    pub(crate) fn plus(self, offset: Self) -> Self {
        Self::new(self.x + offset.x, self.y + offset.y)
    }

    /// The centre of the cell whose top left corner is this point.
    pub(crate) fn cell_centre(self) -> Self {
        self.plus(Self::new(CELL / 2, CELL / 2))
    }

    /// This point, moved by `length` times the offset of `step`. A length of [`CELL`] is one move.
    #[must_use]
    pub fn towards(self, step: Move, length: i32) -> Self {
        let (down, right) = step.offset();
        self.plus(Self::new(
            i32::from(right) * length,
            i32::from(down) * length,
        ))
    }

    /// The point on the arc of a `jump` that starts here, after the fraction `part / whole` of the
    /// flight.
    pub(crate) fn on_arc(self, jump: Move, part: i32, whole: i32) -> Self {
        let on_line = self.towards(jump, CELL * part / whole);

        // The arc bends at a right angle to the line, to whichever side is up.
        let (down, right) = jump.offset();
        let bend = parabola(ARC_HEIGHT, part, whole);
        on_line.plus(Self::new(
            i32::from(down * right.signum()) * bend,
            -i32::from(right.abs()) * bend,
        ))
    }

    /// The cell that contains this point, or `None` if the point is above or left of the board.
    pub fn cell(self) -> Option<Pos> {
        let index = |length: i32| usize::try_from(length.div_euclid(CELL)).ok();
        Some(Pos::new(index(self.y)?, index(self.x)?))
    }
}

/// A rectangle whose sides are parallel to the axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rect {
    pub(crate) left: i32,
    pub(crate) top: i32,
    pub(crate) width: i32,
    pub(crate) height: i32,
}

impl Rect {
    pub(crate) const fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self {
            left,
            top,
            width,
            height,
        }
    }

    /// The rectangle with this `centre`, and with half its width and half its height as given.
    pub(crate) fn around(centre: Point, half_width: i32, half_height: i32) -> Self {
        Self::new(
            centre.x - half_width,
            centre.y - half_height,
            2 * half_width,
            2 * half_height,
        )
    }

    /// The rectangle that has these two points as opposite corners.
    pub(crate) fn between(one: Point, other: Point) -> Self {
        let width = (one.x - other.x).abs();
        let height = (one.y - other.y).abs();
        Self::new(one.x.min(other.x), one.y.min(other.y), width, height)
    }

    /// This rectangle with `margin` added on all four sides.
    pub(crate) fn grown(self, margin: i32) -> Self {
        Self::new(
            self.left - margin,
            self.top - margin,
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
    }

    pub(crate) fn top_left(self) -> Point {
        Point::new(self.left, self.top)
    }

    pub(crate) fn right(self) -> i32 {
        self.left + self.width
    }

    pub(crate) fn bottom(self) -> i32 {
        self.top + self.height
    }
}
