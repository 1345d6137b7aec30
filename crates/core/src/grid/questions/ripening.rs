//! After how many days is every tomato ripe, if each ripe one ripens its neighbours in a day?
//!
//! Put all the ripe tomatoes into one queue, and run one breadth-first search. A tomato's distance
//! is then the day on which it ripens. Floors change nothing but the number of neighbours.

use crate::grid::search::distances;
use crate::grid::{Answer, Case, Solution};

const UNRIPE: i32 = 0;
const RIPE: i32 = 1;

pub(super) fn solve(Case { grid, .. }: &Case) -> Solution {
    let days = distances(grid, grid.cells_with(RIPE), |cell| grid[cell] == UNRIPE);

    let do_all_ripen = grid.cells_with(UNRIPE).all(|cell| days[cell].is_some());
    let answer = if do_all_ripen {
        let last_day = days.iter().flatten().max();
        Answer::Number(last_day.copied().unwrap_or(0))
    } else {
        Answer::None
    };
    Solution::new(answer).with_numbers(days)
}
