//! The edge cases that any problem on a grid may have.
//!
//! Problems differ in which of these boards they allow. So each group makes many boards, and keeps
//! those that meet the problem's constraints.

use talchul_core::level::{Board, Cell, Goal, Pos};

use crate::levels::suite::base_board::{settings_with_counts, walls_where};
use crate::levels::suite::{BoardGenerator, Group};

/// Only this many of the problem's symbols are used in [`shortest_lines`].
const MAX_SYMBOLS_IN_LINES: usize = 8;

pub(super) fn groups(generator: &mut BoardGenerator<'_>) -> Vec<Group> {
    vec![
        generator.group("decided", decided),
        generator.group("smallest", shortest_lines),
        generator.group("bare", uniform),
        generator.group("tiny", tiny),
    ]
}

/// Boards that are won or lost before any move, in each way that the problem allows.
fn decided(generator: &mut BoardGenerator<'_>) -> Vec<Board> {
    let mut boards = Vec::new();
    for (rows, cols) in [(1, 1), (2, 2), (3, 4), (9, 9)] {
        let (rows, cols) = generator.problem.nearest_size(rows, cols);
        let heroes = [
            None,
            Some(Pos::new(rows / 2, cols / 2)),
            Some(Pos::new(0, 0)),
        ];

        for pattern in PATTERNS {
            for hero in heroes {
                if generator.is_spent() {
                    return boards;
                }
                let mut board = pattern(rows, cols);
                if let Some(hero) = hero {
                    board[hero] = Cell::Hero;
                }

                if let Some(level) = generator.oracle.level_of(&board)
                    && level.decided().is_some()
                {
                    push_if_new(&mut boards, Board::of(&level));
                }
            }
        }
    }
    boards
}

/// The patterns that [`decided`] tries. Each is a function from the rows and the columns to a
/// board.
const PATTERNS: [fn(usize, usize) -> Board; 7] = [
    |rows, cols| Board::filled(rows, cols, Cell::Floor),
    |rows, cols| walls_where(rows, cols, |pos| pos == Pos::new(0, 0)),
    |rows, cols| walls_where(rows, cols, |pos| pos == Pos::new(rows - 1, cols - 1)),
    walls_on_border,
    |rows, cols| Board::filled(rows, cols, Cell::Wall),
    |rows, cols| Board::filled(rows, cols, Cell::Water),
    checkered_water_and_walls,
];

fn walls_on_border(rows: usize, cols: usize) -> Board {
    let open = Board::filled(rows, cols, Cell::Floor);
    walls_where(rows, cols, |pos| open.is_on_border(pos))
}

fn checkered_water_and_walls(rows: usize, cols: usize) -> Board {
    Board::from_fn(rows, cols, |pos| {
        if (pos.row() + pos.col()).is_multiple_of(2) {
            Cell::Water
        } else {
            Cell::Wall
        }
    })
}

/// Every line of up to three cells that the problem allows, alternately as a row and as a column.
fn shortest_lines(generator: &mut BoardGenerator<'_>) -> Vec<Board> {
    let problem = generator.problem;
    let legend = problem.legend.symbols.iter().take(MAX_SYMBOLS_IN_LINES);
    let mut symbols: Vec<Cell> = legend.map(|&(_, cell)| cell).collect();
    if problem.implies(Cell::Hero) {
        symbols.push(Cell::Hero);
    }

    let mut boards = Vec::new();
    let mut line_count = 1;
    for len in 1..=3 {
        line_count *= symbols.len();
        for number in 0..line_count {
            let mut line = numbered_row(number, len, &symbols);
            if boards.len() % 2 == 1 {
                line = line.transposed();
            }
            if let Some(line) = generator.oracle.fit(&line) {
                push_if_new(&mut boards, line);
            }
        }
    }
    boards
}

/// The row of `len` cells that spells `number` with the `symbols` as digits, the lowest digit
/// first.
fn numbered_row(mut number: usize, len: usize, symbols: &[Cell]) -> Board {
    Board::from_fn(1, len, |_| {
        let digit = number % symbols.len();
        number /= symbols.len();
        symbols[digit]
    })
}

/// Boards that are covered with a single symbol and have no wall around them.
fn uniform(generator: &mut BoardGenerator<'_>) -> Vec<Board> {
    const MOST: usize = usize::MAX;

    let problem = generator.problem;
    let settings = settings_with_counts(problem, MOST);
    let mut grounds = vec![Cell::Floor, Cell::Wall];
    if problem.legend.has(Cell::Water) {
        grounds.push(Cell::Water);
    }

    let mut boards = Vec::new();
    for ground in grounds {
        for (rows, cols) in [(3, 3), (50, 50), (1, MOST), (MOST, 1), (MOST, MOST)] {
            if generator.is_spent() {
                return boards;
            }
            let (rows, cols) = problem.nearest_size(rows, cols);
            let mut board = Board::filled(rows, cols, ground).with(settings);
            place_hero_and_exit(&mut board, problem.settings().goal);
            if let Some(board) = generator.fit_to_problem(&board) {
                boards.push(board);
            }
        }
    }
    boards
}

/// Puts the hero in the bottom right corner with the exit beside it. If the goal is the edge, or
/// there is no room for an exit, it puts the hero in the middle.
fn place_hero_and_exit(board: &mut Board, goal: Goal) {
    let corner = Pos::new(board.rows() - 1, board.cols() - 1);
    let middle = Pos::new(board.rows() / 2, board.cols() / 2);
    let beside_corner = board.neighbours(corner).next();
    match beside_corner {
        Some(exit) if goal != Goal::Edge => {
            board[exit] = Cell::Exit;
            board[corner] = Cell::Hero;
        }
        _ => board[middle] = Cell::Hero,
    }
}

/// Random boards with two or three cells a side.
fn tiny(generator: &mut BoardGenerator<'_>) -> Vec<Board> {
    let sizes = [(2, 2), (2, 3), (3, 2), (3, 3)].repeat(4);
    sizes
        .into_iter()
        .filter_map(|size| generator.scattered(size))
        .collect()
}

fn push_if_new(boards: &mut Vec<Board>, board: Board) {
    if !boards.contains(&board) {
        boards.push(board);
    }
}
