//! A slice of the input with its offset, and what counts as white space.

use std::ops::{Bound, Range, RangeBounds};

/// Characters that take no room, and come along with text copied from a web page.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
    )
}

#[inline]
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

/// Control codes, and the marks that break a line or turn its direction.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The offset just past each LF, CRLF or lone CR.
pub fn line_ends(text: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr2_iter(b'\n', b'\r', text)
        .filter(|&at| text[at] == b'\n' || text.get(at + 1) != Some(&b'\n'))
        .map(|at| at + 1)
}

#[derive(Clone, Copy, Debug)]
pub struct Span<'a> {
    pub text: &'a str,
    /// Its offset in the whole text.
    pub(crate) start: usize,
}

impl<'a> Span<'a> {
    #[inline]
    pub fn whole(text: &'a str) -> Self {
        Self { text, start: 0 }
    }

    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The span of `part`, which must be a slice of this one's text.
    #[inline]
    pub(crate) fn part(self, part: &'a str) -> Self {
        Self {
            text: part,
            start: self.start + (part.as_ptr().addr() - self.text.as_ptr().addr()),
        }
    }

    #[inline]
    pub(crate) fn slice(self, range: impl RangeBounds<usize>) -> Self {
        let bounds: (Bound<_>, Bound<_>) =
            (range.start_bound().cloned(), range.end_bound().cloned());
        self.part(&self.text[bounds])
    }

    /// The character at `offset`, or nothing at the end.
    pub fn char_at(self, offset: usize) -> Self {
        let start = (0..=offset.min(self.text.len())).rfind(|&at| self.text.is_char_boundary(at));
        let rest = self.slice(start.unwrap_or(0)..);
        rest.slice(..rest.text.chars().next().map_or(0, char::len_utf8))
    }

    pub(crate) fn end(self) -> Self {
        self.slice(self.text.len()..)
    }

    pub(crate) fn before(self, part: Self) -> Self {
        self.slice(..part.start - self.start)
    }

    pub(crate) fn after(self, part: Self) -> Self {
        self.slice(part.range().end - self.start..)
    }

    #[inline]
    pub(crate) fn trim_start(self) -> Self {
        self.part(self.text.trim_start_matches(is_blank))
    }

    #[inline]
    pub fn trim(self) -> Self {
        self.part(self.trim_start().text.trim_end_matches(is_blank))
    }

    /// The first line that is not blank, trimmed.
    pub(crate) fn first_line(self) -> Option<Self> {
        let rest = self.trim_start();
        let len = memchr::memchr2(b'\n', b'\r', rest.text.as_bytes()).unwrap_or(rest.text.len());
        (len > 0).then(|| rest.slice(..len).trim())
    }

    /// The last line that is not blank, trimmed.
    pub(crate) fn last_line(self) -> Option<Self> {
        let text = self.trim();
        let start = memchr::memrchr2(b'\n', b'\r', text.text.as_bytes()).map_or(0, |end| end + 1);
        text.slice(start..).first_line()
    }

    /// What follows the line that `part` ends in, from the start of the next line.
    pub(crate) fn below(self, part: Self) -> Self {
        let rest = self.after(part);
        rest.slice(
            line_ends(rest.text.as_bytes())
                .next()
                .unwrap_or(rest.text.len())..,
        )
    }

    /// The lines that are not blank, trimmed.
    pub(crate) fn lines(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || self.first_line().inspect(|&line| self = self.after(line)))
    }
}
