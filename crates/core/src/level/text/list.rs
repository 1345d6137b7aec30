//! Rows in quotes: one string of lines, or a list with a string for each row.

use std::borrow::Cow;

use toml::de::DeValue;

use super::cutter::Origin;
use super::grid::Grid;
use super::header::Header;
use super::quotes::{self, Quoted};
use super::rows::{Build, Rows, after_a_gap, too_many_rows};
use super::{CustomLegend, Fault, Notes, Read, Span, is_blank};
use crate::level::{Legend, Level, MAX_SIDE};

/// A format's parser for one string literal, quotes included.
pub(crate) type Decode = fn(&str) -> Option<String>;

pub(crate) fn decode_json(literal: &str) -> Option<String> {
    serde_json::from_str(literal).ok()
}

pub(crate) fn decode_toml(literal: &str) -> Option<String> {
    Some(DeValue::parse(literal).ok()?.get_ref().as_str()?.into())
}

/// Python's escapes are TOML's, but work in either kind of quotes.
pub(crate) fn decode_pasted(literal: &str) -> Option<String> {
    decode_toml(&literal.replace('\'', "\""))
}

/// Whether `text` opens a list, and not a title in brackets.
pub(crate) fn opens(text: &str) -> bool {
    let items = text.trim_start_matches(is_blank).strip_prefix('[');
    items.is_some_and(|items| {
        items
            .trim_start_matches(is_blank)
            .starts_with(['"', '\'', '[', '{'])
    })
}

/// Takes a list of strings from the front of `rest`, with the comments and odd spaces that a
/// paste may have. A row may also be a list of its cells, in quotes or as numbers.
pub(crate) fn take<'a>(rest: &mut Span<'a>) -> Read<Vec<Quoted<'a>>> {
    const CURE: &str = r#"write a list of rows as ["@.#", "..>"]"#;
    let open = rest.trim_start().char_at(0);
    let (mut rows, mut wants_comma) = (Vec::new(), false);
    *rest = rest.after(open);
    loop {
        let next = rest.trim_start();
        let first = next.char_at(0);
        let taken = match (
            first.text,
            Quoted::first(next).or_else(|| list_of_cells(next)),
        ) {
            ("]", _) => {
                let after = rest.after(first);
                *rest = after.part(after.text.strip_prefix(';').unwrap_or(after.text));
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
                rows.push(string);
                wants_comma = true;
                string.outer
            }
            ("{", _) => {
                let cure =
                    "for several levels, write one JSON object a line, with no list around them";
                return Err(first.fault("expected a row in quotes", cure));
            }
            _ => return Err(first.fault("expected a row in quotes", CURE)),
        };
        *rest = rest.after(taken);
    }
}

/// What follows the list at the front of `rest`.
pub(crate) fn after(mut rest: Span<'_>) -> Read<Span<'_>> {
    take(&mut rest).map(|_| rest)
}

fn list_of_cells(rest: Span<'_>) -> Option<Quoted<'_>> {
    let (cells, _) = rest.text.strip_prefix('[')?.split_once(']')?;
    let inner = rest.part(cells.trim_end_matches(|c| is_blank(c) || c == ','));
    let is_plain = |c: char| is_blank(c) || c.is_ascii_digit() || matches!(c, ',' | '-');
    let has_only_cells =
        quotes::split(inner).all(|(outside, _)| outside.text.chars().all(is_plain));
    let is_list = has_only_cells && !inner.text.is_empty();
    is_list.then(|| Quoted {
        outer: rest.slice(..cells.len() + 2),
        inner,
    })
}

/// The strings of a map, ready to be cut into cells by a legend from `origin`.
///
/// A list of one item has no comma to show that its quotes and the spaces round them are not
/// cells, so only the inside of the item is taken. A level file's rules are fixed, and there they
/// count as spaces.
pub(crate) fn for_legend<'a>(strings: &[Quoted<'a>], origin: Origin) -> Vec<Quoted<'a>> {
    let only_items: Option<Vec<_>> = strings.iter().map(|&list| only_item(list)).collect();
    match (origin, only_items) {
        (Origin::Apart, Some(items)) => items,
        _ => strings.to_vec(),
    }
}

/// A list of one item, narrowed to what that item says.
fn only_item(list: Quoted<'_>) -> Option<Quoted<'_>> {
    if !list.outer.text.starts_with('[') {
        return None;
    }
    let item = list.inner.trim();
    let inner = match Quoted::first(item) {
        Some(string) if string.outer.range() == item.range() => string.inner,
        None if !item.text.contains(',') => item,
        _ => return None,
    };
    Some(Quoted { inner, ..list })
}

/// The strings that hold a map.
pub(super) struct QuotedMap<'a> {
    /// What to point at if there is no row.
    pub(super) source: Span<'a>,
    pub(super) strings: Vec<Quoted<'a>>,
    pub(super) decode: Decode,
}

impl QuotedMap<'_> {
    pub(super) fn read(
        &self,
        header: Option<Header<'_>>,
        legend: &Legend,
        build: impl Build,
        notes: &mut Notes,
    ) -> Read<Level> {
        let texts: Vec<_> = self
            .strings
            .iter()
            .map(|&string| self.text_of(string))
            .collect();
        // Decoding never lengthens a string, so these offsets fall within its literal.
        let decoded = self
            .strings
            .iter()
            .zip(&texts)
            .map(|(raw, text)| Span { text, ..raw.inner });
        let mut rows = Rows::new(self.source, legend);
        let pushed = decoded
            .clone()
            .flat_map(Span::lines)
            .try_for_each(|line| rows.push(line));
        // The quotes show that it is one board.
        if let (Some(only), 1) = (decoded.clone().next(), texts.len())
            && let Some(row) = after_a_gap(rows.lines(), only)
        {
            notes.push(self.place(row.fault("skipped the blank line above this row", "")));
        }
        pushed
            .and_then(|()| rows.finish(header, build))
            .map_err(|fault| self.place(fault))
    }

    pub(super) fn read_custom(
        &self,
        legend: &CustomLegend,
        origin: Origin,
        build: impl Build,
        notes: &mut Notes,
    ) -> Read<Level> {
        let strings = for_legend(&self.strings, origin);
        let texts: Vec<_> = strings.iter().map(|&string| self.text_of(string)).collect();
        let decoded = strings
            .iter()
            .zip(&texts)
            .map(|(raw, text)| Span { text, ..raw.inner });
        let decoded: Vec<_> = decoded.collect();
        let grid = Grid::of(legend, &decoded, None, origin);
        grid.and_then(|grid| grid.read(self.source, build, notes))
            .map_err(|fault| self.place(fault))
    }

    /// A bad escape is left as it is, and so becomes an unknown symbol.
    fn text_of<'a>(&self, Quoted { outer, inner }: Quoted<'a>) -> Cow<'a, str> {
        if outer.text.starts_with('[') {
            return inner.text.replace(['"', '\'', '\n', '\r'], " ").into();
        }
        let decoded = inner.text.contains('\\').then(|| (self.decode)(outer.text));
        decoded.flatten().map_or(inner.text.into(), Cow::from)
    }

    /// Moves a fault from the decoded text to where that is written.
    fn place(&self, mut fault: Fault) -> Fault {
        let holds_it = |string: &&Quoted<'_>| string.inner.range().contains(&fault.at.start);
        if let Some(&Quoted { outer, inner }) = self.strings.iter().find(holds_it)
            && inner.text.contains('\\')
            && (self.decode)(outer.text).is_some()
        {
            let quotes = outer.before(inner).text;
            let decoded_len = |len| {
                Some((self.decode)(&[quotes, inner.text.get(..len)?, quotes].concat())?.len())
            };
            // The shortest start of the literal that decodes to so many bytes.
            let written_at = |offset: usize| {
                let (wanted, mut len) = (offset - inner.start, 0);
                while len < inner.text.len() {
                    match decoded_len(len) {
                        Some(decoded) if decoded >= wanted => break,
                        decoded => len += decoded.map_or(1, |decoded| wanted - decoded),
                    }
                }
                inner.start + len.min(inner.text.len())
            };
            fault.at = written_at(fault.at.start)..written_at(fault.at.end);
        }
        fault
    }
}
