//! Playing a level. The solver is asked after every move that leaves its route, which is how the
//! game knows at once that a level is past winning.

use std::time::Duration;

use anstyle::Style;
use anyhow::Result;
use crossterm::event::KeyCode;

use super::adviser::{Adviser, Outlook};
use super::board::Board;
use super::controls::{help, in_words, move_for, tip};
use super::screen::Screen;
use super::show::glide;
use crate::level::Level;
use crate::level::text::counted;
use crate::render::animation::{Scene, Stage};
use crate::report::style::{BAD, BOLD, GOOD};
use crate::report::text::{clipped, wrapped};
use crate::rules::{Move, Status};

/// How the player left a level.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    /// The moves in the best win, and whether no route has fewer.
    pub(super) best: Option<(usize, bool)>,
    pub(super) wants_next: bool,
}

/// Plays one level until the player leaves.
pub(crate) fn play(level: &Level, adviser: &mut Adviser) -> Result<()> {
    Session::new(level, adviser, false).run(&mut Screen::borrow()?).map(drop)
}

pub(super) struct Session<'a> {
    stage: Stage<'a>,
    route: Vec<Move>,
    adviser: &'a mut Adviser,
    outlook: Outlook,
    /// The outlook before the first move.
    first_outlook: Outlook,
    board: Board,
    wants_hint: bool,
    /// Why the last key did nothing.
    refusal: Option<String>,
    best: Option<usize>,
    has_next: bool,
}

impl<'a> Session<'a> {
    pub(super) fn new(level: &'a Level, adviser: &'a mut Adviser, has_next: bool) -> Self {
        Self {
            stage: Stage::new(level),
            route: Vec::new(),
            adviser,
            outlook: Outlook::NotAsked,
            first_outlook: Outlook::NotAsked,
            board: Board::new(),
            wants_hint: false,
            refusal: None,
            best: None,
            has_next,
        }
    }

    pub(super) fn run(mut self, screen: &mut Screen) -> Result<Visit> {
        let motion = self.stage.game.level().settings().motion;
        loop {
            if self.outlook == Outlook::NotAsked {
                // Drawn first, in case the answer is slow.
                self.draw(screen, None)?;
                self.ask_solver();
            }
            self.draw(screen, None)?;
            // What stopped the solver may turn out to be no key at all.
            let is_asked = self.outlook != Outlook::NotAsked;
            let patience = if is_asked { Duration::MAX } else { Duration::ZERO };
            let Some(key) = screen.key(patience)? else { continue };
            let wants_next = key == KeyCode::Enter && self.stage.game.status() == Status::Won;
            (self.refusal, self.wants_hint) = (None, matches!(key, KeyCode::Char('h' | '?')));
            match (move_for(key, motion), key) {
                (Some(step), _) => self.step(step, screen)?,
                (_, KeyCode::Char('u') | KeyCode::Backspace) => {
                    self.go_back(self.route.len().saturating_sub(1));
                }
                (_, KeyCode::Char('r')) => self.go_back(0),
                _ if wants_next || matches!(key, KeyCode::Char('q') | KeyCode::Esc) => {
                    let best = self.best.map(|best| (best, Some(best) == self.fewest()));
                    return Ok(Visit { best, wants_next });
                }
                _ => {}
            }
        }
    }

    fn step(&mut self, step: Move, screen: &mut Screen) -> Result<()> {
        if self.stage.game.status() != Status::Playing {
            return Ok(());
        }
        let mut scene = self.stage.scene.clone();
        let frame = match self.stage.play(step) {
            Ok(frame) => frame,
            Err(why) => {
                self.refusal = Some(format!("Not that way: {why}."));
                return Ok(());
            }
        };
        self.route.push(step);
        if self.stage.game.status() == Status::Won {
            self.best = Some(self.route.len().min(self.best.unwrap_or(usize::MAX)));
        }
        let still_holds = match &mut self.outlook {
            Outlook::Winnable(rest) => rest.pop() == Some(step),
            outlook => *outlook == Outlook::Doomed,
        };
        if !still_holds {
            self.outlook = Outlook::NotAsked;
        }
        glide(&mut scene, &frame, |scene| self.draw(screen, Some(scene)))
    }

    fn go_back(&mut self, moves: usize) {
        self.route.truncate(moves);
        self.stage = Stage::new(self.stage.level);
        self.route.retain(|&step| self.stage.play(step).is_ok());
        self.outlook = if moves == 0 { self.first_outlook.clone() } else { Outlook::NotAsked };
    }

    fn ask_solver(&mut self) {
        let game = &self.stage.game;
        if self.first_outlook == Outlook::NotAsked {
            self.first_outlook =
                self.adviser.outlook(|solver, watch| solver.solve_watched(game.level(), watch));
        }
        self.outlook = match &self.first_outlook {
            first if self.route.is_empty() || *first == Outlook::Doomed => first.clone(),
            _ => self.adviser.outlook(|solver, watch| solver.solve_from_watched(game, watch)),
        };
    }

    fn fewest(&self) -> Option<usize> {
        if let Outlook::Winnable(route) = &self.first_outlook { Some(route.len()) } else { None }
    }

    /// Draws the game, or a scene on the way to it.
    fn draw(&mut self, screen: &mut Screen, passing: Option<&Scene>) -> Result<()> {
        let (level, (columns, height)) = (self.stage.level, Screen::size());
        let columns = columns.saturating_sub(2);
        let title = clipped(level.title().unwrap_or("talchul"), columns);
        let mut lines = vec![format!("{BOLD}{title}{BOLD:#}"), self.score()];
        let (style, news) = if passing.is_some() { Default::default() } else { self.news() };
        let mut below = wrapped(&news, columns);
        below.resize(below.len().max(2), String::new());
        for line in &mut below {
            *line = format!("{style}{line}{style:#}");
        }
        below.extend(help(level.settings().motion).map(String::from));
        let room = height.saturating_sub(lines.len() + below.len());
        lines.extend(self.board.within(passing.unwrap_or(&self.stage.scene), columns, room));
        lines.extend(below);
        Ok(screen.draw(lines)?)
    }

    fn score(&self) -> String {
        let (game, level) = (&self.stage.game, self.stage.game.level());
        let fewest = match &self.first_outlook {
            Outlook::Winnable(route) => route.len().to_string(),
            Outlook::Doomed => "none".into(),
            Outlook::NotAsked | Outlook::TooHard => "?".into(),
        };
        let mut parts = vec![format!("Moves: {}", game.moves()), format!("Fewest: {fewest}")];
        parts.extend(level.settings().limit.map(|limit| format!("Limit: {limit}")));
        if !level.map().keys().is_empty() {
            let keys = if game.keys().is_empty() { "none".into() } else { game.keys().to_string() };
            parts.push(format!("Keys: {keys}"));
        }
        parts.join("   ")
    }

    /// The one thing most worth saying.
    fn news(&self) -> (Style, String) {
        const WAY_BACK: &str = "Press u to undo, or r to restart.";
        let (game, moves) = (&self.stage.game, counted(self.route.len(), "move"));
        let next = if self.has_next { "for the next level" } else { "to leave" };
        match (game.status(), &self.outlook) {
            (Status::Won, _) => {
                let praise = match self.fewest() {
                    Some(fewest) if fewest < game.moves() => {
                        format!("; it can be done in {fewest}")
                    }
                    Some(_) => ", the fewest possible".into(),
                    None => String::new(),
                };
                (GOOD, format!("You won in {moves}{praise}. Press Enter {next}, or r to restart."))
            }
            (Status::Lost(loss), _) => (BAD, format!("That move loses: {loss}. {WAY_BACK}")),
            _ if self.first_outlook == Outlook::Doomed => (BAD, "This level cannot be won.".into()),
            (_, Outlook::Doomed) => (BAD, format!("The level can no longer be won. {WAY_BACK}")),
            (_, Outlook::Winnable(rest)) if self.wants_hint => {
                let (step, left) = (rest.last().map_or("", |&step| in_words(step)), rest.len());
                (BOLD, format!("Hint: {step}. From here it takes {}.", counted(left, "move")))
            }
            (_, Outlook::NotAsked) if self.wants_hint => (BOLD, "Thinking...".into()),
            (_, Outlook::TooHard) if self.wants_hint => {
                (BOLD, "No hint: the solver gave up. Raise --max-memory or --timeout.".into())
            }
            _ => (Style::new(), self.refusal.clone().unwrap_or_else(|| tip(game.level()))),
        }
    }
}
