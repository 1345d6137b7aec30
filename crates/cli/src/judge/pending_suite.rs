//! Makes a problem's fixed tests (its [`Suite`], which every program is tried on first) on a
//! background thread.
//!
//! Making the tests takes a few seconds, and so can compiling the program. Doing both at once takes
//! only as long as the slower of the two.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use talchul_core::problem::AnyProblem;
use talchul_judge::Suite;

use crate::suite_cache;

/// How often a wait for the tests checks whether to give up.
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// The fixed tests, which may not be ready yet. All the programs of one command share them.
///
/// Dropping it cancels the work, if that is still going on.
#[derive(Debug, Default)]
pub(super) struct PendingSuite {
    /// The thread that makes the tests, once it has been started.
    thread: OnceLock<JoinHandle<()>>,
    /// What the thread has made. It stays empty if the thread panics.
    result: Arc<OnceLock<Result<Suite>>>,
    /// Tells the thread that the tests are no longer wanted.
    is_abandoned: Arc<AtomicBool>,
}

impl PendingSuite {
    /// Starts making the tests, unless that has been started already. Returns the thread.
    pub(super) fn start(&self, problem: &'static AnyProblem) -> &JoinHandle<()> {
        self.thread.get_or_init(|| {
            let result = Arc::clone(&self.result);
            let is_abandoned = Arc::clone(&self.is_abandoned);
            thread::spawn(move || {
                result.get_or_init(|| load_or_make(problem, &is_abandoned));
            })
        })
    }

    /// Waits for the tests. Returns `None` if `must_give_up` returns true before they are ready.
    ///
    /// The thread then continues, because the next student's program can use the tests.
    pub(super) fn wait(
        &self,
        problem: &'static AnyProblem,
        must_give_up: impl Fn() -> bool,
    ) -> Result<Option<&Suite>> {
        let worker = self.start(problem);
        while !worker.is_finished() {
            if must_give_up() {
                return Ok(None);
            }
            thread::sleep(POLL_INTERVAL);
        }

        match self.result.get() {
            Some(Ok(suite)) => Ok(Some(suite)),
            // An error cannot be cloned, so each caller gets a new one with the same text.
            Some(Err(error)) => Err(anyhow!("{error:#}")),
            None => bail!("talchul crashed while it made the tests of {problem}"),
        }
    }
}

impl Drop for PendingSuite {
    fn drop(&mut self) {
        self.is_abandoned.store(true, Relaxed);
    }
}

/// Takes the tests from the cache, or else makes them. Fails soon after `is_abandoned` is set.
fn load_or_make(problem: &'static AnyProblem, is_abandoned: &AtomicBool) -> Result<Suite> {
    let watch = |_boards| {
        if is_abandoned.load(Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    suite_cache::get_or_make(problem, || Ok(Suite::watched(problem, watch)?))
}
