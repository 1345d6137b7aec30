//! An analysis as text: a line for each finding, and the dead end drawn on the map.

use std::fmt::{self, Display, Formatter};

use super::{Report, danger};
use crate::analyze::{MOST_ROUTES, edit, has_choices};
use crate::level::text::counted;
use crate::report::style::{BAD, CAUTION, GOOD};
use crate::report::{Diagram, Wording, gave_up};
use crate::{Analysis, Game, Mechanic, Move, Obstacle, Outcome, Pos, Route, Survey};

/// A longer route is cut short. `solve` prints it whole.
const MOST_SHOWN: usize = 30;

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let &Self { analysis, cause, .. } = self;
        let (has_choices, words) = (has_choices(self.level), Wording::english(self.problem));
        let mut lines = match analysis.outcome() {
            Outcome::Solved(route) if !has_choices => {
                vec![(
                    "fewest moves",
                    format!("{GOOD}{}{GOOD:#}, and nothing to choose", route.len()),
                )]
            }
            Outcome::Solved(route) => solved(route, analysis),
            Outcome::Unsolvable => unsolvable(analysis.obstacles()),
            Outcome::GaveUp(why) => {
                return writeln!(f, "{CAUTION}{}{CAUTION:#}", gave_up(*why, cause));
            }
        };
        let least_climbs = match (analysis.least_climbs(), self.level.settings().climbs) {
            (Ok(None | Some(0)), 0) => None,
            (Ok(Some(least)), _) => Some(format!("it can be won with {}", counted(least, "climb"))),
            (Ok(None), _) => Some("no number will do".into()),
            (Err(_), 0) => Some("gave up; with --climbs 1 the search has the whole budget".into()),
            (Err(shortage), _) => Some(format!("gave up: {}", cause(shortage))),
        };
        if has_choices {
            lines.extend(least_climbs.map(|finding| ("least climbs", finding)));
            lines.extend(
                analysis.survey().ok().map(|survey| ("positions", position_counts(survey))),
            );
        } else {
            lines.push(("why", words.without_choices(self.level)));
        }
        lines.extend(analysis.id().ok().map(|id| ("id", id)));
        if let Some(shortage) = analysis.shortage() {
            let (parts, cause) = (unfinished(analysis).join(", "), cause(shortage));
            lines.push(("gave up on", format!("{CAUTION}{parts}{CAUTION:#}: {cause}")));
        }
        lines.extend(self.broken.iter().map(|check| ("breaks", format!("{BAD}{check}{BAD:#}"))));
        for (label, finding) in lines {
            writeln!(
                f,
                "{label:<17}{}",
                if has_choices { words.apply(&finding) } else { finding }
            )?;
        }
        if let Some(survey) = analysis.survey().ok().filter(|_| self.maps_danger) {
            danger::draw(f, self.level, &survey.danger())?;
        } else if let Ok(Some(route)) = analysis.dead_end() {
            self.draw(f, route)?;
        }
        analysis.survey().ok().filter(|_| self.lists_positions).map_or(Ok(()), |it| list(it, f))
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
        write!(f, "\nFrom the cell in brackets there is no way to win:\n\n{diagram}")
    }
}

fn solved(route: &Route, analysis: &Analysis<'_>) -> Vec<(&'static str, String)> {
    let routes = analysis.shortest_routes().map(|routes| {
        if routes == MOST_ROUTES { format!("at least {routes}") } else { routes.to_string() }
    });
    let slack = analysis.slack().map(|slack| match slack {
        None => "the player may wait at the start for ever".into(),
        Some(0) => "0: the player must move at once".into(),
        Some(waits) => format!("{} to spare at the start", counted(waits, "wait")),
    });
    let dead_end = analysis.dead_end().map(|route| match route {
        None => format!("{GOOD}none{GOOD:#}: the player cannot get stuck"),
        Some(route) => {
            format!(
                "{CAUTION}after {}{CAUTION:#}: {}",
                counted(route.len(), "move"),
                shortened(route)
            )
        }
    });
    let those = |matter| {
        let those = analysis.mechanics().filter(|&(_, matters)| matters == Ok(matter));
        let those: Vec<Mechanic> = those.map(|(mechanic, _)| mechanic).collect();
        (!those.is_empty()).then(|| joined(&those, ", "))
    };
    let lines = [
        ("fewest moves", Some(format!("{GOOD}{}{GOOD:#}: {}", route.len(), shortened(route)))),
        ("shortest routes", routes.ok()),
        ("slack", slack.ok()),
        ("dead end", dead_end.ok()),
        ("what matters", those(true)),
        (
            "only decoration",
            those(false).map(|unused| {
                let has_spare = unused.contains("climbs") || unused.contains("jumps");
                let effect = if has_spare { "one fewer has no effect" } else { "no effect" };
                format!("{CAUTION}{unused}{CAUTION:#} ({effect} on the fewest moves)")
            }),
        ),
    ];
    lines.into_iter().filter_map(|(label, finding)| Some((label, finding?))).collect()
}

fn unsolvable(obstacles: &[Obstacle]) -> Vec<(&'static str, String)> {
    let mut lines = vec![("fewest moves", format!("{BAD}unsolvable{BAD:#}: no route wins"))];
    lines.extend(obstacles.iter().map(|obstacle| ("why", obstacle.to_string())));
    lines
}

fn position_counts(survey: &Survey<'_>) -> String {
    match (survey.reachable(), survey.doomed()) {
        (all, 0) => format!("{all}, none of them doomed"),
        (all, doomed) if doomed == all => format!("{all}, all doomed"),
        (all, doomed) => format!("{all}, with {doomed} doomed ({})", doomed_share(survey)),
    }
}

/// In per cent, which is 0 or 100 only if it is just that.
pub(super) fn doomed_share(survey: &Survey<'_>) -> String {
    let (all, doomed) = (survey.reachable().max(1), survey.doomed());
    match (200 * doomed as u64 / all as u64).div_ceil(2) {
        0 if doomed > 0 => "<1%".into(),
        100 if doomed < all => ">99%".into(),
        percent => format!("{percent}%"),
    }
}

fn unfinished(analysis: &Analysis<'_>) -> Vec<&'static str> {
    let parts = [
        ("shortest routes", analysis.shortest_routes().is_err()),
        ("slack", analysis.slack().is_err()),
        ("dead end", analysis.dead_end().is_err()),
        ("what matters", analysis.unused().is_err()),
        ("positions", analysis.survey().is_err()),
        ("id", analysis.id().is_err()),
    ];
    let parts: Vec<_> =
        parts.into_iter().filter_map(|(part, gave_up)| gave_up.then_some(part)).collect();
    if parts.is_empty() { vec!["why it is unsolvable"] } else { parts }
}

fn shortened(route: &[Move]) -> String {
    let more = if route.len() > MOST_SHOWN { " ..." } else { "" };
    joined(&route[..route.len().min(MOST_SHOWN)], " ") + more
}

pub(super) fn joined(items: &[impl Display], gap: &str) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(gap)
}

/// A line for each position. Cells are `row,column`, counted from 1.
fn list(survey: &Survey<'_>, out: &mut Formatter<'_>) -> fmt::Result {
    let cells = |places: &[Pos], symbol| {
        let cell = |at: &Pos| format!("{symbol}{},{}", at.row() + 1, at.col() + 1);
        places.iter().map(cell).collect::<Vec<_>>()
    };
    writeln!(out, "\nto win  turn  keys    pieces (row,column)")?;
    for standing in survey.positions() {
        let to_win = standing.moves_to_win().map_or("doomed".into(), |moves| moves.to_string());
        let keys =
            if standing.keys().is_empty() { "-".into() } else { standing.keys().to_string() };
        let pieces =
            [cells(standing.heroes(), '@'), cells(standing.decoys(), '&')].concat().join(" ");
        let left = [(standing.climbs_left(), "climb"), (standing.jumps_left(), "jump")];
        let left = left.map(|(left, noun)| {
            (left > 0).then(|| format!(", {} left", counted(left.into(), noun)))
        });
        let left: String = left.into_iter().flatten().collect();
        writeln!(out, "{to_win:>6}  {:>4}  {keys:<6}  {pieces}{left}", standing.turn())?;
    }
    Ok(())
}
