//! One line of progress on standard error, for work that turns out to be long.

use std::io::{IsTerminal, stderr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use unicode_width::UnicodeWidthChar;

use super::lock;

/// Quicker work shows nothing.
const DELAY: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);

/// The line on the screen. There is one at most, however many threads are at work.
static SHOWN: Mutex<Option<String>> = Mutex::new(None);

/// Replaces the cursor's line. It is cut short, as one that wraps could not be wiped.
fn draw(line: &str) {
    // A terminal echoes Ctrl-C at the cursor, in two columns.
    let columns = terminal::size()
        .ok()
        .map(|(columns, _)| usize::from(columns));
    let mut room = columns
        .filter(|&columns| columns > 0)
        .unwrap_or(80)
        .checked_sub(3);
    let fitting = line.chars().take_while(|c| {
        room = room.and_then(|room| room.checked_sub(c.width()?));
        room.is_some()
    });
    let line = format!("\r{}", fitting.collect::<String>());
    let _ = crossterm::execute!(stderr(), Print(line), Clear(ClearType::UntilNewLine));
}

/// Appears after a second, only on a terminal, and is wiped when dropped.
#[derive(Debug)]
pub(crate) struct ProgressLine {
    start: Instant,
    next_draw: Duration,
    owns_the_line: bool,
}

impl ProgressLine {
    pub(crate) fn start() -> Self {
        Self {
            start: Instant::now(),
            next_draw: DELAY,
            owns_the_line: false,
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// Call it as often as you like: `message` runs only when the line is drawn.
    pub(crate) fn update(&mut self, message: impl FnOnce() -> String) {
        let elapsed = self.elapsed();
        if elapsed < self.next_draw {
            return;
        }
        self.next_draw = elapsed + REDRAW;
        let mut shown = lock(&SHOWN);
        self.owns_the_line |= shown.is_none() && stderr().is_terminal();
        if self.owns_the_line {
            draw(shown.insert(format!("{} s: {}", elapsed.as_secs(), message())));
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if self.owns_the_line {
            lock(&SHOWN).take().inspect(|_| draw(""));
        }
    }
}

/// Runs `print`, which must print whole lines, with the line of progress out of its way.
pub(crate) fn suspend<T>(print: impl FnOnce() -> T) -> T {
    let shown = lock(&SHOWN);
    let Some(line) = &*shown else {
        drop(shown);
        return print();
    };
    draw("");
    let printed = print();
    draw(line);
    printed
}
