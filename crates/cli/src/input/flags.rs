//! The flags that say how to read a level. Every command that reads levels has them.

use anyhow::{Result, bail};
use clap::Args;
use talchul_core::flags::{goal_parser, motion_parser};
use talchul_core::level::text::Overrides;
use talchul_core::level::{CustomLegend, Goal, Motion};
use talchul_core::problem::{AnyProblem, GridProblem, Problem};

use super::size_limit::SizeLimit;
use super::{ProblemParser, no_routes};
use crate::budget::BudgetFlags;

// The doc comments of the fields are the text of `--help`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Args)]
#[command(next_help_heading = "Reading levels")]
pub(crate) struct LevelFlags {
    /// Read a judge's input: one from `talchul problems`, or a problem's .toml file
    #[arg(long = "as", value_name = "PROBLEM", value_parser = ProblemParser)]
    #[arg(hide_possible_values = true, conflicts_with_all = ["motion", "goal", "limit", "climbs", "jumps"])]
    pub(crate) problem: Option<&'static AnyProblem>,
    /// Hold the input to the problem's statement: sizes, guarantees and layout
    #[arg(long, requires = "problem")]
    pub(crate) strict: bool,
    /// Your own symbols for the map, whatever the level says, as in '-1=. 12=# 3=@ 4=>'
    #[arg(long, value_name = "PAIRS", value_parser = parse_legend, allow_hyphen_values = true)]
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
    // This is not a flag of this group. `within` sets it.
    #[arg(skip)]
    pub(super) budget: Option<BudgetFlags>,
}

impl LevelFlags {
    /// Returns the flags for reading an input of `problem`.
    pub(crate) fn for_problem(problem: &'static AnyProblem) -> Self {
        Self {
            problem: Some(problem),
            ..Self::default()
        }
    }

    /// The problem of `--as`, if it is an escape.
    pub(crate) fn escape(self) -> Option<&'static Problem> {
        self.problem?.as_escape()
    }

    /// The problem of `--as`, if it is a grid problem.
    pub(crate) fn grid_problem(self) -> Option<&'static GridProblem> {
        self.problem?.as_grid()
    }

    /// Fails if the input is that of a grid problem, which has no levels.
    pub(crate) fn check_has_levels(self) -> Result<()> {
        match self.grid_problem() {
            Some(problem) => bail!(no_routes(problem)),
            None => Ok(()),
        }
    }

    /// Adds a budget, so that reading gives up on a text that is too large or too slow for it.
    pub(crate) fn within(self, budget: BudgetFlags) -> Self {
        Self {
            budget: Some(budget),
            ..self
        }
    }

    pub(super) fn size_limit(self) -> SizeLimit {
        SizeLimit::new(self.budget)
    }

    /// Returns the settings that replace those of each level.
    pub(super) fn overrides(self) -> Overrides<'static> {
        Overrides {
            legend: self.legend,
            motion: self.motion,
            goal: self.goal,
            limit: self.limit,
            climbs: self.climbs,
            jumps: self.jumps,
        }
    }
}

/// Parses the value of `--legend`.
fn parse_legend(pairs: &str) -> Result<&'static CustomLegend, String> {
    match pairs.parse::<CustomLegend>() {
        // The legend is needed until the program ends, and a reference lets the flags be `Copy`.
        Ok(legend) => Ok(Box::leak(Box::new(legend))),
        Err(error) => Err(error.without_position()),
    }
}
