//! The line of the program's own file at which it crashes, or does something undefined.

use crate::diagnosis::hints::Hint;
use crate::levels::check::Verdict;
use crate::program::language::Language;
use crate::run::tester::Trial;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SourceLine {
    /// From 1.
    pub(crate) number: usize,
    pub(crate) code: String,
    /// What a sanitizer says happens there. None for a crash that the runtime itself reports.
    pub(crate) undefined: Option<String>,
    /// On how many inputs it was seen.
    pub(crate) count: usize,
}

impl SourceLine {
    /// From the stack trace that `failure` printed.
    pub(crate) fn of_crash(
        failure: &Trial,
        survey: &[Trial],
        file: &str,
        source: &str,
    ) -> Option<Self> {
        // For LeetCode, the build that is judged has sanitizers itself.
        let extension = file.rsplit('.').next().unwrap_or_default();
        if Language::of_extension(extension) == Some(Language::Cpp)
            && failure.verdict == Verdict::RuntimeError
            && let Some(line) = Self::of_sanitizer(&failure.run.stderr, failure, file, source)
        {
            return Some(line);
        }
        let of_trial = |trial: &Trial| {
            let (errors, is_python) = (
                &trial.run.stderr,
                trial.run.stderr.contains("Traceback (most"),
            );
            // An error in a thread other than the first leaves the exit code at 0.
            let has_crashed =
                trial.verdict == Verdict::RuntimeError || errors.contains("Exception in thread");
            let mut numbers = numbers_in(errors, file).filter(|_| has_crashed);
            if is_python {
                numbers.last()
            } else {
                numbers.next()
            }
        };
        let number = of_trial(failure)?;
        let count = survey
            .iter()
            .filter(|trial| of_trial(trial) == Some(number))
            .count()
            .max(1);
        Some(Self {
            count,
            ..Self::at(number, source)?
        })
    }

    /// From the `errors` of a sanitized run on the input of `failure`.
    pub(crate) fn of_sanitizer(
        errors: &str,
        failure: &Trial,
        file: &str,
        source: &str,
    ) -> Option<Self> {
        let what = |line: &str| {
            let address = || {
                line.split_once("ERROR: AddressSanitizer: ")?
                    .1
                    .split(' ')
                    .next()
            };
            line.split_once("runtime error: ")
                .map(|it| it.1)
                .or_else(address)
                .map(String::from)
        };
        // The report goes on to tell where things were declared.
        let report = errors.lines().skip_while(|line| what(line).is_none());
        let mut report = report.take_while(|line| !line.is_empty()).peekable();
        let mut undefined = what(report.peek()?)?;
        if undefined == "ABRT" {
            // A container of the standard library has found its own misuse.
            let assertion = errors
                .split_once("Assertion '")
                .and_then(|it| it.1.lines().next());
            undefined = format!(
                "the standard library's assertion '{}",
                assertion?.trim_end_matches('.')
            );
        }
        // A sanitized build has larger frames than the real one.
        if undefined == "stack-overflow" && failure.verdict != Verdict::RuntimeError {
            return None;
        }
        let number = report.find_map(|line| numbers_in(line, file).next())?;
        Some(Self {
            undefined: Some(undefined),
            ..Self::at(number, source)?
        })
    }

    /// A `hint` that was a guess from a signal, now that a sanitizer has looked.
    pub(crate) fn corrected(&self, hint: Option<Hint>) -> Option<Hint> {
        match (self.undefined.as_deref(), hint) {
            (Some("stack-overflow"), _) => Some(Hint::StackOverflow),
            (Some(what), Some(Hint::OutOfBounds)) if what.contains("end of a value-returning") => {
                None
            }
            (_, Some(Hint::TooMuchWork)) => None,
            (_, hint) => hint,
        }
    }

    fn at(number: usize, source: &str) -> Option<Self> {
        let code = source.lines().nth(number.checked_sub(1)?)?.trim().into();
        Some(Self {
            number,
            code,
            undefined: None,
            count: 1,
        })
    }
}

/// The line numbers that `text` gives for `file`, as in `file:7` and `file", line 7`.
fn numbers_in<'a>(text: &'a str, file: &'a str) -> impl Iterator<Item = usize> {
    text.match_indices(file)
        .filter(move |_| !file.is_empty())
        .filter_map(move |(at, _)| {
            let (before, after) = (&text[..at], &text[at + file.len()..]);
            let digits = after
                .strip_prefix(':')
                .or_else(|| after.strip_prefix("\", line "))?;
            let is_whole = !before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
            digits
                .split(|c: char| !c.is_ascii_digit())
                .next()
                .filter(|_| is_whole)?
                .parse()
                .ok()
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_programs_own_file_gives_a_line() {
        let text = "File \"a.py\", line 3\nFile \"data.py\", line 9\nat f (a.py:12:5), a.py: 7";
        assert_eq!(numbers_in(text, "a.py").collect::<Vec<_>>(), [3, 12]);
        assert_eq!(numbers_in(text, "").count(), 0);
    }
}
