//! The checks of `[limits]`.
//!
//! A problem with limits can be judged, and `talchul judge` makes its own tests. So such a problem
//! must have bounds on its sizes and counts, and those bounds must allow boards that the judge can
//! make.

use super::conflict::{Checked, require};
use crate::level::MAX_SIDE;
use crate::problem::sizes::SizeBounds;
use crate::problem::{Field, Problem, StatedLimits};

/// The most cells that a board of the judge can have.
pub(in crate::problem) const MAX_JUDGED_CELLS: usize = 1 << 22;

impl Problem {
    pub(super) fn check_limits(&self) -> Checked {
        let Some(limits) = self.limits else {
            return Ok(());
        };
        limits.check()?;

        for field in [Field::Rows, Field::Cols]
            .into_iter()
            .chain(self.input.counts())
        {
            require!(
                self.promises.stated(field).is_some(),
                "promises",
                "the judge must know the least and the most `{0}`; write {0} = [1, 50] under [promises]",
                field.name()
            );
        }
        self.size_bounds().check_for_judge()
    }
}

impl StatedLimits {
    pub(in crate::problem) fn check(self) -> Checked {
        require!(
            self.megabytes > 0,
            "limits.megabytes",
            "no program runs in 0 MB; raise it"
        );
        Ok(())
    }
}

impl SizeBounds {
    /// Checks that some size is allowed, and that the judge can make the largest.
    pub(in crate::problem) fn check_for_judge(self) -> Checked {
        self.check_some_size_is_allowed()?;
        self.check_largest_size()
    }

    /// Checks that the judge can make the largest board that the promises allow.
    fn check_largest_size(self) -> Checked {
        let (rows, cols) = self.nearest(usize::MAX, usize::MAX);
        let longer = if rows >= cols { "rows" } else { "cols" };
        require!(
            rows.max(cols) <= MAX_SIDE,
            "promises.{longer}",
            "a side of a board is at most {MAX_SIDE} cells; lower `{longer}`"
        );
        require!(
            rows.saturating_mul(cols) <= MAX_JUDGED_CELLS,
            "promises.{longer}",
            "the judge makes boards of at most {MAX_JUDGED_CELLS} cells, but these may be {rows} x {cols}; lower `rows` or `cols`, or bound `cells`"
        );
        Ok(())
    }

    /// Checks that the promises about the size do not contradict each other.
    fn check_some_size_is_allowed(self) -> Checked {
        let Self { rows, cols, .. } = self;
        for (name, bounds) in [("rows", rows), ("cols", cols)] {
            require!(
                bounds.most > 0,
                "promises.{name}",
                "a board has at least one cell; raise `{name}`"
            );
        }

        let bounds_overlap = rows.least.max(cols.least) <= rows.most.min(cols.most);
        require!(
            !self.is_square || bounds_overlap,
            "promises.cols",
            "the board is a square, but `rows` and `cols` have no number in common; give them the same bounds"
        );

        // `nearest` returns an allowed size if there is one. So if its result breaks a
        // promise, no size is allowed.
        let (most_rows, most_cols) = self.nearest(usize::MAX, usize::MAX);
        let shape = if self.is_square { "square" } else { "board" };
        require!(
            self.broken_promise(most_rows, most_cols).is_none(),
            "promises.cells",
            "no {shape} of {rows} rows and {cols} columns has this many cells; widen `cells`, or change `rows` and `cols`"
        );
        Ok(())
    }
}
