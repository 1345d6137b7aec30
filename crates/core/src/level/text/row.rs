//! Reads one line, either as a row in a fixed legend or as a list of numbers.
//!
//! The cells of a row may be written together, as in `@.#`, or with separators between them, as in
//! `@ . #` or `@,.,#`. A row that mixes the two, such as `@. #`, is refused, because its writer may
//! have meant the space as floor.

use super::span::is_invisible;
use super::{Fault, Read, Span, is_blank};
use crate::level::{Legend, MAX_SIDE};

/// Returns whether `c` is a comma, or a semicolon that is not a symbol.
///
/// Spreadsheets separate cells with semicolons in the countries that use a decimal comma.
fn is_comma(c: char, legend: &Legend) -> bool {
    c == ',' || (c == ';' && legend.cell(b';').is_none())
}

fn is_separator(c: char, legend: &Legend) -> bool {
    is_comma(c, legend) || is_blank(c)
}

fn is_symbol(c: char, legend: &Legend) -> bool {
    legend.code(c.encode_utf8(&mut [0; 4])).is_some()
}

/// Cuts `line` into cells, whether or not they are valid symbols.
///
/// Each cell is the longest symbol that comes next, such as `-1`, or else a single character.
pub(crate) fn cells<'a>(line: Span<'a>, legend: &Legend) -> impl Iterator<Item = Span<'a>> {
    let mut rest = line.text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c| is_separator(c, legend));

        let mut len = rest.chars().next()?.len_utf8();
        if legend.has_long_symbols {
            for (symbol, _) in legend.symbols.iter() {
                if rest.starts_with(symbol.as_ref()) {
                    len = len.max(symbol.len());
                }
            }
        }

        let (cell, after_cell) = rest.split_at(len);
        rest = after_cell;
        Some(line.part(cell))
    })
}

/// Reads the trimmed `line` as a row, and appends the code of each of its symbols to `codes`.
pub(super) fn read(line: Span<'_>, legend: &Legend, codes: &mut Vec<u8>) -> Read<()> {
    // Two common forms, `@.#` and `@ . #`, have shortcuts that need no further checks.
    if line.text.len() <= MAX_SIDE {
        let is_code = |byte| legend.cell(byte).is_some();
        if !legend.has_long_symbols && line.text.bytes().all(is_code) {
            codes.extend(line.text.bytes());
            return Ok(());
        }
        if try_read_spaced(line.text, legend, codes) {
            return Ok(());
        }
    }
    read_untidy(line, legend, codes)
}

/// Reads a row that has exactly one space between its symbols, and returns whether it succeeded.
/// If it did not, `codes` is left as it was.
fn try_read_spaced(line: &str, legend: &Legend, codes: &mut Vec<u8>) -> bool {
    let row_start = codes.len();
    for symbol in line.split(' ') {
        let Some(code) = legend.code(symbol) else {
            codes.truncate(row_start);
            return false;
        };
        codes.push(code);
    }
    true
}

/// Reads a row in any form, or explains what is wrong with it.
fn read_untidy(line: Span<'_>, legend: &Legend, codes: &mut Vec<u8>) -> Read<()> {
    let row_start = codes.len();
    let mut first_separator = None;
    let mut has_touching_cells = false;

    let mut rest = line;
    for (col, cell) in cells(line, legend).enumerate() {
        if codes.len() - row_start == MAX_SIDE {
            let message = format!("the row is longer than {MAX_SIDE} cells");
            return Err(cell.fault(message, "no side of a map may be longer"));
        }
        let Some(code) = legend.code(cell.text) else {
            let symbols = format!("the symbols are {legend}");
            return Err(unknown_symbol(cell, legend, symbols));
        };
        codes.push(code);

        let gap = rest.before(cell);
        rest = rest.after(cell);
        if col == 0 {
            check_commas(gap, 0, legend)?;
            continue;
        }
        check_commas(gap, 1, legend)?;
        if gap.text.chars().all(is_invisible) {
            has_touching_cells = true;
        } else if first_separator.is_none() {
            first_separator = Some(gap);
        }
    }
    check_commas(rest, 0, legend)?;

    match first_separator {
        Some(separator) if has_touching_cells => Err(separator_inside_row(separator, legend)),
        _ => Ok(()),
    }
}

/// Fails if `gap` has more than `max_commas` commas. An extra comma, as in `@,,#` or `,@,#`, may
/// stand for an empty cell.
fn check_commas(gap: Span<'_>, max_commas: usize, legend: &Legend) -> Read<()> {
    let mut commas = gap.text.matches(|c| is_comma(c, legend));
    let Some(extra_comma) = commas.nth(max_commas) else {
        return Ok(());
    };
    Err(gap.part(extra_comma).fault(
        "a comma with no cell on one side",
        format!("remove it, or write `{}` for floor", legend.floor()),
    ))
}

/// Makes the error for a row that has separators between only some of its cells.
fn separator_inside_row(separator: Span<'_>, legend: &Legend) -> Fault {
    if separator.text.contains(|c| is_comma(c, legend)) {
        return separator.fault(
            "a comma inside a row",
            "put one between all the cells, or none",
        );
    }

    let floor = legend.floor();
    separator.fault(
        "a space inside a row",
        format!(
            "a space is never floor: write `{floor}` for floor, or put a space between all the \
             cells; if the line is a title, remove it"
        ),
    )
}

/// Returns the number of cells in `line`, or `None` if it is not a valid row.
pub(super) fn width(line: Span<'_>, legend: &Legend) -> Option<usize> {
    let mut codes = Vec::new();
    read(line, legend, &mut codes).ok()?;
    Some(codes.len())
}

/// Returns the characters of `line`, except for blanks and commas.
pub(super) fn chars_without_separators(
    line: Span<'_>,
    legend: &Legend,
) -> impl Iterator<Item = char> {
    line.text.chars().filter(|&c| !is_separator(c, legend))
}

/// Returns whether `c` is a symbol, or was probably typed in place of one.
pub(super) fn resembles_symbol(c: char, legend: &Legend) -> bool {
    is_symbol(c, legend) || look_alike(c, legend).is_some()
}

/// Returns the symbol that looks like `c`, such as the letter `O` for the digit `0`.
fn look_alike(c: char, legend: &Legend) -> Option<char> {
    /// Korean and Japanese input methods type full-width forms of ASCII characters, such as `＃`.
    /// Their code points are higher by this much.
    const FULL_WIDTH_OFFSET: u32 = 0xFEE0;

    let meant = match c {
        '0' if legend.letters == 0 => 'O',
        'O' | 'o' => '0',
        '·' | '•' | 'ㆍ' | '。' => '.',
        '∼' | '〜' | '˜' => '~',
        _ => char::from_u32(u32::from(c).checked_sub(FULL_WIDTH_OFFSET)?)?,
    };
    if is_symbol(meant, legend) {
        Some(meant)
    } else {
        None
    }
}

/// Makes the error for a `cell` that is not a symbol, with a guess at how it got there.
/// `symbols` is a clause that says what a cell can be.
#[cold]
pub(crate) fn unknown_symbol(cell: Span<'_>, legend: &Legend, symbols: String) -> Fault {
    let c = cell.text.chars().next().unwrap_or_default();

    let code_point = format!("U+{:04X}", u32::from(c));
    let is_printable = c.escape_debug().len() == 1;
    let name = if c.is_ascii_graphic() {
        format!("`{c}`")
    } else if is_printable {
        format!("`{c}` ({code_point})")
    } else {
        code_point
    };

    let suggestion = match (c, look_alike(c, legend)) {
        ('…', _) => "an editor made it of three dots: write `...`".into(),
        ('\0', _) => {
            "this is not text, or is UTF-16 with no byte order mark: save it as UTF-8".into()
        }
        ('\\', _) => {
            r#"escapes such as \n work only in "double quotes"; or put each row on a line"#.into()
        }
        ('`', _) => "a code fence takes a line of its own, above the first row".into(),
        ('"' | '\'' | '“' | '‘', _) => {
            "write the rows bare, or as a list in `[` and `]`".into()
        }
        (_, Some(meant)) => format!("did you mean `{meant}`? {symbols}"),
        _ if c.is_ascii() => symbols,
        _ => format!("{symbols}; if you typed no such thing, save the file as UTF-8"),
    };
    cell.fault(format!("unknown symbol {name}"), suggestion)
}

/// Splits `line` at white space and commas. Each word comes with its value, if it is a whole
/// number.
pub(crate) fn words(line: Span<'_>) -> impl Iterator<Item = (Span<'_>, Option<usize>)> {
    line.text
        .split(|c: char| c == ',' || c.is_whitespace())
        .filter(|word| !word.chars().all(is_invisible))
        .map(move |word| (line.part(word), whole_number(word)))
}

/// Parses a `word` of decimal digits, and ignores invisible characters in it.
///
/// A number that is too large becomes `usize::MAX`, so that a later check of its range reports it.
fn whole_number(word: &str) -> Option<usize> {
    let mut value = 0_usize;
    for c in word.chars().filter(|&c| !is_invisible(c)) {
        let digit = c.to_digit(10)? as usize;
        value = value.saturating_mul(10).saturating_add(digit);
    }
    Some(value)
}

/// Returns the numbers written on `line`, if it consists of exactly `N` whole numbers.
pub(crate) fn numbers<const N: usize>(line: Span<'_>) -> Option<[usize; N]> {
    let mut words = words(line);
    let mut numbers = [0; N];
    for number in &mut numbers {
        let (_, value) = words.next()?;
        *number = value?;
    }

    if words.next().is_some() {
        return None;
    }
    Some(numbers)
}

/// Returns whether every word of `line` is a whole number.
pub(super) fn is_all_numbers(line: Span<'_>) -> bool {
    words(line).all(|(_, value)| value.is_some())
}
