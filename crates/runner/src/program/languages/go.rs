//! Compiles Go.
//!
//! Go compiles its standard library on first use, which takes many seconds, and keeps the result in
//! a cache. Confined programs must not share a cache that they can write to, because one of them
//! could put its own code there for the next program to use. So the judge itself fills a shared
//! cache with standard packages only. Each program then gets a private cache that starts as links
//! to those files.

#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_file as symlink;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use talchul_judge::Termination;

use crate::program::build::{Build, Runnable};
use crate::system::entries_in;
use crate::toolchain::{CommandLine, Sandbox, tools};

/// The name of the folder of a cache, whether shared or private.
const CACHE_FOLDER: &str = "go-cache";

impl Build<'_> {
    pub(super) fn go(&self) -> Result<Runnable> {
        let go = self.find(&tools::GO)?.path;
        let executable = self.executable("main");
        let mut command = CommandLine::new(&go)
            .args(["build", "-o"])
            .arg(&executable)
            .arg(self.copy_name)
            .args(self.extra_units);
        if let Some(sandbox) = self.options.sandbox {
            command = command.env("GOCACHE", self.private_go_cache(sandbox, &go)?);
        }

        self.compile(&command)?;
        Ok(Runnable::new(CommandLine::new(executable)))
    }

    /// Makes the cache of a confined build, and returns its path.
    fn private_go_cache(&self, sandbox: &Sandbox, go: &Path) -> Result<PathBuf> {
        let shared = sandbox.folder().join(CACHE_FOLDER);
        self.compile_standard_packages(sandbox, go, &shared)?;

        let private = self.scratch.join(CACHE_FOLDER);
        link_cache(&shared, &private).context("cannot make a cache for Go")?;
        sandbox.confinement.allow(&shared);
        Ok(private)
    }

    /// Compiles the standard packages that the program imports, and stores them in `cache`. Go
    /// skips those that are already there.
    fn compile_standard_packages(&self, sandbox: &Sandbox, go: &Path, cache: &Path) -> Result<()> {
        let mut all_sources = self.source.to_owned();
        for unit in self.extra_units {
            all_sources += &fs::read_to_string(self.scratch.join(unit))?;
        }
        // An import is a quoted name. Any other string that matches only adds a needless package.
        let library = go.with_file_name("../src");
        let packages = all_sources
            .split('"')
            .filter(|name| is_standard_package(name, &library));

        let command = CommandLine::new(go)
            .args(["build", "runtime"])
            .args(packages)
            .env("GOCACHE", cache);
        let confinement = Some(&sandbox.confinement);
        let run = command.run_tool(sandbox.folder(), confinement, self.options.is_cancelled)?;
        // Every exit code is accepted. If a package cannot be built, the program's own build
        // reports that.
        ensure!(
            matches!(run.termination, Termination::Exit(_)),
            "Go was stopped while it compiled its standard library"
        );
        Ok(())
    }
}

/// Whether `name` is a package of the standard library, whose source is in the folder `library`.
///
/// The name comes from a student's file. Only plain names are accepted, so that a name can be
/// neither a flag nor a path that leads out of the library. The packages under `cmd` are Go's own
/// tools, and not a part of the library.
fn is_standard_package(name: &str, library: &Path) -> bool {
    let is_plain = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '/');
    name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.chars().all(is_plain)
        && !name.starts_with("cmd")
        && holds_go_source(&library.join(name))
}

fn holds_go_source(folder: &Path) -> bool {
    entries_in(folder).any(|entry| {
        entry
            .path()
            .extension()
            .is_some_and(|extension| extension == "go")
    })
}

/// Fills the cache `private` with links to the entries of `shared`, all of which are in its direct
/// subfolders.
fn link_cache(shared: &Path, private: &Path) -> io::Result<()> {
    for folder in fs::read_dir(shared)? {
        let folder = folder?;
        if !folder.file_type()?.is_dir() {
            continue;
        }
        let private_folder = private.join(folder.file_name());
        fs::create_dir_all(&private_folder)?;
        for entry in fs::read_dir(folder.path())? {
            let entry = entry?;
            symlink(entry.path(), private_folder.join(entry.file_name()))?;
        }
    }
    Ok(())
}
