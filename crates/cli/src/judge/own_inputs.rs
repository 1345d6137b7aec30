//! Finds and reads the user's own inputs, which `--input` and `--cases` name.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use talchul_core::problem::{AnyProblem, GridError};
use talchul_runner::{LARGEST_SOURCE, read_source};

use super::JudgeOptions;
use crate::input::LevelFlags;

/// Returns the `files`, followed by the inputs in each of the `folders`.
pub(super) fn list(files: &[PathBuf], folders: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = files.to_vec();
    for folder in folders {
        paths.extend(inputs_in(folder)?);
    }
    Ok(paths)
}

/// Returns the `.in` files in a folder, or its `.txt` files if it has none. They are sorted by
/// name.
fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let cannot_read = || format!("cannot read {}", folder.display());
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).with_context(cannot_read)? {
        paths.push(entry.with_context(cannot_read)?.path());
    }
    paths.sort();

    for wanted in ["in", "txt"] {
        let mut matching = paths.clone();
        matching.retain(|path| {
            path.extension()
                .unwrap_or_default()
                .eq_ignore_ascii_case(wanted)
        });
        if !matching.is_empty() {
            return Ok(matching);
        }
    }
    bail!("{} holds no file named *.in or *.txt", folder.display())
}

/// Reads the files at `paths`. Returns the name of each input's file, and its text as the
/// online judge would write it.
pub(super) fn read_all(paths: &[PathBuf], options: &JudgeOptions) -> Result<Vec<(String, String)>> {
    let mut named_inputs = Vec::new();
    for path in paths {
        let inputs = match read_several_calls(path, options.problem()) {
            Some(calls) => calls,
            None => vec![read_one_input(path, options)?],
        };
        for input in inputs {
            named_inputs.push((path.display().to_string(), input));
        }
    }
    Ok(named_inputs)
}

/// Reads a file that has the arguments for several calls of a function, as one input for each call.
/// Returns `None` for any other file.
///
/// The judge saves a failing series of calls in this form, and LeetCode shows its test cases in it.
fn read_several_calls(path: &Path, problem: &AnyProblem) -> Option<Vec<String>> {
    let lines_per_call = problem.function.as_ref()?.arguments.len();
    // A pipe can be read only once, so it is left for the usual reader.
    let metadata = path.metadata().ok()?;
    if !metadata.is_file() || metadata.len() > LARGEST_SOURCE {
        return None;
    }

    let text = read_source(path).ok()?;
    let lines: Vec<&str> = text
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    if lines.len() <= lines_per_call {
        return None;
    }

    let mut calls = Vec::new();
    for arguments in lines.chunks(lines_per_call) {
        let input = arguments.join("\n") + "\n";
        check_strict(problem, &input).ok()?;
        calls.push(input);
    }
    Some(calls)
}

/// Reads an input in any form that `solve` accepts, and checks that the problem allows it.
///
/// The program will get the input as the problem's online judge would write it, and not as it is in
/// the file. So the input is written in that form, and then read back strictly.
fn read_one_input(path: &Path, options: &JudgeOptions) -> Result<String> {
    let problem = options.problem();
    let flags = LevelFlags::for_problem(problem).within(options.reading_budget());
    let not_allowed = || {
        let path = path.display();
        format!("{path} is not an input that the judge of {problem} could give")
    };

    let text = match problem {
        AnyProblem::Grid(problem) => problem.write(&flags.load_grids(problem, path)?),
        AnyProblem::Escape(problem) => {
            let mut levels = Vec::new();
            for loaded in flags.load_all(&[path.to_owned()]) {
                levels.push(loaded.level?);
            }
            ensure!(!levels.is_empty(), not_allowed());
            problem.write(&levels).with_context(not_allowed)?
        }
    };
    check_strict(problem, &text).with_context(not_allowed)?;
    Ok(text)
}

/// Checks that the online judge could give `text`. The error has no line number, because the text
/// is not the one in the user's file.
fn check_strict(problem: &AnyProblem, text: &str) -> Result<()> {
    let result = match problem {
        AnyProblem::Escape(problem) => problem
            .read_strict(text)
            .map(drop)
            .map_err(GridError::Invalid),
        AnyProblem::Grid(problem) => problem.check_strict(text),
    };
    result.map_err(|error| match error {
        GridError::Invalid(error) => anyhow!("{}", error.message()),
        other => other.into(),
    })
}
