//! The iterator over the levels of an [`Order`], which is the user's description of those levels.
//!
//! Each level is first made on its own, as a [`Candidate`], and frontends do this on several
//! threads. The candidates are then accepted strictly by their index. A candidate that repeats an
//! earlier level is replaced at that point, so the batch is the same on any number of threads.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::plan::{Candidate, Plan, REPEATS_IN_BAND};
use super::{Order, OrderError, Unmet, UnmetReason};
use crate::level::Level;

/// The generator gives up on a level when this many of its candidates have been repeats.
const MAX_REPEATS: u64 = 1000;

/// Returns an iterator over the levels that `order` describes. Each level is made only when the
/// iterator is asked for it.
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
/// Fails if it is clear that no level can meet the order.
pub fn generate(order: &Order) -> Result<Batch, OrderError> {
    Ok(Batch {
        plan: Plan::new(order)?,
        next_index: 0,
        taken_ids: order.excluded.iter().copied().collect(),
    })
}

/// An iterator over the levels of an order. It ends early with an error if a level cannot be made.
/// [`generate`] has an example.
///
/// The [`meta`](Level::meta) of each level has the `version` of talchul, the `seed`, the level's
/// `number` in the batch, its `moves`, `shortest_routes` and `slack`, its [`id`](Level::id) and a
/// shortest `route`.
#[derive(Clone, Debug)]
pub struct Batch {
    /// The order with its defaults filled in, from which any one level can be made.
    plan: Plan,
    /// The index of the next level. It equals the plan's count once the batch has ended.
    next_index: usize,
    /// The ids of the levels that have been made or are excluded.
    taken_ids: FxHashSet<u64>,
}

/// The work that has been spent on one level so far. [`Batch::next_watched`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Effort {
    /// The number of boards tried, counted in the same way as for [`Order::with_effort`].
    pub boards: usize,
}

impl Batch {
    /// Works like [`Iterator::next`], and reports its effort on this level to `watch` every few
    /// milliseconds. If `watch` returns `Break`, the level is an error and the batch ends.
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
        if self.next_index >= self.plan.count() {
            return None;
        }
        let mut watch = |boards| watch(Effort { boards });
        let first = self.plan.first_candidate(self.next_index, &mut watch);
        Some(self.accept(first, &mut watch))
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Batch {
    /// Returns the plan, from which any thread can make the first candidate for any level.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Limits the memory for making one level to `bytes`. Returns how many levels can be made at
    /// the same time within those bytes, which is at least 1.
    pub fn limit_memory(&mut self, bytes: usize) -> usize {
        self.plan.limit_memory(bytes);
        (bytes / self.plan.working_memory()).max(1)
    }

    /// Returns the largest number of key letters that a level of this batch can have.
    pub fn key_count(&self) -> usize {
        self.plan.order.keys
    }

    /// Returns the next level, given the `first` candidate that was made for it.
    ///
    /// If that candidate repeats an earlier level, this makes others until one is new. Meanwhile
    /// it reports the number of boards tried to `watch`.
    ///
    /// # Errors
    ///
    /// Fails if `first` is an error, or if no new level is found. That ends the batch.
    pub fn accept(
        &mut self,
        first: Result<Candidate, Unmet>,
        mut watch: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Level, Unmet> {
        let level = first.and_then(|first| self.replace_until_new(first, &mut watch));
        self.next_index = match level {
            Ok(_) => self.next_index + 1,
            Err(_) => self.plan.count(),
        };
        level
    }

    fn replace_until_new(
        &mut self,
        mut candidate: Candidate,
        watch: &mut dyn FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Level, Unmet> {
        let mut repeats = 0;
        let mut boards_tried = 0;
        while !self.taken_ids.insert(candidate.id) {
            repeats += 1;
            // Each level aims for its own part of the range of moves. After `REPEATS_IN_BAND`
            // repeats it may use the whole range. It may also do so once the repeats have taken a
            // fifth of the effort.
            if boards_tried > self.plan.effort / 5 {
                repeats = repeats.max(REPEATS_IN_BAND);
            }
            if repeats == MAX_REPEATS || boards_tried > self.plan.effort {
                return Err(Unmet::new(UnmetReason::Repeats));
            }

            let tried_before = boards_tried;
            candidate = self
                .plan
                .make(self.next_index, repeats, &mut |boards: usize| {
                    boards_tried = boards.saturating_add(tried_before);
                    watch(boards_tried)
                })?;
        }
        Ok(candidate.level)
    }
}

impl Iterator for Batch {
    type Item = Result<Level, Unmet>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_watched(|_| ControlFlow::Continue(()))
    }
}
