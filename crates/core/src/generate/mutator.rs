//! The moves of annealing: small random changes that keep a board within its [`Shape`], and can
//! be undone.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{Random, Shape};
use crate::level::{Board, Cell, Level, Map, Pos};
use crate::rules::Move;

/// How many random boards may be invalid before it is taken that all are. One is invalid if, for
/// instance, a piece has landed on a cell that the problem keeps for its exit.
const SCATTERS: usize = 16;

/// The board is a valid level, but for changes that are not yet kept.
#[derive(Clone, Debug)]
pub(super) struct Mutator {
    shape: Shape,
    board: Board,
    /// The cells that may change.
    open: Vec<Pos>,
    /// What the cells held before the changes that are not yet kept.
    replaced: Vec<(Pos, Cell)>,
}

impl Mutator {
    /// A random board, of a random density. `None` if the shape has no valid level.
    pub(super) fn random(shape: &Shape, random: &mut Random) -> Option<Self> {
        Map::check_size(shape.rows, shape.cols).ok()?;
        let mut mutator = Self {
            shape: shape.clone(),
            board: Board::from_fn(shape.rows, shape.cols, |at| {
                shape.fixed(at).unwrap_or_default()
            }),
            open: Pos::all(shape.rows, shape.cols)
                .filter(|&at| shape.fixed(at).is_none())
                .collect(),
            replaced: Vec::new(),
        };
        mutator.open.len().checked_sub(shape.needed())?;
        for _ in 0..SCATTERS {
            mutator.scatter(random);
            if shape.level(&mutator.board).is_some() {
                return Some(mutator);
            }
        }
        None
    }

    /// Starts afresh. The filler covers up to two fifths of the board.
    fn scatter(&mut self, random: &mut Random) {
        let (quotas, room) = (&self.shape.quotas, self.open.len());
        let filler = self.shape.filler();
        let mut cells = Vec::with_capacity(room);
        for quota in quotas {
            cells.extend(std::iter::repeat_n(quota.cell, *quota.count.start()));
        }
        for quota in quotas {
            let usual = if quota.cell == filler {
                room * 2 / 5
            } else {
                1 + room / 400
            };
            let most = usual
                .min(quota.count.end() - quota.count.start())
                .min(room - cells.len());
            cells.extend(std::iter::repeat_n(
                quota.cell,
                random.random_range(0..=most),
            ));
        }
        cells.resize(room, Cell::Floor);
        cells.shuffle(random);
        for (&at, cell) in self.open.iter().zip(cells) {
            self.board[at] = cell;
        }
        self.keep();
    }

    /// Takes on the map of `level`, unless that is no valid level of this shape.
    pub(super) fn copy(&mut self, level: &Level) {
        let mut board = Board::of(level);
        if self.shape.has_unwritten_exits() {
            board = board.mapped(|cell| {
                if cell == Cell::Exit {
                    Cell::Floor
                } else {
                    cell
                }
            });
        }
        if self.shape.level(&board).is_some() {
            self.board = board;
            self.keep();
        }
    }

    /// The level of the board. Changes that have made it invalid are undone first.
    pub(super) fn level_or_undo(&mut self) -> Level {
        if let Some(level) = self.shape.level(&self.board) {
            return level;
        }
        self.undo();
        self.shape
            .level(&self.board)
            .expect("only a valid board is ever kept")
    }

    /// Makes one small change, or now and then a few. Few shapes allow none.
    pub(super) fn vary(&mut self, random: &mut Random) {
        for _attempt in 0..64 {
            let Some(&at) = self.open.choose(random) else {
                return;
            };
            match random.random_range(0..8) {
                0..4 => self.toggle(at, random),
                4..6 => self.swap_with_neighbour(at, random),
                _ => self.relocate(at, random),
            }
            if !self.replaced.is_empty() && random.random_ratio(3, 4) {
                return;
            }
        }
    }

    /// Clears a cell, or fills floor with a wall or whatever else there may be more of.
    fn toggle(&mut self, at: Pos, random: &mut Random) {
        let old = self.board[at];
        if old != Cell::Floor {
            if self.may_hold(old, |count| count - 1) {
                self.set(at, Cell::Floor);
            }
            return;
        }
        let varying = || {
            self.shape
                .quotas
                .iter()
                .filter(|s| s.count.start() < s.count.end())
        };
        let filler = self.shape.filler();
        let new = if filler != Cell::Block && random.random_ratio(3, 4) {
            Some(filler)
        } else {
            varying()
                .nth(random.random_range(0..varying().count().max(1)))
                .map(|quota| quota.cell)
        };
        if let Some(new) = new.filter(|&new| self.may_hold(new, |count| count + 1)) {
            self.set(at, new);
        }
    }

    fn may_hold(&self, cell: Cell, changed: impl Fn(usize) -> usize) -> bool {
        let held = || {
            self.open
                .iter()
                .filter(|&&at| self.board[at] == cell)
                .count()
        };
        self.shape
            .count(cell)
            .is_some_and(|n| n == super::ANY || n.contains(&changed(held())))
    }

    fn swap_with_neighbour(&mut self, at: Pos, random: &mut Random) {
        let to = Move::KING[random.random_range(0..Move::KING.len())].step_from(at);
        if self.board.contains(to) && self.shape.fixed(to).is_none() {
            self.swap(at, to);
        }
    }

    /// Moves something that is not floor or wall to `at`, or by one cell.
    fn relocate(&mut self, at: Pos, random: &mut Random) {
        let wall = Some(self.shape.filler())
            .filter(|&it| it != Cell::Block)
            .unwrap_or_default();
        let things = || {
            self.open
                .iter()
                .filter(|&&at| ![Cell::Floor, wall].contains(&self.board[at]))
        };
        match things().nth(random.random_range(0..things().count().max(1))) {
            Some(&from) if random.random() => self.swap(from, at),
            Some(&from) => self.swap_with_neighbour(from, random),
            None => {}
        }
    }

    fn swap(&mut self, a: Pos, b: Pos) {
        let (at_a, at_b) = (self.board[a], self.board[b]);
        if at_a != at_b {
            self.set(a, at_b);
            self.set(b, at_a);
        }
    }

    fn set(&mut self, at: Pos, cell: Cell) {
        self.replaced
            .push((at, std::mem::replace(&mut self.board[at], cell)));
    }

    pub(super) fn keep(&mut self) {
        self.replaced.clear();
    }

    pub(super) fn undo(&mut self) {
        while let Some((at, cell)) = self.replaced.pop() {
            self.board[at] = cell;
        }
    }
}
