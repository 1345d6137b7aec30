//! How many regions of land are there?
//!
//! Go through the cells. Each cell of land that has not been visited starts a new region, and a
//! flood fill then visits the rest of that region.

use crate::grid::search::{regions, regions_from};
use crate::grid::{Answer, Case, Solution};

const LAND: i32 = 1;

/// Cells are joined if they share a side.
pub(super) fn by_sides(Case { grid, .. }: &Case) -> Solution {
    let islands = regions(grid, |cell| grid[cell] == LAND);
    Solution::new(Answer::count(islands.count())).with_regions(islands)
}

/// Cells are joined if they share a side or a corner.
pub(super) fn by_sides_and_corners(Case { grid, .. }: &Case) -> Solution {
    let islands = regions_from(grid, grid.cells_with(LAND), |cell| {
        let around = grid.neighbours(cell).chain(grid.diagonal_neighbours(cell));
        around.filter(|&next| grid[next] == LAND)
    });
    Solution::new(Answer::count(islands.count())).with_regions(islands)
}
