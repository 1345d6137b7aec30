//! The sizes of board that a statement allows.
//!
//! Up to four promises (constraints of the statement) restrict a size at once: the bounds on the
//! rows, on the columns and on the cells, and that the board is a square. The generator and the
//! judge ask for the size that they would like, and get the nearest one that meets all four.

use super::{Bounds, Field, Problem};
use crate::level::MAX_SIDE;

/// The bounds on the size of a board, with the defaults filled in.
#[derive(Clone, Copy)]
pub(super) struct SizeBounds {
    pub(super) rows: Bounds,
    pub(super) cols: Bounds,
    pub(super) cells: Bounds,
    pub(super) is_square: bool,
}

impl SizeBounds {
    /// The allowed size that is nearest to `rows` by `cols`, as rows and columns. If no size is
    /// allowed at all, the result breaks a promise.
    pub(super) fn nearest(self, rows: usize, cols: usize) -> (usize, usize) {
        if self.is_square {
            let side = self.nearest_side(rows.max(cols));
            (side, side)
        } else {
            self.nearest_rectangle(rows, cols)
        }
    }

    /// The promise that a board of this size breaks, such as "a square", if it breaks one.
    pub(super) fn broken_promise(self, rows: usize, cols: usize) -> Option<String> {
        if !self.rows.contains(rows) || !self.cols.contains(cols) {
            if self.rows == self.cols {
                Some(format!("{} cells a side", self.rows))
            } else {
                Some(format!("{} rows of {}", self.rows, self.cols))
            }
        } else if self.is_square && rows != cols {
            Some("a square".into())
        } else if !self.allows_area(rows, cols) {
            Some(format!("{} cells in all", self.cells))
        } else {
            None
        }
    }

    /// The allowed side of a square that is nearest to `wanted`.
    fn nearest_side(self, wanted: usize) -> usize {
        // These are the square roots of the bounds on the cells, rounded up and down.
        let shortest = self.cells.least.saturating_sub(1).isqrt() + 1;
        let longest = self.cells.most.isqrt();

        let side = wanted.max(shortest).min(longest);
        self.cols.clamp(self.rows.clamp(side))
    }

    /// The allowed size of a rectangle that is nearest to `rows` by `cols`.
    fn nearest_rectangle(self, rows: usize, cols: usize) -> (usize, usize) {
        let mut rows = self.rows.clamp(rows);
        let mut cols = self.cols.clamp(cols);

        // Bring the number of cells within its bounds. A square stays as square as it can.
        // Otherwise the longer side changes first, so that the shorter side is kept.
        if rows == cols {
            rows = self.rows.clamp(rows.min(self.cells.most.isqrt()));
        }
        if rows > cols {
            rows = self.nearest_rows(rows, cols);
        }
        cols = self.nearest_cols(rows, cols);
        rows = self.nearest_rows(rows, cols);
        if self.allows_area(rows, cols) {
            return (rows, cols);
        }

        // Narrow bounds on the cells may allow only sizes of another shape, such as 1 x 7. Try
        // every number of rows, and take the nearest that works.
        let most_rows = self.rows.most.min(self.cells.most).min(MAX_SIDE);
        (self.rows.least..=most_rows)
            .map(|other_rows| (other_rows, self.nearest_cols(other_rows, cols)))
            .filter(|&(other_rows, other_cols)| self.allows_area(other_rows, other_cols))
            .min_by_key(|&(other_rows, _)| other_rows.abs_diff(rows))
            .unwrap_or((rows, cols))
    }

    /// The number of rows nearest to `rows` that suits a board with `cols` columns.
    fn nearest_rows(self, rows: usize, cols: usize) -> usize {
        self.rows.clamp(self.fit_to_area(rows, cols))
    }

    /// The number of columns nearest to `cols` that suits a board with `rows` rows.
    fn nearest_cols(self, rows: usize, cols: usize) -> usize {
        self.cols.clamp(self.fit_to_area(cols, rows))
    }

    /// Changes `side` as little as possible, so that `side * other_side` is an allowed area.
    fn fit_to_area(self, side: usize, other_side: usize) -> usize {
        let shortest = self.cells.least.div_ceil(other_side);
        let longest = self.cells.most / other_side;
        side.max(shortest).min(longest)
    }

    fn allows_area(self, rows: usize, cols: usize) -> bool {
        self.cells.contains(rows.saturating_mul(cols))
    }
}

impl Problem {
    pub(super) fn size_bounds(&self) -> SizeBounds {
        // The bounds of a side do not depend on the number of cells.
        let any_cells = 0;
        SizeBounds {
            rows: self.bounds_of(Field::Rows, any_cells),
            cols: self.bounds_of(Field::Cols, any_cells),
            cells: self.promises.cells.unwrap_or(Bounds::at_least(1)),
            is_square: self.is_square(),
        }
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Problem {
    /// The allowed size that is nearest to `rows` by `cols`, as rows and columns. If the promises
    /// allow no size at all, the result breaks one of them.
    pub fn nearest_size(&self, rows: usize, cols: usize) -> (usize, usize) {
        self.size_bounds().nearest(rows, cols)
    }

    /// Like [`Self::nearest_size`], but the size grows until it has `room` cells inside any border
    /// of walls. If no allowed size has that many, the result is the largest size.
    pub fn size_for(&self, rows: usize, cols: usize, room: usize) -> (usize, usize) {
        // A border of walls takes two rows and two columns.
        let border_cells = if self.promises.border { 2 } else { 0 };
        // Growing by an eighth keeps the result close to the smallest size that has enough room,
        // and still takes few rounds.
        let grow = |side: usize| side.saturating_add(1 + side / 8);

        let mut wanted_rows = rows;
        let mut wanted_cols = cols;
        loop {
            let (rows, cols) = self.nearest_size(wanted_rows, wanted_cols);
            let inner_rows = rows.saturating_sub(border_cells);
            let inner_cols = cols.saturating_sub(border_cells);
            let has_room = inner_rows.saturating_mul(inner_cols) >= room;
            if has_room || wanted_rows.min(wanted_cols) >= MAX_SIDE {
                return (rows, cols);
            }
            wanted_rows = grow(wanted_rows);
            wanted_cols = grow(wanted_cols);
        }
    }
}
