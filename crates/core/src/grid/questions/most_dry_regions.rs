//! What are the most regions that stay above the water, over all levels of the water?
//!
//! Count the regions at each level. The first level is no water at all, which leaves one region.
//! Without that level, land of one height would get the answer 0.

use crate::base::budget::{Meter, Metered};
use crate::grid::search::regions;
use crate::grid::{Answer, Case, Regions, Solution};

pub(super) fn solve(Case { grid, .. }: &Case, meter: &mut Meter<'_>) -> Metered<Solution> {
    let highest = grid.values().iter().max().copied().unwrap_or(0);
    let mut best = Regions::default();
    for water_level in 0..highest {
        meter.work(grid.area())?;
        let dry = regions(grid, |cell| grid[cell] > water_level);
        if dry.count() > best.count() {
            best = dry;
        }
    }
    Ok(Solution::new(Answer::count(best.count())).with_regions(best))
}
