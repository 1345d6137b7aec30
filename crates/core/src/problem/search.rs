//! The searches that reading an input can take, all within the caller's budget: counting the
//! least climbs, and checking a promise that the board can be won.

use std::ops::Range;

use super::promises::BREACH_CURE;
use super::{Measure, Problem};
use crate::base::budget::{Meter, Metered, Shortage, Watcher};
use crate::level::text::{Fault, Span};
use crate::level::{Level, ReadError, Settings};
use crate::solve::least_climbs::least_climbs;
use crate::solve::{Outcome, Solver};

/// Why [`Problem::read_watched`] has no boards. It has an example.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InputError {
    /// The text is not an input of the problem.
    #[error(transparent)]
    Invalid(ReadError),
    /// A search ran short. This says nothing about the text.
    #[error(transparent)]
    GaveUp(Shortage),
}

/// As [`InputError`], before its line and column are found.
#[derive(Debug)]
pub enum Unread {
    Fault(Fault),
    /// The search for the board that begins `at` ran short.
    GaveUp {
        at: Range<usize>,
        shortage: Shortage,
    },
}

impl From<Fault> for Unread {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl Unread {
    /// For the readers that have only one kind of error.
    pub(super) fn into_fault(self) -> Fault {
        match self {
            Self::Fault(fault) => fault,
            Self::GaveUp { at, shortage } => Fault {
                at,
                message: format!("gave up on this board: {shortage}"),
                cure: "make it smaller, or read it with `Problem::read_watched`".into(),
            },
        }
    }
}

/// The budget of the searches. It holds no solver, since most inputs need none.
pub struct Search<'a> {
    max_memory: usize,
    watch: Watcher<'a>,
}

impl<'a> Search<'a> {
    pub fn within(max_memory: usize, watch: Watcher<'a>) -> Self {
        Self { max_memory, watch }
    }
}

impl Problem {
    pub(super) fn asks_for_climbs(&self) -> bool {
        self.output.measure == Some(Measure::Climbs)
    }

    /// Where the least climbs are asked for, gives `level` just that many, so that every command
    /// shows a route that needs no more. It is none if no level can have that many.
    pub(super) fn with_least_climbs(
        &self,
        level: Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Level>> {
        if !self.asks_for_climbs() {
            return Ok(Some(level));
        }
        let least = least_climbs(&level, meter)?.unwrap_or(0);
        let Ok(climbs) = u16::try_from(least) else {
            return Ok(None);
        };
        Ok(Some(
            level.with_counts(Settings::default().with_climbs(climbs)),
        ))
    }

    /// Runs the searches for a board that was read from the text that begins with `start`.
    pub(super) fn finish_board(
        &self,
        level: Level,
        start: Span<'_>,
        is_strict: bool,
        search: &mut Search<'_>,
    ) -> Result<Level, Unread> {
        let gave_up = |shortage| Unread::GaveUp {
            at: start.range(),
            shortage,
        };
        let mut meter = Meter::new(search.max_memory, Some(&mut *search.watch));
        let Some(level) = self.with_least_climbs(level, &mut meter).map_err(gave_up)? else {
            let message = format!("the board takes more than {} climbs", u16::MAX);
            return Err(start.fault(message, "make it smaller").into());
        };
        if !is_strict || !self.promises.solvable {
            return Ok(level);
        }
        let mut solver = Solver::new().with_max_memory(search.max_memory);
        match solver.solve_watched(&level, &mut *search.watch) {
            Outcome::Solved(_) => Ok(level),
            Outcome::Unsolvable => Err(start.fault(Self::ONLY_SOLVABLE, BREACH_CURE).into()),
            Outcome::GaveUp(why) => Err(gave_up(why.shortage)),
        }
    }
}
