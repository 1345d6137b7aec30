//! Tests that level files keep their meaning, and that a level reads back as it was written.

use serde_json::Value;
use talchul::{Level, Pos, Problem};

use super::promises;

/// Level files of format 1, one JSON object a line, with the file as `text` and its answer as
/// `moves`. Users have files like these, so no line may ever be changed or removed.
pub const FORMAT_1: &str = include_str!("format-1.jsonl");

#[test]
fn levels_of_format_1_can_always_be_read() {
    for line in FORMAT_1.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = case["text"].as_str().unwrap();
        let level: Level = text.parse().unwrap();
        let route = talchul::solve(&level).into_result().unwrap();
        let moves = route.map(|route| route.len());
        assert_eq!(Value::from(moves), case["moves"], "{text}");
        assert!(promises::level(text));
    }
}

#[test]
fn a_block_in_front_of_something_is_written_in_a_field_of_its_own() {
    let mut level: Level = "*@#\n~a>".parse().unwrap();
    assert!(!level.to_toml().contains("blocks"));
    for (row, col) in [(0, 2), (1, 0), (1, 1), (1, 2)] {
        level = level.with_block(Pos::new(row, col)).unwrap();
    }
    let toml = level.to_toml();
    assert!(toml.contains("blocks = [[1, 3], [2, 1], [2, 2], [2, 3]]\n"));
    assert_eq!(level.to_toml().parse(), Ok(level.clone()));
    assert_eq!(level.to_json().parse(), Ok(level));
}

#[test]
fn the_users_own_fields_are_kept() {
    let meta = |text: &str| text.parse::<Level>().unwrap().meta().unwrap().to_owned();
    let json = r#"{"map": "@>", "meta": {"z": 1.50, "a b": [" \" ", 123456789012345678901]}}"#;
    assert_eq!(
        meta(json),
        r#"{"z":1.50,"a b":[" \" ",123456789012345678901]}"#
    );

    // A TOML value that JSON does not have becomes a string.
    let toml = "meta.map = 'x'\nmap = '@>'\nmeta.n = [0xff, 1_000, 0.5, nan, true, 07:30:00]";
    assert_eq!(
        meta(toml),
        r#"{"map":"x","n":[255,1000,0.5,"nan",true,"07:30:00"]}"#
    );

    // An integer that is too large for TOML also becomes a string.
    let numbers: Level = r#"{"map": "@>", "meta": {"n": [0.5, 18446744073709551615]}}"#
        .parse()
        .unwrap();
    assert_eq!(
        meta(&numbers.to_toml()),
        r#"{"n":[0.5,"18446744073709551615"]}"#
    );
}

#[test]
fn any_title_survives_both_formats() {
    for title in [
        "",
        "\"\"\"'''",
        "a\nmap = \"@\"\r\n```\n",
        "\\\0\x1b\u{a0}\u{200d}탈출",
        "\r",
    ] {
        let level = "@>".parse::<Level>().unwrap().with_title(title);
        assert_eq!(level.title(), Some(title));
        assert_eq!(level.to_toml().parse(), Ok(level.clone()));
        assert_eq!(level.to_json().parse(), Ok(level));
    }
}

#[test]
fn a_problem_writes_only_the_letters_that_it_has() {
    // This problem has the keys `a` to `f`.
    let problem = Problem::named("keys").unwrap();
    let write = |map: &str| problem.write(&[map.parse().unwrap()]);
    assert_eq!(write("@f>").unwrap(), "1 3\n0f1\n");

    let unknown_key = write("@g>").unwrap_err();
    assert!(unknown_key.to_string().ends_with("row 1, column 2"));

    let no_board = problem.write(&[]).unwrap_err();
    assert_eq!(no_board.to_string(), "keys holds one board, not 0");
}
