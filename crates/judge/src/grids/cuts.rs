//! The ways to make a case smaller: removing floors, rows and columns, emptying cells, and making
//! values and parameters simpler.
//!
//! A value is *simpler* if it comes earlier in the list of symbols, or is a lower number.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use talchul_core::generate::random;
use talchul_core::grid::{Case, Grid, Place, Size};
use talchul_core::problem::GridProblem;
use talchul_core::problem::grid::{ParameterKind, Values};

use super::GridJudge;
use super::mend::mended;
use crate::problem::MAX_SMALL_CELLS;
use crate::shrinker::{Shrinkable, Stage, halving_ranges};

/// The most cuts of one stage. A case that is still large has more, but trying them all would take
/// too long, and would leave it too large to read anyway.
const MAX_CUTS: usize = 600;
/// The number of cuts of one kind that remove a large part: the whole, its halves and its quarters.
const COARSE_CUTS: usize = 7;
/// Up to this side, every row of a square is tried together with every column.
const MAX_SIDE_FOR_ALL_PAIRS: usize = 12;

/// One way to make a case smaller.
pub(crate) enum Cut {
    Remove(Bands),
    /// Empties this range of the filled cells.
    Empty(Range<usize>),
    /// Gives every cell with one value a simpler one.
    Recolour {
        from: i32,
        to: i32,
    },
    /// Gives one cell a simpler value.
    Simplify {
        cell: usize,
        value: i32,
    },
    /// Lowers a parameter.
    Lower {
        name: String,
        value: i32,
    },
}

/// The floors, rows and columns to remove. Any of the ranges may be empty.
#[derive(Default)]
pub(crate) struct Bands {
    floors: Range<usize>,
    rows: Range<usize>,
    cols: Range<usize>,
}

impl Shrinkable for GridJudge<'_> {
    type Board = Case;
    type Cut = Cut;

    fn cuts(self, case: &Case, stage: Stage) -> Vec<Cut> {
        let problem = self.problem;
        match stage {
            Stage::Size => {
                let bands = bands(problem, case.grid.size()).into_iter().take(MAX_CUTS);
                let mut cuts: Vec<Cut> = bands.map(Cut::Remove).collect();
                // A large grid has hundreds of thin bands, and trying them could use up the runs.
                // So its cells are emptied in large parts before that.
                if case.grid.area() > MAX_SMALL_CELLS {
                    let thin_bands = cuts.split_off(COARSE_CUTS.min(cuts.len()));
                    cuts.extend(emptying_cuts(problem, case).take(COARSE_CUTS));
                    cuts.extend(thin_bands);
                }
                cuts
            }
            Stage::Cells => emptying_cuts(problem, case).take(MAX_CUTS).collect(),
            Stage::Details => {
                let mut cuts = parameter_cuts(problem, case);
                if case.grid.area() <= MAX_SMALL_CELLS {
                    cuts.extend(value_cuts(&problem.values, &case.grid));
                }
                cuts
            }
        }
    }

    fn apply(self, cut: Cut, case: &Case) -> Option<Case> {
        let problem = self.problem;
        let mut grid = case.grid.clone();
        let mut parameters = case.parameters.clone();
        match cut {
            Cut::Remove(bands) => return without(problem, case, &bands),
            Cut::Empty(range) => {
                for &cell in &filled_cells(problem, &case.grid)[range] {
                    grid[cell] = problem.values.background();
                }
            }
            Cut::Recolour { from, to } => {
                for cell in case.grid.cells_with(from) {
                    grid[cell] = to;
                }
            }
            Cut::Simplify { cell, value } => grid[cell] = value,
            Cut::Lower { name, value } => {
                parameters.insert(name, value);
            }
        }

        // Mending may undo the cut, for example by putting a start back.
        let simpler = mended(problem, grid, parameters, &mut random(0, 0)).ok()?;
        (weight(problem, &simpler) < weight(problem, case)).then_some(simpler)
    }
}

/// The corner of `case` whose floors, rows and columns are each among the first `side`.
pub(crate) fn cropped(problem: &GridProblem, case: &Case, side: usize) -> Option<Case> {
    let Size { floors, rows, cols } = case.grid.size();
    let beyond_side = |length: usize| side.min(length)..length;
    let bands = Bands {
        floors: beyond_side(floors),
        rows: beyond_side(rows),
        cols: beyond_side(cols),
    };
    without(problem, case, &bands)
}

/// The bands that can be removed from a grid of this `size`, the largest first.
fn bands(problem: &GridProblem, size: Size) -> Vec<Bands> {
    let mut all = Vec::new();
    for floors in halving_ranges(size.floors) {
        all.push(Bands {
            floors,
            ..Bands::default()
        });
    }
    if problem.is_square() {
        all.extend(bands_of_square(size.rows));
    } else {
        all.extend(halving_ranges(size.rows).map(|rows| Bands {
            rows,
            ..Bands::default()
        }));
        all.extend(halving_ranges(size.cols).map(|cols| Bands {
            cols,
            ..Bands::default()
        }));
    }

    all.retain(|bands| problem.size_breach(bands.size_left_of(size)).is_none());
    all.sort_by_key(|bands| Reverse(size.area() - bands.size_left_of(size).area()));
    all
}

/// A square must lose as many rows as columns. They are the same range, or its mirror image.
fn bands_of_square(side: usize) -> Vec<Bands> {
    let mut all = Vec::new();
    for rows in halving_ranges(side) {
        let firsts = if rows.len() == 1 && side <= MAX_SIDE_FOR_ALL_PAIRS {
            (0..side).collect()
        } else {
            vec![rows.start, side - rows.end]
        };
        for first in firsts {
            all.push(Bands {
                floors: 0..0,
                cols: first..first + rows.len(),
                rows: rows.clone(),
            });
        }
    }
    all
}

impl Bands {
    fn size_left_of(&self, size: Size) -> Size {
        Size {
            floors: size.floors - self.floors.len(),
            rows: size.rows - self.rows.len(),
            cols: size.cols - self.cols.len(),
        }
    }
}

/// `case` without the `bands`, if the problem allows that.
fn without(problem: &GridProblem, case: &Case, bands: &Bands) -> Option<Case> {
    let size = bands.size_left_of(case.grid.size());
    if problem.size_breach(size).is_some() {
        return None;
    }

    let old_index = |index: usize, band: &Range<usize>| {
        if index < band.start {
            index
        } else {
            index + band.len()
        }
    };
    let grid = Grid::from_fn(size, |place| {
        case.grid[case.grid.cell_at(Place {
            floor: old_index(place.floor, &bands.floors),
            row: old_index(place.row, &bands.rows),
            col: old_index(place.col, &bands.cols),
        })]
    });

    let mut parameters = BTreeMap::new();
    for parameter in &problem.parameters {
        let old = case.parameter(&parameter.name);
        let new = match parameter.kind {
            ParameterKind::Number(_) => old,
            ParameterKind::Row => moved_coordinate(old, &bands.rows)?,
            ParameterKind::Column => moved_coordinate(old, &bands.cols)?,
        };
        parameters.insert(parameter.name.clone(), new);
    }
    mended(problem, grid, parameters, &mut random(0, 0)).ok()
}

/// Where a row or a column is once `band` is gone. One inside the band moves to just before it.
fn moved_coordinate(coordinate: i32, band: &Range<usize>) -> Option<i32> {
    let old = usize::try_from(coordinate).ok()?;
    let new = if old < band.start {
        old
    } else if old < band.end {
        band.start.saturating_sub(1)
    } else {
        old - band.len()
    };
    new.try_into().ok()
}

/// The cuts that empty cells, those that empty the most first.
fn emptying_cuts(problem: &GridProblem, case: &Case) -> impl Iterator<Item = Cut> {
    halving_ranges(filled_cells(problem, &case.grid).len()).map(Cut::Empty)
}

/// The cells that can be emptied. Those of a value that must stay, such as a start, are left out.
fn filled_cells(problem: &GridProblem, grid: &Grid) -> Vec<usize> {
    let background = problem.values.background();
    let mut needed = Vec::new();
    for &(value, bounds) in &problem.counts {
        if grid.cells_with(value).count() <= bounds.least {
            needed.push(value);
        }
    }

    let can_be_emptied = |&cell: &usize| grid[cell] != background && !needed.contains(&grid[cell]);
    grid.cells().filter(can_be_emptied).collect()
}

fn parameter_cuts(problem: &GridProblem, case: &Case) -> Vec<Cut> {
    let mut cuts = Vec::new();
    for parameter in &problem.parameters {
        if let ParameterKind::Number(bounds) = parameter.kind {
            for value in lower_numbers(case.parameter(&parameter.name), bounds.least) {
                let name = parameter.name.clone();
                cuts.push(Cut::Lower { name, value });
            }
        }
    }
    cuts
}

/// The cuts that simplify values: first all the cells of one value together, so that cells which
/// are equal stay equal, and then single cells.
fn value_cuts(values: &Values, grid: &Grid) -> Vec<Cut> {
    let mut present = grid.values().to_vec();
    present.sort_unstable();
    present.dedup();

    let mut cuts = Vec::new();
    for from in present {
        cuts.extend(
            simpler_values(values, from)
                .into_iter()
                .map(|to| Cut::Recolour { from, to }),
        );
    }
    for cell in grid.cells() {
        let simpler = simpler_values(values, grid[cell]).into_iter();
        // Emptying a cell is a cut of the stage before.
        let filled = simpler.filter(|&value| value != values.background());
        cuts.extend(filled.map(|value| Cut::Simplify { cell, value }));
    }
    cuts
}

/// Some values that are simpler than `value`, the simplest first.
fn simpler_values(values: &Values, value: i32) -> Vec<i32> {
    match values {
        Values::Symbols(symbols) => {
            let all = symbols.iter().map(|&(_, own)| own);
            all.take_while(|&own| own != value).take(3).collect()
        }
        Values::Numbers(range) => lower_numbers(value, range.least),
    }
}

/// Some numbers from `least` up to just below `number`: the three lowest, the middle, and the next
/// lower one.
fn lower_numbers(number: i32, least: i32) -> Vec<i32> {
    let mut numbers = vec![
        least,
        least.saturating_add(1),
        least.saturating_add(2),
        number.midpoint(least),
        number.saturating_sub(1),
    ];
    numbers.retain(|lower| (least..number).contains(lower));
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// How far the values and the parameters of `case` are from the simplest ones.
fn weight(problem: &GridProblem, case: &Case) -> (u64, i64) {
    let rank = |&value: &i32| match &problem.values {
        Values::Symbols(symbols) => {
            symbols.iter().take_while(|(_, own)| *own != value).count() as u64
        }
        Values::Numbers(range) => value.abs_diff(range.least).into(),
    };
    let of_cells = case.grid.values().iter().map(rank).sum();
    let of_parameters = case
        .parameters
        .values()
        .map(|&value| i64::from(value))
        .sum();
    (of_cells, of_parameters)
}
