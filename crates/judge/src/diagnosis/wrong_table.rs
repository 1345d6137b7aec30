//! A table that a program printed, beside the right one. `kinds/wrong_cells.rs` finds it.

use talchul_core::grid::Size;

/// The part of two tables that lies around their first difference. Small tables are there whole.
#[derive(Clone, Debug)]
pub(crate) struct WrongTable {
    /// The size of the part.
    pub(crate) size: Size,
    /// The number of rows above the part.
    pub(crate) top: usize,
    /// The number of columns to the left of the part.
    pub(crate) left: usize,
    /// Whether the part is the whole table.
    pub(crate) is_whole: bool,
    /// The right entries of the part, in reading order.
    pub(crate) right: Vec<String>,
    /// The program's entries, in the same order.
    pub(crate) printed: Vec<String>,
    /// The indexes of the entries that differ, in order. There is at least one.
    pub(crate) wrong: Vec<usize>,
    /// How many entries differ in the whole table.
    pub(crate) wrong_in_all: usize,
}
