//! Finds the line of the program's own file at which it crashes, or does something undefined.
//!
//! The line number is read from a stack trace, or from the report of a sanitizer.

use crate::job::Job;
use crate::program::Language;
use crate::run::{Trial, Verdict};

/// What AddressSanitizer calls a stack overflow.
pub(super) const STACK_OVERFLOW: &str = "stack-overflow";

/// A line of the program's source at which something goes wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SourceLine {
    /// The line's number, counted from 1.
    pub(crate) number: usize,
    /// The line's text, without its indentation.
    pub(crate) code: String,
    /// The undefined behaviour that a sanitizer saw there. It is `None` for a crash that the
    /// language's runtime reports.
    pub(crate) undefined: Option<String>,
    /// The number of inputs on which the program was seen to go wrong there.
    pub(crate) count: usize,
}

impl SourceLine {
    /// The line named by the stack trace of `failure`. The `survey` holds runs on other inputs, and
    /// is used to count the crashes at the same line.
    pub(crate) fn of_crash<T>(job: &Job, failure: &Trial<T>, survey: &[Trial<T>]) -> Option<Self> {
        // For LeetCode, the C++ build that is judged has sanitizers itself.
        let extension = job.file.rsplit('.').next().unwrap_or_default();
        if Language::of_extension(extension) == Some(Language::Cpp)
            && failure.verdict == Verdict::RuntimeError
            && let Some(line) = Self::of_sanitizer(job, failure, &failure.run.stderr)
        {
            return Some(line);
        }

        let number = crash_line_number(failure, &job.file)?;
        let crashes_there = survey
            .iter()
            .filter(|trial| crash_line_number(trial, &job.file) == Some(number))
            .count();
        Some(Self {
            number,
            code: code_at(number, &job.source)?,
            undefined: None,
            count: crashes_there.max(1),
        })
    }

    /// The line named by a sanitizer, in the `stderr` of a run on the input of `failure`.
    pub(super) fn of_sanitizer<T>(job: &Job, failure: &Trial<T>, stderr: &str) -> Option<Self> {
        // Only the first paragraph is about the error. The rest says where things were declared.
        let report: Vec<&str> = stderr
            .lines()
            .skip_while(|line| sanitizer_error(line).is_none())
            .take_while(|line| !line.is_empty())
            .collect();

        let undefined = match sanitizer_error(report.first()?)? {
            // A container of the standard library has detected its own misuse.
            "ABRT" => failed_assertion(stderr)?,
            // A sanitized build has larger stack frames, so its stack may overflow although the
            // normal build's stack does not.
            STACK_OVERFLOW if failure.verdict != Verdict::RuntimeError => return None,
            error => error.to_owned(),
        };
        let number = report
            .iter()
            .find_map(|line| line_numbers(line, &job.file).first().copied())?;
        Some(Self {
            number,
            code: code_at(number, &job.source)?,
            undefined: Some(undefined),
            count: 1,
        })
    }
}

/// The innermost line of `file` in the stack trace of `trial`, if the program crashed.
fn crash_line_number<T>(trial: &Trial<T>, file: &str) -> Option<usize> {
    let stderr = &trial.run.stderr;
    // An error in a second thread leaves the exit code at 0.
    let has_crashed =
        trial.verdict == Verdict::RuntimeError || stderr.contains("Exception in thread");
    if !has_crashed {
        return None;
    }

    // Python prints the innermost call last, and other runtimes print it first.
    let numbers = line_numbers(stderr, file);
    if stderr.contains("Traceback (most") {
        numbers.last().copied()
    } else {
        numbers.first().copied()
    }
}

/// The error that `line` announces, if it is the first line of a sanitizer's report.
fn sanitizer_error(line: &str) -> Option<&str> {
    if let Some((_, description)) = line.split_once("runtime error: ") {
        return Some(description);
    }
    let (_, rest) = line.split_once("ERROR: AddressSanitizer: ")?;
    rest.split(' ').next()
}

/// Describes the assertion of the C++ standard library that failed, according to `stderr`.
fn failed_assertion(stderr: &str) -> Option<String> {
    let (_, rest) = stderr.split_once("Assertion '")?;
    let assertion = rest.lines().next()?.trim_end_matches('.');
    Some(format!("the standard library's assertion '{assertion}"))
}

fn code_at(number: usize, source: &str) -> Option<String> {
    let line = source.lines().nth(number.checked_sub(1)?)?;
    Some(line.trim().to_owned())
}

/// The line numbers that `text` gives for `file`, as in `file:7` or `file", line 7`.
fn line_numbers(text: &str, file: &str) -> Vec<usize> {
    let mut numbers = Vec::new();
    if file.is_empty() {
        return numbers;
    }
    for (start, _) in text.match_indices(file) {
        let is_end_of_longer_name =
            text[..start].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
        if !is_end_of_longer_name && let Some(number) = leading_number(&text[start + file.len()..])
        {
            numbers.push(number);
        }
    }
    numbers
}

/// The line number at the start of `after_name`, which is the text that follows a file's name.
fn leading_number(after_name: &str) -> Option<usize> {
    let rest = after_name
        .strip_prefix(':')
        .or_else(|| after_name.strip_prefix("\", line "))?;
    let digits = rest.split(|letter: char| !letter.is_ascii_digit()).next()?;
    digits.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_programs_own_file_gives_a_line() {
        let text = "File \"a.py\", line 3\nFile \"data.py\", line 9\nat f (a.py:12:5), a.py: 7";
        assert_eq!(line_numbers(text, "a.py"), [3, 12]);
        assert_eq!(line_numbers(text, "").len(), 0);
    }
}
