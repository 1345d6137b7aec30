//! In how many hours does the cheese melt, and how many cells melt in the last hour?
//!
//! Each hour, the outside air eats one layer of cheese, and then fills any hole that has opened.
//! So a cell melts in the hour that equals the fewest cells of cheese on a path to it from the
//! outside, itself included. That is a least cost, where cheese costs 1 and air costs 0.

use crate::grid::search::least_costs;
use crate::grid::solution::as_number;
use crate::grid::{Answer, Case, Solution};

const AIR: i32 = 0;

pub(super) fn solve(Case { grid, .. }: &Case) -> Solution {
    let with_its_cost = |cell: usize| (cell, i64::from(grid[cell] != AIR));
    let border = grid.cells().filter(|&cell| grid.is_on_border(cell));
    let mut hours = least_costs(grid.area(), border.map(with_its_cost), |cell| {
        grid.neighbours(cell).map(with_its_cost)
    });
    for cell in grid.cells_with(AIR) {
        hours[cell] = None;
    }

    let last_hour = hours.iter().flatten().max().copied().unwrap_or(0);
    let last_cells = hours.iter().filter(|&&hour| hour == Some(last_hour));
    let lines = vec![vec![last_hour], vec![as_number(last_cells.count())]];
    Solution::new(Answer::Lines(lines)).with_numbers(hours)
}
