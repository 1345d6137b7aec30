//! The table `[promises]` of a grid problem, and the sizes that it allows.
//!
//! A cell is *filled* if it does not hold the [background](super::Values::background).

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use serde::Deserialize;

use super::{GridProblem, Interval};
use crate::grid::Size;
use crate::problem::Bounds;
use crate::problem::sizes::SizeBounds;

/// The guarantees that a statement gives, as its problem file states them.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
#[expect(clippy::struct_excessive_bools, reason = "each is a field of the file")]
pub struct GridPromises {
    /// The bounds on the number of rows.
    pub rows: Option<Bounds>,
    /// The bounds on the number of columns.
    pub cols: Option<Bounds>,
    /// The bounds on the number of floors.
    pub floors: Option<Bounds>,
    /// The bounds on the number of cells of one floor.
    pub cells: Option<Bounds>,
    square: bool,
    /// The largest number of grids in one input.
    pub most_cases: Option<NonZeroUsize>,
    /// The bounds on the number of listed points or rectangles.
    pub count: Option<Bounds>,
    /// The bounds of each parameter. [`GridProblem`] has them all in one list.
    pub(super) parameters: BTreeMap<String, Interval>,
    // These three words of a header come from escapes, and their bounds have fields of their own.
    limit: Option<Interval>,
    climbs: Option<Interval>,
    jumps: Option<Interval>,
    /// Parameters of which each is at most the next.
    pub ascending: Vec<String>,
    /// Whether the start and the exit that the header gives are different cells.
    pub distinct_ends: bool,
    /// Whether no cell on the border is filled.
    pub border: bool,
    /// The bounds on the number of filled cells.
    pub filled: Option<Bounds>,
    /// The bounds on the number of regions of filled cells.
    pub regions: Option<Bounds>,
    /// Whether cells that are not filled lead from the first cell to the last.
    pub corners_joined: bool,
    /// The bounds on the answer, if it is a number.
    pub answer: Option<Interval>,
    /// Narrower bounds on the answer, for the judge's own tests alone.
    pub tested_answer: Option<Interval>,
}

impl GridPromises {
    /// Moves the bounds that have fields of their own into `parameters`.
    pub(super) fn with_all_parameters(mut self) -> Self {
        for (name, bounds) in [
            ("limit", self.limit),
            ("climbs", self.climbs),
            ("jumps", self.jumps),
        ] {
            if let Some(bounds) = bounds {
                self.parameters.insert(name.into(), bounds);
            }
        }
        self
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl GridProblem {
    /// Whether every floor is a square, by a promise or because the header gives only one side.
    pub fn is_square(&self) -> bool {
        self.promises.square || self.input.has("side")
    }

    /// The allowed size that is nearest to `wanted`. If the promises allow no size at all, the
    /// result breaks one of them.
    pub fn nearest_size(&self, wanted: Size) -> Size {
        let (rows, cols) = self.size_bounds().nearest(wanted.rows, wanted.cols);
        let floors = self.floor_bounds().clamp(wanted.floors);
        Size { floors, rows, cols }
    }

    /// The allowed size with the most cells.
    pub fn largest_size(&self) -> Size {
        self.nearest_size(Size {
            floors: usize::MAX,
            rows: usize::MAX,
            cols: usize::MAX,
        })
    }

    /// How many cells of a grid can hold `value`.
    pub fn count_of(&self, value: i32) -> Bounds {
        let stated = self.counts.iter().find(|&&(own, _)| own == value);
        stated.map_or(Bounds::at_least(0), |&(_, bounds)| bounds)
    }
}

impl GridProblem {
    pub(super) fn size_bounds(&self) -> SizeBounds {
        let promises = &self.promises;
        SizeBounds {
            rows: from_one(promises.rows),
            cols: from_one(promises.cols),
            cells: from_one(promises.cells),
            is_square: self.is_square(),
        }
    }

    pub(super) fn floor_bounds(&self) -> Bounds {
        if self.input.has("floors") {
            from_one(self.promises.floors)
        } else {
            Bounds::exactly(1)
        }
    }
}

/// The `stated` bounds on a size, without 0.
fn from_one(stated: Option<Bounds>) -> Bounds {
    let mut bounds = stated.unwrap_or(Bounds::at_least(1));
    bounds.least = bounds.least.max(1);
    bounds
}
