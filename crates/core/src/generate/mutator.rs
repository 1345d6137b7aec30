//! The small random changes that annealing makes to a board.
//!
//! Every change keeps the board within the quotas of its [`Shape`], which limit the number of cells
//! of each kind. Changes are recorded until they are kept, so that they can be undone.
//!
//! Apart from the changes that have not been kept yet, the board is always a valid level.

use std::iter::repeat_n;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::rng::pick;
use super::shape::ANY;
use super::{Random, Shape};
use crate::level::{Board, Cell, Level, Map, Pos};
use crate::rules::Move;

/// If this many random boards are all invalid, we assume that the shape has no valid level. A board
/// is invalid if, for example, a piece has landed on a cell that the problem reserves for its exit.
const RANDOM_BOARD_ATTEMPTS: usize = 16;
/// The most attempts at a change in one step. Only a few shapes allow no change at all.
const CHANGE_ATTEMPTS: usize = 64;

/// A board that can be changed at random, and changed back.
#[derive(Clone, Debug)]
pub(super) struct Mutator {
    shape: Shape,
    board: Board,
    /// The places that may change.
    free: Vec<Pos>,
    /// The old content of each place that has changed since the last call of [`Self::keep`].
    undo_log: Vec<(Pos, Cell)>,
}

impl Mutator {
    /// Returns a random board of a random density, or `None` if the shape has no valid level.
    pub(super) fn random(shape: &Shape, random: &mut Random) -> Option<Self> {
        Map::check_size(shape.rows, shape.cols).ok()?;
        let free: Vec<Pos> = Pos::all(shape.rows, shape.cols)
            .filter(|&pos| shape.is_free(pos))
            .collect();
        if free.len() < shape.required_cells() {
            return None;
        }

        let mut mutator = Self {
            shape: shape.clone(),
            board: Board::from_fn(shape.rows, shape.cols, |pos| {
                shape.fixed_cell(pos).unwrap_or(Cell::Floor)
            }),
            free,
            undo_log: Vec::new(),
        };
        for _ in 0..RANDOM_BOARD_ATTEMPTS {
            mutator.randomize(random);
            if shape.level(&mutator.board).is_some() {
                return Some(mutator);
            }
        }
        None
    }

    /// Fills all the free places anew.
    fn randomize(&mut self, random: &mut Random) {
        let free_count = self.free.len();
        let mut cells = Vec::with_capacity(free_count);
        for quota in &self.shape.quotas {
            cells.extend(repeat_n(quota.cell, quota.min()));
        }

        // The main obstacle (usually the wall) may cover up to two fifths of the board. Each other
        // kind of cell gets at most one extra, and one more for every 400 free places.
        let main_obstacle = self.shape.main_obstacle();
        for quota in &self.shape.quotas {
            let usual_extra = if quota.cell == main_obstacle {
                free_count * 2 / 5
            } else {
                1 + free_count / 400
            };
            let max_extra = usual_extra
                .min(quota.max() - quota.min())
                .min(free_count - cells.len());
            cells.extend(repeat_n(quota.cell, random.random_range(0..=max_extra)));
        }

        cells.resize(free_count, Cell::Floor);
        cells.shuffle(random);
        for (&pos, cell) in self.free.iter().zip(cells) {
            self.board[pos] = cell;
        }
        self.keep();
    }

    /// Replaces the board with the map of `level`, unless that is not a valid level of this shape.
    pub(super) fn load(&mut self, level: &Level) {
        let mut board = Board::of(level);
        if self.shape.has_unwritten_exits() {
            // The problem will add them again, to whatever floor the changes leave.
            board = board.mapped(|cell| match cell {
                Cell::Exit => Cell::Floor,
                other => other,
            });
        }
        if self.shape.level(&board).is_some() {
            self.board = board;
            self.keep();
        }
    }

    /// Returns the board as a level. If the latest changes made it invalid, they are undone first.
    pub(super) fn level_or_undo(&mut self) -> Level {
        if let Some(level) = self.shape.level(&self.board) {
            return level;
        }
        self.undo();
        self.shape
            .level(&self.board)
            .expect("only a valid board is ever kept")
    }

    /// Makes one small change. After each change, another follows with a probability of 1/4.
    pub(super) fn vary(&mut self, random: &mut Random) {
        for _ in 0..CHANGE_ATTEMPTS {
            let Some(&pos) = self.free.choose(random) else {
                return;
            };
            match random.random_range(0..8) {
                0..4 => self.toggle(pos, random),
                4..6 => self.swap_with_neighbour(pos, random),
                _ => self.move_an_object(pos, random),
            }

            let has_changed = !self.undo_log.is_empty();
            if has_changed && random.random_ratio(3, 4) {
                return;
            }
        }
    }

    /// Clears the cell at `pos`, or fills it if it is floor. The quotas may forbid either.
    fn toggle(&mut self, pos: Pos, random: &mut Random) {
        let old = self.board[pos];
        if old != Cell::Floor {
            if self.quota_allows(old, |count| count - 1) {
                self.set(pos, Cell::Floor);
            }
        } else if let Some(new) = self.cell_to_add(random)
            && self.quota_allows(new, |count| count + 1)
        {
            self.set(pos, new);
        }
    }

    /// Chooses what to put on a floor cell: usually the main obstacle, or else any cell whose
    /// number may vary.
    fn cell_to_add(&self, random: &mut Random) -> Option<Cell> {
        if let Some(obstacle) = self.shape.static_main_obstacle()
            && random.random_ratio(3, 4)
        {
            return Some(obstacle);
        }
        let quotas = self.shape.quotas.iter();
        let varying = quotas.filter(|quota| quota.min() < quota.max());
        pick(varying, random).map(|quota| quota.cell)
    }

    /// Returns whether the number of `cell` would be within its quota after `change`.
    fn quota_allows(&self, cell: Cell, change: impl Fn(usize) -> usize) -> bool {
        let Some(quota) = self.shape.count(cell) else {
            return false;
        };
        // Counting takes a pass over the board, which walls can usually skip.
        if quota == ANY {
            return true;
        }
        let places = self.free.iter();
        let count = places.filter(|&&pos| self.board[pos] == cell).count();
        quota.contains(&change(count))
    }

    fn swap_with_neighbour(&mut self, pos: Pos, random: &mut Random) {
        let step = Move::KING[random.random_range(0..Move::KING.len())];
        let neighbour = step.step_from(pos);
        if self.board.contains(neighbour) && self.shape.is_free(neighbour) {
            self.swap(pos, neighbour);
        }
    }

    /// Picks something that is neither floor nor wall, and moves it to `target` or by one cell.
    fn move_an_object(&mut self, target: Pos, random: &mut Random) {
        let obstacle = self.shape.static_main_obstacle();
        let objects = self.free.iter().filter(|&&pos| {
            let cell = self.board[pos];
            cell != Cell::Floor && Some(cell) != obstacle
        });
        let Some(&object) = pick(objects, random) else {
            return;
        };

        let goes_to_target: bool = random.random();
        if goes_to_target {
            self.swap(object, target);
        } else {
            self.swap_with_neighbour(object, random);
        }
    }

    fn swap(&mut self, first: Pos, second: Pos) {
        let first_cell = self.board[first];
        let second_cell = self.board[second];
        if first_cell != second_cell {
            self.set(first, second_cell);
            self.set(second, first_cell);
        }
    }

    fn set(&mut self, pos: Pos, cell: Cell) {
        self.undo_log.push((pos, self.board[pos]));
        self.board[pos] = cell;
    }

    /// Makes the latest changes permanent.
    pub(super) fn keep(&mut self) {
        self.undo_log.clear();
    }

    /// Undoes all the changes since the last call of [`Self::keep`].
    pub(super) fn undo(&mut self) {
        while let Some((pos, cell)) = self.undo_log.pop() {
            self.board[pos] = cell;
        }
    }
}
