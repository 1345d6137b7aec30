//! The game loop for one level. The solver is asked after every move that leaves its route, which
//! is how the game knows at once that a level is no longer winnable.

use std::time::Duration;

use anstyle::Style;
use anyhow::Result;
use crossterm::event::KeyCode;

use super::controls::{help, in_words, landings, move_for};
use super::hints::{HintSolver, Solvability};
use super::screen::Screen;
use super::show::{allowances, glide};
use super::viewport::Viewport;
use talchul_core::level::Level;
use talchul_core::rules::{Game, Move, Status};
use talchul_render::animation::{Recorder, Scene};
use talchul_render::art::Hazard;
use talchul_report::style::{BAD, BOLD, GOOD};
use talchul_report::text::{clipped, wrapped};
use talchul_report::{Briefing, Wording, say, tell, title};

/// How the player left a level.
#[derive(Clone, Copy, Debug)]
pub(super) struct SessionResult {
    /// The moves in the best win, and whether no route has fewer.
    pub(super) best: Option<(usize, bool)>,
    pub(super) wants_next: bool,
}

/// Plays one level until the player leaves.
pub(crate) fn play(level: &Level, words: Wording<'_>, hints: &mut HintSolver) -> Result<()> {
    Session::new(level, words, hints, false)?
        .run(&mut Screen::enter()?)
        .map(drop)
}

pub(super) struct Session<'a> {
    recorder: Recorder<'a>,
    words: Wording<'a>,
    start: Game<'a>,
    route: Vec<Move>,
    hints: &'a mut HintSolver,
    solvability: Solvability,
    /// As it was before the first move.
    at_start: Solvability,
    viewport: Viewport,
    briefing: Briefing,
    wants_hint: bool,
    wants_rules: bool,
    /// Why the last key did nothing.
    refusal: Option<String>,
    best: Option<usize>,
    has_next: bool,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        level: &'a Level,
        words: Wording<'a>,
        hints: &'a mut HintSolver,
        has_next: bool,
    ) -> Result<Self> {
        let recorder = hints.start(level)?;
        Ok(Self {
            start: recorder.game.clone(),
            recorder,
            words,
            route: Vec::new(),
            hints,
            solvability: Solvability::NotAsked,
            at_start: Solvability::NotAsked,
            viewport: Viewport::new(Hazard::of(words)),
            briefing: Briefing::of(level, words),
            wants_hint: false,
            wants_rules: false,
            refusal: None,
            best: None,
            has_next,
        })
    }

    pub(super) fn run(mut self, screen: &mut Screen) -> Result<SessionResult> {
        let settings = self.recorder.level.settings();
        loop {
            if self.solvability == Solvability::NotAsked {
                // Drawn first, in case the answer is slow.
                self.draw(screen, None)?;
                self.ask_solver();
            }
            self.draw(screen, None)?;
            // What stopped the solver may turn out to be no key at all.
            let is_asked = self.solvability != Solvability::NotAsked;
            let timeout = if is_asked {
                Duration::MAX
            } else {
                Duration::ZERO
            };
            let Some(key) = screen.key(timeout)? else {
                continue;
            };
            let wants_next = key == KeyCode::Enter && self.recorder.game.status() == Status::Won;
            (self.refusal, self.wants_hint) = (None, matches!(key, KeyCode::Char('h' | '?')));
            self.wants_rules = key == KeyCode::Char('i') && !self.wants_rules;
            match (move_for(key, settings), key) {
                (Some(step), _) => self.step(step, screen)?,
                (_, KeyCode::Char('u') | KeyCode::Backspace) => {
                    self.go_back(self.route.len().saturating_sub(1))?;
                }
                (_, KeyCode::Char('r')) => self.go_back(0)?,
                _ if wants_next || matches!(key, KeyCode::Char('q') | KeyCode::Esc) => {
                    let best = self.best.map(|best| (best, Some(best) == self.fewest()));
                    return Ok(SessionResult { best, wants_next });
                }
                _ => {}
            }
        }
    }

    fn step(&mut self, step: Move, screen: &mut Screen) -> Result<()> {
        if self.recorder.game.status() != Status::Playing {
            return Ok(());
        }
        let mut scene = self.recorder.scene.clone();
        let frame = match self.recorder.play(step) {
            Ok(frame) => frame,
            Err(why) => {
                self.refusal = Some(self.words.rebuff(why));
                return Ok(());
            }
        };
        self.route.push(step);
        if self.recorder.game.status() == Status::Won {
            self.best = Some(self.route.len().min(self.best.unwrap_or(usize::MAX)));
        }
        let still_holds = match &mut self.solvability {
            Solvability::Winnable(rest) => rest.pop() == Some(step),
            solvability => *solvability == Solvability::Doomed,
        };
        if !still_holds {
            self.solvability = Solvability::NotAsked;
        }
        glide(&mut scene, &frame, |scene| self.draw(screen, Some(scene)))
    }

    fn go_back(&mut self, moves: usize) -> Result<()> {
        self.route.truncate(moves);
        self.recorder = self.hints.start(self.recorder.level)?;
        self.route.retain(|&step| self.recorder.play(step).is_ok());
        self.solvability = if moves == 0 {
            self.at_start.clone()
        } else {
            Solvability::NotAsked
        };
        Ok(())
    }

    fn ask_solver(&mut self) {
        if self.at_start == Solvability::NotAsked {
            self.at_start = self.hints.solvability(&self.start);
        }
        self.solvability = match &self.at_start {
            first if self.route.is_empty() || *first == Solvability::Doomed => first.clone(),
            _ => self.hints.solvability(&self.recorder.game),
        };
    }

    fn fewest(&self) -> Option<usize> {
        if let Solvability::Winnable(route) = &self.at_start {
            Some(route.len())
        } else {
            None
        }
    }

    /// Draws the game, or a scene on the way to it.
    fn draw(&mut self, screen: &mut Screen, passing: Option<&Scene>) -> Result<()> {
        let (level, (columns, height)) = (self.recorder.level, Screen::size());
        let columns = columns.saturating_sub(2);
        let title = clipped(
            title(level, self.words.lang)
                .as_deref()
                .unwrap_or("talchul"),
            columns,
        );
        let mut lines = vec![format!("{BOLD}{title}{BOLD:#}"), self.score()];
        let (style, message) = if passing.is_some() {
            Default::default()
        } else {
            self.message()
        };
        let mut below = wrapped(&message, columns);
        below.resize(below.len().max(2), String::new());
        for line in &mut below {
            *line = format!("{style}{line}{style:#}");
        }
        below.extend(help(level.settings(), self.words.lang));
        self.viewport.landings = if passing.is_some() {
            Vec::new()
        } else {
            landings(&self.recorder.game)
        };
        let room = height.saturating_sub(lines.len() + below.len());
        if self.wants_rules && room < 2 {
            // The rules of a level with many mechanics need the whole of a small window.
            return Ok(screen.draw(below)?);
        }
        lines.extend(
            self.viewport
                .within(passing.unwrap_or(&self.recorder.scene), columns, room),
        );
        lines.extend(below);
        Ok(screen.draw(lines)?)
    }

    fn score(&self) -> String {
        let (game, words) = (&self.recorder.game, self.words);
        let (level, moves, none) = (game.level(), game.moves(), say!(words.lang, "none", "없음"));
        let fewest = match &self.at_start {
            Solvability::Winnable(route) => route.len().to_string(),
            Solvability::Doomed => none.clone(),
            Solvability::NotAsked | Solvability::TooHard => "?".into(),
        };
        let mut parts = vec![say!(
            words.lang,
            "Moves: {moves}   Fewest: {fewest}",
            "이동: {moves}   최소: {fewest}"
        )];
        parts.extend(
            level
                .settings()
                .limit
                .map(|limit| say!(words.lang, "Limit: {limit}", "제한: {limit}")),
        );
        parts.extend(allowances(&self.recorder.scene, words.lang));
        if !level.map().keys().is_empty() {
            let held = if game.keys().is_empty() {
                none
            } else {
                game.keys().to_string()
            };
            parts.push(tell!(words, "{Keys}: {held}", "{key}: {held}", held));
        }
        parts.join("   ")
    }

    /// The message under the board.
    fn message(&self) -> (Style, String) {
        let (game, words, lang) = (&self.recorder.game, self.words, self.words.lang);
        let Briefing {
            goal, rules, tip, ..
        } = &self.briefing;
        let way_back = say!(
            lang,
            "Press u to undo, or r to restart.",
            "u: 되돌리기, r: 처음부터"
        );
        match (game.status(), &self.solvability) {
            _ if self.wants_rules => (Style::new(), format!("{} {goal}", rules.join(" "))),
            _ if game.level().decided().is_some() => (BOLD, words.decided(game.level())),
            (Status::Won, _) => {
                let (en, ko) = if self.has_next {
                    ("for the next level", "다음 레벨")
                } else {
                    ("to leave", "나가기")
                };
                let won = words.win(game.moves(), self.fewest());
                (
                    GOOD,
                    say!(
                        lang,
                        "{won} Press Enter {en}, or r to restart.",
                        "{won} Enter: {ko}, r: 처음부터"
                    ),
                )
            }
            (Status::Lost(loss), _) => (BAD, format!("{} {way_back}", words.defeat(loss))),
            _ if self.at_start == Solvability::Doomed => (BAD, words.doom(true)),
            (_, Solvability::Doomed) => (BAD, format!("{} {way_back}", words.doom(false))),
            (_, Solvability::Winnable(rest)) if self.wants_hint => {
                let step = rest
                    .last()
                    .map(|&step| in_words(step, words))
                    .unwrap_or_default();
                (BOLD, words.hint(&step, rest.len()))
            }
            (_, Solvability::NotAsked) if self.wants_hint => {
                (BOLD, say!(lang, "Thinking...", "생각하는 중..."))
            }
            (_, Solvability::TooHard) if self.wants_hint => (
                BOLD,
                say!(
                    lang,
                    "No hint: the solver gave up. Raise --max-memory or --timeout.",
                    "탐색을 포기해서 힌트가 없습니다. --max-memory나 --timeout을 늘려 보세요."
                ),
            ),
            _ => {
                let lead = || {
                    tip.as_ref()
                        .map_or(goal.clone(), |tip| format!("{goal} {tip}"))
                };
                (Style::new(), self.refusal.clone().unwrap_or_else(lead))
            }
        }
    }
}
