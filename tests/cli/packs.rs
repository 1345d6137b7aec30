//! These tests check the features for working with many levels: folders and packs, legends for a
//! user's own symbols, and the output that data sets are built from.
//!
//! A pack is a JSON Lines file with one level a line. A legend maps a user's symbols to the
//! standard ones. To order levels is to ask `generate` for them.

use serde_json::json;

use crate::{Run, command, run, run_with};

/// A folder with four levels in three files, and then two files that are not levels.
const FOLDER: &[(&str, &[u8])] = &[
    ("pack/10.txt", b"@#>"),
    ("pack/2.toml", b"title = 'Two'\nmap = '@.>'"),
    ("pack/1.jsonl", b"{\"map\": \"@>\"}\n{\"map\": \"@..>\"}\n"),
    ("pack/cover.png", b"\x89PNG"),
    ("pack/.DS_Store", b"\0"),
];

/// Numbers in names are compared by value, so `2.toml` comes before `10.txt`.
#[test]
fn a_folder_is_read_in_the_order_of_its_names() {
    for command in ["solve", "analyze"] {
        let run = run_with(&[command, "--json", "pack"], FOLDER);
        assert_eq!(run.code, 1, "{run:?}");
        assert_eq!(run.column("moves"), json!([1, 3, 2, null]), "{run:?}");
        assert!(run.err.contains("skipped cover.png\n"), "{run:?}");
    }
    run_with(&["solve", "pack"], &FOLDER[3..]).assert_refused(&["holds no level", ".toml"]);
}

#[test]
fn a_pack_keeps_each_level_and_names_it_after_its_file() {
    let packed = run_with(&["pack", "pack"], FOLDER);
    assert_eq!(packed.code, 0);
    assert_eq!(packed.column("title"), json!([null, null, "Two", "10"]));
    assert_eq!(
        run("solve --json", &packed.out).column("moves"),
        json!([1, 3, 2, null])
    );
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
    let table = run_with(&["analyze", "pack", "--moves", "1..2"], FOLDER).out;
    let rows: Vec<_> = table
        .lines()
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(
        rows[2], "1.jsonl:2 1x4 3 1 any none 0% breaks --moves 1..2",
        "{table}"
    );
    assert_eq!(
        rows[6],
        "4 levels, 1 unsolvable, 2 breaking a check. --details reports on each."
    );

    let details = run_with(&["analyze", "pack", "--details"], FOLDER).out;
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
    assert_eq!(report["danger"], json!(["--...-", "---?--"]));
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
    let fields = ["to_win", "lost_time_at", "lost_game_at"].map(|field| &report[field]);
    assert_eq!(json!(fields), json!([[2, 1, 2, null], 2, 3]));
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
