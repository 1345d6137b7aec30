//! Large boards for walking, built rather than searched for: a terrain, with the hero in a corner
//! and the way out as far from there as can be.

use rand::RngExt;

use crate::generate::{Random, perfect_maze};
use crate::level::Board;
use crate::level::{Cell, Goal, Pos};
use crate::problem::Problem;
use crate::rules::Distances;
use crate::rules::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terrain {
    Open,
    /// Open, but for a wall down the middle with a gap at its foot.
    Detour,
    Rocks,
    Maze,
    /// One corridor that winds over the whole board.
    Serpentine,
}

impl Terrain {
    pub(crate) const ALL: [Self; 5] =
        [Self::Open, Self::Detour, Self::Rocks, Self::Maze, Self::Serpentine];

    fn draw(self, rows: usize, cols: usize, random: &mut Random) -> Board {
        let is_wall = |random: &mut Random, row: usize, col: usize| match self {
            Self::Open | Self::Maze => false,
            Self::Detour => col == cols / 2 && row + 1 < rows,
            // The corner is kept clear, or the hero would often be shut in.
            Self::Rocks => row.max(col) > 3 && random.random_ratio(1, 4),
            Self::Serpentine => row % 2 == 1 && col != if row % 4 == 1 { cols - 1 } else { 0 },
        };
        if self == Self::Maze {
            return perfect_maze(rows, cols, random);
        }
        Board::from_fn(rows, cols, |pos| {
            if is_wall(random, pos.row(), pos.col()) { Cell::Wall } else { Cell::Floor }
        })
    }
}

/// A board that can be won, and the cells of a shortest route from the hero to the way out.
pub(crate) struct BaseBoard {
    pub(crate) board: Board,
    pub(crate) path: Vec<Pos>,
}

impl BaseBoard {
    /// Where the goal is the edge, the board gets a wall all round with one gap, so it needs three
    /// cells a side.
    pub(crate) fn new(
        problem: &Problem,
        terrain: Terrain,
        rows: usize,
        cols: usize,
        random: &mut Random,
    ) -> Self {
        let margin = usize::from(problem.settings().goal == Goal::Edge);
        let inside = terrain.draw(rows - 2 * margin, cols - 2 * margin, random);
        let mut board = Board::from_fn(rows, cols, |pos| {
            let pos = Pos::new(pos.row().wrapping_sub(margin), pos.col().wrapping_sub(margin));
            if inside.contains(pos) { inside[pos] } else { Cell::Wall }
        });
        let path = farthest(&board, Pos::new(margin, margin), margin == 1);
        board[path[0]] = Cell::Hero;
        board[path[path.len() - 1]] = if margin == 1 { Cell::Floor } else { Cell::Exit };
        Self { board, path }
    }
}

/// A shortest path to the farthest cell of floor, or else to the farthest cell of the border.
fn farthest(board: &Board, start: Pos, to_border: bool) -> Vec<Pos> {
    let reach = Distances::new(board, [start], &Move::STRAIGHT, |pos, _| board[pos] == Cell::Floor);
    let beyond = |&last: &Pos| board.neighbours(last).filter(|&pos| board.is_on_border(pos)).last();
    let last =
        reach.order.iter().rfind(|last| !to_border || beyond(last).is_some()).unwrap_or(&start);
    let mut path = reach.path_to(*last);
    path.extend(beyond(last).filter(|_| to_border));
    path
}
