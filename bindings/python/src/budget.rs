//! Runs searches without the interpreter's lock, within a budget, and heeding Ctrl-C.

use std::cell::RefCell;
use std::ops::ControlFlow::{self, Break, Continue};
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use talchul::{Shortage, Solver};
use talchul_core::solve::DEFAULT_MAX_MEMORY;
use talchul_report::Size;

use crate::arguments::{GaveUpError, bad_input, count};

/// The time between two looks for a signal, each of which takes the interpreter's lock.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// A thread keeps its solver's buffers unless a search was long enough to make them large.
const BRIEF: Duration = Duration::from_millis(10);

thread_local! {
    static SOLVER: RefCell<Option<Solver>> = const { RefCell::new(None) };
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub(crate) memory: usize,
    timeout: Option<Duration>,
}

/// Says whether to go on.
pub(crate) type Check<'a> = &'a mut dyn FnMut() -> ControlFlow<()>;

impl Default for Budget {
    fn default() -> Self {
        Self {
            memory: DEFAULT_MAX_MEMORY,
            timeout: None,
        }
    }
}

impl Budget {
    pub(crate) fn new(max_memory: Option<i128>, timeout: Option<f64>) -> PyResult<Self> {
        let seconds = |seconds: f64| match Duration::try_from_secs_f64(seconds) {
            _ if seconds.is_nan() || seconds <= 0.0 => {
                Err(bad_input(format!("timeout must be above 0, not {seconds}")))
            }
            duration => Ok(duration.unwrap_or(Duration::MAX)),
        };
        let memory = count("max_memory", max_memory, 1)?.unwrap_or(DEFAULT_MAX_MEMORY);
        Ok(Self {
            memory,
            timeout: timeout.map(seconds).transpose()?,
        })
    }

    pub(crate) fn cause(self, shortage: Shortage) -> String {
        match (shortage, self.timeout) {
            (Shortage::Memory, _) => {
                format!(
                    "{} of memory was not enough; raise max_memory",
                    Size(self.memory)
                )
            }
            (Shortage::Cancelled, Some(timeout)) => {
                format!("{} s was not enough; raise timeout", timeout.as_secs_f64())
            }
            _ => shortage.to_string(),
        }
    }

    pub(crate) fn gave_up(self, shortage: Shortage) -> PyErr {
        GaveUpError::new_err(self.cause(shortage))
    }

    /// # Errors
    ///
    /// If a signal's handler raised, as that of Ctrl-C does.
    pub(crate) fn run<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&mut Solver, Check<'_>) -> T + Send,
    ) -> PyResult<T> {
        let (mut signals, mut next_poll) = (Ok(()), POLL_INTERVAL);
        let result = py.detach(|| {
            self.run_here(work, |elapsed| {
                if elapsed >= next_poll && signals.is_ok() {
                    (signals, next_poll) = (check_signals(), elapsed + POLL_INTERVAL);
                }
                signals.is_err()
            })
        });
        signals.map(|()| result)
    }

    /// Works on this thread, until the time is up or `is_stopped`.
    fn run_here<T>(
        self,
        work: impl FnOnce(&mut Solver, Check<'_>) -> T,
        mut is_stopped: impl FnMut(Duration) -> bool,
    ) -> T {
        let (start, mut solver) = (
            Instant::now(),
            SOLVER
                .take()
                .unwrap_or_default()
                .with_max_memory(self.memory),
        );
        let result = work(&mut solver, &mut || {
            let elapsed = start.elapsed();
            let is_late = self.timeout.is_some_and(|timeout| elapsed >= timeout);
            if is_late || is_stopped(elapsed) {
                Break(())
            } else {
                Continue(())
            }
        });
        SOLVER.set((start.elapsed() < BRIEF).then_some(solver));
        result
    }

    /// The results of `work` for each of `0..jobs`, on so many threads that each have this budget.
    pub(crate) fn run_many<T: Send>(
        self,
        py: Python<'_>,
        (jobs, threads): (usize, usize),
        work: impl Fn(usize, &mut Solver, Check<'_>) -> T + Sync,
    ) -> PyResult<Vec<T>> {
        if jobs == 1 {
            return self.run(py, |solver, check| vec![work(0, solver, check)]);
        }
        let (next, is_stopped) = (
            std::sync::atomic::AtomicUsize::new(0),
            AtomicBool::new(false),
        );
        let take_jobs = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let numbers = numbers.take_while(|&job| job < jobs && !is_stopped.load(Relaxed));
            let run = |job| {
                (
                    job,
                    self.run_here(
                        |solver, check| work(job, solver, check),
                        |_| is_stopped.load(Relaxed),
                    ),
                )
            };
            numbers.map(run).collect::<Vec<_>>()
        };
        py.detach(|| {
            std::thread::scope(|scope| {
                // Nothing is sent: the channel closes when the last worker ends.
                let (alive, all_ended) = channel::<()>();
                let spawn = |alive| scope.spawn(move || (take_jobs(), drop(alive)).0);
                let workers: Vec<_> = std::iter::repeat_n(alive, threads.min(jobs))
                    .map(spawn)
                    .collect();
                // Only Python's main thread gets signals.
                while all_ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    check_signals().inspect_err(|_| is_stopped.store(true, Relaxed))?;
                }
                let joined = workers
                    .into_iter()
                    .flat_map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic)));
                let mut results: Vec<_> = joined.collect();
                results.sort_unstable_by_key(|result| result.0);
                Ok(results.into_iter().map(|result| result.1).collect())
            })
        })
    }
}

/// The number that was asked for, or else one a core.
pub(crate) fn threads(asked: Option<i128>) -> PyResult<usize> {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    Ok(count("threads", asked, 1)?.unwrap_or_else(cores).min(256))
}

#[expect(
    clippy::redundant_closure_for_method_calls,
    reason = "the method is not general over lifetimes"
)]
fn check_signals() -> PyResult<()> {
    Python::attach(|py| py.check_signals())
}
