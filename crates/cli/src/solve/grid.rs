//! `talchul solve --as` for a grid problem. It prints the answer to each case of each input.

use std::path::Path;

use anyhow::{Error, Result, bail};
use serde::Serialize;
use talchul_core::grid::Question;
use talchul_core::problem::GridProblem;
use talchul_report::solution::Solution;
use talchul_report::to_json;

use super::Solve;
use crate::budget::OverBudget;
use crate::diagnostics;
use crate::exit::Exit;
use crate::host::{interrupt, print};
use crate::input::{FileKind, UnopenedFile, display_name};

/// One line of the output of `--json`.
#[derive(Serialize)]
struct JsonRecord<'a> {
    /// The name of the file, or `-` for standard input.
    source: &'a str,
    /// The number of the case, if the problem's input can hold several.
    #[serde(skip_serializing_if = "Option::is_none")]
    case: Option<usize>,
    #[serde(flatten)]
    solution: Solution<'a>,
}

impl Solve {
    /// Answers every input. An input that cannot be read does not affect the others.
    pub(super) fn answer_grids(&self, problem: &GridProblem) -> Result<Exit> {
        let Some(question) = problem.question else {
            bail!(
                "the file of {problem} describes only the input, so talchul cannot solve it\n\
                 Run your own right program on the input. `judge`, `grade` and `suite` take that \
                 program as --reference SOURCE."
            );
        };

        let mut exit = Exit::Good;
        for file in UnopenedFile::list(&self.files, FileKind::ProblemInput) {
            let outcome = match &file.folder_error {
                Some(error) => self.report_error(&file.path, None, error)?,
                None => self.answer_file(problem, question, &file.path)?,
            };
            exit = exit.max(outcome);
        }
        Ok(exit)
    }

    fn answer_file(&self, problem: &GridProblem, question: &Question, path: &Path) -> Result<Exit> {
        let cases = match self.reading.within(self.budget).load_grids(problem, path) {
            Ok(cases) => cases,
            Err(error) => return self.report_error(path, None, &error),
        };

        let source = path.to_string_lossy();
        for (number, case) in (1..).zip(&cases) {
            let case_number = problem.input.has_cases().then_some(number);
            let solution = match self
                .budget
                .solve_grid(question, case, display_name(&source))
            {
                Ok(solution) => solution,
                Err(error) => return self.report_error(path, case_number, &error),
            };

            let answer = problem.write_answer(number, &solution.answer);
            if self.json {
                print_json(&source, case_number, Solution::of_grid(&answer))?;
            } else {
                print::bytes(answer.as_bytes())?;
            }
        }
        Ok(Exit::Good)
    }

    /// Reports why `path` got no answer, and returns how that ends the command.
    fn report_error(&self, path: &Path, case: Option<usize>, error: &Error) -> Result<Exit> {
        interrupt::check()?;
        let message = format!("{error:#}");
        if !self.json {
            print::error_line(diagnostics::render(error));
        } else if error.is::<OverBudget>() {
            print_json(&path.to_string_lossy(), case, Solution::unread(message))?;
        } else {
            print_json(&path.to_string_lossy(), case, Solution::invalid(message))?;
        }
        Ok(Exit::of_error(error))
    }
}

fn print_json(source: &str, case: Option<usize>, solution: Solution<'_>) -> Result<()> {
    let line = to_json(&JsonRecord {
        source,
        case,
        solution,
    }) + "\n";
    Ok(print::bytes(line.as_bytes())?)
}
