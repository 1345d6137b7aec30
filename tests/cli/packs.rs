//! These tests check the features for working with many levels: folders and packs, legends for a
//! user's own symbols, and the output that data sets are built from.
//!
//! A pack is a JSON Lines file with one level a line. A legend maps a user's symbols to the
//! standard ones. To order levels is to ask `generate` for them.

use serde_json::json;

use crate::{Run, command, exit, run, run_with};

/// A folder with four levels in three files, and then two files that are not levels.
///
/// The two levels in `1.jsonl` take 1 and 3 moves, `2.toml` takes 2, and `10.txt` is unsolvable.
const FOLDER: &[(&str, &[u8])] = &[
    ("levels/10.txt", b"@#>"),
    ("levels/2.toml", b"title = 'Two'\nmap = '@.>'"),
    (
        "levels/1.jsonl",
        b"{\"map\": \"@>\"}\n{\"map\": \"@..>\"}\n",
    ),
    ("levels/cover.png", b"\x89PNG"),
    ("levels/.DS_Store", b"\0"),
];

/// How many files at the start of `FOLDER` hold levels.
const LEVEL_FILE_COUNT: usize = 3;

/// Numbers in names are compared by value, so `2.toml` comes before `10.txt`.
#[test]
fn a_folder_is_read_in_the_order_of_its_names() {
    for command in ["solve", "analyze"] {
        let run = run_with(&[command, "--json", "levels"], FOLDER);
        assert_eq!(run.code, exit::NEGATIVE, "{run:?}");
        assert_eq!(run.column("moves"), json!([1, 3, 2, null]), "{run:?}");
        assert!(run.err.contains("skipped cover.png\n"), "{run:?}");
    }

    let not_levels = &FOLDER[LEVEL_FILE_COUNT..];
    run_with(&["solve", "levels"], not_levels).assert_refused(&["holds no level", ".toml"]);
}

#[test]
fn a_pack_keeps_each_level_and_takes_a_missing_title_from_a_file_of_one_level() {
    let packed = run_with(&["pack", "levels"], FOLDER);
    assert_eq!(packed.code, 0);
    // The two levels in `1.jsonl` share their file, so they get no title. `2.toml` has its own
    // title. Only `10.txt` is named after its file.
    assert_eq!(packed.column("title"), json!([null, null, "Two", "10"]));
    assert_eq!(
        run("solve --json", &packed.out).column("moves"),
        json!([1, 3, 2, null])
    );

    // Packing a pack changes nothing.
    assert_eq!(run("pack", &packed.out).out, packed.out);
}

/// In `talchul pack . > z.jsonl`, the output file is inside the folder that is being read.
#[test]
fn a_pack_does_not_read_what_it_writes() {
    let folder = tempfile::tempdir().unwrap();
    let packed = folder.path().join("z.jsonl");
    std::fs::write(folder.path().join("a.txt"), "@>").unwrap();
    let mut pack = command("pack .");
    pack.current_dir(&folder)
        .stdout(std::fs::File::create(&packed).unwrap())
        .status()
        .unwrap();
    assert_eq!(std::fs::read_to_string(packed).unwrap().lines().count(), 1);
}

#[test]
fn many_levels_are_one_table_unless_details_are_asked_for() {
    let table = run_with(&["analyze", "levels", "--moves", "1..2"], FOLDER).out;
    let rows: Vec<_> = table
        .lines()
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();

    // The output has a header, a row for each of the four levels, a blank line and a summary.
    let second_level = rows[2].as_str();
    let summary = rows[6].as_str();
    // The columns are: level, title (empty here), size, moves, routes, slack, dead end, doomed and
    // notes.
    assert_eq!(
        second_level, "1.jsonl:2 1x4 3 1 any none 0% breaks --moves 1..2",
        "{table}"
    );
    assert_eq!(
        summary,
        "4 levels, 1 unsolvable, 2 breaking a check. --details reports on each."
    );

    let details = run_with(&["analyze", "levels", "--details"], FOLDER).out;
    assert_eq!(details.matches("fewest moves ").count(), 4);
}

#[test]
fn an_editors_export_is_read_with_a_legend() {
    // These texts all hold the same map, as spreadsheets and map editors export it. In the last
    // two, the high bits of a number say that the tile is flipped.
    let exports: [&[u8]; 8] = [
        b"3,12,4\n-1,-1,-1\n",
        b"3,12,4,\r\n-1,-1,-1\r\n",
        b"\xef\xbb\xbf3;12;4\r\n-1;-1;-1\r\n\r\n",
        b"\"3\",\"12\",\"4\"\n\"-1\",\"-1\",\"-1\"",
        b"3\t12\t4\n-1\t-1\t-1\n",
        b" 3 12  4\n-1 -1 -1\n",
        b"-2147483645,1610612748,4\n-1,-1,-1\n",
        b"2147483651,12,4\n-1,-1,-1\n",
    ];
    let pack = |csv| {
        run_with(
            &["pack", "--legend", "-1=. 12=# 3=@ 4=>", "a.csv"],
            &[("a.csv", csv)],
        )
    };

    for csv in exports {
        assert_eq!(pack(csv).column("map"), json!([["@#>", "..."]]), "{csv:?}");
    }

    // An empty cell can have a meaning in the legend too.
    for csv in ["3,,\n12,4\n", "3,\n12,4\n"] {
        let read = run_with(
            &["pack", "--legend", "=. 12=# 3=@ 4=>", "a.csv"],
            &[("a.csv", csv.as_bytes())],
        );
        assert_eq!(read.column("map"), json!([["@.", "#>"]]), "{csv:?}");
    }
    pack(b"3,12,4\n-1,7,-1\n").assert_refused(&[
        "a.csv:2:4",
        "unknown symbol `7`",
        "add it to the legend",
    ]);
    // This number is tile 7 with its highest bit set, which flips the tile.
    pack(b"3,-2147483641,4\n").assert_refused(&["a.csv:1:3", "unknown symbol `7`"]);
    pack(b"3,12,4\n-1,-1\n").assert_refused(&["a.csv:2"]);
    run("solve --legend 1=wall", "").assert_refused(&["`wall`", "not one of"]);
}

#[test]
fn a_level_file_may_have_its_own_symbols() {
    let level =
        "map = '''\n나 벽\n\n벽 문\n'''\n[legend]\n'나' = '@'\n' ' = '.'\n'벽' = '#'\n'문' = '>'\n";
    assert_eq!(
        run("pack", level).column("map"),
        json!([["@.#", "...", "#.>"]])
    );

    let json = r#"{"legend": {"S": "@", "E": ">"}, "map": ["S.E"]}"#;
    assert_eq!(run("solve --json", json).column("moves"), json!([2]));
}

#[test]
fn danger_is_a_grid_of_symbols_with_deadlines() {
    let report = &run("analyze --json --danger", "~..@.>\n###.##").json()[0];
    // A hero on a cell can always win (`.`), can sometimes win (`?`), or is never there while the
    // game goes on (`-`).
    assert_eq!(report["danger"], json!(["--...-", "---?--"]));
    // A deadline is the last turn after which a hero on the cell can still win. In the second row,
    // only the cell below the hero has one.
    assert_eq!(
        report["deadlines"][1],
        json!([null, null, null, 1, null, null])
    );
    assert_eq!(run("analyze --json", "@>").json()[0].get("danger"), None);
}

#[test]
fn a_failure_has_a_code() {
    // Each row has a level, a route, and the code of the route's failure if it fails.
    for (level, route, code) in [
        (json!({"map": "@>"}), "R", None),
        (json!({"map": "@~>"}), "R", Some("entered-water")),
        (json!({"map": "~@>"}), "W", Some("flooded")),
        (json!({"map": "*.\n@>"}), "W", Some("crushed")),
        (
            json!({"map": "@&>", "motion": "tilt"}),
            "R",
            Some("decoy-left"),
        ),
        (json!({"map": "@>", "limit": 1}), "W", Some("out-of-moves")),
        (json!({"map": "@#>"}), "R", Some("wall")),
        (json!({"map": "@A>"}), "R", Some("door")),
        (json!({"map": "@*>"}), "R", Some("block")),
        (json!({"map": "@>"}), "L", Some("off-map")),
        (json!({"map": "@>"}), "R2D", Some("no-jump")),
        (
            json!({"map": "@>", "motion": "knight"}),
            "R",
            Some("no-such-move"),
        ),
        (json!({"map": "@>"}), "RR", Some("after-win")),
        (json!({"map": "@>"}), "W", Some("unfinished")),
        (json!({"map": "@>"}), "?", Some("invalid")),
    ] {
        let failure = run(&format!("verify --json - {route}"), level.to_string()).column("failure");
        assert_eq!(failure, json!([code]), "{level} {route}");
    }
}

#[test]
fn per_move_scores_name_the_moves_that_lose_time_and_the_game() {
    let report = &run("verify --json --per-move --limit 4 - RLL", ".@.>").json()[0];
    // The level takes 2 moves, and `R` is the best first move. After the first `L`, the hero can
    // still win within the limit of 4 moves. After the second `L`, it cannot.
    assert_eq!(report["to_win"], json!([2, 1, 2, null]));
    assert_eq!(report["lost_time_at"], 2);
    assert_eq!(report["lost_game_at"], 3);
}

#[test]
fn a_test_set_has_no_level_of_the_training_set() {
    let order = "generate --rows 2 --cols 3 --moves 2 --seed 1 --json --count";
    let ids = |run: &Run| {
        run.json()
            .iter()
            .map(|level| level["meta"]["id"].clone())
            .collect::<Vec<_>>()
    };
    let train = run(&format!("{order} 5"), "");
    let args: Vec<_> = order
        .split(' ')
        .chain(["4", "--exclude", "train.jsonl"])
        .collect();
    let test = run_with(&args, &[("train.jsonl", train.out.as_bytes())]);

    let train_ids = ids(&train);
    let test_ids = ids(&test);
    assert_eq!(test_ids.len(), 4, "{test:?}");
    assert!(
        test_ids.iter().all(|id| !train_ids.contains(id)),
        "{test:?}"
    );

    // `analyze` computes the same ids as the generator.
    let analyzed = run("analyze --json", &train.out);
    assert_eq!(analyzed.column("id"), json!(train_ids));
}

#[test]
fn generated_levels_pass_the_checks_that_they_were_ordered_with() {
    for (kind, checks) in [
        ("", "--slack 3..6"),
        ("--rows 8 --cols 9 --keys 1", "--slack 0"),
        ("--rows 7 --cols 7 --with water", "--deny dead-ends"),
        ("--motion tilt --rows 6 --cols 6", "--deny dead-ends"),
    ] {
        let order = format!("generate {kind} {checks} --count 3 --seed 2 --json");
        let made = run(&order, "");
        assert_eq!(made.code, 0, "{made:?}");
        assert_eq!(made.json().len(), 3, "{made:?}");

        let checked = run(&format!("analyze {checks}"), &made.out);
        assert_eq!(checked.code, 0, "{}", made.out);

        for mut level in made.json() {
            level["route"] = level["meta"]["route"].clone();
            let verified = run("verify --json", level.to_string());
            assert_eq!(verified.column("shortest"), json!([true]));
        }
    }
}
