//! Large boards for a piece that walks, which are built directly and not searched for.
//!
//! A base board is a pattern of walls (a [`Terrain`]) with the hero in a corner, and the way out as
//! far from there as possible. The way out is an exit, or a gap in the border. Callers then change
//! the board for their own test, and [`add_required_symbols`] adds what the problem requires.

use rand::RngExt;
use rand::seq::SliceRandom;
use talchul_core::generate::{Random, perfect_maze};
use talchul_core::level::{Board, Cell, Goal, Letter, Pos, Settings};
use talchul_core::problem::{Field, Place, Problem};
use talchul_core::rules::{Distances, Move};

/// The most key letters on one board. Each letter doubles the positions that a search must see.
const MAX_LETTERS: usize = 10;

/// The number of rotations and reflections of a board, which [`Board::image`] numbers from 0.
pub(super) const SYMMETRIES: usize = 8;

/// A pattern of walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Terrain {
    /// No walls.
    Open,
    /// One wall down the middle, with a gap in the bottom row.
    Detour,
    /// Walls on a random quarter of the cells.
    Rocks,
    /// A perfect maze, in which there is one path between any two cells.
    Maze,
    /// One corridor that winds over the whole board.
    Serpentine,
}

impl Terrain {
    pub(super) const ALL: [Self; 5] = [
        Self::Open,
        Self::Detour,
        Self::Rocks,
        Self::Maze,
        Self::Serpentine,
    ];

    /// A board of floor and walls. A serpentine's walls are too thick for the climbs and jumps of
    /// `settings` to get through.
    fn draw(self, rows: usize, cols: usize, settings: Settings, random: &mut Random) -> Board {
        match self {
            Self::Open => Board::filled(rows, cols, Cell::Floor),
            Self::Detour => walls_where(rows, cols, |pos| {
                pos.col() == cols / 2 && pos.row() + 1 < rows
            }),
            Self::Rocks => walls_where(rows, cols, |pos| {
                // The corner is kept clear, or the hero would often be shut in.
                let is_near_start = pos.row().max(pos.col()) <= 3;
                !is_near_start && random.random_ratio(1, 4)
            }),
            Self::Maze => perfect_maze(rows, cols, random),
            Self::Serpentine => {
                let mut thickness = 1 + usize::from(settings.climbs);
                if settings.jumps > 0 {
                    thickness += 1;
                }
                serpentine(rows, cols, thickness)
            }
        }
    }
}

/// Rows of floor between walls of this `thickness`, joined alternately at the right end and at the
/// left end.
fn serpentine(rows: usize, cols: usize, thickness: usize) -> Board {
    let period = thickness + 1;
    walls_where(rows, cols, |pos| {
        let turns_at_right = (pos.row() / period).is_multiple_of(2);
        let joining_col = if turns_at_right { cols - 1 } else { 0 };
        !pos.row().is_multiple_of(period) && pos.col() != joining_col
    })
}

/// A board with a wall wherever `is_wall` holds, and floor elsewhere.
pub(super) fn walls_where(rows: usize, cols: usize, is_wall: impl FnMut(Pos) -> bool) -> Board {
    let mut board = Board::filled(rows, cols, Cell::Floor);
    cover_floor(&mut board, Cell::Wall, is_wall);
    board
}

/// Puts `cell` on each cell of floor for which `is_covered` holds.
pub(super) fn cover_floor(board: &mut Board, cell: Cell, mut is_covered: impl FnMut(Pos) -> bool) {
    board.paint_floor(|pos| if is_covered(pos) { cell } else { Cell::Floor });
}

/// Puts walls on the floor next to `pos`.
pub(super) fn wall_in(board: &mut Board, pos: Pos) {
    let neighbours: Vec<Pos> = board.neighbours(pos).collect();
    for neighbour in neighbours {
        if board[neighbour] == Cell::Floor {
            board[neighbour] = Cell::Wall;
        }
    }
}

/// A board that can be won, with a shortest route through it.
pub(super) struct BaseBoard {
    pub(super) board: Board,
    /// The cells of a shortest route, from the hero to the way out. It is never empty.
    pub(super) path: Vec<Pos>,
    /// The letters that may be put on the board as keys and doors.
    pub(super) letters: Vec<Letter>,
}

impl BaseBoard {
    /// Builds a base board of this size.
    ///
    /// If the way out is on the border, the board gets a wall all round with one gap. A board that
    /// needs such a wall must have three cells a side, or the result is `None`.
    pub(super) fn new(
        problem: &Problem,
        terrain: Terrain,
        (rows, cols): (usize, usize),
        settings: Settings,
        random: &mut Random,
    ) -> Option<Self> {
        let exits_by_gap = settings.goal == Goal::Edge || problem.exit == Place::Border;
        let (mut board, first_inner_cell) = if exits_by_gap || problem.promises.border {
            if rows.min(cols) < 3 {
                return None;
            }
            let inside = terrain.draw(rows - 2, cols - 2, settings, random);
            (with_wall_around(&inside), Pos::new(1, 1))
        } else {
            (terrain.draw(rows, cols, settings, random), Pos::new(0, 0))
        };

        let start = problem.start.corner(rows, cols).unwrap_or(first_inner_cell);
        let path = match problem.exit.corner(rows, cols) {
            Some(exit) => dig_path(&mut board, start, exit),
            None if exits_by_gap => path_to_farthest_border(&board, start),
            None => path_to_farthest_floor(&board, start),
        };
        let way_out = path[path.len() - 1];
        board[way_out] = if exits_by_gap {
            Cell::Floor
        } else {
            Cell::Exit
        };
        board[start] = Cell::Hero;

        let mut letters: Vec<Letter> = problem.letters().take(MAX_LETTERS).collect();
        if settings.goal == Goal::Keys {
            // `add_required_symbols` needs an unused letter for the key that replaces the exit.
            letters.pop();
        }
        Some(Self {
            board: board.with(settings),
            path,
            letters,
        })
    }

    /// The last cell of the path: the exit, or the gap in the border.
    pub(super) fn way_out(&self) -> Pos {
        self.path[self.path.len() - 1]
    }
}

fn with_wall_around(inside: &Board) -> Board {
    let mut board = Board::filled(inside.rows() + 2, inside.cols() + 2, Cell::Wall);
    for pos in inside.places() {
        board[Pos::new(pos.row() + 1, pos.col() + 1)] = inside[pos];
    }
    board
}

/// The distance from `start` of each cell that can be reached over floor.
pub(super) fn distances_over_floor(board: &Board, start: Pos) -> Distances {
    Distances::new(board, [start], &Move::STRAIGHT, |pos, _| {
        board[pos] == Cell::Floor
    })
}

/// A shortest path to `end`. If there is none, walls are removed between `end` and the nearest
/// floor that can be reached.
fn dig_path(board: &mut Board, start: Pos, end: Pos) -> Vec<Pos> {
    let distances = distances_over_floor(board, start);
    if distances.steps(end).is_some() {
        return distances.path_to(end);
    }

    let reached = distances.order.into_iter();
    let nearest = reached.min_by_key(|pos| pos.distance(end)).unwrap_or(start);
    let between = |a: usize, b: usize| a.min(b)..=a.max(b);
    for row in between(nearest.row(), end.row()) {
        board[Pos::new(row, nearest.col())] = Cell::Floor;
    }
    for col in between(nearest.col(), end.col()) {
        board[Pos::new(end.row(), col)] = Cell::Floor;
    }
    distances_over_floor(board, start).path_to(end)
}

fn path_to_farthest_floor(board: &Board, start: Pos) -> Vec<Pos> {
    let distances = distances_over_floor(board, start);
    let farthest = distances.order.last().copied().unwrap_or(start);
    distances.path_to(farthest)
}

/// A shortest path to the farthest cell of the border that is next to reachable floor.
fn path_to_farthest_border(board: &Board, start: Pos) -> Vec<Pos> {
    let distances = distances_over_floor(board, start);
    for &floor in distances.order.iter().rev() {
        let border = board
            .neighbours(floor)
            .filter(|&pos| board.is_on_border(pos));
        if let Some(gap) = border.last() {
            let mut path = distances.path_to(floor);
            path.push(gap);
            return path;
        }
    }
    vec![start]
}

/// The problem's settings with the highest limit on moves that it allows, and with the numbers of
/// climbs and jumps that are nearest to `count`.
pub(super) fn settings_with_counts(problem: &Problem, count: usize) -> Settings {
    let mut wanted = Settings::default();
    wanted = Field::Climbs.set_in(wanted, count);
    wanted = Field::Jumps.set_in(wanted, count);
    problem.nearest_settings(wanted, usize::MAX)
}

/// The [image](Board::image) of `board` under a `symmetry`, leaving out any flip that would move a
/// start or an exit which the problem fixes in a corner.
pub(super) fn mirrored(problem: &Problem, board: &Board, symmetry: usize) -> Board {
    // A symmetry is a bit mask of two flips and a transposition.
    const TRANSPOSITION: usize = 0b100;
    const ALL_BITS: usize = 0b111;

    // Transposing leaves the top left and the bottom right corner in place. It swaps the other two
    // corners, and a flip moves every corner.
    let allowed_bits = |place| match place {
        Place::Corner(corner) if corner.is_bottom == corner.is_right => TRANSPOSITION,
        Place::Corner(_) => 0,
        Place::Marked | Place::Given | Place::Border => ALL_BITS,
    };
    board.image(symmetry & allowed_bits(problem.start) & allowed_bits(problem.exit))
}

/// Adapts a board with a hero and an exit to the problem's goal, and adds the least numbers of
/// symbols that the problem promises. The result is `None` if there is no room for them.
pub(super) fn add_required_symbols(
    problem: &Problem,
    board: &Board,
    random: &mut Random,
) -> Option<Board> {
    let spare_key = unused_key(problem, board);
    let board = board.mapped(|cell| match (problem.settings().goal, cell) {
        (Goal::Flood, Cell::Hero) => Cell::Water,
        (Goal::Keys, Cell::Exit) => spare_key,
        _ => cell,
    });
    let mut placer = RandomPlacer {
        board,
        random,
        free_cells: None,
    };

    let least_keys = problem.count_of(Cell::Key(Letter::FIRST)).least;
    let cells = placer.board.cells().iter();
    let keys = cells.filter(|cell| matches!(cell, Cell::Key(_)));
    for _ in keys.take(least_keys).count()..least_keys {
        placer.place(unused_key(problem, &placer.board))?;
    }

    for symbol in [Cell::Decoy, Cell::Water, Cell::Exit] {
        let least = problem.count_of(symbol).least;
        let present = placer.board.places_of(symbol).take(least).count();
        for _ in present..least {
            placer.place(symbol)?;
        }
    }

    if problem.promises.paired_keys {
        for letter in problem.letters() {
            if placer.board.has(Cell::Key(letter)) && !placer.board.has(Cell::Door(letter)) {
                placer.place(Cell::Door(letter))?;
            }
        }
    }
    Some(placer.board)
}

/// The problem's first key that is not on `board`, or its very first key if all are there.
fn unused_key(problem: &Problem, board: &Board) -> Cell {
    let unused = problem
        .letters()
        .map(Cell::Key)
        .find(|&key| !board.has(key));
    unused.unwrap_or(Cell::Key(Letter::FIRST))
}

/// Puts symbols on random cells of floor, and on walls once the floor has run out.
struct RandomPlacer<'a> {
    board: Board,
    random: &'a mut Random,
    /// The cells that are left, with the next one last. Most boards need no further symbol, so the
    /// list is made only on first use.
    free_cells: Option<Vec<Pos>>,
}

impl RandomPlacer<'_> {
    /// Places `symbol`, and returns its cell. The result is `None` if no cell is left.
    fn place(&mut self, symbol: Cell) -> Option<Pos> {
        let board = &mut self.board;
        let free_cells = self.free_cells.get_or_insert_with(|| {
            let mut cells: Vec<Pos> = board
                .places()
                .filter(|&pos| matches!(board[pos], Cell::Floor | Cell::Wall))
                .collect();
            cells.shuffle(self.random);
            cells.sort_by_key(|&pos| board[pos] == Cell::Floor);
            cells
        });

        let pos = free_cells.pop()?;
        board[pos] = symbol;
        Some(pos)
    }
}
