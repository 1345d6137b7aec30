//! The bounds test of a learner's program, which may be wrong or incomplete.
//!
//! Both the hero's search and the water's search take their steps through a [`ProgramGrid`], so a
//! bug can be in either of them or in both.

use talchul_core::level::{Board, Cell, Pos};
use talchul_core::rules::Move;

use super::bug::{Axes, Bug, Mover, Swap};
use super::switches::Switches;

/// A cell as a program indexes it. In Python, `grid[-1]` and `grid[rows - 1]` are the same row, but
/// a step down leads to different rows from them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Index {
    pub(super) pos: Pos,
    is_row_negative: bool,
    is_col_negative: bool,
}

impl From<Pos> for Index {
    fn from(pos: Pos) -> Self {
        Self {
            pos,
            is_row_negative: false,
            is_col_negative: false,
        }
    }
}

/// A board as one search of the program sees it. `mover` says whether that is the hero's search or
/// the water's.
#[derive(Clone, Copy)]
pub(super) struct ProgramGrid<'a> {
    pub(super) board: &'a Board,
    pub(super) bugs: Switches,
    pub(super) mover: Mover,
}

impl ProgramGrid<'_> {
    /// The index that `step` leads to and the cell there, or `None` if the program treats that
    /// index as outside the board.
    #[inline]
    pub(super) fn step(self, from: Index, step: Move) -> Option<(Index, Cell)> {
        let unchecked_axes = self.bugs.find_map(|bug| match bug {
            Bug::NegativeIndex(axes, mover) if mover.includes(self.mover) => Some(axes),
            _ => None,
        });
        let to = match unchecked_axes {
            None => step.step_from(from.pos).into(),
            Some(axes) => self.step_as_in_python(from, step, axes)?,
        };

        if !self.board.contains(to.pos) || self.fails_wrong_bound(to.pos) {
            return None;
        }
        Some((to, self.board[to.pos]))
    }

    /// The index that `step` leads to in a program that lets the `unchecked` axes become negative.
    fn step_as_in_python(self, from: Index, step: Move, unchecked: Axes) -> Option<Index> {
        let (down, right) = step.offset();
        let (row, is_row_negative) = add_to_list_index(
            from.pos.row(),
            from.is_row_negative,
            down,
            self.board.rows(),
        )?;
        let (col, is_col_negative) = add_to_list_index(
            from.pos.col(),
            from.is_col_negative,
            right,
            self.board.cols(),
        )?;

        let is_rejected = match unchecked {
            Axes::Both => false,
            Axes::Rows => is_col_negative,
            Axes::Columns => is_row_negative,
        };
        if is_rejected {
            return None;
        }
        Some(Index {
            pos: Pos::new(row, col),
            is_row_negative,
            is_col_negative,
        })
    }

    /// Whether a wrong bound makes the program reject `pos`, which is on the board.
    #[inline]
    fn fails_wrong_bound(self, pos: Pos) -> bool {
        let board = self.board;
        self.bugs.any(|bug| match bug {
            Bug::LostSide(side, mover) => {
                mover.includes(self.mover) && is_on_side(board, pos, side)
            }
            Bug::Swapped(Swap::Bounds) => pos.row() >= board.cols() || pos.col() >= board.rows(),
            Bug::Swapped(Swap::RowBound) => pos.row() >= board.cols(),
            Bug::Swapped(Swap::ColumnBound) => pos.col() >= board.rows(),
            _ => false,
        })
    }
}

/// Whether `pos` is in the outermost row or column on that `side` of the board.
#[inline]
pub(super) fn is_on_side(board: &Board, pos: Pos, side: Move) -> bool {
    !board.contains(side.step_from(pos))
}

/// Adds `offset` to an index into a Python list of length `len`.
///
/// An index is given as the element that it selects, and whether it is written as a negative
/// number. The result is `None` outside the range `-len..len` that Python accepts.
fn add_to_list_index(
    element: usize,
    is_negative: bool,
    offset: i16,
    len: usize,
) -> Option<(usize, bool)> {
    // Adding `len` to the index turns Python's range into `0..2 * len`.
    let shifted = if is_negative { element } else { element + len };
    let shifted = shifted.checked_add_signed(offset.into())?;
    if shifted >= 2 * len {
        return None;
    }
    Some((shifted % len, shifted < len))
}
