//! What each reader promises of any text at all: it does not panic, an error points into the
//! text, and whatever it accepts is written out and read back the same.
//!
//! Each function returns whether the text was accepted.

use talchul::{Level, Motion, Problem, ReadError, Route};

fn points_into(text: &str, error: &ReadError) -> bool {
    let lines = text.replace("\r\n", "\n");
    let line = lines
        .split(['\n', '\r'])
        .nth(error.line() - 1)
        .expect("the line exists");
    assert!(
        (1..=line.chars().count() + 1).contains(&error.column()),
        "{error}"
    );
    assert!(
        !error.message().is_empty() && !error.cure().is_empty(),
        "{error}"
    );
    false
}

pub fn level(text: &str) -> bool {
    let level: Level = match text.parse() {
        Ok(level) => level,
        Err(error) => return points_into(text, &error),
    };
    assert_eq!(level.to_json().parse().as_ref(), Ok(&level));
    // TOML has no null and spells numbers its own way, so `meta` settles after one trip.
    let copy: Level = level.to_toml().parse().unwrap();
    assert_eq!(copy.to_toml().parse().as_ref(), Ok(&copy));
    let without_meta = |level: &Level| {
        level
            .to_toml()
            .split("\"\"\"\n\n[meta")
            .next()
            .map(|it| it.trim_end_matches(['"', '\n']).to_owned())
    };
    assert_eq!(without_meta(&copy), without_meta(&level));
    assert!(copy.cells().eq(level.cells()) && copy.blocks().eq(level.blocks()));
    // A space at the end keeps a text off the fast path.
    assert_eq!(format!("{text} ").parse(), Ok(level));
    true
}

pub fn input(text: &str) -> bool {
    Problem::all()
        .iter()
        .filter(|problem| input_of(problem, text))
        .count()
        > 0
}

fn input_of(problem: &Problem, text: &str) -> bool {
    let strictly = problem
        .read_strict(text)
        .map_err(|error| points_into(text, &error));
    let levels = match problem.read(text) {
        Ok(levels) => levels,
        Err(error) => {
            assert!(strictly.is_err());
            return points_into(text, &error);
        }
    };
    assert!(
        levels
            .iter()
            .all(|level| level.to_json().parse().as_ref() == Ok(level))
    );
    let clean = problem.write(&levels).unwrap();
    assert_eq!(problem.read(&clean).as_ref(), Ok(&levels));
    assert_eq!(
        problem.read(&clean.replace('\n', " \n")).as_ref(),
        Ok(&levels)
    );
    if let Ok(strictly) = strictly {
        assert!(strictly == levels && (clean == text || text.trim_start().starts_with('[')));
    }
    true
}

pub fn route(text: &str) -> bool {
    route_for(Motion::Tilt, text) | route_for(Motion::King, text)
}

fn route_for(motion: Motion, text: &str) -> bool {
    match Route::parse_for(text, motion) {
        Ok(route) => assert_eq!(Route::parse_for(&route.to_string(), motion), Ok(route)),
        Err(error) => {
            return text[error.offset()..]
                .chars()
                .next()
                .map(|_| false)
                .unwrap();
        }
    }
    true
}
