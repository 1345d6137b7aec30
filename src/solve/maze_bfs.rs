//! The steps of a BFS that marks each cell of a [`ByteGrid`] with the move that reached it.

use super::byte_grid::{ByteGrid, FLOOR};
use crate::base::budget::Metered;
use crate::base::narrow;
use crate::rules::Move;

/// Or-ed with a cell whose distance is wanted.
pub(super) const WATCHED: u8 = 0x40;
/// Or-ed with a cell that has been reached, times one more than the number of the move.
const CAME: u8 = 4;
pub(super) const SOURCE: u8 = 15 * CAME;
pub(super) const MARKS: u8 = SOURCE;
/// In a frontier of so few cells each step waits for the last, unless the processor guesses a branch.
pub(super) const NARROW: usize = 2;

/// Marks and queues the floor that `ways` lead to from a cell, and passes its `flags` on. Each way
/// is a number in [`Move::KING`] and its stride. Returns the queue's new `tail`.
#[inline(always)]
pub(super) fn expand<const WAYS: usize>(
    cells: &mut [u8],
    queue: &mut [u32],
    mut tail: usize,
    (from, flags): (u32, u8),
    ways: [(u8, usize); WAYS],
    is_narrow: bool,
) -> usize {
    let ways = ways
        .map(|(way, stride)| ((from as usize).wrapping_add(stride), ((way + 1) * CAME) | flags));
    if is_narrow {
        for (to, mark) in ways {
            if cells[to] & !WATCHED == FLOOR {
                cells[to] |= mark;
                (queue[tail], tail) = (narrow(to), tail + 1);
            }
        }
    } else {
        for (to, mark) in ways {
            let is_new = cells[to] & !WATCHED == FLOOR;
            cells[to] |= std::hint::select_unpredictable(is_new, mark, 0);
            (queue[tail], tail) = (narrow(to), tail + usize::from(is_new));
        }
    }
    tail
}

/// Tells `run` of each straight run of the path to `cell`, last first: its move, and how many.
#[inline]
pub(super) fn walk_back(
    bytes: &ByteGrid,
    mut cell: usize,
    mut run: impl FnMut(Move, usize) -> Metered<()>,
) -> Metered<()> {
    let (cells, strides) = (&bytes.cells[..], bytes.strides());
    while let mark = cells[cell] & MARKS
        && mark != SOURCE
    {
        let (way, mut times) = (usize::from(mark / CAME - 1), 0);
        while cells[cell] & MARKS == mark {
            (cell, times) = (cell.wrapping_sub(strides[way]), times + 1);
        }
        run(Move::KING[way], times)?;
    }
    Ok(())
}
