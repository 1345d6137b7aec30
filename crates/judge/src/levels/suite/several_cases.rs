//! Tests with several boards in one input, for the problems whose input has several cases.
//!
//! They catch a program that does not reset its state, so that one case spoils the next, and a
//! program whose queue or memory fills up over the cases.

use rand::seq::IndexedRandom;
use talchul_core::level::Board;
use talchul_core::problem::Problem;

use super::base_board::{Terrain, settings_with_counts};
use super::positions::is_quick_in_bulk;
use super::{BoardGenerator, FixedTest};

/// The distance in the suite between two tests that mix earlier boards.
const SPACING: usize = 10;

/// The most cases to put into one input, or `None` if an input of `problem` is a single board.
pub(super) fn most_cases(problem: &Problem) -> Option<usize> {
    if !problem.input.has_cases() {
        return None;
    }
    let promised = problem.promises.most_cases().unwrap_or(100);
    Some(promised.min(1000))
}

/// Adds the tests with several cases to `tests`, if the problem allows such inputs.
pub(super) fn add_tests(tests: &mut Vec<FixedTest>, generator: &mut BoardGenerator<'_>) {
    let Some(most_cases) = most_cases(generator.problem) else {
        return;
    };

    for cases in [2, 8] {
        if cases > most_cases {
            break;
        }
        generator.begin_group();
        if let Some(boards) = large_cases(generator, cases) {
            tests.push(FixedTest::new("large-cases", boards));
        }
    }
    insert_mixtures(tests, most_cases, generator);
}

/// Large open boards with the exit far away. Together they have 9/8 of the cells of the largest
/// board. So an array that is never emptied overflows, but a correct program needs only a little
/// more time than for one board.
fn large_cases(generator: &mut BoardGenerator<'_>, cases: usize) -> Option<Vec<Board>> {
    let problem = generator.problem;
    let (rows, cols) = problem.nearest_size(usize::MAX, usize::MAX);
    let reduced = |side: usize| (side * side * 9 / (8 * cases)).isqrt();
    let size = problem.nearest_size(reduced(rows), reduced(cols));
    let settings = settings_with_counts(problem, 0);

    (0..cases)
        .map(|_| generator.answerable_plain_board(Terrain::Open, size, settings))
        .collect()
}

/// Inserts tests whose cases are random samples of the boards of the other tests.
fn insert_mixtures(
    tests: &mut Vec<FixedTest>,
    most_cases: usize,
    generator: &mut BoardGenerator<'_>,
) {
    let boards = || tests.iter().map(|test| &test.boards[0]);
    let mut pool: Vec<Board> = boards()
        .filter(|board| is_quick_in_bulk(board))
        .cloned()
        .collect();
    let mut case_counts = vec![2, 3, 5, 10, 20, most_cases, most_cases, most_cases];
    if pool.is_empty() {
        // All the boards are slow to solve. So an input gets only a few, taken from the first
        // tests, which are among the smallest.
        pool = boards().take(10).cloned().collect();
        case_counts.truncate(pool.len().min(2));
    }

    for (index, cases) in case_counts.into_iter().enumerate() {
        let sample = pool.sample(&mut generator.random, cases.min(most_cases));
        let test = FixedTest::new("several-cases", sample.cloned().collect());
        let place = (SPACING * (index + 1)).min(tests.len());
        tests.insert(place, test);
    }
}
