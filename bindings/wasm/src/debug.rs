//! The calls of the Debug page that run no program. They return the online judges' problems, their
//! statements and tests, and the search on an input.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use talchul_core::problem::AnyProblem;
use talchul_judge::{Pictures, Suite, Test, function};
use talchul_render::{GridDrawing, GridPicture, PanelDrawing};
use talchul_report::problems::{ProblemSummary, ideas};
use talchul_report::statement::Statement;

use crate::context::CallContext;
use crate::json::NoArgs;

/// Returns the built-in problem that has this name or alias.
pub(crate) fn find_problem(name: &str) -> Result<&'static AnyProblem> {
    AnyProblem::named(name).with_context(|| format!("no problem is called {name:?}"))
}

/// The drawn pictures of an input.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Drawings {
    /// The replays, for an escape.
    panels: Vec<PanelDrawing>,
    /// The still pictures, for a grid problem.
    grids: Vec<GridDrawing>,
}

impl Drawings {
    /// Draws `pictures` for one page. The ids in each panel's SVG start with `prefix` and the panel's
    /// index.
    pub(crate) fn of(pictures: &Pictures<'_>, prefix: &str) -> Result<Self> {
        let mut panels = Vec::new();
        for (index, panel) in pictures.panels.iter().enumerate() {
            panels.push(panel.draw(&format!("{prefix}{index}-"))?);
        }
        let grids = pictures.grids.iter().map(GridPicture::draw).collect();
        Ok(Self { panels, grids })
    }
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
    for solved in suite.solved()? {
        let (name, test) = solved?;
        tests.push((name, test.input().into(), test.expected().into()));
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
    /// How the answer is found.
    pictures: Drawings,
}

pub(crate) fn explain(args: &ExplainArgs, context: &CallContext<'_>) -> Result<ExplainedAnswer> {
    let problem = find_problem(&args.problem)?;
    let (test, notes) = Test::of_input(problem, &args.input)?;
    Ok(ExplainedAnswer {
        answer: test.expected().into(),
        notes,
        pictures: Drawings::of(&test.pictures(context.lang()), "search")?,
    })
}
