//! A command line that can be started many times.

use std::ffi::OsString;
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use crate::confine::{Confinement, mark_executables};
use crate::process::{self, Launch};
use talchul_judge::{Limits, Run};

/// What a compiler may use: only a guard against one that never ends.
const COMPILER_LIMITS: Limits = Limits {
    time: Duration::from_secs(180),
    memory: 4 << 30,
};
/// How long it may go on once it has stopped computing.
const COMPILER_PATIENCE: Duration = Duration::from_secs(40);

#[derive(Clone, Debug)]
pub(super) struct CommandLine {
    program: OsString,
    args: Vec<OsString>,
    env: Vec<(&'static str, OsString)>,
}

impl CommandLine {
    pub(super) fn new(program: impl Into<OsString>) -> Self {
        Self {
            program: program.into(),
            args: Vec::new(),
            env: Vec::new(),
        }
    }

    /// The user's own command, made to work from the scratch folder.
    pub(super) fn from_user(program: &OsString, args: &[OsString]) -> Result<Self> {
        let found = which::which(program).map_err(|_| {
            let name = program.display();
            if Path::new(program).is_file() {
                anyhow!("cannot run {name}: write it as ./{name}, and make sure it is executable")
            } else {
                anyhow!("cannot find the command {name}")
            }
        })?;
        let anchored = args.iter().map(|arg| match path::absolute(arg) {
            Ok(path) if path.exists() => path.into(),
            _ => arg.clone(),
        });
        let line = Self::new(path::absolute(found)?).args(anchored);
        // `java Main` looks for its class in the working folder unless told otherwise.
        let classes = std::env::var_os("CLASSPATH").unwrap_or(path::absolute(".")?.into());
        Ok(line
            .env("CLASSPATH", classes)
            .env("PYTHONDONTWRITEBYTECODE", "1"))
    }

    pub(super) fn arg(self, arg: impl Into<OsString>) -> Self {
        self.args([arg])
    }

    pub(super) fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    pub(super) fn before_last(mut self, arg: impl Into<OsString>) -> Self {
        self.args.insert(self.args.len() - 1, arg.into());
        self
    }

    pub(super) fn env(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.env.push((name, value.into()));
        self
    }

    pub(super) fn command(&self, folder: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command
            .args(&self.args)
            .envs(self.env.iter().cloned())
            .current_dir(folder);
        command
    }

    /// Runs a compiler, or another tool, in `folder`. If confined, it can write only there.
    pub(super) fn run_tool(
        &self,
        folder: &Path,
        confinement: Option<&Confinement>,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Run> {
        let mut command = self.command(folder);
        command.stdin(Stdio::null());
        let restriction = match confinement {
            Some(confinement) => Some(confinement.restrict(&mut command, folder, folder)?),
            None => None,
        };
        let launch = Launch {
            command,
            restriction,
        };
        let run = process::run(launch, COMPILER_LIMITS, COMPILER_PATIENCE, cancelled);
        let run = run.with_context(|| self.cannot_start())?;
        if confinement.is_some() {
            mark_executables(folder).context("cannot make the compiled program executable")?;
        }
        Ok(run)
    }

    pub(super) fn cannot_start(&self) -> String {
        format!("cannot start {}", self.program.display())
    }
}
