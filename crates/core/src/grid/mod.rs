//! Plain grids of numbers, and the questions that problems ask about them.
//!
//! Many practice problems have no hero and no route. They count regions, print a table of
//! distances, or simulate something. Such a problem is a [`Case`], which is a grid with a few
//! parameters, and a [`Question`], which is an ordinary function from a case to its [`Solution`].
//!
//! Nothing here knows about levels, or about the text of an input. `problem::grid` reads and writes
//! that text.

mod case;
pub mod questions;
pub mod search;
mod solution;

use std::fmt;
use std::ops::{Index, IndexMut, Range};

pub use case::{Case, Rectangle};
pub use questions::Question;
pub use search::Regions;
pub use solution::{Answer, Solution};

/// The size of a grid. A flat grid has one floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of floors, which lie on top of each other.
    pub floors: usize,
    /// The number of rows on each floor.
    pub rows: usize,
    /// The number of columns on each floor.
    pub cols: usize,
}

impl Size {
    /// The size of a grid with one floor.
    pub fn flat(rows: usize, cols: usize) -> Self {
        Self {
            floors: 1,
            rows,
            cols,
        }
    }

    /// The number of cells on all floors together.
    pub fn area(self) -> usize {
        let per_floor = self.rows.saturating_mul(self.cols);
        per_floor.saturating_mul(self.floors)
    }

    /// Every place, floor by floor and row by row. This is called *reading order*.
    pub fn places(self) -> impl Iterator<Item = Place> {
        (0..self.floors).flat_map(move |floor| {
            (0..self.rows)
                .flat_map(move |row| (0..self.cols).map(move |col| Place { floor, row, col }))
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.floors > 1 {
            write!(f, "{} floors of ", self.floors)?;
        }
        write!(f, "{} x {}", self.rows, self.cols)
    }
}

/// Where a cell is. All three numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The floor, in the order of the input.
    pub floor: usize,
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub col: usize,
}

/// A box of cells that each hold a number.
///
/// A *cell* is named by its index in reading order, so a table about the cells is a plain `Vec`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    values: Vec<i32>,
}

impl Grid {
    /// Makes a grid of `values`, which are in reading order.
    ///
    /// # Panics
    ///
    /// Panics unless there is one value for each cell, and at least one cell.
    pub fn new(size: Size, values: Vec<i32>) -> Self {
        assert!(!values.is_empty() && values.len() == size.area());
        Self { size, values }
    }

    /// Makes a grid by asking `value_at` for each place, in reading order.
    pub fn from_fn(size: Size, value_at: impl FnMut(Place) -> i32) -> Self {
        Self::new(size, size.places().map(value_at).collect())
    }

    /// The numbers of floors, rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.values.len()
    }

    /// All the cells.
    pub fn cells(&self) -> Range<usize> {
        0..self.area()
    }

    /// The value of each cell.
    pub fn values(&self) -> &[i32] {
        &self.values
    }

    /// The cells that hold `value`.
    pub fn cells_with(&self, value: i32) -> impl Iterator<Item = usize> {
        self.cells().filter(move |&cell| self[cell] == value)
    }

    /// Where `cell` is.
    #[inline]
    pub fn place(&self, cell: usize) -> Place {
        let Size { rows, cols, .. } = self.size;
        let line = cell / cols;
        // Most grids are flat, and this saves them a slow division.
        let floor = if line < rows { 0 } else { line / rows };
        Place {
            floor,
            row: line - floor * rows,
            col: cell % cols,
        }
    }

    /// The cell at `place`.
    pub fn cell_at(&self, place: Place) -> usize {
        (place.floor * self.size.rows + place.row) * self.size.cols + place.col
    }

    /// Whether `cell` is in the first or the last row or column of its floor.
    pub fn is_on_border(&self, cell: usize) -> bool {
        let Place { row, col, .. } = self.place(cell);
        row == 0 || col == 0 || row + 1 == self.size.rows || col + 1 == self.size.cols
    }

    /// The cells that share a side with `cell`: up to four on its floor, one above and one below.
    #[inline]
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let Size { floors, rows, cols } = self.size;
        let Place { floor, row, col } = self.place(cell);
        [
            (row > 0).then(|| cell - cols),
            (col > 0).then(|| cell - 1),
            (col + 1 < cols).then_some(cell + 1),
            (row + 1 < rows).then_some(cell + cols),
            (floor > 0).then(|| cell - rows * cols),
            (floor + 1 < floors).then_some(cell + rows * cols),
        ]
        .into_iter()
        .flatten()
    }

    /// The cells on the same floor that touch `cell` only at a corner.
    pub fn diagonal_neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let Size { rows, cols, .. } = self.size;
        let Place { row, col, .. } = self.place(cell);
        [
            (row > 0 && col > 0).then(|| cell - cols - 1),
            (row > 0 && col + 1 < cols).then(|| cell - cols + 1),
            (row + 1 < rows && col > 0).then(|| cell + cols - 1),
            (row + 1 < rows && col + 1 < cols).then_some(cell + cols + 1),
        ]
        .into_iter()
        .flatten()
    }
}

impl Index<usize> for Grid {
    type Output = i32;

    #[inline]
    fn index(&self, cell: usize) -> &i32 {
        &self.values[cell]
    }
}

impl IndexMut<usize> for Grid {
    #[inline]
    fn index_mut(&mut self, cell: usize) -> &mut i32 {
        &mut self.values[cell]
    }
}
