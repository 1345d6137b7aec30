//! The table `[output]` of a grid problem, and the text of an answer.

use std::fmt::Write;

use serde::Deserialize;

use super::GridProblem;
use crate::grid::Answer;
use crate::problem::CASE;

/// The placeholder for the answer in [`GridOutput::answer`].
pub(super) const ANSWER: &str = "{answer}";

/// The templates of the answer for one case.
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct GridOutput {
    /// The text for a case that has an answer. It has the placeholder `{answer}`.
    pub answer: String,
    /// The text for a case that has no answer.
    pub none: String,
    /// The text before each answer. It may have the placeholder [`CASE`].
    pub prefix: String,
}

impl Default for GridOutput {
    fn default() -> Self {
        Self {
            answer: ANSWER.into(),
            none: "-1".into(),
            prefix: String::new(),
        }
    }
}

impl GridOutput {
    /// The text before the answer for case `number`, counted from 1.
    pub fn prefix_of(&self, number: usize) -> String {
        self.prefix.replace(CASE, &number.to_string())
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl GridProblem {
    /// The whole text of the answer for case `number`, with its prefix and its final line feed.
    /// A function's lists and tables are written as JSON.
    pub fn write_answer(&self, number: usize, answer: &Answer) -> String {
        let is_json = self.function.is_some();
        let numbers = match answer {
            Answer::None => return self.output.prefix_of(number) + &self.output.none + "\n",
            Answer::Number(value) => value.to_string(),
            Answer::List(values) => line_of(values, is_json),
            Answer::Lines(lines) | Answer::Table(lines) => {
                let lines: Vec<String> = lines.iter().map(|line| line_of(line, is_json)).collect();
                if is_json {
                    format!("[{}]", lines.join(","))
                } else {
                    lines.join("\n")
                }
            }
        };
        self.output.prefix_of(number) + &self.output.answer.replace(ANSWER, &numbers) + "\n"
    }
}

/// Writes `values` as a JSON list, or else with spaces between them.
fn line_of(values: &[i64], is_json: bool) -> String {
    let separator = if is_json { ',' } else { ' ' };
    let mut line = String::new();
    for (index, value) in values.iter().enumerate() {
        if index > 0 {
            line.push(separator);
        }
        // Writing to a `String` cannot fail.
        let _ = write!(line, "{value}");
    }
    if is_json { format!("[{line}]") } else { line }
}
