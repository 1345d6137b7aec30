//! A pool of threads that runs jobs in parallel, and delivers their results in the original order.
//!
//! Each thread repeats three steps. It takes the next job and gives it the next number. It runs the
//! job. Then it puts the result into a reorder buffer, and delivers every result that is first in
//! line, which means that all earlier results have been delivered. So there is no thread that only
//! collects results, and a single job needs no new thread.
//!
//! Two things keep the pool efficient. A thread takes larger jobs while its jobs are quick, so that
//! little time goes to locks. And no thread takes a job while the buffer is over its limit, so that
//! one slow job cannot make the results behind it fill the memory.
//!
//! Results are delivered one at a time. A result leaves the buffer before it is delivered, and the
//! number of the next result advances only afterwards. So while one thread delivers, no other
//! thread finds a result that is first in line, although no lock is held.

mod indexed;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::host::lock;

pub use indexed::IndexedJobs;

/// A job that takes less time than this is quick. The time is long enough to hide the cost of the
/// locks, and too short for a person to notice.
const QUICK_JOB: Duration = Duration::from_millis(2);

/// The most threads that a user can ask for.
const MAX_THREADS: usize = 256;

/// Returns the number of CPU cores that this process may use.
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Returns the number of threads to use: as many as the user asked for, or else one for each core.
pub fn thread_count(requested: Option<usize>) -> usize {
    requested.unwrap_or_else(cores).min(MAX_THREADS)
}

/// The work that a [`Pool`] does: where its jobs come from, and where their results go.
pub(crate) trait Work: Sync {
    type Job;
    type Output: Send;

    /// Takes a job of about this `size`, or returns `None` when no job is left. A thread's first
    /// job has size 0, which means as small as possible. Only one thread calls this at a time.
    fn next_job(&self, size: usize) -> Option<Self::Job>;

    /// Returns the size of a thread's next job, given the size of its last job and how quick that
    /// job was.
    fn next_size(&self, size: usize, pace: Pace) -> usize;

    /// Runs a job. Several threads call this at the same time.
    fn run(&self, job: Self::Job, turn: Turn<'_, Self::Output>) -> Self::Output;

    /// Returns the size of a result, in the unit of `max_backlog`. The backlog is the total size of
    /// the results that have not been delivered.
    fn weight(output: &Self::Output) -> usize;

    /// Receives each result, in the order of the jobs. Returning `Break` stops the pool.
    fn deliver(&self, output: Self::Output) -> ControlFlow<()>;

    /// Is called on a thread that panics, after the pool has been stopped.
    fn on_panic(&self) {}
}

/// Whether a job took less time than [`QUICK_JOB`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pace {
    Quick,
    Slow,
}

/// The threads' shared state while they do some [`Work`].
pub(crate) struct Pool<'a, W: Work> {
    work: &'a W,
    /// No job is taken while the results that wait weigh more than this.
    max_backlog: usize,
    /// The number for the next job. It stays locked while that job is taken.
    next_job_number: Mutex<u64>,
    buffer: ReorderBuffer<W::Output>,
}

impl<'a, W: Work> Pool<'a, W> {
    pub(crate) fn new(work: &'a W, max_backlog: usize) -> Self {
        Self {
            work,
            max_backlog,
            next_job_number: Mutex::new(0),
            buffer: ReorderBuffer::new(),
        }
    }

    /// Does the work on the calling thread, and starts more threads only when they are needed.
    ///
    /// `threads_for` sees each job before the calling thread runs it, and returns how many threads
    /// should work in all, or `None` to decide later. Once it has decided, it is not called again.
    pub(crate) fn run_on_calling_thread(
        &self,
        mut threads_for: impl FnMut(&W::Job) -> Option<usize>,
    ) {
        thread::scope(|scope| {
            let mut is_decided = false;
            self.work_until_done(|job| {
                if is_decided {
                    return;
                }
                let Some(threads) = threads_for(job) else {
                    return;
                };
                is_decided = true;
                for _ in 1..threads {
                    // If the system refuses a thread, the other threads do its share.
                    let _ =
                        thread::Builder::new().spawn_scoped(scope, || self.work_until_done(|_| {}));
                }
            });
        });
    }

    /// Does the work on new threads. Meanwhile the calling thread calls `supervise` once in each
    /// `interval`, which can stop the pool by returning `Break`.
    fn run_supervised(
        &self,
        threads: usize,
        interval: Duration,
        mut supervise: impl FnMut() -> ControlFlow<()>,
    ) {
        thread::scope(|scope| {
            // Nothing is ever sent. The channel closes when the last thread drops its sender.
            let (sender, all_ended) = channel::<()>();
            let mut handles = Vec::new();
            for _ in 0..threads {
                let sender = sender.clone();
                handles.push(scope.spawn(move || {
                    self.work_until_done(|_| {});
                    drop(sender);
                }));
            }
            drop(sender);

            while all_ended.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                if supervise().is_break() {
                    self.buffer.stop();
                    break;
                }
            }

            for handle in handles {
                if let Err(panic) = handle.join() {
                    resume_unwind(panic);
                }
            }
        });
    }

    /// The loop of one thread. It calls `before_running` with each job before running the job.
    fn work_until_done(&self, mut before_running: impl FnMut(&W::Job)) {
        let _guard = StopOnPanic(self);
        let mut size = 0;
        while let Some((number, job)) = self.take_job(size) {
            before_running(&job);

            let start = Instant::now();
            let turn = Turn {
                buffer: &self.buffer,
                number,
            };
            let output = self.work.run(job, turn);
            let pace = if start.elapsed() < QUICK_JOB {
                Pace::Quick
            } else {
                Pace::Slow
            };
            size = self.work.next_size(size, pace);

            self.finish_job(number, output);
        }
    }

    /// Waits until the buffer has room, and then takes the next job and its number.
    fn take_job(&self, size: usize) -> Option<(u64, W::Job)> {
        self.buffer
            .wait_while(|results| results.backlog > self.max_backlog);
        if self.buffer.is_stopped() {
            return None;
        }

        let mut next_number = lock(&self.next_job_number);
        let job = self.work.next_job(size)?;
        let number = *next_number;
        *next_number += 1;
        Some((number, job))
    }

    /// Puts a result into the buffer, and delivers all the results that are then first in line.
    fn finish_job(&self, number: u64, output: W::Output) {
        let mut results = lock(&self.buffer.results);
        results.backlog += W::weight(&output);
        results.waiting.insert(number, output);

        while !self.buffer.is_stopped()
            && let Some(first) = results.remove_first_in_line()
        {
            drop(results);
            let weight = W::weight(&first);
            if self.work.deliver(first).is_break() {
                self.buffer.stop();
            }

            results = lock(&self.buffer.results);
            results.backlog -= weight;
            results.next_number += 1;
            self.buffer.changed.notify_all();
        }
    }
}

/// Stops the pool if its thread panics. Otherwise the other threads would wait for ever for the
/// result of that thread's job.
struct StopOnPanic<'a, W: Work>(&'a Pool<'a, W>);

impl<W: Work> Drop for StopOnPanic<'_, W> {
    fn drop(&mut self) {
        let Self(pool) = self;
        if thread::panicking() {
            pool.buffer.stop();
            pool.work.on_panic();
        }
    }
}

/// The results that are finished but not yet delivered, and the means to wait for them.
struct ReorderBuffer<T> {
    results: Mutex<Results<T>>,
    /// Is notified when a result has been delivered, and when the pool is stopped.
    changed: Condvar,
    is_stopped: AtomicBool,
}

struct Results<T> {
    /// The number of the job whose result is being delivered, or will be delivered next.
    next_number: u64,
    /// The results that wait for their turn, by the number of their job.
    waiting: BTreeMap<u64, T>,
    /// The total weight of the results that wait or are being delivered.
    backlog: usize,
}

impl<T> Results<T> {
    fn remove_first_in_line(&mut self) -> Option<T> {
        self.waiting.remove(&self.next_number)
    }
}

impl<T> ReorderBuffer<T> {
    fn new() -> Self {
        Self {
            results: Mutex::new(Results {
                next_number: 0,
                waiting: BTreeMap::new(),
                backlog: 0,
            }),
            changed: Condvar::new(),
            is_stopped: AtomicBool::new(false),
        }
    }

    fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    fn stop(&self) {
        // The lock keeps a thread from missing the notification just as it begins to wait.
        let _results = lock(&self.results);
        self.is_stopped.store(true, Relaxed);
        self.changed.notify_all();
    }

    /// Blocks while `condition` holds, unless the pool is stopped.
    fn wait_while(&self, condition: impl Fn(&Results<T>) -> bool) {
        let results = self.changed.wait_while(lock(&self.results), |results| {
            condition(results) && !self.is_stopped()
        });
        drop(results.unwrap_or_else(PoisonError::into_inner));
    }
}

/// A running job's place in the order of delivery.
pub(crate) struct Turn<'a, T> {
    buffer: &'a ReorderBuffer<T>,
    number: u64,
}

impl<T> Turn<'_, T> {
    /// Returns whether this is the pool's very first job.
    pub(crate) fn is_first_job(&self) -> bool {
        self.number == 0
    }

    /// Returns whether all earlier results have been delivered. If so, nothing else is delivered
    /// until this job ends, so the job may pass on a part of its result early.
    pub(crate) fn is_first_in_line(&self) -> bool {
        lock(&self.buffer.results).next_number == self.number
    }

    /// Blocks until all earlier results have been delivered, or the pool is stopped.
    pub(crate) fn wait(&self) {
        self.buffer
            .wait_while(|results| results.next_number < self.number);
    }
}
