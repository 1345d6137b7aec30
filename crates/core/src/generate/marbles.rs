//! Drafts boards for one hero and one decoy, by a breadth-first search backwards from the exit.
//!
//! One such search gives the fewest moves from *every* start on a layout, for the price of about
//! two solves. So only the walls and the exit are annealed, and the marbles are put wherever the
//! distance is right. A layout of up to 8 x 8 is one bitboard, and so is the set of cells that the
//! decoy may be on for each cell of the hero.

use std::ops::RangeInclusive;

use rand::{Rng, RngExt};

use super::Random;
use super::resolved::ResolvedOrder;
use super::search::accepted_rise;
use crate::base::bits::{lowest, ones};
use crate::level::{Cell, Features, Level};
use crate::rules::Move;

const SUPPORTED: Features = Features::of(&[Features::TILT, Features::GOAL_EXIT, Features::DECOYS]);
const SIDE: usize = 8;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// A move is worth this many winnable starts. Counting them steers the search off the plateaus
/// of equal depth, towards open layouts that have room to grow.
const MOVE: usize = 100;
const TEMPERATURE: usize = 105 * MOVE;

/// The rows and columns inside the border, if this search handles the order.
pub(super) fn inner_size(order: &ResolvedOrder) -> Option<(usize, usize)> {
    let shape = &order.shape;
    let margin = 2 * usize::from(shape.border);
    let rows = shape.rows.checked_sub(margin)?;
    let cols = shape.cols.checked_sub(margin)?;
    let is_single = |cell| shape.count(cell) == Some(1..=1);
    let is_plain = [Cell::Hero, Cell::Decoy, Cell::Exit]
        .into_iter()
        .all(is_single)
        && shape.count(Cell::Wall).is_some();
    (SUPPORTED.contains(shape.features()) && is_plain && rows.max(cols) <= SIDE)
        .then_some((rows, cols))
}

/// A level whose fewest moves are in `moves`, or else the longest that one run of annealing found. `go_on`
/// is asked before each layout.
pub(super) fn draft(
    order: &ResolvedOrder,
    moves: &RangeInclusive<usize>,
    random: &mut Random,
    mut go_on: impl FnMut() -> bool,
) -> Option<Level> {
    let (rows, cols) = inner_size(order)?;
    let board = (FIRST_COLUMN * lowest(cols)) & lowest(rows * SIDE);
    let (patience, wanted) = (8 * (rows * cols).pow(2), random.random_range(moves.clone()));
    let exit = any_of(board, random)?;
    let mut layout = Layout {
        floor: board & (random.next_u64() | random.next_u64()) & !exit,
        exit,
    };
    let mut best = (layout, layout.deepest(wanted));
    let (mut score, mut idle) = (best.1.score(), 0);
    while best.1.moves < *moves.start() && idle < patience && go_on() {
        let next = layout.varied(board, random);
        let starts = next.deepest(wanted);
        if starts.score() + accepted_rise(TEMPERATURE, random) >= score {
            (layout, score) = (next, starts.score());
        }
        idle += 1;
        if starts.moves > best.1.moves {
            (best, idle) = ((next, starts), 0);
        }
    }

    let (layout, starts) = best;
    let hero = any_of(starts.heroes, random)?;
    let decoy = any_of(starts.decoys[hero.trailing_zeros() as usize], random)?;
    let (shape, margin) = (&order.shape, usize::from(order.shape.border));
    let mut cells = vec![Cell::Wall; shape.rows * shape.cols];
    let layers = [
        (layout.floor, Cell::Floor),
        (layout.exit, Cell::Exit),
        (hero, Cell::Hero),
        (decoy, Cell::Decoy),
    ];
    for (set, cell) in layers {
        for at in ones(set) {
            cells[(at / SIDE + margin) * shape.cols + at % SIDE + margin] = cell;
        }
    }
    Level::from_cells(shape.cols, &cells, shape.settings).ok()
}

fn any_of(set: u64, random: &mut Random) -> Option<u64> {
    ones(set)
        .nth(random.random_range(0..set.count_ones().max(1)) as usize)
        .map(|at| 1 << at)
}

/// The cells so many steps on from those of `set`, or nothing past a side.
#[inline(always)]
fn shifted(set: u64, step: Move, steps: usize) -> u64 {
    let first_columns = FIRST_COLUMN * lowest(steps);
    match step {
        Move::Up => set >> (SIDE * steps),
        Move::Down => set << (SIDE * steps),
        Move::Left => (set & !first_columns) >> steps,
        _ => (set << steps) & !first_columns,
    }
}

/// Whatever is neither floor nor the exit is wall.
#[derive(Clone, Copy, Debug)]
struct Layout {
    floor: u64,
    exit: u64,
}

/// The starts that take the same number of moves.
#[derive(Clone, Debug)]
struct Starts {
    moves: usize,
    heroes: u64,
    /// For each cell in `heroes`, the decoy's cells.
    decoys: [u64; 64],
    /// How many starts take these moves or fewer.
    within: usize,
}

impl Starts {
    fn score(&self) -> usize {
        self.moves * MOVE + self.within
    }
}

impl Layout {
    /// With the exit moved, a wall slid or a cell toggled; now and then several of those.
    fn varied(mut self, board: u64, random: &mut Random) -> Self {
        loop {
            let step = Move::STRAIGHT[random.random_range(0..4)];
            let anywhere = |random: &mut Random| loop {
                let cell = board & 1 << random.random_range(0..64);
                if cell != 0 {
                    break cell;
                }
            };
            match random.random_range(0..16) {
                0 => (self.floor, self.exit) = (self.floor | self.exit, anywhere(random)),
                1..8 => {
                    let sliding = board & !self.floor & shifted(self.floor, step.opposite(), 1);
                    self.floor ^=
                        any_of(sliding, random).map_or(0, |wall| wall | shifted(wall, step, 1));
                }
                _ => self.floor ^= anywhere(random),
            }
            self.floor &= !self.exit;
            if random.random_ratio(3, 4) {
                return self;
            }
        }
    }

    /// `set`, and the floor from which a lone marble would roll onto it by `step`.
    #[inline(always)]
    fn behind(self, mut set: u64, step: Move) -> u64 {
        let (back, mut open) = (step.opposite(), self.floor);
        for steps in [1, 2, 4] {
            set |= open & shifted(set, back, steps);
            open &= shifted(open, back, steps);
        }
        set
    }

    /// The starts that take `most` moves, or else the most that any does.
    fn deepest(self, most: usize) -> Starts {
        let mut starts = Starts {
            moves: 0,
            heroes: 0,
            decoys: [0; 64],
            within: 0,
        };
        let (mut seen, mut earlier, mut touched) = ([0; 64], [0; 64], 0);
        let mut tails = [[0; 64]; 4];
        for (step, tails) in Move::STRAIGHT.into_iter().zip(&mut tails) {
            *tails = std::array::from_fn(|at| self.behind(1 << at, step));
            let falling = self.behind(self.exit, step) & self.floor;
            ones(falling).for_each(|hero| earlier[hero] |= self.floor & !falling);
            touched |= falling;
        }
        loop {
            let mut heroes = 0;
            for hero in ones(touched) {
                heroes |= u64::from(earlier[hero] & !seen[hero] != 0) << hero;
            }
            for hero in ones(heroes) {
                starts.decoys[hero] = earlier[hero] & !seen[hero];
                seen[hero] = earlier[hero];
            }
            if heroes != 0 {
                (starts.moves, starts.heroes) = (starts.moves + 1, heroes);
            }
            if heroes == 0 || starts.moves == most {
                starts.within = seen.iter().map(|decoys| decoys.count_ones() as usize).sum();
                return starts;
            }
            // Spelled out, so that each direction's shifts are constants.
            touched = self.undo_tilt(Move::Up, &starts, &tails[0], &mut earlier)
                | self.undo_tilt(Move::Down, &starts, &tails[1], &mut earlier)
                | self.undo_tilt(Move::Left, &starts, &tails[2], &mut earlier)
                | self.undo_tilt(Move::Right, &starts, &tails[3], &mut earlier);
        }
    }

    /// Adds to `earlier` the starts from which `step` leads to one of `starts`, and returns their
    /// heroes' cells. `tails` has what is [behind](Self::behind) each cell.
    #[inline(always)]
    fn undo_tilt(
        self,
        step: Move,
        starts: &Starts,
        tails: &[u64; 64],
        earlier: &mut [u64; 64],
    ) -> u64 {
        let back = step.opposite();
        let at_rest = self.floor & !shifted(self.floor | self.exit, back, 1);
        let mut touched = 0;
        // The hero is at a wall, and the decoy at another or right behind the hero.
        for hero in ones(starts.heroes & at_rest) {
            let apart = self.behind(starts.decoys[hero] & at_rest, step);
            let follows = if starts.decoys[hero] & shifted(1 << hero, back, 1) == 0 {
                0
            } else {
                u64::MAX
            };
            if apart | follows != 0 {
                touched |= tails[hero];
                for from in ones(tails[hero]) {
                    earlier[from] |= apart | (follows & tails[from] & !(1 << from));
                }
            }
        }
        // The decoy is at a wall, and the hero right behind it.
        for hero in ones(starts.heroes & shifted(at_rest, back, 1)) {
            let ahead = shifted(1 << hero, step, 1);
            if starts.decoys[hero] & ahead != 0 {
                touched |= tails[hero];
                for from in ones(tails[hero]) {
                    earlier[from] |= (ahead | tails[hero]) & !tails[from];
                }
            }
        }
        touched
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{Goal, Motion, Settings};

    #[test]
    fn the_backward_search_agrees_with_the_rules_on_every_start() {
        let random = &mut crate::generate::random(1, 0);
        let mut solver = crate::Solver::new().with_reference_engine();
        for _layout in 0..8 {
            let exit = 1 << random.random_range(0..64);
            let layout = Layout {
                floor: (random.next_u64() | random.next_u64()) & !exit,
                exit,
            };
            let layers: Vec<_> = (1..=layout.deepest(usize::MAX).moves)
                .map(|n| layout.deepest(n))
                .collect();
            for (hero, decoy) in ones(layout.floor)
                .flat_map(|hero| ones(layout.floor ^ 1 << hero).map(move |decoy| (hero, decoy)))
            {
                let mut cells = [Cell::Wall; 64];
                ones(layout.floor).for_each(|at| cells[at] = Cell::Floor);
                (cells[hero], cells[decoy]) = (Cell::Hero, Cell::Decoy);
                cells[exit.trailing_zeros() as usize] = Cell::Exit;
                let level =
                    Level::from_cells(SIDE, &cells, Settings::new(Motion::Tilt, Goal::Exit))
                        .unwrap();
                let holds = |starts: &&Starts| {
                    starts.heroes >> hero & starts.decoys[hero] >> decoy & 1 == 1
                };
                let moves = solver.solve(&level).route().map(|route| route.len());
                assert_eq!(
                    layers.iter().find(holds).map(|starts| starts.moves),
                    moves,
                    "{level}"
                );
            }
        }
    }
}
