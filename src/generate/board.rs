//! A board being searched: small random changes that keep it in shape, and can be undone.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{Random, Shape};
use crate::level::{Cell, Level, Map, Pos};
use crate::rules::Move;

#[derive(Clone, Debug)]
pub(crate) struct Board {
    shape: Shape,
    cells: Vec<Cell>,
    /// The cells that may change, by their numbers in reading order.
    open: Vec<usize>,
    /// What the cells held before the changes that are not yet kept.
    replaced: Vec<(usize, Cell)>,
}

impl Board {
    /// A random board, of a random density. None if the shape has no valid level.
    pub(crate) fn random(shape: &Shape, random: &mut Random) -> Option<Self> {
        Map::check_size(shape.rows, shape.cols).ok()?;
        let places = 0..shape.rows * shape.cols;
        let mut board = Self {
            shape: shape.clone(),
            cells: places.clone().map(|at| shape.fixed(at).unwrap_or_default()).collect(),
            open: places.filter(|&at| shape.fixed(at).is_none()).collect(),
            replaced: Vec::new(),
        };
        board.open.len().checked_sub(shape.needed())?;
        board.scatter(random);
        board.try_level().map(|_| board)
    }

    /// Starts afresh. Walls, or blocks where there are none, cover up to two fifths of the board.
    fn scatter(&mut self, random: &mut Random) {
        let (stock, room) = (&self.shape.stock, self.open.len());
        let filler = if self.shape.count(Cell::Wall).is_some() { Cell::Wall } else { Cell::Block };
        let mut cells = Vec::with_capacity(room);
        for stock in stock {
            cells.extend(std::iter::repeat_n(stock.cell, *stock.count.start()));
        }
        for stock in stock {
            let usual = if stock.cell == filler { room * 2 / 5 } else { 1 + room / 400 };
            let most = usual.min(stock.count.end() - stock.count.start()).min(room - cells.len());
            cells.extend(std::iter::repeat_n(stock.cell, random.random_range(0..=most)));
        }
        cells.resize(room, Cell::Floor);
        cells.shuffle(random);
        for (&at, cell) in self.open.iter().zip(cells) {
            self.cells[at] = cell;
        }
        self.keep();
    }

    /// Takes on the map of `level`, which must be of this shape.
    pub(super) fn copy(&mut self, level: &Level) {
        self.cells = level.cells().collect();
        if self.shape.unwritten_exit {
            let corner = Pos::new(0, self.shape.cols - 1);
            let is_covered = level.blocks().any(|block| block == corner);
            self.cells[corner.col()] = if is_covered { Cell::Block } else { Cell::Floor };
        }
        self.keep();
    }

    pub(crate) fn level(&self) -> Level {
        self.try_level().expect("the first board of the shape was valid, so all are")
    }

    fn try_level(&self) -> Option<Level> {
        let Shape { cols, settings, unwritten_exit, .. } = self.shape;
        if !unwritten_exit {
            return Level::from_cells(cols, &self.cells, settings).ok();
        }
        let mut cells = self.cells.clone();
        let is_covered = std::mem::replace(&mut cells[cols - 1], Cell::Exit) == Cell::Block;
        let level = Level::from_cells(cols, &cells, settings).ok()?;
        if is_covered { level.with_block(Pos::new(0, cols - 1)).ok() } else { Some(level) }
    }

    /// Makes one small change, or now and then a few. Few shapes allow none.
    pub(super) fn vary(&mut self, random: &mut Random) {
        for _attempt in 0..64 {
            let Some(&at) = self.open.choose(random) else { return };
            match random.random_range(0..8) {
                0..4 => self.repaint(at, random),
                4..6 => self.nudge(at, random),
                _ => self.relocate(at, random),
            }
            if !self.replaced.is_empty() && random.random_ratio(3, 4) {
                return;
            }
        }
    }

    /// Clears a cell, or fills floor with a wall or whatever else there may be more of.
    fn repaint(&mut self, at: usize, random: &mut Random) {
        let old = self.cells[at];
        if old != Cell::Floor {
            if self.may_hold(old, |count| count - 1) {
                self.set(at, Cell::Floor);
            }
            return;
        }
        let varying = || self.shape.stock.iter().filter(|s| s.count.start() < s.count.end());
        let new = if self.shape.count(Cell::Wall).is_some() && random.random_ratio(3, 4) {
            Some(Cell::Wall)
        } else {
            varying().nth(random.random_range(0..varying().count().max(1))).map(|stock| stock.cell)
        };
        if let Some(new) = new.filter(|&new| self.may_hold(new, |count| count + 1)) {
            self.set(at, new);
        }
    }

    fn may_hold(&self, cell: Cell, changed: impl Fn(usize) -> usize) -> bool {
        let held = || self.open.iter().filter(|&&at| self.cells[at] == cell).count();
        self.shape.count(cell).is_some_and(|n| n == super::ANY || n.contains(&changed(held())))
    }

    /// Swaps a cell with a neighbour.
    fn nudge(&mut self, at: usize, random: &mut Random) {
        let Shape { rows, cols, .. } = self.shape;
        let step = Move::ALL[random.random_range(0..Move::ALL.len())];
        let to = Pos::new(at / cols, at % cols).offset(step.offset());
        let other = to.row() * cols + to.col();
        if to.row() < rows && to.col() < cols && self.shape.fixed(other).is_none() {
            self.swap(at, other);
        }
    }

    /// Brings one of the things that are not floor or wall to `at`, or next door to where it is.
    fn relocate(&mut self, at: usize, random: &mut Random) {
        let things =
            || self.open.iter().filter(|&&at| !matches!(self.cells[at], Cell::Floor | Cell::Wall));
        match things().nth(random.random_range(0..things().count().max(1))) {
            Some(&from) if random.random() => self.swap(from, at),
            Some(&from) => self.nudge(from, random),
            None => {}
        }
    }

    fn swap(&mut self, a: usize, b: usize) {
        let (at_a, at_b) = (self.cells[a], self.cells[b]);
        if at_a != at_b {
            self.set(a, at_b);
            self.set(b, at_a);
        }
    }

    fn set(&mut self, at: usize, cell: Cell) {
        self.replaced.push((at, std::mem::replace(&mut self.cells[at], cell)));
    }

    pub(super) fn keep(&mut self) {
        self.replaced.clear();
    }

    pub(super) fn undo(&mut self) {
        while let Some((at, cell)) = self.replaced.pop() {
            self.cells[at] = cell;
        }
    }
}
