//! These tests check that an input is never silently misread, and that every command obeys the
//! flags that control reading.

use serde_json::json;

use crate::{Run, command, exit, run, run_with};

/// Runs the program with `--legend`, whose pairs such as `x=#` map a user's symbols to the standard
/// ones.
fn run_with_legend(args: &str, legend: &str, input: &str) -> Run {
    let child = command(args).args(["--legend", legend]).spawn().unwrap();
    Run::of(child, input.as_bytes())
}

#[test]
fn a_legend_gives_the_map_that_was_meant() {
    // Each row has the legend, the input, and the fewest moves of each level in the input.
    // An unsolvable level has `null`.
    for (legend, input, moves) in [
        ("=. x=# A=@ B=>", "A,\r\nx,\r\nB,\r\n", json!([4])),
        ("[]=# :)=@ ()=> =.", "[][][][]\n:)    ()\n", json!([3])),
        ("a=#", "map = '@a>'", json!([null])),
        (
            "a=#",
            "{\"map\": \"@a>\"}\n{\"map\": \"@>a\"}\n",
            json!([null, 1]),
        ),
        ("{=# }=#", "{@>}\n", json!([1])),
        ("1=@ 2=>", "sep=;\n1;.;2\n", json!([2])),
    ] {
        let run = run_with_legend("solve --json", legend, input);
        assert_eq!(run.column("moves"), moves, "{run:?}");
    }
}

#[test]
fn text_that_may_mean_two_things_is_refused() {
    for (args, input, message) in [
        ("", "abc d\n@A..>\n", "<stdin>:1:4"),
        ("", "Map\n@.>\n", "`Map` may be a title"),
        ("--as vault", "Map\n@..\n", "`Map` may be a title"),
        ("", "@.\n..\n\n..\n.>\n", "<stdin>:4:1"),
        ("--as marbles", "1 3\nRRO\n", "a second hero"),
    ] {
        run(&format!("solve {args}"), input).assert_refused(&[message]);
    }
}

/// The generator records its findings, such as the route, in `meta`. A flag that changes the rules
/// makes those findings untrue, so they must be dropped. The user's own fields must stay.
#[test]
fn every_command_drops_the_generators_findings_when_the_rules_change() {
    let generated = run("generate --rows 5 --cols 5 --moves 6 --seed 1 --json", "");
    let mut level = generated.json().remove(0);
    level["meta"]["set"] = json!("easy");
    level["route"] = level["meta"]["route"].clone();
    for command in ["pack", "solve --json", "analyze --json", "verify --json"] {
        let meta =
            |flags: &str| run(&format!("{command} {flags}"), level.to_string()).column("meta");
        assert_eq!(meta("--motion walk"), json!([level["meta"]]), "{command}");
        assert_eq!(meta("--motion king"), json!([{"set": "easy"}]), "{command}");
    }
}

/// Some inputs give unusual levels: a flood with no hero, or a board that is won or lost before any
/// move. What `pack` writes for them must still be readable.
#[test]
fn a_packed_flood_or_decided_board_goes_through_every_command() {
    for (problem, input, moves) in [
        ("tomatoes", "3 1\n1 0 0\n", json!(2)),
        ("tomatoes", "1 1\n1\n", json!(0)),
        ("maze", "1 1\n1\n", json!(0)),
        ("clear-path", "[[1,0],[0,0]]", json!(null)),
        ("clear-path", "[[0,0],[0,1]]", json!(null)),
        ("cleaner", "2 1\no.\n0 0\n", json!(0)),
    ] {
        let packed = run(&format!("pack --as {problem}"), input).out;
        for command in ["solve --json", "analyze --json --danger --positions"] {
            assert_eq!(
                run(command, &packed).column("moves"),
                json!([moves]),
                "{packed}"
            );
        }

        let is_unsolvable = moves.is_null();
        let expected_code = if is_unsolvable { exit::NEGATIVE } else { 0 };
        for command in ["solve", "analyze", "show"] {
            let code = run(command, &packed).code;
            assert_eq!(code, expected_code, "{command} {packed}");
        }
    }
}

/// Reading an input of problem 1261 takes a search, which finds the fewest walls to climb.
#[test]
fn counting_the_climbs_of_an_input_stays_within_the_budget() {
    let row = format!("0{}0\n", "1".repeat(998));
    let input = format!("1000 1000\n{}", row.repeat(1000));

    // `pack` has no search of its own, so only the reading can exceed the budget.
    for (flag, value) in [("--max-memory", "100kB"), ("--timeout", "0.000001")] {
        let run = run(&format!("pack --as 1261 {flag} {value}"), &input);
        assert_eq!(run.code, exit::GAVE_UP, "{}", run.err);
        assert_eq!(run.out, "", "{}", run.err);
        assert!(run.err.contains(&format!("raise {flag}")), "{}", run.err);
    }

    // Every route has to cross the 998 columns of walls.
    assert_eq!(run("pack --as 1261", &input).column("climbs"), json!([998]));
}

#[test]
fn a_folder_of_inputs_names_the_files_that_it_skips() {
    let files: &[(&str, &[u8])] = &[
        ("cases/1.in", b"1 2\nSD\n"),
        ("cases/1.out", b"1\n"),
        ("cases/2.dat", b"1 3\nS.D\n"),
    ];
    let run = run_with(&["solve", "--as", "flood", "cases"], files);
    assert_eq!(run.out, "1\n");
    assert_eq!(run.err.trim(), "note: in cases, skipped 2.dat");
}
