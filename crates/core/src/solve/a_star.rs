//! The data structures of an A* search: its visited set, its open set and its parent pointers.
//!
//! The caller drives the search. It takes a state with [`AStar::pop`], and passes each successor to
//! [`AStar::relax`] together with a heuristic. The *bound* of a state is the number of moves to it
//! plus the heuristic. States are popped in order of their bounds. The heuristic never
//! overestimates, so no winning route that is still to be found is shorter than the bound of the
//! popped state.
//!
//! Bounds are small integers that never decrease during the search. So the open set is a bucket
//! queue, with one linked list for each bound. The newest state in a bucket is popped first,
//! because it is likely to be the nearest to the goal. When a shorter path to a state is found, the
//! state gets a second entry, and `pop` later skips the old one.

use crate::base::budget::{Meter, Metered};
use crate::base::interner::Interner;
use crate::base::narrow;

/// Marks an empty bucket, or the end of a bucket's list.
const NO_ENTRY: u32 = u32::MAX;
/// The id of the starting state, which is the first one that is passed to [`AStar::relax`].
const START: u32 = 0;

/// The shortest known path to a state.
#[derive(Clone, Copy, Debug)]
struct BestPath<Step> {
    moves: u32,
    /// The id of the previous state on the path.
    parent: u32,
    /// The step that leads from `parent` to this state.
    step: Step,
    /// Whether the state still has to be expanded.
    is_open: bool,
}

/// An element of a bucket's linked list.
#[derive(Clone, Copy, Debug)]
struct BucketEntry {
    /// The id of a state.
    id: u32,
    /// The index of the next older entry in the same bucket, or [`NO_ENTRY`].
    older: u32,
}

/// A state that the caller should expand next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Popped<Step> {
    pub(super) id: u32,
    /// The number of moves to the state. It is the minimum if the heuristic is consistent.
    pub(super) moves: u32,
    /// A lower bound on the length of every winning route that has not been found yet.
    pub(super) bound: u32,
    /// The step that led to the state.
    pub(super) step: Step,
}

/// An A* search whose states are records of `u32` words. A `Step` describes how one state leads to
/// another, and may stand for several moves.
#[derive(Debug)]
pub(super) struct AStar<Step> {
    records: Interner,
    /// The best path to each state, indexed by its id.
    paths: Vec<BestPath<Step>>,
    /// For each bound from `first_bound` upwards, the index in `entries` of its newest entry.
    buckets: Vec<u32>,
    entries: Vec<BucketEntry>,
    /// The bound that bucket 0 stands for.
    first_bound: u32,
    /// All buckets before this index are empty.
    current_bucket: usize,
}

// Deriving `Default` would needlessly require `Step: Default`.
impl<Step> Default for AStar<Step> {
    fn default() -> Self {
        Self {
            records: Interner::default(),
            paths: Vec::new(),
            buckets: Vec::new(),
            entries: Vec::new(),
            first_bound: 0,
            current_bucket: 0,
        }
    }
}

impl<Step: Copy> AStar<Step> {
    /// Prepares for a new search, whose records have `record_len` words.
    pub(super) fn reset(&mut self, record_len: usize) {
        self.records.reset(record_len);
        self.paths.clear();
        self.buckets.clear();
        self.entries.clear();
        self.current_bucket = 0;
    }

    /// Returns the number of states that the search has seen.
    pub(super) fn len(&self) -> usize {
        self.paths.len()
    }

    /// Returns the record of the state `id`.
    #[inline]
    pub(super) fn record(&self, id: u32) -> &[u32] {
        self.records.get(id)
    }

    /// Offers a path of `moves` moves to the state `record`, which ends by taking `step` from the
    /// state `parent`. The path is ignored unless it is shorter than the best known one.
    ///
    /// `heuristic` must never overestimate the number of moves from `record` to a win. It may
    /// return `None` if no win is possible from there.
    #[inline]
    pub(super) fn relax(
        &mut self,
        record: &[u32],
        (parent, step): (u32, Step),
        moves: u32,
        heuristic: impl FnOnce() -> Option<u32>,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let path = BestPath {
            moves,
            parent,
            step,
            is_open: true,
        };
        let (id, is_new) = self.records.intern(record, meter)?;
        if is_new {
            meter.push(&mut self.paths, path)?;
        } else if moves < self.paths[id as usize].moves {
            self.paths[id as usize] = path;
        } else {
            return Ok(());
        }

        let Some(moves_to_win) = heuristic() else {
            return Ok(());
        };
        self.enqueue(id, moves.saturating_add(moves_to_win), meter)
    }

    /// Adds the state `id` to the bucket of its `bound`.
    #[inline(always)]
    fn enqueue(&mut self, id: u32, bound: u32, meter: &mut Meter<'_>) -> Metered<()> {
        if self.entries.is_empty() {
            self.first_bound = bound;
        }
        // The bound of a parent also holds for its children, so no state goes into an earlier
        // bucket.
        let bucket = (bound.saturating_sub(self.first_bound) as usize).max(self.current_bucket);
        if bucket >= self.buckets.len() {
            meter.extend_to(&mut self.buckets, bucket + 1, NO_ENTRY)?;
        }

        let older = std::mem::replace(&mut self.buckets[bucket], narrow(self.entries.len()));
        meter.push(&mut self.entries, BucketEntry { id, older })
    }

    /// Removes and returns an open state with the lowest bound, or `None` if no state is open.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<Popped<Step>> {
        loop {
            let empty_buckets = self.buckets[self.current_bucket..]
                .iter()
                .position(|&newest| newest != NO_ENTRY)?;
            self.current_bucket += empty_buckets;

            let entry = self.entries[self.buckets[self.current_bucket] as usize];
            self.buckets[self.current_bucket] = entry.older;

            let path = &mut self.paths[entry.id as usize];
            if path.is_open {
                path.is_open = false;
                return Some(Popped {
                    id: entry.id,
                    moves: path.moves,
                    bound: self.first_bound + narrow(self.current_bucket),
                    step: path.step,
                });
            }
        }
    }

    /// Iterates over the steps of the best path to the state `id`, from the last step to the first.
    pub(super) fn steps_back(&self, mut id: u32) -> impl Iterator<Item = Step> {
        std::iter::from_fn(move || {
            if id == START {
                return None;
            }
            let path = self.paths[id as usize];
            id = path.parent;
            Some(path.step)
        })
    }
}
