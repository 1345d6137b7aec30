//! Finds out whether a program is slow only because the board has many sources of water.
//!
//! The experiment removes all sources but one. If the program is then quick, it probably runs a
//! separate search from each source.

use anyhow::Result;
use talchul_core::level::{Board, Cell};

use crate::diagnosis::{Clue, Evidence, Inquiry};
use crate::hint::Hint;
use crate::levels::LevelTest;
use crate::problem::JudgedProblem;
use crate::run::{Runner, Tester};

/// With fewer sources than this, a search from each would not explain the time.
const MIN_SOURCES: usize = 16;
/// A run is quick if it takes less than the time limit divided by this number.
const QUICK_DIVISOR: u32 = 4;

pub(in crate::diagnosis) async fn diagnose(
    inquiry: &Inquiry<'_>,
    known: &Evidence,
    tester: &mut Tester<'_, impl Runner, LevelTest>,
) -> Result<Vec<Clue>> {
    if !known.suggests_too_much_work() {
        return Ok(Vec::new());
    }
    let [board] = &known.failure.test.boards[..] else {
        return Ok(Vec::new());
    };
    let sources = board.places_of(Cell::Water).count();
    if sources < MIN_SOURCES {
        return Ok(Vec::new());
    }
    let Some(thinned) = inquiry.problem.fit(&with_one_source(board)) else {
        return Ok(Vec::new());
    };

    let test = inquiry.problem.test_of_board(&thinned)?;
    let trial = tester.run_alone(test).await?;
    let is_quick = trial.run.usage.time < tester.limits().time / QUICK_DIVISOR;
    if is_quick && !trial.fails() {
        return Ok(vec![Clue::MainHint(Hint::ManySources(sources))]);
    }
    Ok(Vec::new())
}

fn with_one_source(board: &Board) -> Board {
    let mut thinned = board.clone();
    for pos in board.places_of(Cell::Water).skip(1) {
        thinned[pos] = Cell::Floor;
    }
    thinned
}
