//! Finds out whether the program reads a file instead of standard input.
//!
//! Learners often leave in a line that reads their own `input.txt`. Some runtimes then report the
//! missing file, but a failed `freopen` in C says nothing. So the judge supplies the file, and
//! checks whether that makes a difference.

use anyhow::Result;

use crate::diagnosis::{Clue, Evidence, Inquiry};
use crate::hint::Hint;
use crate::problem::JudgedProblem;
use crate::run::{Checkable, Runner, Tester, Trial, Verdict, Workarounds};

/// What runtimes print when a file does not exist.
const FILE_NOT_FOUND_MESSAGES: [&str; 6] = [
    "FileNotFoundError",
    "FileNotFoundException",
    "NoSuchFileException",
    "ENOENT",
    "kind: NotFound",
    "no such file or directory",
];
/// The file name that is tried if the user gave a command to run, so that there is no source to
/// read.
const USUAL_FILE_NAME: &str = "input.txt";
/// How many other inputs are tried, to see whether the program reads its input at all.
const OTHER_INPUT_COUNT: usize = 16;

pub(in crate::diagnosis) async fn diagnose<P: JudgedProblem>(
    inquiry: &Inquiry<'_, P>,
    known: &Evidence<P::Test>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Vec<Clue<P::Test>>> {
    let failure = &known.failure;
    let mut is_missing = reports_missing_file(failure);

    if tester.workarounds().file.is_none()
        && let Some(name) = file_to_try(&inquiry.job.source, failure.verdict)
    {
        if is_outside_working_folder(name) {
            // Such a file cannot be supplied. But a program that reads it ignores its input.
            is_missing |= ignores_its_input(inquiry, failure, tester).await?;
        } else {
            let workarounds = Workarounds {
                file: Some(name.to_owned()),
                ..tester.workarounds().clone()
            };
            if file_makes_a_difference(failure, &workarounds, tester).await? {
                return Ok(vec![
                    Clue::MainHint(Hint::MissingFile),
                    Clue::Workarounds(workarounds),
                ]);
            }
        }
    }

    if is_missing {
        return Ok(vec![Clue::MainHint(Hint::MissingFile)]);
    }
    Ok(Vec::new())
}

fn reports_missing_file<T>(trial: &Trial<T>) -> bool {
    trial.run.stderr_mentions(&FILE_NOT_FOUND_MESSAGES)
}

/// The name of the file that the program may be reading. `source` is empty if the user gave a
/// command to run.
fn file_to_try(source: &str, verdict: Verdict) -> Option<&str> {
    if source.is_empty() && !verdict.is_resource_limit() {
        return Some(USUAL_FILE_NAME);
    }
    file_opened_by(source)
}

fn is_outside_working_folder(name: &str) -> bool {
    name.starts_with(['/', '~']) || name.contains([':', '\\']) || name.contains("..")
}

/// Whether the program behaves exactly the same on other inputs as it did in `failure`.
async fn ignores_its_input<P: JudgedProblem>(
    inquiry: &Inquiry<'_, P>,
    failure: &Trial<P::Test>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<bool> {
    if failure.verdict.is_resource_limit() {
        return Ok(false);
    }
    let others = inquiry.small_boards().take(OTHER_INPUT_COUNT);
    let trials = tester
        .run_batch(inquiry.problem.tests_of_each(others))
        .await?;
    Ok(trials.iter().all(|trial| trial.ends_like(failure)))
}

/// Whether the program behaves differently once the `workarounds` supply the file.
async fn file_makes_a_difference<T: Checkable>(
    failure: &Trial<T>,
    workarounds: &Workarounds,
    tester: &mut Tester<'_, impl Runner, T>,
) -> Result<bool> {
    let mut tester_with_file = tester.with_workarounds(workarounds.clone());
    let with_file = tester_with_file.run_alone(failure.test.clone()).await?;
    let differs = with_file.verdict != failure.verdict
        || (reports_missing_file(failure) && !reports_missing_file(&with_file))
        || (failure.verdict == Verdict::WrongAnswer && !with_file.ends_like(failure));
    if !differs {
        return Ok(false);
    }

    // A flaky program differs from run to run anyway, so the failure must be repeatable.
    let without_file = tester.run_alone(failure.test.clone()).await?;
    Ok(without_file.ends_like(failure))
}

/// The first quoted name of a text file, on a line of `source` that seems to open a file.
fn file_opened_by(source: &str) -> Option<&str> {
    for line in active_lines(source) {
        let lower_case = line.to_lowercase();
        let opens_a_file = ["open", "stream", "file"]
            .iter()
            .any(|word| lower_case.contains(word));
        if !opens_a_file {
            continue;
        }
        // Every second piece between quotes is the inside of a string.
        let mut strings = line.split(['"', '\'']).skip(1).step_by(2);
        if let Some(name) = strings.find(|string| is_name_of_text_file(string)) {
            return Some(name.strip_prefix("./").unwrap_or(name));
        }
    }
    None
}

/// The lines of `source` that surely run, in any language, without their trailing comments.
///
/// Comments are left out, and so are `#if` blocks, which usually hold code for local testing.
fn active_lines(source: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut end_of_block: Option<&str> = None;
    for line in source.lines() {
        let start = line.trim_start();
        if end_of_block.is_none() {
            if start.starts_with("#if") {
                end_of_block = Some("#endif");
            } else if start.starts_with("/*") {
                end_of_block = Some("*/");
            }
        }

        match end_of_block {
            Some(end) if line.contains(end) => end_of_block = None,
            None if !start.starts_with('#') => lines.push(before(before(line, "//"), "# ")),
            _ => {}
        }
    }
    lines
}

/// The part of `line` before the first `mark`, or all of it if there is none.
fn before<'a>(line: &'a str, mark: &str) -> &'a str {
    line.split_once(mark).map_or(line, |(start, _)| start)
}

fn is_name_of_text_file(string: &str) -> bool {
    const LONGEST_NAME: usize = 200;
    let is_forbidden = |letter: char| letter.is_control() || "*?<>|".contains(letter);
    if string.len() > LONGEST_NAME || string.contains(is_forbidden) {
        return false;
    }
    matches!(string.rsplit_once('.'), Some((_, "txt" | "in" | "inp")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_that_runs_opens_a_file() {
        let dead =
            "# open('a.txt')\n#ifndef BOJ\nfreopen(\"../b.txt\");\n#endif\n/*\nopen('c.txt') */\n";
        assert_eq!(file_opened_by(dead), None);

        let live = format!("{dead}new FileReader(\"./d.in\")");
        assert_eq!(file_opened_by(&live), Some("d.in"));
    }
}
