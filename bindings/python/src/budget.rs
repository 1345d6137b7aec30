//! Runs searches for Python: within a [`Budget`], without the interpreter's lock, and heeding Ctrl-C.
//!
//! Python runs signal handlers only on its main thread, and only when it is asked to. So the thread
//! that called us asks regularly. If a handler raises an exception, as the one for Ctrl-C does, the
//! searches stop and the exception is passed on.

use std::cell::RefCell;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use talchul::{Outcome, Route, Shortage, Solver};
use talchul_cli::pool::{self, IndexedJobs};
use talchul_report::budget::Advice;
pub(crate) use talchul_report::budget::Budget;

use crate::arguments::optional_integer;
use crate::errors::{GaveUpError, bad_input};

/// The budget of a call that sets no limits.
pub(crate) const DEFAULT_BUDGET: Budget = Budget::new(Advice::Raise {
    max_memory: "max_memory",
    timeout: "timeout",
    if_system_refuses: None,
});

/// The time between two checks for signals. Each check takes the interpreter's lock.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// A search that takes longer than this may have made the solver's buffers large.
const BRIEF_SEARCH: Duration = Duration::from_millis(10);

thread_local! {
    /// The solver of this thread's last search, if that was brief. The next one reuses its buffers.
    static SOLVER: RefCell<Option<Solver>> = const { RefCell::new(None) };
}

/// A function that long work must call often. It returns `Break` when the work must stop.
pub(crate) type Check<'a> = &'a mut dyn FnMut() -> ControlFlow<()>;

/// The methods that the Python binding adds to a [`Budget`].
pub(crate) trait BudgetExt: Sized {
    /// Checks the arguments `max_memory` and `timeout`, and returns their budget.
    fn from_arguments(max_memory: Option<i128>, timeout: Option<f64>) -> PyResult<Self>;

    /// Returns the exception for a search that ran out of memory or time.
    fn gave_up(self, shortage: Shortage) -> PyErr;

    /// Returns the route that a search found, or `None` if it proved that there is none. It fails
    /// if the search gave up.
    fn route_of(self, outcome: Outcome) -> PyResult<Option<Route>>;

    /// Runs `work` on this thread. It fails if a signal handler raises an exception.
    fn run<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&mut Solver, Check<'_>) -> T + Send,
    ) -> PyResult<T>;

    /// Runs `work` for each index in `0..count` on several threads, and returns the results in
    /// order. Each call gets this whole budget. It fails if a signal handler raises an exception.
    fn run_many<T: Send>(
        self,
        py: Python<'_>,
        count: usize,
        threads: usize,
        work: impl Fn(usize, &mut Solver, Check<'_>) -> T + Sync,
    ) -> PyResult<Vec<T>>;
}

impl BudgetExt for Budget {
    fn from_arguments(max_memory: Option<i128>, timeout: Option<f64>) -> PyResult<Self> {
        let max_memory = optional_integer("max_memory", max_memory, 1)?;
        Ok(Self {
            max_memory: max_memory.unwrap_or(DEFAULT_BUDGET.max_memory),
            timeout: timeout.map(positive_seconds).transpose()?,
            ..DEFAULT_BUDGET
        })
    }

    fn gave_up(self, shortage: Shortage) -> PyErr {
        GaveUpError::new_err(self.cause(shortage))
    }

    fn route_of(self, outcome: Outcome) -> PyResult<Option<Route>> {
        outcome
            .into_result()
            .map_err(|why| self.gave_up(why.shortage))
    }

    fn run<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&mut Solver, Check<'_>) -> T + Send,
    ) -> PyResult<T> {
        let mut signals = Ok(());
        let mut next_poll = POLL_INTERVAL;
        let is_interrupted = |elapsed| {
            if elapsed >= next_poll && signals.is_ok() {
                signals = check_signals();
                next_poll = elapsed + POLL_INTERVAL;
            }
            signals.is_err()
        };

        let result = py.detach(|| run_on_this_thread(self, work, is_interrupted));
        signals?;
        Ok(result)
    }

    fn run_many<T: Send>(
        self,
        py: Python<'_>,
        count: usize,
        threads: usize,
        work: impl Fn(usize, &mut Solver, Check<'_>) -> T + Sync,
    ) -> PyResult<Vec<T>> {
        if count == 1 {
            return self.run(py, |solver, check| vec![work(0, solver, check)]);
        }

        let jobs = IndexedJobs {
            count,
            threads,
            // All the results are kept anyway.
            max_undelivered: usize::MAX,
            interval: POLL_INTERVAL,
        };
        let make = |index, is_stopped: &dyn Fn() -> bool| {
            run_on_this_thread(
                self,
                |solver, check| work(index, solver, check),
                |_| is_stopped(),
            )
        };
        let mut results = Vec::with_capacity(count);
        let keep = |chunk| {
            results.extend(chunk);
            Continue(())
        };
        let stop_at_signal = || match check_signals() {
            Ok(()) => Continue(()),
            Err(exception) => Break(exception),
        };

        match py.detach(|| jobs.run(make, keep, stop_at_signal)) {
            Continue(()) => Ok(results),
            Break(exception) => Err(exception),
        }
    }
}

/// Runs `work` until it ends, the time is up, or `is_interrupted` returns true. That function is
/// given the time since the start.
fn run_on_this_thread<T>(
    budget: Budget,
    work: impl FnOnce(&mut Solver, Check<'_>) -> T,
    mut is_interrupted: impl FnMut(Duration) -> bool,
) -> T {
    let start = Instant::now();
    let mut solver = budget.limit(SOLVER.take().unwrap_or_default());

    let result = work(&mut solver, &mut || {
        let elapsed = start.elapsed();
        budget.check(elapsed, is_interrupted(elapsed))
    });

    if start.elapsed() < BRIEF_SEARCH {
        SOLVER.set(Some(solver));
    }
    result
}

fn positive_seconds(seconds: f64) -> PyResult<Duration> {
    if seconds.is_nan() || seconds <= 0.0 {
        return Err(bad_input(format!("timeout must be above 0, not {seconds}")));
    }
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// Checks the argument `threads`. The default is one thread for each core.
pub(crate) fn threads(requested: Option<i128>) -> PyResult<usize> {
    let requested = optional_integer("threads", requested, 1)?;
    Ok(pool::thread_count(requested))
}

/// Takes the interpreter's lock, and runs the handlers of any signals that have arrived.
#[expect(
    clippy::redundant_closure_for_method_calls,
    reason = "the method is not general over lifetimes"
)]
fn check_signals() -> PyResult<()> {
    Python::attach(|py| py.check_signals())
}
