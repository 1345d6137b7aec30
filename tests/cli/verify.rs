//! These tests check `talchul verify`, which plays a given route and reports whether it wins.

use serde_json::{Value, json};

use self::Expected::{FailsAt, Unfinished, WinsShortest, WinsSlowly};
use crate::{exit, run, run_with};

/// What `verify` must report about a route.
#[derive(Clone, Copy)]
enum Expected {
    WinsShortest,
    /// The route wins, but a shorter one exists.
    WinsSlowly,
    /// Every move is legal, but the route ends before the goal.
    Unfinished,
    /// The move with this number is illegal, or loses.
    FailsAt(usize),
}

/// Verifies `route` on `level`, and asserts the result and that the reason contains `reason`.
#[track_caller]
fn assert_verified(level: &Value, route: &str, expected: Expected, reason: &str) {
    let mut level = level.clone();
    level["route"] = route.into();
    let run = run("verify --json", level.to_string());
    let report = run.json().remove(0);

    let (wins, shortest, failed_at, code) = match expected {
        WinsShortest => (true, true, None, 0),
        WinsSlowly => (true, false, None, 0),
        Unfinished => (false, false, None, exit::NEGATIVE),
        FailsAt(number) => (false, false, Some(number), exit::NEGATIVE),
    };
    assert_eq!(report["wins"], wins, "{level}");
    assert_eq!(report["shortest"], shortest, "{level}");
    assert_eq!(report["failed_at"], json!(failed_at), "{level}");
    assert_eq!(run.code, code, "{level}");

    let given_reason = report["reason"].as_str().unwrap_or_default();
    assert!(given_reason.contains(reason), "{report}");
}

#[test]
fn each_way_to_win_or_fail_is_reported() {
    let door = json!({"map": "a.@A>"});
    assert_verified(&door, "LLRRRR", WinsShortest, "");
    assert_verified(&door, "w, l, l, r, r, r, r", WinsSlowly, "won in 6");
    assert_verified(&door, "L R R", FailsAt(3), "needs key a");
    assert_verified(&door, "U", FailsAt(1), "off the map");
    assert_verified(&door, "L", Unfinished, "ends after 1 move");
    assert_verified(&door, "", Unfinished, "ends after 0 moves");

    let one_step = json!({"map": "@>"});
    assert_verified(&one_step, "R R", FailsAt(2), "already won at move 1");

    let water = json!({"map": "@.>\n#~#"});
    assert_verified(&water, "R R", FailsAt(1), "water");

    let block = json!({"map": "#*#\n@.>"});
    assert_verified(&block, "R R", FailsAt(1), "block");

    let limit = json!({"map": "@.>", "limit": 2});
    assert_verified(&limit, "W R R", FailsAt(2), "limit");

    let decoy = json!({"map": "&@>", "motion": "tilt"});
    assert_verified(&decoy, "R", FailsAt(1), "decoy");

    let king = json!({"map": "#@\n>#", "motion": "king"});
    assert_verified(&king, "DL", WinsShortest, "");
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
    // The only wasted move is the `L` after 200 moves to the right.
    let route = format!("{}L{}{}", "R".repeat(200), "R".repeat(100), "D".repeat(299));
    let printed = run(&format!("verify - {route}"), map).out;
    assert!(
        printed.ends_with("move 201 (L) is the first that loses time\n"),
        "{printed}"
    );
}

#[test]
fn a_long_route_is_checked_within_the_budget_and_not_drawn() {
    let route = "L R ".repeat(100_000) + "R R";
    let files: [(_, &[u8]); 2] = [("level", b".@.>"), ("route", route.as_bytes())];
    let args = ["verify", "level", "--route-file", "route"];
    let printed = run_with(&args, &files).out;
    assert!(
        printed.ends_with("move 1 (L) is the first that loses time\n"),
        "{printed}"
    );

    let with_no_time = [&args[..], &["--timeout", "0"]].concat();
    assert_eq!(run_with(&with_no_time, &files).code, exit::GAVE_UP);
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

    let listed = run("analyze --json --positions --climbs 1", "@#>").json();
    let positions = &listed[0]["positions"];
    assert_eq!(positions[0]["climbs"], 1);
    assert_eq!(positions[1]["climbs"], 0);

    let analysis = run("analyze --json", "@##>");
    assert_eq!(analysis.code, exit::NEGATIVE);
    assert_eq!(analysis.column("least_climbs"), json!([2]));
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

    // The first two routes win, the next three are invalid, and the last is only unfinished.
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
    assert_eq!(stream.code, exit::ERROR);
    assert_eq!(errors, vec![false, false, true, true, true, false]);
    assert_eq!(
        run("solve", lines).code,
        0,
        "other commands ignore the field"
    );
}

/// The online judge's routes end on a border cell, but talchul's take one more move to leave the
/// map. Both forms must be accepted.
#[test]
fn a_route_for_monsters_may_stop_on_the_border() {
    let input = "3 4\n####\n#A..\n####\n";
    // `R` stops before the border, `RR` stops on it, and `RRR` leaves the map.
    let codes =
        ["R", "RR", "RRR"].map(|route| run(&format!("verify --as monsters - {route}"), input).code);
    assert_eq!(codes, [exit::NEGATIVE, 0, 0]);
}
