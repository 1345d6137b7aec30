//! What is made from a problem file: the judge's fixed tests, and generated boards.

mod promises;
mod random_files;

use std::ops::ControlFlow;

use talchul::{Level, Order, Problem, Shortage, Solver};
use talchul_judge::{Suite, Test};

/// A problem that can be judged, from the other `tables` of its file. A suite borrows it for good.
fn problem(tables: &str) -> &'static Problem {
    try_problem(tables).unwrap_or_else(|error| panic!("{tables}\n{error}"))
}

fn try_problem(tables: &str) -> Result<&'static Problem, talchul::ReadError> {
    let head = "format = 1\nname = 'p'\nlimits = { seconds = 1, megabytes = 256 }";
    Ok(Box::leak(Box::new(Problem::from_toml(&format!(
        "{head}\n{tables}"
    ))?)))
}

/// The fixed tests, or the words with which the problem is refused.
fn tests_of(problem: &'static Problem) -> Result<Vec<Test>, String> {
    let suite = Suite::new(problem);
    let tests = suite.solved().map(|test| test.map(|(_, test)| test));
    tests
        .collect::<Result<_, _>>()
        .map_err(|error| format!("{error:#}"))
}

/// The levels of an input, which must keep every promise.
fn read_strictly(problem: &Problem, input: &str) -> Vec<Level> {
    let levels = problem.read_strict(input);
    levels.unwrap_or_else(|error| panic!("{}\n{input}\n{error}", problem.source()))
}

/// The level that `order` gives, as it is read back from an input that keeps every promise.
fn generated(problem: &Problem, order: &Order) -> Level {
    let source = problem.source();
    let mut batch = talchul::generate(order).unwrap_or_else(|error| panic!("{source}\n{error}"));
    let level = batch
        .next()
        .unwrap()
        .unwrap_or_else(|unmet| panic!("{source}\n{unmet:?}"));
    let level = read_strictly(problem, &problem.write(&[level]).unwrap()).remove(0);
    assert!(
        talchul::solve(&level).route().is_some(),
        "{source}\n{level}"
    );
    level
}

fn count(level: &Level, symbols: &str) -> usize {
    level
        .cells()
        .filter(|cell| symbols.contains(cell.symbol()))
        .count()
}

const MANY_COINS: &str = "symbols = { wall = '#', hero = 'S', keys = '$' }
    rules = { goal = 'keys', distinct_keys = true }
    promises = { rows = [2, 9], cols = [2, 9], keys = [14, 14] }";

#[test]
fn a_piece_that_lands_on_an_unwritten_exit_is_moved_again() {
    let problem = problem(
        "symbols = { wall = '#', hero = 'H', block = 'B' }
        rules = { exit = 'top-right' }
        promises = { rows = [2, 5], cols = [2, 5] }",
    );
    let tests = tests_of(problem).unwrap();
    assert!(tests.len() > 100, "{}", tests.len());
    for test in tests {
        let levels = read_strictly(problem, &test.input);
        let reference = problem.output(&levels, &mut Solver::new().with_reference_engine());
        assert_eq!(reference.unwrap(), test.expected, "{}", test.input);
    }
}

#[test]
fn a_problem_with_many_keys_gets_its_tests_with_bounded_work() {
    let problem = problem(MANY_COINS);
    // The watcher is called after each fixed amount of work.
    let mut calls = 0;
    let suite = Suite::watched(problem, |_| {
        calls += 1;
        if calls < 3000 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    let tests: Vec<_> = suite.unwrap().solved().map(Result::unwrap).collect();
    assert!(tests.len() > 100, "{}", tests.len());
    assert!(
        tests
            .iter()
            .all(|(_, test)| test.input.matches('$').count() == 14)
    );
}

#[test]
fn a_problem_with_only_large_boards_gets_tests_of_both_its_sizes() {
    let problem = problem(
        "symbols = { wall = '#', hero = 'S', exit = 'E' }
        promises = { rows = [120, 130], cols = [120, 130] }",
    );
    let tests = tests_of(problem).unwrap();
    for header in ["120 120\n", "130 130\n"] {
        assert!(
            tests.iter().any(|test| test.input.starts_with(header)),
            "{header}"
        );
    }
    assert!(tests.iter().any(|test| test.expected == "-1\n"));
    assert!(
        tests
            .iter()
            .any(|test| test.expected.trim().parse::<i32>().unwrap() > 5000)
    );
}

#[test]
fn a_watcher_that_cancels_is_obeyed_wherever_the_work_has_got_to() {
    for problem in [problem(MANY_COINS), Problem::named("flood").unwrap()] {
        let mut all_boards = 0;
        let mut all_calls = 0;
        let count_calls = |boards| {
            all_boards = boards;
            all_calls += 1;
            ControlFlow::Continue(())
        };
        Suite::watched(problem, count_calls).unwrap();
        for last_call in [1, all_calls / 10, all_calls / 2] {
            let mut reports = Vec::new();
            let suite = Suite::watched(problem, |boards| {
                reports.push(boards);
                if reports.len() == last_call {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            assert_eq!(suite.err(), Some(Shortage::Cancelled));
            assert!(
                reports.len() <= last_call + 2,
                "{problem}: {last_call}, {}",
                reports.len()
            );
            assert!(reports[last_call - 1] < all_boards);
        }
    }
}

#[test]
fn a_problem_with_no_board_is_refused_with_the_promise_that_none_keeps() {
    let problem = problem(
        "symbols = { wall = '#', hero = 'S', exit = 'E' }
        rules = { start = 'top-left', exit = 'bottom-right', limit = 3 }
        promises = { rows = [4, 5], cols = [4, 5], solvable = true }",
    );
    let refusal = tests_of(problem).unwrap_err();
    assert!(refusal.contains("only boards that can be won"), "{refusal}");
}
