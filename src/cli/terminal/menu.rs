//! The menu of levels.

use std::time::Duration;

use anstyle::Style;
use anyhow::Result;
use crossterm::event::KeyCode::{self, Char};

use super::hints::HintSolver;
use super::play::Session;
use super::screen::Screen;
use crate::level::{Goal, Layer, Level, Motion};
use crate::report::Wording;
use crate::report::style::BOLD;
use crate::report::text::clipped;

/// Lets the player choose and play `levels`, of which there must be some, until they quit.
pub(crate) fn run_menu(levels: &[Level], words: Wording<'_>, hints: &mut HintSolver) -> Result<()> {
    let mut screen = Screen::enter()?;
    let (mut chosen, mut scores) = (0, vec![None; levels.len()]);
    loop {
        screen.draw(lines(levels, &scores, chosen))?;
        match screen.key(Duration::MAX)? {
            Some(Char('q') | KeyCode::Esc) => return Ok(()),
            Some(Char('w') | KeyCode::Up) => chosen = (chosen + levels.len() - 1) % levels.len(),
            Some(Char('s') | KeyCode::Down) => chosen = (chosen + 1) % levels.len(),
            Some(Char(' ') | KeyCode::Enter) => loop {
                let has_next = chosen + 1 < levels.len();
                let result =
                    Session::new(&levels[chosen], words, hints, has_next)?.run(&mut screen)?;
                scores[chosen] = scores[chosen].into_iter().chain(result.best).min();
                if !(has_next && result.wants_next) {
                    break;
                }
                chosen += 1;
            },
            _ => {}
        }
    }
}

fn lines(levels: &[Level], scores: &[Option<(usize, bool)>], chosen: usize) -> Vec<String> {
    let room = Screen::size().1.saturating_sub(4).max(1);
    let mut lines = vec![format!("{BOLD}talchul{BOLD:#}: choose a level"), String::new()];
    let first = (chosen + 1).saturating_sub(room);
    for (index, level) in levels.iter().enumerate().skip(first).take(room) {
        let score = match scores[index] {
            Some((moves, true)) => format!("* won in {moves}, the fewest"),
            Some((moves, false)) => format!("  won in {moves}"),
            None => String::new(),
        };
        let (pointer, style) =
            if index == chosen { ('>', BOLD.invert()) } else { (' ', Style::new()) };
        let title = clipped(level.title().unwrap_or_default(), 18);
        let entry = format!("{pointer} {:2}  {title:18}  {:26}", index + 1, mechanics(level));
        lines.push(format!("{style}{entry}{style:#} {score}"));
    }
    lines.extend([String::new(), "up/down choose   Enter play   q quit".into()]);
    lines
}

fn mechanics(level: &Level) -> String {
    let settings = level.settings();
    let motion = match settings.motion {
        Motion::Walk => None,
        motion @ (Motion::King | Motion::Tilt | Motion::Knight) => Some(motion.name()),
    };
    let layers = [(Layer::Key, "keys"), (Layer::Water, "water"), (Layer::Block, "blocks")];
    let held =
        layers.into_iter().filter(|&(layer, _)| level.map().has(layer)).map(|(_, name)| name);
    let rules = [
        (settings.climbs > 0, "climbs"),
        (settings.jumps > 0, "jumps"),
        (settings.goal == Goal::Stop, "stop"),
    ];
    let rules = rules.into_iter().filter_map(|(is_on, name)| is_on.then_some(name));
    let names: Vec<_> = motion.into_iter().chain(rules).chain(held).collect();
    names.join(", ")
}
