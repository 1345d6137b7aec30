//! Estimates of how much there is to search on a board, made without searching it.
//!
//! Each estimate multiplies the sizes of the parts of a position, as if every combination of them
//! could be reached.

use talchul_core::level::{Board, Cell};

/// The most positions that a board may have if it shares its input with many others.
const MAX_POSITIONS_IN_BULK: usize = 2500;
/// Even the solver's plainest engine gets through this many positions in a moment.
const MAX_QUICK_POSITIONS: usize = 1 << 21;
/// The higher limit for positions that consist only of a cell and a number of climbs. The solver
/// has faster algorithms for those.
const MAX_QUICK_PLAIN_POSITIONS: usize = 1 << 24;

/// About how many positions a search can meet on `board`, if only the hero moves.
pub(crate) fn positions(board: &Board) -> usize {
    let mut key_mask = 0_u32;
    for cell in board.cells() {
        if let Cell::Key(letter) = cell {
            key_mask |= 1 << letter.index();
        }
    }

    cells_times_climbs(board)
        .saturating_mul(1 << key_mask.count_ones())
        .saturating_mul(usize::from(board.settings.jumps) + 1)
}

fn cells_times_climbs(board: &Board) -> usize {
    let climb_counts = usize::from(board.settings.climbs) + 1;
    board.area().saturating_mul(climb_counts)
}

/// Like [`positions`], but counts the cells of the decoys and the turns in which blocks fall too.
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

/// Whether `board` is quick enough to solve that many like it can share one input.
pub(super) fn is_quick_in_bulk(board: &Board) -> bool {
    all_positions(board) <= MAX_POSITIONS_IN_BULK
}

/// Whether the solver answers `board` soon, wherever its walls are.
pub(super) fn is_surely_quick(board: &Board) -> bool {
    let count = all_positions(board);
    if count == cells_times_climbs(board) {
        count <= MAX_QUICK_PLAIN_POSITIONS
    } else {
        count <= MAX_QUICK_POSITIONS
    }
}
