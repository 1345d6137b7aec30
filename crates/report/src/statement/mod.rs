//! A problem's rules, formats and limits in words, made from the fields of its file.

mod input;
mod output;
mod promises;

use std::fmt;

use super::rulebook::Rulebook;
use super::style::BOLD;
use super::text::{padded, safe, safe_lines, wrapped};
use super::{Lang, Wording, say};
use talchul_core::problem::{Problem, Site};
use talchul_core::solve::Solver;

const WIDTH: usize = 80;
const INDENT: usize = 9;

/// It is displayed with colour codes.
#[derive(Clone, Copy, Debug)]
pub struct Statement<'a> {
    pub problem: &'a Problem,
    pub lang: Lang,
}

pub(super) fn example_output(problem: &Problem) -> Option<String> {
    problem
        .output(
            &problem.read(problem.example.as_ref()?).ok()?,
            &mut Solver::new(),
        )
        .ok()
}

impl fmt::Display for Statement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self { problem, lang } = self;
        write!(f, "{BOLD}{problem}{BOLD:#}")?;
        let other_names = [problem.aliases(), &problem.titles].concat().join(", ");
        if !other_names.is_empty() {
            write!(f, " ({})", safe(&other_names))?;
        }
        if let Some(summary) = problem.summary.get(lang) {
            write!(f, ": {}", safe(summary))?;
        }
        writeln!(f, "\n")?;
        for (name, text) in self.sections() {
            let text = wrapped(&text, WIDTH - INDENT).join(&format!("\n{:INDENT$}", ""));
            writeln!(f, "{BOLD}{}{BOLD:#}{text}", padded(&name, INDENT))?;
        }
        let Some((input, output)) = problem.example.as_ref().zip(example_output(problem)) else {
            return Ok(());
        };
        let titles = [
            say!(lang, "Example input", "예제 입력"),
            say!(lang, "Example output", "예제 출력"),
        ];
        titles
            .iter()
            .zip([input, &output])
            .try_for_each(|(title, text)| {
                writeln!(
                    f,
                    "\n{BOLD}{title}{BOLD:#}\n{}",
                    safe_lines(text.trim_end())
                )
            })
    }
}

impl<'a> Statement<'a> {
    /// Each heading, with its paragraph.
    pub fn sections(self) -> impl Iterator<Item = (String, String)> {
        let lang = self.lang;
        let sections = [
            (say!(lang, "Rules", "규칙"), self.rulebook().rules()),
            (say!(lang, "Goal", "목표"), vec![self.rulebook().goal()]),
            (
                say!(lang, "Input", "입력"),
                [self.layout(), self.ends(), self.promises()].concat(),
            ),
            (say!(lang, "Symbols", "기호"), self.symbols()),
            (say!(lang, "Output", "출력"), self.output()),
            (say!(lang, "Limits", "제한"), self.limits()),
        ];
        sections
            .into_iter()
            .filter(|(_, sentences)| !sentences.is_empty())
            .map(|(name, sentences)| (name, safe(&sentences.join(" ")).into()))
    }

    fn words(self) -> Wording<'a> {
        Wording::of(self.problem, self.lang)
    }

    fn rulebook(self) -> Rulebook<'a> {
        Rulebook::of_problem(self.problem, self.lang)
    }

    /// `items` as "a, b and c".
    fn all_of(self, items: &[String]) -> String {
        let Some((last, others)) = items.split_last() else {
            return String::new();
        };
        if others.is_empty() {
            return last.clone();
        }
        let others = others.join(", ");
        say!(self.lang, "{others} and {last}", "{others}, {last}")
    }

    fn limits(self) -> Vec<String> {
        let lang = self.lang;
        let Some(limits) = self.problem.limits else {
            return vec![if self.problem.as_judged().limits.is_some() {
                say!(
                    lang,
                    "None. It is judged in the form of lc-864.",
                    "없습니다. 채점은 lc-864의 형식으로 합니다."
                )
            } else {
                say!(
                    lang,
                    "None: it can be solved, but not judged.",
                    "없습니다. 풀 수는 있지만 채점할 수는 없습니다."
                )
            }];
        };
        let time = limits.time.as_secs_f64();
        let memory = limits.megabytes;
        let mut sentences = vec![if limits.same_time {
            say!(
                lang,
                "{time} s in every language, and {memory} MB for C++.",
                "모든 언어에서 {time}초, C++ 기준 {memory} MB."
            )
        } else {
            say!(
                lang,
                "{time} s and {memory} MB, for C++.",
                "C++ 기준 {time}초, {memory} MB."
            )
        }];
        let site = self.problem.function.as_ref().map(|function| function.site);
        let is_time_stated = site.and_then(Site::stated_time) == Some(limits.time);
        if limits.assumed && is_time_stated {
            sentences.push(say!(
                lang,
                "The memory is assumed, as the site does not state it.",
                "메모리는 사이트에 나와 있지 않아 가정한 값입니다."
            ));
        } else if limits.assumed {
            sentences.push(say!(
                lang,
                "These are assumed, as the site does not state them.",
                "사이트에 나와 있지 않아 가정한 값입니다."
            ));
        }
        sentences
    }
}
