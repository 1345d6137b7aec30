//! How far is each cell from the nearest goal?
//!
//! A search from each cell would be too slow. Distance is the same in both directions, so one
//! breadth-first search that starts from all the goals gives the whole table.

use crate::grid::search::distances;
use crate::grid::{Answer, Case, Solution};

const WALL: i32 = 0;
const GOAL: i32 = 2;
/// What the table has for a cell from which no goal can be reached.
const CUT_OFF: i64 = -1;

/// The distances to the goal, around walls. The table has 0 for a wall.
pub(super) fn to_goal(Case { grid, .. }: &Case) -> Solution {
    let steps = distances(grid, grid.cells_with(GOAL), |cell| grid[cell] != WALL);
    let table = Answer::table(grid, |cell| match grid[cell] {
        WALL => 0,
        _ => steps[cell].unwrap_or(CUT_OFF),
    });
    Solution::new(table).with_numbers(steps)
}

/// The distances to the nearest cell that holds 0. There are no walls.
pub(super) fn to_nearest_zero(Case { grid, .. }: &Case) -> Solution {
    let steps = distances(grid, grid.cells_with(0), |_| true);
    let table = Answer::table(grid, |cell| steps[cell].unwrap_or(CUT_OFF));
    Solution::new(table).with_numbers(steps)
}
