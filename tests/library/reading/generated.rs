//! Tests of reading levels that the generator wrote.
//!
//! The generator records findings, such as the fewest moves and a route, in `meta`. A finding must
//! stay only while it is true of the level. The user's own fields in `meta` must always stay.

use serde_json::{Value, json};
use talchul::{Goal, Level, Motion, Order, Pos, Settings};
use talchul_core::load::Reading;

/// A generated level of 5 x 6 cells, which is the same on every call.
fn generated() -> Level {
    let order = Order::new()
        .with_rows(5)
        .with_cols(6)
        .with_moves(7..=7)
        .with_seed(3);
    talchul::generate(&order).unwrap().next().unwrap().unwrap()
}

/// The `meta` of `level` as JSON, or null if it has none.
fn meta(level: &Level) -> Value {
    serde_json::from_str(level.meta().unwrap_or("null")).unwrap()
}

/// The JSON text of the generated level, with the user's field `author` added, after `edit`.
fn edited(edit: impl FnOnce(&mut Value)) -> String {
    let mut file: Value = serde_json::from_str(&generated().to_json()).unwrap();
    file["meta"]["author"] = json!("Min");
    edit(&mut file);
    file.to_string()
}

/// Applies `edit` to each row of the map in `file`.
fn edit_rows(file: &mut Value, edit: impl Fn(&str) -> String) {
    for row in file["map"].as_array_mut().unwrap() {
        *row = edit(row.as_str().unwrap()).into();
    }
}

#[test]
fn an_unchanged_level_keeps_every_field() {
    let level = generated();
    assert_eq!(level.to_json().parse().as_ref(), Ok(&level));

    // TOML has no null, so it leaves such fields out.
    let mut in_toml = meta(&level);
    in_toml
        .as_object_mut()
        .unwrap()
        .retain(|_, value| !value.is_null());
    assert_eq!(meta(&level.to_toml().parse().unwrap()), in_toml);

    assert_eq!(
        level.clone().with_settings(level.settings()).as_ref(),
        Ok(&level)
    );
    assert_eq!(level.clone().with_title("Mine").meta(), level.meta());
}

#[test]
fn an_edit_leaves_only_the_users_fields() {
    let files = [
        edited(|file| edit_rows(file, |row| format!("{row}."))),
        edited(|file| file["motion"] = json!("king")),
        edited(|file| file["limit"] = json!(3)),
    ];
    for file in files {
        let (level, notes) = Level::parse_with_notes(&file).unwrap();
        assert_eq!(meta(&level), json!({"author": "Min"}), "{file}");
        assert!(notes[0].to_string().contains("`moves`"), "{notes:?}");
    }
}

#[test]
fn other_rules_or_a_new_block_leave_only_the_users_fields() {
    let file = edited(|_| {});
    let level: Level = file.parse().unwrap();
    let king = Reading {
        motion: Some(Motion::King),
        ..Reading::default()
    };
    let (mut levels, _) = king.levels(&file).unwrap();
    let read_as_king = levels.remove(0);
    let set_to_king = level
        .clone()
        .with_settings(Settings::new(Motion::King, Goal::Exit))
        .unwrap();
    // The block goes on the first cell that can take one.
    let with_block = (0..30)
        .map(|index| Pos::new(index / 6, index % 6))
        .find_map(|at| level.clone().with_block(at).ok())
        .unwrap();

    for changed in [read_as_king, set_to_king, with_block] {
        assert_eq!(meta(&changed), json!({"author": "Min"}));
    }
}

/// A map that is turned upside down has the same id and the same numbers in `meta`, but its route
/// has other directions.
#[test]
fn a_turned_map_keeps_its_figures_and_loses_its_route() {
    let turned = edited(|file| {
        edit_rows(file, |row| row.chars().rev().collect());
        file["map"].as_array_mut().unwrap().reverse();
    });
    let mut expected = meta(&edited(|_| {}).parse().unwrap());
    expected.as_object_mut().unwrap().remove("route").unwrap();
    assert_eq!(meta(&turned.parse().unwrap()), expected);
}

#[test]
fn the_users_fields_may_have_the_generators_names() {
    for own in [
        r#"{"moves":99,"id":"0123456789abcdef","route":"R","seed":1}"#,
        r#"{"version":"1.0.0","seed":1,"number":2,"id":"intro","moves":99}"#,
    ] {
        let level: Level = format!(r#"{{"map": "@>", "meta": {own}}}"#)
            .parse()
            .unwrap();
        assert_eq!(level.meta(), Some(own));
    }
}

/// The reader uses the recorded id to notice a change. If the user has replaced the id, the reader
/// cannot know whether the level changed, so the reader keeps only the user's fields and those that
/// say where the level came from.
#[test]
fn a_level_with_the_users_id_keeps_its_origin_and_is_not_said_to_be_changed() {
    let mut expected = json!({"author": "Min", "id": "level-01"});
    for name in ["version", "seed", "number"] {
        expected[name] = meta(&generated())[name].clone();
    }
    for limit in [Value::Null, json!(3)] {
        let renamed = edited(|file| {
            file["meta"]["id"] = json!("level-01");
            file["limit"] = limit;
        });
        let (level, notes) = Level::parse_with_notes(&renamed).unwrap();
        assert_eq!(meta(&level), expected);
        assert!(
            notes[0].to_string().contains("cannot be checked"),
            "{notes:?}"
        );
    }
}
