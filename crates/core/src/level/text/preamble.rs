//! Strips titles and a code fence from an input, and detects the format inside.

use super::error::cited;
use super::fields::NAMES;
use super::{Fault, Notes, Read, Span, Symbols, is_blank, list, row};
use crate::base::suggest::nearest;
use crate::level::{Goal, Legend, Motion};

const FENCE: &str = "```";
/// What may follow the opening of a fence even where it would fit the board as a row.
const LANGUAGES: [&str; 16] = [
    "ascii",
    "bash",
    "console",
    "cpp",
    "csv",
    "grid",
    "input",
    "java",
    "map",
    "maze",
    "none",
    "plain",
    "plaintext",
    "python",
    "text",
    "txt",
];
/// The fields that set the rules.
const SETTINGS: [&str; 5] = ["motion", "goal", "limit", "climbs", "jumps"];
/// More lines than this above a board are not a title, but some other kind of file.
const MOST_TITLES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Json,
    Toml,
    /// Rows, bare or in a list, perhaps under a header or a count.
    Board,
}

/// What is left of an input once its titles and its fence are set aside.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body<'a> {
    pub(crate) format: Format,
    /// From the start of a line, since a space may be a cell.
    pub(crate) text: Span<'a>,
    /// What stands between the cells, if a spreadsheet's line such as `sep=;` has named it.
    pub(crate) delimiter: Option<char>,
}

/// Sets titles and a fence aside. If `opens_with_numbers`, any line of numbers begins the input.
pub(crate) fn strip<'a>(
    text: &'a str,
    symbols: Symbols<'_>,
    opens_with_numbers: bool,
    notes: &mut Notes,
) -> Read<Body<'a>> {
    let reader = Reader {
        symbols,
        opens_with_numbers,
    };
    let mut body = Span::whole(text);
    let mut fence = None;
    let mut delimiter = None;
    let mut titles = Vec::new();
    // How many of the titles stand above a line that shows where the board begins.
    let mut set_apart = 0;
    let format = loop {
        let Some(line) = body.first_line() else {
            return Err(body.char_at(0).fault("the input is empty", "give it a map"));
        };
        let rest = body.below(line);
        if fence.is_none() && reader.is_fence(line) {
            body = inside_fence(line, rest)?;
            fence = Some(line);
            set_apart = titles.len();
            notes.push(line.fault("skipped a code fence", ""));
        } else if delimiter.is_none()
            && let Some(named) = named_delimiter(line)
        {
            body = rest;
            delimiter = Some(named);
            set_apart = titles.len();
            notes.push(line.fault(format!("skipped the line {}", cited(line.text)), ""));
        } else if let Some(format) = reader.level_file_format(body) {
            break format;
        } else if titles.len() < MOST_TITLES
            && reader.is_title(line, rest)
            && label_of_list(body).is_none()
        {
            if reader.takes_settings() && is_setting(line) {
                return Err(field_without_equals(line));
            }
            body = rest;
            titles.push(line);
            notes.push(line.fault(format!("skipped the title {}", cited(line.text)), ""));
        } else {
            break Format::Board;
        }
    };
    match format {
        Format::Toml => check_no_field_is_skipped(&titles)?,
        Format::Board if !reader.has_marked_start(body) => {
            for &title in &titles[set_apart..] {
                if let Err(fault) = symbols.check_title(title, body) {
                    // It has not been skipped after all.
                    notes.retain(|note| note.at.start < title.start);
                    return Err(fault);
                }
            }
            fence.map_or(Ok(()), |fence| check_no_row_is_on(fence, body, symbols))?;
        }
        Format::Board | Format::Json => {}
    }
    Ok(Body {
        format,
        text: body,
        delimiter,
    })
}

/// As [`strip`], where only a board will do.
pub(crate) fn strip_to_board<'a>(
    text: &'a str,
    symbols: Symbols<'_>,
    opens_with_numbers: bool,
    notes: &mut Notes,
) -> Read<Body<'a>> {
    let body = strip(text, symbols, opens_with_numbers, notes)?.without_label(notes);
    if body.format == Format::Board {
        return Ok(body);
    }
    let line = body.text.first_line().unwrap_or(body.text);
    Err(line.fault(
        "this is a level file, not a board",
        "give just the rows, or read it as a level",
    ))
}

impl Body<'_> {
    /// The list of rows that follows a label such as `grid =`, if that is what this is.
    pub(crate) fn without_label(self, notes: &mut Notes) -> Self {
        let Some(label) = label_of_list(self.text) else {
            return self;
        };
        // A field of a level file may have a list as its value too.
        let is_map = |line: Span<'_>| {
            let name = line.text.split('=').next().unwrap_or_default();
            name.trim_matches(is_blank).trim_matches(['"', '\'']) == "map"
        };
        if self.format == Format::Json || self.text.lines().any(is_map) {
            return self;
        }
        notes.push(label.fault(format!("skipped the name {}", cited(label.text)), ""));
        Self {
            format: Format::Board,
            text: self.text.after(label),
            ..self
        }
    }
}

/// What the caller expects below the titles.
#[derive(Clone, Copy)]
struct Reader<'l> {
    symbols: Symbols<'l>,
    opens_with_numbers: bool,
}

impl Reader<'_> {
    /// Whether the text is a level, whose rules a user may try to set, and not a problem's input.
    fn takes_settings(self) -> bool {
        match self.symbols {
            Symbols::Fixed(legend) => legend == Legend::LEVEL,
            Symbols::Custom(_) => true,
        }
    }

    fn is_fence(self, line: Span<'_>) -> bool {
        line.text.starts_with(FENCE) && !self.symbols.claims('`')
    }

    /// The format of `body`, unless it is a board.
    fn level_file_format(self, body: Span<'_>) -> Option<Format> {
        if let Some(fields) = body.trim_start().text.strip_prefix('{') {
            let has_name = fields.trim_start_matches(is_blank).starts_with('"');
            return if has_name || !self.symbols.claims('{') {
                Some(Format::Json)
            } else {
                None
            };
        }
        let has_map = || body.lines().any(|line| line.text.starts_with("map"));
        let is_map_of_equals = self.symbols.claims('=') && !has_map();
        if is_toml(body) && !is_map_of_equals {
            Some(Format::Toml)
        } else {
            None
        }
    }

    /// Whether `body` begins with a header, a count or a list, so that no row can be above it.
    fn has_marked_start(self, body: Span<'_>) -> bool {
        opens_with_a_list(body) || self.has_numbers_first(body)
    }

    fn has_numbers_first(self, body: Span<'_>) -> bool {
        body.first_line().is_some_and(|line| {
            self.symbols.is_header(line, body.after(line))
                || (self.opens_with_numbers && row::is_all_numbers(line))
        })
    }

    fn is_title(self, line: Span<'_>, rest: Span<'_>) -> bool {
        let Some(next) = rest.first_line() else {
            return false;
        };
        let is_numbers = self.symbols.is_header(line, rest)
            || (self.opens_with_numbers && row::is_all_numbers(line));
        if is_numbers || list::opens(line.text) || line.text == "[" {
            return false;
        }
        if self.symbols.looks_like_title(line, rest) {
            return true;
        }
        if self.symbols.is_row(line, rest) {
            return opens_with_a_list(rest) && line.text.chars().all(char::is_alphabetic);
        }
        self.has_numbers_first(rest) || self.is_fence(next)
    }
}

fn opens_with_a_list(body: Span<'_>) -> bool {
    list::opens(body.text) || label_of_list(body).is_some()
}

/// The delimiter of Excel's first line `sep=;`.
fn named_delimiter(line: Span<'_>) -> Option<char> {
    let (name, value) = line.text.trim_matches('"').split_once('=')?;
    if !name.eq_ignore_ascii_case("sep") {
        return None;
    }
    // A tab has been trimmed from the line.
    let delimiter = value.chars().next().unwrap_or('\t');
    let is_alone = value.chars().all(|c| c == delimiter);
    if is_alone && !delimiter.is_alphanumeric() {
        Some(delimiter)
    } else {
        None
    }
}

/// What follows the backticks is skipped as the name of a language, so it must not be a row.
fn check_no_row_is_on(fence: Span<'_>, board: Span<'_>, symbols: Symbols<'_>) -> Read<()> {
    let name = fence.part(fence.text.trim_start_matches('`')).trim();
    let is_language = LANGUAGES
        .iter()
        .any(|known| name.text.eq_ignore_ascii_case(known));
    if name.text.is_empty() || is_language || !symbols.fits_on_top(name, board) {
        return Ok(());
    }
    let cure = "if it is a row, move it to a line of its own; if not, remove it";
    Err(name.fault(
        format!(
            "{} may be a row, on the line of the fence",
            cited(name.text)
        ),
        cure,
    ))
}

fn check_no_field_is_skipped(titles: &[Span<'_>]) -> Read<()> {
    match titles
        .iter()
        .find(|&&title| NAMES.contains(&name_and_value(title).0))
    {
        Some(&title) => Err(field_without_equals(title)),
        None => Ok(()),
    }
}

fn inside_fence<'a>(opening: Span<'a>, rest: Span<'a>) -> Read<Span<'a>> {
    let closing = rest
        .lines()
        .find(|line| line.text.starts_with(FENCE))
        .ok_or_else(|| {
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
    first
        .and_then(|line| line.text.split_once('='))
        .is_some_and(|(name, _)| {
            let is_bare = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
            let mut keys = name
                .split('.')
                .map(|key| key.trim_matches(is_blank).trim_matches(['"', '\'']));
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
    if SETTINGS.contains(&name) && line.text[name.len()..].trim_start().starts_with(':') {
        return true;
    }
    let first_word = value
        .split(|c| is_blank(c) || matches!(c, ',' | ';' | '"' | '\''))
        .next();
    let value = first_word.unwrap_or_default().to_lowercase();
    match nearest(name, SETTINGS)[..] {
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

/// The `Input: grid =` in front of a list, as statements show a function's argument.
fn label_of_list(body: Span<'_>) -> Option<Span<'_>> {
    let line = body.first_line()?;
    let label = line.part(line.text.split('[').next()?).trim();
    let name = label.text.strip_suffix(['=', ':', '：', '〉'])?.trim_end();
    let is_field = NAMES.iter().chain(&["rows"]).any(|&field| field == name);
    (!is_field && list::opens(body.after(label).text)).then_some(label)
}
