//! Boards on which a search takes exponential time ("blows up") if its visited set works for steps
//! over floor, but not for some other kind of move, such as a climb.
//!
//! Such a search gives the right answers. It is slow only where it can make that kind of move many
//! times in a row, in many ways, and from many cells at once. So each board here is open around the
//! hero, and beyond that has ground which only that kind of move can cross. A correct search has no
//! more to do there than on open ground.
//!
//! A search that marks a position only as it leaves the queue follows every shortest route to it.
//! For a piece that walks, open ground has enough shortest routes to expose that bug. So only a
//! sliding piece needs a special board.

use talchul_core::level::{Board, Cell, Features, Letter, Pos, Settings};

use super::base_board::{BaseBoard, Terrain, cover_floor, settings_with_counts};
use super::{BoardGenerator, FixedTest};
use crate::problem::MAX_SMALL_CELLS;

/// A function that draws a pattern on a board of the largest size with no walls.
type DrawPattern = fn(&mut BaseBoard);

/// A test for each pattern that suits the problem's mechanics.
pub(super) fn tests(generator: &mut BoardGenerator<'_>) -> Vec<FixedTest> {
    let problem = generator.problem;
    let (rows, cols) = problem.nearest_size(usize::MAX, usize::MAX);
    let settings = settings_with_counts(problem, rows.midpoint(cols));

    let mut patterns: Vec<(&str, DrawPattern)> = Vec::new();
    // With only one climb or jump, a search can repeat itself only a few times.
    if settings.climbs > 1 {
        patterns.push(("thick-wall", thick_wall));
    }
    if settings.jumps > 1 {
        patterns.push(("stepping-stones", stepping_stones));
    }
    // On a small board, the group `most-paths` finds harder boards than any fixed pattern.
    if problem.features().contains(Features::TILT) && rows * cols > MAX_SMALL_CELLS {
        patterns.push(("pegs", pegs));
    }
    if problem.legend.has(Cell::Door(Letter::FIRST)) {
        patterns.push(("field-of-doors", field_of_doors));
    }
    // With several letters, the scenario `full-of-keys` makes such a board.
    if problem.letters().count() == 1 {
        patterns.push(("field-of-keys", field_of_keys));
    }

    let mut tests = Vec::new();
    for (name, pattern) in patterns {
        generator.begin_group();
        if let Some(board) = board_with(pattern, generator, (rows, cols), settings)
            && generator.oracle.can_answer(&board)
        {
            tests.push(FixedTest::new(name, vec![board]));
        }
    }
    tests
}

/// An open board with `pattern` drawn on it, if the problem allows that board.
fn board_with(
    pattern: DrawPattern,
    generator: &mut BoardGenerator<'_>,
    size: (usize, usize),
    settings: Settings,
) -> Option<Board> {
    let mut base = generator.base_board(Terrain::Open, size, settings)?;
    pattern(&mut base);
    if let Some(board) = generator.fit_to_problem(&base.board) {
        return Some(board);
    }

    // The problem may promise that there is a route, so try again with no walls on the original
    // route.
    for &pos in &base.path {
        if base.board[pos] == Cell::Wall {
            base.board[pos] = Cell::Floor;
        }
    }
    generator.fit_to_problem(&base.board)
}

/// Makes the whole frontier of a search meet solid wall at once, and climb on into it.
fn thick_wall(base: &mut BaseBoard) {
    build_walls_beyond_halfway(base, |_| true);
}

/// Makes the frontier meet a wall with single cells of floor in it. No two of them touch, even at a
/// corner, and each is a knight's move from four others.
fn stepping_stones(base: &mut BaseBoard) {
    build_walls_beyond_halfway(base, |pos| !(pos.row() + 2 * pos.col()).is_multiple_of(5));
}

/// Puts up single walls, each a knight's move from four others. A sliding piece has few shortest
/// routes on open or on random ground, but here their number grows exponentially with the distance.
fn pegs(base: &mut BaseBoard) {
    let start = base.path[0];
    cover_floor(&mut base.board, Cell::Wall, |pos| {
        let phase = pos.row().abs_diff(start.row()) + 2 * pos.col().abs_diff(start.col());
        phase % 5 == 3
    });
}

/// Lets the hero find a key at once, and then nothing but its doors.
fn field_of_doors(base: &mut BaseBoard) {
    if let [_, second, _, ..] = base.path[..] {
        base.board[second] = Cell::Key(Letter::FIRST);
        base.board.paint_floor(|_| Cell::Door(Letter::FIRST));
    }
}

/// Lets the hero find the same key again and again.
fn field_of_keys(base: &mut BaseBoard) {
    base.board.paint_floor(|_| Cell::Key(Letter::FIRST));
}

/// Puts walls where `is_wall` holds, on the floor that is more than halfway to the exit.
///
/// For a search from a corner, that is where the frontier is longest. Under a limit on moves, the
/// walls begin at half of the limit, which leaves moves to spend among them.
fn build_walls_beyond_halfway(base: &mut BaseBoard, is_wall: impl Fn(Pos) -> bool) {
    let start = base.path[0];
    let halfway = base.path.len().min(base.board.settings.max_moves()) / 2;
    cover_floor(&mut base.board, Cell::Wall, |pos| {
        pos.distance(start) > halfway && is_wall(pos)
    });
}

#[cfg(test)]
mod tests;
