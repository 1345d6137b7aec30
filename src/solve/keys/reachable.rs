//! Reachability in the graph of keys and doors. Keys are never used up, so one traversal is enough,
//! if it comes back to a door once it has the key.

use super::Keys;
use crate::base::bits::ones;
use crate::level::{Cell, Goal, KeySet, Level, Pos};

/// A bit for each node.
type Nodes = [u64; (Keys::MOST_NODES + 2).div_ceil(64)];

pub(super) struct Reachable {
    /// The keys that count when they are found.
    allowed: KeySet,
    keys: KeySet,
    found: Nodes,
    visited: Nodes,
}

impl Reachable {
    pub(super) fn new(start: usize, keys: KeySet, allowed: KeySet) -> Self {
        let mut found = Nodes::default();
        found[0] = 1 << start;
        Self { allowed, keys, found, visited: Nodes::default() }
    }

    /// Visits a node that has been found and can be entered. The caller then adds its neighbours.
    pub(super) fn next(&mut self, nodes: &[(Pos, Cell)]) -> Option<usize> {
        let can_enter = |node: &usize| match nodes[*node].1 {
            Cell::Door(letter) => self.keys.contains(letter),
            cell => cell != Cell::Exit,
        };
        let node = (0..nodes.len().div_ceil(64)).find_map(|word| {
            ones(self.found[word] & !self.visited[word]).map(|bit| word * 64 + bit).find(can_enter)
        })?;
        self.visited[node / 64] |= 1 << (node % 64);
        if let Cell::Key(letter) = nodes[node].1
            && self.allowed.contains(letter)
        {
            self.keys = self.keys.with(letter);
        }
        Some(node)
    }

    pub(super) fn add(&mut self, node: usize) {
        self.found[node / 64] |= 1 << (node % 64);
    }

    pub(super) fn wins(&self, goal: usize, level: &Level) -> bool {
        match level.settings().goal {
            Goal::Stop | Goal::Flood => unreachable!("the allow-list leaves it out"),
            Goal::Keys => self.keys == level.useful_keys(),
            Goal::Exit | Goal::Edge => self.found[goal / 64] >> (goal % 64) & 1 == 1,
        }
    }
}
