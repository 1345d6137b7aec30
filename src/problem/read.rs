//! Reading a judge's input.

use std::ops::Range;

use super::write::corners;
use super::{Layout, Problem};
use crate::level::scan::scan;
use crate::level::text::header::Header;
use crate::level::text::{Fault, Notes, Read, Span, bare, counted, preamble, row};
use crate::level::{Level, LevelError, Map, Note, ReadError};

impl Problem {
    /// Reads the boards of an input. It may be as untidy as pasted text is, and a title or a code
    /// fence around it is skipped. A board need only be a valid level, of any size.
    ///
    /// ```
    /// let flood = talchul::Problem::named("flood").unwrap();
    /// assert_eq!(flood.read("Sample Input 1\r\ns . d\r\n")?, flood.read("1 3\nS.D\n")?);
    /// # Ok::<(), talchul::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not an input of this problem.
    #[inline]
    pub fn read(&self, text: &str) -> Result<Vec<Level>, ReadError> {
        let mut rest = text.as_bytes();
        if !self.has_cases()
            && let Some(level) = self.take_clean(&mut rest)
            && rest.is_empty()
        {
            return Ok(vec![level]);
        }
        self.read_all(text, false, &mut Notes::new())
    }

    /// As [`Problem::read`], and also tells what it skipped or found doubtful.
    ///
    /// ```
    /// let flood = talchul::Problem::named("flood").unwrap();
    /// let (_, notes) = flood.read_with_notes("Sample Input 1\n1 3\nS.D\n")?;
    /// assert_eq!(notes[0].line(), 1);
    /// # Ok::<(), talchul::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not an input of this problem.
    pub fn read_with_notes(&self, text: &str) -> Result<(Vec<Level>, Vec<Note>), ReadError> {
        let mut notes = Notes::new();
        Ok((self.read_all(text, false, &mut notes)?, Note::all(notes, text)))
    }

    pub(super) fn read_all(
        &self,
        text: &str,
        strict: bool,
        notes: &mut Notes,
    ) -> Result<Vec<Level>, ReadError> {
        let levels = self.boards(text, strict, notes).and_then(|mut boards| {
            std::iter::from_fn(|| boards.next(text, notes).transpose()).collect()
        });
        levels.map_err(|fault| fault.locate(text))
    }

    /// Reads an input up to its first board.
    pub(crate) fn boards(&self, text: &str, strict: bool, notes: &mut Notes) -> Read<Boards<'_>> {
        let mut rest = preamble::strip_to_board(text, &self.legend, self.has_cases(), notes)?;
        let (mut count, mut count_at) = (1, rest.char_at(0));
        if self.has_cases() {
            count_at = rest.first_line().unwrap_or(rest);
            [count] = row::numbers(count_at).ok_or_else(|| {
                let cure = format!("an input of {self} begins with a line that gives it");
                count_at.fault("expected the number of cases", cure)
            })?;
            rest = rest.after(count_at).trim_start();
        }
        let checked = strict.then(|| self.check_count(text, count, count_at)).transpose()?;
        let (rest, count_at) = (rest.range(), count_at.range());
        Ok(Boards { problem: self, rest, count, count_at, taken: 0, checked })
    }

    pub(crate) fn has_cases(&self) -> bool {
        matches!(self.layout, Layout::Cases { .. })
    }

    fn has_columns_first(&self) -> bool {
        matches!(self.layout, Layout::Cases { columns_first: true, .. })
    }

    /// Takes a board that is laid out as the statement has it, or declines.
    #[inline]
    fn take_clean(&self, text: &mut &[u8]) -> Option<Level> {
        let size = if self.layout == Layout::Rows {
            None
        } else {
            let (first, second) = (take_number(text, b' ')?, take_number(text, b'\n')?);
            Some(if self.has_columns_first() { (second, first) } else { (first, second) })
        };
        let (map, rest) = scan(text, &self.legend, size)?;
        *text = rest;
        self.build(map).ok()
    }

    #[inline]
    fn build(&self, mut map: Map) -> Result<Level, LevelError> {
        if self.implies_corners() {
            if map.rows() * map.cols() == 1 {
                return Err(LevelError::Empty);
            }
            for (pos, cell) in corners(map.rows(), map.cols()) {
                map.put(pos, cell)?;
            }
        }
        Level::new(map, self.settings)
    }
}

/// A place in an input, from which its boards are read one at a time.
#[derive(Clone, Debug)]
pub(crate) struct Boards<'a> {
    problem: &'a Problem,
    rest: Range<usize>,
    count: usize,
    count_at: Range<usize>,
    taken: usize,
    /// If the reading is strict, the bytes found so far to be as the statement has them.
    checked: Option<usize>,
}

impl Boards<'_> {
    pub(crate) fn has_more(&self) -> bool {
        self.taken < self.count
    }

    /// The next board of `text`, or none once it has ended as it should.
    pub(crate) fn next(&mut self, text: &str, notes: &mut Notes) -> Read<Option<Level>> {
        let (problem, whole) = (self.problem, Span::whole(text));
        let mut rest = whole.slice(self.rest.clone());
        if !self.has_more() {
            return self.check_end(whole, rest).map(|()| None);
        }
        if problem.has_cases() && rest.first_line().is_none() {
            let message = format!("the count promises more cases than the {} here", self.taken);
            let cure = format!("add the missing ones, or write `{}`", self.taken);
            return Err(whole.slice(self.count_at.clone()).fault(message, cure));
        }
        let start = rest.first_line().unwrap_or(rest);
        let level = self.take(&mut rest, notes)?;
        if let Some(checked) = &mut self.checked {
            *checked = problem.check_board(whole.slice(*checked..), &level)?;
        } else if let heroes @ 2.. = level.map().pieces().heroes().len() {
            let message = format!("the board has {heroes} heroes, and all must get out");
            notes.push(start.fault(message, "the statement has one"));
        }
        (self.rest, self.taken) = (rest.range(), self.taken + 1);
        Ok(Some(level))
    }

    fn take(&self, rest: &mut Span<'_>, notes: &mut Notes) -> Read<Level> {
        let problem = self.problem;
        let mut after = rest.text.as_bytes();
        // Whatever else follows a clean board may show that its header is wrong.
        if let Some(level) = problem.take_clean(&mut after)
            && after.first().is_none_or(|byte| problem.has_cases() && byte.is_ascii_digit())
        {
            if problem.layout == Layout::Rows {
                bare::note_words(*rest, &problem.legend, notes);
            }
            *rest = rest.slice(rest.text.len() - after.len()..);
            return Ok(level);
        }
        let header = Header::take(rest, problem.has_columns_first())?;
        if problem.has_cases() && header.is_none() {
            let order = if problem.has_columns_first() {
                "columns, then rows"
            } else {
                "rows, then columns"
            };
            let message = format!("expected the header of case {}", self.taken + 1);
            let cure = format!("each case begins with two numbers: {order}");
            return Err(rest.first_line().unwrap_or(*rest).fault(message, cure));
        }
        let mut heroes = 0;
        let build = |map: Map| {
            heroes = map.pieces().heroes().len();
            problem.build(map)
        };
        bare::read(rest, header, &problem.legend, build, notes).map_err(|fault| {
            match problem.several_heroes.filter(|_| heroes > 1) {
                Some(remark) => Fault { cure: format!("{}; {remark}", fault.cure), ..fault },
                None => fault,
            }
        })
    }

    fn check_end(&self, whole: Span<'_>, rest: Span<'_>) -> Read<()> {
        if let Some(line) = rest.first_line().filter(|_| self.problem.has_cases()) {
            let reason = format!("the count says {}", counted(self.count, "case"));
            return Err(
                line.fault("text after the last board", bare::cure_for_excess(line, &reason))
            );
        }
        bare::expect_end(rest)?;
        self.checked.map_or(Ok(()), |checked| super::strict::check_end(whole.slice(checked..)))
    }
}

/// Takes a number and the byte that ends it, or a CR and that byte, from the front of `text`.
#[inline]
fn take_number(text: &mut &[u8], end: u8) -> Option<usize> {
    let len = text.iter().take(6).position(|byte| !byte.is_ascii_digit())?;
    let (digits, rest) = text.split_at(len);
    *text = if end == b'\n' { rest.strip_prefix(b"\r").unwrap_or(rest) } else { rest }
        .strip_prefix(&[end])?;
    Some(digits.iter().fold(0, |sum, digit| sum * 10 + usize::from(digit - b'0')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clean_board_takes_the_fast_path() {
        let tall = format!("123 2\nSD\n{}", "..\n".repeat(122));
        for (name, board) in [("flood", &*tall), ("building", "2 1\r\n@.\r\n"), ("vault", "@a\n")] {
            let next = if name == "building" { "1 1\r\n@\r\n" } else { "" };
            let text = [board, next].concat();
            let mut rest = text.as_bytes();
            assert!(Problem::named(name).unwrap().take_clean(&mut rest).is_some(), "{name}");
            assert_eq!(rest, next.as_bytes());
        }
    }

    #[test]
    fn a_first_row_of_letters_is_doubted_only_with_no_header() {
        for (name, text, doubts) in [("vault", "ab\n@.\n", 1), ("flood", "1 2\nSD\n", 0)] {
            let mut notes = Notes::new();
            let mut boards = Problem::named(name).unwrap().boards(text, false, &mut notes).unwrap();
            boards.next(text, &mut notes).unwrap();
            assert_eq!(notes.len(), doubts, "{name}");
        }
    }
}
