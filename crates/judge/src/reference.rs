//! A *reference* is a right program that the user supplies. It gives the answers of a grid problem
//! whose file describes only the input.

use std::fmt;

use anyhow::{Error, Result, bail};
use talchul_report::Lang;

use crate::report::{Excerpt, excerpt};
use crate::run::{Run, Termination};

/// The exit code with which a reference rejects an input. Kattis's validators use it in that sense.
const REJECTION_CODE: i32 = 43;
/// What the harnesses write for a function that returns nothing.
const NO_VALUE: [&str; 3] = ["None", "undefined", "null"];

/// The source of a problem's right answers.
///
/// It blocks until it has the answer, so only the command line has one.
pub trait Reference: fmt::Debug + Send + Sync {
    /// The right output for `input`, or `None` if the input breaks a promise of the problem.
    ///
    /// The judge may ask about one input many times, so the answers are worth keeping.
    ///
    /// # Errors
    ///
    /// Returns an error if the reference fails in any other way.
    fn answer(&self, input: &str) -> Result<Option<String>>;
}

/// The answer that a reference has given in `run`, or `None` if it has rejected `input`.
///
/// # Errors
///
/// Returns an error that blames the reference called `name`, if its run ended in any other way. An
/// empty output is a failure too, since that is what a program gives that never saw its input.
pub fn answer_of_reference(
    name: &str,
    is_function: bool,
    input: &str,
    run: &Run,
) -> Result<Option<String>> {
    let output = String::from_utf8_lossy(&run.stdout).replace("\r\n", "\n");
    let answer = output.trim_end();
    let seconds = run.usage.time.as_secs_f64();

    let failure = match run.termination {
        Termination::Exit(REJECTION_CODE) => return Ok(None),
        Termination::Exit(0) if is_function && NO_VALUE.contains(&answer) => {
            "returns nothing (a function that changes its grid must also return it)".into()
        }
        Termination::Exit(0) if answer.is_empty() => "prints nothing".into(),
        Termination::Exit(0) => return Ok(Some(format!("{answer}\n"))),
        Termination::Exit(code) => format!("exits with code {code}"),
        Termination::Crash(cause) => format!("crashes with {cause}"),
        Termination::StackOverflow => "runs out of stack".into(),
        Termination::OutOfTime => format!("has not ended after {seconds:.0} s"),
        Termination::OutOfMemory => "runs out of memory".into(),
        Termination::OutOfOutput => "prints too much".into(),
        _ => "does not end".into(),
    };

    let input = excerpt(input, Excerpt::OUTPUT, Lang::En);
    let mut errors = excerpt(&run.stderr, Excerpt::ERRORS, Lang::En);
    if !errors.is_empty() {
        errors.insert_str(0, "\nIts standard error:\n");
    }
    bail!(
        "the reference {name} {failure} on this input:\n{input}{errors}\n\
         Mend the reference. If the problem does not allow this input, say so in the problem's \
         file, or make the reference exit with code {REJECTION_CODE}."
    )
}

/// The error of making a test from an input that the reference rejects. Wherever the judge has
/// made up the input itself, it skips that test.
#[derive(Debug, thiserror::Error)]
#[error("the reference rejects the input")]
pub(crate) struct Rejected;

pub(crate) fn is_rejection(error: &Error) -> bool {
    error.is::<Rejected>()
}
