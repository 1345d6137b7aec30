//! Changes a grid as little as it can, so that it keeps the problem's promises.
//!
//! The generator and the shrinker draw and cut grids freely, and every result comes through here.
//! A promise that is not mended here, such as a path between the corners, is only checked.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rand::seq::SliceRandom;
use talchul_core::base::budget::Meter;
use talchul_core::generate::Random;
use talchul_core::grid::search::regions;
use talchul_core::grid::{Case, Grid};
use talchul_core::problem::GridProblem;
use talchul_core::problem::grid::GridCells;

use super::listing::list_filled_cells;

/// Makes a case of `grid` and its `parameters`, or returns the promise that it still breaks.
pub(super) fn mended(
    problem: &GridProblem,
    mut grid: Grid,
    mut parameters: BTreeMap<String, i32>,
    random: &mut Random,
) -> Result<Case, String> {
    let reserved = cells_kept_empty(problem, &grid);
    for cell in grid.cells().filter(|&cell| reserved[cell]) {
        grid[cell] = problem.values.background();
    }
    keep_largest_regions(problem, &mut grid);
    mend_counts(problem, &mut grid, &reserved, random);
    sort_ascending(&problem.promises.ascending, &mut parameters);

    let listed = list_filled_cells(problem, &mut grid, random);
    let case = Case {
        grid,
        parameters,
        listed,
    };
    match problem.breach_of_test(&case, &mut Meter::unlimited()) {
        Ok(None) => Ok(case),
        Ok(Some(breach)) => Err(breach),
        Err(shortage) => Err(shortage.to_string()),
    }
}

/// For each cell, whether it must hold the background.
fn cells_kept_empty(problem: &GridProblem, grid: &Grid) -> Vec<bool> {
    let promises = &problem.promises;
    let has_no_cells_written = problem.input.cells() == GridCells::None;
    let is_reserved = |cell: usize| {
        let is_end = cell == 0 || cell == grid.area() - 1;
        has_no_cells_written
            || (promises.border && grid.is_on_border(cell))
            || (promises.corners_joined && is_end)
    };
    grid.cells().map(is_reserved).collect()
}

/// Empties regions and cells until there are no more of either than the problem allows.
fn keep_largest_regions(problem: &GridProblem, grid: &mut Grid) {
    let promises = &problem.promises;
    let most_regions = promises.regions.map_or(usize::MAX, |bounds| bounds.most);
    let mut most_cells = promises.filled.map_or(usize::MAX, |bounds| bounds.most);
    if problem.input.cells() == GridCells::Points
        && let Some(bounds) = promises.count
    {
        most_cells = most_cells.min(bounds.most);
    }
    if most_regions.min(most_cells) >= grid.area() {
        return;
    }

    let background = problem.values.background();
    let found = regions(grid, |cell| grid[cell] != background);
    let mut by_size: Vec<&[usize]> = found.iter().collect();
    by_size.sort_by_key(|region| Reverse(region.len()));

    // The beginning of a region is connected, so cutting off its end makes no new region.
    let mut room = most_cells;
    for (index, region) in by_size.into_iter().enumerate() {
        let kept = if index < most_regions {
            region.len().min(room)
        } else {
            0
        };
        room -= kept;
        for &cell in &region[kept..] {
            grid[cell] = background;
        }
    }
}

/// Gives each value as many cells as its bounds allow, by changing random cells.
fn mend_counts(problem: &GridProblem, grid: &mut Grid, reserved: &[bool], random: &mut Random) {
    let values = &problem.values;
    for &(value, bounds) in &problem.counts {
        let count = grid.cells_with(value).count();
        if count > bounds.most {
            let replacement = if value == values.background() {
                values.foreground()
            } else {
                values.background()
            };
            let own = grid.cells_with(value).filter(|&cell| !reserved[cell]);
            for cell in some_of(own.collect(), count - bounds.most, random) {
                grid[cell] = replacement;
            }
        } else if count < bounds.least {
            // A value that must be present, and has few cells, cannot spare one.
            let can_spare = |other: i32| {
                let bounds = problem.count_of(other);
                other != value && (bounds.least == 0 || bounds.most >= grid.area())
            };
            let spare = grid
                .cells()
                .filter(|&cell| !reserved[cell] && can_spare(grid[cell]));
            for cell in some_of(spare.collect(), bounds.least - count, random) {
                grid[cell] = value;
            }
        }
    }
}

/// Up to `count` of the `cells`, chosen at random.
fn some_of(mut cells: Vec<usize>, count: usize, random: &mut Random) -> Vec<usize> {
    let (chosen, _others) = cells.partial_shuffle(random, count);
    chosen.to_vec()
}

/// Swaps the values of the parameters with these `names`, so that they ascend.
fn sort_ascending(names: &[String], parameters: &mut BTreeMap<String, i32>) {
    let mut values: Vec<i32> = names.iter().map(|name| parameters[name]).collect();
    values.sort_unstable();
    parameters.extend(names.iter().cloned().zip(values));
}
