//! The state of one build, and the steps that the builds of all languages share.
//!
//! Every build works on a UTF-8 copy of the source in a scratch folder, which is a temporary folder
//! for this one program. The user's own files are only read.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use talchul_judge::{Hint, Limits, Run, Termination};

use super::languages::Standard;
use super::own_files::OwnFiles;
use super::source::{LARGEST_SOURCE, read_source, text_for_copy, write_source};
use crate::system::{decode, entries_in};
use crate::toolchain::tools::Tool;
use crate::toolchain::{CommandLine, FoundTool, Sandbox};

/// The settings of a build.
#[derive(Clone, Copy)]
pub struct BuildOptions<'a> {
    /// The limits that the program will run under. They decide the size of its stack and heap.
    pub limits: Limits,
    /// The standard of C or C++ that the user has asked for.
    pub standard: Option<Standard>,
    /// Whether to define the symbol `BOJ` for the program, as the online judge Baekjoon does.
    pub is_for_baekjoon: bool,
    /// The only files that the program may be built from. With `None`, it may use any file beside
    /// its source.
    pub own_files: Option<&'a OwnFiles>,
    /// The sandbox that confines the program and its compiler, if they are to be confined.
    pub sandbox: Option<&'a Arc<Sandbox>>,
    /// A callback that is called every few milliseconds while a tool runs. If it returns true, the
    /// tool is killed.
    pub is_cancelled: &'a dyn Fn() -> bool,
}

/// A build in progress. Each language adds its own methods to this type.
pub(super) struct Build<'a> {
    /// The text of the main source file.
    pub(super) source: &'a str,
    /// The file name of the source's copy in the scratch folder.
    pub(super) copy_name: &'a str,
    /// The absolute path of the main source file. The other files that it uses are beside it.
    pub(super) original: &'a Path,
    /// Further files to give to the compiler, relative to the scratch folder.
    pub(super) extra_units: &'a [String],
    /// The scratch folder.
    pub(super) scratch: &'a Path,
    pub(super) options: BuildOptions<'a>,
}

/// The result of a successful build: the commands that start the program in each mode.
pub(super) struct Runnable {
    /// The command for a cold run, which starts a new process for one input.
    pub(super) cold: CommandLine,
    /// The command for warm runs. It starts a server, which is a process that runs the program many
    /// times. It is `None` if the language has no such server.
    pub(super) warm: Option<CommandLine>,
    /// The build with sanitizers, if the language has one.
    pub(super) sanitized: Option<SanitizedBuild>,
    /// What the user should know about how the program had to be built.
    pub(super) hints: Vec<Hint>,
}

/// A second build of the program, with sanitizers. It is compiled only when the judge asks for it.
pub(super) struct SanitizedBuild {
    /// The command that compiles this build.
    pub(super) compile: CommandLine,
    /// The command that runs this build.
    pub(super) start: CommandLine,
}

impl Runnable {
    /// A program that has only the `cold` command.
    pub(super) fn new(cold: CommandLine) -> Self {
        Self {
            cold,
            warm: None,
            sanitized: None,
            hints: Vec::new(),
        }
    }

    /// Adds a hint, unless it is there already.
    pub(super) fn add_hint(&mut self, hint: Hint) {
        if !self.hints.contains(&hint) {
            self.hints.push(hint);
        }
    }

    /// Applies `change` to every command that starts the program.
    pub(super) fn map_commands(self, change: impl Fn(CommandLine) -> CommandLine) -> Self {
        Self {
            cold: change(self.cold),
            warm: self.warm.map(&change),
            sanitized: self.sanitized.map(|build| SanitizedBuild {
                compile: build.compile,
                start: change(build.start),
            }),
            hints: self.hints,
        }
    }
}

/// The compiler has rejected the source. Unlike other errors, this is a verdict on the program.
#[derive(Debug, thiserror::Error)]
#[error("{output}")]
pub(super) struct CompileError {
    /// What the compiler printed.
    pub(super) output: String,
    /// Whether the compiler was killed for exceeding a limit. Then it is useless to try other
    /// flags.
    pub(super) was_stopped: bool,
}

impl Build<'_> {
    /// Finds a compiler or an interpreter that works.
    pub(super) fn find(&self, tool: &Tool) -> Result<FoundTool> {
        match self.options.sandbox {
            Some(sandbox) => sandbox.find(tool, self.options.is_cancelled),
            None => tool.find(|probe| self.run(probe)),
        }
    }

    /// Runs a tool in the scratch folder.
    pub(super) fn run(&self, command: &CommandLine) -> Result<Run> {
        let confinement = self.options.sandbox.map(|sandbox| &sandbox.confinement);
        command.run_tool(self.scratch, confinement, self.options.is_cancelled)
    }

    /// Whether a tool starts, and exits with code 0.
    pub(super) fn succeeds(&self, command: &CommandLine) -> bool {
        self.run(command)
            .is_ok_and(|run| run.termination == Termination::Exit(0))
    }

    /// Runs a compiler. If it rejects the source, the error is a [`CompileError`].
    pub(super) fn compile(&self, command: &CommandLine) -> Result<()> {
        let verdict = self.try_compile(command)?;
        Ok(verdict?)
    }

    /// Runs a compiler, for a caller that will try something else if the source is rejected.
    ///
    /// The outer error means that the compiler could not be run. The inner error means that the
    /// compiler rejected the source.
    pub(super) fn try_compile(&self, command: &CommandLine) -> Result<Result<(), CompileError>> {
        let run = self.run(command)?;
        if run.termination == Termination::Exit(0) {
            return Ok(Ok(()));
        }
        let rejection = match why_stopped(run.termination) {
            Some(reason) => CompileError {
                output: format!("The compiler was stopped: {reason}.\n{}", run.stderr),
                was_stopped: true,
            },
            None => CompileError {
                output: decode(run.stdout) + &run.stderr,
                was_stopped: false,
            },
        };
        Ok(Err(rejection))
    }

    /// The path for an executable in the scratch folder. It ends in `.exe` on Windows.
    pub(super) fn executable(&self, name: &str) -> PathBuf {
        self.scratch
            .join(format!("{name}{}", env::consts::EXE_SUFFIX))
    }

    /// Writes a file in the scratch folder, and returns its path.
    pub(super) fn save(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.scratch.join(name);
        write_source(&path, text)?;
        Ok(path)
    }

    /// Copies into the scratch folder the siblings that the source uses, directly or through
    /// another sibling. A sibling is a file in the same folder as the source. Returns the names of
    /// the copies.
    ///
    /// Only files with one of the `extensions` are considered. `uses(text, stem)` must say whether
    /// a source `text` uses the file whose name without the extension is `stem`.
    pub(super) fn copy_siblings(
        &self,
        extensions: &[&str],
        uses: impl Fn(&str, &str) -> bool,
    ) -> Result<Vec<String>> {
        let mut candidates = self.sibling_names();
        let mut unscanned_texts = vec![self.source.to_owned()];
        let mut copied = Vec::new();

        while let Some(text) = unscanned_texts.pop() {
            let is_used = |name: &mut String| match name.rsplit_once('.') {
                Some((stem, extension)) => extensions.contains(&extension) && uses(&text, stem),
                None => false,
            };
            for name in candidates.extract_if(.., is_used) {
                let path = self.original.with_file_name(&name);
                let is_source = path
                    .metadata()
                    .is_ok_and(|file| file.is_file() && file.len() <= LARGEST_SOURCE);
                if !is_source {
                    continue;
                }
                let sibling_text = text_for_copy(&path, &read_source(&path)?);
                self.save(&name, &sibling_text)?;
                unscanned_texts.push(sibling_text);
                copied.push(name);
            }
        }
        Ok(copied)
    }

    /// The names of the other files in the source's folder. A file that has the name of the
    /// source's copy is left out, since it would overwrite that copy.
    fn sibling_names(&self) -> Vec<String> {
        let Some(folder) = self.original.parent() else {
            return Vec::new();
        };
        entries_in(folder)
            .filter(|entry| entry.path() != self.original)
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|name| name != self.copy_name)
            .collect()
    }
}

/// Explains why a compiler was killed, or returns `None` if it did not exceed a limit.
fn why_stopped(termination: Termination) -> Option<&'static str> {
    match termination {
        Termination::OutOfWallTime => {
            Some("it was waiting, as it does for an included file that is a pipe or a device")
        }
        Termination::OutOfTime => Some("it took too long"),
        Termination::OutOfMemory => Some("it took too much memory"),
        Termination::OutOfOutput => Some("it printed too much"),
        _ => None,
    }
}
