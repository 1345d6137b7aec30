//! What each reader promises for any text at all: it does not panic, an error points into the
//! text, and whatever it accepts is written out and read back the same.
//!
//! Each public function checks one reader, and returns whether that reader accepted the text.
//! `scripts/fuzz.sh` includes this file by its path, so the file may use only `talchul` and `std`.

use talchul::{Level, Motion, Problem, ReadError, Route};

/// Checks that `error` has a place inside `text`, a message and a suggestion.
fn check_error(text: &str, error: &ReadError) {
    let text = text.replace("\r\n", "\n");
    let line = text
        .split(['\n', '\r'])
        .nth(error.line() - 1)
        .expect("the line exists");
    // An error may point just past the end of its line.
    let last_column = line.chars().count() + 1;

    assert!((1..=last_column).contains(&error.column()), "{error}");
    assert!(!error.message().is_empty(), "{error}");
    assert!(!error.cure().is_empty(), "{error}");
}

/// The TOML of `level`, cut off at the end of its map if `meta` follows the map.
fn toml_without_meta(level: &Level) -> String {
    let toml = level.to_toml();
    let before_meta = match toml.split_once("\"\"\"\n\n[meta") {
        Some((before, _)) => before,
        None => &toml,
    };
    before_meta.trim_end_matches(['"', '\n']).to_owned()
}

/// Checks the reader of level files.
pub fn level(text: &str) -> bool {
    let level: Level = match text.parse() {
        Ok(level) => level,
        Err(error) => {
            check_error(text, &error);
            return false;
        }
    };
    assert_eq!(level.to_json().parse().as_ref(), Ok(&level));

    // TOML has no null and writes numbers in its own way, so the first round trip may change
    // `meta`. It must change nothing else, and the second round trip must change nothing.
    let copy: Level = level.to_toml().parse().unwrap();
    assert_eq!(copy.to_toml().parse().as_ref(), Ok(&copy));
    assert_eq!(toml_without_meta(&copy), toml_without_meta(&level));
    assert!(copy.cells().eq(level.cells()));
    assert!(copy.blocks().eq(level.blocks()));

    // A space at the end makes the reader skip its fast path, so this compares the two paths.
    assert_eq!(format!("{text} ").parse(), Ok(level));
    true
}

/// Checks the readers of all built-in problems. The text counts as accepted if any reader accepts
/// it.
pub fn input(text: &str) -> bool {
    let mut is_accepted = false;
    for problem in Problem::all() {
        is_accepted |= input_of(problem, text);
    }
    is_accepted
}

/// Checks the lenient and the strict reader of one problem.
fn input_of(problem: &Problem, text: &str) -> bool {
    let strict = problem.read_strict(text);
    if let Err(error) = &strict {
        check_error(text, error);
    }
    let levels = match problem.read(text) {
        Ok(levels) => levels,
        Err(error) => {
            assert!(strict.is_err());
            check_error(text, &error);
            return false;
        }
    };
    for level in &levels {
        assert_eq!(level.to_json().parse().as_ref(), Ok(level));
    }

    let clean = problem.write(&levels).unwrap();
    assert_eq!(problem.read(&clean).as_ref(), Ok(&levels));
    let with_trailing_spaces = clean.replace('\n', " \n");
    assert_eq!(problem.read(&with_trailing_spaces).as_ref(), Ok(&levels));

    // The strict reader accepts only the text that `write` gives, or a list.
    if let Ok(strict_levels) = strict {
        assert_eq!(strict_levels, levels);
        assert!(clean == text || starts_with_list(text));
    }
    true
}

/// Whether `text` starts with a list. The list may have the name that it has as the argument of a
/// function. Arguments may be spaced in any way, so blanks and commas do not count.
fn starts_with_list(text: &str) -> bool {
    let is_invisible = |c| {
        matches!(
            c,
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
        )
    };
    let is_spacing = |c: char| c.is_whitespace() || is_invisible(c) || c == ',';
    let unspaced = text.replace(is_spacing, "");
    let list = unspaced.strip_prefix("grid=").unwrap_or(&unspaced);
    list.starts_with('[')
}

/// Checks the reader of routes. It reads `UL` as two tilts but as one move of a king, so both
/// motions are checked.
pub fn route(text: &str) -> bool {
    let as_tilts = route_for(Motion::Tilt, text);
    let as_king_moves = route_for(Motion::King, text);
    as_tilts || as_king_moves
}

fn route_for(motion: Motion, text: &str) -> bool {
    match Route::parse_for(text, motion) {
        Ok(route) => {
            assert_eq!(Route::parse_for(&route.to_string(), motion), Ok(route));
            true
        }
        Err(error) => {
            // The offset must be the start of a character. If it is inside one, the slice panics.
            assert!(!text[error.offset()..].is_empty());
            false
        }
    }
}
