//! The judge's runner for the command line: a thread for each run, which watches its process.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::Result;

use crate::host::progress::ProgressLine;
use crate::host::{interrupt, lock};
use talchul_judge::{Mode, Phase, Request, Run, Runner};
use talchul_report::Lang;
use talchul_runner::program::Program;

/// More runs than this would gain little, and each may take a gigabyte.
const MOST_AT_ONCE: usize = 4;

/// The line of progress, which the threads that watch runs keep up to date.
pub(super) struct Progress {
    lang: Lang,
    state: Mutex<(ProgressLine, Phase, usize)>,
}

impl Progress {
    pub(super) fn new(lang: Lang) -> Self {
        Self {
            lang,
            state: Mutex::new((ProgressLine::start(), Phase::Compiling, 0)),
        }
    }

    pub(super) fn elapsed(&self) -> Duration {
        lock(&self.state).0.elapsed()
    }

    pub(super) fn enter(&self, phase: Phase, runs: usize) {
        let mut state = lock(&self.state);
        state.1 = phase;
        state.2 = runs;
    }

    /// Redraws the line, and tells whether the user has pressed Ctrl-C.
    pub(super) fn tick(&self) -> bool {
        let (ref mut line, phase, runs) = *lock(&self.state);
        line.update(|| phase.describe(runs, self.lang));
        interrupt::requested()
    }
}

pub(super) struct ProcessRunner {
    pub(super) program: Arc<Program>,
    pub(super) progress: Arc<Progress>,
}

impl Runner for ProcessRunner {
    fn start(&self, request: Request) -> impl Future<Output = Result<Run>> {
        let (program, progress) = (self.program.clone(), self.progress.clone());
        let cancel = Arc::new(AtomicBool::new(false));
        let cancelled = cancel.clone();
        // A warm run is short, and ending it would end its server.
        let may_cancel = request.mode != Mode::Warm;
        let run = move || {
            program.run(&request, &|| {
                progress.tick() || (may_cancel && cancelled.load(Relaxed))
            })
        };
        let started = thread::Builder::new()
            .spawn(run)
            .map(|it| Running(Some(it), cancel));
        // The judge awaits the runs in order and has nothing else to do, so this may block.
        async move {
            let thread = started?.0.take().expect("only this and `drop` take it");
            let run = thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            interrupt::check()?;
            run
        }
    }

    fn offers(&self, mode: Mode) -> bool {
        self.program.offers(mode)
    }

    fn parallelism(&self) -> usize {
        thread::available_parallelism()
            .map_or(1, usize::from)
            .min(MOST_AT_ONCE)
    }

    fn elapsed(&self) -> Option<Duration> {
        Some(self.progress.elapsed())
    }

    fn progress(&self, phase: Phase, runs: usize) {
        self.progress.enter(phase, runs);
        self.progress.tick();
    }

    fn is_cancelled(&self) -> bool {
        self.progress.tick()
    }
}

/// The thread of a run, and the flag that cancels it. Dropping it leaves no process behind.
struct Running(Option<JoinHandle<Result<Run>>>, Arc<AtomicBool>);

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(thread) = self.0.take() {
            self.1.store(true, Relaxed);
            let _ = thread.join();
        }
    }
}
