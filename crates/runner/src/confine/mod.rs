//! Confines the programs that `grade` runs, and their compilers.
//!
//! A confined process can read the system's programs and libraries, the toolchains that have been
//! admitted, and the scratch folder of its submission. It can write one folder. It never sees the
//! class's own files: its submission is a copy in the scratch folder. This file decides what is
//! allowed, and `kernel` has the operating system enforce it.

#[cfg_attr(
    all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64")
    ),
    path = "linux/mod.rs"
)]
mod kernel;
mod readable;

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, io};

use anyhow::{Result, anyhow};

use crate::system::lock;
pub(super) use kernel::{Restriction, mark_executables};
use readable::Readable;

/// The variables that a confined process inherits. Any other may hold a secret.
const INHERITED: [&str; 8] = [
    "PATH",
    "LD_LIBRARY_PATH",
    "LANG",
    "LANGUAGE",
    "LC_ALL",
    "LC_CTYPE",
    "LC_MESSAGES",
    "TZ",
];

/// What the programs of one class may do.
pub(super) struct Confinement {
    readable: Mutex<Readable>,
    variables: Mutex<BTreeMap<OsString, OsString>>,
}

impl Confinement {
    /// Fails, and says what to do, if this system cannot confine a program.
    ///
    /// The `private` paths cannot be read even if they lie inside a toolchain.
    pub(super) fn new(private: &[PathBuf]) -> Result<Self> {
        if let Err(reason) = kernel::check() {
            return Err(anyhow!(
                "nothing was run, because the programs cannot be confined: {reason}\n\
                 If you trust every program with all your files, give --unconfined."
            ));
        }
        let mut variables = BTreeMap::new();
        for name in INHERITED {
            if let Some(value) = env::var_os(name) {
                variables.insert(name.into(), value);
            }
        }
        let readable = Readable::of_system(private);
        Ok(Self {
            readable: Mutex::new(readable),
            variables: Mutex::new(variables),
        })
    }

    /// Lets programs read and run a file, or all that is in a folder.
    pub(super) fn admit(&self, path: &Path) {
        lock(&self.readable).add(path);
    }

    /// Lets programs use the toolchain that is installed in `prefix`, such as `/usr/local`.
    pub(super) fn admit_installation(&self, prefix: &Path) {
        lock(&self.readable).add_installation(prefix);
    }

    /// Sets a variable that a toolchain needs.
    pub(super) fn set_variable(&self, name: &str, value: impl Into<OsString>) {
        lock(&self.variables).insert(name.into(), value.into());
    }

    /// Gives `command` its environment, and returns what must be imposed on it as it starts.
    /// Beside the toolchains, it can read `scratch`, and read and write `writable`.
    pub(super) fn restrict(
        &self,
        command: &mut Command,
        scratch: &Path,
        writable: &Path,
    ) -> io::Result<Restriction> {
        let mut variables = lock(&self.variables).clone();
        variables.insert("HOME".into(), writable.into());
        variables.insert("TMPDIR".into(), writable.into());
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => variables.insert(name.into(), value.into()),
                None => variables.remove(name),
            };
        }
        let readable = lock(&self.readable);
        if let Some(path) = variables.get_mut(OsStr::new("PATH")) {
            // A compiler takes the first linker that it finds, even one that it cannot run.
            let usable = env::split_paths(path).filter(|folder| readable.contains(folder));
            *path = env::join_paths(usable).map_err(io::Error::other)?;
        }
        command.env_clear().envs(variables);

        let mut paths = readable.paths().to_vec();
        paths.push(scratch.to_owned());
        Restriction::new(&paths, writable)
    }
}
