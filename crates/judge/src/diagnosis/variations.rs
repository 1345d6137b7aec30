//! More failures of a program that seldom fails, found as a fuzzer would: by varying those that
//! are known. A mistake is named only on many, and tight little boards may hardly show it.

use std::time::Duration;

use anyhow::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

use crate::levels::check::{SMALL, Verdict};
use crate::run::budget::Allowance;
use crate::run::runner::Runner;
use crate::run::tester::{Tester, Trial};
use talchul_core::generate::{Random, random};
use talchul_core::level::{Board, Pos};

const ENOUGH: usize = 30;
const ROUNDS: usize = 10;
const BATCH: usize = 20;
const ALLOWANCE: Allowance = Allowance {
    runs: ROUNDS * BATCH,
    time: Duration::from_secs(2),
};

/// The program's trials on variations of the small boards that it got wrong among the `known`.
pub(crate) async fn run(
    tester: &mut Tester<'_, impl Runner>,
    known: impl Iterator<Item = &Trial>,
) -> Result<Vec<Trial>> {
    let (mut asked, mut wrong, mut trials) = (FxHashSet::default(), Vec::new(), Vec::new());
    for trial in known {
        asked.extend(trial.test.small_board().cloned());
        wrong.extend(wrongly_answered(trial));
    }
    let mut random = random(0, 4);
    let budget = tester.budget(ALLOWANCE);
    for _ in 0..ROUNDS {
        if wrong.len() >= ENOUGH || tester.has_spent(budget) {
            break;
        }
        let vary = |_| {
            let once = varied(wrong.choose(&mut random)?, &mut random);
            tester.problem.fit(&varied(&once, &mut random))
        };
        let boards = (0..20 * BATCH)
            .filter_map(vary)
            .filter(|board| board.area() <= SMALL);
        let batch: Vec<_> = boards
            .filter(|it| asked.insert(it.clone()))
            .take(BATCH)
            .collect();
        for trial in tester.each(&batch).await? {
            wrong.extend(wrongly_answered(&trial));
            trials.push(trial);
        }
    }
    Ok(trials)
}

fn wrongly_answered(trial: &Trial) -> Option<Board> {
    trial
        .test
        .small_board()
        .filter(|_| trial.verdict == Verdict::WrongAnswer)
        .cloned()
}

/// With a line doubled, a cell copied or two swapped. It may break the statement's promises.
fn varied(board: &Board, random: &mut Random) -> Board {
    let (rows, cols) = (board.rows(), board.cols());
    let [a, b] =
        [(); 2].map(|()| Pos::new(random.random_range(..rows), random.random_range(..cols)));
    let change = random.random_range(0..4);
    let (taller, wider) = (usize::from(change == 0), usize::from(change == 1));
    let source = |pos: Pos| match change {
        0 | 1 => Pos::new(
            pos.row() - taller * usize::from(pos.row() > a.row()),
            pos.col() - wider * usize::from(pos.col() > a.col()),
        ),
        _ if pos == a => b,
        2 if pos == b => a,
        _ => pos,
    };
    Board::from_fn(rows + taller, cols + wider, |pos| board[source(pos)]).with(board.settings)
}
