//! Escapes control codes in users' text, and fits text to a width.

use std::borrow::Cow;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use talchul_core::level::text::is_control;

/// `text` on one line, with whatever could control a terminal spelled out, as in `\u{1b}`.
pub fn safe(text: &str) -> Cow<'_, str> {
    escape(text, is_control)
}

/// As [`safe`], but line feeds and tabs stay.
pub fn safe_lines(text: &str) -> Cow<'_, str> {
    escape(text, |c| is_control(c) && !matches!(c, '\n' | '\t'))
}

/// Whether it is not ASCII, and shows as a space or not at all.
pub fn is_invisible(c: char) -> bool {
    !c.is_ascii()
        && (c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'))
}

/// As [`safe_lines`], with what [cannot be seen](is_invisible) spelled out too.
pub fn visible(text: &str) -> String {
    escape(&safe_lines(text), is_invisible).into()
}

/// A user's `text` made safe, and cut to at most `columns` columns.
pub fn clipped(text: &str, columns: usize) -> String {
    let text = safe(text);
    if text.width() <= columns {
        return text.into();
    }
    let mut width = 0;
    let fits = |symbol: &char| {
        width += symbol.width().unwrap_or(1);
        width + 3 <= columns
    };
    text.chars()
        .take_while(fits)
        .chain("...".chars().take(columns))
        .collect()
}

/// `text` and spaces, to `columns` columns or at least two more.
pub fn padded(text: &str, columns: usize) -> String {
    format!(
        "{text}{:1$}",
        "",
        columns.saturating_sub(text.width()).max(2)
    )
}

/// `text` broken between words into lines of about `columns` columns.
pub fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let options = textwrap::Options::new(columns).break_words(false);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options)
        .into_iter()
        .map(Cow::into_owned)
        .collect()
}

fn escape(text: &str, is_unsafe: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&is_unsafe) {
        return text.into();
    }
    let mut escaped = String::new();
    for c in text.chars() {
        if is_unsafe(c) {
            escaped.extend(c.escape_default())
        } else {
            escaped.push(c)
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
