//! These tests check `talchul solve` on level files: its text and JSON output, its flags and its
//! exit codes.

use serde_json::json;

use crate::{command, exit, run, run_with};

#[test]
fn a_person_gets_the_moves_the_route_and_the_map() {
    let solved = run("solve", "title = 'Side door'\nmap = 'a.@A>'");
    let opening = "Side door\n6 moves: L L R R R R\n\n";
    assert!(solved.out.starts_with(opening), "{solved:?}");
    assert!(solved.out.contains("a---@"));
    assert!(!solved.out.contains('\x1b'));
    assert_eq!(solved.code, 0);
    assert_eq!(solved.err, "");

    let unsolvable = run("solve --limit 5", "a.@A>");
    let opening = "unsolvable: no route wins within the limit of 5 moves\n";
    assert!(unsolvable.out.starts_with(opening));
    assert_eq!(unsolvable.code, exit::NEGATIVE);
}

#[test]
fn json_has_the_promised_fields_and_repeats_the_users_own() {
    let toml = "title = '탈출'\nmap = 'a.@A>'\n[meta]\nset = 'tutorial'\nday = 2024-01-02";
    let args = ["solve", "--json", "--engine", "reference", "내 레벨.toml"];
    let solved = run_with(&args, &[("내 레벨.toml", toml.as_bytes())]);
    assert_eq!(
        solved.json(),
        [json!({
            "source": "내 레벨.toml", "title": "탈출", "outcome": "solved", "moves": 6,
            "route": "L L R R R R", "engine": "reference",
            "meta": {"set": "tutorial", "day": "2024-01-02"},
        })]
    );
}

#[test]
fn flags_override_a_levels_settings_before_it_is_checked() {
    // Without its flag, each of these levels would be invalid or unsolvable.
    for (flags, level, moves) in [
        ("--motion king", "@#\n#>", 1),
        ("--motion tilt", "motion = 'walk'\nmap = '@@.>'", 1),
        ("--goal edge", "{\"map\": \"@\"}", 1),
        ("--goal keys", "@.a", 2),
        ("--limit 2", "limit = 1\nmap = '@.>'", 2),
    ] {
        let solved = run(&format!("solve --json {flags}"), level);
        assert_eq!(solved.column("moves"), json!([moves]));
    }
    run("solve --as keys --limit 3", "").assert_refused(&["cannot be used with"]);
    run("solve --limit 0", "@>").assert_refused(&["--limit"]);
    run("solve --strict", "@>").assert_refused(&["--as"]);
}

#[test]
fn every_file_is_tried_and_the_most_serious_exit_code_is_used() {
    let too_hard = crate::too_hard_level();
    let files: [(_, &[u8]); 4] = [
        ("won", b"@>"),
        ("lost", b"@#>"),
        ("bad", b"@?"),
        ("hard", too_hard.as_bytes()),
    ];

    // Each row has the files to solve, their outcomes, and the exit code.
    for (names, outcomes, code) in [
        ("won won", "solved solved", 0),
        ("lost won", "unsolvable solved", exit::NEGATIVE),
        ("lost hard won", "unsolvable gave-up solved", exit::GAVE_UP),
        (
            "hard bad missing won",
            "gave-up invalid invalid solved",
            exit::ERROR,
        ),
    ] {
        let args: Vec<_> = "solve --json --max-memory 1MiB"
            .split(' ')
            .chain(names.split(' '))
            .collect();
        let run = run_with(&args, &files);
        assert_eq!(
            run.column("outcome"),
            outcomes.split(' ').collect::<serde_json::Value>()
        );
        assert_eq!(
            run.column("source"),
            names.split(' ').collect::<serde_json::Value>()
        );
        assert_eq!(run.code, code);
        assert_eq!(run.err, "");
    }
}

#[test]
fn a_judges_cases_are_a_json_line_each_with_the_levels_own_moves() {
    let cases = run("solve --json --as 11624", "2\n1 1\nJ\n3 3\n###\n#J#\n###\n");
    assert_eq!(cases.code, 0);
    // In the second case, the hero `J` is walled in.
    assert_eq!(cases.column("moves"), json!([1, null]));
    assert_eq!(cases.column("case"), json!([1, 2]));
    assert_eq!(
        run("solve --json --as monsters", "1 1\nA\n").column("moves"),
        json!([1])
    );
}

#[test]
fn a_users_text_never_reaches_the_terminal_as_control_codes() {
    let title = r#"{"title": "a\u001b[2Jb", "map": "@>"}"#;
    for input in [
        title,
        "@\x1b[2J>",
        "Sample \x1b[2J Input\n@>",
        r#"{"\u001b[2J": 1}"#,
    ] {
        let child = command("solve")
            .env("CLICOLOR_FORCE", "1")
            .env_remove("NO_COLOR")
            .spawn();
        let run = crate::Run::of(child.unwrap(), input.as_bytes());
        let printed = run.out + &run.err;
        assert!(printed.contains("[2J"), "{printed:?}");
        assert!(!printed.contains("\x1b[2J"), "{printed:?}");
    }
}

#[test]
fn every_command_has_an_example_and_completions() {
    let help = run("--help", "").out;
    let from_heading = help.lines().skip_while(|&line| line != "Commands:");
    let listing = from_heading.skip(1).take_while(|line| !line.is_empty());

    let mut names = Vec::new();
    for line in listing {
        let continues_a_description = line.starts_with("   ");
        if !continues_a_description {
            // The `unwrap` checks that the command has a description.
            let (name, _description) = line.trim().split_once(' ').unwrap();
            names.push(name);
        }
    }
    assert!(names.contains(&"solve"));

    let script = run("completions bash", "").out;
    for name in names.into_iter().filter(|&name| name != "help") {
        let help = run(&format!("{name} --help"), "").out;
        let (_, examples) = help.split_once("Example").unwrap();
        assert!(examples.contains(&format!("talchul {name}")));
        assert!(script.contains(name));
    }
    assert!(script.contains("13460"));
}
