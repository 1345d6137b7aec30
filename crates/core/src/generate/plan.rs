//! Makes any one level of a batch. Each has a seed of its own, so that they can be made in any
//! order, on any number of threads.

use std::cell::Cell as Shared;
use std::ops::{ControlFlow, RangeInclusive};

use rand::Rng;
use serde::Serialize;

use super::annealer::Annealer;
use super::finish::{Findings, simplify};
use super::resolved::ResolvedOrder;
use super::{Order, OrderError, Random, Unmet, UnmetReason, random};
use crate::analyze::{Mechanic, Probe};
use crate::base::budget::{Progress, Shortage};
use crate::level::{Level, spell_id};
use crate::solve::Solver;

/// The work between two calls of a solver's watcher counts as trying boards of so many cells.
const SLOW_CELLS: usize = 10_000;
/// The bytes a cell for drafting and annealing: a few boards, and two breadth-first searches.
const BYTES_PER_CELL: usize = 48;
/// After so many repeats, or a few slow ones, a level may have any moves that the order allows.
pub(super) const REPEATS_IN_BAND: u64 = 20;

/// All that it takes to make any one level of a batch.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) order: ResolvedOrder,
    count: usize,
    seed: u64,
    pub(super) effort: usize,
    /// The bytes that solving one board may take.
    solver_memory: usize,
    /// Whether a budget has lowered that.
    is_limited: bool,
}

/// A level that meets the order, though it may repeat an earlier one.
#[derive(Debug)]
pub struct Candidate {
    pub(super) level: Level,
    pub(super) id: u64,
}

#[derive(Serialize)]
struct Meta {
    version: &'static str,
    seed: u64,
    number: usize,
    #[serde(flatten)]
    findings: Findings,
    id: String,
    route: String,
}

impl Plan {
    pub(super) fn new(order: &Order) -> Result<Self, OrderError> {
        let (count, seed, effort) = (
            order.fields.level_count(),
            order.fields.seed.unwrap_or(0),
            order.fields.effort,
        );
        let order = ResolvedOrder::new(&super::kind::Kind::of(order))?;
        let (rows, cells) = (order.shape.rows, order.shape.rows * order.shape.cols);
        let turns = if order.has(Mechanic::Blocks) {
            rows / 16
        } else {
            0
        };
        // Counting routes tells positions apart by the climbs and the jumps that are left.
        let [climbs, jumps] = [order.settings.climbs, order.settings.jumps].map(usize::from);
        // It tells apart the sets of keys too. An order for fewer keys would need less, but a
        // problem may promise many.
        let has_problem = order.shape.problem.is_some();
        let key_sets = if has_problem {
            (1 << order.shape.letters()) / 8
        } else {
            0
        };
        Ok(Self {
            count,
            seed,
            effort: effort.unwrap_or((200_000_000 / cells).min(cells.saturating_mul(20_000))),
            solver_memory: (256 * cells)
                .saturating_mul(key_sets.max(1 + order.keys) + turns)
                .saturating_mul(1 + climbs)
                .saturating_mul(1 + jumps)
                .clamp(4 << 20, 1 << 30),
            is_limited: false,
            order,
        })
    }

    /// Returns the number of levels in the batch.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Makes the first candidate for a level.
    pub fn first_candidate(
        &self,
        index: usize,
        watch: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Candidate, Unmet> {
        self.make(index, 0, watch)
    }

    fn cells(&self) -> usize {
        self.order.shape.rows * self.order.shape.cols
    }

    /// The most bytes that making one level takes.
    pub fn working_memory(&self) -> usize {
        BYTES_PER_CELL * self.cells() + self.solver_memory
    }

    /// About the bytes that a finished level takes.
    pub fn level_memory(&self) -> usize {
        Level::memory_for(self.order.shape.rows, self.order.shape.cols)
            + 3 * self.order.spread.end()
    }

    /// Holds the making of one level to `bytes`. Boards that need more to solve are passed over.
    pub fn limit_memory(&mut self, bytes: usize) {
        let spare = bytes.saturating_sub(BYTES_PER_CELL * self.cells());
        self.is_limited |= spare < self.solver_memory;
        self.solver_memory = self.solver_memory.min(spare);
    }

    /// The part of the range of moves that falls to the level with this `index`.
    fn band(&self, index: usize) -> RangeInclusive<usize> {
        let (low, high) = self.order.spread.clone().into_inner();
        let edge = |index: usize| {
            let offset = (high - low + 1) as u128 * index as u128 / self.count as u128;
            usize::try_from(offset).unwrap_or(usize::MAX)
        };
        low + edge(index)..=low + edge(index).max(edge(index + 1).saturating_sub(1))
    }

    /// Orders that differ get different random numbers from one seed, or they would share their mazes.
    fn random(&self, index: usize, repeats: u64) -> Random {
        let ResolvedOrder {
            settings,
            mechanics,
            unique,
            ..
        } = &self.order;
        let kind = [
            settings.motion as u64,
            settings.goal as u64,
            u64::from(*unique),
            *self.band(index).start() as u64,
            repeats,
        ];
        let codes = mechanics.iter().map(|mechanic| match mechanic.cell() {
            Some(cell) => u64::from(cell.symbol()),
            None => u64::from(settings.climbs) << 32 | u64::from(settings.jumps) << 16,
        });
        let seed = codes
            .chain(kind)
            .fold(self.seed, |seed, part| random(seed, part).next_u64());
        random(seed, index as u64)
    }

    /// Makes the level with this `index`, after so many `repeats`. `watch` is told the boards tried.
    pub fn make(
        &self,
        index: usize,
        repeats: u64,
        mut watch: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Candidate, Unmet> {
        if self.solver_memory == 0 {
            return Err(Unmet::new(UnmetReason::Stopped(Shortage::Memory)));
        }
        let (order, tried) = (&self.order, Shared::new(0_usize));
        let slow = SLOW_CELLS.div_ceil(self.cells().max(100));
        let mut watch = |progress: Progress| {
            tried.set(
                tried
                    .get()
                    .saturating_add(if progress.work > 0 { slow } else { 0 }),
            );
            watch(tried.get())
        };
        // A new solver, so that no earlier level has a say in which boards are too much for it.
        let mut solver = Solver::new().with_max_memory(self.solver_memory);
        let mut annealer = Annealer {
            order,
            band: if repeats < REPEATS_IN_BAND {
                self.band(index)
            } else {
                order.widest_aim()
            },
            probe: &mut Probe::new(&mut solver, &mut watch),
            random: self.random(index, repeats),
            effort: self.effort,
            drafting: repeats < 4 || repeats.is_multiple_of(4),
            tried: &tried,
            best: None,
            nearest: None,
            lacked_memory: false,
        };
        let stopped = annealer.run().err();
        match annealer.best {
            Some(best) if stopped.is_none() => {
                let (version, findings) = (env!("CARGO_PKG_VERSION"), best.findings);
                let (id, route) = (best.level.id_number(), best.route.to_string());
                let (seed, number) = (self.seed, index + 1);
                let meta = Meta {
                    version,
                    seed,
                    number,
                    findings,
                    id: spell_id(id),
                    route,
                };
                let meta = serde_json::to_string(&meta).expect("it has only numbers and text");
                Ok(Candidate {
                    id,
                    level: best.level.with_meta(meta),
                })
            }
            _ => {
                let lacked =
                    (self.is_limited && annealer.lacked_memory).then_some(Shortage::Memory);
                let cause = stopped
                    .or(lacked)
                    .map_or(UnmetReason::Effort(self.effort), UnmetReason::Stopped);
                Err(self.unmet(cause, annealer.nearest.map(|nearest| nearest.1)))
            }
        }
    }

    /// Describes the `nearest` board, if a little work can. After a stop, that is very little.
    fn unmet(&self, cause: UnmetReason, nearest: Option<Level>) -> Unmet {
        let is_stopped = matches!(cause, UnmetReason::Stopped(_));
        let nearest = nearest.filter(|_| !is_stopped || self.cells() <= 1 << 16);
        let (mut solver, mut polls) = (Solver::new().with_max_memory(self.solver_memory), 0..200);
        let mut watch = |progress: Progress| {
            let skipped = if is_stopped && progress.work > 0 {
                20
            } else {
                0
            };
            polls
                .nth(skipped)
                .map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
        };
        let probe = &mut Probe::new(&mut solver, &mut watch);
        let described = nearest.and_then(|board| {
            let findings = Findings::of(&board, probe).ok()?;
            let level = simplify(board, findings, &self.order, probe).ok()?;
            let shortfalls = findings.shortfalls(&level, &self.order, probe).ok()?;
            Some((
                Box::new(self.order.limited(level, findings.moves)),
                shortfalls,
            ))
        });
        let (nearest, shortfalls) = described.unzip();
        Unmet {
            reason: cause,
            nearest,
            shortfalls: shortfalls.unwrap_or_default(),
        }
    }
}
