//! The built-in problems, compared with what the manual says about them.
//!
//! The tables in the manual were written from the original statements, and not from the problem
//! files. So a mistake in a file shows up here as a difference.
//!
//! A problem's promises are the constraints that its statement puts on an input, such as the size
//! of a board.

use talchul::{Goal, GridProblem, Motion, Problem, Solver};
use talchul_core::grid::questions::QUESTIONS;
use talchul_core::problem::Field;

const MANUAL: &str = include_str!("../../docs/problems.md");

/// The table rows that have `problem` in their first column, each split into its columns.
fn rows_about(problem: &str) -> Vec<Vec<&'static str>> {
    let name = format!("`{problem}`");
    MANUAL
        .lines()
        .map(|line| line.split(" | ").collect::<Vec<_>>())
        .filter(|columns| columns.len() > 3 && columns[0].contains(&name))
        .collect()
}

/// Checks a row of the tables of formats.
fn assert_format_agrees(problem: &Problem, row: &[&str]) {
    let &[_name, aliases, _input, _symbols, rules, output] = row else {
        panic!("the format of {problem} needs six columns");
    };
    assert_eq!(aliases, format!("`{}`", problem.aliases().join("`, `")));

    // The manual may leave out the default motion, goal and answer for a lost board.
    let settings = problem.settings();
    if settings.motion != Motion::Walk {
        assert!(rules.starts_with(settings.motion.name()), "{problem}");
    }
    if settings.goal != Goal::Exit {
        assert!(rules.contains(settings.goal.name()), "{problem}");
    }
    let lose = &problem.output.lose;
    if lose != "-1" {
        assert!(output.contains(&format!("`{lose}`")), "{problem}");
    }

    let stated_limit = rules
        .split_once("limit ")
        .and_then(|(_, number)| number.parse().ok());
    assert_eq!(stated_limit, settings.limit, "{problem}");
}

/// Checks a row of the table of promises and limits.
fn assert_promises_agree(problem: &Problem, row: &[&str]) {
    let &[_name, sides, _other_promises, stated_limits] = row else {
        panic!("the promises of {problem} need four columns");
    };
    let rows = problem.promises.stated(Field::Rows).unwrap();
    assert_eq!(sides, rows.to_string(), "{problem}");

    let limits = problem.limits.unwrap();
    let limits = format!("{} s, {} MB", limits.time.as_secs(), limits.megabytes);
    assert!(stated_limits.contains(&limits), "{problem}");
}

#[test]
fn the_manual_says_of_each_problem_what_its_file_does() {
    for problem in Problem::all() {
        let [format, promises] = &rows_about(problem.name())[..] else {
            panic!("{problem} needs one row for its format and one for its promises");
        };
        assert_format_agrees(problem, format);
        assert_promises_agree(problem, promises);
    }
}

#[test]
fn vault_reads_plain_rows_beyond_the_promises_of_its_function() {
    let vault = Problem::named("vault").unwrap();
    assert_eq!(Problem::named("lc-864"), Some(vault));

    let row = format!("@{}stuvwxyz", ".".repeat(80));
    let list = format!("[{row:?}]\n");
    for text in [&format!("{row}\n"), &format!("1 89\n{row}\n"), &list] {
        let levels = vault.read(text).unwrap();
        assert_eq!(vault.output(&levels, &mut Solver::new()).unwrap(), "88\n");
        assert_eq!(vault.write(&levels).unwrap(), list);
        assert!(vault.read_strict(text).is_err(), "{text}");
    }
}

#[test]
fn the_manual_says_of_each_grid_problem_what_its_file_does() {
    for problem in GridProblem::all() {
        let row = rows_about(problem.name()).concat();
        let [_name, aliases, _input, _output, sides, stated_limits] = row[..] else {
            panic!("{problem} needs one row with six columns");
        };
        assert_eq!(aliases, format!("`{}`", problem.aliases().join("`, `")));
        assert_eq!(
            sides,
            problem.promises.rows.unwrap().to_string(),
            "{problem}"
        );
        assert_eq!(
            sides,
            problem.promises.cols.unwrap().to_string(),
            "{problem}"
        );

        let limits = problem.limits.unwrap();
        let limits = format!("{} s, {} MB", limits.time.as_secs(), limits.megabytes);
        assert!(stated_limits.starts_with(&limits), "{problem}");
    }
}

#[test]
fn every_question_is_in_the_manual() {
    let page = include_str!("../../docs/grid-files.md");
    for question in &QUESTIONS {
        let row = format!("\n| `{}` | ", question.name);
        assert!(page.contains(&row), "{}", question.name);
    }
}
