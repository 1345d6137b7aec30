//! Checks a case against the *promises* of a statement, which are the constraints that every input
//! meets. A broken promise is a *breach*, and is reported as a sentence.

use super::{GridCells, GridProblem, Interval, ParameterKind};
use crate::base::budget::{Meter, Metered};
use crate::grid::search::{distances, regions};
use crate::grid::{Answer, Case, Grid, Size};

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl GridProblem {
    /// The first promise that `case` breaks. This solves the case, if its answer has bounds.
    ///
    /// # Errors
    ///
    /// If the budget of `meter` runs out.
    pub fn breach(&self, case: &Case, meter: &mut Meter<'_>) -> Metered<Option<String>> {
        if let Some(message) = self.size_breach(case.grid.size()) {
            return Ok(Some(message));
        }
        let visible = self
            .broken_parameter(case)
            .or_else(|| self.broken_list(case))
            .or_else(|| self.broken_count(&case.grid))
            .or_else(|| self.broken_shape(&case.grid));
        let promised = match visible {
            Some(promised) => Some(promised),
            None => self.answer_outside(self.promises.answer, case, meter)?,
        };
        Ok(promised.map(|promised| format!("the statement has {promised}")))
    }

    /// Why the judge must not use `case` as a test. It may break a promise, or have an answer about
    /// which the site's statement is unclear.
    ///
    /// # Errors
    ///
    /// If the budget of `meter` runs out.
    pub fn breach_of_test(&self, case: &Case, meter: &mut Meter<'_>) -> Metered<Option<String>> {
        if let Some(breach) = self.breach(case, meter)? {
            return Ok(Some(breach));
        }
        let wanted = self.answer_outside(self.promises.tested_answer, case, meter)?;
        Ok(wanted.map(|wanted| format!("a test must have {wanted}")))
    }

    /// The promise that a grid of this `size` breaks, if it breaks one.
    pub fn size_breach(&self, size: Size) -> Option<String> {
        let floors = self.floor_bounds();
        let promised = if floors.contains(size.floors) {
            self.size_bounds().broken_promise(size.rows, size.cols)?
        } else {
            format!("{floors} floors")
        };
        Some(format!(
            "the grid is {size}, but the statement has {promised}"
        ))
    }
}

// Each of these methods returns the promise that is broken, as the end of the sentence "the
// statement has ...".
impl GridProblem {
    fn broken_parameter(&self, case: &Case) -> Option<String> {
        for parameter in &self.parameters {
            if let ParameterKind::Number(bounds) = parameter.kind
                && !bounds.range().contains(&case.parameter(&parameter.name))
            {
                return Some(format!("{bounds} for `{}`", parameter.name));
            }
        }
        for pair in self.promises.ascending.windows(2) {
            if case.parameter(&pair[0]) > case.parameter(&pair[1]) {
                return Some(format!("`{}` at most as large as `{}`", pair[0], pair[1]));
            }
        }
        if self.promises.distinct_ends && case.start() == case.exit() {
            return Some("the start and the exit in different cells".into());
        }
        None
    }

    fn broken_list(&self, case: &Case) -> Option<String> {
        if let Some(bounds) = self.promises.count
            && !bounds.contains(case.listed.len())
        {
            return Some(format!("{bounds} for `count`"));
        }
        let is_points = self.input.cells() == GridCells::Points;
        if is_points && self.filled_cells(&case.grid).count() < case.listed.len() {
            return Some("no point twice".into());
        }
        None
    }

    fn broken_count(&self, grid: &Grid) -> Option<String> {
        for &(value, bounds) in &self.counts {
            if !bounds.contains(grid.cells_with(value).count()) {
                return Some(format!("{bounds} of `{}`", self.values.text_of(value)));
            }
        }
        if let Some(bounds) = self.promises.filled
            && !bounds.contains(self.filled_cells(grid).count())
        {
            return Some(format!(
                "{bounds} cells that are not `{}`",
                self.background_text()
            ));
        }
        None
    }

    fn broken_shape(&self, grid: &Grid) -> Option<String> {
        let promises = &self.promises;
        let is_filled = |cell: usize| grid[cell] != self.values.background();
        let background = self.background_text();

        if promises.border && self.filled_cells(grid).any(|cell| grid.is_on_border(cell)) {
            return Some(format!("`{background}` all round the border"));
        }
        if let Some(bounds) = promises.regions
            && !bounds.contains(regions(grid, is_filled).count())
        {
            return Some(format!(
                "{bounds} as the number of regions that are not `{background}`"
            ));
        }
        if promises.corners_joined {
            let steps = distances(grid, [0], |cell| !is_filled(cell));
            if is_filled(0) || steps[grid.area() - 1].is_none() {
                return Some(format!(
                    "a path of `{background}` from the top left to the bottom right"
                ));
            }
        }
        None
    }

    fn answer_outside(
        &self,
        bounds: Option<Interval>,
        case: &Case,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<String>> {
        let (Some(bounds), Some(question)) = (bounds, self.question) else {
            return Ok(None);
        };
        let allowed = i64::from(bounds.least)..=i64::from(bounds.most);
        Ok(match question.solve(case, meter)?.answer {
            Answer::Number(number) if allowed.contains(&number) => None,
            _ => Some(format!("an answer of {bounds}")),
        })
    }

    fn filled_cells(&self, grid: &Grid) -> impl Iterator<Item = usize> {
        let background = self.values.background();
        grid.cells().filter(move |&cell| grid[cell] != background)
    }

    fn background_text(&self) -> String {
        self.values.text_of(self.values.background())
    }
}
