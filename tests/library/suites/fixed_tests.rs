//! These tests check that the judge makes a suite (the fixed tests of a problem) for unusual
//! problem files with bounded work, or says why it cannot.
//!
//! A watcher is a callback that the work calls regularly, and that can cancel the work.

use std::ops::ControlFlow;

use talchul::{Problem, Shortage, Solver};
use talchul_judge::{LevelSuite, Suite};

use super::{problem, read_strictly, tests_of};

/// A problem whose 14 coins give each board many thousands of positions.
const MANY_COINS: &str = "symbols = { wall = '#', hero = 'S', keys = '$' }
    rules = { goal = 'keys', distinct_keys = true }
    promises = { rows = [2, 9], cols = [2, 9], keys = [14, 14] }";

/// Makes a suite with a watcher that cancels the work at its call number `last_call`. Also returns
/// the number of boards that each call has reported.
fn watch_until(
    problem: &'static Problem,
    last_call: usize,
) -> (Result<LevelSuite, Shortage>, Vec<usize>) {
    let mut reports = Vec::new();
    let suite = LevelSuite::watched(problem, |boards| {
        reports.push(boards);
        if reports.len() == last_call {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    (suite, reports)
}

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
        let levels = read_strictly(problem, test.input());
        let reference = problem.output(&levels, &mut Solver::new().with_reference_engine());
        assert_eq!(reference.unwrap(), test.expected(), "{}", test.input());
    }
}

#[test]
fn a_problem_with_many_keys_gets_its_tests_with_bounded_work() {
    // The watcher is called after each fixed amount of work, so this bounds the work.
    let mut calls = 0;
    let suite = LevelSuite::watched(problem(MANY_COINS), |_| {
        calls += 1;
        if calls < 3000 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });

    let tests: Vec<_> = Suite::Escape(suite.unwrap())
        .solved()
        .unwrap()
        .map(Result::unwrap)
        .collect();
    assert!(tests.len() > 100, "{}", tests.len());
    for (name, test) in tests {
        assert_eq!(test.input().matches('$').count(), 14, "{name}");
    }
}

#[test]
fn a_problem_with_only_large_boards_gets_tests_of_both_its_sizes() {
    let problem = problem(
        "symbols = { wall = '#', hero = 'S', exit = 'E' }
        promises = { rows = [120, 130], cols = [120, 130] }",
    );
    let tests = tests_of(problem).unwrap();

    for header in ["120 120\n", "130 130\n"] {
        let has_size = tests.iter().any(|test| test.input().starts_with(header));
        assert!(has_size, "{header}");
    }
    assert!(tests.iter().any(|test| test.expected() == "-1\n"));
    let mut answers = tests
        .iter()
        .map(|test| test.expected().trim().parse::<i32>().unwrap());
    assert!(answers.any(|moves| moves > 5000));
}

#[test]
fn a_watcher_can_cancel_at_any_stage_of_the_work() {
    for problem in [problem(MANY_COINS), Problem::named("flood").unwrap()] {
        let (suite, all_reports) = watch_until(problem, usize::MAX);
        suite.unwrap();
        let all_calls = all_reports.len();
        let all_boards = all_reports[all_calls - 1];

        for last_call in [1, all_calls / 10, all_calls / 2] {
            let (suite, reports) = watch_until(problem, last_call);
            assert_eq!(suite.err(), Some(Shortage::Cancelled));

            // The board that is being made may still be finished.
            let calls = reports.len();
            assert!(calls <= last_call + 2, "{problem}: {last_call}, {calls}");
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
