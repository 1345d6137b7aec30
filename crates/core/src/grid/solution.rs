//! What a question returns: the answer, and the working that a picture shows.

use super::{Grid, Regions};

/// The answer to one case, before it is written as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// There is no answer, for example because a cell cannot be reached. Each problem has its own
    /// text for this, such as `-1`.
    None,
    /// One number.
    Number(i64),
    /// Numbers on one line, or the list that a function returns.
    List(Vec<i64>),
    /// Lines of numbers, which may differ in length.
    Lines(Vec<Vec<i64>>),
    /// A number for each cell of the grid, row by row.
    Table(Vec<Vec<i64>>),
}

impl Answer {
    /// The answer that is a number of things.
    pub(super) fn count(count: usize) -> Self {
        Self::Number(as_number(count))
    }

    /// The answer that is a number if there is one.
    pub(super) fn optional(number: Option<i64>) -> Self {
        number.map_or(Self::None, Self::Number)
    }

    /// The table that has `number_of(cell)` for each cell of `grid`.
    pub fn table(grid: &Grid, number_of: impl Fn(usize) -> i64) -> Self {
        let cols = grid.size().cols;
        let mut rows = Vec::new();
        for first_cell in grid.cells().step_by(cols) {
            rows.push((first_cell..first_cell + cols).map(&number_of).collect());
        }
        Self::Table(rows)
    }
}

/// Converts a number of cells or regions to the type of an answer's numbers.
pub(super) fn as_number(count: usize) -> i64 {
    i64::try_from(count).expect("a grid has far fewer cells than that")
}

/// An answer, with the working that led to it. A question leaves empty what it has no use for.
#[derive(Clone, Debug)]
pub struct Solution {
    /// What the problem asks for.
    pub answer: Answer,
    /// The regions. A picture gives each its own colour.
    pub regions: Regions,
    /// A distance, a cost or a time for each cell that has one. A picture writes it in the cell.
    pub numbers: Vec<Option<i64>>,
    /// The cells that a picture outlines.
    pub outlined: Vec<usize>,
}

impl Solution {
    /// A solution with no working.
    pub fn new(answer: Answer) -> Self {
        Self {
            answer,
            regions: Regions::default(),
            numbers: Vec::new(),
            outlined: Vec::new(),
        }
    }

    pub(super) fn with_regions(self, regions: Regions) -> Self {
        Self { regions, ..self }
    }

    pub(super) fn with_numbers(self, numbers: Vec<Option<i64>>) -> Self {
        Self { numbers, ..self }
    }

    pub(super) fn with_outlined(self, outlined: Vec<usize>) -> Self {
        Self { outlined, ..self }
    }
}
