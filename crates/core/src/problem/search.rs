//! The two searches that reading an input can need, and the errors of a reading that may search.
//!
//! One search counts the fewest climbs that win a board, if the problem asks for that number. The
//! other checks a promise that a board can be won, if the reading is strict. Both stay within the
//! caller's budget.

use std::ops::Range;

use super::breach::BREACH_SUGGESTION;
use super::{Measure, Problem};
use crate::base::budget::{Meter, Metered, Shortage, Watcher};
use crate::level::text::{Fault, Span};
use crate::level::{Level, ReadError, Settings};
use crate::solve::least_climbs::least_climbs;
use crate::solve::{Outcome, Solver};

/// The reason why [`Problem::read_watched`] failed. That method has an example.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InputError {
    /// The text is not an input of the problem.
    #[error(transparent)]
    Invalid(ReadError),
    /// A search ran out of its budget, or was cancelled. The text may still be a valid input.
    #[error(transparent)]
    GaveUp(Shortage),
}

/// The reason why a board was not read. It is like [`InputError`], but it has byte offsets in place
/// of a line and a column.
#[derive(Debug)]
pub enum ReadFailure {
    /// The text is not an input of the problem.
    Fault(Fault),
    /// A search gave up.
    GaveUp {
        /// The bytes of the board's first line.
        at: Range<usize>,
        /// What the search ran out of.
        shortage: Shortage,
    },
}

impl From<Fault> for ReadFailure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl ReadFailure {
    /// Converts this for [`Problem::read_watched`]. `text` is the whole input.
    pub(super) fn into_input_error(self, text: &str) -> InputError {
        match self {
            Self::Fault(fault) => InputError::Invalid(fault.locate(text)),
            Self::GaveUp { shortage, .. } => InputError::GaveUp(shortage),
        }
    }

    /// Converts this for the methods that have only one kind of error. `text` is the whole input.
    pub(super) fn into_read_error(self, text: &str) -> ReadError {
        let fault = match self {
            Self::Fault(fault) => fault,
            Self::GaveUp { at, shortage } => Fault {
                at,
                message: format!("gave up on this board: {shortage}"),
                suggestion: "make it smaller, or read it with `Problem::read_watched`".into(),
            },
        };
        fault.locate(text)
    }

    pub(super) fn gave_up(first_line: Span<'_>, shortage: Shortage) -> Self {
        let at = first_line.range();
        Self::GaveUp { at, shortage }
    }
}

/// The budget for the searches of one reading. It holds no solver, because most inputs need none.
pub struct SearchBudget<'a> {
    max_memory: usize,
    watch: Watcher<'a>,
}

impl<'a> SearchBudget<'a> {
    /// A budget of `max_memory` bytes. The searches regularly call the callback `watch`, which can
    /// cancel them.
    pub fn within(max_memory: usize, watch: Watcher<'a>) -> Self {
        Self { max_memory, watch }
    }
}

impl Problem {
    /// Whether the answer is the fewest climbs that win.
    pub(super) fn asks_for_climbs(&self) -> bool {
        self.output.measure == Some(Measure::Climbs)
    }

    /// If the problem asks for the fewest climbs, gives `level` exactly that many climbs. Every
    /// command then shows a route that passes through the fewest walls. `meter` enforces the budget
    /// of the search.
    ///
    /// Returns `None` if that number is larger than a level can hold.
    pub(super) fn with_least_climbs(
        &self,
        level: Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Level>> {
        if !self.asks_for_climbs() {
            return Ok(Some(level));
        }

        // A board that no number of climbs can win gets none.
        let least = least_climbs(&level, meter)?.unwrap_or(0);
        let Ok(climbs) = u16::try_from(least) else {
            return Ok(None);
        };
        let counts = Settings::default().with_climbs(climbs);
        Ok(Some(level.with_counts(counts)))
    }

    /// Applies [`Self::with_least_climbs`] to a board that was just read. An error points at the
    /// board's `first_line`.
    pub(super) fn count_climbs(
        &self,
        level: Level,
        first_line: Span<'_>,
        budget: &mut SearchBudget<'_>,
    ) -> Result<Level, ReadFailure> {
        let mut meter = Meter::new(budget.max_memory, Some(&mut *budget.watch));
        match self.with_least_climbs(level, &mut meter) {
            Ok(Some(level)) => Ok(level),
            Ok(None) => {
                let message = format!("the board takes more than {} climbs", u16::MAX);
                Err(first_line.fault(message, "make it smaller").into())
            }
            Err(shortage) => Err(ReadFailure::gave_up(first_line, shortage)),
        }
    }

    /// Checks that `level` can be won, if the statement promises that. An error points at the
    /// board's `first_line`.
    pub(super) fn check_solvable(
        &self,
        level: &Level,
        first_line: Span<'_>,
        budget: &mut SearchBudget<'_>,
    ) -> Result<(), ReadFailure> {
        if !self.promises.solvable {
            return Ok(());
        }

        let mut solver = Solver::new().with_max_memory(budget.max_memory);
        match solver.solve_watched(level, &mut *budget.watch) {
            Outcome::Solved(_) => Ok(()),
            Outcome::Unsolvable => Err(first_line
                .fault(Self::ONLY_SOLVABLE, BREACH_SUGGESTION)
                .into()),
            Outcome::GaveUp(gave_up) => Err(ReadFailure::gave_up(first_line, gave_up.shortage)),
        }
    }
}
