//! Finds out whether the program fails only on boards that are not square.
//!
//! A program that mixes up rows and columns somewhere behaves like that. The evidence is the
//! survey: the runs on many inputs that `survey.rs` has made.

use anyhow::Result;

use crate::diagnosis::{Clue, Evidence, Inquiry, Share};
use crate::hint::Hint;
use crate::problem::{BoardTest, JudgedProblem, TestBoard};
use crate::run::{Runner, Tester, Trial};

/// The fewest square inputs that must have passed.
const MIN_SQUARES: usize = 16;
/// Of the inputs that are not square, more than one in this many must have failed.
const FAILING_ONE_IN: usize = 5;

#[expect(clippy::unused_async, reason = "all kinds have the same signature")]
pub(in crate::diagnosis) async fn diagnose<P: JudgedProblem>(
    _inquiry: &Inquiry<'_, P>,
    known: &Evidence<P::Test>,
    _tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Vec<Clue<P::Test>>> {
    let [board] = known.failure.test.boards() else {
        return Ok(Vec::new());
    };
    if is_square(board) {
        return Ok(Vec::new());
    }

    let (square, non_square): (Vec<_>, Vec<_>) = known
        .surveyed_trials()
        .iter()
        .partition(|trial| trial.test.boards().iter().all(is_square));
    let square_failures = Share::among(square, Trial::fails);
    let non_square_failures = Share::among(non_square, Trial::fails);

    let squares_pass = square_failures.of >= MIN_SQUARES && square_failures.count == 0;
    let others_often_fail = non_square_failures.count > non_square_failures.of / FAILING_ONE_IN;
    if squares_pass && others_often_fail {
        return Ok(vec![Clue::ExtraHint(Hint::OnlyNonSquare)]);
    }
    Ok(Vec::new())
}

fn is_square(board: &impl TestBoard) -> bool {
    let size = board.dimensions();
    size.rows == size.cols
}
