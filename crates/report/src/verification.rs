//! What `verify` reports: whether a route wins, whether it is shortest, and where it went wrong.

use std::fmt;
use std::ops::ControlFlow;

use serde::Serialize;

use super::style::{BAD, CAUTION, GOOD};
use super::{Diagram, ShortageWording, Wording, gave_up};
use talchul_core::base::budget::{Meter, Progress, Shortage, Watcher};
use talchul_core::level::text::counted;
use talchul_core::level::{Goal, Legend, Level};
use talchul_core::problem::{Problem, RouteForm};
use talchul_core::rules::{Game, IllegalMove, Loss, Move, Route, Rules, Status};
use talchul_core::solve::{Outcome, Solver};

/// The fields of the report for programs.
#[derive(Debug, Default, Serialize)]
pub struct Verdict {
    pub wins: bool,
    /// None if the search for a shorter route gave up.
    pub shortest: Option<bool>,
    failed_at: Option<usize>,
    reason: Option<String>,
    moves: Option<usize>,
    fewest: Option<usize>,
    /// A code for why it does not win.
    failure: Option<&'static str>,
    #[serde(flatten)]
    per_move: Option<PerMove>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum PerMove {
    Scored {
        to_win: Vec<Option<usize>>,
        lost_time_at: Option<usize>,
        lost_game_at: Option<usize>,
    },
    GaveUp {
        gave_up: String,
    },
}

impl Verdict {
    /// For a level or a route that could not be read.
    #[must_use]
    pub fn unread(error: String) -> Self {
        let (reason, error) = (Some(error.clone()), Some(error));
        Self {
            shortest: Some(false),
            reason,
            failure: Some("invalid"),
            error,
            ..Self::default()
        }
    }
}

/// A route that has been played. It is displayed for people.
#[derive(Debug)]
pub struct Verification<'a> {
    pub verdict: Verdict,
    /// What ran short, if a search gave up.
    pub shortage: Option<Shortage>,
    level: &'a Level,
    legend: &'a Legend,
    route: Route,
    /// The first move after which the best result is out of reach, or why that is not known.
    first_mistake: Result<Option<usize>, String>,
}

/// A route to verify.
pub struct Attempt<'a, 'r> {
    pub level: &'a Level,
    pub route: &'r Route,
    /// The problem that the level is an input of.
    pub problem: Option<&'a Problem>,
    /// Whether to look for the first mistake too, which takes several searches.
    pub finds_mistake: bool,
    /// Whether to score every move, which takes up to a search for each.
    pub scores_moves: bool,
    pub cause: ShortageWording<'r>,
}

impl<'a> Attempt<'a, '_> {
    /// Plays the route and compares it with the best, all within the solver's budget.
    ///
    /// # Errors
    ///
    /// If the budget is too small even to play it.
    pub fn verify(
        &self,
        solver: &mut Solver,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Verification<'a>, Shortage> {
        let (level, whole) = (self.level, solver.spare_memory());
        let mut meter = Meter::new(whole, Some(&mut watch));
        let start = Game::with_rules(Rules::new(level, &mut meter)?);
        let (held, mut end) = (meter.memory(), start.clone());
        let mut result = play(&mut end, self.route, &mut meter)?;
        let mut route = self.route.clone();
        // One problem's routes stop on the border, short of the step off the map.
        if self
            .problem
            .is_some_and(|problem| problem.output.route == RouteForm::ToBorder)
            && result == Ok(Status::Playing)
            && let Some(last) = end
                .legal_moves()
                .find(|&step| end.clone().play(step) == Ok(Status::Won))
        {
            route.extend([last]);
            result = end.play(last);
        }
        let (failed_at, reason) = failure(&end, result).unzip();
        let reason = reason.map(|reason| Wording::english(self.problem).apply(&reason));
        let (wins, failed_at, moves) = (reason.is_none(), failed_at.flatten(), Some(route.len()));
        let (shortest, failure) = (Some(false), (!wins).then(|| failure_code(&end, result)));
        let mut verdict = Verdict {
            wins,
            shortest,
            failed_at,
            reason,
            moves,
            failure,
            ..Verdict::default()
        };

        solver.max_memory = whole - held;
        let mut shortage = None;
        if wins {
            let best = solver.solve_watched(level, &mut watch);
            shortage = self.compare(&mut verdict, route.len(), &best);
        }
        let mut first_mistake = Ok(None);
        if self.finds_mistake && verdict.shortest == Some(false) {
            let legal = &route[..failed_at.map_or(end.moves(), |at| at - 1)];
            first_mistake = find_mistake(start, legal, verdict.fewest, solver, &mut watch);
            shortage = first_mistake.err();
        }
        if self.scores_moves {
            let scores = solver.score_moves_watched(level, &route, &mut watch);
            shortage = shortage.or(scores.as_ref().err().copied());
            verdict.per_move = Some(match scores {
                Ok(scores) => PerMove::Scored {
                    to_win: scores.to_win().into(),
                    lost_time_at: scores.lost_time_at(),
                    lost_game_at: scores.lost_game_at(),
                },
                Err(shortage) => PerMove::GaveUp {
                    gave_up: (self.cause)(shortage),
                },
            });
        }
        solver.max_memory = whole;

        let legend = self
            .problem
            .map_or(Legend::LEVEL, |problem| &problem.legend);
        let first_mistake = first_mistake.map_err(self.cause);
        Ok(Verification {
            verdict,
            shortage,
            level,
            legend,
            route,
            first_mistake,
        })
    }

    /// Fills in the verdict on a route that wins in `moves`. Returns what kept it from being known.
    fn compare(&self, verdict: &mut Verdict, moves: usize, best: &Outcome) -> Option<Shortage> {
        let fewest = match *best {
            Outcome::GaveUp(why) if why.progress.no_shorter_than < moves => {
                (verdict.shortest, verdict.reason) = (None, Some(gave_up(why, self.cause)));
                return Some(why.shortage);
            }
            _ => best.route().map_or(moves, |route| route.len()),
        };
        (verdict.fewest, verdict.shortest) = (Some(fewest), Some(fewest == moves));
        verdict.reason = (fewest < moves).then(|| format!("it can be won in {fewest}"));
        None
    }
}

impl fmt::Display for Verification<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { verdict, route, .. } = self;
        let moves = counted(route.len(), "move");
        let reason = verdict.reason.as_deref().unwrap_or_default();
        match (verdict.wins, verdict.shortest, verdict.failed_at) {
            (true, Some(true), _) => {
                writeln!(f, "{GOOD}wins in {moves}{GOOD:#}, the fewest possible")
            }
            (true, Some(false), _) => writeln!(f, "{GOOD}wins in {moves}{GOOD:#}, but {reason}"),
            (true, None, _) => {
                writeln!(
                    f,
                    "{GOOD}wins in {moves}{GOOD:#}\n{CAUTION}{reason}{CAUTION:#}"
                )
            }
            (false, _, Some(at)) => {
                writeln!(
                    f,
                    "{BAD}fails at move {at} ({}){BAD:#}: {reason}",
                    route[at - 1]
                )
            }
            (false, _, None) => writeln!(f, "{BAD}does not win{BAD:#}: {reason}"),
        }?;
        let effect = if verdict.wins {
            "is the first that loses time"
        } else {
            "already left no way to win"
        };
        match &self.first_mistake {
            Ok(Some(at)) => writeln!(f, "move {at} ({}) {effect}", route[at - 1])?,
            Ok(None) => {}
            Err(cause) => {
                writeln!(
                    f,
                    "{CAUTION}gave up on finding the first mistake{CAUTION:#}: {cause}"
                )?;
            }
        }
        match &verdict.per_move {
            Some(PerMove::Scored { to_win, .. }) => list_scores(f, route, to_win)?,
            Some(PerMove::GaveUp { gave_up }) => {
                writeln!(
                    f,
                    "{CAUTION}gave up on scoring the moves{CAUTION:#}: {gave_up}"
                )?;
            }
            None => {}
        }
        let diagram = Diagram::new(self.level, route).with_legend(self.legend);
        if diagram.fits() {
            write!(f, "\n{diagram}")
        } else {
            Ok(())
        }
    }
}

fn list_scores(
    f: &mut fmt::Formatter<'_>,
    route: &[Move],
    to_win: &[Option<usize>],
) -> fmt::Result {
    let spell = |to_win: Option<usize>| to_win.map_or("-".into(), |moves| moves.to_string());
    writeln!(f, "\n     move  to win\n    start  {:>6}", spell(to_win[0]))?;
    for ((number, step), pair) in (1..).zip(route).zip(to_win.windows(2)) {
        let remark = match (pair[0], pair[1]) {
            (Some(before), Some(after)) if after >= before => {
                format!(
                    "  {CAUTION}loses {}{CAUTION:#}",
                    counted(after + 1 - before, "move")
                )
            }
            (Some(_), None) => format!("  {BAD}loses the game{BAD:#}"),
            _ => String::new(),
        };
        writeln!(f, "{number:>5} {step:<3}  {:>6}{remark}", spell(pair[1]))?;
    }
    Ok(())
}

/// The code for why a route does not win. Programs rely on these words.
#[deny(clippy::wildcard_enum_match_arm)]
fn failure_code(game: &Game<'_>, result: Result<Status, IllegalMove>) -> &'static str {
    if let Status::Lost(loss) = game.status() {
        return match loss {
            Loss::EnteredWater(_) => "entered-water",
            Loss::Flooded(_) => "flooded",
            Loss::Crushed(_) => "crushed",
            Loss::DecoyLeft(_) => "decoy-left",
            Loss::OutOfMoves => "out-of-moves",
            Loss::FromTheStart => "lost-from-start",
            _ => unreachable!("every variant has an arm above"),
        };
    }
    let Err(illegal_move) = result else {
        return "unfinished";
    };
    match illegal_move {
        IllegalMove::Wall(_) => "wall",
        IllegalMove::Door(..) => "door",
        IllegalMove::Block(_) => "block",
        IllegalMove::OffMap | IllegalMove::JumpOffMap => "off-map",
        IllegalMove::Jump => "no-jump",
        IllegalMove::Diagonal | IllegalMove::Step | IllegalMove::NoHero => "no-such-move",
        IllegalMove::GameOver => "after-win",
        _ => unreachable!("every variant has an arm above"),
    }
}

/// As [`Game::play_all`], within a budget.
fn play(
    game: &mut Game<'_>,
    route: &[Move],
    meter: &mut Meter<'_>,
) -> Result<Result<Status, IllegalMove>, Shortage> {
    for &step in route {
        if let illegal @ Err(_) = game.play(step) {
            return Ok(illegal);
        }
        meter.work(game.rules().turn_cost())?;
    }
    Ok(Ok(game.status()))
}

/// Unless the route wins: the move that fails, from 1, and why.
#[deny(clippy::wildcard_enum_match_arm)]
fn failure(
    game: &Game<'_>,
    result: Result<Status, IllegalMove>,
) -> Option<(Option<usize>, String)> {
    let (made, level) = (game.moves(), game.level());
    Some(match (game.status(), result) {
        (Status::Won, Ok(_)) => return None,
        (Status::Lost(loss), _) => (Some(made).filter(|&made| made > 0), loss.to_string()),
        (_, Err(IllegalMove::GameOver)) => (
            Some(made + 1),
            format!("the game was already won at move {made}"),
        ),
        (_, Err(illegal)) => (Some(made + 1), illegal.to_string()),
        (Status::Playing, Ok(_)) => {
            let lack = match level.settings().goal {
                Goal::Exit if level.map().pieces().heroes().len() > 1 => "every hero is out",
                Goal::Exit => "the hero reaches an exit",
                Goal::Edge => "the hero steps off the map",
                Goal::Keys => "every key is held",
                Goal::Flood => "the water has reached the last floor",
                Goal::Stop if level.map().keys().is_empty() => "the hero stops on an exit",
                Goal::Stop => "the hero stops on an exit with every key",
                _ => unreachable!("every variant has an arm above"),
            };
            (
                None,
                format!(
                    "the route ends after {}, before {lack}",
                    counted(made, "move")
                ),
            )
        }
    })
}

/// The first move after which the game cannot be won in `fewest` moves all told, or without that
/// number at all. No later move makes up for it, so a binary search finds it.
fn find_mistake(
    mut on_course: Game<'_>,
    route: &[Move],
    fewest: Option<usize>,
    solver: &mut Solver,
    watch: Watcher<'_>,
) -> Result<Option<usize>, Shortage> {
    // Plays on to so many moves, and stays there if the game is still on course.
    let mut advance = |moves: usize| {
        let mut game = on_course.clone();
        let _ = play(
            &mut game,
            &route[on_course.moves()..moves],
            &mut Meter::new(0, Some(&mut *watch)),
        )?;
        let rest = solver.solve_from_watched(&game, &mut *watch).into_result();
        let rest = rest.map_err(|why| why.shortage)?;
        let is_on = rest.is_some_and(|rest| fewest.is_none_or(|it| moves + rest.len() == it));
        Ok(is_on.then(|| on_course = game).is_some())
    };
    let (mut on, mut off) = (0, route.len());
    if !advance(on)? || advance(off)? {
        return Ok(None);
    }
    while on + 1 < off {
        let middle = on.midpoint(off);
        if advance(middle)? {
            on = middle
        } else {
            off = middle
        }
    }
    Ok(Some(off))
}
