//! The menu in which a player chooses among several levels. It shows the player's best win of each
//! level so far.

use std::time::Duration;

use anstyle::Style;
use anyhow::Result;
use crossterm::event::KeyCode::{self, Char};
use talchul_core::level::{Goal, Layer, Level, Motion};
use talchul_report::style::BOLD;
use talchul_report::text::{clipped, padded};
use talchul_report::{Lang, Wording, say, title};

use super::hints::HintSolver;
use super::play::{BestWin, Session};
use super::screen::Screen;
use crate::host::print::painted;

/// The lines that are not levels: the heading, the help, and a blank line beside each of them.
const OTHER_LINES: usize = 4;
/// The width of the column of titles, which includes the gap after a title.
const TITLE_COLUMN: usize = 20;
const MAX_TITLE_WIDTH: usize = TITLE_COLUMN - 2;
/// The width of the column that lists a level's mechanics.
const MECHANICS_COLUMN: usize = 26;

/// Lets the player choose and play `levels` until they quit. There must be at least one level.
pub(crate) fn run_menu(levels: &[Level], words: Wording<'_>, hints: &mut HintSolver) -> Result<()> {
    let mut screen = Screen::enter()?;
    let mut menu = Menu {
        levels,
        words,
        best_wins: vec![None; levels.len()],
        selected: 0,
    };

    let count = levels.len();
    loop {
        screen.draw(menu.lines())?;
        match screen.wait_for_key(Duration::MAX)? {
            Some(Char('q') | KeyCode::Esc) => return Ok(()),
            Some(Char('w') | KeyCode::Up) => menu.selected = (menu.selected + count - 1) % count,
            Some(Char('s') | KeyCode::Down) => menu.selected = (menu.selected + 1) % count,
            Some(Char(' ') | KeyCode::Enter) => menu.play_selected(&mut screen, hints)?,
            _ => {}
        }
    }
}

struct Menu<'a> {
    levels: &'a [Level],
    words: Wording<'a>,
    /// The player's best win of each level, if they have won it.
    best_wins: Vec<Option<BestWin>>,
    /// The index of the level that the pointer is on.
    selected: usize,
}

impl Menu<'_> {
    /// Plays the selected level, and then the following levels for as long as the player wins and
    /// asks for the next one.
    fn play_selected(&mut self, screen: &mut Screen, hints: &mut HintSolver) -> Result<()> {
        loop {
            let level = &self.levels[self.selected];
            let has_next = self.selected + 1 < self.levels.len();
            let result = Session::new(level, self.words, hints, has_next)?.run(screen)?;

            let best = &mut self.best_wins[self.selected];
            if let Some(win) = result.best_win
                && best.is_none_or(|best| win < best)
            {
                *best = Some(win);
            }

            if !(has_next && result.wants_next) {
                return Ok(());
            }
            self.selected += 1;
        }
    }

    /// Returns the lines of the menu. A long list scrolls to keep the selected level in view.
    fn lines(&self) -> Vec<String> {
        let lang = self.words.lang;
        let name = painted(BOLD, "talchul");
        let heading = say!(lang, "{name}: choose a level", "{name}: 레벨을 고르세요");
        let help = say!(
            lang,
            "up/down choose   Enter play   q quit",
            "위/아래 고르기   Enter 시작   q 끝내기"
        );

        let room = Screen::size().lines.saturating_sub(OTHER_LINES).max(1);
        let first = (self.selected + 1).saturating_sub(room);
        let visible = (first..self.levels.len()).take(room);

        let mut lines = vec![heading, String::new()];
        lines.extend(visible.map(|index| self.entry(index)));
        lines.extend([String::new(), help]);
        lines
    }

    /// Returns the line for the level with this `index`.
    fn entry(&self, index: usize) -> String {
        let level = &self.levels[index];
        let lang = self.words.lang;
        let (pointer, style) = if index == self.selected {
            ('>', BOLD.invert())
        } else {
            (' ', Style::new())
        };

        let number = index + 1;
        let title = title(level, lang).unwrap_or_default();
        let title = padded(&clipped(&title, MAX_TITLE_WIDTH), TITLE_COLUMN);
        let mechanics = mechanics(level);
        let entry = format!("{pointer} {number:2}  {title}{mechanics:MECHANICS_COLUMN$}");

        let score = match self.best_wins[index] {
            Some(win) => describe_win(win, lang),
            None => String::new(),
        };
        format!("{} {score}", painted(style, &entry))
    }
}

fn describe_win(win: BestWin, lang: Lang) -> String {
    let moves = win.moves;
    if win.is_shortest {
        say!(
            lang,
            "* won in {moves}, the fewest",
            "* {moves}번 만에 성공(최소)"
        )
    } else {
        say!(lang, "  won in {moves}", "  {moves}번 만에 성공")
    }
}

/// Lists what distinguishes `level` from a plain maze, as in `tilt, keys`.
fn mechanics(level: &Level) -> String {
    let settings = level.settings();
    let map = level.map();

    let mut names = Vec::new();
    for (name, is_used) in [
        (settings.motion.name(), settings.motion != Motion::Walk),
        ("climbs", settings.climbs > 0),
        ("jumps", settings.jumps > 0),
        ("stop", settings.goal == Goal::Stop),
        ("keys", map.has(Layer::Key)),
        ("water", map.has(Layer::Water)),
        ("blocks", map.has(Layer::Block)),
    ] {
        if is_used {
            names.push(name);
        }
    }
    names.join(", ")
}
