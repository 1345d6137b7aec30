//! This file defines the rows of the speed table: the boards of each row, the baseline that it is
//! compared with, and its must. The boards come from a fixed seed, so every run has the same ones.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use talchul::{Goal, Level, Motion, Problem, Settings, Solver};

use crate::board::Ground::{Maze, Rocks, Rooms};
use crate::board::{Board, Ground};
use crate::queue::{self, Puzzle};

/// One row of the speed table.
#[derive(Clone, Copy)]
pub struct Workload {
    pub name: &'static str,
    /// The kind of puzzle, which selects the baselines and the way to read a board.
    pub puzzle: Puzzle,
    /// The number of boards.
    pub boards: usize,
    /// The lowest speedup that the project accepts: the queue's time divided by talchul's. Where no
    /// queue can run, the graph's time is used.
    pub must: f64,
    /// Whether the `pathfinding` crate is timed too. It is left out where it takes over 30 seconds.
    pub has_peer: bool,
    /// Whether the row has only solvable boards, or only unsolvable ones.
    pub is_solvable: bool,
    /// Makes the text of a random board. It may fail, and is then called again.
    make: fn(&mut Pcg64) -> Option<String>,
}

/// The number of boards in a row of small boards.
const SMALL_BOARDS: usize = 1000;
/// The number of boards in a row of large boards.
const LARGE: usize = 4;
/// The must of a row that is only reported, and so can never fail.
pub const NO_MUST: f64 = 0.0;

/// Returns a row of solvable boards that is timed against every baseline, and has no must.
const fn row(
    name: &'static str,
    puzzle: Puzzle,
    boards: usize,
    make: fn(&mut Pcg64) -> Option<String>,
) -> Workload {
    Workload {
        name,
        puzzle,
        boards,
        must: NO_MUST,
        has_peer: true,
        is_solvable: true,
        make,
    }
}

/// The rows of the table.
pub const WORKLOADS: &[Workload] = {
    use Puzzle::{
        Blocks, KWalls, Keys, King, Marbles, Mixed, MixedTilt, Monkey, MovingMaze, OneWall,
        SmallMarbles, Tomatoes, Vault, Water,
    };
    &[
        // The arguments are the name, the puzzle, the number of boards, and the maker of a board.
        row("water 50², rocks", Water, SMALL_BOARDS, |rng| {
            Some(water(Rocks, 50, rng)?.text())
        })
        .with_must(3.0),
        row("water 50², rooms", Water, SMALL_BOARDS, |rng| {
            Some(water(Rooms, 50, rng)?.text())
        })
        .with_must(3.0),
        row("water 50², maze", Water, SMALL_BOARDS, |rng| {
            Some(water(Maze, 50, rng)?.text())
        })
        .with_must(1.0),
        row("water 4096², rocks", Water, LARGE, |rng| {
            Some(water(Rocks, 4096, rng)?.text())
        })
        .with_must(4.0),
        row("water 4096², rooms", Water, LARGE, |rng| {
            Some(water(Rooms, 4096, rng)?.text())
        })
        .with_must(3.0),
        row("water 4096², maze", Water, LARGE, |rng| {
            Some(water(Maze, 4096, rng)?.text())
        })
        .with_must(1.0),
        row("water 2001², a corridor two cells wide", Water, 1, corridor).with_must(1.0),
        row(
            "water 1024², exit within 20 cells",
            Water,
            4 * LARGE,
            near_exit,
        )
        .with_must(0.9),
        row("blocks 8²", MovingMaze, SMALL_BOARDS, |rng| {
            Some(moving_maze(rng))
        })
        .with_must(2.0),
        row("blocks 512², with walls", Blocks, LARGE, |rng| {
            blocks(512, rng)
        })
        .with_must(100.0),
        row("keys 50², 6 gated", Keys, SMALL_BOARDS, |rng| {
            Some(gated(Rocks, 50, rng)?.text())
        })
        .with_must(2.5),
        row("keys 50², 6 free", Keys, SMALL_BOARDS, |rng| {
            Some(free(50, 6, rng)?.text())
        })
        .with_must(15.0),
        row("keys 1024², 6 gated, rocks", Keys, LARGE, |rng| {
            Some(gated(Rocks, 1024, rng)?.text())
        })
        .with_must(2.5),
        row("keys 1024², 6 gated, rooms", Keys, LARGE, |rng| {
            Some(gated(Rooms, 1024, rng)?.text())
        })
        .with_must(2.5),
        row("keys 1024², 6 gated, maze", Keys, LARGE, maze_keys).with_must(1.2),
        row("vault 81², 26 keys", Vault, 40, |rng| {
            Some(Board::vault(rng)?.text())
        })
        .without_peer()
        .with_must(1.5),
        row("keys 1024², 8 free", Keys, LARGE, |rng| {
            Some(free(1024, 8, rng)?.text())
        })
        .without_peer()
        .with_must(100.0),
        row(
            "tilt 10², 7 moves or more",
            SmallMarbles,
            SMALL_BOARDS,
            small_marbles,
        )
        .with_must(3.0),
        row("tilt 64², 3 decoys", Marbles, 2 * LARGE, many_marbles).with_must(20.0),
        row("tilt 250², few positions", Marbles, 100, few_positions).with_must(0.9),
        row(
            "tilt 8² with a key, water and blocks",
            MixedTilt,
            SMALL_BOARDS,
            mixed_tilt,
        )
        .without_peer()
        .with_must(2.0),
        row("keys, water and blocks 256²", Mixed, LARGE, mixed).with_must(3.0),
        row("king 3000², rocks", King, LARGE, |rng| {
            Some(far_apart(3000, rng)?.text())
        })
        .without_peer()
        .with_must(3.0),
        row("one-wall 1000²", OneWall, 2 * LARGE, |rng| {
            Some(corners("1000 1000", 1000, "", rng))
        })
        .without_peer()
        .with_must(3.0),
        row("k-walls 1000², 10 climbs", KWalls, 2 * LARGE, |rng| {
            Some(corners("1000 1000 10", 1000, "", rng))
        })
        .without_peer()
        .with_must(3.0),
        row("monkey 200², 30 jumps", Monkey, 4 * LARGE, |rng| {
            Some(corners("30\n200 200", 200, " ", rng))
        })
        .without_peer()
        .with_must(2.0),
        row("tomatoes 1000²", Tomatoes, 2 * LARGE, tomatoes)
            .without_peer()
            .with_must(3.0),
        row("unsolvable water 4096², rocks", Water, LARGE, |rng| {
            water(Rocks, 4096, rng).map(sealed)
        })
        .unsolvable()
        .with_must(1.0),
        row("unsolvable water 4096², rooms", Water, LARGE, |rng| {
            water(Rooms, 4096, rng).map(sealed)
        })
        .unsolvable()
        .with_must(1.0),
        row("unsolvable water 4096², maze", Water, LARGE, |rng| {
            water(Maze, 4096, rng).map(sealed)
        })
        .unsolvable()
        .with_must(1.0),
        row("unsolvable keys 1024², 6 gated", Keys, LARGE, |rng| {
            gated(Rocks, 1024, rng).map(sealed)
        })
        .unsolvable()
        .with_must(1.0),
        row("unsolvable keys 1024², 8 free", Keys, LARGE, |rng| {
            Some(free(1024, 8, rng)?.text().replace('A', "#"))
        })
        .unsolvable()
        .without_peer()
        .with_must(1.0),
        row(
            "water 50², 2 to 40 sources anywhere",
            Water,
            SMALL_BOARDS,
            |rng| springs(50, 40, rng),
        ),
        row(
            "water 1024², 2 to 40 sources anywhere",
            Water,
            4 * LARGE,
            |rng| springs(1024, 40, rng),
        ),
    ]
};

impl Workload {
    const fn with_must(self, must: f64) -> Self {
        Self { must, ..self }
    }

    const fn unsolvable(self) -> Self {
        Self {
            is_solvable: false,
            ..self
        }
    }

    const fn without_peer(self) -> Self {
        Self {
            has_peer: false,
            ..self
        }
    }

    /// Makes the row's boards.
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

    /// Turns a board's text into a level. This is part of the work that is timed for talchul.
    #[inline]
    pub fn read(&self, text: &str) -> Level {
        let input = |name| {
            Problem::named(name)
                .and_then(|problem| problem.read(text).ok()?.pop())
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
    board.place_far_apart(rng)?;
    Some(board)
}

/// Makes one long corridor, with the hero near its start and the water just behind the hero.
fn corridor(rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::serpentine(2001);
    board.cells[10] = b'@';
    board.cells[1999 * 2001 + 1000] = b'>';
    board.chase(10, rng)?;
    Some(board.text())
}

/// Writes a judge's input: the `header`, then the `symbol` of each cell with `gap` between cells.
fn input(header: &str, board: &Board, gap: &str, symbol: fn(&u8) -> &'static str) -> String {
    let line = |row: &[u8]| row.iter().map(symbol).collect::<Vec<_>>().join(gap) + "\n";
    format!(
        "{header}\n{}",
        board.cells.chunks(board.side).map(line).collect::<String>()
    )
}

/// Makes a judge's input with 20 to 40% walls, to be crossed from one corner to the opposite one.
fn corners(header: &str, side: usize, gap: &str, rng: &mut Pcg64) -> String {
    let mut board = Board::scattered(side, rng.random_range(0.2..0.4), rng);
    board.cells[0] = b'.';
    board.cells[side * side - 1] = b'.';
    input(
        header,
        &board,
        gap,
        |&cell| if cell == b'#' { "1" } else { "0" },
    )
}

/// Makes an input with one to five ripe tomatoes, from which every other tomato can be reached.
fn tomatoes(rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::new(Rocks, 1000, rng);
    let first = board.place_anywhere(b'~', rng)?;
    for (cell, distance) in board.distances(first).into_iter().enumerate() {
        if distance == u32::MAX {
            board.cells[cell] = b'#';
        }
    }

    for _ in 0..rng.random_range(0..5) {
        board.place_anywhere(b'~', rng)?;
    }

    let has_unripe_tomato = board.cells.contains(&b'.');
    if !has_unripe_tomato {
        return None;
    }

    let symbol = |cell: &u8| match cell {
        b'~' => "1",
        b'.' => "0",
        _ => "-1",
    };
    Some(input("1000 1000", &board, " ", symbol))
}

fn mixed_tilt(rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::scattered(8, rng.random_range(0.1..0.3), rng);
    board.scatter(b"@&>aA~**", rng)?;
    text_if_long_enough(&board, 5, Solver::new())
}

/// Makes a board on which the water follows the hero all the way to a distant exit.
pub fn water(ground: Ground, side: usize, rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::new(ground, side, rng);
    let hero = board.place_far_apart(rng)?;
    board.chase(hero, rng)?;
    Some(board)
}

/// Makes a board with two or more sources of water at random places.
fn springs(side: usize, max_sources: usize, rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::new(Rocks, side, rng);
    let exit = board.place_anywhere(b'>', rng)?;
    board.place(b'@', rng, |board, cell| board.apart(cell, exit) >= side / 5)?;
    for _ in 0..rng.random_range(2..=max_sources) {
        board.place_anywhere(b'~', rng)?;
    }
    Some(board.text())
}

fn near_exit(rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::new(Rocks, 1024, rng);
    let exit = board.place_anywhere(b'>', rng)?;
    let hero = board.place(b'@', rng, |board, cell| board.apart(cell, exit) <= 20)?;
    board.chase(hero, rng)?;
    Some(board.text())
}

/// Makes a board unsolvable by putting walls around its exit.
fn sealed(mut board: Board) -> String {
    board.seal_exit();
    board.text()
}

/// Makes an 8 x 8 board of falling blocks, to be crossed from the bottom left to the top right.
fn moving_maze(rng: &mut Pcg64) -> String {
    let mut board = Board::scattered(8, 0.0, rng);
    board.cells[56] = b'@';
    board.cells[7] = b'>';
    board.sprinkle(b'*', rng.random_range(0.1..0.4), rng);
    board.text()
}

fn blocks(side: usize, rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::scattered(side, 0.15, rng);
    board.place_far_apart(rng)?;
    board.sprinkle(b'*', 0.05, rng);
    Some(board.text())
}

/// Makes a board with six keys, which can only be collected in one order.
pub fn gated(ground: Ground, side: usize, rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::new(ground, side, rng);
    board.gate(6, rng)?;
    Some(board)
}

/// Makes a board whose keys can be collected in any order.
pub fn free(side: usize, keys: u8, rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::new(Rocks, side, rng);
    board.free_keys(keys, rng)?;
    Some(board)
}

/// Makes a maze with six doors spaced evenly along its route, each with its key before it.
fn maze_keys(rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::new(Maze, 1024, rng);
    let hero = board.place_far_apart(rng)?;
    let route = talchul::solve(&board.text().parse().ok()?)
        .into_result()
        .ok()??;
    let level = board.text().parse().ok()?;
    let mut game = talchul::Game::new(&level);
    let mut path = vec![hero];
    for &step in &route[..route.len() - 1] {
        game.play(step).ok()?;
        for hero in game.heroes() {
            path.push(hero.row() * board.side + hero.col());
        }
    }

    for (key, zone) in (0..6).zip(path.chunks(path.len() / 7)) {
        board.cells[zone[zone.len() - 1]] = b'A' + key;
        let distances = board.distances(zone[1]);
        board.place(b'a' + key, rng, |_, cell| distances[cell] != u32::MAX)?;
    }
    Some(board.text())
}

/// Makes a board with three gated keys, water and blocks.
fn mixed(rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::scattered(256, 0.15, rng);
    board.gate(3, rng)?;
    // The water is far enough from the first door to give the hero a chance.
    let hero = board.find(b'@');
    let key = board.find(b'a');
    let door = board.find(b'A');
    let moves_to_door = board.apart(hero, key) + board.apart(key, door);
    board.place(b'~', rng, |board, cell| {
        cell % 256 < 64 && board.apart(cell, door) > moves_to_door + 20
    })?;
    board.sprinkle(b'*', 0.05, rng);
    Some(board.text())
}

/// Returns the text of a tilt board, if `solver` finds that it takes at least `min_moves`.
fn text_if_long_enough(board: &Board, min_moves: usize, mut solver: Solver) -> Option<String> {
    let text = board.text();
    let level = Level::from_map(&text, Problem::named("marbles-uncapped")?.settings()).ok()?;
    if solver.solve(&level).route()?.len() < min_moves {
        return None;
    }
    Some(text)
}

fn small_marbles(rng: &mut Pcg64) -> Option<String> {
    let board = Board::small_marbles(rng)?;
    text_if_long_enough(&board, 7, Solver::new())
}

fn many_marbles(rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::new(Rocks, 64, rng);
    board.place_far_apart(rng)?;
    board.scatter(b"&&&", rng)?;

    // Most such boards are too hard for a plain search. Only those that the queue can solve are kept.
    let text = board.text();
    let mut queue_search = queue::variants(Puzzle::Marbles).remove(0);
    queue_search(&text)?;
    Some(text)
}

/// Makes a large, almost empty tilt board. The small budget rejects boards with many positions.
fn few_positions(rng: &mut Pcg64) -> Option<String> {
    let mut board = Board::scattered(250, rng.random_range(0.001..0.01), rng);
    board.place_far_apart(rng)?;
    board.place_anywhere(b'&', rng)?;
    text_if_long_enough(
        &board,
        3,
        Solver::new()
            .with_reference_engine()
            .with_max_memory(64 << 10),
    )
}
