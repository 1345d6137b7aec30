//! The flags that say how to read a level, and the values that they take.

use std::ffi::OsStr;
use std::path::Path;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;

use crate::base::suggest::nearest;
use crate::cli::budget::Budget;
use crate::level::text::Overrides;
use crate::{Goal, Motion, Problem};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Args)]
#[command(next_help_heading = "Reading levels")]
pub(in crate::cli) struct LevelFlags {
    /// Read a judge's input: a name or a number from `talchul problems`
    #[arg(long = "as", value_name = "PROBLEM", value_parser = ProblemParser)]
    #[arg(hide_possible_values = true, conflicts_with_all = ["motion", "goal", "limit", "climbs", "jumps"])]
    pub(in crate::cli) problem: Option<&'static Problem>,
    /// Hold the input to the problem's statement: sizes, guarantees and layout
    #[arg(long, requires = "problem")]
    pub(in crate::cli) strict: bool,
    /// Move this way, whatever the level says
    #[arg(long, ignore_case = true, value_parser = motion_parser())]
    motion: Option<Motion>,
    /// Play for this goal, whatever the level says
    #[arg(long, ignore_case = true, value_parser = goal_parser())]
    goal: Option<Goal>,
    /// Allow at most this many moves, whatever the level says
    #[arg(long, value_name = "MOVES", value_parser = clap::value_parser!(u32).range(1..))]
    limit: Option<u32>,
    /// Allow this many steps onto walls, whatever the level says
    #[arg(long, value_name = "N")]
    climbs: Option<u16>,
    /// Allow this many knight's jumps, whatever the level says
    #[arg(long, value_name = "N")]
    jumps: Option<u16>,
    #[arg(skip)]
    pub(super) budget: Option<Budget>,
}

impl LevelFlags {
    /// The flags for reading an input of `problem`.
    pub(in crate::cli) fn of(problem: &'static Problem) -> Self {
        Self { problem: Some(problem), ..Self::default() }
    }

    /// The same flags, which give up on a text too large for the budget.
    pub(in crate::cli) fn within(self, budget: Budget) -> Self {
        Self { budget: Some(budget), ..self }
    }

    pub(super) fn overrides(self) -> Overrides {
        let Self { motion, goal, limit, climbs, jumps, .. } = self;
        Overrides { motion, goal, limit, climbs, jumps }
    }
}

// Parsers, since to implement `ValueEnum` would make clap a part of the library's API.
pub(in crate::cli) fn motion_parser() -> impl TypedValueParser<Value = Motion> {
    PossibleValuesParser::new(Motion::ALL.map(Motion::name))
        .try_map(|name| name.to_lowercase().parse())
}

pub(in crate::cli) fn goal_parser() -> impl TypedValueParser<Value = Goal> {
    PossibleValuesParser::new(Goal::ALL.map(Goal::name)).try_map(|name| name.to_lowercase().parse())
}

/// Reads a problem's name or alias, and suggests the nearest to a mistyped one.
#[derive(Clone, Copy, Debug)]
pub(in crate::cli) struct ProblemParser;

impl TypedValueParser for ProblemParser {
    type Value = &'static Problem;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        name: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        let name = name.to_string_lossy();
        Problem::named(&name).ok_or_else(|| {
            // Judges number their problems in a row, so a number that is off at its end, or in
            // more than one digit, is another problem and no slip.
            let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
            let is_slip = |near: &str| {
                strsim::hamming(&name, near) == Ok(1)
                    && near.ends_with(&name[name.len().max(2) - 2..])
            };
            let mut near = nearest(&name, Problem::all().iter().flat_map(Problem::names));
            near.retain(|near| !is_number || is_slip(near));
            let guess = if Path::new(&*name).is_file() {
                "; that is a file, and the problem's name or number goes before it".into()
            } else if near.is_empty() {
                String::new()
            } else {
                format!("; did you mean {}?", near.join(" or "))
            };
            let message = format!(
                "{name:?} is not one of the problems that talchul knows{guess}\n\
                 `talchul problems` lists them. Another's board can be solved as a level \
                 (docs/rules.md);\nto add the problem, see \"Adding a problem\" in \
                 docs/architecture.md.\n"
            );
            clap::Error::raw(ErrorKind::InvalidValue, message)
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Problem::all().iter().flat_map(Problem::names).map(PossibleValue::new)))
    }
}
