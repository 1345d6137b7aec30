//! A lower bound on a walk through some keys on a tree: how often it must cross each edge.
//!
//! An edge is crossed to reach a key beyond it, and again for each change of side along a chain of
//! keys that lie behind one another. It is crossed once more if that leaves the walk on the wrong side
//! of it for the last key. A set of edges is a word.
//!
//! A map with loops is first made a tree, by Gromov's construction: two ways from the start are
//! taken to run together for as long as the distances suggest. That makes no distance longer.

use super::distances::{FAR, GOAL, Row};
use crate::level::{KeySet, Letter};

/// The tree's points are the letters, and in the goal's place the start.
pub(super) const ROOT: usize = GOAL;
pub(super) type Table = [Row; ROOT + 1];

/// The edges that are crossed at least once, at least twice, and so on.
type Crossings = [u64; 8];

/// What it takes to fetch some keys.
#[derive(Clone, Copy, Debug, Default)]
struct Demand {
    /// From the start's side of each edge, and from the far side.
    crossings: [Crossings; 2],
    /// The keys that one of them lies behind, which cannot be the last.
    earlier: KeySet,
}

impl Demand {
    /// The crossings for a walker who is `beyond` these edges.
    #[inline]
    fn from(&self, beyond: u64) -> Crossings {
        let [near, far] = &self.crossings;
        std::array::from_fn(|times| near[times] & !beyond | far[times] & beyond)
    }
}

#[derive(Debug, Default)]
pub(super) struct TreeBound {
    /// For each point, the edges between it and the start.
    beyond: [u64; ROOT + 1],
    /// For each byte of a set of edges and each value of it, their length in half moves.
    lengths: Vec<[u32; 256]>,
    of_key: [Demand; ROOT + 1],
    /// The last set of keys that was asked about, which all the successors of a state share.
    last: (KeySet, Demand),
}

impl TreeBound {
    /// `between` is symmetric, and no walk from one point to another is shorter. `behind` has
    /// for each letter the keys that it lies behind, and for the goal those that are needed.
    pub(super) fn load(&mut self, between: &Table, behind: &[KeySet; ROOT + 1]) {
        self.measure(&gromov_edges(between));
        (self.of_key, self.last) = Default::default();
        let mut needed: Vec<_> = behind[GOAL].letters().collect();
        needed.sort_unstable_by_key(|key| std::cmp::Reverse(behind[key.index()].len()));
        for &key in &needed {
            let is_later = |other: &Letter| *other != key && behind[other.index()].contains(key);
            let beyond = self.beyond[key.index()];
            let onward = self
                .demand(needed.iter().copied().filter(is_later).collect())
                .from(beyond);
            let after_crossing = |apart: u64| {
                let one_fewer = |times: usize| {
                    if times == 0 {
                        u64::MAX
                    } else {
                        onward[times - 1]
                    }
                };
                std::array::from_fn(|times| onward[times] | apart & one_fewer(times))
            };
            self.of_key[key.index()] = Demand {
                crossings: [beyond, !beyond].map(after_crossing),
                earlier: behind[key.index()].without(key),
            };
        }
    }

    fn measure(&mut self, edges: &[(KeySet, u32)]) {
        self.beyond = [0; _];
        for (edge, (keys, _)) in edges.iter().enumerate() {
            keys.letters()
                .for_each(|key| self.beyond[key.index()] |= 1 << edge);
        }
        self.lengths.clear();
        for edges in edges.chunks(8) {
            let mut sums = [0; 256];
            for set in 1..256_usize {
                let lowest = edges
                    .get(set.trailing_zeros() as usize)
                    .map_or(0, |edge| edge.1);
                sums[set] = sums[set & (set - 1)] + lowest;
            }
            self.lengths.push(sums);
        }
    }

    #[inline]
    fn length(&self, edges: u64) -> u64 {
        let parts = self.lengths.iter().zip(edges.to_le_bytes());
        parts
            .map(|(sums, set)| u64::from(sums[usize::from(set)]))
            .sum()
    }

    #[inline]
    fn demand(&self, keys: KeySet) -> Demand {
        let mut all = Demand::default();
        for own in keys.letters().map(|key| &self.of_key[key.index()]) {
            let pairs = all
                .crossings
                .as_flattened_mut()
                .iter_mut()
                .zip(own.crossings.as_flattened());
            pairs.for_each(|(all, own)| *all |= own);
            all.earlier = all.earlier.union(own.earlier);
        }
        all
    }

    /// The bound from a `key`, or else the start, through the `missing` keys, and on from the last by
    /// its length in `to_goal`.
    #[inline]
    pub(super) fn at(&mut self, key: Option<Letter>, missing: KeySet, to_goal: &Row) -> u32 {
        let keys = key.map_or(missing, |key| missing.with(key));
        if self.last.0 != keys {
            self.last = (keys, self.demand(keys));
        }
        let (demand, mut side, mut length) = (
            &self.last.1,
            self.beyond[key.map_or(ROOT, Letter::index)],
            0,
        );
        for edges in demand
            .from(side)
            .into_iter()
            .take_while(|&edges| edges != 0)
        {
            (side, length) = (side ^ edges, length + self.length(edges));
        }
        let ending = |last: usize| {
            (length + self.length(side ^ self.beyond[last])).div_ceil(2) + u64::from(to_goal[last])
        };
        let least = missing
            .minus(demand.earlier)
            .letters()
            .map(Letter::index)
            .map(ending)
            .min();
        least.and_then(|least| least.try_into().ok()).unwrap_or(FAR)
    }
}

/// Each edge of Gromov's tree: the keys beyond it, and its length in half moves.
fn gromov_edges(between: &Table) -> Vec<(KeySet, u32)> {
    let mut between = *between;
    let is_reached = |point: &usize| between[ROOT][*point] < FAR;
    let mut order: Vec<_> = [ROOT]
        .into_iter()
        .chain((0..ROOT).filter(is_reached))
        .collect();
    // Floyd-Warshall. Where a letter has several keys, the triangle inequality may not hold yet.
    for &via in &order {
        let onward = between[via];
        for &from in &order {
            let to_via = between[from][via];
            for (known, onward) in between[from].iter_mut().zip(onward) {
                *known = (*known).min(to_via + onward);
            }
        }
    }
    // Prim's maximum spanning tree, by the half moves for which two ways run together. It takes
    // the points in an order in which a walk round the tree meets them.
    let (depth, mut shared) = (between[ROOT], [0; ROOT + 1]);
    for joined in 1..order.len() {
        let last = order[joined - 1];
        for &point in &order[joined..] {
            shared[point] = shared[point].max(depth[last] + depth[point] - between[last][point]);
        }
        let best = (joined..order.len()).max_by_key(|&index| shared[order[index]]);
        order.swap(joined, best.unwrap_or(joined));
    }
    // Beyond an edge lies a run of points that share more with each other than with the rest.
    let mut edges = Vec::new();
    for (first, &point) in order.iter().enumerate().skip(1) {
        let (mut keys, mut inner) = (KeySet::default(), 2 * depth[point]);
        for (index, &last) in order.iter().enumerate().skip(first) {
            keys = keys.with(Letter::from_index(last));
            let with_next = order.get(index + 1).map_or(0, |&next| shared[next]);
            let length = inner.saturating_sub(with_next.max(shared[point]));
            edges.extend((length > 0).then_some((keys, length)));
            inner = inner.min(with_next);
        }
    }
    edges
}
