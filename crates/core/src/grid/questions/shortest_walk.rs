//! What are the fewest steps from the start to the exit?
//!
//! This is one breadth-first search. With floors, a cell has six neighbours and not four.

use crate::grid::search::distances;
use crate::grid::{Answer, Case, Solution};

const WALL: i32 = 0;
const START: i32 = 2;
const EXIT: i32 = 3;

pub(super) fn solve(Case { grid, .. }: &Case) -> Solution {
    let steps = distances(grid, grid.cells_with(START), |cell| grid[cell] != WALL);
    let exits: Vec<usize> = grid.cells_with(EXIT).collect();

    let fewest = exits.iter().filter_map(|&exit| steps[exit]).min();
    Solution::new(Answer::optional(fewest))
        .with_numbers(steps)
        .with_outlined(exits)
}
