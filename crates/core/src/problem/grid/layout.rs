//! The table `[input]` of a grid problem, and the meanings of the words in its header.

use serde::Deserialize;

use super::Interval;
use crate::problem::{Cases, Cells};

/// The words of a header that give the size of the grid.
pub(super) const SIZE_WORDS: [&str; 4] = ["rows", "cols", "side", "floors"];
/// The word of a header that gives the number of listed points or rectangles.
pub(super) const COUNT_WORD: &str = "count";
/// The words of a header that give a row or a column of the grid, in pairs.
pub(super) const PLACE_WORDS: [(&str, &str); 2] =
    [("start_row", "start_col"), ("exit_row", "exit_col")];

/// The layout of an input.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct GridInput {
    /// The lines of numbers above the rows, or a function's arguments after the first. It is `None`
    /// only until [`Self::with_defaults`] has run.
    header: Option<Vec<String>>,
    /// How the cells are written. It too is `None` only until [`Self::with_defaults`] has run.
    cells: Option<GridCells>,
    /// How many grids an input holds.
    pub cases: Cases,
    /// The number that the input uses for the first row and the first column: 0 or 1.
    pub first_index: usize,
    /// The order of the two numbers of a listed point.
    pub point: PointOrder,
    /// Whether an empty line follows each floor.
    pub blank_after_floor: bool,
}

impl GridInput {
    /// Fills in the fields whose defaults depend on whether a solution is a function.
    pub(super) fn with_defaults(mut self, is_function: bool, are_numbers: bool) -> Self {
        if is_function {
            self.header.get_or_insert_default();
            self.cells.get_or_insert(GridCells::Numbers);
        } else {
            self.header.get_or_insert(vec!["rows cols".into()]);
            self.cells.get_or_insert(if are_numbers {
                GridCells::Spaced
            } else {
                GridCells::Packed
            });
        }
        self
    }

    /// The lines of the header, each as a list of its words.
    pub fn header(&self) -> impl ExactSizeIterator<Item = Vec<&str>> {
        let lines = self.header.as_deref().unwrap_or_default();
        lines.iter().map(|line| line.split_whitespace().collect())
    }

    /// All the words of the header, in order.
    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        self.header().flatten()
    }

    /// Whether the header has `word`.
    pub fn has(&self, word: &str) -> bool {
        self.words().any(|own| own == word)
    }

    /// How the cells are written.
    pub fn cells(&self) -> GridCells {
        self.cells.unwrap_or(GridCells::Packed)
    }

    /// Whether an input can hold several grids.
    pub fn has_cases(&self) -> bool {
        self.cases != Cases::One
    }
}

/// How the cells of a grid are written. The first six forms are those of [`Cells`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GridCells {
    /// Each row is a line, with nothing between its cells.
    Packed,
    /// Each row is a line, with a space between its cells.
    Spaced,
    /// The cells are not written, because all of them are the background.
    None,
    /// A list of lists of numbers.
    Numbers,
    /// A list with one string for each row.
    Strings,
    /// A list of lists of characters.
    Characters,
    /// Each filled cell is a line with its two coordinates.
    Points,
    /// Each line has two corners of a filled rectangle: its first cell, and the place just beyond
    /// its last row and column.
    Rectangles,
}

impl GridCells {
    /// How the rows are written. With a list of points or rectangles, there are no rows.
    pub fn rows(self) -> Cells {
        match self {
            Self::Packed => Cells::Packed,
            Self::Spaced => Cells::Spaced,
            Self::Numbers => Cells::Numbers,
            Self::Strings => Cells::Strings,
            Self::Characters => Cells::Characters,
            Self::None | Self::Points | Self::Rectangles => Cells::None,
        }
    }

    /// Whether the input lists points or rectangles.
    pub fn is_listed(self) -> bool {
        matches!(self, Self::Points | Self::Rectangles)
    }
}

/// The order of the two numbers of a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum PointOrder {
    /// The row, and then the column.
    #[default]
    #[serde(rename = "row col")]
    RowFirst,
    /// The column, and then the row.
    #[serde(rename = "col row")]
    ColumnFirst,
}

impl PointOrder {
    /// Turns a row and a column into the order of the input. Doing it again turns them back.
    pub(super) fn arrange<T>(self, [row, col]: [T; 2]) -> [T; 2] {
        match self {
            Self::RowFirst => [row, col],
            Self::ColumnFirst => [col, row],
        }
    }
}

/// A number of the header that is not a size.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Its word in the header.
    pub name: String,
    /// Which values it can have.
    pub kind: ParameterKind,
}

/// The values that a parameter can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    /// Any number within these bounds.
    Number(Interval),
    /// Any row of the grid.
    Row,
    /// Any column of the grid.
    Column,
}
