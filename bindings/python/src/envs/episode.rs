//! One game of an environment, from a reset until it ends.

use std::sync::Arc;

use pyo3::prelude::*;
use talchul::{Game, Move, Solver, Status};
use talchul_core::analyze::{Oracle, Outlook};

use super::observation::{Layout, Observation};
use crate::budget::{BudgetExt, Check, DEFAULT_BUDGET};

/// The result of an episode's latest step or reset. `gym.py` relies on the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Event {
    /// The game goes on.
    Step = 0,
    Won = 1,
    Lost = 2,
    /// The episode has used all its steps.
    Truncated = 3,
    /// The episode has just begun.
    Reset = 4,
    /// The game had already been won or lost, so the step did nothing.
    Over = 5,
}

/// What Python is told about an episode besides its observation, in this order:
///
/// 1. the [`Event`];
/// 2. the fewest moves that win, or -1 if the game cannot be won;
/// 3. the legal actions, as a bit mask;
/// 4. the actions that begin a shortest route, as a bit mask.
pub(super) type Labels = (i32, i32, i32, i32);

/// The conditions that end an episode before its game is won or lost.
#[derive(Clone, Copy, Debug)]
pub(super) struct EarlyEnd {
    /// The episode is truncated after this many steps.
    pub(super) max_steps: usize,
    /// Whether a game that can no longer be won counts as lost.
    pub(super) when_doomed: bool,
}

/// A game, with an observation and an outlook that always describe its current position.
#[derive(Clone, Debug)]
pub(super) struct Episode {
    oracle: Arc<Oracle>,
    pub(super) game: Game<'static>,
    pub(super) observation: Observation,
    outlook: Outlook,
    /// The number of actions taken, including those that were not legal.
    steps: usize,
    event: Event,
}

impl Episode {
    /// Starts a game on the oracle's level, which must fit `layout`.
    pub(super) fn new(
        oracle: Arc<Oracle>,
        layout: Layout,
        solver: &mut Solver,
        check: Check<'_>,
    ) -> PyResult<Self> {
        let game = oracle.start().clone();
        Ok(Self {
            outlook: ask_oracle(&oracle, &game, solver, check)?,
            observation: Observation::new(layout, &game),
            oracle,
            game,
            steps: 0,
            event: Event::Reset,
        })
    }

    /// Takes one step. A move that is not legal uses up a step, and changes nothing else.
    pub(super) fn advance(
        &mut self,
        action: Move,
        early_end: EarlyEnd,
        solver: &mut Solver,
        check: Check<'_>,
    ) -> PyResult<()> {
        if matches!(self.event, Event::Won | Event::Lost | Event::Over) {
            self.event = Event::Over;
            return Ok(());
        }

        let was_legal = self.game.play(action).is_ok();
        let is_idle = action == Move::Wait && self.observation.is_timeless;
        if was_legal && !is_idle {
            self.observation.update(&self.game);
            self.outlook = ask_oracle(&self.oracle, &self.game, solver, check)?;
        }

        self.steps += 1;
        let is_doomed = self.outlook.to_win.is_none();
        self.event = match self.game.status() {
            Status::Won => Event::Won,
            Status::Lost(_) => Event::Lost,
            Status::Playing if early_end.when_doomed && is_doomed => Event::Lost,
            Status::Playing if self.steps >= early_end.max_steps => Event::Truncated,
            Status::Playing => Event::Step,
        };
        Ok(())
    }

    pub(super) fn labels(&self) -> Labels {
        let to_win = match self.outlook.to_win {
            Some(moves) => moves.try_into().unwrap_or(i32::MAX),
            None => -1,
        };
        (
            self.event as i32,
            to_win,
            self.outlook.legal.cast_signed(),
            self.outlook.best.cast_signed(),
        )
    }
}

fn ask_oracle(
    oracle: &Oracle,
    game: &Game<'static>,
    solver: &mut Solver,
    check: Check<'_>,
) -> PyResult<Outlook> {
    oracle
        .outlook(game, solver, |_| check())
        .map_err(|shortage| DEFAULT_BUDGET.gave_up(shortage))
}
