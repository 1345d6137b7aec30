//! The judge's only view of the outside world: something that runs the program under test.

use std::time::Duration;

use anyhow::Result;

/// The most bytes that a program may print.
pub const OUTPUT_LIMIT: usize = 8 << 20;

/// What runtimes say when a recursion goes too deep.
const STACK_OVERFLOW: [&str; 6] = [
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
    /// Starts a run. Dropping the future cancels it, and an error ends the judging.
    fn start(&self, request: Request) -> impl Future<Output = Result<Run>>;

    /// Whether it can run the program in this mode.
    fn offers(&self, mode: Mode) -> bool {
        mode == Mode::Cold
    }

    /// Whether the program runs in a browser, where a run's time is that on the clock.
    fn is_in_browser(&self) -> bool {
        false
    }

    /// How many runs may be going at once.
    fn parallelism(&self) -> usize {
        1
    }

    /// The time since the judging began. Without it, the judge limits its work by counting runs.
    fn elapsed(&self) -> Option<Duration> {
        None
    }

    /// Is told what the judge is doing, and how many runs that has taken so far.
    fn progress(&self, _phase: Phase, _runs: usize) {}

    /// Whether the user has called the judging off. The judge asks every few milliseconds while it
    /// makes inputs, and makes no more once this holds. The finding must then be thrown away.
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// What to run the program on.
#[derive(Clone, Debug)]
pub struct Request {
    /// Its standard input.
    pub input: String,
    /// The name of a file in its working folder that is to hold the input too.
    pub copy_to: Option<String>,
    pub limits: Limits,
    pub mode: Mode,
}

/// How to run the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// From its start, as an online judge does. Only such a run gives a verdict.
    Cold,
    /// In a runtime that is already started. Its time is that on the clock.
    Warm,
    /// As built with sanitizers, which report undefined behaviour on standard error.
    Sanitized,
}

/// What the judge is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// What a runner may be doing before the judge begins.
    Compiling,
    /// The same, once the program is built and the fixed tests are not.
    MakingTests,
    /// With the number of tests.
    Testing(usize),
    Searching,
    Shrinking,
    Explaining,
}

/// What one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time, of all its threads and children together.
    pub time: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
}

impl Limits {
    /// The time on the clock after which a program is stopped, unless it is still computing.
    #[must_use]
    pub fn wall(self) -> Duration {
        self.time
            .saturating_mul(3)
            .max(self.time.saturating_add(Duration::from_secs(1)))
    }

    /// Nearly all the memory, so that endless recursion still ends as a stack overflow.
    #[must_use]
    pub fn stack(self) -> u64 {
        (self.memory / 8 * 7).clamp(8 << 20, 1 << 30)
    }
}

/// What a program and its children have used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// CPU time.
    pub time: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
}

impl Usage {
    /// The larger of each figure.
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
    /// It exited with this code.
    Exit(i32),
    /// The system ended it, for a fault with this name.
    Crash(&'static str),
    /// It ran out of stack.
    StackOverflow,
    /// It passed the limit on CPU time.
    OutOfTime,
    /// It passed the wall-clock guard.
    OutOfWallTime,
    /// It passed the limit on memory.
    OutOfMemory,
    /// It passed the limit on output.
    OutOfOutput,
    /// The caller no longer wanted it.
    Cancelled,
    /// A browser could not run it to its end, which says nothing of the program.
    Hindered(BrowserLimit),
    /// It exited with code 0, but a browser cannot tell whether it kept to a limit.
    Doubtful(BrowserLimit),
}

/// A limit of a browser, which an online judge does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BrowserLimit {
    Stack,
    Speed,
    Memory,
    /// The run's standard error is the name of what is missing.
    Library,
}

/// All that is known of a finished run.
#[derive(Clone, Debug)]
pub struct Run {
    pub termination: Termination,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    /// The end of standard error.
    pub stderr: String,
}

impl Run {
    pub(crate) fn overflowed_its_stack(&self) -> bool {
        self.termination == Termination::StackOverflow || self.stderr_mentions(&STACK_OVERFLOW)
    }

    pub(crate) fn stderr_mentions(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.stderr.contains(phrase))
    }
}
