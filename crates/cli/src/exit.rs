//! The ways in which a command can end, and the exit code of each.

use std::io;

use talchul_judge::Verdict;

use crate::budget::OverBudget;
use crate::diagnostics;
use crate::host::{interrupt, print};

/// How a command ended. The variants are ordered from best to worst, and a command that works on
/// several levels ends with the worst of their results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    #[default]
    Good,
    /// The command did its work and found something bad, such as an unsolvable level.
    Bad,
    /// The command ran out of time or memory before it had an answer.
    GaveUp,
    /// The usage or the input was wrong, and that has been reported.
    Error,
}

impl Exit {
    /// Returns the result of work that `error` has stopped.
    pub(crate) fn of_error(error: &anyhow::Error) -> Self {
        if error.is::<OverBudget>() {
            Self::GaveUp
        } else {
            Self::Error
        }
    }

    /// Returns the result of judging a program that got this `verdict`.
    pub(crate) fn of_verdict(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Good,
            Verdict::Undecided => Self::GaveUp,
            _ => Self::Bad,
        }
    }

    fn code(self) -> u8 {
        match self {
            Self::Good => 0,
            Self::Bad => 1,
            Self::Error => 2,
            Self::GaveUp => 3,
        }
    }
}

/// Returns the exit code for a command's `result`, and prints its error if it has one.
///
/// Nothing is printed after Ctrl-C, or if the reader of standard output has closed the pipe, as
/// `head` does.
pub(crate) fn code(result: anyhow::Result<Exit>) -> u8 {
    if interrupt::requested() {
        return interrupt::EXIT_CODE;
    }

    let exit = match result {
        Ok(exit) => exit,
        Err(error) if is_stdout_closed(&error) => Exit::Good,
        Err(error) => {
            print::error_line(diagnostics::render(&error));
            Exit::of_error(&error)
        }
    };
    exit.code()
}

/// Returns whether `error` is a broken pipe on standard output. An error from any other pipe is
/// wrapped in a context, so only the outermost error is looked at.
fn is_stdout_closed(error: &anyhow::Error) -> bool {
    let Some(outermost) = error.chain().next() else {
        return false;
    };
    let io_error = outermost.downcast_ref::<io::Error>();
    io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
