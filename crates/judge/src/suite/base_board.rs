//! Large boards for walking, built rather than searched for: a terrain, with the hero in a corner
//! and the way out as far from there as can be.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::referee::Referee;
use talchul_core::generate::{Random, perfect_maze};
use talchul_core::level::{Board, Cell, Goal, Letter, Pos, Settings};
use talchul_core::problem::{Field, Place, Problem};
use talchul_core::rules::{Distances, Move};

/// The most letters on one board. Each doubles what a search must see.
const MOST_LETTERS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terrain {
    Open,
    /// Open, but for a wall down the middle with a gap at its foot.
    Detour,
    Rocks,
    Maze,
    /// One corridor that winds over the whole board.
    Serpentine,
}

impl Terrain {
    pub(crate) const ALL: [Self; 5] = [
        Self::Open,
        Self::Detour,
        Self::Rocks,
        Self::Maze,
        Self::Serpentine,
    ];

    /// The corridor of a serpentine comes every `period` rows.
    fn draw(self, rows: usize, cols: usize, period: usize, random: &mut Random) -> Board {
        let is_wall = |random: &mut Random, row: usize, col: usize| match self {
            Self::Open | Self::Maze => false,
            Self::Detour => col == cols / 2 && row + 1 < rows,
            // The corner is kept clear, or the hero would often be shut in.
            Self::Rocks => row.max(col) > 3 && random.random_ratio(1, 4),
            Self::Serpentine => {
                !row.is_multiple_of(period) && col != [cols - 1, 0][row / period % 2]
            }
        };
        if self == Self::Maze {
            return perfect_maze(rows, cols, random);
        }
        Board::from_fn(rows, cols, |pos| {
            if is_wall(random, pos.row(), pos.col()) {
                Cell::Wall
            } else {
                Cell::Floor
            }
        })
    }
}

/// A board that can be won, and the cells of a shortest route from the hero to the way out.
pub(crate) struct BaseBoard {
    pub(crate) board: Board,
    pub(crate) path: Vec<Pos>,
    /// The letters that may be put on it.
    pub(crate) letters: Vec<Letter>,
}

impl BaseBoard {
    /// Where the way out is on the border, the board gets a wall all round with one gap, so it needs
    /// three cells a side.
    pub(crate) fn new(
        problem: &Problem,
        terrain: Terrain,
        (rows, cols): (usize, usize),
        settings: Settings,
        random: &mut Random,
    ) -> Option<Self> {
        let has_gap = settings.goal == Goal::Edge || problem.exit == Place::Border;
        let margin = usize::from(has_gap || problem.promises.border);
        rows.min(cols).checked_sub(2 * margin + 1)?;
        // Walls too thick to get through.
        let period = 2 + usize::from(settings.climbs) + usize::from(settings.jumps > 0);
        let inside = terrain.draw(rows - 2 * margin, cols - 2 * margin, period, random);
        let mut board = Board::from_fn(rows, cols, |pos| {
            let pos = Pos::new(
                pos.row().wrapping_sub(margin),
                pos.col().wrapping_sub(margin),
            );
            if inside.contains(pos) {
                inside[pos]
            } else {
                Cell::Wall
            }
        });
        let start = problem
            .start
            .corner(rows, cols)
            .unwrap_or(Pos::new(margin, margin));
        let path = match problem.exit.corner(rows, cols) {
            Some(exit) => connect(&mut board, start, exit),
            None => farthest(&board, start, has_gap),
        };
        board[path[path.len() - 1]] = if has_gap { Cell::Floor } else { Cell::Exit };
        board[start] = Cell::Hero;
        let mut letters: Vec<_> = problem.letters().take(MOST_LETTERS).collect();
        // The last will stand in for the exit.
        letters.truncate(
            letters
                .len()
                .saturating_sub((settings.goal == Goal::Keys).into()),
        );
        Some(Self {
            board: board.with(settings),
            path,
            letters,
        })
    }
}

/// The problem's settings with no more of a limit than it must have, and the nearest to so many
/// climbs and jumps.
pub(super) fn with_counts(problem: &Problem, count: usize) -> Settings {
    let wanted = Field::Jumps.set_in(Field::Climbs.set_in(Settings::default(), count), count);
    problem.nearest_settings(wanted, usize::MAX)
}

/// A walker's board made into one of the problem's, with all that the statement requires, if that
/// can be done.
pub(super) fn furnish(
    referee: &mut Referee<'_>,
    board: &Board,
    random: &mut Random,
) -> Option<Board> {
    let problem = referee.problem;
    let letters: Vec<_> = problem.letters().collect();
    let unused = |board: &Board| {
        letters
            .iter()
            .copied()
            .find(|&it| !board.has(Cell::Key(it)))
    };
    let spare = Cell::Key(unused(board).unwrap_or(Letter::FIRST));
    let mut board = board.mapped(|cell| match (problem.settings().goal, cell) {
        (Goal::Flood, Cell::Hero) => Cell::Water,
        (Goal::Keys, Cell::Exit) => spare,
        _ => cell,
    });
    let mut room = None;
    let mut add = |board: &mut Board, cell| {
        let room: &mut Vec<_> = room.get_or_insert_with(|| {
            let mut room: Vec<_> = board
                .places()
                .filter(|&at| matches!(board[at], Cell::Floor | Cell::Wall))
                .collect();
            room.shuffle(random);
            room.sort_by_key(|&at| board[at] == Cell::Floor);
            room
        });
        room.pop().map(|at| board[at] = cell)
    };
    let least = problem.count_of(Cell::Key(Letter::FIRST)).least;
    let keys = board
        .places()
        .filter(|&at| matches!(board[at], Cell::Key(_)))
        .take(least)
        .count();
    for _ in keys..least {
        let key = Cell::Key(unused(&board).unwrap_or(Letter::FIRST));
        add(&mut board, key)?;
    }
    for cell in [Cell::Decoy, Cell::Water, Cell::Exit] {
        let least = problem.count_of(cell).least;
        (board.places_of(cell).take(least).count()..least)
            .try_for_each(|_| add(&mut board, cell))?;
    }
    for &letter in letters.iter().filter(|_| problem.promises.paired_keys) {
        if board.has(Cell::Key(letter)) && !board.has(Cell::Door(letter)) {
            add(&mut board, Cell::Door(letter))?;
        }
    }
    referee.fit(&board)
}

/// A shortest path to `end`, after opening the way there from the nearest floor in reach.
fn connect(board: &mut Board, start: Pos, end: Pos) -> Vec<Pos> {
    let reach = |board: &Board| {
        Distances::new(board, [start], &Move::STRAIGHT, |pos, _| {
            board[pos] == Cell::Floor
        })
    };
    let before = reach(board);
    if before.steps(end).is_some() {
        return before.path_to(end);
    }
    let nearest = before
        .order
        .into_iter()
        .min_by_key(|pos| pos.distance(end))
        .unwrap_or(start);
    let between = |a: usize, b: usize| a.min(b)..=a.max(b);
    between(nearest.row(), end.row())
        .for_each(|row| board[Pos::new(row, nearest.col())] = Cell::Floor);
    between(nearest.col(), end.col()).for_each(|col| board[Pos::new(end.row(), col)] = Cell::Floor);
    reach(board).path_to(end)
}

/// A shortest path to the farthest cell of floor, or else to the farthest cell of the border.
fn farthest(board: &Board, start: Pos, to_border: bool) -> Vec<Pos> {
    let reach = Distances::new(board, [start], &Move::STRAIGHT, |pos, _| {
        board[pos] == Cell::Floor
    });
    let beyond = |&last: &Pos| {
        board
            .neighbours(last)
            .filter(|&pos| board.is_on_border(pos))
            .last()
    };
    let last = reach
        .order
        .iter()
        .rfind(|last| !to_border || beyond(last).is_some())
        .unwrap_or(&start);
    let mut path = reach.path_to(*last);
    path.extend(beyond(last).filter(|_| to_border));
    path
}
