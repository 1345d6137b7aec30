//! `talchul verify`

mod replay;

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use serde::Serialize;

use self::replay::{first_slip, play, stepping_off};
use super::Exit;
use super::budget::{Budget, OverBudget};
use super::diagnostics::BadText;
use super::input::{Feed, LevelFlags, Loaded, name_of, read_text};
use super::json::About;
use super::stream::{self, Desk};
use crate::base::budget::Meter;
use crate::level::Spelling;
use crate::level::text::{Span, counted};
use crate::problem::Answer;
use crate::report::Diagram;
use crate::report::style::{BAD, CAUTION, GOOD};
use crate::rules::Rules;
use crate::{Game, Level, Motion, Outcome, Route, Solver};

/// Play a route: does it win, is it shortest, and if not, which move went wrong
#[derive(Debug, Args)]
#[command(after_help = r#"Examples:
  talchul verify level.toml "L L R R R R"
  talchul verify --as marbles-route input.txt LDRDL
  talchul verify --json attempts.jsonl"#)]
pub(super) struct Verify {
    /// A level, or levels in JSON Lines [default: standard input]
    file: Option<PathBuf>,
    /// Moves such as "R R UL W", or LDRDL where there are no diagonals [default: each JSON
    /// level's `route` field]
    route: Vec<String>,
    /// Read the route from a file
    #[arg(long, value_name = "FILE", conflicts_with = "route")]
    route_file: Option<PathBuf>,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: LevelFlags,
    #[command(flatten)]
    budget: Budget,
}

/// A route as it was given, and what to call the place that it came from.
struct RouteText {
    name: String,
    text: String,
}

#[derive(Debug, Default, Serialize)]
struct Verdict {
    wins: bool,
    /// None if the search for a shorter route gave up.
    shortest: Option<bool>,
    failed_at: Option<usize>,
    reason: Option<String>,
    moves: Option<usize>,
    fewest: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl Verify {
    pub(super) fn run(self) -> Result<Exit> {
        let given = self.given_route()?;
        let feed = Feed::new(self.reading.within(self.budget), self.file.as_slice());
        Ok(stream::run(feed, self.budget, &Solver::new, !self.json, |loaded, desk| {
            match &loaded.level {
                Ok(level) => self
                    .check(loaded, level, given.as_ref(), desk)
                    .unwrap_or_else(|error| self.refuse(loaded, &error, desk)),
                Err(error) => self.refuse(loaded, error, desk),
            }
        }))
    }

    fn refuse(&self, loaded: &Loaded, error: &anyhow::Error, desk: &mut Desk<'_>) {
        if !self.json {
            return desk.out.fail(error);
        }
        let error_text = Some(format!("{error:#}"));
        let verdict = Verdict {
            shortest: Some(false),
            reason: error_text.clone(),
            error: error_text,
            ..Verdict::default()
        };
        desk.out.say_json(&About::new(loaded, verdict));
        desk.out.earn(Exit::of(error));
    }

    fn given_route(&self) -> Result<Option<RouteText>> {
        let Some(path) = &self.route_file else {
            let text = (!self.route.is_empty()).then(|| self.route.join(" "));
            return Ok(text.map(|text| RouteText { name: "<route>".into(), text }));
        };
        let name = path.to_string_lossy();
        if name == "-" && self.file.as_ref().is_none_or(|file| file == path) {
            bail!("the level and the route cannot both come from standard input");
        }
        Ok(Some(RouteText { name: name_of(&name).into(), text: read_text(path)? }))
    }

    fn check(
        &self,
        loaded: &Loaded,
        level: &Level,
        given: Option<&RouteText>,
        desk: &mut Desk<'_>,
    ) -> Result<()> {
        let motion = level.settings().motion;
        let mut route = match given {
            Some(given) => given.parse(motion)?,
            None => own_route(loaded, motion)?,
        };
        let memory = self.budget.left_beside(level.rows() * level.cols());
        let rules = Rules::new(level, &mut Meter::new(memory, None)).map_err(|shortage| {
            OverBudget(format!("{}: {}", loaded.label(), self.budget.cause(shortage)))
        })?;
        let mut game = Game::with_rules(rules);
        if self.reading.problem.is_some_and(|problem| problem.answer == Answer::AnyRouteToBorder) {
            route = stepping_off(&game, route);
        }
        let failure = play(&mut game, &route);
        drop(game);

        let mut verdict =
            Verdict { moves: Some(route.len()), shortest: Some(false), ..Verdict::default() };
        match failure {
            Some((failed_at, reason)) => {
                (verdict.failed_at, verdict.reason) = (failed_at, Some(reason));
                desk.out.earn(Exit::Bad);
            }
            None => self.compare(&mut verdict, route.len(), &desk.solve(level)),
        }
        if verdict.shortest.is_none() {
            desk.out.earn(Exit::GaveUp);
        }
        if self.json {
            desk.out.say_json(&About::new(loaded, verdict));
        } else {
            desk.heading(loaded, false);
            desk.out.say(self.describe(level, &route, &verdict));
        }
        Ok(())
    }

    /// Fills in the verdict on a route that wins in `moves`.
    fn compare(&self, verdict: &mut Verdict, moves: usize, best: &Outcome) {
        verdict.wins = true;
        verdict.fewest = match best {
            Outcome::GaveUp(why) => (why.progress.no_shorter_than >= moves).then_some(moves),
            _ => best.route().map(|route| route.len()),
        };
        verdict.shortest = verdict.fewest.map(|fewest| fewest == moves);
        verdict.reason = match (best, verdict.fewest) {
            (Outcome::GaveUp(why), None) => Some(self.budget.explain(*why)),
            (_, fewest) => fewest
                .filter(|&fewest| fewest < moves)
                .map(|fewest| format!("it can be won in {fewest}")),
        };
    }

    fn describe(&self, level: &Level, route: &Route, verdict: &Verdict) -> String {
        let (moves, reason) =
            (counted(route.len(), "move"), verdict.reason.as_deref().unwrap_or_default());
        let mut text = match (verdict.wins, verdict.shortest, verdict.failed_at) {
            (true, Some(true), _) => {
                format!("{GOOD}wins in {moves}{GOOD:#}, the fewest possible\n")
            }
            (true, Some(false), _) => format!("{GOOD}wins in {moves}{GOOD:#}, but {reason}\n"),
            (true, None, _) => {
                format!("{GOOD}wins in {moves}{GOOD:#}\n{CAUTION}{reason}{CAUTION:#}\n")
            }
            (false, _, Some(at)) => {
                format!("{BAD}fails at move {at} ({}){BAD:#}: {reason}\n", route[at - 1])
            }
            (false, _, None) => format!("{BAD}does not win{BAD:#}: {reason}\n"),
        };
        let spelling = self.reading.problem.map_or(Spelling::LEVEL, |problem| &problem.spelling);
        let diagram = Diagram::new(level, route).spelled(spelling);
        if diagram.fits() {
            let sound = verdict.failed_at.map_or(route.len(), |at| at - 1);
            if let Some(at) = first_slip(level, &route[..sound], verdict.fewest) {
                let effect = if verdict.wins {
                    "is the first that loses time"
                } else {
                    "already left no way to win"
                };
                text = format!("{text}move {at} ({}) {effect}\n", route[at - 1]);
            }
            text = format!("{text}\n{diagram}");
        }
        text
    }
}

impl RouteText {
    fn parse(&self, motion: Motion) -> Result<Route> {
        Route::parse_for(&self.text, motion).map_err(|error| {
            let said = error.to_string();
            let (message, cure) = said.rsplit_once("; ").unwrap_or((&said, ""));
            let fault = Span::whole(&self.text).char_at(error.offset()).fault(message, cure);
            BadText { name: self.name.clone(), error: fault.locate(&self.text), hint: None }.into()
        })
    }
}

/// The route in a JSON level's own field: text, or a list of moves.
fn own_route(loaded: &Loaded, motion: Motion) -> Result<Route> {
    let json = loaded.route.as_deref().ok_or_else(|| {
        anyhow!("there is no route: give one after the file, with --route-file, or in a JSON level's `route` field")
    });
    let route = json.and_then(|json| {
        let text = serde_json::from_str::<String>(json)
            .or_else(|_| serde_json::from_str::<Vec<&str>>(json).map(|moves| moves.join(" ")))
            .map_err(|_| anyhow!(r#"`route` must be text, such as "R R UL W""#))?;
        Ok(Route::parse_for(&text, motion)?)
    });
    route.with_context(|| loaded.label())
}
