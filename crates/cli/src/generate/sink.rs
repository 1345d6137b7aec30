//! Where generated levels go, and in which format.

use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::host::files::{self, Existing};
use crate::host::print;
use crate::host::shell::quote;
use talchul_core::{Goal, Level, Problem};

pub(super) struct Sink<'a> {
    problem: Option<&'static Problem>,
    count: usize,
    json: bool,
    folder: Option<(&'a Path, Existing)>,
    made: usize,
    unprinted: String,
    /// Boards that wait to be printed as one input with several cases.
    cases: Vec<Level>,
}

impl<'a> Sink<'a> {
    /// Fails now if a file could not be written later.
    pub(super) fn open(
        problem: Option<&'static Problem>,
        count: usize,
        json: bool,
        folder: Option<(&'a Path, Existing)>,
    ) -> Result<Self> {
        // A TOML file holds one level, so a program that reads several gets JSON Lines.
        let is_stream =
            count > 1 && problem.is_none() && folder.is_none() && !stdout().is_terminal();
        let (json, unprinted, cases) = (json || is_stream, String::new(), Vec::new());
        let sink = Self {
            problem,
            count,
            json,
            folder,
            made: 0,
            unprinted,
            cases,
        };
        if let Some((folder, existing)) = folder {
            let is_file_name = ["toml", "json", "jsonl", "in", "txt"]
                .iter()
                .any(|end| folder.extension() == Some(end.as_ref()));
            let name = quote(folder.as_os_str());
            ensure!(
                !is_file_name || folder.is_dir(),
                "-o names a folder; for one file, write > {name}"
            );
            files::create_folder(folder)?;
            (1..=count.min(1 << 20))
                .try_for_each(|n| files::check_writable(&sink.path(folder, n), existing))?;
        }
        Ok(sink)
    }

    fn path(&self, folder: &Path, number: usize) -> PathBuf {
        let (stem, extension) = self
            .problem
            .map_or(("level", "toml"), |problem| (problem.name(), "in"));
        let digits = self.count.to_string().len().max(3);
        folder.join(format!("{stem}-{number:0digits$}.{extension}"))
    }

    fn format(&self, levels: &[Level]) -> Result<String> {
        match self.problem {
            Some(problem) => Ok(problem.write(levels)?),
            None => Ok(levels.iter().map(Level::to_toml).collect()),
        }
    }

    pub(super) fn put(&mut self, level: Level) -> Result<()> {
        self.made += 1;
        if let Some((folder, existing)) = self.folder {
            let text = self.format(std::slice::from_ref(&level))?;
            files::write(&self.path(folder, self.made), text, existing)?;
        }
        if self.json {
            let line = match self
                .problem
                .filter(|_| level.settings().goal == Goal::Flood)
            {
                // No level file has this goal.
                Some(problem) => {
                    let meta: serde_json::Value =
                        serde_json::from_str(level.meta().unwrap_or("null"))?;
                    let input = problem.write(&[level])?;
                    serde_json::json!({ "problem": problem.name(), "input": input, "meta": meta })
                        .to_string()
                }
                None => level.to_json(),
            };
            self.unprinted.extend([&line, "\n"]);
        } else if self.folder.is_none() {
            self.cases.push(level);
            let per_input = match self.problem.filter(|problem| problem.input.has_cases()) {
                Some(problem) => problem.promises.most_cases(),
                None => Some(1),
            };
            if Some(self.cases.len()) == per_input {
                self.end_input()?;
            }
        }
        if self.unprinted.len() < 1 << 16 {
            Ok(())
        } else {
            self.flush()
        }
    }

    fn end_input(&mut self) -> Result<()> {
        let gap = if self.made > self.cases.len() {
            "\n"
        } else {
            ""
        };
        let text = self.format(&self.cases)?;
        self.unprinted.extend([gap, &text]);
        self.cases.clear();
        Ok(())
    }

    /// How many levels wait for the end of their input.
    pub(super) fn held(&self) -> usize {
        self.cases.len()
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        if !self.unprinted.is_empty() {
            print::styled(std::mem::take(&mut self.unprinted))?;
        }
        Ok(())
    }

    /// Prints what is left, and returns how many levels there were.
    pub(super) fn close(mut self) -> Result<usize> {
        if !self.cases.is_empty() {
            self.end_input()?;
        }
        self.flush()?;
        if let Some((folder, _)) = self.folder.filter(|_| self.made > 0) {
            let [first, last] = [1, self.made].map(|n| self.path(folder, n).display().to_string());
            let files = if self.made == 1 {
                first
            } else {
                format!("{first} to {last}")
            };
            print::note(format_args!("wrote {files}"));
        }
        Ok(self.made)
    }
}
