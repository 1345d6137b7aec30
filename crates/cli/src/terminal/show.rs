//! An animation in the terminal, or its frames one after another where there is none.

use std::time::Duration;

use anyhow::Result;
use crossterm::event::KeyCode;

use super::capacity;
use super::screen::{Screen, is_interactive};
use super::viewport::Viewport;
use crate::host::print;
use talchul_render::animation::{Animation, CELL, Frame, RouteEnd, Scene};
use talchul_render::art::Hazard;
use talchul_report::document::Block;
use talchul_report::text::clipped;
use talchul_report::{Lang, say, tell};

/// How long the first and the last frame stay.
const HOLD: Duration = Duration::from_millis(900);

/// `check_time` may stop the printing of frames. A person who watches is given all the time.
pub(crate) fn show(animation: &Animation<'_>, check_time: impl Fn() -> Result<()>) -> Result<()> {
    let mut viewport = Viewport::new(Hazard::of(animation.words));
    let screen = if is_interactive() && animation.ending != RouteEnd::Untold {
        Screen::enter().ok()
    } else {
        None
    };
    let Some(screen) = screen else {
        return print_frames(animation, &viewport, check_time);
    };
    Viewer {
        animation,
        screen,
        viewport: &mut viewport,
    }
    .run()?;

    // The screen is gone, so the last frame is left behind as a record.
    let (scene, (columns, lines)) = (animation.scene_after(animation.moves()), Screen::size());
    let mut record = Vec::from_iter(title(animation, columns));
    record.extend(viewport.within(&scene, columns, lines.saturating_sub(4).min(scene.rows + 1)));
    record.push(animation.summary());
    Ok(print::styled(record.join("\n") + "\n")?)
}

fn print_frames(
    animation: &Animation<'_>,
    viewport: &Viewport,
    check_time: impl Fn() -> Result<()>,
) -> Result<()> {
    capacity::check(
        capacity::frames(animation.level),
        animation.level,
        animation.moves(),
    )?;
    let mut text = title(animation, usize::MAX).map_or_else(String::new, |title| title + "\n\n");
    let mut scene = animation.opening.clone();
    for moves in 0..=animation.moves() {
        let heading = status(animation, &scene, moves);
        for line in [heading]
            .into_iter()
            .chain(viewport.lines(&scene))
            .chain([String::new()])
        {
            text.extend([line.trim_end(), "\n"]);
            if text.len() > 1 << 16 {
                check_time()?;
                print::styled(std::mem::take(&mut text))?;
            }
        }
        animation
            .frames
            .get(moves)
            .inspect(|frame| scene.finish(frame));
    }
    Ok(print::styled(text + &animation.summary() + "\n")?)
}

fn title(animation: &Animation<'_>, columns: usize) -> Option<String> {
    let heading = Block::Heading(clipped(animation.level.title()?, columns));
    let mut line = print::rendered(&heading.into());
    // The callers add the line break.
    line.pop();
    Some(line)
}

fn status(animation: &Animation<'_>, scene: &Scene, moves: usize) -> String {
    let (words, all, held) = (animation.words, animation.moves(), scene.keys);
    let step = match moves
        .checked_sub(1)
        .map(|index| animation.frames[index].step)
    {
        Some(step) => say!(
            words.lang,
            "Move {moves} of {all}: {step}",
            "이동 {moves}/{all}: {step}"
        ),
        None => say!(words.lang, "Start", "시작"),
    };
    let keys = (!held.is_empty()).then(|| tell!(words, "{Keys}: {held}", "{key}: {held}", held));
    let parts: Vec<_> = [step]
        .into_iter()
        .chain(allowances(scene, words.lang))
        .chain(keys)
        .collect();
    parts.join("   ")
}

/// The climbs and the jumps that are left, for a status line.
pub(super) fn allowances(scene: &Scene, lang: Lang) -> impl Iterator<Item = String> {
    scene
        .allowances()
        .map(move |(allowance, left)| format!("{}: {left}", allowance.label(lang)))
}

struct Viewer<'a> {
    animation: &'a Animation<'a>,
    screen: Screen,
    viewport: &'a mut Viewport,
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
                drop(scene);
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
        let mut lines = vec![
            title(animation, columns).unwrap_or_default(),
            status(animation, scene, moves),
        ];
        lines.extend(
            self.viewport
                .within(scene, columns, height.saturating_sub(4)),
        );
        let is_over = moves == animation.moves();
        lines.push(if is_over {
            animation.summary()
        } else {
            String::new()
        });
        lines.push(say!(
            animation.words.lang,
            "space pause   left/right step   r again   q quit",
            "스페이스 일시 정지   ←/→ 한 번씩   r 처음부터   q 끝내기"
        ));
        Ok(self.screen.draw(lines)?)
    }
}

/// Takes `scene` through `frame` a cell at a time, unless a key is waiting. It draws all but the end.
pub(super) fn glide(
    scene: &mut Scene,
    frame: &Frame,
    mut draw: impl FnMut(&Scene) -> Result<()>,
) -> Result<()> {
    let cells = frame.ticks() / CELL;
    for cell in (1..cells).take_while(|_| !Screen::has_input()) {
        scene.advance(frame, cell * CELL);
        draw(scene)?;
        std::thread::sleep(Duration::from_millis(frame.millis().into()) / 2 / cells.unsigned_abs());
    }
    scene.finish(frame);
    Ok(())
}
