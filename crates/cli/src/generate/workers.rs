//! Makes the levels of a [`Batch`] (all the levels of one `generate` command) on several threads,
//! within the budget.
//!
//! The threads of the pool make the first candidate for each level: a level that meets the
//! requirements, but may be a duplicate of an earlier one. The pool delivers the candidates in
//! order, and the batch then accepts each one, or replaces it if it is a duplicate. Meanwhile the
//! calling thread draws the line of progress.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use talchul_core::base::budget::Shortage;
use talchul_core::generate::{Batch, Candidate, Unmet, UnmetReason};
use talchul_report::budget::Budget;

use super::sink::Sink;
use crate::host::interrupt;
use crate::host::progress::ProgressLine;
use crate::pool::IndexedJobs;

/// The most bytes that a level's id takes in the batch's hash set, even while that set grows.
const ID_BYTES: usize = 32;
/// Finished levels may always take this many bytes, however small the budget is.
const MIN_SPARE_MEMORY: usize = 8 << 20;
/// The most candidates that may be waiting for an earlier level.
const MAX_WAITING: usize = 4096;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Puts the levels of `batch` into `sink`. If the batch ends early, this returns the reason.
pub(super) fn run(
    mut batch: Batch,
    budget: Budget,
    max_threads: usize,
    sink: &mut Sink<'_>,
) -> Result<Option<Unmet>> {
    // Ctrl-C must not end the program before the levels so far have been written.
    let _deferral = interrupt::defer();

    let memory = divide_memory(&mut batch, budget.max_memory, max_threads);
    let plan = batch.plan().clone();
    let count = plan.count();
    let progress = BatchProgress {
        budget,
        levels_made: AtomicUsize::new(0),
        boards_tried: AtomicUsize::new(0),
    };
    let mut collector = Collector {
        batch,
        sink,
        progress: &progress,
        max_kept_bytes: memory.kept_bytes,
    };
    let mut line = ProgressLine::start();

    let bytes_to_store_level = plan.level_memory();
    let jobs = IndexedJobs {
        count,
        threads: memory.threads,
        max_undelivered: (memory.waiting_bytes / bytes_to_store_level).min(MAX_WAITING),
        interval: PROGRESS_INTERVAL,
    };
    let make = |index: usize, is_stopped: &dyn Fn() -> bool| {
        plan.first_candidate(index, progress.watch_level(is_stopped))
    };
    let deliver = |candidates| match collector.collect(candidates) {
        Ok(None) => Continue(()),
        unmet_or_error => Break(unmet_or_error),
    };
    let draw_progress = || {
        line.update(|| progress.describe(count));
        Continue(())
    };
    let ending = jobs.run(make, deliver, draw_progress);
    ending.break_value().unwrap_or(Ok(None))
}

/// The way that the memory budget is divided.
struct MemoryDivision {
    /// The number of threads for which there is enough memory.
    threads: usize,
    /// The bytes for candidates that wait for an earlier level.
    waiting_bytes: usize,
    /// The bytes for what is kept of the finished levels.
    kept_bytes: usize,
}

/// Divides `memory` between the levels that are being made and those that are finished. It also
/// tells `batch` how much memory the making of one level may take.
fn divide_memory(batch: &mut Batch, memory: usize, max_threads: usize) -> MemoryDivision {
    let count = batch.plan().count();
    // At least an eighth of the memory is set aside for finished levels.
    let for_making = memory / 8 * 7;

    // A slot is the memory for making one level. Each thread needs one. If there are several
    // levels, one more slot is reserved for making the replacement of a duplicate.
    let replacement_slots = usize::from(count > 1);
    // A slot must be small enough that one thread and the replacement fit. The limit does not
    // depend on `max_threads`: if slots are large, fewer threads are started.
    let fewest_slots = 1 + replacement_slots;
    batch.limit_memory(for_making / fewest_slots);
    // This is read after `limit_memory`, which may lower it.
    let slot_bytes = batch.plan().working_memory();

    let slots_for_threads = (for_making / slot_bytes).saturating_sub(replacement_slots);
    let threads = max_threads.min(count).min(slots_for_threads).max(1);

    let in_use = (threads + replacement_slots) * slot_bytes;
    let spare = memory.saturating_sub(in_use).max(MIN_SPARE_MEMORY);
    MemoryDivision {
        threads,
        waiting_bytes: spare / 2,
        kept_bytes: spare / 2,
    }
}

/// The progress of the whole batch, which all threads add to.
struct BatchProgress {
    budget: Budget,
    levels_made: AtomicUsize,
    boards_tried: AtomicUsize,
}

impl BatchProgress {
    /// Starts the clock for one level, and returns the callback that the generator calls with the
    /// number of boards tried so far. The callback stops the generator after a timeout, after
    /// Ctrl-C, or when `is_stopped` returns true.
    fn watch_level(&self, is_stopped: impl Fn() -> bool) -> impl FnMut(usize) -> ControlFlow<()> {
        let start = Instant::now();
        let mut boards_counted = 0;
        move |boards| {
            self.boards_tried
                .fetch_add(boards - boards_counted, Relaxed);
            boards_counted = boards;

            let is_interrupted = is_stopped() || interrupt::requested();
            self.budget.check(start.elapsed(), is_interrupted)
        }
    }

    fn describe(&self, count: usize) -> String {
        let made = self.levels_made.load(Relaxed);
        let tried = self.boards_tried.load(Relaxed);
        format!("{made} of {count} made; {tried} boards tried")
    }
}

/// Receives the candidates in order, and turns them into levels for the sink.
struct Collector<'a, 's> {
    batch: Batch,
    sink: &'a mut Sink<'s>,
    progress: &'a BatchProgress,
    max_kept_bytes: usize,
}

impl Collector<'_, '_> {
    /// Takes the first candidates for the next few levels. If the batch must end, this returns why.
    fn collect(&mut self, candidates: Vec<Result<Candidate, Unmet>>) -> Result<Option<Unmet>> {
        for first in candidates {
            if self.kept_bytes() > self.max_kept_bytes {
                return Ok(Some(Unmet::new(UnmetReason::Stopped(Shortage::Memory))));
            }
            // Only a timeout or Ctrl-C can stop the making of a replacement.
            let never_stopped = || false;
            let watch = self.progress.watch_level(never_stopped);
            match self.batch.accept(first, watch) {
                Ok(level) => self.sink.put(level)?,
                Err(unmet) => return Ok(Some(unmet)),
            }
            self.progress.levels_made.fetch_add(1, Relaxed);
        }
        self.sink.flush()?;
        Ok(None)
    }

    /// Returns the memory that the finished levels still take: the ids of all of them, and the
    /// levels that the sink holds back because an input with several cases is printed as a whole.
    fn kept_bytes(&self) -> usize {
        let id_bytes = self.progress.levels_made.load(Relaxed) * ID_BYTES;
        let bytes_to_store_level = self.batch.plan().level_memory();
        id_bytes + self.sink.levels_held() * bytes_to_store_level
    }
}
