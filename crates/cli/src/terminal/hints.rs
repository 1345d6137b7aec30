//! Solves a game from its current position, for hints and for the warning that the game can no
//! longer be won.
//!
//! The search runs on the game's own thread. It polls the keyboard and stops as soon as a key is
//! pressed, so a player never has to wait for it.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use talchul_core::base::budget::{Meter, Shortage};
use talchul_core::level::Level;
use talchul_core::rules::{Game, Move};
use talchul_core::solve::{Outcome, Solver};
use talchul_render::animation::Recorder;

use super::screen::Screen;
use crate::budget::BudgetFlags;

/// The time between two polls of the keyboard.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A game may take this much memory however small the budget is.
const MIN_GAME_BYTES: usize = 1 << 20;

/// A solver, and the budget that it shares with the levels and the game.
#[derive(Debug)]
pub(crate) struct HintSolver {
    solver: Solver,
    budget: BudgetFlags,
    /// The memory that all the loaded levels take.
    level_bytes: usize,
}

/// What is known about whether a position can still be won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Solvability {
    /// The solver has not been asked yet, or a key has interrupted it.
    Unknown,
    /// The position can be won. This holds a shortest route in reverse, so the next move is the
    /// last item.
    Winnable(Vec<Move>),
    Unwinnable,
    /// The solver has run out of time or memory.
    TooHard,
}

impl HintSolver {
    pub(crate) fn new(budget: BudgetFlags, level_bytes: usize) -> Self {
        Self {
            solver: Solver::new(),
            budget,
            level_bytes,
        }
    }

    /// Starts a game of `level`, and gives the solver the memory that the game does not use. The
    /// returned recorder holds the game and the scene that shows it.
    pub(super) fn start_game<'a>(&mut self, level: &'a Level) -> Result<Recorder<'a>> {
        // There are two copies of a game while it is animated or restarted.
        const COPIES: usize = 2;

        let available = self.budget.memory_left_beside(self.level_bytes);
        let mut meter = Meter::new((available / COPIES).max(MIN_GAME_BYTES), None);
        let recorder = Recorder::new(level, &mut meter)
            .map_err(|shortage| self.budget.gave_up_on("the game", shortage))?;

        let solver_bytes = available.saturating_sub(COPIES * meter.memory());
        self.solver = Solver::new().with_max_memory(solver_bytes);
        Ok(recorder)
    }

    /// Searches from the position of `game` until it has an answer, gives up, or a key is pressed.
    pub(super) fn solvability(&mut self, game: &Game<'_>) -> Solvability {
        let start = Instant::now();
        let limits = self.budget.limits();
        let is_time_up = || limits.is_time_up(start.elapsed());

        let mut next_poll = POLL_INTERVAL;
        let watch = |_| {
            if start.elapsed() < next_poll {
                return ControlFlow::Continue(());
            }
            next_poll = start.elapsed() + POLL_INTERVAL;
            if is_time_up() || Screen::has_input() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };

        match self.solver.solve_from_watched(game, watch) {
            Outcome::Solved(route) => {
                let route = route.with_waits_from(game);
                Solvability::Winnable(route.into_iter().rev().collect())
            }
            Outcome::Unsolvable => Solvability::Unwinnable,
            Outcome::GaveUp(why) if why.shortage == Shortage::Cancelled && !is_time_up() => {
                Solvability::Unknown
            }
            Outcome::GaveUp(_) => Solvability::TooHard,
        }
    }
}
