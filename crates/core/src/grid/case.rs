//! One case of an input: a grid, and the numbers that come with it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Grid, Place};

/// Everything that a question is asked about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// The cells.
    pub grid: Grid,
    /// The numbers of the header apart from the size, by name. A row or a column counts from 0
    /// here, however the input counts.
    pub parameters: BTreeMap<String, i32>,
    /// The points or rectangles from which the grid was painted, if the input lists those in place
    /// of rows. A point is a rectangle of one cell.
    pub listed: Vec<Rectangle>,
}

impl Case {
    /// The value of a parameter. The problem's file must have declared it.
    pub fn parameter(&self, name: &str) -> i32 {
        self.parameters[name]
    }

    /// The cell that the parameters `start_row` and `start_col` give, if the case has them.
    pub fn start(&self) -> Option<usize> {
        self.cell_given_by("start_row", "start_col")
    }

    /// The cell that the parameters `exit_row` and `exit_col` give, if the case has them.
    pub fn exit(&self) -> Option<usize> {
        self.cell_given_by("exit_row", "exit_col")
    }

    fn cell_given_by(&self, row_name: &str, col_name: &str) -> Option<usize> {
        let index = |name| usize::try_from(*self.parameters.get(name)?).ok();
        Some(self.grid.cell_at(Place {
            floor: 0,
            row: index(row_name)?,
            col: index(col_name)?,
        }))
    }
}

/// A block of cells on the first floor.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rectangle {
    /// The rows that it covers.
    pub rows: Range<usize>,
    /// The columns that it covers.
    pub cols: Range<usize>,
}

impl Rectangle {
    /// The rectangle of one cell.
    pub fn point(row: usize, col: usize) -> Self {
        Self {
            rows: row..row + 1,
            cols: col..col + 1,
        }
    }

    /// Gives `value` to every cell of `grid` that the rectangle covers.
    pub fn paint(&self, grid: &mut Grid, value: i32) {
        for row in self.rows.clone() {
            for col in self.cols.clone() {
                let cell = grid.cell_at(Place { floor: 0, row, col });
                grid[cell] = value;
            }
        }
    }
}
