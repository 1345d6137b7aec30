//! Tells a title above a board from a row with a slip in it.
//!
//! This takes two steps. [`Symbols::looks_like_title`] picks out the lines that may be titles.
//! Where no header, fence or bracket then shows where the board begins, [`Symbols::check_title`]
//! refuses each of those that may also be a row.

use std::collections::BTreeSet;

use unicode_segmentation::UnicodeSegmentation;

use super::cutter::{Between, Cutter, DELIMITERS, Origin};
use super::words::{check_ends, words_of};
use super::{CustomLegend, Read, Span, cited, is_blank, row};
use crate::level::Legend;

/// A line of these words is a title even where it is as wide as the board.
const LABELS: [&str; 8] = [
    "board", "example", "grid", "input", "level", "map", "maze", "sample",
];

/// What the rows of a board are written in.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Symbols<'l> {
    /// Those of level files, or of a problem.
    Fixed(&'l Legend),
    Custom(&'l CustomLegend),
}

impl Symbols<'_> {
    /// Whether `c` is part of a user's own symbol, so that it cannot be taken for syntax.
    pub(super) fn claims(self, c: char) -> bool {
        matches!(self, Self::Custom(legend) if legend.uses(c))
    }

    /// Whether `line` gives the size of the board that `rest` ends with.
    pub(crate) fn is_header(self, line: Span<'_>, rest: Span<'_>) -> bool {
        if row::numbers::<2>(line).is_none() {
            return false;
        }
        let Self::Custom(legend) = self else {
            return true;
        };
        if !('0'..='9').any(|digit| legend.uses(digit)) {
            return true;
        }
        // Among numbered tiles, two numbers may be a row, even if the legend lacks them.
        let cutter = cutter_for(legend, rest);
        let width = rest.last_line().map(|last| cutter.width(last));
        !cutter.is_row(line) && width.is_some_and(|width| width != cutter.width(line))
    }

    /// Whether `line`, which is above `rest`, reads as a row.
    pub(super) fn is_row(self, line: Span<'_>, rest: Span<'_>) -> bool {
        match self {
            Self::Fixed(legend) => row::width(line, legend).is_some(),
            Self::Custom(legend) => cutter_for(legend, rest).is_row(line),
        }
    }

    /// Whether `line`, which is above `rest`, is a sentence or a word.
    pub(super) fn looks_like_title(self, line: Span<'_>, rest: Span<'_>) -> bool {
        let Self::Custom(legend) = self else {
            return !self.is_row(line, rest) && (row::is_prose(line) || self.is_word(line, rest));
        };
        let cutter = cutter_for(legend, rest);
        if cutter.is_row(line) {
            // Where a space is floor, every sentence is also a row of keys and doors.
            let has_words = words_of(line.text).next().is_some();
            return cutter.has_space_cells() && row::is_prose(line) && has_words;
        }
        let line = without_empty_cells(line);
        let is_cell = cutter.delimiter.is_some() && cutter.width(line) == 1;
        row::is_prose(line) || self.is_word(line, rest) || (is_cell && has_varied_letters(line))
    }

    /// Fails if `title` may be a row of the bare `board` below it.
    pub(super) fn check_title(self, title: Span<'_>, board: Span<'_>) -> Read<()> {
        match self {
            Self::Fixed(legend) if self.resembles_row(title, board) => {
                let mut result = row::read(title, legend, &mut Vec::new());
                if let Err(fault) = &mut result
                    && !fault.cure.contains("title")
                {
                    fault.cure += "; if the line is a title, remove it";
                }
                result
            }
            Self::Custom(legend) if self.resembles_custom_row(legend, title, board) => {
                let cure = "if it is a title, remove it; if it is a row, add each of its symbols \
                            to the legend, with `=.` for a space";
                Err(title.fault(
                    format!("{} may be a title or a row", cited(title.text)),
                    cure,
                ))
            }
            Self::Custom(legend) => check_no_empty_row_follows(legend, board),
            Self::Fixed(_) => Ok(()),
        }
    }

    /// Fails if the first or the last row of a bare `board` may be a word.
    pub(crate) fn check_ends(self, board: Span<'_>) -> Read<()> {
        check_ends(board, |letter| self.is_key_or_door(letter))
    }

    /// Whether an ASCII `letter` is a key or a door of the alphabet, and no other symbol.
    fn is_key_or_door(self, letter: char) -> bool {
        match self {
            Self::Fixed(legend) => ('a'..='z')
                .take(legend.letters)
                .any(|key| key.eq_ignore_ascii_case(&letter)),
            Self::Custom(legend) => !legend.uses(letter),
        }
    }

    /// Whether `line` is all symbols, and as wide as the first row of `board`.
    pub(super) fn fits_on_top(self, line: Span<'_>, board: Span<'_>) -> bool {
        self.is_row(line, board) && self.is_as_wide(line, board)
    }

    /// How many of the characters of `line` are symbols, and how many it has, but for separators.
    fn share(self, line: Span<'_>) -> (usize, usize) {
        match self {
            Self::Fixed(legend) => row::symbol_share(line, legend),
            Self::Custom(legend) => {
                let known = marks_of(line).filter(|mark| legend.cell(mark).is_some());
                (known.count(), marks_of(line).count())
            }
        }
    }

    /// Whether `line` is as wide as the first row of `board`, with or without its spaces.
    fn is_as_wide(self, line: Span<'_>, board: Span<'_>) -> bool {
        let Some(first) = board.first_line() else {
            return false;
        };
        let width = match self {
            Self::Custom(legend) if cutter_for(legend, board).has_space_cells() => {
                first.text.graphemes(true).count()
            }
            Self::Fixed(_) | Self::Custom(_) => self.share(first).1,
        };
        width == self.share(line).1 || width == line.text.graphemes(true).count()
    }

    /// Whether `line` is a word, and not a row with a slip in it or in another problem's symbols.
    fn is_word(self, line: Span<'_>, rest: Span<'_>) -> bool {
        let (symbols, cells) = self.share(line);
        let next_cells = rest.first_line().map(|next| self.share(next).1);
        let has_both_cases =
            line.text.contains(char::is_uppercase) && line.text.contains(char::is_lowercase);
        let is_unlike_the_rows =
            next_cells != Some(cells) || !line.text.is_ascii() || has_both_cases;
        has_varied_letters(line)
            && is_unlike_the_rows
            && (2 * symbols <= cells || line.text.ends_with(':'))
    }

    fn resembles_row(self, title: Span<'_>, board: Span<'_>) -> bool {
        if is_label(title) {
            return false;
        }
        let (symbols, cells) = self.share(title);
        let is_as_wide = self.is_as_wide(title, board);
        if symbols == cells {
            // Only its spaces keep it from being a row.
            let has_letters = !matches!(self, Self::Fixed(legend) if legend.letters == 0);
            let has_words = has_letters && words_of(title.text).next().is_some();
            return !has_words
                || is_as_wide
                || has_map_marks(title)
                || self.opens_a_door(title, board);
        }
        let is_row_with_a_typo = 2 * symbols > cells && !title.text.contains(is_blank);
        let is_spaced_row = title.text.split_whitespace().count() == cells;
        is_as_wide && (has_map_marks(title) || is_row_with_a_typo || is_spaced_row)
    }

    /// Whether `line` has the only key to a door of `board`.
    fn opens_a_door(self, line: Span<'_>, board: Span<'_>) -> bool {
        ('a'..='z').any(|key| {
            let door = key.to_ascii_uppercase();
            self.is_key_or_door(key)
                && self.is_key_or_door(door)
                && line.text.contains(key)
                && board.text.contains(door)
                && !board.text.contains(key)
        })
    }

    /// With a legend, a line may also be a row of symbols that the user forgot to list.
    fn resembles_custom_row(self, legend: &CustomLegend, title: Span<'_>, board: Span<'_>) -> bool {
        let Some(first) = board.first_line() else {
            return false;
        };
        let cutter = cutter_for(legend, board);
        let title = without_empty_cells(title);
        let is_listed = |symbol: &&str| legend.lists(symbol);
        let cells: Vec<_> = cutter.cells(title).map(|cell| cell.trim().text).collect();
        let marks: Vec<_> = marks_of(title).collect();
        for symbols in [&cells, &marks] {
            if 2 * symbols.iter().copied().filter(is_listed).count() > symbols.len() {
                return true;
            }
        }
        let is_word = |symbol: &str| symbol.chars().filter(|c| c.is_alphabetic()).count() > 1;
        let has_word_symbols = legend.symbols().any(|(symbol, _)| is_word(symbol));
        let is_as_wide = cells.len() == cutter.width(first);
        match (
            cutter.between_cells_of(first),
            cutter.between_cells_of(title),
        ) {
            (Between::Delimiter(_), _) if cells.len() == 1 => {
                has_word_symbols && !title.text.contains(is_blank)
            }
            (Between::Delimiter(_), _) => is_as_wide,
            (Between::Spaces, _) if is_as_wide && (has_word_symbols || cells == marks) => true,
            (Between::Nothing, Between::Nothing) if is_as_wide && !title.text.ends_with(':') => {
                true
            }
            _ => self.resembles_row(title, board),
        }
    }
}

/// The cutter for the board that `rest` ends with. Its first lines may be titles, so the last decides.
fn cutter_for<'l>(legend: &'l CustomLegend, rest: Span<'_>) -> Cutter<'l> {
    Cutter::of(legend, rest.last_line().as_slice(), None, Origin::Apart)
}

/// In a spreadsheet, an empty row below a title may be a row of floor or only a margin.
fn check_no_empty_row_follows(legend: &CustomLegend, board: Span<'_>) -> Read<()> {
    let Some(first) = board.text.split(['\n', '\r']).find(|line| !line.is_empty()) else {
        return Ok(());
    };
    let is_empty_row = first
        .chars()
        .all(|c| DELIMITERS.contains(&c) && !legend.uses(c));
    if legend.blank().is_none() || !is_empty_row {
        return Ok(());
    }
    let cure = "remove the title, and this row too unless it is part of the map";
    Err(board.part(first).fault(
        "this empty row may be part of the map, or a gap below the title",
        cure,
    ))
}

/// A spreadsheet fills up the line of a title with empty cells.
fn without_empty_cells(line: Span<'_>) -> Span<'_> {
    line.part(line.text.trim_end_matches(DELIMITERS))
}

/// The characters of `line` as a reader sees them, but for separators.
fn marks_of(line: Span<'_>) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| is_blank(c) || DELIMITERS.contains(&c);
    line.text
        .graphemes(true)
        .filter(move |mark| !mark.chars().all(is_separator))
}

fn is_label(line: Span<'_>) -> bool {
    let mut words = line.text.trim_end_matches(':').split_whitespace();
    words.all(|word| LABELS.iter().any(|label| word.eq_ignore_ascii_case(label)))
}

fn has_varied_letters(line: Span<'_>) -> bool {
    let letters = || line.text.chars().filter(|c| c.is_alphabetic());
    let least = if line.text.is_ascii() { 3 } else { 2 };
    letters().collect::<BTreeSet<_>>().len() >= least
        && 2 * letters().count() > marks_of(line).count()
}

/// Whether `line` has a map's symbols where prose would not. A heading may begin with `#`, and a
/// sentence may end with dots.
fn has_map_marks(line: Span<'_>) -> bool {
    let words = line.text.trim_start_matches('#');
    let sentence = words.trim_end_matches('.');
    let text = if sentence.ends_with(is_blank) {
        words
    } else {
        sentence
    };
    text.contains(['.', '#', '@', '>', '~'])
}
