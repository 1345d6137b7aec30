//! The analysis of a whole level: how many shortest routes it has, how much time the player has to
//! spare, which mechanics matter, where the player can get stuck, and why it cannot be won.
//!
//! Most of these questions are answered by the solver, through a [`Probe`] (a solver with a
//! callback that can cancel it). They are asked about the level itself or about an edited copy, so
//! they can be answered for any level that can be solved. Only the [`Survey`] has to visit every
//! position.
//!
//! This file defines the result, which is an [`Analysis`]. `run.rs` asks the questions in order.

mod danger;
pub mod edit;
mod obstacle;
mod oracle;
mod probe;
mod routes;
mod run;
mod scores;
mod standing;
mod survey;
#[cfg(test)]
mod tests;

pub use danger::{DangerMap, Fate};
pub use edit::Mechanic;
pub use obstacle::Obstacle;
pub use oracle::{Oracle, Outlook};
pub use probe::{Probe, has_choices};
pub use routes::MAX_ROUTES;
pub use scores::MoveScores;
pub use standing::Standing;
pub use survey::Survey;

use crate::base::budget::{Metered, Shortage};
use crate::level::{Features, Level, format_id};
use crate::rules::Route;
use crate::solve::{Outcome, Solver};

/// The result of solving a level, reduced to its length: the fewest moves that win, or `None` if
/// the level is unsolvable.
type FewestMoves = Metered<Option<usize>>;

/// Analyses a level for its designer, using at most 2 GiB of memory. Use [`Solver::analyze`] to set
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

/// The results of analysing one level. Each result, or *finding*, is either exact, or is an error
/// that says why its search had to stop early.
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
    /// Each mechanic of the level, and whether it matters.
    mechanics: Vec<(Mechanic, Metered<bool>)>,
    least_climbs: Metered<Option<usize>>,
    obstacles: Vec<Obstacle>,
    /// The reason why the search for obstacles stopped early, if it did.
    obstacles_shortage: Option<Shortage>,
    dead_end: Metered<Option<Route>>,
    survey: Metered<Survey<'a>>,
}

#[expect(
    clippy::missing_errors_doc,
    reason = "each fails if the budget ran out, as the type says"
)]
impl<'a> Analysis<'a> {
    /// Returns the result of [solving](crate::solve()) the level.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// Returns the level's [id](Level::id).
    pub fn id(&self) -> Result<String, Shortage> {
        self.id.map(format_id)
    }

    /// Returns the number of different shortest routes. It is 0 if the level is unsolvable, and the
    /// count stops at 2^53 - 1.
    pub fn shortest_routes(&self) -> Result<u64, Shortage> {
        self.shortest_routes
    }

    /// Returns the *slack*, which is the most waits that a winning route can begin with. The
    /// level's limit is ignored. It is `None` if the player can wait for ever, or cannot win at
    /// all.
    pub fn slack(&self) -> Result<Option<usize>, Shortage> {
        self.slack
    }

    /// Returns a shortest route to a doomed position, or `None` if there is no such position. A
    /// position is *doomed* if the game is not lost yet but can no longer be won. The level's limit
    /// is ignored. The route is empty if the start is doomed.
    pub fn dead_end(&self) -> Result<Option<&Route>, Shortage> {
        match &self.dead_end {
            Ok(route) => Ok(route.as_ref()),
            Err(shortage) => Err(*shortage),
        }
    }

    /// Iterates over the mechanics of the level, and says for each whether it matters.
    ///
    /// A mechanic matters if replacing it with floor changes the fewest moves that win. Climbs and
    /// jumps matter if having one fewer changes that number. Water also matters if it *chases* the
    /// hero, which means that the slack is at most 2 and would be higher without the water.
    pub fn mechanics(&self) -> impl Iterator<Item = (Mechanic, Result<bool, Shortage>)> {
        self.mechanics.iter().copied()
    }

    /// Returns the [mechanics](Self::mechanics) that do not matter.
    pub fn unused(&self) -> Result<Vec<Mechanic>, Shortage> {
        let mut unused = Vec::new();
        for (mechanic, matters) in self.mechanics() {
            if !matters? {
                unused.push(mechanic);
            }
        }
        Ok(unused)
    }

    /// Returns the fewest climbs with which the level can be won. It is `None` if no number of
    /// climbs is enough, or if the motion is `tilt`.
    ///
    /// Finding this can take far more work than solving the level. So on a level that has no
    /// climbs, the search is cancelled after a fixed amount of work. An error in this finding alone
    /// does not count as a [shortage](Self::shortage).
    pub fn least_climbs(&self) -> Result<Option<usize>, Shortage> {
        self.least_climbs
    }

    /// Returns the reasons that were found for why the level is unsolvable. The list is empty if
    /// the level can be won.
    #[must_use]
    pub fn obstacles(&self) -> &[Obstacle] {
        &self.obstacles
    }

    /// Returns the reason why a finding gave up, or `None` if the analysis is complete.
    #[must_use]
    pub fn shortage(&self) -> Option<Shortage> {
        let shortages = [
            self.survey().err(),
            self.shortest_routes.err(),
            self.slack.err(),
            self.unused().err(),
            self.obstacles_shortage,
            self.id.err(),
        ];
        // A cancellation is reported first, because more memory would not help a cancelled
        // analysis.
        if shortages.contains(&Some(Shortage::Cancelled)) {
            return Some(Shortage::Cancelled);
        }
        shortages.into_iter().flatten().next()
    }

    /// Returns the survey of every position that can be reached.
    pub fn survey(&self) -> Result<&Survey<'a>, Shortage> {
        self.survey.as_ref().map_err(|&shortage| shortage)
    }
}

/// Returns whether the hero can return to the start from every position. That is true if each move
/// can be undone and nothing else moves. Keys only help, so a solvable level then has no dead end.
pub(crate) fn can_always_step_back(level: &Level) -> bool {
    const REVERSIBLE: Features = Features::of(&[
        Features::WALK,
        Features::KING,
        Features::KNIGHT,
        Features::GOAL_EXIT,
        Features::GOAL_EDGE,
        Features::GOAL_KEYS,
        Features::GOAL_STOP,
        Features::LIMIT,
        Features::KEYS,
    ]);
    level.has_only(REVERSIBLE)
}
