//! The flags that say how to read a level, and the values that they take.

use clap::Args;

use super::ProblemParser;
use crate::budget::Budget;
use talchul_core::flags::{goal_parser, motion_parser};
use talchul_core::level::text::Overrides;
use talchul_core::{CustomLegend, Goal, Motion, Problem};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Args)]
#[command(next_help_heading = "Reading levels")]
pub(crate) struct LevelFlags {
    /// Read a judge's input: one from `talchul problems`, or a problem's .toml file
    #[arg(long = "as", value_name = "PROBLEM", value_parser = ProblemParser)]
    #[arg(hide_possible_values = true, conflicts_with_all = ["motion", "goal", "limit", "climbs", "jumps"])]
    pub(crate) problem: Option<&'static Problem>,
    /// Hold the input to the problem's statement: sizes, guarantees and layout
    #[arg(long, requires = "problem")]
    pub(crate) strict: bool,
    /// Your own symbols for the map, whatever the level says, as in '-1=. 12=# 3=@ 4=>'
    #[arg(long, value_name = "PAIRS", value_parser = legend, allow_hyphen_values = true)]
    #[arg(conflicts_with = "problem")]
    pub(super) legend: Option<&'static CustomLegend>,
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
    pub(crate) fn of(problem: &'static Problem) -> Self {
        Self {
            problem: Some(problem),
            ..Self::default()
        }
    }

    /// The same flags, which give up on a text too large for the budget.
    pub(crate) fn within(self, budget: Budget) -> Self {
        Self {
            budget: Some(budget),
            ..self
        }
    }

    pub(super) fn overrides(self) -> Overrides<'static> {
        let Self {
            legend,
            motion,
            goal,
            limit,
            climbs,
            jumps,
            ..
        } = self;
        Overrides {
            legend,
            motion,
            goal,
            limit,
            climbs,
            jumps,
        }
    }
}

fn legend(pairs: &str) -> Result<&'static CustomLegend, String> {
    let legend = pairs.parse::<CustomLegend>();
    let legend = legend.map_err(|error| format!("{}; {}", error.message(), error.cure()))?;
    Ok(Box::leak(legend.into()))
}
