//! Builds the [`Shape`] for an order (the user's description of the levels). The shape has a
//! *quota* for each kind of cell, which says how many such cells a board may hold.

use std::ops::RangeInclusive;

use super::size::MapSize;
use super::{ResolvedOrder, promises};
use crate::analyze::Mechanic;
use crate::generate::order::require;
use crate::generate::shape::ANY;
use crate::generate::{OrderError, OrderFields, Shape};
use crate::level::text::counted;
use crate::level::{Cell, Goal, Letter, Settings};
use crate::problem::Problem;

/// The most sources of water, unless a problem promises more.
const MAX_SOURCES: usize = 2;

/// Returns a shape that has only walls, pieces and exits.
pub(super) fn bare_shape(
    fields: &OrderFields,
    problem: Option<&Problem>,
    size: MapSize,
    settings: Settings,
) -> Shape {
    let Some(problem) = problem else {
        return Shape::new(size.rows, size.cols, settings)
            .with(Cell::Wall, ANY)
            .with(Cell::Hero, exactly(fields.hero_count()))
            .with(Cell::Decoy, exactly(fields.decoy_count()));
    };
    let mut shape = Shape::of_problem(problem, size.rows, size.cols).with_settings(settings);

    // The main obstacle keeps its quota, with two exceptions. Blocks get theirs later, as a
    // mechanic. And if each door needs its own key, doors cannot be added freely as walls.
    let obstacle = match shape.static_main_obstacle() {
        Some(Cell::Door(_)) if problem.promises.paired_keys => None,
        obstacle => obstacle,
    };
    shape.quotas.retain(|quota| {
        matches!(quota.cell, Cell::Hero | Cell::Decoy | Cell::Exit) || Some(quota.cell) == obstacle
    });

    let exits = match shape.count(Cell::Exit) {
        Some(allowed) => (*allowed.start()).max(1),
        None => 0,
    };
    let decoys = fields.decoys.unwrap_or(problem.count_of(Cell::Decoy).least);
    shape
        .with(Cell::Exit, exactly(exits))
        .with(Cell::Decoy, exactly(decoys))
}

pub(super) fn exactly(count: usize) -> RangeInclusive<usize> {
    count..=count
}

impl ResolvedOrder {
    /// Returns the bare shape with quotas added for the mechanics, and for the problem's promises.
    pub(super) fn shape_with_mechanics(&self) -> Shape {
        let mut shape = self.shape.clone();
        for &mechanic in &self.mechanics {
            shape = match mechanic {
                Mechanic::Key(letter) => self.with_letter(shape, letter),
                Mechanic::Water => self.with_water(shape),
                Mechanic::Blocks => self.with_blocks(shape),
                Mechanic::Decoys | Mechanic::Climbs | Mechanic::Jumps => shape,
            };
        }
        match &self.shape.problem {
            Some(problem) => promises::with_promised_cells(shape, problem),
            None => shape,
        }
    }

    /// Returns the fewest cells of each mechanic: 1 if the mechanics are required, and otherwise 0.
    fn min_of_each(&self) -> usize {
        usize::from(self.requires_mechanics)
    }

    /// Adds the keys and the door of a `letter` that should matter.
    fn with_letter(&self, shape: Shape, letter: Letter) -> Shape {
        let problem = self.shape.problem.as_ref();
        let promised = problem.map_or(0, |problem| promises::copies_of(problem, letter));
        let copies = promised.max(1);
        let min = self.min_of_each();
        let key = Cell::Key(letter);
        let door = Cell::Door(letter);

        if problem.is_some_and(|problem| problem.promises.paired_keys) {
            shape.with(key, 1..=1).with(door, 1..=1)
        } else if shape.main_obstacle() == door {
            // The problem's walls are these doors, so they already have a quota.
            shape.with(key, min.max(promised)..=copies)
        } else if self.collects_keys() || promised > 0 {
            shape.with(key, exactly(copies)).with(door, 0..=1)
        } else {
            shape.with(key, min..=1).with(door, min..=1)
        }
    }

    fn with_water(&self, shape: Shape) -> Shape {
        let nearest_allowed = |sources| match &self.shape.problem {
            Some(problem) => problem.count_of(Cell::Water).clamp(sources),
            None => sources,
        };
        let sources = nearest_allowed(self.min_of_each())..=nearest_allowed(MAX_SOURCES);
        shape.with(Cell::Water, sources)
    }

    fn with_blocks(&self, shape: Shape) -> Shape {
        let max = if shape.only_dodges_blocks() {
            shape.area()
        } else {
            // From 3 blocks on a tiny map, up to 13 on one of 20 x 20 or more.
            3 + shape.area().isqrt().min(20) / 2
        };
        shape.with(Cell::Block, self.min_of_each()..=max)
    }

    /// Refuses a map that has too few cells for the quotas.
    pub(super) fn check_room(&self) -> Result<(), OrderError> {
        let Shape { rows, cols, .. } = self.shape;
        let free = self.shape.free_cells();
        let mut needed = self.shape.required_cells();
        if self.settings.goal == Goal::Flood {
            // A flood takes a move only if it has a source, and some floor to spread to.
            needed = needed.max(1).saturating_add(1);
        }

        if let Some(problem) = &self.shape.problem {
            require!(
                needed <= free,
                "a map of {rows} x {cols} has no room for all that is ordered and that {problem} \
                 promises: that takes {}, and it has {free} free",
                counted(needed, "cell")
            );
        }
        let is_only_the_start = self.shape.area() == 1 && self.shape.start.is_some();
        require!(
            needed <= free && !is_only_the_start,
            "a map of {rows} x {cols} has no room for all that is ordered"
        );
        Ok(())
    }
}
