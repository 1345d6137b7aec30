//! Compares a suspect with another hypothesis about the program, on boards where the two disagree.
//!
//! A *suspect* is a mutant (a simulated solution with known bugs) that was chosen because it fits
//! the *survey*, which is the program's runs on many small boards. So the survey alone would be
//! biased in favour of the suspect. Each comparison therefore adds new boards. This file only
//! gathers the program's answers; `decision` weighs them.

use anyhow::Result;
use rustc_hash::FxHashSet;
use talchul_core::level::Board;
use talchul_core::problem::Problem;

use super::decision::{Alternative, AnswerFit, Comparison};
use super::observation::Observation;
use crate::levels::LevelTest;
use crate::levels::suite::BoardGenerator;
use crate::model::Mutant;
use crate::problem::JudgedProblem;
use crate::run::{Runner, Tester};

/// How many boards a comparison aims to have in all, and how many of them should be new.
const WANTED_BOARDS: usize = 20;
const WANTED_NEW_BOARDS: usize = 10;
/// How many random boards to try when looking for those on which the two hypotheses disagree.
const MAX_ATTEMPTS: usize = 1500;
/// One attempt in this many varies a board that is already found, since a small change to a rare
/// board often gives another one.
const NEIGHBOUR_INTERVAL: usize = 16;

/// An explanation of the program's answers, other than the suspect.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Hypothesis<'a> {
    /// The program does not have the suspect's bugs, and gives the right answer.
    Correct,
    /// The program has only this one of the two bugs of a suspected pair.
    OneOfPair(Mutant),
    /// The program has the bugs of another mutant, which fits the survey about as well.
    Rival(Mutant),
    /// The program gives its most frequent wrong answer on every board, like a program whose search
    /// always fails. That answer was wrong this many `times` in the survey.
    FixedAnswer { answer: &'a str, times: usize },
}

impl Hypothesis<'_> {
    /// Whether this hypothesis allows the program to give `answer` for `board`, whose right answer
    /// is `right`.
    fn allows(self, board: &Board, right: &str, answer: &str) -> bool {
        match self {
            Self::Correct => answer == right,
            Self::OneOfPair(mutant) | Self::Rival(mutant) => mutant.often_answers(board, answer),
            Self::FixedAnswer { answer: fixed, .. } => answer == fixed,
        }
    }

    fn fits(self, seen: &Observation) -> bool {
        let printed = seen.printed.as_ref();
        printed.is_some_and(|printed| self.allows(&seen.board, &seen.right, printed))
    }

    /// As much of this hypothesis as the decision needs to know.
    fn as_alternative(self) -> Alternative {
        match self {
            Self::Correct => Alternative::Correct,
            Self::OneOfPair(_) => Alternative::OneOfPair,
            Self::Rival(_) => Alternative::Rival,
            Self::FixedAnswer { times, .. } => Alternative::FixedAnswer { times },
        }
    }
}

/// Gathers the program's answers for boards on which `suspect` and `hypothesis` disagree.
pub(crate) async fn compare(
    problem: &'static Problem,
    suspect: Mutant,
    hypothesis: Hypothesis<'_>,
    surveyed: &[Observation],
    generator: &mut BoardGenerator<'_>,
    tester: &mut Tester<'_, impl Runner, LevelTest>,
) -> Result<Comparison> {
    let they_disagree =
        |board: &Board, right: &str| !hypothesis.allows(board, right, &suspect.answer(board));
    let known: Vec<&Observation> = surveyed
        .iter()
        .filter(|seen| they_disagree(&seen.board, &seen.right))
        .collect();

    let new_boards = find_new_boards(&known, they_disagree, generator);
    let trials = tester.run_batch(problem.tests_of_each(&new_boards)).await?;
    let new = Observation::all_in(&trials);

    let answers = known.into_iter().chain(&new).map(|seen| AnswerFit {
        fits_suspect: seen.fits(suspect),
        fits_alternative: hypothesis.fits(seen),
        is_wrong: seen.is_wrong(),
    });
    Ok(Comparison {
        alternative: hypothesis.as_alternative(),
        answers: answers.collect(),
    })
}

/// Finds boards on which the two hypotheses disagree, other than the `known` ones.
///
/// `they_disagree` takes a board and its right answer.
fn find_new_boards(
    known: &[&Observation],
    they_disagree: impl Fn(&Board, &str) -> bool,
    generator: &mut BoardGenerator<'_>,
) -> Vec<Board> {
    let mut boards: Vec<Board> = known.iter().map(|seen| seen.board.clone()).collect();
    let mut distinct: FxHashSet<Board> = boards.iter().cloned().collect();
    let wanted = WANTED_BOARDS.max(known.len() + WANTED_NEW_BOARDS);

    for attempt in 0..MAX_ATTEMPTS {
        if boards.len() >= wanted {
            break;
        }
        let tries_a_neighbour = (attempt + 1).is_multiple_of(NEIGHBOUR_INTERVAL);
        let candidate = if tries_a_neighbour && !boards.is_empty() {
            let original = &boards[attempt / NEIGHBOUR_INTERVAL % boards.len()];
            Some(generator.neighbour_of(original, &they_disagree))
        } else {
            generator.small()
        };

        if let Some(board) = candidate
            && let Some(right) = generator.claim(&board)
            && they_disagree(&board, &right)
            && distinct.insert(board.clone())
        {
            boards.push(board);
        }
    }
    boards.split_off(known.len())
}
