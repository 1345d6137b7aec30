//! The checks of a strict reading, which accepts only an input that the online judge could give.
//!
//! There is no separate strict parser. The tolerant reader reads each board, the writer writes the
//! level back, and the input must be equal to that *clean* text, byte for byte. The first byte that
//! differs shows what is wrong. The level is then checked against the statement's promises.

use super::breach::BREACH_SUGGESTION;
use super::{Breach, Cases, Function, Problem};
use crate::level::text::{Fault, Read, Span, cited, is_blank, row};
use crate::level::{Level, Pos};

/// The start of every message about the layout.
const WRONG_LAYOUT: &str = "the layout is not the statement's";

impl Problem {
    /// Checks the line that gives the `count` of cases, if the problem has such a line. Returns the
    /// offset of the first board in `text`.
    pub(super) fn check_count_line(
        &self,
        text: &str,
        count: Option<usize>,
        line: Span<'_>,
    ) -> Read<usize> {
        match count {
            Some(count) if self.input.cases == Cases::Count => {
                check_number_of_cases(count, self.promises.most_cases(), line)?;
                check_layout(Span::whole(text), &format!("{count}\n"))
            }
            _ => Ok(0),
        }
    }

    /// Checks the layout and the promises of `level`, which was read from the start of `text`.
    /// Returns the offset at which the board ends.
    pub(super) fn check_board(&self, text: Span<'_>, level: &Level) -> Read<usize> {
        let mut clean = String::new();
        self.write_board(level, &mut clean)
            .expect("a problem can write what it has read");

        let function = self.function.as_ref();
        let is_argument_list =
            function.is_some_and(|own| own.are_same_arguments(text.text, &clean));
        let end = if is_argument_list {
            text.range().end
        } else {
            check_layout(text, &clean)?
        };

        let Some(Breach { mut message, at }) = self.visible_breach(level) else {
            return Ok(end);
        };
        let mut place = text.first_line().unwrap_or(text);
        if let Some(pos) = at {
            if is_argument_list {
                // A list can have any spacing, so the cell is named instead of pointed at.
                message = format!("{message}; see {pos}");
            } else if let Some(cell) = self.find_cell(text, pos) {
                place = cell;
            }
        }
        Err(place.fault(message, BREACH_SUGGESTION))
    }

    /// Finds where the cell at `pos` is written in a clean `board` that starts with its header.
    fn find_cell<'a>(&self, board: Span<'a>, pos: Pos) -> Option<Span<'a>> {
        let line = board.lines().nth(self.input.header().len() + pos.row())?;
        row::cells(line, &self.legend).nth(pos.col())
    }

    /// Checks `rest`, which is the text after the last board of an input with `count` boards.
    pub(super) fn check_ending(&self, mut rest: Span<'_>, count: usize) -> Read<()> {
        if self.input.cases == Cases::UntilZeros {
            check_number_of_cases(count, self.promises.most_cases(), rest)?;

            let zeros = self.line_of_zeros();
            if rest.text.is_empty() {
                let suggestion = format!("end it with the line `{}`", zeros.trim_end());
                return Err(rest.fault("the input ends too soon", suggestion));
            }
            let end = check_layout(rest, &zeros)?;
            rest = rest.slice(end - rest.start..);
        }
        check_nothing_follows(rest)
    }
}

impl Function {
    /// Whether `text` has the same arguments as `clean`, apart from their names and their spacing.
    pub(super) fn are_same_arguments(&self, text: &str, clean: &str) -> bool {
        let mut arguments = without_separators(text);
        for name in &self.arguments {
            arguments = arguments.replacen(&format!("{name}="), "", 1);
        }
        arguments == without_separators(clean)
    }
}

/// Checks that an input has at least one case, and no more than `most`. An error points `at` that
/// text.
pub(super) fn check_number_of_cases(count: usize, most: Option<usize>, at: Span<'_>) -> Read<()> {
    if count == 0 {
        return Err(at.fault("the statement has at least one case", "add one"));
    }
    if let Some(most) = most
        && count > most
    {
        let message = format!("the statement has at most {most} cases");
        return Err(at.fault(message, "remove some"));
    }
    Ok(())
}

/// Checks that `rest`, which is the text after the last line of an input, is empty.
pub(super) fn check_nothing_follows(rest: Span<'_>) -> Read<()> {
    if rest.text.is_empty() {
        return Ok(());
    }
    let message = format!("{WRONG_LAYOUT}: more after the last row's newline");
    Err(rest.fault(message, "remove it"))
}

/// Removes all white space, and the commas between arguments. The commas inside lists stay.
fn without_separators(arguments: &str) -> String {
    let mut kept = String::new();
    let mut depth: i64 = 0;
    for c in arguments.chars() {
        match c {
            '[' => depth += 1,
            ']' => depth -= 1,
            ',' if depth <= 0 => continue,
            _ if is_blank(c) => continue,
            _ => {}
        }
        kept.push(c);
    }
    kept
}

/// Checks that `text` begins with `clean`. Returns the offset in the whole input after that part.
pub(super) fn check_layout(text: Span<'_>, clean: &str) -> Read<usize> {
    let pairs = text.text.bytes().zip(clean.bytes());
    let equal_bytes = pairs
        .take_while(|(found, expected)| found == expected)
        .count();
    if equal_bytes == clean.len() {
        return Ok(text.start + equal_bytes);
    }

    // The difference may be in the middle of a character, so go back to the start of that
    // character.
    let offset = Span::whole(clean).char_at(equal_bytes).start;
    Err(layout_fault(text.char_at(offset), clean, offset))
}

/// Explains why the character `found` differs from the character at `offset` in `clean`. `found` is
/// empty if the input has ended.
fn layout_fault(found: Span<'_>, clean: &str, offset: usize) -> Fault {
    let line_start = clean[..offset].rfind('\n').map_or(0, |end| end + 1);
    let expected = &clean[offset..];

    let (what, suggestion) = match found.text {
        "" => ("no newline at the end", "add one"),
        "\r" => ("a carriage return", "end each line with LF alone"),
        "\u{feff}" => ("a byte order mark", "save the file as UTF-8 with none"),
        "\n" if offset == line_start => ("a blank line", "remove it"),
        " " | "\t" if expected.starts_with('\n') => ("a space at the end of a line", "remove it"),
        " " | "\t" if !expected.starts_with(' ') => ("a space", "remove it"),
        _ => {
            let line = clean[line_start..].lines().next().unwrap_or_default();
            let message = format!("{WRONG_LAYOUT}, which has {} here", cited(line));
            return found.fault(message, "write just that on this line");
        }
    };
    found.fault(format!("{WRONG_LAYOUT}: {what}"), suggestion)
}
