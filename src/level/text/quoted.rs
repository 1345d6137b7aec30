//! Rows in quotes, as JSON, TOML and Python write them.
//!
//! Maps are decoded here and not by those formats' parsers, so that a fault in one can be traced
//! back through its escapes, and a large one need not be copied.

use std::borrow::Cow;

use memchr::{memchr_iter, memchr2};

use super::bare::{Build, Header, note_gap};
use super::gather::{Rows, too_many_rows};
use super::{Fault, Notes, Read, Span, is_blank, row};
use crate::level::{Level, MAX_SIDE, Spelling};

/// A string in a text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quoted<'a> {
    /// With its quotes.
    pub(super) outer: Span<'a>,
    pub(super) inner: Span<'a>,
}

impl<'a> Quoted<'a> {
    /// Whether it runs over a line's end, as only a string in triple quotes may.
    pub(super) fn is_broken(self) -> bool {
        self.inner.start - self.outer.start == 1 && self.inner.text.contains('\n')
    }

    pub(super) fn is_closed(self) -> bool {
        self.inner.range().end < self.outer.range().end
    }

    /// The string that `rest` begins with, if it does. One that is not closed takes all the rest.
    pub(super) fn first(rest: Span<'a>) -> Option<Self> {
        let bytes = rest.text.as_bytes();
        let quote = *bytes.first().filter(|byte| b"\"'".contains(byte))?;
        let quotes = if bytes.starts_with(&[quote; 3]) { 3 } else { 1 };
        let mut at = quotes;
        while let Some(skipped) = bytes.get(at..).and_then(|rest| memchr2(quote, b'\\', rest)) {
            at += skipped;
            let run = bytes[at..].iter().take(quotes + 2).take_while(|&&b| b == quote).count();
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
        Some(Self { outer: rest, inner: rest.slice(quotes..) })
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
        Some((string.map_or(text, |string| text.before(string.outer)), string))
    })
}

/// JSON or TOML with LF for a lone CR, and plain spaces for odd ones outside strings, if it has
/// any. Every byte keeps its offset.
pub(super) fn with_plain_blanks(text: Span<'_>) -> Option<String> {
    let bytes = text.text.as_bytes();
    let mut plain = Cow::Borrowed(bytes);
    for at in memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n')) {
        plain.to_mut()[at] = b'\n';
    }
    for (outside, _) in split(Span::whole(text.text)) {
        for odd in outside.text.matches(|c: char| !c.is_ascii() && is_blank(c)) {
            plain.to_mut()[outside.part(odd).range()].fill(b' ');
        }
    }
    if let Cow::Owned(plain) = plain { String::from_utf8(plain).ok() } else { None }
}

/// Takes a list of strings from the front of `rest`, and returns what is inside each.
pub(super) fn take_list<'a>(rest: &mut Span<'a>) -> Read<Vec<Span<'a>>> {
    const CURE: &str = r#"write a list of rows as ["@.#", "..>"]"#;
    let open = rest.trim_start().char_at(0);
    let (mut rows, mut wants_comma) = (Vec::new(), false);
    *rest = rest.after(open);
    loop {
        let next = rest.trim_start();
        let first = next.char_at(0);
        let taken = match (first.text, Quoted::first(next)) {
            ("]", _) => {
                *rest = rest.after(first);
                return Ok(rows);
            }
            ("#", _) => next.first_line().unwrap_or(first),
            (",", _) if wants_comma => {
                wants_comma = false;
                first
            }
            ("", _) => return Err(open.fault("this list is never closed", "end it with `]`")),
            _ if wants_comma => return Err(first.fault("expected `,` or `]`", CURE)),
            _ if rows.len() == MAX_SIDE => return Err(too_many_rows(first)),
            (_, Some(string)) if !string.is_closed() => {
                return Err(first.fault("this quote is never closed", CURE));
            }
            (_, Some(string)) => {
                rows.push(string.inner);
                wants_comma = true;
                string.outer
            }
            ("{", _) => {
                let cure =
                    "for several levels, write one JSON object a line, with no list around them";
                return Err(first.fault("expected a row in quotes", cure));
            }
            _ => return Err(first.fault("expected a row in quotes", CURE).made_final()),
        };
        *rest = rest.after(taken);
    }
}

/// Reads the rows inside `strings`: one string of lines, or a string a row.
pub(super) fn read_rows(
    place: Span<'_>,
    strings: &[Span<'_>],
    header: Option<Header<'_>>,
    spelling: &Spelling,
    build: impl Build,
    notes: &mut Notes,
) -> Read<Level> {
    let texts: Vec<Cow<'_, str>> = strings.iter().map(|raw| unescape(raw.text)).collect();
    // A string is no longer decoded than raw, so these offsets fall within the raw ones.
    let decoded = || strings.iter().zip(&texts).map(|(raw, text)| Span { text, start: raw.start });
    let mut rows = Rows::new(place, spelling);
    let pushed = decoded().flat_map(Span::lines).try_for_each(|line| rows.push(line));
    if let (Some(only), 1) = (decoded().next(), strings.len()) {
        let mut gaps = Notes::new();
        note_gap(only, rows.lines(), &mut gaps);
        notes.extend(gaps.into_iter().map(|note| trace_back(note, strings)));
    }
    pushed.and_then(|()| rows.finish(header, build)).map_err(|fault| trace_back(fault, strings))
}

/// Holds a `map` that runs to the end of the text to the limits, so that an endless one is refused.
/// Its symbols are not looked at: they may be those of a newer format.
pub(super) fn check_unfinished(map: Span<'_>) -> Read<()> {
    let mut rows = 0;
    for string in split(map).filter_map(|(_, string)| string) {
        for line in Span::whole(&unescape(string.inner.text)).lines() {
            rows += 1;
            if rows > MAX_SIDE {
                return Err(too_many_rows(string.outer.char_at(0)));
            }
            if row::cells(line).nth(MAX_SIDE).is_some() {
                return Err(row::too_long(string.outer.char_at(0)));
            }
        }
    }
    Ok(())
}

/// Moves a fault in a decoded string to the same place in the raw one.
fn trace_back(mut fault: Fault, strings: &[Span<'_>]) -> Fault {
    if let Some(raw) = strings.iter().find(|raw| raw.range().contains(&fault.at.start)) {
        let raw_offset = |offset| {
            let mut decoded = raw.start;
            let found = characters(raw.text).find(|&(_, c)| {
                decoded += c.len_utf8();
                decoded > offset
            });
            raw.start + found.map_or(raw.text.len(), |(at, _)| at)
        };
        fault.at = raw_offset(fault.at.start)..raw_offset(fault.at.end);
    }
    fault
}

fn unescape(raw: &str) -> Cow<'_, str> {
    if raw.contains('\\') { characters(raw).map(|(_, c)| c).collect() } else { raw.into() }
}

/// What `raw` stands for, and where each character of that is written. An escape that no map
/// could need is left as it is, and so becomes an unknown symbol.
fn characters(raw: &str) -> impl Iterator<Item = (usize, char)> {
    let mut rest = raw;
    std::iter::from_fn(move || {
        // In TOML, a backslash at the end of a line joins it to the next.
        while let Some(after) = rest.strip_prefix('\\')
            && after.chars().take_while(|&c| is_blank(c)).any(|c| matches!(c, '\n' | '\r'))
        {
            rest = after.trim_start_matches(is_blank);
        }
        let hex = |len| {
            let code = u32::from_str_radix(rest.get(2..len)?, 16).ok()?;
            Some((char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER), len))
        };
        let escape = match rest.as_bytes() {
            [b'\\', b'n', ..] => Some(('\n', 2)),
            [b'\\', b'r', ..] => Some(('\r', 2)),
            [b'\\', b't', ..] => Some(('\t', 2)),
            [b'\\', b'x', ..] => hex(4),
            [b'\\', b'u', ..] => hex(6),
            [b'\\', b'U', ..] => hex(10),
            _ => None,
        };
        let (c, len) = escape.or_else(|| rest.chars().next().map(|c| (c, c.len_utf8())))?;
        let at = raw.len() - rest.len();
        rest = &rest[len..];
        Some((at, c))
    })
}
