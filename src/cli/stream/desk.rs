//! One memory budget, shared by threads so that they never change an outcome.
//!
//! Each thread searches within an equal share. A search that outgrows its share waits for the
//! others to pause, empties their solvers, and starts again with the whole.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, OnceLock};

use super::outlet::{Outlet, Output};
use crate::base::budget::Watcher;
use crate::cli::budget::{Budget, Watch};
use crate::cli::host::{interrupt, lock};
use crate::cli::input::Loaded;
use crate::report::style::BOLD;
use crate::report::text::safe;
use crate::{Level, Outcome, Progress, Shortage, Solver};

pub(super) struct Solvers<'a> {
    budget: Budget,
    new_solver: &'a (dyn Fn() -> Solver + Sync),
    /// A solver for each thread, locked while it works. There are none while there is one thread.
    seats: OnceLock<Vec<Mutex<Option<Solver>>>>,
    /// Held by a thread that wants all the seats, so that no other takes its own again first.
    gate: Mutex<()>,
    lone: Mutex<Option<Solver>>,
}

impl<'a> Solvers<'a> {
    pub(super) fn new(budget: Budget, new_solver: &'a (dyn Fn() -> Solver + Sync)) -> Self {
        Self {
            budget,
            new_solver,
            seats: OnceLock::new(),
            gate: Mutex::default(),
            lone: Mutex::default(),
        }
    }

    pub(super) fn share_among(&self, threads: usize) {
        self.seats.get_or_init(|| (0..threads).map(|_| Mutex::default()).collect());
        *lock(&self.lone) = None;
    }

    fn seats(&self) -> &[Mutex<Option<Solver>>] {
        self.seats.get().map_or(std::slice::from_ref(&self.lone), Vec::as_slice)
    }
}

/// Where a thread answers one batch.
pub(in crate::cli) struct Desk<'a> {
    solvers: &'a Solvers<'a>,
    seat: usize,
    solver: Option<MutexGuard<'a, Option<Solver>>>,
    outlet: &'a Outlet,
    turn: u64,
    /// The memory that the batch keeps, if it is so much that the batch must be answered alone.
    large: Option<usize>,
    pub(in crate::cli) out: Output,
}

impl<'a> Desk<'a> {
    pub(super) fn new(
        solvers: &'a Solvers<'a>,
        seat: usize,
        outlet: &'a Outlet,
        turn: u64,
        large: Option<usize>,
    ) -> Self {
        Self { solvers, seat, solver: None, outlet, turn, large, out: Output::default() }
    }

    pub(in crate::cli) fn solve(&mut self, level: &Level) -> Outcome {
        let shortage = |outcome: &Outcome| match outcome {
            Outcome::GaveUp(why) => Some(why.shortage),
            Outcome::Solved(_) | Outcome::Unsolvable => None,
        };
        self.search(|solver, watch| solver.solve_watched(level, watch), shortage)
    }

    /// Runs any search within the budget. `shortage` tells what its result ran short of.
    pub(in crate::cli) fn search<T>(
        &mut self,
        run: impl Fn(&mut Solver, Watcher<'_>) -> T,
        shortage: impl Fn(&T) -> Option<Shortage>,
    ) -> T {
        let Solvers { budget, new_solver, gate, .. } = self.solvers;
        let seats = self.solvers.seats();
        let (outlet, turn, out) = (self.outlet, self.turn, &mut self.out);
        let mut search = |solver: &mut Solver| {
            // Most searches end before they first report, and so never read the clock.
            let mut watch: Option<Watch> = None;
            run(solver, &mut |progress: Progress| -> ControlFlow<()> {
                let watch = watch.get_or_insert_with(|| budget.watch());
                if watch.is_long() {
                    outlet.offer(turn, out);
                }
                watch.check(progress)
            })
        };
        if self.large.is_none() {
            let seat = self.solver.get_or_insert_with(|| {
                let _gate = lock(gate);
                lock(&seats[self.seat])
            });
            let share = budget.max_memory.0 / seats.len();
            let result = search(seat.get_or_insert_with(|| new_solver().with_max_memory(share)));
            if seats.len() == 1 || matches!(shortage(&result), None | Some(Shortage::Cancelled)) {
                return result;
            }
            **seat = None;
        }
        self.solver = None;
        let _gate = lock(gate);
        for seat in seats {
            *lock(seat) = None;
        }
        search(&mut new_solver().with_max_memory(budget.left_beside(self.large.unwrap_or(0))))
    }

    /// Opens a level's report for people with its title, and its place if it is one of several.
    pub(in crate::cli) fn heading(&mut self, loaded: &Loaded, has_several_files: bool) {
        if self.turn > 0 || !self.out.text.is_empty() {
            self.out.say('\n');
        }
        let is_one_of_several = has_several_files || loaded.line.or(loaded.case).is_some();
        let title = loaded.level.as_ref().ok().and_then(Level::title).map(safe);
        match (title, is_one_of_several.then(|| loaded.label())) {
            (Some(title), Some(label)) => {
                self.out.say(format_args!("{BOLD}{title}{BOLD:#} ({label})\n"));
            }
            (Some(title), None) => self.out.say(format_args!("{BOLD}{title}{BOLD:#}\n")),
            (None, Some(label)) => self.out.say(format_args!("{BOLD}{label}{BOLD:#}\n")),
            (None, None) => {}
        }
    }

    pub(super) fn finish(mut self) {
        self.solver = None;
        self.out.is_last = interrupt::requested();
        self.outlet.finish(self.turn, self.out);
    }
}

/// For an answer that may be too long to hold: each mebibyte is printed if it is next.
impl std::io::Write for Desk<'_> {
    fn write(&mut self, text: &[u8]) -> std::io::Result<usize> {
        if self.out.text.len() >> 20 != (self.out.text.len() + text.len()) >> 20 {
            self.outlet.offer(self.turn, &mut self.out);
        }
        self.out.text.write(text)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
