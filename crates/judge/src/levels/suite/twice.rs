//! Boards on which the route meets the same symbol twice.
//!
//! A program may handle only the first meeting correctly: it may use up a key at the first door, or
//! add a key to its mask again. So this group takes boards whose answer depends on a symbol, and
//! doubles the row or column that holds the symbol.

use talchul_core::level::{Board, Cell, Pos};
use talchul_core::problem::Problem;

use super::{BoardGenerator, Group};
use crate::problem::MAX_SMALL_CELLS;

const BOARDS_PER_SYMBOL: usize = 2;
/// Only this many of the problem's letters get boards.
const MAX_LETTERS: usize = 6;

/// The group that is made from the smallest suitable boards of the `earlier` groups.
pub(super) fn group(generator: &mut BoardGenerator<'_>, earlier: &[Group]) -> Group {
    generator.begin_group();
    let mut small_boards: Vec<&Board> = earlier
        .iter()
        .flat_map(|group| &group.boards)
        .filter(|board| board.area() <= MAX_SMALL_CELLS)
        .collect();
    small_boards.sort_by_key(|board| board.size());

    let mut boards = Vec::new();
    for symbol in symbols(generator.problem) {
        let wanted = boards.len() + BOARDS_PER_SYMBOL;
        for board in small_boards.iter().filter(|board| board.has(symbol)) {
            if boards.len() == wanted || generator.is_spent() {
                break;
            }
            if answer_depends_on(symbol, board, generator)
                && let Some(board) = generator.oracle.fit(&doubled(board, symbol))
            {
                boards.push(board);
            }
        }
    }
    Group::new("twice", boards)
}

/// The symbols that are worth doubling.
fn symbols(problem: &Problem) -> Vec<Cell> {
    let mut symbols = Vec::new();
    for letter in problem.letters().take(MAX_LETTERS) {
        symbols.extend([Cell::Key(letter), Cell::Door(letter)]);
    }
    symbols.extend([Cell::Wall, Cell::Water, Cell::Block]);
    symbols
}

/// Whether the answer changes if every `symbol` on the board is replaced by floor.
fn answer_depends_on(symbol: Cell, board: &Board, generator: &mut BoardGenerator<'_>) -> bool {
    let without = board.mapped(|cell| if cell == symbol { Cell::Floor } else { cell });
    generator.right_answer(board) != generator.right_answer(&without)
}

/// The board with a second copy of the column that holds the first `symbol`. If the board is taller
/// than wide, the row is copied instead. The copy has floor in place of any piece or exit.
fn doubled(board: &Board, symbol: Cell) -> Board {
    if board.rows() > board.cols() {
        return doubled(&board.transposed(), symbol).transposed();
    }

    let copy_col = board.place_of(symbol).col() + 1;
    let wider = Board::from_fn(board.rows(), board.cols() + 1, |pos| {
        if pos.col() < copy_col {
            return board[pos];
        }
        match board[Pos::new(pos.row(), pos.col() - 1)] {
            Cell::Hero | Cell::Decoy | Cell::Exit if pos.col() == copy_col => Cell::Floor,
            cell => cell,
        }
    });
    wider.with(board.settings)
}
