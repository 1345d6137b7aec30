//! Changes to parts of a text, which leave every other byte as it is.

use std::ops::Range;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Replacements of parts of one text. The parts must not overlap.
#[derive(Debug, Default)]
pub(super) struct Splices {
    changes: Vec<(Range<usize>, String)>,
}

impl Splices {
    pub(super) fn replace(&mut self, part: Range<usize>, with: impl Into<String>) {
        self.changes.push((part, with.into()));
    }

    /// Insertions at one offset come out in the order in which they were made.
    pub(super) fn insert(&mut self, offset: usize, new: impl Into<String>) {
        self.replace(offset..offset, new);
    }

    pub(super) fn remove(&mut self, part: Range<usize>) {
        self.replace(part, "");
    }

    pub(super) fn apply(mut self, text: &str) -> String {
        self.changes.sort_by_key(|(part, _)| (part.start, part.end));
        let mut result = String::with_capacity(text.len());
        let mut copied = 0;
        for (part, with) in self.changes {
            result.push_str(&text[copied..part.start]);
            result.push_str(&with);
            copied = part.end;
        }
        result.push_str(&text[copied..]);
        result
    }
}

/// The line break that `text` uses.
pub(super) fn line_break_of(text: &str) -> &'static str {
    let first = &text[line_end(text, 0)..];
    ["\r\n", "\r"]
        .into_iter()
        .find(|kind| first.starts_with(kind))
        .unwrap_or("\n")
}

/// Where the line that holds `offset` starts. A byte order mark is no part of the first line.
pub(super) fn line_start(text: &str, offset: usize) -> usize {
    match text[..offset].rfind(['\n', '\r']) {
        Some(line_break) => line_break + 1,
        None if text[..offset].starts_with(BYTE_ORDER_MARK) => BYTE_ORDER_MARK.len_utf8(),
        None => 0,
    }
}

/// Where the line that holds `offset` ends, before its line break.
pub(super) fn line_end(text: &str, offset: usize) -> usize {
    text[offset..]
        .find(['\n', '\r'])
        .map_or(text.len(), |length| offset + length)
}

/// Where the line after the one that holds `offset` starts, or else the end of the text.
pub(super) fn next_line_start(text: &str, offset: usize) -> usize {
    let end = line_end(text, offset);
    let break_length = if text[end..].starts_with("\r\n") {
        2
    } else {
        1
    };
    text.len().min(end + break_length)
}

/// The white space at the start of the line that holds `offset`, as far as `offset`.
pub(super) fn indentation(text: &str, offset: usize) -> &str {
    let before = &text[line_start(text, offset)..offset];
    &before[..before.len() - before.trim_start().len()]
}

/// Whether only white space stands before `offset` on its line.
pub(super) fn starts_line(text: &str, offset: usize) -> bool {
    text[line_start(text, offset)..offset].trim().is_empty()
}
