//! Tests that make random edits to files of random styles. Each file has a seed of its own, which a
//! failure reports.
//!
//! A `Style` is one author's way of writing level files, and a `Sketch` is the part of a file that
//! the editor shows.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use talchul_core::editing::{Sketch, Source};

use super::styles::Style;
use super::{edited_with, paint, parse_legend};

const FILES: u64 = 300;
const EDITS_PER_FILE: usize = 6;

/// Makes a level of random size with a wall all round it. The hero is at the top left, with the
/// exit beside it.
fn walled_level(rng: &mut Pcg64Mcg) -> Sketch {
    let mut level = Sketch {
        title: "정원".into(),
        motion: "walk".into(),
        goal: "exit".into(),
        limit: 12,
        climbs: 0,
        jumps: 0,
        map: ["#####", "#@>.#", "#####"].map(String::from).into(),
        blocks: Vec::new(),
        meta: [("tip_ko".to_owned(), "문으로".into())]
            .into_iter()
            .collect(),
    };
    resize_inside_wall(&mut level, rng);
    level
}

/// Gives a walled map a random size. It keeps the cells that still fit, adds floor where the map
/// grows, and builds the wall again.
fn resize_inside_wall(level: &mut Sketch, rng: &mut Pcg64Mcg) {
    let rows = rng.random_range(3..8);
    let cols = rng.random_range(4..9);
    let inside = &level.map[1..level.map.len() - 1];
    let mut map = vec!["#".repeat(cols)];
    for row in 0..rows - 2 {
        // This is the old row without its right wall, or only the left wall for a new row.
        let kept = match inside.get(row) {
            Some(line) => &line[..line.len().min(cols) - 1],
            None => "#",
        };
        map.push(format!("{kept:.<width$}#", width = cols - 1));
    }
    map.push("#".repeat(cols));
    level.map = map;
}

/// Paints one cell that is at least `margin` from the edge, but not the hero or the exit.
fn paint_somewhere(level: &mut Sketch, margin: usize, rng: &mut Pcg64Mcg) {
    let row = rng.random_range(margin..level.map.len() - margin);
    let col = rng.random_range(margin..level.map[0].len() - margin);
    if b"@>".contains(&level.map[row].as_bytes()[col]) {
        return;
    }
    let symbol = *['.', '.', '#', '~', 'a', 'A', '*'].choose(rng).unwrap();
    paint(level, row, col, symbol);
}

/// Makes a short text that may look like TOML or JSON syntax, but needs no escapes.
fn random_words(rng: &mut Pcg64Mcg) -> String {
    let words = ["문", "Side door", "# 1", "a = [b]", "🚪", "{x}, y"];
    format!("{}{}", words.choose(rng).unwrap(), rng.random_range(0..99))
}

/// Makes one random edit that keeps the outer wall. A file with no fields gets only map edits.
fn edit_inside_wall(level: &mut Sketch, has_fields: bool, rng: &mut Pcg64Mcg) {
    let kinds_of_edit = if has_fields { 7 } else { 3 };
    match rng.random_range(0..kinds_of_edit) {
        0 | 1 => paint_somewhere(level, 1, rng),
        2 => resize_inside_wall(level, rng),
        3 => level.title = random_words(rng),
        4 => level.limit = rng.random_range(1..1000),
        5 => level.motion = (*["walk", "king", "tilt"].choose(rng).unwrap()).into(),
        _ => level.meta["tip_ko"] = random_words(rng).into(),
    }
}

/// A `Style` can write the edited level from scratch. The editor must produce exactly those bytes.
#[test]
fn an_edited_file_is_what_its_author_would_have_written() {
    for seed in 0..FILES {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let style = Style::random(rng);
        let mut level = walled_level(rng);
        let mut text = style.write(&level);
        assert_eq!(edited_with(&text, &style.outer_legend(), |_| {}), text);

        for _ in 0..EDITS_PER_FILE {
            edit_inside_wall(&mut level, style.has_fields(), rng);
            text = edited_with(&text, &style.outer_legend(), |sketch| {
                sketch.map.clone_from(&level.map);
                if style.has_fields() {
                    *sketch = level.clone();
                }
            });
            assert_eq!(text, style.write(&level), "seed {seed}: {style:?}");
        }
    }
}

/// Makes one random edit of any kind. It can leave blank cells at the edges or a single row or
/// column, add or remove a field, and write text that needs escapes.
fn edit_anything(level: &mut Sketch, rng: &mut Pcg64Mcg) {
    let awkward = [
        "",
        "",
        "it's \"so\"",
        "a\\b",
        "'''",
        "줄\n바꿈",
        "\u{7f}",
        "plain",
    ];
    let words = (*awkward.choose(rng).unwrap()).to_owned();
    match rng.random_range(0..10) {
        0..=2 => paint_somewhere(level, 0, rng),
        3 => {
            // The top or the bottom row becomes floor.
            let row = *[0, level.map.len() - 1].choose(rng).unwrap();
            level.map[row] = ".".repeat(level.map[0].len());
        }
        4 | 5 => {
            // The map is cut or padded with floor to a new size.
            let cols = rng.random_range(1..7);
            level.map.resize(rng.random_range(1..6), String::new());
            for row in &mut level.map {
                *row = format!("{row:.<cols$.cols$}");
            }
        }
        6 => level.title = words,
        7 => level.limit = rng.random_range(0..2),
        8 => level.climbs = rng.random_range(0..3),
        _ => {
            let name = *["tip", "tip_ko", "title_ko"].choose(rng).unwrap();
            level.meta.remove(name);
            if !words.is_empty() {
                level.meta.insert(name.into(), words.into());
            }
        }
    }
}

/// The comments and fields that a `Style` may write, and that a sketch does not show.
const HIDDEN_TEXTS: &[&str] = &[
    "# Don't move the \"exit\".",
    "# for now",
    "# was 10",
    "# the map",
    "# top",
    "# who to ask",
    "[legend] # ours",
    "zeta = 1.0",
    "made = 2024-05-01",
    "id = 76561198012345679",
    "a = 0x1_F",
    r#""z":1.0"#,
    r#""n":null,"id":123456789012345678901"#,
    r#""jumps":null"#,
    r#""route":["R","D"]"#,
];

#[test]
fn any_edit_reads_back_as_it_was_made_and_keeps_what_it_does_not_show() {
    let mut valid_levels = 0;
    for seed in 0..FILES {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let style = Style::random(rng);
        let pairs = style.outer_legend();
        let legend = parse_legend(&pairs);
        let original = style.write(&walled_level(rng));
        let mut text = original.clone();

        for _ in 0..EDITS_PER_FILE {
            let mut wanted = Source::new(&text, legend.as_ref()).sketch().unwrap();
            edit_anything(&mut wanted, rng);
            text = edited_with(&text, &pairs, |sketch| *sketch = wanted.clone());
            let context = format!("seed {seed}: {wanted:?}\n{text}");

            for part in HIDDEN_TEXTS {
                assert_eq!(
                    text.contains(part),
                    original.contains(part),
                    "{part}, {context}"
                );
            }

            // The file must be valid exactly if the sketch is, and hold the same level.
            let read = Source::new(&text, legend.as_ref()).levels();
            let (expected, error) = wanted.draft().unwrap();
            assert_eq!(read.is_err(), error.is_some(), "{read:?}, {context}");
            if let Ok((levels, _)) = read {
                assert_eq!(levels[0].to_string(), expected.to_string(), "{context}");
                assert_eq!(levels[0].settings(), expected.settings(), "{context}");
                assert_eq!(levels[0].title(), expected.title(), "{context}");
                valid_levels += 1;
            }
        }
    }
    assert!(valid_levels > FILES);
}
