//! A visit to every node that can be reached, picking up keys and coming back to doors.

use super::Keys;
use super::graph::{Graph, START};
use crate::base::bits::ones;
use crate::level::{Cell, Goal, KeySet, Level};

/// A bit for each node.
type Nodes = [u64; (Keys::MOST_NODES + 2).div_ceil(64)];

pub(super) struct Tour {
    /// The keys that count when they are found.
    allowed: KeySet,
    keys: KeySet,
    found: Nodes,
    visited: Nodes,
}

impl Tour {
    pub(super) fn new(allowed: KeySet) -> Self {
        let mut found = Nodes::default();
        found[0] = 1 << START;
        Self { allowed, keys: KeySet::default(), found, visited: Nodes::default() }
    }

    /// Visits a node that has been found and can be entered. The caller then follows its edges.
    pub(super) fn next(&mut self, graph: &Graph) -> Option<usize> {
        let can_enter = |node: &usize| match graph.nodes[*node].1 {
            Cell::Door(letter) => self.keys.contains(letter),
            cell => cell != Cell::Exit,
        };
        let node = (0..graph.nodes.len().div_ceil(64)).find_map(|word| {
            ones(self.found[word] & !self.visited[word]).map(|bit| word * 64 + bit).find(can_enter)
        })?;
        self.visited[node / 64] |= 1 << (node % 64);
        if let Cell::Key(letter) = graph.nodes[node].1
            && self.allowed.contains(letter)
        {
            self.keys = self.keys.with(letter);
        }
        Some(node)
    }

    pub(super) fn follow_edges(&mut self, graph: &Graph, node: usize) {
        for (_, edge) in graph.edges_from(node) {
            self.found[edge.to / 64] |= 1 << (edge.to % 64);
        }
    }

    pub(super) fn wins(&self, graph: &Graph, level: &Level) -> bool {
        match level.settings().goal {
            Goal::Keys => self.keys == level.useful_keys(),
            Goal::Exit | Goal::Edge => {
                self.found[graph.goal() / 64] >> (graph.goal() % 64) & 1 == 1
            }
        }
    }
}
