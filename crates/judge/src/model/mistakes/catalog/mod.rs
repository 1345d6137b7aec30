//! The definitions of all the known mistakes, in one file for each topic.

mod climbs;
mod detours;
mod falling_walls;
mod grid;
mod jumps;
mod keys;
mod language;
mod limits;
mod marbles;
mod races;
mod spreading;
mod start_and_exit;

pub(super) mod experiments;

use super::definition::Definition;

const TOPICS: &[&[Definition]] = &[
    grid::DEFINITIONS,
    language::DEFINITIONS,
    start_and_exit::DEFINITIONS,
    limits::DEFINITIONS,
    marbles::DEFINITIONS,
    falling_walls::DEFINITIONS,
    races::DEFINITIONS,
    spreading::DEFINITIONS,
    keys::DEFINITIONS,
    detours::DEFINITIONS,
    climbs::DEFINITIONS,
    jumps::DEFINITIONS,
];

/// The definitions of all the mistakes that can be simulated. The others are in [`experiments`].
pub(super) fn definitions() -> impl Iterator<Item = &'static Definition> {
    TOPICS.iter().copied().flatten()
}
