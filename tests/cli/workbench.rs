//! These tests check the level designer's commands, `talchul analyze` and `talchul generate`.
//!
//! An order is a request to the generator. A finding is one fact that `analyze` reports.

use std::fs;

use serde_json::{Value, json};

use crate::{command, exit, run, run_in};

#[test]
fn analyze_reports_each_finding_in_json() {
    let run = run("analyze --json --positions", "~.@a>");
    let report = &run.json()[0];
    assert_eq!(run.code, 0);
    assert_eq!(report["moves"], 2);
    assert_eq!(report["shortest_routes"], 1);
    assert_eq!(report["slack"], 1);
    assert_eq!(report["dead_end"], Value::Null);
    assert_eq!(report["reachable"], 4);
    assert_eq!(report["doomed"], 0);
    assert_eq!(report["unused"], json!(["key a"]));

    let start = json!({"heroes": [[1, 3]], "decoys": [], "keys": "", "turn": 0, "moves_to_win": 2});
    assert_eq!(report["positions"][0], start);
}

#[test]
fn analyze_marks_the_dead_end_and_says_why_a_level_is_unsolvable() {
    let stuck = run("analyze", "~..@..>\n###.###");
    assert!(stuck.out.contains("after 2 moves: "), "{}", stuck.out);
    assert!(stuck.out.contains('['), "{}", stuck.out);

    for (flags, map, why) in [
        ("--limit 5", "a.@A>", "it takes 6 moves"),
        ("", "@A>", "key a is not on the map"),
        ("--goal keys", "@a#b", "key b is out of reach"),
        (
            "--motion tilt",
            "&@>",
            "without the decoys it could be won in 1 move",
        ),
    ] {
        let run = run(&format!("analyze {flags}"), map);
        assert_eq!(run.code, exit::NEGATIVE, "{run:?}");
        assert!(run.out.contains(why), "{run:?}");
    }
}

#[test]
fn each_check_fails_just_the_levels_that_break_it() {
    // The first level passes every check, and each of the others breaks exactly one.
    let levels = ["@.>", "@...>", "@.\\n.>", "@a>", "~.@.>\\n##.##"];
    let levels = levels.map(|map| format!("{{\"map\": \"{map}\"}}\n"));
    let all = run(
        "analyze --json --moves 2..3 --unique --deny dead-ends,unused",
        levels.concat(),
    );
    let broken = json!([[], ["moves"], ["unique"], ["unused"], ["dead-ends"]]);
    assert_eq!(all.code, exit::NEGATIVE);
    assert_eq!(all.column("broken"), broken);
    assert_eq!(run("analyze", levels.concat()).code, 0);

    let first = run(
        "analyze --moves 2 --unique --deny dead-ends,unused",
        &levels[0],
    );
    assert_eq!(first.code, 0);

    run("analyze --moves 3..2", "").assert_refused(&["smaller number first"]);
}

/// Some findings need a survey, which is a list of every position. If the survey exceeds the
/// budget, the other findings must still be reported.
#[test]
fn a_survey_that_is_too_large_leaves_the_other_findings() {
    let rows = format!("{}\n", ".".repeat(150)).repeat(148);
    let map = format!("@>{0}\n{rows}{0}*~\n", ".".repeat(148));
    let json = run("analyze --json --max-memory 4MiB", &map);
    let report = &json.json()[0];
    assert_eq!(json.code, exit::GAVE_UP);
    assert_eq!(report["moves"], 1);
    assert_eq!(report["slack"], 297);
    assert_eq!(
        report["gave_up"],
        json!(["dead_end", "reachable", "doomed"])
    );
    assert_eq!(report.get("dead_end"), None);

    let text = run("analyze --max-memory 4MiB", &map).out;
    assert!(text.contains("dead end, positions"), "{text}");
    assert!(text.contains("--max-memory"), "{text}");
}

#[test]
fn generated_levels_pass_the_checks_that_were_ordered() {
    let checks = "--moves 20..29 --unique";
    let made = run(
        &format!("generate --with keys,water --count 10 --seed 1 {checks}"),
        "",
    );
    let checked = run(&format!("analyze --json --deny unused {checks}"), &made.out);
    assert_eq!(checked.code, 0);
    assert_eq!(checked.column("moves"), (20..30).collect::<Value>());

    let by_default = run("generate", "").out;
    assert_eq!(run("analyze --deny unused", by_default).code, 0);
}

#[test]
fn climbs_and_jumps_are_ordered_by_name_or_by_number() {
    // Each row has the flags, and a field of the generated level with its expected value.
    for (flags, field, value) in [
        ("--with climbs", "climbs", json!(1)),
        ("--with climbs --climbs 2", "climbs", json!(2)),
        ("--with jumps,water", "jumps", json!(1)),
        ("--jumps 3", "jumps", json!(3)),
        ("--motion knight", "motion", json!("knight")),
        ("--goal stop --with decoys", "goal", json!("stop")),
    ] {
        let made = run(
            &format!("generate --json --seed 1 --moves 9..12 {flags}"),
            "",
        );
        assert_eq!(made.json()[0][field], value, "{flags}");

        let checked = run("analyze --deny unused --moves 9..12", &made.out);
        assert_eq!(checked.code, 0, "{flags}");
    }
    run("generate --with climbs --climbs 0", "").assert_refused(&["--climbs 0"]);
    run("generate --with jumps --jumps 0", "").assert_refused(&["--jumps 0"]);
    run("generate --with climbs --motion tilt", "").assert_refused(&["tilt", "climbs"]);
}

#[test]
fn threads_do_not_change_the_levels() {
    // The first order's board is so small that many duplicates have to be dropped.
    for order in [
        "--as marbles --rows 5 --cols 5 --moves 2..3",
        "--with keys --motion tilt",
    ] {
        let generate = |threads| {
            let args = format!("generate {order} --json --count 60 --seed 3 --threads {threads}");
            run(&args, "")
        };
        let one = generate(1);
        let five = generate(5);
        assert_eq!(one.code, 0);
        assert_eq!(one.json().len(), 60);
        assert_eq!(one.out, five.out);
    }
}

#[test]
fn the_seed_in_meta_makes_the_level_again() {
    let first = run("generate --json", "");
    let seed = &first.json()[0]["meta"]["seed"];
    assert_eq!(
        run(&format!("generate --json --seed {seed}"), "").out,
        first.out
    );
}

#[test]
fn a_problem_with_cases_gets_one_input() {
    let made = run(
        "generate --as building --count 3 --moves 10..12 --seed 1",
        "",
    );
    assert_eq!(
        run("solve --as building --strict", &made.out).out,
        "10\n11\n12\n"
    );
}

#[test]
fn files_that_exist_are_kept_unless_forced() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |flags: &str| run_in(&folder, &format!("generate --count 2 -o set {flags}"));
    let first = folder.path().join("set/level-001.toml");
    let second = folder.path().join("set/level-002.toml");
    fs::create_dir(folder.path().join("set")).unwrap();
    fs::write(&second, "mine").unwrap();

    // The refusal comes before any file is written.
    generate("").assert_refused(&["level-002.toml", "--force"]);
    assert!(!first.exists());
    assert_eq!(fs::read_to_string(&second).unwrap(), "mine");
    assert_eq!(generate("--force").code, 0);
    assert_eq!(run("solve", fs::read(second).unwrap()).code, 0);
}

#[test]
fn an_order_that_cannot_be_met_is_refused_or_gives_up() {
    run("generate --as marbles --moves 11", "").assert_refused(&["at most 10 moves"]);
    run("generate --with keys --keys 0", "").assert_refused(&["--keys 0"]);

    // After giving up, the generator shows the closest level that it found.
    let hard = run(
        "generate --rows 4 --cols 4 --moves 15 --effort 5000 --seed 1",
        "",
    );
    assert_eq!(hard.code, exit::GAVE_UP);
    assert_eq!(hard.out, "");
    assert!(hard.err.contains("it takes 10 moves"), "{}", hard.err);
    assert!(hard.err.contains('@'), "{}", hard.err);

    let late = run("generate --as 15653 --moves 500 --timeout 0.05", "");
    assert_eq!(late.code, exit::GAVE_UP, "{late:?}");
    assert!(late.err.contains("--timeout"), "{late:?}");
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_levels_that_were_made() {
    use std::io::{BufRead, BufReader, Read};

    // This many levels fill the pipe, so the program cannot end before the signal comes.
    let mut child = command("generate --json --count 20000 --seed 1")
        .spawn()
        .unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap());
    let mut levels = String::new();
    out.read_line(&mut levels).unwrap();
    crate::send_signal("INT", child.id());

    out.read_to_string(&mut levels).unwrap();
    let ended = crate::Run::of(child, b"");
    let message = format!("after {} of", levels.lines().count());
    assert_eq!(ended.code, exit::INTERRUPTED, "{ended:?}");
    assert!(ended.err.contains(&message), "{ended:?}");
    assert_eq!(run("solve --json", levels).code, 0);
}

#[test]
fn drafting_a_large_map_stays_within_the_budget() {
    for (flag, value) in [("--max-memory", "32MiB"), ("--timeout", "0.000001")] {
        let made = run(
            &format!("generate --rows 2048 --cols 2048 {flag} {value}"),
            "",
        );
        assert_eq!(made.code, exit::GAVE_UP, "{made:?}");
        assert!(made.err.contains(&format!("raise {flag}")), "{made:?}");
    }
}

#[test]
fn a_budget_too_small_to_solve_any_board_is_named_as_the_cause() {
    let made = run(
        "generate --rows 9 --cols 9 --with keys --effort 500 --max-memory 4480",
        "",
    );
    assert_eq!(made.code, exit::GAVE_UP, "{made:?}");
    assert!(made.err.contains("raise --max-memory"), "{made:?}");
}

#[test]
fn a_budget_with_room_for_one_worker_gives_the_same_levels() {
    let generate = |budget| {
        let args = format!("generate --json --count 20 --seed 3 --max-memory {budget}");
        run(&args, "")
    };
    let alone = generate("10MiB");
    let together = generate("1GiB");
    assert_eq!(alone.code, 0);
    assert_eq!(alone.out, together.out);
}
