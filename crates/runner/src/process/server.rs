//! A server is an interpreter or a Java virtual machine that stays alive and runs one program many
//! times. This saves the time to start it for each run.
//!
//! The servers themselves are `warm.py`, `warm.cjs` and `Warm.java` in `program/harness`. They
//! follow this protocol:
//!
//! 1. The server prints a line with a number when it is ready.
//! 2. For each byte that it reads, it runs the program once. The standard streams of the run are
//!    the files `input`, `output` and `errors` in the parent of the server's working folder.
//! 3. After each run, it prints a line with the exit code. It may instead exit, which also ends the
//!    run.

use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::path::Path;
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use talchul_judge::{Limits, Run, Termination, Usage};

use super::limits::{POLL_INTERVAL, exceeded_limit};
use super::output::{read_tail_of_file, read_up_to_output_limit};
use super::{Launch, ProcessGroup};
use crate::system::decode;

/// The name of the file that a server uses as the standard input of a run.
pub(crate) const INPUT_FILE: &str = "input";
const OUTPUT_FILE: &str = "output";
const ERRORS_FILE: &str = "errors";

/// How long to wait for a new server to say that it is ready.
const START_TIMEOUT: Duration = Duration::from_secs(20);
/// How long to wait for a server to exit after it has closed its output.
const EXIT_TIMEOUT: Duration = Duration::from_millis(200);
/// The limit on a server's CPU time over all its runs.
const LIFETIME_CPU_LIMIT: Duration = Duration::from_secs(3600);

/// The limit on standard error is the output limit multiplied by this number. A server writes
/// standard error to a file, which could fill the disk if there were no limit.
const ERRORS_LIMIT_FACTOR: u64 = 8;

/// A running server. Dropping it kills its processes.
pub(crate) struct Server {
    /// The server's processes, or `None` once they have ended.
    group: Option<ProcessGroup>,
    /// The server's standard input.
    requests: PipeWriter,
    /// The numbers that the server prints.
    replies: Receiver<i32>,
}

/// How the wait for a server's reply has ended.
enum WaitOutcome {
    /// The run has finished with this exit code, and the server can make another run.
    Replied(i32),
    /// The server has exited, or must be killed.
    ServerLost(Termination),
}

impl Server {
    /// Starts a server, and waits until it is ready.
    ///
    /// A server that does not become ready is still returned. Its first run then fails.
    pub(crate) fn start(
        mut launch: Launch,
        limits: Limits,
        is_cancelled: &dyn Fn() -> bool,
    ) -> io::Result<Self> {
        let (server_stdin, requests) = io::pipe()?;
        let (reply_pipe, server_stdout) = io::pipe()?;
        launch
            .command
            .stdin(server_stdin)
            .stdout(server_stdout)
            .stderr(Stdio::null());
        let lifetime_limits = Limits {
            time: LIFETIME_CPU_LIMIT,
            ..limits
        };

        // On Linux a child is killed when the thread that started it ends. So the server is started
        // by the thread that reads its replies, which lives as long as the server does.
        let (group_sender, group_receiver) = mpsc::channel();
        let (reply_sender, replies) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let _ = group_sender.send(ProcessGroup::spawn(launch, lifetime_limits));
            forward_replies(reply_pipe, &reply_sender);
        })?;
        let spawned = group_receiver.recv().map_err(io::Error::other)?;

        let server = Self {
            group: Some(spawned?),
            requests,
            replies,
        };
        server.wait_until_ready(is_cancelled);
        Ok(server)
    }

    /// Waits for the server's first line. The wait also ends at a timeout, or if it is cancelled.
    fn wait_until_ready(&self, is_cancelled: &dyn Fn() -> bool) {
        let started = Instant::now();
        while self.replies.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            if started.elapsed() >= START_TIMEOUT || is_cancelled() {
                return;
            }
        }
    }

    /// Makes one run on the files in `folder`. Also returns the server if it is still alive, so
    /// that it can be used again.
    ///
    /// The run's time is measured on the clock, and its memory is not reported.
    pub(crate) fn run(
        mut self,
        folder: &Path,
        limits: Limits,
        is_cancelled: &dyn Fn() -> bool,
    ) -> (Run, Option<Self>) {
        let started = Instant::now();
        // If the server has exited, this write fails, and the wait below notices the exit.
        let _ = self.requests.write_all(b".");
        let outcome = self.wait_for_reply(folder, limits, started, is_cancelled);
        let usage = Usage {
            time: started.elapsed(),
            memory: 0,
        };

        let output_file = File::open(folder.join(OUTPUT_FILE));
        let stdout = output_file.map(read_up_to_output_limit).unwrap_or_default();
        let errors = read_tail_of_file(&folder.join(ERRORS_FILE));
        let stderr = decode(errors.unwrap_or_default());

        let (termination, server) = match outcome {
            WaitOutcome::Replied(code) => (Termination::Exit(code), Some(self)),
            WaitOutcome::ServerLost(termination) => (termination, None),
        };
        let run = Run {
            termination: exceeded_limit(usage, limits, stdout.len()).unwrap_or(termination),
            usage,
            stdout,
            stderr,
        };
        (run, server)
    }

    /// Polls the run that began at `started` until it ends or must be stopped.
    fn wait_for_reply(
        &mut self,
        folder: &Path,
        limits: Limits,
        started: Instant,
        is_cancelled: &dyn Fn() -> bool,
    ) -> WaitOutcome {
        loop {
            let group = match (self.replies.recv_timeout(POLL_INTERVAL), &self.group) {
                (Ok(code), _) => return WaitOutcome::Replied(code),
                (Err(RecvTimeoutError::Timeout), Some(group)) => group,
                _ => return WaitOutcome::ServerLost(self.wait_for_exit()),
            };

            let usage = Usage {
                time: started.elapsed(),
                memory: group.usage().memory,
            };
            if let Some(reason) = exceeded_limit(usage, limits, printed_bytes(folder)) {
                return WaitOutcome::ServerLost(reason);
            }
            if is_cancelled() {
                return WaitOutcome::ServerLost(Termination::Cancelled);
            }
        }
    }

    /// Waits briefly for the server to exit, kills it if it does not, and returns how it ended.
    /// This is called when no more replies can come.
    fn wait_for_exit(&mut self) -> Termination {
        let Some(mut group) = self.group.take() else {
            return Termination::Cancelled;
        };
        let started = Instant::now();
        while !group.leader_has_exited() && started.elapsed() < EXIT_TIMEOUT {
            thread::sleep(Duration::from_millis(1));
        }
        let (termination, _usage) = group.end();
        termination
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(group) = self.group.take() {
            group.end();
        }
    }
}

/// Passes each number that a server prints to `replies`, until the server prints anything else or
/// closes its output.
fn forward_replies(pipe: PipeReader, replies: &Sender<i32>) {
    for line in BufReader::new(pipe).lines().map_while(Result::ok) {
        let Ok(code) = line.trim().parse() else {
            return;
        };
        if replies.send(code).is_err() {
            return;
        }
    }
}

/// The number of bytes that the run in `folder` has printed so far, for comparison with the output
/// limit. Standard error has a higher limit, so its size is scaled down, and the larger of the two
/// sizes counts.
fn printed_bytes(folder: &Path) -> usize {
    let size_of_file = |name| folder.join(name).metadata().map_or(0, |file| file.len());
    let output = size_of_file(OUTPUT_FILE);
    let errors = size_of_file(ERRORS_FILE);
    let counted = output.max(errors / ERRORS_LIMIT_FACTOR);
    counted.try_into().unwrap_or(usize::MAX)
}
