//! Names a program's mistake by comparing its answers with those of mutants: solutions with one
//! known bug each. A wrong name is worse than none.
//!
//! The suspects are the mutants that give the program's wrong answer. Each must then predict the
//! program on three kinds of board: a sample of the fixed tests, which shows up a fault that is
//! wider than the suspect; boards that expose the suspect, which show up one that is narrower; and
//! boards on which the suspects disagree. One wrong prediction clears a suspect.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::check::{Test, Verdict};
use super::model::{Bug, Mistake, Mutant};
use super::runner::Runner;
use super::shrink::shrink_while;
use super::suite::{BoardGenerator, FixedTest, SMALL};
use super::tester::{Tester, Trial};
use crate::generate::random;
use crate::level::Board;
use crate::rules::Route;

/// On how many boards the program must be wrong as its mutant is.
const CONFIRMATIONS: usize = 10;
/// How many new boards to screen for those, and for boards that tell suspects apart.
const CANDIDATES: usize = 4000;
const BATCH: usize = 8;

/// A named mistake.
#[derive(Clone, Debug)]
pub(crate) struct Diagnosis {
    pub(crate) mistake: Mistake,
    /// The route that the mutant takes for a win on the counterexample, if it sees one.
    pub(crate) mistaken_route: Option<Route>,
}

struct Suspect {
    mutant: Mutant,
    mistake: Mistake,
    confirmations: usize,
}

/// The fixed tests, as evidence.
pub(crate) struct Evidence<'a> {
    pub(crate) passed: &'a [FixedTest],
    pub(crate) untried: &'a [FixedTest],
    /// How many small tests, passed ones included, a suspect must predict.
    pub(crate) sample: usize,
}

/// Names the mistake behind `failure`. If that is known to show on a smaller board, the trial of
/// that board takes its place.
pub(super) async fn diagnose(
    tester: &mut Tester<'_, impl Runner>,
    failure: &mut Trial,
    tests: &Evidence<'_>,
) -> Result<Option<Diagnosis>> {
    let mut generator = BoardGenerator::new(tester.problem, random(0, 2));
    let Some(Suspect { mutant, mistake, .. }) =
        identify(tester, failure, tests, &mut generator).await?
    else {
        return Ok(None);
    };
    let mut exposes = |board: &Board| {
        generator.claim(board).is_some_and(|right| mutant.is_exposed_by(board, &right))
    };
    let boards = tests.untried.iter().filter_map(FixedTest::small_board);
    let smallest = boards.filter(|board| exposes(board)).min_by_key(|board| board.size());
    if let Some(board) = smallest.map(|board| shrink_while(tester.problem, board.clone(), exposes))
        && board.size() < failure.test.boards[0].size()
    {
        let trial = tester.one(Test::new(tester.problem, &[board])?, None).await?;
        if is_wrong_alike(mutant, &trial) {
            *failure = trial;
        }
    }
    let claims = failure.test.claims(&failure.run.stdout).unwrap_or_default();
    let prediction =
        claims.first().and_then(|claim| mutant.prediction(&failure.test.boards[0], claim));
    Ok(Some(Diagnosis {
        mistake,
        mistaken_route: prediction.and_then(|prediction| prediction.route),
    }))
}

/// The suspect that is left once all the evidence is in, if there is just one.
async fn identify(
    tester: &mut Tester<'_, impl Runner>,
    failure: &Trial,
    tests: &Evidence<'_>,
    generator: &mut BoardGenerator,
) -> Result<Option<Suspect>> {
    let problem = tester.problem;
    let suspect = |mutant: Mutant| {
        // There may be just one board of its kind, so what counts is that all others are right.
        let confirmations = if matches!(mutant.bug, Bug::Misses(_)) { CONFIRMATIONS } else { 0 };
        Suspect { mutant, mistake: mutant.mistake(), confirmations }
    };
    let mut suspects: Vec<_> = Mutant::all(problem).into_iter().map(suspect).collect();
    suspects.retain(|suspect| is_wrong_alike(suspect.mutant, failure));

    let mut sample = tests.sample;
    for board in tests.passed.iter().filter_map(FixedTest::small_board) {
        let right = generator.claim(board).unwrap_or_default();
        suspects.retain(|suspect| {
            may_be_right_anyway(suspect.mutant)
                || suspect.mutant.prediction(board, &right).is_some()
        });
        sample = sample.saturating_sub(1);
    }

    let mut fixed = tests.untried.iter().filter_map(FixedTest::small_board).cloned();
    let mut batch: Vec<_> = fixed.by_ref().take(sample).collect();
    let mut asked: FxHashSet<_> = batch.iter().cloned().collect();
    let mut candidates_left = CANDIDATES;
    loop {
        for boards in batch.chunks(BATCH) {
            if suspects.is_empty() {
                return Ok(None);
            }
            for trial in tester.each(boards).await? {
                suspects.retain_mut(|suspect| suspect.survives(&trial));
            }
        }
        batch.clear();
        while batch.len() < BATCH && candidates_left > 0 && !is_settled(&suspects) {
            let board = match (fixed.next(), &failure.test.boards[..]) {
                (Some(board), _) => Some(board),
                // Some mistakes show too seldom for chance, but near the counterexample they do.
                (None, [near]) if candidates_left.is_multiple_of(32) && near.area() <= SMALL => {
                    Some(generator.neighbour_of(near, |board, right| {
                        suspects[0].mutant.is_exposed_by(board, right)
                    }))
                }
                (None, _) => generator.small(),
            };
            candidates_left -= 1;
            let Some(board) = board else { continue };
            let right = generator.claim(&board).unwrap_or_default();
            let is_informative =
                is_informative(&board, &right, &suspects) && asked.insert(board.clone());
            batch.extend(is_informative.then_some(board));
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
fn is_wrong_alike(mutant: Mutant, trial: &Trial) -> bool {
    if let Bug::Misses(decided) = mutant.bug {
        let is_of_its_kind =
            trial.test.cases.iter().all(|case| case.level.decided() == Some(decided));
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

/// Whether there is nothing left to find out: no suspect, or one mistake, confirmed.
fn is_settled(suspects: &[Suspect]) -> bool {
    suspects.iter().all(|suspect| {
        suspect.mistake == suspects[0].mistake && suspect.confirmations >= CONFIRMATIONS
    })
}

/// Whether the program's answer to `board` would confirm a suspect that needs it, or clear one.
fn is_informative(board: &Board, right: &str, suspects: &[Suspect]) -> bool {
    let first = &suspects[0];
    let answer = first.mutant.answer(board);
    suspects.iter().any(|suspect| {
        (suspect.confirmations < CONFIRMATIONS && suspect.mutant.is_exposed_by(board, right))
            || (suspect.mistake != first.mistake
                && (suspect.mutant.is_exposed_by(board, &answer)
                    || first.mutant.is_exposed_by(board, &suspect.mutant.answer(board))))
    })
}
