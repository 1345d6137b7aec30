//! Edge cases of what a statement allows: the smallest and the largest, one row and one column,
//! boards full of a symbol or without it, the longest answers, and the most to search.

use rand::seq::SliceRandom;

use super::Group;
use super::scenarios::{self, seal};
use crate::generate::Random;
use crate::level::Board;
use crate::level::{Cell, Goal, Pos};
use crate::problem::{Model, Problem};

pub(super) fn groups(problem: &Problem, random: &mut Random) -> Vec<Group> {
    let extremes =
        || [Group::new("smallest", smallest(problem)), Group::new("bare", bare(problem))];
    let mut walking = |scenarios| {
        scenarios::groups(problem, scenarios, random).into_iter().chain(extremes()).collect()
    };
    let mut groups = match problem.model {
        Some(Model::Marbles) => marbles(random),
        Some(Model::FallingWalls) => blocks(),
        Some(Model::Water) => walking(&scenarios::WATER),
        Some(Model::Keys) => walking(&scenarios::KEYS),
        None => extremes().into(),
    };
    for group in &mut groups {
        group.boards.retain(|board| problem.level_of(board).is_some());
    }
    groups
}

fn marbles(random: &mut Random) -> Vec<Group> {
    // The pieces go anywhere among the first `room` cells inside the border; the rest is `rest`.
    let mut boards = |rows: usize, cols: usize, room: usize, rest: Cell, count: usize| {
        let board = |number: usize| {
            let mut cells = vec![Cell::Hero, Cell::Decoy, Cell::Exit];
            cells.resize(room, Cell::Floor);
            cells.shuffle(random);
            let is_inside =
                |at: Pos| (1..rows - 1).contains(&at.row()) && (1..cols - 1).contains(&at.col());
            let cell = |at| if is_inside(at) { cells.pop().unwrap_or(rest) } else { Cell::Wall };
            Board::from_fn(rows, cols, cell).image(number % 8)
        };
        (0..count).map(board).collect::<Vec<_>>()
    };
    let open = boards(10, 10, 64, Cell::Floor, 12);
    let sealed = open[8..].iter().cloned().map(|mut board| {
        let hole = board.place_of(Cell::Exit);
        seal(&mut board, hole);
        board
    });
    vec![
        Group::new("sealed", sealed),
        Group::new("open", open[..8].to_vec()),
        Group::new("smallest", boards(3, 5, 3, Cell::Wall, 16)),
        Group::new("one-line", boards(3, 10, 8, Cell::Wall, 8)),
        Group::new("full-of-walls", boards(10, 10, 4, Cell::Wall, 8)),
    ]
}

fn blocks() -> Vec<Group> {
    let board = |has_block: &dyn Fn(usize, usize) -> bool| {
        Board::from_fn(8, 8, |at| match (at.row(), at.col()) {
            (7, 0) => Cell::Hero,
            (row, col) if has_block(row, col) => Cell::Block,
            (0, 7) => Cell::Exit,
            _ => Cell::Floor,
        })
    };
    // The exit stays clear, since one of the problems cannot have a block there.
    let row_with_gap = |row, gap| board(&|r, c| r == row && c != gap && (r, c) != (0, 7));
    let full = |last_row| board(&|r, c| r <= last_row && (r, c) != (0, 7));
    vec![
        Group::new("empty", [board(&|_, _| false)]),
        Group::new("full", [full(7), board(&|_, _| true), board(&|_, c| c > 0), full(5), full(0)]),
        Group::new("covered-exit", [board(&|r, c| (r, c) == (0, 7)), board(&|r, _| r == 0)]),
        Group::new("one-row", (0..8).map(|row| row_with_gap(row, 8))),
        Group::new("gap-in-reach", (0..7).map(|row| row_with_gap(row, 6 - row))),
        Group::new("gap-too-far", (1..7).map(|row| row_with_gap(row, 7 - row))),
        Group::new("one-column", (0..8).map(|col| board(&|r, c| c == col && (r, c) != (0, 7)))),
    ]
}

/// Every line of up to three cells, by turns as a row and as a column. Most are not valid.
fn smallest(problem: &Problem) -> Vec<Board> {
    let symbols = problem.legend.symbols.iter().map(|&(_, cell)| cell);
    let palette: Vec<_> = symbols.chain([Cell::Floor]).collect();
    let mut boards = Vec::new();
    for len in 1..=3 {
        for code in 0..(0..len).fold(1, |count, _| count * palette.len()) {
            let digit =
                |at: Pos| (0..at.col()).fold(code, |rest, _| rest / palette.len()) % palette.len();
            let row = Board::from_fn(1, len, |at| palette[digit(at)]);
            if problem.level_of(&row).is_some() {
                boards.push(if boards.len() % 2 == 0 { row } else { row.transposed() });
            }
        }
    }
    boards
}

/// Boards of a single symbol with no wall around, and the hero in the middle or in a corner.
fn bare(problem: &Problem) -> Vec<Board> {
    let largest = problem.sides.map_or(50, |(_, most)| most);
    let mut boards = Vec::new();
    for ground in [Cell::Floor, Cell::Wall, Cell::Water] {
        for (rows, cols) in [(3, 3), (50, 50), (1, largest), (largest, 1), (largest, largest)] {
            let mut board = Board::from_fn(rows, cols, |_| ground);
            let corner = Pos::new(rows - 1, cols - 1);
            if problem.settings().goal == Goal::Exit {
                let beside = board.neighbours(corner).next().expect("there are two cells");
                (board[beside], board[corner]) = (Cell::Exit, Cell::Hero);
            } else {
                board[Pos::new(rows / 2, cols / 2)] = Cell::Hero;
            }
            boards.push(board);
        }
    }
    boards.retain(|board| !board.has(Cell::Water) || problem.legend.symbol(Cell::Water).is_some());
    boards
}
