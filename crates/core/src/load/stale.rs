//! Finds the fields of a generated level's `meta` that have become untrue, without solving it.
//!
//! The generator records numbers such as the fewest moves, and a user may then edit the map.
//! The recorded `id` is a hash of the map and the rules, so it shows whether the level is still the
//! one that the generator measured. A rotated or mirrored map keeps its id and its numbers but not
//! its route, so the recorded route is also played.

use crate::level::{Level, MetaFields};
use crate::rules::{Game, Route, Status};

/// The size of the largest map that the generator makes. A larger map must have been edited, so no
/// time is spent on hashing it.
const MAX_GENERATED_CELLS: usize = 1 << 22;

/// The fields that say where a level came from, and say nothing about how it is won.
const ORIGIN_FIELDS: [&str; 3] = ["version", "seed", "number"];

/// Explains to the user why the [`stale_fields`] of `meta` are removed.
pub(super) fn reason(meta: &str) -> &'static str {
    match MetaFields::if_generated(meta).and_then(|fields| fields.generated("id")) {
        Some(_) => "the level does not match what the generator recorded",
        None => "without the generator's `id`, they cannot be checked against the level",
    }
}

/// Returns the names of the generator's fields in `meta` that are not known to be true of `level`.
///
/// `meta` is a JSON object. Without a level to check against, all the generator's fields are stale.
pub(crate) fn stale_fields(meta: &str, level: Option<&Level>) -> Vec<&'static str> {
    let Some(fields) = MetaFields::if_generated(meta) else {
        return Vec::new();
    };
    let Some(level) = level else {
        return fields.generated_names();
    };

    let Some(recorded_id) = fields.generated("id") else {
        // The level may have been changed, so no recorded number can be trusted. Even a route that
        // still wins may not be a shortest one.
        let mut names = fields.generated_names();
        names.retain(|name| !ORIGIN_FIELDS.contains(name));
        return names;
    };

    let is_too_large = level.rows() * level.cols() > MAX_GENERATED_CELLS;
    if is_too_large || recorded_id != level.id() {
        return fields.generated_names();
    }
    stale_route_fields(&fields, level)
}

/// Checks the recorded route of a level whose id is right, and returns the fields that are stale.
fn stale_route_fields(fields: &MetaFields<'_>, level: &Level) -> Vec<&'static str> {
    let Some(route) = fields.generated("route") else {
        return Vec::new();
    };
    let Ok(route) = route.parse::<Route>() else {
        return vec!["route"];
    };

    if let Some(moves) = fields.generated("moves")
        && moves.parse() != Ok(route.len())
    {
        // `moves` or `route` was changed by hand, and only solving the level could show which.
        return vec!["moves", "route"];
    }

    if Game::new(level).play_all(&route) == Ok(Status::Won) {
        Vec::new()
    } else {
        vec!["route"]
    }
}
