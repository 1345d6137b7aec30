//! The conditions that a level must meet. A designer chooses them with the flags of `analyze`.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};
use talchul_core::analyze::Analysis;
use talchul_core::solve::Outcome;

/// A condition that a level must meet. It is displayed as the flag that asks for it.
#[derive(Clone, Debug)]
pub enum Check {
    /// The fewest moves that win are in this range.
    Moves(RangeInclusive<usize>),
    /// The number of turns that the player can wait at the start is in this range.
    Slack(RangeInclusive<usize>),
    /// There is exactly one shortest route.
    Unique,
    /// The player cannot get stuck.
    NoDeadEnds,
    /// Every mechanic of the level, such as a key or water, affects the fewest moves.
    NothingUnused,
}

impl Check {
    /// Whether `analysis` proves that the level breaks this check. A search that gave up too early
    /// proves nothing.
    pub fn is_broken_by(&self, analysis: &Analysis<'_>) -> bool {
        match self {
            Self::Moves(range) => match analysis.outcome() {
                Outcome::Solved(route) => !range.contains(&route.len()),
                Outcome::Unsolvable => true,
                Outcome::GaveUp(why) => why.progress.no_shorter_than > *range.end(),
            },
            Self::Slack(range) => match analysis.slack() {
                Ok(Some(slack)) => !range.contains(&slack),
                // The player can wait for ever, which is outside every range.
                Ok(None) => true,
                Err(_) => false,
            },
            Self::Unique => analysis.shortest_routes().is_ok_and(|routes| routes != 1),
            Self::NoDeadEnds => matches!(analysis.dead_end(), Ok(Some(_))),
            Self::NothingUnused => analysis
                .mechanics()
                .any(|(_, matters)| matters == Ok(false)),
        }
    }
}

impl Serialize for Check {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self {
            Self::Moves(_) => "moves",
            Self::Slack(_) => "slack",
            Self::Unique => "unique",
            Self::NoDeadEnds => "dead-ends",
            Self::NothingUnused => "unused",
        })
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moves(range) => write!(f, "--moves {}", range_as_argument(range)),
            Self::Slack(range) => write!(f, "--slack {}", range_as_argument(range)),
            Self::Unique => f.write_str("--unique"),
            Self::NoDeadEnds => f.write_str("--deny dead-ends"),
            Self::NothingUnused => f.write_str("--deny unused"),
        }
    }
}

/// A range as it is typed after a flag: `30` or `30..40`.
fn range_as_argument(range: &RangeInclusive<usize>) -> String {
    if range.start() == range.end() {
        range.start().to_string()
    } else {
        format!("{}..{}", range.start(), range.end())
    }
}
