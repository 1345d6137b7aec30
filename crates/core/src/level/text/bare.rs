//! Reads a board that is not inside a JSON or TOML level file.
//!
//! Its rows are either plain lines, or strings in a list such as `["@.#", "..>"]`. A list shows
//! where it ends. With plain lines the main job is to find the end of the board, because another
//! board or some unrelated text may follow it.
//!
//! A *fixed* legend has the symbols of level files or of a problem. A *custom* legend has a user's
//! own symbols.

use super::cutter::Origin;
use super::grid::Grid;
use super::header::Header;
use super::quoted_map::QuotedMap;
use super::rows::{Build, Rows, check_no_second_board};
use super::words::is_prose;
use super::{CustomLegend, Notes, Read, Span, Symbols, cited, is_blank, list, row};
use crate::level::{Legend, Level};

/// Reads one board in a fixed legend from the start of `rest`, and moves `rest` past it.
///
/// The caller has already read the board's `header`, if it has one.
pub(crate) fn read(
    rest: &mut Span<'_>,
    header: Option<Header<'_>>,
    legend: &Legend,
    build: impl Build,
    notes: &mut Notes,
) -> Read<Level> {
    *rest = rest.trim_start();
    if rest.text.starts_with('[') {
        return QuotedMap::take_pasted(rest)?.read(header, legend, build, notes);
    }
    match header {
        Some(header) => read_below_header(rest, header, legend, build),
        None => read_without_header(rest, legend, build),
    }
}

/// Reads the plain rows below a `header`, and moves `rest` past them.
fn read_below_header(
    rest: &mut Span<'_>,
    header: Header<'_>,
    legend: &Legend,
    build: impl Build,
) -> Read<Level> {
    let text = *rest;
    let mut rows = Rows::new(text.char_at(0), legend);
    for line in text.lines() {
        if ends_board_with_header(line, &rows, header, legend) {
            break;
        }
        rows.push(line)?;
        *rest = text.after(line);
    }
    rows.finish(Some(header), build)
}

/// Returns whether `line` comes after the board, of which `rows` have been read.
fn ends_board_with_header(
    line: Span<'_>,
    rows: &Rows<'_>,
    header: Header<'_>,
    legend: &Legend,
) -> bool {
    if rows.lines().len() < header.rows {
        // Rows are still missing. Only the header of the next board ends this one early.
        return row::numbers::<2>(line).is_some() && row::width(line, legend).is_none();
    }

    // The board is complete. An extra row of the same width is still read, so that the error
    // says that the header is wrong. But a line of numbers may be the header of the next board.
    let is_extra_row = row::width(line, legend) == rows.last_width();
    !is_extra_row || (header.is_followed && row::is_all_numbers(line))
}

/// Reads plain rows that have no header, and moves `rest` past them.
///
/// Nothing states the size of such a board. So the board must fill the whole rest of the text, and
/// anything that could change its size unnoticed is refused.
fn read_without_header(rest: &mut Span<'_>, legend: &Legend, build: impl Build) -> Read<Level> {
    let text = *rest;
    let mut rows = Rows::new(text.char_at(0), legend);
    for line in text.lines() {
        if rows.lines().is_empty() {
            check_not_a_broken_header(line, legend)?;
        } else if is_text_after_board(line, legend) {
            break;
        }
        check_no_empty_cell(line, legend)?;
        rows.push(line)?;
        *rest = text.after(line);
    }

    // These checks come first. If some line ended the board too early, that line is the real cause
    // of errors such as a missing exit.
    expect_end(*rest)?;
    check_no_second_board(rows.lines(), text)?;

    let level = rows.finish(None, build)?;
    Symbols::Fixed(legend).check_ends(text)?;
    Ok(level)
}

/// Returns whether `line` is clearly not an attempt at a row. Examples are the answer `12`, the
/// header `3 5` of another board, and the words `Sample Output`.
fn is_text_after_board(line: Span<'_>, legend: &Legend) -> bool {
    let is_numbers = row::numbers::<1>(line).is_some() || row::numbers::<2>(line).is_some();
    let is_words = !line.text.contains(['.', '#']) && is_prose(line);
    (is_numbers || is_words) && row::width(line, legend).is_none()
}

/// Fails if `line` has two tabs in a row. A spreadsheet writes that for an empty cell, which must
/// not be mistaken for a single separator.
fn check_no_empty_cell(line: Span<'_>, legend: &Legend) -> Read<()> {
    let Some(first_tab) = line.text.find("\t\t") else {
        return Ok(());
    };
    Err(line.char_at(first_tab + 1).fault(
        "an empty cell between two tabs",
        format!("write `{}` for floor, or remove a tab", legend.floor()),
    ))
}

/// Fails if the first line of a board was meant as a header. This gives a more helpful error than
/// reading the line as a row would.
fn check_not_a_broken_header(line: Span<'_>, legend: &Legend) -> Read<()> {
    if row::width(line, legend).is_some() {
        return Ok(());
    }

    // `2 3 @.# ..>` is a whole input whose line breaks have become spaces.
    let mut words = line.text.split(is_blank).filter(|word| !word.is_empty());
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let starts_with_header = words.by_ref().take(2).all(is_number);
    if starts_with_header && let Some(first_row) = words.find(|word| !is_number(word)) {
        return Err(line.part(first_row).fault(
            "a row on the header's line",
            "the paste has lost its line breaks: put the header and each row on a line",
        ));
    }

    // `3x5`, `3 5 7` and `-3 5` are headers in the wrong form.
    let has_digit = line.text.contains(|c: char| c.is_ascii_digit());
    let may_be_in_header = |c: char| c.is_ascii_digit() || " \t,-+x×".contains(c);
    if has_digit && line.text.chars().all(may_be_in_header) {
        let message = format!("{} is neither a header nor a row", cited(line.text));
        return Err(line.fault(message, "a header is two whole numbers: rows, then columns"));
    }
    Ok(())
}

/// Reads all of `body` as one board in a user's own symbols.
///
/// `delimiter` is the character between the cells, if the text has named one.
pub(super) fn read_custom(
    mut body: Span<'_>,
    legend: &CustomLegend,
    delimiter: Option<char>,
    build: impl Build,
    notes: &mut Notes,
) -> Read<Level> {
    let symbols = Symbols::Custom(legend);
    let mut header = None;
    if let Some(line) = body.first_line()
        && symbols.is_header(line, body.after(line))
    {
        header = Header::parse(line)?;
        body = body.below(line);
    }

    let level = if list::opens(body.text) {
        let map = QuotedMap::take_pasted(&mut body)?;
        expect_end(body)?;
        map.read_custom(legend, Origin::Separate, build, notes)?
    } else {
        let grid = Grid::of(legend, &[body], delimiter, Origin::Separate)?;
        if header.is_none() {
            grid.check_one_board(body)?;
        }
        let level = grid.read(body.trim_start().char_at(0), build, notes)?;
        if header.is_none() && grid.cutter.delimiter.is_none() {
            symbols.check_ends(body)?;
        }
        level
    };

    if let Some(header) = header {
        header.check(level.rows(), level.cols())?;
    }
    Ok(level)
}

/// Fails unless `rest`, the text after the last board, is blank.
pub(crate) fn expect_end(rest: Span<'_>) -> Read<()> {
    let Some(line) = rest.first_line() else {
        return Ok(());
    };
    let suggestion = suggestion_for_extra_text(line, "an input ends with its last row");
    Err(line.fault("text after the board", suggestion))
}

/// Suggests what to do about `line`, which follows the last board. `reason` says why the input
/// should have ended.
pub(crate) fn suggestion_for_extra_text(line: Span<'_>, reason: &str) -> String {
    // People often copy a sample's output along with its input. `출력` is Korean for output.
    let start_of_line = cited(line.text).to_lowercase();
    if start_of_line.contains("output") || start_of_line.contains("출력") {
        "this looks like the sample's output: paste only its input".into()
    } else {
        format!("remove it: {reason}")
    }
}
