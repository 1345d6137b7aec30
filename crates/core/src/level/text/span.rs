//! Slices of the input that remember their offset, and the definitions of blanks and lines.
//!
//! The readers cut the input into smaller and smaller [`Span`]s. Each one still knows where it came
//! from, so an error about any of them can be given a line and a column.

use std::ops::{Bound, Range, RangeBounds};

/// Returns whether `c` takes no room on the screen. Such characters are common in text that is
/// copied from a web page.
pub(crate) fn is_invisible(c: char) -> bool {
    const SOFT_HYPHEN: char = '\u{ad}';
    const WORD_JOINER: char = '\u{2060}';
    // The range holds the zero-width space, non-joiner and joiner, and the two direction marks.
    matches!(
        c,
        SOFT_HYPHEN | '\u{200b}'..='\u{200f}' | WORD_JOINER | BYTE_ORDER_MARK
    )
}

/// The character that some editors write at the start of a file.
pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';

/// Returns whether `c` is white space or is invisible.
#[inline]
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

/// Returns whether printing `c` could disturb the text around it.
///
/// That is true of control codes, of Unicode's line and paragraph separators, and of the marks that
/// change the direction of writing.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Returns the offset just after each line end in `text`. A line end is LF, CRLF, or a CR alone.
pub fn line_ends(text: &[u8]) -> impl Iterator<Item = usize> {
    let is_cr_of_crlf =
        |offset: usize| text[offset] == b'\r' && text.get(offset + 1) == Some(&b'\n');
    memchr::memchr2_iter(b'\n', b'\r', text)
        .filter(move |&offset| !is_cr_of_crlf(offset))
        .map(|offset| offset + 1)
}

/// A slice of the input, together with its offset in the whole input.
///
/// A method that takes an offset or a range counts from the start of this span. A method that takes
/// another span requires that span to lie inside this one.
#[derive(Clone, Copy, Debug)]
pub struct Span<'a> {
    /// The text of the slice.
    pub text: &'a str,
    /// The offset of the slice in the whole input, in bytes.
    pub(crate) start: usize,
}

impl<'a> Span<'a> {
    /// Makes the span of a whole input.
    #[inline]
    pub fn whole(text: &'a str) -> Self {
        Self { text, start: 0 }
    }

    /// Returns a span at the same offset with another text, such as a repaired copy of this one.
    pub(super) fn with_text(self, text: &str) -> Span<'_> {
        Span {
            text,
            start: self.start,
        }
    }

    /// Returns the range of bytes that the span covers in the whole input.
    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Returns the span of `part`, which must be a slice of this span's text.
    ///
    /// The offset is worked out from the addresses, so the result of any method of `str` can be
    /// turned back into a span.
    #[inline]
    pub(crate) fn part(self, part: &'a str) -> Self {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        Self {
            text: part,
            start: self.start + offset,
        }
    }

    /// Returns the span of a range of bytes.
    #[inline]
    pub(crate) fn slice(self, range: impl RangeBounds<usize>) -> Self {
        let start: Bound<usize> = range.start_bound().cloned();
        let end: Bound<usize> = range.end_bound().cloned();
        self.part(&self.text[(start, end)])
    }

    /// Returns the character that contains the byte at `offset`.
    ///
    /// If `offset` is at or past the end, this returns the empty span at the end.
    #[must_use]
    pub fn char_at(self, offset: usize) -> Self {
        let mut start = offset.min(self.text.len());
        while !self.text.is_char_boundary(start) {
            start -= 1;
        }

        let rest = self.slice(start..);
        let len = rest.text.chars().next().map_or(0, char::len_utf8);
        rest.slice(..len)
    }

    /// Returns the empty span at the end of this one.
    pub(crate) fn end(self) -> Self {
        self.slice(self.text.len()..)
    }

    /// Returns the text before `part`.
    pub(crate) fn before(self, part: Self) -> Self {
        self.slice(..part.start - self.start)
    }

    /// Returns the text after `part`.
    pub(crate) fn after(self, part: Self) -> Self {
        self.slice(part.range().end - self.start..)
    }

    /// Returns `part` together with the text after it.
    pub(super) fn starting_at(self, part: Self) -> Self {
        self.slice(part.start - self.start..)
    }

    /// Returns the text that begins with the next line after `part`.
    pub(crate) fn below(self, part: Self) -> Self {
        let rest = self.after(part);
        let next_line_start = line_ends(rest.text.as_bytes()).next();
        rest.slice(next_line_start.unwrap_or(rest.text.len())..)
    }

    /// Returns whether the span is empty or has only blanks.
    pub(super) fn is_all_blank(self) -> bool {
        self.text.chars().all(is_blank)
    }

    /// Removes the blanks at the start.
    #[inline]
    pub(crate) fn trim_start(self) -> Self {
        self.part(self.text.trim_start_matches(is_blank))
    }

    /// Removes the blanks at both ends.
    #[inline]
    #[must_use]
    pub fn trim(self) -> Self {
        self.part(self.trim_start().text.trim_end_matches(is_blank))
    }

    /// Returns the first line that is not blank, trimmed.
    pub(crate) fn first_line(self) -> Option<Self> {
        let rest = self.trim_start();
        if rest.text.is_empty() {
            return None;
        }
        let len = memchr::memchr2(b'\n', b'\r', rest.text.as_bytes()).unwrap_or(rest.text.len());
        Some(rest.slice(..len).trim())
    }

    /// Returns the last line that is not blank, trimmed.
    pub(crate) fn last_line(self) -> Option<Self> {
        let trimmed = self.trim();
        let last_line_end = memchr::memrchr2(b'\n', b'\r', trimmed.text.as_bytes());
        let start = last_line_end.map_or(0, |offset| offset + 1);
        trimmed.slice(start..).first_line()
    }

    /// Returns the lines that are not blank, each of them trimmed.
    pub(crate) fn lines(self) -> impl Iterator<Item = Self> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let line = rest.first_line()?;
            rest = rest.after(line);
            Some(line)
        })
    }
}
