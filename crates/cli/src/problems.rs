//! `talchul problems`

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::diagnostics::BadText;
use super::host::{print, system_lang};
use super::input::ProblemParser;
use talchul_core::Problem;
use talchul_report::problems::{ProblemSummary, list};
use talchul_report::statement::Statement;
use talchul_report::{Lang, to_json};

/// List the judges' problems, or state one's rules and formats
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  talchul problems
  talchul problems 13460 --lang ko
  talchul problems maze --toml > mine.toml")]
pub(super) struct Problems {
    /// A problem's name, number or Korean title, or a file that ends in .toml
    #[arg(value_name = "NAME", value_parser = ProblemParser, hide_possible_values = true)]
    problem: Option<&'static Problem>,
    /// Print the problem's file, to make your own from
    #[arg(long, requires = "problem", conflicts_with = "json")]
    toml: bool,
    /// The language [default: the system's, or en for --json]
    #[arg(long, ignore_case = true)]
    lang: Option<Lang>,
    /// Print one JSON object a problem
    #[arg(long)]
    json: bool,
}

impl Problems {
    pub(super) fn run(self) -> Result<Exit> {
        let lang = self
            .lang
            .or(self.json.then_some(Lang::En))
            .unwrap_or_else(system_lang);
        if let Some(problem) = self.problem.filter(|_| !self.toml) {
            let name = problem.argument().into();
            problem.check_example().map_err(|error| BadText {
                name,
                error,
                hint: None,
            })?;
        }
        let json_line = |problem| to_json(&ProblemSummary::new(problem, lang)) + "\n";
        print::styled(match self.problem {
            Some(problem) if self.toml => problem.source.clone(),
            Some(problem) if self.json => json_line(problem),
            Some(problem) => print::rendered(&Statement { problem, lang }.document()),
            None if self.json => Problem::all().iter().map(json_line).collect(),
            None => print::rendered(&list(lang)),
        })?;
        Ok(Exit::Good)
    }
}
