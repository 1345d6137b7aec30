//! Finds out whether a program runs out of memory even on the smallest board.
//!
//! If it does, the search is not to blame. The program's arrays of fixed size are too large.

use anyhow::Result;

use crate::diagnosis::{Clue, Evidence, Inquiry};
use crate::hint::Hint;
use crate::problem::{JudgedProblem, TestBoard};
use crate::run::{Runner, Tester, Verdict};

pub(in crate::diagnosis) async fn diagnose<P: JudgedProblem>(
    inquiry: &Inquiry<'_, P>,
    known: &Evidence<P::Test>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Vec<Clue<P::Test>>> {
    if !known.suggests_too_much_work() || known.failure.verdict != Verdict::MemoryLimit {
        return Ok(Vec::new());
    }
    let Some(smallest) = inquiry
        .small_boards()
        .min_by_key(|board| board.complexity())
    else {
        return Ok(Vec::new());
    };

    let test = inquiry.problem.test_of_board(smallest)?;
    let trial = tester.run_alone(test).await?;
    if trial.verdict == Verdict::MemoryLimit {
        return Ok(vec![Clue::MainHint(Hint::LargeArrays)]);
    }
    Ok(Vec::new())
}
