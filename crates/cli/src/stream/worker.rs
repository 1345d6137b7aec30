//! The worker threads, which share one memory budget so that their number never changes an outcome.
//!
//! Each thread searches within an equal share. A search that outgrows its share waits for the
//! others to pause, empties their solvers, and starts again with the whole.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, OnceLock};

use serde::Serialize;

use super::record::JsonRecord;
use super::writer::{BACKLOG, OrderedWriter, Output};
use crate::Exit;
use crate::budget::{Budget, Watch};
use crate::host::{interrupt, lock};
use crate::input::Loaded;
use talchul_core::base::budget::Watcher;
use talchul_core::{Level, Outcome, Progress, Shortage, Solver};
use talchul_report::solution::Solution;
use talchul_report::style::BOLD;
use talchul_report::text::safe;

pub(super) struct Solvers<'a> {
    budget: Budget,
    new_solver: &'a (dyn Fn() -> Solver + Sync),
    /// A solver for each thread, locked while it works. There are none while there is one thread.
    slots: OnceLock<Vec<Mutex<Option<Solver>>>>,
    /// Held by a thread that wants all the slots, so that no other takes its own again first.
    exclusive: Mutex<()>,
    only: Mutex<Option<Solver>>,
}

impl<'a> Solvers<'a> {
    pub(super) fn new(budget: Budget, new_solver: &'a (dyn Fn() -> Solver + Sync)) -> Self {
        Self {
            budget,
            new_solver,
            slots: OnceLock::new(),
            exclusive: Mutex::default(),
            only: Mutex::default(),
        }
    }

    pub(super) fn share_among(&self, threads: usize) {
        self.slots
            .get_or_init(|| (0..threads).map(|_| Mutex::default()).collect());
        *lock(&self.only) = None;
    }

    fn slots(&self) -> &[Mutex<Option<Solver>>] {
        self.slots
            .get()
            .map_or(std::slice::from_ref(&self.only), Vec::as_slice)
    }
}

/// A worker thread's solver and output buffer, for one batch.
pub(crate) struct Worker<'a> {
    solvers: &'a Solvers<'a>,
    slot: usize,
    solver: Option<MutexGuard<'a, Option<Solver>>>,
    writer: &'a OrderedWriter,
    batch_number: u64,
    /// The memory that the batch keeps, if it is so much that the batch must be answered alone.
    large: Option<usize>,
    pub(crate) out: Output,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        solvers: &'a Solvers<'a>,
        slot: usize,
        writer: &'a OrderedWriter,
        batch_number: u64,
        large: Option<usize>,
    ) -> Self {
        Self {
            solvers,
            slot,
            solver: None,
            writer,
            batch_number,
            large,
            out: Output::default(),
        }
    }

    pub(crate) fn solve(&mut self, level: &Level) -> Outcome {
        let shortage = |outcome: &Outcome| match outcome {
            Outcome::GaveUp(why) => Some(why.shortage),
            Outcome::Solved(_) | Outcome::Unsolvable => None,
        };
        self.search(|solver, watch| solver.solve_watched(level, watch), shortage)
            .with_waits(level)
    }

    /// Runs any search within the budget. `shortage` tells what its result ran short of.
    pub(crate) fn search<T>(
        &mut self,
        run: impl Fn(&mut Solver, Watcher<'_>) -> T,
        shortage: impl Fn(&T) -> Option<Shortage>,
    ) -> T {
        let Solvers {
            budget,
            new_solver,
            exclusive,
            ..
        } = self.solvers;
        let slots = self.solvers.slots();
        let (writer, batch_number, out) = (self.writer, self.batch_number, &mut self.out);
        let mut search = |solver: &mut Solver| {
            // Most searches end before they first report, and so never read the clock.
            let mut watch: Option<Watch> = None;
            run(solver, &mut |progress: Progress| -> ControlFlow<()> {
                let watch = watch.get_or_insert_with(|| budget.watch());
                if watch.is_long() {
                    writer.flush_if_next(batch_number, out);
                }
                watch.check(progress)
            })
        };
        if self.large.is_none() {
            let slot = self.solver.get_or_insert_with(|| {
                let _exclusive = lock(exclusive);
                lock(&slots[self.slot])
            });
            let share = budget.max_memory.0 / slots.len();
            let result = search(slot.get_or_insert_with(|| new_solver().with_max_memory(share)));
            if slots.len() == 1 || matches!(shortage(&result), None | Some(Shortage::Cancelled)) {
                return result;
            }
            **slot = None;
        }
        self.solver = None;
        let _exclusive = lock(exclusive);
        for slot in slots {
            *lock(slot) = None;
        }
        search(&mut new_solver().with_max_memory(budget.left_beside(self.large.unwrap_or(0))))
    }

    pub(crate) fn say(&mut self, text: impl Display) {
        // It fails only after Ctrl-C, when nothing more is wanted.
        let _ = write!(self, "{text}");
    }

    pub(crate) fn say_json(&mut self, loaded: &Loaded, findings: impl Serialize) {
        let record = JsonRecord::new(loaded, findings);
        serde_json::to_writer(&mut self.out.text, &record).expect("a report is plain data");
        self.out.text.push(b'\n');
    }

    /// As [`Self::say_json`], which is faster, for a report that may be too long to hold.
    pub(crate) fn say_long_json(&mut self, loaded: &Loaded, findings: impl Serialize) {
        let _ = serde_json::to_writer(&mut *self, &JsonRecord::new(loaded, findings));
        self.out.text.push(b'\n');
    }

    /// The level, or none after reporting why it could not be read, as `solve` does.
    pub(crate) fn level_or_report<'l>(
        &mut self,
        loaded: &'l Loaded,
        as_json: bool,
    ) -> Option<&'l Level> {
        match &loaded.level {
            Ok(level) => return Some(level),
            Err(error) if as_json => {
                let exit = Exit::of(error);
                let report = if exit == Exit::GaveUp {
                    Solution::unread
                } else {
                    Solution::invalid
                };
                self.say_json(loaded, report(format!("{error:#}")));
                self.out.raise_exit(exit);
            }
            Err(error) => self.out.fail(error),
        }
        None
    }

    /// Opens a level's report for people with its title, and its place if it is one of several.
    pub(crate) fn heading(&mut self, loaded: &Loaded) {
        if self.batch_number > 0 || !self.out.text.is_empty() {
            self.say('\n');
        }
        let is_one_of_several = loaded.has_siblings || loaded.line.or(loaded.case).is_some();
        let title = loaded.level.as_ref().ok().and_then(Level::title).map(safe);
        match (title, is_one_of_several.then(|| loaded.label())) {
            (Some(title), Some(label)) => {
                self.say(format_args!("{BOLD}{title}{BOLD:#} ({label})\n"));
            }
            (Some(title), None) => self.say(format_args!("{BOLD}{title}{BOLD:#}\n")),
            (None, Some(label)) => self.say(format_args!("{BOLD}{label}{BOLD:#}\n")),
            (None, None) => {}
        }
    }

    pub(super) fn finish(mut self) {
        self.solver = None;
        self.out.is_last = interrupt::requested();
        self.writer.finish(self.batch_number, self.out);
    }
}

/// For an answer that may be too long to hold: each mebibyte is printed if it is next.
impl Write for Worker<'_> {
    #[inline]
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.write_all(text).map(|()| text.len())
    }

    #[inline]
    fn write_all(&mut self, text: &[u8]) -> io::Result<()> {
        if self.out.text.len() >> 20 != (self.out.text.len() + text.len()) >> 20 {
            interrupt::check().map_err(io::Error::other)?;
            if self.out.text.len() >= BACKLOG {
                // An earlier batch may need every slot before it can finish.
                self.solver = None;
                self.writer.wait_until_next(self.batch_number);
            }
            self.writer.flush_if_next(self.batch_number, &mut self.out);
        }
        self.out.text.write_all(text)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
