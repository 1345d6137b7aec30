//! Confines the programs that `grade` runs, and the compilers that build them.
//!
//! A confined process can read the system's programs and libraries, the toolchains that have been
//! allowed, and its scratch folder, which is the temporary folder in which its own submission is
//! built. It can write to a single folder. It never sees the folder with all the students' files,
//! because its source is copied to the scratch folder.
//!
//! This file and `readable` decide what is allowed. The `kernel` module makes the operating system
//! enforce those decisions: that module is `linux` where confinement is possible, and `unsupported`
//! elsewhere.

#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
#[path = "linux/mod.rs"]
mod kernel;
#[cfg(not(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
)))]
#[path = "unsupported.rs"]
mod kernel;
mod readable;

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, io};

use anyhow::{Result, bail};

pub(crate) use self::kernel::{Restriction, mark_executables};
use self::readable::ReadablePaths;
use crate::system::lock;

/// The environment variables that a confined process inherits. Any other one might hold a secret.
const INHERITED_VARIABLES: [&str; 8] = [
    "PATH",
    "LD_LIBRARY_PATH",
    "LANG",
    "LANGUAGE",
    "LC_ALL",
    "LC_CTYPE",
    "LC_MESSAGES",
    "TZ",
];

/// A set of environment variables, by name.
type Environment = BTreeMap<OsString, OsString>;

/// What the programs of all the students may read, and the environment variables that they get.
/// More is allowed each time that a toolchain is found.
pub(crate) struct Confinement {
    readable: Mutex<ReadablePaths>,
    /// The variables that every confined process gets.
    environment: Mutex<Environment>,
}

impl Confinement {
    /// Makes a confinement under which only the system's own files can be read.
    ///
    /// The `private` paths stay unreadable even if they lie inside a toolchain. If this system
    /// cannot confine a program, the error says what to do.
    pub(crate) fn new(private: &[PathBuf]) -> Result<Self> {
        if let Err(reason) = kernel::check_support() {
            bail!(
                "nothing was run, because the programs cannot be confined: {reason}\n\
                 If you trust every program with all your files, give --unconfined."
            );
        }

        let mut environment = Environment::new();
        for name in INHERITED_VARIABLES {
            if let Some(value) = env::var_os(name) {
                environment.insert(name.into(), value);
            }
        }
        Ok(Self {
            readable: Mutex::new(ReadablePaths::of_system(private)),
            environment: Mutex::new(environment),
        })
    }

    /// Lets programs read and execute a file, or everything in a folder.
    pub(crate) fn allow(&self, path: &Path) {
        lock(&self.readable).add(path);
    }

    /// Lets programs use the toolchain that is installed in `prefix`, such as `/usr/local`.
    pub(crate) fn allow_installation(&self, prefix: &Path) {
        lock(&self.readable).add_installation(prefix);
    }

    /// Sets an environment variable that a toolchain needs.
    pub(crate) fn set_variable(&self, name: &str, value: impl Into<OsString>) {
        lock(&self.environment).insert(name.into(), value.into());
    }

    /// Replaces the environment of `command`, and returns the restriction to start it under.
    ///
    /// Besides the toolchains, the process can read `scratch`, and read and write `writable`.
    pub(crate) fn restrict(
        &self,
        command: &mut Command,
        scratch: &Path,
        writable: &Path,
    ) -> io::Result<Restriction> {
        // `command` would otherwise inherit all the variables of the judge.
        let environment = self.environment_for(command, writable)?;
        command.env_clear().envs(environment);

        let mut readable = lock(&self.readable).paths().to_vec();
        readable.push(scratch.to_owned());
        Restriction::new(&readable, writable)
    }

    /// Returns the whole environment of a confined `command`, including the variables set on it.
    fn environment_for(&self, command: &Command, writable: &Path) -> io::Result<Environment> {
        let mut environment = lock(&self.environment).clone();
        environment.insert("HOME".into(), writable.into());
        environment.insert("TMPDIR".into(), writable.into());
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => environment.insert(name.into(), value.into()),
                None => environment.remove(name),
            };
        }

        // Unreadable folders are taken off the PATH, because a compiler uses the first linker on
        // the PATH, even if running that linker is not allowed.
        if let Some(path) = environment.get_mut(OsStr::new("PATH")) {
            let readable = lock(&self.readable);
            let usable = env::split_paths(path).filter(|folder| readable.contains(folder));
            *path = env::join_paths(usable).map_err(io::Error::other)?;
        }
        Ok(environment)
    }
}
