//! The command `talchul verify`, which plays a route on each level of its input and judges it.
//!
//! A route on the command line or in `--route-file` is used for every level. Without one, each
//! level must have its own route, in the JSON field `route`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use talchul_core::level::text::Span;
use talchul_core::level::{Level, Motion};
use talchul_core::rules::{Route, RouteError};
use talchul_core::solve::Solver;
use talchul_report::verification::{Attempt, RouteVerdict};

use crate::budget::BudgetFlags;
use crate::diagnostics::BadText;
use crate::exit::Exit;
use crate::host::print;
use crate::input::{Feed, LevelFlags, LoadedLevel, STDIN, display_name, read_text};
use crate::stream::{self, Worker};

/// Play a route: does it win, is it shortest, and if not, which move went wrong
#[derive(Debug, Args)]
#[command(after_help = r#"Examples:
  talchul verify level.toml "L L R R R R"
  talchul verify --as marbles-route input.txt LDRDL
  talchul verify --json --per-move attempts.jsonl"#)]
pub(crate) struct Verify {
    /// A level, or levels in JSON Lines or a folder [default: standard input]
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
    /// Score every move: the fewest moves to a win after it
    #[arg(long)]
    per_move: bool,
    #[command(flatten)]
    reading: LevelFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

/// A route that was given for all levels. It stays text, because how it is read depends on each
/// level's motion.
struct RouteText {
    /// The name that messages use for the place that the route came from.
    name: String,
    text: String,
}

impl Verify {
    pub(crate) fn run(self) -> Result<Exit> {
        self.reading.check_has_levels()?;
        let given = self.given_route()?;
        let feed = Feed::new(self.reading.within(self.budget), self.file.as_slice());

        let answer = |loaded: &LoadedLevel, worker: &mut Worker<'_>| match &loaded.level {
            Ok(level) => {
                if let Err(error) = self.verify(loaded, level, given.as_ref(), worker) {
                    self.report_error(loaded, &error, worker);
                }
            }
            Err(error) => self.report_error(loaded, error, worker),
        };
        let is_styled = !self.json;
        let exit = stream::run(feed, self.budget, &Solver::new, is_styled, answer);
        Ok(exit)
    }

    /// Returns the route on the command line or in `--route-file`, if there is one.
    fn given_route(&self) -> Result<Option<RouteText>> {
        if let Some(path) = &self.route_file {
            let name = path.to_string_lossy();
            if name == STDIN && self.file.as_ref().is_none_or(|file| file == path) {
                bail!("the level and the route cannot both come from standard input");
            }
            return Ok(Some(RouteText {
                name: display_name(&name).into(),
                text: read_text(path, self.budget)?,
            }));
        }

        if self.route.is_empty() {
            return Ok(None);
        }
        Ok(Some(RouteText {
            name: "<route>".into(),
            text: self.route.join(" "),
        }))
    }

    /// Plays the `given` route, or else the level's own, and writes the report.
    fn verify(
        &self,
        loaded: &LoadedLevel,
        level: &Level,
        given: Option<&RouteText>,
        worker: &mut Worker<'_>,
    ) -> Result<()> {
        let motion = level.settings().motion;
        let route = match given {
            Some(given) => given.parse(motion)?,
            None => own_route(loaded, motion).with_context(|| loaded.label())?,
        };

        let attempt = Attempt {
            level,
            route: &route,
            problem: self.reading.escape(),
            finds_mistake: !self.json,
            scores_moves: self.per_move,
            cause: &|shortage| self.budget.cause(shortage),
        };
        let result = worker.search(
            |solver, watch| attempt.verify(solver, watch),
            |result| match result {
                Ok(verification) => verification.shortage,
                Err(shortage) => Some(*shortage),
            },
        );
        let verification =
            result.map_err(|shortage| self.budget.gave_up_on(&loaded.label(), shortage))?;

        let lacks_move_scores = self.per_move && verification.shortage.is_some();
        let exit = if lacks_move_scores {
            Exit::GaveUp
        } else {
            exit_for(&verification.verdict)
        };
        worker.out.raise_exit(exit);

        if self.json {
            worker.say_json(loaded, verification.verdict);
        } else {
            worker.heading(loaded);
            print::report_to(worker, verification.document());
        }
        Ok(())
    }

    /// Reports why a level has no verdict. With `--json`, the level still gets its line.
    fn report_error(&self, loaded: &LoadedLevel, error: &anyhow::Error, worker: &mut Worker<'_>) {
        if self.json {
            worker.say_json(loaded, RouteVerdict::unread(format!("{error:#}")));
            worker.out.raise_exit(Exit::of_error(error));
        } else {
            worker.out.fail(error);
        }
    }
}

fn exit_for(verdict: &RouteVerdict) -> Exit {
    if !verdict.wins {
        Exit::Bad
    } else if verdict.shortest.is_none() {
        // The route wins, but the solver could not find out whether there is a shorter one.
        Exit::GaveUp
    } else {
        Exit::Good
    }
}

impl RouteText {
    /// Parses the route. An error points at the bad move in the text.
    fn parse(&self, motion: Motion) -> Result<Route, BadText> {
        Route::parse_for(&self.text, motion).map_err(|error| {
            let bad_move = Span::whole(&self.text).char_at(error.offset());
            let fault = bad_move.fault(error.message(), RouteError::SUGGESTION);
            BadText::new(&self.name, fault.locate(&self.text))
        })
    }
}

/// Parses a level's own `route` field, which is a JSON string or a list of moves.
fn own_route(loaded: &LoadedLevel, motion: Motion) -> Result<Route> {
    let Some(json) = &loaded.route else {
        bail!(
            "there is no route: give one after the file, with --route-file, \
             or in a JSON level's `route` field"
        );
    };

    let text = if let Ok(text) = serde_json::from_str::<String>(json) {
        text
    } else if let Ok(moves) = serde_json::from_str::<Vec<&str>>(json) {
        moves.join(" ")
    } else {
        bail!(r#"`route` must be text, such as "R R UL W""#);
    };
    Ok(Route::parse_for(&text, motion)?)
}
