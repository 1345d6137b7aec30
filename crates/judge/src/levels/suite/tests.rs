//! Tests of the suites of the built-in problems.

use std::sync::LazyLock;

use talchul_core::generate::random;
use talchul_core::level::Board;
use talchul_core::problem::{Bounds, Field, Problem};

use super::{BoardGenerator, FixedTest, LevelSuite, random_inputs};
use crate::levels::LevelTest;
use crate::model::{Bug, Mutant};

/// The suites of enough problems to cover each way of making boards. They are slow to make, so the
/// tests share them.
static SUITES: LazyLock<[LevelSuite; 9]> = LazyLock::new(|| {
    let names = [
        "marbles",
        "moving-maze",
        "flood",
        "keys",
        "building",
        "sword",
        "obstacles",
        "oranges",
        "head-start",
    ];
    names.map(|name| LevelSuite::new(Problem::named(name).unwrap()))
});

fn suite_of(name: &str) -> &'static LevelSuite {
    let suite = SUITES.iter().find(|suite| suite.problem.name() == name);
    suite.unwrap()
}

/// Checks that an input keeps every promise of the problem. Very large ones are skipped for speed.
fn assert_keeps_promises(problem: &'static Problem, boards: &[Board]) {
    if boards[0].area() >= 10_000 {
        return;
    }
    let input = LevelTest::new(problem, boards).unwrap().input;
    assert!(problem.read_strict(&input).is_ok(), "{problem}:\n{input}");
}

fn inputs_of_any_size(problem: &'static Problem, seed: u64) -> impl Iterator<Item = Vec<Board>> {
    let one_small = false;
    let is_cancelled = || false;
    random_inputs(problem, seed, one_small, is_cancelled)
}

#[test]
fn every_input_keeps_to_the_statement() {
    for suite in SUITES.iter() {
        for test in &suite.tests {
            assert_keeps_promises(suite.problem, &test.boards);
        }
    }
    let seed = 1;
    for problem in Problem::all() {
        for boards in inputs_of_any_size(problem, seed).take(12) {
            assert_keeps_promises(problem, &boards);
        }
    }
}

#[test]
fn every_main_bug_is_exposed_several_times_and_early() {
    let mut rarely_exposed = Vec::new();
    for LevelSuite { problem, tests, .. } in SUITES.iter() {
        let mut generator = BoardGenerator::new(problem, random(0, 0));
        let solved: Vec<(&Board, String)> = tests
            .iter()
            .filter_map(FixedTest::small_board)
            .map(|board| (board, generator.claim(board).unwrap()))
            .collect();

        for mutant in Mutant::with_main_bugs(problem) {
            let places: Vec<usize> = solved
                .iter()
                .enumerate()
                .filter(|(_, (board, right))| mutant.is_exposed_by(board, right))
                .map(|(place, _)| place)
                .take(3)
                .collect();
            // A problem may have just one board of a special case.
            let is_special_case = matches!(mutant.bug(), Bug::Misses(_));
            let wanted = if is_special_case { 1 } else { 3 };
            if places.len() < wanted || places[0] >= 80 {
                rarely_exposed.push(format!("{problem}: {:?} at {places:?}", mutant.bug()));
            }
        }
    }
    assert!(rarely_exposed.is_empty(), "{rarely_exposed:#?}");
}

#[test]
fn the_widest_the_tallest_and_the_largest_boards_are_there() {
    for LevelSuite { problem, tests, .. } in SUITES.iter() {
        let Bounds { least, most } = problem.bounds_of(Field::Rows, 0);
        for (rows, cols) in [(least, most), (most, least), (most, most)] {
            let size = problem.nearest_size(rows, cols);
            let mut boards = tests.iter().map(|test| &test.boards[0]);
            let is_there = boards.any(|board| (board.rows(), board.cols()) == size);
            assert!(is_there, "{problem}: {size:?}");
        }
    }
}

#[test]
fn very_long_routes_are_there() {
    let largest_answer = |name| {
        let suite = suite_of(name);
        let solve = |test: &FixedTest| LevelTest::new(suite.problem, &test.boards).unwrap();
        let answers = suite
            .tests
            .iter()
            .map(solve)
            .filter_map(|test| test.expected.trim().parse::<i32>().ok());
        answers.max().unwrap()
    };
    assert!(largest_answer("flood") > 1250);
    assert!(largest_answer("keys") > 7500);
}

#[test]
fn many_marble_boards_are_at_the_limit_and_just_past_it() {
    let uncapped = Problem::named("marbles-uncapped").unwrap();
    let mut generator = BoardGenerator::new(uncapped, random(0, 0));
    let lengths: Vec<String> = suite_of("marbles")
        .tests
        .iter()
        .filter_map(|test| generator.claim(&test.boards[0]))
        .collect();

    for tilts in ["10", "11"] {
        assert!(lengths.iter().filter(|&length| length == tilts).count() >= 24);
    }
}

#[test]
fn an_input_with_the_most_cases_is_there() {
    let tests = &suite_of("building").tests;
    assert!(tests.iter().any(|test| test.boards.len() == 100));
}

#[test]
fn the_boards_for_unmarked_moves_come_last() {
    for (name, last) in [("obstacles", "thick-wall"), ("sword", "field-of-doors")] {
        assert_eq!(suite_of(name).tests.last().unwrap().name, last);
    }
}

#[test]
fn a_seed_decides_the_random_inputs() {
    let flood = Problem::named("flood").unwrap();
    let inputs = |seed| -> Vec<_> { inputs_of_any_size(flood, seed).take(5).collect() };
    assert_eq!(inputs(3), inputs(3));
    assert_ne!(inputs(3), inputs(4));
}
