//! Guesses the cause from how the failing run ended, and from its error messages.

use anyhow::Result;

use crate::diagnosis::{Clue, Evidence, Inquiry};
use crate::hint::Hint;
use crate::problem::JudgedProblem;
use crate::run::{Checkable, Limits, Runner, Termination, Tester, Trial};

/// What runtimes print about an index outside an array.
const OUT_OF_BOUNDS_MESSAGES: [&str; 12] = [
    "IndexError",
    "IndexOutOfBounds",
    "index out of",
    "out_of_range",
    // JavaScript, in V8, Firefox and WebKit.
    "properties of undefined",
    "can't access property",
    "undefined is not an object",
    // Sanitizers, and the assertions of GCC's library.
    "-buffer-overflow",
    "-buffer-underflow",
    "out of bounds for type",
    "addition of unsigned offset",
    "__n < this->size()",
];
/// An output that is this many bytes longer than the input, plus twice the right answer, is too
/// long to be an answer.
const EXCESS_OUTPUT_BYTES: usize = 1000;
/// A run was mostly idle if its CPU time is less than the time limit divided by this number.
const IDLE_DIVISOR: u32 = 10;

#[expect(clippy::unused_async, reason = "all kinds have the same signature")]
pub(in crate::diagnosis) async fn diagnose<P: JudgedProblem>(
    _inquiry: &Inquiry<'_, P>,
    known: &Evidence<P::Test>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Vec<Clue<P::Test>>> {
    // An earlier kind of diagnosis has already found a better explanation.
    if known.main_hint.is_some() {
        return Ok(Vec::new());
    }
    match hint_for(&known.failure, tester.limits()) {
        Some(hint) => Ok(vec![Clue::MainHint(hint)]),
        None => Ok(Vec::new()),
    }
}

fn hint_for(failure: &Trial<impl Checkable>, limits: Limits) -> Option<Hint> {
    let run = &failure.run;
    if run.overflowed_its_stack() {
        return Some(Hint::StackOverflow);
    }

    let was_mostly_idle = run.usage.time < limits.time / IDLE_DIVISOR;
    let longest_answer = failure.test.input().len() + 2 * failure.test.expected().len();
    let printed_a_lot = run.stdout.len() > longest_answer + EXCESS_OUTPUT_BYTES;
    match run.termination {
        Termination::OutOfWallTime if was_mostly_idle => Some(Hint::Waits),
        Termination::OutOfOutput => Some(Hint::DebugOutput),
        Termination::OutOfTime if printed_a_lot => Some(Hint::DebugOutput),
        _ if failure.verdict.is_resource_limit() => Some(Hint::TooMuchWork),
        _ if run.stderr_mentions(&OUT_OF_BOUNDS_MESSAGES) => Some(Hint::OutOfBounds),
        Termination::Crash("SIGSEGV" | "SIGBUS" | "STATUS_ACCESS_VIOLATION") => {
            Some(Hint::OutOfBounds)
        }
        Termination::Exit(code) if code != 0 && run.stderr.is_empty() => Some(Hint::ExitCode(code)),
        _ => None,
    }
}
