//! The edges of what a statement allows: the smallest and the largest, one row and one column,
//! boards full of a symbol or without it, the longest answers, and the most to search.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Group;
use super::course::{Course, Terrain};
use crate::generate::Random;
use crate::judge::board::Board;
use crate::level::{Cell, Goal, Letter, Motion, Pos};
use crate::problem::Problem;

pub(super) fn groups(problem: &Problem, random: &mut Random) -> Vec<Group> {
    let mut groups = match problem.settings().motion {
        Motion::Tilt => marbles(random),
        Motion::King => blocks(),
        Motion::Walk => walks(problem, random),
    };
    for group in &mut groups {
        group.boards.retain(|board| board.level(problem).is_some());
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

/// What is done to a course.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dressing {
    Plain,
    /// The way out is walled off, so a search must see everything.
    Sealed,
    /// Water starts right behind the hero.
    Chased,
    /// The route is walled in, and one source fills all the rest while the hero walks.
    Spring,
    /// The route is walled in, and all the rest is water.
    Lake,
    /// As a lake, with the wall broken in one place, so that one source among many decides.
    Leak,
    /// Each key lies behind the door of the one before, at the other end of the route.
    Relay,
    /// All the keys lie in the open and the exit is walled off: every set of keys, everywhere.
    SealedKeys,
    FullOfKeys,
    FullOfDoors,
    FullOfExits,
}

fn walks(problem: &Problem, random: &mut Random) -> Vec<Group> {
    use Dressing::{
        Chased, FullOfDoors, FullOfExits, FullOfKeys, Lake, Leak, Plain, Relay, Sealed, SealedKeys,
        Spring,
    };
    let mut dressings = vec![(Plain, "far-exit"), (Sealed, "sealed")];
    if problem.spelling.letters == 0 {
        dressings.extend([(Chased, "chased"), (Spring, "spring"), (Lake, "lake"), (Leak, "leak")]);
    } else {
        dressings.extend([
            (Relay, "relay"),
            (SealedKeys, "sealed-keys"),
            (FullOfKeys, "full-of-keys"),
        ]);
        dressings.extend([(FullOfDoors, "full-of-doors"), (FullOfExits, "full-of-exits")]);
    }
    let largest = problem.sides.map_or(50, |(_, most)| most);
    let thinnest = if problem.settings().goal == Goal::Edge { 3 } else { 1 };
    let mut groups =
        vec![Group::new("smallest", smallest(problem)), Group::new("bare", bare(problem, largest))];
    for (nth, (dressing, name)) in dressings.into_iter().enumerate() {
        let mut plans =
            vec![(Terrain::Open, 10, 10), (Terrain::Open, 50, 50), (Terrain::Open, 20, 25)];
        plans.extend([(Terrain::Open, thinnest, largest), (Terrain::Open, largest, thinnest)]);
        plans.extend(Terrain::ALL[1..].iter().map(|&terrain| (terrain, 50, 50)));
        if largest > 50 {
            plans.push((Terrain::Open, largest, largest));
            match dressing {
                Plain => plans.push((Terrain::Rocks, largest, largest)),
                Chased => plans.push((Terrain::Serpent, largest, largest)),
                _ => {}
            }
        }
        let boards = plans.into_iter().enumerate().map(|(plan, (terrain, rows, cols))| {
            let course = Course::new(problem, terrain, rows, cols, random);
            // The transposes are left to boards that are square, to keep both thin ones.
            let images = if rows == cols { 8 } else { 4 };
            dress(course, dressing, problem, random).image((3 * nth + plan) % images)
        });
        groups.push(Group::new(name, boards));
    }
    groups
}

fn dress(
    Course { mut board, path }: Course,
    dressing: Dressing,
    problem: &Problem,
    random: &mut Random,
) -> Board {
    let last = path.len() - 1;
    let letters = (0..problem.spelling.letters).map(Letter::from_index);
    let mut any_letter = || Letter::from_index(random.random_range(..problem.spelling.letters));
    match dressing {
        Dressing::Sealed => seal(&mut board, path[last]),
        Dressing::Chased => (board[path[0]], board[path[1]]) = (Cell::Water, Cell::Hero),
        Dressing::Spring | Dressing::Lake | Dressing::Leak => {
            flood_around(&mut board, &path, dressing);
        }
        Dressing::Relay if last >= 14 => {
            (board[path[0]], board[path[last]], board[path[last / 2]]) =
                (Cell::Floor, Cell::Floor, Cell::Hero);
            let (mut near, mut far) = (path[..7].iter().rev(), path[last - 5..].iter());
            let stops = letters.flat_map(|letter| [Cell::Key(letter), Cell::Door(letter)]);
            for (nth, cell) in stops.chain([Cell::Exit]).enumerate() {
                // A door and the next key lie side by side, at alternate ends.
                let end = if nth.div_ceil(2) % 2 == 0 { near.next() } else { far.next() };
                board[*end.expect("thirteen stops fit")] = cell;
            }
        }
        Dressing::Plain | Dressing::Relay => {}
        Dressing::SealedKeys => {
            seal(&mut board, path[last]);
            let mut floor: Vec<_> = board.places_of(Cell::Floor).collect();
            floor.shuffle(random);
            floor.into_iter().zip(letters).for_each(|(pos, letter)| board[pos] = Cell::Key(letter));
        }
        Dressing::FullOfKeys => board.fill(|_| Cell::Key(any_letter())),
        Dressing::FullOfDoors => {
            path[1..last]
                .iter()
                .zip(letters)
                .for_each(|(&pos, letter)| board[pos] = Cell::Key(letter));
            board.fill(|_| Cell::Door(any_letter()));
        }
        Dressing::FullOfExits => {
            board.fill(|pos| if pos.row() + pos.col() > 5 { Cell::Exit } else { Cell::Floor });
        }
    }
    board
}

fn flood_around(board: &mut Board, path: &[Pos], dressing: Dressing) {
    let route: Vec<_> =
        path.iter().map(|&pos| (pos, std::mem::replace(&mut board[pos], Cell::Hero))).collect();
    for &pos in path {
        seal(board, pos);
    }
    if dressing == Dressing::Spring {
        if let Some(source) = board.places_of(Cell::Floor).last() {
            board[source] = Cell::Water;
        }
    } else {
        board.fill(|_| Cell::Water);
    }
    for (pos, cell) in route {
        board[pos] = cell;
    }
    let is_dam = |&pos: &Pos| {
        board[pos] == Cell::Wall && board.neighbours(pos).any(|next| board[next] == Cell::Water)
    };
    let dam = path.iter().rev().skip(2).flat_map(|&pos| board.neighbours(pos)).find(is_dam);
    if let Some(pos) = dam.filter(|_| dressing == Dressing::Leak) {
        board[pos] = Cell::Floor;
    }
}

/// Walls up the floor next to `pos`.
fn seal(board: &mut Board, pos: Pos) {
    for next in board.neighbours(pos).collect::<Vec<_>>() {
        if board[next] == Cell::Floor {
            board[next] = Cell::Wall;
        }
    }
}

/// Every line of up to three cells, by turns as a row and as a column. Most are not valid.
fn smallest(problem: &Problem) -> Vec<Board> {
    let symbols = problem.spelling.symbols.iter().map(|&(_, cell)| cell);
    let palette: Vec<_> = symbols.chain([Cell::Floor]).collect();
    let mut boards = Vec::new();
    for len in 1..=3 {
        for code in 0..(0..len).fold(1, |count, _| count * palette.len()) {
            let digit =
                |at: Pos| (0..at.col()).fold(code, |rest, _| rest / palette.len()) % palette.len();
            let row = Board::from_fn(1, len, |at| palette[digit(at)]);
            if row.level(problem).is_some() {
                boards.push(if boards.len() % 2 == 0 { row } else { row.transposed() });
            }
        }
    }
    boards
}

/// Boards of a single symbol with no wall around, and the hero in the middle or in a corner.
fn bare(problem: &Problem, largest: usize) -> Vec<Board> {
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
    boards
        .retain(|board| !board.has(Cell::Water) || problem.spelling.symbol(Cell::Water).is_some());
    boards
}
