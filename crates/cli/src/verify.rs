//! `talchul verify`

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;

use super::Exit;
use super::budget::Budget;
use super::diagnostics::BadText;
use super::host::print;
use super::input::{Feed, LevelFlags, Loaded, name_of, read_text};
use super::stream::{self, Worker};
use talchul_core::level::text::Span;
use talchul_core::{Level, Motion, Route, Solver};
use talchul_report::verification::{Attempt, RouteVerdict};

/// Play a route: does it win, is it shortest, and if not, which move went wrong
#[derive(Debug, Args)]
#[command(after_help = r#"Examples:
  talchul verify level.toml "L L R R R R"
  talchul verify --as marbles-route input.txt LDRDL
  talchul verify --json --per-move attempts.jsonl"#)]
pub(super) struct Verify {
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
    budget: Budget,
}

/// A route as it was given, and what to call the place that it came from.
struct RouteText {
    name: String,
    text: String,
}

impl Verify {
    pub(super) fn run(self) -> Result<Exit> {
        let given = self.given_route()?;
        let feed = Feed::new(self.reading.within(self.budget), self.file.as_slice());
        Ok(stream::run(
            feed,
            self.budget,
            &Solver::new,
            !self.json,
            |loaded, worker| match &loaded.level {
                Ok(level) => self
                    .check(loaded, level, given.as_ref(), worker)
                    .unwrap_or_else(|error| self.refuse(loaded, &error, worker)),
                Err(error) => self.refuse(loaded, error, worker),
            },
        ))
    }

    fn refuse(&self, loaded: &Loaded, error: &anyhow::Error, worker: &mut Worker<'_>) {
        if !self.json {
            return worker.out.fail(error);
        }
        worker.say_json(loaded, RouteVerdict::unread(format!("{error:#}")));
        worker.out.raise_exit(Exit::of(error));
    }

    fn given_route(&self) -> Result<Option<RouteText>> {
        let Some(path) = &self.route_file else {
            let text = (!self.route.is_empty()).then(|| self.route.join(" "));
            return Ok(text.map(|text| RouteText {
                name: "<route>".into(),
                text,
            }));
        };
        let name = path.to_string_lossy();
        if name == "-" && self.file.as_ref().is_none_or(|file| file == path) {
            bail!("the level and the route cannot both come from standard input");
        }
        Ok(Some(RouteText {
            name: name_of(&name).into(),
            text: read_text(path, self.budget)?,
        }))
    }

    fn check(
        &self,
        loaded: &Loaded,
        level: &Level,
        given: Option<&RouteText>,
        worker: &mut Worker<'_>,
    ) -> Result<()> {
        let motion = level.settings().motion;
        let route = match given {
            Some(given) => given.parse(motion)?,
            None => own_route(loaded, motion)?,
        };
        let attempt = Attempt {
            level,
            route: &route,
            problem: self.reading.problem,
            finds_mistake: !self.json,
            scores_moves: self.per_move,
            cause: &|shortage| self.budget.cause(shortage),
        };
        let result = worker.search(
            |solver, watch| attempt.verify(solver, watch),
            |result| {
                result
                    .as_ref()
                    .map_or_else(|&shortage| Some(shortage), |done| done.shortage)
            },
        );
        let verification =
            result.map_err(|shortage| self.budget.gave_up_on(&loaded.label(), shortage))?;
        worker.out.raise_exit(match verification.verdict {
            _ if self.per_move && verification.shortage.is_some() => Exit::GaveUp,
            RouteVerdict { wins: false, .. } => Exit::Bad,
            RouteVerdict { shortest: None, .. } => Exit::GaveUp,
            RouteVerdict { .. } => Exit::Good,
        });
        if self.json {
            worker.say_json(loaded, verification.verdict);
        } else {
            worker.heading(loaded);
            print::report_to(worker, verification.document());
        }
        Ok(())
    }
}

impl RouteText {
    fn parse(&self, motion: Motion) -> Result<Route> {
        Route::parse_for(&self.text, motion).map_err(|error| {
            let said = error.to_string();
            let (message, cure) = said.rsplit_once("; ").unwrap_or((&said, ""));
            let fault = Span::whole(&self.text)
                .char_at(error.offset())
                .fault(message, cure);
            BadText {
                name: self.name.clone(),
                error: fault.locate(&self.text),
                hint: None,
            }
            .into()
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
