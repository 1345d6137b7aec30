//! Measures how the time of a slow program grows with the size of the board.
//!
//! The result also checks the hint [`TooMuchWork`](crate::Hint::TooMuchWork). That hint says that
//! the search visits positions again and again, which would make its time grow exponentially.

use anyhow::Result;

use crate::diagnosis::{Clue, Diagnosable, Evidence, Inquiry, Rate, measure_growth};
use crate::problem::{BoardTest, TestBoard};
use crate::run::{Runner, Tester};

/// On a board with at most this many cells, only a search that repeats itself reaches a limit.
const MAX_CELLS_OF_EASY_BOARD: usize = 2500;

pub(in crate::diagnosis) async fn diagnose<P: Diagnosable>(
    inquiry: &Inquiry<'_, P>,
    known: &Evidence<P::Test>,
    tester: &mut Tester<'_, impl Runner, P::Test>,
) -> Result<Vec<Clue<P::Test>>> {
    if !known.suggests_too_much_work() {
        return Ok(Vec::new());
    }
    let slow = &known.failure.test;
    let growth = measure_growth(inquiry.problem, slow, inquiry.tests, tester).await?;

    let is_easy = |board: &P::Board| board.dimensions().area() <= MAX_CELLS_OF_EASY_BOARD;
    let repeats_positions = match &growth {
        Some(growth) => growth.rate >= Rate::Exponential,
        None => inquiry.problem.needs_one_search() && slow.boards().iter().all(is_easy),
    };

    let mut clues = Vec::new();
    if let Some(growth) = growth {
        clues.push(Clue::Growth(growth));
    }
    if !repeats_positions {
        clues.push(Clue::MainHintRuledOut);
    }
    Ok(clues)
}
