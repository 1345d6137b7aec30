//! Names a mistake, but only on evidence: a wrong name is worse than none.
//!
//! The suspects are the models that give the program's wrong answer. Each must then predict the
//! program on three kinds of board: a spread of the fixed tests, which shows up a fault that is
//! wider than the suspect; boards that expose the suspect, which show up one that is narrower; and
//! boards on which the suspects disagree. One wrong prediction clears a suspect.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::check::{Verdict, claim};
use super::examiner::{Examiner, Trial};
use super::model::{Model, Slip};
use super::report::Mistake;
use super::shrink::shrink_while;
use super::suite::{Draft, SMALL, Steer};
use crate::generate::random;
use crate::level::Board;
use crate::rules::Route;

/// On how many boards the program must be wrong as its model is.
const CONFIRMATIONS: usize = 10;
/// How many new boards to sift for those, and for boards that tell suspects apart.
const SIFTED: usize = 4000;
const BATCH: usize = 8;

/// A named mistake.
#[derive(Clone, Debug)]
pub(crate) struct Diagnosis {
    pub(crate) mistake: Mistake,
    /// The route that the mistaken model takes for a win on the counterexample, if it sees one.
    pub(crate) believed: Option<Route>,
}

struct Suspect {
    model: Model,
    mistake: Mistake,
    confirmations: usize,
}

/// The fixed tests, as evidence.
pub(crate) struct Evidence<'a> {
    pub(crate) passed: &'a [Draft],
    pub(crate) untried: &'a [Draft],
    /// How many small tests, passed ones included, a suspect must predict.
    pub(crate) spread: usize,
}

/// Names the mistake behind `failure`. If that is known to show on a barer board, the trial of
/// that board takes its place.
pub(crate) fn diagnose(
    examiner: &Examiner,
    failure: &mut Trial,
    tests: &Evidence,
) -> Result<Option<Diagnosis>> {
    let mut steer = Steer::new(examiner.problem, random(0, 2));
    let Some(Suspect { model, mistake, .. }) = convict(examiner, failure, tests, &mut steer)?
    else {
        return Ok(None);
    };
    let mut exposes =
        |board: &Board| steer.claim(board).is_some_and(|right| model.is_exposed_by(board, &right));
    let boards = tests.untried.iter().filter_map(Draft::small_board);
    let barest = boards.filter(|board| exposes(board)).min_by_key(|board| board.size());
    if let Some(board) = barest.map(|board| shrink_while(examiner.problem, board.clone(), exposes))
        && board.size() < failure.test.boards[0].size()
    {
        let trial = examiner.one(vec![board], None)?;
        if errs_alike(model, &trial) {
            *failure = trial;
        }
    }
    let claims = failure.test.claims(&failure.run.stdout).unwrap_or_default();
    let belief = model.belief(&failure.test.boards[0], &claims[0]);
    Ok(Some(Diagnosis { mistake, believed: belief.and_then(|belief| belief.0) }))
}

/// The suspect that is left once all the evidence is in, if there is just one.
fn convict(
    examiner: &Examiner,
    failure: &Trial,
    tests: &Evidence,
    steer: &mut Steer,
) -> Result<Option<Suspect>> {
    let problem = examiner.problem;
    let suspect =
        |model: Model| Suspect { model, mistake: Mistake::of(model.slip), confirmations: 0 };
    let mut suspects: Vec<_> = Model::all(problem).into_iter().map(suspect).collect();
    suspects.retain(|suspect| errs_alike(suspect.model, failure));

    let mut spread = tests.spread;
    for board in tests.passed.iter().filter_map(Draft::small_board) {
        let right = steer.claim(board).unwrap_or_default();
        suspects.retain(|suspect| {
            may_be_right_anyway(suspect.model) || suspect.model.belief(board, &right).is_some()
        });
        spread = spread.saturating_sub(1);
    }

    let mut fixed = tests.untried.iter().filter_map(Draft::small_board).cloned();
    let mut batch: Vec<_> = fixed.by_ref().take(spread).collect();
    let mut asked: FxHashSet<_> = batch.iter().cloned().collect();
    let mut unsifted = SIFTED;
    loop {
        for boards in batch.chunks(BATCH) {
            if suspects.is_empty() {
                return Ok(None);
            }
            for trial in examiner.all(boards.iter().map(|board| vec![board.clone()]))? {
                suspects.retain_mut(|suspect| suspect.survives(&trial));
            }
        }
        batch.clear();
        while batch.len() < BATCH && unsifted > 0 && !is_settled(&suspects) {
            let board = match (fixed.next(), &failure.test.boards[..]) {
                (Some(board), _) => board,
                // Some mistakes show too seldom for chance, but near the counterexample they do.
                (None, [near]) if unsifted.is_multiple_of(32) && near.area() <= SMALL => steer
                    .relative(near, |board, right| suspects[0].model.is_exposed_by(board, right)),
                (None, _) => steer.small(),
            };
            let right = steer.claim(&board).unwrap_or_default();
            let is_telling = is_telling(&board, &right, &suspects) && asked.insert(board.clone());
            batch.extend(is_telling.then_some(board));
            unsifted -= 1;
        }
        if batch.is_empty() {
            break;
        }
    }
    Ok(is_settled(&suspects).then(|| suspects.pop()).flatten())
}

impl Suspect {
    /// Weighs one more trial.
    fn survives(&mut self, trial: &Trial) -> bool {
        if trial.verdict == Verdict::Accepted {
            return may_be_right_anyway(self.model) || predicts(self.model, trial);
        }
        self.confirmations += 1;
        errs_alike(self.model, trial)
    }
}

/// A program that tests its limit in the wrong place goes past it on only some boards. Being
/// wrong on boards of just that length, and on no others, is evidence enough.
fn may_be_right_anyway(model: Model) -> bool {
    model.slip == Slip::Limit(Some(11))
}

/// Whether the program's answer is wrong, leaving routes aside, and is the model's.
fn errs_alike(model: Model, trial: &Trial) -> bool {
    let right = trial.test.cases.iter().map(|case| claim(trial.test.problem, case.route.as_ref()));
    trial.verdict == Verdict::WrongAnswer
        && trial.test.claims(&trial.run.stdout).is_some_and(|claims| !right.eq(claims))
        && predicts(model, trial)
}

fn predicts(model: Model, trial: &Trial) -> bool {
    trial.test.claims(&trial.run.stdout).is_some_and(|claims| {
        trial
            .test
            .boards
            .iter()
            .zip(claims)
            .all(|(board, claim)| model.belief(board, &claim).is_some())
    })
}

/// Whether there is nothing left to find out: no suspect, or one mistake, confirmed.
fn is_settled(suspects: &[Suspect]) -> bool {
    suspects.iter().all(|suspect| {
        suspect.mistake == suspects[0].mistake && suspect.confirmations >= CONFIRMATIONS
    })
}

/// Whether the program's answer to `board` would confirm a suspect that needs it, or clear one.
fn is_telling(board: &Board, right: &str, suspects: &[Suspect]) -> bool {
    let first = &suspects[0];
    let answer = first.model.answer(board);
    suspects.iter().any(|suspect| {
        (suspect.confirmations < CONFIRMATIONS && suspect.model.is_exposed_by(board, right))
            || (suspect.mistake != first.mistake
                && (suspect.model.is_exposed_by(board, &answer)
                    || first.model.is_exposed_by(board, &suspect.model.answer(board))))
    })
}
