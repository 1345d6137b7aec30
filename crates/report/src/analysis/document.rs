//! An analysis as a document for people: a row for each finding (one fact about the level, such as
//! its fewest moves), then a drawing of the board.

use talchul_core::analyze::{Standing, Survey, edit};
use talchul_core::level::Pos;
use talchul_core::level::text::counted;
use talchul_core::rules::{Game, Move};
use talchul_core::solve::Outcome;

use super::{AnalysisReport, LabelledFinding, danger};
use crate::document::{Block, Document, Line, Style};
use crate::{Diagram, Lang, gave_up};

/// The width of the column of labels.
const LABEL_WIDTH: usize = 17;

impl<'a> AnalysisReport<'a> {
    /// The whole report in English.
    pub fn document(&self) -> Document {
        self.blocks().collect()
    }

    /// The blocks of [`Self::document`], made one at a time. A level can have millions of
    /// positions, and a frontend that prints each block at once never holds them all.
    pub fn blocks(&self) -> Box<dyn Iterator<Item = Block> + 'a> {
        let analysis = self.analysis;
        if let Outcome::GaveUp(why) = analysis.outcome() {
            let line = Line::styled(Style::Caution, gave_up(*why, self.cause));
            return Box::new([Block::Paragraph(line)].into_iter());
        }

        let mut findings = Document::new();
        for LabelledFinding { label, text } in self.findings(Lang::En) {
            findings.row(Line::from(format!("{label:<LABEL_WIDTH$}")).then_line(text));
        }
        let mut blocks: Box<dyn Iterator<Item = Block>> = Box::new(findings.into_iter());

        if self.maps_danger
            && let Ok(survey) = analysis.survey()
        {
            blocks = Box::new(blocks.chain(danger::blocks(self.level, survey.danger())));
        } else if let Ok(Some(route)) = analysis.dead_end() {
            blocks = Box::new(blocks.chain(self.dead_end_diagram(route)));
        }

        if self.lists_positions
            && let Ok(survey) = analysis.survey()
        {
            blocks = Box::new(blocks.chain(position_table(survey)));
        }
        blocks
    }

    /// Draws on the map a `route` after which the level cannot be won, with brackets around the
    /// hero's last cell.
    fn dead_end_diagram(&self, route: &[Move]) -> Document {
        let mut document = Document::new();
        if route.is_empty() || !Diagram::new(self.level, route).fits() {
            return document;
        }

        // A limit on moves must not end the game before the route does.
        let level = edit::unlimited(self.level);
        let mut diagram = Diagram::new(&level, route);
        let mut game = Game::new(&level);
        if game.play_all(route).is_ok()
            && let Some(&hero) = game.heroes().first()
        {
            diagram = diagram.marked(hero);
        }
        if let Some(problem) = self.problem {
            diagram = diagram.with_legend(&problem.legend);
        }

        document.blank();
        document.paragraph("From the cell in brackets there is no way to win:");
        document.blank();
        document.extend(diagram.document());
        document
    }
}

/// A table with a row for each position that can be reached. The [`Survey`] is the result of the
/// search that visited them all.
fn position_table<'a>(survey: &'a Survey<'a>) -> impl Iterator<Item = Block> + 'a {
    let headings = Block::Row("to win  turn  keys    pieces (row,column)".into());
    let rows = survey
        .positions()
        .map(|position| Block::Row(position_row(&position).into()));
    [Block::Blank, headings].into_iter().chain(rows)
}

fn position_row(position: &Standing) -> String {
    let to_win = match position.moves_to_win() {
        Some(moves) => moves.to_string(),
        None => "doomed".into(),
    };
    let turn = position.turn();
    let keys = if position.keys().is_empty() {
        "-".into()
    } else {
        position.keys().to_string()
    };
    let heroes = position.heroes().iter().map(|&pos| piece_at('@', pos));
    let decoys = position.decoys().iter().map(|&pos| piece_at('&', pos));
    let pieces = heroes.chain(decoys).collect::<Vec<_>>().join(" ");

    let mut row = format!("{to_win:>6}  {turn:>4}  {keys:<6}  {pieces}");
    for (left, noun) in [
        (position.climbs_left(), "climb"),
        (position.jumps_left(), "jump"),
    ] {
        if left > 0 {
            row = format!("{row}, {} left", counted(left.into(), noun));
        }
    }
    row
}

/// A piece with its row and column counted from 1, as in `@2,5`.
fn piece_at(symbol: char, pos: Pos) -> String {
    format!("{symbol}{},{}", pos.row() + 1, pos.col() + 1)
}
