//! Keeps each problem's fixed tests in a folder, if the environment variable `TALCHUL_SUITE_CACHE`
//! names one. Those tests are called the problem's suite.
//!
//! Making the tests takes seconds, which adds up for a script that judges many programs one by one.
//! Each problem has one file, named by a hash of the problem's definition. The file's first line
//! identifies the build of talchul that wrote it, and any other build makes the tests again.

use std::env;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result};
use talchul_core::problem::{AnyProblem, Problem};
use talchul_judge::{LevelSuite, Suite};
use twox_hash::XxHash64;

/// The environment variable that names the folder.
const FOLDER_VARIABLE: &str = "TALCHUL_SUITE_CACHE";

/// Returns the stored suite of `problem`. If there is none, it calls `make` and stores the result.
pub(crate) fn get_or_make(
    problem: &'static AnyProblem,
    make: impl FnOnce() -> Result<Suite>,
) -> Result<Suite> {
    let folder = env::var_os(FOLDER_VARIABLE).unwrap_or_default();
    if folder.is_empty() {
        return make();
    }
    // The tests of a grid problem are made as quickly as they could be read.
    let Some(problem) = problem.as_escape() else {
        return make();
    };
    let folder = Path::new(&folder);
    let cannot_use = || {
        format!(
            "cannot use {}, the folder in {FOLDER_VARIABLE}",
            folder.display()
        )
    };

    let mut file = open_locked(folder, problem).with_context(cannot_use)?;
    let header = build_identity().with_context(cannot_use)?;
    let text = io::read_to_string(&file).with_context(cannot_use)?;
    if let Some(stored) = text.strip_prefix(&header)
        && let Some(suite) = LevelSuite::from_stored(problem, stored)
    {
        return Ok(Suite::Escape(suite));
    }

    let suite = make()?;
    if let Suite::Escape(made) = &suite {
        overwrite(&mut file, &(header + &made.to_stored())).with_context(cannot_use)?;
    }
    Ok(suite)
}

/// Opens or creates the file of `problem`, and locks it. The lock makes a second process wait for
/// the suite, instead of making it too.
fn open_locked(folder: &Path, problem: &Problem) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let hash = XxHash64::oneshot(0, problem.source().as_bytes());
    let path = folder.join(format!("{hash:016x}.talchul-suite"));
    let file = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    file.lock()?;
    Ok(file)
}

/// Returns a line that differs between builds of talchul, since their tests may differ.
fn build_identity() -> io::Result<String> {
    let built = env::current_exe()?.metadata()?.modified()?;
    Ok(format!("talchul {} {built:?}\n", env!("CARGO_PKG_VERSION")))
}

fn overwrite(file: &mut File, text: &str) -> io::Result<()> {
    file.set_len(0)?;
    file.rewind()?;
    file.write_all(text.as_bytes())
}
