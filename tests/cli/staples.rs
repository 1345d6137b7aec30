//! These tests check the common practice problems on the command line: their input formats, the
//! boards that are won or lost before any move, their titles, and their own words for things.
//!
//! A problem's promises are the constraints that its statement puts on an input, such as the size
//! of a board. In the inputs that go through `with_line_breaks`, `/` is a line break.

use serde_json::json;

use crate::{exit, run, run_with};

/// Turns lines that are joined by `/` into a text.
fn with_line_breaks(rows: &str) -> String {
    rows.replace('/', "\n") + "\n"
}

/// Boards that are won or lost before any move. Each row has the problem, the input and the answer.
const DECIDED: [(&str, &str, &str); 11] = [
    ("one-wall", "1 1/0", "1"),
    ("fewest-walls", "1 1/0", "0"),
    ("knight", "1/4/2 2/2 2", "0"),
    ("cleaner", "2 1/o./0 0", "0"),
    ("clear-path", "[[1,0],[0,0]]", "-1"),
    ("clear-path", "[[0,0],[0,1]]", "-1"),
    ("clear-path", "[[1]]", "-1"),
    ("nearest-exit", r#"[[".","+"]]/[0,0]"#, "-1"),
    ("tomatoes", "2 2/1 -1/1 1", "0"),
    ("oranges", "[[0]]", "0"),
    ("obstacles", "[[0]]/1", "0"),
];

#[test]
fn every_command_answers_a_board_that_is_decided() {
    for (problem, board, answer) in DECIDED {
        let input = with_line_breaks(board);
        let (moves, code) = if answer == "-1" {
            (None, exit::NEGATIVE)
        } else {
            (Some(0), 0)
        };

        let solved = run(&format!("solve --strict --as {problem}"), &input);
        assert_eq!(solved.out, with_line_breaks(answer));

        let analysis = run(&format!("analyze --json --as {problem}"), &input);
        assert_eq!(analysis.column("moves"), json!([moves]), "{problem}");

        let analysis = run(&format!("analyze --as {problem}"), &input);
        assert!(analysis.out.contains("why"), "{problem}");

        let files = [("in", input.as_bytes()), ("route", b"")];
        let verify = ["verify", "--as", problem, "in", "--route-file", "route"];
        let verified = run_with(&verify, &files);
        assert_eq!(verified.code, code, "{verified:?}");

        let show = ["show", "--lang", "en", "--as", problem, "in"];
        for output in [
            &[][..],
            &["-o", "a.svg"],
            &["-o", "a.gif"],
            &["-o", "a.html"],
        ] {
            let shown = run_with(&[&show, output].concat(), &files);
            assert!(shown.out.contains("before any move"), "{shown:?}");
            assert_eq!(shown.code, code, "{shown:?}");
        }
    }
}

#[test]
fn inputs_are_read_as_people_paste_them() {
    for (problem, input, answer) in [
        ("tomatoes", "2 2\r\n1 0\r\n0 -1", "1"),
        ("tomatoes", "예제 입력 1 복사\n2 2\n 1  0 \n0\t0\n", "2"),
        ("monkey", "0\n2 1\n0 0\n", "1"),
        ("maze", "2 2\n1 1\n0 1\n", "3"),
        ("game-map", "입력값 〉\t[[1, 0], [1, 1]]", "3"),
        ("cleaner", "2 1\no*\n\n3 1\n*o*\n", "1\n3"),
        ("obstacles", "Input: grid = [[0,1],\n [1,0]], k = 1", "2"),
        ("nearest-exit", "[['.', '.']] [0, 1]", "1"),
        ("lc-864", r#"grid = ["@aA"]"#, "1"),
        ("head-start", "[[0,0],[0,0]]", "1000000000"),
        ("head-start", "[[0,0,0],[2,2,0],[1,0,0]]", "-1"),
    ] {
        let solved = run(&format!("solve --as {problem}"), input);
        assert_eq!(solved.out, with_line_breaks(answer), "{input}");
    }
}

#[test]
fn bad_inputs_name_the_cause() {
    for (problem, input, words) in [
        ("tomatoes", "1 0/0 0", "no cells"),
        ("tomatoes", "0 0 1/0 0 0", "2 numbers: columns, then rows"),
        ("fewest-walls", "2 3/000/000", "the two numbers are swapped"),
        ("k-walls", "1 2/00", "rows, then columns, then climbs"),
        ("k-walls", "1 2 70000/00", "0 to 65535"),
        ("one-wall", "1 2/10", "the hero starts here"),
        ("wand", "2 2/0 1/2 2/0 0/0 0", "write 1 to 2"),
        ("knight", "2/4/0 0/1 1", "more cases"),
        ("oranges", "2 2/1 1/1 1", "expected a list"),
        ("obstacles", "[[0,0]]", "the argument `k`"),
        (
            "nearest-exit",
            r#"[["."]], entrance = [0]"#,
            "the argument `entrance`",
        ),
    ] {
        run(&format!("solve --as {problem}"), with_line_breaks(input)).assert_refused(&[words]);
    }
}

#[test]
fn an_error_in_a_header_is_shown_on_its_own_line() {
    run("solve --as knight", with_line_breaks("1/8/0 0/8 0"))
        .assert_refused(&["<stdin>:4:", "0 to 7"]);
}

/// Each input breaks one promise of its problem. The input is solved without `--strict`, and
/// refused with that flag.
#[test]
fn strict_reading_checks_each_promise() {
    for (problem, input, words) in [
        ("maze", "2 2/10/01", "only boards that can be won"),
        ("sword", "3 3 5/0 0 0/0 0 0/0 0 0", "exactly 1 `2`"),
        (
            "sword",
            "3 3 10001/0 2 0/0 0 0/0 0 0",
            "1 to 10000 for the limit",
        ),
        ("cleaner", "12 1/o***********/0 0", "0 to 10 `*`"),
        ("cleaner", "2 1/o*", "`0 0`"),
        ("wand", "2 2/1 1/1 1/0 0/0 0", "different cells"),
        ("tomatoes", "2 2/-1 -1/-1 -1", "no wall"),
        ("game-map", "[[1]]", "cells in all"),
        ("clear-path", "[[0,0]]", "a square"),
        ("obstacles", "[[0,0]], 3", "1 to 2 for the climbs"),
        ("lc-864", r#"["@bB"]"#, "from `a` on"),
    ] {
        let lenient = run(&format!("solve --as {problem}"), with_line_breaks(input));
        assert_eq!(lenient.code, 0, "{input}");
        run(
            &format!("solve --strict --as {problem}"),
            with_line_breaks(input),
        )
        .assert_refused(&[words]);
    }

    let missing_comma = run("solve --strict --as obstacles", "[[0,0],[0 0]] 1");
    assert_eq!(missing_comma.code, exit::ERROR);
}

#[test]
fn a_problem_is_found_by_its_korean_title() {
    let found = run_with(&["problems", "미로 탐색"], &[]);
    assert!(found.out.starts_with("maze"));

    // Two problems share this title, so both are offered.
    run_with(&["problems", "미로 탈출"], &[]).assert_refused(&[
        "wand",
        "14923",
        "lever",
        "pg-159993",
    ]);
    run("problems 1844", "").assert_refused(&["did you mean pg-1844?"]);
    let list = run("problems --lang ko", "").out;
    assert!(list.find("미로 탐색").unwrap() < list.find("구슬 탈출").unwrap());
}

/// In this problem the hazard is fire, so no output may call it water.
#[test]
fn reports_and_pictures_use_the_problems_words() {
    let input = with_line_breaks("3 4/####/F.J./####");
    for (command, words) in [
        (
            "problems fire --lang en",
            "After each move the fire spreads",
        ),
        ("problems fire --lang ko", "이동할 때마다 불이"),
        ("show --as fire --route L --lang en", "the fire catches up"),
        ("show --as fire --route L --lang ko", "불에 따라잡힙니다"),
        ("verify --as fire - L", "the fire catches up"),
        ("analyze --as fire", "fire"),
    ] {
        let printed = run(command, &input).out;
        assert!(printed.contains(words), "{printed}");
        assert!(!printed.contains("water"), "{printed}");
        assert!(!printed.contains('물'), "{printed}");
    }
}

#[test]
fn json_has_the_judges_answer() {
    let solved = run(
        "solve --json --as fewest-walls",
        with_line_breaks("3 1/010"),
    );
    // The problem asks for the number of broken walls, which is 1. The route has 2 moves.
    assert_eq!(solved.column("answer"), json!(["1\n"]));
    assert_eq!(solved.column("moves"), json!([2]));
}
