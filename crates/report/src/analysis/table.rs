//! The analyses of many levels as a table with one row for each.

use talchul_core::base::budget::Metered;
use talchul_core::solve::Outcome;
use unicode_width::UnicodeWidthStr;

use super::obstacles::{mechanic_names, obstacle_in_words};
use super::{AnalysisReport, doomed_share};
use crate::document::{Document, Line, Style};
use crate::text::{clipped, padded};
use crate::{Lang, Wording, say};

/// The headings of the columns of figures (numbers about a level). Each column is as wide as its
/// heading.
const FIGURE_HEADINGS: [&str; 6] = ["   size", "moves", "routes", "slack", "dead end", "doomed"];
/// The width, in terminal columns, to which a level's title is cut.
const TITLE_WIDTH: usize = 18;
/// The number of spaces between two columns.
const COLUMN_GAP: usize = 2;
/// The largest number of shortest routes that fits in its column.
const MAX_SHOWN_ROUTES: u64 = 99_999;

/// The layout of the table. It is fixed before the first row, so that each row can be printed as
/// soon as its level has been analyzed.
#[derive(Clone, Copy, Debug)]
pub struct AnalysisTable {
    name_width: usize,
    has_titles: bool,
}

impl AnalysisTable {
    /// A table with room for the longest of `names`, and with a column of titles if `has_titles`.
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

    /// The row of headings.
    pub fn headings(self) -> Document {
        let mut document = Document::new();
        let headings = self.columns("level", "title", &FIGURE_HEADINGS) + "notes";
        document.row(Line::styled(Style::Bold, headings));
        document
    }

    /// The row of the level that is called `name`.
    pub fn row(self, name: &str, report: &AnalysisReport<'_>) -> Document {
        let title = report.level.title().unwrap_or_default();
        let mut line = Line::from(self.columns(name, title, &report.figures(Lang::En)));
        for (index, note) in report.notes().into_iter().enumerate() {
            if index > 0 {
                line = line.then("; ");
            }
            line = line.then_line(note);
        }

        let mut document = Document::new();
        document.row(line.trim_end());
        document
    }

    /// All the columns before the notes, each padded to its width.
    fn columns(self, name: &str, title: &str, figures: &[impl AsRef<str>]) -> String {
        let mut text = padded(name, self.name_width + COLUMN_GAP);
        if self.has_titles {
            text += &padded(&clipped(title, TITLE_WIDTH), TITLE_WIDTH + COLUMN_GAP);
        }
        for (figure, heading) in figures.iter().zip(FIGURE_HEADINGS) {
            let width = heading.len();
            let aligned = format!("{:>width$}", figure.as_ref());
            text += &padded(&aligned, width + COLUMN_GAP);
        }
        text
    }
}

impl AnalysisReport<'_> {
    /// The level's size, fewest moves, shortest routes, slack (the turns that the player can wait
    /// at the start), moves to a dead end, and share of positions that cannot be won. A figure
    /// whose search gave up is `?`, and one that does not apply is `-`.
    pub fn figures(&self, lang: Lang) -> [String; 6] {
        let analysis = self.analysis;
        let size = format!("{}x{}", self.level.rows(), self.level.cols());
        let moves = match analysis.outcome() {
            Outcome::Solved(route) => route.len().to_string(),
            Outcome::Unsolvable => say!(lang, "none", "없음"),
            Outcome::GaveUp(_) => "?".into(),
        };
        let doomed = or_unknown(analysis.survey().map(doomed_share));
        if *analysis.outcome() == Outcome::Unsolvable {
            return [size, moves, "-".into(), "-".into(), "-".into(), doomed];
        }

        let routes = analysis.shortest_routes().map(|routes| {
            if routes > MAX_SHOWN_ROUTES {
                format!(">{MAX_SHOWN_ROUTES}")
            } else {
                routes.to_string()
            }
        });
        let slack = analysis.slack().map(|slack| match slack {
            Some(turns) => turns.to_string(),
            None => say!(lang, "any", "무한"),
        });
        let dead_end = analysis.dead_end().map(|route| match route {
            Some(route) => {
                let length = route.len();
                say!(lang, "after {length}", "{length}번 뒤")
            }
            None => say!(lang, "none", "없음"),
        });
        [
            size,
            moves,
            or_unknown(routes),
            or_unknown(slack),
            or_unknown(dead_end),
            doomed,
        ]
    }

    /// What the last column says: the things about the level that need a designer's attention.
    fn notes(&self) -> Vec<Line> {
        let analysis = self.analysis;
        let words = Wording::english(self.problem);
        let mut notes = Vec::new();

        if !self.broken.is_empty() {
            let checks: Vec<_> = self.broken.iter().map(ToString::to_string).collect();
            notes.push(Line::styled(
                Style::Bad,
                format!("breaks {}", checks.join(", ")),
            ));
        }

        if *analysis.outcome() == Outcome::Unsolvable {
            let mut note = Line::styled(Style::Bad, "unsolvable");
            if let Some(&obstacle) = analysis.obstacles().first() {
                note = note.then(": ").then(obstacle_in_words(obstacle, words));
            }
            notes.push(note);
        } else if let Ok(unused) = analysis.unused()
            && !unused.is_empty()
        {
            notes.push(format!("unused: {}", mechanic_names(&unused, words)).into());
        }

        if let Some(shortage) = analysis.shortage() {
            let gave_up = Line::styled(Style::Caution, "gave up");
            notes.push(gave_up.then(": ").then((self.cause)(shortage)));
        }
        notes
    }
}

/// The figure, or `?` if its search gave up.
fn or_unknown(figure: Metered<String>) -> String {
    figure.unwrap_or_else(|_| "?".into())
}
