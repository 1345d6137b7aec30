//! The judge's [`Runner`] for programs that run in processes.
//!
//! Each run gets a thread, which starts the process and polls it. So several runs make progress at
//! once, although the judge itself has a single thread.

use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Result, ensure};
use talchul_judge::{Mode, Phase, Request, Run, Runner};

use crate::program::Program;

/// The most runs at the same time. More would gain little, and each run may take a gigabyte.
const MAX_PARALLEL_RUNS: usize = 4;

/// What the caller provides while a program is judged: a clock, a display of progress, and a way to
/// cancel the work.
///
/// Its methods are called from several threads.
pub trait Supervisor: Send + Sync {
    /// The time since the judging began.
    fn elapsed(&self) -> Duration;

    /// Records what the judge is doing, and how many runs that has taken so far.
    fn set_phase(&self, phase: Phase, runs: usize);

    /// Updates the display of progress. It is called every few milliseconds.
    fn redraw(&self);

    /// Whether the user has asked to stop, for example with Ctrl-C.
    fn is_cancelled(&self) -> bool;

    /// Updates the display, and returns whether the work must stop. Long waits call this often.
    fn redraw_and_check_cancelled(&self) -> bool {
        self.redraw();
        self.is_cancelled()
    }
}

/// Runs one [`Program`] for the judge.
///
/// Once the [`Supervisor`] cancels, the processes are killed and every run ends with an error.
pub struct ProcessRunner {
    program: Arc<Program>,
    supervisor: Arc<dyn Supervisor>,
}

impl ProcessRunner {
    /// Makes a runner. Dropping it stops the program's processes and removes its files.
    pub fn new(program: Program, supervisor: Arc<dyn Supervisor>) -> Self {
        Self {
            program: Arc::new(program),
            supervisor,
        }
    }

    /// Starts the thread of one run.
    fn spawn(&self, request: Request) -> Result<PendingRun> {
        let is_abandoned = Arc::new(AtomicBool::new(false));
        // A warm run is never killed just because its result is unwanted. It is short, and it runs
        // inside a process that later runs will use again.
        let can_be_abandoned = request.mode != Mode::Warm;

        let must_stop = {
            let supervisor = Arc::clone(&self.supervisor);
            let is_abandoned = Arc::clone(&is_abandoned);
            move || {
                supervisor.redraw_and_check_cancelled()
                    || (can_be_abandoned && is_abandoned.load(Relaxed))
            }
        };
        let program = Arc::clone(&self.program);
        let thread = thread::Builder::new().spawn(move || program.run(&request, &must_stop))?;
        Ok(PendingRun {
            thread: Some(thread),
            is_abandoned,
        })
    }
}

impl Runner for ProcessRunner {
    fn start(&self, request: Request) -> impl Future<Output = Result<Run>> {
        // The run starts here, before the future is first polled.
        let pending = self.spawn(request);
        // The judge awaits its runs in order and has nothing else to do, so the future may block.
        async move {
            let run = pending?.wait();
            ensure!(!self.supervisor.is_cancelled(), "the judging was cancelled");
            run
        }
    }

    fn offers(&self, mode: Mode) -> bool {
        self.program.offers(mode)
    }

    fn parallelism(&self) -> usize {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        cores.min(MAX_PARALLEL_RUNS)
    }

    fn elapsed(&self) -> Option<Duration> {
        Some(self.supervisor.elapsed())
    }

    fn progress(&self, phase: Phase, runs: usize) {
        self.supervisor.set_phase(phase, runs);
        self.supervisor.redraw();
    }

    fn is_cancelled(&self) -> bool {
        self.supervisor.redraw_and_check_cancelled()
    }
}

/// A run that has started. Dropping it stops the run, and waits until its processes are gone.
struct PendingRun {
    /// The thread of the run, or `None` once it has been joined.
    thread: Option<JoinHandle<Result<Run>>>,
    /// The flag that is set when nobody wants the thread's result any more.
    is_abandoned: Arc<AtomicBool>,
}

impl PendingRun {
    /// Blocks until the run has ended.
    fn wait(mut self) -> Result<Run> {
        let thread = self.thread.take().expect("only this and `drop` take it");
        thread
            .join()
            .unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}

impl Drop for PendingRun {
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            self.is_abandoned.store(true, Relaxed);
            let _ = thread.join();
        }
    }
}
