//! A board: perhaps a header, then rows, bare or in a list.

use super::error::cited;
use super::gather::Rows;
use super::{Notes, Read, Span, counted, is_blank, line_ends, quoted, row};
use crate::level::{Level, LevelError, MAX_CELLS, MAX_SIDE, Map, Spelling};

/// Turns a map into a level, by the rules in force.
pub(crate) trait Build: FnOnce(Map) -> Result<Level, LevelError> {}
impl<F: FnOnce(Map) -> Result<Level, LevelError>> Build for F {}

/// The line that gives a board's size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Header<'a> {
    line: Span<'a>,
    pub(super) rows: usize,
    pub(super) cols: usize,
    columns_first: bool,
}

impl<'a> Header<'a> {
    /// Takes a header from the front of `rest`, if one is there.
    pub(crate) fn take(rest: &mut Span<'a>, columns_first: bool) -> Read<Option<Self>> {
        let Some((line, [first, second])) =
            rest.first_line().and_then(|line| Some((line, row::numbers(line)?)))
        else {
            return Ok(None);
        };
        let (rows, cols) = if columns_first { (second, first) } else { (first, second) };
        Map::check_size(rows, cols).map_err(|error| {
            let fault = if error == LevelError::Empty {
                line.fault("the header promises a board with no cells", "a side is 1 or more")
            } else {
                let cure =
                    format!("a side is at most {MAX_SIDE} cells, and a map at most {MAX_CELLS}");
                line.fault("the header promises a board that is too large", cure)
            };
            fault.made_final()
        })?;
        *rest = rest.after(line);
        Ok(Some(Self { line, rows, cols, columns_first }))
    }

    /// Fails unless it agrees with a board of `rows` by `cols`.
    pub(super) fn check(self, rows: usize, cols: usize) -> Read<()> {
        if (rows, cols) == (self.rows, self.cols) {
            return Ok(());
        }
        let size = |rows, cols| format!("{} of {}", counted(rows, "row"), counted(cols, "cell"));
        let (order, right) = if self.columns_first {
            ("columns, then rows", format!("{cols} {rows}"))
        } else {
            ("rows, then columns", format!("{rows} {cols}"))
        };
        let found = if rows == 0 { "no row".into() } else { size(rows, cols) };
        let message =
            format!("the header says {}, but the board has {found}", size(self.rows, self.cols));
        Err(self.line.fault(
            message,
            if (cols, rows) == (self.rows, self.cols) {
                format!("the two numbers are swapped: it gives {order}, so write `{right}`")
            } else if rows == 0 {
                "write the rows below it".into()
            } else if rows < self.rows && cols == self.cols {
                format!("add the missing rows, or write `{right}`")
            } else {
                format!("mend the board, or write `{right}`")
            },
        ))
    }
}

/// Takes the rows of a board from the front of `rest`.
pub(crate) fn read(
    rest: &mut Span<'_>,
    header: Option<Header<'_>>,
    spelling: &Spelling,
    build: impl Build,
    notes: &mut Notes,
) -> Read<Level> {
    let whole = rest.trim_start();
    if whole.text.starts_with('[') {
        let rows = quoted::take_list(rest)?;
        return quoted::read_rows(whole.char_at(0), &rows, header, spelling, build, notes);
    }
    let mut rows = Rows::new(whole.char_at(0), spelling);
    for line in whole.lines() {
        if is_past_the_board(line, &rows, header, spelling) {
            break;
        }
        if rows.lines().is_empty() && header.is_none() {
            check_not_a_header(line, spelling)?;
        }
        rows.push(line)?;
        *rest = whole.after(line);
    }
    if header.is_none() {
        note_lettered_top(whole, notes);
        note_gap(whole, rows.lines(), notes);
        // What cut the board short is a likelier cause than what the board then lacks.
        expect_end(*rest)?;
    }
    rows.finish(header, build)
}

fn is_past_the_board(
    line: Span<'_>,
    rows: &Rows<'_>,
    header: Option<Header<'_>>,
    spelling: &Spelling,
) -> bool {
    let width = || row::width(line, spelling);
    let taken = rows.lines().len();
    match header {
        // A further row as wide as the last is kept, so that the header gets the blame.
        Some(header) if taken >= header.rows => width() != rows.last_width(),
        Some(_) => row::numbers::<2>(line).is_some() && width().is_none(),
        None => {
            let is_numbers = row::numbers::<1>(line).is_some() || row::numbers::<2>(line).is_some();
            let is_words = !line.text.contains(['.', '#']) && row::is_prose(line);
            taken > 0 && (is_numbers || is_words) && width().is_none()
        }
    }
}

fn check_not_a_header(line: Span<'_>, spelling: &Spelling) -> Read<()> {
    if row::width(line, spelling).is_some() {
        return Ok(());
    }
    let mut words = line.text.split(is_blank).filter(|word| !word.is_empty());
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    if words.by_ref().take(2).all(is_number)
        && let Some(first_row) = words.find(|word| !is_number(word))
    {
        let cure = "the paste has lost its line breaks: put the header and each row on a line";
        return Err(line.part(first_row).fault("a row on the header's line", cure));
    }
    let is_numeric = line.text.contains(|c: char| c.is_ascii_digit())
        && line.text.chars().all(|c| c.is_ascii_digit() || " \t,-+x×".contains(c));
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

/// Warns if the first row of a board with no header may be a title.
pub(crate) fn note_lettered_top(board: Span<'_>, notes: &mut Notes) {
    if let Some(top) = board.first_line()
        && row::cells(top).all(|cell| cell.text.starts_with(char::is_alphabetic))
    {
        let message = format!("{} is all letters, and is read as the first row", cited(top.text));
        notes.push(top.fault(message, "if it is a title, remove it"));
    }
}

/// Warns of a blank line between some of the rows of a board with no header, but not all.
pub(super) fn note_gap(board: Span<'_>, rows: &[Span<'_>], notes: &mut Notes) {
    let has_gap = |pair: &&[Span<'_>]| {
        line_ends(board.after(pair[0]).before(pair[1]).text.as_bytes()).nth(1).is_some()
    };
    if let Some(pair) = rows.windows(2).find(has_gap)
        && !rows.windows(2).all(|pair| has_gap(&pair))
    {
        let message = "this row follows a blank line, and is read as part of the same board";
        notes.push(pair[1].fault(message, "if it begins a second board, give each its own file"));
    }
}
