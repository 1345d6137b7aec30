//! The edge cases of the puzzle of falling walls: whole rows and columns of falling walls (blocks)
//! on a board of 8 x 8.
//!
//! The hero starts at the bottom left, and the exit is at the top right. Most of these boards keep
//! the exit clear, since one of the problems cannot have a block there.

use talchul_core::level::{Board, Cell};

use crate::levels::suite::Group;

const SIDE: usize = 8;
/// The index of the bottom row, and of the rightmost column.
const LAST: usize = SIDE - 1;
const START: (usize, usize) = (LAST, 0);
const EXIT: (usize, usize) = (0, LAST);

pub(super) fn groups() -> Vec<Group> {
    let full = [
        full_down_to(LAST),
        blocks_where(&|_, _| true),
        blocks_where(&|_, col| col > 0),
        full_down_to(5),
        full_down_to(0),
    ];
    let covered_exit = [
        blocks_where(&|row, col| (row, col) == EXIT),
        blocks_where(&|row, _| row == 0),
    ];
    // In the first group, the hero has just enough time to reach the gap before the row lands. In
    // the second group, the gap is one column too far.
    let gaps_in_reach = (0..LAST).map(|row| row_with_gap(row, LAST - 1 - row));
    let gaps_too_far = (1..LAST).map(|row| row_with_gap(row, LAST - row));

    vec![
        Group::new("empty", [blocks_where(&|_, _| false)]),
        Group::new("full", full),
        Group::new("covered-exit", covered_exit),
        Group::new("one-row", (0..SIDE).map(whole_row)),
        Group::new("gap-in-reach", gaps_in_reach),
        Group::new("gap-too-far", gaps_too_far),
        Group::new("one-column", (0..SIDE).map(whole_column)),
    ]
}

fn full_down_to(last_row: usize) -> Board {
    blocks_sparing_exit(&|row, _| row <= last_row)
}

fn whole_row(blocked_row: usize) -> Board {
    blocks_sparing_exit(&|row, _| row == blocked_row)
}

fn whole_column(blocked_col: usize) -> Board {
    blocks_sparing_exit(&|_, col| col == blocked_col)
}

fn row_with_gap(blocked_row: usize, gap: usize) -> Board {
    blocks_sparing_exit(&|row, col| row == blocked_row && col != gap)
}

fn blocks_sparing_exit(has_block: &dyn Fn(usize, usize) -> bool) -> Board {
    blocks_where(&|row, col| (row, col) != EXIT && has_block(row, col))
}

/// A board with a block on each row and column for which `has_block` holds, except on the start.
fn blocks_where(has_block: &dyn Fn(usize, usize) -> bool) -> Board {
    Board::from_fn(SIDE, SIDE, |pos| match (pos.row(), pos.col()) {
        START => Cell::Hero,
        (row, col) if has_block(row, col) => Cell::Block,
        EXIT => Cell::Exit,
        _ => Cell::Floor,
    })
}
