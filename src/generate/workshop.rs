//! Makes one level: drafts boards, anneals the best draft, and starts again until one will do.

use std::cell::Cell as Shared;
use std::ops::RangeInclusive;

use rand::{Rng, RngExt, SeedableRng};

use super::cost::{Cost, MOVE, cost};
use super::finish::{Findings, tidy};
use super::recipe::Recipe;
use super::{Random, Search, marbles, tour};
use crate::analyze::{Mechanic, Probe};
use crate::base::budget::{Metered, Shortage};
use crate::level::{Layer, Level, Motion};

/// Drafts are cheap and look better than what annealing leaves, so many come first.
const DRAFTS: usize = 64;
/// The rounds in which annealing is held close to the look of its draft.
const NEAT_ROUNDS: usize = 24;
/// The rounds in which a tilt level with blocks starts from one without.
const PLAINER_ROUNDS: usize = 4;

/// A level that meets the order, and how far it is from what was wished for besides.
pub(super) struct Finished {
    pub(super) level: Level,
    pub(super) findings: Findings,
    cost: usize,
}

pub(super) struct Workshop<'a, 'p> {
    pub(super) recipe: &'a Recipe,
    /// This level's part of the range of moves.
    pub(super) band: RangeInclusive<usize>,
    pub(super) probe: &'a mut Probe<'p>,
    pub(super) random: Random,
    pub(super) effort: usize,
    /// Whether to start from drafts. A small map has few, and more levels than that.
    pub(super) drafting: bool,
    /// The boards tried. The probe's watcher adds to it for those that are slow to solve.
    pub(super) tried: &'a Shared<usize>,
    pub(super) best: Option<Finished>,
    pub(super) nearest: Option<(usize, Level)>,
}

impl Workshop<'_, '_> {
    /// Works until `best` is all that was wished for, or the effort is spent.
    pub(super) fn work(&mut self) -> Metered<()> {
        let mut round = 0;
        while !self.is_done() {
            let mut start: Option<(usize, Level)> = None;
            for number in 0..self.drafts(round) {
                if let Some(draft) = self.draft(round == 0 || number % 2 == 0)? {
                    let most = start.as_ref().map_or(usize::MAX, |start| start.0);
                    let cost = self.consider(&draft, most)?;
                    start = if cost < most { Some((cost, draft)) } else { start };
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

    /// Once there is a level that will do, a better one is worth a tenth of the effort.
    fn is_done(&self) -> bool {
        let effort = if self.best.is_some() { self.effort / 10 } else { self.effort };
        self.tried.get() >= effort || self.best.as_ref().is_some_and(|best| best.cost == 0)
    }

    fn count_board(&mut self) -> Metered<()> {
        self.tried.set(self.tried.get() + 1);
        let is_large = self.recipe.shape.rows * self.recipe.shape.cols > 1 << 12;
        if is_large || self.tried.get() % 32 == 1 { self.probe.check() } else { Ok(()) }
    }

    fn is_maze(&self) -> bool {
        self.recipe.settings.motion != Motion::Tilt && !self.recipe.shape.corners
    }

    fn drafts(&self, round: usize) -> usize {
        if !self.drafting {
            0
        } else if self.is_maze() || marbles::inner_size(self.recipe).is_some() {
            DRAFTS
        } else {
            let has_blocks = self.recipe.has(Mechanic::Blocks) && !self.recipe.shape.corners;
            usize::from(has_blocks && round < PLAINER_ROUNDS)
        }
    }

    fn draft(&mut self, neat: bool) -> Metered<Option<Level>> {
        self.count_board()?;
        let (recipe, band) = (self.recipe, self.band.clone());
        if self.is_maze() {
            let moves = self.random.random_range(band);
            return Ok(tour::draft(recipe, moves, neat, &mut self.random));
        }
        let (mut random, mut counted) = (Random::seed_from_u64(self.random.next_u64()), Ok(()));
        if recipe.has(Mechanic::Blocks) {
            // Blocks multiply the positions by the turns that they fall for, so they come last.
            let mut plainer = Workshop {
                recipe: &recipe.without_blocks(),
                band: band.start().saturating_sub(1).max(1)..=*band.end(),
                probe: self.probe,
                random,
                effort: self.tried.get() + self.effort / 50,
                drafting: true,
                tried: self.tried,
                best: None,
                nearest: None,
            };
            plainer.work()?;
            return Ok(plainer.nearest.map(|nearest| nearest.1));
        }
        let draft = marbles::draft(recipe, &band, &mut random, || {
            counted = self.count_board();
            counted.is_ok() && !self.is_done()
        });
        counted.map(|()| draft)
    }

    /// Anneals until it stalls. Later rounds are more patient, as the order has proved hard.
    fn anneal(&mut self, draft: Option<&Level>, round: usize) -> Metered<()> {
        let random = Random::seed_from_u64(self.random.next_u64());
        let search = Search::new(&self.recipe.shape, random).expect("the recipe has room");
        let mut search = search.with_warmth(25 * MOVE);
        if let Some(draft) = draft {
            search = search.starting_at(draft);
        }
        let patience = if draft.is_some() { 200 } else { 1000 } * (1 + round * round / 16);
        let (mut lowest, mut idle) = (usize::MAX, 0);
        while idle < patience && !self.is_done() {
            self.count_board()?;
            let mut failure = Ok(());
            let (_, cost) = search.step(|level, most| {
                let mess = if round < NEAT_ROUNDS { self.mess(level, draft) } else { 0 };
                let cost = most.checked_sub(mess).map(|most| self.consider(level, most));
                let cost = cost.transpose().inspect_err(|&shortage| failure = Err(shortage));
                cost.ok().flatten().map_or(usize::MAX, |cost| cost + mess)
            });
            failure?;
            (lowest, idle) = if cost < lowest { (cost, 0) } else { (lowest, idle + 1) };
        }
        Ok(())
    }

    /// A small cost that keeps walls from changing for no reason: those that differ from a maze,
    /// or elsewhere those that cover more than a quarter of the board.
    fn mess(&self, level: &Level, draft: Option<&Level>) -> usize {
        let (walls, shape) = (level.map().plane(Layer::Wall), &self.recipe.shape);
        match draft.filter(|_| self.is_maze()) {
            Some(maze) => {
                let words = walls.words.iter().zip(maze.map().plane(Layer::Wall).words);
                words.map(|(a, b)| MOVE * (a ^ b).count_ones() as usize).sum()
            }
            None => walls.count().saturating_sub(shape.rows * shape.cols - shape.room() * 3 / 4),
        }
    }

    /// The cost of a board, or any figure above `most`. Keeps the board if it is the best so far.
    fn consider(&mut self, level: &Level, most: usize) -> Metered<usize> {
        let cost = self.cost(level, most)?;
        if cost.total > most {
            return Ok(cost.total);
        }
        if self.nearest.as_ref().is_none_or(|nearest| cost.total < nearest.0) {
            self.nearest = Some((cost.total, level.clone()));
        }
        // Finishing is dear, so a second best gets it only once the best is slow to come.
        let is_worth_it = cost.total == 0 || self.tried.get() > self.effort / 100;
        let to_beat = self.best.as_ref().map_or(usize::MAX, |best| best.cost);
        if !cost.breaks_order && is_worth_it && cost.total < to_beat {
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
        match cost(self.probe, self.recipe, &self.band, level, most) {
            Err(Shortage::Memory) => Ok(Cost::UNSOLVABLE),
            cost => cost,
        }
    }

    fn finish(&mut self, board: &Level, board_cost: usize) -> Metered<Option<Finished>> {
        let findings = Findings::of(board, self.probe)?;
        let level = tidy(board.clone(), findings, self.recipe, self.probe)?;
        let cost = if level == *board { board_cost } else { self.cost(&level, usize::MAX)?.total };
        let level = level.with_settings(self.recipe.settings).expect("only the limit differs");
        let meets_order = findings.shortfalls(&level, self.recipe, self.probe)?.is_empty();
        Ok(meets_order.then_some(Finished { level, findings, cost }))
    }
}
