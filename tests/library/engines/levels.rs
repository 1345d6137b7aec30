//! Seeded random levels.

use std::ops::RangeInclusive;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use talchul::{Cell, Goal, Letter, Level, Motion, Pos, Settings};

type Count = RangeInclusive<usize>;

/// A kind of level. Every count is drawn anew for each level.
#[derive(Clone)]
pub struct Family {
    pub motions: &'static [Motion],
    pub rows: &'static [usize],
    pub cols: &'static [usize],
    pub most_walls: f64,
    pub water: Count,
    /// In a hundred cells.
    pub blocks: Count,
    /// Keys and doors each draw from this many letters, so some repeat and some have no match.
    pub letters: Count,
    pub heroes: Count,
    pub decoys: Count,
    pub goals: &'static [Goal],
    pub climbs: RangeInclusive<u16>,
    pub jumps: RangeInclusive<u16>,
    /// One map in so many is a maze.
    pub per_maze: u32,
    /// More keys, each with a letter of its own and at most one door.
    pub pairs: usize,
}

pub const PLAIN: Family = Family {
    motions: &[Motion::Walk],
    rows: &[1, 2, 3, 4, 5, 6, 7, 8, 9, 12],
    cols: &[1, 2, 3, 4, 5, 6, 7, 8, 9, 12],
    most_walls: 0.45,
    water: 0..=0,
    blocks: 0..=0,
    letters: 0..=0,
    heroes: 1..=1,
    decoys: 0..=0,
    goals: &[Goal::Exit, Goal::Exit, Goal::Edge, Goal::Keys],
    climbs: 0..=0,
    jumps: 0..=0,
    per_maze: 5,
    pairs: 0,
};

impl Family {
    pub fn levels(&self, seed: u64) -> impl Iterator<Item = Level> {
        let mut rng = Pcg64::seed_from_u64(seed);
        std::iter::repeat_with(move || self.attempt(&mut rng)).flatten()
    }

    fn attempt(&self, rng: &mut Pcg64) -> Option<Level> {
        let (rows, cols) = (*self.rows.choose(rng)?, *self.cols.choose(rng)?);
        let motion = *self.motions.choose(rng)?;
        let goal = *self.goals.choose(rng)?;
        let mut cells = if rng.random_ratio(1, self.per_maze) && motion != Motion::Tilt {
            maze(rows, cols, rng)
        } else {
            let walls = rng.random_range(0.0..self.most_walls);
            (0..rows * cols)
                .map(|_| {
                    if rng.random_bool(walls) {
                        Cell::Wall
                    } else {
                        Cell::Floor
                    }
                })
                .collect()
        };

        let letters = rng.random_range(self.letters.clone());
        let mut things = Vec::new();
        for (cell, count) in [
            (Cell::Hero, self.heroes.clone()),
            (Cell::Decoy, self.decoys.clone()),
            (Cell::Water, self.water.clone()),
            (
                Cell::Exit,
                if matches!(goal, Goal::Exit | Goal::Stop) {
                    1..=2
                } else {
                    0..=0
                },
            ),
        ] {
            things.extend(std::iter::repeat_n(cell, rng.random_range(count)));
        }
        for (kind, most) in [
            (Cell::Key as fn(Letter) -> Cell, 2 * letters),
            (Cell::Door, 5 * letters),
        ] {
            for _ in 0..rng.random_range(letters..=most) {
                things.push(kind(Letter::new(
                    "azbcde".chars().nth(rng.random_range(0..letters))?,
                )?));
            }
        }
        for letter in ('f'..='y').take(self.pairs).filter_map(Letter::new) {
            things.push(Cell::Key(letter));
            things.extend(rng.random_bool(0.7).then_some(Cell::Door(letter)));
        }
        for thing in things {
            let is_spare = |index: &usize| matches!(cells[*index], Cell::Floor | Cell::Wall);
            let index = (0..9)
                .map(|_| rng.random_range(0..rows * cols))
                .find(is_spare)?;
            cells[index] = thing;
        }

        let mut settings = Settings::new(motion, goal);
        if self.climbs != (0..=0) || self.jumps != (0..=0) {
            settings.climbs = rng.random_range(self.climbs.clone());
            settings.jumps = rng.random_range(self.jumps.clone());
        }
        let mut level = Level::from_cells(cols, &cells, settings).ok()?;
        let blocks = rng.random_range(self.blocks.clone());
        for (index, cell) in cells.iter().enumerate() {
            if rng.random_range(0..100) < blocks && !matches!(cell, Cell::Hero | Cell::Decoy) {
                level = level
                    .with_block(Pos::new(index / cols, index % cols))
                    .unwrap();
            }
        }
        Some(level)
    }
}

/// A perfect maze with a few more gaps.
fn maze(rows: usize, cols: usize, rng: &mut Pcg64) -> Vec<Cell> {
    let mut cells = vec![Cell::Wall; rows * cols];
    let mut stack = vec![((0, 0), (0, 0))];
    while let Some(((row, col), (from_row, from_col))) = stack.pop() {
        if row < rows
            && col < cols
            && (cells[row * cols + col] == Cell::Wall || rng.random_ratio(1, 50))
        {
            cells[row * cols + col] = Cell::Floor;
            cells[usize::midpoint(row, from_row) * cols + usize::midpoint(col, from_col)] =
                Cell::Floor;
            let mut next = [
                (row + 2, col),
                (row.wrapping_sub(2), col),
                (row, col + 2),
                (row, col.wrapping_sub(2)),
            ];
            next.shuffle(rng);
            stack.extend(next.map(|to| (to, (row, col))));
        }
    }
    cells
}
