//! Writes to standard output and standard error.
//!
//! All printing goes through here, so that the line of progress is erased first. Text for standard
//! output is built with or without colour codes, as [`has_colour`] says. Text for standard error
//! always has colour codes, and `anstream` removes them if that stream does not support colour.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use talchul_report::document::{Block, Document};
use talchul_report::style::{BOLD, CAUTION};
use talchul_report::text::safe_lines;

use super::progress;

/// Returns whether standard output supports colour. It does not if it is a pipe or `NO_COLOR` is
/// set.
pub(crate) fn has_colour() -> bool {
    static HAS_COLOUR: LazyLock<bool> =
        LazyLock::new(|| AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    *HAS_COLOUR
}

/// Returns `text` in this `style`, or as it is if standard output takes no colour.
pub(crate) fn painted(style: Style, text: &str) -> String {
    if has_colour() {
        format!("{style}{text}{style:#}")
    } else {
        text.into()
    }
}

/// Returns the text of a report, with colour codes only if standard output takes colour.
pub(crate) fn rendered(document: &Document) -> String {
    if has_colour() {
        document.to_ansi()
    } else {
        document.to_plain_text()
    }
}

/// Writes a report to `out`, which leads to standard output. It takes one block at a time, so that
/// a long report is never in memory as a whole.
pub(crate) fn report_to(out: &mut impl Write, blocks: impl IntoIterator<Item = Block>) {
    for block in blocks {
        // Writing fails only after Ctrl-C, when nothing more is wanted.
        if out.write_all(rendered(&block.into()).as_bytes()).is_err() {
            return;
        }
    }
}

/// Writes text for people to standard output. The text may have colour codes only if
/// [`has_colour`], as is true of [`rendered`] reports.
///
/// Unlike `print!`, this returns a closed pipe as an error, which ends the program quietly.
pub(crate) fn styled(text: impl Display) -> io::Result<()> {
    let text = text.to_string();

    let result = progress::suspend(|| {
        // On an old Windows console, this stream turns colour codes into calls to the console.
        let mut out = AutoStream::always(io::stdout().lock());
        out.write_all(text.as_bytes())?;
        out.flush()
    });
    result.map_err(|error| stdout_error(&error))
}

/// Writes `bytes` to standard output unchanged. It fails in the same way as [`styled`].
pub(crate) fn bytes(bytes: &[u8]) -> io::Result<()> {
    let result = progress::suspend(|| io::stdout().write_all(bytes));
    result.map_err(|error| stdout_error(&error))
}

/// Returns an error of the same kind, whose message names standard output.
fn stdout_error(error: &io::Error) -> io::Error {
    let message = format!("cannot write to standard output: {error}");
    io::Error::new(error.kind(), message)
}

/// Writes a styled line to standard error. A failure is ignored, as there is nowhere to report it.
pub(crate) fn error_line(text: impl Display) {
    let line = format!("{text}\n");
    let _ = progress::suspend(|| anstream::stderr().write_all(line.as_bytes()));
}

/// Writes `warning: message` to standard error.
pub(crate) fn warn(message: impl Display) {
    labelled_line(CAUTION, "warning", &message.to_string());
}

/// Writes `note: message` to standard error.
pub(crate) fn note(message: impl Display) {
    labelled_line(BOLD, "note", &message.to_string());
}

fn labelled_line(style: Style, label: &str, message: &str) {
    let message = safe_lines(message);
    error_line(format_args!("{style}{label}{style:#}: {message}"));
}
