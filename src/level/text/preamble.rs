//! Strips titles and a code fence from an input, and detects the format inside.

use std::collections::BTreeSet;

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
pub(super) fn strip<'a>(
    text: &'a str,
    legend: &Legend,
    opens_with_numbers: bool,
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
            && is_title(line, rest, legend, opens_with_numbers)
            && label_of_list(body).is_none()
        {
            if legend == Legend::LEVEL && is_setting(line) {
                return Err(field_without_equals(line));
            }
            like_a_field = like_a_field.or(NAMES.contains(&name_and_value(line).0).then_some(line));
            (body, titles) = (rest, titles + 1);
            let is_doubtful = signs_of_a_row(line, rest, legend) > 0
                || rest.first_line().and_then(|next| row::width(next, legend))
                    == Some(row::cells(line, legend).count());
            let cure = if is_doubtful { "if it is a row, write it in symbols alone" } else { "" };
            notes.push(line.fault(format!("skipped the title {}", cited(line.text)), cure));
        } else {
            return Ok((Format::Board, body.trim_start()));
        }
    }
}

/// As [`strip`], where only a board will do.
pub(crate) fn strip_to_board<'a>(
    text: &'a str,
    legend: &Legend,
    opens_with_numbers: bool,
    notes: &mut Notes,
) -> Read<Span<'a>> {
    let (format, body) = strip(text, legend, opens_with_numbers, notes)?;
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

/// Whether `name =` or `[legend]` comes first after any comments, which look just like rows of wall.
fn is_toml(body: Span<'_>) -> bool {
    let first = body.lines().find(|line| !line.text.starts_with('#'));
    if first.is_some_and(|line| line.text == "[legend]") {
        return true;
    }
    first.and_then(|line| line.text.split_once('=')).is_some_and(|(name, _)| {
        let is_bare = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
        let mut keys =
            name.split('.').map(|key| key.trim_matches(is_blank).trim_matches(['"', '\'']));
        keys.all(|key| !key.is_empty() && key.chars().all(is_bare))
    })
}

/// Whether `text` is JSON or TOML, even if a map may be made of any symbols.
pub(super) fn is_level_file(text: &str) -> bool {
    let (body, is_map) = (Span::whole(text), |line: Span<'_>| line.text.starts_with("map"));
    let fields = body.trim_start().text.strip_prefix('{');
    fields.is_some_and(|it| it.trim_start().starts_with('"'))
        || (is_toml(body) && body.lines().any(is_map))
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
    match nearest(name, ["motion", "goal", "limit", "climbs", "jumps"])[..] {
        ["motion"] => value.parse::<Motion>().is_ok(),
        ["goal"] => value.parse::<Goal>().is_ok(),
        ["limit"] => value.parse::<u32>().is_ok(),
        // `Climb 2` is a likely title.
        ["climbs" | "jumps"] => NAMES.contains(&name) && value.parse::<u16>().is_ok(),
        _ => false,
    }
}

fn field_without_equals(line: Span<'_>) -> Fault {
    let cure = r#"write it as in motion = "tilt", above map = """; if it is a title, remove it"#;
    line.fault("this looks like a field, but has no `=`", cure)
}

/// Whether `text` opens a list, and not a title in brackets.
pub(super) fn opens_list(text: &str) -> bool {
    let items = text.trim_start_matches(is_blank).strip_prefix('[');
    items.is_some_and(|items| items.trim_start_matches(is_blank).starts_with(['"', '\'', '[', '{']))
}

/// The `Input: grid =` in front of a list, as statements show a function's argument.
fn label_of_list(body: Span<'_>) -> Option<Span<'_>> {
    let line = body.first_line()?;
    let label = line.part(line.text.split('[').next()?).trim();
    let name = label.text.strip_suffix(['=', ':', '：', '〉'])?.trim_end();
    let is_field = NAMES.iter().chain(&["rows"]).any(|&field| field == name);
    (!is_field && opens_list(body.after(label).text)).then_some(label)
}

/// How many of two signs say that a `line` of symbols and spaces is a row: it is as wide as the
/// next, with or without its spaces; and it has a map's marks where prose would not.
fn signs_of_a_row(line: Span<'_>, rest: Span<'_>, legend: &Legend) -> usize {
    let widths = |line: Span<'_>| {
        let (symbols, cells) = row::symbol_share(line, legend);
        (symbols == cells).then(|| [cells, line.text.chars().count()])
    };
    let Some(own) = widths(line) else { return 0 };
    let next = rest.first_line().and_then(widths);
    let is_as_wide = next.is_some_and(|next| own.iter().any(|width| next.contains(width)));
    let words = line.text.trim_start_matches('#');
    let sentence = Some(words.trim_end_matches('.')).filter(|it| !it.ends_with(is_blank));
    usize::from(is_as_wide) + usize::from(sentence.unwrap_or(words).contains(['.', '#', '@', '>']))
}

fn is_title(line: Span<'_>, rest: Span<'_>, legend: &Legend, opens_with_numbers: bool) -> bool {
    let opens_input = |line| {
        row::numbers::<2>(line).is_some() || (opens_with_numbers && row::is_all_numbers(line))
    };
    let Some(next) = rest.first_line() else { return false };
    if opens_input(line) || opens_list(line.text) || line.text == "[" {
        return false;
    }
    let is_above_list = opens_list(rest.text) || label_of_list(rest).is_some();
    if row::width(line, legend).is_some() {
        return is_above_list && line.text.chars().all(char::is_alphabetic);
    }
    opens_input(next)
        || next.text.starts_with(FENCE)
        || (row::is_prose(line) && signs_of_a_row(line, rest, legend) < 2)
        || is_word(line, next, legend)
}

/// Whether `line` is a word, and not a row with a slip in it or in another problem's symbols.
fn is_word(line: Span<'_>, next: Span<'_>, legend: &Legend) -> bool {
    let (symbols, cells) = row::symbol_share(line, legend);
    let letters: BTreeSet<_> = line.text.chars().filter(|c| c.is_alphabetic()).collect();
    let has = |case: fn(char) -> bool| line.text.contains(case);
    let is_varied = letters.len() >= if line.text.is_ascii() { 3 } else { 2 }
        && 2 * line.text.matches(char::is_alphabetic).count() > cells;
    let is_unlike_the_rows = cells != row::cells(next, legend).count()
        || !line.text.is_ascii()
        || (has(char::is_uppercase) && has(char::is_lowercase));
    is_varied && is_unlike_the_rows && (2 * symbols <= cells || line.text.ends_with(':'))
}
