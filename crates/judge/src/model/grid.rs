//! A board as a program indexes it: with bounds that may be wrong, or missing.

use super::bug::{Bug, Bugs, Mover, Swap};
use talchul_core::level::{Board, Cell, Pos};
use talchul_core::rules::Move;

/// A cell, and whether its row and its column are indexed from the end.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Index {
    pub(super) pos: Pos,
    is_negative: [bool; 2],
}

impl From<Pos> for Index {
    fn from(pos: Pos) -> Self {
        Self {
            pos,
            is_negative: [false; 2],
        }
    }
}

/// The board of one mover.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    pub(super) board: &'a Board,
    pub(super) bugs: Bugs,
    pub(super) mover: Mover,
}

impl Grid<'_> {
    /// Where `step` leads and what is there, if the program takes that to be on the board.
    #[inline]
    pub(super) fn step(self, from: Index, step: Move) -> Option<(Index, Cell)> {
        let Self { board, bugs, mover } = self;
        let may_be_negative = bugs.find(|bug| match bug {
            Bug::NegativeIndex {
                rows,
                cols,
                mover: who,
            } if who.includes(mover) => Some([rows, cols]),
            _ => None,
        });
        let to = match may_be_negative {
            None => step.step_from(from.pos).into(),
            Some([rows, cols]) => {
                let ([is_above, is_left], (down, right)) = (from.is_negative, step.offset());
                let (row, is_above) = wrapped(from.pos.row(), is_above, down, board.rows())?;
                let (col, is_left) = wrapped(from.pos.col(), is_left, right, board.cols())?;
                ((rows || !is_above) && (cols || !is_left)).then_some(())?;
                Index {
                    pos: Pos::new(row, col),
                    is_negative: [is_above, is_left],
                }
            }
        };
        let (is_too_low, is_too_far) = (to.pos.row() >= board.cols(), || {
            to.pos.col() >= board.rows()
        });
        let is_lost = |bug| match bug {
            Bug::LostSide(side, who) => {
                who.includes(mover) && !board.contains(side.step_from(to.pos))
            }
            Bug::Swapped(Swap::Bounds) => is_too_low || is_too_far(),
            Bug::Swapped(Swap::RowBound) => is_too_low,
            Bug::Swapped(Swap::ColumnBound) => is_too_far(),
            _ => false,
        };
        (board.contains(to.pos) && !bugs.any(is_lost)).then(|| (to, board[to.pos]))
    }
}

/// An index moved by `offset` as in Python, and whether it is then negative.
fn wrapped(index: usize, is_negative: bool, offset: i16, len: usize) -> Option<(usize, bool)> {
    let from_least =
        (index + if is_negative { 0 } else { len }).checked_add_signed(offset.into())?;
    (from_least < 2 * len).then_some((from_least % len, from_least < len))
}
