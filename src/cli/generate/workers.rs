//! Worker threads that make a batch's levels ahead, while the calling thread takes them in order.
//!
//! A worker that takes a level's number queues a channel for its result. The queue is thus in
//! order, and its bound keeps the workers from running far ahead of a slow level.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::sink::Sink;
use crate::cli::budget::Budget;
use crate::cli::host::progress::ProgressLine;
use crate::cli::host::{interrupt, lock};
use crate::generate::Cause;
use crate::{Batch, Shortage, Unmet};

/// The most that a level's fingerprint takes in a hash set, while that grows.
const FINGERPRINT_BYTES: usize = 32;

/// Puts the levels of `batch` into `sink`, and returns why it ended early, if it did.
pub(super) fn run(
    mut batch: Batch,
    budget: Budget,
    threads: usize,
    sink: &mut Sink<'_>,
) -> Result<Option<Unmet>> {
    let _keep_what_is_made = interrupt::defer();
    // The rest of the memory is for the queue, and for what is kept of the levels that are made.
    let working = budget.max_memory.0 / 8 * 7;
    batch.plan.limit_memory(working);
    let plan = &batch.plan.clone();
    // This thread needs a share too, to replace duplicates. With no share to spare it works alone.
    let threads = threads.min(plan.count).min((working / plan.memory()).saturating_sub(1));
    let spare = (budget.max_memory.0.saturating_sub((threads + 1) * plan.memory())).max(1 << 20);
    let (tried, is_over) = (&AtomicUsize::new(0), &AtomicBool::new(false));
    let watch = || {
        let (start, mut told) = (Instant::now(), 0);
        move |boards: usize| {
            tried.fetch_add(boards - std::mem::replace(&mut told, boards), Relaxed);
            let is_late = budget.timeout.is_some_and(|timeout| start.elapsed() >= timeout);
            let stops = is_late || is_over.load(Relaxed) || interrupt::requested();
            if stops { Break(()) } else { Continue(()) }
        }
    };
    let (queue, results) = sync_channel((spare / 2 / plan.level_memory()).min(4096));
    let jobs = Mutex::new(0..plan.count);
    let work = || loop {
        let ((sender, result), mut jobs) = (sync_channel(1), lock(&jobs));
        let Some(index) = jobs.next().filter(|_| queue.send(result).is_ok()) else { break };
        drop(jobs);
        let _ = sender.send(plan.make(index, 0, watch()));
    };
    let take_in_order = move || {
        let mut line = ProgressLine::start();
        for index in 0..plan.count {
            if index * FINGERPRINT_BYTES + sink.held() * plan.level_memory() > spare / 2 {
                return Ok(Some(Cause::Stopped(Shortage::Memory).into()));
            }
            let mut show_progress = || {
                let (count, tried) = (plan.count, tried.load(Relaxed));
                line.update(|| format!("{index} of {count} made; {tried} boards tried"));
            };
            let first = if threads == 0 {
                sink.flush()?;
                let mut watch = watch();
                plan.make(index, 0, |boards| {
                    show_progress();
                    watch(boards)
                })
            } else {
                let (result, mut patience) = (results.recv()?, Duration::ZERO);
                loop {
                    match result.recv_timeout(patience) {
                        Err(RecvTimeoutError::Timeout) => sink.flush()?,
                        result => break result?,
                    }
                    show_progress();
                    patience = Duration::from_millis(100);
                }
            };
            match batch.accept(first, watch()) {
                Ok(level) => sink.put(level)?,
                Err(unmet) => return Ok(Some(unmet)),
            }
        }
        Ok(None)
    };
    std::thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(work);
        }
        // This drops `results` as it returns, which releases the workers.
        let unmet = { take_in_order }();
        is_over.store(true, Relaxed);
        unmet
    })
}
