//! Budgets of memory and work, which let any search stop cleanly.
//!
//! Each search has a [`Meter`], and follows two rules. Every buffer that can become large grows
//! through the meter, which refuses to exceed the memory budget. Every long loop reports its work
//! to the meter, which regularly calls a *watcher* that may cancel the search. In both cases the
//! meter returns a [`Shortage`], and the search passes it up with `?`.
//!
//! The meter counts units of work and never reads a clock. One unit is roughly the cost of visiting
//! one cell or position, so a loop over cheaper items reports a fraction of their number.

use std::fmt;
use std::ops::ControlFlow;

/// The number of units of work between two calls of the watcher. One unit is about one cell or
/// position.
pub const WORK_PER_POLL: u64 = 1 << 15;

/// The reason why a search had to stop early. [`GaveUp`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shortage {
    /// The search would have exceeded its memory budget.
    Memory,
    /// The system refused memory that the budget allowed.
    SystemMemory,
    /// The watcher cancelled the search.
    Cancelled,
}

impl fmt::Display for Shortage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Memory => "the memory budget ran out",
            Self::SystemMemory => "the system refused more memory",
            Self::Cancelled => "the search was stopped",
        })
    }
}

impl std::error::Error for Shortage {}

/// The progress that a search has made. [`Solver::solve_watched`](crate::Solver::solve_watched) has
/// an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Progress {
    /// It is proven that no winning route has fewer moves than this.
    pub no_shorter_than: usize,
    /// A rough count of the cells and positions that the search has visited. Its scale differs
    /// between levels.
    pub work: u64,
    /// The bytes of memory that the search holds.
    pub memory: usize,
}

/// A search that ended with no answer. It says nothing about whether the level can be won.
///
/// ```
/// use talchul::{Shortage, Solver};
///
/// let outcome = Solver::new().with_max_memory(10).solve(&"a.@A>".parse()?);
/// let gave_up = outcome.into_result().unwrap_err();
/// assert_eq!(gave_up.shortage, Shortage::Memory);
/// assert!(gave_up.progress.no_shorter_than <= 6);
/// # Ok::<(), talchul::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct GaveUp {
    /// The reason why the search stopped.
    pub shortage: Shortage,
    /// The progress that the search had made when it stopped.
    pub progress: Progress,
}

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}; no route is shorter than {}",
            self.shortage, self.progress.no_shorter_than
        )
    }
}

impl std::error::Error for GaveUp {}

/// The result of a computation that stops early if its budget runs out.
pub type Metered<T> = Result<T, Shortage>;

/// A callback that receives the progress every few milliseconds. It cancels the search by returning
/// `ControlFlow::Break`.
pub type Watcher<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// Counts the memory and the work of one search, and enforces its budget.
pub struct Meter<'a> {
    max_memory: usize,
    progress: Progress,
    /// The total amount of work at which [`Meter::poll`] is called next.
    next_poll: u64,
    /// The total amount of work at which the running job of [`Meter::within`] is stopped.
    work_limit: u64,
    watcher: Option<Watcher<'a>>,
}

impl<'a> Meter<'a> {
    /// Creates a meter that allows `max_memory` bytes, and reports the progress to `watcher`.
    #[inline]
    pub fn new(max_memory: usize, watcher: Option<Watcher<'a>>) -> Self {
        let progress = Progress {
            // A level that needs a search cannot be won before its first move.
            no_shorter_than: 1,
            ..Progress::default()
        };
        Self {
            max_memory,
            progress,
            next_poll: WORK_PER_POLL,
            work_limit: u64::MAX,
            watcher,
        }
    }

    /// Creates a meter that has no memory budget and no watcher.
    pub fn unlimited() -> Self {
        Self::new(usize::MAX, None)
    }

    /// Returns the number of bytes that are currently counted against the budget.
    pub fn memory(&self) -> usize {
        self.progress.memory
    }

    /// Returns the number of bytes that are left in the budget.
    pub fn spare(&self) -> usize {
        self.max_memory - self.progress.memory
    }

    /// Combines the reason why the search stopped with the progress that it had made.
    pub(crate) fn gave_up(&self, shortage: Shortage) -> GaveUp {
        GaveUp {
            shortage,
            progress: self.progress,
        }
    }

    /// Records that the search has proven that no winning route has fewer than `moves` moves.
    #[inline]
    pub(crate) fn no_shorter_than(&mut self, moves: usize) {
        self.progress.no_shorter_than = self.progress.no_shorter_than.max(moves);
    }

    /// Counts `units` of work, and calls the watcher if enough work was done since its last call.
    ///
    /// One unit is about the cost of visiting one cell or position. A call such as `work(len / 8)`
    /// reports a loop over cheaper items, and its divisor is only a rough estimate.
    ///
    /// # Errors
    ///
    /// Returns [`Shortage::Cancelled`] if the search must stop.
    #[inline]
    pub fn work(&mut self, units: usize) -> Metered<()> {
        self.progress.work += units as u64;
        if self.progress.work < self.next_poll {
            Ok(())
        } else {
            self.poll()
        }
    }

    /// Checks the limit on work, and asks the watcher whether the search may continue.
    #[cold]
    fn poll(&mut self) -> Metered<()> {
        if self.progress.work >= self.work_limit {
            return Err(Shortage::Cancelled);
        }
        self.next_poll = self.work_limit.min(self.progress.work + WORK_PER_POLL);

        let Some(watcher) = &mut self.watcher else {
            return Ok(());
        };
        match watcher(self.progress) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Shortage::Cancelled),
        }
    }

    /// Runs `job`, but stops it and returns `Ok(None)` when it has done `units` of work.
    ///
    /// Calls can be nested. If the limit of an enclosing call is reached, this call returns
    /// [`Shortage::Cancelled`], so that the enclosing job stops too.
    pub(crate) fn within<T>(
        &mut self,
        units: u64,
        job: impl FnOnce(&mut Self) -> Metered<T>,
    ) -> Metered<Option<T>> {
        let outer_limit = self.work_limit;
        let own_limit = self.progress.work.saturating_add(units);
        self.work_limit = outer_limit.min(own_limit);
        self.next_poll = self.next_poll.min(own_limit);

        let result = job(self);
        self.work_limit = outer_limit;

        let reached_only_own_limit = (own_limit..outer_limit).contains(&self.progress.work);
        match result {
            Ok(value) => Ok(Some(value)),
            Err(Shortage::Cancelled) if reached_only_own_limit => Ok(None),
            Err(shortage) => Err(shortage),
        }
    }

    /// Counts `bytes` against the memory budget.
    ///
    /// # Errors
    ///
    /// Returns [`Shortage::Memory`], and counts nothing, if the bytes do not fit in the budget.
    #[inline]
    pub fn charge(&mut self, bytes: usize) -> Metered<()> {
        match self.progress.memory.checked_add(bytes) {
            Some(total) if total <= self.max_memory => {
                self.progress.memory = total;
                Ok(())
            }
            _ => Err(Shortage::Memory),
        }
    }

    /// Gives `bytes` back to the budget, after memory that was charged has been freed.
    pub fn refund(&mut self, bytes: usize) {
        self.progress.memory = self.progress.memory.saturating_sub(bytes);
    }

    /// Drops a buffer that grew through this meter, and refunds its memory.
    pub(crate) fn free<T>(&mut self, buffer: Vec<T>) {
        self.refund(buffer.capacity() * size_of::<T>());
        drop(buffer);
    }

    /// Makes room in `buffer` for at least `additional` more items. A buffer that has to grow grows
    /// by at least half of its length, so that repeated pushes take amortised constant time.
    ///
    /// # Errors
    ///
    /// Fails if the budget or the system does not allow the memory.
    #[inline]
    pub fn reserve<T>(&mut self, buffer: &mut Vec<T>, additional: usize) -> Metered<()> {
        const MIN_GROWTH: usize = 16;

        if buffer.capacity() - buffer.len() >= additional {
            return Ok(());
        }
        self.grow(buffer, additional.max(buffer.len() / 2).max(MIN_GROWTH))
    }

    /// Enlarges `buffer` so that it has room for exactly `additional` more items.
    #[cold]
    fn grow<T>(&mut self, buffer: &mut Vec<T>, additional: usize) -> Metered<()> {
        let added_capacity = buffer.len().saturating_add(additional) - buffer.capacity();
        self.charge(added_capacity.saturating_mul(size_of::<T>()))?;
        buffer
            .try_reserve_exact(additional)
            .map_err(|_| Shortage::SystemMemory)
    }

    /// Appends `item` to `buffer`.
    ///
    /// # Errors
    ///
    /// Fails if the buffer is full, and the budget or the system does not let it grow.
    #[inline]
    pub fn push<T>(&mut self, buffer: &mut Vec<T>, item: T) -> Metered<()> {
        self.reserve(buffer, 1)?;
        buffer.push(item);
        Ok(())
    }

    /// Appends copies of `value` until `buffer` has `len` items. A longer buffer is left as it is.
    #[inline]
    pub(crate) fn extend_to<T: Clone>(
        &mut self,
        buffer: &mut Vec<T>,
        len: usize,
        value: T,
    ) -> Metered<()> {
        const ITEMS_PER_POLL: usize = 1 << 20;

        self.reserve(buffer, len.saturating_sub(buffer.len()))?;
        // Writing a gigabyte takes a while, so the watcher is called between the chunks.
        while buffer.len() + ITEMS_PER_POLL < len {
            buffer.resize(buffer.len() + ITEMS_PER_POLL, value.clone());
            self.poll()?;
        }
        buffer.resize(len.max(buffer.len()), value);
        Ok(())
    }

    /// Replaces the contents of `buffer` with `len` copies of `value`.
    #[inline]
    pub(crate) fn fill<T: Clone>(
        &mut self,
        buffer: &mut Vec<T>,
        len: usize,
        value: T,
    ) -> Metered<()> {
        buffer.clear();
        self.extend_to(buffer, len, value)
    }

    /// Creates a buffer that holds `len` copies of `value`.
    ///
    /// # Errors
    ///
    /// Fails if the budget or the system does not allow the memory, or if the watcher cancels.
    pub fn filled<T: Clone>(&mut self, len: usize, value: T) -> Metered<Vec<T>> {
        let mut buffer = Vec::new();
        self.fill(&mut buffer, len, value)?;
        Ok(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_is_charged_up_to_the_budget_and_refunded() {
        let mut meter = Meter::new(1000, None);
        let buffer = meter.filled(250, 0_u32).unwrap();
        assert_eq!(meter.memory(), 1000);
        assert_eq!(meter.filled(1, 0_u8), Err(Shortage::Memory));
        meter.free(buffer);
        assert_eq!(meter.memory(), 0);
    }

    #[test]
    fn memory_that_the_system_refuses_is_a_shortage() {
        assert_eq!(
            Meter::unlimited().filled(usize::MAX / 4, 0_u8),
            Err(Shortage::SystemMemory)
        );
    }

    #[test]
    fn a_limit_on_work_stops_its_own_job_and_no_other() {
        let mut meter = Meter::unlimited();
        let outer = meter.within(100, |meter| {
            assert_eq!(meter.within(10, |meter| meter.work(9)), Ok(Some(())));
            assert_eq!(meter.within(10, |meter| meter.work(10)), Ok(None));
            meter.within(1000, |meter| meter.work(90))
        });
        assert_eq!(outer, Ok(None));
        assert_eq!(meter.work(1 << 20), Ok(()));

        // A watcher that cancels is not mistaken for the limit.
        let cancel = &mut |_| ControlFlow::Break(());
        let cancelled = Meter::new(0, Some(cancel)).within(1 << 30, |meter| meter.work(1 << 20));
        assert_eq!(cancelled, Err(Shortage::Cancelled));
    }

    #[test]
    fn the_watcher_sees_progress_and_can_cancel() {
        let mut seen = Vec::new();
        let mut watcher = |progress: Progress| {
            seen.push(progress.no_shorter_than);
            if seen.len() < 2 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let mut meter = Meter::new(0, Some(&mut watcher));
        meter.no_shorter_than(7);
        assert_eq!(meter.work(1), Ok(()));
        assert_eq!(meter.work(1 << 20), Ok(()));
        meter.no_shorter_than(3);
        assert_eq!(meter.work(1 << 20), Err(Shortage::Cancelled));
        assert_eq!(seen, [7, 7]);
    }
}
