//! What the strings of a map say, with the place in the file of each byte of it.
//!
//! The reader cuts the decoded text into cells. This is the way back from there, past escapes
//! such as `\n` and `\ubcbd`, to the bytes that must change.

use std::ops::Range;

use crate::level::text::Span;
use crate::level::text::list::Decode;
use crate::level::text::quotes::Quoted;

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
        let is_multiline = string.inner.start - string.outer.start == 3;
        match string.outer.text.chars().next() {
            Some('[') => Self::Cells,
            Some('\'') => Self::Literal { is_multiline },
            _ => Self::Escaped { is_multiline },
        }
    }

    /// Writes `symbol` in place of the cell that is written as `old`.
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

fn is_plain_integer(symbol: &str) -> bool {
    symbol
        .parse::<i64>()
        .is_ok_and(|number| number.to_string() == symbol)
}

/// One string of a map.
#[derive(Debug)]
pub(super) struct Piece {
    /// Its part of the decoded text.
    decoded: Range<usize>,
    /// Where it is written, with its quotes.
    pub(super) outer: Range<usize>,
    pub(super) quoting: Quoting,
}

/// The strings of a map, decoded one after the other.
#[derive(Debug, Default)]
pub(super) struct Unquoted {
    text: String,
    /// For each byte of `text`, where its character is written.
    places: Vec<Range<usize>>,
    pub(super) pieces: Vec<Piece>,
}

impl Unquoted {
    pub(super) fn bare(rows: Span<'_>) -> Self {
        let mut unquoted = Self::default();
        unquoted.push_as_written(rows.text, rows.start);
        unquoted.end_piece(0, rows.range().end, rows.range(), Quoting::Bare);
        unquoted
    }

    /// None if an escape is wrong.
    pub(super) fn strings(strings: &[Quoted<'_>], decode: Decode) -> Option<Self> {
        let mut unquoted = Self::default();
        for &string in strings {
            let start = unquoted.text.len();
            let inner = string.inner;
            let quoting = Quoting::of(string);
            if quoting == Quoting::Cells {
                let cells = inner.text.replace(['"', '\'', '\n', '\r'], " ");
                unquoted.push_as_written(&cells, inner.start);
            } else if decode(r"'\n'").as_deref() == Some(r"\n")
                && matches!(quoting, Quoting::Literal { .. })
            {
                // In this format a backslash in single quotes is no escape.
                unquoted.push_as_written(inner.text, inner.start);
            } else {
                unquoted.push_unescaped(inner, decode)?;
            }
            unquoted.end_piece(start, inner.range().end, string.outer.range(), quoting);
        }
        Some(unquoted)
    }

    /// The decoded strings. Their offsets are those that [`Self::place`] takes.
    pub(super) fn texts(&self) -> Vec<Span<'_>> {
        let whole = Span::whole(&self.text);
        self.pieces
            .iter()
            .map(|piece| whole.slice(piece.decoded.clone()))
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

    pub(super) fn piece_of(&self, part: Span<'_>) -> &Piece {
        &self.pieces[self
            .pieces
            .partition_point(|piece| piece.decoded.end < part.start)]
    }

    fn push(&mut self, decoded: &str, place: &Range<usize>) {
        self.text.push_str(decoded);
        self.places.resize(self.text.len(), place.clone());
    }

    fn push_as_written(&mut self, text: &str, start: usize) {
        self.text.push_str(text);
        self.places
            .extend((start..start + text.len()).map(|offset| offset..offset + 1));
    }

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
            // The escape is the shortest text that the format's own parser takes. The longest is
            // JSON's pair of surrogates.
            let (length, decoded) = [2, 4, 6, 10, 12].into_iter().find_map(|length| {
                let escape = rest.text.get(..length)?;
                Some((length, decode(&format!("\"{escape}\""))?))
            })?;
            self.push(&decoded, &rest.slice(..length).range());
            rest = rest.slice(length..);
        }
        self.push_as_written(rest.text, rest.start);
        Some(())
    }

    /// A byte between the pieces gives a place to an empty cell at the end of one.
    fn end_piece(&mut self, start: usize, end: usize, outer: Range<usize>, quoting: Quoting) {
        self.pieces.push(Piece {
            decoded: start..self.text.len(),
            outer,
            quoting,
        });
        self.push("\n", &(end..end));
    }
}
