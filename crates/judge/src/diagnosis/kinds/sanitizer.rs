//! Runs a build with sanitizers on the failing input, to find a line with undefined behaviour.
//!
//! This comes last, since that build takes a while to make.

use anyhow::Result;

use crate::diagnosis::source_line::STACK_OVERFLOW;
use crate::diagnosis::{Clue, Evidence, Inquiry, SourceLine};
use crate::hint::Hint;
use crate::problem::JudgedProblem;
use crate::run::{Mode, Runner, Tester};

pub(in crate::diagnosis) async fn diagnose<P: JudgedProblem>(
    inquiry: &Inquiry<'_, P>,
    known: &Evidence<P::Test>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Vec<Clue<P::Test>>> {
    let is_explained = known.explanation.line.is_some() || known.explanation.growth.is_some();
    if is_explained || !tester.runner().offers(Mode::Sanitized) {
        return Ok(Vec::new());
    }

    let run = tester.run_sanitized(&known.failure.test).await?;
    let Some(line) = SourceLine::of_sanitizer(inquiry.job, &known.failure, &run.stderr) else {
        return Ok(Vec::new());
    };

    // The main hint was a guess from a signal or a limit, and the sanitizer is more reliable. A
    // function that ends with no `return` can crash or loop, which leads to both wrong guesses.
    let undefined = line.undefined.as_deref().unwrap_or_default();
    let lacks_a_return = undefined.contains("end of a value-returning");
    let is_wrong_guess = known.suggests_too_much_work()
        || (lacks_a_return && known.main_hint == Some(Hint::OutOfBounds));

    let mut clues = Vec::new();
    if undefined == STACK_OVERFLOW {
        clues.push(Clue::MainHint(Hint::StackOverflow));
    } else if is_wrong_guess {
        clues.push(Clue::MainHintRuledOut);
    }
    clues.push(Clue::Line(line));
    Ok(clues)
}
