//! Exit codes.

use std::io;

use super::budget::OverBudget;
use super::diagnostics;
use crate::host::interrupt;
use talchul_judge::Verdict;

/// How a command ended. Over several levels, the greatest stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    #[default]
    Good,
    /// Done, and the finding is bad.
    Bad,
    GaveUp,
    /// Bad usage or input, which has been reported.
    Error,
}

impl Exit {
    /// What a level that could not be loaded earns.
    pub(super) fn of(error: &anyhow::Error) -> Self {
        if error.is::<OverBudget>() {
            Self::GaveUp
        } else {
            Self::Error
        }
    }

    /// What a program with this verdict earns.
    pub(super) fn of_verdict(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Good,
            Verdict::Undecided => Self::GaveUp,
            _ => Self::Bad,
        }
    }
}

/// The code for how a command ended, reporting its error if that is worth a word.
pub(super) fn code(result: anyhow::Result<Exit>) -> u8 {
    match result {
        _ if interrupt::requested() => interrupt::EXIT_CODE,
        Ok(Exit::Good) => 0,
        Ok(Exit::Bad) => 1,
        Ok(Exit::Error) => 2,
        Ok(Exit::GaveUp) => 3,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            diagnostics::error(&error);
            code(Ok(Exit::of(&error)))
        }
    }
}

/// Only a bare error is standard output's: any other pipe's comes with a context.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let outermost = error
        .chain()
        .next()
        .and_then(|error| error.downcast_ref::<io::Error>());
    outermost.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
