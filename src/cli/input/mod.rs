//! Loading levels from files or standard input.

mod flags;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

pub(super) use flags::{LevelFlags, ProblemParser};

use crate::Level;

/// One level of an input, or why there is none in its place.
#[derive(Debug)]
pub(super) struct Loaded {
    /// The file's name, or `-` for standard input.
    pub(super) source: std::sync::Arc<str>,
    /// Which line of JSON Lines it stands on.
    pub(super) line: Option<usize>,
    /// Which of a judge input's several cases it is, from 1.
    pub(super) case: Option<usize>,
    pub(super) level: Result<Level>,
}

impl Loaded {
    /// Where it comes from, for a person.
    pub(super) fn label(&self) -> String {
        let name = if &*self.source == "-" { "<stdin>" } else { &self.source };
        let name = crate::host::terminal::safe(name);
        match (self.line, self.case) {
            (Some(line), _) => format!("{name}:{line}"),
            (_, Some(case)) => format!("{name}, case {case}"),
            _ => name.into(),
        }
    }
}

impl LevelFlags {
    /// Every level of every file in order, or of standard input if there is no file.
    pub(super) fn load_all(self, files: &[PathBuf]) -> impl Iterator<Item = Loaded> {
        let stdin = files.is_empty().then_some(Path::new("-"));
        files.iter().map(PathBuf::as_path).chain(stdin).flat_map(move |path| {
            let levels = match self.read(path) {
                Ok(levels) => levels.into_iter().map(Ok).collect(),
                Err(error) => vec![Err(error)],
            };
            let source = path.to_string_lossy();
            levels.into_iter().map(move |level| Loaded {
                source: source.as_ref().into(),
                line: None,
                case: None,
                level,
            })
        })
    }

    /// The only level of a file, or of standard input.
    pub(super) fn load_one(self, file: Option<&Path>) -> Result<Level> {
        let files = Vec::from_iter(file.map(Path::to_owned));
        let mut all = self.load_all(&files);
        let level = all.next().context("the input holds no level")?.level?;
        if let Some(second) = all.next() {
            bail!("{}: a second level, but this command takes one", second.label());
        }
        Ok(level)
    }

    fn read(self, path: &Path) -> Result<Vec<Level>> {
        let text = if path == Path::new("-") {
            std::io::read_to_string(std::io::stdin())
        } else {
            std::fs::read_to_string(path)
        };
        let text = text.with_context(|| format!("cannot read {}", path.display()))?;
        Ok(match self.problem {
            Some(problem) if self.strict => problem.read_strict(&text)?,
            Some(problem) => problem.read(&text)?,
            None => vec![Level::from_map(&text, self.apply(crate::Settings::default()))?],
        })
    }
}
