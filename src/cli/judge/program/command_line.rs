//! A command line that can be started many times.

use std::ffi::OsString;
use std::path::{self, Path};
use std::process::Command;

use anyhow::{Result, anyhow};

#[derive(Clone, Debug)]
pub(super) struct CommandLine {
    program: OsString,
    args: Vec<OsString>,
    env: Vec<(&'static str, OsString)>,
}

impl CommandLine {
    pub(super) fn new(program: impl Into<OsString>) -> Self {
        Self { program: program.into(), args: Vec::new(), env: Vec::new() }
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
        Ok(line.env("CLASSPATH", classes).env("PYTHONDONTWRITEBYTECODE", "1"))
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
        command.args(&self.args).envs(self.env.iter().cloned()).current_dir(folder);
        command
    }

    pub(super) fn cannot_start(&self) -> String {
        format!("cannot start {}", self.program.display())
    }
}
