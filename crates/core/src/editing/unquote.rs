//! Decodes the strings of a map, and remembers where in the file each decoded byte came from.
//!
//! The level reader splits the decoded text into cells. To change a cell, the editor must go back
//! from the decoded text to the bytes in the file. The two differ wherever there is an escape such
//! as `\n` or `\ubcbd`.

use std::ops::Range;

use crate::level::text::Span;
use crate::level::text::list::Decode;
use crate::level::text::quotes::Quoted;

/// The lengths in bytes that an escape can have: `\n`, `\x41`, `\u0041`, `\U00000041`, and a
/// surrogate pair in JSON.
const ESCAPE_LENGTHS: [usize; 5] = [2, 4, 6, 10, 12];

/// How the symbols of a row are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quoting {
    /// Outside any string.
    Bare,
    /// In a string that has no escapes.
    Literal { is_multiline: bool },
    /// In a string in double quotes.
    Escaped { is_multiline: bool },
    /// As a list with an item for each cell.
    Cells,
}

impl Quoting {
    fn of(string: Quoted<'_>) -> Self {
        let is_multiline = string.inner.start - string.outer.start == "'''".len();
        match string.outer.text.chars().next() {
            Some('[') => Self::Cells,
            Some('\'') => Self::Literal { is_multiline },
            _ => Self::Escaped { is_multiline },
        }
    }

    /// The text with which to write `symbol`. In a list of cells, the quotes follow those of `old`,
    /// which is the text of an existing cell.
    pub(super) fn spell(self, symbol: &str, old: &str) -> String {
        let escaped = symbol.replace('\\', r"\\").replace('"', r#"\""#);
        match self {
            Self::Bare | Self::Literal { .. } => symbol.into(),
            Self::Escaped { .. } => escaped,
            Self::Cells if old.starts_with('\'') => format!("'{symbol}'"),
            Self::Cells if !old.starts_with('"') && is_plain_integer(symbol) => symbol.into(),
            Self::Cells => format!("\"{escaped}\""),
        }
    }
}

/// Whether `symbol` can be written without quotes and still be read back as the same text.
fn is_plain_integer(symbol: &str) -> bool {
    symbol
        .parse::<i64>()
        .is_ok_and(|number| number.to_string() == symbol)
}

/// One string of a map.
#[derive(Debug)]
pub(super) struct DecodedString {
    /// The string's range in the decoded text.
    decoded: Range<usize>,
    /// The string's range in the file, with its quotes.
    pub(super) outer: Range<usize>,
    pub(super) quoting: Quoting,
}

/// The strings of a map, decoded one after the other.
#[derive(Debug, Default)]
pub(super) struct Unquoted {
    /// The decoded text of all the strings, with a line break after each.
    text: String,
    /// For each byte of `text`, the range in the file that it was decoded from.
    places: Vec<Range<usize>>,
    pub(super) strings: Vec<DecodedString>,
}

impl Unquoted {
    /// Wraps rows that are not in any string, and so need no decoding.
    pub(super) fn bare(rows: Span<'_>) -> Self {
        let mut unquoted = Self::default();
        unquoted.push_as_written(rows.text, rows.start);
        unquoted.end_string(0, rows.range().end, rows.range(), Quoting::Bare);
        unquoted
    }

    /// Decodes `strings` with their format's own parser. Returns `None` if an escape is invalid.
    pub(super) fn from_strings(strings: &[Quoted<'_>], decode: Decode) -> Option<Self> {
        let mut unquoted = Self::default();
        // TOML has no escapes in single quotes, but a list pasted from source code has.
        let single_quotes_are_literal = decode(r"'\n'").as_deref() == Some(r"\n");
        for &string in strings {
            let start = unquoted.text.len();
            let inner = string.inner;
            let quoting = Quoting::of(string);
            if quoting == Quoting::Cells {
                // With spaces for its quotes and line breaks, the list is one comma-separated row.
                let cells = inner.text.replace(['"', '\'', '\n', '\r'], " ");
                unquoted.push_as_written(&cells, inner.start);
            } else if single_quotes_are_literal && matches!(quoting, Quoting::Literal { .. }) {
                unquoted.push_as_written(inner.text, inner.start);
            } else {
                unquoted.push_unescaped(inner, decode)?;
            }
            unquoted.end_string(start, inner.range().end, string.outer.range(), quoting);
        }
        Some(unquoted)
    }

    /// The decoded strings. Their offsets are those that [`Self::place`] takes.
    pub(super) fn texts(&self) -> Vec<Span<'_>> {
        let whole = Span::whole(&self.text);
        self.strings
            .iter()
            .map(|string| whole.slice(string.decoded.clone()))
            .collect()
    }

    /// Where a part of the decoded text is written.
    pub(super) fn place(&self, part: Span<'_>) -> Range<usize> {
        let start = self.places[part.start].start;
        if part.text.is_empty() {
            return start..start;
        }
        start..self.places[part.range().end - 1].end
    }

    /// The string that contains `part` of the decoded text.
    pub(super) fn string_containing(&self, part: Span<'_>) -> &DecodedString {
        let index = self
            .strings
            .partition_point(|string| string.decoded.end < part.start);
        &self.strings[index]
    }

    /// Whether the rows stand outside any string.
    pub(super) fn is_bare(&self) -> bool {
        self.strings
            .iter()
            .any(|string| string.quoting == Quoting::Bare)
    }

    /// Appends `decoded`, all of which comes from `place` in the file.
    fn push(&mut self, decoded: &str, place: &Range<usize>) {
        self.text.push_str(decoded);
        self.places.resize(self.text.len(), place.clone());
    }

    /// Appends `text`, which stands in the file byte for byte from the offset `start`.
    fn push_as_written(&mut self, text: &str, start: usize) {
        self.text.push_str(text);
        self.places
            .extend((start..start + text.len()).map(|offset| offset..offset + 1));
    }

    /// Appends the contents of a string and decodes its escapes. Returns `None` if one is invalid.
    fn push_unescaped(&mut self, mut rest: Span<'_>, decode: Decode) -> Option<()> {
        while let Some(backslash) = rest.text.find('\\') {
            self.push_as_written(&rest.text[..backslash], rest.start);
            rest = rest.slice(backslash..);
            let after = rest.slice(1..);
            if after.text.starts_with(char::is_whitespace) {
                // In TOML this joins two lines.
                rest = after.trim_start();
                continue;
            }

            // The escape is the shortest prefix that the format's own parser accepts.
            let (length, decoded) = ESCAPE_LENGTHS.into_iter().find_map(|length| {
                let escape = rest.text.get(..length)?;
                Some((length, decode(&format!("\"{escape}\""))?))
            })?;
            self.push(&decoded, &rest.slice(..length).range());
            rest = rest.slice(length..);
        }
        self.push_as_written(rest.text, rest.start);
        Some(())
    }

    /// Records a string that began at `decoded_start` in the decoded text, and whose contents end
    /// at `written_end` in the file.
    ///
    /// A line break is appended, so that an empty cell at the end of the string has a place too.
    fn end_string(
        &mut self,
        decoded_start: usize,
        written_end: usize,
        outer: Range<usize>,
        quoting: Quoting,
    ) {
        self.strings.push(DecodedString {
            decoded: decoded_start..self.text.len(),
            outer,
            quoting,
        });
        self.push("\n", &(written_end..written_end));
    }
}
