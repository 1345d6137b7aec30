//! A source file on its way to being a program: what the languages share, and the simple ones.
//!
//! Everything happens on a UTF-8 copy of the source in a scratch folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::command_line::CommandLine;
use super::own_files::OwnFiles;
use super::sandbox::Sandbox;
use super::source::as_utf8_file;
use super::tools::Tool;
use crate::system::decode;
use talchul_judge::{Hint, Language, Limits, Run, Termination};

/// Far more than any judge accepts, so a larger file is not a solution.
pub const LARGEST_SOURCE: u64 = 16 << 20;

/// A version of C or C++.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standard {
    pub(super) language: Language,
    /// Its last two digits.
    pub(super) year: u8,
}

/// What the user asks of a build.
#[derive(Clone, Copy)]
pub struct Wishes<'a> {
    pub limits: Limits,
    pub standard: Option<Standard>,
    /// Whether `BOJ` is defined.
    pub is_for_baekjoon: bool,
    /// The only files that it may be built from. Without them, any beside the source will do.
    pub own_files: Option<&'a OwnFiles>,
    /// What confines it and its compiler, if anything does.
    pub sandbox: Option<&'a Arc<Sandbox>>,
    pub cancelled: &'a dyn Fn() -> bool,
}

pub(super) struct Build<'a> {
    pub(super) source: &'a str,
    /// The name of its copy.
    pub(super) copy: &'a str,
    /// The user's file, for the others beside it.
    pub(super) path: &'a Path,
    /// Further files to compile with it, from `folder`.
    pub(super) helpers: &'a [String],
    pub(super) folder: &'a Path,
    pub(super) wishes: Wishes<'a>,
}

/// The ways to start a program.
pub(super) struct Built {
    pub(super) cold: CommandLine,
    /// Starts a server that runs it again and again.
    pub(super) warm: Option<CommandLine>,
    /// Builds it with sanitizers, and starts that build.
    pub(super) sanitized: Option<[CommandLine; 2]>,
    pub(super) hints: Vec<Hint>,
}

impl Built {
    pub(super) fn of(cold: CommandLine) -> Self {
        Self {
            cold,
            warm: None,
            sanitized: None,
            hints: Vec::new(),
        }
    }

    /// With each way to start it changed.
    pub(super) fn map(self, change: impl Fn(CommandLine) -> CommandLine) -> Self {
        let sanitized = self.sanitized.map(|[build, start]| [build, change(start)]);
        Self {
            cold: change(self.cold),
            warm: self.warm.map(&change),
            sanitized,
            ..self
        }
    }
}

/// The compiler's verdict on the source, and no fault of the judge's.
#[derive(Debug, thiserror::Error)]
#[error("{output}")]
pub(super) struct Refused {
    pub(super) output: String,
    /// Whether it passed a limit, so that trying again in another way is of no use.
    pub(super) was_stopped: bool,
}

impl Build<'_> {
    /// For a compiler that takes `-o`, and needs nothing else.
    pub(super) fn native(&self, compiler: CommandLine) -> Result<Built> {
        let program = self.executable("main");
        self.compile(&compiler.arg("-o").arg(&program).arg(self.copy))??;
        Ok(Built::of(CommandLine::new(program)))
    }

    pub(super) fn executable(&self, name: &str) -> PathBuf {
        self.folder
            .join(format!("{name}{}", std::env::consts::EXE_SUFFIX))
    }

    /// The first that works, with what it printed. A stub that only offers to install one does not.
    pub(super) fn find(&self, tool: &Tool) -> Result<(PathBuf, String)> {
        match self.wishes.sandbox {
            Some(sandbox) => sandbox.find(tool, self.wishes.cancelled),
            None => tool.find(|line| self.run(line)),
        }
    }

    pub(super) fn compile(&self, line: &CommandLine) -> Result<Result<(), Refused>> {
        let Run {
            termination,
            stdout,
            stderr,
            ..
        } = self.run(line)?;
        let why = match termination {
            Termination::Exit(0) => return Ok(Ok(())),
            Termination::OutOfWallTime => {
                "it was waiting, as it does for an included file that is a pipe or a device"
            }
            Termination::OutOfTime => "it took too long",
            Termination::OutOfMemory => "it took too much memory",
            Termination::OutOfOutput => "it printed too much",
            _ => {
                return Ok(Err(Refused {
                    output: decode(stdout) + &stderr,
                    was_stopped: false,
                }));
            }
        };
        Ok(Err(Refused {
            output: format!("The compiler was stopped: {why}.\n{stderr}"),
            was_stopped: true,
        }))
    }

    pub(super) fn run(&self, line: &CommandLine) -> Result<Run> {
        let confinement = self.wishes.sandbox.map(|sandbox| &sandbox.confinement);
        line.run_tool(self.folder, confinement, self.wishes.cancelled)
    }

    pub(super) fn save(&self, name: &str, source: &str) -> Result<PathBuf> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.folder))
            .and_then(|()| fs::write(&path, source))
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// Copies the files beside the source that it `uses`, and those that they do. Gives their names.
    /// `uses` is told a text, and a file's name without one of the `extensions`.
    pub(super) fn copy_siblings(
        &self,
        extensions: &[&str],
        uses: impl Fn(&str, &str) -> bool,
    ) -> Result<Vec<String>> {
        let entries = self
            .path
            .parent()
            .and_then(|folder| fs::read_dir(folder).ok())
            .into_iter()
            .flatten();
        let names = entries
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok());
        let is_other =
            |name: &String| name != self.copy && self.path.file_name() != Some(name.as_ref());
        let mut unused: Vec<_> = names.filter(is_other).collect();
        let mut texts = vec![self.source.to_owned()];
        let mut copied = Vec::new();
        while let Some(text) = texts.pop() {
            let is_used = |name: &mut String| {
                name.rsplit_once('.')
                    .is_some_and(|(stem, end)| extensions.contains(&end) && uses(&text, stem))
            };
            for name in unused.extract_if(.., is_used) {
                let path = self.path.with_file_name(&name);
                if path
                    .metadata()
                    .is_ok_and(|it| it.is_file() && it.len() <= LARGEST_SOURCE)
                {
                    let text = as_utf8_file(&path, &read_source(&path)?);
                    self.save(&name, &text)?;
                    texts.push(text);
                    copied.push(name);
                }
            }
        }
        Ok(copied)
    }
}

pub fn read_source(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(decode(bytes).trim_start_matches('\u{feff}').into())
}
