//! Runs one command within limits, and leaves no process behind.
//!
//! The limits are watched, not imposed: Java and Node do not start under a limit on address
//! space, and macOS ignores one. So this thread looks at the process every few milliseconds,
//! while two more drain its output.

#[cfg(unix)]
mod census;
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
use unix::Family;
#[cfg(windows)]
use windows::Family;

/// The most that a program may print.
pub(crate) const OUTPUT_LIMIT: usize = 8 << 20;
/// How much of the end of standard error is kept: enough for Java's longest stack trace.
const ERRORS_KEPT: usize = 256 << 10;
/// The time between two looks at a running program.
const TICK: Duration = Duration::from_millis(10);

/// What one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    /// CPU time, of all its threads and children together.
    pub(crate) time: Duration,
    /// Resident memory, in bytes.
    pub(crate) memory: u64,
}

impl Limits {
    /// The guard against a program that waits, and so uses no CPU time.
    pub(crate) fn wall(self) -> Duration {
        self.time.saturating_mul(3).max(self.time.saturating_add(Duration::from_secs(1)))
    }

    /// Large, yet small enough that endless recursion ends as a stack overflow.
    pub(crate) fn stack(self) -> u64 {
        (self.memory / 2).clamp(8 << 20, 512 << 20)
    }
}

/// What a program and its children have used.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    /// CPU time.
    pub(crate) time: Duration,
    /// Resident memory, in bytes.
    pub(crate) memory: u64,
}

impl Usage {
    /// The larger of each figure.
    pub(crate) fn max(self, other: Self) -> Self {
        Self { time: self.time.max(other.time), memory: self.memory.max(other.memory) }
    }
}

/// How a run came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// It exited with this code.
    Exit(i32),
    /// The system ended it, for a fault with this name.
    Crash(&'static str),
    /// It ran out of stack.
    StackOverflow,
    /// It passed the limit on CPU time.
    OutOfTime,
    /// It passed the wall-clock guard.
    Stalled,
    /// It passed the limit on memory.
    OutOfMemory,
    /// It passed the limit on output.
    Flooded,
    /// The caller no longer wanted it.
    Cancelled,
}

/// All that is known of a finished run.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) ending: Ending,
    pub(crate) usage: Usage,
    pub(crate) stdout: Vec<u8>,
    /// The end of standard error.
    pub(crate) stderr: Vec<u8>,
}

impl Run {
    /// Whether standard error holds any of these phrases.
    pub(crate) fn complains_of(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| memchr::memmem::find(&self.stderr, phrase.as_bytes()).is_some())
    }
}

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
    let mut stdout = Drain::start(move || read_start(stdout_reader))?;
    let mut stderr = Drain::start(move || read_end(stderr_reader))?;
    let mut family = Family::spawn(command, limits)?;

    let started = Instant::now();
    let mut last_look = started;
    let mut usage = Usage::default();
    let mut pause = Duration::from_micros(20);
    let stopped = loop {
        // The end of the output is the earliest sign that a program is about to exit.
        let closed = stdout.wait(TICK);
        if family.head_has_exited() {
            break None;
        }
        if last_look.elapsed() >= TICK {
            usage = usage.max(family.usage());
            last_look = Instant::now();
        }
        let stalled = started.elapsed() > limits.wall();
        let reason = passed_limit(usage, limits, &stdout.bytes)
            .or_else(|| stalled.then_some(Ending::Stalled))
            .or_else(|| cancelled().then_some(Ending::Cancelled));
        if reason.is_some() {
            break reason;
        }
        if closed {
            thread::sleep(pause);
            pause = (pause * 3 / 2).min(TICK);
        }
    };

    let (ending, total) = family.end();
    let usage = usage.max(total);
    let (stdout, stderr) = (stdout.finish(), stderr.finish());
    let ending = passed_limit(usage, limits, &stdout).or(stopped).unwrap_or(ending);
    Ok(Run { ending, usage, stdout, stderr })
}

fn passed_limit(usage: Usage, limits: Limits, stdout: &[u8]) -> Option<Ending> {
    if stdout.len() > OUTPUT_LIMIT {
        Some(Ending::Flooded)
    } else if usage.memory > limits.memory {
        Some(Ending::OutOfMemory)
    } else {
        (usage.time > limits.time).then_some(Ending::OutOfTime)
    }
}

/// A stream that another thread is reading.
struct Drain {
    pending: Option<Receiver<Vec<u8>>>,
    bytes: Vec<u8>,
}

impl Drain {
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
        assert_eq!(verdict(&mut io::repeat(b'x')), Some(Ending::Flooded));
    }
}
