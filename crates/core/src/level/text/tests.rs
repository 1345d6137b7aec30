//! Tests of what the public API does not show: whether a text takes the fast path, and the details
//! of errors that only the program prints. The other tests of reading are in `tests/library`.

use super::fields::scan_quoted;
use super::*;
use crate::level::{Cell, Map};

/// Makes the rows of a valid map that has an irregular mix of all the cells that walking allows.
fn mixed_rows(rows: usize, cols: usize) -> Vec<String> {
    const SYMBOLS: &[u8] = b"..#.~.a#.*.B.";

    let symbol = |index: usize| match index {
        0 => '@',
        1 => '>',
        // The formula has no meaning. It only keeps the symbols from repeating in a short cycle.
        _ => char::from(SYMBOLS[index * index / 7 % SYMBOLS.len()]),
    };
    (0..rows)
        .map(|row| (0..cols).map(|col| symbol(row * cols + col)).collect())
        .collect()
}

/// Builds the map of `rows` cell by cell, without any of the code that is under test.
fn expected_map(rows: &[String]) -> Map {
    let cells: Vec<_> = rows
        .concat()
        .chars()
        .filter_map(Cell::from_symbol)
        .collect();
    let level = Level::from_cells(rows[0].len(), &cells, Settings::default()).unwrap();
    level.map
}

/// Writes `rows` in each way that is a clean value for the field `map` in JSON.
fn json_values(rows: &[String]) -> [String; 5] {
    // For these symbols, Rust's debug format is the same as JSON.
    let lines = rows.join("\n");
    let one_string = format!("{lines:?}");
    let with_last_newline = format!("{:?}", lines + "\n");
    let list = format!("{rows:?}");
    let compact_list = list.replace(' ', "");
    let indented_list = format!("{rows:#?}").replace(",\n]", "\n]");
    [
        one_string,
        with_last_newline,
        list,
        compact_list,
        indented_list,
    ]
}

#[test]
fn clean_text_takes_the_fast_path() {
    // The sizes are on both sides of the scanner's limits of 16 and 64 cells.
    for (height, width) in [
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
        let rows = mixed_rows(height, width);
        let expected = Some(expected_map(&rows));

        for line_end in ["\n", "\r\n"] {
            for text in [rows.join(line_end), rows.join(line_end) + line_end] {
                let level = read_clean(&text, Settings::default());
                assert_eq!(level.map(|level| level.map), expected);
            }
        }

        for value in json_values(&rows) {
            assert_eq!(scan_quoted(&value), expected, "{value}");
        }
        let toml_value = format!("\"\"\"\n{}\n\"\"\"", rows.join("\n"));
        assert_eq!(scan_quoted(&toml_value), expected, "{toml_value}");
    }
}

/// The scanner combines the words of all rows to learn whether a layer is empty. If it combined
/// them with XOR, two equal rows would make the layer look empty.
#[test]
fn rows_that_are_alike_do_not_cancel_out() {
    let rows = ["#~*@", "#~*>"].map(String::from);
    let level: Level = rows.join("\n").parse().unwrap();
    assert_eq!(level.map, expected_map(&rows));
}

/// Returns copies of `text` in which one character has been changed, added or removed.
fn with_one_typo(text: &str) -> Vec<String> {
    let mut variants = Vec::new();
    for offset in 0..text.len() {
        for typo in ["", ".", "\n", "\r", "?", "\"", ",", " "] {
            let inserted = [&text[..offset], typo, &text[offset..]].concat();
            let replaced = [&text[..offset], typo, &text[offset + 1..]].concat();
            variants.extend([inserted, replaced]);
        }
    }
    variants
}

#[test]
fn a_bare_map_that_the_fast_path_accepts_is_the_same_by_the_slow_path() {
    let rows = mixed_rows(3, 3);
    for line_end in ["\n", "\r\n"] {
        for text in with_one_typo(&(rows.join(line_end) + line_end)) {
            let Some(fast) = read_clean(&text, Settings::default()) else {
                continue;
            };
            let slow = read_untidy_map(&text, Symbols::Fixed(Legend::LEVEL), Settings::default());
            assert_eq!(slow, Ok(fast), "{text:?}");
        }
    }
}

#[test]
fn a_quoted_map_that_the_fast_path_accepts_is_the_same_by_the_slow_path() {
    for clean_value in json_values(&mixed_rows(3, 3)) {
        for value in with_one_typo(&clean_value) {
            // In real use, only valid JSON gets as far as the scanner.
            let Ok(json) = serde_json::from_str::<serde_json::Value>(&value) else {
                continue;
            };
            let Some(map) = scan_quoted(&value) else {
                continue;
            };
            let Ok(fast) = Level::new(map, Settings::default()) else {
                continue;
            };

            // Both a bare list and a map with a space at its end take the slow path.
            let untidy = match json.as_str() {
                Some(lines) => format!("{lines} "),
                None => json.to_string(),
            };
            assert_eq!(untidy.parse(), Ok(fast), "{value}");
        }
    }
}

/// Parses `text` as a level file, and returns the line number of each note.
fn lines_with_notes(text: &str) -> Vec<usize> {
    let mut notes = Notes::new();
    parse_file(text, Overrides::default(), &mut notes).unwrap();
    Note::all(notes, text).iter().map(Note::line).collect()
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
        assert_eq!(lines_with_notes(text), lines, "{text:?}");
    }
}

#[test]
fn json_lines_differ_from_one_level_on_several_lines() {
    for (text, is_lines) in [
        (r#"{"map": "@>"}"#, true),
        ("{oops\n{\"map\": \"@>\"}", true),
        ("{oops}\n", true),
        ("{\n\"map\": \"@>\"}", false),
        ("{\"map\": \"@>\", \"meta\": {}\n}", false),
        ("{\"map\": \"@>\", \"meta\":\n {}\n}", false),
        ("{\"map\": \"@>\", \"meta\":\n{}}", false),
    ] {
        let contents = parse_file(text, Overrides::default(), &mut Notes::new());
        assert_eq!(
            matches!(contents, Ok(Contents::Lines(_))),
            is_lines,
            "{text:?}"
        );
    }
}

#[test]
fn a_long_line_is_shown_from_sixty_characters_before_its_fault() {
    let dots = |count: usize| ".".repeat(count);
    // The `...` that marks a cut adds three dots to the dots that are shown.
    for (before, after, [shown_before, shown_after]) in [
        (60, 119, [60, 119]),
        (61, 120, [63, 122]),
        (500, 1, [63, 1]),
    ] {
        let text = format!("#\r\n{}?{}\n#", dots(before), dots(after));
        let error = text.parse::<Level>().unwrap_err().counted_from(10);
        assert_eq!(
            error.excerpt(),
            &[dots(shown_before), "?".into(), dots(shown_after)]
        );
        assert_eq!((error.line(), error.column()), (11, before + 1));
    }
}

#[test]
fn a_fault_within_a_line_end_is_at_the_end_of_its_line() {
    let text = "a\r\nb";
    let line_feed = Span::whole(text).char_at(2);
    let error = line_feed.fault("", "").locate(text);
    assert_eq!((error.line(), error.column()), (1, 2));
}
