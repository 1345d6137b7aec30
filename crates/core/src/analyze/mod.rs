//! Questions about a whole level.
//!
//! Most are put to the solver, about the level or an edited copy, so they are answered for any
//! level that can be solved. Only the [`Survey`] has to visit every position.

mod danger;
pub mod edit;
mod obstacle;
mod oracle;
mod probe;
mod routes;
mod scores;
mod standing;
mod survey;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

pub use danger::{DangerMap, Fate};
pub use edit::Mechanic;
pub use obstacle::Obstacle;
pub use oracle::{Oracle, Outlook};
pub use probe::{Probe, has_choices};
pub use routes::MOST_ROUTES;
pub use scores::MoveScores;
pub use standing::Standing;
pub use survey::Survey;

use crate::base::budget::{Metered, Progress, Shortage};
use crate::level::{Features, Level, spell_id};
use crate::rules::Route;
use crate::solve::{Outcome, Solver};

/// How often the search for the least climbs may report, on a level with none: about a second.
const LEAST_CLIMBS_POLLS: usize = 512;

/// Finds out what a designer wants to know, within 2 GiB of memory. [`Solver::analyze`] takes
/// another budget.
///
/// ```
/// use talchul::{Level, Mechanic};
///
/// let level: Level = "~..@a.>".parse()?;
/// let analysis = talchul::analyze(&level);
/// assert_eq!(analysis.shortest_routes()?, 1);
/// assert_eq!(analysis.slack()?, Some(2));
/// assert!(matches!(analysis.unused()?[..], [Mechanic::Key(_)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn analyze(level: &Level) -> Analysis<'_> {
    Solver::new().analyze(level)
}

/// What is known about a level. Each finding is exact, or tells what it ran short of.
///
/// ```
/// let level: talchul::Level = "motion = 'tilt'\nmap = ['@.#', '.>.', '#..']".parse()?;
/// let analysis = talchul::analyze(&level);
/// assert_eq!(analysis.outcome().route().map(|route| route.len()), Some(2));
/// assert_eq!((analysis.shortest_routes()?, analysis.dead_end()?), (2, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Analysis<'a> {
    outcome: Outcome,
    id: Metered<u64>,
    shortest_routes: Metered<u64>,
    slack: Metered<Option<usize>>,
    mechanics: Vec<(Mechanic, Metered<bool>)>,
    least_climbs: Metered<Option<usize>>,
    obstacles: Vec<Obstacle>,
    dead_end: Metered<Option<Route>>,
    survey: Metered<Survey<'a>>,
    /// What the search for obstacles ran short of.
    unexplained: Option<Shortage>,
}

#[expect(
    clippy::missing_errors_doc,
    reason = "each fails if the budget ran out, as the type says"
)]
impl<'a> Analysis<'a> {
    /// What [`solve`](crate::solve()) finds.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// The level's [id](Level::id).
    pub fn id(&self) -> Result<String, Shortage> {
        self.id.map(spell_id)
    }

    /// How many sequences of the fewest moves win: 0 if none does, and at most 2^53 - 1.
    pub fn shortest_routes(&self) -> Result<u64, Shortage> {
        self.shortest_routes
    }

    /// The most waits that a winning route can begin with, whatever the limit. `None` if the
    /// player can wait for ever, or cannot win.
    pub fn slack(&self) -> Result<Option<usize>, Shortage> {
        self.slack
    }

    /// A shortest route to a position that is not yet lost but can no longer be won, whatever the
    /// limit. It is empty if the start is one.
    pub fn dead_end(&self) -> Result<Option<&Route>, Shortage> {
        self.dead_end
            .as_ref()
            .map(Option::as_ref)
            .map_err(|&shortage| shortage)
    }

    /// Each mechanic of the level, and whether it matters: whether turning it into floor changes
    /// the fewest moves, or for climbs and jumps whether one fewer does. Water also matters if it chases, which is to say that the slack is at
    /// most 2, and would be more without it.
    pub fn mechanics(&self) -> impl Iterator<Item = (Mechanic, Result<bool, Shortage>)> {
        self.mechanics.iter().copied()
    }

    /// The [mechanics](Self::mechanics) that do not matter.
    pub fn unused(&self) -> Result<Vec<Mechanic>, Shortage> {
        let unused = |(mechanic, matters): (_, Metered<bool>)| {
            matters
                .map(|matters| (!matters).then_some(mechanic))
                .transpose()
        };
        self.mechanics().filter_map(unused).collect()
    }

    /// The fewest climbs with which the level can be won. None if no number will do, or the motion
    /// is tilt. It can take far more work than the level itself. So on a level with no climbs it
    /// is cancelled after a fixed amount, and giving up on it alone is no [shortage](Self::shortage).
    pub fn least_climbs(&self) -> Result<Option<usize>, Shortage> {
        self.least_climbs
    }

    /// What was found to stand in the way, if the level is unsolvable.
    #[must_use]
    pub fn obstacles(&self) -> &[Obstacle] {
        &self.obstacles
    }

    /// What ran short, if any finding gave up.
    #[must_use]
    pub fn shortage(&self) -> Option<Shortage> {
        let findings = [
            self.survey().err(),
            self.shortest_routes.err(),
            self.slack.err(),
            self.unused().err(),
            self.unexplained,
            self.id.err(),
        ];
        // A cancelled search is not worth another try with more memory, so it is named first.
        findings
            .into_iter()
            .flatten()
            .min_by_key(|&shortage| shortage != Shortage::Cancelled)
    }

    /// Every position that can be reached.
    pub fn survey(&self) -> Result<&Survey<'a>, Shortage> {
        self.survey.as_ref().map_err(|&shortage| shortage)
    }
}

impl Solver {
    /// As [`analyze`], within this solver's budget.
    pub fn analyze<'a>(&mut self, level: &'a Level) -> Analysis<'a> {
        self.analyze_watched(level, |_| ControlFlow::Continue(()))
    }

    /// As [`Solver::analyze`], and calls `watch` every few milliseconds. If that cancels, the
    /// findings made so far are kept.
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
        // The bounds that later searches prove are about other levels.
        let mut watch = |progress| {
            watch(Progress {
                no_shorter_than,
                ..progress
            })
        };
        let mut probe = Probe::new(self, &mut watch);

        // The cheap findings come first, so that a timeout costs the fewest.
        let id = probe.id(level);
        let slack = moves.and_then(|_| probe.slack(level));
        let moves_without: Vec<_> = Mechanic::all_in(level)
            .map(|mechanic| {
                (
                    mechanic,
                    moves.and_then(|_| probe.moves_without(level, mechanic)),
                )
            })
            .collect();
        let mut matters = |mechanic, without: Metered<_>| {
            Ok(without? != moves? || (mechanic == Mechanic::Water && probe.chases(level)?))
        };
        let mechanics = moves_without
            .iter()
            .map(|&(m, without)| (m, matters(m, without)))
            .collect();
        let moves_unlimited = match moves {
            Ok(None) if level.settings().limit.is_some() => probe
                .ask_edited(
                    level,
                    level.settings().without_limit(),
                    |_, _| false,
                    Probe::moves,
                )
                .map(Option::flatten),
            _ => moves,
        };
        let shortest_routes = moves.and_then(|moves| moves.map_or(Ok(0), |_| probe.routes(level)));
        let survey = moves.and_then(|_| probe.survey(level));

        let dead_end = match (&survey, moves_unlimited) {
            (Ok(survey), _) => Ok(survey
                .dead_end()
                .map(|route| route.clone().with_waits(level))),
            (_, Ok(None)) => Ok(Some(Route::default())),
            (_, Ok(Some(_))) if can_always_step_back(level) => Ok(None),
            (&Err(shortage), _) => Err(shortage),
        };
        let (obstacles, unexplained) = if moves == Ok(None) && has_choices(level) {
            obstacle::find(
                &mut probe,
                level,
                moves_unlimited,
                &moves_without,
                survey.as_ref().ok(),
            )
        } else {
            (Vec::new(), None)
        };
        let (mut polls, is_capped) = (0, level.settings().climbs == 0);
        let mut watch = |progress| {
            polls += 1;
            if is_capped && polls > LEAST_CLIMBS_POLLS {
                ControlFlow::Break(())
            } else {
                watch(progress)
            }
        };
        let least_climbs = moves
            .and_then(|moves| Probe::new(self, &mut watch).least_climbs(level, moves.is_some()));
        Analysis {
            outcome,
            id,
            shortest_routes,
            slack,
            mechanics,
            least_climbs,
            obstacles,
            dead_end,
            survey,
            unexplained,
        }
    }
}

/// Where nothing else moves, a walker can return to the start, and its keys only help.
pub(crate) fn can_always_step_back(level: &Level) -> bool {
    use Features as F;
    let goals = F::GOAL_EXIT | F::GOAL_EDGE | F::GOAL_KEYS | F::GOAL_STOP;
    level.has_only(F::WALK | F::KING | F::KNIGHT | goals | F::LIMIT | F::KEYS)
}
