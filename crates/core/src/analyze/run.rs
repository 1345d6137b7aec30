//! Runs the searches of an [`Analysis`], one after another.
//!
//! A *finding* is one result of the analysis. The level is solved first. If that search gives up,
//! the findings that need a search get the same error, without being tried. The cheaper findings
//! come before the more expensive ones, so that a timeout loses as few of them as possible.

use std::ops::ControlFlow;

use super::obstacle::{self, Obstacles};
use super::{Analysis, FewestMoves, Mechanic, Probe, Survey, can_always_step_back, has_choices};
use crate::base::budget::{Metered, Progress, Watcher};
use crate::level::Level;
use crate::rules::Route;
use crate::solve::{Outcome, Solver};

/// On a level without climbs, the search for the least climbs is cancelled after it has called the
/// watcher (the callback that can cancel a search) this many times. That takes about a second.
const MAX_LEAST_CLIMBS_POLLS: usize = 512;

impl Solver {
    /// Works like [`analyze`](super::analyze()), within this solver's budget.
    pub fn analyze<'a>(&mut self, level: &'a Level) -> Analysis<'a> {
        self.analyze_watched(level, |_| ControlFlow::Continue(()))
    }

    /// Works like [`Solver::analyze`], and also passes the progress to `watch` every few
    /// milliseconds. If `watch` returns `Break`, the search is cancelled, but the findings so far
    /// are kept.
    pub fn analyze_watched<'a>(
        &mut self,
        level: &'a Level,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Analysis<'a> {
        let outcome = self.solve_watched(level, &mut watch).with_waits(level);
        let (moves, no_shorter_than) = match &outcome {
            Outcome::Solved(route) => (Ok(Some(route.len())), route.len()),
            Outcome::Unsolvable => (Ok(None), 1),
            Outcome::GaveUp(gave_up) => (Err(gave_up.shortage), gave_up.progress.no_shorter_than),
        };

        // The later searches run on edited copies, so their lower bounds do not apply to this
        // level. `watch` always receives the lower bound of this level instead.
        let mut watch = |progress| {
            watch(Progress {
                no_shorter_than,
                ..progress
            })
        };
        let mut probe = Probe::new(self, &mut watch);

        let id = probe.id(level);
        let slack = moves.and_then(|_| probe.slack(level));
        let moves_without = solve_without_each_mechanic(&mut probe, level, moves);
        let mechanics = find_mechanics_that_matter(&mut probe, level, moves, &moves_without);
        let moves_unlimited = solve_without_limit(&mut probe, level, moves);
        let shortest_routes = match moves {
            Ok(Some(_)) => probe.count_routes(level),
            Ok(None) => Ok(0),
            Err(shortage) => Err(shortage),
        };
        let survey = moves.and_then(|_| probe.survey(level));
        let dead_end = find_dead_end(level, &survey, moves_unlimited);

        let obstacles = if moves == Ok(None) && has_choices(level) {
            let survey = survey.as_ref().ok();
            obstacle::find(&mut probe, level, moves_unlimited, &moves_without, survey)
        } else {
            Obstacles::default()
        };
        let least_climbs = find_least_climbs(self, level, moves, &mut watch);

        Analysis {
            outcome,
            id,
            shortest_routes,
            slack,
            mechanics,
            least_climbs,
            obstacles: obstacles.found,
            obstacles_shortage: obstacles.shortage,
            dead_end,
            survey,
        }
    }
}

/// Returns each mechanic of the level, with the fewest moves that win without it.
fn solve_without_each_mechanic(
    probe: &mut Probe<'_>,
    level: &Level,
    moves: FewestMoves,
) -> Vec<(Mechanic, FewestMoves)> {
    let mut results = Vec::new();
    for mechanic in Mechanic::all_in(level) {
        let without = moves.and_then(|_| probe.moves_without(level, mechanic));
        results.push((mechanic, without));
    }
    results
}

/// Returns each mechanic in `moves_without`, and whether it [matters](Analysis::mechanics).
fn find_mechanics_that_matter(
    probe: &mut Probe<'_>,
    level: &Level,
    moves: FewestMoves,
    moves_without: &[(Mechanic, FewestMoves)],
) -> Vec<(Mechanic, Metered<bool>)> {
    let mut results = Vec::new();
    for &(mechanic, without) in moves_without {
        let matters = match without {
            Err(shortage) => Err(shortage),
            Ok(_) if without != moves => Ok(true),
            Ok(_) if mechanic == Mechanic::Water => probe.is_chased_by_water(level),
            Ok(_) => Ok(false),
        };
        results.push((mechanic, matters));
    }
    results
}

/// Returns the fewest moves that win if the level has no limit. `moves` is the result with the
/// limit, so a new search is needed only if the limit may be the reason why the level is
/// unsolvable.
fn solve_without_limit(probe: &mut Probe<'_>, level: &Level, moves: FewestMoves) -> FewestMoves {
    if moves == Ok(None) && level.settings().limit.is_some() {
        probe.moves_with_settings(level, level.settings().without_limit())
    } else {
        moves
    }
}

/// Returns the level's [dead end](Analysis::dead_end). In two simple cases, the answer is known
/// even if the survey gave up.
fn find_dead_end(
    level: &Level,
    survey: &Metered<Survey<'_>>,
    moves_unlimited: FewestMoves,
) -> Metered<Option<Route>> {
    match (survey, moves_unlimited) {
        (Ok(survey), _) => Ok(survey
            .dead_end()
            .map(|route| route.clone().with_waits(level))),
        // The start itself is doomed.
        (Err(_), Ok(None)) => Ok(Some(Route::default())),
        (Err(_), Ok(Some(_))) if can_always_step_back(level) => Ok(None),
        (Err(shortage), _) => Err(*shortage),
    }
}

/// Finds the [least climbs](Analysis::least_climbs). The work is limited if the level has no
/// climbs.
fn find_least_climbs(
    solver: &mut Solver,
    level: &Level,
    moves: FewestMoves,
    watcher: Watcher<'_>,
) -> Metered<Option<usize>> {
    let moves = moves?;

    let is_work_limited = level.settings().climbs == 0;
    let mut polls = 0;
    let mut limited_watcher = |progress| {
        polls += 1;
        if is_work_limited && polls > MAX_LEAST_CLIMBS_POLLS {
            ControlFlow::Break(())
        } else {
            watcher(progress)
        }
    };
    let is_solvable = moves.is_some();
    Probe::new(solver, &mut limited_watcher).least_climbs(level, is_solvable)
}
