//! Finds more failures of a program that seldom fails, as a fuzzer would: by making small random
//! changes to the boards on which it is known to fail.
//!
//! A mistake is named only on the evidence of many failures, and random boards may give too few.

use std::time::Duration;

use anyhow::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;
use talchul_core::generate::{Random, random};
use talchul_core::level::{Board, Pos};
use talchul_core::problem::Problem;

use super::RandomStream;
use crate::levels::LevelTest;
use crate::problem::JudgedProblem;
use crate::problem::MAX_SMALL_CELLS;
use crate::run::{Runner, Tester, Trial, Verdict, WorkAllowance};

/// The search ends once this many wrongly answered boards are known.
const ENOUGH_WRONG_BOARDS: usize = 30;
const ROUNDS: usize = 10;
/// How many boards the program is run on in each round.
const BATCH_SIZE: usize = 20;
/// How many variations may be made to fill one batch. Many are invalid, or are not new.
const ATTEMPTS_PER_BATCH: usize = 20 * BATCH_SIZE;
const ALLOWANCE: WorkAllowance = WorkAllowance {
    runs: ROUNDS * BATCH_SIZE,
    time: Duration::from_secs(2),
};

/// Runs the program on variations of the small boards that it got wrong in the `known` trials.
pub(crate) async fn run_variations(
    problem: &'static Problem,
    known: impl Iterator<Item = &Trial<LevelTest>>,
    tester: &mut Tester<'_, impl Runner, LevelTest>,
) -> Result<Vec<Trial<LevelTest>>> {
    let mut fuzzer = Fuzzer {
        problem,
        random: random(0, RandomStream::Variations as u64),
        tried: FxHashSet::default(),
        wrong: Vec::new(),
    };
    for trial in known {
        if let Some(board) = trial.test.small_board() {
            fuzzer.tried.insert(board.clone());
        }
        fuzzer.keep_if_wrong(trial);
    }

    let cutoff = tester.cutoff_after(ALLOWANCE);
    let mut trials = Vec::new();
    for _ in 0..ROUNDS {
        if fuzzer.wrong.len() >= ENOUGH_WRONG_BOARDS || tester.has_reached(cutoff) {
            break;
        }
        let batch = fuzzer.next_batch();
        for trial in tester.run_batch(problem.tests_of_each(&batch)).await? {
            fuzzer.keep_if_wrong(&trial);
            trials.push(trial);
        }
    }
    Ok(trials)
}

struct Fuzzer {
    problem: &'static Problem,
    random: Random,
    /// The boards that the program has been given, which are not to be repeated.
    tried: FxHashSet<Board>,
    /// The boards that the program answered wrongly, from which the variations are made.
    wrong: Vec<Board>,
}

impl Fuzzer {
    fn keep_if_wrong(&mut self, trial: &Trial<LevelTest>) {
        if trial.verdict == Verdict::WrongAnswer
            && let Some(board) = trial.test.small_board()
        {
            self.wrong.push(board.clone());
        }
    }

    /// Up to [`BATCH_SIZE`] small, valid boards that have not been tried.
    fn next_batch(&mut self) -> Vec<Board> {
        let mut batch = Vec::new();
        for _ in 0..ATTEMPTS_PER_BATCH {
            if let Some(board) = self.variation()
                && board.area() <= MAX_SMALL_CELLS
                && self.tried.insert(board.clone())
            {
                batch.push(board);
            }
            if batch.len() == BATCH_SIZE {
                break;
            }
        }
        batch
    }

    /// One of the wrong boards with two random changes, if the result is valid.
    fn variation(&mut self) -> Option<Board> {
        let original = self.wrong.choose(&mut self.random)?;
        let changed_once = randomly_changed(original, &mut self.random);
        let changed_twice = randomly_changed(&changed_once, &mut self.random);
        self.problem.fit(&changed_twice)
    }
}

/// `board` with a row or a column doubled, two cells swapped, or one cell copied over another. The
/// result may violate the problem's constraints.
fn randomly_changed(board: &Board, random: &mut Random) -> Board {
    let rows = board.rows();
    let cols = board.cols();
    let first = Pos::new(random.random_range(..rows), random.random_range(..cols));
    let second = Pos::new(random.random_range(..rows), random.random_range(..cols));

    let changed = match random.random_range(0..4) {
        0 => with_row_doubled(board, first.row()),
        1 => with_row_doubled(&board.transposed(), first.col()).transposed(),
        2 => {
            let mut swapped = board.clone();
            swapped[first] = board[second];
            swapped[second] = board[first];
            swapped
        }
        _ => {
            let mut copied = board.clone();
            copied[first] = board[second];
            copied
        }
    };
    changed.with(board.settings)
}

fn with_row_doubled(board: &Board, doubled: usize) -> Board {
    Board::from_fn(board.rows() + 1, board.cols(), |pos| {
        if pos.row() <= doubled {
            board[pos]
        } else {
            board[Pos::new(pos.row() - 1, pos.col())]
        }
    })
}
