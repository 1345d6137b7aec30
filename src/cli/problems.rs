//! `talchul problems`

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::host::print;
use super::input::ProblemParser;
use crate::Problem;
use crate::report::problems::{json_line, list, statement};

/// List the judges' problems, or state one's rules and formats
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  talchul problems
  talchul problems 13460")]
pub(super) struct Problems {
    /// A problem's name or number
    #[arg(value_name = "NAME", value_parser = ProblemParser, hide_possible_values = true)]
    problem: Option<&'static Problem>,
    /// Print one JSON object a problem
    #[arg(long)]
    json: bool,
}

impl Problems {
    pub(super) fn run(self) -> Result<Exit> {
        let chosen = self.problem.map_or(Problem::all(), std::slice::from_ref);
        print::styled(match self.problem {
            _ if self.json => chosen.iter().map(json_line).collect(),
            Some(problem) => statement(problem),
            None => list(),
        })?;
        Ok(Exit::Good)
    }
}
