//! The A* heuristic of the engine `keys`: a lower bound on the moves that are left until a win.
//!
//! A key is *needed* if no route wins without it. Even if every door were open, the hero would
//! still have to fetch each needed key and then go to the goal. The *bound for open maps* is the
//! larger of two lengths that such a trip cannot be shorter than:
//!
//! - the longest trip to the goal that goes through one needed key
//! - the distance to the nearest needed key, plus a minimum spanning tree of the needed keys, plus
//!   the shortest distance from one of them to the goal
//!
//! In a maze, the [`TreeBound`] is much higher. The heuristic uses the tree bound if that is at
//! least as high as the bound for open maps at the start. But the tree bound is only defined at the
//! start and at keys, so a search that also stops at doors cannot use it.

use super::distances::{DistanceRow, GOAL, KeyDistances, UNREACHABLE};
use super::graph::{Graph, START};
use super::tree_bound::{PointDistances, ROOT, TreeBound};
use crate::base::budget::{Meter, Metered};
use crate::level::{Cell, KeySet, Letter, Level};

/// The largest number of slots in the cache of spanning trees.
const MAX_CACHED_TREES: usize = 1 << 16;
/// The multiplier of Fibonacci hashing, which is 2^32 divided by the golden ratio.
const HASH_MULTIPLIER: u32 = 0x9E37_79B9;

/// A remembered result of [`KeyHeuristic::spanning_tree_length`].
#[derive(Clone, Copy, Debug, Default)]
struct CachedTree {
    keys: KeySet,
    length: u32,
}

/// The tables of the heuristic for one graph.
#[derive(Debug, Default)]
pub(super) struct KeyHeuristic {
    distances: KeyDistances,
    /// The distance between the nearest keys of each two letters, and from the start to each
    /// letter.
    between: PointDistances,
    /// For each letter, the distance to the goal from the nearest of its keys.
    to_goal: DistanceRow,
    tree_bound: TreeBound,
    /// A cache with one slot for each hash of a set of keys. Its length is a power of two, except
    /// that it is empty if the heuristic uses the tree bound.
    cached_trees: Vec<CachedTree>,
}

impl KeyHeuristic {
    /// Prepares the heuristic for an explored graph, and chooses one of the two bounds.
    /// `stops_at_doors` says whether the search will also ask for estimates at doors.
    pub(super) fn load(
        &mut self,
        graph: &Graph,
        level: &Level,
        stops_at_doors: bool,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.distances.load(graph, level, meter)?;
        self.load_letter_distances(graph, level);

        let needed = self.distances.prerequisites[GOAL];
        self.cached_trees.clear();
        if !stops_at_doors && !needed.is_empty() {
            self.tree_bound
                .load(&self.between, &self.distances.prerequisites);
            let tree_bound = self.tree_bound.bound(None, needed, &self.to_goal);
            let open_bound = self.open_map_bound(START, needed, self.spanning_tree_length(needed));
            if tree_bound >= open_bound {
                return Ok(());
            }
        }

        let slot_count = MAX_CACHED_TREES.min(1 << needed.len());
        meter.fill(&mut self.cached_trees, slot_count, CachedTree::default())
    }

    /// Fills `between` and `to_goal`, by taking the minimum over all the keys of each letter.
    fn load_letter_distances(&mut self, graph: &Graph, level: &Level) {
        self.between = [[UNREACHABLE; _]; _];
        self.to_goal = [UNREACHABLE; _];

        let keys = graph.keys().map(|(node, letter)| (node, letter.index()));
        for (node, point) in keys.chain([(START, ROOT)]) {
            let from_node = &self.distances.direct[node];
            lower_to(&mut self.to_goal[point], from_node[GOAL]);
            for other in level.useful_keys().letters().map(Letter::index) {
                lower_to(&mut self.between[point][other], from_node[other]);
                lower_to(&mut self.between[other][point], from_node[other]);
            }
        }
        self.between[ROOT][ROOT] = 0;
    }

    /// Returns the lower bound for a hero who stands on `node` and holds `keys`, or `None` if that
    /// hero cannot win. `cell` is the kind of the node.
    #[inline]
    pub(super) fn estimate(&mut self, node: usize, cell: Cell, keys: KeySet) -> Option<u32> {
        let missing = self.distances.prerequisites[GOAL].minus(keys);
        let uses_tree_bound = self.cached_trees.is_empty();

        let bound = if missing.is_empty() {
            self.distances.direct[node][GOAL]
        } else if uses_tree_bound {
            let current_key = match cell {
                Cell::Key(letter) => Some(letter),
                _ => None,
            };
            self.tree_bound.bound(current_key, missing, &self.to_goal)
        } else {
            let tree_length = self.cached_tree_length(missing);
            self.open_map_bound(node, missing, tree_length)
        };
        (bound < UNREACHABLE).then_some(bound)
    }

    /// Returns the bound for open maps. `tree_length` must be the
    /// [spanning tree length](Self::spanning_tree_length) of the `missing` keys.
    #[inline]
    fn open_map_bound(&self, node: usize, missing: KeySet, tree_length: u32) -> u32 {
        let mut to_nearest_key = UNREACHABLE;
        let mut longest_trip = 0;
        for letter in missing.letters().map(Letter::index) {
            to_nearest_key = to_nearest_key.min(self.distances.direct[node][letter]);
            longest_trip = longest_trip.max(self.distances.to_goal_via[node][letter]);
        }
        longest_trip.max(to_nearest_key.saturating_add(tree_length))
    }

    /// Works like [`Self::spanning_tree_length`], but looks in the cache first.
    #[inline]
    fn cached_tree_length(&mut self, keys: KeySet) -> u32 {
        let hash = keys.to_bits().wrapping_mul(HASH_MULTIPLIER) >> 16;
        let slot = hash as usize & (self.cached_trees.len() - 1);
        if self.cached_trees[slot].keys != keys {
            let length = self.spanning_tree_length(keys);
            self.cached_trees[slot] = CachedTree { keys, length };
        }
        self.cached_trees[slot].length
    }

    /// Returns the length of a minimum spanning tree of `keys`, plus the shortest distance from one
    /// of them to the goal. It builds the tree with Prim's algorithm.
    fn spanning_tree_length(&self, keys: KeySet) -> u32 {
        let distances_to_goal = keys.letters().map(|key| self.to_goal[key.index()]);
        let mut length = distances_to_goal.min().unwrap_or(0);

        let mut outside_tree = keys;
        let mut distance_to_tree = [UNREACHABLE; Letter::COUNT];
        let mut nearest = keys.letters().next().map(|first| (0, first));
        while let Some((distance, joined)) = nearest {
            length = length.saturating_add(distance);
            outside_tree = outside_tree.without(joined);

            // One pass both updates the distances and finds the key that joins the tree next.
            let from_joined = &self.between[joined.index()];
            let updated = outside_tree.letters().map(|key| {
                lower_to(&mut distance_to_tree[key.index()], from_joined[key.index()]);
                (distance_to_tree[key.index()], key)
            });
            nearest = updated.min();
        }
        length
    }
}

/// Replaces `distance` with `candidate` if that is shorter.
#[inline]
fn lower_to(distance: &mut u32, candidate: u32) {
    *distance = candidate.min(*distance);
}
