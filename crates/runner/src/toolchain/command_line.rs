//! A description of a command, which can be cloned, extended and started many times.
//!
//! The standard library's `Command` cannot be cloned, so a new `Command` is made from a
//! [`CommandLine`] for each start.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use talchul_judge::{Limits, Run};

use crate::confine::{Confinement, mark_executables};
use crate::process::{self, Launch};

/// The limits on a compiler or another tool. They only guard against a tool that never ends.
const TOOL_LIMITS: Limits = Limits {
    time: Duration::from_secs(180),
    memory: 4 << 30,
};

/// The time on the clock after which a tool is stopped if it is idle.
const TOOL_WALL_LIMIT: Duration = Duration::from_secs(40);

/// A program with its arguments, and the environment variables to set for it.
#[derive(Clone, Debug)]
pub(crate) struct CommandLine {
    program: OsString,
    args: Vec<OsString>,
    env: Vec<(&'static str, OsString)>,
}

impl CommandLine {
    pub(crate) fn new(program: impl Into<OsString>) -> Self {
        Self {
            program: program.into(),
            args: Vec::new(),
            env: Vec::new(),
        }
    }

    /// Adapts a command that the user has typed, so that it works from any folder.
    ///
    /// The program's path is made absolute, and so is each argument that names an existing file.
    pub(crate) fn from_user(program: &OsStr, args: &[OsString]) -> Result<Self> {
        let Ok(found) = which::which(program) else {
            let name = program.display();
            if Path::new(program).is_file() {
                bail!("cannot run {name}: write it as ./{name}, and make sure it is executable");
            }
            bail!("cannot find the command {name}");
        };

        let mut command = Self::new(path::absolute(found)?);
        for arg in args {
            command = match path::absolute(arg) {
                Ok(path) if path.exists() => command.arg(path),
                _ => command.arg(arg),
            };
        }

        // `java Main` looks for its class in the working folder, unless CLASSPATH names another.
        // The program will run in a temporary folder, so CLASSPATH must name the user's folder.
        // Python is told not to write `__pycache__` among the user's files.
        let current_folder = path::absolute(".")?;
        let class_path = env::var_os("CLASSPATH").unwrap_or(current_folder.into());
        Ok(command
            .env("CLASSPATH", class_path)
            .env("PYTHONDONTWRITEBYTECODE", "1"))
    }

    pub(crate) fn arg(mut self, arg: impl Into<OsString>) -> Self {
        self.args.push(arg.into());
        self
    }

    pub(crate) fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Makes an interpreter run `wrapper` in place of its script, which must be the last argument.
    /// The script's path becomes the wrapper's first argument.
    pub(crate) fn wrap_script(mut self, wrapper: impl Into<OsString>) -> Self {
        let script_index = self.args.len() - 1;
        self.args.insert(script_index, wrapper.into());
        self
    }

    pub(crate) fn env(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.env.push((name, value.into()));
        self
    }

    /// Makes a `Command` that runs in `working_folder`.
    pub(crate) fn to_command(&self, working_folder: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command
            .args(&self.args)
            .envs(self.env.iter().cloned())
            .current_dir(working_folder);
        command
    }

    /// Runs a compiler or another tool in `folder`. With a `confinement`, the tool can write only
    /// in that folder.
    pub(crate) fn run_tool(
        &self,
        folder: &Path,
        confinement: Option<&Confinement>,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Run> {
        let mut command = self.to_command(folder);
        command.stdin(Stdio::null());
        let restriction = match confinement {
            Some(confinement) => Some(confinement.restrict(&mut command, folder, folder)?),
            None => None,
        };
        let launch = Launch {
            command,
            restriction,
        };

        let run = process::run(launch, TOOL_LIMITS, TOOL_WALL_LIMIT, is_cancelled)
            .with_context(|| self.cannot_start_message())?;
        // A confined linker may not call `chmod`, so the files that it wrote are not executable
        // yet.
        if confinement.is_some() {
            mark_executables(folder).context("cannot make the compiled program executable")?;
        }
        Ok(run)
    }

    pub(crate) fn cannot_start_message(&self) -> String {
        format!("cannot start {}", self.program.display())
    }
}
