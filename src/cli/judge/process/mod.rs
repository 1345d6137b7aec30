//! Runs one process within limits on time, memory and output, and leaves none behind.
//!
//! The limits are watched, not imposed: Java and Node do not start under a limit on address
//! space, and macOS ignores one. So this thread looks at the process every few milliseconds,
//! while two more drain its output.

#[cfg(unix)]
mod stats;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

#[cfg(unix)]
use unix::ProcessGroup;
#[cfg(windows)]
use windows::ProcessGroup;

use crate::cli::host::encoding;
use crate::judge::{Limits, OUTPUT_LIMIT, Run, Termination, Usage};

/// How much of the end of standard error is kept: enough for Java's longest stack trace.
const ERRORS_KEPT: usize = 256 << 10;
/// The time between two looks at a running program.
const TICK: Duration = Duration::from_millis(10);

/// Runs `command`, whose standard input the caller has set, until it ends, passes a limit, or
/// `cancelled` returns true.
pub(crate) fn run(
    mut command: Command,
    limits: Limits,
    cancelled: &dyn Fn() -> bool,
) -> io::Result<Run> {
    let (stdout_reader, stdout_writer) = io::pipe()?;
    let (stderr_reader, stderr_writer) = io::pipe()?;
    command.stdout(Stdio::from(stdout_writer)).stderr(Stdio::from(stderr_writer));
    let mut stdout = PipeReader::start(move || read_start(stdout_reader))?;
    let mut stderr = PipeReader::start(move || read_end(stderr_reader))?;
    let mut group = ProcessGroup::spawn(command, limits)?;

    let started = Instant::now();
    let mut last_look = started;
    let mut usage = Usage::default();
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
        let stalled = started.elapsed() > limits.wall();
        let reason = passed_limit(usage, limits, &stdout.bytes)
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
    let (stdout, stderr) = (stdout.finish(), encoding::decode(stderr.finish()));
    let termination = passed_limit(usage, limits, &stdout).or(stopped).unwrap_or(termination);
    Ok(Run { termination, usage, stdout, stderr })
}

fn passed_limit(usage: Usage, limits: Limits, stdout: &[u8]) -> Option<Termination> {
    if stdout.len() > OUTPUT_LIMIT {
        Some(Termination::OutOfOutput)
    } else if usage.memory > limits.memory {
        Some(Termination::OutOfMemory)
    } else {
        (usage.time > limits.time).then_some(Termination::OutOfTime)
    }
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
        Ok(Self { pending: Some(receiver), bytes: Vec::new() })
    }

    /// Whether the stream has ended, after waiting at most `patience` for that.
    fn wait(&mut self, patience: Duration) -> bool {
        if let Some(Ok(bytes)) = self.pending.as_ref().map(|end| end.recv_timeout(patience)) {
            *self = Self { pending: None, bytes };
        }
        self.pending.is_none()
    }

    /// The bytes read. The wait has a bound, in case a process out of our reach holds the pipe.
    fn finish(&mut self) -> Vec<u8> {
        self.wait(Duration::from_secs(5));
        std::mem::take(&mut self.bytes)
    }
}

/// Reads until the end of the stream, or one byte past the output limit.
fn read_start(stream: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    // A pipe that breaks has ended; what came before is still the program's output.
    let _ = stream.take(OUTPUT_LIMIT as u64 + 1).read_to_end(&mut bytes);
    bytes
}

/// Reads the whole stream, and keeps its end.
fn read_end(mut stream: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Ok(1..) = stream.by_ref().take(ERRORS_KEPT as u64).read_to_end(&mut bytes) {
        bytes.drain(..bytes.len().saturating_sub(ERRORS_KEPT));
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_end_of_standard_error_is_kept() {
        let kept = read_end(io::repeat(b'x').take(3 << 20).chain(&b"the cause"[..]));
        assert_eq!(kept.len(), ERRORS_KEPT);
        assert!(kept.ends_with(b"xthe cause"));
    }

    #[test]
    fn output_of_exactly_the_limit_is_allowed() {
        let limits = Limits { time: Duration::from_secs(1), memory: 1 };
        let verdict =
            |stream: &mut dyn Read| passed_limit(Usage::default(), limits, &read_start(stream));
        assert_eq!(verdict(&mut io::repeat(b'x').take(OUTPUT_LIMIT as u64)), None);
        assert_eq!(verdict(&mut io::repeat(b'x')), Some(Termination::OutOfOutput));
    }
}
