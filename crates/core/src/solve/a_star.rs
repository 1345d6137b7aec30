//! The open and closed sets of an A* search over records. The caller expands each record and brings
//! the heuristic.

use crate::base::budget::{Meter, Metered};
use crate::base::interner::Interner;
use crate::base::narrow;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Node<Step> {
    moves: u32,
    parent: u32,
    step: Step,
    is_open: bool,
}

/// A record that is to be expanded.
#[derive(Clone, Copy, Debug)]
pub(super) struct Popped<Step> {
    pub(super) id: u32,
    /// The moves to it, which are the fewest if the estimates are consistent.
    pub(super) moves: u32,
    /// No winning route is shorter.
    pub(super) bound: u32,
    /// The step that led to it.
    pub(super) step: Step,
}

/// `Step` says how one record leads to another. Record 0 is the start.
#[derive(Debug)]
pub(super) struct AStar<Step> {
    records: Interner,
    nodes: Vec<Node<Step>>,
    /// The open set is a bucket queue: for each bound from `first_bound` on, the last of its `entries`.
    /// So the newest record of a bound comes first, which is likely to be the deepest.
    buckets: Vec<u32>,
    /// A record's number, and the entry before it in its bucket.
    entries: Vec<(u32, u32)>,
    first_bound: u32,
    /// The buckets before this one are empty.
    lowest: usize,
}

impl<Step> Default for AStar<Step> {
    fn default() -> Self {
        let (records, nodes, buckets, entries) = Default::default();
        Self {
            records,
            nodes,
            buckets,
            entries,
            first_bound: 0,
            lowest: 0,
        }
    }
}

impl<Step: Copy> AStar<Step> {
    pub(super) fn reset(&mut self, record_len: usize) {
        self.records.reset(record_len);
        self.nodes.clear();
        self.buckets.clear();
        self.entries.clear();
        self.lowest = 0;
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(super) fn record(&self, id: u32) -> &[u32] {
        self.records.get(id)
    }

    /// Notes that `record` is `moves` from the start by way of `parent` and `step`, unless a way
    /// as short is known. `estimate` must never overestimate the moves from there to a win, and
    /// is `None` if there is none.
    #[inline]
    pub(super) fn relax(
        &mut self,
        record: &[u32],
        (parent, step): (u32, Step),
        moves: u32,
        estimate: impl FnOnce() -> Option<u32>,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let node = Node {
            moves,
            parent,
            step,
            is_open: true,
        };
        let (id, is_new) = self.records.intern(record, meter)?;
        if is_new {
            meter.push(&mut self.nodes, node)?;
        } else if moves < self.nodes[id as usize].moves {
            self.nodes[id as usize] = node;
        } else {
            return Ok(());
        }
        let Some(bound) = estimate().map(|estimate| moves.saturating_add(estimate)) else {
            return Ok(());
        };
        if self.entries.is_empty() {
            self.first_bound = bound;
        }
        // The parent's bound holds for its child too.
        let bucket = (bound.saturating_sub(self.first_bound) as usize).max(self.lowest);
        if bucket >= self.buckets.len() {
            meter.extend_to(&mut self.buckets, bucket + 1, NONE)?;
        }
        let before = std::mem::replace(&mut self.buckets[bucket], narrow(self.entries.len()));
        meter.push(&mut self.entries, (id, before))
    }

    /// Takes the open record with the lowest bound.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<Popped<Step>> {
        loop {
            self.lowest += self.buckets[self.lowest..]
                .iter()
                .position(|&last| last != NONE)?;
            let id;
            (id, self.buckets[self.lowest]) = self.entries[self.buckets[self.lowest] as usize];
            let (node, bound) = (
                &mut self.nodes[id as usize],
                self.first_bound + narrow(self.lowest),
            );
            if std::mem::take(&mut node.is_open) {
                return Some(Popped {
                    id,
                    moves: node.moves,
                    bound,
                    step: node.step,
                });
            }
        }
    }

    /// The steps from the start to record `id`, last first.
    pub(super) fn steps_back(&self, mut id: u32) -> impl Iterator<Item = Step> {
        std::iter::from_fn(move || {
            let node = (id != 0).then(|| self.nodes[id as usize])?;
            id = node.parent;
            Some(node.step)
        })
    }
}
