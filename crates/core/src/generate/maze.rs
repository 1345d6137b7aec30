//! Mazes, carved by the growing-tree algorithm.
//!
//! Junctions stand on a lattice, with a line of wall between any two, and a spanning tree joins
//! them. For a level, some of the tree's hairpin bends then open into rooms, which looks built
//! where random walls look like rubble.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Random;
use crate::base::budget::{Meter, Metered};
use crate::level::{Board, Cell, Pos};
use crate::rules::Move;

/// A perfect maze of long corridors, with a junction at every even row and column.
pub fn perfect_maze(rows: usize, cols: usize, random: &mut Random) -> Board {
    let [downs, acrosses] = [rows, cols].map(|len| (0..len).step_by(2).collect::<Vec<_>>());
    let place = |at: Pos| Some(Pos::new(*downs.get(at.row())?, *acrosses.get(at.col())?));
    grow_tree(
        (rows, cols),
        place,
        Pos::default(),
        0,
        random,
        &mut Meter::unlimited(),
    )
    .expect("the meter has no limit")
}

/// Carves a spanning tree from the junction `root`. `place` gives each junction's cell.
fn grow_tree(
    (rows, cols): (usize, usize),
    place: impl Fn(Pos) -> Option<Pos>,
    root: Pos,
    forks_in_16: u32,
    random: &mut Random,
    meter: &mut Meter<'_>,
) -> Metered<Board> {
    let (mut board, mut growing) = (Board::filled(rows, cols, Cell::Wall), vec![root]);
    while let Some(newest) = growing.len().checked_sub(1) {
        meter.work(1)?;
        // Going on from the newest junction makes long corridors, and from any other makes forks.
        let forks = random.random_ratio(forks_in_16, 16);
        let index = if forks {
            random.random_range(0..=newest)
        } else {
            newest
        };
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
    Ok(board)
}

/// A maze with rooms and loops that keeps `margin` cells from each side. There must be a cell
/// inside that.
pub(super) fn maze(
    (rows, cols): (usize, usize),
    margin: usize,
    random: &mut Random,
    meter: &mut Meter<'_>,
) -> Metered<Board> {
    let (downs, acrosses) = (lattice(rows, margin, random), lattice(cols, margin, random));
    let place = |at: Pos| Some(Pos::new(*downs.get(at.row())?, *acrosses.get(at.col())?));
    let junction = |random: &mut Random| {
        Pos::new(
            random.random_range(0..downs.len()),
            random.random_range(0..acrosses.len()),
        )
    };
    let forks_in_16 = [0, 2, 4, 6][random.random_range(0..4)];
    let mut board = grow_tree(
        (rows, cols),
        place,
        junction(random),
        forks_in_16,
        random,
        meter,
    )?;

    for _room in 0..random.random_range(0..=downs.len() * acrosses.len() / 6) {
        meter.work(1)?;
        let corner = junction(random);
        if let (Some(first), Some(last)) = (place(corner), place(corner.offset((1, 1)))) {
            let sides = [
                first.offset((0, 1)),
                first.offset((1, 0)),
                last.offset((0, -1)),
                last.offset((-1, 0)),
            ];
            if sides
                .iter()
                .filter(|&&side| board[side] == Cell::Floor)
                .count()
                == 3
            {
                open(&mut board, Some(first), Some(last));
            }
        }
    }
    // A loop or two give the player a choice of ways.
    for _loop in 0..random.random_range(0..=2) {
        let (from, step) = (junction(random), Move::STRAIGHT.choose(random));
        open(
            &mut board,
            place(from),
            step.and_then(|step| place(step.step_from(from))),
        );
    }
    Ok(board)
}

/// A maze for a knight: a tree of jumps, in which no other jump leads from floor to floor.
pub(super) fn knights_maze(
    (rows, cols): (usize, usize),
    random: &mut Random,
    meter: &mut Meter<'_>,
) -> Metered<Board> {
    let mut board = Board::filled(rows, cols, Cell::Wall);
    let root = Pos::new(random.random_range(0..rows), random.random_range(0..cols));
    board[root] = Cell::Floor;
    let mut growing = vec![root];
    while let Some(&from) = growing.last() {
        meter.work(8)?;
        let is_new = |&to: &Pos| board[to] == Cell::Wall && open_jumps(&board, to) == 1;
        let ways: Vec<_> = jumps(&board, from).filter(is_new).collect();
        match ways.choose(random) {
            Some(&to) => {
                board[to] = Cell::Floor;
                growing.push(to);
            }
            None => drop(growing.pop()),
        }
    }
    Ok(board)
}

fn jumps(board: &Board, from: Pos) -> impl Iterator<Item = Pos> {
    let jumps = Move::ALL.into_iter().filter(|step| step.is_jump());
    jumps
        .map(move |jump| jump.step_from(from))
        .filter(|&to| board.contains(to))
}

/// How many jumps from `at` land on no wall.
pub(super) fn open_jumps(board: &Board, at: Pos) -> usize {
    jumps(board, at)
        .filter(|&to| board[to] != Cell::Wall)
        .count()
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
    let thick = if inner.is_multiple_of(2) {
        random.random_range(1..count.max(2))
    } else {
        count
    };
    (0..count)
        .map(|line| margin + 2 * line + usize::from(line >= thick))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Distances;

    #[test]
    fn a_perfect_maze_is_a_tree_over_the_even_cells() {
        for (rows, cols) in [(1, 1), (1, 6), (2, 2), (9, 14), (20, 7)] {
            let board = perfect_maze(rows, cols, &mut crate::generate::random(1, 0));
            let is_floor = |at, _| board[at] == Cell::Floor;
            let reached = Distances::new(&board, [Pos::default()], &Move::STRAIGHT, is_floor);
            let junctions = rows.div_ceil(2) * cols.div_ceil(2);
            assert_eq!(board.places_of(Cell::Floor).count(), 2 * junctions - 1);
            assert_eq!(reached.order.len(), 2 * junctions - 1);
        }
    }
}
