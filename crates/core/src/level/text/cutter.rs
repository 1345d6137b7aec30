//! Cuts a row that is written in a user's own symbols into its cells.
//!
//! Such a symbol can be almost anything: a number, a word, a Korean letter, an emoji, or a space.
//! There are three ways to separate them, which are tried in this order:
//!
//! | Separator | Example | When it is used |
//! |---|---|---|
//! | a delimiter | `3,12,-1` | The map has a comma, a semicolon or a tab that is in no symbol. |
//! | spaces | `3 12 -1` | The row has a space inside it, and a space is not a cell. |
//! | nothing | `🐭🧱🧀` | In all other cases. Each cell is then the longest symbol that matches. |

use unicode_segmentation::UnicodeSegmentation;

use super::custom::VARIATION_SELECTORS;
use super::span::is_invisible;
use super::{CustomLegend, Span, is_blank};

/// The characters, other than spaces, that may separate cells. An earlier one is preferred.
pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// Where the legend of a map comes from. This decides which rules the map is read by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The legend and the map are in the same level file.
    ///
    /// A level file must mean the same in every release, so it is read by simple, fixed rules, and
    /// is never refused as ambiguous. If a blank is a cell, each space is one cell. A delimiter at
    /// the end of every row does not begin another cell.
    LevelFile,
    /// The legend is given separately, for example with `--legend`. The map may then be the export
    /// of any editor or spreadsheet, so its layout is detected, and an ambiguous one is refused.
    Separate,
}

/// The rules for cutting the rows of one map into cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cutter<'l> {
    pub(crate) legend: &'l CustomLegend,
    /// The character between the cells, if the map has one other than a space.
    pub(crate) delimiter: Option<char>,
    /// The number of spaces that make one cell, in a map where spaces are cells.
    pub(crate) blank_width: usize,
    pub(super) origin: Origin,
}

/// What stands between the cells of one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Delimiter(char),
    Spaces,
    None,
}

/// The first cell of some text, and the rest of that text.
struct Cut<'a> {
    cell: Span<'a>,
    /// The text after the cell and its separator. It is `None` if no further cell can follow.
    rest: Option<Span<'a>>,
}

impl<'l> Cutter<'l> {
    /// Makes the cutter for the map that is written in `texts`.
    ///
    /// Unless the input has named its delimiter, that is the first of [`DELIMITERS`] that occurs in
    /// the map and is not part of a symbol.
    pub(super) fn of(
        legend: &'l CustomLegend,
        texts: &[Span<'_>],
        named_delimiter: Option<char>,
        origin: Origin,
    ) -> Self {
        let is_used = |&delimiter: &char| {
            !legend.uses(delimiter)
                && texts
                    .iter()
                    .any(|&text| has_delimiter(text, delimiter, legend))
        };
        Self {
            legend,
            delimiter: named_delimiter.or_else(|| DELIMITERS.into_iter().find(is_used)),
            blank_width: 1,
            origin,
        }
    }

    /// Returns whether a space is a cell. If so, an editor may have trimmed cells off the rows.
    pub(crate) fn has_space_cells(self) -> bool {
        self.delimiter.is_none() && self.legend.blank().is_some()
    }

    /// Returns what separates the cells of `line`.
    pub(super) fn separator_in(self, line: Span<'_>) -> Separator {
        match self.delimiter {
            Some(delimiter) => Separator::Delimiter(delimiter),
            None if self.has_space_cells() => Separator::None,
            None if line.trim().text.contains(char::is_whitespace) => Separator::Spaces,
            None => Separator::None,
        }
    }

    /// Returns the cells of the row `line`, without the quotes and the spaces around each.
    ///
    /// A cell that consists of spaces is returned as those spaces. An empty cell between two
    /// delimiters is returned as an empty span at its place.
    pub(crate) fn cells(self, line: Span<'_>) -> impl Iterator<Item = Span<'_>> {
        let separator = self.separator_in(line);
        let content = self.without_padding(line);
        let mut unread = if content.text.is_empty() {
            None
        } else {
            Some(content)
        };

        std::iter::from_fn(move || {
            let cut = self.cut_first_cell(unread?, separator)?;
            unread = cut.rest;
            Some(cut.cell)
        })
    }

    /// Returns the number of cells in `line`.
    pub(super) fn width(self, line: Span<'_>) -> usize {
        self.cells(line).count()
    }

    /// Returns whether every cell of `line` is a symbol.
    pub(super) fn is_row(self, line: Span<'_>) -> bool {
        self.cells(line)
            .all(|cell| self.legend.cell(cell.text).is_some())
    }

    /// Removes the indentation of `line` and the empty cells at its end, so `  1,2,,` becomes
    /// `1,2`.
    ///
    /// If the legend gives blanks a meaning, they are part of the map, and nothing is removed.
    fn without_padding(self, line: Span<'_>) -> Span<'_> {
        if self.legend.blank().is_some() {
            return line;
        }
        let is_padding = |c: char| is_blank(c) || Some(c) == self.delimiter;
        line.part(line.trim_start().text.trim_end_matches(is_padding))
    }

    /// Cuts the first cell off `text`. Returns `None` if no cell is left.
    fn cut_first_cell(self, text: Span<'_>, separator: Separator) -> Option<Cut<'_>> {
        let halves = match separator {
            Separator::Delimiter(delimiter) => text.text.split_once(delimiter),
            Separator::Spaces => text.trim_start().text.split_once(char::is_whitespace),
            Separator::None => return self.cut_first_symbol(text),
        };

        let cut = match halves {
            Some((cell, rest)) => Cut {
                cell: unquoted(text.part(cell)),
                rest: Some(text.part(rest)),
            },
            None => Cut {
                cell: unquoted(text),
                rest: None,
            },
        };
        Some(cut)
    }

    /// Cuts the first cell off a `text` that has no separators.
    fn cut_first_symbol(self, text: Span<'_>) -> Option<Cut<'_>> {
        let text = text.part(text.text.trim_start_matches(is_invisible));
        let cell = text.slice(..self.first_symbol_len(text.text)?);
        Some(Cut {
            cell,
            rest: Some(text.after(cell)),
        })
    }

    /// Returns the length in bytes of the first symbol of `text`, or `None` if it is empty.
    fn first_symbol_len(self, text: &str) -> Option<usize> {
        if text.is_empty() {
            return None;
        }
        if text.starts_with(char::is_whitespace) {
            let spaces = text.chars().take_while(|c| c.is_whitespace());
            return Some(spaces.take(self.blank_width).map(char::len_utf8).sum());
        }

        // This is a shortcut for ASCII maps. The second byte is checked too, since it could begin
        // an accent or a selector that belongs to the first character.
        let starts_with_ascii = text.as_bytes().iter().take(2).all(u8::is_ascii);
        if self.legend.max_symbol_len() <= 1 && starts_with_ascii {
            return Some(1);
        }

        match self.origin {
            Origin::LevelFile => self.symbol_len_by_chars(text),
            Origin::Separate => self.symbol_len_by_graphemes(text),
        }
    }

    /// Measures the longest listed symbol at the start of `text`, or else its first character. Any
    /// variation selectors after it are included.
    ///
    /// The symbol may end inside a grapheme cluster. So a row of skin tones, `🏻🏿🏻`, is three cells.
    fn symbol_len_by_chars(self, text: &str) -> Option<usize> {
        let is_listed = |&len: &usize| {
            text.get(..len)
                .is_some_and(|prefix| self.legend.lists(prefix))
        };
        let first_char_len = text.chars().next()?.len_utf8();
        let len = (2..=self.legend.max_symbol_len())
            .rfind(is_listed)
            .unwrap_or(first_char_len);

        let after_selectors = text[len..].trim_start_matches(VARIATION_SELECTORS);
        Some(text.len() - after_selectors.len())
    }

    /// Measures the longest listed symbol at the start of `text`, or else its first grapheme
    /// cluster.
    ///
    /// A grapheme cluster is what a reader sees as one character, such as `👍🏽`, which is an emoji
    /// followed by a skin tone.
    fn symbol_len_by_graphemes(self, text: &str) -> Option<usize> {
        // A symbol can be longer in the map than in the legend, which may leave out its selectors.
        // At worst, each byte is followed by a selector of three bytes.
        let max_len = 4 * self.legend.max_symbol_len();
        let longest_listed = text
            .grapheme_indices(true)
            .map(|(start, grapheme)| start + grapheme.len())
            .take_while(|&len| len <= max_len)
            .filter(|&len| self.legend.lists(&text[..len]))
            .last();
        if longest_listed.is_some() {
            return longest_listed;
        }

        let grapheme = text.graphemes(true).next()?;
        Some(
            self.split_merged_symbols(grapheme)
                .unwrap_or(grapheme.len()),
        )
    }

    /// Returns the offset at which `grapheme` splits into two listed symbols, if there is one.
    ///
    /// Some symbols merge when they stand side by side. For example, two of the letters 🇦 to 🇿
    /// become a flag. Parts that a zero-width joiner connects on purpose are not split.
    fn split_merged_symbols(self, grapheme: &str) -> Option<usize> {
        let end = grapheme.len().min(self.legend.max_symbol_len() + 1);
        (1..end).find(|&offset| {
            let Some((left, right)) = grapheme.split_at_checked(offset) else {
                return false;
            };
            let is_joined = left.ends_with(is_invisible) || right.starts_with(is_invisible);
            !is_joined && self.legend.lists(left) && self.legend.lists(right)
        })
    }
}

/// Returns whether `delimiter` separates any cells in `text`.
fn has_delimiter(text: Span<'_>, delimiter: char, legend: &CustomLegend) -> bool {
    let text = text.trim();

    // In a spreadsheet's export, a tab at the end of a line may stand beside an empty cell.
    let has_quoted_cells = text.text.starts_with('"') && !legend.uses('"');
    if legend.blank().is_some() || has_quoted_cells {
        return text.text.contains(delimiter);
    }

    // Elsewhere a tab at either end of a line is only indentation, which `lines` trims.
    text.lines().any(|line| line.text.contains(delimiter))
}

/// Removes the blanks around a cell, and the double quotes that a CSV file may put around it.
fn unquoted(cell: Span<'_>) -> Span<'_> {
    let cell = cell.trim();
    match cell
        .text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    {
        Some(inner) => cell.part(inner),
        None => cell,
    }
}
