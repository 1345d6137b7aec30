//! The fixed tests, which a thread makes while the program compiles.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};

use crate::suite_cache;
use talchul_core::problem::Problem;
use talchul_judge::Suite;

/// How often a wait for the tests looks at the clock and for Ctrl-C.
const POLL: Duration = Duration::from_millis(2);

/// One suite for all the programs of a command. Dropping it cancels the work, if that goes on.
#[derive(Debug, Default)]
pub(super) struct PendingSuite {
    maker: OnceLock<JoinHandle<()>>,
    made: Arc<OnceLock<Result<Suite>>>,
    is_abandoned: Arc<AtomicBool>,
}

impl PendingSuite {
    /// Begins to make the tests, unless that has begun.
    pub(super) fn start(&self, problem: &'static Problem) -> &JoinHandle<()> {
        let made = self.made.clone();
        let is_abandoned = self.is_abandoned.clone();
        let watch = move |_boards| {
            if is_abandoned.load(Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let work = move || {
            made.get_or_init(|| {
                suite_cache::get_or_make(problem, || Ok(Suite::watched(problem, watch)?))
            });
        };
        self.maker.get_or_init(|| thread::spawn(work))
    }

    /// The tests, or `None` if `gives_up` holds before they are made. The work then goes on, since
    /// the next program of a class can use it.
    pub(super) fn wait(
        &self,
        problem: &'static Problem,
        gives_up: impl Fn() -> bool,
    ) -> Result<Option<&Suite>> {
        let maker = self.start(problem);
        while !maker.is_finished() {
            if gives_up() {
                return Ok(None);
            }
            thread::sleep(POLL);
        }
        match self.made.get() {
            Some(Ok(suite)) => Ok(Some(suite)),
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
