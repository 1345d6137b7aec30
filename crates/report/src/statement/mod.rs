//! A problem's statement: its rules, formats and limits in words.
//!
//! No statement is written by hand. Every sentence is chosen from the fields of the problem's file,
//! so a teacher's own problem gets a statement too, and a statement cannot disagree with the judge.

mod input;
mod limits;
mod output;
mod promises;

use talchul_core::problem::Problem;
use talchul_core::solve::Solver;

use crate::document::{Document, Line, Style};
use crate::rulebook::Rulebook;
use crate::text::{padded, safe, safe_lines, wrapped};
use crate::{Lang, Wording, say};

/// The width in columns to which the sections are wrapped.
const PAGE_WIDTH: usize = 80;
/// The width of the column on the left that holds the headings of the sections.
const HEADING_WIDTH: usize = 9;

/// The statement of a problem in one language.
#[derive(Clone, Copy, Debug)]
pub struct Statement<'a> {
    /// The problem to describe.
    pub problem: &'a Problem,
    /// The language of the text.
    pub lang: Lang,
}

/// The right output for the problem's example, if it has one that can be read and solved.
pub(crate) fn example_output(problem: &Problem) -> Option<String> {
    let input = problem.example.as_ref()?;
    let levels = problem.read(input).ok()?;
    problem.output(&levels, &mut Solver::new()).ok()
}

impl<'a> Statement<'a> {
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

        if let Some(input) = &self.problem.example
            && let Some(output) = example_output(self.problem)
        {
            let as_listing = |text: &str| format!("{}\n", safe_lines(text.trim_end()));
            document.listing(
                say!(self.lang, "Example input", "예제 입력"),
                as_listing(input),
            );
            document.listing(
                say!(self.lang, "Example output", "예제 출력"),
                as_listing(&output),
            );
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
        let input = [self.layout(), self.start_and_exit(), self.promises()].concat();
        let sections = [
            (say!(lang, "Rules", "규칙"), self.rulebook().rules()),
            (say!(lang, "Goal", "목표"), vec![self.rulebook().goal()]),
            (say!(lang, "Input", "입력"), input),
            (say!(lang, "Symbols", "기호"), self.symbols()),
            (say!(lang, "Output", "출력"), self.output()),
            (say!(lang, "Limits", "제한"), self.limits()),
        ];
        sections
            .into_iter()
            .filter(|(_, sentences)| !sentences.is_empty())
            .map(|(heading, sentences)| (heading, safe(&sentences.join(" ")).into()))
    }

    fn words(self) -> Wording<'a> {
        Wording::of(self.problem, self.lang)
    }

    fn rulebook(self) -> Rulebook<'a> {
        Rulebook::of_problem(self.problem, self.lang)
    }

    /// Joins `items` as in "a, b and c".
    fn join_with_and(self, items: &[String]) -> String {
        let Some((last, others)) = items.split_last() else {
            return String::new();
        };
        if others.is_empty() {
            return last.clone();
        }
        let others = others.join(", ");
        say!(self.lang, "{others} and {last}", "{others}, {last}")
    }
}
