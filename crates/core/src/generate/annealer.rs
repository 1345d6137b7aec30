//! Makes one level by annealing with restarts: each round starts from the best of some drafts.

use std::cell::Cell as Shared;
use std::ops::RangeInclusive;

use rand::{Rng, RngExt, SeedableRng};

use super::cost::{Cost, MOVE, cost};
use super::design::Designer;
use super::finish::{Findings, cancellable, simplify};
use super::resolved::ResolvedOrder;
use super::top_up::top_up;
use super::{Random, Search, marbles, scatter, tour};
use crate::analyze::{Mechanic, Probe};
use crate::base::budget::{Metered, Shortage};
use crate::level::{Features, Layer, Level};
use crate::rules::Route;

/// Drafts are cheap and look better than what annealing leaves, so many come first.
const DRAFTS: usize = 64;
/// The rounds in which annealing is held close to the look of its draft.
const NEAT_ROUNDS: usize = 24;
/// The rounds in which a tilt level with blocks starts from one without.
const BLOCKLESS_ROUNDS: usize = 4;
/// The orders that are drafted in that way.
const BLOCKS_LAST: Features = Features::of(&[
    Features::TILT,
    Features::GOAL_EXIT,
    Features::GOAL_STOP,
    Features::KEYS,
    Features::WATER,
    Features::BLOCKS,
    Features::DECOYS,
    Features::SEVERAL_HEROES,
]);

/// A level that meets the order, and the cost of the preferences that it misses.
pub(super) struct Finished {
    pub(super) level: Level,
    pub(super) findings: Findings,
    pub(super) route: Route,
    cost: usize,
}

pub(super) struct Annealer<'a, 'p> {
    pub(super) order: &'a ResolvedOrder,
    /// This level's part of the range of moves.
    pub(super) band: RangeInclusive<usize>,
    pub(super) probe: &'a mut Probe<'p>,
    pub(super) random: Random,
    pub(super) effort: usize,
    /// Whether to start from drafts. A small map has fewer drafts than levels.
    pub(super) drafting: bool,
    /// The boards tried. The probe's watcher adds to it for those that are slow to solve.
    pub(super) tried: &'a Shared<usize>,
    pub(super) best: Option<Finished>,
    pub(super) nearest: Option<(usize, Level)>,
    /// Whether some board was passed over for want of memory.
    pub(super) lacked_memory: bool,
}

impl Annealer<'_, '_> {
    /// Runs until `best` costs nothing, or the effort is spent.
    pub(super) fn run(&mut self) -> Metered<()> {
        if self.drafting && self.order.is_designed() {
            self.design()?;
        }
        let mut round = 0;
        while !self.is_done() {
            let mut start: Option<(usize, Level)> = None;
            for number in 0..self.drafts(round) {
                if let Some(draft) = self.draft(round == 0 || number % 2 == 0)? {
                    let most = start.as_ref().map_or(usize::MAX, |start| start.0);
                    let cost = self.consider(&draft, most)?;
                    start = if cost < most {
                        Some((cost, draft))
                    } else {
                        start
                    };
                }
                if self.is_done() {
                    return Ok(());
                }
            }
            self.anneal(start.map(|start| start.1).as_ref(), round)?;
            round += 1;
        }
        Ok(())
    }

    /// Tries for a level in rooms, with a quarter of the effort at most.
    fn design(&mut self) -> Metered<()> {
        let Self {
            order,
            band,
            probe,
            random,
            effort,
            ..
        } = self;
        let (level, tried) = Designer {
            order,
            band,
            probe,
            random,
        }
        .design(*effort / 4)?;
        self.tried.set(self.tried.get().saturating_add(tried));
        match level.map(|level| self.finish(&level, 0)) {
            Some(Ok(Some(finished))) => {
                self.best = Some(Finished {
                    cost: 0,
                    ..finished
                })
            }
            Some(Err(Shortage::Cancelled)) => return Err(Shortage::Cancelled),
            _ => {}
        }
        Ok(())
    }

    /// Once there is a level that will do, a better one is worth a tenth of the effort.
    fn is_done(&self) -> bool {
        let effort = if self.best.is_some() {
            self.effort / 10
        } else {
            self.effort
        };
        self.tried.get() >= effort || self.best.as_ref().is_some_and(|best| best.cost == 0)
    }

    fn count_board(&mut self) -> Metered<()> {
        self.tried.set(self.tried.get().saturating_add(1));
        let is_large = self.order.shape.rows * self.order.shape.cols > 1 << 12;
        if is_large || self.tried.get() % 32 == 1 {
            self.probe.check()
        } else {
            Ok(())
        }
    }

    fn is_maze(&self) -> bool {
        tour::supports(self.order) || scatter::supports(self.order)
    }

    fn drafts(&self, round: usize) -> usize {
        if !self.drafting {
            0
        } else if self.is_maze() || marbles::inner_size(self.order).is_some() {
            DRAFTS
        } else {
            let has_blocks = self.order.has(Mechanic::Blocks) && !self.order.shape.is_dodging();
            let is_supported = BLOCKS_LAST.contains(self.order.shape.features());
            usize::from(has_blocks && is_supported && round < BLOCKLESS_ROUNDS)
        }
    }

    fn draft(&mut self, neat: bool) -> Metered<Option<Level>> {
        let Some(draft) = self.bare_draft(neat)? else {
            return Ok(None);
        };
        top_up(draft, &self.order.shape, &mut self.random, self.probe)
    }

    /// A draft that may lack some of what its problem promises.
    fn bare_draft(&mut self, neat: bool) -> Metered<Option<Level>> {
        self.count_board()?;
        let (order, band) = (self.order, self.band.clone());
        if scatter::supports(order) {
            return cancellable(self.probe, |meter| {
                scatter::draft(order, &mut self.random, meter)
            });
        }
        if self.is_maze() {
            let moves = self.random.random_range(band);
            return cancellable(self.probe, |meter| {
                tour::draft(order, moves, neat, &mut self.random, meter)
            });
        }
        let (mut random, mut counted) = (Random::seed_from_u64(self.random.next_u64()), Ok(()));
        if order.has(Mechanic::Blocks) {
            // Blocks multiply the positions by the turns that they fall for, so they come last.
            let mut blockless = Annealer {
                order: &order.without_blocks(),
                band: band.start().saturating_sub(1).max(1)..=*band.end(),
                probe: self.probe,
                random,
                effort: self.tried.get().saturating_add(self.effort / 50),
                drafting: true,
                tried: self.tried,
                best: None,
                nearest: None,
                lacked_memory: false,
            };
            blockless.run()?;
            return Ok(blockless.nearest.map(|nearest| nearest.1));
        }
        let draft = marbles::draft(order, &band, &mut random, || {
            counted = self.count_board();
            counted.is_ok() && !self.is_done()
        });
        counted.map(|()| draft)
    }

    /// Anneals until it stalls. Later rounds are more patient, as the order has proved hard.
    fn anneal(&mut self, draft: Option<&Level>, round: usize) -> Metered<()> {
        let random = Random::seed_from_u64(self.random.next_u64());
        self.probe.check()?;
        let Some(search) = Search::new(&self.order.shape, random) else {
            return self.count_board();
        };
        let mut search = search.with_temperature(25 * MOVE);
        if let Some(draft) = draft {
            search = search.starting_at(draft);
        }
        let patience = (1 + round.saturating_mul(round) / 16).saturating_mul(if draft.is_some() {
            200
        } else {
            1000
        });
        let (mut lowest, mut idle) = (usize::MAX, 0);
        while idle < patience && !self.is_done() {
            self.count_board()?;
            let mut failure = Ok(());
            let (_, cost) = search.step(|level, most| {
                let wall_penalty = if round < NEAT_ROUNDS {
                    self.wall_penalty(level, draft)
                } else {
                    0
                };
                let cost = most
                    .checked_sub(wall_penalty)
                    .map(|most| self.consider(level, most));
                let cost = cost
                    .transpose()
                    .inspect_err(|&shortage| failure = Err(shortage));
                cost.ok()
                    .flatten()
                    .map_or(usize::MAX, |cost| cost + wall_penalty)
            });
            failure?;
            (lowest, idle) = if cost < lowest {
                (cost, 0)
            } else {
                (lowest, idle + 1)
            };
        }
        Ok(())
    }

    /// A small cost that keeps walls from changing for no reason: those that differ from a maze,
    /// or elsewhere those that cover more than a quarter of the board.
    fn wall_penalty(&self, level: &Level, draft: Option<&Level>) -> usize {
        let (walls, shape) = (level.map().plane(Layer::Wall), &self.order.shape);
        match draft.filter(|_| self.is_maze()) {
            Some(maze) => {
                let words = walls.words.iter().zip(maze.map().plane(Layer::Wall).words);
                words
                    .map(|(a, b)| MOVE * (a ^ b).count_ones() as usize)
                    .sum()
            }
            None => walls
                .count()
                .saturating_sub(shape.rows * shape.cols - shape.room() * 3 / 4),
        }
    }

    /// The cost of a board, or any figure above `most`. Keeps the board if it is the best so far.
    fn consider(&mut self, level: &Level, most: usize) -> Metered<usize> {
        let cost = self.cost(level, most)?;
        if cost.total > most {
            return Ok(cost.total);
        }
        if self
            .nearest
            .as_ref()
            .is_none_or(|nearest| cost.total < nearest.0)
        {
            self.nearest = Some((cost.total, level.clone()));
        }
        // Finishing is expensive, so a second best gets it only once the best is slow to come.
        let should_finish = cost.total == 0 || self.tried.get() > self.effort / 100;
        let to_beat = self.best.as_ref().map_or(usize::MAX, |best| best.cost);
        if !cost.breaks_order && should_finish && cost.total < to_beat {
            match self.finish(level, cost.total) {
                Ok(Some(finished)) if finished.cost < to_beat => self.best = Some(finished),
                Err(Shortage::Cancelled) => return Err(Shortage::Cancelled),
                _ => {}
            }
        }
        Ok(cost.total)
    }

    /// A board that is too much for the solver is as good as unsolvable.
    fn cost(&mut self, level: &Level, most: usize) -> Metered<Cost> {
        match cost(self.probe, self.order, &self.band, level, most) {
            Err(Shortage::Memory) => {
                self.lacked_memory = true;
                Ok(Cost::UNSOLVABLE)
            }
            cost => cost,
        }
    }

    fn finish(&mut self, board: &Level, board_cost: usize) -> Metered<Option<Finished>> {
        let findings = Findings::of(board, self.probe)?;
        let level = simplify(board.clone(), findings, self.order, self.probe)?;
        let cost = if level == *board {
            board_cost
        } else {
            self.cost(&level, usize::MAX)?.total
        };
        let level = self.order.limited(level, findings.moves);
        if !findings
            .shortfalls(&level, self.order, self.probe)?
            .is_empty()
        {
            return Ok(None);
        }
        let route = self
            .probe
            .route(&level)?
            .unwrap_or_default()
            .with_waits(&level);
        Ok(Some(Finished {
            level,
            findings,
            route,
            cost,
        }))
    }
}
