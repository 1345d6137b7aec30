//! Single questions to the solver, about a level or about an edited copy of it.
//!
//! A [`Probe`] is a solver together with a *watcher*, which is a callback that can cancel a search.
//! All the questions of a probe share one memory budget. Memory that the probe holds during a
//! search, such as an edited copy, is subtracted from the solver's budget until that search ends.
//! The two questions that need a whole series of searches are in `slack.rs` and `climbs.rs`.

mod climbs;
mod slack;

use std::ops::ControlFlow;

use super::routes::RouteCounter;
use super::{FewestMoves, Mechanic, Survey, edit};
use crate::base::budget::{Meter, Metered, Progress, Shortage, Watcher};
use crate::level::{Cell, Features, Level, Pos, Settings};
use crate::rules::Route;
use crate::solve::{Outcome, Solver};

/// On a level with more cells than this, the watcher is called before each search.
const LARGE_LEVEL_CELLS: usize = 1 << 16;

/// A solver together with a watcher, which answers questions about levels. Every question fails if
/// the budget runs out or the watcher cancels it.
pub struct Probe<'a> {
    solver: &'a mut Solver,
    watcher: Watcher<'a>,
    route_counter: RouteCounter,
}

impl<'a> Probe<'a> {
    /// Creates a probe that searches with `solver`, and reports the progress to `watcher`.
    pub fn new(solver: &'a mut Solver, watcher: Watcher<'a>) -> Self {
        Self {
            solver,
            watcher,
            route_counter: RouteCounter::default(),
        }
    }

    /// Finds a shortest winning route, or returns `None` if the level is unsolvable.
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out or the watcher cancels the search.
    pub fn route(&mut self, level: &Level) -> Metered<Option<Route>> {
        route_of(self.solver.solve_watched(level, &mut *self.watcher))
    }

    /// Returns the fewest moves that win, or `None` if the level is unsolvable.
    pub(crate) fn moves(&mut self, level: &Level) -> FewestMoves {
        let route = self.route(level)?;
        Ok(route.map(|route| route.len()))
    }

    /// Returns the fewest moves that win if the level has these `settings` instead of its own.
    pub(super) fn moves_with_settings(&mut self, level: &Level, settings: Settings) -> FewestMoves {
        let removes_nothing = |_, _| false;
        let moves = self.ask_edited(level, settings, removes_nothing, Self::moves)?;
        Ok(moves.flatten())
    }

    /// Returns the fewest moves that win with floor in place of `mechanic`, or with one climb or
    /// jump fewer. It is 0 if the goal is to collect the keys and none is left.
    pub(crate) fn moves_without(&mut self, level: &Level, mechanic: Mechanic) -> FewestMoves {
        if level.decided().is_some() {
            return self.moves(level);
        }

        let own = level.settings();
        let settings = match mechanic {
            Mechanic::Climbs => own.with_climbs(own.climbs.saturating_sub(1)),
            Mechanic::Jumps => own.with_jumps(own.jumps.saturating_sub(1)),
            Mechanic::Key(_) | Mechanic::Water | Mechanic::Blocks | Mechanic::Decoys => own,
        };
        let is_removed = |_, cell| Some(cell) == mechanic.cell();
        let moves = self.ask_edited(level, settings, is_removed, Self::moves)?;
        Ok(moves.unwrap_or(Some(0)))
    }

    /// Returns whether `mechanic` [matters](super::Analysis::mechanics) to a level whose shortest
    /// route has `moves` moves.
    pub(crate) fn matters(
        &mut self,
        level: &Level,
        moves: usize,
        mechanic: Mechanic,
    ) -> Metered<bool> {
        if self.moves_without(level, mechanic)? != Some(moves) {
            return Ok(true);
        }
        Ok(mechanic == Mechanic::Water && self.is_chased_by_water(level)?)
    }

    /// Counts the shortest routes.
    pub(crate) fn count_routes(&mut self, level: &Level) -> Metered<u64> {
        if !has_choices(level) {
            return Ok(match self.moves(level)? {
                Some(_) => 1,
                None => 0,
            });
        }

        self.check_cancelled_if_large(level)?;
        let mut meter = Meter::new(self.solver.spare_memory(), Some(&mut *self.watcher));
        self.route_counter.count(level, &mut meter)
    }

    /// Visits every position of the level.
    pub(crate) fn survey<'l>(&mut self, level: &'l Level) -> Metered<Survey<'l>> {
        self.check_cancelled_if_large(level)?;
        Survey::new(level, &mut self.meter())
    }

    /// Computes the level's [id](Level::id) as a number.
    pub(super) fn id(&mut self, level: &Level) -> Metered<u64> {
        level.id_within(&mut self.meter())
    }

    /// Asks `question` about an [edited](edit::edited) copy of the level, which counts against the
    /// budget. It returns `None` if the edit leaves no key for a goal that needs one.
    pub(super) fn ask_edited<T>(
        &mut self,
        level: &Level,
        settings: Settings,
        is_removed: impl Fn(Pos, Cell) -> bool,
        question: impl FnOnce(&mut Self, &Level) -> Metered<T>,
    ) -> Metered<Option<T>> {
        self.check_cancelled_if_large(level)?;
        let mut meter = self.meter();
        let Some(edited) = edit::edited(level, settings, is_removed, &mut meter)? else {
            return Ok(None);
        };

        let copy_bytes = meter.memory();
        let answer = self.with_memory_reserved(copy_bytes, |probe| question(probe, &edited))?;
        Ok(Some(answer))
    }

    /// Runs `job` with a memory budget that is lower by `bytes`, because the caller holds that
    /// much.
    pub(super) fn with_memory_reserved<T>(
        &mut self,
        bytes: usize,
        job: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let whole_budget = self.solver.max_memory;
        self.solver.max_memory = whole_budget.saturating_sub(bytes);
        let result = job(self);
        self.solver.max_memory = whole_budget;
        result
    }

    /// Asks the watcher whether to continue. A short search never calls the watcher, so a loop of
    /// many short searches must call this to stay cancellable.
    pub(crate) fn check_cancelled(&mut self) -> Metered<()> {
        match (self.watcher)(Progress::default()) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Shortage::Cancelled),
        }
    }

    /// Asks the watcher whether to continue, if the level is large. Each search does some work
    /// before it first calls the watcher, and on a large level that work adds up to a noticeable
    /// delay.
    fn check_cancelled_if_large(&mut self, level: &Level) -> Metered<()> {
        if level.rows() * level.cols() > LARGE_LEVEL_CELLS {
            self.check_cancelled()?;
        }
        Ok(())
    }

    /// Returns a [`Meter`], which enforces the same memory budget and calls the same watcher during
    /// work outside the solver.
    fn meter(&mut self) -> Meter<'_> {
        Meter::new(self.solver.spare_memory(), Some(&mut *self.watcher))
    }
}

/// Returns whether the player's moves can affect how the game ends. They cannot if the result is
/// decided before the first move, or if the goal is to wait for the flood.
pub fn has_choices(level: &Level) -> bool {
    !level
        .features()
        .intersects(Features::DECIDED | Features::GOAL_FLOOD)
}

/// Returns the route in an outcome, or the reason why the search gave up.
pub(super) fn route_of(outcome: Outcome) -> Metered<Option<Route>> {
    outcome.into_result().map_err(|gave_up| gave_up.shortage)
}
