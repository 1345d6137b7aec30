//! Names the mistakes that no mutant can have, as they are in how a program reads or how long it
//! takes. Each is shown by two inputs that differ in just that.

use anyhow::Result;

use crate::levels::check::{Test, Verdict};
use crate::model::Mistake;
use crate::run::runner::Runner;
use crate::run::tester::{Tester, Trial};
use crate::suite::{FixedTest, open_and_winding};
use talchul_core::problem::Cells;

/// On how many more boards the program must be right once they are spaced.
const SPACED: usize = 12;

pub(crate) async fn name(
    tester: &mut Tester<'_, impl Runner>,
    failure: &Trial,
    tests: &[FixedTest],
) -> Result<Option<Mistake>> {
    Ok(match failure.verdict {
        Verdict::TimeLimit if searches_for_each_wall(tester).await? => {
            Some(Mistake::search_for_each_wall())
        }
        Verdict::WrongAnswer | Verdict::RuntimeError
            if wants_spaces(tester, failure, tests).await? =>
        {
            Some(Mistake::rows_read_as_numbers())
        }
        _ => None,
    })
}

/// Whether packed rows of digits fail, and the same rows pass with spaces between the cells.
async fn wants_spaces(
    tester: &mut Tester<'_, impl Runner>,
    failure: &Trial,
    tests: &[FixedTest],
) -> Result<bool> {
    let problem = tester.problem;
    if problem.input.cells() != Cells::Packed
        || !problem.legend.is_numeric()
        || problem.input.has_cases()
    {
        return Ok(false);
    }
    let others = tests
        .iter()
        .filter_map(FixedTest::small_board)
        .filter(|board| board.cols() > 2);
    for board in failure.test.boards.iter().chain(others.take(SPACED)) {
        let mut test = Test::new(problem, std::slice::from_ref(board))?;
        test.input.clear();
        problem.write_board_as(Cells::Spaced, &test.cases[0].level, &mut test.input)?;
        if tester.one(test).await?.verdict != Verdict::Accepted {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether an open board passes, and one of the same size with many walls but a single way takes
/// too long. A search that meets positions again and again fares the other way round.
async fn searches_for_each_wall(tester: &mut Tester<'_, impl Runner>) -> Result<bool> {
    let problem = tester.problem;
    let Some(boards) = open_and_winding(problem).filter(|_| problem.settings().climbs == 1) else {
        return Ok(false);
    };
    for (board, verdict) in boards
        .into_iter()
        .zip([Verdict::Accepted, Verdict::TimeLimit])
    {
        if tester.one(Test::new(problem, &[board])?).await?.verdict != verdict {
            return Ok(false);
        }
    }
    Ok(true)
}
