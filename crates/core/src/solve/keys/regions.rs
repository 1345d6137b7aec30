//! Which nodes need no BFS of their own.
//!
//! The nodes cut a map into *regions* of floor, and an edge lies in one region. On a dry map it can be
//! walked both ways, so one node of a region may leave its edges to be found from their other ends.

use std::ops::Range;

use super::paths::Entrance;
use crate::base::budget::{Meter, Metered};

#[derive(Clone, Debug, Default)]
struct Node {
    entrances: Range<usize>,
    is_spared: bool,
    /// Whether a spared node lies on one of the regions that this node's BFS was the first to cover.
    has_spared: bool,
}

#[derive(Debug, Default)]
pub(super) struct Regions {
    nodes: Vec<Node>,
    /// For each entrance, the node whose BFS first covered its region.
    first_reached_from: Vec<Option<usize>>,
}

impl Regions {
    /// The `entrances` must be in order of their nodes.
    pub(super) fn reset(
        &mut self,
        nodes: usize,
        entrances: &[Entrance],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        meter.fill(&mut self.nodes, nodes, Node::default())?;
        let mut first = 0;
        for own in entrances.chunk_by(|a, b| a.node == b.node) {
            self.nodes[own[0].node].entrances = first..first + own.len();
            first += own.len();
        }
        meter.fill(&mut self.first_reached_from, entrances.len(), None)
    }

    #[inline]
    pub(super) fn reach(&mut self, entrance: usize, from: usize) {
        self.first_reached_from[entrance].get_or_insert(from);
    }

    /// Spares `node` its BFS if all its regions have been covered, and have neither a spared node
    /// nor the `goal`, which has no BFS either.
    pub(super) fn spare(&mut self, node: usize, goal: usize) -> bool {
        let regions = |node: usize| &self.first_reached_from[self.nodes[node].entrances.clone()];
        let (own, of_goal) = (regions(node), regions(goal));
        let is_free = |region: &Option<usize>| {
            region.is_some_and(|from| !self.nodes[from].has_spared) && !of_goal.contains(region)
        };
        let is_spared = own.iter().all(is_free);
        if is_spared {
            own.iter()
                .flatten()
                .for_each(|&from| self.nodes[from].has_spared = true);
        }
        self.nodes[node].is_spared = is_spared;
        is_spared
    }

    pub(super) fn is_spared(&self, node: usize) -> bool {
        self.nodes[node].is_spared
    }
}
