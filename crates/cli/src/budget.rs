//! The flags that limit a search, and the [`Watch`] that enforces those limits.
//!
//! The limits and their messages are those of [`Budget`], which all frontends share. This file
//! adds what belongs to the command line: the clock, Ctrl-C, the line of progress, and the memory
//! that the input takes.

use std::ops::ControlFlow;
use std::time::Duration;

use clap::Args;
use talchul_core::base::budget::{GaveUp, Meter, Progress, Shortage};
use talchul_core::grid::{Case, Question, Solution};
use talchul_core::solve::DEFAULT_MAX_MEMORY;
use talchul_report::Size;
use talchul_report::budget::{Advice, Budget};

use crate::host::interrupt::{self, Deferral};
use crate::host::progress::ProgressLine;
use crate::host::units::{seconds, size};

/// The advice in the message that is shown when talchul gives up.
const ADVICE: Advice = Advice::Raise {
    max_memory: "--max-memory",
    timeout: "--timeout",
    if_system_refuses: Some("free some, or lift its limit"),
};

/// This many bytes are not counted against the budget, so that even a tiny budget can solve
/// something. Half of them are for the text of the input, and half for its level.
const UNCOUNTED_BYTES: usize = 16 << 20;

/// Work that has run for less than this has nothing worth reporting, so Ctrl-C just ends the
/// program.
const BRIEF_WORK: Duration = Duration::from_millis(50);

/// An error which means that a command gave up, and not that its input was bad.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct OverBudget(pub(crate) String);

// The flags `--max-memory` and `--timeout`. (clap would show a doc comment in the help.)
#[derive(Clone, Copy, Debug, PartialEq, Eq, Args)]
#[command(next_help_heading = "Budget")]
pub(crate) struct BudgetFlags {
    /// Give up rather than use more memory than this
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = size_or_bytes)]
    pub(crate) max_memory: Size,
    /// Give up on a level after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) timeout: Option<Duration>,
}

/// Reads a size with its unit, or a bare number of bytes. A user who meant another unit will
/// notice, because the message for giving up says what the budget was.
fn size_or_bytes(text: &str) -> Result<Size, &'static str> {
    match text.parse() {
        Ok(bytes) => Ok(Size(bytes)),
        Err(_) => size(text),
    }
}

impl Default for BudgetFlags {
    fn default() -> Self {
        Self {
            max_memory: Size(DEFAULT_MAX_MEMORY),
            timeout: None,
        }
    }
}

impl BudgetFlags {
    /// Returns the limits that these flags set.
    pub(crate) fn limits(self) -> Budget {
        Budget {
            max_memory: self.max_memory(),
            timeout: self.timeout,
            advice: ADVICE,
        }
    }

    /// Returns the memory limit in bytes.
    pub(crate) fn max_memory(self) -> usize {
        let Size(bytes) = self.max_memory;
        bytes
    }

    /// Returns the bytes that are left for a search while the input holds `input_bytes`.
    pub(crate) fn memory_left_beside(self, input_bytes: usize) -> usize {
        let counted = input_bytes.saturating_sub(UNCOUNTED_BYTES / 2);
        self.max_memory().saturating_sub(counted)
    }

    /// Returns the length of the longest text that may be read. That is half of the memory,
    /// because the text's level may need the other half.
    pub(crate) fn longest_text(self) -> usize {
        self.max_memory().saturating_add(UNCOUNTED_BYTES) / 2
    }

    /// Starts the clock for one level.
    pub(crate) fn watch(self) -> Watch {
        Watch {
            limits: self.limits(),
            line: ProgressLine::start(),
            deferral: None,
        }
    }

    /// Solves one case of a grid problem within the budget. `what` names the work, for the error if
    /// it gives up.
    pub(crate) fn solve_grid(
        self,
        question: &Question,
        case: &Case,
        what: &str,
    ) -> anyhow::Result<Solution> {
        let mut watch = self.watch();
        let mut watcher = |_| watch.check_with(|| "solving".into());
        let mut meter = Meter::new(self.max_memory(), Some(&mut watcher));
        let solution = question.solve(case, &mut meter);
        solution.map_err(|shortage| self.gave_up_on(what, shortage))
    }

    /// Says why a search stopped, how far it got, and which flag to raise.
    pub(crate) fn explain(self, gave_up: GaveUp) -> String {
        talchul_report::gave_up(gave_up, &|shortage| self.cause(shortage))
    }

    /// Returns the error for giving up on `what`, such as "the picture" or the name of a file.
    pub(crate) fn gave_up_on(self, what: &str, shortage: Shortage) -> anyhow::Error {
        OverBudget(format!("gave up on {what}: {}", self.cause(shortage))).into()
    }

    /// Says why work stopped, and which flag to raise.
    pub(crate) fn cause(self, shortage: Shortage) -> String {
        let mut limits = self.limits();
        if interrupt::requested() {
            // Ctrl-C stopped the work, so the message must not name the timeout.
            limits.timeout = None;
        }
        limits.cause(shortage)
    }
}

/// A monitor for the work on one level. It enforces the timeout, shows the line of progress, and
/// turns Ctrl-C into giving up. Drop it before printing the result.
#[derive(Debug)]
pub(crate) struct Watch {
    limits: Budget,
    line: ProgressLine,
    /// Keeps Ctrl-C from ending the program, once the work has run for longer than [`BRIEF_WORK`].
    deferral: Option<Deferral>,
}

impl Watch {
    /// Returns whether the work has run for long enough that a person would notice.
    pub(crate) fn is_long(&self) -> bool {
        self.deferral.is_some()
    }

    /// Shows a solver's progress, and decides whether the solver may continue.
    pub(crate) fn check(&mut self, progress: Progress) -> ControlFlow<()> {
        self.check_with(|| {
            let moves = progress.no_shorter_than;
            let memory = Size(progress.memory);
            format!("no route is shorter than {moves}; {memory} in use")
        })
    }

    /// Shows `message` as the progress of any other work, and decides whether it may continue.
    pub(crate) fn check_with(&mut self, message: impl FnOnce() -> String) -> ControlFlow<()> {
        let elapsed = self.line.elapsed();
        if elapsed > BRIEF_WORK {
            self.deferral.get_or_insert_with(interrupt::defer);
            self.line.update(message);
        }
        self.limits.check(elapsed, interrupt::requested())
    }
}
