//! The [`Runner`] through which the judge runs a program in a browser.
//!
//! The engine cannot run Python or JavaScript itself. It sends each [`RunRequest`] to the page,
//! which runs the program in a sandbox and answers with a [`RunReply`].

use std::cell::RefCell;
use std::time::Duration;

use anyhow::{Result, anyhow};
use js_sys::{Date, Function, Promise};
use serde::{Deserialize, Serialize};
use talchul_judge::{BrowserLimit, OUTPUT_LIMIT, Phase, Request, Run, Runner, Termination, Usage};
use talchul_report::Lang;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::json::to_json;

/// After this many costly runs that the browser has stopped, no input as large as one of them is
/// tried. Such an input would most likely be stopped too.
const MAX_STOPPED_RUNS: usize = 2;

/// The number of runs between two reports of progress.
const RUNS_PER_REPORT: usize = 10;

const MILLIS_PER_SECOND: f64 = 1000.0;

/// The judge's request to run the program on one input.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RunRequest<'a> {
    /// The text of standard input.
    input: &'a str,
    /// The name of a file that must also hold the input, for a program that opens that file.
    copy_to: Option<&'a str>,
    /// The time limit, in milliseconds.
    millis: f64,
    /// The memory limit, in bytes.
    memory: u64,
    /// The limit on the length of standard output.
    output: usize,
}

impl<'a> RunRequest<'a> {
    fn new(request: &'a Request) -> Self {
        Self {
            input: &request.input,
            copy_to: request.copy_to.as_deref(),
            millis: request.limits.time.as_secs_f64() * MILLIS_PER_SECOND,
            memory: request.limits.memory,
            output: OUTPUT_LIMIT,
        }
    }
}

/// The page's report of one run.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RunReply {
    ending: RunEnding,
    /// The wall-clock time of the run, in whole milliseconds.
    millis: u64,
    stdout: String,
    stderr: String,
    /// Whether the language's runtime must be started again before the next run.
    is_spent: bool,
}

/// The way in which a run ended.
///
/// - `exit`: the program exited with this code.
/// - `hindered`: a limit of the browser stopped it. For `library`, standard error holds the name.
/// - `doubtful`: it exited with code 0, but may have exceeded the time or memory limit.
/// - `time`, `memory` and `output`: it exceeded that limit of the problem.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Termination"))]
#[serde(rename_all = "snake_case")]
enum RunEnding {
    Exit(i32),
    Hindered(BrowserLimit),
    Doubtful(BrowserLimit),
    Time,
    Memory,
    Output,
}

impl RunReply {
    /// Whether the browser stopped the run, at a high cost in time. The only cheap way to be
    /// stopped is a stack overflow in JavaScript, which comes quickly and leaves the runtime usable.
    fn is_costly_stop(&self) -> bool {
        match self.ending {
            RunEnding::Hindered(BrowserLimit::Stack) => self.is_spent,
            RunEnding::Hindered(_) => true,
            _ => false,
        }
    }

    fn into_run(self) -> Run {
        let termination = match self.ending {
            RunEnding::Exit(code) => Termination::Exit(code),
            RunEnding::Hindered(limit) => Termination::Hindered(limit),
            RunEnding::Doubtful(limit) => Termination::Doubtful(limit),
            RunEnding::Time => Termination::OutOfTime,
            RunEnding::Memory => Termination::OutOfMemory,
            RunEnding::Output => Termination::OutOfOutput,
        };
        Run {
            termination,
            usage: Usage {
                time: Duration::from_millis(self.millis),
                memory: 0,
            },
            stdout: self.stdout.into(),
            stderr: self.stderr,
        }
    }
}

/// A costly run that the browser has stopped.
struct StoppedRun {
    input_length: usize,
    run: Run,
}

/// A runner that asks the page to make each run.
pub(crate) struct PageRunner {
    /// The JavaScript function that takes a [`RunRequest`] and promises a [`RunReply`].
    run: Function,
    /// The JavaScript function that takes each line of progress.
    on_progress: Function,
    lang: Lang,
    /// The value of `Date.now()` when the judging started.
    start_millis: f64,
    stopped_runs: RefCell<Vec<StoppedRun>>,
}

impl PageRunner {
    /// Makes a runner, and starts its clock.
    pub(crate) fn new(run: Function, on_progress: Function, lang: Lang) -> Self {
        Self {
            run,
            on_progress,
            lang,
            start_millis: Date::now(),
            stopped_runs: RefCell::default(),
        }
    }

    /// Returns an earlier stopped run to use as the result, if an input of this length is not
    /// worth trying.
    fn predicted_stop(&self, input_length: usize) -> Option<Run> {
        let stopped_runs = self.stopped_runs.borrow();
        if stopped_runs.len() < MAX_STOPPED_RUNS {
            return None;
        }
        let stopped = stopped_runs
            .iter()
            .find(|stopped| stopped.input_length <= input_length)?;
        Some(stopped.run.clone())
    }

    async fn ask_page(&self, request: &Request) -> Result<RunReply> {
        let message = to_json(&RunRequest::new(request))?;
        let promise = self
            .run
            .call1(&JsValue::NULL, &message.into())
            .map_err(from_exception)?;
        let reply = JsFuture::from(Promise::resolve(&promise))
            .await
            .map_err(from_exception)?;

        let json = reply.as_string().unwrap_or_default();
        Ok(serde_json::from_str(&json)?)
    }
}

/// Converts whatever the page has thrown to an error.
fn from_exception(thrown: JsValue) -> anyhow::Error {
    match thrown.dyn_into::<js_sys::Error>() {
        Ok(error) => anyhow!(String::from(error.message())),
        Err(_) => anyhow!("the program could not be run"),
    }
}

impl Runner for PageRunner {
    /// The page has one sandbox, so a run starts only when it is awaited.
    async fn start(&self, request: Request) -> Result<Run> {
        let input_length = request.input.len();
        if let Some(run) = self.predicted_stop(input_length) {
            return Ok(run);
        }

        let reply = self.ask_page(&request).await?;
        let is_costly_stop = reply.is_costly_stop();
        let run = reply.into_run();
        if is_costly_stop {
            self.stopped_runs.borrow_mut().push(StoppedRun {
                input_length,
                run: run.clone(),
            });
        }
        Ok(run)
    }

    fn is_in_browser(&self) -> bool {
        true
    }

    fn elapsed(&self) -> Option<Duration> {
        // The difference is negative if the user sets the clock back.
        let seconds = (Date::now() - self.start_millis) / MILLIS_PER_SECOND;
        Some(Duration::try_from_secs_f64(seconds).unwrap_or_default())
    }

    fn progress(&self, phase: Phase, runs: usize) {
        if runs.is_multiple_of(RUNS_PER_REPORT) {
            let line = phase.describe(runs, self.lang);
            let _ = self.on_progress.call1(&JsValue::NULL, &line.into());
        }
    }
}
