//! Names a program's mistake by comparing its answers with those of mutants: solutions with one
//! known bug each. A wrong name is worse than none.
//!
//! The candidates are the mutants that give the program's wrong answer. Each must then predict the
//! program on three kinds of board: a survey of the fixed tests, which shows up a fault that is
//! wider than the candidate; boards that expose it, which show up one that is narrower; and boards
//! on which the candidates disagree. One wrong prediction clears a candidate.

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::diagnosis::variations;
use crate::levels::check::{Test, Verdict};
use crate::levels::shrink::shrink_while;
use crate::model::{Bug, Mistake, Mutant};
use crate::run::runner::Runner;
use crate::run::tester::{Tester, Trial};
use crate::suite::{BoardGenerator, SMALL};
use talchul_core::generate::random;
use talchul_core::level::Board;
use talchul_core::rules::Route;

/// On how many boards the program must be wrong as its mutant is.
const CONFIRMATIONS: usize = 10;
/// How many new boards to screen for those, and for boards that tell candidates apart.
const SCREENED: usize = 4000;
const BATCH: usize = 8;
/// An input that does not shrink below this is too slow to model, and no known mistake needs it.
const MOST_CELLS: usize = 10_000;

/// The known mistakes that a program's answers point to.
#[derive(Clone, Debug)]
pub(crate) struct NamedMistakes {
    /// One, or a pair.
    pub(crate) mistakes: Vec<Mistake>,
    /// How many failures they explain, and of how many, unless one mistake predicts every answer.
    pub(crate) share: Option<super::Share>,
    /// The route that the mutant takes for a win on the counterexample, if it sees one.
    pub(crate) mistaken_route: Option<Route>,
}

impl NamedMistakes {
    pub(crate) fn of(mistake: Mistake) -> Self {
        Self {
            mistakes: vec![mistake],
            share: None,
            mistaken_route: None,
        }
    }

    pub(crate) fn of_mutant(mutant: Mutant, failure: &Trial) -> Self {
        let claims = failure.test.claims(&failure.run.stdout).unwrap_or_default();
        let prediction = claims
            .first()
            .and_then(|claim| mutant.prediction(&failure.test.boards[0], claim));
        let mistakes = mutant.parts().map(Mutant::mistake).collect();
        Self {
            mistakes,
            share: None,
            mistaken_route: prediction.and_then(|it| it.route),
        }
    }

    pub(crate) fn is_certain(&self) -> bool {
        self.share.is_none()
    }
}

struct Candidate {
    mutant: Mutant,
    mistake: Mistake,
    confirmations: usize,
}

/// Names the mistake behind `failure`. If that is known to show on a smaller board, the trial of
/// that board takes its place.
pub(crate) async fn diagnose(
    tester: &mut Tester<'_, impl Runner>,
    failure: &mut Trial,
    survey: &[Trial],
    mutants: &[Mutant],
) -> Result<Option<NamedMistakes>> {
    if failure.test.boards.iter().map(Board::area).sum::<usize>() > MOST_CELLS {
        return Ok(None);
    }
    let runner = tester.runner;
    let mut generator =
        BoardGenerator::new(tester.problem, random(0, 2)).until(|| runner.is_cancelled());
    let Some(mutant) = identify(tester, failure, survey, mutants, &mut generator).await? else {
        return Ok(None);
    };
    let mut exposes = |board: &Board| {
        generator
            .claim(board)
            .is_some_and(|right| mutant.is_exposed_by(board, &right))
    };
    let boards = survey
        .iter()
        .filter(|trial| trial.fails())
        .filter_map(|it| it.test.small_board());
    let smallest = boards
        .filter(|board| exposes(board))
        .min_by_key(|board| board.size());
    if let Some(board) = smallest.map(|board| shrink_while(tester.problem, board.clone(), exposes))
        && board.size() < failure.test.boards[0].size()
    {
        let trial = tester.one(Test::new(tester.problem, &[board])?).await?;
        if is_wrong_alike(mutant, &trial) {
            *failure = trial;
        }
    }
    Ok(Some(NamedMistakes::of_mutant(mutant, failure)))
}

/// The candidate that is left once all the evidence is in, if there is just one.
async fn identify(
    tester: &mut Tester<'_, impl Runner>,
    failure: &Trial,
    survey: &[Trial],
    mutants: &[Mutant],
    generator: &mut BoardGenerator<'_>,
) -> Result<Option<Mutant>> {
    let candidate = |mutant: Mutant| {
        // There may be just one board of its kind, so what counts is that all others are right.
        let confirmations = if matches!(mutant.bug, Bug::Misses(_)) {
            CONFIRMATIONS
        } else {
            0
        };
        Candidate {
            mutant,
            mistake: mutant.mistake(),
            confirmations,
        }
    };
    let mut candidates: Vec<_> = mutants
        .iter()
        .flat_map(|it| it.in_each_order())
        .map(candidate)
        .collect();
    candidates.retain(|candidate| is_wrong_alike(candidate.mutant, failure));
    let mut asked = FxHashSet::default();
    for trial in survey {
        if let Some(board) = trial.test.small_board() {
            asked.insert(board.clone());
            candidates.retain_mut(|candidate| candidate.survives(trial));
        }
    }
    if !is_settled(&candidates) {
        let before = candidates[0].confirmations;
        for trial in variations::run(tester, survey.iter().chain([failure])).await? {
            asked.extend(trial.test.small_board().cloned());
            candidates.retain_mut(|candidate| candidate.survives(&trial));
        }
        // Near copies of one board must leave room for boards that would show a narrower fault.
        for it in candidates
            .iter_mut()
            .filter(|it| !matches!(it.mutant.bug, Bug::Misses(_)))
        {
            it.confirmations = it.confirmations.min(before.max(CONFIRMATIONS / 2));
        }
    }
    let mut left = SCREENED;
    while left > 0 && !is_settled(&candidates) {
        let mut batch = Vec::new();
        while batch.len() < BATCH && left > 0 {
            let board = match &failure.test.boards[..] {
                // Some mistakes show too seldom for chance, but near the counterexample they do.
                [near] if left.is_multiple_of(32) && near.area() <= SMALL => {
                    let mutant = candidates[0].mutant;
                    Some(
                        generator
                            .neighbour_of(near, |board, right| mutant.is_exposed_by(board, right)),
                    )
                }
                _ => generator.small(),
            };
            left -= 1;
            let Some(board) = board else { continue };
            let right = generator.claim(&board).unwrap_or_default();
            let is_informative =
                is_informative(&board, &right, &candidates) && asked.insert(board.clone());
            batch.extend(is_informative.then_some(board));
        }
        for trial in tester.each(&batch).await? {
            candidates.retain_mut(|candidate| candidate.survives(&trial));
        }
    }
    Ok(candidates
        .first()
        .filter(|_| is_settled(&candidates))
        .map(|it| it.mutant))
}

impl Candidate {
    /// Weighs one more trial.
    fn survives(&mut self, trial: &Trial) -> bool {
        if trial.verdict == Verdict::Accepted {
            return may_be_right_anyway(self.mutant) || predicts(self.mutant, trial);
        }
        self.confirmations += 1;
        is_wrong_alike(self.mutant, trial)
    }
}

/// A program that tests its limit in the wrong place goes past it on only some boards. Being
/// wrong on boards of just that length, and on no others, is evidence enough.
fn may_be_right_anyway(mutant: Mutant) -> bool {
    mutant.bug == Bug::Limit(Some(11))
}

/// Whether the program's answer is wrong, leaving routes aside, and is the mutant's.
pub(crate) fn is_wrong_alike(mutant: Mutant, trial: &Trial) -> bool {
    if let Bug::Misses(decided) = mutant.bug {
        let is_of_its_kind = trial
            .test
            .cases
            .iter()
            .all(|case| case.level.decided() == Some(decided));
        return is_of_its_kind
            && matches!(trial.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
    }
    trial.verdict == Verdict::WrongAnswer
        && trial
            .test
            .claims(&trial.run.stdout)
            .is_some_and(|claims| claims != trial.test.right_claims())
        && predicts(mutant, trial)
}

fn predicts(mutant: Mutant, trial: &Trial) -> bool {
    trial.test.claims(&trial.run.stdout).is_some_and(|claims| {
        trial
            .test
            .boards
            .iter()
            .zip(claims)
            .all(|(board, claim)| mutant.prediction(board, &claim).is_some())
    })
}

/// Whether there is nothing left to find out: no candidate, or one mistake, confirmed.
fn is_settled(candidates: &[Candidate]) -> bool {
    candidates.iter().all(|candidate| {
        candidate.mistake == candidates[0].mistake && candidate.confirmations >= CONFIRMATIONS
    })
}

/// Whether the program's answer to `board` would confirm a candidate that needs it, or clear one.
fn is_informative(board: &Board, right: &str, candidates: &[Candidate]) -> bool {
    let first = &candidates[0];
    let answer = first.mutant.answer(board);
    candidates.iter().any(|candidate| {
        (candidate.confirmations < CONFIRMATIONS && candidate.mutant.is_exposed_by(board, right))
            || (candidate.mistake != first.mistake
                && (candidate.mutant.is_exposed_by(board, &answer)
                    || first
                        .mutant
                        .is_exposed_by(board, &candidate.mutant.answer(board))))
    })
}
