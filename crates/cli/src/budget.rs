//! The flags that bound a search, and the watcher that holds it to them.

use std::ops::ControlFlow;
use std::time::Duration;

use clap::Args;

use crate::host::interrupt::{self, Deferral};
use crate::host::progress::ProgressLine;
use crate::host::units::{seconds, size};
use talchul_core::solve::DEFAULT_MAX_MEMORY;
use talchul_core::{GaveUp, Progress, Shortage};
use talchul_report::Size;

/// An input this small is not counted, so that even a tiny budget can solve something.
const UNCOUNTED: usize = 16 << 20;

/// An error that is giving up, and not bad input.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct OverBudget(pub(super) String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Args)]
#[command(next_help_heading = "Budget")]
pub(super) struct Budget {
    /// Give up rather than use more memory than this
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = size_or_bytes)]
    pub(super) max_memory: Size,
    /// Give up on a level after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) timeout: Option<Duration>,
}

/// A bare number is safe to take for bytes here, since giving up says what the budget was.
fn size_or_bytes(text: &str) -> Result<Size, &'static str> {
    text.parse().map(Size).or_else(|_| size(text))
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            max_memory: Size(DEFAULT_MAX_MEMORY),
            timeout: None,
        }
    }
}

impl Budget {
    /// The bytes that are left to a search, beside an input that takes `input`.
    pub(super) fn left_beside(self, input: usize) -> usize {
        self.max_memory
            .0
            .saturating_sub(input.saturating_sub(UNCOUNTED / 2))
    }

    /// The longest text that can be read: its level may take as much again.
    pub(super) fn longest_text(self) -> usize {
        self.max_memory.0.saturating_add(UNCOUNTED) / 2
    }

    /// Starts the clock for one level.
    pub(super) fn watch(self) -> Watch {
        Watch {
            timeout: self.timeout,
            line: ProgressLine::start(),
            deferral: None,
        }
    }

    /// Why a search stopped, how far it got, and which flag to raise.
    pub(super) fn explain(self, gave_up: GaveUp) -> String {
        talchul_report::gave_up(gave_up, &|shortage| self.cause(shortage))
    }

    /// The error for work on `what` that ran short.
    pub(super) fn gave_up_on(self, what: &str, shortage: Shortage) -> anyhow::Error {
        OverBudget(format!("gave up on {what}: {}", self.cause(shortage))).into()
    }

    /// Why work stopped, and which flag to raise.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn cause(self, shortage: Shortage) -> String {
        match shortage {
            Shortage::Memory => {
                format!(
                    "{} of memory was not enough; raise --max-memory",
                    self.max_memory
                )
            }
            Shortage::SystemMemory => {
                "the system refused more memory; free some, or lift its limit".into()
            }
            Shortage::Cancelled => match self.timeout {
                Some(timeout) if !interrupt::requested() => {
                    format!(
                        "{} s was not enough; raise --timeout",
                        timeout.as_secs_f64()
                    )
                }
                Some(_) | None => "the search was interrupted".into(),
            },
            _ => unreachable!("every variant has an arm above"),
        }
    }
}

/// Keeps the timeout, shows progress, and turns Ctrl-C into giving up. Drop it before printing.
#[derive(Debug)]
pub(super) struct Watch {
    timeout: Option<Duration>,
    line: ProgressLine,
    deferral: Option<Deferral>,
}

impl Watch {
    /// Whether the work has gone on for long enough that a person would notice.
    pub(super) fn is_long(&self) -> bool {
        self.deferral.is_some()
    }

    /// For a solver's watcher.
    pub(super) fn check(&mut self, progress: Progress) -> ControlFlow<()> {
        self.check_with(|| {
            let (moves, memory) = (progress.no_shorter_than, Size(progress.memory));
            format!("no route is shorter than {moves}; {memory} in use")
        })
    }

    /// For any other work, which `message` describes.
    pub(super) fn check_with(&mut self, message: impl FnOnce() -> String) -> ControlFlow<()> {
        /// Until then, Ctrl-C has nothing worth reporting.
        const BRIEF: Duration = Duration::from_millis(50);
        let elapsed = self.line.elapsed();
        if elapsed > BRIEF {
            self.deferral.get_or_insert_with(interrupt::defer);
            self.line.update(message);
        }
        if interrupt::requested() || self.timeout.is_some_and(|timeout| elapsed >= timeout) {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}
