//! Counts the work of making tests, so that it is bounded and can be cancelled.
//!
//! A unit of work is about one cell or one position. No clock is read, so a slow machine makes the
//! same tests as a fast one.

use std::ops::ControlFlow;

use talchul_core::base::budget::WORK_PER_POLL;

/// A callback that gets the number of boards tried every few milliseconds, and may cancel the work.
pub(super) type BoardCountWatcher<'a> = Box<dyn FnMut(usize) -> ControlFlow<()> + 'a>;

/// A budget of work for the current task, such as making one group of tests. It also calls the
/// watcher, through which the user can cancel all tasks.
pub(super) struct WorkCounter<'a> {
    /// The units that the current task may still use.
    left: u64,
    /// The units that were used since the watcher was last called.
    unreported: u64,
    boards_tried: usize,
    watcher: Option<BoardCountWatcher<'a>>,
    is_cancelled: bool,
}

impl<'a> WorkCounter<'a> {
    /// A counter whose first task may use this number of `units`.
    pub(super) fn new(units: u64) -> Self {
        Self {
            left: units,
            unreported: 0,
            boards_tried: 0,
            watcher: None,
            is_cancelled: false,
        }
    }

    pub(super) fn set_watcher(&mut self, watcher: BoardCountWatcher<'a>) {
        self.watcher = Some(watcher);
    }

    /// Begins a new task that may use this number of `units`. What the last task had left is lost.
    pub(super) fn allow(&mut self, units: u64) {
        self.left = units;
    }

    /// Counts `units` of work, and calls the watcher if that is due.
    pub(super) fn charge(&mut self, units: u64) {
        self.left = self.left.saturating_sub(units);
        self.unreported = self.unreported.saturating_add(units);
        if self.unreported < WORK_PER_POLL {
            return;
        }

        self.unreported = 0;
        if let Some(watcher) = &mut self.watcher
            && watcher(self.boards_tried).is_break()
        {
            self.is_cancelled = true;
        }
    }

    /// Counts one pass over a board with this number of `cells`.
    pub(super) fn charge_board(&mut self, cells: usize) {
        self.boards_tried = self.boards_tried.saturating_add(1);
        self.charge(cells as u64);
    }

    /// Whether the task must begin nothing more. It may still finish the board that it is making.
    pub(super) fn is_spent(&self) -> bool {
        self.left == 0 || self.is_cancelled
    }

    /// Whether the watcher has cancelled the work. Cancelling is permanent: [`Self::allow`] does
    /// not undo it.
    pub(super) fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }
}
