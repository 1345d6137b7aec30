//! A verified route as a document for people.

use talchul_core::level::text::counted;

use super::{PerMove, Verification};
use crate::Diagram;
use crate::document::{Document, Line, Style};

impl Verification<'_> {
    /// The verdict, the first wrong move, the fewest moves to a win after each move if that was
    /// asked for, and the route drawn on the map.
    pub fn document(&self) -> Document {
        let mut document = Document::new();
        self.add_verdict(&mut document);
        self.add_first_mistake(&mut document);
        match &self.verdict.per_move {
            Some(PerMove::Scored { to_win, .. }) => self.add_scores(&mut document, to_win),
            Some(PerMove::GaveUp { gave_up }) => {
                document.paragraph(gave_up_on("scoring the moves", gave_up));
            }
            None => {}
        }
        Diagram::new(self.level, &self.route)
            .with_legend(self.legend)
            .add_if_it_fits(&mut document);
        document
    }

    fn add_verdict(&self, document: &mut Document) {
        let verdict = &self.verdict;
        let reason = verdict.reason.as_deref().unwrap_or_default();
        if !verdict.wins {
            let failure = match verdict.failed_at {
                Some(number) => format!("fails at {}", self.numbered_move(number)),
                None => "does not win".into(),
            };
            document.paragraph(Line::styled(Style::Bad, failure).then(format!(": {reason}")));
            return;
        }

        let moves = counted(self.route.len(), "move");
        let wins = Line::styled(Style::Good, format!("wins in {moves}"));
        match verdict.shortest {
            Some(true) => document.paragraph(wins.then(", the fewest possible")),
            Some(false) => document.paragraph(wins.then(format!(", but {reason}"))),
            None => {
                document.paragraph(wins);
                document.paragraph(Line::styled(Style::Caution, reason));
            }
        }
    }

    fn add_first_mistake(&self, document: &mut Document) {
        match &self.first_mistake {
            Ok(Some(number)) => {
                let effect = if self.verdict.wins {
                    "is the first that loses time"
                } else {
                    "already left no way to win"
                };
                document.paragraph(format!("{} {effect}", self.numbered_move(*number)));
            }
            Ok(None) => {}
            Err(cause) => document.paragraph(gave_up_on("finding the first mistake", cause)),
        }
    }

    /// Adds a table of the fewest moves to a win at the start and after each move.
    fn add_scores(&self, document: &mut Document, to_win: &[Option<usize>]) {
        let spell = |moves: Option<usize>| moves.map_or("-".into(), |moves| moves.to_string());
        document.blank();
        document.row("     move  to win");
        document.row(format!("    start  {:>6}", spell(to_win[0])));

        for (number, &after) in to_win.iter().enumerate().skip(1) {
            let before = to_win[number - 1];
            let step = self.route[number - 1];
            let row = Line::from(format!("{number:>5} {step:<3}  {:>6}", spell(after)));
            document.row(match (before, after) {
                (Some(before), Some(after)) if after >= before => {
                    // A best move would have left one move fewer than before.
                    let wasted = counted(after + 1 - before, "move");
                    row.then("  ")
                        .then_styled(Style::Caution, format!("loses {wasted}"))
                }
                (Some(_), None) => row.then("  ").then_styled(Style::Bad, "loses the game"),
                _ => row,
            });
        }
    }

    /// A move of the route with its number, as in "move 4 (L)".
    fn numbered_move(&self, number: usize) -> String {
        format!("move {number} ({})", self.route[number - 1])
    }
}

fn gave_up_on(task: &str, cause: &str) -> Line {
    Line::styled(Style::Caution, format!("gave up on {task}")).then(format!(": {cause}"))
}
