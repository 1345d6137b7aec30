//! What are the most cells that the virus never reaches, after exactly three walls are added?
//!
//! The grid is tiny, so try every set of three empty cells, and spread the virus for each. The grid
//! itself is never changed, so no choice can leave anything behind for the next.

use crate::base::budget::{Meter, Metered};
use crate::grid::search::{distances, regions};
use crate::grid::{Answer, Case, Grid, Solution};

const EMPTY: i32 = 0;
const VIRUS: i32 = 2;

pub(super) fn solve(Case { grid, .. }: &Case, meter: &mut Meter<'_>) -> Metered<Solution> {
    let empty: Vec<usize> = grid.cells_with(EMPTY).collect();
    let mut best: Option<([usize; 3], Vec<usize>)> = None;
    for walls in sets_of_three(&empty) {
        meter.work(grid.area())?;
        let safe = safe_cells(grid, walls);
        if best
            .as_ref()
            .is_none_or(|(_, most)| safe.len() > most.len())
        {
            best = Some((walls, safe));
        }
    }

    let Some((walls, safe)) = best else {
        return Ok(Solution::new(Answer::None));
    };
    Ok(Solution::new(Answer::count(safe.len()))
        .with_regions(regions(grid, |cell| safe.contains(&cell)))
        .with_outlined(walls.to_vec()))
}

/// The empty cells that the virus does not reach, with the new `walls` in place.
fn safe_cells(grid: &Grid, walls: [usize; 3]) -> Vec<usize> {
    let is_open = |cell: usize| grid[cell] == EMPTY && !walls.contains(&cell);
    let from_virus = distances(grid, grid.cells_with(VIRUS), is_open);
    let is_safe = |&cell: &usize| is_open(cell) && from_virus[cell].is_none();
    grid.cells().filter(is_safe).collect()
}

fn sets_of_three(cells: &[usize]) -> Vec<[usize; 3]> {
    let mut sets = Vec::new();
    for first in 0..cells.len() {
        for second in first + 1..cells.len() {
            for third in second + 1..cells.len() {
                sets.push([cells[first], cells[second], cells[third]]);
            }
        }
    }
    sets
}
