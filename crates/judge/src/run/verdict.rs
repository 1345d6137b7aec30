//! The verdicts of an online judge, and the rule that gives one to a run.

use std::fmt;

use super::{Checkable, Run, Termination};

/// What runtimes print when they cannot get memory.
const OUT_OF_MEMORY_MESSAGES: [&str; 5] = [
    "MemoryError",
    "bad_alloc",
    "out of memory",
    "memory allocation of",
    "Cannot allocate memory",
];

/// The judge's decision on one run, or on a whole program. It is displayed as its abbreviation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The output was right, within all limits.
    Accepted,
    /// The program ended normally, but its output was wrong.
    WrongAnswer,
    /// The program took too long.
    TimeLimit,
    /// The program used too much memory.
    MemoryLimit,
    /// The program printed too much.
    OutputLimit,
    /// The program crashed, or exited with a code other than 0.
    RuntimeError,
    /// The compiler refused the source.
    CompileError,
    /// No input failed, but the time ran out before all the fixed tests were tried, or a browser
    /// could not judge one of them.
    Undecided,
}

impl Verdict {
    /// Judges one run of `test`. A limit outranks a crash, and a crash outranks a wrong answer.
    pub(crate) fn of(run: &Run, test: &impl Checkable) -> Self {
        match run.termination {
            Termination::OutOfOutput => Self::OutputLimit,
            Termination::OutOfMemory => Self::MemoryLimit,
            Termination::OutOfTime | Termination::OutOfWallTime | Termination::Cancelled => {
                Self::TimeLimit
            }
            // A wrong output is wrong whether or not the program stayed within the limits.
            Termination::Doubtful(_) if !test.accepts(&run.stdout) => Self::WrongAnswer,
            Termination::Doubtful(_) | Termination::Hindered(_) => Self::Undecided,
            Termination::Exit(0) if test.accepts(&run.stdout) => Self::Accepted,
            // A function's own output goes to standard error, so a message there proves nothing.
            Termination::Exit(0) if test.calls_a_function() => Self::WrongAnswer,
            // This arm covers exit code 0 too, since an error in a second thread leaves it at 0.
            _ if run.stderr_mentions(&OUT_OF_MEMORY_MESSAGES) => Self::MemoryLimit,
            Termination::Exit(0) => Self::WrongAnswer,
            Termination::Exit(_) | Termination::Crash(_) | Termination::StackOverflow => {
                Self::RuntimeError
            }
        }
    }

    /// Whether the program ran out of time or memory.
    ///
    /// Such a verdict depends on how much work the input asks for, so shrinking the input would
    /// only find the size at which the limit is reached.
    pub(crate) fn is_resource_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }

    /// Whether the program gave a wrong answer or crashed, which no limit can explain.
    pub(crate) fn is_wrong_or_crash(self) -> bool {
        matches!(self, Self::WrongAnswer | Self::RuntimeError)
    }

    /// Whether the program ended normally, so that its output is its answer, right or wrong.
    pub(crate) fn has_answer(self) -> bool {
        matches!(self, Self::Accepted | Self::WrongAnswer)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::Undecided => "UNDECIDED",
        })
    }
}
