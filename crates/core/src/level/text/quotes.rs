//! Finds the string literals in JSON, TOML or a Python list, which a parser may yet refuse.

use std::borrow::Cow;

use memchr::{memchr_iter, memchr2};

use super::{Span, is_blank};

/// A string in a text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quoted<'a> {
    /// With its quotes.
    pub(crate) outer: Span<'a>,
    pub(crate) inner: Span<'a>,
}

impl<'a> Quoted<'a> {
    /// Whether it runs over a line's end, as only a string in triple quotes may.
    pub(crate) fn is_broken(self) -> bool {
        self.inner.start - self.outer.start == 1 && self.inner.text.contains('\n')
    }

    pub(crate) fn is_closed(self) -> bool {
        self.inner.range().end < self.outer.range().end
    }

    /// The string that `rest` begins with, if it does. One that is not closed takes all the rest.
    pub(crate) fn first(rest: Span<'a>) -> Option<Self> {
        let bytes = rest.text.as_bytes();
        let quote = *bytes.first().filter(|byte| b"\"'".contains(byte))?;
        let quotes = if bytes.starts_with(&[quote; 3]) { 3 } else { 1 };
        let mut at = quotes;
        while let Some(skipped) = bytes.get(at..).and_then(|rest| memchr2(quote, b'\\', rest)) {
            at += skipped;
            let run = bytes[at..]
                .iter()
                .take(quotes + 2)
                .take_while(|&&b| b == quote)
                .count();
            if run >= quotes {
                // Before three closing quotes, two more may belong to the string.
                let end = at + if quotes == 3 { run } else { 1 };
                return Some(Self {
                    outer: rest.slice(..end),
                    inner: rest.slice(quotes..end - quotes),
                });
            }
            at += if run == 0 && quote == b'"' { 2 } else { 1 };
        }
        Some(Self {
            outer: rest,
            inner: rest.slice(quotes..),
        })
    }
}

/// Cuts JSON or TOML into what stands outside strings, and the string that follows each part.
pub(super) fn split(text: Span<'_>) -> impl Iterator<Item = (Span<'_>, Option<Quoted<'_>>)> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let mut in_comment = false;
        let start = text.text.bytes().position(|byte| {
            in_comment = (in_comment || byte == b'#') && !matches!(byte, b'\n' | b'\r');
            !in_comment && matches!(byte, b'"' | b'\'')
        });
        let string = start.and_then(|start| Quoted::first(text.slice(start..)));
        rest = string.map(|string| text.after(string.outer));
        Some((
            string.map_or(text, |string| text.before(string.outer)),
            string,
        ))
    })
}

/// JSON or TOML with LF for a lone CR, and plain spaces for odd ones outside strings, if it has
/// any. Every byte keeps its offset.
pub(crate) fn with_plain_blanks(text: Span<'_>) -> Option<String> {
    let bytes = text.text.as_bytes();
    let mut plain = Cow::Borrowed(bytes);
    for at in memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n')) {
        plain.to_mut()[at] = b'\n';
    }
    for (outside, string) in split(Span::whole(text.text)) {
        // In TOML, blanks after a backslash join two lines, and are no part of the string.
        let joins = string
            .filter(|string| string.outer.text.starts_with('"'))
            .into_iter()
            .flat_map(|string| {
                let escapes = string
                    .inner
                    .text
                    .split(r"\\")
                    .flat_map(|part| part.split('\\').skip(1));
                escapes
                    .map(move |rest| string.inner.part(rest))
                    .map(|it| it.before(it.trim_start()))
            });
        for part in joins.chain([outside]) {
            for odd in part.text.matches(|c: char| !c.is_ascii() && is_blank(c)) {
                plain.to_mut()[part.part(odd).range()].fill(b' ');
            }
        }
    }
    if let Cow::Owned(plain) = plain {
        String::from_utf8(plain).ok()
    } else {
        None
    }
}
