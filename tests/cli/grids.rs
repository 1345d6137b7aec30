//! The commands on grid problems, which have no levels and no routes.

use serde_json::json;

use crate::{exit, run, run_with};

const ISLANDS: &str = "3 1\n1 0 1\n1 1\n0\n0 0\n";

#[test]
fn solve_prints_the_answer_to_each_case() {
    assert_eq!(run("solve --as 4963", ISLANDS).out, "2\n0\n");

    let as_json = run("solve --as 4963 --strict --json", ISLANDS);
    assert_eq!(as_json.column("answer"), json!(["2\n", "0\n"]));
    assert_eq!(as_json.column("case"), json!([1, 2]));
    assert_eq!(as_json.column("route"), json!([null, null]));
}

#[test]
fn a_bad_file_does_not_keep_the_others_from_being_answered() {
    let files: [(&str, &[u8]); 2] = [("cases/1.in", b"1 2\n.?\n"), ("cases/2.in", b"1 3\n.#.\n")];
    let run = run_with(&["solve", "--as", "rooms", "cases"], &files);
    assert_eq!((run.code, run.out.as_str()), (exit::ERROR, "2\n"));
    assert!(run.err.contains("1.in:2:2"), "{run:?}");
}

#[test]
fn strict_holds_the_input_to_the_statement() {
    let iceberg = "3 3\n0 0 0\n0 1 1\n0 0 0\n";
    assert_eq!(run("solve --as 2573", iceberg).out, "0\n");
    run("solve --as 2573 --strict", iceberg).assert_refused(&["`0` all round the border"]);
}

#[test]
fn solve_gives_up_within_its_budget() {
    let input = format!("50 50\n{}", format!("{}\n", "L".repeat(50)).repeat(50));
    let run = run("solve --as treasure --max-memory 20000 --json", input);
    assert_eq!(run.code, exit::GAVE_UP);
    assert_eq!(run.column("outcome"), json!(["gave-up"]));
}

#[test]
fn a_command_that_needs_a_route_says_that_there_is_none() {
    for command in [
        "verify - R",
        "show --route R",
        "analyze",
        "pack",
        "play",
        "generate",
    ] {
        run(&format!("{command} --as 4963"), ISLANDS).assert_refused(&["islands has no route"]);
    }
}

#[test]
fn show_draws_the_solved_grid_or_the_grid_alone() {
    let input = "2 2\n2 1\n0 1\n";
    let solved = run("show --as 14940 --lang en", input).out;
    let alone = run("show --as 14940 --lang en --no-route", input).out;
    assert!(solved.contains("distance"), "{solved}");
    assert!(!alone.contains("distance"), "{alone}");

    let files: [(&str, &[u8]); 1] = [("a.in", ISLANDS.as_bytes())];
    let drawn = run_with(&["show", "--as", "4963", "a.in", "-o", "a.png"], &files);
    assert_eq!(drawn.code, 0, "{drawn:?}");
    assert!(drawn.out.contains("a.png"), "{drawn:?}");
}

#[test]
fn a_copy_of_a_built_in_file_is_solved_in_the_same_way() {
    let file = run("problems 4963 --toml", "").out;
    let files = [("mine.toml", file.as_bytes()), ("a.in", ISLANDS.as_bytes())];
    assert_eq!(
        run_with(&["solve", "--as", "mine.toml", "a.in"], &files).out,
        "2\n0\n"
    );
}

#[test]
fn an_unknown_problem_leads_to_the_reference() {
    run("judge 17141 a.py", "").assert_refused(&["--reference SOURCE", "docs/grid-files.md"]);
}
