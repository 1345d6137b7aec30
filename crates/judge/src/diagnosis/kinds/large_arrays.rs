//! Finds out whether a program runs out of memory even on the smallest board.
//!
//! If it does, the search is not to blame. The program's arrays of fixed size are too large.

use anyhow::Result;

use crate::diagnosis::{Clue, Evidence, Inquiry};
use crate::hint::Hint;
use crate::levels::Test;
use crate::run::{Runner, Tester, Verdict};

pub(in crate::diagnosis) async fn diagnose(
    inquiry: &Inquiry<'_>,
    known: &Evidence,
    tester: &mut Tester<'_, impl Runner, Test>,
) -> Result<Vec<Clue>> {
    if !known.suggests_too_much_work() || known.failure.verdict != Verdict::MemoryLimit {
        return Ok(Vec::new());
    }
    let Some(smallest) = inquiry.small_boards().min_by_key(|board| board.size()) else {
        return Ok(Vec::new());
    };

    let test = Test::of_board(inquiry.problem(), smallest)?;
    let trial = tester.run_alone(test).await?;
    if trial.verdict == Verdict::MemoryLimit {
        return Ok(vec![Clue::MainHint(Hint::LargeArrays)]);
    }
    Ok(Vec::new())
}
