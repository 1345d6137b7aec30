//! Skips the preamble of an input, and detects the format of what follows.
//!
//! The *preamble* is the extra text that is copied together with a level from a web page, a chat or
//! a spreadsheet. What is left is the *body*.
//!
//! ````text
//! Sample Input 1     a title
//! ```text            the opening of a Markdown code fence
//! sep=;              Excel's way to name the delimiter between cells
//! @;.;#              the body, which is a board here
//! .;.;>
//! ```                the end of the fence, after which nothing may follow
//! ````
//!
//! The work has two phases. First, [`Preamble::skip`] looks at one line after another, and skips
//! each that seems to belong to the preamble. But a wrongly skipped line would silently change the
//! level: the map would lose a row, or the level would lose a setting. So once the body is known,
//! [`Preamble::check_nothing_is_lost`] looks at the skipped lines again, and refuses the input if
//! one of them could be part of the level.

mod fence;
mod level_file;

use super::fields::FIELD_NAMES;
use super::{Notes, Read, Span, Symbols, cited, list, row};
use crate::level::Legend;

/// The largest number of title lines. A text with more is probably some other kind of file.
const MAX_TITLES: usize = 16;

/// The format of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// A level file in JSON, or JSON Lines.
    Json,
    /// A level file in TOML.
    Toml,
    /// Rows that are bare or in a list, perhaps below a header or a number of cases.
    Board,
}

/// Which lines of numbers may begin an input. Such a line is never skipped as a title.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OpeningNumbers {
    /// Only a header of exactly two numbers, which gives the size of the board.
    OnlySize,
    /// Any line of numbers, such as a number of cases.
    Any,
}

/// What is left of an input once its preamble has been skipped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body<'a> {
    pub(crate) format: Format,
    /// The text. Its first line keeps its indentation, because a space may be a cell.
    pub(crate) text: Span<'a>,
    /// The character between the cells, if a line such as `sep=;` has named it.
    pub(crate) delimiter: Option<char>,
}

/// Skips the preamble of an input in any format, and adds a note for each line that it skips.
pub(crate) fn strip<'a>(
    text: &'a str,
    symbols: Symbols<'_>,
    opening_numbers: OpeningNumbers,
    notes: &mut Notes,
) -> Read<Body<'a>> {
    let expected = Expected {
        symbols,
        opening_numbers,
    };
    let mut preamble = Preamble::default();
    let body = preamble.skip(Span::whole(text), expected, notes)?;
    preamble.check_nothing_is_lost(body, expected, notes)?;
    Ok(body)
}

/// Does what [`strip`] does for an input that must be a board, and also skips a label such as
/// `grid =`.
pub(crate) fn strip_to_board<'a>(
    text: &'a str,
    symbols: Symbols<'_>,
    opening_numbers: OpeningNumbers,
    notes: &mut Notes,
) -> Read<Body<'a>> {
    let body = strip(text, symbols, opening_numbers, notes)?.without_label(notes);
    if body.format != Format::Board {
        let first_line = body.text.first_line().unwrap_or(body.text);
        return Err(first_line.fault(
            "this is a level file, not a board",
            "give just the rows, or read it as a level",
        ));
    }
    Ok(body)
}

/// The lines that have been skipped so far.
#[derive(Default)]
struct Preamble<'a> {
    titles: Vec<Span<'a>>,
    /// The line that opens the code fence.
    fence: Option<Span<'a>>,
    /// The delimiter that a `sep=` line has named.
    delimiter: Option<char>,
    /// The number of titles that stand above the fence or the `sep=` line. Such a line separates
    /// those titles from the board, so they cannot be rows.
    certain_titles: usize,
}

/// What the first line of the remaining text is.
enum LineKind {
    /// The opening of a code fence.
    Fence,
    /// A `sep=` line, with the delimiter that it names.
    Delimiter(char),
    Title,
    /// The first line of the body, which has this format.
    Body(Format),
}

impl<'a> Preamble<'a> {
    /// Skips and records the lines at the start of `text`, until the body begins.
    fn skip(
        &mut self,
        mut text: Span<'a>,
        expected: Expected<'_>,
        notes: &mut Notes,
    ) -> Read<Body<'a>> {
        loop {
            let Some(line) = text.first_line() else {
                return Err(text.char_at(0).fault("the input is empty", "give it a map"));
            };
            let below = text.below(line);

            match self.classify(line, text, expected) {
                LineKind::Fence => {
                    text = fence::contents(line, below)?;
                    self.fence = Some(line);
                    self.certain_titles = self.titles.len();
                    notes.push(line.note("skipped a code fence"));
                }
                LineKind::Delimiter(delimiter) => {
                    text = below;
                    self.delimiter = Some(delimiter);
                    self.certain_titles = self.titles.len();
                    notes.push(line.note(format!("skipped the line {}", cited(line.text))));
                }
                LineKind::Title => {
                    if expected.can_have_settings() {
                        level_file::check_not_a_setting(line)?;
                    }
                    text = below;
                    self.titles.push(line);
                    notes.push(line.note(format!("skipped the title {}", cited(line.text))));
                }
                LineKind::Body(format) => {
                    return Ok(Body {
                        format,
                        text,
                        delimiter: self.delimiter,
                    });
                }
            }
        }
    }

    /// Decides what `line` is. It is the first line of `text`.
    fn classify(&self, line: Span<'_>, text: Span<'_>, expected: Expected<'_>) -> LineKind {
        if self.fence.is_none() && fence::is_opening(line, expected.symbols) {
            return LineKind::Fence;
        }
        if self.delimiter.is_none()
            && let Some(delimiter) = named_delimiter(line)
        {
            return LineKind::Delimiter(delimiter);
        }
        if let Some(format) = level_file::detect_format(text, expected.symbols) {
            return LineKind::Body(format);
        }

        // A line such as `Input: grid = ["@.", ".>"]` reads like a title, but it holds the board.
        let is_title = self.titles.len() < MAX_TITLES
            && expected.is_title(line, text.below(line))
            && label_of_list(text).is_none();
        if is_title {
            LineKind::Title
        } else {
            LineKind::Body(Format::Board)
        }
    }

    /// Fails if a skipped line could be a field or a row of the level in `body`.
    fn check_nothing_is_lost(
        &self,
        body: Body<'_>,
        expected: Expected<'_>,
        notes: &mut Notes,
    ) -> Read<()> {
        match body.format {
            Format::Json => Ok(()),
            Format::Toml => level_file::check_no_title_is_a_field(&self.titles),
            Format::Board if expected.has_marked_start(body.text) => Ok(()),
            Format::Board => self.check_no_row_is_lost(body.text, expected.symbols, notes),
        }
    }

    /// Fails if a title, or the word after the opening of the fence, could be a row of `board`.
    fn check_no_row_is_lost(
        &self,
        board: Span<'_>,
        symbols: Symbols<'_>,
        notes: &mut Notes,
    ) -> Read<()> {
        for &title in &self.titles[self.certain_titles..] {
            if let Err(fault) = symbols.check_title(title, board) {
                // Remove the notes which say that this line and the later ones were skipped.
                notes.retain(|note| note.at.start < title.start);
                return Err(fault);
            }
        }

        if let Some(opening) = self.fence {
            fence::check_language_is_not_a_row(opening, board, symbols)?;
        }
        Ok(())
    }
}

/// What the caller expects to find below the preamble.
#[derive(Clone, Copy)]
struct Expected<'l> {
    /// The symbols that the rows are written in.
    symbols: Symbols<'l>,
    opening_numbers: OpeningNumbers,
}

impl Expected<'_> {
    /// Returns whether the input is a level, whose settings a user may try to write above it. The
    /// settings of a problem's input are fixed.
    fn can_have_settings(self) -> bool {
        match self.symbols {
            Symbols::Fixed(legend) => legend == Legend::LEVEL,
            Symbols::Custom(_) => true,
        }
    }

    /// Returns whether `line` should be skipped as a title. `below` is the text under it.
    fn is_title(self, line: Span<'_>, below: Span<'_>) -> bool {
        // The last line must be the board.
        let Some(next_line) = below.first_line() else {
            return false;
        };

        // `3 5`, `["@.#",` and `[` begin a board.
        if self.is_opening_numbers(line, below) || list::opens(line.text) || line.text == "[" {
            return false;
        }

        // `My first level` and `Input:` are titles wherever they stand.
        if self.symbols.looks_like_title(line, below) {
            return true;
        }

        // `Input` is also a valid row of doors and keys. But no bare row can stand above a list.
        if self.symbols.is_row(line, below) {
            return starts_with_list(below) && line.text.chars().all(char::is_alphabetic);
        }

        // A line such as `#1)` is neither words nor a row. It is a title if the next line clearly
        // begins the board. Otherwise it is read as a row, which reports the wrong symbol in it.
        self.starts_with_numbers(below) || fence::is_opening(next_line, self.symbols)
    }

    /// Returns whether `board` starts with a header, a number of cases or a list. If so, no line
    /// above it can be one of its rows.
    fn has_marked_start(self, board: Span<'_>) -> bool {
        starts_with_list(board) || self.starts_with_numbers(board)
    }

    /// Returns whether the first line of `text` is a header or a number of cases.
    fn starts_with_numbers(self, text: Span<'_>) -> bool {
        text.first_line()
            .is_some_and(|line| self.is_opening_numbers(line, text.after(line)))
    }

    /// Returns whether `line`, which is above the text `below`, is a header or a number of cases.
    fn is_opening_numbers(self, line: Span<'_>, below: Span<'_>) -> bool {
        self.symbols.is_header(line, below)
            || (self.opening_numbers == OpeningNumbers::Any && row::is_all_numbers(line))
    }
}

/// Reads a line such as `sep=;`, with which a CSV file tells Excel its delimiter.
///
/// A spreadsheet that saves the line again may put it in quotes, or pad it with empty cells, as in
/// `sep=;;;`.
fn named_delimiter(line: Span<'_>) -> Option<char> {
    let (name, value) = line.text.trim_matches('"').split_once('=')?;
    if !name.eq_ignore_ascii_case("sep") {
        return None;
    }

    // If nothing follows the `=`, the delimiter was a tab, which has been trimmed from the line.
    let delimiter = value.chars().next().unwrap_or('\t');
    if delimiter.is_alphanumeric() || value.chars().any(|c| c != delimiter) {
        return None;
    }
    Some(delimiter)
}

/// Returns whether `text` starts with a list of rows, with or without a label.
fn starts_with_list(text: Span<'_>) -> bool {
    list::opens(text.text) || label_of_list(text).is_some()
}

/// Finds the label in front of a list of rows, if `text` starts with one.
///
/// Problem statements show the argument of a function as `Input: grid = ["@.", ".>"]`. There the
/// label is `Input: grid =`. A field of a level file, as in `map = ["@.", ".>"]`, is not a label.
fn label_of_list(text: Span<'_>) -> Option<Span<'_>> {
    /// The characters that a label may end with. Korean and Japanese pages use the last two.
    const LABEL_ENDS: [char; 4] = ['=', ':', '：', '〉'];

    let line = text.first_line()?;
    let before_bracket = line.text.split('[').next()?;
    let label = line.part(before_bracket).trim();
    let name = label.text.strip_suffix(LABEL_ENDS)?.trim_end();

    // `rows` is not a field, but someone who writes it probably means the field `map`.
    let is_field = FIELD_NAMES.contains(&name) || name == "rows";
    if is_field || !list::opens(text.after(label).text) {
        return None;
    }
    Some(label)
}

impl Body<'_> {
    /// Skips a label such as `grid =` in front of a list of rows, if there is one.
    ///
    /// `grid = ["@.", ".>"]` has been detected as TOML. Without its label it is a board.
    pub(crate) fn without_label(self, notes: &mut Notes) -> Self {
        let Some(label) = label_of_list(self.text) else {
            return self;
        };

        // A real level file may also start with a field whose value is a list.
        if self.format == Format::Json || level_file::has_map_field(self.text) {
            return self;
        }

        notes.push(label.note(format!("skipped the name {}", cited(label.text))));
        Self {
            format: Format::Board,
            text: self.text.after(label),
            ..self
        }
    }
}
