//! Threads that make a batch's levels ahead, while this one takes them in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::sink::Sink;
use crate::cli::budget::Budget;
use crate::cli::host::interrupt;
use crate::cli::host::progress::ProgressLine;
use crate::{Batch, Unmet};

/// How often the levels made are collected. Waking for each would cost as much as making it.
const BEAT: Duration = Duration::from_millis(5);

#[derive(Default)]
struct Shared {
    next_index: AtomicUsize,
    /// For the line of progress.
    tried: AtomicUsize,
    is_over: AtomicBool,
}

impl Shared {
    /// A watcher for one level.
    fn watch(&self, timeout: Option<Duration>) -> impl FnMut(usize) -> ControlFlow<()> {
        let (start, mut told) = (Instant::now(), 0);
        move |tried| {
            self.tried.fetch_add(tried - std::mem::replace(&mut told, tried), Relaxed);
            let is_late = timeout.is_some_and(|timeout| start.elapsed() >= timeout);
            if is_late || self.is_over.load(Relaxed) || interrupt::requested() {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        }
    }
}

/// Puts the levels of `batch` into `sink`, and returns why it ended early, if it did.
pub(super) fn run(
    mut batch: Batch,
    budget: Budget,
    threads: usize,
    sink: &mut Sink<'_>,
) -> Result<Option<Unmet>> {
    let _keep_what_is_made = interrupt::defer();
    batch.plan.memory = batch.plan.memory.min(budget.max_memory.0);
    let (plan, shared) = (&batch.plan.clone(), &Shared::default());
    let affordable = budget.max_memory.0 / plan.memory.max(1) / 2;
    let threads = threads.min(plan.count).min(affordable).max(1);
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(4096);
        for sender in vec![sender; threads] {
            scope.spawn(move || {
                while let index = shared.next_index.fetch_add(1, Relaxed)
                    && index < plan.count
                    && sender
                        .send((index, plan.make(index, 0, shared.watch(budget.timeout))))
                        .is_ok()
                {}
            });
        }
        let mut take_in_order = || {
            let (mut line, mut early, mut index) = (ProgressLine::start(), BTreeMap::new(), 0);
            while index < plan.count {
                if let Some(first) = early.remove(&index) {
                    match batch.accept(first, shared.watch(budget.timeout)) {
                        Ok(level) => sink.put(level)?,
                        Err(unmet) => return Ok(Some(unmet)),
                    }
                    index += 1;
                    continue;
                }
                sink.flush()?;
                line.update(|| {
                    let tried = shared.tried.load(Relaxed);
                    format!("{index} of {} made; {tried} boards tried", plan.count)
                });
                thread::sleep(BEAT);
                match receiver.recv_timeout(10 * BEAT) {
                    Ok(made) => {
                        early.extend([made].into_iter().chain(receiver.try_iter().take(4096)));
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => anyhow::bail!("a thread has failed"),
                }
            }
            Ok(None)
        };
        let ending = take_in_order();
        shared.is_over.store(true, Relaxed);
        drop(receiver);
        ending
    })
}
