//! The levels of an order, one after another, with duplicates made again.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::plan::{Candidate, Plan, REPEATS_IN_BAND};
use super::{Order, OrderError, Unmet, UnmetReason};
use crate::level::Level;

const MOST_REPEATS: u64 = 1000;

/// Starts on an order. The levels are made as they are asked for.
///
/// ```
/// use talchul::{Motion, Order};
///
/// let order = Order::new().with_motion(Motion::Tilt).with_decoys(1).with_moves(10..=12);
/// for (level, moves) in talchul::generate(&order.with_count(3))?.zip(10..) {
///     assert_eq!(talchul::solve(&level?).route().map(|route| route.len()), Some(moves));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If it is plain that no level can meet the order.
pub fn generate(order: &Order) -> Result<Batch, OrderError> {
    Ok(Batch {
        plan: Plan::new(order)?,
        made: 0,
        seen: order.excluded.iter().copied().collect(),
    })
}

/// The levels of an order. It ends early with an error if one of them cannot be made.
/// [`generate`] has an example.
///
/// Each level's [`meta`](Level::meta) has the `version` of talchul, the `seed`, its `number` in
/// the batch, its `moves`, `shortest_routes` and `slack`, its [`id`](Level::id) and a shortest `route`.
#[derive(Clone, Debug)]
pub struct Batch {
    pub plan: Plan,
    made: usize,
    /// The ids of the levels that are made or excluded.
    seen: FxHashSet<u64>,
}

/// How far the making of one level has got. [`Batch::next_watched`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Effort {
    /// The boards tried, as [`Order::with_effort`] counts them.
    pub boards: usize,
}

impl Batch {
    /// As [`Iterator::next`], and tells `watch` every few milliseconds how far it has got
    /// with this level. It may cancel, which ends the batch.
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    ///
    /// let mut batch = talchul::generate(&talchul::Order::new().with_decoys(1).with_moves(90..=99))?;
    /// let level = batch.next_watched(|so_far| if so_far.boards < 99 { Continue(()) } else { Break(()) });
    /// assert!(level.unwrap().is_err() && batch.next().is_none());
    /// # Ok::<(), talchul::OrderError>(())
    /// ```
    pub fn next_watched(
        &mut self,
        mut watch: impl FnMut(Effort) -> ControlFlow<()>,
    ) -> Option<Result<Level, Unmet>> {
        (self.made < self.plan.count).then(|| {
            let first = self.candidate(self.made, |boards| watch(Effort { boards }));
            self.accept(first, |boards| watch(Effort { boards }))
        })
    }

    /// For fronts: holds each level to a share of `bytes`, and returns how many can be made at once.
    #[doc(hidden)]
    pub fn limit_memory(&mut self, bytes: usize) -> usize {
        self.plan.limit_memory(bytes);
        (bytes / self.plan.memory()).max(1)
    }

    /// For fronts: the most key letters that a level has.
    #[doc(hidden)]
    #[must_use]
    pub fn key_count(&self) -> usize {
        self.plan.order.keys
    }

    /// For fronts: the first try at the level with this `index`, which any thread may make.
    #[doc(hidden)]
    pub fn candidate(
        &self,
        index: usize,
        watch: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Candidate, Unmet> {
        self.plan.make(index, 0, watch)
    }

    /// For fronts: the next level, which is the `first` that was made for its place unless that is a repeat.
    #[doc(hidden)]
    pub fn accept(
        &mut self,
        first: Result<Candidate, Unmet>,
        mut watch: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Level, Unmet> {
        let index = std::mem::replace(&mut self.made, self.plan.count);
        let (mut candidate, mut repeats, mut spent) = (first?, 0, 0);
        while !self.seen.insert(candidate.id) {
            repeats += 1;
            if spent > self.plan.effort / 5 {
                repeats = repeats.max(REPEATS_IN_BAND);
            }
            if repeats == MOST_REPEATS || spent > self.plan.effort {
                return Err(UnmetReason::Repeats.into());
            }
            let before = spent;
            candidate = self.plan.make(index, repeats, |tried| {
                spent = tried.saturating_add(before);
                watch(spent)
            })?;
        }
        self.made = index + 1;
        Ok(candidate.level)
    }
}

impl Iterator for Batch {
    type Item = Result<Level, Unmet>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_watched(|_| ControlFlow::Continue(()))
    }
}
