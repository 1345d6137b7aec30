//! Showing errors.

use crate::host::terminal::{BAD, eprint_line, safe_lines};

/// Shows an error on standard error.
pub(super) fn error(error: &anyhow::Error) {
    eprint_line(format_args!("{BAD}error{BAD:#}: {}", safe_lines(&format!("{error:#}"))));
}
