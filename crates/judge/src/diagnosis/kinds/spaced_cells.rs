//! Finds out whether the program reads a row of digits, such as `0110`, as one number.
//!
//! The judge cannot simulate this mistake, since it is in how the program reads. The experiment
//! gives the program the same boards with spaces between the cells. A program with this mistake
//! then passes.

use anyhow::Result;
use talchul_core::level::Board;
use talchul_core::problem::{Cells, Problem};

use crate::diagnosis::{Clue, Evidence, Inquiry, NamedMistakes};
use crate::levels::Test;
use crate::model::Mistake;
use crate::run::{Runner, Tester};

/// How many boards besides the failing one the program must get right once they have spaces.
const OTHER_BOARD_COUNT: usize = 12;

pub(in crate::diagnosis) async fn diagnose(
    inquiry: &Inquiry<'_>,
    known: &Evidence,
    tester: &mut Tester<'_, impl Runner, Test>,
) -> Result<Vec<Clue>> {
    let problem = inquiry.problem();
    let has_rows_of_digits = problem.input.cells() == Cells::Packed && problem.legend.is_numeric();
    if !known.failure.verdict.is_wrong_or_crash()
        || !has_rows_of_digits
        || problem.input.has_cases()
    {
        return Ok(Vec::new());
    }

    // Wider boards show the difference between a row of cells and one number more clearly.
    let others = inquiry
        .small_boards()
        .filter(|board| board.cols() > 2)
        .take(OTHER_BOARD_COUNT);
    for board in known.failure.test.boards.iter().chain(others) {
        let trial = tester.run_alone(spaced_test(problem, board)?).await?;
        if trial.fails() {
            return Ok(Vec::new());
        }
    }

    let named = NamedMistakes::certain(Mistake::rows_read_as_numbers());
    Ok(vec![Clue::Mistakes(named), Clue::MainHintRuledOut])
}

/// A test of `board` whose input has a space between each two cells of a row.
fn spaced_test(problem: &'static Problem, board: &Board) -> Result<Test> {
    let mut test = Test::of_board(problem, board)?;
    test.input.clear();
    problem.write_board_as(Cells::Spaced, &test.cases[0].level, &mut test.input)?;
    Ok(test)
}
