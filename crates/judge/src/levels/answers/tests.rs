//! Tests of which outputs are accepted, and of the verdicts that runs get.
//!
//! In the boards of these tests, `/` separates the rows.

use talchul_core::level::Board;
use talchul_core::problem::Problem;

use crate::levels::LevelTest;
use crate::run::{Checkable, Run, Termination, Usage, Verdict};

fn test_of(problem: &str, rows: &str) -> LevelTest {
    LevelTest::new(Problem::named(problem).unwrap(), &[Board::parse(rows)]).unwrap()
}

fn verdict(test: &LevelTest, termination: Termination, stdout: &str, stderr: &str) -> Verdict {
    let run = Run {
        termination,
        usage: Usage::default(),
        stdout: stdout.into(),
        stderr: stderr.into(),
    };
    Verdict::of(&run, test)
}

/// Checks that each `right` output for the board is accepted, and each `wrong` one is not.
fn assert_accepts_only(problem: &str, rows: &str, right: &[&str], wrong: &[&str]) {
    let test = test_of(problem, rows);
    let verdict_on = |output| verdict(&test, Termination::Exit(0), output, "");
    for output in right {
        assert_eq!(verdict_on(output), Verdict::Accepted, "{output}");
    }
    for output in wrong {
        assert_eq!(verdict_on(output), Verdict::WrongAnswer, "{output}");
    }
}

#[test]
fn output_is_compared_by_tokens() {
    assert_accepts_only(
        "flood",
        "@.>",
        &["2", " 2 \r\n\n"],
        &["", "2 2", "02", "2.0"],
    );
}

#[test]
fn any_shortest_marble_route_is_accepted() {
    let board = "#####/#@.##/#.>##/###&#/#####";
    let wrong = ["2", "2\nRU", "3\nURD", "1\nRD", "2\nrd", "2\nR D", "-1"];
    assert_accepts_only("marbles-route", board, &["2\nRD", "2\nDR"], &wrong);
}

#[test]
fn any_safe_way_past_the_monsters_is_accepted() {
    let board = "#.###/#@..#/###.#";
    let right = ["YES\n1\nU", "YES 3 RRD", "YES 5 RLRRD"];
    let too_long = format!("YES 17 {}U", "RL".repeat(8));
    let wrong = [
        "NO",
        "YES",
        "YES 1 R",
        "YES 2 UU",
        "YES 2 WU",
        "YES 1 U U",
        &too_long,
    ];
    assert_accepts_only("monsters", board, &right, &wrong);
    assert_accepts_only("monsters", "@.~", &["YES\n0\n\n"], &["YES 1 R", "YES 1 L"]);
    assert_accepts_only("monsters", "###/#@#/###", &["NO"], &["YES 0"]);
}

#[test]
fn a_shortest_route_to_the_border_may_be_longer_than_the_board_has_cells() {
    static ZIGZAG: std::sync::LazyLock<Problem> = std::sync::LazyLock::new(|| {
        let file = "format = 1
            name = 'zigzag'
            symbols = { hero = '@', wall = '#', keys = 'abcd', doors = 'ABCD' }
            rules = { goal = 'edge' }
            output = { win = '{moves} {route}', route = 'to-border' }";
        Problem::from_toml(file).unwrap()
    });
    let walls = "#".repeat(21);
    let board = Board::parse(&format!("{walls}/DcBa.......@....AbCd#/{walls}"));
    let test = LevelTest::new(&ZIGZAG, &[board]).unwrap();
    let route = test.expected.strip_prefix("75 ").unwrap();
    assert!(test.accepts(test.expected.as_bytes()));
    assert!(!test.accepts(format!("77 RL{route}").as_bytes()));
}

#[test]
fn a_labyrinth_takes_any_shortest_route_under_its_length() {
    let wrong = [
        "YES 2",
        "YES 4 RLRD",
        "YES 3 RD",
        "2 RD",
        "YES 2 RD RD",
        "NO",
    ];
    assert_accepts_only("labyrinth", "@./.>", &["YES\n2\nRD", "YES 2 DR"], &wrong);
}

#[test]
fn limits_outrank_a_crash_and_a_crash_outranks_a_wrong_answer() {
    let test = test_of("flood", "@>");
    for (termination, stdout, stderr, expected) in [
        (Termination::OutOfTime, "1", "", Verdict::TimeLimit),
        (
            Termination::Exit(1),
            "",
            "java.lang.OutOfMemoryError",
            Verdict::MemoryLimit,
        ),
        (Termination::Exit(1), "1", "", Verdict::RuntimeError),
        (Termination::Exit(0), "1", "MemoryError", Verdict::Accepted),
    ] {
        assert_eq!(verdict(&test, termination, stdout, stderr), expected);
    }
}
