//! How many regions of one colour are there, for someone who sees all three colours, and for
//! someone who sees red and green as one?
//!
//! Run the same flood fill twice. Only the test of whether two neighbours look alike changes.

use crate::grid::search::regions_from;
use crate::grid::solution::as_number;
use crate::grid::{Answer, Case, Grid, Regions, Solution};

const RED: i32 = 0;
const GREEN: i32 = 1;

pub(super) fn solve(Case { grid, .. }: &Case) -> Solution {
    let three_colours = regions_seen(grid, |colour| colour);
    let two_colours = regions_seen(grid, |colour| if colour == GREEN { RED } else { colour });

    let counts = [three_colours.count(), two_colours.count()].map(as_number);
    Solution::new(Answer::List(counts.to_vec())).with_regions(three_colours)
}

/// The regions of cells that look alike, if each colour is seen as `seen_as(colour)`.
fn regions_seen(grid: &Grid, seen_as: fn(i32) -> i32) -> Regions {
    regions_from(grid, grid.cells(), |cell| {
        let colour = seen_as(grid[cell]);
        grid.neighbours(cell)
            .filter(move |&next| seen_as(grid[next]) == colour)
    })
}
