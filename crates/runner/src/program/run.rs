//! Runs a built program on one input, in each of the judge's modes.
//!
//! A cold run starts a new process, as an online judge does. A warm run uses a server, which is an
//! interpreter or a JVM that stays alive between runs. Servers are started on demand and kept for
//! later runs. A sanitized run is a cold run of a second build that detects undefined behaviour.
//! That build is compiled when it is first needed.

use std::fs::{self, File};
use std::io::{self, Read};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use talchul_judge::{Hint, Mode, OUTPUT_LIMIT, Request, Run, Termination, Usage};
use tempfile::TempDir;

use super::build::{Runnable, SanitizedBuild};
use super::file_names::FileNames;
use super::function::VALUE_FILE;
use crate::confine::Confinement;
use crate::process::{self, INPUT_FILE, Launch, Server};
use crate::system::{decode, lock};
use crate::toolchain::{CommandLine, Sandbox};

const CANNOT_WRITE: &str = "cannot write a temporary file";

/// A program that is ready to run. Dropping it ends its processes and removes its files.
pub struct Program {
    runnable: Runnable,
    /// The user's own file names, to put back into the program's messages.
    names: FileNames,
    answer_from: AnswerFrom,
    sanitized_state: Mutex<SanitizedState>,
    /// The servers that are not making a run at the moment. This field comes before `scratch`, so
    /// that the servers are stopped before their files are removed.
    idle_servers: Mutex<Vec<IdleServer>>,
    /// The temporary folder in which the program was built.
    scratch: TempDir,
    sandbox: Option<Arc<Sandbox>>,
}

/// Where a program puts its answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AnswerFrom {
    /// A whole program prints its answer.
    Stdout,
    /// The solution is a function. Our code that calls it, the harness, writes the returned values
    /// to [`VALUE_FILE`].
    ValueFile,
}

/// Whether the build with sanitizers has been compiled.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SanitizedState {
    NotTried,
    Ready,
    Failed,
}

/// A server that waits for a run, with the folder that it works in.
struct IdleServer {
    server: Server,
    folder: RunFolder,
}

impl Program {
    pub(super) fn new(
        runnable: Runnable,
        names: FileNames,
        answer_from: AnswerFrom,
        scratch: TempDir,
        sandbox: Option<Arc<Sandbox>>,
    ) -> Self {
        Self {
            runnable,
            names,
            answer_from,
            sanitized_state: Mutex::new(SanitizedState::NotTried),
            idle_servers: Mutex::default(),
            scratch,
            sandbox,
        }
    }

    /// What the user should know about how the program had to be built.
    pub fn hints(&self) -> &[Hint] {
        &self.runnable.hints
    }

    /// Whether the program can be run in this mode.
    pub(crate) fn offers(&self, mode: Mode) -> bool {
        match mode {
            Mode::Cold => true,
            Mode::Warm => self.runnable.warm.is_some(),
            Mode::Sanitized => self.runnable.sanitized.is_some(),
        }
    }

    /// Makes one run, and blocks until it has ended. A mode that is not offered gives a cold run.
    pub(crate) fn run(&self, request: &Request, is_cancelled: &dyn Fn() -> bool) -> Result<Run> {
        match (request.mode, &self.runnable.warm, &self.runnable.sanitized) {
            (Mode::Warm, Some(server), _) => self.run_warm(server, request, is_cancelled),
            (Mode::Sanitized, _, Some(build)) => self.run_sanitized(build, request, is_cancelled),
            _ => self.run_cold(&self.runnable.cold, request, is_cancelled),
        }
    }

    fn run_cold(
        &self,
        command: &CommandLine,
        request: &Request,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Run> {
        let folder = RunFolder::new(&self.scratch).context(CANNOT_WRITE)?;
        let mut launch = self.launch(command, &folder)?;
        let input_path = folder.write_input(request).context(CANNOT_WRITE)?;
        launch
            .command
            .stdin(File::open(input_path).context(CANNOT_WRITE)?);

        let run = process::run(launch, request.limits, request.limits.wall(), is_cancelled)
            .with_context(|| command.cannot_start_message())?;
        Ok(self.postprocess(run, &folder))
    }

    fn run_warm(
        &self,
        command: &CommandLine,
        request: &Request,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Run> {
        // This is a statement of its own, so that the lock is not held while a server starts.
        let idle = lock(&self.idle_servers).pop();
        let IdleServer { server, folder } = match idle {
            Some(idle) => idle,
            None => self.start_server(command, request, is_cancelled)?,
        };

        folder.write_input(request).context(CANNOT_WRITE)?;
        let (run, surviving_server) = server.run(folder.path(), request.limits, is_cancelled);
        let run = self.postprocess(run, &folder);

        if let Some(server) = surviving_server {
            lock(&self.idle_servers).push(IdleServer { server, folder });
        }
        Ok(run)
    }

    fn start_server(
        &self,
        command: &CommandLine,
        request: &Request,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<IdleServer> {
        let folder = RunFolder::new(&self.scratch).context(CANNOT_WRITE)?;
        let launch = self.launch(command, &folder)?;
        let server = Server::start(launch, request.limits, is_cancelled)
            .with_context(|| command.cannot_start_message())?;
        Ok(IdleServer { server, folder })
    }

    /// Runs the build with sanitizers. If that build cannot be made, the run counts as cancelled.
    fn run_sanitized(
        &self,
        build: &SanitizedBuild,
        request: &Request,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Run> {
        if self.compile_sanitized_once(build, is_cancelled) == SanitizedState::Ready {
            return self.run_cold(&build.start, request, is_cancelled);
        }
        Ok(Run {
            termination: Termination::Cancelled,
            usage: Usage::default(),
            stdout: Vec::new(),
            stderr: String::new(),
        })
    }

    /// Compiles the build with sanitizers, unless that has been tried already.
    fn compile_sanitized_once(
        &self,
        build: &SanitizedBuild,
        is_cancelled: &dyn Fn() -> bool,
    ) -> SanitizedState {
        // The lock is held throughout, so that other runs wait instead of compiling too.
        let mut state = lock(&self.sanitized_state);
        if *state == SanitizedState::NotTried {
            let scratch = self.scratch.path();
            let compiled = build
                .compile
                .run_tool(scratch, self.confinement(), is_cancelled);
            *state = match compiled.map(|run| run.termination) {
                Ok(Termination::Exit(0)) => SanitizedState::Ready,
                Ok(Termination::Cancelled) => SanitizedState::NotTried,
                _ => SanitizedState::Failed,
            };
        }
        *state
    }

    fn confinement(&self) -> Option<&Confinement> {
        self.sandbox.as_ref().map(|sandbox| &sandbox.confinement)
    }

    /// Prepares `command` to run in `folder`. A confined run can read everything that was built,
    /// but can write only in its own folder.
    fn launch(&self, command: &CommandLine, folder: &RunFolder) -> Result<Launch> {
        let mut command = command.to_command(&folder.working_folder());
        let restriction = match self.confinement() {
            Some(confinement) => {
                Some(confinement.restrict(&mut command, self.scratch.path(), folder.path())?)
            }
            None => None,
        };
        Ok(Launch {
            command,
            restriction,
        })
    }

    /// Converts the output of a finished run to the form that the judge expects.
    ///
    /// If the solution is a function, its returned values become the standard output, and whatever
    /// the function printed goes to the front of standard error. Messages get the user's own file
    /// names.
    fn postprocess(&self, mut run: Run, folder: &RunFolder) -> Run {
        if self.answer_from == AnswerFrom::ValueFile {
            let value_file = folder.working_folder().join(VALUE_FILE);
            let values = read_values(&value_file).unwrap_or_default();
            // A server uses the same folder again, and must not find these values there.
            let _ = fs::remove_file(value_file);

            let printed = mem::replace(&mut run.stdout, values);
            run.stderr.insert_str(0, &decode(printed));
        }
        run.stderr = self.names.restore(run.stderr);
        run
    }
}

/// The temporary folder of one run, or of all the runs of one server.
///
/// It holds the file with the input, and a subfolder that is the program's working folder.
struct RunFolder {
    root: TempDir,
}

impl RunFolder {
    fn new(scratch: &TempDir) -> io::Result<Self> {
        let folder = Self {
            root: tempfile::tempdir_in(scratch)?,
        };
        fs::create_dir(folder.working_folder())?;
        Ok(folder)
    }

    fn path(&self) -> &Path {
        self.root.path()
    }

    fn working_folder(&self) -> PathBuf {
        self.path().join("work")
    }

    /// Writes the input of a run, and returns the path of the file that is to be standard input.
    ///
    /// Standard input is a file and not a pipe, as on an online judge. So a program can map the
    /// input into memory, open it again, or leave it unread.
    fn write_input(&self, request: &Request) -> io::Result<PathBuf> {
        // Some programs read their input from a named file instead of standard input.
        if let Some(name) = &request.copy_to {
            let copy = self.working_folder().join(name);
            if let Some(folder) = copy.parent() {
                fs::create_dir_all(folder)?;
            }
            fs::write(copy, &request.input)?;
        }

        let path = self.path().join(INPUT_FILE);
        fs::write(&path, &request.input)?;
        Ok(path)
    }
}

/// Reads the file of a function's returned values. Reading stops at the output limit, because the
/// program can make that file arbitrarily large.
fn read_values(path: &Path) -> io::Result<Vec<u8>> {
    let mut values = Vec::new();
    File::open(path)?
        .take(OUTPUT_LIMIT as u64)
        .read_to_end(&mut values)?;
    Ok(values)
}
