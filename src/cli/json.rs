//! The JSON fields that several commands' reports share.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::Exit;
use super::budget::Budget;
use super::input::Loaded;
use crate::solve::Engine;
use crate::{Outcome, Route};

/// A command's `findings`, between where their level came from and the user's own fields.
#[derive(Debug, Serialize)]
pub(super) struct About<'a, T> {
    source: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    case: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(flatten)]
    findings: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    meta: Option<&'a RawValue>,
}

impl<'a, T> About<'a, T> {
    pub(super) fn new(loaded: &'a Loaded, findings: T) -> Self {
        let level = loaded.level.as_ref().ok();
        Self {
            source: &loaded.source,
            line: loaded.line,
            case: loaded.case,
            title: level.and_then(|level| level.title()),
            findings,
            meta: level.and_then(|level| serde_json::from_str(level.meta()?).ok()),
        }
    }
}

/// What `solve` reports.
#[derive(Debug, Default, Serialize)]
pub(super) struct Solution<'a> {
    outcome: &'static str,
    moves: Option<usize>,
    route: Option<Spelled<&'a Route>>,
    engine: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_shorter_than: Option<usize>,
    /// Why it gave up.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl<'a> Solution<'a> {
    pub(super) fn new(outcome: &'a Outcome, engine: Engine, budget: Budget) -> Self {
        let base = Self { engine: Some(engine.name()), ..Self::default() };
        match outcome {
            Outcome::Solved(route) => Self {
                outcome: "solved",
                moves: Some(route.len()),
                route: Some(Spelled(route)),
                ..base
            },
            Outcome::Unsolvable => Self { outcome: "unsolvable", ..base },
            Outcome::GaveUp(why) => Self {
                outcome: "gave-up",
                no_shorter_than: Some(why.progress.no_shorter_than),
                reason: Some(budget.cause(why.shortage)),
                ..base
            },
        }
    }

    /// For a level that could not be read.
    pub(super) fn unread(error: &anyhow::Error) -> Self {
        let said = Some(format!("{error:#}"));
        if Exit::of(error) == Exit::GaveUp {
            Self { outcome: "gave-up", no_shorter_than: Some(1), reason: said, ..Self::default() }
        } else {
            Self { outcome: "invalid", error: said, ..Self::default() }
        }
    }
}

/// A value that is written as the text that it displays.
#[derive(Debug)]
pub(super) struct Spelled<T>(pub(super) T);

impl<T: std::fmt::Display> Serialize for Spelled<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}
