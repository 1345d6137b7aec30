//! Looks for a tool (a compiler or an interpreter), first on the `PATH` and then where its
//! installers put it.
//!
//! A file with the right name is not always a working tool. Windows and macOS have stubs that only
//! offer to install one. So each candidate is tried with a quick command, which we call its probe.

use std::env;
use std::path::{self, PathBuf};

use anyhow::{Error, Result, anyhow};
use talchul_judge::{Run, Termination};

use super::CommandLine;
use super::tools::Tool;
use crate::system::{decode, entries_in};

/// A tool that is installed and works.
#[derive(Clone, Debug)]
pub(crate) struct FoundTool {
    /// The absolute path of its command.
    pub(crate) path: PathBuf,
    /// What its probe printed, such as its version.
    pub(crate) probe_output: String,
}

impl Tool {
    /// Returns the first candidate whose probe succeeds. `run_probe` runs a command.
    pub(crate) fn find(
        &self,
        run_probe: impl Fn(&CommandLine) -> Result<Run>,
    ) -> Result<FoundTool> {
        for path in self.candidates() {
            if self.probe.is_empty() {
                let probe_output = String::new();
                return Ok(FoundTool { path, probe_output });
            }
            let probe = CommandLine::new(&path).args(self.probe);
            if let Ok(run) = run_probe(&probe)
                && run.termination == Termination::Exit(0)
            {
                let probe_output = decode(run.stdout);
                return Ok(FoundTool { path, probe_output });
            }
        }
        Err(self.not_found_error())
    }

    /// Lists every file that may be this tool, in order of preference.
    fn candidates(&self) -> impl Iterator<Item = PathBuf> {
        let on_path = self
            .names
            .iter()
            .filter_map(|name| which::which_all_global(name).ok())
            .flatten();
        let in_homes = self
            .homes()
            .filter_map(|home| which::which(home.join("bin").join(self.name())).ok());
        on_path
            .chain(in_homes)
            .filter_map(|file| path::absolute(file).ok())
    }

    /// Lists the folders in which this tool may be installed. The folder in the tool's environment
    /// variable, such as `JAVA_HOME`, is first.
    fn homes(&self) -> impl Iterator<Item = PathBuf> {
        let named = self.home_variable.and_then(env::var_os).map(PathBuf::from);
        let usual = self.usual_homes.iter().flat_map(|pattern| expand(pattern));
        named.into_iter().chain(usual)
    }

    /// The error that says that this tool is missing, and how to install it.
    pub(super) fn not_found_error(&self) -> Error {
        let name = self.name();
        let install = match env::consts::OS {
            "windows" => format!("`{}`", self.install.windows),
            "macos" => format!("`{}`", self.install.macos),
            _ => format!("`{}` (on Debian or Ubuntu)", self.install.debian),
        };
        let or_set_variable = match self.home_variable {
            Some(variable) => format!(", or set {variable}"),
            None => String::new(),
        };
        anyhow!(
            "this program needs `{name}`, which was not found\n\
             Install it with {install}. If you have it, add its folder to PATH{or_set_variable}.\n\
             A program that you built yourself can be judged too: talchul judge PROBLEM -- COMMAND"
        )
    }
}

/// Returns the folders that a pattern in [`Tool::usual_homes`] stands for.
///
/// They are in descending order of name, so that newer versions tend to come first.
fn expand(pattern: &str) -> Vec<PathBuf> {
    let mut path = match pattern.strip_prefix("~/") {
        Some(rest) => env::home_dir().unwrap_or_default().join(rest),
        None => PathBuf::from(pattern),
    };
    // This leaves out the patterns for other systems, such as `C:/MinGW` on Linux.
    if !path.is_absolute() {
        return Vec::new();
    }
    if !path.ends_with("*") {
        return vec![path];
    }

    path.pop();
    let mut homes: Vec<_> = entries_in(&path).map(|entry| entry.path()).collect();
    homes.sort();
    homes.reverse();
    homes
}
