//! Replaces ranges of a text and leaves every other byte as it is.
//!
//! Replacements are collected first and applied together, so all their offsets refer to the
//! original text. The functions below [`Splices`] find the line around an offset. They accept LF,
//! CRLF and CR as line breaks.

use std::ops::Range;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// A set of replacements in one text. The replaced byte ranges must not overlap.
#[derive(Debug, Default)]
pub(super) struct Splices {
    /// Each byte range, with the text that replaces it.
    changes: Vec<(Range<usize>, String)>,
}

impl Splices {
    pub(super) fn replace(&mut self, part: Range<usize>, with: impl Into<String>) {
        self.changes.push((part, with.into()));
    }

    /// Inserts `new` at `offset`. Several insertions at one offset keep the order of the calls.
    pub(super) fn insert(&mut self, offset: usize, new: impl Into<String>) {
        self.replace(offset..offset, new);
    }

    pub(super) fn remove(&mut self, part: Range<usize>) {
        self.replace(part, "");
    }

    /// Returns `text` with all the replacements made.
    pub(super) fn apply(mut self, text: &str) -> String {
        // The sort is stable, which keeps insertions at one offset in order.
        self.changes.sort_by_key(|(part, _)| (part.start, part.end));
        let mut result = String::with_capacity(text.len());
        let mut copied_up_to = 0;
        for (part, with) in self.changes {
            result.push_str(&text[copied_up_to..part.start]);
            result.push_str(&with);
            copied_up_to = part.end;
        }
        result.push_str(&text[copied_up_to..]);
        result
    }
}

/// The line break that ends the first line of `text`, or LF if there is only one line.
pub(super) fn line_break_of(text: &str) -> &'static str {
    let after_first_line = &text[line_end(text, 0)..];
    if after_first_line.starts_with("\r\n") {
        "\r\n"
    } else if after_first_line.starts_with('\r') {
        "\r"
    } else {
        "\n"
    }
}

/// The start of the line that contains `offset`. The first line starts after a byte order mark.
pub(super) fn line_start(text: &str, offset: usize) -> usize {
    match text[..offset].rfind(['\n', '\r']) {
        Some(line_break) => line_break + 1,
        None if text[..offset].starts_with(BYTE_ORDER_MARK) => BYTE_ORDER_MARK.len_utf8(),
        None => 0,
    }
}

/// The end of the line that contains `offset`, before its line break.
pub(super) fn line_end(text: &str, offset: usize) -> usize {
    text[offset..]
        .find(['\n', '\r'])
        .map_or(text.len(), |length| offset + length)
}

/// The start of the line below `offset`, or the end of the text if there is no such line.
pub(super) fn next_line_start(text: &str, offset: usize) -> usize {
    let end = line_end(text, offset);
    let break_length = if text[end..].starts_with("\r\n") {
        2
    } else {
        1
    };
    text.len().min(end + break_length)
}

/// The white space at the start of the line that contains `offset`. It ends at `offset` at most.
pub(super) fn indentation(text: &str, offset: usize) -> &str {
    let before = &text[line_start(text, offset)..offset];
    &before[..before.len() - before.trim_start().len()]
}

/// Whether only white space stands before `offset` on its line.
pub(super) fn starts_line(text: &str, offset: usize) -> bool {
    text[line_start(text, offset)..offset].trim().is_empty()
}
