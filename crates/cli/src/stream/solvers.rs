//! The threads' solvers, which share one memory budget.
//!
//! Each thread searches within an equal share of the memory. If a search outgrows its share, its
//! thread waits until the other threads pause, drops all the solvers, and searches again with the
//! whole budget. So the number of threads never changes an outcome.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};

use talchul_core::base::budget::Shortage;
use talchul_core::solve::Solver;

use crate::budget::BudgetFlags;
use crate::host::lock;

/// The place for one thread's solver. It is locked while that thread answers a batch, and it is
/// empty before the first search and after its memory has been taken back.
type Slot = Mutex<Option<Solver>>;

thread_local! {
    /// The index of this thread's slot, once it has one. A process has only one stream.
    static SLOT_INDEX: Cell<Option<usize>> = const { Cell::new(None) };
}

/// The solvers of all threads.
pub(super) struct Solvers<'a> {
    budget: BudgetFlags,
    new_solver: &'a (dyn Fn() -> Solver + Sync),
    /// The slot that is used while there is only one thread.
    only_slot: Slot,
    /// One slot for each thread, once there are several threads.
    shared_slots: OnceLock<Vec<Slot>>,
    /// The number of threads that have been given the index of a slot.
    slots_given: AtomicUsize,
    /// A thread that wants all the memory holds this lock. Other threads must take this lock before
    /// they lock their own slots, so they cannot keep that thread waiting forever.
    gate: Mutex<()>,
}

impl<'a> Solvers<'a> {
    pub(super) fn new(budget: BudgetFlags, new_solver: &'a (dyn Fn() -> Solver + Sync)) -> Self {
        Self {
            budget,
            new_solver,
            only_slot: Slot::default(),
            shared_slots: OnceLock::new(),
            slots_given: AtomicUsize::new(0),
            gate: Mutex::default(),
        }
    }

    /// Divides the memory among this many threads. Call it before the second thread starts.
    pub(super) fn share_among(&self, threads: usize) {
        self.shared_slots
            .get_or_init(|| (0..threads).map(|_| Slot::default()).collect());
        *lock(&self.only_slot) = None;
    }

    /// Returns a solver for one batch, which first tries each search in this thread's share.
    pub(super) fn borrow_share(&self) -> BorrowedSolver<'_> {
        BorrowedSolver {
            solvers: self,
            locked_slot: None,
            large_input_bytes: None,
        }
    }

    /// Returns a solver for a batch that itself holds `input_bytes`. Each of its searches runs
    /// alone, with all the memory that the input leaves.
    pub(super) fn borrow_all(&self, input_bytes: usize) -> BorrowedSolver<'_> {
        BorrowedSolver {
            large_input_bytes: Some(input_bytes),
            ..self.borrow_share()
        }
    }

    fn slots(&self) -> &[Slot] {
        match self.shared_slots.get() {
            Some(slots) => slots,
            None => std::slice::from_ref(&self.only_slot),
        }
    }

    fn lock_own_slot(&self) -> MutexGuard<'_, Option<Solver>> {
        let index = SLOT_INDEX
            .get()
            .unwrap_or_else(|| self.slots_given.fetch_add(1, Relaxed));
        SLOT_INDEX.set(Some(index));

        let _gate = lock(&self.gate);
        lock(&self.slots()[index])
    }

    fn solver_with(&self, max_memory: usize) -> Solver {
        (self.new_solver)().with_max_memory(max_memory)
    }
}

/// One thread's access to the [`Solvers`] while it answers one batch.
pub(super) struct BorrowedSolver<'a> {
    solvers: &'a Solvers<'a>,
    /// The thread's own slot, which stays locked from one search to the next.
    locked_slot: Option<MutexGuard<'a, Option<Solver>>>,
    /// The memory that the batch holds, if it is so large that the batch is answered alone.
    large_input_bytes: Option<usize>,
}

impl BorrowedSolver<'_> {
    pub(super) fn budget(&self) -> BudgetFlags {
        self.solvers.budget
    }

    /// Runs `search`, and runs it again with all the memory if the thread's share was too small.
    /// `shortage_of` returns the resource that ran out during a search, if any, given the search's
    /// result.
    pub(super) fn search<T>(
        &mut self,
        mut search: impl FnMut(&mut Solver) -> T,
        shortage_of: impl Fn(&T) -> Option<Shortage>,
    ) -> T {
        let solvers = self.solvers;
        let threads = solvers.slots().len();

        if self.large_input_bytes.is_none() {
            let slot = self
                .locked_slot
                .get_or_insert_with(|| solvers.lock_own_slot());
            let share = solvers.budget.max_memory() / threads;
            let result = search(slot.get_or_insert_with(|| solvers.solver_with(share)));

            let had_enough_memory =
                matches!(shortage_of(&result), None | Some(Shortage::Cancelled));
            // A single thread's share is already all the memory, so a retry would not help.
            if had_enough_memory || threads == 1 {
                return result;
            }
            **slot = None;
        }

        self.release();
        let _gate = lock(&solvers.gate);
        for slot in solvers.slots() {
            *lock(slot) = None;
        }
        let memory = solvers
            .budget
            .memory_left_beside(self.large_input_bytes.unwrap_or(0));
        search(&mut solvers.solver_with(memory))
    }

    /// Unlocks the thread's slot until its next search, so that another thread can take the memory.
    pub(super) fn release(&mut self) {
        self.locked_slot = None;
    }
}
