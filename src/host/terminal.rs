//! Printing for people: colour only where it is wanted, and users' text kept as text.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

use super::progress;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const CAUTION: Style = AnsiColor::Yellow.on_default().bold();

/// Whether standard output takes colour, which `NO_COLOR` and a pipe forbid.
pub(crate) fn has_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Writes styled text to standard output, less the styles if it takes no colour. Unlike
/// `print!`, it returns a closed pipe as an error, which ends the program quietly.
pub(crate) fn print(text: impl Display) -> io::Result<()> {
    let text = text.to_string();
    let text = if has_colour() { text } else { anstream::adapter::strip_str(&text).to_string() };
    progress::suspend(|| {
        let mut out = AutoStream::always(io::stdout().lock());
        out.write_all(text.as_bytes())?;
        out.flush()
    })
}

/// Writes a styled line to standard error. If that fails, there is nowhere left to say so.
pub(crate) fn eprint_line(text: impl Display) {
    let line = format!("{text}\n");
    let _ = progress::suspend(|| anstream::stderr().write_all(line.as_bytes()));
}

pub(crate) fn warn(message: impl Display) {
    eprint_line(format_args!("{CAUTION}warning{CAUTION:#}: {}", safe_lines(&message.to_string())));
}

pub(crate) fn note(message: impl Display) {
    eprint_line(format_args!("{BOLD}note{BOLD:#}: {}", safe_lines(&message.to_string())));
}

/// `text` on one line, with whatever could steer a terminal spelled out, as in `\u{1b}`.
pub(crate) fn safe(text: &str) -> Cow<'_, str> {
    escape(text, steers)
}

/// As [`safe`], but line feeds and tabs stay.
pub(crate) fn safe_lines(text: &str) -> Cow<'_, str> {
    escape(text, |c| steers(c) && !matches!(c, '\n' | '\t'))
}

/// A word as a shell takes it literally: PowerShell on Windows, and elsewhere any POSIX shell.
pub(crate) fn quote(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    let is_plain =
        |c: char| c.is_alphanumeric() || "_-./:+=".contains(c) || (cfg!(windows) && c == '\\');
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into_owned()
    } else {
        format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
    }
}

/// Control codes, and the marks that break a line or turn its direction.
fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escape(text: &str, is_unsafe: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&is_unsafe) {
        return text.into();
    }
    let mut escaped = String::new();
    for c in text.chars() {
        if is_unsafe(c) { escaped.extend(c.escape_default()) } else { escaped.push(c) }
    }
    escaped.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_are_spelled_out() {
        assert_eq!(safe("탈출\x1b[2J\u{9b}\u{202e}\n"), r"탈출\u{1b}[2J\u{9b}\u{202e}\n");
        assert_eq!(safe_lines("a\tb\r\n"), "a\tb\\r\n");
    }
}
