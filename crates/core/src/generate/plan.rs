//! Makes any one level of a batch, without knowing the others.
//!
//! Each level has its own random generator, and its own *band*: the part of the range of moves that
//! it aims for. So the levels can be made in any sequence and on any number of threads.
//!
//! The *order* is the user's description of the levels. A *repeat* is a candidate that is the same
//! as an earlier level of the batch. The *effort* is the limit on boards tried for one level.

use std::ops::{ControlFlow, RangeInclusive};

use rand::Rng;
use serde::Serialize;

use super::annealer::{Annealer, BoardCounter, Finished, Task};
use super::finish::{Measurements, simplify};
use super::resolved::ResolvedOrder;
use super::{Order, OrderError, Random, Unmet, UnmetReason, random};
use crate::analyze::{Mechanic, Probe};
use crate::base::budget::{Metered, Progress, Shortage};
use crate::level::{Level, format_id};
use crate::solve::Solver;

/// After this many repeats, a level may take any number of moves that the order allows.
pub(super) const REPEATS_IN_BAND: u64 = 20;

/// Each progress report from the solver counts as trying boards with this many cells in all, such
/// as 25 boards of 20 x 20. That is how a board that is slow to solve counts as several.
const CELLS_PER_SOLVER_REPORT: usize = 10_000;
/// The bytes for each cell that drafting and annealing take: a few boards, and two breadth-first
/// searches.
const BYTES_PER_CELL: usize = 48;

/// After a level has been cancelled, the error describes the board that came nearest to the order
/// only if that board has at most this many cells.
const MAX_CELLS_AFTER_STOP: usize = 1 << 16;
/// The work that describing the nearest board may take, counted in progress reports.
const DESCRIPTION_EFFORT: usize = 200;
/// After a level has been cancelled, each report from the solver uses up this much of that work.
const REPORT_COST_AFTER_STOP: usize = 21;

/// Everything that is needed to make any one level of a batch.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) order: ResolvedOrder,
    count: usize,
    seed: u64,
    /// The most boards to try for one level.
    pub(super) effort: usize,
    /// The bytes that solving one board may take.
    solver_memory: usize,
    /// Whether the user's budget has made `solver_memory` smaller than we would choose.
    is_memory_limited: bool,
}

/// A level that meets the order, but may repeat an earlier level.
#[derive(Debug)]
pub struct Candidate {
    pub(super) level: Level,
    pub(super) id: u64,
}

/// The fields that the generator records in a level's `meta`.
#[derive(Serialize)]
struct Meta {
    version: &'static str,
    seed: u64,
    number: usize,
    #[serde(flatten)]
    measurements: Measurements,
    id: String,
    route: String,
}

impl Plan {
    pub(super) fn new(order: &Order) -> Result<Self, OrderError> {
        let resolved = ResolvedOrder::new(order)?;
        let fields = &order.fields;
        Ok(Self {
            count: fields.level_count(),
            seed: fields.seed.unwrap_or(0),
            effort: fields
                .effort
                .unwrap_or(default_effort(resolved.shape.area())),
            solver_memory: default_solver_memory(&resolved),
            is_memory_limited: false,
            order: resolved,
        })
    }

    /// Returns the number of levels in the batch.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Returns the most bytes that making one level takes. A limit on memory may lower this.
    pub fn working_memory(&self) -> usize {
        self.board_memory() + self.solver_memory
    }

    /// Returns about how many bytes a finished level takes, with the route in its `meta`.
    pub fn level_memory(&self) -> usize {
        const BYTES_PER_MOVE: usize = 3;
        let shape = &self.order.shape;
        Level::memory_for(shape.rows, shape.cols) + BYTES_PER_MOVE * self.order.spread.end()
    }

    fn board_memory(&self) -> usize {
        BYTES_PER_CELL * self.order.shape.area()
    }

    /// Limits the making of one level to `bytes`. Boards that need more to solve are skipped.
    pub(super) fn limit_memory(&mut self, bytes: usize) {
        let for_solver = bytes.saturating_sub(self.board_memory());
        if for_solver < self.solver_memory {
            self.solver_memory = for_solver;
            self.is_memory_limited = true;
        }
    }

    /// Makes the first candidate for the level with this `index`. Every few milliseconds it reports
    /// the number of boards tried to `watch`, which may cancel.
    ///
    /// # Errors
    ///
    /// Fails if the effort or the memory runs out, or if `watch` cancels.
    pub fn first_candidate(
        &self,
        index: usize,
        mut watch: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Candidate, Unmet> {
        self.make(index, 0, &mut watch)
    }

    /// Makes a candidate for the level with this `index`, after this many earlier candidates for it
    /// turned out to be `repeats`.
    pub(super) fn make(
        &self,
        index: usize,
        repeats: u64,
        watch: &mut dyn FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Candidate, Unmet> {
        if self.solver_memory == 0 {
            return Err(Unmet::new(UnmetReason::Stopped(Shortage::Memory)));
        }

        let tried = BoardCounter::default();
        // Even a tiny board costs about as much to try as one of 100 cells.
        let boards_per_report = CELLS_PER_SOLVER_REPORT.div_ceil(self.order.shape.area().max(100));
        let mut watch_solver = |progress: Progress| {
            if is_from_solver(progress) {
                tried.add(boards_per_report);
            }
            watch(tried.get())
        };
        let mut solver = self.new_solver();
        let mut probe = Probe::new(&mut solver, &mut watch_solver);

        let task = self.task(index, repeats);
        let mut annealer = Annealer::new(task, &mut probe, self.random(index, repeats), &tried);
        let result = annealer.run();

        let reason = match (result, annealer.best) {
            (Ok(()), Some(best)) => return Ok(self.candidate(index, best)),
            (Err(shortage), _) => UnmetReason::Stopped(shortage),
            (Ok(()), None) if self.is_memory_limited && annealer.lacked_memory => {
                UnmetReason::Stopped(Shortage::Memory)
            }
            (Ok(()), None) => UnmetReason::Effort(self.effort),
        };
        Err(self.unmet(reason, annealer.nearest.map(|nearest| nearest.level)))
    }

    /// Each level gets a new solver. The buffers that an earlier level left behind would otherwise
    /// affect which boards fit into the memory.
    fn new_solver(&self) -> Solver {
        Solver::new().with_max_memory(self.solver_memory)
    }

    fn task(&self, index: usize, repeats: u64) -> Task<'_> {
        let band = if repeats < REPEATS_IN_BAND {
            self.band(index)
        } else {
            self.order.widest_band()
        };
        Task {
            order: &self.order,
            band,
            effort: self.effort,
            // On a small map, drafts (the boards that annealing starts from) lead to only a few
            // different levels. So after a few repeats, three candidates in four start from a
            // random board instead.
            uses_drafts: repeats < 4 || repeats.is_multiple_of(4),
        }
    }

    /// Returns the band of the level with this `index`. The bands divide the batch's range of moves
    /// (its `spread`) evenly. For 10 to 15 moves and three levels, they are 10 to 11, 12 to 13 and
    /// 14 to 15. If the range is too short for all the levels, several get the same band.
    fn band(&self, index: usize) -> RangeInclusive<usize> {
        let low = *self.order.spread.start();
        let width = self.order.spread.end() - low + 1;
        let offset_of = |index: usize| {
            let offset = width as u128 * index as u128 / self.count as u128;
            usize::try_from(offset).unwrap_or(usize::MAX)
        };

        let first = offset_of(index);
        let last = offset_of(index + 1).saturating_sub(1).max(first);
        low + first..=low + last
    }

    /// Returns the random generator for one candidate.
    ///
    /// The order is mixed into the seed. Otherwise different orders with the same seed would get
    /// the same mazes.
    fn random(&self, index: usize, repeats: u64) -> Random {
        let settings = self.order.settings;
        let shortcuts_code = (u64::from(settings.climbs) << 32) | (u64::from(settings.jumps) << 16);

        let mut seed = self.seed;
        let mut mix_in = |part: u64| seed = random(seed, part).next_u64();
        for mechanic in &self.order.mechanics {
            match mechanic.cell() {
                Some(cell) => mix_in(u64::from(cell.symbol())),
                None => mix_in(shortcuts_code),
            }
        }
        mix_in(settings.motion as u64);
        mix_in(settings.goal as u64);
        mix_in(u64::from(self.order.unique));
        mix_in(*self.band(index).start() as u64);
        mix_in(repeats);
        random(seed, index as u64)
    }

    /// Records how a finished level was made, and what the solver found, in its `meta`.
    fn candidate(&self, index: usize, finished: Finished) -> Candidate {
        let id = finished.level.id_number();
        let meta = Meta {
            version: env!("CARGO_PKG_VERSION"),
            seed: self.seed,
            number: index + 1,
            measurements: finished.measurements,
            id: format_id(id),
            route: finished.route.to_string(),
        };
        let meta = serde_json::to_string(&meta).expect("it has only numbers and text");
        Candidate {
            level: finished.level.with_meta(meta),
            id,
        }
    }

    /// Returns the error for giving up. It describes the `nearest` board if that takes only a
    /// little work. After a stop the user is waiting, so even less work is allowed.
    fn unmet(&self, reason: UnmetReason, nearest: Option<Level>) -> Unmet {
        let was_stopped = matches!(reason, UnmetReason::Stopped(_));
        let Some(board) = nearest else {
            return Unmet::new(reason);
        };
        if was_stopped && self.order.shape.area() > MAX_CELLS_AFTER_STOP {
            return Unmet::new(reason);
        }

        let mut spent = 0;
        let mut watch = |progress: Progress| {
            spent += if was_stopped && is_from_solver(progress) {
                REPORT_COST_AFTER_STOP
            } else {
                1
            };
            if spent <= DESCRIPTION_EFFORT {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let mut solver = self.new_solver();
        self.unmet_with_board(reason, board, &mut Probe::new(&mut solver, &mut watch))
            .unwrap_or_else(|_| Unmet::new(reason))
    }

    fn unmet_with_board(
        &self,
        reason: UnmetReason,
        board: Level,
        probe: &mut Probe<'_>,
    ) -> Metered<Unmet> {
        let measurements = Measurements::of(&board, probe)?;
        let level = simplify(board, measurements, &self.order, probe)?;
        let shortfalls = measurements.shortfalls(&level, &self.order, probe)?;
        Ok(Unmet {
            reason,
            nearest: Some(Box::new(
                self.order.restore_limit(level, measurements.moves),
            )),
            shortfalls,
        })
    }
}

/// Returns whether a report comes from a running search. [`Probe::check_cancelled`] reports no
/// work.
fn is_from_solver(progress: Progress) -> bool {
    progress.work > 0
}

/// Returns the number of boards to try for one level. It peaks at 2 million for 100 cells: a
/// smaller map has fewer different boards, and the boards of a larger one take longer to try.
fn default_effort(cells: usize) -> usize {
    (200_000_000 / cells).min(cells.saturating_mul(20_000))
}

/// Estimates the memory for solving one board, from the number of positions that it may have. All
/// the factors are rough.
fn default_solver_memory(order: &ResolvedOrder) -> usize {
    const BYTES_PER_POSITION: usize = 256;
    const MIN_MEMORY: usize = 4 << 20;
    const MAX_MEMORY: usize = 1 << 30;
    let shape = &order.shape;

    // The keys of a draft are taken in a fixed sequence, which gives few sets of keys. But a
    // problem may promise many more keys than the order asks for, and those can be taken in any
    // sequence.
    let mut key_sets = 1 + order.keys;
    if shape.problem.is_some() {
        key_sets = key_sets.max((1 << shape.letter_count()) / 8);
    }
    let for_falling_blocks = if order.has(Mechanic::Blocks) {
        shape.rows / 16
    } else {
        0
    };

    // Counting routes also distinguishes positions by the climbs and the jumps that are left.
    (BYTES_PER_POSITION * shape.area())
        .saturating_mul(key_sets + for_falling_blocks)
        .saturating_mul(1 + usize::from(order.settings.climbs))
        .saturating_mul(1 + usize::from(order.settings.jumps))
        .clamp(MIN_MEMORY, MAX_MEMORY)
}
