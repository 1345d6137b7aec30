//! An animation in the terminal, or its frames one after another where there is none.

use std::time::Duration;

use anyhow::Result;
use crossterm::event::KeyCode;

use super::board::Board;
use super::capacity;
use super::screen::{Screen, is_interactive};
use crate::cli::host::print;
use crate::render::animation::{Animation, CELL, Frame, Scene};
use crate::report::style::BOLD;
use crate::report::text::clipped;

const HELP: &str = "space pause   left/right step   r again   q quit";
/// How long the first and the last frame stay.
const HOLD: Duration = Duration::from_millis(900);

pub(crate) fn show(animation: &Animation<'_>) -> Result<()> {
    let mut board = Board::new();
    let screen = if is_interactive() { Screen::borrow().ok() } else { None };
    let Some(screen) = screen else { return print_frames(animation, &board) };
    Viewer { animation, screen, board: &mut board }.run()?;

    // The screen is gone, so the last frame is left behind as a record.
    let (scene, (columns, lines)) = (animation.scene_after(animation.moves()), Screen::size());
    let mut record = Vec::from_iter(title(animation, columns));
    record.extend(board.within(&scene, columns, lines.saturating_sub(4).min(scene.rows + 1)));
    record.push(animation.summary());
    Ok(print::styled(record.join("\n") + "\n")?)
}

fn print_frames(animation: &Animation<'_>, board: &Board) -> Result<()> {
    capacity::check(capacity::frames(animation.level), animation.level, animation.moves())?;
    if let Some(title) = title(animation, usize::MAX) {
        print::styled(title + "\n\n")?;
    }
    let mut scene = animation.opening.clone();
    for moves in 0..=animation.moves() {
        let lines = board.whole(&scene);
        let lines: Vec<_> = lines.iter().map(|line| line.trim_end()).collect();
        print::styled(format!("{}\n{}\n\n", status(animation, &scene, moves), lines.join("\n")))?;
        animation.frames.get(moves).inspect(|frame| scene.finish(frame));
    }
    Ok(print::styled(animation.summary() + "\n")?)
}

fn title(animation: &Animation<'_>, columns: usize) -> Option<String> {
    animation.level.title().map(|title| format!("{BOLD}{}{BOLD:#}", clipped(title, columns)))
}

fn status(animation: &Animation<'_>, scene: &Scene, moves: usize) -> String {
    let step = match moves.checked_sub(1) {
        Some(index) => {
            format!("Move {moves} of {}: {}", animation.moves(), animation.frames[index].step)
        }
        None => "Start".into(),
    };
    if scene.keys.is_empty() { step } else { format!("{step}   Keys: {}", scene.keys) }
}

struct Viewer<'a> {
    animation: &'a Animation<'a>,
    screen: Screen,
    board: &'a mut Board,
}

impl Viewer<'_> {
    fn run(mut self) -> Result<()> {
        let animation = self.animation;
        let (mut scene, mut moves, mut is_paused) = (animation.opening.clone(), 0, false);
        loop {
            self.draw(&scene, moves)?;
            let rest = match moves {
                _ if is_paused => Duration::MAX,
                _ if moves == 0 || moves == animation.moves() => HOLD,
                _ => Duration::from_millis(animation.frames[moves - 1].millis().min(220).into()),
            };
            let key = self.screen.key(rest)?;
            let goes_on = key == Some(KeyCode::Right) || (key.is_none() && !is_paused);
            let before = moves;
            match key {
                Some(KeyCode::Char('q') | KeyCode::Esc) => return Ok(()),
                None if goes_on && moves == animation.moves() => return Ok(()),
                Some(KeyCode::Char(' ')) => is_paused = !is_paused,
                Some(KeyCode::Char('r')) => (moves, is_paused) = (0, false),
                Some(KeyCode::Right) => is_paused = true,
                Some(KeyCode::Left) => (moves, is_paused) = (moves.saturating_sub(1), true),
                Some(KeyCode::Home) => (moves, is_paused) = (0, true),
                Some(KeyCode::End) => (moves, is_paused) = (animation.moves(), true),
                _ => {}
            }
            if moves != before {
                scene = animation.scene_after(moves);
            } else if let Some(frame) = animation.frames.get(moves).filter(|_| goes_on) {
                glide(&mut scene, frame, |scene| self.draw(scene, moves))?;
                moves += 1;
            }
        }
    }

    fn draw(&mut self, scene: &Scene, moves: usize) -> Result<()> {
        let (animation, (columns, height)) = (self.animation, Screen::size());
        let columns = columns.saturating_sub(2);
        let mut lines =
            vec![title(animation, columns).unwrap_or_default(), status(animation, scene, moves)];
        lines.extend(self.board.within(scene, columns, height.saturating_sub(4)));
        let is_over = moves == animation.moves();
        lines.push(if is_over { animation.summary() } else { String::new() });
        lines.push(HELP.into());
        Ok(self.screen.draw(lines)?)
    }
}

/// Takes `scene` through `frame` a cell at a time, unless a key is waiting. It draws all but the end.
pub(super) fn glide(
    scene: &mut Scene,
    frame: &Frame,
    mut draw: impl FnMut(&Scene) -> Result<()>,
) -> Result<()> {
    let beats = frame.ticks() / CELL;
    for beat in (1..beats).take_while(|_| !Screen::has_input()) {
        scene.advance(frame, beat * CELL);
        draw(scene)?;
        std::thread::sleep(Duration::from_millis(frame.millis().into()) / 2 / beats.unsigned_abs());
    }
    scene.finish(frame);
    Ok(())
}
