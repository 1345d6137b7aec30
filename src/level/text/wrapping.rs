//! Strips titles and a code fence from an input, and detects the format inside.

use super::error::cited;
use super::fields::NAMES;
use super::{Fault, Notes, Read, Span, is_blank, row};
use crate::base::suggest::nearest;
use crate::level::{Goal, Legend, Motion};

const FENCE: &str = "```";
/// More lines than this above a board are not a title, but some other kind of file.
const MOST_TITLES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Json,
    Toml,
    /// Rows, bare or in a list, perhaps under a header or a count.
    Board,
}

/// Sets titles and a fence aside. Returns the rest, from the start of its first line.
pub(super) fn unwrap<'a>(
    text: &'a str,
    legend: &Legend,
    has_count: bool,
    notes: &mut Notes,
) -> Read<(Format, Span<'a>)> {
    let (mut body, mut fenced, mut titles) = (Span::whole(text), false, 0);
    let mut like_a_field = None;
    loop {
        let Some(line) = body.first_line() else {
            return Err(body.char_at(0).fault("the input is empty", "give it a map"));
        };
        let rest = body.after(line);
        if line.text.starts_with(FENCE) && !fenced {
            (body, fenced) = (inside_fence(line, rest)?, true);
            notes.push(line.fault("skipped a code fence", ""));
        } else if line.text.starts_with('{') {
            return Ok((Format::Json, body.trim_start()));
        } else if is_toml(body) {
            like_a_field.map_or(Ok(()), |title| Err(field_without_equals(title)))?;
            return Ok((Format::Toml, body.trim_start()));
        } else if titles < MOST_TITLES
            && is_title(line, rest.first_line(), legend, has_count)
            && label_of_list(body).is_none()
        {
            if legend == Legend::LEVEL && is_setting(line) {
                return Err(field_without_equals(line));
            }
            like_a_field = like_a_field.or(NAMES.contains(&name_and_value(line).0).then_some(line));
            (body, titles) = (rest, titles + 1);
            let is_doubtful = fits_as_row(line, rest.first_line(), legend);
            let cure = if is_doubtful { "if it is a row, write `.` for each space" } else { "" };
            notes.push(line.fault(format!("skipped the title {}", cited(line.text)), cure));
        } else {
            return Ok((Format::Board, body.trim_start()));
        }
    }
}

/// As [`unwrap`], where only a board will do.
pub(crate) fn unwrap_board<'a>(
    text: &'a str,
    legend: &Legend,
    has_count: bool,
    notes: &mut Notes,
) -> Read<Span<'a>> {
    let (format, body) = unwrap(text, legend, has_count, notes)?;
    let line = body.first_line().unwrap_or(body);
    if let Some(label) = label_of_list(body) {
        notes.push(label.fault(format!("skipped the name {}", cited(label.text)), ""));
        Ok(body.after(label))
    } else if format == Format::Board {
        Ok(body)
    } else {
        Err(line.fault(
            "this is a level file, not a board",
            "give just the rows, or read it as a level",
        ))
    }
}

fn inside_fence<'a>(opening: Span<'a>, rest: Span<'a>) -> Read<Span<'a>> {
    let closing = rest.lines().find(|line| line.text.starts_with(FENCE)).ok_or_else(|| {
        let cure = "the paste may be cut short; end it with a line of three backticks";
        opening.fault("this code fence is never closed", cure)
    })?;
    let backticks = closing.text.len() - closing.text.trim_start_matches('`').len();
    match rest.after(closing.slice(..backticks)).first_line() {
        Some(line) => Err(line.fault("text after the closing fence", "remove it")),
        None => Ok(rest.before(closing)),
    }
}

/// Whether `name =` comes first after any comments, which look just like rows of wall.
fn is_toml(body: Span<'_>) -> bool {
    let first = body.lines().find(|line| !line.text.starts_with('#'));
    first.and_then(|line| line.text.split_once('=')).is_some_and(|(name, _)| {
        let is_bare = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
        let mut keys =
            name.split('.').map(|key| key.trim_matches(is_blank).trim_matches(['"', '\'']));
        keys.all(|key| !key.is_empty() && key.chars().all(is_bare))
    })
}

/// The first word of a line such as `motion: "tilt"`, and the rest.
fn name_and_value(line: Span<'_>) -> (&str, &str) {
    let is_filler = |c: char| is_blank(c) || ":\"'".contains(c);
    let (name, value) = line.text.split_once(is_filler).unwrap_or((line.text, ""));
    (name, value.trim_matches(is_filler))
}

/// Whether `line` tries to set the rules. Skipped as a title, it would leave another level.
fn is_setting(line: Span<'_>) -> bool {
    let (name, value) = name_and_value(line);
    let value = value.to_lowercase();
    match nearest(name, ["motion", "goal", "limit"])[..] {
        ["motion"] => value.parse::<Motion>().is_ok(),
        ["goal"] => value.parse::<Goal>().is_ok(),
        ["limit"] => value.parse::<u32>().is_ok(),
        _ => false,
    }
}

fn field_without_equals(line: Span<'_>) -> Fault {
    let cure = r#"write it as in motion = "tilt", above map = """; if it is a title, remove it"#;
    line.fault("this looks like a field, but has no `=`", cure)
}

/// Whether `text` opens a list, and not a title in brackets.
fn opens_list(text: &str) -> bool {
    let items = text.trim_start_matches(is_blank).strip_prefix('[');
    items.is_some_and(|items| items.trim_start_matches(is_blank).starts_with(['"', '\'', '[', '{']))
}

/// The `Input: grid =` in front of a list, as statements show a function's argument.
fn label_of_list(body: Span<'_>) -> Option<Span<'_>> {
    let line = body.first_line()?;
    let label = line.part(line.text.split('[').next()?).trim();
    let words = label.text.strip_suffix(['=', ':'])?;
    let is_words = words.chars().all(|c| c.is_alphanumeric() || is_blank(c) || "_:".contains(c));
    let is_field = NAMES.iter().chain(&["rows"]).any(|&name| name == words.trim_end());
    (is_words && !is_field && opens_list(body.after(label).text)).then_some(label)
}

/// Whether `line` is all symbols and spaces, and as wide as the `next` with or without them.
fn fits_as_row(line: Span<'_>, next: Option<Span<'_>>, legend: &Legend) -> bool {
    let widths = |line: Span<'_>| {
        let (symbols, cells) = row::symbol_share(line, legend);
        (symbols == cells).then(|| [cells, line.text.chars().count()])
    };
    let both = widths(line).zip(next.and_then(widths));
    both.is_some_and(|(own, next)| own.iter().any(|width| next.contains(width)))
}

fn is_title(line: Span<'_>, next: Option<Span<'_>>, legend: &Legend, has_count: bool) -> bool {
    let opens_input = |line| {
        row::numbers::<2>(line).is_some() || (has_count && row::numbers::<1>(line).is_some())
    };
    let Some(next) = next else { return false };
    if opens_input(line) || opens_list(line.text) || row::width(line, legend).is_some() {
        return false;
    }
    // Prose may have a `#` in front and a full stop behind, but no other of a map's marks.
    let words = line.text.trim_start_matches('#');
    let words = words.strip_suffix('.').filter(|it| !it.ends_with(is_blank)).unwrap_or(words);
    let is_row = words.contains(['.', '#', '@', '>']) && fits_as_row(line, Some(next), legend);
    opens_input(next)
        || next.text.starts_with(FENCE)
        || (row::is_prose(line) && !is_row)
        || is_word(line, legend)
}

/// Whether `line` is mostly letters, and too unlike a row to be a mistyped one.
fn is_word(line: Span<'_>, legend: &Legend) -> bool {
    let letters = || line.text.matches(char::is_alphabetic);
    let (symbols, cells) = row::symbol_share(line, legend);
    letters().map(str::len).sum::<usize>() >= 3
        && 2 * letters().count() > cells
        && (2 * symbols <= cells || line.text.ends_with(':'))
}
