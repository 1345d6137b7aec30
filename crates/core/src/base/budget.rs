//! The budget of a search. Every buffer that can grow large grows through a [`Meter`], and
//! every long loop reports its work to it, so that a search can always stop cleanly.

use std::fmt;
use std::ops::ControlFlow;

/// Units of work, each about one cell or position, between two calls of the watcher.
pub const WORK_PER_POLL: u64 = 1 << 15;

/// What a search ran short of. [`GaveUp`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shortage {
    /// It would have passed its memory budget.
    Memory,
    /// The system refused memory that the budget allowed.
    SystemMemory,
    /// Its watcher told it to stop.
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

/// How far a search has got. [`Solver::solve_watched`](crate::Solver::solve_watched) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Progress {
    /// It is proven that no winning route has fewer moves than this.
    pub no_shorter_than: usize,
    /// A rough count of the cells and positions looked at. Its scale differs between levels.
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
    /// Why it stopped.
    pub shortage: Shortage,
    /// How far it had got.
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

/// The result of work that a budget can cut short.
pub type Metered<T> = Result<T, Shortage>;

/// Is told of progress every few milliseconds, and may cancel.
pub type Watcher<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// Counts one search's memory and work.
pub struct Meter<'a> {
    max_memory: usize,
    progress: Progress,
    next_poll: u64,
    /// Where the job of [`Meter::within`] is stopped.
    most_work: u64,
    watcher: Option<Watcher<'a>>,
}

impl<'a> Meter<'a> {
    #[inline]
    pub fn new(max_memory: usize, watcher: Option<Watcher<'a>>) -> Self {
        // No level is won before its first move.
        let progress = Progress {
            no_shorter_than: 1,
            ..Progress::default()
        };
        Self {
            max_memory,
            progress,
            next_poll: WORK_PER_POLL,
            most_work: u64::MAX,
            watcher,
        }
    }

    pub fn unlimited() -> Self {
        Self::new(usize::MAX, None)
    }

    pub fn memory(&self) -> usize {
        self.progress.memory
    }

    /// The bytes that may still be charged.
    pub fn spare(&self) -> usize {
        self.max_memory - self.progress.memory
    }

    pub(crate) fn gave_up(&self, shortage: Shortage) -> GaveUp {
        GaveUp {
            shortage,
            progress: self.progress,
        }
    }

    /// Records a proof that no winning route has fewer than `moves` moves.
    #[inline]
    pub(crate) fn no_shorter_than(&mut self, moves: usize) {
        self.progress.no_shorter_than = self.progress.no_shorter_than.max(moves);
    }

    #[inline]
    pub fn work(&mut self, units: usize) -> Metered<()> {
        self.progress.work += units as u64;
        if self.progress.work < self.next_poll {
            Ok(())
        } else {
            self.poll()
        }
    }

    #[cold]
    fn poll(&mut self) -> Metered<()> {
        if self.progress.work >= self.most_work {
            return Err(Shortage::Cancelled);
        }
        self.next_poll = self.most_work.min(self.progress.work + WORK_PER_POLL);
        match self.watcher.as_mut().map(|watcher| watcher(self.progress)) {
            Some(ControlFlow::Break(())) => Err(Shortage::Cancelled),
            _ => Ok(()),
        }
    }

    /// Runs `job`, or stops it and gives `None` once it has done so many `units` of work.
    pub(crate) fn within<T>(
        &mut self,
        units: u64,
        job: impl FnOnce(&mut Self) -> Metered<T>,
    ) -> Metered<Option<T>> {
        let (outer, own) = (self.most_work, self.progress.work.saturating_add(units));
        (self.most_work, self.next_poll) = (outer.min(own), self.next_poll.min(own));
        let result = job(self);
        self.most_work = outer;
        match result {
            Err(Shortage::Cancelled) if (own..outer).contains(&self.progress.work) => Ok(None),
            result => result.map(Some),
        }
    }

    /// Counts `bytes` against the budget.
    #[inline]
    pub fn charge(&mut self, bytes: usize) -> Metered<()> {
        let total = self.progress.memory.checked_add(bytes);
        self.progress.memory = total
            .filter(|&t| t <= self.max_memory)
            .ok_or(Shortage::Memory)?;
        Ok(())
    }

    /// Returns `bytes`, charged before and now freed, to the budget.
    pub fn refund(&mut self, bytes: usize) {
        self.progress.memory = self.progress.memory.saturating_sub(bytes);
    }

    /// Drops a buffer that grew through this meter.
    pub(crate) fn free<T>(&mut self, buffer: Vec<T>) {
        self.refund(buffer.capacity() * size_of::<T>());
        drop(buffer);
    }

    /// Makes room for `more` items, and for half as many again as there are if it has to grow.
    #[inline]
    pub fn reserve<T>(&mut self, buffer: &mut Vec<T>, more: usize) -> Metered<()> {
        if buffer.capacity() - buffer.len() >= more {
            return Ok(());
        }
        self.grow(buffer, more.max(buffer.len() / 2).max(16))
    }

    #[cold]
    fn grow<T>(&mut self, buffer: &mut Vec<T>, more: usize) -> Metered<()> {
        let added = buffer.len().saturating_add(more) - buffer.capacity();
        self.charge(added.saturating_mul(size_of::<T>()))?;
        buffer
            .try_reserve_exact(more)
            .map_err(|_| Shortage::SystemMemory)
    }

    #[inline]
    pub fn push<T>(&mut self, buffer: &mut Vec<T>, item: T) -> Metered<()> {
        self.reserve(buffer, 1)?;
        buffer.push(item);
        Ok(())
    }

    /// Lengthens `buffer` to `len` if it is shorter, in steps, as a gigabyte takes a while to touch.
    #[inline]
    pub(crate) fn extend_to<T: Clone>(
        &mut self,
        buffer: &mut Vec<T>,
        len: usize,
        value: T,
    ) -> Metered<()> {
        const STEP: usize = 1 << 20;
        self.reserve(buffer, len.saturating_sub(buffer.len()))?;
        while buffer.len() + STEP < len {
            buffer.resize(buffer.len() + STEP, value.clone());
            self.poll()?;
        }
        buffer.resize(len.max(buffer.len()), value);
        Ok(())
    }

    /// Makes `buffer` hold just `len` copies of `value`.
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

    /// A new buffer of `len` copies of `value`.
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
    fn a_share_of_work_stops_its_own_job_and_no_other() {
        let mut meter = Meter::unlimited();
        let outer = meter.within(100, |meter| {
            assert_eq!(meter.within(10, |meter| meter.work(9)), Ok(Some(())));
            assert_eq!(meter.within(10, |meter| meter.work(10)), Ok(None));
            meter.within(1000, |meter| meter.work(90))
        });
        assert_eq!((outer, meter.work(1 << 20)), (Ok(None), Ok(())));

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
