//! An analysis as text: a line for each finding, and the dead end drawn on the map.

use std::fmt::{self, Display, Formatter};

use super::{Report, danger};
use crate::style::CAUTION;
use crate::{Diagram, Lang, gave_up};
use talchul_core::analyze::edit;
use talchul_core::level::text::counted;
use talchul_core::{Game, Move, Outcome, Pos, Survey};

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let &Self {
            analysis, cause, ..
        } = self;
        if let Outcome::GaveUp(why) = analysis.outcome() {
            return writeln!(f, "{CAUTION}{}{CAUTION:#}", gave_up(*why, cause));
        }
        for (label, finding) in self.findings(Lang::En) {
            writeln!(f, "{label:<17}{finding}")?;
        }
        if let Some(survey) = analysis.survey().ok().filter(|_| self.maps_danger) {
            danger::draw(f, self.level, &survey.danger())?;
        } else if let Ok(Some(route)) = analysis.dead_end() {
            self.draw(f, route)?;
        }
        analysis
            .survey()
            .ok()
            .filter(|_| self.lists_positions)
            .map_or(Ok(()), |it| list(it, f))
    }
}

impl Report<'_> {
    /// The way into the dead end, with brackets where it leaves the hero.
    fn draw(&self, f: &mut Formatter<'_>, route: &[Move]) -> fmt::Result {
        if route.is_empty() || !Diagram::new(self.level, route).fits() {
            return Ok(());
        }
        let level = edit::unlimited(self.level);
        let (mut game, mut diagram) = (Game::new(&level), Diagram::new(&level, route));
        if let (Ok(_), Some(&hero)) = (game.play_all(route), game.heroes().first()) {
            diagram = diagram.marked(hero);
        }
        if let Some(problem) = self.problem {
            diagram = diagram.with_legend(&problem.legend);
        }
        write!(
            f,
            "\nFrom the cell in brackets there is no way to win:\n\n{diagram}"
        )
    }
}

/// A line for each position. Cells are `row,column`, counted from 1.
fn list(survey: &Survey<'_>, out: &mut Formatter<'_>) -> fmt::Result {
    let cells = |places: &[Pos], symbol| {
        let cell = |at: &Pos| format!("{symbol}{},{}", at.row() + 1, at.col() + 1);
        places.iter().map(cell).collect::<Vec<_>>()
    };
    writeln!(out, "\nto win  turn  keys    pieces (row,column)")?;
    for standing in survey.positions() {
        let to_win = standing
            .moves_to_win()
            .map_or("doomed".into(), |moves| moves.to_string());
        let keys = if standing.keys().is_empty() {
            "-".into()
        } else {
            standing.keys().to_string()
        };
        let pieces = [cells(standing.heroes(), '@'), cells(standing.decoys(), '&')]
            .concat()
            .join(" ");
        let left = [
            (standing.climbs_left(), "climb"),
            (standing.jumps_left(), "jump"),
        ];
        let left = left.map(|(left, noun)| {
            (left > 0).then(|| format!(", {} left", counted(left.into(), noun)))
        });
        let left: String = left.into_iter().flatten().collect();
        writeln!(
            out,
            "{to_win:>6}  {:>4}  {keys:<6}  {pieces}{left}",
            standing.turn()
        )?;
    }
    Ok(())
}
