//! Single questions to the solver about a level or an edited copy, all within one budget.

use std::ops::ControlFlow;

use super::routes::RouteCounter;
use super::{Mechanic, Survey, edit};
use crate::base::budget::{Meter, Metered, Progress, Shortage, Watcher};
use crate::level::{Cell, Features, Layer, Level, Pos, Settings};
use crate::rules::{Move, Position, Route, Rules, Status};
use crate::solve::{Outcome, Solver, least_climbs};

/// Water chases the hero if the slack is no more than this.
const CHASE: usize = 2;

/// The features among which slack is found by binary search. With others, each number of waits is
/// tried in turn.
const BISECTABLE: Features = Features::of(&[
    Features::WALK,
    Features::KING,
    Features::KNIGHT,
    Features::TILT,
    Features::GOAL_EXIT,
    Features::GOAL_EDGE,
    Features::GOAL_KEYS,
    Features::GOAL_STOP,
    Features::LIMIT,
    Features::CLIMBS,
    Features::JUMPS,
    Features::KEYS,
    Features::WATER,
    Features::BLOCKS,
    Features::DECOYS,
    Features::SEVERAL_HEROES,
]);
/// The features among which a wait changes nothing.
const TIMELESS: Features = Features::of(&[
    Features::WALK,
    Features::KING,
    Features::KNIGHT,
    Features::TILT,
    Features::GOAL_EXIT,
    Features::GOAL_EDGE,
    Features::GOAL_KEYS,
    Features::GOAL_STOP,
    Features::LIMIT,
    Features::CLIMBS,
    Features::JUMPS,
    Features::KEYS,
    Features::DECOYS,
    Features::SEVERAL_HEROES,
]);
/// The features of the levels that are solved again with no walls, water or blocks, to see whether
/// those are what makes the level unsolvable.
const CLEARABLE: Features = Features::of(&[
    Features::WALK,
    Features::KING,
    Features::KNIGHT,
    Features::TILT,
    Features::GOAL_EXIT,
    Features::GOAL_EDGE,
    Features::GOAL_KEYS,
    Features::GOAL_STOP,
    Features::LIMIT,
    Features::CLIMBS,
    Features::JUMPS,
    Features::KEYS,
    Features::WATER,
    Features::BLOCKS,
    Features::DECOYS,
    Features::SEVERAL_HEROES,
]);

pub struct Probe<'a> {
    solver: &'a mut Solver,
    watch: Watcher<'a>,
    counter: RouteCounter,
}

impl<'a> Probe<'a> {
    pub fn new(solver: &'a mut Solver, watch: Watcher<'a>) -> Self {
        Self {
            solver,
            watch,
            counter: RouteCounter::default(),
        }
    }

    /// Asks the watcher whether to go on. Searches that are each too short to ask can add up.
    pub(crate) fn check(&mut self) -> Metered<()> {
        match (self.watch)(Progress::default()) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Shortage::Cancelled),
        }
    }

    /// The fewest moves that win.
    pub(crate) fn moves(&mut self, level: &Level) -> Metered<Option<usize>> {
        moves_of(self.solver.solve_watched(level, &mut *self.watch))
    }

    /// A shortest route that wins.
    pub fn route(&mut self, level: &Level) -> Metered<Option<Route>> {
        self.solver
            .solve_watched(level, &mut *self.watch)
            .into_result()
            .map_err(|why| why.shortage)
    }

    pub(super) fn id(&mut self, level: &Level) -> Metered<u64> {
        level.id_within(&mut self.meter())
    }

    /// Puts a question about an [edited](edit::edited) copy, which counts against the budget.
    /// `None` if the edit leaves no key for the goal.
    pub(super) fn ask_edited<T>(
        &mut self,
        level: &Level,
        settings: Settings,
        goes: impl Fn(Pos, Cell) -> bool,
        ask: impl FnOnce(&mut Self, &Level) -> Metered<T>,
    ) -> Metered<Option<T>> {
        self.check_if_large(level)?;
        let mut meter = self.meter();
        let (edited, bytes) = (
            edit::edited(level, settings, goes, &mut meter)?,
            meter.memory(),
        );
        edited
            .map(|edited| self.holding(bytes, |probe| ask(probe, &edited)))
            .transpose()
    }

    fn meter(&mut self) -> Meter<'_> {
        Meter::new(self.solver.spare_memory(), Some(&mut *self.watch))
    }

    /// The fewest moves with floor in place of `mechanic`, or with one climb or jump fewer: 0 if
    /// that leaves nothing to collect.
    pub(crate) fn moves_without(
        &mut self,
        level: &Level,
        mechanic: Mechanic,
    ) -> Metered<Option<usize>> {
        if level.decided().is_some() {
            return self.moves(level);
        }
        let own = level.settings();
        let settings = match mechanic {
            Mechanic::Climbs => own.with_climbs(own.climbs.saturating_sub(1)),
            Mechanic::Jumps => own.with_jumps(own.jumps.saturating_sub(1)),
            Mechanic::Key(_) | Mechanic::Water | Mechanic::Blocks | Mechanic::Decoys => own,
        };
        let goes = |_, cell| Some(cell) == mechanic.cell();
        Ok(self
            .ask_edited(level, settings, goes, Self::moves)?
            .unwrap_or(Some(0)))
    }

    /// The fewest climbs that win, given whether the level's own do. More never hurt, so an
    /// exponential search finds it.
    pub(super) fn least_climbs(&mut self, level: &Level, wins: bool) -> Metered<Option<usize>> {
        let (own, map) = (level.settings(), level.map());
        if own.with_climbs(1).validate().is_err() {
            return Ok(None);
        }
        if !has_choices(level) {
            return Ok(wins.then_some(0));
        }
        if level.has_only(least_climbs::SUPPORTED) {
            let least = least_climbs::least_climbs(level, &mut self.meter())?;
            return Ok(least.filter(|&least| u16::try_from(least).is_ok()));
        }
        if !wins && self.loses_on_open_ground(level)? {
            return Ok(None);
        }
        // Once the blocks are gone, no wall needs climbing twice with the same keys.
        let enough = map
            .plane(Layer::Wall)
            .count()
            .saturating_mul(map.keys().len() + 1);
        let enough = u16::try_from(enough.saturating_add(map.falling_turns())).unwrap_or(u16::MAX);
        // Fewer climbs than `low` lose, and `high` win. Until some win, `low` lose too.
        let (mut low, mut high) = if wins {
            (0, Some(own.climbs))
        } else {
            (own.climbs, None)
        };
        loop {
            let climbs = match high {
                Some(high) if low == high => return Ok(Some(high.into())),
                Some(high) => low.midpoint(high),
                None if low >= enough => return Ok(None),
                None => low.saturating_mul(2).clamp(1, enough),
            };
            let moves =
                self.ask_edited(level, own.with_climbs(climbs), |_, _| false, Self::moves)?;
            match (moves.flatten(), high) {
                (Some(_), _) => high = Some(climbs),
                (None, Some(_)) => low = climbs + 1,
                (None, None) => low = climbs,
            }
        }
    }

    /// Whether a level that is small enough to copy is lost even with no walls, water or blocks.
    fn loses_on_open_ground(&mut self, level: &Level) -> Metered<bool> {
        if level.rows() * level.cols() > 1 << 22 || !level.has_only(CLEARABLE) {
            return Ok(false);
        }
        let is_cleared = |cell| matches!(cell, Cell::Wall | Cell::Water | Cell::Block);
        let cells: Vec<_> = level
            .cells()
            .map(|it| if is_cleared(it) { Cell::Floor } else { it })
            .collect();
        let open = Level::from_cells(level.cols(), &cells, level.settings().with_climbs(0));
        open.map_or(Ok(false), |open| Ok(self.moves(&open)?.is_none()))
    }

    /// The number of shortest routes.
    pub(crate) fn routes(&mut self, level: &Level) -> Metered<u64> {
        if !has_choices(level) {
            return Ok(self.moves(level)?.is_some().into());
        }
        self.check_if_large(level)?;
        let mut meter = Meter::new(self.solver.spare_memory(), Some(&mut *self.watch));
        self.counter.count(level, &mut meter)
    }

    pub(crate) fn survey<'l>(&mut self, level: &'l Level) -> Metered<Survey<'l>> {
        self.check_if_large(level)?;
        Survey::new(level, &mut self.meter())
    }

    /// The most waits that a winning route can begin with.
    pub(crate) fn slack(&mut self, level: &Level) -> Metered<Option<usize>> {
        self.slack_up_to(level, usize::MAX)
    }

    /// The slack, where `enough` may stand for any more. Whoever can win after some waits can win
    /// after fewer, so a binary search finds it.
    pub(crate) fn slack_up_to(&mut self, level: &Level, enough: usize) -> Metered<Option<usize>> {
        if level.has_only(TIMELESS) || !has_choices(level) {
            return Ok(None);
        }
        self.check_if_large(level)?;
        let mut meter = self.meter();
        let rules = Rules::new(level, &mut meter)?;
        let (still_after, mut position) = (rules.world.still_after(), Position::start(level));
        let mut survived = 0;
        while survived < still_after
            && (survived as usize) < enough
            && rules.turn(&mut position, Move::Wait) == Ok(Status::Playing)
        {
            survived += 1;
            meter.work(1)?;
        }
        let held = meter.memory();
        self.holding(held, |probe| {
            let mut wins_after = |waits| {
                probe.check_if_large(level)?;
                let (mut later, mut meter) = (Position::start(level), probe.meter());
                for _ in 0..waits {
                    let _ = rules.turn(&mut later, Move::Wait);
                    meter.work(1)?;
                }
                let outcome = probe
                    .solver
                    .solve_position(&rules, &later, None, probe.watch);
                moves_of(outcome).map(|moves| moves.is_some())
            };
            // Fewer waits than `low` win, and `high` do not.
            let (mut low, mut high) = (0, survived);
            if wins_after(survived)? {
                return Ok((survived < still_after).then_some(survived as usize));
            }
            while low < high {
                // Small answers are the usual ones, so they are tried first.
                let waits = if level.has_only(BISECTABLE) {
                    low.midpoint(high).min(2 * low + 1)
                } else {
                    low
                };
                if wins_after(waits)? {
                    low = waits + 1
                } else {
                    high = waits
                }
            }
            Ok((low as usize).checked_sub(1))
        })
    }

    /// Whether the water leaves the hero little slack, and there would be more without it.
    pub(crate) fn chases(&mut self, level: &Level) -> Metered<bool> {
        let Some(slack @ ..=CHASE) = self.slack_up_to(level, CHASE + 1)? else {
            return Ok(false);
        };
        let ask = |probe: &mut Self, dry: &Level| probe.slack_up_to(dry, slack + 1);
        let dry = self.ask_edited(
            level,
            level.settings().without_limit(),
            |_, cell| cell == Cell::Water,
            ask,
        )?;
        Ok(dry.is_some_and(|dry| dry.is_none_or(|dry| dry > slack)))
    }

    /// Whether `mechanic` matters to a level that takes so many `moves`.
    pub(crate) fn matters(
        &mut self,
        level: &Level,
        moves: usize,
        mechanic: Mechanic,
    ) -> Metered<bool> {
        Ok(self.moves_without(level, mechanic)? != Some(moves)
            || (mechanic == Mechanic::Water && self.chases(level)?))
    }

    /// Runs `ask` with `bytes` less in the budget, as the caller holds them.
    pub(super) fn holding<T>(&mut self, bytes: usize, ask: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.solver.max_memory;
        self.solver.max_memory = whole.saturating_sub(bytes);
        let answer = ask(self);
        self.solver.max_memory = whole;
        answer
    }

    /// Each search works for a while before it first asks, which on a large level adds up.
    fn check_if_large(&mut self, level: &Level) -> Metered<()> {
        if level.rows() * level.cols() > 1 << 16 {
            self.check()
        } else {
            Ok(())
        }
    }
}

/// Whether the player has a say in how the game ends.
pub fn has_choices(level: &Level) -> bool {
    !level
        .features()
        .intersects(Features::DECIDED | Features::GOAL_FLOOD)
}

fn moves_of(outcome: Outcome) -> Metered<Option<usize>> {
    let route = outcome.into_result().map_err(|gave_up| gave_up.shortage)?;
    Ok(route.map(|route| route.len()))
}
