//! In which year does the iceberg first fall into pieces? The answer is 0 if it melts away first.
//!
//! Simulate year by year, and count the regions after each. All cells melt at once, so the losses
//! of a year are all worked out before any of them is applied. A list of the remaining ice saves
//! going over the whole sea every year.

use crate::base::budget::{Meter, Metered};
use crate::grid::search::regions_from;
use crate::grid::{Answer, Case, Grid, Solution};

const SEA: i32 = 0;

pub(super) fn solve(case: &Case, meter: &mut Meter<'_>) -> Metered<Solution> {
    let mut heights = case.grid.clone();
    let mut ice: Vec<usize> = heights
        .cells()
        .filter(|&cell| heights[cell] != SEA)
        .collect();
    let mut melted_in = vec![None; heights.area()];
    let mut year = 0;
    loop {
        meter.work(ice.len())?;
        let pieces = regions_from(&heights, ice.iter().copied(), |cell| {
            heights
                .neighbours(cell)
                .filter(|&next| heights[next] != SEA)
        });
        if pieces.count() >= 2 {
            let solution = Solution::new(Answer::Number(year)).with_regions(pieces);
            return Ok(solution.with_numbers(melted_in));
        }

        let losses: Vec<i32> = ice.iter().map(|&cell| loss(&heights, cell)).collect();
        // Nothing melts if no ice is left, or if there is no sea.
        if losses.iter().all(|&loss| loss == 0) {
            return Ok(Solution::new(Answer::Number(0)).with_numbers(melted_in));
        }

        year += 1;
        for (&cell, loss) in ice.iter().zip(losses) {
            heights[cell] = (heights[cell] - loss).max(SEA);
            if heights[cell] == SEA {
                melted_in[cell] = Some(year);
            }
        }
        ice.retain(|&cell| heights[cell] != SEA);
    }
}

/// How much `cell` melts in a year: 1 for each side that touches the sea.
fn loss(heights: &Grid, cell: usize) -> i32 {
    let sides = heights.neighbours(cell);
    sides.map(|next| i32::from(heights[next] == SEA)).sum()
}
