//! A program that is ready to run, in each mode.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::build::Built;
use super::command_line::CommandLine;
use super::function::VALUE_FILE;
use super::sandbox::Sandbox;
use crate::process::{self, Launch, Server};
use crate::system::decode;
use crate::system::lock;
use talchul_judge::{Hint, Mode, OUTPUT_LIMIT, Request, Run, Termination, Usage};

/// What messages call the copy of the source and its folder, and what the user calls them.
pub(super) struct FileNames(pub(super) Vec<(String, String)>);

impl FileNames {
    pub(super) fn restore(&self, message: String) -> String {
        self.0
            .iter()
            .fold(message, |text, (copy, own)| text.replace(copy, own))
    }
}

/// Its processes end and its files go when it is dropped.
pub struct Program {
    built: Built,
    names: FileNames,
    is_function: bool,
    /// Whether the build with sanitizers worked, once it has been tried.
    is_sanitized: Mutex<Option<bool>>,
    idle: Mutex<Vec<(Server, Desk)>>,
    scratch: TempDir,
    sandbox: Option<Arc<Sandbox>>,
}

/// A folder with the `input` of a run, and the working folder.
struct Desk(TempDir);

impl Desk {
    fn new(scratch: &TempDir) -> io::Result<Self> {
        let desk = Self(tempfile::tempdir_in(scratch)?);
        fs::create_dir(desk.work()).map(|()| desk)
    }

    fn work(&self) -> PathBuf {
        self.0.path().join("work")
    }

    /// Standard input is a file, as on a judge: it can be mapped, reopened or left unread.
    fn lay(&self, request: &Request) -> io::Result<PathBuf> {
        if let Some(copy) = request.copy_to.as_ref().map(|name| self.work().join(name)) {
            fs::create_dir_all(copy.parent().unwrap_or(Path::new(".")))?;
            fs::write(copy, &request.input)?;
        }
        let input = self.0.path().join("input");
        fs::write(&input, &request.input).map(|()| input)
    }
}

const CANNOT_WRITE: &str = "cannot write a temporary file";

impl Program {
    pub(super) fn new(
        built: Built,
        names: FileNames,
        is_function: bool,
        scratch: TempDir,
        sandbox: Option<Arc<Sandbox>>,
    ) -> Self {
        Self {
            built,
            names,
            is_function,
            is_sanitized: Mutex::default(),
            idle: Mutex::default(),
            scratch,
            sandbox,
        }
    }

    /// What building it has shown.
    pub fn hints(&self) -> &[Hint] {
        &self.built.hints
    }

    pub fn offers(&self, mode: Mode) -> bool {
        match mode {
            Mode::Cold => true,
            Mode::Warm => self.built.warm.is_some(),
            Mode::Sanitized => self.built.sanitized.is_some(),
        }
    }

    pub fn run(&self, request: &Request, cancelled: &dyn Fn() -> bool) -> Result<Run> {
        match (request.mode, &self.built.warm, &self.built.sanitized) {
            (Mode::Warm, Some(line), _) => self.run_warm(line, request, cancelled),
            (Mode::Sanitized, _, Some([build, line])) => {
                if self.sanitize(build, cancelled) {
                    return self.run_cold(line, request, cancelled);
                }
                Ok(Run {
                    termination: Termination::Cancelled,
                    usage: Usage::default(),
                    stdout: Vec::new(),
                    stderr: String::new(),
                })
            }
            _ => self.run_cold(&self.built.cold, request, cancelled),
        }
    }

    /// Makes the build with sanitizers if that is still to do, and tells whether there is one.
    fn sanitize(&self, build: &CommandLine, cancelled: &dyn Fn() -> bool) -> bool {
        let mut is_built = lock(&self.is_sanitized);
        if is_built.is_none() {
            let confinement = self.sandbox.as_ref().map(|sandbox| &sandbox.confinement);
            let compiled = build.run_tool(self.scratch.path(), confinement, cancelled);
            let ending = compiled.ok().map(|run| run.termination);
            *is_built = (ending != Some(Termination::Cancelled))
                .then_some(ending == Some(Termination::Exit(0)));
        }
        *is_built == Some(true)
    }

    /// If it is confined, a run can read what was built, and write only on its own desk.
    fn launch(&self, line: &CommandLine, desk: &Desk) -> Result<Launch> {
        let mut command = line.command(&desk.work());
        let Some(sandbox) = &self.sandbox else {
            return Ok(Launch {
                command,
                restriction: None,
            });
        };
        let restriction =
            sandbox
                .confinement
                .restrict(&mut command, self.scratch.path(), desk.0.path())?;
        Ok(Launch {
            command,
            restriction: Some(restriction),
        })
    }

    fn run_cold(
        &self,
        line: &CommandLine,
        request: &Request,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Run> {
        let desk = Desk::new(&self.scratch).context(CANNOT_WRITE)?;
        let mut launch = self.launch(line, &desk)?;
        launch.command.stdin(
            desk.lay(request)
                .and_then(File::open)
                .context(CANNOT_WRITE)?,
        );
        let run = process::run(launch, request.limits, request.limits.wall(), cancelled);
        Ok(self.tidy(run.with_context(|| line.cannot_start())?, &desk))
    }

    fn run_warm(
        &self,
        line: &CommandLine,
        request: &Request,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Run> {
        let idle = lock(&self.idle).pop();
        let (server, desk) = if let Some(idle) = idle {
            idle
        } else {
            let desk = Desk::new(&self.scratch).context(CANNOT_WRITE)?;
            let server = Server::start(self.launch(line, &desk)?, request.limits, cancelled);
            (server.with_context(|| line.cannot_start())?, desk)
        };
        desk.lay(request).context(CANNOT_WRITE)?;
        let (run, server) = server.run(desk.0.path(), request.limits, cancelled);
        let run = self.tidy(run, &desk);
        lock(&self.idle).extend(server.map(|server| (server, desk)));
        Ok(run)
    }

    /// Puts a function's value in place of what it printed, and the user's names in place of ours.
    fn tidy(&self, mut run: Run, desk: &Desk) -> Run {
        if self.is_function {
            let file = desk.work().join(VALUE_FILE);
            let value = read_value(&file).unwrap_or_default();
            let _ = fs::remove_file(file);
            run.stderr
                .insert_str(0, &decode(std::mem::replace(&mut run.stdout, value)));
        }
        Run {
            stderr: self.names.restore(run.stderr),
            ..run
        }
    }
}

/// The program can make this file as large as it likes, so only its start is read.
fn read_value(file: &Path) -> io::Result<Vec<u8>> {
    let mut value = Vec::new();
    File::open(file)?
        .take(OUTPUT_LIMIT as u64)
        .read_to_end(&mut value)?;
    Ok(value)
}
