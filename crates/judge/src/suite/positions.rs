//! Estimates of how much there is to search on a board, made without searching it.

use talchul_core::level::{Board, Cell};

/// The most positions of a board that shares its input with many others.
const LIGHT: usize = 2500;
/// Even the plainest engine of the solver gets through this many positions in a moment.
const QUICK: usize = 1 << 21;
/// The same, where a position is only a cell and a number of climbs. Those have fast engines.
const QUICK_AMONG_WALLS: usize = 1 << 24;

/// About how many positions a search can meet on `board`, if the hero is all that moves.
pub(crate) fn positions(board: &Board) -> usize {
    let mut letters = 0_u32;
    for cell in board.cells() {
        if let Cell::Key(letter) = cell {
            letters |= 1 << letter.index();
        }
    }
    board
        .area()
        .saturating_mul(1 << letters.count_ones())
        .saturating_mul(usize::from(board.settings.climbs) + 1)
        .saturating_mul(usize::from(board.settings.jumps) + 1)
}

/// As [`positions`], with the places of the decoys and the turns in which blocks fall.
fn all_positions(board: &Board) -> usize {
    let mut count = positions(board);
    for _decoy in board.places_of(Cell::Decoy) {
        count = count.saturating_mul(board.area());
    }
    if board.has(Cell::Block) {
        count = count.saturating_mul(board.rows());
    }
    count
}

/// Whether many boards like this can share one input.
pub(super) fn is_light(board: &Board) -> bool {
    all_positions(board) <= LIGHT
}

/// Whether the solver answers `board` soon, wherever its walls are.
pub(super) fn is_surely_quick(board: &Board) -> bool {
    let count = all_positions(board);
    let cells_and_climbs = board
        .area()
        .saturating_mul(usize::from(board.settings.climbs) + 1);
    count
        <= if count == cells_and_climbs {
            QUICK_AMONG_WALLS
        } else {
            QUICK
        }
}
