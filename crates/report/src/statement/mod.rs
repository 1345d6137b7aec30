//! A problem's statement: its rules, formats and limits in words.
//!
//! The sentences are chosen from the fields of the problem's file, so a teacher's own problem gets
//! a statement too, and a statement cannot disagree with the judge. Only a grid problem has
//! sentences of its own, in its file, because its rules are not those of talchul's game.

mod escape;
mod grid;
mod limits;
mod phrases;

use talchul_core::problem::AnyProblem;
use talchul_core::solve::Solver;

use crate::document::{Document, Line, Style};
use crate::text::{padded, safe, safe_lines, wrapped};
use crate::{Lang, say};
use escape::EscapeStatement;
use grid::GridStatement;

/// The width in columns to which the sections are wrapped.
const PAGE_WIDTH: usize = 80;
/// The width of the column on the left that holds the headings of the sections.
const HEADING_WIDTH: usize = 9;

/// The statement of a problem in one language.
#[derive(Clone, Copy, Debug)]
pub struct Statement<'a> {
    /// The problem to describe.
    pub problem: &'a AnyProblem,
    /// The language of the text.
    pub lang: Lang,
}

/// The right output for the problem's example, if it has one that can be read and solved.
pub(crate) fn example_output(problem: &AnyProblem) -> Option<String> {
    let input = problem.example.as_ref()?;
    match problem {
        AnyProblem::Escape(problem) => {
            let levels = problem.read(input).ok()?;
            problem.output(&levels, &mut Solver::new()).ok()
        }
        AnyProblem::Grid(problem) => problem.answer(input).ok(),
    }
}

/// The sentences of each section that depends on the kind of problem.
struct Sections {
    rules: Vec<String>,
    goal: Vec<String>,
    input: Vec<String>,
    symbols: Vec<String>,
    output: Vec<String>,
}

impl Statement<'_> {
    /// The whole statement: its title, its sections and its example.
    pub fn document(self) -> Document {
        let mut document = Document::new();
        document.paragraph(self.title());
        document.blank();

        let indented_break = format!("\n{}", " ".repeat(HEADING_WIDTH));
        for (heading, text) in self.sections() {
            let heading = padded(&heading, HEADING_WIDTH);
            let text = wrapped(&text, PAGE_WIDTH - HEADING_WIDTH).join(&indented_break);
            document.paragraph(Line::styled(Style::Bold, heading).then(text));
        }

        let as_listing = |text: &str| format!("{}\n", safe_lines(text.trim_end()));
        if let Some(input) = &self.problem.example {
            let heading = say!(self.lang, "Example input", "예제 입력");
            document.listing(heading, as_listing(input));
        }
        if let Some(output) = example_output(self.problem) {
            let heading = say!(self.lang, "Example output", "예제 출력");
            document.listing(heading, as_listing(&output));
        }
        document
    }

    /// The problem's name, its other names and its summary.
    fn title(self) -> Line {
        let problem = self.problem;
        let mut title = Line::styled(Style::Bold, problem.name());
        let other_names = [problem.aliases(), &problem.titles].concat().join(", ");
        if !other_names.is_empty() {
            title = title.then(format!(" ({})", safe(&other_names)));
        }
        if let Some(summary) = problem.summary.get(self.lang) {
            title = title.then(format!(": {}", safe(summary)));
        }
        title
    }

    /// The heading and the paragraph of each section that is not empty.
    pub fn sections(self) -> impl Iterator<Item = (String, String)> {
        let lang = self.lang;
        let own = match self.problem {
            AnyProblem::Escape(problem) => EscapeStatement { problem, lang }.sections(),
            AnyProblem::Grid(problem) => GridStatement { problem, lang }.sections(),
        };
        let sections = [
            (say!(lang, "Rules", "규칙"), own.rules),
            (say!(lang, "Goal", "목표"), own.goal),
            (say!(lang, "Input", "입력"), own.input),
            (say!(lang, "Symbols", "기호"), own.symbols),
            (say!(lang, "Output", "출력"), own.output),
            (say!(lang, "Limits", "제한"), self.limits()),
        ];
        sections
            .into_iter()
            .filter(|(_, sentences)| !sentences.is_empty())
            .map(|(heading, sentences)| (heading, safe(&sentences.join(" ")).into()))
    }
}
