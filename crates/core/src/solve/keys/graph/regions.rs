//! Decides which nodes can skip their own breadth-first search (BFS).
//!
//! The nodes are the start, the keys, the doors and the goal. An *entrance* of a node is a cell
//! from which one step enters it. The nodes cut the floor of a map into connected *regions*, and
//! each edge lies within one region. On a dry map, every edge can be walked in both directions. So
//! in each region one node may skip its BFS, because the BFSs from the other nodes find its edges
//! from the other end. The goal never has a BFS, so no other node may skip in a region that touches
//! the goal.
//!
//! A region is identified by its *owner*, which is the first node whose BFS covered it. All the
//! regions of one owner are treated as a single region, which is safe because fewer nodes then skip
//! their BFS.

use std::ops::Range;

use crate::base::budget::{Meter, Metered};
use crate::solve::keys::paths::Entrance;

#[derive(Clone, Debug, Default)]
struct NodeState {
    /// The range of the node's entrances in the list of all entrances.
    entrances: Range<usize>,
    /// Whether this node has skipped its BFS.
    is_skipped: bool,
    /// Whether a skipped node touches one of the regions that this node owns.
    owns_skipped_region: bool,
}

/// The regions that the searches have covered so far, and the nodes that have skipped their BFS.
#[derive(Debug, Default)]
pub(super) struct Regions {
    nodes: Vec<NodeState>,
    /// For each entrance, the owner of its region, or `None` if no BFS has reached it.
    owners: Vec<Option<usize>>,
}

impl Regions {
    /// Prepares for a new traversal. The `entrances` must be in the order of their nodes.
    pub(super) fn reset(
        &mut self,
        node_count: usize,
        entrances: &[Entrance],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        meter.fill(&mut self.nodes, node_count, NodeState::default())?;
        let mut start = 0;
        for entrances_of_node in entrances.chunk_by(|a, b| a.node == b.node) {
            let end = start + entrances_of_node.len();
            self.nodes[entrances_of_node[0].node].entrances = start..end;
            start = end;
        }
        meter.fill(&mut self.owners, entrances.len(), None)
    }

    /// Records that the BFS from the node `from` has reached an entrance.
    #[inline]
    pub(super) fn mark_reached(&mut self, entrance: usize, from: usize) {
        self.owners[entrance].get_or_insert(from);
    }

    /// Lets `node` skip its BFS if that is safe, and returns whether it did. It is safe if all the
    /// regions around the node have been covered, and none touches a skipped node or the `goal`.
    pub(super) fn try_to_skip(&mut self, node: usize, goal: usize) -> bool {
        let around_node = &self.owners[self.nodes[node].entrances.clone()];
        let around_goal = &self.owners[self.nodes[goal].entrances.clone()];
        let allows_skipping = |region: &Option<usize>| match *region {
            Some(owner) => !self.nodes[owner].owns_skipped_region && !around_goal.contains(region),
            None => false,
        };

        let can_skip = around_node.iter().all(allows_skipping);
        if can_skip {
            for &owner in around_node.iter().flatten() {
                self.nodes[owner].owns_skipped_region = true;
            }
        }
        self.nodes[node].is_skipped = can_skip;
        can_skip
    }

    /// Returns whether `node` has skipped its BFS.
    pub(super) fn is_skipped(&self, node: usize) -> bool {
        self.nodes[node].is_skipped
    }
}
