//! What a statement, a briefing, a page and a prompt say, and which problem files are refused.

mod changes;
mod complete;
mod model;
mod puzzle;
mod refusals;
mod wording;

use talchul::Problem;
use talchul_report::Lang;
use talchul_report::statement::Statement;

/// The paragraph of a statement under this `heading`.
fn section(problem: &Problem, lang: Lang, heading: &str) -> String {
    let mut sections = Statement { problem, lang }.sections();
    sections
        .find(|(name, _)| name == heading)
        .expect("it has that heading")
        .1
}

/// A problem file of these `fields`, with `;` between the lines.
fn file(fields: &str) -> String {
    format!(
        "format = 1\nname = 'mine'\n{}\n",
        fields.replace("; ", "\n")
    )
}
