//! Makes users' text safe to show, and fits text to a width.
//!
//! A title, a file name or a program's output may hold control codes that a terminal would execute.
//! The functions here "spell out" such codes: they write them as escape sequences, such as
//! `\u{1b}`. Widths are in a terminal's columns, where a Hangul syllable takes two.

use std::borrow::Cow;

use talchul_core::level::text::is_control;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// What marks the place where [`clipped`] has cut a text.
const ELLIPSIS: &str = "...";
/// The fewest spaces that [`padded`] leaves between two columns of a table.
const MIN_COLUMN_GAP: usize = 2;

/// `text` on one line, with every control code spelled out.
pub fn safe(text: &str) -> Cow<'_, str> {
    escape(text, is_control)
}

/// The same as [`safe`], but line feeds and tabs stay as they are.
pub fn safe_lines(text: &str) -> Cow<'_, str> {
    escape(text, |c| is_control(c) && !matches!(c, '\n' | '\t'))
}

/// The same as [`safe_lines`], but carriage returns stay too, so that an input with Windows line
/// ends can still be copied from a report.
pub(crate) fn safe_for_terminal(text: &str) -> Cow<'_, str> {
    escape(text, |c| is_control(c) && !matches!(c, '\n' | '\t' | '\r'))
}

/// Whether `c` is not ASCII, and shows as a space or not at all.
pub fn is_invisible(c: char) -> bool {
    let has_no_width = matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    !c.is_ascii() && (c.is_whitespace() || has_no_width)
}

/// The same as [`safe_lines`], but [invisible](is_invisible) characters are spelled out too.
pub fn visible(text: &str) -> String {
    escape(&safe_lines(text), is_invisible).into()
}

/// A user's `text` made [`safe`], and cut to at most `columns` columns. A cut text ends in `...`.
pub fn clipped(text: &str, columns: usize) -> String {
    let text = safe(text);
    if text.width() <= columns {
        return text.into();
    }

    let mut kept = String::new();
    let mut width = ELLIPSIS.len();
    for symbol in text.chars() {
        width += symbol.width().unwrap_or(1);
        if width > columns {
            break;
        }
        kept.push(symbol);
    }
    kept.extend(ELLIPSIS.chars().take(columns));
    kept
}

/// `text` followed by enough spaces to fill `columns` columns, and by at least two.
pub fn padded(text: &str, columns: usize) -> String {
    let spaces = columns.saturating_sub(text.width()).max(MIN_COLUMN_GAP);
    format!("{text}{}", " ".repeat(spaces))
}

/// `text` broken between words into lines of at most `columns` columns. A longer word stays whole.
pub fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let options = textwrap::Options::new(columns)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options)
        .into_iter()
        .map(Cow::into_owned)
        .collect()
}

/// `text` with a Rust escape sequence in place of each character for which `is_unsafe` is true.
fn escape(text: &str, is_unsafe: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&is_unsafe) {
        return text.into();
    }

    let mut escaped = String::new();
    for c in text.chars() {
        if is_unsafe(c) {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    escaped.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_are_spelled_out() {
        assert_eq!(
            safe("탈출\x1b[2J\u{9b}\u{202e}\n"),
            r"탈출\u{1b}[2J\u{9b}\u{202e}\n"
        );
        assert_eq!(safe_lines("a\tb\r\n"), "a\tb\\r\n");
    }

    #[test]
    fn text_is_measured_in_columns() {
        assert_eq!(clipped("탈출 탈출", 9), "탈출 탈출");
        assert_eq!(clipped("탈출 탈출", 8), "탈출 ...");
        assert_eq!(wrapped("one two three", 7), ["one two", "three"]);
    }
}
