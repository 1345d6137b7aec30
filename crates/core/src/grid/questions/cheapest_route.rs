//! What is the least sum of the cells on a route from the top left to the bottom right?
//!
//! The cells have different costs, so the first route that a breadth-first search finds need not
//! be the cheapest. The cheapest route may also go up or left. Dijkstra's algorithm handles both.

use crate::grid::search::least_costs;
use crate::grid::{Answer, Case, Solution};

pub(super) fn solve(Case { grid, .. }: &Case) -> Solution {
    let with_its_cost = |cell: usize| (cell, i64::from(grid[cell]));
    let top_left = 0;
    let bottom_right = grid.area() - 1;

    let costs = least_costs(grid.area(), [with_its_cost(top_left)], |cell| {
        grid.neighbours(cell).map(with_its_cost)
    });
    Solution::new(Answer::optional(costs[bottom_right])).with_numbers(costs)
}
