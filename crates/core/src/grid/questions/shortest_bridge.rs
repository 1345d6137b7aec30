//! What are the fewest cells of sea that join two islands?
//!
//! Let all the islands grow into the sea at once, so that each cell of sea belongs to a nearest
//! island. Wherever two neighbours belong to different islands, there is a bridge, and its length
//! is the sum of their two distances from land.

use crate::grid::search::{distances, regions};
use crate::grid::{Answer, Case, Solution};

const SEA: i32 = 0;
const LAND: i32 = 1;

pub(super) fn solve(Case { grid, .. }: &Case) -> Solution {
    let islands = regions(grid, |cell| grid[cell] == LAND);
    let from_land = distances(grid, grid.cells_with(LAND), |_| true);

    // Each cell of sea takes the island of a neighbour that is nearer to land.
    let mut island_of = islands.labels(grid);
    let mut sea: Vec<usize> = grid.cells_with(SEA).collect();
    sea.sort_by_key(|&cell| from_land[cell]);
    for cell in sea {
        let nearer = grid.neighbours(cell).min_by_key(|&next| from_land[next]);
        island_of[cell] = nearer.and_then(|next| island_of[next]);
    }

    let mut shortest = None;
    for cell in grid.cells() {
        for next in grid.neighbours(cell) {
            if island_of[cell] != island_of[next]
                && let (Some(here), Some(there)) = (from_land[cell], from_land[next])
                && shortest.is_none_or(|length| here + there < length)
            {
                shortest = Some(here + there);
            }
        }
    }

    Solution::new(Answer::optional(shortest))
        .with_regions(islands)
        .with_numbers(from_land)
}
