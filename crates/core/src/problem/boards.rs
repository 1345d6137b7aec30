//! Reads the boards of an input, one at a time.
//!
//! An input can hold many large boards, so a command answers each before it reads the next.
//! [`Boards`] is the cursor that makes this possible. It stores byte offsets and does not borrow
//! the text, so a caller can keep the text and the cursor in one struct. Every call must then be
//! given the same text.

use std::ops::Range;

use super::header::HeaderValues;
use super::{Cases, Cells, Field, Problem, ReadFailure, SearchBudget};
use crate::level::text::header::Header;
use crate::level::text::preamble::OpeningNumbers;
use crate::level::text::{BadMap, Notes, Read, Span, Symbols, bare, counted, preamble, row};
use crate::level::{Level, Map};

/// A cursor in an input, from which the boards are read one at a time.
#[derive(Clone, Debug)]
pub struct Boards<'a> {
    problem: &'a Problem,
    /// The bytes of the input that have not been read yet.
    rest: Range<usize>,
    /// The number of boards in the input. If a line of zeros ends the input, this is `None` until
    /// that line is reached.
    count: Option<usize>,
    /// The bytes that give `count`, for error messages.
    count_at: Range<usize>,
    /// The number of boards read so far.
    taken: usize,
    /// In a strict reading (see [`Problem::read_strict`]), the offset up to which the layout has
    /// been checked. In a tolerant reading, `None`.
    checked_up_to: Option<usize>,
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Problem {
    /// Starts to read an input, and returns a cursor at its first board. Whatever is skipped, such
    /// as a title, is added to `notes`.
    ///
    /// # Errors
    ///
    /// If the text before the first board is not valid.
    pub fn boards(&self, text: &str, is_strict: bool, notes: &mut Notes) -> Read<Boards<'_>> {
        let mut rest = self.skip_preamble(text, notes)?;

        let mut count_at = rest.char_at(0);
        let count = match self.input.cases {
            Cases::One => Some(1),
            Cases::UntilZeros => None,
            Cases::Count => {
                count_at = rest.first_line().unwrap_or(rest);
                let Some([count]) = row::numbers(count_at) else {
                    let suggestion = format!("an input of {self} begins with a line that gives it");
                    return Err(count_at.fault("expected the number of cases", suggestion));
                };
                rest = rest.after(count_at).trim_start();
                Some(count)
            }
        };

        let checked_up_to = if is_strict {
            Some(self.check_count_line(text, count, count_at)?)
        } else {
            None
        };
        Ok(Boards {
            problem: self,
            rest: rest.range(),
            count,
            count_at: count_at.range(),
            taken: 0,
            checked_up_to,
        })
    }
}

impl Problem {
    /// Returns the input itself, without any title, label or code fence around it.
    fn skip_preamble<'a>(&self, text: &'a str, notes: &mut Notes) -> Read<Span<'a>> {
        // With several cases or a required header, any line of numbers may begin the input.
        let opening_numbers = if self.input.has_cases() || !self.has_optional_header() {
            OpeningNumbers::Any
        } else {
            OpeningNumbers::OnlySize
        };
        let symbols = Symbols::Fixed(&self.legend);
        let body = preamble::strip_to_board(text, symbols, opening_numbers, notes)?;

        if let Some(function) = &self.function {
            function.drop_note_on_first_argument(text, notes);
        }
        Ok(body.text.trim_start())
    }
}

impl Boards<'_> {
    /// Whether another board may follow.
    pub fn has_more(&self) -> bool {
        self.count.is_none_or(|count| self.taken < count)
    }

    /// Reads the next board of `text`. Returns `None` after the last one.
    ///
    /// # Errors
    ///
    /// If the board is not valid, if more text follows the last board, or if a search gives up.
    pub fn next(
        &mut self,
        text: &str,
        budget: &mut SearchBudget<'_>,
        notes: &mut Notes,
    ) -> Result<Option<Level>, ReadFailure> {
        let board = Span::whole(text).slice(self.rest.clone());
        let Some(level) = self.next_without_search(text, notes)? else {
            return Ok(None);
        };

        let first_line = board.first_line().unwrap_or(board);
        let level = self.problem.count_climbs(level, first_line, budget)?;
        if self.is_strict() {
            self.problem.check_solvable(&level, first_line, budget)?;
        }
        Ok(Some(level))
    }

    /// Like [`Self::next`], but it runs no search. So the fewest climbs are not counted, and the
    /// level may be unsolvable although the statement promises a solution.
    ///
    /// # Errors
    ///
    /// If the board is not valid, or if more text follows the last board.
    pub fn next_without_search(&mut self, text: &str, notes: &mut Notes) -> Read<Option<Level>> {
        let whole = Span::whole(text);
        if self.count.is_none() {
            self.take_final_zeros(whole);
        }

        let mut rest = whole.slice(self.rest.clone());
        if !self.has_more() {
            self.check_end(whole, rest)?;
            return Ok(None);
        }
        if self.problem.input.has_cases() && rest.first_line().is_none() {
            let message = format!("the count promises more cases than the {} here", self.taken);
            let suggestion = format!("add the missing ones, or write `{}`", self.taken);
            return Err(whole
                .slice(self.count_at.clone())
                .fault(message, suggestion));
        }

        let level = self.take_board(&mut rest, notes)?;
        if let Some(offset) = &mut self.checked_up_to {
            *offset = self.problem.check_board(whole.slice(*offset..), &level)?;
        }
        self.rest = rest.range();
        self.taken += 1;
        Ok(Some(level))
    }

    fn is_strict(&self) -> bool {
        self.checked_up_to.is_some()
    }

    /// Ends the list of boards if the next line is all zeros, or if there is no next line.
    fn take_final_zeros(&mut self, whole: Span<'_>) {
        let rest = whole.slice(self.rest.clone());
        if let Some(line) = rest.first_line() {
            if !row::words(line).all(|(_, number)| number == Some(0)) {
                return;
            }
            self.rest = rest.after(line).range();
        }
        self.count = Some(self.taken);
    }

    /// Reads the board at the start of `rest`, and moves `rest` past it.
    fn take_board(&self, rest: &mut Span<'_>, notes: &mut Notes) -> Read<Level> {
        let problem = self.problem;
        if let Some(level) = self.take_clean_board(rest)? {
            return Ok(level);
        }

        if let Some(function) = &problem.function
            && !problem.accepts_plain_rows()
        {
            let (values, after_arguments) = problem.read_arguments(function, *rest)?;
            let level = self.take_rows(rest, None, &values, notes)?;
            *rest = after_arguments.unwrap_or(*rest);
            return Ok(level);
        }

        let (values, size) = problem.take_header(rest, self.taken + 1)?;
        match size {
            Some(size) if problem.input.cells() == Cells::None => self.empty_board(size, &values),
            _ => self.take_rows(rest, size, &values, notes),
        }
    }

    /// Tries the [fast path](super::fast_path), which reads only boards with an exact layout. For
    /// any other board, this returns `None` and leaves `rest` unchanged.
    fn take_clean_board(&self, rest: &mut Span<'_>) -> Read<Option<Level>> {
        let problem = self.problem;
        let mut after = rest.text.as_bytes();
        let Some(level) = problem.take_clean(&mut after) else {
            return Ok(None);
        };

        // The input must end here, or continue with the header of the next case. Anything else may
        // be an extra row, which would mean that the header is wrong.
        if let Some(next_byte) = after.first()
            && !(problem.input.has_cases() && next_byte.is_ascii_digit())
        {
            return Ok(None);
        }
        // A strict input has no title, so its first line is always a row.
        if !self.is_strict() {
            problem.check_no_row_is_a_word(*rest)?;
        }

        *rest = rest.slice(rest.text.len() - after.len()..);
        Ok(Some(level))
    }

    /// Reads the rows at the start of `rest` with the tolerant reader, and moves `rest` past them.
    fn take_rows<'a>(
        &self,
        rest: &mut Span<'a>,
        size: Option<Header<'a>>,
        values: &HeaderValues,
        notes: &mut Notes,
    ) -> Read<Level> {
        let problem = self.problem;
        let mut hero_count = 0;
        let build = |map: Map| {
            hero_count = map.pieces().heroes().len();
            problem.build(map, values)
        };
        let mut result = bare::read(rest, size, &problem.legend, build, notes);

        // A problem file can add a remark of its own to the error about a second hero.
        if let Err(fault) = &mut result
            && hero_count > 1
            && let Some(remark) = &problem.input.second_hero
        {
            fault.suggestion = format!("{}; {remark}", fault.suggestion);
        }
        result
    }

    /// Makes the board of a problem whose input has only a header, because the board is all floor.
    fn empty_board(&self, size: Header<'_>, values: &HeaderValues) -> Read<Level> {
        let map = Map::new(size.rows, size.cols).map_err(BadMap::from);
        match map.and_then(|map| self.problem.build(map, values)) {
            Ok(level) => Ok(level),
            Err(BadMap::Elsewhere(fault)) => Err(fault),
            // There are no rows to point at, so the error points at the header.
            Err(_) => Err(values.fault(
                Field::Rows,
                "the header makes no board".into(),
                "change its size".into(),
            )),
        }
    }

    /// Checks `rest`, which is the part of the `whole` input that follows the last board.
    fn check_end(&self, whole: Span<'_>, rest: Span<'_>) -> Read<()> {
        let why_it_ended = match self.problem.input.cases {
            Cases::One => None,
            Cases::Count => Some(format!("the count says {}", counted(self.taken, "case"))),
            Cases::UntilZeros => Some("the line of zeros ends the input".into()),
        };
        if let Some(line) = rest.first_line()
            && let Some(reason) = why_it_ended
        {
            let suggestion = bare::suggestion_for_extra_text(line, &reason);
            return Err(line.fault("text after the last board", suggestion));
        }
        bare::expect_end(rest)?;

        match self.checked_up_to {
            Some(offset) => self.problem.check_ending(whole.slice(offset..), self.taken),
            None => Ok(()),
        }
    }
}
