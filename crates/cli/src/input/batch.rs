//! A batch of consecutive levels, which one thread takes at once from the [`Feed`](super::Feed),
//! the source of all input levels.
//!
//! A batch of JSON Lines holds only bytes. Each line is parsed when its level is asked for, so the
//! parsing is spread over the threads, and none of it happens while the feed is locked.

use std::sync::Arc;

use talchul_core::level::text::{Notes, Overrides, Span, line_ends};
use talchul_core::load;

use super::reader::RawLines;
use super::{LoadedLevel, display_name};
use crate::diagnostics::{self, BadText};
use crate::host::decode;

/// An iterator over some consecutive levels of one file.
pub(crate) enum LevelBatch {
    Single {
        /// The level, until it is taken.
        loaded: Option<Box<LoadedLevel>>,
        /// The value of [`LevelBatch::bytes`].
        bytes: usize,
    },
    JsonLines(UnparsedLines),
}

impl LevelBatch {
    /// Creates a batch of one level.
    pub(super) fn single(loaded: LoadedLevel) -> Self {
        Self::case(loaded, 0)
    }

    /// Creates a batch of one case (one board) of a problem's input. `text_bytes` is the length of
    /// the whole input, which stays in memory.
    pub(super) fn case(loaded: LoadedLevel, text_bytes: usize) -> Self {
        let cells = match &loaded.level {
            Ok(level) => level.rows() * level.cols(),
            Err(_) => 0,
        };
        Self::Single {
            loaded: Some(Box::new(loaded)),
            bytes: text_bytes + cells,
        }
    }

    /// Creates a batch of the levels on some `lines` of the file `source`.
    pub(super) fn json_lines(source: &str, lines: RawLines, overrides: Overrides<'static>) -> Self {
        Self::JsonLines(UnparsedLines {
            // Each batch gets its own copy, so that threads do not share a reference count.
            source: source.into(),
            overrides,
            bytes: lines.bytes,
            offset: 0,
            line_number: lines.first_number,
        })
    }

    /// Estimates the memory that the batch keeps in use, including the level being worked on.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Single { bytes, .. } => *bytes,
            // A level takes about as much memory as its text.
            Self::JsonLines(lines) => 2 * lines.bytes.len(),
        }
    }
}

impl Iterator for LevelBatch {
    type Item = LoadedLevel;

    fn next(&mut self) -> Option<LoadedLevel> {
        match self {
            Self::Single { loaded, .. } => loaded.take().map(|boxed| *boxed),
            Self::JsonLines(lines) => lines.next_level(),
        }
    }
}

/// Whole lines of a JSON Lines file, and a position in them.
pub(crate) struct UnparsedLines {
    source: Arc<str>,
    overrides: Overrides<'static>,
    bytes: Vec<u8>,
    /// The index in `bytes` at which the next line starts.
    offset: usize,
    /// The number of that line in its file.
    line_number: usize,
}

impl UnparsedLines {
    /// Parses the next line that is not blank.
    fn next_level(&mut self) -> Option<LoadedLevel> {
        while self.offset < self.bytes.len() {
            let rest = &self.bytes[self.offset..];
            let line_len = line_ends(rest).next().unwrap_or(rest.len());
            let line = decode(rest[..line_len].to_vec());
            let number = self.line_number;
            self.offset += line_len;
            self.line_number += 1;

            if let Some(loaded) = self.parse_line(&line, number) {
                return Some(loaded);
            }
        }
        None
    }

    /// Parses the line with this `number`, and prints the parser's notes about it. Returns `None`
    /// for a blank line.
    fn parse_line(&self, line: &str, number: usize) -> Option<LoadedLevel> {
        let object = Span::whole(line).trim();
        if object.text.is_empty() {
            return None;
        }

        let name = display_name(&self.source);
        let mut notes = Notes::new();
        let (level, route) = match load::read_line(object, self.overrides, &mut notes) {
            Ok(entry) => (Ok(entry.level), entry.route),
            Err(fault) => {
                let error = fault.locate(line).counted_from(number);
                (Err(BadText::new(name, error).into()), None)
            }
        };
        diagnostics::print_notes(notes, line, name, number);

        Some(LoadedLevel {
            line: Some(number),
            route,
            ..LoadedLevel::new(&self.source, level)
        })
    }
}
