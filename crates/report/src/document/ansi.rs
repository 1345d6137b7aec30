//! A document as text with the ANSI codes that colour a terminal.

use std::fmt::Write;

use anstyle::AnsiColor;

use super::{Document, Style};
use crate::style::{BAD, BOLD, CAUTION, GOOD};
use crate::text::safe_for_terminal;

/// Red is left out, because it means a failure.
const REGION_COLOURS: [AnsiColor; Style::REGION_COLOURS] = [
    AnsiColor::Green,
    AnsiColor::Blue,
    AnsiColor::Yellow,
    AnsiColor::Magenta,
    AnsiColor::Cyan,
];

impl Document {
    /// The document with colour codes. Control codes in its own text are written as escape
    /// sequences, such as `\u{1b}`.
    pub fn to_ansi(&self) -> String {
        let mut out = String::new();
        self.for_each_span(|style, text| {
            let codes = terminal_style(style);
            let text = safe_for_terminal(text);
            // Writing to a `String` cannot fail.
            let _ = write!(out, "{codes}{text}{codes:#}");
        });
        out
    }
}

/// How a style looks in a terminal. Only the terminal's own colours are used, because the
/// terminal's theme makes them readable on its background.
fn terminal_style(style: Style) -> anstyle::Style {
    match style {
        Style::Plain => anstyle::Style::new(),
        Style::Bold => BOLD,
        Style::Faint => anstyle::Style::new().dimmed(),
        Style::Good => GOOD,
        Style::Bad => BAD,
        Style::Caution => CAUTION,
        Style::Hero => AnsiColor::Red.on_default().bold(),
        Style::Decoy => AnsiColor::Blue.on_default().bold(),
        Style::Exit => BOLD.invert(),
        Style::Water => AnsiColor::Cyan.on_default().bold(),
        Style::Accent => AnsiColor::Magenta.on_default().bold(),
        Style::Region(index) => {
            let colour = REGION_COLOURS[index % REGION_COLOURS.len()];
            colour.on_default().bold()
        }
    }
}
