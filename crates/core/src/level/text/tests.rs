//! What the library's API does not show: which path a text takes, and what only the program prints.

use super::fields::scan_quoted;
use super::*;
use crate::level::{Cell, Map};

/// A map's rows, with every kind of cell that walking allows in no order.
fn rows(rows: usize, cols: usize) -> Vec<String> {
    let symbol = |index: usize| match index {
        0 => '@',
        1 => '>',
        _ => char::from(b"..#.~.a#.*.B."[index * index / 7 % 13]),
    };
    (0..rows)
        .map(|row| (0..cols).map(|col| symbol(row * cols + col)).collect())
        .collect()
}

fn map_of(rows: &[String]) -> Map {
    let cells: Vec<_> = rows
        .concat()
        .chars()
        .filter_map(Cell::from_symbol)
        .collect();
    Level::from_cells(rows[0].len(), &cells, Settings::default())
        .unwrap()
        .map
}

/// The ways to write a clean map as a field's value.
fn quoted(rows: &[String]) -> [String; 6] {
    let lines = rows.join("\n");
    [
        format!("{lines:?}"),
        format!("{:?}", lines.clone() + "\n"),
        format!("{rows:?}"),
        format!("{rows:?}").replace(' ', ""),
        format!("{rows:#?}").replace(",\n]", "\n]"),
        format!("\"\"\"\n{lines}\n\"\"\""),
    ]
}

#[test]
fn clean_text_takes_the_fast_path() {
    for size in [
        (1, 2),
        (2, 1),
        (3, 5),
        (16, 16),
        (17, 3),
        (2, 17),
        (3, 64),
        (4, 65),
        (3, 200),
    ] {
        let rows = rows(size.0, size.1);
        let map = Some(map_of(&rows));
        for end in ["\n", "\r\n"] {
            for text in [rows.join(end), rows.join(end) + end] {
                assert_eq!(
                    read_clean(&text, Settings::default()).map(|level| level.map),
                    map
                );
            }
        }
        for value in quoted(&rows) {
            assert_eq!(scan_quoted(&value), map, "{value}");
        }
    }
}

#[test]
fn rows_that_are_alike_do_not_cancel_out() {
    let rows = ["#~*@", "#~*>"].map(String::from);
    assert_eq!(rows.join("\n").parse::<Level>().unwrap().map, map_of(&rows));
}

/// `text` with any one character changed, added or removed.
fn slips(text: &str) -> impl Iterator<Item = String> {
    (0..text.len()).flat_map(move |at| {
        ["", ".", "\n", "\r", "?", "\"", ",", " "]
            .into_iter()
            .flat_map(move |new| [at, at + 1].map(|end| [&text[..at], new, &text[end..]].concat()))
    })
}

#[test]
fn the_fast_path_takes_nothing_that_the_slow_one_reads_otherwise() {
    let rows = rows(3, 3);
    for text in ["\n", "\r\n"]
        .map(|end| rows.join(end) + end)
        .iter()
        .flat_map(|it| slips(it))
    {
        if let Some(level) = read_clean(&text, Settings::default()) {
            let symbols = Symbols::Fixed(Legend::LEVEL);
            assert_eq!(
                read_untidy_map(&text, symbols, Settings::default()),
                Ok(level),
                "{text:?}"
            );
        }
    }
    for value in quoted(&rows)[..5].iter().flat_map(|value| slips(value)) {
        // Only sound JSON gets as far as the scan.
        let json = serde_json::from_str::<serde_json::Value>(&value).ok();
        let level = scan_quoted(&value).and_then(|map| Level::new(map, Settings::default()).ok());
        if let (Some(json), Some(level)) = (json, level) {
            let untidy = json
                .as_str()
                .map_or_else(|| json.to_string(), |lines| format!("{lines} "));
            assert_eq!(untidy.parse(), Ok(level), "{value}");
        }
    }
}

fn read(text: &str) -> (Read<Contents>, Notes) {
    let mut notes = Notes::new();
    (parse_file(text, Overrides::default(), &mut notes), notes)
}

#[test]
fn what_is_doubtful_gets_a_note_and_nothing_else_does() {
    for (text, lines) in [
        ("My map\n@.>", &[1][..]),
        ("Ma.\n@.>", &[]),
        ("map = '''\n@.\n..\n\n.>'''", &[5]),
        ("@.\n\n..\n\n.>", &[]),
        ("map = '@>'\n[meta]\nlimit = 1", &[2]),
        ("map = '@>'\n[meta]\nset = 1", &[]),
        ("map = '@>'\nlimit = 2\n[meta]\nlimit = 1", &[]),
    ] {
        let notes = read(text)
            .1
            .into_iter()
            .map(|note| note.locate(text).line());
        assert_eq!(notes.collect::<Vec<_>>(), lines, "{text:?}");
    }
}

#[test]
fn json_lines_are_told_from_one_level_on_several() {
    for (text, is_lines) in [
        (r#"{"map": "@>"}"#, true),
        ("{oops\n{\"map\": \"@>\"}", true),
        ("{oops}\n", true),
        ("{\n\"map\": \"@>\"}", false),
        ("{\"map\": \"@>\", \"meta\": {}\n}", false),
        ("{\"map\": \"@>\", \"meta\":\n {}\n}", false),
        ("{\"map\": \"@>\", \"meta\":\n{}}", false),
    ] {
        assert_eq!(
            matches!(read(text).0, Ok(Contents::Lines(_))),
            is_lines,
            "{text:?}"
        );
    }
}

#[test]
fn a_long_line_is_shown_from_sixty_characters_before_its_fault() {
    let dots = |count: usize| ".".repeat(count);
    for (before, after, shown) in [
        (60, 119, [60, 119]),
        (61, 120, [63, 122]),
        (500, 1, [63, 1]),
    ] {
        let text = format!("#\r\n{}?{}\n#", dots(before), dots(after));
        let error = text.parse::<Level>().unwrap_err().counted_from(10);
        assert_eq!(
            error.excerpt(),
            &[dots(shown[0]), "?".into(), dots(shown[1])]
        );
        assert_eq!((error.line(), error.column()), (11, before + 1));
    }
}

#[test]
fn a_fault_within_a_line_end_is_at_the_end_of_its_line() {
    let error = Span::whole("a\r\nb")
        .char_at(2)
        .fault("", "")
        .locate("a\r\nb");
    assert_eq!((error.line(), error.column()), (1, 2));
}
