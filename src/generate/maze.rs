//! Mazes of corridors and small rooms, which look built where random walls look like rubble.
//!
//! Junctions stand on a lattice, with a line of wall between any two. A tree grows over them, and
//! then some of its hairpin bends open into rooms, which leaves the tree's shape as it was.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Random;
use crate::level::Board;
use crate::level::{Cell, Pos};
use crate::rules::Move;

/// A maze that keeps `margin` cells from each side. There must be a cell inside that.
pub(super) fn maze(rows: usize, cols: usize, margin: usize, random: &mut Random) -> Board {
    let mut board = Board::from_fn(rows, cols, |_| Cell::Wall);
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
        open(&mut board, place(from), place(from));
        let is_new = |&to: &Pos| place(to).is_some_and(|to| board[to] == Cell::Wall);
        let ways = || from.neighbours().into_iter().filter(is_new);
        match ways().nth(random.random_range(0..ways().count().max(1))) {
            Some(to) => {
                open(&mut board, place(from), place(to));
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
            if sides.iter().filter(|&&side| board[side] == Cell::Floor).count() == 3 {
                open(&mut board, Some(first), Some(last));
            }
        }
    }
    // A loop or two give the player a choice of ways.
    for _loop in 0..random.random_range(0..=2) {
        let (from, step) = (junction(random), Move::STRAIGHT.choose(random));
        open(&mut board, place(from), step.and_then(|step| place(step.step_from(from))));
    }
    board
}

/// Clears the rectangle between two corners, if there are two.
fn open(board: &mut Board, a: Option<Pos>, b: Option<Pos>) {
    let Some((a, b)) = a.zip(b) else { return };
    for row in a.row().min(b.row())..=a.row().max(b.row()) {
        for col in a.col().min(b.col())..=a.col().max(b.col()) {
            board[Pos::new(row, col)] = Cell::Floor;
        }
    }
}

/// Every second line between the margins. Where that leaves one over, one wall is made thick.
fn lattice(len: usize, margin: usize, random: &mut Random) -> Vec<usize> {
    let inner = len - 2 * margin;
    let count = inner.div_ceil(2);
    let thick = if inner.is_multiple_of(2) { random.random_range(1..count.max(2)) } else { count };
    (0..count).map(|line| margin + 2 * line + usize::from(line >= thick)).collect()
}
