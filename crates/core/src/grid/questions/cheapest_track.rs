//! What is the least cost of a track from the top left to the bottom right, if turns cost extra?
//!
//! The cheapest way into a cell may point the wrong way for what comes next, so one cost for each
//! cell is not enough. The state is a cell together with the axis along which the track arrives.
//! Dijkstra's algorithm then finds the least cost of each state.

use crate::grid::search::least_costs;
use crate::grid::{Answer, Case, Solution};

const WALL: i32 = 1;
const STEP_COST: i64 = 100;
const TURN_COST: i64 = 500;

// The axes. The state of a cell and an axis has the number `cell * AXES + axis`.
const HORIZONTAL: usize = 0;
const VERTICAL: usize = 1;
const AXES: usize = 2;

pub(super) fn solve(Case { grid, .. }: &Case) -> Solution {
    let top_left = 0;
    let bottom_right = grid.area() - 1;
    if grid[top_left] == WALL {
        return Solution::new(Answer::None);
    }

    // The first step is never a turn, so the track may start along either axis.
    let starts = [HORIZONTAL, VERTICAL].map(|axis| (top_left * AXES + axis, 0));
    let by_state = least_costs(grid.area() * AXES, starts, |state| {
        let cell = state / AXES;
        let open = grid.neighbours(cell).filter(|&next| grid[next] != WALL);
        open.map(move |next| {
            let keeps_column = grid.place(next).col == grid.place(cell).col;
            let axis = if keeps_column { VERTICAL } else { HORIZONTAL };
            let turn_cost = if axis == state % AXES { 0 } else { TURN_COST };
            (next * AXES + axis, STEP_COST + turn_cost)
        })
    });

    let cheapest_of = |states: &[Option<i64>]| states.iter().flatten().min().copied();
    let by_cell: Vec<Option<i64>> = by_state.chunks(AXES).map(cheapest_of).collect();
    Solution::new(Answer::optional(by_cell[bottom_right])).with_numbers(by_cell)
}
