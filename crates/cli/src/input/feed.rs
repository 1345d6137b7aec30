//! The levels of several files in order, handed out in batches.

use std::collections::VecDeque;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::source::{Limit, Source};
use super::{LevelFlags, Loaded, folder, name_of, suggest};
use crate::budget::Budget;
use crate::diagnostics::{self, BadText};
use crate::host::decode;
use talchul_core::Level;
use talchul_core::level::text::{Contents, Notes, Overrides, Span, line_ends};
use talchul_core::load;
use talchul_core::problem::{Boards, Search, Unread};

pub(crate) struct Feed {
    flags: LevelFlags,
    /// The files to come, each with why it cannot be read if it is a folder.
    paths: std::vec::IntoIter<(PathBuf, Result<()>)>,
    has_several_files: bool,
    /// What has been looked at, and not yet handed out.
    peeked: VecDeque<Loaded>,
    source: Arc<str>,
    open: Open,
}

/// What is left of the file that is being read.
enum Open {
    Nothing,
    One(Loaded),
    Lines(Source),
    /// An input that has been read through once, and found valid.
    Cases {
        text: String,
        boards: Boards<'static>,
        taken: usize,
    },
}

impl Feed {
    /// Reads standard input if there are no `files`.
    pub(crate) fn new(flags: LevelFlags, files: &[PathBuf]) -> Self {
        let (mut paths, mut has_several_files) = (Vec::new(), files.len() > 1);
        for path in files {
            if path.as_os_str() == "-" || !path.is_dir() {
                paths.push((path.clone(), Ok(())));
                continue;
            }
            has_several_files = true;
            match folder::files_in(path, flags.problem.is_some()) {
                Ok(files) => paths.extend(files.into_iter().map(|file| (file, Ok(())))),
                Err(error) => paths.push((path.clone(), Err(error))),
            }
        }
        paths.extend(files.is_empty().then(|| ("-".into(), Ok(()))));
        let (paths, peeked) = (paths.into_iter(), VecDeque::new());
        Self {
            flags,
            paths,
            has_several_files,
            peeked,
            source: "".into(),
            open: Open::Nothing,
        }
    }

    /// The files that have not been opened yet.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.paths.as_slice().iter().map(|(path, _)| &**path)
    }

    /// The first level, if there are more or it is in a folder. This may wait for a second.
    pub(crate) fn peek_of_several(&mut self) -> Option<&Loaded> {
        let wanted = if self.has_several_files { 1 } else { 2 };
        while self.peeked.len() < wanted {
            let batch = self.read_batch(0)?;
            self.peeked.extend(batch);
        }
        self.peeked.front()
    }

    /// Whether more levels are known to be there, with no waiting for them.
    pub(crate) fn has_more(&self) -> bool {
        self.paths.len() + self.peeked.len() > 0
            || match &self.open {
                Open::Lines(lines) => lines.has_more,
                Open::Cases { boards, .. } => boards.has_more(),
                Open::One(_) | Open::Nothing => false,
            }
    }

    /// The next level, or the next `target` bytes or so of JSON Lines.
    pub(crate) fn next_batch(&mut self, target: usize) -> Option<Batch> {
        match self.peeked.pop_front() {
            Some(loaded) => Some(Batch::one(loaded, 0)),
            None => self.read_batch(target),
        }
    }

    fn read_batch(&mut self, target: usize) -> Option<Batch> {
        let limit = Limit(self.flags.budget);
        loop {
            match &mut self.open {
                Open::Nothing => {
                    let (path, listed) = self.paths.next()?;
                    self.source = path.to_string_lossy().into();
                    let failed = |error| Open::One(Loaded::new(&self.source, Err(error)));
                    self.open = listed
                        .and_then(|()| self.read(&path, limit))
                        .unwrap_or_else(failed);
                    continue;
                }
                Open::Lines(lines) => match lines.next_lines(target, limit) {
                    Ok((_, text)) if text.is_empty() => {}
                    Ok((number, text)) => {
                        // Its own copy of the name, so that threads do not share a counter.
                        let (source, overrides) = ((*self.source).into(), self.flags.overrides());
                        return Some(Batch::Lines {
                            source,
                            overrides,
                            text,
                            offset: 0,
                            number,
                        });
                    }
                    Err(error) => {
                        let error = limit
                            .explain(&format!("{}:{}", name_of(&self.source), lines.line), &error);
                        let line = Some(lines.line);
                        return Some(Batch::one(
                            Loaded {
                                line,
                                ..Loaded::new(&self.source, Err(error))
                            },
                            0,
                        ));
                    }
                },
                Open::Cases {
                    text,
                    boards,
                    taken,
                } => {
                    let level = match next_board(boards, text, self.flags.budget, &mut Notes::new())
                    {
                        Ok(level) => level.map(Ok),
                        Err(unread) => {
                            let name = format!("{}, case {}", name_of(&self.source), *taken + 1);
                            Some(Err(self.flags.explain(unread, &self.source, &name, text)))
                        }
                    };
                    if let Some(level) = level {
                        *taken += 1;
                        let loaded = Loaded {
                            case: Some(*taken),
                            ..Loaded::new(&self.source, level)
                        };
                        return Some(Batch::one(loaded, text.len()));
                    }
                }
                Open::One(_) => {}
            }
            if let Open::One(loaded) = std::mem::replace(&mut self.open, Open::Nothing) {
                return Some(Batch::one(
                    Loaded {
                        has_siblings: self.has_several_files,
                        ..loaded
                    },
                    0,
                ));
            }
        }
    }

    fn read(&self, path: &Path, limit: Limit) -> Result<Open> {
        let unreadable = |error| limit.explain(&self.source, &error);
        let mut source = Source::open(path).map_err(unreadable)?;
        // If `{` is one of the user's symbols, only the whole text tells a map from JSON Lines.
        let may_be_lines = self.flags.problem.is_none()
            && self.flags.legend.is_none_or(|legend| !legend.uses('{'));
        if may_be_lines && source.is_json_lines(limit).map_err(unreadable)? {
            return Ok(Open::Lines(source));
        }
        let text = source.read_all(limit).map_err(unreadable)?;
        let (name, mut notes) = (name_of(&self.source), Notes::new());
        let parsed = self.parse(&text, &mut notes);
        diagnostics::notes(notes, &text, name, 1);
        match parsed {
            Ok(Open::Cases { boards, taken, .. }) => Ok(Open::Cases {
                text,
                boards,
                taken,
            }),
            Ok(open) => Ok(open),
            Err(unread) => Err(self.flags.explain(unread, &self.source, name, &text)),
        }
    }

    /// Cases come back without their text, which the caller owns.
    fn parse(&self, text: &str, notes: &mut Notes) -> Result<Open, Unread> {
        let Some(problem) = self.flags.problem else {
            return Ok(
                match load::read_file(text, self.flags.overrides(), notes)? {
                    Contents::One(entry) => Open::One(Loaded {
                        route: entry.route,
                        ..Loaded::new(&self.source, Ok(entry.level))
                    }),
                    Contents::Lines(range) => {
                        let first = line_ends(&text.as_bytes()[..range.start]).count() + 1;
                        let lines = Cursor::new(text[range].to_owned());
                        Open::Lines(Source::new(lines, first))
                    }
                },
            );
        };
        let boards = problem.boards(text, self.flags.strict, notes)?;
        let has_cases = problem.input.has_cases();
        let mut rest = boards.clone();
        let mut only = None;
        loop {
            // Cases are read again one by one, and only a strict search can find fault with them.
            let level = if has_cases && !self.flags.strict {
                rest.next_unsearched(text, notes)?
            } else {
                next_board(&mut rest, text, self.flags.budget, notes)?
            };
            match level {
                None => break,
                Some(_) if has_cases => {}
                Some(level) => only = Some(level),
            }
        }
        Ok(match only {
            Some(level) => Open::One(Loaded::new(&self.source, Ok(level))),
            None => Open::Cases {
                text: String::new(),
                boards,
                taken: 0,
            },
        })
    }
}

/// The next board of a problem's input. Any search that it takes keeps to the `budget`.
fn next_board(
    boards: &mut Boards<'_>,
    text: &str,
    budget: Option<Budget>,
    notes: &mut Notes,
) -> Result<Option<Level>, Unread> {
    let budget = budget.unwrap_or_default();
    // Most boards take no search, and so never read the clock.
    let mut watch = None;
    let mut check = |_| {
        watch
            .get_or_insert_with(|| budget.watch())
            .check_with(|| "reading".into())
    };
    boards.next(
        text,
        &mut Search::within(budget.left_beside(text.len()), &mut check),
        notes,
    )
}

impl LevelFlags {
    /// The error for the `text` of a `source`. `what` is the part of it that was being read.
    fn explain(self, unread: Unread, source: &str, what: &str, text: &str) -> anyhow::Error {
        let fault = match unread {
            Unread::Fault(fault) => fault,
            Unread::GaveUp { shortage, .. } => {
                return self.budget.unwrap_or_default().gave_up_on(what, shortage);
            }
        };
        let mut hint = None;
        if self.legend.is_none() {
            hint = suggest::legend(source, text)
                .or_else(|| suggest::other_reading(source, text, self.problem));
        }
        BadText {
            name: name_of(source).into(),
            error: fault.locate(text),
            hint,
        }
        .into()
    }
}

/// Some levels in a row. Lines are read as they are asked for, on the thread that asks.
pub(crate) enum Batch {
    One {
        loaded: Option<Box<Loaded>>,
        bytes: usize,
    },
    Lines {
        source: Arc<str>,
        overrides: Overrides<'static>,
        text: Vec<u8>,
        offset: usize,
        number: usize,
    },
}

impl Batch {
    fn one(loaded: Loaded, text: usize) -> Self {
        let cells = loaded
            .level
            .as_ref()
            .map_or(0, |level| level.rows() * level.cols());
        Self::One {
            loaded: Some(loaded.into()),
            bytes: text + cells,
        }
    }

    /// About the memory that it keeps in use, with the level that is being worked on.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::One { bytes, .. } => *bytes,
            Self::Lines { text, .. } => 2 * text.len(),
        }
    }
}

impl Iterator for Batch {
    type Item = Loaded;

    fn next(&mut self) -> Option<Loaded> {
        let Self::Lines {
            source,
            overrides,
            text,
            offset,
            number,
        } = self
        else {
            let Self::One { loaded, .. } = self else {
                return None;
            };
            return loaded.take().map(|loaded| *loaded);
        };
        while let rest @ [_, ..] = &text[*offset..] {
            let line = &rest[..line_ends(rest).next().unwrap_or(rest.len())];
            (*offset, *number) = (*offset + line.len(), *number + 1);
            let line = decode(line.into());
            if let Some(loaded) = read_line(&line, source, *number - 1, *overrides) {
                return Some(loaded);
            }
        }
        None
    }
}

/// None for a blank line.
fn read_line(
    line: &str,
    source: &Arc<str>,
    number: usize,
    overrides: Overrides<'_>,
) -> Option<Loaded> {
    let object = Some(Span::whole(line).trim()).filter(|object| !object.text.is_empty())?;
    let (name, mut notes) = (name_of(source), Notes::new());
    let (level, route) = match load::read_line(object, overrides, &mut notes) {
        Ok(entry) => (Ok(entry.level), entry.route),
        Err(fault) => {
            let error = fault.locate(line).counted_from(number);
            (
                Err(BadText {
                    name: name.into(),
                    error,
                    hint: None,
                }
                .into()),
                None,
            )
        }
    };
    diagnostics::notes(notes, line, name, number);
    Some(Loaded {
        line: Some(number),
        route,
        ..Loaded::new(source, level)
    })
}
