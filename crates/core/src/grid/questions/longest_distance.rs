//! What is the greatest distance between two cells of land that are connected?
//!
//! Run a breadth-first search from every cell of land, and keep the greatest distance that any of
//! them finds. Two searches would be enough on a tree, but not on a grid, which has cycles.

use crate::base::budget::{Meter, Metered};
use crate::grid::search::distances;
use crate::grid::{Answer, Case, Solution};

const LAND: i32 = 1;

pub(super) fn solve(Case { grid, .. }: &Case, meter: &mut Meter<'_>) -> Metered<Solution> {
    let mut best = Solution::new(Answer::Number(0));
    let mut longest = 0;
    for start in grid.cells_with(LAND) {
        meter.work(grid.area())?;
        let steps = distances(grid, [start], |cell| grid[cell] == LAND);
        let farthest = grid
            .cells()
            .max_by_key(|&cell| steps[cell])
            .unwrap_or(start);

        if let Some(distance) = steps[farthest]
            && distance > longest
        {
            longest = distance;
            best = Solution::new(Answer::Number(distance))
                .with_numbers(steps)
                .with_outlined(vec![start, farthest]);
        }
    }
    Ok(best)
}
