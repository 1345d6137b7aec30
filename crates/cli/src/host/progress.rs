//! One line of progress on standard error, for work that turns out to be long.
//!
//! The line appears after a second, only on a terminal, and is erased when the work ends. The
//! screen has at most one such line, however many threads are at work.
//!
//! To erase the line, the cursor must still be on it. A terminal echoes Ctrl-C as `^C` at the
//! cursor, so the line always leaves room for that. This is why we do not use `indicatif`. It pads
//! its line to the full width, so the echo moves the cursor to the next row and the line stays on
//! the screen.

use std::io::{IsTerminal, stderr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use unicode_width::UnicodeWidthChar;

use super::lock;

/// Work that takes less time than this shows no line.
const DELAY: Duration = Duration::from_secs(1);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
/// The width to assume for a terminal that does not report its own.
const DEFAULT_COLUMNS: usize = 80;
/// The columns that are left free: two for `^C`, and one for the cursor after it.
const RESERVED_COLUMNS: usize = 3;

/// The text of the line that is on the screen, if there is one.
static SHOWN: Mutex<Option<String>> = Mutex::new(None);

/// The line of progress for one piece of work, and that work's clock. Dropping it erases the line.
#[derive(Debug)]
pub(crate) struct ProgressLine {
    start: Instant,
    /// The time since the start at which the line may next be drawn.
    next_draw: Duration,
    /// Whether the line on the screen is this one.
    is_shown: bool,
}

impl ProgressLine {
    /// Starts the clock. Nothing is drawn yet.
    pub(crate) fn start() -> Self {
        Self {
            start: Instant::now(),
            next_draw: DELAY,
            is_shown: false,
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// Redraws the line if that is due. Calling this often is cheap, because `message` is called
    /// only when the line is drawn.
    pub(crate) fn update(&mut self, message: impl FnOnce() -> String) {
        let elapsed = self.elapsed();
        if elapsed < self.next_draw {
            return;
        }
        self.next_draw = elapsed + REDRAW_INTERVAL;

        let mut shown = lock(&SHOWN);
        if shown.is_none() && stderr().is_terminal() {
            self.is_shown = true;
        }
        if self.is_shown {
            let line = format!("{} s: {}", elapsed.as_secs(), message());
            draw(&line);
            *shown = Some(line);
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if self.is_shown {
            let mut shown = lock(&SHOWN);
            draw("");
            *shown = None;
        }
    }
}

/// Erases the line of progress, calls `print`, and draws the line again. `print` must print whole
/// lines.
pub(crate) fn suspend<T>(print: impl FnOnce() -> T) -> T {
    let shown = lock(&SHOWN);
    let Some(line) = &*shown else {
        drop(shown);
        return print();
    };
    draw("");
    let result = print();
    draw(line);
    result
}

/// Replaces the row that the cursor is on with as much of `line` as fits.
fn draw(line: &str) {
    let columns = match terminal::size() {
        Ok((columns, _rows)) if columns > 0 => usize::from(columns),
        _ => DEFAULT_COLUMNS,
    };
    let fitting = truncate(line, columns.saturating_sub(RESERVED_COLUMNS));
    let text = format!("\r{fitting}");
    let _ = crossterm::execute!(stderr(), Print(text), Clear(ClearType::UntilNewLine));
}

/// Returns the start of `line` that fits into this many `columns` and has no control character.
fn truncate(line: &str, columns: usize) -> &str {
    let mut used = 0;
    for (index, character) in line.char_indices() {
        match character.width() {
            Some(width) if used + width <= columns => used += width,
            _ => return &line[..index],
        }
    }
    line
}

#[cfg(test)]
mod tests {
    use super::truncate;

    #[test]
    fn a_line_is_cut_by_its_width_on_the_screen() {
        assert_eq!(truncate("1 s: ok", 7), "1 s: ok");
        assert_eq!(truncate("1 s: 실행 중", 8), "1 s: 실");
        assert_eq!(truncate("one\ntwo", 80), "one");
    }
}
