//! Cuts a line in a user's own symbols into its cells.

use unicode_segmentation::UnicodeSegmentation;

use super::custom::SELECTORS;
use super::span::is_invisible;
use super::{CustomLegend, Span, is_blank};

/// What may stand between the cells of a row, besides spaces.
pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// Where a map and its legend are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Both are in one level file. It must mean the same in every release, so its rules are fixed
    /// and it is never refused as ambiguous. Each space is a cell, and a delimiter that ends every
    /// row begins none.
    LevelFile,
    /// The legend is given apart from the map.
    Apart,
}

/// How the rows of one map are cut into cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cutter<'l> {
    pub(crate) legend: &'l CustomLegend,
    pub(crate) delimiter: Option<char>,
    /// How many spaces make one cell, where a space is a cell.
    pub(crate) blank_width: usize,
    pub(super) origin: Origin,
}

/// What stands between the cells of one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Between {
    Delimiter(char),
    Spaces,
    Nothing,
}

impl<'l> Cutter<'l> {
    /// The cutter for the map in `texts`. Its delimiter is the `stated` one, or else the first
    /// that the map has and that is no part of a symbol.
    pub(super) fn of(
        legend: &'l CustomLegend,
        texts: &[Span<'_>],
        stated: Option<char>,
        origin: Origin,
    ) -> Self {
        let is_in = |text: &Span<'_>, delimiter: char| {
            let text = text.trim();
            let has_quoted_cells = text.text.starts_with('"') && !legend.uses('"');
            if legend.blank().is_some() || has_quoted_cells {
                return text.text.contains(delimiter);
            }
            // A tab at either end of a line is only indentation.
            text.lines().any(|line| line.text.contains(delimiter))
        };
        let is_used = |&delimiter: &char| {
            !legend.uses(delimiter) && texts.iter().any(|text| is_in(text, delimiter))
        };
        let delimiter = stated.or_else(|| DELIMITERS.into_iter().find(is_used));
        Self {
            legend,
            delimiter,
            blank_width: 1,
            origin,
        }
    }

    /// Whether a space is a cell, so that an editor may have trimmed the ends of the rows.
    pub(crate) fn has_space_cells(self) -> bool {
        self.delimiter.is_none() && self.legend.blank().is_some()
    }

    pub(super) fn between_cells_of(self, line: Span<'_>) -> Between {
        match self.delimiter {
            Some(delimiter) => Between::Delimiter(delimiter),
            None if self.has_space_cells() => Between::Nothing,
            None if line.trim().text.contains(char::is_whitespace) => Between::Spaces,
            None => Between::Nothing,
        }
    }

    /// The cells of a row, each without its quotes and the spaces around it. A cell of spaces is
    /// those spaces, and an empty one is an empty span in its place.
    pub(crate) fn cells(self, line: Span<'_>) -> impl Iterator<Item = Span<'_>> {
        let between = self.between_cells_of(line);
        let mut rest = self.without_padding(line);
        std::iter::from_fn(move || {
            let (cell, after) = self.split_first_cell(rest?, between)?;
            rest = after;
            Some(cell)
        })
    }

    pub(super) fn width(self, line: Span<'_>) -> usize {
        self.cells(line).count()
    }

    /// Whether every cell of `line` is a symbol.
    pub(super) fn is_row(self, line: Span<'_>) -> bool {
        self.cells(line)
            .all(|cell| self.legend.cell(cell.text).is_some())
    }

    /// The part of `line` that holds cells, if any does.
    fn without_padding(self, line: Span<'_>) -> Option<Span<'_>> {
        let is_delimiter = |c: char| Some(c) == self.delimiter;
        if self.legend.blank().is_some() {
            return if line.text.is_empty() {
                None
            } else {
                Some(line)
            };
        }
        // An empty cell stands for nothing here, so those at the end are outside the map.
        let line = line.trim_start();
        let line = line.part(
            line.text
                .trim_end_matches(|c| is_blank(c) || is_delimiter(c)),
        );
        if line.text.is_empty() {
            None
        } else {
            Some(line)
        }
    }

    /// The first cell of `rest`, and what follows it unless it is the last.
    fn split_first_cell(
        self,
        rest: Span<'_>,
        between: Between,
    ) -> Option<(Span<'_>, Option<Span<'_>>)> {
        let split = match between {
            Between::Delimiter(delimiter) => rest.text.split_once(delimiter),
            Between::Spaces => rest.trim_start().text.split_once(char::is_whitespace),
            Between::Nothing => {
                let rest = rest.part(rest.text.trim_start_matches(is_invisible));
                let cell = rest.slice(..self.first_symbol_len(rest.text)?);
                return Some((cell, Some(rest.after(cell))));
            }
        };
        let (cell, after) = match split {
            Some((cell, after)) => (rest.part(cell), Some(rest.part(after))),
            None => (rest, None),
        };
        let cell = cell.trim();
        let unquoted = cell
            .text
            .strip_prefix('"')
            .and_then(|text| text.strip_suffix('"'));
        Some((unquoted.map_or(cell, |inner| cell.part(inner)), after))
    }

    /// The bytes of the first symbol of `text`, where nothing stands between the symbols.
    ///
    /// That is the longest one in the legend, or else one character as a reader sees it, such as
    /// an emoji with its selector and its skin tone.
    fn first_symbol_len(self, text: &str) -> Option<usize> {
        if text.starts_with(char::is_whitespace) {
            let spaces = text
                .chars()
                .take_while(|c| c.is_whitespace())
                .take(self.blank_width);
            return Some(spaces.map(char::len_utf8).sum());
        }
        let longest = self.legend.longest();
        if longest <= 1 && text.as_bytes().iter().take(2).all(u8::is_ascii) {
            return if text.is_empty() { None } else { Some(1) };
        }
        if self.origin == Origin::LevelFile {
            // A symbol may end inside what a reader sees as one, as in a row of skin tones.
            let is_listed =
                |&end: &usize| text.get(..end).is_some_and(|own| self.legend.lists(own));
            let first_char = text.chars().next()?.len_utf8();
            let end = (2..=longest).rfind(is_listed).unwrap_or(first_char);
            return Some(text.len() - text[end..].trim_start_matches(SELECTORS).len());
        }
        let first = text.graphemes(true).next()?.len();
        let ends = text
            .grapheme_indices(true)
            .map(|(start, grapheme)| start + grapheme.len());
        // Selectors that the legend leaves out can make a symbol longer in the map.
        let ends = ends.take_while(|&end| end <= 4 * longest);
        if let Some(end) = ends.filter(|&end| self.legend.lists(&text[..end])).last() {
            return Some(end);
        }
        // Two symbols may join when they are side by side, as two of the letters 🇦 to 🇿 do.
        let is_pair = |&cut: &usize| {
            let Some((one, other)) = text[..first].split_at_checked(cut) else {
                return false;
            };
            let is_joined = one.ends_with(is_invisible) || other.starts_with(is_invisible);
            !is_joined && self.legend.lists(one) && self.legend.lists(other)
        };
        Some((1..first.min(longest + 1)).find(is_pair).unwrap_or(first))
    }
}
