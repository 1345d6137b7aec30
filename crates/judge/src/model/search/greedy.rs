//! The nearest-neighbour heuristic: go to the nearest key, and begin a new search from there.
//!
//! Each part of the route, from one key to the next, is as short as it can be, but the whole route
//! need not be. The new search is modelled by emptying the queue. Its visited set is in effect
//! empty too, since the keys are a part of each state.
//!
//! Programs notice a key either as it enters the queue or as it leaves. The two forms differ in
//! which cells the old search has marked by then, which matters if the visited set is kept.

use std::collections::VecDeque;

use talchul_core::rules::{Move, Route};

use super::Puzzle;
use super::tree::{Expansion, ROOT, SearchTree, Until};

/// A breadth-first search that begins anew as soon as a move reaches a new key.
pub(super) fn restarting_on_push(
    puzzle: impl Puzzle,
    moves: &[Move],
    limit: usize,
) -> Option<Route> {
    let mut tree = SearchTree::new(puzzle, moves, limit);
    let mut queue = VecDeque::from([ROOT]);

    while let Some(node) = queue.pop_front() {
        let children = match tree.expand(node, Until::KeysChange) {
            Expansion::Children(children) => children,
            Expansion::Finished(route) => return route,
        };
        for child in children {
            if tree.has_new_keys(child) {
                queue.clear();
            }
            queue.push_back(child);
        }
    }
    None
}

/// A breadth-first search that begins anew when a state with a new key leaves the queue.
pub(super) fn restarting_on_pop(
    puzzle: impl Puzzle,
    moves: &[Move],
    limit: usize,
) -> Option<Route> {
    let mut tree = SearchTree::new(puzzle, moves, limit);
    let mut queue = VecDeque::from([ROOT]);

    while let Some(node) = queue.pop_front() {
        if tree.has_new_keys(node) {
            queue.clear();
        }
        match tree.expand(node, Until::LastMove) {
            Expansion::Children(children) => queue.extend(children),
            Expansion::Finished(route) => return route,
        }
    }
    None
}
