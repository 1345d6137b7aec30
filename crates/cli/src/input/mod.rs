//! Loads levels from files, from folders or from standard input.
//!
//! An input may hold millions of levels, so it is read only as fast as its levels are used. A
//! [`Feed`] goes through the files in order. The module `file` finds out what each file holds, and
//! `reader` reads its bytes. The levels come out in a [`LevelBatch`], each as a [`LoadedLevel`].
//! A level that cannot be read is handed out too, as an error, so that the levels after it still
//! get their answers.

mod batch;
mod feed;
mod file;
mod flags;
mod folder;
mod grids;
mod problem;
mod reader;
mod size_limit;
mod suggest;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use talchul_core::level::Level;
use talchul_report::text::safe;

use crate::budget::BudgetFlags;
use size_limit::SizeLimit;

pub(crate) use batch::LevelBatch;
pub(crate) use feed::{Feed, UnopenedFile};
pub(crate) use flags::LevelFlags;
pub(crate) use folder::FileKind;
pub(crate) use problem::{
    EscapeParser, NamedProblem, NamedProblemParser, ProblemParser, no_routes,
};

/// The file name that stands for standard input.
pub(crate) const STDIN: &str = "-";

/// One level of an input, or the reason why it could not be read, and the place that it comes from.
#[derive(Debug)]
pub(crate) struct LoadedLevel {
    /// The name of the level's file, or [`STDIN`].
    pub(crate) source: Arc<str>,
    /// The number of the level's line, if the file is JSON Lines.
    pub(crate) line: Option<usize>,
    /// The number of the level's case, counted from 1, if the file is a problem's input that can
    /// hold several boards (cases).
    pub(crate) case: Option<usize>,
    /// Whether the level is a whole file, and the command was given several paths or a folder.
    pub(crate) is_among_several_files: bool,
    pub(crate) level: Result<Level>,
    /// The level's `route` field as JSON text, if it has that field.
    pub(crate) route: Option<Box<str>>,
}

impl LoadedLevel {
    fn new(source: &Arc<str>, level: Result<Level>) -> Self {
        Self {
            source: source.clone(),
            line: None,
            case: None,
            is_among_several_files: false,
            level,
            route: None,
        }
    }

    /// Returns whether the level is one line or one case of its file, and not the whole file.
    pub(crate) fn is_part_of_file(&self) -> bool {
        self.line.is_some() || self.case.is_some()
    }

    /// Gives `level` the name of its file as a title, if it has no title and is the whole file.
    pub(crate) fn with_default_title(&self, level: Level) -> Level {
        if level.title().is_some() || self.is_part_of_file() || &*self.source == STDIN {
            return level;
        }
        match Path::new(&*self.source).file_stem() {
            Some(name) => level.with_title(name.to_string_lossy()),
            None => level,
        }
    }

    /// Says where the level comes from, as in `pack.jsonl:3` or `input.txt, case 2`.
    pub(crate) fn label(&self) -> String {
        self.label_as(display_name(&self.source))
    }

    /// Works like [`Self::label`], but calls the file `file_name`.
    pub(crate) fn label_as(&self, file_name: &str) -> String {
        let file_name = safe(file_name);
        match (self.line, self.case) {
            (Some(line), _) => format!("{file_name}:{line}"),
            (None, Some(case)) => format!("{file_name}, case {case}"),
            (None, None) => file_name.into(),
        }
    }
}

/// Returns the name that messages use for a file, or for standard input.
pub(crate) fn display_name(source: &str) -> &str {
    if source == STDIN { "<stdin>" } else { source }
}

/// Reads the whole text of a file, or of standard input if `path` is [`STDIN`].
pub(crate) fn read_text(path: &Path, budget: BudgetFlags) -> Result<String> {
    reader::read_file(path, SizeLimit::new(Some(budget)))
}

/// Returns the path and the text of a file, or of each level file in a folder.
///
/// The Python package calls this, so that it reads files and folders as the command line does.
///
/// # Errors
///
/// Fails if a file cannot be read, or if the folder holds no level.
pub fn level_texts(path: &Path) -> Result<Vec<(PathBuf, String)>> {
    let files = if path.is_dir() {
        folder::files_in(path, FileKind::Level)?
    } else {
        vec![path.into()]
    };

    let mut texts = Vec::new();
    for file in files {
        let text = reader::read_file(&file, SizeLimit::NO_BUDGET)?;
        texts.push((file, text));
    }
    Ok(texts)
}

impl LevelFlags {
    /// Loads the levels of `files` one at a time. With no files, it reads standard input.
    pub(crate) fn load_all(self, files: &[PathBuf]) -> impl Iterator<Item = LoadedLevel> + use<> {
        let mut feed = Feed::new(self, files);
        std::iter::from_fn(move || feed.next_batch(feed::SMALLEST_BATCH)).flatten()
    }

    /// Loads the only level of a file, or of standard input. A second level is an error.
    pub(crate) fn load_one(self, file: Option<&Path>) -> Result<Level> {
        let file = file.map(Path::to_owned);
        let mut levels = self.load_all(file.as_slice());

        let first = levels.next().context("the input holds no level")?;
        let level = first.level?;
        if let Some(second) = levels.next() {
            let place = second.label();
            bail!("{place}: a second level, but this command takes one");
        }
        Ok(level)
    }
}
