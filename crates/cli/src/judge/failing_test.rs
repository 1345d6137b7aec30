//! Saves a failing test as a pair of files: `NAME-1.in` with its input, and `NAME-1.out` with the
//! right answer.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use talchul_core::problem::ProblemInfo;
use talchul_judge::Test;

use crate::host::files::{self, Existing};

/// Saves `test` in `folder` under the lowest usable number, and returns the path of its input.
///
/// A number is usable if its files are missing, or already hold this same test. With
/// [`Existing::Replace`], any number is usable whose input is not one of the user's `input_paths`.
pub(super) fn save(
    test: &Test,
    problem: &ProblemInfo,
    folder: &Path,
    existing: Existing,
    input_paths: &[PathBuf],
) -> Result<PathBuf> {
    for number in 1..usize::MAX {
        let stem = folder.join(format!("{problem}-{number}"));
        let input_file = stem.with_extension("in");
        let answer_file = stem.with_extension("out");

        let overwrites_nothing_else = is_missing_or_holds(&input_file, test.input())
            && is_missing_or_holds(&answer_file, test.expected());
        if overwrites_nothing_else
            || (existing == Existing::Replace && !is_among(&input_file, input_paths))
        {
            files::write(&input_file, test.input(), Existing::Replace)?;
            files::write(&answer_file, test.expected(), Existing::Replace)?;
            return Ok(input_file);
        }
    }
    bail!("no name is free")
}

/// Whether nothing exists at `path`, or a file that holds exactly `text`.
fn is_missing_or_holds(path: &Path, text: &str) -> bool {
    let is_missing = path.symlink_metadata().is_err();
    is_missing || fs::read(path).is_ok_and(|contents| contents == text.as_bytes())
}

/// Whether `file` is the same file as one of the `paths`, under any name.
fn is_among(file: &Path, paths: &[PathBuf]) -> bool {
    files::check_not_input(file, paths.iter().map(PathBuf::as_path)).is_err()
}
