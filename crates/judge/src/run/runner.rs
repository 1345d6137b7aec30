//! The [`Runner`] trait, which is the judge's only view of the outside world.
//!
//! A frontend supplies a runner for the program under test. The judge sends it a [`Request`] for
//! each input, and gets a [`Run`] back.

use std::time::Duration;

use anyhow::Result;

/// The most bytes that a program may print.
pub const OUTPUT_LIMIT: usize = 8 << 20;

/// What runtimes print when a recursion goes too deep.
const STACK_OVERFLOW_MESSAGES: [&str; 6] = [
    "AddressSanitizer: stack-overflow",
    "RecursionError",
    "StackOverflowError",
    "Maximum call stack",
    "overflowed its stack",
    "stack overflow",
];

/// Runs one program on inputs: in processes for the command line, or in workers for a browser.
///
/// Runs are futures because a browser cannot block on a worker. The judge itself needs no
/// threads, and works without a clock.
pub trait Runner {
    /// Starts a run. Dropping the future cancels the run, and an error ends the judging.
    fn start(&self, request: Request) -> impl Future<Output = Result<Run>>;

    /// Whether this runner can run the program in `mode`.
    fn offers(&self, mode: Mode) -> bool {
        mode == Mode::Cold
    }

    /// Whether the program runs in a browser, which measures wall-clock time and not CPU time.
    fn is_in_browser(&self) -> bool {
        false
    }

    /// How many runs may be in progress at once.
    fn parallelism(&self) -> usize {
        1
    }

    /// The time since the judging began. If the runner has no clock, the judge estimates the time
    /// from the number of runs.
    fn elapsed(&self) -> Option<Duration> {
        None
    }

    /// Receives the judge's current phase, and the number of runs made so far in that phase.
    fn progress(&self, _phase: Phase, _runs: usize) {}

    /// Whether the user has cancelled the judging.
    ///
    /// The judge asks every few milliseconds while it makes inputs, and makes no more inputs once
    /// this returns `true`. The caller must then throw the finding away.
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// A request to run the program once.
#[derive(Clone, Debug)]
pub struct Request {
    /// The program's standard input.
    pub input: String,
    /// The name of a file in the program's working folder that must hold a copy of the input.
    pub copy_to: Option<String>,
    /// The limits at which the runner stops the program.
    pub limits: Limits,
    /// How to start the program.
    pub mode: Mode,
}

/// A way to start the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// In a new process, as an online judge does. Only a cold run decides a verdict.
    Cold,
    /// In a runtime that has already started. The time of such a run is wall-clock time.
    Warm,
    /// From a build with sanitizers, which report undefined behaviour on standard error.
    Sanitized,
}

/// What the judge is doing, for a progress display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The runner is building the program, before the judge begins.
    Compiling,
    /// The program is built, but the fixed tests are not ready yet.
    MakingTests,
    /// The judge is trying the user's inputs and the fixed tests. The number says how many exist.
    Testing(usize),
    /// The judge is trying random inputs.
    Searching,
    /// The judge is making a failing input smaller.
    Shrinking,
    /// The judge is looking for the cause of a failure.
    Explaining,
}

/// The time and memory that one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time, of all the program's threads and child processes together.
    pub time: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
}

impl Limits {
    /// The wall-clock time after which a program is stopped, unless it is still computing.
    #[must_use]
    pub fn wall(self) -> Duration {
        let tripled = self.time.saturating_mul(3);
        let one_second_more = self.time.saturating_add(Duration::from_secs(1));
        tripled.max(one_second_more)
    }

    /// The size of the program's stack, in bytes.
    ///
    /// The stack gets 7/8 of the memory limit, and not all of it, so that endless recursion still
    /// ends as a stack overflow.
    #[must_use]
    pub fn stack(self) -> u64 {
        const SMALLEST: u64 = 8 << 20;
        const LARGEST: u64 = 1 << 30;
        (self.memory / 8 * 7).clamp(SMALLEST, LARGEST)
    }
}

/// The time and memory that a program and its child processes have used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// CPU time.
    pub time: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
}

impl Usage {
    /// Combines the larger of the two times with the larger of the two amounts of memory.
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        Self {
            time: self.time.max(other.time),
            memory: self.memory.max(other.memory),
        }
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Termination {
    /// The program exited with this code.
    Exit(i32),
    /// The system ended the program for a fault with this name, such as `SIGSEGV`.
    Crash(&'static str),
    /// The program ran out of stack.
    StackOverflow,
    /// The program exceeded the limit on CPU time.
    OutOfTime,
    /// The program exceeded [`Limits::wall`].
    OutOfWallTime,
    /// The program exceeded the limit on memory.
    OutOfMemory,
    /// The program printed more than [`OUTPUT_LIMIT`].
    OutOfOutput,
    /// The caller cancelled the run.
    Cancelled,
    /// A browser could not run the program to its end. That says nothing about the program.
    Hindered(BrowserLimit),
    /// The program exited with code 0, but a browser cannot measure whether it stayed within a
    /// limit.
    Doubtful(BrowserLimit),
}

/// A limitation that a browser has and an online judge does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum BrowserLimit {
    /// A browser's stack is smaller.
    Stack,
    /// A browser runs the program more slowly.
    Speed,
    /// A browser has less memory, and cannot measure it exactly.
    Memory,
    /// A browser lacks a library. The run's standard error holds the name of that library.
    Library,
}

/// A finished run.
#[derive(Clone, Debug)]
pub struct Run {
    /// How the run ended.
    pub termination: Termination,
    /// The time and memory that it used.
    pub usage: Usage,
    /// What the program printed on standard output.
    pub stdout: Vec<u8>,
    /// The last part of what the program printed on standard error.
    pub stderr: String,
}

impl Run {
    /// Whether the system or the language's runtime reported a stack overflow.
    pub(crate) fn overflowed_its_stack(&self) -> bool {
        self.termination == Termination::StackOverflow
            || self.stderr_mentions(&STACK_OVERFLOW_MESSAGES)
    }

    /// Whether standard error contains any of the `phrases`.
    pub(crate) fn stderr_mentions(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.stderr.contains(phrase))
    }
}
