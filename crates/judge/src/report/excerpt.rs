//! What other programs printed, cut to fit a screen and made safe for a terminal.

use std::fmt::Write;

use talchul_report::text::visible;
use talchul_report::{Lang, say};

const WIDTH: usize = 160;

/// The first and last lines of `text`, each ending in a newline.
pub(crate) fn excerpt(text: &str, first: usize, last: usize, lang: Lang) -> String {
    let count = text.trim_end().lines().count();
    let left_out = count.saturating_sub(first + last);
    let mut shown = String::new();
    for (number, line) in text.trim_end().lines().enumerate() {
        if left_out < 2 || number < first || number >= count - last {
            let end = line
                .char_indices()
                .nth(WIDTH)
                .map_or(line.len(), |(end, _)| end);
            let more = if end < line.len() { " [...]" } else { "" };
            let _ = writeln!(shown, "{}{more}", visible(&line[..end]));
        } else if number == first {
            shown += &say!(
                lang,
                "[... {left_out} more lines]\n",
                "[... {left_out}줄 생략]\n"
            );
        }
    }
    shown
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
            "가".repeat(WIDTH)
        );
        assert_eq!(excerpt(&text, 1, 1, Lang::En), expected);
    }
}
