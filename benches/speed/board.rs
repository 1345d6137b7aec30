//! This file makes the random boards of the benchmarks: first the ground, and then the things that
//! are placed on it.
//!
//! A cell is named by its index, counted row by row. A function that returns `None` has failed to
//! find a place for something, and its caller starts again with a new board.

use std::collections::VecDeque;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64;

/// The layout of a board's walls.
#[derive(Clone, Copy)]
pub enum Ground {
    /// Open ground in which 20 to 30% of the cells are walls.
    Rocks,
    /// Square rooms. Three walls in four have a doorway.
    Rooms,
    /// A perfect maze, which has exactly one path between any two cells.
    Maze,
}

/// The distance of a cell that cannot be reached.
const UNREACHED: u32 = u32::MAX;

/// A map, written with the symbols of level files.
#[derive(Clone)]
pub struct Board {
    /// The width. Most boards are square, and the functions that follow paths assume so.
    pub side: usize,
    pub cells: Vec<u8>,
}

impl Board {
    pub fn new(ground: Ground, side: usize, rng: &mut Pcg64) -> Self {
        match ground {
            Ground::Rocks => Self::scattered(side, rng.random_range(0.2..0.3), rng),
            Ground::Rooms => Self::rooms(side, if side < 100 { 8 } else { 16 }, rng),
            Ground::Maze => Self::maze(side, rng),
        }
    }

    /// Makes a square board in which each cell is a wall with the probability `walls`.
    pub fn scattered(side: usize, walls: f64, rng: &mut Pcg64) -> Self {
        let mut board = Self {
            side,
            cells: vec![b'.'; side * side],
        };
        board.sprinkle(b'#', walls, rng);
        board
    }

    /// Makes a grid of rooms, with a wall in every `pitch`-th row and column.
    fn rooms(side: usize, pitch: usize, rng: &mut Pcg64) -> Self {
        let mut cells = vec![b'.'; side * side];
        for line in (pitch - 1..side - 1).step_by(pitch) {
            // The first pair of strides draws a horizontal wall, and the second a vertical one.
            for (along, across) in [(1, side), (side, 1)] {
                for first in (0..side).step_by(pitch) {
                    let doorway = if rng.random_bool(0.75) {
                        Some(first + rng.random_range(0..pitch - 1))
                    } else {
                        None
                    };

                    for at in (first..side.min(first + pitch)).filter(|&at| Some(at) != doorway) {
                        cells[line * across + at * along] = b'#';
                    }
                }
            }
        }
        Self { side, cells }
    }

    /// Carves a maze by a randomised depth-first search over the cells with even coordinates.
    fn maze(side: usize, rng: &mut Pcg64) -> Self {
        let mut board = Self {
            side,
            cells: vec![b'#'; side * side],
        };
        // Each entry is a cell to visit, and the gap between it and the cell that it is entered
        // from.
        let mut stack = vec![(0, 0)];
        while let Some((cell, gap)) = stack.pop() {
            if board.cells[cell] == b'#' {
                board.cells[cell] = b'.';
                board.cells[gap] = b'.';
                let mut next_cells: Vec<_> = board
                    .neighbours_at(cell, 2)
                    .map(|to| (to, to.midpoint(cell)))
                    .collect();
                next_cells.shuffle(rng);
                stack.extend(next_cells);
            }
        }
        board
    }

    /// Makes a corridor two cells wide, which winds from side to side and from the top to the
    /// bottom.
    pub fn serpentine(side: usize) -> Self {
        let mut cells = vec![b'.'; side * side];
        for (index, row) in cells.chunks_mut(side).skip(2).step_by(3).enumerate() {
            row[2 * (index % 2)..][..side - 2].fill(b'#');
        }
        Self { side, cells }
    }

    /// Makes four perfect mazes around the hero, with 26 keys and their doors, as in Advent of Code
    /// 2019, day 18.
    pub fn vault(rng: &mut Pcg64) -> Option<Self> {
        const SIDE: usize = 81;
        let mut board = Self {
            side: SIDE,
            cells: vec![b'#'; SIDE * SIDE],
        };
        let hero = SIDE * SIDE / 2;
        for corner in [0, 40, 40 * SIDE, 40 * SIDE + 40] {
            for (row, cells) in Self::maze(39, rng).cells.chunks(39).enumerate() {
                board.cells[corner + (row + 1) * SIDE + 1..][..39].copy_from_slice(cells);
            }
        }

        for middle in [hero - SIDE, hero, hero + SIDE] {
            board.cells[middle - 1..=middle + 1].fill(b'.');
        }

        let depths = board.distances(hero);
        let path_to_centre = |board: &Self, cell: usize| -> Vec<usize> {
            let nearer = |&at: &usize| {
                board
                    .neighbours_at(at, 1)
                    .find(|&to| depths[to] < depths[at])
            };
            std::iter::successors(Some(cell), nearer)
                .filter(|&at| depths[at] > 2)
                .collect()
        };

        // The keys lie along the paths to a few distant cells.
        let mut corridors = Vec::new();
        for _ in 0..12 {
            let end = board.place(b'.', rng, |_, cell| depths[cell] > 40)?;
            corridors.extend(path_to_centre(&board, end));
        }
        corridors.sort_unstable();
        corridors.dedup();
        let mut keys: Vec<_> = corridors.sample(rng, 26).copied().collect();
        keys.sort_by_cached_key(|&key| depths[key] + rng.random_range(0..200));
        for (&cell, key) in keys.iter().zip(b'a'..) {
            board.cells[cell] = key;
        }

        // Each door goes on a path to a later key, and never on a path to its own key or an earlier
        // one. So a hero who collects the keys in order meets no door before its key.
        let mut passed = Vec::new();
        for (&key, door) in keys.iter().zip(b'A'..) {
            passed.extend(path_to_centre(&board, key));
            let ahead = keys.iter().filter(|key| !passed.contains(key));
            let paths_ahead = ahead.flat_map(|&key| path_to_centre(&board, key));
            let free: Vec<_> = paths_ahead
                .filter(|at| board.cells[*at] == b'.' && !passed.contains(at))
                .collect();
            match free.choose(rng) {
                Some(&cell) => board.cells[cell] = door,
                None => {
                    _ = board.place(door, rng, |_, at| depths[at] > 2 && !passed.contains(&at))?;
                }
            }
        }
        board.cells[hero] = b'@';
        Some(board)
    }

    /// Makes a 10 x 10 tilt board inside a border of walls, with a hero, a decoy and an exit.
    pub fn small_marbles(rng: &mut Pcg64) -> Option<Self> {
        let mut board = Self::scattered(10, rng.random_range(0.1..0.35), rng);
        for cell in 0..100 {
            let is_on_border = matches!(cell / 10, 0 | 9) || matches!(cell % 10, 0 | 9);
            if is_on_border {
                board.cells[cell] = b'#';
            }
        }
        board.scatter(b"@&>", rng)?;
        Some(board)
    }

    /// Turns a share of the floor into `symbol`.
    pub fn sprinkle(&mut self, symbol: u8, share: f64, rng: &mut Pcg64) {
        for cell in self.cells.iter_mut().filter(|cell| **cell == b'.') {
            if rng.random_bool(share) {
                *cell = symbol;
            }
        }
    }

    /// Returns the cells that are exactly `steps` away from `cell` in a straight line.
    fn neighbours_at(&self, cell: usize, steps: usize) -> impl Iterator<Item = usize> + use<> {
        let side = self.side;
        let row = cell / self.side;
        let col = cell % self.side;
        [
            (row.wrapping_sub(steps), col),
            (row + steps, col),
            (row, col.wrapping_sub(steps)),
            (row, col + steps),
        ]
        .into_iter()
        .filter(move |&(row, col)| row < side && col < side)
        .map(move |(row, col)| row * side + col)
    }

    /// Returns the Manhattan distance between two cells.
    pub fn apart(&self, a: usize, b: usize) -> usize {
        (a / self.side).abs_diff(b / self.side) + (a % self.side).abs_diff(b % self.side)
    }

    /// Returns the number of steps over floor from `start` to each cell, by breadth-first search.
    pub fn distances(&self, start: usize) -> Vec<u32> {
        let mut distances = vec![UNREACHED; self.cells.len()];
        distances[start] = 0;
        let mut queue = VecDeque::from([start]);
        while let Some(from) = queue.pop_front() {
            for to in self.neighbours_at(from, 1) {
                if self.cells[to] == b'.' && distances[to] == UNREACHED {
                    distances[to] = distances[from] + 1;
                    queue.push_back(to);
                }
            }
        }
        distances
    }

    /// Puts `symbol` on a random floor cell for which `suits` is true, and returns that cell. It
    /// gives up after 2000 tries.
    pub fn place(
        &mut self,
        symbol: u8,
        rng: &mut Pcg64,
        suits: impl Fn(&Self, usize) -> bool,
    ) -> Option<usize> {
        let mut cells = (0..2000).map(|_| rng.random_range(0..self.cells.len()));
        let cell = cells.find(|&cell| self.cells[cell] == b'.' && suits(self, cell))?;
        self.cells[cell] = symbol;
        Some(cell)
    }

    /// Puts `symbol` on any random floor cell, and returns that cell.
    pub fn place_anywhere(&mut self, symbol: u8, rng: &mut Pcg64) -> Option<usize> {
        self.place(symbol, rng, |_, _| true)
    }

    /// Puts each of `symbols` on a random floor cell.
    pub fn scatter(&mut self, symbols: &[u8], rng: &mut Pcg64) -> Option<()> {
        for &symbol in symbols {
            self.place_anywhere(symbol, rng)?;
        }
        Some(())
    }

    /// Puts an exit and a hero anywhere, at least a side's length apart. Returns the hero's cell.
    pub fn place_far_apart(&mut self, rng: &mut Pcg64) -> Option<usize> {
        let exit = self.place_anywhere(b'>', rng)?;
        self.place(b'@', rng, |board, cell| {
            board.apart(cell, exit) >= board.side
        })
    }

    /// Puts water three steps behind the hero, so that the water follows the hero to the exit.
    pub fn chase(&mut self, hero: usize, rng: &mut Pcg64) -> Option<()> {
        self.cells[hero] = b'.';
        let to_exit = self.distances(self.find(b'>'));
        if to_exit[hero] == UNREACHED {
            return None;
        }

        let mut water = hero;
        for _ in 0..3 {
            let behind: Vec<_> = self
                .neighbours_at(water, 1)
                .filter(|&to| to_exit[to] == to_exit[water] + 1)
                .collect();
            water = *behind.choose(rng)?;
        }
        self.cells[hero] = b'@';
        self.cells[water] = b'~';
        Some(())
    }

    /// Cuts the map into zones from left to right, with one door between each two. A zone holds the
    /// key to the next zone. The first has the hero, and the last has the exit.
    pub fn gate(&mut self, keys: u8, rng: &mut Pcg64) -> Option<()> {
        let side = self.side;
        let width = self.side / (usize::from(keys) + 1);
        for key in 0..keys {
            let col = (usize::from(key) + 1) * width;
            for row in 0..side {
                self.cells[row * side + col] = b'#';
            }

            let is_gap = |board: &Self, cell: usize| {
                board.cells[cell - 1] == b'.' && board.cells[cell + 1] == b'.'
            };
            let mut cells = (0..side).map(|_| rng.random_range(0..side) * side + col);
            let door = cells.find(|&cell| is_gap(self, cell))?;
            self.cells[door] = b'A' + key;
        }

        // Each key, and at last the exit, goes where it can be reached from the entry of its zone.
        let mut entry = self.place(b'@', rng, |_, cell| cell % side < width)?;
        for key in 0..=keys {
            let distances = self.distances(entry);
            let in_zone = |cell: usize| {
                distances[cell] != UNREACHED && cell % side > usize::from(key) * width
            };
            let symbol = if key < keys { b'a' + key } else { b'>' };
            self.place(symbol, rng, |_, cell| in_zone(cell))?;

            if key < keys {
                entry = self.find(b'A' + key);
                if distances[entry - 1] == UNREACHED {
                    return None;
                }
            }
        }
        Some(())
    }

    /// Scatters keys, and puts the exit in a corner behind all their doors.
    pub fn free_keys(&mut self, keys: u8, rng: &mut Pcg64) -> Option<()> {
        self.cells[0] = b'>';
        self.cells[self.side..=self.side + usize::from(keys)].fill(b'#');
        for key in 0..keys {
            self.cells[1 + usize::from(key)] = b'A' + key;
        }

        let distances = self.distances(usize::from(keys));
        let is_reached = |cell: usize| distances[cell] != UNREACHED;
        self.place(b'@', rng, |board, cell| {
            is_reached(cell) && board.apart(cell, 0) >= board.side
        })?;
        for key in 0..keys {
            self.place(b'a' + key, rng, |_, cell| is_reached(cell))?;
        }
        Some(())
    }

    /// Puts a ring of walls around the exit, and leaves some floor inside the ring.
    pub fn seal_exit(&mut self) {
        let exit = self.find(b'>');
        for cell in 0..self.cells.len() {
            if self.apart(cell, exit) == 4 {
                self.cells[cell] = b'#';
            }
        }
    }

    /// Returns the first cell that holds `symbol`.
    pub fn find(&self, symbol: u8) -> usize {
        memchr::memchr(symbol, &self.cells).expect("the symbol was placed")
    }

    pub fn text(&self) -> String {
        let rows = self
            .cells
            .chunks(self.side)
            .flat_map(|row| row.iter().chain(b"\n"));
        rows.map(|&symbol| char::from(symbol)).collect()
    }
}
