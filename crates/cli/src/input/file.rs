//! Reads the levels of one file.
//!
//! A file holds one level, or JSON Lines, or a problem's input in the format of an online judge.
//! Such an input may contain several boards, which are called cases. JSON Lines are handed out as
//! they arrive, and a bad line does not affect the other lines. A problem's input is first checked
//! from start to end, so that a bad input gets no answers at all. Its cases are then read a second
//! time, one by one, so that only one of them is in memory as a level.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use talchul_core::level::Level;
use talchul_core::level::text::{Contents, Notes, line_ends};
use talchul_core::load;
use talchul_core::problem::{Boards, Problem, ReadFailure, SearchBudget};

use super::reader::TextReader;
use super::{LevelBatch, LevelFlags, LoadedLevel, display_name, suggest};
use crate::diagnostics::{self, BadText};

/// A file whose levels are being handed out.
pub(super) struct OpenFile {
    origin: FileOrigin,
    remaining: Remaining,
    /// Whether the file is one of several, or is in a folder that the user named.
    pub(super) is_among_several_files: bool,
}

/// The name of a file, and the flags that say how to read it.
struct FileOrigin {
    source: Arc<str>,
    flags: LevelFlags,
}

/// The part of a file that has not been handed out yet.
enum Remaining {
    /// The file's only level or its error, until that is taken.
    Single(Option<LoadedLevel>),
    JsonLines(TextReader),
    Cases(RemainingCases),
}

/// The rest of a problem's input that has been read through once and found valid.
struct RemainingCases {
    /// The whole input.
    text: String,
    /// The reader's position in `text`.
    boards: Boards<'static>,
    /// The number of cases that have been handed out.
    taken: usize,
}

/// What parsing the whole text of a file has found.
enum ParsedFile {
    Single(LoadedLevel),
    JsonLines(TextReader),
    /// A valid input with cases. The reader is at the first case.
    Cases(Boards<'static>),
}

impl OpenFile {
    /// Opens a file. If that fails, the error takes the place of the file's levels.
    pub(super) fn open(path: &Path, flags: LevelFlags) -> Self {
        let origin = FileOrigin::new(path, flags);
        match origin.read(path) {
            Ok(remaining) => Self {
                origin,
                remaining,
                is_among_several_files: false,
            },
            Err(error) => Self::failed(path, flags, error),
        }
    }

    /// Creates a file that hands out nothing but `error`.
    pub(super) fn failed(path: &Path, flags: LevelFlags, error: anyhow::Error) -> Self {
        let origin = FileOrigin::new(path, flags);
        let loaded = LoadedLevel::new(&origin.source, Err(error));
        Self {
            origin,
            remaining: Remaining::Single(Some(loaded)),
            is_among_several_files: false,
        }
    }

    /// Returns whether more of the file is known to be ready. This never waits.
    pub(super) fn has_more(&self) -> bool {
        match &self.remaining {
            Remaining::Single(loaded) => loaded.is_some(),
            Remaining::JsonLines(reader) => reader.has_more(),
            Remaining::Cases(cases) => cases.boards.has_more(),
        }
    }

    /// Takes the next level, or about `target_bytes` of lines if the file is JSON Lines.
    pub(super) fn next_batch(&mut self, target_bytes: usize) -> Option<LevelBatch> {
        match &mut self.remaining {
            Remaining::Single(loaded) => {
                let mut loaded = loaded.take()?;
                loaded.is_among_several_files = self.is_among_several_files;
                Some(LevelBatch::single(loaded))
            }
            Remaining::JsonLines(reader) => self.origin.next_lines(reader, target_bytes),
            Remaining::Cases(cases) => self.origin.next_case(cases),
        }
    }
}

impl FileOrigin {
    fn new(path: &Path, flags: LevelFlags) -> Self {
        Self {
            source: path.to_string_lossy().into(),
            flags,
        }
    }

    /// Returns the name that messages use for the file.
    fn name(&self) -> &str {
        display_name(&self.source)
    }

    /// Reads the whole file, or only its beginning if that shows it to be JSON Lines.
    fn read(&self, path: &Path) -> Result<Remaining> {
        let limit = self.flags.size_limit();
        let unreadable = |error| limit.explain(&self.source, &error);
        let mut reader = TextReader::open(path).map_err(unreadable)?;

        // If `{` is one of the user's symbols, the whole text is needed to distinguish a map from
        // JSON.
        let is_brace_a_symbol = self.flags.legend.is_some_and(|legend| legend.uses('{'));
        let may_be_json_lines = self.flags.problem.is_none() && !is_brace_a_symbol;
        if may_be_json_lines && reader.detect_json_lines(limit).map_err(unreadable)? {
            return Ok(Remaining::JsonLines(reader));
        }

        let text = reader.read_all(limit).map_err(unreadable)?;
        let mut notes = Notes::new();
        let parsed = match self.flags.escape() {
            Some(problem) => self.parse_problem_input(problem, &text, &mut notes),
            None => self.parse_level_file(&text, &mut notes),
        };
        diagnostics::print_notes(notes, &text, self.name(), 1);

        match parsed {
            Ok(ParsedFile::Single(loaded)) => Ok(Remaining::Single(Some(loaded))),
            Ok(ParsedFile::JsonLines(reader)) => Ok(Remaining::JsonLines(reader)),
            Ok(ParsedFile::Cases(boards)) => Ok(Remaining::Cases(RemainingCases {
                text,
                boards,
                taken: 0,
            })),
            Err(failure) => Err(self.explain(failure, self.name(), &text)),
        }
    }

    /// Parses a file in one of talchul's own formats.
    fn parse_level_file(&self, text: &str, notes: &mut Notes) -> Result<ParsedFile, ReadFailure> {
        match load::read_file(text, self.flags.overrides(), notes)? {
            Contents::One(entry) => {
                let mut loaded = LoadedLevel::new(&self.source, Ok(entry.level));
                loaded.route = entry.route;
                Ok(ParsedFile::Single(loaded))
            }
            Contents::Lines(range) => {
                let lines_before = line_ends(&text.as_bytes()[..range.start]).count();
                let lines = Cursor::new(text[range].to_owned());
                let reader = TextReader::new(lines, lines_before + 1);
                Ok(ParsedFile::JsonLines(reader))
            }
        }
    }

    /// Checks a problem's input from start to end. If the format has a single board, this returns
    /// its level. Otherwise it returns a reader at the first case.
    fn parse_problem_input(
        &self,
        problem: &'static Problem,
        text: &str,
        notes: &mut Notes,
    ) -> Result<ParsedFile, ReadFailure> {
        let at_start = problem.boards(text, self.flags.strict, notes)?;
        let has_cases = problem.input.has_cases();
        // Reading some boards requires running the solver. For cases, that search can wait for the
        // second reading, because it can reject a board only with `--strict`.
        let can_search_wait = has_cases && !self.flags.strict;

        let mut boards = at_start.clone();
        let mut only_level = None;
        loop {
            let level = if can_search_wait {
                boards.next_without_search(text, notes)?
            } else {
                self.next_board(&mut boards, text, notes)?
            };
            let Some(level) = level else {
                break;
            };
            if !has_cases {
                only_level = Some(level);
            }
        }

        Ok(match only_level {
            Some(level) => ParsedFile::Single(LoadedLevel::new(&self.source, Ok(level))),
            None => ParsedFile::Cases(at_start),
        })
    }

    /// Reads the next board of a problem's input. If that requires a search, the search stays
    /// within the budget.
    fn next_board(
        &self,
        boards: &mut Boards<'_>,
        text: &str,
        notes: &mut Notes,
    ) -> Result<Option<Level>, ReadFailure> {
        let budget = self.flags.budget.unwrap_or_default();
        // Most boards need no search, so the clock is started only when a search reports progress.
        let mut watch = None;
        let mut check = |_| {
            let watch = watch.get_or_insert_with(|| budget.watch());
            watch.check_with(|| "reading".into())
        };
        let mut search_budget =
            SearchBudget::within(budget.memory_left_beside(text.len()), &mut check);
        boards.next(text, &mut search_budget, notes)
    }

    /// Takes about `target_bytes` of JSON Lines, or the error for a line that cannot be read.
    fn next_lines(&self, reader: &mut TextReader, target_bytes: usize) -> Option<LevelBatch> {
        let limit = self.flags.size_limit();
        match reader.next_lines(target_bytes, limit) {
            Ok(lines) if lines.bytes.is_empty() => None,
            Ok(lines) => {
                let overrides = self.flags.overrides();
                Some(LevelBatch::json_lines(&self.source, lines, overrides))
            }
            Err(error) => {
                let line = reader.line_number();
                let error = limit.explain(&format!("{}:{line}", self.name()), &error);
                let mut loaded = LoadedLevel::new(&self.source, Err(error));
                loaded.line = Some(line);
                Some(LevelBatch::single(loaded))
            }
        }
    }

    /// Takes the next case of a problem's input.
    fn next_case(&self, cases: &mut RemainingCases) -> Option<LevelBatch> {
        let number = cases.taken + 1;
        // The first reading has shown the notes already.
        let mut ignored_notes = Notes::new();
        let level = match self.next_board(&mut cases.boards, &cases.text, &mut ignored_notes) {
            Ok(None) => return None,
            Ok(Some(level)) => Ok(level),
            Err(failure) => {
                let place = format!("{}, case {number}", self.name());
                Err(self.explain(failure, &place, &cases.text))
            }
        };
        cases.taken = number;

        let mut loaded = LoadedLevel::new(&self.source, level);
        loaded.case = Some(number);
        Some(LevelBatch::case(loaded, cases.text.len()))
    }

    /// Turns a failure to read the file's `text` into an error for the user. `place` names the part
    /// of the file that was being read.
    fn explain(&self, failure: ReadFailure, place: &str, text: &str) -> anyhow::Error {
        match failure {
            ReadFailure::GaveUp { shortage, .. } => {
                let budget = self.flags.budget.unwrap_or_default();
                budget.gave_up_on(place, shortage)
            }
            ReadFailure::Fault(fault) => {
                let error = BadText::new(self.name(), fault.locate(text));
                error.with_hint(self.hint(text)).into()
            }
        }
    }

    /// Suggests another way to read a rejected `text`, unless the user has defined its symbols with
    /// `--legend`.
    fn hint(&self, text: &str) -> Option<String> {
        if self.flags.legend.is_some() {
            return None;
        }
        suggest::legend_flag(&self.source, text)
            .or_else(|| suggest::other_reading(&self.source, text, self.flags.escape()))
    }
}
