//! The rows of the table: what boards each has, and what it is measured against.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use talchul::{Goal, Level, Motion, Pos, Problem, Settings, Solver};

use crate::board::Ground::{Maze, Rocks, Rooms};
use crate::board::{Board, Ground};
use crate::queue::{self, Puzzle};

#[derive(Clone, Copy)]
pub struct Workload {
    pub name: &'static str,
    pub puzzle: Puzzle,
    pub boards: usize,
    /// The least that talchul must gain on the queue, or where no queue can run, on the graph.
    pub must: f64,
    /// Whether the `pathfinding` crate takes under 30 seconds.
    pub has_peer: bool,
    pub is_solvable: bool,
    /// Makes a board, or fails and is asked again.
    make: fn(&mut Pcg64) -> Option<String>,
}

const SMALL: usize = 1000;
const LARGE: usize = 4;

const fn row(
    name: &'static str,
    puzzle: Puzzle,
    boards: usize,
    must: f64,
    make: fn(&mut Pcg64) -> Option<String>,
) -> Workload {
    Workload {
        name,
        puzzle,
        boards,
        must,
        has_peer: true,
        is_solvable: true,
        make,
    }
}

const fn unsolvable(workload: Workload) -> Workload {
    Workload {
        is_solvable: false,
        ..workload
    }
}

const fn no_peer(workload: Workload) -> Workload {
    Workload {
        has_peer: false,
        ..workload
    }
}

#[rustfmt::skip]
pub const WORKLOADS: &[Workload] = {
    use Puzzle::{Blocks, KWalls, Keys, King, Marbles, Mixed, MixedTilt, Monkey, MovingMaze, OneWall, SmallMarbles, Tomatoes, Vault, Water};
    &[
        row("water 50², rocks", Water, SMALL, 3.0, |rng| Some(water(Rocks, 50, rng)?.text())),
        row("water 50², rooms", Water, SMALL, 3.0, |rng| Some(water(Rooms, 50, rng)?.text())),
        row("water 50², maze", Water, SMALL, 1.0, |rng| Some(water(Maze, 50, rng)?.text())),
        row("water 4096², rocks", Water, LARGE, 4.0, |rng| Some(water(Rocks, 4096, rng)?.text())),
        row("water 4096², rooms", Water, LARGE, 3.0, |rng| Some(water(Rooms, 4096, rng)?.text())),
        row("water 4096², maze", Water, LARGE, 1.0, |rng| Some(water(Maze, 4096, rng)?.text())),
        row("water 2001², a corridor two cells wide", Water, 1, 1.0, corridor),
        row("water 1024², exit within 20 cells", Water, 4 * LARGE, 0.9, near_exit),
        row("blocks 8²", MovingMaze, SMALL, 2.0, |rng| Some(moving_maze(rng))),
        row("blocks 512², with walls", Blocks, LARGE, 100.0, |rng| blocks(512, rng)),
        row("keys 50², 6 gated", Keys, SMALL, 2.5, |rng| Some(gated(Rocks, 50, rng)?.text())),
        row("keys 50², 6 free", Keys, SMALL, 15.0, |rng| Some(free(50, 6, rng)?.text())),
        row("keys 1024², 6 gated, rocks", Keys, LARGE, 2.5, |rng| Some(gated(Rocks, 1024, rng)?.text())),
        row("keys 1024², 6 gated, rooms", Keys, LARGE, 2.5, |rng| Some(gated(Rooms, 1024, rng)?.text())),
        row("keys 1024², 6 gated, maze", Keys, LARGE, 1.2, maze_keys),
        no_peer(row("vault 81², 26 keys", Vault, 40, 1.5, |rng| Some(Board::vault(rng)?.text()))),
        no_peer(row("keys 1024², 8 free", Keys, LARGE, 100.0, |rng| Some(free(1024, 8, rng)?.text()))),
        row("tilt 10², 7 moves or more", SmallMarbles, SMALL, 3.0, small_marbles),
        row("tilt 64², 3 decoys", Marbles, 2 * LARGE, 20.0, many_marbles),
        row("tilt 250², few positions", Marbles, 100, 0.9, few_positions),
        no_peer(row("tilt 8² with a key, water and blocks", MixedTilt, SMALL, 2.0, mixed_tilt)),
        row("keys, water and blocks 256²", Mixed, LARGE, 3.0, mixed),
        no_peer(row("king 3000², rocks", King, LARGE, 3.0, |rng| Some(far_apart(3000, rng)?.text()))),
        no_peer(row("one-wall 1000²", OneWall, 2 * LARGE, 3.0, |rng| Some(corners("1000 1000", 1000, "", rng)))),
        no_peer(row("k-walls 1000², 10 climbs", KWalls, 2 * LARGE, 3.0, |rng| Some(corners("1000 1000 10", 1000, "", rng)))),
        no_peer(row("monkey 200², 30 jumps", Monkey, 4 * LARGE, 2.0, |rng| Some(corners("30\n200 200", 200, " ", rng)))),
        no_peer(row("tomatoes 1000²", Tomatoes, 2 * LARGE, 3.0, tomatoes)),
        unsolvable(row("unsolvable water 4096², rocks", Water, LARGE, 1.0, |rng| water(Rocks, 4096, rng).map(sealed))),
        unsolvable(row("unsolvable water 4096², rooms", Water, LARGE, 1.0, |rng| water(Rooms, 4096, rng).map(sealed))),
        unsolvable(row("unsolvable water 4096², maze", Water, LARGE, 1.0, |rng| water(Maze, 4096, rng).map(sealed))),
        unsolvable(row("unsolvable keys 1024², 6 gated", Keys, LARGE, 1.0, |rng| gated(Rocks, 1024, rng).map(sealed))),
        unsolvable(no_peer(row("unsolvable keys 1024², 8 free", Keys, LARGE, 1.0, |rng| Some(free(1024, 8, rng)?.text().replace('A', "#"))))),
        row("water 50², 2 to 40 sources anywhere", Water, SMALL, 0.0, |rng| springs(50, 40, rng)),
        row("water 1024², 2 to 40 sources anywhere", Water, 4 * LARGE, 0.0, |rng| springs(1024, 40, rng)),
    ]
};

impl Workload {
    pub fn texts(&self) -> Vec<String> {
        let mut rng = Pcg64::seed_from_u64(1);
        let texts = std::iter::repeat_with(|| (self.make)(&mut rng)).flatten();
        let suits = |text: &String| {
            let route = talchul::solve(&self.read(text))
                .into_result()
                .expect("within the budget");
            route.is_some() == self.is_solvable
        };
        texts.filter(suits).take(self.boards).collect()
    }

    #[inline]
    pub fn read(&self, text: &str) -> Level {
        let input = |name| {
            Problem::named(name)
                .and_then(|it| it.read(text).ok()?.pop())
                .expect("an input")
        };
        let (motion, goal) = match self.puzzle {
            Puzzle::OneWall => return input("one-wall"),
            Puzzle::KWalls => return input("k-walls"),
            Puzzle::Monkey => return input("monkey"),
            Puzzle::Tomatoes => return input("tomatoes"),
            Puzzle::Vault => (Motion::Walk, Goal::Keys),
            Puzzle::MovingMaze | Puzzle::King => (Motion::King, Goal::Exit),
            Puzzle::SmallMarbles | Puzzle::Marbles | Puzzle::MixedTilt => {
                (Motion::Tilt, Goal::Exit)
            }
            Puzzle::Water | Puzzle::Blocks | Puzzle::Keys | Puzzle::Mixed => {
                (Motion::Walk, Goal::Exit)
            }
        };
        Level::from_map(text, Settings::new(motion, goal)).expect("a valid board")
    }
}

fn far_apart(side: usize, rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::new(Rocks, side, rng);
    board.place_far_apart(rng).map(|_| board)
}

fn corridor(rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::serpentine(2001);
    (board.cells[10], board.cells[1999 * 2001 + 1000]) = (b'@', b'>');
    board.chase(10, rng).map(|()| board.text())
}

/// A judge's input: its `header`, and rows of the `symbol` of each cell with a `gap` between them.
fn input(header: &str, board: &Board, gap: &str, symbol: fn(&u8) -> &'static str) -> String {
    let line = |row: &[u8]| row.iter().map(symbol).collect::<Vec<_>>().join(gap) + "\n";
    format!(
        "{header}\n{}",
        board.cells.chunks(board.side).map(line).collect::<String>()
    )
}

/// A way from corner to corner, through 20 to 40% walls.
fn corners(header: &str, side: usize, gap: &str, rng: &mut Pcg64) -> String {
    let mut board = Board::scattered(side, rng.random_range(0.2..0.4), rng);
    (board.cells[0], board.cells[side * side - 1]) = (b'.', b'.');
    input(
        header,
        &board,
        gap,
        |&cell| if cell == b'#' { "1" } else { "0" },
    )
}

/// Rocks, with one to five ripe tomatoes and none out of their reach.
fn tomatoes(rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::new(Rocks, 1000, rng);
    let first = board.place(b'~', rng, |_, _| true)?;
    for (cell, distance) in board.distances(first).into_iter().enumerate() {
        board.cells[cell] = if distance == u32::MAX {
            b'#'
        } else {
            board.cells[cell]
        };
    }
    (0..rng.random_range(0..5)).try_for_each(|_| board.place(b'~', rng, |_, _| true).map(drop))?;
    let symbol =
        |cell: &u8| ["-1", "0", "1"][usize::from(*cell >= b'.') + usize::from(*cell == b'~')];
    board
        .cells
        .contains(&b'.')
        .then(|| input("1000 1000", &board, " ", symbol))
}

fn mixed_tilt(rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::scattered(8, rng.random_range(0.1..0.3), rng);
    b"@&>aA~**"
        .iter()
        .try_for_each(|&symbol| board.place(symbol, rng, |_, _| true).map(drop))?;
    tilted(&board, 5, Solver::new())
}

pub fn water(ground: Ground, side: usize, rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::new(ground, side, rng);
    let hero = board.place_far_apart(rng)?;
    board.chase(hero, rng)?;
    Some(board)
}

fn springs(side: usize, most: usize, rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::new(Rocks, side, rng);
    let exit = board.place(b'>', rng, |_, _| true)?;
    board.place(b'@', rng, |board, cell| board.apart(cell, exit) >= side / 5)?;
    (0..rng.random_range(2..=most))
        .try_for_each(|_| board.place(b'~', rng, |_, _| true).map(drop))?;
    Some(board.text())
}

fn near_exit(rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::new(Rocks, 1024, rng);
    let exit = board.place(b'>', rng, |_, _| true)?;
    let hero = board.place(b'@', rng, |board, cell| board.apart(cell, exit) <= 20)?;
    board.chase(hero, rng)?;
    Some(board.text())
}

fn sealed(mut board: Board) -> String {
    board.seal_exit();
    board.text()
}

fn moving_maze(rng: &mut Pcg64) -> String {
    let mut board = Board::scattered(8, 0.0, rng);
    (board.cells[56], board.cells[7]) = (b'@', b'>');
    board.sprinkle(b'*', rng.random_range(0.1..0.4), rng);
    board.text()
}

fn blocks(side: usize, rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::scattered(side, 0.15, rng);
    board.place_far_apart(rng)?;
    board.sprinkle(b'*', 0.05, rng);
    Some(board.text())
}

pub fn gated(ground: Ground, side: usize, rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::new(ground, side, rng);
    board.gate(6, rng)?;
    Some(board)
}

pub fn free(side: usize, keys: u8, rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::new(Rocks, side, rng);
    board.free_keys(keys, rng)?;
    Some(board)
}

/// Doors evenly along the way through a maze, each with its key somewhere before it.
fn maze_keys(rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::new(Maze, 1024, rng);
    let hero = board.place_far_apart(rng)?;
    let route = talchul::solve(&board.text().parse().ok()?)
        .into_result()
        .ok()??;
    let level = board.text().parse().ok()?;
    let mut game = talchul::Game::new(&level);
    let mut way = vec![hero];
    for &step in &route[..route.len() - 1] {
        game.play(step).ok()?;
        way.extend(
            game.heroes()
                .iter()
                .map(|pos: &Pos| pos.row() * board.side + pos.col()),
        );
    }
    for (key, zone) in (0..6).zip(way.chunks(way.len() / 7)) {
        board.cells[zone[zone.len() - 1]] = b'A' + key;
        let distances = board.distances(zone[1]);
        board.place(b'a' + key, rng, |_, cell| distances[cell] != u32::MAX)?;
    }
    Some(board.text())
}

fn mixed(rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::scattered(256, 0.15, rng);
    board.gate(3, rng)?;
    // The water is far enough from the first door to give the hero a chance.
    let hero = board.find(b'@');
    let (key, door) = (board.find(b'a'), board.find(b'A'));
    let errand = board.apart(hero, key) + board.apart(key, door);
    board.place(b'~', rng, |board, cell| {
        cell % 256 < 64 && board.apart(cell, door) > errand + 20
    })?;
    board.sprinkle(b'*', 0.05, rng);
    Some(board.text())
}

/// Keeps a board of marbles if it takes `least_moves`, and `solver` can tell.
fn tilted(board: &Board, least_moves: usize, mut solver: Solver) -> Option<String> {
    let text = board.text();
    let level = Level::from_map(&text, Problem::named("marbles-uncapped")?.settings()).ok()?;
    (solver.solve(&level).route()?.len() >= least_moves).then_some(text)
}

fn small_marbles(rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::scattered(10, rng.random_range(0.1..0.35), rng);
    for cell in (0..100).filter(|cell| cell / 10 % 9 == 0 || cell % 10 % 9 == 0) {
        board.cells[cell] = b'#';
    }
    b"@&>"
        .iter()
        .try_for_each(|&symbol| board.place(symbol, rng, |_, _| true).map(drop))?;
    tilted(&board, 7, Solver::new())
}

fn many_marbles(rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::new(Rocks, 64, rng);
    board.place_far_apart(rng)?;
    (0..3).try_for_each(|_| board.place(b'&', rng, |_, _| true).map(drop))?;
    // Left to chance, most boards are past any plain search. These are the ones that the queue can finish.
    let text = board.text();
    queue::variants(Puzzle::Marbles)[0](&text).map(|_| text)
}

fn few_positions(rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::scattered(250, rng.random_range(0.001..0.01), rng);
    board.place_far_apart(rng)?;
    board.place(b'&', rng, |_, _| true)?;
    tilted(
        &board,
        3,
        Solver::new()
            .with_reference_engine()
            .with_max_memory(64 << 10),
    )
}
