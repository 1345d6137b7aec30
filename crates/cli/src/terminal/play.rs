//! The game loop for one level.
//!
//! The loop draws the position, waits for a key, and acts on it. It also keeps a shortest route
//! from the current position, and asks the solver again after each move that leaves that route. So
//! a hint is ready when the player wants it, and the game can say at once when a win has become
//! impossible.

use std::time::Duration;

use anstyle::Style;
use anyhow::Result;
use crossterm::event::KeyCode::{self, Char};
use talchul_core::level::Level;
use talchul_core::rules::{Game, Move, Status};
use talchul_render::animation::{Recorder, Scene};
use talchul_render::art::Hazard;
use talchul_report::style::{BAD, BOLD, GOOD};
use talchul_report::text::{clipped, wrapped};
use talchul_report::{Briefing, Wording, say, tell, title};

use super::ITEM_GAP;
use super::controls::{describe_move, help, landings, move_for};
use super::hints::{HintSolver, Solvability};
use super::screen::Screen;
use super::show::{animate_move, climbs_and_jumps_left};
use super::viewport::Viewport;
use crate::host::print::painted;

/// The lines that are kept for the message even if it is shorter, so that the board does not move.
const MIN_MESSAGE_LINES: usize = 2;
/// The fewest lines in which any of the board can be shown.
const MIN_BOARD_LINES: usize = 2;

/// A player's win with the fewest moves. A win with fewer moves compares as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BestWin {
    pub(super) moves: usize,
    /// Whether the solver has shown that no route has fewer moves.
    pub(super) is_shortest: bool,
}

/// How the player left a level.
#[derive(Clone, Copy, Debug)]
pub(super) struct SessionResult {
    pub(super) best_win: Option<BestWin>,
    /// Whether the player has won and asked for the next level.
    pub(super) wants_next: bool,
}

/// Plays one level until the player leaves.
pub(crate) fn play(level: &Level, words: Wording<'_>, hints: &mut HintSolver) -> Result<()> {
    let has_next = false;
    let session = Session::new(level, words, hints, has_next)?;
    session.run(&mut Screen::enter()?)?;
    Ok(())
}

/// One visit to a level, which may include many undos and restarts.
pub(super) struct Session<'a> {
    /// The current position, and the scene that shows it.
    recorder: Recorder<'a>,
    /// The position before the first move.
    start: Game<'a>,
    /// The moves that lead from `start` to the current position.
    route: Vec<Move>,
    /// The number of moves in the shortest win of this visit.
    best_moves: Option<usize>,
    /// Whether the menu has a level after this one.
    has_next: bool,

    hints: &'a mut HintSolver,
    /// What is known about the current position.
    solvability: Solvability,
    /// What is known about `start`.
    start_solvability: Solvability,

    /// The language of the messages, and the problem whose terms they use.
    words: Wording<'a>,
    viewport: Viewport,
    /// The texts that explain the level's goal and rules.
    briefing: Briefing,
    /// Whether the last key asked for a hint.
    wants_hint: bool,
    /// Whether the last key asked for the rules.
    wants_rules: bool,
    /// The reason why the last key's move was illegal, if it was.
    illegal_move_reason: Option<String>,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        level: &'a Level,
        words: Wording<'a>,
        hints: &'a mut HintSolver,
        has_next: bool,
    ) -> Result<Self> {
        let recorder = hints.start_game(level)?;
        Ok(Self {
            start: recorder.game.clone(),
            recorder,
            route: Vec::new(),
            best_moves: None,
            has_next,
            hints,
            solvability: Solvability::Unknown,
            start_solvability: Solvability::Unknown,
            words,
            viewport: Viewport::new(Hazard::of(words)),
            briefing: Briefing::of(level, words),
            wants_hint: false,
            wants_rules: false,
            illegal_move_reason: None,
        })
    }

    /// Runs the game until the player leaves the level.
    pub(super) fn run(mut self, screen: &mut Screen) -> Result<SessionResult> {
        loop {
            if self.solvability == Solvability::Unknown {
                // Show the position first, because the solver may be slow.
                self.draw(screen, None)?;
                self.ask_solver();
            }
            self.draw(screen, None)?;

            // The input that has interrupted the solver may not be a key. If so, search again.
            let timeout = match self.solvability {
                Solvability::Unknown => Duration::ZERO,
                _ => Duration::MAX,
            };
            if let Some(key) = screen.wait_for_key(timeout)?
                && let Some(result) = self.handle_key(key, screen)?
            {
                return Ok(result);
            }
        }
    }

    /// Acts on a key. It returns the session's result if the key leaves the level.
    fn handle_key(&mut self, key: KeyCode, screen: &mut Screen) -> Result<Option<SessionResult>> {
        self.illegal_move_reason = None;
        self.wants_hint = matches!(key, Char('h' | '?'));
        self.wants_rules = key == Char('i') && !self.wants_rules;

        if let Some(step) = move_for(key, self.recorder.level.settings()) {
            self.make_move(step, screen)?;
            return Ok(None);
        }

        let wants_next = key == KeyCode::Enter && self.recorder.game.status() == Status::Won;
        if wants_next || matches!(key, Char('q') | KeyCode::Esc) {
            return Ok(Some(SessionResult {
                best_win: self.best_win(),
                wants_next,
            }));
        }

        match key {
            Char('u') | KeyCode::Backspace => self.rewind_to(self.route.len().saturating_sub(1))?,
            Char('r') => self.rewind_to(0)?,
            _ => {}
        }
        Ok(None)
    }

    /// Makes a move and animates it. If the move is illegal, this only records why.
    fn make_move(&mut self, step: Move, screen: &mut Screen) -> Result<()> {
        if self.recorder.game.status() != Status::Playing {
            return Ok(());
        }

        let mut scene = self.recorder.scene.clone();
        let frame = match self.recorder.play(step) {
            Ok(frame) => frame,
            Err(why) => {
                self.illegal_move_reason = Some(self.words.illegal_move(why));
                return Ok(());
            }
        };
        self.route.push(step);

        let moves = self.route.len();
        let is_won = self.recorder.game.status() == Status::Won;
        if is_won && self.best_moves.is_none_or(|best| moves < best) {
            self.best_moves = Some(moves);
        }

        // The stored route stays valid if the player follows it. An unwinnable position stays so.
        let is_still_known = match &mut self.solvability {
            Solvability::Winnable(rest) => rest.pop() == Some(step),
            Solvability::Unwinnable => true,
            Solvability::Unknown | Solvability::TooHard => false,
        };
        if !is_still_known {
            self.solvability = Solvability::Unknown;
        }

        animate_move(&mut scene, &frame, |scene| self.draw(screen, Some(scene)))
    }

    /// Goes back to the position after this many `moves`, by playing them again from the start.
    fn rewind_to(&mut self, moves: usize) -> Result<()> {
        self.route.truncate(moves);
        self.recorder = self.hints.start_game(self.recorder.level)?;
        for &step in &self.route {
            // This cannot fail, because the move was legal when it was first made.
            let _ = self.recorder.play(step);
        }

        self.solvability = if moves == 0 {
            self.start_solvability.clone()
        } else {
            Solvability::Unknown
        };
        Ok(())
    }

    /// Finds out whether the start and the current position can be won.
    fn ask_solver(&mut self) {
        if self.start_solvability == Solvability::Unknown {
            self.start_solvability = self.hints.solvability(&self.start);
        }

        // If the start is unwinnable, so is every position that can be reached from it.
        let is_same_as_start =
            self.route.is_empty() || self.start_solvability == Solvability::Unwinnable;
        self.solvability = if is_same_as_start {
            self.start_solvability.clone()
        } else {
            self.hints.solvability(&self.recorder.game)
        };
    }

    /// Returns the fewest moves that win the level, if the solver has found them.
    fn fewest_moves(&self) -> Option<usize> {
        match &self.start_solvability {
            Solvability::Winnable(route) => Some(route.len()),
            _ => None,
        }
    }

    fn best_win(&self) -> Option<BestWin> {
        let moves = self.best_moves?;
        Some(BestWin {
            moves,
            is_shortest: self.fewest_moves() == Some(moves),
        })
    }

    /// Draws the current position. During a move, `mid_move` is the scene to draw in its place, and
    /// the message and the jumps are left out.
    fn draw(&mut self, screen: &mut Screen, mid_move: Option<&Scene>) -> Result<()> {
        let size = Screen::size();
        let columns = size.columns_within_margins();

        let (style, message) = match mid_move {
            Some(_) => (Style::new(), String::new()),
            None => self.message(),
        };
        let header = self.header(columns);
        let footer = self.footer(style, &message, columns);

        let board_lines = size.lines.saturating_sub(header.len() + footer.len());
        if self.wants_rules && board_lines < MIN_BOARD_LINES {
            // The rules of a level with many mechanics need the whole of a small window.
            return Ok(screen.draw(footer)?);
        }

        self.viewport.landings = match mid_move {
            Some(_) => Vec::new(),
            None => landings(&self.recorder.game),
        };
        let scene = mid_move.unwrap_or(&self.recorder.scene);

        let mut lines = header;
        lines.extend(self.viewport.draw_within(scene, columns, board_lines));
        lines.extend(footer);
        Ok(screen.draw(lines)?)
    }

    /// Returns the lines above the board: the title and the status line.
    fn header(&self, columns: usize) -> Vec<String> {
        let title = title(self.recorder.level, self.words.lang);
        let title = clipped(title.as_deref().unwrap_or("talchul"), columns);
        vec![painted(BOLD, &title), self.status_line()]
    }

    /// Returns the lines under the board: the `message` in its `style`, and the help.
    fn footer(&self, style: Style, message: &str, columns: usize) -> Vec<String> {
        let mut message_lines = wrapped(message, columns);
        if message_lines.len() < MIN_MESSAGE_LINES {
            message_lines.resize(MIN_MESSAGE_LINES, String::new());
        }

        let message_lines = message_lines.iter().map(|line| painted(style, line));
        let help_lines = help(self.recorder.level.settings(), self.words.lang);
        message_lines.chain(help_lines).collect()
    }

    /// Returns the line with the moves made, the fewest moves that win and the move limit, and with
    /// the hero's remaining climbs and jumps and its keys.
    fn status_line(&self) -> String {
        let game = &self.recorder.game;
        let words = self.words;
        let none = say!(words.lang, "none", "없음");

        let moves = game.moves();
        let fewest = match &self.start_solvability {
            Solvability::Winnable(route) => route.len().to_string(),
            Solvability::Unwinnable => none.clone(),
            Solvability::Unknown | Solvability::TooHard => "?".into(),
        };
        let mut items = vec![say!(
            words.lang,
            "Moves: {moves}   Fewest: {fewest}",
            "이동: {moves}   최소: {fewest}"
        )];

        if let Some(limit) = game.level().settings().limit {
            items.push(say!(words.lang, "Limit: {limit}", "제한: {limit}"));
        }
        items.extend(climbs_and_jumps_left(&self.recorder.scene, words.lang));

        let has_keys = !game.level().map().keys().is_empty();
        if has_keys {
            let held = if game.keys().is_empty() {
                none
            } else {
                game.keys().to_string()
            };
            items.push(tell!(words, "{Keys}: {held}", "{key}: {held}", held));
        }
        items.join(ITEM_GAP)
    }

    /// Chooses the message under the board and its style. If several messages apply, the most
    /// important one is chosen.
    fn message(&self) -> (Style, String) {
        let game = &self.recorder.game;
        let Briefing {
            goal, rules, tip, ..
        } = &self.briefing;

        if self.wants_rules {
            return (Style::new(), format!("{} {goal}", rules.join(" ")));
        }
        if game.level().decided().is_some() {
            return (BOLD, self.words.decided(game.level()));
        }
        if game.status() == Status::Won {
            return (GOOD, self.win_message());
        }
        if let Some(message) = self.loss_message() {
            return (BAD, message);
        }
        if self.wants_hint {
            return (BOLD, self.hint_message());
        }

        let message = match (&self.illegal_move_reason, tip) {
            (Some(illegal_move_reason), _) => illegal_move_reason.clone(),
            (None, Some(tip)) => format!("{goal} {tip}"),
            (None, None) => goal.clone(),
        };
        (Style::new(), message)
    }

    fn win_message(&self) -> String {
        let words = self.words;
        let won = words.win(self.recorder.game.moves(), self.fewest_moves());
        if self.has_next {
            say!(
                words.lang,
                "{won} Press Enter for the next level, or r to restart.",
                "{won} Enter: 다음 레벨, r: 처음부터"
            )
        } else {
            say!(
                words.lang,
                "{won} Press Enter to leave, or r to restart.",
                "{won} Enter: 나가기, r: 처음부터"
            )
        }
    }

    /// Returns the message for a game that is lost, or that is known to be impossible to win.
    fn loss_message(&self) -> Option<String> {
        let words = self.words;
        let was_never_winnable = self.start_solvability == Solvability::Unwinnable;

        let reason = if let Status::Lost(loss) = self.recorder.game.status() {
            words.defeat(loss)
        } else if was_never_winnable {
            // Undoing or restarting would not help, so neither is offered.
            return Some(words.unwinnable(was_never_winnable));
        } else if self.solvability == Solvability::Unwinnable {
            words.unwinnable(was_never_winnable)
        } else {
            return None;
        };
        Some(say!(
            words.lang,
            "{reason} Press u to undo, or r to restart.",
            "{reason} u: 되돌리기, r: 처음부터"
        ))
    }

    /// Returns the answer to a request for a hint.
    fn hint_message(&self) -> String {
        let words = self.words;
        match &self.solvability {
            Solvability::Winnable(rest) => {
                let next_move = rest.last().map(|&step| describe_move(step, words));
                words.hint(&next_move.unwrap_or_default(), rest.len())
            }
            Solvability::Unwinnable => self.loss_message().unwrap_or_default(),
            Solvability::Unknown => say!(words.lang, "Thinking...", "생각하는 중..."),
            Solvability::TooHard => say!(
                words.lang,
                "No hint: the solver gave up. Raise --max-memory or --timeout.",
                "탐색을 포기해서 힌트가 없습니다. --max-memory나 --timeout을 늘려 보세요."
            ),
        }
    }
}
