//! The limits on the length of a text, and the messages for a file that cannot be read.
//!
//! There are two limits. No text may be longer than 512 MiB, and a longer one is bad input. A
//! command's memory budget may allow less, and a text that is too long for it makes the command
//! give up. Each limit has its own [`ErrorKind`], so both can be reported as an [`io::Error`].

use std::io::{self, ErrorKind};

use anyhow::anyhow;
use talchul_core::base::budget::Shortage;

use super::{display_name, suggest};
use crate::budget::BudgetFlags;

/// The most bytes that an input, or one line of JSON Lines, may have with any budget.
pub(super) const MAX_INPUT_BYTES: usize = 512 << 20;

/// The limit on the length of a text that is held in memory as a whole.
#[derive(Clone, Copy, Debug)]
pub(super) struct SizeLimit {
    budget: Option<BudgetFlags>,
}

impl SizeLimit {
    /// The limit that allows any text of up to [`MAX_INPUT_BYTES`].
    pub(super) const NO_BUDGET: Self = Self::new(None);

    pub(super) const fn new(budget: Option<BudgetFlags>) -> Self {
        Self { budget }
    }

    /// Returns the length of the longest text that is allowed.
    pub(super) fn max_bytes(self) -> usize {
        match self.budget {
            Some(budget) => budget.longest_text().min(MAX_INPUT_BYTES),
            None => MAX_INPUT_BYTES,
        }
    }

    /// Fails if a text of `len` bytes is too long.
    pub(super) fn check(self, len: usize) -> io::Result<()> {
        if len > MAX_INPUT_BYTES {
            Err(ErrorKind::FileTooLarge.into())
        } else if len > self.max_bytes() {
            Err(ErrorKind::QuotaExceeded.into())
        } else {
            Ok(())
        }
    }

    /// Fails if `bytes` are not UTF-8 and the budget has no room to convert them. The conversion
    /// needs extra memory of up to twice the length of `bytes`.
    pub(super) fn check_decoding(self, bytes: &[u8]) -> io::Result<()> {
        let Some(budget) = self.budget else {
            return Ok(());
        };
        let has_room = 2 * bytes.len() <= budget.longest_text();
        if has_room || str::from_utf8(bytes).is_ok() {
            Ok(())
        } else {
            Err(ErrorKind::QuotaExceeded.into())
        }
    }

    /// Turns an `error` from reading the file `source` into an error for the user.
    pub(super) fn explain(self, source: &str, error: &io::Error) -> anyhow::Error {
        let name = display_name(source);
        match (error.kind(), self.budget) {
            (ErrorKind::FileTooLarge, _) => anyhow!(
                "{name} is too large: an input, or one line of JSON Lines, is at most 512 MiB"
            ),
            (ErrorKind::QuotaExceeded, Some(budget)) => budget.gave_up_on(name, Shortage::Memory),
            (ErrorKind::OutOfMemory, Some(budget)) => {
                budget.gave_up_on(name, Shortage::SystemMemory)
            }
            (ErrorKind::NotFound, _) if suggest::is_misplaced_problem(name) => {
                anyhow!("there is no file {name}; for the problem, write --as {name}")
            }
            (ErrorKind::NotFound, _) => anyhow!("cannot read {name}: there is no such file"),
            (ErrorKind::IsADirectory, _) => {
                anyhow!("cannot read {name}: it is a folder; name a file in it")
            }
            _ => anyhow!("cannot read {name}: {error}"),
        }
    }
}
