//! Finds the string literals in JSON, TOML or a Python list, without parsing the rest.
//!
//! This works even on text that the real parser refuses. So it can be used to repair odd blanks
//! before parsing, and to point at a quote that is never closed.

use std::borrow::Cow;

use memchr::{memchr_iter, memchr2};

use super::{Span, is_blank};

/// A string literal in a text.
///
/// A row that is a list of cells, such as `[0, 1]`, is also represented by this type. Its brackets
/// take the place of the quotes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quoted<'a> {
    /// The literal with its quotes.
    pub(crate) outer: Span<'a>,
    /// The text between the quotes, with its escapes as they are written.
    pub(crate) inner: Span<'a>,
}

impl<'a> Quoted<'a> {
    /// Returns the string that `text` starts with, or `None` if it does not start with a quote.
    ///
    /// The string may be in single, double or triple quotes. If it is never closed, it takes all
    /// the rest of the text.
    pub(crate) fn first(text: Span<'a>) -> Option<Self> {
        let bytes = text.text.as_bytes();
        let quote = *bytes.first()?;
        if !matches!(quote, b'"' | b'\'') {
            return None;
        }
        let is_triple = bytes.starts_with(&[quote; 3]);
        let quote_len = if is_triple { 3 } else { 1 };

        let mut offset = quote_len;
        while let Some(rest) = bytes.get(offset..)
            && let Some(distance) = memchr2(quote, b'\\', rest)
        {
            offset += distance;
            if bytes[offset] == b'\\' {
                // As in TOML, a backslash escapes the next character only in double quotes.
                offset += if quote == b'"' { 2 } else { 1 };
                continue;
            }

            // In TOML, a string in triple quotes may end with up to two quotes of its own. So the
            // closing run has three to five quotes.
            let max_run = if is_triple { 5 } else { 1 };
            let candidates = bytes[offset..].iter().take(max_run);
            let run = candidates.take_while(|&&byte| byte == quote).count();
            if run >= quote_len {
                let end = offset + run;
                return Some(Self {
                    outer: text.slice(..end),
                    inner: text.slice(quote_len..end - quote_len),
                });
            }
            offset += 1;
        }

        Some(Self {
            outer: text,
            inner: text.slice(quote_len..),
        })
    }

    /// Returns whether the string has its closing quote.
    pub(super) fn is_closed(self) -> bool {
        self.inner.range().end < self.outer.range().end
    }

    /// Returns whether the string contains a line break although it is not in triple quotes.
    pub(super) fn has_illegal_line_break(self) -> bool {
        let quote_len = self.inner.start - self.outer.start;
        quote_len == 1 && self.inner.text.contains('\n')
    }

    /// Returns whether this is a list of cells in brackets, and not a real string.
    pub(crate) fn is_list_of_cells(self) -> bool {
        self.outer.text.starts_with('[')
    }
}

/// A stretch of text that is outside all strings, together with the string that follows it.
#[derive(Clone, Copy)]
pub(super) struct Segment<'a> {
    pub(super) outside: Span<'a>,
    /// The string. Only the last segment of a text has none.
    pub(super) string: Option<Quoted<'a>>,
}

/// Splits JSON or TOML into segments, each of which ends with a string.
pub(super) fn split(text: Span<'_>) -> impl Iterator<Item = Segment<'_>> {
    let mut unread = Some(text);
    std::iter::from_fn(move || {
        let rest = unread.take()?;
        let string = find_quote(rest.text).and_then(|start| Quoted::first(rest.slice(start..)));

        let mut outside = rest;
        if let Some(string) = string {
            outside = rest.before(string.outer);
            unread = Some(rest.after(string.outer));
        }
        Some(Segment { outside, string })
    })
}

/// Returns the offset of the first quote in `text` that is not inside a `#` comment.
fn find_quote(text: &str) -> Option<usize> {
    let mut in_comment = false;
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            b'#' => in_comment = true,
            b'\n' | b'\r' => in_comment = false,
            b'"' | b'\'' if !in_comment => return Some(offset),
            _ => {}
        }
    }
    None
}

/// Replaces the blanks that JSON and TOML parsers refuse. Returns `None` if `text` has none.
///
/// A CR without an LF becomes an LF. Outside strings, a blank that is not ASCII, such as the
/// no-break space of a web page, becomes one plain space for each of its bytes. So every byte keeps
/// its offset, and an error in the result has the same place in the original.
pub(crate) fn with_plain_blanks(text: Span<'_>) -> Option<String> {
    let bytes = text.text.as_bytes();
    let mut plain = Cow::Borrowed(bytes);

    for offset in memchr_iter(b'\r', bytes) {
        if bytes.get(offset + 1) != Some(&b'\n') {
            plain.to_mut()[offset] = b'\n';
        }
    }

    // The offsets of this span start from 0, so they are also indices into `plain`.
    for segment in split(Span::whole(text.text)) {
        replace_odd_blanks(segment.outside, &mut plain);

        if let Some(string) = segment.string
            && string.outer.text.starts_with('"')
        {
            for blanks in blanks_after_backslashes(string.inner) {
                replace_odd_blanks(blanks, &mut plain);
            }
        }
    }

    match plain {
        Cow::Owned(changed) => String::from_utf8(changed).ok(),
        Cow::Borrowed(_) => None,
    }
}

/// Overwrites each blank of `part` that is not ASCII with spaces, in the copy `plain` of the text.
fn replace_odd_blanks(part: Span<'_>, plain: &mut Cow<'_, [u8]>) {
    for blank in part.text.matches(|c: char| !c.is_ascii() && is_blank(c)) {
        plain.to_mut()[part.part(blank).range()].fill(b' ');
    }
}

/// Returns the run of blanks that follows each backslash of a string. A run may be empty.
///
/// In TOML, a backslash at the end of a line joins it to the next line. The blanks after that
/// backslash are syntax, and are not part of the string. An escaped backslash, `\\`, joins nothing.
fn blanks_after_backslashes(string: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    let between_escaped_backslashes = string.text.split(r"\\");
    let after_backslashes = between_escaped_backslashes.flat_map(|part| part.split('\\').skip(1));
    after_backslashes.map(move |after| {
        let after = string.part(after);
        after.before(after.trim_start())
    })
}
