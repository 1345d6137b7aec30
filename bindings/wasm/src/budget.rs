//! Holds one call from JavaScript to the web app's fixed [`Budget`], and reports its progress.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::Duration;

use js_sys::{Date, Function};
use talchul::{Outcome, Progress, Route, Shortage, Solver};
use talchul_report::budget::{Advice, Budget};
use talchul_report::{Lang, Size};
use wasm_bindgen::JsValue;

/// A phone closes a tab that takes much more memory than this.
const MAX_MEMORY: usize = 256 << 20;
const TIMEOUT: Duration = Duration::from_secs(30);
/// The shortest time between two reports of progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// Watches over one call. All the searches of the call share one timeout.
#[derive(Debug)]
pub(crate) struct Monitor<'a> {
    budget: Budget,
    lang: Lang,
    /// The JavaScript function that takes each line of progress.
    on_progress: &'a Function,
    start: Duration,
    last_report: Cell<Duration>,
}

impl<'a> Monitor<'a> {
    /// Starts the clock for a call.
    pub(crate) fn start(lang: Lang, on_progress: &'a Function) -> Self {
        let start = now();
        Self {
            budget: Budget {
                max_memory: MAX_MEMORY,
                timeout: Some(TIMEOUT),
                advice: Advice::UseTheCommand(lang),
            },
            lang,
            on_progress,
            start,
            last_report: Cell::new(start),
        }
    }

    /// Returns a new solver that keeps to the memory limit.
    pub(crate) fn solver(&self) -> Solver {
        self.budget.solver()
    }

    /// Reports a solver's progress, and decides whether the solver may continue.
    pub(crate) fn check(&self, progress: Progress) -> ControlFlow<()> {
        let moves = progress.no_shorter_than;
        let memory = Size(progress.memory);
        self.check_with(|| match self.lang {
            Lang::En => format!("No route is shorter than {moves}; {memory} in use"),
            Lang::Ko => format!("적어도 {moves}번은 움직여야 합니다 ({memory} 사용 중)"),
        })
    }

    /// Reports `line` as the progress of any other work, and decides whether it may continue.
    pub(crate) fn check_with(&self, line: impl FnOnce() -> String) -> ControlFlow<()> {
        let now = now();
        if now.saturating_sub(self.last_report.get()) >= PROGRESS_INTERVAL {
            self.last_report.set(now);
            let _ = self.on_progress.call1(&JsValue::NULL, &line().into());
        }

        // The page interrupts a call by ending its worker, so the call never sees an interrupt.
        let is_interrupted = false;
        self.budget
            .check(now.saturating_sub(self.start), is_interrupted)
    }

    /// Says what ran out.
    pub(crate) fn cause(&self, shortage: Shortage) -> String {
        self.budget.cause(shortage)
    }

    /// Returns the route that a search found, or `None` if it proved that there is none. It fails
    /// if the search gave up.
    pub(crate) fn route_of(&self, outcome: Outcome) -> anyhow::Result<Option<Route>> {
        outcome
            .into_result()
            .map_err(|why| self.gave_up(why.shortage))
    }

    /// Returns the error for a call that ran out of memory or time.
    fn gave_up(&self, shortage: Shortage) -> anyhow::Error {
        let gave_up = match self.lang {
            Lang::En => "Gave up",
            Lang::Ko => "탐색 포기",
        };
        anyhow::anyhow!("{gave_up}: {}.", self.cause(shortage))
    }
}

/// Reads JavaScript's clock, as the time since 1970.
#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "`Date.now()` is a whole, positive number of milliseconds"
)]
fn now() -> Duration {
    Duration::from_millis(Date::now() as u64)
}
