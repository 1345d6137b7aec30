//! Carves mazes with the growing-tree algorithm.
//!
//! The *junctions* of a maze stand on a lattice, with a line of wall between any two neighbours.
//! The algorithm keeps a list of the junctions that it has reached. It picks one, carves a passage
//! to a neighbour that is still wall, and adds that neighbour to the list. The passages therefore
//! form a spanning tree.
//!
//! For a level, some of the tree's hairpins (U-shaped bends) are then opened into small rooms. The
//! result looks like a building, which random walls do not.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Random;
use super::rng::pick;
use crate::base::budget::{Meter, Metered};
use crate::level::{Board, Cell, Pos};
use crate::rules::Move;

/// Returns a perfect maze, in which exactly one path joins any two cells. It has long corridors,
/// and a junction wherever both the row and the column are even.
#[expect(
    clippy::missing_panics_doc,
    reason = "a meter with no limit never stops"
)]
pub fn perfect_maze(rows: usize, cols: usize, random: &mut Random) -> Board {
    let lattice = Lattice {
        rows: (0..rows).step_by(2).collect(),
        cols: (0..cols).step_by(2).collect(),
    };
    let tree = Tree {
        root: Pos::default(),
        forks_in_16: 0,
    };
    let mut board = Board::filled(rows, cols, Cell::Wall);
    tree.carve(&mut board, &lattice, random, &mut Meter::unlimited())
        .expect("the meter has no limit");
    board
}

/// Returns a maze with some rooms and loops, which leaves `margin` cells of wall on each side. The
/// map must have at least one cell inside that margin.
pub(super) fn maze(
    rows: usize,
    cols: usize,
    margin: usize,
    random: &mut Random,
    meter: &mut Meter<'_>,
) -> Metered<Board> {
    let lattice = Lattice {
        rows: lattice_lines(rows, margin, random),
        cols: lattice_lines(cols, margin, random),
    };
    let forks_in_16 = [0, 2, 4, 6][random.random_range(0..4)];
    let tree = Tree {
        root: lattice.random_junction(random),
        forks_in_16,
    };
    let mut board = Board::filled(rows, cols, Cell::Wall);
    tree.carve(&mut board, &lattice, random, meter)?;

    let junctions = lattice.rows.len() * lattice.cols.len();
    let room_attempts = random.random_range(0..=junctions / 6);
    for _ in 0..room_attempts {
        meter.work(1)?;
        open_hairpin(&mut board, &lattice, lattice.random_junction(random));
    }

    // A loop or two give the player a choice of routes.
    let loop_attempts = random.random_range(0..=2);
    for _ in 0..loop_attempts {
        let from = lattice.random_junction(random);
        if let Some(step) = Move::STRAIGHT.choose(random) {
            lattice.clear_between(&mut board, from, step.step_from(from));
        }
    }
    Ok(board)
}

/// The rows and the columns of the map on which junctions stand. A junction is named by a [`Pos`]
/// that holds its indices in these two lists.
struct Lattice {
    rows: Vec<usize>,
    cols: Vec<usize>,
}

impl Lattice {
    /// Returns the cell on which `junction` stands, or `None` if it is off the lattice.
    fn cell_of(&self, junction: Pos) -> Option<Pos> {
        let row = *self.rows.get(junction.row())?;
        let col = *self.cols.get(junction.col())?;
        Some(Pos::new(row, col))
    }

    fn random_junction(&self, random: &mut Random) -> Pos {
        let row = random.random_range(0..self.rows.len());
        let col = random.random_range(0..self.cols.len());
        Pos::new(row, col)
    }

    /// Clears the rectangle that has these two junctions as corners, if both are on the lattice.
    fn clear_between(&self, board: &mut Board, from: Pos, to: Pos) {
        let (Some(from), Some(to)) = (self.cell_of(from), self.cell_of(to)) else {
            return;
        };
        for row in from.row().min(to.row())..=from.row().max(to.row()) {
            for col in from.col().min(to.col())..=from.col().max(to.col()) {
                board[Pos::new(row, col)] = Cell::Floor;
            }
        }
    }
}

/// Returns every second line between the margins of a side that is `len` cells long. If one line
/// would be left unused, one of the walls between them is made two cells thick.
fn lattice_lines(len: usize, margin: usize, random: &mut Random) -> Vec<usize> {
    let inner = len - 2 * margin;
    let count = inner.div_ceil(2);
    let mut lines: Vec<_> = (0..count).map(|index| margin + 2 * index).collect();

    if inner.is_multiple_of(2) {
        let after_thick_wall = random.random_range(1..count.max(2));
        for line in lines.iter_mut().skip(after_thick_wall) {
            *line += 1;
        }
    }
    lines
}

/// The settings for growing a spanning tree.
#[derive(Clone, Copy)]
struct Tree {
    /// The junction to start from.
    root: Pos,
    /// How many times in 16 the tree grows from a random junction, which makes a fork. Otherwise it
    /// grows from the newest junction, which makes a long corridor.
    forks_in_16: u32,
}

impl Tree {
    /// Carves the tree into a board that is all wall.
    fn carve(
        self,
        board: &mut Board,
        lattice: &Lattice,
        random: &mut Random,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        lattice.clear_between(board, self.root, self.root);

        let mut growing = vec![self.root];
        while let Some(newest) = growing.len().checked_sub(1) {
            meter.work(1)?;
            let index = if random.random_ratio(self.forks_in_16, 16) {
                random.random_range(0..=newest)
            } else {
                newest
            };
            let from = growing[index];

            let is_unreached = |&junction: &Pos| {
                let cell = lattice.cell_of(junction);
                cell.is_some_and(|pos| board[pos] == Cell::Wall)
            };
            let unreached = from.neighbours().into_iter().filter(is_unreached);
            if let Some(to) = pick(unreached, random) {
                lattice.clear_between(board, from, to);
                growing.push(to);
            } else {
                growing.swap_remove(index);
            }
        }
        Ok(())
    }
}

/// Looks at the square of four junctions whose top left is `corner`. If passages run along exactly
/// three of its sides, the whole square becomes a room.
fn open_hairpin(board: &mut Board, lattice: &Lattice, corner: Pos) {
    let opposite = corner.offset((1, 1));
    let (Some(top_left), Some(bottom_right)) = (lattice.cell_of(corner), lattice.cell_of(opposite))
    else {
        return;
    };

    let sides = [
        top_left.offset((0, 1)),
        top_left.offset((1, 0)),
        bottom_right.offset((0, -1)),
        bottom_right.offset((-1, 0)),
    ];
    let open_sides = sides.iter().filter(|&&side| board[side] == Cell::Floor);
    if open_sides.count() == 3 {
        lattice.clear_between(board, corner, opposite);
    }
}

/// Returns a maze for a knight. Its floor cells form a tree of jumps, and no other jump leads from
/// floor to floor.
pub(super) fn knights_maze(
    rows: usize,
    cols: usize,
    random: &mut Random,
    meter: &mut Meter<'_>,
) -> Metered<Board> {
    const JUMPS_PER_CELL: usize = 8;

    let mut board = Board::filled(rows, cols, Cell::Wall);
    let root = Pos::new(random.random_range(0..rows), random.random_range(0..cols));
    board[root] = Cell::Floor;

    let mut growing = vec![root];
    while let Some(&from) = growing.last() {
        meter.work(JUMPS_PER_CELL)?;
        // A cell that could also be reached from other floor would close a loop.
        let extends_tree = |&to: &Pos| board[to] == Cell::Wall && open_jumps(&board, to) == 1;
        let choices: Vec<_> = jumps(&board, from).filter(extends_tree).collect();
        if let Some(&to) = choices.choose(random) {
            board[to] = Cell::Floor;
            growing.push(to);
        } else {
            growing.pop();
        }
    }
    Ok(board)
}

/// Returns the cells of the board that are one knight's jump away from `from`.
fn jumps(board: &Board, from: Pos) -> impl Iterator<Item = Pos> {
    let jumps = Move::ALL.into_iter().filter(|step| step.is_jump());
    jumps
        .map(move |jump| jump.step_from(from))
        .filter(|&to| board.contains(to))
}

/// Counts the knight's jumps from `from` that do not land on a wall.
pub(super) fn open_jumps(board: &Board, from: Pos) -> usize {
    jumps(board, from)
        .filter(|&to| board[to] != Cell::Wall)
        .count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::random;
    use crate::rules::Distances;

    #[test]
    fn a_perfect_maze_is_a_tree_over_the_even_cells() {
        for (rows, cols) in [(1, 1), (1, 6), (2, 2), (9, 14), (20, 7)] {
            let board = perfect_maze(rows, cols, &mut random(1, 0));
            let is_floor = |pos, _| board[pos] == Cell::Floor;
            let reached = Distances::new(&board, [Pos::default()], &Move::STRAIGHT, is_floor);

            // A tree has one passage fewer than it has junctions.
            let junctions = rows.div_ceil(2) * cols.div_ceil(2);
            assert_eq!(board.places_of(Cell::Floor).count(), 2 * junctions - 1);
            assert_eq!(reached.order.len(), 2 * junctions - 1);
        }
    }
}
