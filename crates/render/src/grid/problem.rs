//! Makes the picture of one case of a grid problem.

use talchul_core::grid::{Case, Grid, Solution};
use talchul_core::problem::GridProblem;
use talchul_report::Lang;

use super::cell::{Cell, Mark};
use super::tints::ValueTints;
use super::{GridPicture, limits, regions};

impl GridPicture {
    /// The picture of `case`, with the working of its `solution` if there is one. The heading is
    /// left empty.
    pub fn of(problem: &GridProblem, case: &Case, solution: Option<&Solution>, lang: Lang) -> Self {
        let caption_in = |lang| match (solution, problem.statement.picture.get(lang)) {
            (Some(_), Some(caption)) => caption.to_owned(),
            _ => String::new(),
        };

        let grid = &case.grid;
        let mut cells = Vec::new();
        if limits::holds(grid.size()) {
            cells = unsolved_cells(problem, grid);
            if let Some(solution) = solution {
                add_working(&mut cells, grid, solution);
            }
        }
        Self {
            heading: String::new(),
            caption: caption_in(lang),
            is_failed: false,
            size: grid.size(),
            cells,
            lang,
            english_caption: caption_in(Lang::En),
        }
    }
}

fn unsolved_cells(problem: &GridProblem, grid: &Grid) -> Vec<Cell> {
    let tints = ValueTints::of(problem, grid);
    let cell_with = |&value: &i32| Cell {
        own_matters: tints.needs_text(value),
        ..Cell::new(&problem.values.text_of(value), tints.tint_of(value))
    };
    grid.values().iter().map(cell_with).collect()
}

fn add_working(cells: &mut [Cell], grid: &Grid, solution: &Solution) {
    for (cell, &number) in cells.iter_mut().zip(&solution.numbers) {
        cell.number = number;
    }
    for &index in &solution.outlined {
        cells[index].mark = Some(Mark::Outlined);
    }

    // A region's colour hides the tint. So if the values in regions matter at all, each of them
    // must be written, even the one that the tint would have made plain.
    let mut cells_in_regions = solution.regions.iter().flatten();
    let values_matter = cells_in_regions.any(|&index| cells[index].own_matters);
    let looks = regions::looks(grid, &solution.regions);
    for (region, look) in solution.regions.iter().zip(looks) {
        for &index in region {
            cells[index].region = Some(look);
            cells[index].own_matters = values_matter;
        }
    }
}
