//! `verify`.

use serde_json::json;

use crate::{run, run_with};

#[test]
fn each_way_to_win_or_fail_is_told() {
    for (level, route, wins, shortest, failed_at, reason) in [
        (json!({"map": "a.@A>"}), "LLRRRR", true, true, None, ""),
        (
            json!({"map": "a.@A>"}),
            "w, l, l, r, r, r, r",
            true,
            false,
            None,
            "won in 6",
        ),
        (
            json!({"map": "a.@A>"}),
            "L R R",
            false,
            false,
            Some(3),
            "needs key a",
        ),
        (
            json!({"map": "a.@A>"}),
            "U",
            false,
            false,
            Some(1),
            "off the map",
        ),
        (
            json!({"map": "a.@A>"}),
            "L",
            false,
            false,
            None,
            "ends after 1 move",
        ),
        (
            json!({"map": "a.@A>"}),
            "",
            false,
            false,
            None,
            "ends after 0 moves",
        ),
        (
            json!({"map": "@>"}),
            "R R",
            false,
            false,
            Some(2),
            "already won at move 1",
        ),
        (
            json!({"map": "@.>\n#~#"}),
            "R R",
            false,
            false,
            Some(1),
            "water",
        ),
        (
            json!({"map": "#*#\n@.>"}),
            "R R",
            false,
            false,
            Some(1),
            "block",
        ),
        (
            json!({"map": "@.>", "limit": 2}),
            "W R R",
            false,
            false,
            Some(2),
            "limit",
        ),
        (
            json!({"map": "&@>", "motion": "tilt"}),
            "R",
            false,
            false,
            Some(1),
            "decoy",
        ),
        (
            json!({"map": "#@\n>#", "motion": "king"}),
            "DL",
            true,
            true,
            None,
            "",
        ),
    ] {
        let mut level = level;
        level["route"] = route.into();
        let run = run("verify --json", level.to_string());
        let report = run.json().remove(0);
        let found = json!([
            report["wins"],
            report["shortest"],
            report["failed_at"],
            run.code
        ]);
        assert_eq!(
            found,
            json!([wins, shortest, failed_at, i32::from(!wins)]),
            "{level}"
        );
        assert!(
            report["reason"]
                .as_str()
                .unwrap_or_default()
                .contains(reason),
            "{report}"
        );
    }
}

#[test]
fn a_person_is_told_the_move_that_first_went_wrong() {
    let slow = run("verify - L L R L R R R R", "a.@A>").out;
    assert!(slow.starts_with("wins in 8 moves, but it can be won in 6\nmove 4 (L) is the first"));
    let short = run("verify - R W R", "@...>").out;
    assert!(
        short.starts_with("does not win: the route ends after 3 moves"),
        "{short}"
    );
    let late = run("verify - W R R", "@...>\n##.##\n##.##\n##~##").out;
    assert!(late.starts_with("fails at move 3 (R): the water"), "{late}");
    assert!(
        late.contains("move 1 (W) already left no way to win"),
        "{late}"
    );
}

#[test]
fn the_first_mistake_is_named_on_a_map_too_large_to_draw() {
    let row = ".".repeat(299);
    let map = format!("@{row}\n{}{row}>\n", format!(".{row}\n").repeat(298));
    let route = format!("{}L{}{}", "R".repeat(200), "R".repeat(100), "D".repeat(299));
    let said = run(&format!("verify - {route}"), map).out;
    assert!(
        said.ends_with("move 201 (L) is the first that loses time\n"),
        "{said}"
    );
}

#[test]
fn a_long_route_is_checked_within_the_budget_and_not_drawn() {
    let route = "L R ".repeat(100_000) + "R R";
    let files: [(_, &[u8]); 2] = [("level", b".@.>"), ("route", route.as_bytes())];
    let args = ["verify", "level", "--route-file", "route", "--timeout", "0"];
    let said = run_with(&args[..4], &files).out;
    assert!(
        said.ends_with("move 1 (L) is the first that loses time\n"),
        "{said}"
    );
    assert_eq!(run_with(&args, &files).code, 3);
}

#[test]
fn climbs_and_jumps_come_from_flags_and_run_out() {
    let verify =
        |flags: &str| run(&format!("verify --json {flags} - RR2DR"), "@#A..\n##A.>").json();
    assert_eq!(verify("--climbs 1 --jumps 1")[0]["shortest"], true);
    assert_eq!(
        verify("--climbs 1")[0]["reason"],
        "the hero has no jump to make"
    );
    assert_eq!(verify("--jumps 1")[0]["failed_at"], 1);
    run("solve --motion tilt --climbs 1", "@>").assert_refused(&["does not go with climbs"]);
    let listed = run("analyze --json --positions --climbs 1", "@#>")
        .json()
        .remove(0);
    assert_eq!(
        [0, 1].map(|at| listed["positions"][at]["climbs"].clone()),
        [1, 0]
    );
    let analysis = run("analyze --json", "@##>");
    assert_eq!(
        (analysis.code, analysis.column("least_climbs")),
        (1, json!([2]))
    );
}

#[test]
fn a_route_comes_from_arguments_a_file_or_each_level() {
    let files: [(_, &[u8]); 2] = [
        ("level", b"a.@A>"),
        ("route", b"\xef\xbb\xbfL L\r\nR R R R\r\n"),
    ];
    assert_eq!(
        run_with(&["verify", "level", "--route-file", "route"], &files).code,
        0
    );
    assert_eq!(
        run_with(&["verify", "level", "L L R R R R"], &files).code,
        0
    );
    run_with(&["verify", "level"], &files).assert_refused(&["there is no route"]);
    run_with(&["verify", "level", "LLX"], &files).assert_refused(&["<route>:1:3", "move 3"]);

    let routes = [
        json!("R"),
        json!(["R"]),
        json!("X"),
        json!(7),
        json!(null),
        json!("W"),
    ];
    let lines = routes
        .map(|route| json!({"map": "@>", "route": route}).to_string())
        .join("\n");
    let stream = run("verify --json", &lines);
    assert_eq!(
        stream.column("wins"),
        json!([true, true, false, false, false, false])
    );
    let errors: Vec<_> = stream
        .json()
        .iter()
        .map(|report| report["error"].is_string())
        .collect();
    assert_eq!(
        (stream.code, errors),
        (2, vec![false, false, true, true, true, false])
    );
    assert_eq!(
        run("solve", lines).code,
        0,
        "other commands ignore the field"
    );
}

#[test]
fn a_monsters_route_may_stop_on_the_border_as_the_judge_has_it() {
    let input = "3 4\n####\n#A..\n####\n";
    let codes =
        ["R", "RR", "RRR"].map(|route| run(&format!("verify --as monsters - {route}"), input).code);
    assert_eq!(codes, [1, 0, 0]);
}
