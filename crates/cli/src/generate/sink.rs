//! Prints generated levels, or writes them to files, in the format that the flags ask for.

use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use talchul_core::level::{Goal, Level};
use talchul_core::problem::Problem;

use super::has_extension;
use crate::host::files::{self, Existing};
use crate::host::print;
use crate::host::shell::quote;

/// Text is printed at the latest when this many bytes have been collected.
const MAX_UNPRINTED: usize = 64 << 10;
/// At most this many files are checked in advance, so that a huge `--count` still starts.
const MAX_CHECKED_FILES: usize = 1 << 20;

/// Where the generated levels go, and in which format.
#[derive(Clone, Copy)]
pub(super) struct Destination<'a> {
    /// If this is set, levels are written as inputs of this problem.
    pub(super) problem: Option<&'static Problem>,
    /// The number of levels that the user asked for.
    pub(super) count: usize,
    /// Whether the user asked for JSON Lines on standard output.
    pub(super) wants_json: bool,
    pub(super) folder: Option<Folder<'a>>,
}

/// A folder that gets one file for each level.
#[derive(Clone, Copy)]
pub(super) struct Folder<'a> {
    pub(super) path: &'a Path,
    /// What to do about a file that is already there.
    pub(super) existing: Existing,
}

impl Destination<'_> {
    fn prints_json(self) -> bool {
        // A TOML file holds only one level, so a program that reads several gets JSON Lines.
        let pipes_several_levels = self.count > 1
            && self.problem.is_none()
            && self.folder.is_none()
            && !stdout().is_terminal();
        self.wants_json || pipes_several_levels
    }

    /// Creates the folder, and checks that the file for each level can be written.
    fn prepare(self, folder: Folder<'_>) -> Result<()> {
        let looks_like_a_file = has_extension(folder.path, &["toml", "json", "jsonl", "in", "txt"]);
        ensure!(
            !looks_like_a_file || folder.path.is_dir(),
            "-o names a folder; for one file, write > {}",
            quote(folder.path.as_os_str())
        );

        files::create_folder(folder.path)?;
        for number in 1..=self.count.min(MAX_CHECKED_FILES) {
            files::check_writable(&self.file_path(folder, number), folder.existing)?;
        }
        Ok(())
    }

    /// Returns the path for the level with this number, such as `level-001.toml` in the folder.
    fn file_path(self, folder: Folder<'_>, number: usize) -> PathBuf {
        let digits = self.count.to_string().len().max(3);
        let name = match self.problem {
            Some(problem) => format!("{}-{number:0digits$}.in", problem.name()),
            None => format!("level-{number:0digits$}.toml"),
        };
        folder.path.join(name)
    }

    /// Returns the most levels that one printed input can hold, or `None` if there is no limit.
    fn levels_per_input(self) -> Option<usize> {
        match self.problem {
            Some(problem) if problem.input.has_cases() => problem.promises.most_cases(),
            _ => Some(1),
        }
    }

    /// Formats levels as one input of the problem, or else as TOML.
    fn text_of(self, levels: &[Level]) -> Result<String> {
        match self.problem {
            Some(problem) => Ok(problem.write(levels)?),
            None => Ok(levels.iter().map(Level::to_toml).collect()),
        }
    }

    /// Formats a level as one line of JSON, without the line end.
    fn json_of(self, level: Level) -> Result<String> {
        match self.problem {
            // A flood (a board with no hero) cannot be written as a level, so the line holds the
            // problem's input instead.
            Some(problem) if level.settings().goal == Goal::Flood => {
                let meta: serde_json::Value = serde_json::from_str(level.meta().unwrap_or("null"))?;
                let input = problem.write(&[level])?;
                let record =
                    serde_json::json!({ "problem": problem.name(), "input": input, "meta": meta });
                Ok(record.to_string())
            }
            _ => Ok(level.to_json()),
        }
    }
}

/// A writer that takes the generated levels one by one, and sends them to their [`Destination`].
pub(super) struct Sink<'a> {
    destination: Destination<'a>,
    prints_json: bool,
    /// The number of levels that have been put in.
    levels_made: usize,
    /// Text that is waiting to be printed.
    unprinted: String,
    /// Levels that are waiting to be printed together, as the cases of one input.
    cases: Vec<Level>,
}

impl<'a> Sink<'a> {
    /// Opens a sink. This checks the output files first, so that an unwritable file is reported
    /// before any level is made.
    pub(super) fn open(destination: Destination<'a>) -> Result<Self> {
        if let Some(folder) = destination.folder {
            destination.prepare(folder)?;
        }
        Ok(Self {
            destination,
            prints_json: destination.prints_json(),
            levels_made: 0,
            unprinted: String::new(),
            cases: Vec::new(),
        })
    }

    /// Takes the next level. Its file is written at once, but printing may wait for
    /// [`Self::flush`].
    pub(super) fn put(&mut self, level: Level) -> Result<()> {
        let destination = self.destination;
        self.levels_made += 1;

        if let Some(folder) = destination.folder {
            let path = destination.file_path(folder, self.levels_made);
            let text = destination.text_of(std::slice::from_ref(&level))?;
            files::write(&path, text, folder.existing)?;
        }

        if self.prints_json {
            self.unprinted.push_str(&destination.json_of(level)?);
            self.unprinted.push('\n');
        } else if destination.folder.is_none() {
            self.cases.push(level);
            if Some(self.cases.len()) == destination.levels_per_input() {
                self.end_input()?;
            }
        }

        if self.unprinted.len() >= MAX_UNPRINTED {
            self.flush()?;
        }
        Ok(())
    }

    /// Formats the waiting cases as one input. A blank line separates it from the previous input.
    fn end_input(&mut self) -> Result<()> {
        let text = self.destination.text_of(&self.cases)?;
        let is_first_input = self.levels_made == self.cases.len();
        if !is_first_input {
            self.unprinted.push('\n');
        }
        self.unprinted.push_str(&text);
        self.cases.clear();
        Ok(())
    }

    /// Returns how many levels are kept in memory until their input is complete.
    pub(super) fn levels_held(&self) -> usize {
        self.cases.len()
    }

    /// Prints the text that is waiting.
    pub(super) fn flush(&mut self) -> Result<()> {
        if !self.unprinted.is_empty() {
            print::styled(std::mem::take(&mut self.unprinted))?;
        }
        Ok(())
    }

    /// Prints all that is left, says which files were written, and returns the number of levels.
    pub(super) fn close(mut self) -> Result<usize> {
        if !self.cases.is_empty() {
            self.end_input()?;
        }
        self.flush()?;

        if let Some(folder) = self.destination.folder {
            let first = self.destination.file_path(folder, 1);
            let last = self.destination.file_path(folder, self.levels_made);
            let first = first.display();
            match self.levels_made {
                0 => {}
                1 => print::note(format_args!("wrote {first}")),
                _ => print::note(format_args!("wrote {first} to {}", last.display())),
            }
        }
        Ok(self.levels_made)
    }
}
