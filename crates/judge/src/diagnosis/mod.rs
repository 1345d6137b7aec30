//! Looks for the cause of a failure.

pub(crate) mod diagnose;
pub(crate) mod experiments;
pub(crate) mod explain;
pub(crate) mod growth;
pub(crate) mod hints;
pub(crate) mod line;
pub(crate) mod patterns;
pub(crate) mod suspects;
pub(crate) mod table;
pub(crate) mod variations;

pub(crate) use diagnose::NamedMistakes;
pub(crate) use explain::Explanation;
pub(crate) use growth::{Growth, Rate};
pub(crate) use line::SourceLine;
pub(crate) use patterns::{Pattern, PatternKind};
pub(crate) use table::{DistanceTable, TableEntry, TableProbe};

/// A part of a whole, as in "12 of 20 failures".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub(crate) count: usize,
    pub(crate) of: usize,
}
