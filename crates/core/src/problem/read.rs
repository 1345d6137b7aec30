//! The methods that read a whole input of a problem.
//!
//! They differ in how strict they are, in whether they report what they skipped, and in the budget
//! of their searches. Each of them collects the levels that [`Boards`](super::Boards) reads one at
//! a time.

use std::ops::ControlFlow;

use super::{InputError, Problem, ReadFailure, SearchBudget};
use crate::base::budget::Progress;
use crate::level::text::{Notes, Span};
use crate::level::{Level, Note, ReadError};
use crate::solve::{DEFAULT_MAX_MEMORY, Solver};

/// Which inputs a reading accepts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Strictness {
    /// Any valid boards, however untidy the text is.
    Tolerant,
    /// Only an input that the judge could give.
    Strict,
}

impl Problem {
    /// Reads an input of this problem, and returns one level for each board in it.
    ///
    /// The text may be as untidy as pasted text often is, and a title or a code fence around it is
    /// skipped. A board only has to be a valid level. It may be larger than the statement allows,
    /// or break its other promises. To refuse such inputs, use [`Problem::read_strict`].
    ///
    /// If the problem asks for the fewest climbs, each level gets exactly that many climbs. Finding
    /// that number takes a search. Like [`solve`](crate::solve()), the search may use 2 GiB of
    /// memory and cannot be cancelled. To control it, use [`Problem::read_watched`].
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
        // The most common input is one clean board that needs no search.
        let mut rest = text.as_bytes();
        if !self.input.has_cases()
            && !self.asks_for_climbs()
            && let Some(level) = self.take_clean(&mut rest)
            && rest.is_empty()
            && self.check_no_row_is_a_word(Span::whole(text)).is_ok()
        {
            return Ok(vec![level]);
        }

        let (levels, _notes) = self.read_with_notes(text)?;
        Ok(levels)
    }

    /// Like [`Problem::read`], but also returns a note for each part of the text that was skipped
    /// or that looks doubtful.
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
        self.read_within_default_budget(text, Strictness::Tolerant)
    }

    /// Like [`Problem::read`], but accepts only an input that the judge could give.
    ///
    /// The boards must have the sizes that the statement allows, and must keep its other promises.
    /// The text must be laid out exactly as [`Problem::write`] lays it out, including the final
    /// line feed. The arguments of a function may also have their names, and any spacing.
    ///
    /// ```
    /// let keys = talchul::Problem::named("keys").unwrap();
    /// assert!(keys.read_strict("1 2\n01\n").is_ok());
    /// assert!(keys.read_strict("1 2\n01").is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// If the judge could not give this text as an input.
    pub fn read_strict(&self, text: &str) -> Result<Vec<Level>, ReadError> {
        let (levels, _notes) = self.read_within_default_budget(text, Strictness::Strict)?;
        Ok(levels)
    }

    /// Like [`Problem::read_with_notes`], but within the memory budget of `solver`, and it can be
    /// cancelled. If `strict` is true, it accepts only what [`Problem::read_strict`] accepts.
    ///
    /// Reading needs a search in two cases: to count the fewest climbs, if the problem asks for
    /// them, and to check a promise that a board can be won, if the reading is strict. During a
    /// search, `watch` is called every few milliseconds. It can return [`ControlFlow::Break`] to
    /// cancel.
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
    /// If the text is not an input of this problem, if the budget runs out, or if `watch` cancels
    /// a search.
    pub fn read_watched(
        &self,
        text: &str,
        strict: bool,
        solver: &mut Solver,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(Vec<Level>, Vec<Note>), InputError> {
        let mut budget = SearchBudget::within(solver.spare_memory(), &mut watch);
        self.read_all(text, strict, &mut budget)
            .map_err(|failure| failure.into_input_error(text))
    }

    fn read_within_default_budget(
        &self,
        text: &str,
        strictness: Strictness,
    ) -> Result<(Vec<Level>, Vec<Note>), ReadError> {
        let is_strict = strictness == Strictness::Strict;
        let mut never_cancel = |_| ControlFlow::Continue(());
        let mut budget = SearchBudget::within(DEFAULT_MAX_MEMORY, &mut never_cancel);
        self.read_all(text, is_strict, &mut budget)
            .map_err(|failure| failure.into_read_error(text))
    }

    fn read_all(
        &self,
        text: &str,
        is_strict: bool,
        budget: &mut SearchBudget<'_>,
    ) -> Result<(Vec<Level>, Vec<Note>), ReadFailure> {
        let mut notes = Notes::new();
        let mut boards = self.boards(text, is_strict, &mut notes)?;

        let mut levels = Vec::new();
        while let Some(level) = boards.next(text, budget, &mut notes)? {
            levels.push(level);
        }
        Ok((levels, Note::all(notes, text)))
    }
}
