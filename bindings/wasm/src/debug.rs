//! The judges' problems: their statements, their tests, and the search on an input.

use anyhow::{Context, Result};
use serde_json::{Value, json};
use talchul::Problem;
use talchul_judge::{Suite, Test, function};
use talchul_render::Panel;
use talchul_report::problems::ProblemSummary;
use talchul_report::statement::Statement;
use talchul_report::{Lang, problems};

pub(crate) fn named(name: &str) -> Result<&'static Problem> {
    Problem::named(name).with_context(|| format!("no problem is called {name:?}"))
}

pub(crate) fn problems(lang: Lang) -> Result<Value> {
    let idea = |(idea, all): (&str, Vec<_>)| {
        let all = all
            .into_iter()
            .map(|problem| ProblemSummary::new(problem, lang));
        Ok(json!({ "idea": idea, "problems": all.collect::<Vec<_>>() }))
    };
    problems::ideas(lang).map(idea).collect()
}

pub(crate) fn statement(problem: &Problem, lang: Lang) -> Value {
    let sections: Vec<_> = Statement { problem, lang }.sections().collect();
    let example = ProblemSummary::new(problem, lang).example;
    json!({ "sections": sections, "function": function::names(problem), "example": example.map(|example| example.input) })
}

pub(crate) fn panels(panels: &[Panel<'_>], prefix: &str) -> Result<Value> {
    panels
        .iter()
        .enumerate()
        .map(|(index, panel)| Ok(panel.to_json(&format!("{prefix}{index}-"))?))
        .collect()
}

/// The answer to an input, and how the search finds it.
pub(crate) fn explain(problem: &'static Problem, input: String, lang: Lang) -> Result<Value> {
    let (levels, notes) = problem.read_with_notes(&input)?;
    let (test, notes) = (
        Test::of_levels(problem, levels, input)?,
        notes.iter().map(ToString::to_string),
    );
    Ok(
        json!({ "answer": test.expected, "notes": notes.collect::<Value>(), "panels": panels(&test.panels(lang), "search")? }),
    )
}

/// The name, the input and the answer of each fixed test.
pub(crate) fn suite(problem: &'static Problem) -> Result<Value> {
    Suite::new(problem)
        .solved()
        .map(|test| test.map(|(name, test)| json!([name, test.input, test.expected])))
        .collect()
}
