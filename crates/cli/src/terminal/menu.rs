//! The menu of levels.

use std::time::Duration;

use anstyle::Style;
use anyhow::Result;
use crossterm::event::KeyCode::{self, Char};

use super::hints::HintSolver;
use super::play::Session;
use super::screen::Screen;
use talchul_core::level::{Goal, Layer, Level, Motion};
use talchul_report::style::BOLD;
use talchul_report::text::{clipped, padded};
use talchul_report::{Lang, Wording, say, title};

/// Lets the player choose and play `levels`, of which there must be some, until they quit.
pub(crate) fn run_menu(levels: &[Level], words: Wording<'_>, hints: &mut HintSolver) -> Result<()> {
    let mut screen = Screen::enter()?;
    let (mut chosen, mut scores) = (0, vec![None; levels.len()]);
    loop {
        screen.draw(lines(levels, &scores, chosen, words.lang))?;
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

fn lines(
    levels: &[Level],
    scores: &[Option<(usize, bool)>],
    chosen: usize,
    lang: Lang,
) -> Vec<String> {
    let room = Screen::size().1.saturating_sub(4).max(1);
    let mut lines = vec![
        say!(
            lang,
            "{BOLD}talchul{BOLD:#}: choose a level",
            "{BOLD}talchul{BOLD:#}: 레벨을 고르세요"
        ),
        String::new(),
    ];
    let first = (chosen + 1).saturating_sub(room);
    for (index, level) in levels.iter().enumerate().skip(first).take(room) {
        let score = match scores[index] {
            Some((moves, true)) => {
                say!(
                    lang,
                    "* won in {moves}, the fewest",
                    "* {moves}번 만에 성공(최소)"
                )
            }
            Some((moves, false)) => say!(lang, "  won in {moves}", "  {moves}번 만에 성공"),
            None => String::new(),
        };
        let (pointer, style) = if index == chosen {
            ('>', BOLD.invert())
        } else {
            (' ', Style::new())
        };
        let title = padded(&clipped(&title(level, lang).unwrap_or_default(), 18), 20);
        let entry = format!("{pointer} {:2}  {title}{:26}", index + 1, mechanics(level));
        lines.push(format!("{style}{entry}{style:#} {score}"));
    }
    lines.extend([
        String::new(),
        say!(
            lang,
            "up/down choose   Enter play   q quit",
            "위/아래 고르기   Enter 시작   q 끝내기"
        ),
    ]);
    lines
}

fn mechanics(level: &Level) -> String {
    let settings = level.settings();
    let motion = match settings.motion {
        Motion::Walk => None,
        motion => Some(motion.name()),
    };
    let layers = [
        (Layer::Key, "keys"),
        (Layer::Water, "water"),
        (Layer::Block, "blocks"),
    ];
    let held = layers
        .into_iter()
        .filter(|&(layer, _)| level.map().has(layer))
        .map(|(_, name)| name);
    let rules = [
        (settings.climbs > 0, "climbs"),
        (settings.jumps > 0, "jumps"),
        (settings.goal == Goal::Stop, "stop"),
    ];
    let rules = rules
        .into_iter()
        .filter_map(|(is_on, name)| is_on.then_some(name));
    let names: Vec<_> = motion.into_iter().chain(rules).chain(held).collect();
    names.join(", ")
}
