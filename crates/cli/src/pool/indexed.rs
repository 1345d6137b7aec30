//! The simplest use of the pool: calling a function for each index in `0..count`.
//!
//! Waking a thread costs about as much as a quick call does. So one job of the pool is a chunk of
//! neighbouring indices, and its result is a vector.

use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::time::Duration;

use super::{Pace, Pool, Turn, Work};
use crate::host::lock;

/// The most indices in one chunk.
const MAX_CHUNK: usize = 32;

/// The settings for calling a function on each index in `0..count`, on several threads.
#[derive(Clone, Copy, Debug)]
pub struct IndexedJobs {
    /// The number of indices.
    pub count: usize,
    /// The number of threads to start, which must be at least 1.
    pub threads: usize,
    /// About how many results may exist at one time without having been delivered.
    pub max_undelivered: usize,
    /// The time between two calls of the `supervise` argument of [`Self::run`].
    pub interval: Duration,
}

impl IndexedJobs {
    /// Calls `make` for each index, and passes the results to `deliver` in order, a few at a time.
    /// Meanwhile the calling thread calls `supervise` regularly.
    ///
    /// If `deliver` or `supervise` returns `Break`, nothing more is delivered and this function
    /// returns that value. `make` receives an index and a function `is_stopped`. That function then
    /// returns true, so that a long call of `make` can end early.
    ///
    /// # Panics
    ///
    /// Panics if `make` or `deliver` panics.
    pub fn run<T: Send, B: Send>(
        self,
        make: impl Fn(usize, &dyn Fn() -> bool) -> T + Sync,
        mut deliver: impl FnMut(Vec<T>) -> ControlFlow<B> + Send,
        mut supervise: impl FnMut() -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let first_break = Mutex::new(None);
        let keep_first_break = |flow: ControlFlow<B>| {
            flow.map_break(|value| {
                lock(&first_break).get_or_insert(value);
            })
        };

        let mut deliver = |results| keep_first_break(deliver(results));

        // Half of the undelivered results may wait in the buffer. The rest are in running chunks.
        let half = self.max_undelivered / 2;
        let work = Chunks {
            indices: Mutex::new(0..self.count),
            threads: self.threads,
            max_chunk: (half / self.threads).clamp(1, MAX_CHUNK),
            make: &make,
            deliver: Mutex::new(&mut deliver),
        };
        let threads = self.threads.min(self.count);
        Pool::new(&work, half)
            .run_supervised(threads, self.interval, || keep_first_break(supervise()));

        match lock(&first_break).take() {
            Some(value) => ControlFlow::Break(value),
            None => ControlFlow::Continue(()),
        }
    }
}

/// The `make` argument of [`IndexedJobs::run`].
type Make<'a, T> = &'a (dyn Fn(usize, &dyn Fn() -> bool) -> T + Sync);
/// The `deliver` argument of [`IndexedJobs::run`].
type Deliver<'a, T> = &'a mut (dyn FnMut(Vec<T>) -> ControlFlow<()> + Send);

/// The work of [`IndexedJobs::run`].
struct Chunks<'a, T> {
    /// The indices that no thread has taken yet.
    indices: Mutex<Range<usize>>,
    threads: usize,
    max_chunk: usize,
    make: Make<'a, T>,
    deliver: Mutex<Deliver<'a, T>>,
}

impl<T: Send> Work for Chunks<'_, T> {
    type Job = Range<usize>;
    type Output = Vec<T>;

    fn next_job(&self, size: usize) -> Option<Range<usize>> {
        let mut indices = lock(&self.indices);
        if indices.is_empty() {
            return None;
        }
        // Chunks shrink towards the end, so that one thread is not left with all the slow calls.
        let fair_share = indices.len() / (4 * self.threads);
        let len = size.min(fair_share).max(1);
        let chunk = indices.start..indices.start + len;
        indices.start = chunk.end;
        Some(chunk)
    }

    fn next_size(&self, size: usize, pace: Pace) -> usize {
        match pace {
            Pace::Quick => (2 * size.max(1)).min(self.max_chunk),
            Pace::Slow => 1,
        }
    }

    fn run(&self, chunk: Range<usize>, turn: Turn<'_, Vec<T>>) -> Vec<T> {
        let is_stopped = || turn.buffer.is_stopped();
        let mut results = Vec::with_capacity(chunk.len());
        for index in chunk {
            if is_stopped() {
                break;
            }
            results.push((self.make)(index, &is_stopped));
        }
        results
    }

    fn weight(results: &Vec<T>) -> usize {
        results.len()
    }

    fn deliver(&self, results: Vec<T>) -> ControlFlow<()> {
        lock(&self.deliver)(results)
    }
}
