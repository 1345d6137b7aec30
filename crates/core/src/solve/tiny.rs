//! The engine `tiny`: a bitboard breadth-first search (BFS) for boards of at most 8 x 8.
//!
//! A set of cells fits in one `u64`, in which the cell at `row` and `col` is bit `row * 8 + col`.
//! The frontier is the set of cells where the hero can be after a given turn. One turn spreads the
//! frontier by a move, drops the blocks by a row and spreads the water, each with a few shifts.
//! This applies the rules to all cells at once, so the first turn in which the goal is reached
//! gives a shortest route.
//!
//! While blocks are falling, it can help to return to a cell. Once they are gone, a later arrival
//! is never better than an earlier one. From then on, visited cells are removed from the frontier,
//! so it becomes empty if the level is unsolvable.

use super::exit_neighbours::exit_move;
use crate::level::{Features, Goal, Layer, Level, Map, Pos};
use crate::rules::{Move, Route};

/// The cells in column 0 of an 8 x 8 bitboard.
pub(super) const FIRST_COL: u64 = 0x0101_0101_0101_0101;
/// The cells in column 7 of an 8 x 8 bitboard.
pub(super) const LAST_COL: u64 = FIRST_COL << 7;
/// No search takes more turns than this. Blocks fall for at most 8 turns, and each later turn must
/// reach at least one new cell of the 64.
const MAX_TURNS: usize = 8 + 64 + 1;

/// Returns whether the map fits in an 8 x 8 bitboard.
pub(super) fn fits(map: &Map) -> bool {
    map.rows() <= 8 && map.cols() <= 8
}

/// The buffer of the engine `tiny`.
#[derive(Debug)]
pub(super) struct Tiny {
    /// The frontier after each number of turns, which is needed to trace the route back.
    frontiers: [u64; MAX_TURNS],
}

impl Default for Tiny {
    fn default() -> Self {
        Self {
            frontiers: [0; MAX_TURNS],
        }
    }
}

impl Tiny {
    /// Finds a shortest route, or returns `None` if the level is unsolvable.
    pub(super) fn solve(&mut self, level: &Level) -> Option<Route> {
        if level.settings().features().contains(Features::KING) {
            search(level, &mut self.frontiers, spread_as_king)
        } else {
            search(level, &mut self.frontiers, spread_as_walker)
        }
    }
}

/// Runs the BFS. `spread` returns the cells that are at most one move away from a set of cells.
#[inline]
fn search(
    level: &Level,
    frontiers: &mut [u64; MAX_TURNS],
    spread: impl Fn(u64) -> u64,
) -> Option<Route> {
    let map = level.map();
    let on_map = on_map(map);
    let exits = pack(map, Layer::Exit);
    let floor = on_map & !(pack(map, Layer::Wall) | pack(map, Layer::Door) | exits);
    let winning_border = if level.settings().goal == Goal::Edge {
        border_of(on_map)
    } else {
        0
    };
    let mut water = pack(map, Layer::Water);
    let mut blocks = pack(map, Layer::Block);

    let hero = map.pieces().heroes()[0];
    let mut frontier = 1 << (hero.row() * 8 + hero.col());
    let mut visited = 0;
    for turn in 0..level.settings().max_moves().min(MAX_TURNS) {
        frontiers[turn] = frontier;

        // The hero moves. A win ends the game before the blocks and the water move.
        let after_move = spread(frontier) & !blocks;
        let reached_exits = after_move & exits;
        if reached_exits != 0 {
            return Some(trace_back(&frontiers[..=turn], reached_exits, None, spread));
        }
        let reached_border = frontier & winning_border;
        if reached_border != 0 {
            let cell = reached_border.trailing_zeros() as usize;
            let step_off = exit_move(level, Pos::new(cell / 8, cell % 8));
            return Some(trace_back(
                &frontiers[..turn],
                reached_border,
                Some(step_off),
                spread,
            ));
        }

        // The world moves.
        if blocks == 0 {
            visited |= frontier;
        }
        blocks = (blocks << 8) & on_map;
        water = spread_as_walker(water) & floor;
        frontier = after_move & floor & !(blocks | water | visited);
        if frontier == 0 {
            break;
        }
    }
    None
}

/// Returns a route that passes through one cell of each of the `frontiers`, arrives at the first
/// cell of `ends`, and then makes `last_move` if there is one.
#[inline]
fn trace_back(
    frontiers: &[u64],
    ends: u64,
    last_move: Option<Move>,
    spread: impl Fn(u64) -> u64,
) -> Route {
    use Move::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight, Wait};
    /// The moves, indexed by one more than their change of row and one more than their change of
    /// column.
    const MOVES_BY_OFFSET: [[Move; 3]; 3] = [
        [UpLeft, Up, UpRight],
        [Left, Wait, Right],
        [DownLeft, Down, DownRight],
    ];
    /// Adding this to the index of a cell adds one to both its row and its column.
    const ONE_ROW_AND_COL: u32 = 8 + 1;

    // The loop overwrites all the moves except `last_move`.
    let len = if last_move.is_some() {
        frontiers.len() + 1
    } else {
        frontiers.len()
    };
    let mut moves = vec![last_move.unwrap_or(Wait); len];

    let mut to = first_cell(ends);
    for (step, &frontier) in moves.iter_mut().zip(frontiers).rev() {
        let from = first_cell(spread(to) & frontier);
        let offset = (to.trailing_zeros() + ONE_ROW_AND_COL - from.trailing_zeros()) as usize;
        *step = MOVES_BY_OFFSET[offset / 8][offset % 8];
        to = from;
    }
    moves.into()
}

/// Returns the set that holds only the first of `cells` in reading order.
#[inline]
fn first_cell(cells: u64) -> u64 {
    cells & cells.wrapping_neg()
}

/// Returns one layer of the map as an 8 x 8 bitboard.
#[inline]
pub(super) fn pack(map: &Map, layer: Layer) -> u64 {
    if !map.has(layer) {
        return 0;
    }
    let mut packed = 0;
    for row in map.plane(layer).words.iter().rev() {
        packed = (packed << 8) | row;
    }
    packed
}

/// Returns the 8 x 8 bitboard of all the cells that are on the map.
#[inline]
pub(super) fn on_map(map: &Map) -> u64 {
    // The multiplication copies one row of the map into all eight rows.
    let eight_rows = FIRST_COL * map.on_map(0);
    eight_rows >> (64 - 8 * map.rows())
}

/// Returns the outermost cells of the rectangle `on_map`.
#[inline]
fn border_of(on_map: u64) -> u64 {
    let inner_rows = (on_map << 8) & (on_map >> 8);
    let inner_cols = (on_map << 1) & (on_map >> 1) & !FIRST_COL & !LAST_COL;
    on_map & !(inner_rows & inner_cols)
}

/// Adds the left and right neighbours to `cells`. The masks stop a cell from wrapping to another
/// row.
#[inline]
fn spread_horizontally(cells: u64) -> u64 {
    cells | ((cells << 1) & !FIRST_COL) | ((cells >> 1) & !LAST_COL)
}

/// Adds the upper and lower neighbours to `cells`.
#[inline]
fn spread_vertically(cells: u64) -> u64 {
    cells | (cells << 8) | (cells >> 8)
}

/// Adds all eight neighbours to `cells`.
#[inline]
fn spread_as_king(cells: u64) -> u64 {
    spread_vertically(spread_horizontally(cells))
}

/// Adds the four straight neighbours to `cells`. This is one step of a walker or of the water.
#[inline]
pub(super) fn spread_as_walker(cells: u64) -> u64 {
    spread_horizontally(cells) | spread_vertically(cells)
}
