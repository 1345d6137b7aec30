//! Finds the generator's fields that are not true of a level, with no search.
//!
//! The recorded `id` is a hash of the map and the rules, so it shows whether the level is still
//! the one that the generator measured. A turned or mirrored map keeps its id and its figures but
//! not its route, so the route is also played.

use crate::level::{Level, MetaFields};
use crate::rules::{Game, Route, Status};

/// The generator makes no larger map, so a larger one is not worth the time of hashing it.
const MOST_GENERATED_CELLS: usize = 1 << 22;

/// These tell where a level came from, and say nothing of how it is won.
const ORIGIN: [&str; 3] = ["version", "seed", "number"];

/// Why the [`stale_fields`] of `meta` are left out.
pub(super) fn reason(meta: &str) -> &'static str {
    match MetaFields::if_generated(meta).and_then(|fields| fields.generated("id")) {
        Some(_) => "the level does not match what the generator recorded",
        None => "without the generator's `id`, they cannot be checked against the level",
    }
}

/// The names of the fields in `meta`, a JSON object, that the generator wrote and that are not
/// known to be true of `level`. With no level, that is all of the generator's fields.
pub(crate) fn stale_fields(meta: &str, level: Option<&Level>) -> Vec<&'static str> {
    let Some(fields) = MetaFields::if_generated(meta) else {
        return Vec::new();
    };
    let Some(level) = level else {
        return fields.generated_names();
    };
    let Some(id) = fields.generated("id") else {
        // The level may or may not be changed. Even a route that wins may not be a shortest one.
        let mut names = fields.generated_names();
        names.retain(|name| !ORIGIN.contains(name));
        return names;
    };
    let is_small = level.rows() * level.cols() <= MOST_GENERATED_CELLS;
    if !is_small || id != level.id() {
        return fields.generated_names();
    }
    let Some(route) = fields.generated("route") else {
        return Vec::new();
    };
    let Ok(route) = route.parse::<Route>() else {
        return vec!["route"];
    };
    if fields
        .generated("moves")
        .is_some_and(|moves| moves.parse() != Ok(route.len()))
    {
        // One of the two was changed by hand, and only a search could tell which.
        return vec!["moves", "route"];
    }
    if Game::new(level).play_all(&route) == Ok(Status::Won) {
        Vec::new()
    } else {
        vec!["route"]
    }
}
