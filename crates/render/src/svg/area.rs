//! Writes many cells of one colour as a single path, which keeps a large picture small.

use std::fmt::{self, Write};

/// A set of cells, as SVG path data whose unit is one cell.
///
/// Each horizontal run of cells is a line that is one cell thick, which is the shortest way to
/// write it.
#[derive(Default)]
pub(super) struct Area {
    pub(super) path: String,
    /// The row and the column at which the latest run ended.
    pen: Option<(usize, usize)>,
}

impl Area {
    /// Adds `length` cells from `row` and `col`. Runs must be added in reading order.
    pub(super) fn add_run(&mut self, row: usize, col: usize, length: usize) -> fmt::Result {
        match self.pen.replace((row, col + length)) {
            Some((pen_row, pen_col)) if pen_row == row => {
                write!(self.path, "m{} 0h{length}", col - pen_col)
            }
            _ => write!(self.path, "M{col} {row}.5h{length}"),
        }
    }
}
