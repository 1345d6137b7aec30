//! A lower bound on the length of a walk that collects keys in a tree, such as a maze without
//! loops.
//!
//! The bound adds up the length of each edge of the tree, multiplied by the number of times that
//! the hero must cross it. An edge has a *near side*, which holds the start, and a *far side*.
//!
//! - The hero crosses an edge once to reach a key on the other side.
//! - Some keys form a chain, in which each key can be reached only after the one before it. The
//!   hero crosses the edge again each time such a chain changes sides.
//! - The hero crosses the edge once more if the last key is then on the other side.
//!
//! The tree has fewer than 64 edges. So a set of edges is one word, and all edges are handled at
//! once.
//!
//! A map with loops is first approximated by a tree, using Gromov's construction. Let `s` be the
//! start and `d` the distance on the map. In the tree, the paths from `s` to two keys `a` and `b`
//! share their first `(d(s,a) + d(s,b) - d(a,b)) / 2` steps. They share more if a chain of other
//! keys links `a` and `b` more closely. No distance in this tree is longer than on the map, so the
//! result is still a lower bound. Lengths are counted in *half moves*, to avoid the division by
//! two.

use std::cmp::Reverse;

use super::distances::{DistanceRow, GOAL, UNREACHABLE};
use crate::level::{KeySet, Letter};

/// The *points* of the tree are the letters and the start. This is the index of the start.
pub(super) const ROOT: usize = Letter::COUNT;
const POINT_COUNT: usize = ROOT + 1;

/// The distance between each two points.
pub(super) type PointDistances = [DistanceRow; POINT_COUNT];

/// A set of edges of the tree, with one bit for each edge.
type EdgeSet = u64;

/// How often each edge must be crossed. Element `i` holds the edges that are crossed more than `i`
/// times. Crossings after the eighth are not counted.
type Crossings = [EdgeSet; 8];

/// An edge of the tree.
#[derive(Clone, Copy)]
struct TreeEdge {
    /// The keys on the far side of the edge.
    far_keys: KeySet,
    /// The length in half moves.
    length: u32,
}

/// The *demand* of a set of keys: how often the hero must cross each edge to collect them.
#[derive(Clone, Copy, Debug, Default)]
struct Demand {
    /// The crossings of each edge, for a hero who begins on its near side.
    from_near_side: Crossings,
    /// The crossings of each edge, for a hero who begins on its far side.
    from_far_side: Crossings,
    /// The prerequisites of the keys in the set. None of these can be the last key of the walk.
    earlier_keys: KeySet,
}

impl Demand {
    /// Returns the crossings for a hero who is on the far side of exactly the `far_side_edges`.
    #[inline]
    fn crossings(&self, far_side_edges: EdgeSet) -> Crossings {
        std::array::from_fn(|times| {
            (self.from_near_side[times] & !far_side_edges)
                | (self.from_far_side[times] & far_side_edges)
        })
    }

    /// Raises this demand so that it also covers `other`. Each edge gets the larger number of
    /// crossings.
    #[inline]
    fn merge(&mut self, other: &Self) {
        for (ours, theirs) in self.from_near_side.iter_mut().zip(&other.from_near_side) {
            *ours |= theirs;
        }
        for (ours, theirs) in self.from_far_side.iter_mut().zip(&other.from_far_side) {
            *ours |= theirs;
        }
        self.earlier_keys = self.earlier_keys.union(other.earlier_keys);
    }
}

/// The tree of one level, with the tables for computing the bound.
#[derive(Debug, Default)]
pub(super) struct TreeBound {
    /// For each point, the edges on the path from the start to it. The point is on their far side.
    path_to: [EdgeSet; POINT_COUNT],
    /// For each byte of an [`EdgeSet`] and each value of that byte, the total length of its edges.
    length_tables: Vec<[u32; 256]>,
    /// For each letter, the demand of collecting its key and then all the keys that depend on it.
    demand_of_key: [Demand; POINT_COUNT],
    /// The set of keys in the latest query. All the successors of one state ask about the same set.
    cached_keys: KeySet,
    /// The demand of `cached_keys`.
    cached_demand: Demand,
}

impl TreeBound {
    /// Builds the tree. The table `between` must be symmetric, and must never overestimate a
    /// distance. `prerequisites` holds, for each letter and for the goal, the keys that must come
    /// before it.
    pub(super) fn load(&mut self, between: &PointDistances, prerequisites: &[KeySet; GOAL + 1]) {
        self.load_edges(&gromov_tree(between));
        self.demand_of_key = Default::default();
        self.cached_keys = KeySet::default();
        self.cached_demand = Demand::default();

        // A key has more prerequisites than any key that it depends on. So in this order, the
        // demands of the later keys are known by the time that they are needed.
        let mut needed: Vec<Letter> = prerequisites[GOAL].letters().collect();
        needed.sort_unstable_by_key(|key| Reverse(prerequisites[key.index()].len()));

        for &key in &needed {
            let later_keys: KeySet = needed
                .iter()
                .copied()
                .filter(|&other| other != key && prerequisites[other.index()].contains(key))
                .collect();
            let path = self.path_to[key.index()];
            let after_key = self.demand(later_keys).crossings(path);

            // To get to the key, the hero crosses each edge that has the key on its other side.
            self.demand_of_key[key.index()] = Demand {
                from_near_side: with_one_more_crossing(&after_key, path),
                from_far_side: with_one_more_crossing(&after_key, !path),
                earlier_keys: prerequisites[key.index()].without(key),
            };
        }
    }

    /// Fills `path_to` and `length_tables`.
    fn load_edges(&mut self, edges: &[TreeEdge]) {
        self.path_to = [0; _];
        for (index, edge) in edges.iter().enumerate() {
            for key in edge.far_keys.letters() {
                self.path_to[key.index()] |= 1 << index;
            }
        }

        self.length_tables.clear();
        for edges_of_byte in edges.chunks(8) {
            let mut lengths = [0; 256];
            for byte in 1..256_usize {
                let lowest_edge = edges_of_byte.get(byte.trailing_zeros() as usize);
                let other_edges = byte & (byte - 1);
                lengths[byte] = lengths[other_edges] + lowest_edge.map_or(0, |edge| edge.length);
            }
            self.length_tables.push(lengths);
        }
    }

    /// Returns the total length of `edges`, in half moves.
    #[inline]
    fn length(&self, edges: EdgeSet) -> u64 {
        self.length_tables
            .iter()
            .zip(edges.to_le_bytes())
            .map(|(lengths, byte)| u64::from(lengths[usize::from(byte)]))
            .sum()
    }

    /// Returns the demand of collecting all of `keys`.
    #[inline]
    fn demand(&self, keys: KeySet) -> Demand {
        let mut demand = Demand::default();
        for key in keys.letters() {
            demand.merge(&self.demand_of_key[key.index()]);
        }
        demand
    }

    /// Returns a lower bound on the moves for collecting the `missing` keys and then reaching the
    /// goal. The hero stands on `current_key`, or on the start if that is `None`. `to_goal` holds
    /// the distance from each letter to the goal.
    #[inline]
    pub(super) fn bound(
        &mut self,
        current_key: Option<Letter>,
        missing: KeySet,
        to_goal: &DistanceRow,
    ) -> u32 {
        // With the current key included, all the successors of a state have the same set.
        let (point, keys) = match current_key {
            Some(key) => (key.index(), missing.with(key)),
            None => (ROOT, missing),
        };
        if self.cached_keys != keys {
            self.cached_demand = self.demand(keys);
            self.cached_keys = keys;
        }
        let demand = &self.cached_demand;

        // Each crossing puts the hero on the other side of the edge.
        let mut far_side_edges = self.path_to[point];
        let mut half_moves = 0;
        for crossed in demand.crossings(far_side_edges) {
            if crossed == 0 {
                break;
            }
            far_side_edges ^= crossed;
            half_moves += self.length(crossed);
        }

        let moves_if_last = |last_key: Letter| {
            let on_wrong_side = far_side_edges ^ self.path_to[last_key.index()];
            let to_last_key = (half_moves + self.length(on_wrong_side)).div_ceil(2);
            to_last_key + u64::from(to_goal[last_key.index()])
        };
        let possible_last_keys = missing.minus(demand.earlier_keys);
        match possible_last_keys.letters().map(moves_if_last).min() {
            Some(moves) => u32::try_from(moves).unwrap_or(UNREACHABLE),
            None => UNREACHABLE,
        }
    }
}

/// Returns `crossings` with one more crossing for each of `edges`.
#[inline]
fn with_one_more_crossing(crossings: &Crossings, edges: EdgeSet) -> Crossings {
    std::array::from_fn(|times| {
        let crossed_once_less = if times == 0 {
            EdgeSet::MAX
        } else {
            crossings[times - 1]
        };
        crossings[times] | (edges & crossed_once_less)
    })
}

/// Returns the edges of Gromov's tree for the start and the letters that can be reached from it.
fn gromov_tree(between: &PointDistances) -> Vec<TreeEdge> {
    let reachable_letters = (0..ROOT).filter(|&letter| between[ROOT][letter] < UNREACHABLE);
    let mut points: Vec<usize> = [ROOT].into_iter().chain(reachable_letters).collect();

    let between = with_triangle_inequality(between, &points);
    let shared = sort_depth_first(&mut points, &between);
    edges_of_tree(&points, &between[ROOT], &shared)
}

/// Shortens the distances between `points` with the Floyd-Warshall algorithm. This is needed if a
/// letter has several keys, because each distance may then be measured from a different one of
/// them.
fn with_triangle_inequality(between: &PointDistances, points: &[usize]) -> PointDistances {
    let mut between = *between;
    for &via in points {
        let from_via = between[via];
        for &from in points {
            let to_via = between[from][via];
            for (distance, onward) in between[from].iter_mut().zip(from_via) {
                *distance = (*distance).min(to_via + onward);
            }
        }
    }
    between
}

/// Sorts `points`, which begin with the root, in the order in which a depth-first walk of the tree
/// meets them. For each point, it returns the half moves that the path to that point shares with
/// the path to the point before it.
///
/// This is Prim's algorithm for a maximum spanning tree, with the shared half moves as the weights.
fn sort_depth_first(points: &mut [usize], between: &PointDistances) -> [u32; POINT_COUNT] {
    let depth = &between[ROOT];
    let mut shared = [0; POINT_COUNT];
    for sorted_count in 1..points.len() {
        let newest = points[sorted_count - 1];
        for &point in &points[sorted_count..] {
            let with_newest = depth[newest] + depth[point] - between[newest][point];
            shared[point] = shared[point].max(with_newest);
        }

        let closest = (sorted_count..points.len()).max_by_key(|&index| shared[points[index]]);
        points.swap(sorted_count, closest.unwrap_or(sorted_count));
    }
    shared
}

/// Lists the edges of the tree, given the results of [`sort_depth_first`] and the distance of each
/// point from the start.
///
/// The far side of an edge is a run of consecutive points that share more with each other than with
/// the points before and after the run. The difference is the length of the edge.
fn edges_of_tree(
    points: &[usize],
    depth: &DistanceRow,
    shared: &[u32; POINT_COUNT],
) -> Vec<TreeEdge> {
    let mut edges = Vec::new();
    for (run_start, &first) in points.iter().enumerate().skip(1) {
        let mut far_keys = KeySet::default();
        let mut shared_inside = 2 * depth[first];
        for (run_end, &last) in points.iter().enumerate().skip(run_start) {
            far_keys = far_keys.with(Letter::from_index(last));
            let shared_with_next = points.get(run_end + 1).map_or(0, |&next| shared[next]);
            let shared_outside = shared_with_next.max(shared[first]);
            if shared_inside > shared_outside {
                let length = shared_inside - shared_outside;
                edges.push(TreeEdge { far_keys, length });
            }
            shared_inside = shared_inside.min(shared_with_next);
        }
    }
    edges
}
