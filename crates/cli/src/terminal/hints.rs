//! Solves a game from where it stands. A key press cancels the search, so a player never waits.

use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use super::screen::Screen;
use crate::budget::Budget;
use talchul_core::base::budget::{Meter, Shortage};
use talchul_core::level::Level;
use talchul_core::rules::{Game, Move};
use talchul_core::solve::{Outcome, Solver};
use talchul_render::animation::Recorder;

/// The time between two polls of the keyboard.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The solver, and the budget that it shares with the game.
#[derive(Debug)]
pub(crate) struct HintSolver {
    pub(crate) solver: Solver,
    pub(crate) budget: Budget,
    /// The bytes that the levels take.
    pub(crate) held: usize,
}

/// Whether the game can still be won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Solvability {
    NotAsked,
    /// The rest of a shortest route, the next move last.
    Winnable(Vec<Move>),
    Doomed,
    TooHard,
}

impl HintSolver {
    /// Starts a game, and leaves the solver the rest of the memory.
    pub(super) fn start<'a>(&mut self, level: &'a Level) -> anyhow::Result<Recorder<'a>> {
        // A game is held twice while it is animated or restarted. A small one is always allowed.
        let spare = self.budget.left_beside(self.held);
        let mut meter = Meter::new((spare / 2).max(1 << 20), None);
        let recorder = Recorder::new(level, &mut meter)
            .map_err(|shortage| self.budget.gave_up_on("the game", shortage))?;
        self.solver = Solver::new().with_max_memory(spare.saturating_sub(2 * meter.memory()));
        Ok(recorder)
    }

    pub(super) fn solvability(&mut self, game: &Game<'_>) -> Solvability {
        let start = Instant::now();
        let limits = self.budget.limits();
        let is_late = || limits.is_time_up(start.elapsed());
        let mut next_poll = POLL_INTERVAL;
        let watch = |_| {
            if start.elapsed() < next_poll {
                return Continue(());
            }
            next_poll = start.elapsed() + POLL_INTERVAL;
            if is_late() || Screen::has_input() {
                Break(())
            } else {
                Continue(())
            }
        };
        match self.solver.solve_from_watched(game, watch) {
            Outcome::Solved(route) => {
                Solvability::Winnable(route.with_waits_from(game).into_iter().rev().collect())
            }
            Outcome::Unsolvable => Solvability::Doomed,
            Outcome::GaveUp(why) if why.shortage == Shortage::Cancelled && !is_late() => {
                Solvability::NotAsked
            }
            Outcome::GaveUp(_) => Solvability::TooHard,
        }
    }
}
