//! Finds out where the answer is, in the output of a program that also prints debug output.
//!
//! If the answer is often at the start or at the end, the judge can read it from there, and so look
//! for the program's other faults.

use anyhow::Result;

use crate::diagnosis::{Clue, Evidence, Inquiry};
use crate::hint::Hint;
use crate::problem::JudgedProblem;
use crate::run::{Checkable, OutputEnd, Runner, Tester, Trial, Verdict, Workarounds};

/// How many small boards the program is run on.
const BOARD_COUNT: usize = 16;
/// The start or the end of the output must be the right answer on at least this many boards. The
/// number is low because the program may have other faults too.
const MIN_RIGHT: usize = 4;

pub(in crate::diagnosis) async fn diagnose<P: JudgedProblem>(
    inquiry: &Inquiry<'_, P>,
    known: &Evidence<P::Test>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Vec<Clue<P::Test>>> {
    let applies = known.main_hint == Some(Hint::DebugOutput)
        && known.failure.verdict == Verdict::WrongAnswer
        && tester.workarounds().answer_at.is_none();
    if !applies {
        return Ok(Vec::new());
    }

    let boards = inquiry.small_boards().take(BOARD_COUNT);
    let trials = tester
        .run_batch(inquiry.problem.tests_of_each(boards))
        .await?;
    let right_at_start = count_right(&trials, OutputEnd::First);
    let right_at_end = count_right(&trials, OutputEnd::Last);
    if right_at_start.max(right_at_end) < MIN_RIGHT {
        return Ok(Vec::new());
    }

    let end = if right_at_start > right_at_end {
        OutputEnd::First
    } else {
        OutputEnd::Last
    };
    Ok(vec![Clue::Workarounds(Workarounds {
        answer_at: Some(end),
        ..tester.workarounds().clone()
    })])
}

/// In how many `trials` this `end` of the output is the right answer.
fn count_right<T: Checkable>(trials: &[Trial<T>], end: OutputEnd) -> usize {
    let is_right = |trial: &&Trial<T>| {
        let answer = end.extract(&trial.run.stdout, &trial.test);
        trial.test.accepts(&answer)
    };
    trials.iter().filter(is_right).count()
}
