//! Validates an input against its problem's statement.

use super::promises::BREACH_CURE;
use super::{Cases, Problem};
use crate::level::text::{Read, Span, cited, is_blank, row};
use crate::level::{Level, Pos, ReadError};

const OFF_LAYOUT: &str = "the layout is not the statement's";

impl Problem {
    /// As [`Problem::read`], but only for an input that the judge could give: within the
    /// statement's sizes and guarantees, and laid out byte for byte as [`Problem::write`] does.
    /// A function's arguments may have their names, and any spaces.
    ///
    /// ```
    /// let keys = talchul::Problem::named("keys").unwrap();
    /// assert!(keys.read_strict("1 2\n01\n").is_ok());
    /// assert!(keys.read_strict("1 2\n01").is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not such an input.
    pub fn read_strict(&self, text: &str) -> Result<Vec<Level>, ReadError> {
        Ok(self.read_within_default_budget(text, true)?.0)
    }

    /// Checks the count of cases, if there is one. Returns the offset of the first board.
    pub(super) fn check_count(
        &self,
        text: &str,
        count: Option<usize>,
        at: Span<'_>,
    ) -> Read<usize> {
        let (Cases::Count, Some(count)) = (self.input.cases, count) else {
            return Ok(0);
        };
        self.check_cases(count, at)?;
        check_layout(Span::whole(text), &format!("{count}\n"))
    }

    fn check_cases(&self, count: usize, at: Span<'_>) -> Read<()> {
        let (message, cure) = match self.promises.most_cases() {
            _ if count == 0 => ("at least one case".into(), "add one"),
            Some(most) if count > most => (format!("at most {most} cases"), "remove some"),
            _ => return Ok(()),
        };
        Err(at.fault(format!("the statement has {message}"), cure))
    }

    /// Checks `level`, which was read from the front of `text`. Returns the offset after it.
    pub(super) fn check_board(&self, text: Span<'_>, level: &Level) -> Read<usize> {
        let mut clean = String::new();
        self.write_board(level, &mut clean)
            .expect("a problem can spell what it has read");
        let is_list = self.is_same_list(text.text, &clean);
        let end = if is_list {
            text.range().end
        } else {
            check_layout(text, &clean)?
        };
        self.visible_breach(level)
            .map_or(Ok(end), |(message, pos)| {
                let cell = |pos: Pos| {
                    let line = text.lines().nth(self.input.header().len() + pos.row())?;
                    row::cells(line, &self.legend).nth(pos.col())
                };
                let (cell, message) = match pos {
                    Some(pos) if is_list => (None, format!("{message}; see {pos}")),
                    _ => (pos.and_then(cell), message),
                };
                Err(cell
                    .or(text.first_line())
                    .unwrap_or(text)
                    .fault(message, BREACH_CURE))
            })
    }

    /// Whether `text` is the `clean` board as the arguments of a function.
    fn is_same_list(&self, text: &str, clean: &str) -> bool {
        let Some(function) = &self.function else {
            return false;
        };
        // Commas between the arguments are optional.
        let squeezed = |text: &str| {
            let mut depth = 0;
            let counts = |&c: &char| {
                depth += i64::from(c == '[') - i64::from(c == ']');
                !is_blank(c) && (c != ',' || depth > 0)
            };
            text.chars().filter(counts).collect::<String>()
        };
        let unnamed = |text: String, name: &String| text.replacen(&format!("{name}="), "", 1);
        function.arguments.iter().fold(squeezed(text), unnamed) == squeezed(clean)
    }

    /// Checks what follows the last of so many `cases`.
    pub(super) fn check_end(&self, mut rest: Span<'_>, cases: usize) -> Read<()> {
        if self.input.cases == Cases::UntilZeros {
            self.check_cases(cases, rest)?;
            if rest.text.is_empty() {
                let cure = format!("end it with the line `{}`", self.zeros().trim_end());
                return Err(rest.fault("the input ends too soon", cure));
            }
            rest = rest.slice(check_layout(rest, &self.zeros())? - rest.start..);
        }
        if rest.text.is_empty() {
            return Ok(());
        }
        Err(rest.fault(
            format!("{OFF_LAYOUT}: more after the last row's newline"),
            "remove it",
        ))
    }
}

/// Checks that `text` begins with `clean`. Returns the offset after that.
fn check_layout(text: Span<'_>, clean: &str) -> Read<usize> {
    let same = text
        .text
        .bytes()
        .zip(clean.bytes())
        .take_while(|(found, due)| found == due)
        .count();
    let same = Span::whole(clean).char_at(same).start;
    let Some(due) = clean[same..].chars().next() else {
        return Ok(text.start + same);
    };
    let at = text.char_at(same);
    let is_line_start = same == 0 || clean[..same].ends_with('\n');
    let (found, cure) = match (at.text, due) {
        ("", _) => ("no newline at the end", "add one"),
        ("\r", _) => ("a carriage return", "end each line with LF alone"),
        ("\u{feff}", _) => ("a byte order mark", "save the file as UTF-8 with none"),
        ("\n", _) if is_line_start => ("a blank line", "remove it"),
        (" " | "\t", '\n') => ("a space at the end of a line", "remove it"),
        (" " | "\t", _) if due != ' ' => ("a space", "remove it"),
        _ => {
            let line_start = clean[..same].rfind('\n').map_or(0, |end| end + 1);
            let line = clean[line_start..].lines().next().unwrap_or_default();
            let message = format!("{OFF_LAYOUT}, which has {} here", cited(line));
            return Err(at.fault(message, "write just that on this line"));
        }
    };
    Err(at.fault(format!("{OFF_LAYOUT}: {found}"), cure))
}
