//! `analyze` and `generate`.

use std::fs;

use serde_json::{Value, json};

use super::{Run, command, run};

#[test]
fn analyze_reports_each_finding_in_json() {
    let run = run("analyze --json --positions", "~.@a>");
    let report = &run.json()[0];
    let fields = [
        "moves",
        "shortest_routes",
        "slack",
        "dead_end",
        "reachable",
        "doomed",
        "unused",
    ];
    let found: Value = fields.iter().map(|&field| report[field].clone()).collect();
    assert_eq!(
        (run.code, found),
        (0, json!([2, 1, 1, null, 4, 0, ["key a"]]))
    );
    let start = json!({"heroes": [[1, 3]], "decoys": [], "keys": "", "turn": 0, "moves_to_win": 2});
    assert_eq!(report["positions"][0], start);
}

#[test]
fn analyze_marks_the_dead_end_and_says_why_a_level_is_unsolvable() {
    let stuck = run("analyze", "~..@..>\n###.###");
    assert!(
        stuck.out.contains("after 2 moves: ") && stuck.out.contains('['),
        "{}",
        stuck.out
    );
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
        assert!(run.code == 1 && run.out.contains(why), "{run:?}");
    }
}

#[test]
fn each_check_fails_just_the_levels_that_break_it() {
    let levels = ["@.>", "@...>", "@.\\n.>", "@a>", "~.@.>\\n##.##"];
    let levels = levels.map(|map| format!("{{\"map\": \"{map}\"}}\n"));
    let all = run(
        "analyze --json --moves 2..3 --unique --deny dead-ends,unused",
        levels.concat(),
    );
    let broken = json!([[], ["moves"], ["unique"], ["unused"], ["dead-ends"]]);
    assert_eq!((all.code, all.column("broken")), (1, broken));
    assert_eq!(run("analyze", levels.concat()).code, 0);
    assert_eq!(
        run(
            "analyze --moves 2 --unique --deny dead-ends,unused",
            &levels[0]
        )
        .code,
        0
    );
    run("analyze --moves 3..2", "").assert_refused(&["smaller number first"]);
}

#[test]
fn a_survey_that_is_too_large_leaves_the_other_findings() {
    let rows = format!("{}\n", ".".repeat(150)).repeat(148);
    let map = format!("@>{0}\n{rows}{0}*~\n", ".".repeat(148));
    let json = run("analyze --json --max-memory 4MiB", &map);
    let report = &json.json()[0];
    assert_eq!(
        (json.code, &report["moves"], &report["slack"]),
        (3, &json!(1), &json!(297))
    );
    assert_eq!(
        report["gave_up"],
        json!(["dead_end", "reachable", "doomed"])
    );
    assert_eq!(report.get("dead_end"), None);
    let text = run("analyze --max-memory 4MiB", &map).out;
    assert!(
        text.contains("dead end, positions") && text.contains("--max-memory"),
        "{text}"
    );
}

#[test]
fn generated_levels_pass_the_checks_that_were_ordered() {
    let checks = "--moves 20..29 --unique";
    let made = run(
        &format!("generate --with keys,water --count 10 --seed 1 {checks}"),
        "",
    );
    let checked = run(&format!("analyze --json --deny unused {checks}"), &made.out);
    assert_eq!(
        (checked.code, checked.column("moves")),
        (0, (20..30).collect())
    );
    assert_eq!(
        run("analyze --deny unused", run("generate", "").out).code,
        0
    );
}

#[test]
fn climbs_and_jumps_are_ordered_by_name_or_by_number() {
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
        assert_eq!(
            run("analyze --deny unused --moves 9..12", &made.out).code,
            0,
            "{flags}"
        );
    }
    run("generate --with climbs --climbs 0", "").assert_refused(&["--climbs 0"]);
    run("generate --with jumps --jumps 0", "").assert_refused(&["--jumps 0"]);
    run("generate --with climbs --motion tilt", "").assert_refused(&["tilt", "climbs"]);
}

#[test]
fn threads_do_not_change_the_levels() {
    // So small a board has many repeats to weed out.
    for order in [
        "--as marbles --rows 5 --cols 5 --moves 2..3",
        "--with keys --motion tilt",
    ] {
        let on = |threads| {
            run(
                &format!("generate {order} --json --count 60 --seed 3 --threads {threads}"),
                "",
            )
        };
        let (one, five) = (on(1), on(5));
        assert_eq!((one.code, one.json().len()), (0, 60));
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
    let generate = |flags: &str| {
        let mut command = command(&format!("generate --count 2 -o set {flags}"));
        Run::of(command.current_dir(&folder).spawn().unwrap(), b"")
    };
    let [first, second] =
        ["level-001.toml", "level-002.toml"].map(|name| folder.path().join("set").join(name));
    fs::create_dir(folder.path().join("set")).unwrap();
    fs::write(&second, "mine").unwrap();
    generate("").assert_refused(&["level-002.toml", "--force"]);
    assert!(!first.exists() && fs::read_to_string(&second).unwrap() == "mine");
    assert_eq!(generate("--force").code, 0);
    assert_eq!(run("solve", fs::read(second).unwrap()).code, 0);
}

#[test]
fn an_order_that_cannot_be_met_is_refused_or_gives_up() {
    run("generate --as marbles --moves 11", "").assert_refused(&["at most 10 moves"]);
    run("generate --with keys --keys 0", "").assert_refused(&["--keys 0"]);
    let hard = run(
        "generate --rows 4 --cols 4 --moves 15 --effort 5000 --seed 1",
        "",
    );
    assert_eq!((hard.code, &*hard.out), (3, ""));
    assert!(
        hard.err.contains("it takes 10 moves") && hard.err.contains('@'),
        "{}",
        hard.err
    );
    let late = run("generate --as 15653 --moves 500 --timeout 0.05", "");
    assert!(late.code == 3 && late.err.contains("--timeout"), "{late:?}");
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_levels_that_were_made() {
    use std::io::{BufRead, BufReader, Read};
    // So many levels overfill the pipe, so the program cannot end before the signal comes.
    let mut child = command("generate --json --count 20000 --seed 1")
        .spawn()
        .unwrap();
    let (mut out, mut levels) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    out.read_line(&mut levels).unwrap();
    let kill = format!("kill -INT {}", child.id());
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
    out.read_to_string(&mut levels).unwrap();
    let ended = Run::of(child, b"");
    let said = format!("after {} of", levels.lines().count());
    assert!(ended.code == 130 && ended.err.contains(&said), "{ended:?}");
    assert_eq!(run("solve --json", levels).code, 0);
}

#[test]
fn drafting_a_large_map_keeps_to_the_budget() {
    for (flag, value) in [("--max-memory", "32MiB"), ("--timeout", "0.000001")] {
        let made = run(
            &format!("generate --rows 2048 --cols 2048 {flag} {value}"),
            "",
        );
        assert!(
            made.code == 3 && made.err.contains(&format!("raise {flag}")),
            "{made:?}"
        );
    }
}

#[test]
fn a_budget_too_small_to_solve_any_board_is_named_as_the_cause() {
    let made = run(
        "generate --rows 9 --cols 9 --with keys --effort 500 --max-memory 4480",
        "",
    );
    assert!(
        made.code == 3 && made.err.contains("raise --max-memory"),
        "{made:?}"
    );
}

#[test]
fn a_budget_with_room_for_one_worker_gives_the_same_levels() {
    let on = |budget| {
        run(
            &format!("generate --json --count 20 --seed 3 --max-memory {budget}"),
            "",
        )
    };
    let (alone, together) = (on("10MiB"), on("1GiB"));
    assert_eq!((alone.code, alone.out), (0, together.out));
}
