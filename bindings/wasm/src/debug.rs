//! The calls of the Debug page that run no program. They return the online judges' problems, their
//! statements and tests, and the search on an input.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use talchul::Problem;
use talchul_judge::{Suite, Test, function};
use talchul_render::{Panel, PanelDrawing};
use talchul_report::problems::{ProblemSummary, ideas};
use talchul_report::statement::Statement;

use crate::context::CallContext;
use crate::json::NoArgs;

/// Returns the built-in problem that has this name or alias.
pub(crate) fn find_problem(name: &str) -> Result<&'static Problem> {
    Problem::named(name).with_context(|| format!("no problem is called {name:?}"))
}

/// Draws panels for one page. The ids in each one's SVG start with `prefix` and the panel's index.
pub(crate) fn draw_panels(panels: &[Panel<'_>], prefix: &str) -> Result<Vec<PanelDrawing>> {
    let mut drawings = Vec::new();
    for (index, panel) in panels.iter().enumerate() {
        drawings.push(panel.draw(&format!("{prefix}{index}-"))?);
    }
    Ok(drawings)
}

/// The problems that practise one idea.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ProblemGroup {
    idea: &'static str,
    problems: Vec<ProblemSummary<'static>>,
}

#[expect(clippy::unnecessary_wraps, reason = "every call returns a `Result`")]
pub(crate) fn problems(_: &NoArgs, context: &CallContext<'_>) -> Result<Vec<ProblemGroup>> {
    let lang = context.lang();
    let mut groups = Vec::new();
    for (idea, problems) in ideas(lang) {
        let problems = problems
            .into_iter()
            .map(|problem| ProblemSummary::new(problem, lang))
            .collect();
        groups.push(ProblemGroup { idea, problems });
    }
    Ok(groups)
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ProblemArgs {
    /// The problem's name or alias.
    problem: String,
}

/// A problem's statement.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ProblemStatement {
    /// The heading and the text of each section.
    sections: Vec<(String, String)>,
    /// The site and the function's name, if a solution is a function and not a whole program.
    function: Option<[&'static str; 2]>,
    /// The input of the example.
    example: Option<&'static str>,
}

pub(crate) fn statement(args: &ProblemArgs, context: &CallContext<'_>) -> Result<ProblemStatement> {
    let lang = context.lang();
    let problem = find_problem(&args.problem)?;
    let example = ProblemSummary::new(problem, lang).example;
    Ok(ProblemStatement {
        sections: Statement { problem, lang }.sections().collect(),
        function: function::names(problem),
        example: example.map(|example| example.input),
    })
}

pub(crate) fn suite(
    args: &ProblemArgs,
    _: &CallContext<'_>,
) -> Result<Vec<(String, String, String)>> {
    let suite = Suite::new(find_problem(&args.problem)?);
    let mut tests = Vec::new();
    for solved in suite.solved() {
        let (name, test) = solved?;
        tests.push((name, test.input, test.expected));
    }
    Ok(tests)
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ExplainArgs {
    /// The problem's name or alias.
    problem: String,
    input: String,
}

/// The answer to a problem's input, and how the search finds it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ExplainedAnswer {
    answer: String,
    /// Remarks on the parts of the input that were skipped.
    notes: Vec<String>,
    /// Replays of the search.
    panels: Vec<PanelDrawing>,
}

pub(crate) fn explain(args: &ExplainArgs, context: &CallContext<'_>) -> Result<ExplainedAnswer> {
    let problem = find_problem(&args.problem)?;
    let (levels, notes) = problem.read_with_notes(&args.input)?;
    let test = Test::of_levels(problem, levels, args.input.clone())?;
    let panels = draw_panels(&test.panels(context.lang()), "search")?;
    Ok(ExplainedAnswer {
        answer: test.expected,
        notes: notes.iter().map(ToString::to_string).collect(),
        panels,
    })
}
