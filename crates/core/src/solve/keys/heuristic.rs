//! The A* heuristic: a lower bound on the moves to a win, from the keys that every win needs.
//!
//! With every door open, the hero must still fetch each such key and go on to the goal. That takes at
//! least the longest path by way of one key. It also takes at least the path to the nearest key, a
//! minimum spanning tree of the keys, and the path from one of them to the goal. In a maze the
//! [`TreeBound`] is far higher. A search by shortcuts uses it if it is so at the start.

use super::distances::{Distances, FAR, GOAL, Row};
use super::graph::{Graph, START};
use super::tree_bound::{ROOT, Table, TreeBound};
use crate::base::budget::{Meter, Metered};
use crate::level::{Cell, KeySet, Letter, Level};

/// How many spanning trees are remembered, at most.
const MOST_TREES: usize = 1 << 16;

#[derive(Debug, Default)]
pub(super) struct Heuristic {
    distances: Distances,
    /// Between two letters, and from each to the goal, by the best placed of their keys.
    between: Table,
    to_goal: Row,
    tree_bound: TreeBound,
    /// Sets of keys with the length of their tree and its way to the goal, by hash of the set.
    /// Empty if the tree bound is used.
    trees: Vec<(KeySet, u32)>,
}

impl Heuristic {
    /// `at_doors` says whether it will be asked about doors too.
    pub(super) fn load(
        &mut self,
        graph: &Graph,
        level: &Level,
        at_doors: bool,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.distances.load(graph, level, meter)?;
        (self.between, self.to_goal) = ([[FAR; _]; _], [FAR; _]);
        let keys = graph.keys().map(|(node, letter)| (node, letter.index()));
        for (node, point) in keys.chain([(START, ROOT)]) {
            let to = &self.distances.to[node];
            lower(&mut self.to_goal[point], to[GOAL]);
            for other in level.useful_keys().letters().map(Letter::index) {
                lower(&mut self.between[point][other], to[other]);
                lower(&mut self.between[other][point], to[other]);
            }
        }
        self.between[ROOT][ROOT] = 0;

        let needed = self.distances.behind[GOAL];
        self.trees.clear();
        if !at_doors && !needed.is_empty() {
            self.tree_bound.load(&self.between, &self.distances.behind);
            if self.tree_bound.at(None, needed, &self.to_goal)
                >= self.by_paths(START, needed, self.tree(needed))
            {
                return Ok(());
            }
        }
        meter.fill(
            &mut self.trees,
            MOST_TREES.min(1 << needed.len()),
            Default::default(),
        )
    }

    /// The estimate for a hero at `node`, which is a `cell`, who holds `keys`. None if it cannot win.
    #[inline]
    pub(super) fn at(&mut self, node: usize, cell: Cell, keys: KeySet) -> Option<u32> {
        Some(self.bound(node, cell, keys)).filter(|&bound| bound < FAR)
    }

    #[inline]
    fn bound(&mut self, node: usize, cell: Cell, keys: KeySet) -> u32 {
        let missing = self.distances.behind[GOAL].minus(keys);
        if missing.is_empty() {
            return self.distances.to[node][GOAL];
        }
        if self.trees.is_empty() {
            let key = if let Cell::Key(letter) = cell {
                Some(letter)
            } else {
                None
            };
            return self.tree_bound.at(key, missing, &self.to_goal);
        }
        let slot =
            (missing.to_bits().wrapping_mul(0x9E37_79B9) >> 16) as usize & (self.trees.len() - 1);
        if self.trees[slot].0 != missing {
            self.trees[slot] = (missing, self.tree(missing));
        }
        self.by_paths(node, missing, self.trees[slot].1)
    }

    #[inline]
    fn by_paths(&self, node: usize, missing: KeySet, tree: u32) -> u32 {
        let (mut nearest, mut longest) = (FAR, 0);
        for letter in missing.letters().map(Letter::index) {
            nearest = nearest.min(self.distances.to[node][letter]);
            longest = longest.max(self.distances.by[node][letter]);
        }
        longest.max(nearest.saturating_add(tree))
    }

    /// Prim's minimum spanning tree of `keys`, and the shortest way from one of them to the goal.
    fn tree(&self, mut keys: KeySet) -> u32 {
        let mut length = keys
            .letters()
            .map(|key| self.to_goal[key.index()])
            .min()
            .unwrap_or(0);
        let mut to_tree = [FAR; Letter::COUNT];
        let mut next = keys.letters().next().map(|first| (0, first));
        while let Some((link, joined)) = next {
            length = length.saturating_add(link);
            keys = keys.without(joined);
            let links = &self.between[joined.index()];
            let nearer = keys.letters().map(|key| {
                lower(&mut to_tree[key.index()], links[key.index()]);
                (to_tree[key.index()], key)
            });
            next = nearer.min();
        }
        length
    }
}

#[inline]
fn lower(known: &mut u32, other: u32) {
    *known = other.min(*known);
}
