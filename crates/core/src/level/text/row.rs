//! Tokenises one line: a row of symbols, or some numbers.

use super::span::is_invisible;
use super::{Fault, Read, Span, is_blank};
use crate::level::{Legend, MAX_SIDE};

/// Spreadsheets write semicolons in the countries that have a decimal comma.
fn is_comma(c: char, legend: &Legend) -> bool {
    c == ',' || (c == ';' && legend.cell(b';').is_none())
}

fn is_separator(c: char, legend: &Legend) -> bool {
    is_comma(c, legend) || is_blank(c)
}

/// What stands for a cell in `line`, whether or not it is a symbol: the longest symbol that comes
/// next, or else one character.
pub(crate) fn cells<'a>(line: Span<'a>, legend: &Legend) -> impl Iterator<Item = Span<'a>> {
    let mut rest = line.text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c| is_separator(c, legend));
        let mut len = rest.chars().next()?.len_utf8();
        if legend.has_long_symbols {
            let found = legend
                .symbols
                .iter()
                .filter(|entry| rest.starts_with(&*entry.0));
            len = found.fold(len, |len, entry| len.max(entry.0.len()));
        }
        let cell;
        (cell, rest) = rest.split_at(len);
        Some(line.part(cell))
    })
}

fn is_symbol(c: char, legend: &Legend) -> bool {
    legend.code(c.encode_utf8(&mut [0; 4])).is_some()
}

/// Adds the codes of the symbols of a trimmed `line` to `symbols`.
pub(super) fn read(line: Span<'_>, legend: &Legend, symbols: &mut Vec<u8>) -> Read<()> {
    let is_code = |byte| legend.cell(byte).is_some();
    if line.text.len() <= MAX_SIDE && !legend.has_long_symbols && line.text.bytes().all(is_code) {
        symbols.extend(line.text.bytes());
        return Ok(());
    }
    let (before, floor) = (symbols.len(), legend.floor());
    let mut spaced = line.text.split(' ').map(|symbol| legend.code(symbol));
    if line.text.len() <= MAX_SIDE
        && spaced.all(|code| code.inspect(|&it| symbols.push(it)).is_some())
    {
        return Ok(());
    }
    symbols.truncate(before);
    let most = before + MAX_SIDE;
    let (mut first_gap, mut has_neighbours, mut previous) = (None, false, None);
    for cell in cells(line, legend) {
        let c = cell.text.chars().next().unwrap_or_default();
        if symbols.len() == most {
            let message = format!("the row is longer than {MAX_SIDE} cells");
            return Err(cell.fault(message, "no side of a map may be longer"));
        }
        symbols.push(
            legend
                .code(cell.text)
                .ok_or_else(|| unknown_symbol(cell, c, legend))?,
        );
        let gap = previous
            .map_or(line, |previous| line.after(previous))
            .before(cell);
        check_commas(gap, usize::from(previous.is_some()), legend)?;
        if previous.replace(cell).is_some() {
            let is_gap = !gap.text.chars().all(is_invisible);
            first_gap = first_gap.or(is_gap.then_some(gap));
            has_neighbours |= !is_gap;
        }
    }
    check_commas(previous.map_or(line, |last| line.after(last)), 0, legend)?;
    match first_gap.filter(|_| has_neighbours) {
        Some(gap) if gap.text.contains(|c| is_comma(c, legend)) => Err(gap.fault(
            "a comma inside a row",
            "put one between all the cells, or none",
        )),
        Some(gap) => Err(gap.fault(
            "a space inside a row",
            format!(
                "a space is never floor: write `{floor}` for floor, or put a space between all \
                 the cells; if the line is a title, remove it"
            ),
        )),
        None => Ok(()),
    }
}

fn check_commas(gap: Span<'_>, allowed: usize, legend: &Legend) -> Read<()> {
    gap.text
        .matches(|c| is_comma(c, legend))
        .nth(allowed)
        .map_or(Ok(()), |comma| {
            let cure = format!("remove it, or write `{}` for floor", legend.floor());
            Err(gap
                .part(comma)
                .fault("a comma with no cell on one side", cure))
        })
}

/// How many cells `line` has, if it is a row.
pub(super) fn width(line: Span<'_>, legend: &Legend) -> Option<usize> {
    let mut symbols = Vec::new();
    read(line, legend, &mut symbols)
        .ok()
        .map(|()| symbols.len())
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
    is_symbol(meant, legend).then_some(meant)
}

/// How many of `line`'s cells are symbols or look like them, and how many cells it has.
pub(super) fn symbol_share(line: Span<'_>, legend: &Legend) -> (usize, usize) {
    let is_known = |&c: &char| is_symbol(c, legend) || look_alike(c, legend).is_some();
    let chars = line.text.chars().filter(|&c| !is_separator(c, legend));
    (chars.clone().filter(is_known).count(), chars.count())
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

/// Each word of `line`, with its value if it is a whole number. One too large is `usize::MAX`.
pub(crate) fn words(line: Span<'_>) -> impl Iterator<Item = (Span<'_>, Option<usize>)> {
    let words = line.text.split(|c: char| c == ',' || c.is_whitespace());
    words
        .filter(|word| !word.chars().all(is_invisible))
        .map(move |word| {
            let value =
                word.chars()
                    .filter(|&c| !is_invisible(c))
                    .try_fold(0_usize, |sum, digit| {
                        Some(
                            sum.saturating_mul(10)
                                .saturating_add(digit.to_digit(10)? as usize),
                        )
                    });
            (line.part(word), value)
        })
}

/// The `N` whole numbers that `line` consists of.
pub(crate) fn numbers<const N: usize>(line: Span<'_>) -> Option<[usize; N]> {
    let (mut words, mut numbers) = (words(line), [0; N]);
    for number in &mut numbers {
        *number = words.next()?.1?;
    }
    words.next().is_none().then_some(numbers)
}

pub(super) fn is_all_numbers(line: Span<'_>) -> bool {
    words(line).all(|word| word.1.is_some())
}

/// Whether `line` has a space, and a word of three letters or a letter outside ASCII.
pub(super) fn is_prose(line: Span<'_>) -> bool {
    let is_word = |token: &str| {
        let word = token.trim_matches(|c: char| !c.is_alphabetic());
        word.len() >= 3 && word.chars().all(char::is_alphabetic)
    };
    line.text.contains(char::is_whitespace)
        && (line
            .text
            .split(|c| is_blank(c) || "-_'/".contains(c))
            .any(is_word)
            || line
                .text
                .contains(|c: char| c.is_alphabetic() && !c.is_ascii()))
}
