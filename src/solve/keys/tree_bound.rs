//! A lower bound on a walk through some keys, which is exact on a tree whose doors are open.
//!
//! Such a walk covers the subtree that spans the keys twice, but for the way from its start to its
//! end. A map with loops is first made a tree, by Gromov's construction: two ways from the start are
//! taken to run together for as long as the distances suggest. That makes no distance longer.

use super::distances::{FAR, GOAL, Row};
use crate::level::{KeySet, Letter};

/// The tree's points are the letters, and in the goal's place the start.
pub(super) const ROOT: usize = GOAL;
pub(super) type Table = [Row; ROOT + 1];

#[derive(Debug, Default)]
pub(super) struct TreeBound {
    /// The points in an order in which a walk round the tree meets them.
    order: Vec<usize>,
    /// Between two points, along the tree.
    between: Table,
    /// For each letter, the other keys without which it cannot be reached.
    behind: [KeySet; ROOT + 1],
    /// The last one asked for, which all the successors of a state share.
    trip: RoundTrip,
}

#[derive(Clone, Copy, Debug, Default)]
struct RoundTrip {
    /// A bit for each of its points.
    points: u32,
    length: u64,
    /// The keys that cannot be the last to be fetched, since another lies behind them.
    early: KeySet,
}

impl TreeBound {
    /// `between` is symmetric, and no walk from one point to another is shorter.
    pub(super) fn load(&mut self, mut between: Table, behind: &[KeySet; ROOT + 1]) {
        self.trip = RoundTrip::default();
        for letter in (0..ROOT).map(Letter::from_index) {
            self.behind[letter.index()] = behind[letter.index()].without(letter);
        }
        let is_reached = |point: &usize| between[ROOT][*point] < FAR;
        self.order.clear();
        self.order.extend([ROOT].into_iter().chain((0..ROOT).filter(is_reached)));
        let order = &mut self.order[..];
        // Floyd-Warshall. Where a letter has several keys, the triangle inequality may not hold yet.
        for &via in &*order {
            let onward = between[via];
            for &from in &*order {
                let to_via = between[from][via];
                for (known, onward) in between[from].iter_mut().zip(onward) {
                    *known = (*known).min(to_via + onward);
                }
            }
        }
        // Prim's maximum spanning tree, by twice the length for which two ways run together.
        let (depth, mut shared) = (between[ROOT], [0; ROOT + 1]);
        for joined in 1..order.len() {
            let last = order[joined - 1];
            for &point in &order[joined..] {
                shared[point] =
                    shared[point].max(depth[last] + depth[point] - between[last][point]);
            }
            let best = (joined..order.len()).max_by_key(|&index| shared[order[index]]);
            order.swap(joined, best.unwrap_or(joined));
        }
        for (index, &from) in order.iter().enumerate() {
            let mut least = u32::MAX;
            self.between[from][from] = 0;
            for &to in &order[index + 1..] {
                least = least.min(shared[to]);
                let along = depth[from] + depth[to] - least;
                (self.between[from][to], self.between[to][from]) = (along, along);
            }
        }
    }

    /// The bound from point `from` through the `missing` keys, and on from the last by its length in `to_goal`.
    #[inline]
    pub(super) fn at(&mut self, from: usize, missing: KeySet, to_goal: &Row) -> u32 {
        let points = missing.to_bits() | 1 << from;
        if self.trip.points != points {
            self.trip = self.round_trip(points);
        }
        let ending = |end: usize| {
            self.trip.length + u64::from(to_goal[end]) - u64::from(self.between[from][end])
        };
        let least = missing.minus(self.trip.early).letters().map(Letter::index).map(ending).min();
        least.and_then(|least| least.try_into().ok()).unwrap_or(FAR)
    }

    fn round_trip(&self, points: u32) -> RoundTrip {
        let (mut inside, mut len) = ([0; 32], 0);
        for &point in &self.order {
            inside[len % 32] = point;
            len += (points >> point & 1) as usize;
        }
        let mut trip = RoundTrip { points, ..RoundTrip::default() };
        let mut last = inside[len.saturating_sub(1)];
        for &point in &inside[..len] {
            trip.length += u64::from(self.between[std::mem::replace(&mut last, point)][point]);
            trip.early = trip.early.union(self.behind[point]);
        }
        trip
    }
}
