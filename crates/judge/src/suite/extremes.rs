//! Edge cases of what a statement allows: the smallest and the largest, one row and one column,
//! boards full of a symbol or without it, the longest answers, and the most to search.

use rand::seq::SliceRandom;

use super::base_board::with_counts;
use super::referee::Referee;
use super::scenarios::{self, seal};
use super::{BoardGenerator, Group};
use crate::model::Model;
use talchul_core::generate::Random;
use talchul_core::level::{Board, Cell, Goal, Pos};

pub(super) fn groups(generator: &mut BoardGenerator<'_>) -> Vec<Group> {
    let most = usize::MAX;
    let mut groups = match generator.model {
        Some(Model::Marbles) => {
            let size = generator.problem.nearest_size(most, most);
            let groups = marbles(size, &mut generator.random);
            fitted(generator, groups)
        }
        Some(Model::FallingWalls) => fitted(generator, blocks()),
        Some(Model::Walk | Model::Flood) | None => {
            let mut groups = scenarios::groups(generator);
            groups.push(generator.group("decided", |generator| decided(&mut generator.referee)));
            groups.push(generator.group("smallest", |generator| smallest(&mut generator.referee)));
            groups.push(generator.group("bare", bare));
            groups.push(generator.group("tiny", |generator| {
                let sizes = [(2, 2), (2, 3), (3, 2), (3, 3)]
                    .into_iter()
                    .cycle()
                    .take(16);
                sizes.filter_map(|size| generator.scattered(size)).collect()
            }));
            groups
        }
    };
    groups.push(generator.group("scattered", |generator| {
        let sizes = [(most, most), (most, 50), (50, most)];
        sizes
            .into_iter()
            .filter_map(|size| generator.scattered(size))
            .collect()
    }));
    groups
}

/// The same groups with only the boards that the statement allows.
fn fitted(generator: &mut BoardGenerator<'_>, groups: Vec<Group>) -> Vec<Group> {
    let fit_group = |Group { name, boards }| {
        generator.group(name, |generator| {
            boards
                .iter()
                .filter_map(|board| generator.referee.fit(board))
                .collect()
        })
    };
    groups.into_iter().map(fit_group).collect()
}

fn marbles((rows, cols): (usize, usize), random: &mut Random) -> Vec<Group> {
    // The pieces go anywhere among the first `room` cells inside the border; the rest is `rest`.
    let mut boards = |rows: usize, cols: usize, room: usize, rest: Cell, count: usize| {
        let board = |number: usize| {
            let mut cells = vec![Cell::Hero, Cell::Decoy, Cell::Exit];
            cells.resize(room, Cell::Floor);
            cells.shuffle(random);
            let is_inside =
                |at: Pos| (1..rows - 1).contains(&at.row()) && (1..cols - 1).contains(&at.col());
            let cell = |at| {
                if is_inside(at) {
                    cells.pop().unwrap_or(rest)
                } else {
                    Cell::Wall
                }
            };
            Board::from_fn(rows, cols, cell).image(number % 8)
        };
        (0..count).map(board).collect::<Vec<_>>()
    };
    let open = boards(
        rows,
        cols,
        rows.saturating_sub(2) * cols.saturating_sub(2),
        Cell::Floor,
        12,
    );
    let sealed = open[8..].iter().cloned().map(|mut board| {
        if let Some(hole) = { board.places_of(Cell::Exit).next() } {
            seal(&mut board, hole);
        }
        board
    });
    vec![
        Group::new("sealed", sealed),
        Group::new("open", open[..8].to_vec()),
        Group::new("smallest", boards(3, 5, 3, Cell::Wall, 16)),
        Group::new(
            "one-line",
            boards(3, cols, cols.saturating_sub(2), Cell::Wall, 8),
        ),
        Group::new("full-of-walls", boards(rows, cols, 4, Cell::Wall, 8)),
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
        Group::new(
            "full",
            [
                full(7),
                board(&|_, _| true),
                board(&|_, c| c > 0),
                full(5),
                full(0),
            ],
        ),
        Group::new(
            "covered-exit",
            [board(&|r, c| (r, c) == (0, 7)), board(&|r, _| r == 0)],
        ),
        Group::new("one-row", (0..8).map(|row| row_with_gap(row, 8))),
        Group::new("gap-in-reach", (0..7).map(|row| row_with_gap(row, 6 - row))),
        Group::new("gap-too-far", (1..7).map(|row| row_with_gap(row, 7 - row))),
        Group::new(
            "one-column",
            (0..8).map(|col| board(&|r, c| c == col && (r, c) != (0, 7))),
        ),
    ]
}

/// Boards that are won or lost before any move, in each way that the statement allows.
fn decided(referee: &mut Referee<'_>) -> Vec<Board> {
    let problem = referee.problem;
    let mut boards = Vec::new();
    for (rows, cols) in [(1, 1), (2, 2), (3, 4), (9, 9)].map(|(r, c)| problem.nearest_size(r, c)) {
        let (first, last, middle) = (
            Pos::default(),
            Pos::new(rows - 1, cols - 1),
            Pos::new(rows / 2, cols / 2),
        );
        let open = Board::filled(rows, cols, Cell::Floor);
        let patterns: [&dyn Fn(Pos) -> Cell; 7] = [
            &|_| Cell::Floor,
            &|at| if at == first { Cell::Wall } else { Cell::Floor },
            &|at| if at == last { Cell::Wall } else { Cell::Floor },
            &|at| {
                if open.is_on_border(at) {
                    Cell::Wall
                } else {
                    Cell::Floor
                }
            },
            &|_| Cell::Wall,
            &|_| Cell::Water,
            &|at| {
                if (at.row() + at.col()) % 2 == 0 {
                    Cell::Water
                } else {
                    Cell::Wall
                }
            },
        ];
        for (pattern, hero) in patterns
            .into_iter()
            .flat_map(|it| [(it, None), (it, Some(middle)), (it, Some(first))])
        {
            if referee.work.is_spent() {
                return boards;
            }
            let board = Board::from_fn(rows, cols, |at| {
                if Some(at) == hero {
                    Cell::Hero
                } else {
                    pattern(at)
                }
            });
            let level = referee
                .level_of(&board)
                .filter(|level| level.decided().is_some());
            boards.extend(
                level
                    .as_ref()
                    .map(Board::of)
                    .filter(|board| !boards.contains(board)),
            );
        }
    }
    boards
}

/// Every line of up to three cells, by turns as a row and as a column. Most are not valid.
fn smallest(referee: &mut Referee<'_>) -> Vec<Board> {
    let problem = referee.problem;
    let symbols = problem.legend.symbols.iter().map(|&(_, cell)| cell).take(8);
    let palette: Vec<_> = symbols
        .chain([Cell::Hero].into_iter().filter(|&it| problem.implies(it)))
        .collect();
    let mut boards = Vec::new();
    for len in 1..=3 {
        for code in 0..(0..len).fold(1, |count, _| count * palette.len()) {
            let digit =
                |at: Pos| (0..at.col()).fold(code, |rest, _| rest / palette.len()) % palette.len();
            let row = Board::from_fn(1, len, |at| palette[digit(at)]);
            let line = referee.fit(&if boards.len() % 2 == 0 {
                row
            } else {
                row.transposed()
            });
            boards.extend(line.filter(|line| !boards.contains(line)));
        }
    }
    boards
}

/// Boards of a single symbol with no wall around, and the hero in the middle or in a corner.
fn bare(generator: &mut BoardGenerator<'_>) -> Vec<Board> {
    let problem = generator.problem;
    let (most, mut boards) = (usize::MAX, Vec::new());
    let grounds = [Cell::Floor, Cell::Wall, Cell::Water];
    for ground in grounds
        .into_iter()
        .filter(|&it| it != Cell::Water || problem.legend.has(it))
    {
        for (rows, cols) in [(3, 3), (50, 50), (1, most), (most, 1), (most, most)] {
            if generator.is_spent() {
                return boards;
            }
            let (rows, cols) = problem.nearest_size(rows, cols);
            let mut board = Board::filled(rows, cols, ground).with(with_counts(problem, most));
            let corner = Pos::new(rows - 1, cols - 1);
            let beside = board.neighbours(corner).next();
            match beside {
                Some(beside) if problem.settings().goal != Goal::Edge => {
                    (board[beside], board[corner]) = (Cell::Exit, Cell::Hero);
                }
                _ => board[Pos::new(rows / 2, cols / 2)] = Cell::Hero,
            }
            boards.extend(generator.furnish(&board));
        }
    }
    boards
}
