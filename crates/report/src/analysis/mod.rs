//! What `analyze` reports, and the checks that a designer can hold a level to.

mod danger;
mod findings;
mod json;
mod table;
mod text;

use std::fmt;
use std::ops::RangeInclusive;

use serde::Serialize;

pub use table::{Row, Table};

use super::ShortageWording;
use talchul_core::analyze::Analysis;
use talchul_core::level::Level;
use talchul_core::problem::Problem;
use talchul_core::solve::Outcome;

/// The analysis of a level. It is serialised for programs, and displayed for people.
pub struct Report<'a> {
    pub level: &'a Level,
    pub analysis: &'a Analysis<'a>,
    /// The checks that it is proven to break.
    pub broken: &'a [Check],
    /// Whether to list every position.
    pub lists_positions: bool,
    /// Whether to map what becomes of a hero on each cell.
    pub maps_danger: bool,
    /// The problem in whose symbols to draw.
    pub problem: Option<&'a Problem>,
    pub cause: ShortageWording<'a>,
}

/// Something that a level must hold to.
#[derive(Clone, Debug)]
pub enum Check {
    /// The fewest moves are in this range.
    Moves(RangeInclusive<usize>),
    /// The slack is in this range.
    Slack(RangeInclusive<usize>),
    /// There is one shortest route.
    Unique,
    NoDeadEnds,
    NothingUnused,
}

impl Check {
    /// Whether `analysis` proves that the level breaks it.
    #[must_use]
    pub fn is_broken_by(&self, analysis: &Analysis<'_>) -> bool {
        match (self, analysis.outcome()) {
            (Self::Moves(range), Outcome::Solved(route)) => !range.contains(&route.len()),
            (Self::Moves(_), Outcome::Unsolvable) => true,
            (Self::Moves(range), Outcome::GaveUp(why)) => {
                why.progress.no_shorter_than > *range.end()
            }
            (Self::Slack(range), _) => analysis
                .slack()
                .is_ok_and(|slack| slack.is_none_or(|it| !range.contains(&it))),
            (Self::Unique, _) => analysis.shortest_routes().is_ok_and(|routes| routes != 1),
            (Self::NoDeadEnds, _) => matches!(analysis.dead_end(), Ok(Some(_))),
            (Self::NothingUnused, _) => analysis
                .mechanics()
                .any(|(_, matters)| matters == Ok(false)),
        }
    }
}

impl Serialize for Check {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self {
            Self::Moves(_) => "moves",
            Self::Slack(_) => "slack",
            Self::Unique => "unique",
            Self::NoDeadEnds => "dead-ends",
            Self::NothingUnused => "unused",
        })
    }
}

/// As the flag that asks for it.
impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (flag, range) = match self {
            Self::Moves(range) => ("--moves", range),
            Self::Slack(range) => ("--slack", range),
            Self::Unique => return f.write_str("--unique"),
            Self::NoDeadEnds => return f.write_str("--deny dead-ends"),
            Self::NothingUnused => return f.write_str("--deny unused"),
        };
        match (range.start(), range.end()) {
            (low, high) if low == high => write!(f, "{flag} {low}"),
            (low, high) => write!(f, "{flag} {low}..{high}"),
        }
    }
}
