//! Mazes of corridors and small rooms, which look built where random walls look like rubble.
//!
//! Junctions stand on a lattice, with a line of wall between any two. A tree grows over them, and
//! then some of its hairpin bends open into rooms, which leaves the tree's shape as it was.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Random;
use crate::level::{Cell, Pos};
use crate::rules::Move;

/// A map being drafted. Cells go by their numbers in reading order.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) cells: Vec<Cell>,
}

/// The cells that can be reached from one, nearest first.
#[derive(Debug)]
pub(super) struct Reach {
    pub(super) order: Vec<usize>,
    /// The steps to each cell, or `usize::MAX`.
    pub(super) steps: Vec<usize>,
    pub(super) previous: Vec<usize>,
}

impl Reach {
    /// The cells after the first, up to `end`.
    pub(super) fn path_to(&self, end: usize) -> Vec<usize> {
        let back = std::iter::successors(Some(end), |&at| Some(self.previous[at]));
        let mut path: Vec<_> = back.take(self.steps[end]).collect();
        path.reverse();
        path
    }
}

impl Grid {
    /// A maze that keeps `margin` cells from each side. There must be a cell inside that.
    pub(super) fn maze(rows: usize, cols: usize, margin: usize, random: &mut Random) -> Self {
        let mut grid = Self { rows, cols, cells: vec![Cell::Wall; rows * cols] };
        let (downs, acrosses) = (lattice(rows, margin, random), lattice(cols, margin, random));
        let place = |at: Pos| Some(Pos::new(*downs.get(at.row())?, *acrosses.get(at.col())?));
        let junction = |random: &mut Random| {
            Pos::new(random.random_range(0..downs.len()), random.random_range(0..acrosses.len()))
        };

        // Going on from the newest junction makes long corridors, and from any other makes forks.
        let forks_in_16 = [0, 2, 4, 6][random.random_range(0..4)];
        let mut growing = vec![junction(random)];
        while let Some(newest) = growing.len().checked_sub(1) {
            let forks = random.random_ratio(forks_in_16, 16);
            let index = if forks { random.random_range(0..=newest) } else { newest };
            let from = growing[index];
            grid.open(place(from), place(from));
            let is_new = |&to: &Pos| place(to).is_some_and(|to| grid.at(to) == Cell::Wall);
            let ways = Move::STRAIGHT.map(|step| step.step_from(from));
            let ways = || ways.into_iter().filter(is_new);
            match ways().nth(random.random_range(0..ways().count().max(1))) {
                Some(to) => {
                    grid.open(place(from), place(to));
                    growing.push(to);
                }
                None => drop(growing.swap_remove(index)),
            }
        }

        for _room in 0..random.random_range(0..=downs.len() * acrosses.len() / 6) {
            let corner = junction(random);
            if let (Some(first), Some(last)) = (place(corner), place(corner.offset((1, 1)))) {
                let sides = [
                    first.offset((0, 1)),
                    first.offset((1, 0)),
                    last.offset((0, -1)),
                    last.offset((-1, 0)),
                ];
                if sides.iter().filter(|&&side| grid.at(side) == Cell::Floor).count() == 3 {
                    grid.open(Some(first), Some(last));
                }
            }
        }
        // A loop or two give the player a choice of ways.
        for _loop in 0..random.random_range(0..=2) {
            let (from, step) = (junction(random), Move::STRAIGHT.choose(random));
            grid.open(place(from), step.and_then(|step| place(step.step_from(from))));
        }
        grid
    }

    fn at(&self, pos: Pos) -> Cell {
        self.cells[pos.row() * self.cols + pos.col()]
    }

    /// Clears the rectangle between two corners, if there are two.
    fn open(&mut self, a: Option<Pos>, b: Option<Pos>) {
        let Some((a, b)) = a.zip(b) else { return };
        for row in a.row().min(b.row())..=a.row().max(b.row()) {
            self.cells[row * self.cols..][a.col().min(b.col())..=a.col().max(b.col())]
                .fill(Cell::Floor);
        }
    }

    pub(super) fn neighbour(&self, at: usize, step: Move) -> Option<usize> {
        let to = Pos::new(at / self.cols, at % self.cols).offset(step.offset());
        (to.row() < self.rows && to.col() < self.cols).then(|| to.row() * self.cols + to.col())
    }

    /// For up, down, left and right, whether the cell there is on the map and no wall.
    pub(super) fn ways_out(&self, at: usize) -> [bool; 4] {
        Move::STRAIGHT
            .map(|step| self.neighbour(at, step).is_some_and(|to| self.cells[to] != Cell::Wall))
    }

    /// Searches from `starts` by `moves`. `admits` is asked about a cell and the steps to it.
    pub(super) fn reach(
        &self,
        starts: &[usize],
        moves: &[Move],
        admits: impl Fn(usize, usize) -> bool,
    ) -> Reach {
        let len = self.cells.len();
        let (mut order, mut steps, mut previous) =
            (starts.to_vec(), vec![usize::MAX; len], vec![0; len]);
        for &start in starts {
            steps[start] = 0;
        }
        let mut done = 0;
        while let Some(&from) = order.get(done) {
            for to in moves.iter().filter_map(|&step| self.neighbour(from, step)) {
                if self.cells[to] != Cell::Wall
                    && steps[to] == usize::MAX
                    && admits(to, steps[from] + 1)
                {
                    (steps[to], previous[to]) = (steps[from] + 1, from);
                    order.push(to);
                }
            }
            done += 1;
        }
        Reach { order, steps, previous }
    }
}

/// Every second line between the margins. Where that leaves one over, one wall is made thick.
fn lattice(len: usize, margin: usize, random: &mut Random) -> Vec<usize> {
    let inner = len - 2 * margin;
    let count = inner.div_ceil(2);
    let thick = if inner.is_multiple_of(2) { random.random_range(1..count.max(2)) } else { count };
    (0..count).map(|line| margin + 2 * line + usize::from(line >= thick)).collect()
}
