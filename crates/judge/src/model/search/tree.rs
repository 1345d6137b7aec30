//! The search tree that all the algorithms build, and the inner loop that most of them share.
//!
//! The nodes are kept in one list in the order in which they were found, and are referred to by
//! their index. So the children that one expansion adds are a range of indices. Each node links to
//! its parent, and following those links backwards gives the route to it.

use std::ops::Range;

use talchul_core::rules::{Move, Route};

use super::{MoveResult, Puzzle, Visited};

/// The index of a node in [`SearchTree::nodes`].
pub(super) type NodeId = usize;

/// The node of the starting state.
pub(super) const ROOT: NodeId = 0;

/// A state, and how the search has reached it.
#[derive(Clone, Copy)]
pub(super) struct Node<State> {
    pub(super) state: State,
    /// The number of moves from the start.
    pub(super) turn: usize,
    /// The move that led here. Only the root has none.
    pub(super) reached_by: Option<Edge>,
}

/// A move that is made from a node.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: NodeId,
    pub(super) step: Move,
}

/// The point at which [`SearchTree::expand`] stops trying moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    /// Try all the moves.
    LastMove,
    /// Stop after the first child whose keys differ from the keys of its parent.
    KeysChange,
}

/// The outcome of trying the moves from one node.
pub(super) enum Expansion {
    /// These nodes were added, and the search goes on.
    Children(Range<NodeId>),
    /// The search is over. It has found this route, or has given up.
    Finished(Option<Route>),
}

/// A search in progress.
pub(super) struct SearchTree<'a, P: Puzzle> {
    pub(super) puzzle: P,
    /// The moves to try from each state, in order.
    pub(super) moves: &'a [Move],
    /// The most moves that a route may have.
    pub(super) limit: usize,
    pub(super) visited: Visited,
    pub(super) nodes: Vec<Node<P::State>>,
}

impl<'a, P: Puzzle> SearchTree<'a, P> {
    /// A tree that has only its root, which is marked as visited.
    pub(super) fn new(puzzle: P, moves: &'a [Move], limit: usize) -> Self {
        let root = Node {
            state: puzzle.start(),
            turn: 0,
            reached_by: None,
        };
        let mut visited = Visited::default();
        puzzle.visit(&mut visited, root.state, None);

        Self {
            puzzle,
            moves,
            limit,
            visited,
            nodes: vec![root],
        }
    }

    /// Tries the moves from a node, and marks and adds each state that was not yet visited.
    #[inline]
    pub(super) fn expand(&mut self, from: NodeId, until: Until) -> Expansion {
        let Node { state, turn, .. } = self.nodes[from];
        let first_child = self.nodes.len();
        if turn >= self.limit || !self.puzzle.begin_expanding(state) {
            return Expansion::Children(first_child..first_child);
        }

        for &step in self.moves {
            let edge = Edge { from, step };
            let next = match self.puzzle.make_move(state, turn, step) {
                MoveResult::To(next) => next,
                MoveResult::Won => return Expansion::Finished(Some(self.route_through(edge))),
                MoveResult::Blocked => continue,
                MoveResult::SkipTheRest => break,
                MoveResult::GiveUp => return Expansion::Finished(None),
            };
            if !self.puzzle.visit(&mut self.visited, next, Some(step)) {
                continue;
            }
            if self.puzzle.is_goal(next) {
                return Expansion::Finished(Some(self.route_through(edge)));
            }

            self.add_node(next, edge);
            if until == Until::KeysChange && P::keys(next) != P::keys(state) {
                break;
            }
        }
        Expansion::Children(first_child..self.nodes.len())
    }

    #[inline]
    pub(super) fn add_node(&mut self, state: P::State, edge: Edge) {
        self.nodes.push(Node {
            state,
            turn: self.nodes[edge.from].turn + 1,
            reached_by: Some(edge),
        });
    }

    /// Whether the move that led to a node has changed the keys that are held.
    pub(super) fn has_new_keys(&self, id: NodeId) -> bool {
        let node = &self.nodes[id];
        node.reached_by
            .is_some_and(|edge| P::keys(node.state) != P::keys(self.nodes[edge.from].state))
    }

    /// The route from the start whose last move is `last`.
    pub(super) fn route_through(&self, last: Edge) -> Route {
        let mut steps = Vec::new();
        let mut next = Some(last);
        while let Some(edge) = next {
            steps.push(edge.step);
            next = self.nodes[edge.from].reached_by;
        }
        steps.reverse();
        steps.into()
    }
}
