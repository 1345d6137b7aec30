//! Decides whether a line above a board is a title, or a row with a typing mistake in it.
//!
//! This is hard because every letter is a symbol: `Input` is a valid row of one door and four keys.
//! A title that is mistaken for a row only causes an error. But a row that is mistaken for a title
//! gives a wrong answer without any error, so that must not happen.
//!
//! The decision therefore has two steps. [`Symbols::looks_like_title`] selects the lines that may
//! be titles. Then, unless a header, a fence or a bracket shows where the board begins,
//! [`Symbols::check_title`] refuses each of those lines that could also be a row.
//!
//! | Line | First row of the board | Result |
//! |---|---|---|
//! | `My first level` | `@..>` | It is skipped as a title. |
//! | `Input:` | `@....>` | It is skipped, because it is a well-known label. |
//! | `aBc:` | `@.A>` | It is refused: it is as wide as the board, and mostly symbols. |
//! | `abc d` | `@A.....>` | It is refused: it has no word, and has the only key to `A`. |

use std::collections::BTreeSet;

use unicode_segmentation::UnicodeSegmentation;

use super::cutter::{Cutter, DELIMITERS, Origin, Separator};
use super::words::{self, has_word, is_prose};
use super::{CustomLegend, Read, Span, cited, is_blank, row};
use crate::level::Legend;

/// A line that consists of these words is a title, even if it is as wide as the board.
const TITLE_WORDS: [&str; 8] = [
    "board", "example", "grid", "input", "level", "map", "maze", "sample",
];

/// The symbols that the rows of a board are written in.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Symbols<'l> {
    /// The symbols of level files, or those of a problem.
    Fixed(&'l Legend),
    /// A user's own symbols.
    Custom(&'l CustomLegend),
}

/// How many characters a line has, and how many of them are symbols. Separators are not counted.
#[derive(Clone, Copy)]
struct SymbolCount {
    symbols: usize,
    total: usize,
}

impl SymbolCount {
    fn is_all_symbols(self) -> bool {
        self.symbols == self.total
    }

    fn is_mostly_symbols(self) -> bool {
        2 * self.symbols > self.total
    }
}

impl Symbols<'_> {
    /// Returns whether `c` is part of one of the user's own symbols. If so, it must not be mistaken
    /// for syntax, such as the `{` of JSON.
    pub(super) fn is_in_custom_symbol(self, c: char) -> bool {
        matches!(self, Self::Custom(legend) if legend.uses(c))
    }

    /// Returns whether `line` is a header, such as `3 5`, for the board at the end of `below`.
    pub(crate) fn is_header(self, line: Span<'_>, below: Span<'_>) -> bool {
        if row::numbers::<2>(line).is_none() {
            return false;
        }
        let Self::Custom(legend) = self else {
            return true;
        };
        if !('0'..='9').any(|digit| legend.uses(digit)) {
            return true;
        }

        // The symbols are numbers, so `3 5` may be a row of two cells, even if the legend lacks
        // one of them. It is a header only if it is no valid row and the board has another width.
        let Some(last_row) = below.last_line() else {
            return false;
        };
        let cutter = cutter_for(legend, below);
        !cutter.is_row(line) && cutter.width(last_row) != cutter.width(line)
    }

    /// Returns whether `line`, which is above the text `below`, is a valid row.
    pub(super) fn is_row(self, line: Span<'_>, below: Span<'_>) -> bool {
        match self {
            Self::Fixed(legend) => row::width(line, legend).is_some(),
            Self::Custom(legend) => cutter_for(legend, below).is_row(line),
        }
    }

    /// Returns whether `line` is a valid row that is as wide as the first row of `board`.
    pub(super) fn could_be_first_row(self, line: Span<'_>, board: Span<'_>) -> bool {
        self.is_row(line, board) && self.is_as_wide(line, board)
    }

    /// Returns whether `line`, which is above the text `below`, reads as a sentence or a word.
    pub(super) fn looks_like_title(self, line: Span<'_>, below: Span<'_>) -> bool {
        let Self::Custom(legend) = self else {
            return !self.is_row(line, below) && (is_prose(line) || self.is_word(line, below));
        };

        let cutter = cutter_for(legend, below);
        if cutter.is_row(line) {
            // If a space is floor, then `My first level` is also a valid row of keys and doors.
            return cutter.has_space_cells() && is_prose(line) && has_word(line.text);
        }

        // In a spreadsheet a title takes only the first cell of its line, as in `Cave,,,`.
        let line = without_empty_cells(line);
        let is_one_cell = cutter.delimiter.is_some() && cutter.width(line) == 1;
        is_prose(line) || self.is_word(line, below) || (is_one_cell && has_varied_letters(line))
    }

    /// Fails if the skipped line `title` could be a row of the bare `board` below it.
    pub(super) fn check_title(self, title: Span<'_>, board: Span<'_>) -> Read<()> {
        match self {
            Self::Fixed(legend) if self.resembles_row(title, board) => check_as_row(title, legend),
            Self::Fixed(_) => Ok(()),
            Self::Custom(legend) if self.resembles_custom_row(legend, title, board) => Err(title
                .fault(
                    format!("{} may be a title or a row", cited(title.text)),
                    "if it is a title, remove it; if it is a row, add each of its symbols to the \
                     legend, with `=.` for a space",
                )),
            Self::Custom(legend) => check_first_row_is_not_empty(legend, board),
        }
    }

    /// Fails if the first or the last row of a bare `board` could be a word, such as `#maze`.
    pub(crate) fn check_ends(self, board: Span<'_>) -> Read<()> {
        words::check_ends(board, |letter| self.is_key_or_door(letter))
    }

    /// Returns whether the ASCII `letter` has its usual meaning of a key or a door.
    fn is_key_or_door(self, letter: char) -> bool {
        match self {
            Self::Fixed(legend) => ('a'..='z')
                .take(legend.letters)
                .any(|key| key.eq_ignore_ascii_case(&letter)),
            Self::Custom(legend) => !legend.uses(letter),
        }
    }

    fn count_symbols(self, line: Span<'_>) -> SymbolCount {
        match self {
            Self::Fixed(legend) => {
                let chars = || row::chars_without_separators(line, legend);
                SymbolCount {
                    symbols: chars()
                        .filter(|&c| row::resembles_symbol(c, legend))
                        .count(),
                    total: chars().count(),
                }
            }
            Self::Custom(legend) => SymbolCount {
                symbols: glyphs_of(line)
                    .filter(|glyph| legend.cell(glyph).is_some())
                    .count(),
                total: glyphs_of(line).count(),
            },
        }
    }

    /// Returns whether `line` is as wide as the first row of `board`, either with its spaces or
    /// without them. So `ab c` is as wide as `@.>`, and also as wide as `@..>`.
    fn is_as_wide(self, line: Span<'_>, board: Span<'_>) -> bool {
        let Some(first_row) = board.first_line() else {
            return false;
        };
        let board_width = match self {
            Self::Custom(legend) if cutter_for(legend, board).has_space_cells() => {
                first_row.text.graphemes(true).count()
            }
            Self::Fixed(_) | Self::Custom(_) => self.count_symbols(first_row).total,
        };

        board_width == self.count_symbols(line).total
            || board_width == line.text.graphemes(true).count()
    }

    /// Returns whether `line` is a word such as `Input` or `반례`.
    ///
    /// A row with a mistake, or a row in another problem's symbols such as `XXFXX`, is not a word.
    fn is_word(self, line: Span<'_>, below: Span<'_>) -> bool {
        if !has_varied_letters(line) {
            return false;
        }
        let count = self.count_symbols(line);

        // `SXFD` above another line of four characters is probably a row in the wrong symbols.
        let next_width = below
            .first_line()
            .map(|next| self.count_symbols(next).total);
        let has_both_cases =
            line.text.contains(char::is_uppercase) && line.text.contains(char::is_lowercase);
        if next_width == Some(count.total) && line.text.is_ascii() && !has_both_cases {
            return false;
        }

        !count.is_mostly_symbols() || line.text.ends_with(':')
    }

    /// Returns whether `title` could be a row of `board` that has a mistake in it.
    fn resembles_row(self, title: Span<'_>, board: Span<'_>) -> bool {
        if has_only_title_words(title) {
            return false;
        }
        let count = self.count_symbols(title);
        let is_as_wide = self.is_as_wide(title, board);

        if count.is_all_symbols() {
            // A line such as `abc d` would be a valid row without its spaces. The line stays a
            // title only if it has a real word, and nothing else about it suggests a row.
            let legend_has_letters = !matches!(self, Self::Fixed(legend) if legend.letters == 0);
            let has_real_word = legend_has_letters && has_word(title.text);
            return !has_real_word
                || is_as_wide
                || has_map_symbols(title)
                || self.has_only_key_to_a_door(title, board);
        }

        // Examples are `aBc:` for a row with a typo, and `a ? b` for a row with spaces.
        let is_row_with_typo = count.is_mostly_symbols() && !title.text.contains(is_blank);
        let is_spaced_row = title.text.split_whitespace().count() == count.total;
        is_as_wide && (has_map_symbols(title) || is_row_with_typo || is_spaced_row)
    }

    /// Returns whether `board` has a door whose key is in `line` and is not on the board itself.
    fn has_only_key_to_a_door(self, line: Span<'_>, board: Span<'_>) -> bool {
        ('a'..='z').any(|key| {
            let door = key.to_ascii_uppercase();
            self.is_key_or_door(key)
                && self.is_key_or_door(door)
                && line.text.contains(key)
                && board.text.contains(door)
                && !board.text.contains(key)
        })
    }

    /// Does the job of [`Self::resembles_row`] for a user's own symbols. Here a line may also be a
    /// correct row whose symbols the user forgot to list in the legend.
    fn resembles_custom_row(self, legend: &CustomLegend, title: Span<'_>, board: Span<'_>) -> bool {
        let Some(first_row) = board.first_line() else {
            return false;
        };
        let cutter = cutter_for(legend, board);
        let title = without_empty_cells(title);

        let cells: Vec<_> = cutter.cells(title).map(|cell| cell.trim().text).collect();
        let glyphs: Vec<_> = glyphs_of(title).collect();
        if is_mostly_listed(&cells, legend) || is_mostly_listed(&glyphs, legend) {
            return true;
        }

        // If the legend has words such as `wall` as symbols, any other word may be a symbol too.
        let is_word = |symbol: &str| symbol.chars().filter(|c| c.is_alphabetic()).count() > 1;
        let has_word_symbols = legend.symbols().any(|(symbol, _)| is_word(symbol));
        let is_as_wide = cells.len() == cutter.width(first_row);

        match (cutter.separator_in(first_row), cutter.separator_in(title)) {
            // `lava` above `wall,hero,exit`.
            (Separator::Delimiter(_), _) if cells.len() == 1 => {
                has_word_symbols && !title.text.contains(is_blank)
            }
            // `lava, lava, ice` above `wall, hero, exit`.
            (Separator::Delimiter(_), _) => is_as_wide,
            // `lava lava ice` above `wall hero exit`, or `물 불 흙` above `벽 나 문`.
            (Separator::Spaces, _) if is_as_wide && (has_word_symbols || cells == glyphs) => true,
            // `물불흙` above `벽나문`.
            (Separator::None, Separator::None) if is_as_wide && !title.text.ends_with(':') => true,
            _ => self.resembles_row(title, board),
        }
    }
}

/// Reads a supposed title as a row, in order to report the mistake in it.
fn check_as_row(title: Span<'_>, legend: &Legend) -> Read<()> {
    let Err(mut fault) = row::read(title, legend, &mut Vec::new()) else {
        return Ok(());
    };
    // Some suggestions already mention that the line may be a title.
    if !fault.suggestion.contains("title") {
        fault.suggestion += "; if the line is a title, remove it";
    }
    Err(fault)
}

/// Fails if a spreadsheet has an empty row, such as `,,,`, directly below its title.
///
/// If the legend gives empty cells a meaning, that row may be part of the map or only a margin.
fn check_first_row_is_not_empty(legend: &CustomLegend, board: Span<'_>) -> Read<()> {
    // `Span::first_line` would skip a row of tabs, because tabs are blanks.
    let Some(first_row) = board.text.split(['\n', '\r']).find(|line| !line.is_empty()) else {
        return Ok(());
    };
    let is_delimiter = |c: char| DELIMITERS.contains(&c) && !legend.uses(c);
    if legend.blank().is_none() || !first_row.chars().all(is_delimiter) {
        return Ok(());
    }

    Err(board.part(first_row).fault(
        "this empty row may be part of the map, or a gap below the title",
        "remove the title, and this row too unless it is part of the map",
    ))
}

/// Returns the cutter for the board at the end of `text`.
///
/// The first lines of the text may be titles, so only its last line is used to find the delimiter.
fn cutter_for<'l>(legend: &'l CustomLegend, text: Span<'_>) -> Cutter<'l> {
    Cutter::of(legend, text.last_line().as_slice(), None, Origin::Separate)
}

/// Returns whether `legend` lists more than half of the `symbols`.
fn is_mostly_listed(symbols: &[&str], legend: &CustomLegend) -> bool {
    let listed = symbols.iter().filter(|symbol| legend.lists(symbol)).count();
    2 * listed > symbols.len()
}

/// Removes the empty cells with which a spreadsheet pads a title: `Cave,,,` becomes `Cave`.
fn without_empty_cells(line: Span<'_>) -> Span<'_> {
    line.part(line.text.trim_end_matches(DELIMITERS))
}

/// Returns the characters of `line` as a reader sees them (its grapheme clusters), except for
/// blanks and delimiters.
fn glyphs_of(line: Span<'_>) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| is_blank(c) || DELIMITERS.contains(&c);
    line.text
        .graphemes(true)
        .filter(move |glyph| !glyph.chars().all(is_separator))
}

/// Returns whether `line` is a well-known title such as `Sample Input` or `map:`.
fn has_only_title_words(line: Span<'_>) -> bool {
    let is_title_word = |word: &str| {
        TITLE_WORDS
            .iter()
            .any(|known| word.eq_ignore_ascii_case(known))
    };
    let mut words = line.text.trim_end_matches(':').split_whitespace();
    words.all(is_title_word)
}

/// Returns whether `line` is mostly letters, and has several different ones.
///
/// `Cave` passes, but `XXFXX` does not. Outside ASCII two letters are enough, as in `반례`.
fn has_varied_letters(line: Span<'_>) -> bool {
    let letters = || line.text.chars().filter(|c| c.is_alphabetic());
    let different_letters = letters().collect::<BTreeSet<_>>().len();
    let required = if line.text.is_ascii() { 3 } else { 2 };
    different_letters >= required && 2 * letters().count() > glyphs_of(line).count()
}

/// Returns whether `line` has one of a map's symbols in a place where a sentence would not.
///
/// A heading may begin with `#`, and a sentence may end with dots. So `# Good luck...` has no such
/// symbol, but `key.door` and `the end ...` do.
fn has_map_symbols(line: Span<'_>) -> bool {
    const MAP_SYMBOLS: [char; 5] = ['.', '#', '@', '>', '~'];

    let without_heading = line.text.trim_start_matches('#');
    let without_final_dots = without_heading.trim_end_matches('.');
    if without_final_dots.ends_with(is_blank) {
        // Dots after a blank do not end a sentence.
        without_heading.contains(MAP_SYMBOLS)
    } else {
        without_final_dots.contains(MAP_SYMBOLS)
    }
}
