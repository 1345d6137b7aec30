//! Names the program's mistake, if one mutant (a simulated solution with a known bug) predicts
//! every answer of the program.
//!
//! A wrong name is worse than none, so this works by elimination. The candidates are the mutants
//! that give the program's wrong answer for the failing input. One wrong prediction eliminates a
//! candidate. Each must predict the program on three kinds of board:
//!
//! 1. The survey (see `survey.rs`), which shows if the program fails more often than the candidate.
//! 2. Boards on which the candidate is wrong, which show if the program fails less often.
//! 3. Boards on which the candidates disagree.
//!
//! A mistake is named when all remaining candidates have it, and each is confirmed often enough.

use anyhow::Result;
use rustc_hash::FxHashSet;
use talchul_core::level::Board;
use talchul_core::problem::Problem;

use crate::diagnosis::mutants::variations::run_variations;
use crate::diagnosis::mutants::{self, RandomStream, is_wrong_like, predicts};
use crate::diagnosis::{Clue, Evidence, Inquiry, NamedMistakes};
use crate::levels::LevelTest;
use crate::levels::suite::BoardGenerator;
use crate::model::{Bug, Mistake, Mutant};
use crate::problem::JudgedProblem;
use crate::run::{Runner, Tester, Trial};

/// On how many boards the program must be wrong in just the way that a candidate is.
const REQUIRED_CONFIRMATIONS: usize = 10;
/// How many random boards to try when looking for those that confirm or eliminate a candidate.
const MAX_ATTEMPTS: usize = 4000;
/// One attempt in this many varies the failing board. Some mistakes rarely appear on random boards,
/// but often appear on boards that are similar to a failing one.
const NEIGHBOUR_INTERVAL: usize = 32;
/// How many new boards the program is run on before the candidates are looked at again.
const BATCH_SIZE: usize = 8;
/// A failing input with more cells is too slow for the mutants, and no known mistake needs one.
const MAX_CELLS: usize = 10_000;

pub(in crate::diagnosis) async fn diagnose(
    inquiry: &Inquiry<'_>,
    known: &Evidence,
    tester: &mut Tester<'_, impl Runner, LevelTest>,
) -> Result<Vec<Clue>> {
    let problem = inquiry.problem;
    let failure = &known.failure;
    let cells: usize = failure.test.boards.iter().map(Board::area).sum();
    if cells > MAX_CELLS {
        return Ok(Vec::new());
    }

    let survey = known.surveyed_trials();
    let mut candidates = Candidates::new(&mutants::worth_comparing(inquiry, known), failure);
    for trial in survey {
        candidates.check_against(trial);
    }
    if !candidates.are_settled() {
        let known_trials = survey.iter().chain([failure]);
        let variations = run_variations(problem, known_trials, tester).await?;
        candidates.check_against_variations(&variations);
    }

    let mut generator =
        mutants::board_generator(problem, RandomStream::KnownMistake, tester.runner());
    let mut attempts_left = MAX_ATTEMPTS;
    while attempts_left > 0 && !candidates.are_settled() {
        let batch = candidates.next_batch(failure, &mut generator, &mut attempts_left);
        for trial in tester.run_batch(problem.tests_of_each(&batch)).await? {
            candidates.check_against(&trial);
        }
    }
    let Some(mutant) = candidates.winner() else {
        return Ok(Vec::new());
    };

    let mut smaller = None;
    if let Some(board) = smallest_board_exposing(problem, mutant, survey, &mut generator)
        && board.size() < failure.test.boards[0].size()
    {
        let trial = tester.run_alone(problem.test_of_board(&board)?).await?;
        if is_wrong_like(mutant, &trial) {
            smaller = Some(trial);
        }
    }

    let named = NamedMistakes::of_mutant(mutant, smaller.as_ref().unwrap_or(failure), None);
    let mut clues = vec![Clue::Mistakes(named)];
    if let Some(trial) = smaller {
        clues.push(Clue::ClearerFailure(Box::new(trial)));
    }
    Ok(clues)
}

/// Takes the smallest failing board of the survey on which `mutant` is wrong too, and shrinks it
/// further. The result may be smaller than the shrunk first failure.
fn smallest_board_exposing(
    problem: &Problem,
    mutant: Mutant,
    survey: &[Trial<LevelTest>],
    generator: &mut BoardGenerator<'_>,
) -> Option<Board> {
    let smallest = survey
        .iter()
        .filter(|trial| trial.fails())
        .filter_map(|trial| trial.test.small_board())
        .filter(|board| mutants::exposes(board, mutant, generator))
        .min_by_key(|board| board.size())?;
    Some(mutants::shrink_for_mutant(
        problem, smallest, mutant, generator,
    ))
}

/// The mutants that have predicted every answer of the program so far.
struct Candidates {
    remaining: Vec<CandidateMutant>,
    /// The boards that the program has been given, which are not to be repeated.
    tried: FxHashSet<Board>,
}

impl Candidates {
    fn new(mutants: &[Mutant], failure: &Trial<LevelTest>) -> Self {
        let remaining = mutants
            .iter()
            .flat_map(|mutant| mutant.in_each_order())
            .filter(|&mutant| is_wrong_like(mutant, failure))
            .map(CandidateMutant::new)
            .collect();
        Self {
            remaining,
            tried: FxHashSet::default(),
        }
    }

    /// Confirms or eliminates each candidate by one more trial, if its input is one small board.
    fn check_against(&mut self, trial: &Trial<LevelTest>) {
        if let Some(board) = trial.test.small_board() {
            self.tried.insert(board.clone());
            self.remaining
                .retain_mut(|candidate| candidate.survives(trial));
        }
    }

    /// Checks the candidates against variations of the failing boards.
    /// At least one candidate must be left.
    ///
    /// Near copies of one board are weak evidence, so they can bring a candidate to only half of
    /// the required confirmations. The rest must come from boards that could show that the program
    /// fails less often than the candidate.
    fn check_against_variations(&mut self, trials: &[Trial<LevelTest>]) {
        let confirmations_before = self.remaining[0].confirmations;
        let cap = confirmations_before.max(REQUIRED_CONFIRMATIONS / 2);
        for trial in trials {
            self.check_against(trial);
        }
        for candidate in &mut self.remaining {
            if needs_confirmations(candidate.mutant) {
                candidate.confirmations = candidate.confirmations.min(cap);
            }
        }
    }

    /// Whether there is nothing more to find out: either no candidate is left, or all are confirmed
    /// and have the same mistake.
    fn are_settled(&self) -> bool {
        self.remaining.iter().all(|candidate| {
            candidate.is_confirmed() && candidate.mistake == self.remaining[0].mistake
        })
    }

    fn winner(&self) -> Option<Mutant> {
        if !self.are_settled() {
            return None;
        }
        Some(self.remaining.first()?.mutant)
    }

    /// Looks for new boards that would confirm or eliminate a candidate. There must be one left.
    fn next_batch(
        &mut self,
        failure: &Trial<LevelTest>,
        generator: &mut BoardGenerator<'_>,
        attempts_left: &mut usize,
    ) -> Vec<Board> {
        let first = self.remaining[0].mutant;
        let exposes_first = |board: &Board, right: &str| first.is_exposed_by(board, right);

        let mut batch = Vec::new();
        while batch.len() < BATCH_SIZE && *attempts_left > 0 {
            let attempt = match failure.test.small_board() {
                Some(failing) if attempts_left.is_multiple_of(NEIGHBOUR_INTERVAL) => {
                    Some(generator.neighbour_of(failing, exposes_first))
                }
                _ => generator.small(),
            };
            *attempts_left -= 1;

            let Some(board) = attempt else { continue };
            let right = generator.claim(&board).unwrap_or_default();
            if self.would_learn_from(&board, &right) && self.tried.insert(board.clone()) {
                batch.push(board);
            }
        }
        batch
    }

    /// Whether the program's answer for `board` could confirm a candidate that still needs it, or
    /// decide between the first candidate and one with another mistake.
    fn would_learn_from(&self, board: &Board, right: &str) -> bool {
        let first = &self.remaining[0];
        let answer_of_first = first.mutant.answer(board);
        let disagrees_with_first = |other: Mutant| {
            other.is_exposed_by(board, &answer_of_first)
                || first.mutant.is_exposed_by(board, &other.answer(board))
        };

        self.remaining.iter().any(|candidate| {
            let mutant = candidate.mutant;
            (!candidate.is_confirmed() && mutant.is_exposed_by(board, right))
                || (candidate.mistake != first.mistake && disagrees_with_first(mutant))
        })
    }
}

struct CandidateMutant {
    mutant: Mutant,
    mistake: Mistake,
    /// On how many boards the program has been wrong in just the way that the mutant is.
    confirmations: usize,
}

impl CandidateMutant {
    fn new(mutant: Mutant) -> Self {
        let confirmations = if needs_confirmations(mutant) {
            0
        } else {
            REQUIRED_CONFIRMATIONS
        };
        Self {
            mutant,
            mistake: mutant.mistake(),
            confirmations,
        }
    }

    fn is_confirmed(&self) -> bool {
        self.confirmations >= REQUIRED_CONFIRMATIONS
    }

    /// Whether this candidate is consistent with `trial`. If the trial fails, that also counts as a
    /// confirmation.
    fn survives(&mut self, trial: &Trial<LevelTest>) -> bool {
        if !trial.fails() {
            return may_be_right_anyway(self.mutant) || predicts(self.mutant, trial);
        }
        self.confirmations += 1;
        is_wrong_like(self.mutant, trial)
    }
}

/// A mutant that overlooks a special kind of board needs no confirmations, since there may be only
/// one board of that kind. The evidence for it is that all other boards pass.
fn needs_confirmations(mutant: Mutant) -> bool {
    !matches!(mutant.bug(), Bug::Misses(_))
}

/// Whether a program with this mutant's mistake may still be right on a board where the mutant is
/// wrong.
///
/// This is true only of the mistake of allowing 11 tilts instead of 10. A program that tests the
/// limit in the wrong place exceeds it on only some boards. Being wrong on boards that need exactly
/// 11 tilts, and on no others, is evidence enough.
fn may_be_right_anyway(mutant: Mutant) -> bool {
    mutant.bug() == Bug::Limit(Some(11))
}
