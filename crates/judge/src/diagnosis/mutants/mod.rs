//! Compares a program's answers with those of *mutants*, which are simulated solutions with known
//! bugs.
//!
//! Two kinds of diagnosis do this. `kinds/known_mistake.rs` looks for a mutant that predicts every
//! answer, and `kinds/suspects.rs` for one that predicts most. This file holds what they share.
//!
//! | File | Holds |
//! |---|---|
//! | `variations` | Finding more failures, for a program that seldom fails. |
//! | `observation` | What the program answered for one board. |
//! | `ranking` | Which mutants fit the observations best. |
//! | `comparison` | Testing a suspect against another hypothesis, on new boards. |
//! | `decision` | Whether the evidence is strong enough to name a suspect. |

pub(super) mod comparison;
pub(super) mod decision;
pub(super) mod observation;
pub(super) mod ranking;
pub(super) mod variations;

use talchul_core::generate::random;
use talchul_core::level::Board;
use talchul_core::problem::Problem;
use talchul_core::rules::Route;

use super::{Evidence, Inquiry, PatternKind, Share};
use crate::levels::suite::BoardGenerator;
use crate::levels::{LevelTest, shrink_while};
use crate::model::{Bug, Mistake, Mutant};
use crate::run::{Runner, Trial, Verdict};

/// The fewest runs that the survey (see `kinds/survey.rs`) must have. With fewer, a known mistake
/// cannot be distinguished from a fault that fails on more boards.
const MIN_SURVEYED: usize = 40;

/// The known mistakes that a program's answers point to.
#[derive(Clone, Debug)]
pub(crate) struct NamedMistakes {
    /// One mistake, or a pair.
    pub(crate) mistakes: Vec<Mistake>,
    /// The share of the failures that they explain, if they are only suspects. It is `None` if one
    /// mistake predicts every answer.
    pub(crate) share: Option<Share>,
    /// The route that the mutant wrongly accepts as its solution of the counterexample, if it finds
    /// one.
    pub(crate) mistaken_route: Option<Route>,
}

impl NamedMistakes {
    /// Names a mistake that an experiment has shown, and that has no mutant.
    pub(super) fn certain(mistake: Mistake) -> Self {
        Self {
            mistakes: vec![mistake],
            share: None,
            mistaken_route: None,
        }
    }

    /// Names the mistakes of a `mutant` that is wrong on `failure` just as the program is.
    pub(super) fn of_mutant(
        mutant: Mutant,
        failure: &Trial<LevelTest>,
        share: Option<Share>,
    ) -> Self {
        Self {
            mistakes: mutant.parts().map(Mutant::mistake).collect(),
            share,
            mistaken_route: mistaken_route(mutant, failure),
        }
    }

    /// Whether the mistake is named for certain, and not only suspected.
    pub(crate) fn is_certain(&self) -> bool {
        self.share.is_none()
    }
}

/// The route by which `mutant` comes to the program's answer for the first board of `failure`.
fn mistaken_route(mutant: Mutant, failure: &Trial<LevelTest>) -> Option<Route> {
    let claims = failure.test.claims(&failure.run.stdout)?;
    let prediction = mutant.prediction(&failure.test.boards[0], claims.first()?)?;
    prediction.route
}

/// The mutants to compare the program with. There are none if the survey is too weak as evidence
/// for naming a mistake.
pub(super) fn worth_comparing(inquiry: &Inquiry<'_>, known: &Evidence) -> Vec<Mutant> {
    // Some mutants always give the same answer, but so do programs with many other faults.
    let mut patterns = known.explanation.patterns.iter();
    let has_one_answer = patterns.any(|pattern| matches!(pattern.kind, PatternKind::Constant(_)));
    if has_one_answer || known.surveyed_trials().len() < MIN_SURVEYED {
        return Vec::new();
    }
    Mutant::with_variants(inquiry.problem, inquiry.job.language)
}

/// The independent sequences of random numbers that the diagnosis uses. The test suite uses the
/// sequences 0 and 1.
///
/// The seed is always 0, so the diagnosis of a failure does not depend on the job's seed.
#[derive(Clone, Copy)]
pub(super) enum RandomStream {
    KnownMistake = 2,
    Suspects = 3,
    Variations = 4,
}

/// A generator of new boards, which stops if the user cancels the judging.
pub(super) fn board_generator<'a>(
    problem: &'static Problem,
    stream: RandomStream,
    runner: &'a impl Runner,
) -> BoardGenerator<'a> {
    BoardGenerator::new(problem, random(0, stream as u64)).until(|| runner.is_cancelled())
}

/// Whether `mutant` gives a wrong answer for `board`. The `generator` supplies the right answer.
pub(super) fn exposes(board: &Board, mutant: Mutant, generator: &mut BoardGenerator<'_>) -> bool {
    let right = generator.claim(board);
    right.is_some_and(|right| mutant.is_exposed_by(board, &right))
}

/// Shrinks `board` for as long as `mutant` is wrong on it. This needs no runs of the program.
pub(super) fn shrink_for_mutant(
    problem: &Problem,
    board: &Board,
    mutant: Mutant,
    generator: &mut BoardGenerator<'_>,
) -> Board {
    shrink_while(problem, board.clone(), |smaller| {
        exposes(smaller, mutant, generator)
    })
}

/// Whether the program is wrong in `trial`, and in just the way that `mutant` would be.
///
/// Only *claims* are compared. A claim is an answer without its route, such as `7` or `YES`, so a
/// wrong route with a right claim does not count as wrong.
pub(super) fn is_wrong_like(mutant: Mutant, trial: &Trial<LevelTest>) -> bool {
    // A program that overlooks a special kind of board may do anything on such a board.
    if let Bug::Misses(special_kind) = mutant.bug() {
        let mut cases = trial.test.cases.iter();
        return trial.verdict.is_wrong_or_crash()
            && cases.all(|case| case.level.decided() == Some(special_kind));
    }

    let claims = trial.test.claims(&trial.run.stdout);
    let has_wrong_claim = claims.is_some_and(|claims| claims != trial.test.right_claims());
    trial.verdict == Verdict::WrongAnswer && has_wrong_claim && predicts(mutant, trial)
}

/// Whether `mutant` can make the program's claim about every board of `trial`.
pub(super) fn predicts(mutant: Mutant, trial: &Trial<LevelTest>) -> bool {
    let Some(claims) = trial.test.claims(&trial.run.stdout) else {
        return false;
    };
    let mut pairs = trial.test.boards.iter().zip(&claims);
    pairs.all(|(board, claim)| mutant.prediction(board, claim).is_some())
}
