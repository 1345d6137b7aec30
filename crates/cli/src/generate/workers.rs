//! Worker threads that make a batch's levels ahead, while the calling thread takes them in order.
//!
//! A worker that takes some levels' numbers queues a channel for them. The queue is thus in
//! order, and its bound keeps the workers from running far ahead of a slow level.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::sink::Sink;
use crate::budget::Budget;
use crate::host::progress::ProgressLine;
use crate::host::{interrupt, lock};
use talchul_core::generate::UnmetReason;
use talchul_core::{Batch, Shortage, Unmet};

/// The most that a level's id takes in a hash set, while that grows.
const ID_BYTES: usize = 32;
/// Quick levels are handed over in chunks of up to so many, as a wake-up costs as much as one.
const MOST_IN_CHUNK: usize = 32;
const QUICK_CHUNK: Duration = Duration::from_millis(2);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Puts the levels of `batch` into `sink`, and returns why it ended early, if it did.
pub(super) fn run(
    mut batch: Batch,
    budget: Budget,
    threads: usize,
    sink: &mut Sink<'_>,
) -> Result<Option<Unmet>> {
    let _keep_what_is_made = interrupt::defer();
    // This thread needs a share like a worker's, to replace duplicates. An eighth of the memory is
    // set aside for the queue, and for what is kept of the levels that are made.
    let (memory, own_share) = (budget.max_memory.0, usize::from(batch.plan.count > 1));
    batch.plan.limit_memory(memory / 8 * 7 / (1 + own_share));
    let plan = &batch.plan.clone();
    let affordable = (memory / 8 * 7 / plan.memory()).saturating_sub(own_share);
    let threads = threads.min(plan.count).min(affordable).max(1);
    let spare = memory
        .saturating_sub((threads + own_share) * plan.memory())
        .max(8 << 20);
    let (tried, is_over) = (&AtomicUsize::new(0), &AtomicBool::new(false));
    let watch = || {
        let (start, mut told) = (Instant::now(), 0);
        move |boards: usize| {
            tried.fetch_add(boards - std::mem::replace(&mut told, boards), Relaxed);
            let is_late = budget
                .timeout
                .is_some_and(|timeout| start.elapsed() >= timeout);
            let stops = is_late || is_over.load(Relaxed) || interrupt::requested();
            if stops { Break(()) } else { Continue(()) }
        }
    };
    let room = (spare / 2 / plan.level_memory()).min(4096);
    let most_in_chunk = (room / (2 * threads)).clamp(1, MOST_IN_CHUNK);
    let (queue, results) = sync_channel(room / most_in_chunk);
    let jobs = Mutex::new(0..plan.count);
    let work = || {
        let mut len = 1;
        loop {
            let ((sender, result), mut jobs) = (sync_channel(1), lock(&jobs));
            let chunk: Vec<_> = jobs.by_ref().take(len).collect();
            if chunk.is_empty() || queue.send(result).is_err() {
                break;
            }
            drop(jobs);
            let start = Instant::now();
            let levels: Vec<_> = chunk
                .iter()
                .map(|&index| plan.make(index, 0, watch()))
                .collect();
            len = if start.elapsed() < QUICK_CHUNK {
                most_in_chunk.min(2 * len)
            } else {
                1
            };
            let _ = sender.send(levels);
        }
    };
    let take_in_order = move || {
        let (mut line, mut made) = (ProgressLine::start(), 0);
        while made < plan.count {
            let (result, mut timeout) = (results.recv()?, Duration::ZERO);
            let chunk = loop {
                match result.recv_timeout(std::mem::replace(&mut timeout, PROGRESS_INTERVAL)) {
                    Err(RecvTimeoutError::Timeout) => sink.flush()?,
                    chunk => break chunk?,
                }
                let (count, tried) = (plan.count, tried.load(Relaxed));
                line.update(|| format!("{made} of {count} made; {tried} boards tried"));
            };
            for first in chunk {
                if made * ID_BYTES + sink.held() * plan.level_memory() > spare / 2 {
                    return Ok(Some(UnmetReason::Stopped(Shortage::Memory).into()));
                }
                match batch.accept(first, watch()) {
                    Ok(level) => sink.put(level)?,
                    Err(unmet) => return Ok(Some(unmet)),
                }
                made += 1;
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
