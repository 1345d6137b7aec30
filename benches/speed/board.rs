//! The kinds of ground, and things placed on them.

use std::collections::VecDeque;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64;

#[derive(Clone, Copy)]
pub enum Ground {
    /// Open, with 20 to 30% walls.
    Rocks,
    /// Square rooms, with a doorway in three walls of four.
    Rooms,
    /// A perfect maze.
    Maze,
}

const UNREACHED: u32 = u32::MAX;

/// A map in the spelling of level files.
#[derive(Clone)]
pub struct Board {
    /// Its width. Most are square.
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

    pub fn scattered(side: usize, walls: f64, rng: &mut Pcg64) -> Self {
        let mut board = Self {
            side,
            cells: vec![b'.'; side * side],
        };
        board.sprinkle(b'#', walls, rng);
        board
    }

    fn rooms(side: usize, pitch: usize, rng: &mut Pcg64) -> Self {
        let mut cells = vec![b'.'; side * side];
        for line in (pitch - 1..side - 1).step_by(pitch) {
            for (along, across) in [(1, side), (side, 1)] {
                for first in (0..side).step_by(pitch) {
                    let doorway = rng
                        .random_bool(0.75)
                        .then(|| first + rng.random_range(0..pitch - 1));
                    for at in (first..side.min(first + pitch)).filter(|&at| Some(at) != doorway) {
                        cells[line * across + at * along] = b'#';
                    }
                }
            }
        }
        Self { side, cells }
    }

    fn maze(side: usize, rng: &mut Pcg64) -> Self {
        let mut board = Self {
            side,
            cells: vec![b'#'; side * side],
        };
        let mut stack = vec![(0, 0)];
        while let Some((cell, gap)) = stack.pop() {
            if board.cells[cell] == b'#' {
                (board.cells[cell], board.cells[gap]) = (b'.', b'.');
                let mut ways: Vec<_> = board
                    .within(cell, 2)
                    .map(|to| (to, to.midpoint(cell)))
                    .collect();
                ways.shuffle(rng);
                stack.extend(ways);
            }
        }
        board
    }

    /// A corridor two cells wide, to and fro from the top to the bottom.
    pub fn serpentine(side: usize) -> Self {
        let mut cells = vec![b'.'; side * side];
        for (index, row) in cells.chunks_mut(side).skip(2).step_by(3).enumerate() {
            row[2 * (index % 2)..][..side - 2].fill(b'#');
        }
        Self { side, cells }
    }

    /// Four perfect mazes round the hero, with 26 keys and their doors, as in Advent of Code 2019, day 18.
    pub fn vault(rng: &mut Pcg64) -> Option<Self> {
        const SIDE: usize = 81;
        let (mut board, hero) = (
            Self {
                side: SIDE,
                cells: vec![b'#'; SIDE * SIDE],
            },
            SIDE * SIDE / 2,
        );
        for corner in [0, 40, 40 * SIDE, 40 * SIDE + 40] {
            for (row, cells) in Self::maze(39, rng).cells.chunks(39).enumerate() {
                board.cells[corner + (row + 1) * SIDE + 1..][..39].copy_from_slice(cells);
            }
        }
        for middle in [hero - SIDE, hero, hero + SIDE] {
            board.cells[middle - 1..=middle + 1].fill(b'.');
        }
        let depths = board.distances(hero);
        let way_back = |board: &Self, cell: usize| -> Vec<usize> {
            let nearer = |&at: &usize| board.within(at, 1).find(|&to| depths[to] < depths[at]);
            std::iter::successors(Some(cell), nearer)
                .filter(|&at| depths[at] > 2)
                .collect()
        };
        // The keys lie along the ways to a few far cells. Taken in this order, no door is met before its key.
        let (mut corridors, mut passed) = (Vec::new(), Vec::new());
        for _ in 0..12 {
            let end = board.place(b'.', rng, |_, cell| depths[cell] > 40)?;
            corridors.extend(way_back(&board, end));
        }
        corridors.sort_unstable();
        corridors.dedup();
        let mut keys: Vec<_> = corridors.sample(rng, 26).copied().collect();
        keys.sort_by_cached_key(|&key| depths[key] + rng.random_range(0..200));
        keys.iter()
            .zip(b'a'..)
            .for_each(|(&cell, key)| board.cells[cell] = key);
        for (&key, door) in keys.iter().zip(b'A'..) {
            passed.extend(way_back(&board, key));
            let ahead = keys.iter().filter(|key| !passed.contains(key));
            let ways = ahead.flat_map(|&key| way_back(&board, key));
            let free: Vec<_> = ways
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

    /// Turns a share of the floor into `symbol`.
    pub fn sprinkle(&mut self, symbol: u8, share: f64, rng: &mut Pcg64) {
        for cell in self.cells.iter_mut().filter(|cell| **cell == b'.') {
            if rng.random_bool(share) {
                *cell = symbol;
            }
        }
    }

    /// The cells `steps` away in a straight line.
    fn within(&self, cell: usize, steps: usize) -> impl Iterator<Item = usize> + use<> {
        let (side, row, col) = (self.side, cell / self.side, cell % self.side);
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

    pub fn apart(&self, a: usize, b: usize) -> usize {
        (a / self.side).abs_diff(b / self.side) + (a % self.side).abs_diff(b % self.side)
    }

    /// The steps over floor from `start` to each cell.
    pub fn distances(&self, start: usize) -> Vec<u32> {
        let mut distances = vec![UNREACHED; self.cells.len()];
        distances[start] = 0;
        let mut queue = VecDeque::from([start]);
        while let Some(from) = queue.pop_front() {
            for to in self.within(from, 1) {
                if self.cells[to] == b'.' && distances[to] == UNREACHED {
                    distances[to] = distances[from] + 1;
                    queue.push_back(to);
                }
            }
        }
        distances
    }

    /// Puts `symbol` on a random floor cell that `suits`, if one turns up.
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

    /// Puts an exit and a hero anywhere, at least a side's length apart. Returns the hero's cell.
    pub fn place_far_apart(&mut self, rng: &mut Pcg64) -> Option<usize> {
        let exit = self.place(b'>', rng, |_, _| true)?;
        self.place(b'@', rng, |board, cell| {
            board.apart(cell, exit) >= board.side
        })
    }

    /// Puts water three steps behind the hero, so that it follows it all the way to the exit.
    pub fn chase(&mut self, hero: usize, rng: &mut Pcg64) -> Option<()> {
        self.cells[hero] = b'.';
        let to_exit = self.distances(self.find(b'>'));
        let mut water = Some(hero).filter(|&hero| to_exit[hero] != UNREACHED)?;
        for _ in 0..3 {
            let behind: Vec<_> = self
                .within(water, 1)
                .filter(|&to| to_exit[to] == to_exit[water] + 1)
                .collect();
            water = *behind.choose(rng)?;
        }
        (self.cells[hero], self.cells[water]) = (b'@', b'~');
        Some(())
    }

    /// Cuts the map into upright zones, each with the key to the next, from a hero to an exit.
    pub fn gate(&mut self, keys: u8, rng: &mut Pcg64) -> Option<()> {
        let (side, width) = (self.side, self.side / (usize::from(keys) + 1));
        for key in 0..keys {
            let col = (usize::from(key) + 1) * width;
            (0..side).for_each(|row| self.cells[row * side + col] = b'#');
            let is_gap = |board: &Self, cell: usize| {
                board.cells[cell - 1] == b'.' && board.cells[cell + 1] == b'.'
            };
            let mut cells = (0..side).map(|_| rng.random_range(0..side) * side + col);
            let door = cells.find(|&cell| is_gap(self, cell))?;
            self.cells[door] = b'A' + key;
        }
        let mut entry = self.place(b'@', rng, |_, cell| cell % side < width)?;
        for key in 0..=keys {
            let distances = self.distances(entry);
            let in_zone = |cell: usize| {
                distances[cell] != UNREACHED && cell % side > usize::from(key) * width
            };
            self.place(
                if key < keys { b'a' + key } else { b'>' },
                rng,
                |_, cell| in_zone(cell),
            )?;
            if key < keys {
                entry =
                    Some(self.find(b'A' + key)).filter(|door| distances[door - 1] != UNREACHED)?;
            }
        }
        Some(())
    }

    /// Scatters keys, and puts the exit in a corner behind all their doors.
    pub fn free_keys(&mut self, keys: u8, rng: &mut Pcg64) -> Option<()> {
        self.cells[0] = b'>';
        self.cells[self.side..=self.side + usize::from(keys)].fill(b'#');
        (0..keys).for_each(|key| self.cells[1 + usize::from(key)] = b'A' + key);
        let distances = self.distances(usize::from(keys));
        let is_reached = |cell: usize| distances[cell] != UNREACHED;
        self.place(b'@', rng, |board, cell| {
            is_reached(cell) && board.apart(cell, 0) >= board.side
        })?;
        (0..keys).try_for_each(|key| {
            self.place(b'a' + key, rng, |_, cell| is_reached(cell))
                .map(drop)
        })
    }

    /// Walls the exit in, with some floor around it.
    pub fn seal_exit(&mut self) {
        let exit = self.find(b'>');
        for cell in 0..self.cells.len() {
            if self.apart(cell, exit) == 4 {
                self.cells[cell] = b'#';
            }
        }
    }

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
