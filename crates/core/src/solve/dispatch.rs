//! Runs the engines: one alone, one after another that gave way, or two in a race.

use std::borrow::Cow;

use super::blocks::Blocks;
use super::climbs::Climbs;
use super::dominance::Dominance;
use super::intervals::Intervals;
use super::keys::Keys;
use super::layered_bfs::LayeredBfs;
use super::queue::Queue;
use super::reference::Reference;
use super::select::hazard;
use super::stencil_bfs::StencilBfs;
use super::tiled_bfs::Flood;
use super::tilt::{BitboardTilt, ManyMarbles, MarblePair, TinyTilt};
use super::tiny::Tiny;
use super::water::{Corridors, LargeFlood, SmallFlood};
use super::{EarlyStop, Engine};
use crate::base::budget::{Meter, Metered, Shortage};
use crate::level::{KeySet, Layer, Level};
use crate::rules::{Position, Route, Rules, Status, World, edited_map};

/// The cells from which the reference has a short try first.
const LEAST_PROBED: usize = 1 << 16;
/// The keys and doors past which the graph may cost more than it saves, and so must race.
const MOST_UNRACED: usize = 256;

type Answer = Metered<Option<Route>>;

/// Every engine's buffers.
#[derive(Debug, Default)]
pub(super) struct Engines {
    pub(super) last: Option<Engine>,
    /// The bytes of the relaxed levels that are being searched.
    copies: usize,
    reference: Reference,
    dominance: Dominance,
    intervals: Intervals,
    climbs: Climbs,
    stencil: StencilBfs,
    flood: Flood,
    tiny: Tiny,
    small_water: SmallFlood,
    water: LargeFlood,
    corridors: Corridors,
    keys: Keys,
    queue: Queue,
    blocks: Blocks,
    pair: MarblePair,
    many: ManyMarbles,
    tiny_tilt: TinyTilt,
    layered_bfs: LayeredBfs,
}

impl Engines {
    /// Runs the chosen engine, or a `forced` one that accepts `level`, with the keys `held` from the start.
    #[inline]
    pub(super) fn run(
        &mut self,
        forced: Option<Engine>,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> Answer {
        let engine = forced.unwrap_or_else(|| Engine::choose(level));
        debug_assert!(engine.accepts(level));
        self.last = Some(engine);
        if engine == Engine::Tiny {
            return Ok(self.tiny.solve(level));
        }
        let cells = level.rows() * level.cols();
        // Preparing a large map takes longer than a search that stays in a corner of it. The
        // reference prepares nothing but the water.
        if cells >= LEAST_PROBED && forced.is_none() && !level.map().has(Layer::Water) {
            let is_slow = matches!(
                engine,
                Engine::Dominance | Engine::Climbs | Engine::Intervals
            );
            let work = cells as u64 / if is_slow { 64 } else { 2048 };
            let probe =
                |meter: &mut Meter<'_>| self.by_rules(Engine::Reference, level, held, meter);
            if let Some(answer) = meter.within(work, probe)? {
                return Ok(answer);
            }
            self.last = Some(engine);
        }
        self.run_alone(engine, level, held, meter)
    }

    fn run_alone(
        &mut self,
        engine: Engine,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> Answer {
        let most_moves = level.settings().most_moves();
        let attempt = match engine {
            Engine::Reference | Engine::Dominance | Engine::Intervals => {
                return self.by_rules(engine, level, held, meter);
            }
            Engine::Relaxed => return self.relax(level, held, meter),
            Engine::Tiny => return Ok(self.tiny.solve(level)),
            Engine::SmallWater => return self.small_water.solve(level, meter),
            Engine::Water => return self.water.solve(level, most_moves, meter),
            Engine::Corridors => {
                // Filling in dead ends takes the whole map, which a short route would not repay.
                let short = most_moves.min((level.rows() + level.cols()) / 4);
                let near = self.water.solve(level, short, meter)?;
                let is_final = near.is_some() || short == most_moves;
                return if is_final {
                    Ok(near)
                } else {
                    self.corridors.solve(level, meter)
                };
            }
            Engine::Keys if level.map().letters().len() > MOST_UNRACED => {
                let graph =
                    |this: &mut Self, meter: &mut Meter<'_>| this.keys.solve(level, held, meter);
                return Ok(self
                    .race(graph, Engine::choose_by_cells(level), level, held, meter)?
                    .0);
            }
            Engine::Keys => return self.keys.solve(level, held, meter),
            Engine::Climbs => return self.climbs.solve(level, meter),
            Engine::Flood => return self.flood.solve(level, meter),
            Engine::TiltPair => return self.pair.solve(level, meter),
            Engine::Tilt => return self.many.solve(level, meter),
            Engine::TinyTilt => return self.tiny_tilt.solve(level, held, meter),
            Engine::TiltBitboard => {
                let space = &mut BitboardTilt::new(level, held);
                return self.layered_bfs.solve(space, most_moves, meter);
            }
            Engine::Stencil => self.stencil.solve(level, meter),
            Engine::Queue => self.queue.solve(level, held, meter),
            Engine::Blocks => self.blocks.solve(level, held, &mut self.queue, meter),
        };
        match attempt {
            Ok(answer) => Ok(answer),
            Err(EarlyStop::Budget(shortage)) => Err(shortage),
            Err(EarlyStop::TooSparse) => self.take_over_from(engine, level, held, meter),
        }
    }

    #[cold]
    fn take_over_from(
        &mut self,
        engine: Engine,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> Answer {
        let next = if engine == Engine::Stencil {
            Engine::choose_by_cells(level)
        } else {
            Engine::Reference
        };
        self.drop_buffers(meter);
        self.last = Some(next);
        self.run_alone(next, level, held, meter)
    }

    fn drop_buffers(&mut self, meter: &mut Meter<'_>) {
        *self = Self {
            last: self.last,
            copies: self.copies,
            ..Self::default()
        };
        meter.refund(meter.memory() - self.copies);
    }

    /// Solves the level without a [`hazard`]. If that has no route then neither has the level, and a
    /// shortest route that survives the hazard is still shortest.
    fn relax(&mut self, level: &Level, held: KeySet, meter: &mut Meter<'_>) -> Answer {
        let (map, hazard, before) = (level.map(), hazard(level), meter.memory());
        let kept = |layer| {
            move |word| {
                if hazard == Some(layer) {
                    0
                } else {
                    map.word(layer, word)
                }
            }
        };
        let (water, blocks) = (kept(Layer::Water), kept(Layer::Block));
        let easier = edited_map(map, map.pieces(), |_, _| true, water, blocks, meter)?;
        let easier = Level::new(easier, level.settings()).expect("no rule needs a hazard");
        let copy = meter.memory() - before;

        let (engine, direct) = (Engine::choose(&easier), Engine::choose_direct(level));
        let relaxed =
            |this: &mut Self, meter: &mut Meter<'_>| this.run_alone(engine, &easier, held, meter);
        self.copies += copy;
        let raced = self.race(relaxed, direct, level, held, meter);
        self.copies -= copy;
        self.last = Some(Engine::Relaxed);
        drop(easier);
        meter.refund(copy);
        let (answer, is_relaxed) = raced?;
        let Some(route) = answer.as_ref().filter(|_| is_relaxed) else {
            return Ok(answer);
        };

        // Where the water stayed, the route is known to escape it.
        let is_dry = hazard == Some(Layer::Block);
        let world = if is_dry {
            World::dry(level)
        } else {
            World::new(level, meter)?
        };
        let rules = Rules {
            level: Cow::Borrowed(level),
            world,
        };
        let mut position = Position {
            keys: held,
            ..Position::start(level)
        };
        let mut turns = route
            .iter()
            .map(|&step| meter.work(1).map(|()| rules.turn(&mut position, step)));
        let end = turns
            .find(|&turn| turn != Ok(Ok(Status::Playing)))
            .transpose();
        rules.world.free(meter);
        if end? == Some(Ok(Status::Won)) {
            Ok(answer)
        } else {
            self.run_alone(direct, level, held, meter)
        }
    }

    /// Lets the `favourite` and an engine search by turns, from the start and each time for longer,
    /// until one has an answer. Also tells whether that is the favourite.
    fn race(
        &mut self,
        favourite: impl Fn(&mut Self, &mut Meter<'_>) -> Answer,
        engine: Engine,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> Metered<(Option<Route>, bool)> {
        let mut work = (level.rows() * level.cols() / 4 + (1 << 15)) as u64;
        loop {
            if let Some(answer) = meter.within(work, |meter| favourite(self, meter))? {
                return Ok((answer, true));
            }
            let other = |meter: &mut Meter<'_>| self.run_alone(engine, level, held, meter);
            match meter.within(work / 2, other) {
                Ok(None) => work = work.saturating_mul(4),
                Ok(Some(answer)) => return Ok((answer, false)),
                Err(Shortage::Cancelled) => return Err(Shortage::Cancelled),
                Err(Shortage::Memory | Shortage::SystemMemory) => {
                    self.drop_buffers(meter);
                    return Ok((favourite(self, meter)?, true));
                }
            }
        }
    }

    fn by_rules(
        &mut self,
        engine: Engine,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> Answer {
        let (rules, start) = (
            Rules::new(level, meter)?,
            Position {
                keys: held,
                ..Position::start(level)
            },
        );
        let answer = self.run_from(engine, &rules, &start, level.settings().most_moves(), meter);
        rules.world.free(meter);
        answer
    }

    /// Runs one of the engines that start from any position: `Dominance`, `Intervals`, or else the reference.
    pub(super) fn run_from(
        &mut self,
        engine: Engine,
        rules: &Rules<'_>,
        start: &Position,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Answer {
        self.last = Some(engine);
        if engine == Engine::Intervals {
            return self.intervals.solve(rules, start, most_moves, meter);
        }
        if engine == Engine::Dominance {
            let before = meter.memory();
            match self.dominance.solve(rules, start, most_moves, meter) {
                Ok(answer) => return Ok(answer),
                Err(EarlyStop::Budget(shortage)) => return Err(shortage),
                Err(EarlyStop::TooSparse) => self.dominance = Dominance::default(),
            }
            meter.refund(meter.memory() - before);
        }
        self.last = Some(Engine::Reference);
        self.reference.solve(rules, start, most_moves, meter)
    }
}
