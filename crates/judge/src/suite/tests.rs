use std::sync::LazyLock;

use super::*;
use crate::model::{Bug, Mutant};
use talchul_core::problem::{Bounds, Field};

/// A problem for each way of making boards.
static SUITES: LazyLock<[(&Problem, Vec<FixedTest>); 9]> = LazyLock::new(|| {
    [
        "marbles",
        "moving-maze",
        "flood",
        "keys",
        "building",
        "sword",
        "obstacles",
        "oranges",
        "head-start",
    ]
    .map(|name| {
        let problem = Problem::named(name).unwrap();
        (problem, Suite::new(problem).tests)
    })
});

#[test]
fn every_input_keeps_to_the_statement() {
    let searched = Problem::all().iter();
    let searched = searched.flat_map(|problem| {
        random_inputs(problem, 1, false, || false)
            .take(12)
            .map(move |it| (problem, it))
    });
    let fixed = SUITES
        .iter()
        .flat_map(|(problem, tests)| tests.iter().map(|it| (*problem, it.boards.clone())));
    for (problem, boards) in fixed
        .chain(searched)
        .filter(|(_, boards)| boards[0].area() < 10_000)
    {
        let test = Test::new(problem, &boards).unwrap();
        assert!(
            problem.read_strict(&test.input).is_ok(),
            "{problem}:\n{}",
            test.input
        );
    }
}

#[test]
fn every_slip_is_exposed_several_times_and_early() {
    let mut rare = Vec::new();
    for (problem, tests) in &*SUITES {
        let mut generator = BoardGenerator::new(problem, random(0, 0));
        let small = tests.iter().filter_map(FixedTest::small_board);
        let solved: Vec<_> = small
            .map(|board| (board, generator.claim(board).unwrap()))
            .collect();
        for mutant in Mutant::all(problem) {
            let exposing = solved
                .iter()
                .enumerate()
                .filter(|(_, it)| mutant.is_exposed_by(it.0, &it.1));
            let places: Vec<_> = exposing.map(|(place, _)| place).take(3).collect();
            // A problem may have just one board of a kind that is decided.
            let wanted = if matches!(mutant.bug, Bug::Misses(_)) {
                1
            } else {
                3
            };
            if places.len() < wanted || places[0] >= 80 {
                rare.push(format!("{problem}: {:?} at {places:?}", mutant.bug));
            }
        }
    }
    assert!(rare.is_empty(), "{rare:#?}");
}

#[test]
fn the_extremes_are_there() {
    let [marbles, _, flood, keys, building, ..] = &*SUITES;
    for (problem, tests) in &*SUITES {
        let Bounds { least, most } = problem.bounds_of(Field::Rows, 0);
        for (rows, cols) in [(least, most), (most, least), (most, most)] {
            let size = problem.nearest_size(rows, cols);
            let has_size =
                |test: &FixedTest| (test.boards[0].rows(), test.boards[0].cols()) == size;
            assert!(tests.iter().any(has_size), "{problem}: {size:?}");
        }
    }
    let longest = |(problem, tests): &(&'static Problem, Vec<FixedTest>)| {
        let tests = tests
            .iter()
            .map(|test| Test::new(problem, &test.boards).unwrap());
        tests
            .filter_map(|test| test.expected.trim().parse::<i32>().ok())
            .max()
            .unwrap()
    };
    assert!(longest(flood) > 1250 && longest(keys) > 7500);
    let mut uncapped =
        BoardGenerator::new(Problem::named("marbles-uncapped").unwrap(), random(0, 0));
    let lengths: Vec<_> = marbles
        .1
        .iter()
        .filter_map(|it| uncapped.claim(&it.boards[0]))
        .collect();
    for moves in ["10", "11"] {
        assert!(lengths.iter().filter(|&length| length == moves).count() >= 24);
    }
    assert!(building.1.iter().any(|test| test.boards.len() == 100));
}

#[test]
fn the_boards_for_unmarked_moves_come_last() {
    for (name, last) in [("obstacles", "thick-wall"), ("sword", "field-of-doors")] {
        let (_, tests) = SUITES
            .iter()
            .find(|(problem, _)| problem.name() == name)
            .unwrap();
        assert_eq!(tests.last().unwrap().name, last);
    }
}

#[test]
fn a_seed_decides_the_search() {
    let inputs = |seed| {
        random_inputs(Problem::named("flood").unwrap(), seed, false, || false)
            .take(5)
            .collect::<Vec<_>>()
    };
    assert_eq!(inputs(3), inputs(3));
    assert_ne!(inputs(3), inputs(4));
}
