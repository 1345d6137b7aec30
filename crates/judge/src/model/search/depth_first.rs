//! Two forms of depth-first search, which learners use where a breadth-first search is needed.
//!
//! Both mark a state when they first reach it, and never remove the mark. The first path to a state
//! need not be the shortest, so their routes can be too long, and under a limit on moves they can
//! miss a win.

use talchul_core::rules::{Move, Route};

use super::tree::{Edge, Expansion, ROOT, SearchTree, Until};
use super::{MoveResult, Puzzle};

/// A breadth-first search that takes from the wrong end of its queue, as with `pop()` in place of
/// `popleft()`. It marks states as it pushes them, and stops at its first win.
pub(super) fn with_stack(puzzle: impl Puzzle, moves: &[Move], limit: usize) -> Option<Route> {
    let mut tree = SearchTree::new(puzzle, moves, limit);
    let mut stack = vec![ROOT];

    while let Some(node) = stack.pop() {
        match tree.expand(node, Until::LastMove) {
            Expansion::Children(children) => stack.extend(children),
            Expansion::Finished(route) => return route,
        }
    }
    None
}

/// A recursive search. Each call marks its own state, and never removes the mark. The search
/// continues after a win, and returns the shortest win that it has found.
///
/// The calls are kept on an explicit stack, so that a large board cannot overflow the real one.
pub(super) fn by_recursion(puzzle: impl Puzzle, moves: &[Move], limit: usize) -> Option<Route> {
    let mut tree = SearchTree::new(puzzle, moves, limit);
    let mut calls = vec![ROOT];
    let mut winning_moves = Vec::new();

    while let Some(id) = calls.pop() {
        let node = tree.nodes[id];
        if let Some(edge) = node.reached_by
            && tree.puzzle.is_goal(node.state)
        {
            winning_moves.push(edge);
            continue;
        }
        if node.turn >= limit {
            continue;
        }
        // The root was marked when the tree was made.
        let is_new = match node.reached_by {
            Some(edge) => tree
                .puzzle
                .visit(&mut tree.visited, node.state, Some(edge.step)),
            None => true,
        };
        if !is_new || !tree.puzzle.begin_expanding(node.state) {
            continue;
        }

        let first_child = tree.nodes.len();
        for &step in moves {
            let edge = Edge { from: id, step };
            match tree.puzzle.make_move(node.state, node.turn, step) {
                MoveResult::To(next) => tree.add_node(next, edge),
                MoveResult::Won => {
                    winning_moves.push(edge);
                    break;
                }
                MoveResult::Blocked => {}
                MoveResult::SkipTheRest => break,
                MoveResult::GiveUp => return None,
            }
        }
        // A recursion follows the first move first, so that child must be on top.
        calls.extend((first_child..tree.nodes.len()).rev());
    }

    let best = winning_moves
        .into_iter()
        .min_by_key(|edge| tree.nodes[edge.from].turn)?;
    Some(tree.route_through(best))
}
