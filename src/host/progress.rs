//! One line of progress on standard error, for work that turns out to be long.

use std::io::{IsTerminal, stderr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// Quicker work shows nothing.
const DELAY: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);

/// The line on the screen. There is one at most, however many threads are at work.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn shown() -> MutexGuard<'static, Option<ProgressBar>> {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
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
        Self { start: Instant::now(), next_draw: DELAY, owns_the_line: false }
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
        let mut shown = shown();
        if shown.is_none() && stderr().is_terminal() {
            let style = ProgressStyle::with_template("{spinner} {wide_msg}")
                .unwrap_or_else(|_| ProgressStyle::default_spinner());
            *shown = Some(ProgressBar::new_spinner().with_style(style.tick_chars(r"|/-\ ")));
            self.owns_the_line = true;
        }
        if let Some(bar) = shown.as_ref().filter(|_| self.owns_the_line) {
            bar.set_message(format!("{} s: {}", elapsed.as_secs(), message()));
            bar.tick();
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if self.owns_the_line
            && let Some(bar) = shown().take()
        {
            bar.finish_and_clear();
        }
    }
}

/// Runs `print` with the line of progress out of its way.
pub(crate) fn suspend<T>(print: impl FnOnce() -> T) -> T {
    let bar = shown().clone();
    match bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}
