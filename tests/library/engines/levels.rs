//! Seeded random levels for the tests of the engines.
//!
//! A `Family` describes a kind of level, and makes any number of levels of that kind. Tests write a
//! family as its differences from `PLAIN`. The tests' thresholds depend on the order of the random
//! draws here.

use std::ops::RangeInclusive;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use talchul::{Cell, Goal, Letter, Level, Motion, Pos, Settings};

/// A range from which a count is drawn, anew for each level.
type Count = RangeInclusive<usize>;

/// A kind of level. Each level takes one random entry from each list, so an entry that is listed
/// twice is twice as likely.
#[derive(Clone)]
pub struct Family {
    pub motions: &'static [Motion],
    pub rows: &'static [usize],
    pub cols: &'static [usize],
    /// The share of walls in a map that is not a maze is drawn from 0 up to this value.
    pub max_wall_share: f64,
    /// The number of sources of water.
    pub water: Count,
    /// The percentage of cells that start with a block.
    pub blocks: Count,
    /// Keys and doors each draw from this many letters, so some repeat and some have no match.
    pub letters: Count,
    pub heroes: Count,
    pub decoys: Count,
    pub goals: &'static [Goal],
    pub climbs: RangeInclusive<u16>,
    pub jumps: RangeInclusive<u16>,
    /// A map is a maze with a probability of one in this number, unless its motion is tilt.
    pub maze_one_in: u32,
    /// The number of extra keys, each with a letter of its own and at most one door.
    pub pairs: usize,
}

/// Small levels that have only walls and one walking hero.
pub const PLAIN: Family = Family {
    motions: &[Motion::Walk],
    rows: &[1, 2, 3, 4, 5, 6, 7, 8, 9, 12],
    cols: &[1, 2, 3, 4, 5, 6, 7, 8, 9, 12],
    max_wall_share: 0.45,
    water: 0..=0,
    blocks: 0..=0,
    letters: 0..=0,
    heroes: 1..=1,
    decoys: 0..=0,
    goals: &[Goal::Exit, Goal::Exit, Goal::Edge, Goal::Keys],
    climbs: 0..=0,
    jumps: 0..=0,
    maze_one_in: 5,
    pairs: 0,
};

impl Family {
    /// An endless sequence of levels of this family.
    pub fn levels(&self, seed: u64) -> impl Iterator<Item = Level> {
        let mut rng = Pcg64::seed_from_u64(seed);
        std::iter::repeat_with(move || self.try_level(&mut rng)).flatten()
    }

    /// Makes one level, or returns `None` if the random choices do not give a valid one.
    fn try_level(&self, rng: &mut Pcg64) -> Option<Level> {
        let rows = *self.rows.choose(rng)?;
        let cols = *self.cols.choose(rng)?;
        let motion = *self.motions.choose(rng)?;
        let goal = *self.goals.choose(rng)?;

        let mut cells = if rng.random_ratio(1, self.maze_one_in) && motion != Motion::Tilt {
            maze(rows, cols, rng)
        } else {
            self.scattered_walls(rows * cols, rng)
        };
        for item in self.items(goal, rng)? {
            let index = find_spare_cell(&cells, rng)?;
            cells[index] = item;
        }

        let mut settings = Settings::new(motion, goal);
        // A family with no climbs and no jumps makes no random draw for them.
        if self.climbs != (0..=0) || self.jumps != (0..=0) {
            settings.climbs = rng.random_range(self.climbs.clone());
            settings.jumps = rng.random_range(self.jumps.clone());
        }
        let mut level = Level::from_cells(cols, &cells, settings).ok()?;

        let block_percentage = rng.random_range(self.blocks.clone());
        for (index, cell) in cells.iter().enumerate() {
            let is_piece = matches!(cell, Cell::Hero | Cell::Decoy);
            if rng.random_range(0..100) < block_percentage && !is_piece {
                level = level
                    .with_block(Pos::new(index / cols, index % cols))
                    .unwrap();
            }
        }
        Some(level)
    }

    /// Makes `count` cells, each of which is a wall or floor independently of the others.
    fn scattered_walls(&self, count: usize, rng: &mut Pcg64) -> Vec<Cell> {
        let wall_share = rng.random_range(0.0..self.max_wall_share);
        let mut cells = vec![Cell::Floor; count];
        for cell in &mut cells {
            if rng.random_bool(wall_share) {
                *cell = Cell::Wall;
            }
        }
        cells
    }

    /// Chooses the heroes, decoys, water, exits, keys and doors of one level.
    fn items(&self, goal: Goal, rng: &mut Pcg64) -> Option<Vec<Cell>> {
        let letter_count = rng.random_range(self.letters.clone());
        let exits = match goal {
            Goal::Exit | Goal::Stop => 1..=2,
            _ => 0..=0,
        };

        let mut items = Vec::new();
        for (cell, count) in [
            (Cell::Hero, self.heroes.clone()),
            (Cell::Decoy, self.decoys.clone()),
            (Cell::Water, self.water.clone()),
            (Cell::Exit, exits),
        ] {
            items.extend(std::iter::repeat_n(cell, rng.random_range(count)));
        }

        for _ in 0..rng.random_range(letter_count..=2 * letter_count) {
            items.push(Cell::Key(random_letter(letter_count, rng)?));
        }
        for _ in 0..rng.random_range(letter_count..=5 * letter_count) {
            items.push(Cell::Door(random_letter(letter_count, rng)?));
        }

        for letter in ('f'..='y').take(self.pairs).filter_map(Letter::new) {
            items.push(Cell::Key(letter));
            if rng.random_bool(0.7) {
                items.push(Cell::Door(letter));
            }
        }
        Some(items)
    }
}

/// Draws from `letter_count` letters. `z` comes second, so that the last letter of the alphabet is
/// often tested.
fn random_letter(letter_count: usize, rng: &mut Pcg64) -> Option<Letter> {
    let symbol = "azbcde".chars().nth(rng.random_range(0..letter_count))?;
    Letter::new(symbol)
}

/// Finds the index of a random cell of floor or wall, or gives up after a few tries.
fn find_spare_cell(cells: &[Cell], rng: &mut Pcg64) -> Option<usize> {
    const TRIES: usize = 9;
    (0..TRIES)
        .map(|_| rng.random_range(0..cells.len()))
        .find(|&index| matches!(cells[index], Cell::Floor | Cell::Wall))
}

/// Carves a maze by randomized depth-first search. Its rooms are the cells whose row and column
/// are even. One time in 50 the search enters a room again, which can make a loop.
fn maze(rows: usize, cols: usize, rng: &mut Pcg64) -> Vec<Cell> {
    let mut cells = vec![Cell::Wall; rows * cols];
    // Each entry is a room to enter, and the room that it is entered from.
    let mut stack = vec![((0, 0), (0, 0))];

    while let Some(((row, col), (from_row, from_col))) = stack.pop() {
        if row >= rows || col >= cols {
            continue;
        }
        let room = row * cols + col;
        let enters = cells[room] == Cell::Wall || rng.random_ratio(1, 50);
        if !enters {
            continue;
        }

        let passage = usize::midpoint(row, from_row) * cols + usize::midpoint(col, from_col);
        cells[room] = Cell::Floor;
        cells[passage] = Cell::Floor;

        // A coordinate that wraps around is off the map, and is skipped above.
        let mut neighbours = [
            (row + 2, col),
            (row.wrapping_sub(2), col),
            (row, col + 2),
            (row, col.wrapping_sub(2)),
        ];
        neighbours.shuffle(rng);
        stack.extend(neighbours.map(|to| (to, (row, col))));
    }
    cells
}
