//! The edge cases of the puzzle of two marbles: boards with the most room to roll, and the least.

use rand::seq::SliceRandom;
use talchul_core::generate::Random;
use talchul_core::level::{Board, Cell};

use crate::levels::suite::Group;
use crate::levels::suite::base_board::{SYMMETRIES, wall_in};

/// The groups for a problem whose largest board has this size.
pub(super) fn groups(rows: usize, cols: usize, random: &mut Random) -> Vec<Group> {
    let inner_rows = rows.saturating_sub(2);
    let inner_cols = cols.saturating_sub(2);

    let mut open = boards(12, (rows, cols), inner_rows * inner_cols, random);
    let mut sealed = open.split_off(8);
    for board in &mut sealed {
        let hole = board.places_of(Cell::Exit).next();
        if let Some(hole) = hole {
            wall_in(board, hole);
        }
    }

    vec![
        Group::new("sealed", sealed),
        Group::new("open", open),
        Group::new("smallest", boards(16, (3, 5), 3, random)),
        Group::new("one-line", boards(8, (3, cols), inner_cols, random)),
        Group::new("full-of-walls", boards(8, (rows, cols), 4, random)),
    ]
}

/// Returns `count` random boards, which take the rotations and reflections one after another. Only
/// the first `open_cells` cells inside the border are free of walls, and the two marbles and the
/// hole are somewhere among them.
fn boards(
    count: usize,
    (rows, cols): (usize, usize),
    open_cells: usize,
    random: &mut Random,
) -> Vec<Board> {
    let mut boards = Vec::new();
    for index in 0..count {
        let mut contents = vec![Cell::Hero, Cell::Decoy, Cell::Exit];
        contents.resize(open_cells, Cell::Floor);
        contents.shuffle(random);

        let board = Board::from_fn(rows, cols, |pos| {
            let is_inside =
                (1..rows - 1).contains(&pos.row()) && (1..cols - 1).contains(&pos.col());
            if is_inside {
                contents.pop().unwrap_or(Cell::Wall)
            } else {
                Cell::Wall
            }
        });
        boards.push(board.image(index % SYMMETRIES));
    }
    boards
}
