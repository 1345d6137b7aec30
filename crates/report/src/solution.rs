//! What `solve` reports.

use std::fmt;

use serde::{Serialize, Serializer};

use super::style::{BAD, CAUTION, GOOD};
use super::{Diagram, ShortageWording, gave_up};
use talchul_core::level::Level;
use talchul_core::level::text::counted;
use talchul_core::rules::Route;
use talchul_core::solve::{Engine, Outcome};

/// An outcome, for programs.
#[derive(Debug, Default, Serialize)]
pub struct Solution<'a> {
    outcome: &'static str,
    moves: Option<usize>,
    route: Option<AsText<'a>>,
    engine: Option<&'static str>,
    /// What a problem's judge expects.
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_shorter_than: Option<usize>,
    /// Why it gave up.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl<'a> Solution<'a> {
    #[must_use]
    pub fn new(outcome: &'a Outcome, engine: Engine, cause: ShortageWording<'_>) -> Self {
        let base = Self {
            engine: Some(engine.name()),
            ..Self::default()
        };
        match outcome {
            Outcome::Solved(route) => Self {
                outcome: "solved",
                moves: Some(route.len()),
                route: Some(AsText(route)),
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

    #[must_use]
    pub fn with_answer(self, answer: Option<&'a str>) -> Self {
        Self { answer, ..self }
    }

    /// For a level that could not be read.
    #[must_use]
    pub fn invalid(error: String) -> Self {
        Self {
            outcome: "invalid",
            error: Some(error),
            ..Self::default()
        }
    }

    /// For a level that could not be read within the budget.
    #[must_use]
    pub fn unread(reason: String) -> Self {
        let reason = Some(reason);
        Self {
            outcome: "gave-up",
            no_shorter_than: Some(1),
            reason,
            ..Self::default()
        }
    }
}

#[derive(Debug)]
struct AsText<'a>(&'a Route);

impl Serialize for AsText<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self.0)
    }
}

/// An outcome for people, with the route on the map if that fits a screen.
pub struct Text<'a> {
    pub level: &'a Level,
    pub outcome: &'a Outcome,
    pub cause: ShortageWording<'a>,
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self {
            level,
            outcome,
            cause,
        } = self;
        match outcome {
            Outcome::Solved(route) => {
                writeln!(
                    out,
                    "{GOOD}{}{GOOD:#}: {route}",
                    counted(route.len(), "move")
                )?;
            }
            Outcome::Unsolvable => {
                let limit = level
                    .settings()
                    .limit
                    .map(|limit| counted(limit as usize, "move"));
                let within = limit.map(|limit| format!(" within the limit of {limit}"));
                writeln!(
                    out,
                    "{BAD}unsolvable{BAD:#}: no route wins{}",
                    within.unwrap_or_default()
                )?;
            }
            Outcome::GaveUp(why) => {
                return writeln!(out, "{CAUTION}{}{CAUTION:#}", gave_up(*why, cause));
            }
        }
        let diagram = Diagram::new(level, outcome.route().map_or(&[], |route| route));
        if diagram.fits() {
            write!(out, "\n{diagram}")
        } else {
            Ok(())
        }
    }
}
