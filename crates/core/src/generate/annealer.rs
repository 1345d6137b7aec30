//! Makes one level, by simulated annealing with restarts.
//!
//! If the order (the user's description of the level) suits a layout of rooms, the
//! [designer](super::design) gets the first try. Otherwise, or if it fails, the work goes in
//! rounds. Each round builds some drafts (rough boards to start from), and anneals the best of them
//! until its cost stops falling. Every board that is tried on the way is a possible result.
//!
//! The work ends at a board that costs nothing, or when the effort (the limit on boards tried) is
//! used up. In the second case the result is the cheapest board that meets all the requirements, if
//! there was one.

use std::cell::Cell;
use std::ops::RangeInclusive;

use rand::{Rng, RngExt, SeedableRng};

use super::cost::{self, Cost, MOVE};
use super::design::Designer;
use super::finish::{Measurements, run_cancellable, simplify};
use super::resolved::ResolvedOrder;
use super::search::Found;
use super::top_up::top_up;
use super::tour::Ending;
use super::{BoardSearch, Random, marbles, scatter, tour};
use crate::analyze::{Mechanic, Probe};
use crate::base::budget::{Metered, Shortage};
use crate::level::{Features, Layer, Level};
use crate::rules::Route;

/// Drafts are cheap, and look better than what annealing leaves, so each round builds many.
const DRAFTS_PER_ROUND: usize = 64;
/// Until this many rounds have passed, changing the walls has a cost, so that the level keeps the
/// look of its draft.
const NEAT_ROUNDS: usize = 24;
/// Until this many rounds have passed, a tilt level with blocks starts from a level without them.
const BLOCKLESS_ROUNDS: usize = 4;
/// The features of the orders that can start from a level without blocks.
const CAN_ADD_BLOCKS_LAST: Features = Features::of(&[
    Features::TILT,
    Features::GOAL_EXIT,
    Features::GOAL_STOP,
    Features::KEYS,
    Features::WATER,
    Features::BLOCKS,
    Features::DECOYS,
    Features::SEVERAL_HEROES,
]);

/// The cost of a board that meets every requirement and every preference.
const PERFECT_COST: usize = 0;

/// The temperature of annealing. A rise in cost of a quarter of [`MOVE`] is accepted half of the
/// time.
const TEMPERATURE: usize = 25 * MOVE;
/// The first rounds end after this many boards without an improvement, if they began with a draft.
const PATIENCE_WITH_DRAFT: usize = 200;
/// The same limit for rounds that began with a random board, which needs more changes.
const PATIENCE_WITHOUT_DRAFT: usize = 1000;

/// The annealer checks once in this many boards whether the user has cancelled.
pub(super) const BOARDS_PER_CHECK: usize = 32;
/// On a map with more cells than this, the annealer checks for cancelling at every board.
const LARGE_MAP: usize = 1 << 12;

/// The number of boards tried for one level. The annealer counts each board, and the solver's
/// progress callback adds more for boards that are slow to solve.
#[derive(Default)]
pub(super) struct BoardCounter(Cell<usize>);

impl BoardCounter {
    pub(super) fn get(&self) -> usize {
        self.0.get()
    }

    pub(super) fn add(&self, boards: usize) {
        self.0.set(self.get().saturating_add(boards));
    }
}

/// What an annealer is asked to make.
pub(super) struct Task<'a> {
    pub(super) order: &'a ResolvedOrder,
    /// The range of moves that this level aims for, within the range that the order allows.
    pub(super) band: RangeInclusive<usize>,
    /// The annealer gives up when its counter of boards reaches this.
    pub(super) effort: usize,
    /// Whether to start from drafts. If not, each round starts from a random board.
    pub(super) uses_drafts: bool,
}

/// A level that meets all the requirements of the order.
pub(super) struct Finished {
    pub(super) level: Level,
    /// What the solver has measured for `level`.
    pub(super) measurements: Measurements,
    pub(super) route: Route,
    /// The cost of the preferences that it misses.
    cost: usize,
}

/// The ways to build a draft.
#[derive(Clone, Copy)]
enum DraftMethod {
    /// Objects scattered over a maze.
    Scatter,
    /// A planned tour through a maze.
    Tour,
    /// A backward search for two marbles.
    Marbles,
    /// A whole level for the same order without its blocks.
    WithoutBlocks,
}

impl DraftMethod {
    fn for_order(order: &ResolvedOrder) -> Option<Self> {
        let can_add_blocks_last = order.has(Mechanic::Blocks)
            && !order.shape.only_dodges_blocks()
            && CAN_ADD_BLOCKS_LAST.contains(order.shape.features());

        if tour::supports(order) {
            Some(Self::Tour)
        } else if scatter::supports(order) {
            Some(Self::Scatter)
        } else if marbles::supports(order) {
            Some(Self::Marbles)
        } else if can_add_blocks_last {
            Some(Self::WithoutBlocks)
        } else {
            None
        }
    }

    /// Returns how many drafts to build in this `round`.
    fn drafts_in(self, round: usize) -> usize {
        match self {
            Self::Scatter | Self::Tour | Self::Marbles => DRAFTS_PER_ROUND,
            Self::WithoutBlocks if round < BLOCKLESS_ROUNDS => 1,
            Self::WithoutBlocks => 0,
        }
    }
}

/// The state of the work on one level.
pub(super) struct Annealer<'a, 'p> {
    task: Task<'a>,
    /// How drafts are built, if the task uses them and there is a way to build them.
    draft_method: Option<DraftMethod>,
    /// The access to the solver, which also reports when the user cancels.
    probe: &'a mut Probe<'p>,
    random: Random,
    tried: &'a BoardCounter,
    /// The best level so far that meets all the requirements.
    pub(super) best: Option<Finished>,
    /// The cheapest board so far, whether or not it meets the requirements.
    pub(super) nearest: Option<Found>,
    /// Whether some board was skipped because the solver ran out of memory.
    pub(super) lacked_memory: bool,
}

impl<'a, 'p> Annealer<'a, 'p> {
    pub(super) fn new(
        task: Task<'a>,
        probe: &'a mut Probe<'p>,
        random: Random,
        tried: &'a BoardCounter,
    ) -> Self {
        let draft_method = if task.uses_drafts {
            DraftMethod::for_order(task.order)
        } else {
            None
        };
        Self {
            task,
            draft_method,
            probe,
            random,
            tried,
            best: None,
            nearest: None,
            lacked_memory: false,
        }
    }

    /// Works until [`Self::best`] costs nothing, or the effort is spent.
    pub(super) fn run(&mut self) -> Metered<()> {
        if self.task.uses_drafts && self.task.order.is_designed() {
            self.design()?;
        }

        let mut round = 0;
        while !self.is_done() {
            let draft = self.best_draft(round)?;
            if self.is_done() {
                break;
            }
            self.anneal(draft.as_ref(), round)?;
            round += 1;
        }
        Ok(())
    }

    fn is_done(&self) -> bool {
        match &self.best {
            None => self.tried.get() >= self.task.effort,
            // Once there is an acceptable level, a better one is worth only a tenth of the effort.
            Some(best) => best.cost == PERFECT_COST || self.tried.get() >= self.task.effort / 10,
        }
    }

    /// Counts one more board. It checks whether the user has cancelled at the first board, and then
    /// at regular intervals.
    fn count_board(&mut self) -> Metered<()> {
        self.tried.add(1);
        if self.task.order.shape.area() > LARGE_MAP || self.tried.get() % BOARDS_PER_CHECK == 1 {
            self.probe.check_cancelled()?;
        }
        Ok(())
    }

    /// Tries to design a level on a floor plan, with at most a quarter of the effort.
    fn design(&mut self) -> Metered<()> {
        let task = &self.task;
        let mut designer = Designer::new(task.order, &task.band, self.probe, &mut self.random);
        let level = designer.design(task.effort / 4)?;
        self.tried.add(designer.boards_tried());

        if let Some(level) = level
            && let Some(finished) = self.finish_if_possible(&level, PERFECT_COST)?
        {
            // The designer has its own idea of a good level, which annealing would only spoil.
            self.best = Some(Finished {
                cost: PERFECT_COST,
                ..finished
            });
        }
        Ok(())
    }

    /// Builds the drafts for one round, and returns the cheapest.
    fn best_draft(&mut self, round: usize) -> Metered<Option<Level>> {
        let Some(method) = self.draft_method else {
            return Ok(None);
        };

        let mut best = None;
        let mut best_cost = usize::MAX;
        for index in 0..method.drafts_in(round) {
            // If the first round was not enough, half of the drafts may end anywhere. That looks
            // worse, but makes the number of moves easier to reach.
            let ending = if round == 0 || index % 2 == 0 {
                Ending::InDeadEnd
            } else {
                Ending::Anywhere
            };
            if let Some(draft) = self.draft(method, ending)? {
                let cost = self.measure_and_record(&draft, best_cost)?;
                if cost < best_cost {
                    best = Some(draft);
                    best_cost = cost;
                }
            }
            if self.is_done() {
                break;
            }
        }
        Ok(best)
    }

    /// Builds one draft. This may fail by bad luck.
    fn draft(&mut self, method: DraftMethod, ending: Ending) -> Metered<Option<Level>> {
        self.count_board()?;
        let order = self.task.order;
        let draft = match method {
            DraftMethod::Scatter => run_cancellable(self.probe, |meter| {
                scatter::draft(order, &mut self.random, meter)
            })?,
            DraftMethod::Tour => {
                let moves = self.random.random_range(self.task.band.clone());
                run_cancellable(self.probe, |meter| {
                    tour::draft(order, moves, ending, &mut self.random, meter)
                })?
            }
            DraftMethod::Marbles => self.draft_marbles()?,
            DraftMethod::WithoutBlocks => self.draft_without_blocks()?,
        };

        match draft {
            Some(draft) => top_up(draft, &order.shape, &mut self.random, self.probe),
            None => Ok(None),
        }
    }

    fn draft_marbles(&mut self) -> Metered<Option<Level>> {
        let order = self.task.order;
        let band = self.task.band.clone();
        let mut random = self.fork_random();

        let mut counted = Ok(());
        let draft = marbles::draft(order, &band, &mut random, || {
            counted = self.count_board();
            counted.is_ok() && !self.is_done()
        });
        counted?;
        Ok(draft)
    }

    /// Anneals a level without blocks, using a fiftieth of the effort. That is much faster, because
    /// blocks multiply the number of positions by the number of turns for which they fall.
    fn draft_without_blocks(&mut self) -> Metered<Option<Level>> {
        let random = self.fork_random();
        // The blocks will probably add a move.
        let fewest_moves = self.task.band.start().saturating_sub(1).max(1);
        let task = Task {
            order: &self.task.order.without_blocks(),
            band: fewest_moves..=*self.task.band.end(),
            effort: self.tried.get().saturating_add(self.task.effort / 50),
            uses_drafts: true,
        };

        let mut annealer = Annealer::new(task, self.probe, random, self.tried);
        annealer.run()?;
        Ok(annealer.nearest.map(|nearest| nearest.level))
    }

    /// Returns a new random generator, seeded from this annealer's own.
    fn fork_random(&mut self) -> Random {
        Random::seed_from_u64(self.random.next_u64())
    }

    /// Anneals from `draft`, or from a random board, until the cost stops falling.
    fn anneal(&mut self, draft: Option<&Level>, round: usize) -> Metered<()> {
        let random = self.fork_random();
        self.probe.check_cancelled()?;
        let Some(search) = BoardSearch::new(&self.task.order.shape, random) else {
            // The failure counts as a board, so that the effort still runs out.
            return self.count_board();
        };

        let mut search = search.with_temperature(TEMPERATURE);
        let mut patience = PATIENCE_WITHOUT_DRAFT;
        if let Some(draft) = draft {
            search = search.starting_at(draft);
            patience = PATIENCE_WITH_DRAFT;
        }
        // Later rounds are more patient, because the order has proved to be hard. Round 4 has twice
        // the patience of round 0, and round 8 has five times as much.
        patience = patience.saturating_mul(1 + round.saturating_mul(round) / 16);

        let mut lowest_cost = usize::MAX;
        let mut boards_since_lowest = 0;
        while boards_since_lowest < patience && !self.is_done() {
            let cost = self.step(&mut search, draft, round)?;
            if cost < lowest_cost {
                lowest_cost = cost;
                boards_since_lowest = 0;
            } else {
                boards_since_lowest += 1;
            }
        }
        Ok(())
    }

    /// Takes one step of annealing, and returns the cost of the board that it tried.
    fn step(
        &mut self,
        search: &mut BoardSearch,
        draft: Option<&Level>,
        round: usize,
    ) -> Metered<usize> {
        self.count_board()?;

        let mut result = Ok(());
        let found = search.step(|level, max_cost| {
            let penalty = if round < NEAT_ROUNDS {
                self.wall_penalty(level, draft)
            } else {
                0
            };
            if penalty > max_cost {
                return usize::MAX;
            }
            match self.measure_and_record(level, max_cost - penalty) {
                Ok(cost) => cost + penalty,
                Err(shortage) => {
                    result = Err(shortage);
                    usize::MAX
                }
            }
        });
        result.map(|()| found.cost)
    }

    /// Returns a small cost that keeps walls from changing for no reason.
    ///
    /// If the draft is a maze, each wall that was added or removed costs as much as a move.
    /// Otherwise walls cost something once they cover more than a quarter of the free cells.
    fn wall_penalty(&self, level: &Level, draft: Option<&Level>) -> usize {
        let walls = level.map().plane(Layer::Wall);
        if let Some(maze) = draft
            && let Some(DraftMethod::Scatter | DraftMethod::Tour) = self.draft_method
        {
            let maze_walls = maze.map().plane(Layer::Wall);
            let word_pairs = walls.words.iter().zip(maze_walls.words);
            let changed: usize = word_pairs
                .map(|(now, before)| (now ^ before).count_ones() as usize)
                .sum();
            return MOVE * changed;
        }

        let shape = &self.task.order.shape;
        let allowed_walls = shape.area() - shape.free_cells() * 3 / 4;
        walls.count().saturating_sub(allowed_walls)
    }

    /// Measures a board, and keeps it if it is the nearest or the best so far. Returns its cost.
    /// For a board that costs more than `max_cost`, the result may be any number above `max_cost`.
    fn measure_and_record(&mut self, level: &Level, max_cost: usize) -> Metered<usize> {
        let Cost {
            total,
            breaks_order,
        } = self.cost(level, max_cost)?;
        if total > max_cost {
            return Ok(total);
        }

        if self
            .nearest
            .as_ref()
            .is_none_or(|nearest| total < nearest.cost)
        {
            self.nearest = Some(Found {
                level: level.clone(),
                cost: total,
            });
        }

        // Finishing is slow. An imperfect board is finished only after a hundredth of the effort
        // has found no perfect one.
        let is_worth_finishing = total == PERFECT_COST || self.tried.get() > self.task.effort / 100;
        let cost_to_beat = self.best.as_ref().map_or(usize::MAX, |best| best.cost);
        if !breaks_order
            && is_worth_finishing
            && total < cost_to_beat
            && let Some(finished) = self.finish_if_possible(level, total)?
            && finished.cost < cost_to_beat
        {
            self.best = Some(finished);
        }
        Ok(total)
    }

    /// Measures a board. One that needs too much memory to solve counts as unsolvable.
    fn cost(&mut self, level: &Level, max_cost: usize) -> Metered<Cost> {
        let task = &self.task;
        match cost::of_board(self.probe, task.order, &task.band, level, max_cost) {
            Err(Shortage::Memory) => {
                self.lacked_memory = true;
                Ok(Cost::UNSOLVABLE)
            }
            result => result,
        }
    }

    /// Works like [`Self::finish`], but skips a board for which the memory is not enough.
    fn finish_if_possible(&mut self, board: &Level, cost: usize) -> Metered<Option<Finished>> {
        match self.finish(board, cost) {
            Err(Shortage::Memory | Shortage::SystemMemory) => Ok(None),
            result => result,
        }
    }

    /// Simplifies a board that costs `board_cost`. Returns `None` if the result misses the order.
    fn finish(&mut self, board: &Level, board_cost: usize) -> Metered<Option<Finished>> {
        let order = self.task.order;
        let measurements = Measurements::of(board, self.probe)?;
        let level = simplify(board.clone(), measurements, order, self.probe)?;
        let cost = if level == *board {
            board_cost
        } else {
            self.cost(&level, usize::MAX)?.total
        };

        let level = order.restore_limit(level, measurements.moves);
        if !measurements
            .shortfalls(&level, order, self.probe)?
            .is_empty()
        {
            return Ok(None);
        }

        let route = self.probe.route(&level)?.unwrap_or_default();
        Ok(Some(Finished {
            route: route.with_waits(&level),
            level,
            measurements,
            cost,
        }))
    }
}
