//! What `verify` reports: whether a route wins, whether it is shortest, and where it went wrong.
//!
//! [`Attempt::verify`] plays the route and then asks the solver what the best result would have
//! been. It returns a [`Verification`], which holds a [`RouteVerdict`] for programs and makes a
//! document for people.

mod document;
mod failure;
mod first_mistake;

use std::ops::ControlFlow;

use serde::Serialize;
use talchul_core::base::budget::{Meter, Progress, Shortage};
use talchul_core::level::{Legend, Level};
use talchul_core::problem::Problem;
use talchul_core::rules::{Game, IllegalMove, Move, Route, Rules, Status};
use talchul_core::solve::{Outcome, Solver};

use crate::{ShortageWording, Wording, gave_up};
use failure::RouteFailure;
use first_mistake::find_first_mistake;

/// How playing a route ended: the status after its last move, or its first illegal move.
type Ending = Result<Status, IllegalMove>;

/// The result of verifying one route, as `verify --json` prints it.
#[derive(Debug, Default, Serialize)]
pub struct RouteVerdict {
    /// Whether the route wins with its last move.
    pub wins: bool,
    /// Whether it wins in the fewest moves. `None` if the search for a shorter route gave up.
    pub shortest: Option<bool>,
    /// The number of the move that loses or cannot be made, from 1.
    failed_at: Option<usize>,
    /// Why the route does not win, or is not known to be shortest, in words.
    reason: Option<String>,
    /// The length of the route.
    moves: Option<usize>,
    /// The fewest moves that win. This number is searched for only if the route wins.
    fewest: Option<usize>,
    /// A fixed code for why the route does not win.
    failure: Option<&'static str>,
    #[serde(flatten)]
    per_move: Option<PerMove>,
    /// Why the level or the route could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// The fields that `--per-move` adds to a [`RouteVerdict`].
#[derive(Debug, Serialize)]
#[serde(untagged)]
enum PerMove {
    Scored {
        /// The fewest moves to a win at the start and after each move. `None` if there is no win.
        to_win: Vec<Option<usize>>,
        /// The first move that does not reduce the fewest moves to a win.
        lost_time_at: Option<usize>,
        /// The first move after which the game cannot be won.
        lost_game_at: Option<usize>,
    },
    GaveUp {
        /// Which budget ran out, in words.
        gave_up: String,
    },
}

impl RouteVerdict {
    /// The verdict when the level or the route could not be read.
    pub fn unread(error: String) -> Self {
        Self {
            shortest: Some(false),
            reason: Some(error.clone()),
            failure: Some("invalid"),
            error: Some(error),
            ..Self::default()
        }
    }

    /// The verdict on a route of `moves` moves that does not win.
    fn of_failure(moves: usize, failure: RouteFailure) -> Self {
        Self {
            shortest: Some(false),
            failed_at: failure.move_number,
            reason: Some(failure.reason),
            moves: Some(moves),
            failure: Some(failure.code),
            ..Self::default()
        }
    }

    /// The verdict on a route that wins in `moves` moves, where a best route takes `fewest`.
    fn of_win(moves: usize, fewest: usize) -> Self {
        let mut verdict = Self {
            wins: true,
            shortest: Some(fewest == moves),
            moves: Some(moves),
            fewest: Some(fewest),
            ..Self::default()
        };
        if fewest < moves {
            verdict.reason = Some(format!("it can be won in {fewest}"));
        }
        verdict
    }

    /// The verdict on a route that wins in `moves` moves, when the search for a shorter one gave
    /// up.
    fn of_uncompared_win(moves: usize, reason: String) -> Self {
        Self {
            wins: true,
            shortest: None,
            reason: Some(reason),
            moves: Some(moves),
            ..Self::default()
        }
    }
}

/// Everything that was found out about a route.
#[derive(Debug)]
pub struct Verification<'a> {
    /// The report for programs.
    pub verdict: RouteVerdict,
    /// The budget that ran out, if a search gave up.
    pub shortage: Option<Shortage>,
    level: &'a Level,
    /// The symbols with which the map is drawn.
    legend: &'a Legend,
    route: Route,
    /// The number of the first move after which the best result cannot be reached. It is `Ok(None)`
    /// if there is no such move, or if the caller did not ask for it. An error says in words why
    /// the search gave up.
    first_mistake: Result<Option<usize>, String>,
}

/// A route to verify, and what to find out about it.
pub struct Attempt<'a, 'r> {
    /// The level that the route is played on.
    pub level: &'a Level,
    /// The moves to play.
    pub route: &'r Route,
    /// The problem that the level is an input of, if any.
    pub problem: Option<&'a Problem>,
    /// Whether to look for the first move after which the best result cannot be reached, which
    /// takes several searches.
    pub finds_mistake: bool,
    /// Whether to find the fewest moves to a win after every move. That takes up to one search for
    /// each move.
    pub scores_moves: bool,
    /// The function that puts into words which budget ran out.
    pub cause: ShortageWording<'r>,
}

impl<'a> Attempt<'a, '_> {
    /// Plays the route and compares it with the best, all within the solver's budget.
    ///
    /// # Errors
    ///
    /// If the budget is too small even to play the route.
    pub fn verify(
        &self,
        solver: &mut Solver,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Verification<'a>, Shortage> {
        let whole_budget = solver.spare_memory();
        let mut meter = Meter::new(whole_budget, Some(&mut watch));
        let start = Game::with_rules(Rules::new(self.level, &mut meter)?);
        let memory_of_game = meter.memory();

        let mut end = start.clone();
        let mut route = self.route.clone();
        let mut ending = play_within_budget(&mut end, &route, &mut meter)?;
        if let Some(last_step) = self.implied_last_step(&end, ending) {
            route.extend([last_step]);
            ending = end.play(last_step);
        }

        // The game stays in memory during the searches, so they get only the rest of the budget.
        solver.max_memory = whole_budget - memory_of_game;
        let (mut verdict, mut shortage) = match RouteFailure::of(&end, ending, self.words()) {
            Some(failure) => (RouteVerdict::of_failure(route.len(), failure), None),
            None => self.compare(route.len(), &solver.solve_watched(self.level, &mut watch)),
        };

        let mut first_mistake = Ok(None);
        if self.finds_mistake && verdict.shortest == Some(false) {
            let legal_moves_before_failure =
                verdict.failed_at.map_or(end.moves(), |number| number - 1);
            first_mistake = find_first_mistake(
                start,
                &route[..legal_moves_before_failure],
                verdict.fewest,
                solver,
                &mut watch,
            );
            shortage = first_mistake.err();
        }

        if self.scores_moves {
            let per_move = match solver.score_moves_watched(self.level, &route, &mut watch) {
                Ok(scores) => PerMove::Scored {
                    to_win: scores.to_win().into(),
                    lost_time_at: scores.lost_time_at(),
                    lost_game_at: scores.lost_game_at(),
                },
                Err(exhausted) => {
                    shortage.get_or_insert(exhausted);
                    PerMove::GaveUp {
                        gave_up: (self.cause)(exhausted),
                    }
                }
            };
            verdict.per_move = Some(per_move);
        }
        solver.max_memory = whole_budget;

        Ok(Verification {
            verdict,
            shortage,
            level: self.level,
            legend: self
                .problem
                .map_or(Legend::LEVEL, |problem| &problem.legend),
            route,
            first_mistake: first_mistake.map_err(self.cause),
        })
    }

    fn words(&self) -> Wording<'a> {
        Wording::english(self.problem)
    }

    /// The winning step off the map, if the problem's routes stop on the border and leave it out.
    fn implied_last_step(&self, end: &Game<'_>, ending: Ending) -> Option<Move> {
        if !self.words().ends_on_border() || ending != Ok(Status::Playing) {
            return None;
        }
        end.legal_moves()
            .find(|&step| end.clone().play(step) == Ok(Status::Won))
    }

    /// Compares a route that wins in `moves` moves with the solver's `best` result. Returns the
    /// verdict, and also which budget ran out if the solver gave up before it knew whether the
    /// route is shortest.
    fn compare(&self, moves: usize, best: &Outcome) -> (RouteVerdict, Option<Shortage>) {
        if let Outcome::GaveUp(why) = *best
            && why.progress.no_shorter_than < moves
        {
            let verdict = RouteVerdict::of_uncompared_win(moves, gave_up(why, self.cause));
            return (verdict, Some(why.shortage));
        }

        // A search that gave up only after it had ruled out all shorter routes has proved enough.
        let fewest = best.route().map_or(moves, |route| route.len());
        (RouteVerdict::of_win(moves, fewest), None)
    }
}

/// The same as [`Game::play_all`], but it stops if the budget of `meter` runs out.
fn play_within_budget(
    game: &mut Game<'_>,
    route: &[Move],
    meter: &mut Meter<'_>,
) -> Result<Ending, Shortage> {
    for &step in route {
        if let Err(illegal_move) = game.play(step) {
            return Ok(Err(illegal_move));
        }
        meter.work(game.rules().turn_cost())?;
    }
    Ok(Ok(game.status()))
}
