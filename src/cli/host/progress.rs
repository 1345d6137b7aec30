//! Progress on standard error, for work that turns out to be long.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

/// Quicker work shows nothing.
const DELAY: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);

static LINES: OnceLock<MultiProgress> = OnceLock::new();

/// Appears after a second, only on a terminal, and is wiped when dropped.
#[derive(Debug)]
pub(crate) struct ProgressLine {
    start: Instant,
    next_draw: Duration,
    bar: Option<ProgressBar>,
}

impl ProgressLine {
    pub(crate) fn start() -> Self {
        Self { start: Instant::now(), next_draw: DELAY, bar: None }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// Call it as often as you like: `message` runs only when the line is drawn.
    pub(crate) fn update(&mut self, message: impl FnOnce() -> String) {
        let elapsed = self.elapsed();
        if elapsed >= self.next_draw {
            self.next_draw = elapsed + REDRAW;
            let bar = self.bar.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{wide_msg}").expect("a valid template");
                let bar = ProgressBar::no_length().with_style(style);
                LINES.get_or_init(MultiProgress::new).add(bar.with_finish(ProgressFinish::AndClear))
            });
            bar.set_message(format!("{} s: {}", elapsed.as_secs(), message()));
        }
    }
}

/// Runs `print`, which must print whole lines, with the progress out of its way.
pub(crate) fn suspend<T>(print: impl FnOnce() -> T) -> T {
    match LINES.get() {
        Some(lines) => lines.suspend(print),
        None => print(),
    }
}
