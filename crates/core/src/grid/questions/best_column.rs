//! Which column touches the most oil, if a pipe in it drains every region that it touches?
//!
//! A search from each column would be too slow, so each region is found once. A region is
//! connected, so it touches every column from its leftmost to its rightmost. Its size is added
//! once to each of those columns.

use crate::grid::search::regions;
use crate::grid::{Answer, Case, Solution};

const OIL: i32 = 1;

pub(super) fn solve(Case { grid, .. }: &Case) -> Solution {
    let cols = grid.size().cols;
    let pools = regions(grid, |cell| grid[cell] == OIL);

    let mut oil_by_column = vec![0; cols];
    for pool in pools.iter() {
        let columns = || pool.iter().map(|&cell| grid.place(cell).col);
        let leftmost = columns().min().unwrap_or(0);
        let rightmost = columns().max().unwrap_or(0);
        for oil in &mut oil_by_column[leftmost..=rightmost] {
            *oil += pool.len();
        }
    }

    let best = (0..cols).max_by_key(|&col| oil_by_column[col]).unwrap_or(0);
    let pipe = grid.cells().skip(best).step_by(cols).collect();
    Solution::new(Answer::count(oil_by_column[best]))
        .with_regions(pools)
        .with_outlined(pipe)
}
