//! Printing for people: colour only where it is wanted.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};

use super::progress;
use talchul_report::document::{Block, Document};
use talchul_report::style::{BOLD, CAUTION};
use talchul_report::text::safe_lines;

/// Whether standard output takes colour, which `NO_COLOR` and a pipe forbid.
pub(crate) fn has_colour() -> bool {
    static HAS_COLOUR: LazyLock<bool> =
        LazyLock::new(|| AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    *HAS_COLOUR
}

/// A report as standard output shows it: with colour codes only if it takes colour.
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

/// Writes text to standard output. The text may have colour codes only if [`has_colour`], as is
/// true of [`rendered`] reports. Unlike `print!`, this returns a closed pipe as an error, which
/// ends the program quietly.
pub(crate) fn styled(text: impl Display) -> io::Result<()> {
    let text = text.to_string();

    progress::suspend(|| {
        let mut out = AutoStream::always(io::stdout().lock());
        out.write_all(text.as_bytes())?;
        out.flush()
    })
    .map_err(|error| on_stdout(&error))
}

/// As [`styled`], byte for byte.
pub(crate) fn bytes(bytes: &[u8]) -> io::Result<()> {
    progress::suspend(|| io::stdout().write_all(bytes)).map_err(|error| on_stdout(&error))
}

fn on_stdout(error: &io::Error) -> io::Error {
    io::Error::new(
        error.kind(),
        format!("cannot write to standard output: {error}"),
    )
}

/// Writes a styled line to standard error. If that fails, there is nowhere left to say so.
pub(crate) fn error_line(text: impl Display) {
    let line = format!("{text}\n");
    let _ = progress::suspend(|| anstream::stderr().write_all(line.as_bytes()));
}

pub(crate) fn warn(message: impl Display) {
    error_line(format_args!(
        "{CAUTION}warning{CAUTION:#}: {}",
        safe_lines(&message.to_string())
    ));
}

pub(crate) fn note(message: impl Display) {
    error_line(format_args!(
        "{BOLD}note{BOLD:#}: {}",
        safe_lines(&message.to_string())
    ));
}
