//! Turns a drawn grid into the points or rectangles that some inputs list in place of rows.

use rand::seq::SliceRandom;
use talchul_core::generate::Random;
use talchul_core::grid::{Grid, Place, Rectangle};
use talchul_core::problem::grid::GridCells;
use talchul_core::problem::{Bounds, GridProblem};

/// Lists the filled cells of `grid` in the problem's form and in random order, if its input has
/// such a list. The problem may not allow enough rectangles for all of them, so `grid` is then
/// painted again from the list.
pub(super) fn list_filled_cells(
    problem: &GridProblem,
    grid: &mut Grid,
    random: &mut Random,
) -> Vec<Rectangle> {
    let background = problem.values.background();
    let mut listed = match problem.input.cells() {
        GridCells::Points => points(grid, background),
        GridCells::Rectangles => {
            let bounds = problem.promises.count.unwrap_or(Bounds::at_least(0));
            rectangles(grid, background, bounds)
        }
        _ => return Vec::new(),
    };
    listed.shuffle(random);

    *grid = Grid::from_fn(grid.size(), |_| background);
    for rectangle in &listed {
        rectangle.paint(grid, problem.values.foreground());
    }
    listed
}

fn points(grid: &Grid, background: i32) -> Vec<Rectangle> {
    let filled = grid.cells().filter(|&cell| grid[cell] != background);
    let places = filled.map(|cell| grid.place(cell));
    places.map(|at| Rectangle::point(at.row, at.col)).collect()
}

/// Covers the filled cells with as many rectangles as `bounds` allow. Each is made as large as it
/// can be, so they often overlap, which is what programs get wrong.
fn rectangles(grid: &Grid, background: i32, bounds: Bounds) -> Vec<Rectangle> {
    let mut uncovered = grid.clone();
    let mut rectangles = Vec::new();
    for cell in grid.cells() {
        if uncovered[cell] != background && rectangles.len() < bounds.most {
            let rectangle = largest_around(grid, grid.place(cell), background);
            rectangle.paint(&mut uncovered, background);
            rectangles.push(rectangle);
        }
    }

    if let Some(last) = rectangles.last().cloned() {
        rectangles.resize(bounds.clamp(rectangles.len()), last);
    }
    rectangles
}

/// Grows a rectangle of filled cells from `place`: first sideways, and then up and down.
fn largest_around(grid: &Grid, place: Place, background: i32) -> Rectangle {
    let size = grid.size();
    let is_filled = |row, col| grid[grid.cell_at(Place { floor: 0, row, col })] != background;
    let Rectangle { mut rows, mut cols } = Rectangle::point(place.row, place.col);

    while cols.start > 0 && is_filled(place.row, cols.start - 1) {
        cols.start -= 1;
    }
    while cols.end < size.cols && is_filled(place.row, cols.end) {
        cols.end += 1;
    }

    let is_row_filled = |row| cols.clone().all(|col| is_filled(row, col));
    while rows.start > 0 && is_row_filled(rows.start - 1) {
        rows.start -= 1;
    }
    while rows.end < size.rows && is_row_filled(rows.end) {
        rows.end += 1;
    }
    Rectangle { rows, cols }
}
