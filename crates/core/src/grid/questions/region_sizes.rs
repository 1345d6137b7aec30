//! How large are the regions?
//!
//! A flood fill visits each cell of a region exactly once, so it can count the cells or add up
//! their values. These questions differ only in what they report.

use crate::grid::search::regions;
use crate::grid::solution::as_number;
use crate::grid::{Answer, Case, Regions, Solution};

const EMPTY: i32 = 0;

/// The size of the largest region, or 0 if there is none.
pub(super) fn largest(Case { grid, .. }: &Case) -> Solution {
    let found = regions(grid, |cell| grid[cell] != EMPTY);
    Solution::new(Answer::Number(largest_size(&found))).with_regions(found)
}

/// The number of regions on one line, and the size of the largest on the next.
pub(super) fn count_and_largest(Case { grid, .. }: &Case) -> Solution {
    let found = regions(grid, |cell| grid[cell] != EMPTY);
    let lines = vec![vec![as_number(found.count())], vec![largest_size(&found)]];
    Solution::new(Answer::Lines(lines)).with_regions(found)
}

/// The number of regions, and then each size on a line of its own.
pub(super) fn one_on_each_line(Case { grid, .. }: &Case) -> Solution {
    let found = regions(grid, |cell| grid[cell] != EMPTY);
    let mut lines = vec![vec![as_number(found.count())]];
    for size in ascending_sizes(&found) {
        lines.push(vec![size]);
    }
    Solution::new(Answer::Lines(lines)).with_regions(found)
}

/// The number of regions of empty cells, and then all their sizes on one line.
pub(super) fn of_uncovered_cells(Case { grid, .. }: &Case) -> Solution {
    let found = regions(grid, |cell| grid[cell] == EMPTY);
    let lines = vec![vec![as_number(found.count())], ascending_sizes(&found)];
    Solution::new(Answer::Lines(lines)).with_regions(found)
}

/// The sum of the values in each region, in ascending order. With no region, there is no answer.
pub(super) fn sums(Case { grid, .. }: &Case) -> Solution {
    let found = regions(grid, |cell| grid[cell] != EMPTY);
    if found.count() == 0 {
        return Solution::new(Answer::None);
    }

    let sum_of = |region: &[usize]| region.iter().map(|&cell| i64::from(grid[cell])).sum();
    let mut sums: Vec<i64> = found.iter().map(sum_of).collect();
    sums.sort_unstable();
    Solution::new(Answer::List(sums)).with_regions(found)
}

fn largest_size(found: &Regions) -> i64 {
    as_number(found.iter().map(<[usize]>::len).max().unwrap_or(0))
}

fn ascending_sizes(found: &Regions) -> Vec<i64> {
    let mut sizes: Vec<i64> = found.iter().map(|region| as_number(region.len())).collect();
    sizes.sort_unstable();
    sizes
}
