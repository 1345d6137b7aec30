//! Counts the work of making tests, so that it is bounded and can be cancelled.
//!
//! A unit of work is about one cell or one position. The clock has no say, so a slow machine makes
//! the same tests as a fast one.

use std::ops::ControlFlow;

use talchul_core::base::budget::WORK_PER_POLL;

/// Is told every few milliseconds how many boards have been tried, and may cancel.
pub(crate) type Watcher<'a> = Box<dyn FnMut(usize) -> ControlFlow<()> + 'a>;

pub(super) struct Work<'a> {
    /// The units that the present task may still use.
    left: u64,
    /// The units since the watcher was last called.
    unreported: u64,
    boards: usize,
    watcher: Option<Watcher<'a>>,
    is_cancelled: bool,
}

impl<'a> Work<'a> {
    pub(super) fn new(units: u64) -> Self {
        Self {
            left: units,
            unreported: 0,
            boards: 0,
            watcher: None,
            is_cancelled: false,
        }
    }

    pub(super) fn set_watcher(&mut self, watcher: Watcher<'a>) {
        self.watcher = Some(watcher);
    }

    /// Begins a new task. What the last one left over is not carried on.
    pub(super) fn allow(&mut self, units: u64) {
        self.left = units;
    }

    pub(super) fn charge(&mut self, units: u64) {
        self.left = self.left.saturating_sub(units);
        self.unreported = self.unreported.saturating_add(units);
        if self.unreported < WORK_PER_POLL {
            return;
        }
        self.unreported = 0;
        if let Some(watcher) = &mut self.watcher {
            self.is_cancelled |= watcher(self.boards).is_break();
        }
    }

    /// Counts one look at a board with this number of `cells`.
    pub(super) fn charge_board(&mut self, cells: usize) {
        self.boards = self.boards.saturating_add(1);
        self.charge(cells as u64);
    }

    /// Whether the task must begin nothing more. It may still finish the board that it has.
    pub(super) fn is_spent(&self) -> bool {
        self.left == 0 || self.is_cancelled
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }
}
