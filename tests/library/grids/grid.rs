//! A grid of cells, and the layouts in which the sites write one.

use std::fmt::Display;
use std::ops::{Index, IndexMut};

/// The position of a cell, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub floor: usize,
    pub row: usize,
    pub col: usize,
}

impl Place {
    /// A place in a grid that has one floor.
    pub fn new(row: usize, col: usize) -> Self {
        Self { floor: 0, row, col }
    }

    /// The fewest steps to `other` if nothing is in the way (the Manhattan distance).
    pub fn steps_to(self, other: Self) -> usize {
        self.floor.abs_diff(other.floor)
            + self.row.abs_diff(other.row)
            + self.col.abs_diff(other.col)
    }

    pub fn shares_a_side_with(self, other: Self) -> bool {
        self.steps_to(other) == 1
    }

    pub fn shares_a_side_or_corner_with(self, other: Self) -> bool {
        let rows_apart = self.row.abs_diff(other.row);
        let cols_apart = self.col.abs_diff(other.col);
        self.floor == other.floor && rows_apart.max(cols_apart) == 1
    }
}

/// The size of a grid.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub floors: usize,
    pub rows: usize,
    pub cols: usize,
}

impl Shape {
    /// The shape of a grid that has one floor.
    pub fn flat(rows: usize, cols: usize) -> Self {
        Self {
            floors: 1,
            rows,
            cols,
        }
    }

    /// Every place, floor by floor and row by row.
    pub fn places(self) -> Vec<Place> {
        let mut places = Vec::new();
        for floor in 0..self.floors {
            for row in 0..self.rows {
                for col in 0..self.cols {
                    places.push(Place { floor, row, col });
                }
            }
        }
        places
    }

    /// Every ordered pair of places that `are_related`. Trying all pairs needs no table of
    /// directions and no check of bounds, which are where a search tends to go wrong.
    pub fn pairs(self, are_related: impl Fn(Place, Place) -> bool) -> Vec<(Place, Place)> {
        let places = self.places();
        let mut pairs = Vec::new();
        for &from in &places {
            for &to in &places {
                if are_related(from, to) {
                    pairs.push((from, to));
                }
            }
        }
        pairs
    }

    /// Every ordered pair of places that share a side.
    pub fn sides(self) -> Vec<(Place, Place)> {
        self.pairs(Place::shares_a_side_with)
    }

    pub fn is_on_border(self, at: Place) -> bool {
        at.row == 0 || at.col == 0 || at.row == self.rows - 1 || at.col == self.cols - 1
    }

    pub fn bottom_right(self) -> Place {
        Place::new(self.rows - 1, self.cols - 1)
    }

    fn index_of(self, at: Place) -> usize {
        (at.floor * self.rows + at.row) * self.cols + at.col
    }
}

/// A value for each place of a shape.
#[derive(Clone, Debug)]
pub struct Grid<T> {
    pub shape: Shape,
    pub cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn from_fn(shape: Shape, cell_at: impl FnMut(Place) -> T) -> Self {
        let cells = shape.places().into_iter().map(cell_at).collect();
        Self { shape, cells }
    }

    pub fn filled(shape: Shape, cell: T) -> Self {
        Self::from_fn(shape, |_| cell)
    }

    pub fn map<U: Copy>(&self, convert: impl Fn(T) -> U) -> Grid<U> {
        Grid::from_fn(self.shape, |at| convert(self[at]))
    }

    /// The places that hold `cell`, floor by floor and row by row.
    pub fn places_of(&self, cell: T) -> Vec<Place>
    where
        T: PartialEq,
    {
        let mut places = self.shape.places();
        places.retain(|&at| self[at] == cell);
        places
    }
}

impl<T: Display> Grid<T> {
    /// The text of each row, with `separator` between its cells.
    pub fn row_texts(&self, separator: &str) -> Vec<String> {
        let rows = self.cells.chunks(self.shape.cols);
        rows.map(|row| joined(row, separator)).collect()
    }

    /// A line for each row, with nothing between the cells.
    pub fn packed(&self) -> String {
        lines(&self.row_texts(""))
    }

    /// A line for each row, with a space between the cells.
    pub fn spaced(&self) -> String {
        lines(&self.row_texts(" "))
    }

    /// One line that holds a JSON list of lists.
    pub fn json(&self) -> String {
        format!("[[{}]]\n", self.row_texts(",").join("],["))
    }
}

impl<T> Index<Place> for Grid<T> {
    type Output = T;

    fn index(&self, at: Place) -> &T {
        &self.cells[self.shape.index_of(at)]
    }
}

impl<T> IndexMut<Place> for Grid<T> {
    fn index_mut(&mut self, at: Place) -> &mut T {
        &mut self.cells[self.shape.index_of(at)]
    }
}

/// The `items`, with `separator` between them.
pub fn joined(items: &[impl Display], separator: &str) -> String {
    let texts: Vec<String> = items.iter().map(ToString::to_string).collect();
    texts.join(separator)
}

/// Each of the `items` on a line of its own.
pub fn lines(items: &[impl Display]) -> String {
    items.iter().map(|item| item.to_string() + "\n").collect()
}
