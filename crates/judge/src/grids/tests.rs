//! Tests of the fixed tests and the shrinking of grid problems.

use talchul_core::grid::Case;
use talchul_core::problem::GridProblem;

use super::{GridJudge, GridSuite};
use crate::problem::JudgedProblem;
use crate::run::Checkable;
use crate::shrinker::Shrinker;

fn judge_of(name: &str) -> GridJudge<'static> {
    GridJudge::new(GridProblem::named(name).unwrap(), None)
}

/// A problem of the user's own, with these `tables`.
fn own_problem(tables: &str) -> &'static GridProblem {
    let head = "format = 1\nname = 'p'\nlimits = { seconds = 1, megabytes = 256 }";
    let problem = GridProblem::from_toml(&format!("{head}\n{tables}")).unwrap();
    Box::leak(Box::new(problem))
}

/// Asserts that the suite of `problem` is large, reaches the largest size, and keeps every promise.
fn assert_good_suite(problem: &'static GridProblem) -> GridSuite {
    let suite = GridSuite::new(problem);
    let tests = suite.tests().unwrap();
    assert!(tests.len() > 100, "{problem}: {}", tests.len());

    let sizes: Vec<_> = tests
        .iter()
        .map(|test| test.boards[0].grid.size())
        .collect();
    assert!(sizes.contains(&problem.largest_size()), "{problem}");
    for input in suite.inputs() {
        assert_eq!(problem.check_strict(&input), Ok(()), "{problem}");
    }
    suite
}

#[test]
fn every_built_in_problem_gets_valid_tests_of_every_kind() {
    for problem in GridProblem::all() {
        let suite = assert_good_suite(problem);
        let has_test = |name: &str| suite.tests().unwrap().iter().any(|test| test.name == name);
        for name in ["example", "smallest", "snake", "random", "largest-snake"] {
            assert!(has_test(name), "{problem} lacks {name}");
        }
        assert_eq!(has_test("one-row"), !problem.is_square(), "{problem}");
        assert_eq!(
            has_test("large-cases"),
            problem.input.has_cases(),
            "{problem}"
        );
    }
}

#[test]
fn unusual_files_get_valid_tests() {
    for tables in [
        "grid = { numbers = [-1000000000, 1000000000] }
         input = { header = ['k', 'cols rows', 'start_row start_col exit_row exit_col'], first_index = 1 }
         promises = { rows = [1, 30], cols = [2, 9], distinct_ends = true, parameters = { k = [-5, 5] } }",
        "grid = { symbols = ['#', '.', 'S', '벽', 'ab'], counts = { S = [3, 3], ab = [0, 1] } }
         input = { header = ['floors side limit'], cells = 'spaced', cases = 'count' }
         promises = { rows = [4, 12], cols = [4, 12], floors = [2, 4], limit = [1, 9], border = true }",
        "grid = { symbols = ['0', '1'] }
         input = { header = ['rows cols count'], cells = 'points', first_index = 1 }
         promises = { rows = [2, 20], cols = [2, 20], count = [3, 7] }",
        "grid = { symbols = ['.', '#'], counts = { '#' = [60, 70] } }
         promises = { rows = [1, 40], cols = [1, 40] }",
    ] {
        assert_good_suite(own_problem(tables));
    }
}

#[test]
fn a_problem_with_only_large_grids_gets_few_tests() {
    let problem = own_problem(
        "grid = { symbols = ['0', '1'] }
         input = { cases = 'count' }
         promises = { rows = [600, 600], cols = [600, 600] }",
    );
    let suite = GridSuite::new(problem);
    let cases = suite.tests().unwrap().iter().flat_map(|test| &test.boards);
    assert!((15..60).contains(&cases.count()));
}

#[test]
fn a_large_grid_is_emptied_before_its_thin_bands_are_tried() {
    let judge = judge_of("paintings");
    let row = "1 ".repeat(200) + "\n";
    let cases = judge.read_boards(&format!("200 200\n{}", row.repeat(200)));

    let mut runs = 0;
    Shrinker::new(judge, cases.unwrap()).run(|cases: &[Case]| {
        let grid = &cases[0].grid;
        runs += usize::from(grid.cells_with(1).count() > 1000);
        grid.area() == 200 * 200 && grid[grid.area() - 1] == 1
    });
    assert!(runs < 50, "{runs}");
}

#[test]
fn promises_that_no_grid_keeps_are_named() {
    let problem = own_problem(
        "grid = { symbols = ['0', '1'] }
         promises = { rows = [1, 2], cols = [1, 2], regions = [5, 5] }",
    );
    let error = GridSuite::new(problem).tests().unwrap_err();
    assert!(
        error.to_string().contains("5 as the number of regions"),
        "{error}"
    );
}

#[test]
fn the_largest_tests_have_extreme_answers() {
    let largest_number = |name| {
        let judge = judge_of(name);
        let suite = GridSuite::new(judge.problem);
        let mut largest = 0;
        for fixed in suite.tests().unwrap() {
            let output = judge.test(&fixed.boards).unwrap().expected;
            let numbers = output.split(|c: char| !c.is_ascii_digit());
            largest = numbers
                .filter_map(|digits| digits.parse().ok())
                .fold(largest, u64::max);
        }
        largest
    };
    // One region of every cell, a checkerboard, the farthest corners, and a path through half of
    // the cells.
    assert_eq!(largest_number("paintings"), 500 * 500);
    assert_eq!(largest_number("cabbages"), 50 * 50 / 2);
    assert_eq!(largest_number("nearest-zero"), 9999);
    assert_eq!(largest_number("bridge"), 197);
    assert!(largest_number("shark") > 20 * 20 / 2);
    assert!(largest_number("treasure") > 50 * 50 / 2);
    assert!(largest_number("dungeon") > 30 * 30 * 30 / 4);
}

/// The text of `input` once it has been shrunk for as long as `still_fails` holds for its output.
fn shrunk(name: &str, input: &str, still_fails: impl Fn(&str) -> bool) -> String {
    let judge = judge_of(name);
    let fails = |cases: &[Case]| still_fails(judge.test(cases).unwrap().expected());
    let smallest = Shrinker::new(judge, judge.read_boards(input).unwrap()).run(fails);
    let text = judge.problem.write(&smallest);
    assert_eq!(judge.problem.check_strict(&text), Ok(()));
    text
}

#[test]
fn shrinking_cuts_rows_columns_floors_and_cases() {
    let input = "3 3\n1 1 0\n0 0 0\n0 1 1\n4 2\n1 0 0 1\n1 0 0 0\n0 0\n";
    let has_two_islands = |output: &str| output.contains('2');
    assert_eq!(
        shrunk("islands", input, has_two_islands),
        "3 1\n1 0 1\n0 0\n"
    );

    let input = "3 2 2\n##\n#S\n\n##\n#.\n\n##\n#E\n\n0 0 0\n";
    let takes_two_minutes = |output: &str| output.contains('2');
    assert_eq!(
        shrunk("dungeon", input, takes_two_minutes),
        "3 1 1\nS\n\n.\n\nE\n\n0 0 0\n"
    );
    let escapes = |output: &str| output.starts_with("Escaped");
    assert_eq!(
        shrunk("dungeon", input, escapes)
            .matches(['S', 'E', '.', '#'])
            .count(),
        2
    );
}

#[test]
fn shrinking_simplifies_values_and_keeps_a_square_square() {
    let input = "3\n70 12 55\n90 31 80\n14 66 23\n";
    let smallest = shrunk("safe-areas", input, |output| output != "1\n");
    assert!(
        ["2\n2 1\n1 2\n", "2\n1 2\n2 1\n"].contains(&smallest.as_str()),
        "{smallest}"
    );
}

#[test]
fn a_functions_value_may_have_any_spacing_but_must_have_its_shape() {
    let (test, _) = judge_of("nearest-zero")
        .test_of_input("[[0,1],[1,1]]")
        .unwrap();
    assert!(test.accepts(b"[[0, 1], [1, 2]]\r\n"));
    for wrong in ["[0,1,1,2]", "[[0,1],[1,3]]", "[[01],[12]]", "[[0 1],[1 2]]"] {
        assert!(!test.accepts(wrong.as_bytes()), "{wrong}");
    }
}

#[test]
fn no_test_asks_what_the_site_leaves_open() {
    let judge = judge_of("treasure");
    let nothing_joined = "1 3\nLWL\n";
    assert_eq!(judge.problem.check_strict(nothing_joined), Ok(()));

    for input in GridSuite::new(judge.problem).inputs() {
        assert_ne!(judge.problem.answer(&input).unwrap(), "0\n", "{input}");
    }
    assert_eq!(shrunk("treasure", "1 4\nLLWL\n", |_| true), "1 2\nLL\n");
}
