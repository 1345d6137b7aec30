//! The analyses of many levels as a table, a row each.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::Report;
use super::findings::{doomed_share, joined};
use crate::style::{BAD, BOLD, CAUTION};
use crate::text::{clipped, padded};
use crate::{Lang, Wording, say};
use talchul_core::base::budget::Metered;
use talchul_core::solve::Outcome;

const HEADINGS: [&str; 6] = ["   size", "moves", "routes", "slack", "dead end", "doomed"];
const TITLE_WIDTH: usize = 18;

/// The layout, which is fixed before the first row so that each can be printed as it comes. It is
/// displayed as the headings.
#[derive(Clone, Copy, Debug)]
pub struct Table {
    name_width: usize,
    has_titles: bool,
}

impl Table {
    /// A table with room for the longest of `names`.
    pub fn new(names: impl IntoIterator<Item = String>, has_titles: bool) -> Self {
        let name_width = names
            .into_iter()
            .map(|name| name.width())
            .fold("level".len(), usize::max);
        Self {
            name_width,
            has_titles,
        }
    }

    fn line(self, name: &str, title: &str, figures: [&str; 6], notes: &str) -> String {
        let mut line = padded(name, self.name_width + 2);
        if self.has_titles {
            line += &padded(&clipped(title, TITLE_WIDTH), TITLE_WIDTH + 2);
        }
        for (figure, heading) in figures.iter().zip(HEADINGS) {
            line.extend([&format!("{figure:>0$}", heading.len()), "  "]);
        }
        (line + notes).trim_end().into()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{BOLD}{}{BOLD:#}",
            self.line("level", "title", HEADINGS, "notes")
        )
    }
}

/// One level's row. A finding that gave up is `?`, and one that does not apply is `-`.
pub struct Row<'a> {
    pub table: Table,
    pub name: &'a str,
    pub report: &'a Report<'a>,
}

impl Row<'_> {
    /// The findings in the order of [`HEADINGS`].
    #[must_use]
    pub fn figures(report: &Report<'_>, lang: Lang) -> [String; 6] {
        let &Report {
            level, analysis, ..
        } = report;
        let moves = analysis
            .outcome()
            .clone()
            .into_result()
            .map_err(|why| why.shortage);
        let if_won = |finding: Metered<String>| match moves {
            Ok(None) => Ok("-".into()),
            _ => finding,
        };
        let none = || say!(lang, "none", "없음");
        let routes = |routes| {
            if routes > 99_999 {
                ">99999".into()
            } else {
                format!("{routes}")
            }
        };
        let findings = [
            Ok(format!("{}x{}", level.rows(), level.cols())),
            moves
                .clone()
                .map(|route| route.map_or(none(), |it| it.len().to_string())),
            if_won(analysis.shortest_routes().map(routes)),
            if_won(
                analysis
                    .slack()
                    .map(|slack| slack.map_or(say!(lang, "any", "무한"), |it| it.to_string())),
            ),
            if_won(analysis.dead_end().map(|route| {
                route
                    .map(|route| route.len())
                    .map_or(none(), |moves| say!(lang, "after {moves}", "{moves}번 뒤"))
            })),
            analysis.survey().map(doomed_share),
        ];
        findings.map(|finding| finding.unwrap_or("?".into()))
    }
}

impl fmt::Display for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Report {
            level,
            analysis,
            broken,
            problem,
            cause,
            ..
        } = self.report;
        let mut notes = Vec::new();
        if !broken.is_empty() {
            notes.push(format!("{BAD}breaks {}{BAD:#}", joined(broken, ", ")));
        }
        match (analysis.outcome(), analysis.unused().as_deref()) {
            (Outcome::Unsolvable, _) => {
                let why = analysis.obstacles().first().map(|why| format!(": {why}"));
                notes.push(format!("{BAD}unsolvable{BAD:#}{}", why.unwrap_or_default()));
            }
            (_, Ok(unused @ [_, ..])) => notes.push(format!("unused: {}", joined(unused, ", "))),
            _ => {}
        }
        notes.extend(
            analysis
                .shortage()
                .map(|it| format!("{CAUTION}gave up{CAUTION:#}: {}", cause(it))),
        );
        let (figures, notes) = (Self::figures(self.report, Lang::En), notes.join("; "));
        let line = self.table.line(
            self.name,
            level.title().unwrap_or_default(),
            figures.each_ref().map(String::as_str),
            &Wording::english(problem).apply(&notes),
        );
        writeln!(f, "{line}")
    }
}
