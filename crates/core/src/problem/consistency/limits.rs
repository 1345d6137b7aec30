//! The checks of `[limits]`: a problem that is judged must tell the judge what boards to make.

use super::conflict::{Checked, require};
use crate::level::MAX_SIDE;
use crate::problem::{Field, Problem};

/// The most cells of a board that the judge makes.
const MOST_JUDGED: usize = 1 << 22;

impl Problem {
    pub(super) fn check_limits(&self) -> Checked {
        let Some(limits) = self.limits else {
            return Ok(());
        };
        require!(
            limits.megabytes > 0,
            "limits.megabytes",
            "no program runs in 0 MB; raise it"
        );
        let counts = Field::COUNTS
            .into_iter()
            .filter(|&field| self.input.has(field));
        for field in [Field::Rows, Field::Cols].into_iter().chain(counts) {
            require!(
                self.promises.stated(field).is_some(),
                "promises",
                "the judge must know the least and the most `{0}`; write {0} = [1, 50] under [promises]",
                field.name()
            );
        }
        self.check_sizes_agree()?;

        let (rows, cols) = self.nearest_size(usize::MAX, usize::MAX);
        let longer = if rows >= cols { "rows" } else { "cols" };
        require!(
            rows.max(cols) <= MAX_SIDE,
            "promises.{longer}",
            "a side of a board is at most {MAX_SIDE} cells; lower `{longer}`"
        );
        require!(
            rows.saturating_mul(cols) <= MOST_JUDGED,
            "promises.{longer}",
            "the judge makes boards of at most {MOST_JUDGED} cells, but these may be {rows} x {cols}; lower `rows` or `cols`, or bound `cells`"
        );
        Ok(())
    }

    fn check_sizes_agree(&self) -> Checked {
        let [down, across] = [Field::Rows, Field::Cols].map(|side| self.bounds_of(side, 0));
        for (name, bounds) in [("rows", down), ("cols", across)] {
            require!(
                bounds.most > 0,
                "promises.{name}",
                "a board has at least one cell; raise `{name}`"
            );
        }
        require!(
            !self.is_square() || down.least.max(across.least) <= down.most.min(across.most),
            "promises.cols",
            "the board is a square, but `rows` and `cols` have no number in common; give them the same bounds"
        );
        let (rows, cols) = self.nearest_size(usize::MAX, usize::MAX);
        let shape = if self.is_square() { "square" } else { "board" };
        require!(
            self.size_breach(rows, cols).is_none(),
            "promises.cells",
            "no {shape} of {down} rows and {across} columns has this many cells; widen `cells`, or change `rows` and `cols`"
        );
        Ok(())
    }
}
