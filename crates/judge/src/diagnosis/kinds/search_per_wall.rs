//! Finds out whether a slow program starts a new search for each wall that it could break.
//!
//! The judge cannot recognise this mistake from the answers, since it changes only the time. The
//! experiment uses two boards of the same size. One is open, and the other has many walls but only
//! one way through. A program with this mistake is slow only on the second. A search that visits
//! positions again and again is slow on the first instead.

use anyhow::Result;

use crate::diagnosis::{Clue, Evidence, Inquiry, NamedMistakes};
use crate::levels::LevelTest;
use crate::levels::suite::open_and_winding;
use crate::model::Mistake;
use crate::problem::JudgedProblem;
use crate::run::{Runner, Tester, Verdict};

pub(in crate::diagnosis) async fn diagnose(
    inquiry: &Inquiry<'_>,
    known: &Evidence,
    tester: &mut Tester<'_, impl Runner, LevelTest>,
) -> Result<Vec<Clue>> {
    let problem = inquiry.problem;
    // One search for each wall solves the problem only if exactly one wall may be broken.
    if known.failure.verdict != Verdict::TimeLimit || problem.settings().climbs != 1 {
        return Ok(Vec::new());
    }
    let Some([open, winding]) = open_and_winding(problem) else {
        return Ok(Vec::new());
    };

    let on_open = tester.run_alone(problem.test_of_board(&open)?).await?;
    if on_open.verdict != Verdict::Accepted {
        return Ok(Vec::new());
    }
    let on_winding = tester.run_alone(problem.test_of_board(&winding)?).await?;
    if on_winding.verdict != Verdict::TimeLimit {
        return Ok(Vec::new());
    }

    let named = NamedMistakes::certain(Mistake::search_for_each_wall());
    Ok(vec![Clue::Mistakes(named), Clue::MainHintRuledOut])
}
