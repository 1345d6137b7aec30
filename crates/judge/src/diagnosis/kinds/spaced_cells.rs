//! Finds out whether the program reads a row of digits, such as `0110`, as one number.
//!
//! The judge cannot simulate this mistake, since it is in how the program reads. The experiment
//! gives the program the same boards with spaces between the cells. A program with this mistake
//! then passes.

use anyhow::Result;

use crate::diagnosis::{Clue, Diagnosable, Evidence, Inquiry, NamedMistakes};
use crate::model::Mistake;
use crate::problem::{BoardTest, TestBoard};
use crate::run::{Runner, Tester};

/// How many boards besides the failing one the program must get right once they have spaces.
const OTHER_BOARD_COUNT: usize = 12;

pub(in crate::diagnosis) async fn diagnose<P: Diagnosable>(
    inquiry: &Inquiry<'_, P>,
    known: &Evidence<P::Test>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Vec<Clue<P::Test>>> {
    let problem = inquiry.problem;
    if !known.failure.verdict.is_wrong_or_crash() || !problem.has_one_board_of_packed_digits() {
        return Ok(Vec::new());
    }

    // Wider boards show the difference between a row of cells and one number more clearly.
    let others = inquiry
        .small_boards()
        .filter(|board| board.dimensions().cols > 2)
        .take(OTHER_BOARD_COUNT);
    for board in known.failure.test.boards().iter().chain(others) {
        let trial = tester.run_alone(problem.spaced_test(board)?).await?;
        if trial.fails() {
            return Ok(Vec::new());
        }
    }

    let named = NamedMistakes::certain(Mistake::rows_read_as_numbers());
    Ok(vec![Clue::Mistakes(named), Clue::MainHintRuledOut])
}
