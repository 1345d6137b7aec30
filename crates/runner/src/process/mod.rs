//! Runs one process within limits on time, memory and output, and leaves none behind.
//!
//! The limits are watched, not imposed: Java and Node do not start under a limit on address
//! space, and macOS ignores one. So this thread looks at the process every few milliseconds,
//! while two more drain its output.

mod launch;
mod server;
#[cfg(unix)]
mod stats;
#[cfg(unix)]
mod unix;
mod watch;
#[cfg(windows)]
mod windows;

use std::io;
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

#[cfg(unix)]
use unix::ProcessGroup;
#[cfg(windows)]
use windows::ProcessGroup;

use crate::system;
pub(super) use launch::Launch;
pub(super) use server::Server;
use talchul_judge::{Limits, Run, Termination, Usage};
use watch::{TICK, passed_limit, read_end, read_start};

/// A program that had less than a part in so many of a second's CPU time is waiting, not starved.
const IDLE: u32 = 50;

/// Runs a command, whose standard input the caller has set, until it ends, passes a limit, or
/// `cancelled` returns true. Once `patience` has run out on the clock, it may only compute.
pub(crate) fn run(
    mut launch: Launch,
    limits: Limits,
    patience: Duration,
    cancelled: &dyn Fn() -> bool,
) -> io::Result<Run> {
    let (stdout_reader, stdout_writer) = io::pipe()?;
    let (stderr_reader, stderr_writer) = io::pipe()?;
    launch
        .command
        .stdout(Stdio::from(stdout_writer))
        .stderr(Stdio::from(stderr_writer));
    let mut stdout = PipeReader::start(move || read_start(stdout_reader))?;
    let mut stderr = PipeReader::start(move || read_end(stderr_reader))?;
    let mut group = ProcessGroup::spawn(launch, limits)?;

    let started = Instant::now();
    let mut last_look = started;
    let mut usage = Usage::default();
    // When the CPU time was last compared with the clock, and what it was.
    let mut checked = (started, Duration::ZERO);
    let mut pause = Duration::from_micros(20);
    let stopped = loop {
        // The end of the output is the earliest sign that a program is about to exit.
        let closed = stdout.wait(TICK);
        if group.leader_has_exited() {
            break None;
        }
        if last_look.elapsed() >= TICK {
            usage = usage.max(group.usage());
            last_look = Instant::now();
        }
        let (since, mut is_waiting) = (checked.0.elapsed(), false);
        if since >= Duration::from_secs(1) {
            is_waiting = usage.time.saturating_sub(checked.1) < since / IDLE;
            checked = (Instant::now(), usage.time);
        }
        let stalled = is_waiting && started.elapsed() > patience;
        let reason = passed_limit(usage, limits, stdout.bytes.len())
            .or_else(|| stalled.then_some(Termination::OutOfWallTime))
            .or_else(|| cancelled().then_some(Termination::Cancelled));
        if reason.is_some() {
            break reason;
        }
        if closed {
            thread::sleep(pause);
            pause = (pause * 3 / 2).min(TICK);
        }
    };

    let (termination, total) = group.end();
    let usage = usage.max(total);
    let (stdout, stderr) = (stdout.finish(), system::decode(stderr.finish()));
    let termination = passed_limit(usage, limits, stdout.len())
        .or(stopped)
        .unwrap_or(termination);
    Ok(Run {
        termination,
        usage,
        stdout,
        stderr,
    })
}

/// A stream that another thread is reading.
struct PipeReader {
    pending: Option<Receiver<Vec<u8>>>,
    bytes: Vec<u8>,
}

impl PipeReader {
    fn start(read: impl FnOnce() -> Vec<u8> + Send + 'static) -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || sender.send(read()))?;
        Ok(Self {
            pending: Some(receiver),
            bytes: Vec::new(),
        })
    }

    /// Whether the stream has ended, after waiting at most `patience` for that.
    fn wait(&mut self, patience: Duration) -> bool {
        if let Some(Ok(bytes)) = self.pending.as_ref().map(|end| end.recv_timeout(patience)) {
            *self = Self {
                pending: None,
                bytes,
            };
        }
        self.pending.is_none()
    }

    /// The bytes read. The wait has a bound, in case a process out of our reach holds the pipe.
    fn finish(&mut self) -> Vec<u8> {
        self.wait(Duration::from_secs(5));
        std::mem::take(&mut self.bytes)
    }
}
