//! Reads a map that is written in quotes: either one string with all the rows, or a list of rows.
//!
//! The strings may have escapes such as `\n`, so they are decoded before their rows are read. That
//! makes errors harder to locate, because an offset in the decoded text is not an offset in the
//! input. Each decoded string is therefore given the starting offset of its literal. Decoding never
//! makes a string longer, so every fault then lies inside the right literal, and
//! [`QuotedMap::move_to_source`] can work out its exact place.

use std::borrow::Cow;

use super::cutter::Origin;
use super::grid::Grid;
use super::header::Header;
use super::list::{self, Decode};
use super::quotes::Quoted;
use super::rows::{Build, Rows, row_after_blank_line};
use super::{CustomLegend, Fault, Notes, Read, Span};
use crate::level::{Legend, Level};

/// The string literals that hold a map.
pub(super) struct QuotedMap<'a> {
    /// The text that an error points at if there is no row.
    pub(super) source: Span<'a>,
    pub(super) strings: Vec<Quoted<'a>>,
    /// The decoder for the format that the strings are written in.
    pub(super) decode: Decode,
}

impl<'a> QuotedMap<'a> {
    /// Takes a list that was copied from a program from the start of `rest`, and moves `rest` past
    /// it.
    pub(super) fn take_pasted(rest: &mut Span<'a>) -> Read<Self> {
        let source = rest.trim_start().char_at(0);
        let strings = list::take(rest)?;
        Ok(Self {
            source,
            strings,
            decode: list::decode_pasted,
        })
    }

    /// Reads the map in a fixed legend.
    pub(super) fn read(
        &self,
        header: Option<Header<'_>>,
        legend: &Legend,
        build: impl Build,
        notes: &mut Notes,
    ) -> Read<Level> {
        let texts = self.decode_all(&self.strings);
        let decoded = spans_of(&texts, &self.strings);
        let mut rows = Rows::new(self.source, legend);
        let pushed = rows.push_all(decoded.clone().flat_map(Span::lines));

        // In a bare map a blank line is an error, since it may separate two boards. Inside a single
        // string it only gets a note, because the quotes show that there is one board.
        if texts.len() == 1
            && let Some(only_string) = decoded.clone().next()
            && let Some(row) = row_after_blank_line(rows.lines(), only_string)
        {
            let note = row.note("skipped the blank line above this row");
            notes.push(self.move_to_source(note));
        }

        let level = pushed.and_then(|()| rows.finish(header, build));
        level.map_err(|fault| self.move_to_source(fault))
    }

    /// Reads the map in a user's own symbols.
    pub(super) fn read_custom(
        &self,
        legend: &CustomLegend,
        origin: Origin,
        build: impl Build,
        notes: &mut Notes,
    ) -> Read<Level> {
        let strings = list::for_legend(&self.strings, origin);
        let texts = self.decode_all(&strings);
        let decoded: Vec<_> = spans_of(&texts, &strings).collect();

        let grid = Grid::of(legend, &decoded, None, origin);
        let level = grid.and_then(|grid| grid.read(self.source, build, notes));
        level.map_err(|fault| self.move_to_source(fault))
    }

    fn decode_all(&self, strings: &[Quoted<'a>]) -> Vec<Cow<'a, str>> {
        strings
            .iter()
            .map(|&string| self.decode_one(string))
            .collect()
    }

    /// Returns the text that `string` stands for.
    fn decode_one(&self, string: Quoted<'a>) -> Cow<'a, str> {
        let written = string.inner.text;

        // Spaces in place of the quotes turn `"@", "."` into an ordinary row with commas, and keep
        // every cell at its offset.
        if string.is_list_of_cells() {
            return written.replace(['"', '\'', '\n', '\r'], " ").into();
        }

        // A string with an invalid escape is left as it is. Its backslash is then reported as an
        // unknown symbol.
        match self.unescape(string) {
            Some(decoded) => decoded.into(),
            None => written.into(),
        }
    }

    /// Decodes `string`, if it has escapes and all of them are valid.
    fn unescape(&self, string: Quoted<'_>) -> Option<String> {
        if !string.inner.text.contains('\\') {
            return None;
        }
        (self.decode)(string.outer.text)
    }

    /// Moves a fault from its place in a decoded string to its place in the input.
    fn move_to_source(&self, mut fault: Fault) -> Fault {
        let mut strings = self.strings.iter().copied();
        if let Some(string) = strings.find(|string| string.inner.range().contains(&fault.at.start))
            && self.unescape(string).is_some()
        {
            let base = string.inner.start;
            let start = base + self.written_len(string, fault.at.start - base);
            let end = base + self.written_len(string, fault.at.end - base);
            fault.at = start..end;
        }
        fault
    }

    /// Returns the length of the shortest prefix of `string` that decodes to at least `wanted`
    /// bytes.
    ///
    /// For `@.\n.?` and 4 decoded bytes the result is 5, because `\n` is written with two bytes.
    /// Trying prefixes works for every format, without knowing which escapes it has.
    fn written_len(&self, string: Quoted<'_>, wanted: usize) -> usize {
        let written = string.inner.text;
        let quotes = string.outer.before(string.inner).text;
        let decoded_len = |len| {
            let literal = [quotes, written.get(..len)?, quotes].concat();
            (self.decode)(&literal).map(|decoded| decoded.len())
        };

        let mut len = 0;
        while len < written.len() {
            match decoded_len(len) {
                Some(decoded) if decoded >= wanted => break,
                // Each missing byte takes at least one written byte, so this step is never too
                // long.
                Some(decoded) => len += wanted - decoded,
                // The prefix ends inside an escape or a character.
                None => len += 1,
            }
        }
        len.min(written.len())
    }
}

/// Gives each of the decoded `texts` the starting offset of the string that it was decoded from.
fn spans_of<'t>(
    texts: &'t [Cow<'_, str>],
    strings: &[Quoted<'_>],
) -> impl Iterator<Item = Span<'t>> + Clone {
    texts.iter().zip(strings).map(|(text, string)| Span {
        text,
        start: string.inner.start,
    })
}
