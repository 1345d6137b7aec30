//! A program's table of distances, beside the right one. `kinds/distances.rs` measures it.
//!
//! The program's distance to a cell is the answer that it gives when that cell is the exit.

use talchul_core::level::Pos;
use talchul_core::problem::Score;
use talchul_core::rules::Move;

/// The program's answer for each cell of a board, with the right answers.
#[derive(Clone, Debug)]
pub(crate) struct DistanceTable {
    pub(crate) method: TableMethod,
    pub(crate) entries: Vec<TableEntry>,
    /// The index of the wrong entry to show: the one that a search would reach first. For
    /// [`TableMethod::StartAlongRoute`] it is the wrong position nearest to the end of the route.
    pub(crate) first_wrong: usize,
}

/// How the program was asked about each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableMethod {
    /// The exit was moved to the cell.
    MoveExit,
    /// The board was cut off after the cell, for an exit that is always at the bottom right.
    CutBoard,
    /// For marbles: the program was started from each position along the right route. The move is
    /// the one that the route makes from the last position that got a wrong answer.
    StartAlongRoute(Move),
}

/// The right answer and the program's answer for one cell.
#[derive(Clone, Debug)]
pub(crate) struct TableEntry {
    pub(crate) pos: Pos,
    pub(crate) right: Score,
    /// The program's answer. It is `None` if the program crashed or printed something else.
    pub(crate) printed: Option<Score>,
}

impl TableEntry {
    pub(crate) fn is_wrong(&self) -> bool {
        self.printed != Some(self.right)
    }
}
