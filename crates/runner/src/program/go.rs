//! How Go is compiled.
//!
//! Go compiles its standard library on first use, which takes many seconds, and keeps it in a
//! cache. Confined programs cannot share a cache that they can write, as one could plant code for
//! the next. So the judge fills a cache with the standard packages alone, and each program gets a
//! cache of its own that starts as links to those files.

#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_file as symlink;
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};

use super::build::{Build, Built};
use super::command_line::CommandLine;
use super::sandbox::Sandbox;
use super::tools;
use talchul_judge::Termination;

const CACHE: &str = "go-cache";

impl Build<'_> {
    pub(super) fn go(&self) -> Result<Built> {
        let (go, _) = self.find(&tools::GO)?;
        let mut compile = CommandLine::new(&go).arg("build");
        if let Some(sandbox) = self.wishes.sandbox {
            let shared = sandbox.folder.path().join(CACHE);
            self.compile_standard_packages(sandbox, &go, &shared)?;
            let own = self.folder.join(CACHE);
            link_cache(&shared, &own).context("cannot make a cache for Go")?;
            sandbox.confinement.admit(&shared);
            compile = compile.env("GOCACHE", own);
        }
        let program = self.executable("main");
        self.compile(
            &compile
                .arg("-o")
                .arg(&program)
                .arg(self.copy)
                .args(self.helpers),
        )??;
        Ok(Built::of(CommandLine::new(program)))
    }

    /// Compiles into `cache` the standard packages that the program names, unless they are there.
    fn compile_standard_packages(&self, sandbox: &Sandbox, go: &Path, cache: &Path) -> Result<()> {
        let mut text = self.source.to_owned();
        for helper in self.helpers {
            text += &fs::read_to_string(self.folder.join(helper))?;
        }
        let library = go.with_file_name("../src");
        let is_standard = |name: &&str| {
            let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '/';
            name.starts_with(|c: char| c.is_ascii_lowercase())
                && name.chars().all(is_plain)
                && !name.starts_with("cmd")
                && holds_go_source(&library.join(name))
        };
        let packages = text.split('"').filter(is_standard);
        let line = CommandLine::new(go)
            .args(["build", "runtime"])
            .args(packages);
        let run = line.env("GOCACHE", cache).run_tool(
            sandbox.folder.path(),
            Some(&sandbox.confinement),
            self.wishes.cancelled,
        )?;
        // If a package is refused, the program's own build says so.
        anyhow::ensure!(
            matches!(run.termination, Termination::Exit(_)),
            "Go was stopped while it compiled its standard library"
        );
        Ok(())
    }
}

fn holds_go_source(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| entry.path().extension().is_some_and(|end| end == "go"))
}

/// Fills the cache `own` with links to the entries of `shared`, which are one folder deep.
fn link_cache(shared: &Path, own: &Path) -> io::Result<()> {
    for folder in fs::read_dir(shared)? {
        let folder = folder?;
        if !folder.file_type()?.is_dir() {
            continue;
        }
        let own_folder = own.join(folder.file_name());
        fs::create_dir_all(&own_folder)?;
        for entry in fs::read_dir(folder.path())? {
            let entry = entry?;
            symlink(entry.path(), own_folder.join(entry.file_name()))?;
        }
    }
    Ok(())
}
