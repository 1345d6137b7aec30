//! What `solve` reports: a [`Solution`] for programs, and a [`document`] for people.

use serde::{Serialize, Serializer};
use talchul_core::level::Level;
use talchul_core::level::text::counted;
use talchul_core::rules::Route;
use talchul_core::solve::{Engine, Outcome};

use crate::document::{Document, Line, Style};
use crate::{Diagram, ShortageWording, gave_up};

/// The result of solving one level, as `solve --json` prints it.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Solution<'a> {
    /// One of `solved`, `unsolvable`, `gave-up` and `invalid`.
    outcome: &'static str,
    /// The fewest moves that win.
    moves: Option<usize>,
    /// A route that wins in that many moves.
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    route: Option<RouteAsText<'a>>,
    /// The name of the engine that searched.
    engine: Option<&'static str>,
    /// The output that a problem's judge expects.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    answer: Option<&'a str>,
    /// The lower bound on the moves that the search had proved when it gave up.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    no_shorter_than: Option<usize>,
    /// Why the search gave up.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    reason: Option<String>,
    /// Why the level could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    error: Option<String>,
}

impl<'a> Solution<'a> {
    /// The report of a search that `engine` made.
    pub fn new(outcome: &'a Outcome, engine: Engine, cause: ShortageWording<'_>) -> Self {
        let base = Self {
            engine: Some(engine.name()),
            ..Self::default()
        };
        match outcome {
            Outcome::Solved(route) => Self {
                outcome: "solved",
                moves: Some(route.len()),
                route: Some(RouteAsText(route)),
                ..base
            },
            Outcome::Unsolvable => Self {
                outcome: "unsolvable",
                ..base
            },
            Outcome::GaveUp(why) => Self {
                outcome: "gave-up",
                no_shorter_than: Some(why.progress.no_shorter_than),
                reason: Some(cause(why.shortage)),
                ..base
            },
        }
    }

    /// The report on one case of a grid problem, which has an `answer` but no route.
    pub fn of_grid(answer: &'a str) -> Self {
        Self {
            outcome: "solved",
            answer: Some(answer),
            ..Self::default()
        }
    }

    /// The same report with the output that the problem expects of a correct program.
    #[must_use]
    pub fn with_answer(self, answer: Option<&'a str>) -> Self {
        Self { answer, ..self }
    }

    /// The report of a level that could not be read because of an `error` in it.
    pub fn invalid(error: String) -> Self {
        Self {
            outcome: "invalid",
            error: Some(error),
            ..Self::default()
        }
    }

    /// The report of a level that could not be read within the budget.
    pub fn unread(reason: String) -> Self {
        Self {
            outcome: "gave-up",
            no_shorter_than: Some(1),
            reason: Some(reason),
            ..Self::default()
        }
    }
}

/// A route that is serialized as one string, such as `"R R D"`.
#[derive(Debug)]
struct RouteAsText<'a>(&'a Route);

impl Serialize for RouteAsText<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self.0)
    }
}

/// A report for people on the result of solving `level`, with the route drawn on the map if that
/// fits a screen.
pub fn document(level: &Level, outcome: &Outcome, cause: ShortageWording<'_>) -> Document {
    let mut document = Document::new();
    match outcome {
        Outcome::Solved(route) => {
            let moves = counted(route.len(), "move");
            document.paragraph(Line::styled(Style::Good, moves).then(format!(": {route}")));
            Diagram::new(level, route).add_if_it_fits(&mut document);
        }
        Outcome::Unsolvable => {
            let mut line = Line::styled(Style::Bad, "unsolvable").then(": no route wins");
            if let Some(limit) = level.settings().limit {
                let limit = counted(limit as usize, "move");
                line = line.then(format!(" within the limit of {limit}"));
            }
            document.paragraph(line);
            Diagram::new(level, &[]).add_if_it_fits(&mut document);
        }
        Outcome::GaveUp(why) => {
            document.paragraph(Line::styled(Style::Caution, gave_up(*why, cause)));
        }
    }
    document
}
