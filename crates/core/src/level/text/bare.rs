//! A board outside JSON and TOML: its rows, bare or in a list.

use super::cutter::Origin;
use super::grid::Grid;
use super::header::Header;
use super::rows::{Build, Rows, second_board};
use super::{CustomLegend, Notes, Read, Span, Symbols, cited, is_blank, list, row};
use crate::level::{Legend, Level};

/// Takes the rows of a board from the front of `rest`.
pub(crate) fn read(
    rest: &mut Span<'_>,
    header: Option<Header<'_>>,
    legend: &Legend,
    build: impl Build,
    notes: &mut Notes,
) -> Read<Level> {
    *rest = rest.trim_start();
    let whole = *rest;
    if whole.text.starts_with('[') {
        let strings = list::take(rest)?;
        let rows = list::QuotedMap {
            source: whole.char_at(0),
            strings,
            decode: list::decode_pasted,
        };
        return rows.read(header, legend, build, notes);
    }
    let mut rows = Rows::new(whole.char_at(0), legend);
    for line in whole.lines() {
        if is_past_the_board(line, &rows, header, legend) {
            break;
        }
        if rows.lines().is_empty() && header.is_none() {
            check_not_a_header(line, legend)?;
        }
        if header.is_none() {
            check_no_empty_cell(line, legend)?;
        }
        rows.push(line)?;
        *rest = whole.after(line);
    }
    if header.is_none() {
        // What cut the board short is a likelier cause than what the board then lacks.
        expect_end(*rest)?;
        second_board(rows.lines(), whole).map_or(Ok(()), Err)?;
    }
    let level = rows.finish(header, build)?;
    if header.is_none() {
        Symbols::Fixed(legend).check_ends(whole)?;
    }
    Ok(level)
}

/// Reads all of `body` as a board in the symbols of a user's `legend`. A `delimiter` that the text
/// has named is the one between its cells.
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
        header = Header::take(&mut { body })?;
        body = body.below(line);
    }
    let source = body.trim_start().char_at(0);
    let level = if list::opens(body.text) {
        let strings = list::take(&mut body)?;
        expect_end(body)?;
        let rows = list::QuotedMap {
            source,
            strings,
            decode: list::decode_pasted,
        };
        rows.read_custom(legend, Origin::Apart, build, notes)?
    } else {
        let grid = Grid::of(legend, &[body], delimiter, Origin::Apart)?;
        if header.is_none() {
            grid.check_one_board(body)?;
        }
        let level = grid.read(source, build, notes)?;
        if header.is_none() && grid.cutter.delimiter.is_none() {
            symbols.check_ends(body)?;
        }
        level
    };
    header.map_or(Ok(()), |header| header.check(level.rows(), level.cols()))?;
    Ok(level)
}

/// Two tabs in a row are an empty cell of a spreadsheet, which must not pass for one gap.
fn check_no_empty_cell(line: Span<'_>, legend: &Legend) -> Read<()> {
    let Some(at) = line.text.find("\t\t") else {
        return Ok(());
    };
    let cure = format!("write `{}` for floor, or remove a tab", legend.floor());
    Err(line
        .char_at(at + 1)
        .fault("an empty cell between two tabs", cure))
}

fn is_past_the_board(
    line: Span<'_>,
    rows: &Rows<'_>,
    header: Option<Header<'_>>,
    legend: &Legend,
) -> bool {
    let width = || row::width(line, legend);
    let taken = rows.lines().len();
    match header {
        // A further row as wide as the last is kept, so that the header gets the blame.
        Some(header) if taken >= header.rows => {
            width() != rows.last_width() || (header.is_followed && row::is_all_numbers(line))
        }
        Some(_) => row::numbers::<2>(line).is_some() && width().is_none(),
        None => {
            let is_numbers = row::numbers::<1>(line).is_some() || row::numbers::<2>(line).is_some();
            let is_words = !line.text.contains(['.', '#']) && row::is_prose(line);
            taken > 0 && (is_numbers || is_words) && width().is_none()
        }
    }
}

fn check_not_a_header(line: Span<'_>, legend: &Legend) -> Read<()> {
    if row::width(line, legend).is_some() {
        return Ok(());
    }
    let mut words = line.text.split(is_blank).filter(|word| !word.is_empty());
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    if words.by_ref().take(2).all(is_number)
        && let Some(first_row) = words.find(|word| !is_number(word))
    {
        let cure = "the paste has lost its line breaks: put the header and each row on a line";
        return Err(line
            .part(first_row)
            .fault("a row on the header's line", cure));
    }
    let is_numeric = line.text.contains(|c: char| c.is_ascii_digit())
        && line
            .text
            .chars()
            .all(|c| c.is_ascii_digit() || " \t,-+x×".contains(c));
    if is_numeric {
        let message = format!("{} is neither a header nor a row", cited(line.text));
        return Err(line.fault(message, "a header is two whole numbers: rows, then columns"));
    }
    Ok(())
}

pub(crate) fn expect_end(rest: Span<'_>) -> Read<()> {
    rest.first_line().map_or(Ok(()), |line| {
        Err(line.fault(
            "text after the board",
            cure_for_excess(line, "an input ends with its last row"),
        ))
    })
}

/// What to do about `line`, which follows the last board for the given `reason`.
pub(crate) fn cure_for_excess(line: Span<'_>, reason: &str) -> String {
    let start = cited(line.text).to_lowercase();
    if ["output", "출력"].iter().any(|word| start.contains(word)) {
        "this looks like the sample's output: paste only its input".into()
    } else {
        format!("remove it: {reason}")
    }
}
