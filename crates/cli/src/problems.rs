//! The command `talchul problems`, which lists the built-in problems or shows one problem.

use anyhow::Result;
use clap::Args;
use talchul_core::problem::AnyProblem;
use talchul_report::problems::{ProblemSummary, list};
use talchul_report::statement::Statement;
use talchul_report::{Lang, to_json};

use crate::diagnostics::BadText;
use crate::exit::Exit;
use crate::host::{print, system_lang};
use crate::input::ProblemParser;

/// List the judges' problems, or state one's rules and formats
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  talchul problems
  talchul problems 13460 --lang ko
  talchul problems maze --toml > mine.toml")]
pub(crate) struct Problems {
    /// A problem's name, number or Korean title, or a file that ends in .toml
    #[arg(value_name = "NAME", value_parser = ProblemParser, hide_possible_values = true)]
    problem: Option<&'static AnyProblem>,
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
    pub(crate) fn run(self) -> Result<Exit> {
        let text = match self.problem {
            Some(problem) => self.describe(problem)?,
            None => self.list_all(),
        };
        print::styled(text)?;
        Ok(Exit::Good)
    }

    /// Returns a problem's file, its summary in JSON, or its statement.
    fn describe(&self, problem: &AnyProblem) -> Result<String> {
        if self.toml {
            return Ok(problem.source.clone());
        }

        // A user's own problem file may have an example that is wrong.
        if let Err(error) = problem.check_example() {
            return Err(BadText::new(problem.argument(), error).into());
        }

        let lang = self.lang();
        if self.json {
            Ok(json_line(problem, lang))
        } else {
            Ok(print::rendered(&Statement { problem, lang }.document()))
        }
    }

    fn list_all(&self) -> String {
        let lang = self.lang();
        if self.json {
            let problems = AnyProblem::all();
            problems.map(|problem| json_line(problem, lang)).collect()
        } else {
            print::rendered(&list(lang))
        }
    }

    /// Returns the language to write in. JSON is for programs, so it ignores the system's language.
    fn lang(&self) -> Lang {
        match self.lang {
            Some(lang) => lang,
            None if self.json => Lang::En,
            None => system_lang(),
        }
    }
}

fn json_line(problem: &AnyProblem, lang: Lang) -> String {
    to_json(&ProblemSummary::new(problem, lang)) + "\n"
}
