//! Tests of what statements, briefings, pages and prompts say, and of which problem files are
//! refused.
//!
//! A statement describes a problem. A briefing gives a player the rules of one level. A page is an
//! HTML picture of a level, and a prompt describes a level to a language model.

mod changes;
mod complete;
mod model;
mod puzzle;
mod refusals;
mod wording;

use talchul::Problem;
use talchul_core::problem::AnyProblem;
use talchul_report::Lang;
use talchul_report::statement::Statement;

/// The fields of a plain maze, for [`file`].
const MAZE: &str = "symbols.hero = 'S'; symbols.exit = 'E'; symbols.wall = '#'";

/// The paragraph under `heading` in the statement of `problem`.
fn section(problem: &Problem, lang: Lang, heading: &str) -> String {
    let problem = &AnyProblem::Escape(problem.clone());
    let mut sections = Statement { problem, lang }.sections();
    let (_, paragraph) = sections
        .find(|(name, _)| name == heading)
        .expect("the statement has that heading");
    paragraph
}

/// The text of a problem file with these `fields`, in which `; ` separates the lines.
fn file(fields: &str) -> String {
    format!(
        "format = 1\nname = 'mine'\n{}\n",
        fields.replace("; ", "\n")
    )
}
