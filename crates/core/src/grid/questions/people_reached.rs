//! How many people can be reached from the start?
//!
//! Search from the start through every cell that is not a wall, and count the people on the cells
//! that were reached. A person does not block the way.

use crate::grid::search::distances;
use crate::grid::{Answer, Case, Solution};

const WALL: i32 = 0;
const PERSON: i32 = 2;
const START: i32 = 3;

pub(super) fn solve(Case { grid, .. }: &Case) -> Solution {
    let steps = distances(grid, grid.cells_with(START), |cell| grid[cell] != WALL);
    let people = grid.cells_with(PERSON);
    let reached: Vec<usize> = people.filter(|&cell| steps[cell].is_some()).collect();

    let answer = match reached.len() {
        0 => Answer::None,
        count => Answer::count(count),
    };
    Solution::new(answer)
        .with_numbers(steps)
        .with_outlined(reached)
}
