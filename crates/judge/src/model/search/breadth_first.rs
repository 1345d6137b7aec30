//! The textbook breadth-first search.
//!
//! States leave the queue in the order of their distance from the start. So the first win that it
//! finds is a shortest route, provided that the puzzle's rules and its visited set are right.

use std::collections::VecDeque;

use talchul_core::rules::{Move, Route};

use super::Puzzle;
use super::tree::{Expansion, ROOT, SearchTree, Until};

/// The first win of at most `limit` moves that a search with a queue finds.
pub(in crate::model) fn breadth_first(
    puzzle: impl Puzzle,
    moves: &[Move],
    limit: usize,
) -> Option<Route> {
    let mut tree = SearchTree::new(puzzle, moves, limit);
    let mut queue = VecDeque::from([ROOT]);

    while let Some(node) = queue.pop_front() {
        match tree.expand(node, Until::LastMove) {
            Expansion::Children(children) => queue.extend(children),
            Expansion::Finished(route) => return route,
        }
    }
    None
}
