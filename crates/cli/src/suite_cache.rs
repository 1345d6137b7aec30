//! Keeps each problem's fixed tests in a folder, if the environment names one. Making them takes
//! seconds, which adds up for a script that judges many programs one by one.

use std::env;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result};
use twox_hash::XxHash64;

use talchul_core::problem::Problem;
use talchul_judge::Suite;

const FOLDER_VARIABLE: &str = "TALCHUL_SUITE_CACHE";

/// The suite of `problem`: the stored one if there is any, or else the one that `make` gives.
pub(super) fn get_or_make(
    problem: &'static Problem,
    make: impl FnOnce() -> Result<Suite>,
) -> Result<Suite> {
    let Some(folder) = env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty()) else {
        return make();
    };
    let folder = Path::new(&folder);
    let trouble = || {
        format!(
            "cannot use {}, the folder in {FOLDER_VARIABLE}",
            folder.display()
        )
    };

    let mut file = open_locked(folder, problem).with_context(trouble)?;
    let header = build_identity().with_context(trouble)?;
    let text = io::read_to_string(&file).with_context(trouble)?;
    let stored = text
        .strip_prefix(&header)
        .and_then(|text| Suite::from_stored(problem, text));
    if let Some(suite) = stored {
        return Ok(suite);
    }
    let suite = make()?;
    overwrite(&mut file, &(header + &suite.to_stored())).with_context(trouble)?;
    Ok(suite)
}

/// The lock makes a second process wait for the suite, instead of making it too.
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

/// A line that differs between builds of talchul, since their tests may differ.
fn build_identity() -> io::Result<String> {
    let built = env::current_exe()?.metadata()?.modified()?;
    Ok(format!("talchul {} {built:?}\n", env!("CARGO_PKG_VERSION")))
}

fn overwrite(file: &mut File, text: &str) -> io::Result<()> {
    file.set_len(0)?;
    file.rewind()?;
    file.write_all(text.as_bytes())
}
