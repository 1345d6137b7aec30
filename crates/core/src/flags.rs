//! Parsers for the command-line flags that take a motion or a goal.
//!
//! These are functions because an implementation of `clap::ValueEnum` for [`Motion`] or [`Goal`]
//! would make clap a part of the library's API.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::level::{Goal, Motion};

/// Returns a parser for the name of a motion, in upper or lower case.
pub fn motion_parser() -> impl TypedValueParser<Value = Motion> {
    let names = Motion::ALL.map(Motion::name);
    PossibleValuesParser::new(names).try_map(|name| name.to_lowercase().parse())
}

/// Returns a parser for the name of a goal, in upper or lower case.
pub fn goal_parser() -> impl TypedValueParser<Value = Goal> {
    let names = Goal::ALL.map(Goal::name);
    PossibleValuesParser::new(names).try_map(|name| name.to_lowercase().parse())
}
