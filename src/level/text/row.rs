//! Tokenises one line: a row of symbols, or some numbers.

use super::span::is_invisible;
use super::{Fault, Read, Span, is_blank};
use crate::level::{Legend, MAX_SIDE};

fn is_separator(c: char) -> bool {
    c == ',' || is_blank(c)
}

/// What stands for a cell in `line`, whether or not it is a symbol.
pub(super) fn cells(line: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    line.text.matches(|c| !is_separator(c)).map(move |cell| line.part(cell))
}

/// The symbol that `c` is. Letter case counts only where there are keys and doors.
fn symbol(c: char, legend: &Legend) -> Option<u8> {
    let byte = u8::try_from(c).ok()?;
    let byte = if legend.letters == 0 { byte.to_ascii_uppercase() } else { byte };
    legend.cell(byte).map(|_| byte)
}

/// Adds the symbols of a trimmed `line` to `symbols`.
pub(super) fn read(line: Span<'_>, legend: &Legend, symbols: &mut Vec<u8>) -> Read<()> {
    if line.text.len() <= MAX_SIDE && line.text.bytes().all(|byte| legend.cell(byte).is_some()) {
        symbols.extend(line.text.bytes());
        return Ok(());
    }
    let most = symbols.len() + MAX_SIDE;
    let (mut first_gap, mut has_neighbours, mut previous) = (None, false, None);
    for cell in cells(line) {
        let c = cell.text.chars().next().unwrap_or_default();
        if symbols.len() == most {
            let message = format!("the row is longer than {MAX_SIDE} cells");
            return Err(cell.fault(message, "no side of a map may be longer"));
        }
        symbols.push(symbol(c, legend).ok_or_else(|| unknown_symbol(cell, c, legend))?);
        let gap = previous.map_or(line, |previous| line.after(previous)).before(cell);
        check_commas(gap, usize::from(previous.is_some()))?;
        if previous.replace(cell).is_some() {
            let is_gap = !gap.text.chars().all(is_invisible);
            first_gap = first_gap.or(is_gap.then_some(gap));
            has_neighbours |= !is_gap;
        }
    }
    check_commas(previous.map_or(line, |last| line.after(last)), 0)?;
    match first_gap.filter(|_| has_neighbours) {
        Some(gap) if gap.text.contains(',') => {
            Err(gap.fault("a comma inside a row", "put one between all the cells, or none"))
        }
        Some(gap) => Err(gap.fault(
            "a space inside a row",
            "a space is never floor: write `.` for floor, or put a space between all the cells; \
             if the line is a title, remove it",
        )),
        None => Ok(()),
    }
}

fn check_commas(gap: Span<'_>, allowed: usize) -> Read<()> {
    gap.text.matches(',').nth(allowed).map_or(Ok(()), |comma| {
        let cure = "remove it, or write `.` for floor";
        Err(gap.part(comma).fault("a comma with no cell on one side", cure))
    })
}

/// How many cells `line` has, if it is a row.
pub(super) fn width(line: Span<'_>, legend: &Legend) -> Option<usize> {
    let mut symbols = Vec::new();
    read(line, legend, &mut symbols).ok().map(|()| symbols.len())
}

/// The symbol that `c` may have been typed for.
fn look_alike(c: char, legend: &Legend) -> Option<char> {
    let meant = match c {
        '0' if legend.letters == 0 => 'O',
        'O' | 'o' => '0',
        '·' | '•' | 'ㆍ' | '。' => '.',
        '∼' | '〜' | '˜' => '~',
        // Korean and Japanese input methods type wide forms of the ASCII characters.
        _ => char::from_u32(u32::from(c).checked_sub(0xFEE0)?)?,
    };
    symbol(meant, legend).map(|_| meant)
}

/// How many of `line`'s cells are symbols or look like them, and how many cells it has.
pub(super) fn symbol_share(line: Span<'_>, legend: &Legend) -> (usize, usize) {
    let is_symbol = |&c: &char| symbol(c, legend).is_some() || look_alike(c, legend).is_some();
    let chars = line.text.chars().filter(|&c| !is_separator(c));
    (chars.clone().filter(is_symbol).count(), chars.count())
}

#[cold]
fn unknown_symbol(at: Span<'_>, c: char, legend: &Legend) -> Fault {
    let code = format!("U+{:04X}", u32::from(c));
    let name = match c {
        _ if c.is_ascii_graphic() => format!("`{c}`"),
        _ if c.escape_debug().len() == 1 => format!("`{c}` ({code})"),
        _ => code,
    };
    let symbols = format!("the symbols are {legend}");
    let cure = match (c, look_alike(c, legend)) {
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
    at.fault(format!("unknown symbol {name}"), cure)
}

/// The `N` whole numbers that `line` consists of. One too large to hold is `usize::MAX`.
pub(crate) fn numbers<const N: usize>(line: Span<'_>) -> Option<[usize; N]> {
    let words = line.text.split(|c| is_separator(c) && !is_invisible(c));
    let mut words = words.filter(|word| !word.chars().all(is_invisible));
    let mut numbers = [0; N];
    for number in &mut numbers {
        let mut digits = words.next()?.chars().filter(|&c| !is_invisible(c));
        *number = digits.try_fold(0_usize, |sum, digit| {
            Some(sum.saturating_mul(10).saturating_add(digit.to_digit(10)? as usize))
        })?;
    }
    words.next().is_none().then_some(numbers)
}

/// Whether `line` has a space, and a word of three letters or a letter outside ASCII.
pub(super) fn is_prose(line: Span<'_>) -> bool {
    let is_word = |token: &str| {
        let word = token.trim_matches(|c: char| !c.is_alphabetic());
        word.len() >= 3 && word.chars().all(char::is_alphabetic)
    };
    line.text.contains(char::is_whitespace)
        && (line.text.split(|c| is_blank(c) || "-_'/".contains(c)).any(is_word)
            || line.text.contains(|c: char| c.is_alphabetic() && !c.is_ascii()))
}
