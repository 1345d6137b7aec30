//! Reading a judge's input.

use std::ops::{ControlFlow, Range};

use super::input::Values;
use super::search::{InputError, Search, Unread};
use super::{Cases, Cells, Field, Problem};
use crate::base::budget::Progress;
use crate::level::scan::{scan, scan_spaced};
use crate::level::text::header::{Header, SizeOrder};
use crate::level::text::{
    BadMap, Fault, Notes, Read, Span, Symbols, bare, counted, list, preamble, row,
};
use crate::level::{Level, Map, Note, ReadError};
use crate::solve::{DEFAULT_MAX_MEMORY, Solver};

impl Problem {
    /// Reads the boards of an input. It may be as untidy as pasted text is, and a title or a code
    /// fence around it is skipped. A board need only be a valid level, of any size.
    ///
    /// Where the least climbs are asked for, each board is given just that many, which takes a
    /// search. Like [`solve`](crate::solve()), it has 2 GiB of memory and cannot be cancelled;
    /// [`Problem::read_watched`] takes a budget and a watcher.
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
        if !self.input.has_cases()
            && !self.asks_for_climbs()
            && let Some(level) = self.take_clean(&mut rest)
            && rest.is_empty()
            && self.check_no_word(Span::whole(text)).is_ok()
        {
            return Ok(vec![level]);
        }
        Ok(self.read_within_default_budget(text, false)?.0)
    }

    /// As [`Problem::read`], and also tells what it skipped.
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
        self.read_within_default_budget(text, false)
    }

    /// As [`Problem::read_with_notes`], or [`Problem::read_strict`] if `strict`, within the budget
    /// of `solver`. It calls `watch` every few milliseconds of a search, which may cancel.
    ///
    /// Reading searches to count the least climbs, where they are asked for, and to check a strict
    /// input that is promised to be winnable.
    ///
    /// ```
    /// use std::ops::ControlFlow::Continue;
    /// use talchul::{InputError, Problem, Shortage, Solver};
    ///
    /// let walls = Problem::named("fewest-walls").unwrap();
    /// let mut solver = Solver::new().with_max_memory(1);
    /// let result = walls.read_watched("3 1\n010\n", false, &mut solver, |_| Continue(()));
    /// assert_eq!(result, Err(InputError::GaveUp(Shortage::Memory)));
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not an input of this problem, the budget runs out, or `watch` cancels.
    pub fn read_watched(
        &self,
        text: &str,
        strict: bool,
        solver: &mut Solver,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(Vec<Level>, Vec<Note>), InputError> {
        let mut notes = Notes::new();
        let mut search = Search::within(solver.spare_memory(), &mut watch);
        match self.read_all(text, strict, &mut search, &mut notes) {
            Ok(levels) => Ok((levels, Note::all(notes, text))),
            Err(Unread::Fault(fault)) => Err(InputError::Invalid(fault.locate(text))),
            Err(Unread::GaveUp { shortage, .. }) => Err(InputError::GaveUp(shortage)),
        }
    }

    pub(super) fn read_within_default_budget(
        &self,
        text: &str,
        strict: bool,
    ) -> Result<(Vec<Level>, Vec<Note>), ReadError> {
        let mut notes = Notes::new();
        let mut go_on = |_| ControlFlow::Continue(());
        let mut search = Search::within(DEFAULT_MAX_MEMORY, &mut go_on);
        let levels = self.read_all(text, strict, &mut search, &mut notes);
        let levels = levels.map_err(|unread| unread.into_fault().locate(text))?;
        Ok((levels, Note::all(notes, text)))
    }

    fn read_all(
        &self,
        text: &str,
        strict: bool,
        search: &mut Search<'_>,
        notes: &mut Notes,
    ) -> Result<Vec<Level>, Unread> {
        let mut boards = self.boards(text, strict, notes)?;
        std::iter::from_fn(|| boards.next(text, search, notes).transpose()).collect()
    }

    /// Reads an input up to its first board.
    pub fn boards(&self, text: &str, strict: bool, notes: &mut Notes) -> Read<Boards<'_>> {
        let opens_with_numbers = self.input.has_cases() || !self.has_optional_header();
        let symbols = Symbols::Fixed(&self.legend);
        let mut rest = preamble::strip_to_board(text, symbols, opens_with_numbers, notes)?
            .text
            .trim_start();
        if let Some(function) = &self.function {
            // An argument's name is a part of the input.
            let name = &function.arguments[0];
            notes.retain(|note| text[note.at.clone()].trim_end_matches(['=', ' ']) != name);
        }
        let (mut count, mut count_at) = (Some(1), rest.char_at(0));
        match self.input.cases {
            Cases::One => {}
            Cases::UntilZeros => count = None,
            Cases::Count => {
                count_at = rest.first_line().unwrap_or(rest);
                let [number] = row::numbers(count_at).ok_or_else(|| {
                    let cure = format!("an input of {self} begins with a line that gives it");
                    count_at.fault("expected the number of cases", cure)
                })?;
                (count, rest) = (Some(number), rest.after(count_at).trim_start());
            }
        }
        let checked = strict
            .then(|| self.check_count(text, count, count_at))
            .transpose()?;
        let (rest, count_at) = (rest.range(), count_at.range());
        Ok(Boards {
            problem: self,
            rest,
            count,
            count_at,
            taken: 0,
            checked,
        })
    }

    /// Whether a board may come with or without its size. A row of digits could pass for that.
    fn has_optional_header(&self) -> bool {
        let is_size = self
            .input
            .fields()
            .all(|field| matches!(field, Field::Rows | Field::Cols));
        let is_plain = self.input.header().len() <= 1 && self.input.cells() != Cells::None;
        let is_digit = |symbol: &str| symbol.bytes().all(|it| it.is_ascii_digit());
        let could_pass = self.legend.is_numeric()
            || (self.input.cells() == Cells::Spaced
                && self.legend.symbols.iter().any(|entry| is_digit(&entry.0)));
        is_size && is_plain && !self.input.has_cases() && !could_pass
    }

    /// Whether the only argument of the problem's function is a list of rows, which may then be
    /// given as plain lines.
    fn takes_plain_rows(&self) -> bool {
        self.input.cells() == Cells::Strings
            && self.input.header().len() == 0
            && !self.legend.is_numeric()
    }

    /// Takes a board that is laid out as the statement has it, or declines.
    #[inline]
    fn take_clean(&self, text: &mut &[u8]) -> Option<Level> {
        if !matches!(self.input.cells(), Cells::Packed | Cells::Spaced) && !self.takes_plain_rows()
        {
            return None;
        }
        let mut values = Values::default();
        for line in self.input.header() {
            for (index, &field) in line.iter().enumerate() {
                values.set(
                    field,
                    take_number(text, if index + 1 == line.len() { b'\n' } else { b' ' })?,
                );
            }
        }
        let (map, rest) = if self.input.cells() == Cells::Spaced {
            scan_spaced(text, &self.legend, values.size()?)?
        } else {
            scan(text, &self.legend, values.size())?
        };
        *text = rest;
        self.build(map, &values).ok()
    }

    /// Fails if the first or the last row of a clean `board` with no header may be a word.
    #[inline]
    fn check_no_word(&self, board: Span<'_>) -> Read<()> {
        if self.input.header().len() > 0 || self.legend.letters == 0 {
            return Ok(());
        }
        Symbols::Fixed(&self.legend).check_ends(board)
    }

    /// Takes the header of the `case`th board.
    fn take_header<'a>(
        &self,
        rest: &mut Span<'a>,
        case: usize,
    ) -> Read<(Values, Option<Header<'a>>)> {
        let (mut values, mut size_at) = (Values::default(), *rest);
        if self.has_optional_header() && self.input.fields().next() != Some(Field::Cols) {
            return Ok((values, Header::take(rest)?));
        }
        for fields in self.input.header() {
            let line = rest.first_line().unwrap_or(rest.trim_start());
            if !set_all(&mut values, fields, line) {
                if self.has_optional_header() {
                    return Ok((Values::default(), None));
                }
                let (whose, of) = match self.input.cases {
                    Cases::One => (format!("an input of {self} has"), String::new()),
                    _ => ("each case has".into(), format!(" of case {case}")),
                };
                let cure = format!("{whose} a line here with {}", described(fields));
                return Err(line.fault(format!("expected the header{of}"), cure));
            }
            if fields
                .iter()
                .any(|field| matches!(field, Field::Rows | Field::Side))
            {
                size_at = line;
            }
            *rest = rest.after(line);
        }
        let Some((rows, cols)) = values.size() else {
            return Ok((values, None));
        };
        let order = match self
            .input
            .fields()
            .find(|it| matches!(it, Field::Rows | Field::Cols))
        {
            Some(Field::Rows) => SizeOrder::RowsFirst,
            Some(_) => SizeOrder::ColumnsFirst,
            None => SizeOrder::Side,
        };
        let mut header = Header::new(size_at, rows, cols, order)?;
        header.is_followed = self.input.has_cases();
        Ok((values, Some(header)))
    }

    /// Reads the arguments that follow the board at the front of `rest`, with or without their
    /// `names`. Returns what follows them, if there are any.
    fn arguments<'a>(&self, rest: Span<'a>, names: &[String]) -> Read<(Values, Option<Span<'a>>)> {
        let (mut values, start) = (Values::default(), rest.trim_start());
        if !start.text.starts_with('[') && (names.len() > 1 || self.legend.is_numeric()) {
            let cure = format!(
                "write the arguments as the statement does: {} = [...]",
                names[0]
            );
            return Err(start
                .first_line()
                .unwrap_or(start)
                .fault("expected a list", cure));
        }
        let mut after = None;
        for (fields, name) in self.input.header().zip(&names[1..]) {
            let mut rest = after.map_or_else(|| list::after(start), Ok)?.trim_start();
            for optional in [",", name, "="] {
                rest = rest
                    .part(rest.text.strip_prefix(optional).unwrap_or(rest.text))
                    .trim_start();
            }
            let end = if rest.text.starts_with('[') {
                rest.text.find(']').map(|at| at + 1)
            } else {
                rest.text.find([',', '\n', '\r'])
            };
            let argument = rest.slice(..end.unwrap_or(rest.text.len()));
            let numbers =
                argument.part(argument.text.trim_start_matches('[').trim_end_matches(']'));
            if !set_all(&mut values, fields, numbers) {
                let cure = format!("it follows the board, and is {}", described(fields));
                return Err(argument.fault(format!("expected the argument `{name}`"), cure));
            }
            after = Some(rest.after(argument));
        }
        Ok((values, after))
    }
}

/// Sets the `fields` to the numbers of `line`. False if it is not just so many numbers.
fn set_all(values: &mut Values, fields: &[Field], line: Span<'_>) -> bool {
    values
        .places
        .extend(fields.iter().map(|&field| (field, line.range())));
    let mut numbers = row::words(line).map(|word| word.1);
    let mut set = |&field: &Field| {
        numbers
            .next()
            .flatten()
            .map(|it| values.set(field, it))
            .is_some()
    };
    fields.iter().all(&mut set) && numbers.next().is_none()
}

fn described(fields: &[Field]) -> String {
    let nouns: Vec<_> = fields.iter().map(|field| field.noun()).collect();
    format!(
        "{}: {}",
        counted(fields.len(), "number"),
        nouns.join(", then ")
    )
}

/// A place in an input, from which its boards are read one at a time.
#[derive(Clone, Debug)]
pub struct Boards<'a> {
    problem: &'a Problem,
    rest: Range<usize>,
    /// None until the line of zeros is met, where that ends the input.
    count: Option<usize>,
    count_at: Range<usize>,
    taken: usize,
    /// If the reading is strict, the bytes found so far to be as the statement has them.
    checked: Option<usize>,
}

impl Boards<'_> {
    pub fn has_more(&self) -> bool {
        self.count.is_none_or(|count| self.taken < count)
    }

    /// The next board of `text`, or none once it has ended as it should.
    pub fn next(
        &mut self,
        text: &str,
        search: &mut Search<'_>,
        notes: &mut Notes,
    ) -> Result<Option<Level>, Unread> {
        let before = Span::whole(text).slice(self.rest.clone());
        let Some(level) = self.next_unsearched(text, notes)? else {
            return Ok(None);
        };
        let start = before.first_line().unwrap_or(before);
        let is_strict = self.checked.is_some();
        self.problem
            .finish_board(level, start, is_strict, search)
            .map(Some)
    }

    /// As [`Self::next`], but with no search: the board's climbs are not counted, and it may
    /// break the promise that it can be won.
    pub fn next_unsearched(&mut self, text: &str, notes: &mut Notes) -> Read<Option<Level>> {
        let (problem, whole) = (self.problem, Span::whole(text));
        let mut rest = whole.slice(self.rest.clone());
        let is_zeros = |line: &Span<'_>| row::words(*line).all(|word| word.1 == Some(0));
        if self.count.is_none() && rest.first_line().as_ref().is_none_or(is_zeros) {
            rest = rest.first_line().map_or(rest, |zeros| rest.after(zeros));
            (self.count, self.rest) = (Some(self.taken), rest.range());
        }
        if !self.has_more() {
            return self.check_end(whole, rest).map(|()| None);
        }
        if problem.input.has_cases() && rest.first_line().is_none() {
            let message = format!("the count promises more cases than the {} here", self.taken);
            let cure = format!("add the missing ones, or write `{}`", self.taken);
            return Err(whole.slice(self.count_at.clone()).fault(message, cure));
        }
        let level = self.take(&mut rest, notes)?;
        if let Some(checked) = &mut self.checked {
            *checked = problem.check_board(whole.slice(*checked..), &level)?;
        }
        (self.rest, self.taken) = (rest.range(), self.taken + 1);
        Ok(Some(level))
    }

    fn take(&self, rest: &mut Span<'_>, notes: &mut Notes) -> Read<Level> {
        let (problem, input) = (self.problem, &self.problem.input);
        let mut after = rest.text.as_bytes();
        // Whatever else follows a clean board may show that its header is wrong.
        if let Some(level) = problem.take_clean(&mut after)
            && after
                .first()
                .is_none_or(|byte| input.has_cases() && byte.is_ascii_digit())
        {
            // A strict input has no title, so its first line is a row.
            if self.checked.is_none() {
                problem.check_no_word(*rest)?;
            }
            *rest = rest.slice(rest.text.len() - after.len()..);
            return Ok(level);
        }
        let (values, header, after) = if let Some(function) = &problem.function
            && !problem.takes_plain_rows()
        {
            let (values, after) = problem.arguments(*rest, &function.arguments)?;
            (values, None, after)
        } else {
            let (values, header) = problem.take_header(rest, self.taken + 1)?;
            (values, header, None)
        };
        if let Some(Header { rows, cols, .. }) = header.filter(|_| input.cells() == Cells::None) {
            let level = Map::new(rows, cols)
                .map_err(BadMap::from)
                .and_then(|map| problem.build(map, &values));
            return level.map_err(|error| match error {
                BadMap::Elsewhere(fault) => fault,
                _ => values.fault(
                    Field::Rows,
                    "the header makes no board".into(),
                    "change its size".into(),
                ),
            });
        }
        let mut heroes = 0;
        let build = |map: Map| {
            heroes = map.pieces().heroes().len();
            problem.build(map, &values)
        };
        let level = bare::read(rest, header, &problem.legend, build, notes);
        *rest = after.unwrap_or(*rest);
        level.map_err(
            |fault| match input.second_hero.as_ref().filter(|_| heroes > 1) {
                Some(remark) => Fault {
                    cure: format!("{}; {remark}", fault.cure),
                    ..fault
                },
                None => fault,
            },
        )
    }

    fn check_end(&self, whole: Span<'_>, rest: Span<'_>) -> Read<()> {
        let reason = match self.problem.input.cases {
            Cases::One => None,
            Cases::Count => Some(format!("the count says {}", counted(self.taken, "case"))),
            Cases::UntilZeros => Some("the line of zeros ends the input".into()),
        };
        if let Some((line, reason)) = rest.first_line().zip(reason) {
            return Err(line.fault(
                "text after the last board",
                bare::cure_for_excess(line, &reason),
            ));
        }
        bare::expect_end(rest)?;
        self.checked.map_or(Ok(()), |checked| {
            self.problem.check_end(whole.slice(checked..), self.taken)
        })
    }
}

/// Takes a number and the byte that ends it, or a CR and that byte, from the front of `text`.
#[inline]
fn take_number(text: &mut &[u8], end: u8) -> Option<usize> {
    let len = text
        .iter()
        .take(6)
        .position(|byte| !byte.is_ascii_digit())?;
    let (digits, rest) = text.split_at(len);
    *text = if end == b'\n' {
        rest.strip_prefix(b"\r").unwrap_or(rest)
    } else {
        rest
    }
    .strip_prefix(&[end])?;
    Some(
        digits
            .iter()
            .fold(0, |sum, digit| sum * 10 + usize::from(digit - b'0')),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clean_board_takes_the_fast_path() {
        let tall = format!("123 2\nSD\n{}", "..\n".repeat(122));
        for (name, board) in [
            ("flood", &*tall),
            ("building", "2 1\r\n@.\r\n"),
            ("vault", "@a\n"),
        ] {
            let next = if name == "building" {
                "1 1\r\n@\r\n"
            } else {
                ""
            };
            let text = [board, next].concat();
            let mut rest = text.as_bytes();
            assert!(
                Problem::named(name)
                    .unwrap()
                    .take_clean(&mut rest)
                    .is_some(),
                "{name}"
            );
            assert_eq!(rest, next.as_bytes());
        }
    }
}
