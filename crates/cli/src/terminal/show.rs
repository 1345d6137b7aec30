//! Shows an animation as text.
//!
//! In an interactive terminal the animation plays on a screen of its own, where keys can pause it
//! and step through it. Anywhere else, such as in a pipe, its frames are printed one after another.

use std::time::Duration;
use std::{iter, mem, thread};

use anyhow::Result;
use crossterm::event::KeyCode;
use talchul_render::animation::{Animation, CELL, Frame, RouteEnd, Scene};
use talchul_render::art::Hazard;
use talchul_report::style::BOLD;
use talchul_report::text::clipped;
use talchul_report::{Lang, say, tell};

use super::screen::{Screen, is_interactive};
use super::viewport::Viewport;
use super::{ITEM_GAP, capacity};
use crate::host::print;

/// How long the first and the last frame stay on the screen.
const DISPLAY_TIME_AT_ENDS: Duration = Duration::from_millis(900);
/// The longest time for which any other frame stays.
const MAX_DISPLAY_TIME: Duration = Duration::from_millis(220);
/// The lines that are not the board: the title, the status line, the summary and the help.
const OTHER_LINES: usize = 4;
/// Printed frames are collected until they have this many bytes, and then written at once.
const PRINT_BUFFER_BYTES: usize = 1 << 16;

/// Plays or prints `animation`.
///
/// An error from `check_time` stops the printing of frames. An interactive animation has no
/// timeout.
pub(crate) fn show(animation: &Animation<'_>, check_time: impl Fn() -> Result<()>) -> Result<()> {
    let mut viewport = Viewport::new(Hazard::of(animation.words));

    let has_route = animation.ending != RouteEnd::NoRoute;
    if has_route
        && is_interactive()
        && let Ok(screen) = Screen::enter()
    {
        let viewer = Viewer {
            animation,
            screen,
            viewport: &mut viewport,
            moves: 0,
            is_paused: false,
        };
        viewer.run()?;
        // The animation has vanished with its screen, so print its last frame on the normal screen.
        print_last_frame(animation, &mut viewport)
    } else {
        print_all_frames(animation, &viewport, check_time)
    }
}

fn print_last_frame(animation: &Animation<'_>, viewport: &mut Viewport) -> Result<()> {
    let scene = animation.scene_after(animation.moves());
    let size = Screen::size();
    // Allowing only one line more than the board has rows makes the viewport use small cells.
    let board_lines = size.lines.saturating_sub(OTHER_LINES).min(scene.rows + 1);

    let mut lines = Vec::new();
    if let Some(title) = title_line(animation, size.columns) {
        lines.push(title);
    }
    lines.extend(viewport.draw_within(&scene, size.columns, board_lines));
    lines.push(animation.summary());
    Ok(print::styled(lines.join("\n") + "\n")?)
}

fn print_all_frames(
    animation: &Animation<'_>,
    viewport: &Viewport,
    check_time: impl Fn() -> Result<()>,
) -> Result<()> {
    // If taking over the terminal has failed, the caller has checked only the limits of a screen.
    // So check the limits for printed frames here.
    let level = animation.level;
    capacity::check(capacity::printed_frames(level), level, animation.moves())?;

    let mut text = match title_line(animation, usize::MAX) {
        Some(title) => title + "\n\n",
        None => String::new(),
    };
    let mut scene = animation.opening.clone();
    for moves in 0..=animation.moves() {
        let status = status_line(animation, &scene, moves);
        let blank_line = String::new();
        let lines = iter::once(status).chain(viewport.whole(&scene));
        for line in lines.chain([blank_line]) {
            text.push_str(line.trim_end());
            text.push('\n');
            if text.len() > PRINT_BUFFER_BYTES {
                check_time()?;
                print::styled(mem::take(&mut text))?;
            }
        }

        if let Some(next_frame) = animation.frames.get(moves) {
            scene.finish(next_frame);
        }
    }
    Ok(print::styled(text + &animation.summary() + "\n")?)
}

/// Returns the level's title, if it has one, cut to this many `columns`.
fn title_line(animation: &Animation<'_>, columns: usize) -> Option<String> {
    let title = clipped(animation.level.title()?, columns);
    Some(print::painted(BOLD, &title))
}

/// Returns the line above the board, for the `scene` after this many `moves`.
fn status_line(animation: &Animation<'_>, scene: &Scene, moves: usize) -> String {
    let words = animation.words;
    let progress = if moves == 0 {
        say!(words.lang, "Start", "시작")
    } else {
        let all = animation.moves();
        let step = animation.frames[moves - 1].step;
        say!(
            words.lang,
            "Move {moves} of {all}: {step}",
            "이동 {moves}/{all}: {step}"
        )
    };

    let mut items = vec![progress];
    items.extend(climbs_and_jumps_left(scene, words.lang));
    let held = scene.keys;
    if !held.is_empty() {
        items.push(tell!(words, "{Keys}: {held}", "{key}: {held}", held));
    }
    items.join(ITEM_GAP)
}

/// Returns the items of a status line that say how many climbs and jumps are left.
pub(super) fn climbs_and_jumps_left(scene: &Scene, lang: Lang) -> impl Iterator<Item = String> {
    scene
        .limited_moves()
        .map(move |(kind, left)| format!("{}: {left}", kind.label(lang)))
}

/// An animation that is playing on a screen.
struct Viewer<'a> {
    animation: &'a Animation<'a>,
    screen: Screen,
    viewport: &'a mut Viewport,
    /// The number of moves that lead to the scene on the screen.
    moves: usize,
    is_paused: bool,
}

/// What a [`Viewer`] does after a key, or after a frame has stayed for long enough.
enum ViewerAction {
    Stay,
    /// Animate the next move, if there is one.
    Advance,
    /// Show the scene after this many moves at once.
    GoTo(usize),
    Quit,
}

impl Viewer<'_> {
    /// Plays the animation until it ends or the user quits, and then leaves the screen.
    fn run(mut self) -> Result<()> {
        let animation = self.animation;
        let mut scene = animation.opening.clone();
        loop {
            self.draw(&scene)?;
            let key = self.screen.wait_for_key(self.display_time())?;
            match self.react_to(key) {
                ViewerAction::Quit => return Ok(()),
                ViewerAction::Advance => {
                    if let Some(frame) = animation.frames.get(self.moves) {
                        animate_move(&mut scene, frame, |scene| self.draw(scene))?;
                        self.moves += 1;
                    }
                }
                ViewerAction::GoTo(moves) if moves != self.moves => {
                    // A scene may be large, so free the old one before the new one is made.
                    drop(scene);
                    scene = animation.scene_after(moves);
                    self.moves = moves;
                }
                ViewerAction::GoTo(_) | ViewerAction::Stay => {}
            }
        }
    }

    fn is_at_end(&self) -> bool {
        self.moves == self.animation.moves()
    }

    /// Returns how long the current scene stays if no key is pressed.
    fn display_time(&self) -> Duration {
        if self.is_paused {
            Duration::MAX
        } else if self.moves == 0 || self.is_at_end() {
            DISPLAY_TIME_AT_ENDS
        } else {
            let last_frame = &self.animation.frames[self.moves - 1];
            duration_of(last_frame).min(MAX_DISPLAY_TIME)
        }
    }

    /// Pauses or resumes as `key` asks, and decides what to show next. `key` is `None` if the wait
    /// ended without a key.
    fn react_to(&mut self, key: Option<KeyCode>) -> ViewerAction {
        let Some(key) = key else {
            return if self.is_paused {
                ViewerAction::Stay
            } else if self.is_at_end() {
                ViewerAction::Quit
            } else {
                ViewerAction::Advance
            };
        };

        match key {
            KeyCode::Char(' ') => self.is_paused = !self.is_paused,
            KeyCode::Char('r') => self.is_paused = false,
            KeyCode::Left | KeyCode::Right | KeyCode::Home | KeyCode::End => self.is_paused = true,
            _ => {}
        }
        match key {
            KeyCode::Char('q') | KeyCode::Esc => ViewerAction::Quit,
            KeyCode::Right => ViewerAction::Advance,
            KeyCode::Left => ViewerAction::GoTo(self.moves.saturating_sub(1)),
            KeyCode::Char('r') | KeyCode::Home => ViewerAction::GoTo(0),
            KeyCode::End => ViewerAction::GoTo(self.animation.moves()),
            _ => ViewerAction::Stay,
        }
    }

    fn draw(&mut self, scene: &Scene) -> Result<()> {
        let animation = self.animation;
        let size = Screen::size();
        let columns = size.columns_within_margins();
        let board_lines = size.lines.saturating_sub(OTHER_LINES);

        let title = title_line(animation, columns).unwrap_or_default();
        let status = status_line(animation, scene, self.moves);
        let summary = if self.is_at_end() {
            animation.summary()
        } else {
            String::new()
        };
        let help = say!(
            animation.words.lang,
            "space pause   left/right step   r again   q quit",
            "스페이스 일시 정지   ←/→ 한 번씩   r 처음부터   q 끝내기"
        );

        let mut lines = vec![title, status];
        lines.extend(self.viewport.draw_within(scene, columns, board_lines));
        lines.extend([summary, help]);
        Ok(self.screen.draw(lines)?)
    }
}

fn duration_of(frame: &Frame) -> Duration {
    Duration::from_millis(frame.millis().into())
}

/// Applies the move in `frame` to `scene`, and calls `draw` each time the pieces have moved by one
/// cell.
///
/// The caller draws the final scene. If a key is waiting, the rest of the animation is skipped.
pub(super) fn animate_move(
    scene: &mut Scene,
    frame: &Frame,
    mut draw: impl FnMut(&Scene) -> Result<()>,
) -> Result<()> {
    // The movement takes half of the frame's usual time.
    let movement = duration_of(frame) / 2;
    let cells = frame.ticks() / CELL;
    for cell in 1..cells {
        if Screen::has_input() {
            break;
        }
        scene.advance(frame, cell * CELL);
        draw(scene)?;
        thread::sleep(movement / cells.unsigned_abs());
    }
    scene.finish(frame);
    Ok(())
}
