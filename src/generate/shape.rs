//! The boards that a search may try: their size, their rules, and how many of each cell.

use std::ops::RangeInclusive;

use crate::level::{Cell, Features, Goal, Letter, Pos, Settings};
use crate::problem::Problem;

/// As many as there is room for.
pub(crate) const ANY: RangeInclusive<usize> = 0..=usize::MAX;

/// How many cells of one kind a board holds. A border and fixed corners do not count.
#[derive(Clone, Debug)]
pub(super) struct Quota {
    pub(super) cell: Cell,
    pub(super) count: RangeInclusive<usize>,
}

/// A family of boards. Whatever is not in `quotas` is floor.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) settings: Settings,
    pub(super) quotas: Vec<Quota>,
    /// Walls all round.
    pub(super) border: bool,
    /// The hero is bottom left and the exit top right.
    pub(super) corners: bool,
    /// The exit in the corner has no symbol, so a block may start in front of it.
    pub(super) unwritten_exit: bool,
}

impl Shape {
    /// Boards of floor with one hero, and the one exit or key that the goal needs.
    pub(crate) fn new(rows: usize, cols: usize, settings: Settings) -> Self {
        let (border, corners, unwritten_exit) = (false, false, false);
        let shape =
            Self { rows, cols, settings, quotas: Vec::new(), border, corners, unwritten_exit }
                .with(Cell::Hero, 1..=1);
        match settings.goal {
            Goal::Exit | Goal::Stop => shape.with(Cell::Exit, 1..=1),
            Goal::Keys => shape.with(Cell::Key(Letter::from_index(0)), 1..=usize::MAX),
            Goal::Edge => shape,
        }
    }

    /// Every board of this size that the problem's statement allows, with up to six letters.
    pub(crate) fn of_problem(problem: &Problem, rows: usize, cols: usize) -> Self {
        let promised = problem.guarantees;
        let mut shape = Self::new(rows, cols, problem.settings());
        for letter in (0..problem.legend.letters.min(6)).map(Letter::from_index) {
            for cell in [Cell::Key(letter), Cell::Door(letter)] {
                if shape.count(cell).is_none() {
                    shape = shape.with(cell, ANY);
                }
            }
        }
        for &(_, cell) in problem.legend.symbols {
            shape = match cell {
                Cell::Wall | Cell::Water | Cell::Block => shape.with(cell, ANY),
                Cell::Decoy => shape.with(cell, promised.decoys..=promised.decoys),
                Cell::Exit if !promised.one_exit => shape.with(cell, 1..=usize::MAX),
                _ => shape,
            };
        }
        if promised.corners {
            shape = shape.without(Cell::Hero).without(Cell::Exit);
        }
        Self {
            border: promised.border,
            corners: promised.corners,
            unwritten_exit: problem.implies_corners(),
            ..shape
        }
    }

    /// The same shape with `count` of `cell`, in place of what it had.
    #[must_use]
    pub(crate) fn with(self, cell: Cell, count: RangeInclusive<usize>) -> Self {
        let mut shape = self.without(cell);
        if *count.end() > 0 {
            shape.quotas.push(Quota { cell, count });
        }
        shape
    }

    /// The same shape with none of `cell`.
    #[must_use]
    pub(crate) fn without(mut self, cell: Cell) -> Self {
        self.quotas.retain(|quota| quota.cell != cell);
        self
    }

    /// The same shape under other rules, such as a problem's without its limit.
    #[must_use]
    pub(crate) fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// How many of `cell` a board may hold, if any.
    pub(crate) fn count(&self, cell: Cell) -> Option<RangeInclusive<usize>> {
        self.quotas.iter().find(|quota| quota.cell == cell).map(|quota| quota.count.clone())
    }

    /// Every feature that a board of this shape may have.
    pub(super) fn features(&self) -> Features {
        let of_quota = |quota: &Quota| match quota.cell {
            Cell::Hero if *quota.count.end() > 1 => Features::SEVERAL_HEROES,
            Cell::Floor | Cell::Wall | Cell::Exit | Cell::Hero => Features::empty(),
            Cell::Decoy => Features::DECOYS,
            Cell::Key(_) | Cell::Door(_) => Features::KEYS,
            Cell::Water => Features::WATER,
            Cell::Block => Features::BLOCKS,
        };
        self.settings.features() | self.quotas.iter().map(of_quota).collect()
    }

    /// The cells that every board must find room for.
    pub(super) fn needed(&self) -> usize {
        self.quotas.iter().map(|quota| *quota.count.start()).fold(0, usize::saturating_add)
    }

    /// The cells that are not fixed.
    pub(super) fn room(&self) -> usize {
        let margin = 2 * usize::from(self.border);
        let corners = usize::from(self.corners) * (2 - usize::from(self.unwritten_exit));
        (self.rows.saturating_sub(margin) * self.cols.saturating_sub(margin))
            .saturating_sub(corners)
    }

    /// What every board has at `pos`, if it is fixed.
    pub(super) fn fixed(&self, pos: Pos) -> Option<Cell> {
        let (row, col) = (pos.row(), pos.col());
        let (last_row, last_col) = (self.rows - 1, self.cols - 1);
        if self.border && (row == 0 || col == 0 || row == last_row || col == last_col) {
            Some(Cell::Wall)
        } else if self.corners && (row, col) == (last_row, 0) {
            Some(Cell::Hero)
        } else if self.corners && !self.unwritten_exit && (row, col) == (0, last_col) {
            Some(Cell::Exit)
        } else {
            None
        }
    }
}
