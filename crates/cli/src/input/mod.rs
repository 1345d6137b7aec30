//! Loading levels from files or standard input, no more of them at a time than are being used.

mod feed;
mod flags;
mod folder;
mod problem;
mod source;
mod suggest;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

pub(super) use feed::{Batch, Feed};
pub(super) use flags::LevelFlags;
pub(super) use problem::{Named, NamedParser, ProblemParser};
pub(super) use source::{name_of, read_text};

use talchul_core::Level;
use talchul_report::text::safe;

/// One level of an input, or why there is none in its place.
#[derive(Debug)]
pub(super) struct Loaded {
    /// The file's name, or `-` for standard input.
    pub(super) source: Arc<str>,
    /// Which line of JSON Lines it stands on.
    pub(super) line: Option<usize>,
    /// Which of a judge input's several cases it is, from 1.
    pub(super) case: Option<usize>,
    /// Whether its file is one of several, or is in a folder that was named.
    pub(super) has_siblings: bool,
    pub(super) level: Result<Level>,
    /// The JSON of its `route` field.
    pub(super) route: Option<Box<str>>,
}

impl Loaded {
    fn new(source: &Arc<str>, level: Result<Level>) -> Self {
        Self {
            source: source.clone(),
            line: None,
            case: None,
            has_siblings: false,
            level,
            route: None,
        }
    }

    /// `level`, under the name of its file if it has no title and the file to itself.
    pub(super) fn titled(&self, level: Level) -> Level {
        let has_own_file = &*self.source != "-" && self.line.or(self.case).is_none();
        match Path::new(&*self.source).file_stem() {
            Some(name) if has_own_file && level.title().is_none() => {
                level.with_title(name.to_string_lossy())
            }
            _ => level,
        }
    }

    /// Where it comes from, for a person.
    pub(super) fn label(&self) -> String {
        self.label_as(name_of(&self.source))
    }

    /// The same, with another `name` for its file.
    pub(super) fn label_as(&self, name: &str) -> String {
        let name = safe(name);
        match (self.line, self.case) {
            (Some(line), _) => format!("{name}:{line}"),
            (_, Some(case)) => format!("{name}, case {case}"),
            _ => name.into(),
        }
    }
}

/// For other fronts: the text of a file, or of each level file in a folder, with its path.
///
/// # Errors
///
/// If one cannot be read.
pub fn level_texts(path: &Path) -> Result<Vec<(PathBuf, String)>> {
    let files = if path.is_dir() {
        folder::files_in(path, false)?
    } else {
        vec![path.into()]
    };
    let read = |file: PathBuf| {
        let text =
            source::Source::open(&file).and_then(|source| source.read_all(source::Limit(None)));
        let text =
            text.map_err(|error| source::Limit(None).explain(&file.to_string_lossy(), &error))?;
        Ok((file, text))
    };
    files.into_iter().map(read).collect()
}

impl LevelFlags {
    /// Every level of every file in order, or of standard input if there is no file.
    pub(super) fn load_all(self, files: &[PathBuf]) -> impl Iterator<Item = Loaded> + use<> {
        let mut feed = Feed::new(self, files);
        std::iter::from_fn(move || feed.next_batch(0)).flatten()
    }

    /// The only level of a file, or of standard input.
    pub(super) fn load_one(self, file: Option<&Path>) -> Result<Level> {
        let mut all = self.load_all(file.map(Path::to_owned).as_slice());
        let level = all.next().context("the input holds no level")?.level?;
        if let Some(second) = all.next() {
            bail!(
                "{}: a second level, but this command takes one",
                second.label()
            );
        }
        Ok(level)
    }
}
