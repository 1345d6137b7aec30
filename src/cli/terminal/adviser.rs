//! The solver, looking on at a game. It gives way to the next key, so it never holds a player up.

use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use super::screen::Screen;
use crate::base::budget::{Shortage, Watcher};
use crate::rules::Move;
use crate::solve::{Outcome, Solver};

/// The time between two looks at the keyboard.
const GLANCES: Duration = Duration::from_millis(20);

/// The solver, and how long it may think about one position.
#[derive(Debug)]
pub(crate) struct Adviser {
    pub(crate) solver: Solver,
    pub(crate) timeout: Option<Duration>,
}

/// What the solver makes of the game as it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Outlook {
    NotAsked,
    /// The rest of a shortest route, the next move last.
    Winnable(Vec<Move>),
    Doomed,
    TooHard,
}

impl Adviser {
    pub(super) fn outlook(
        &mut self,
        search: impl FnOnce(&mut Solver, Watcher<'_>) -> Outcome,
    ) -> Outlook {
        let (start, timeout) = (Instant::now(), self.timeout);
        let is_late = || timeout.is_some_and(|timeout| start.elapsed() >= timeout);
        let mut next_glance = GLANCES;
        let mut watch = |_| {
            if start.elapsed() < next_glance {
                return Continue(());
            }
            next_glance = start.elapsed() + GLANCES;
            if is_late() || Screen::has_input() { Break(()) } else { Continue(()) }
        };
        match search(&mut self.solver, &mut watch) {
            Outcome::Solved(route) => Outlook::Winnable(route.into_iter().rev().collect()),
            Outcome::Unsolvable => Outlook::Doomed,
            Outcome::GaveUp(why) if why.shortage == Shortage::Cancelled && !is_late() => {
                Outlook::NotAsked
            }
            Outcome::GaveUp(_) => Outlook::TooHard,
        }
    }
}
