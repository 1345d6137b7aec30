//! What another program printed, cut to fit a screen and made safe for a terminal.

use talchul_report::text::visible;
use talchul_report::{Lang, say};

/// The most characters of a line that are shown.
const MAX_LINE_LENGTH: usize = 160;

/// How many lines to show from each end of a text.
#[derive(Clone, Copy)]
pub(crate) struct Excerpt {
    first: usize,
    last: usize,
}

impl Excerpt {
    /// For the right output and the program's.
    pub(crate) const OUTPUT: Self = Self { first: 12, last: 3 };
    /// For standard error. A stack trace has its message at one end or the other.
    pub(crate) const ERRORS: Self = Self { first: 6, last: 6 };
    /// For a compiler's errors, where the earliest errors matter most.
    pub(crate) const COMPILER_OUTPUT: Self = Self { first: 30, last: 3 };
    /// For an input that is too large to print whole.
    pub(crate) const LARGE_INPUT: Self = Self::first(4);

    /// Only the first `lines` lines.
    pub(crate) const fn first(lines: usize) -> Self {
        Self {
            first: lines,
            last: 0,
        }
    }
}

/// The first and last lines of `text`, with a note in place of the others. Each line of the result
/// ends in a line break.
pub(crate) fn excerpt(text: &str, size: Excerpt, lang: Lang) -> String {
    let text = text.trim_end();
    let line_count = text.lines().count();
    let left_out = line_count.saturating_sub(size.first + size.last);
    // The note takes a line itself, so leaving out only one line would save nothing.
    let is_shown_whole = left_out < 2;

    let mut shown = String::new();
    for (index, line) in text.lines().enumerate() {
        if is_shown_whole || index < size.first || index >= line_count - size.last {
            shown += &shortened(line);
            shown.push('\n');
        } else if index == size.first {
            shown += &say!(
                lang,
                "[... {left_out} more lines]\n",
                "[... {left_out}줄 생략]\n"
            );
        }
    }
    shown
}

/// `line` cut to [`MAX_LINE_LENGTH`], with control codes and invisible characters spelled out.
fn shortened(line: &str) -> String {
    match line.char_indices().nth(MAX_LINE_LENGTH) {
        Some((end, _)) => visible(&line[..end]) + " [...]",
        None => visible(line),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_output_keeps_both_ends_and_loses_its_control_codes() {
        let text = format!(
            "\x1b[2Jfirst\r\n{}{}\n",
            "middle\n".repeat(50),
            "가".repeat(500)
        );
        let expected = format!(
            "\\u{{1b}}[2Jfirst\n[... 50 more lines]\n{} [...]\n",
            "가".repeat(MAX_LINE_LENGTH)
        );
        assert_eq!(
            excerpt(&text, Excerpt { first: 1, last: 1 }, Lang::En),
            expected
        );
    }
}
