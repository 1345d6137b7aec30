//! The open and closed sets of an A* search over records. The caller expands each record and brings
//! the heuristic.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::budget::{Meter, Metered, Shortage};
use crate::base::interner::Interner;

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
    /// The lowest bound first, and of those the newest record, which is likely to be the deepest.
    open: BinaryHeap<Reverse<u64>>,
}

impl<Step> Default for AStar<Step> {
    fn default() -> Self {
        Self { records: Interner::default(), nodes: Vec::new(), open: BinaryHeap::new() }
    }
}

impl<Step: Copy> AStar<Step> {
    pub(super) fn reset(&mut self, record_len: usize) {
        self.records.reset(record_len);
        self.nodes.clear();
        self.open.clear();
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(super) fn record(&self, id: u32) -> &[u32] {
        self.records.get(id)
    }

    /// Notes that `record` is `moves` from the start by way of `parent` and `step`, unless a way
    /// as short is known. `estimate` must never overestimate the moves from there to a win.
    #[inline]
    pub(super) fn relax(
        &mut self,
        record: &[u32],
        (parent, step): (u32, Step),
        moves: u32,
        estimate: impl FnOnce() -> u32,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let node = Node { moves, parent, step, is_open: true };
        let (id, is_new) = self.records.intern(record, meter)?;
        if is_new {
            meter.push(&mut self.nodes, node)?;
        } else if moves < self.nodes[id as usize].moves {
            self.nodes[id as usize] = node;
        } else {
            return Ok(());
        }
        if self.open.len() == self.open.capacity() {
            let more = (self.open.len() / 2).max(64);
            meter.charge(more * size_of::<u64>())?;
            self.open.try_reserve_exact(more).map_err(|_| Shortage::SystemMemory)?;
        }
        let bound = moves.saturating_add(estimate());
        self.open.push(Reverse(u64::from(bound) << 32 | u64::from(!id)));
        Ok(())
    }

    /// Takes the open record with the lowest bound.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<Popped<Step>> {
        loop {
            let Reverse(entry) = self.open.pop()?;
            let (bound, id) = ((entry >> 32) as u32, !((entry & 0xFFFF_FFFF) as u32));
            let node = &mut self.nodes[id as usize];
            if std::mem::take(&mut node.is_open) {
                return Some(Popped { id, moves: node.moves, bound, step: node.step });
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
