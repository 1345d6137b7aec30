//! Runs the engine that `select.rs` has chosen.
//!
//! The chosen engine is not always the fastest one. Three techniques limit the cost of a bad
//! choice:
//!
//! - On a large map, the reference engine makes a short attempt first, in case the exit is near.
//! - An engine can stop with [`EarlyStop::TooSparse`], and a simpler engine then takes over.
//! - Two searches can *race*: they run alternately with growing limits, until one has an answer.
//!
//! All of these count units of work and never measure time, so a level always gets the same route.
//!
//! Throughout this file, `held` is the set of keys that the hero has at the start. It is empty
//! unless the level is the rest of a game that has already begun.

use std::borrow::Cow;

use super::blocks::Blocks;
use super::climbs::Climbs;
use super::dominance::Dominance;
use super::intervals::Intervals;
use super::keys::Keys;
use super::layered_bfs::LayeredBfs;
use super::queue::Queue;
use super::reference::Reference;
use super::select::removable_hazard;
use super::stencil_bfs::StencilBfs;
use super::tiled_bfs::Flood;
use super::tilt::{BitboardTilt, ManyMarbles, MarblePair, TinyTilt};
use super::tiny::Tiny;
use super::water::{Corridors, LargeWater, SmallWater};
use super::{EarlyStop, Engine};
use crate::base::budget::{Meter, Metered, Shortage};
use crate::level::{KeySet, Layer, Level};
use crate::rules::{Position, Route, Rules, Status, World, edited_map};

/// On a map of at least this many cells, the reference engine makes a short attempt first.
const MIN_CELLS_FOR_ATTEMPT: usize = 1 << 16;
/// With more keys and doors than this, building their graph may cost more than it saves. The engine
/// `keys` then races against a general engine.
const MAX_KEYS_AND_DOORS_WITHOUT_RACE: usize = 256;
/// The first round of a race allows this much work, plus some for each cell of the map.
const BASE_RACE_WORK: usize = 1 << 15;
/// Each round of a race allows this many times the work of the previous round.
const RACE_GROWTH: u64 = 4;

/// The result of an engine: a shortest route, `None` if the level is unsolvable, or an error if the
/// budget ran out.
type SearchResult = Metered<Option<Route>>;

/// The result of [`Engines::race`].
struct RaceResult {
    /// The answer of the search that finished first.
    route: Option<Route>,
    favourite_won: bool,
}

/// The buffers of all the engines, which are reused from one level to the next.
#[derive(Debug, Default)]
pub(super) struct Engines {
    /// The engine that ran last, which tests check.
    pub(super) last_engine: Option<Engine>,
    /// The bytes of the relaxed levels (copies without water or blocks) that are being searched.
    /// They still count against the budget when the buffers are dropped.
    relaxed_level_bytes: usize,
    reference: Reference,
    dominance: Dominance,
    intervals: Intervals,
    climbs: Climbs,
    stencil: StencilBfs,
    flood: Flood,
    tiny: Tiny,
    small_water: SmallWater,
    water: LargeWater,
    corridors: Corridors,
    keys: Keys,
    queue: Queue,
    blocks: Blocks,
    tilt_pair: MarblePair,
    tilt: ManyMarbles,
    tiny_tilt: TinyTilt,
    layered_bfs: LayeredBfs,
}

impl Engines {
    /// Solves `level` with the engine that suits it best, or with the `forced` engine, which must
    /// accept the level.
    #[inline]
    pub(super) fn run(
        &mut self,
        forced: Option<Engine>,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> SearchResult {
        let engine = forced.unwrap_or_else(|| Engine::choose(level));
        debug_assert!(engine.accepts(level));
        self.last_engine = Some(engine);

        // A tiny board is solved so quickly that the steps below would be a noticeable cost.
        if engine == Engine::Tiny {
            return Ok(self.tiny.solve(level));
        }

        // A fast engine prepares the whole map, which takes longer than a search that stays in one
        // corner. The reference prepares only the water, so it can start at once on a dry map.
        let cells = level.rows() * level.cols();
        if cells >= MIN_CELLS_FOR_ATTEMPT && forced.is_none() && !level.map().has(Layer::Water) {
            let attempt = meter.within(work_for_attempt(engine, cells), |meter| {
                self.run_from_start(Engine::Reference, level, held, meter)
            })?;
            if let Some(answer) = attempt {
                return Ok(answer);
            }
            self.last_engine = Some(engine);
        }

        self.run_engine(engine, level, held, meter)
    }

    /// Calls the code of `engine`.
    fn run_engine(
        &mut self,
        engine: Engine,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> SearchResult {
        let max_moves = level.settings().max_moves();
        let result = match engine {
            Engine::Reference | Engine::Dominance | Engine::Intervals => {
                return self.run_from_start(engine, level, held, meter);
            }
            Engine::Tiny => return Ok(self.tiny.solve(level)),
            Engine::TiltPair => return self.tilt_pair.solve(level, meter),
            Engine::Tilt => return self.tilt.solve(level, meter),
            Engine::TinyTilt => return self.tiny_tilt.solve(level, held, meter),
            Engine::TiltBitboard => {
                let space = &mut BitboardTilt::new(level, held);
                return self.layered_bfs.solve(space, max_moves, meter);
            }
            Engine::SmallWater => return self.small_water.solve(level, meter),
            Engine::Corridors => return self.run_corridors(level, meter),
            Engine::Water => return self.water.solve(level, max_moves, meter),
            Engine::Keys => return self.run_keys(level, held, meter),
            Engine::Flood => return self.flood.solve(level, meter),
            Engine::Relaxed => return self.run_relaxed(level, held, meter),
            Engine::Climbs => return self.climbs.solve(level, meter),

            // These three can stop early, and leave the level to another engine.
            Engine::Stencil => self.stencil.solve(level, meter),
            Engine::Queue => self.queue.solve(level, held, meter),
            Engine::Blocks => self.blocks.solve(level, held, &mut self.queue, meter),
        };
        match result {
            Ok(answer) => Ok(answer),
            Err(EarlyStop::Budget(shortage)) => Err(shortage),
            Err(EarlyStop::TooSparse) => self.fall_back_from(engine, level, held, meter),
        }
    }

    /// Runs the engine `corridors`. It has to process the whole map, which is wasted if the route
    /// is short. So the engine `water` looks for a short route first.
    #[inline]
    fn run_corridors(&mut self, level: &Level, meter: &mut Meter<'_>) -> SearchResult {
        let max_moves = level.settings().max_moves();
        let max_short_moves = max_moves.min((level.rows() + level.cols()) / 4);
        let short_route = self.water.solve(level, max_short_moves, meter)?;
        if short_route.is_some() || max_short_moves == max_moves {
            return Ok(short_route);
        }
        self.corridors.solve(level, meter)
    }

    /// Runs the engine `keys`, in a race if its graph is large.
    #[inline]
    fn run_keys(&mut self, level: &Level, held: KeySet, meter: &mut Meter<'_>) -> SearchResult {
        if level.map().letters().len() <= MAX_KEYS_AND_DOORS_WITHOUT_RACE {
            return self.keys.solve(level, held, meter);
        }
        let search_graph =
            |engines: &mut Self, meter: &mut Meter<'_>| engines.keys.solve(level, held, meter);
        let rival = Engine::choose_general(level);
        let result = self.race(search_graph, rival, level, held, meter)?;
        Ok(result.route)
    }

    /// Solves the level with a simpler engine, after the engine `stopped` has returned
    /// [`EarlyStop::TooSparse`].
    #[cold]
    fn fall_back_from(
        &mut self,
        stopped: Engine,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> SearchResult {
        let fallback = if stopped == Engine::Stencil {
            Engine::choose_general(level)
        } else {
            Engine::Reference
        };
        self.drop_buffers(meter);
        self.last_engine = Some(fallback);
        self.run_engine(fallback, level, held, meter)
    }

    /// Frees the buffers of all the engines, and refunds their memory.
    fn drop_buffers(&mut self, meter: &mut Meter<'_>) {
        *self = Self {
            last_engine: self.last_engine,
            relaxed_level_bytes: self.relaxed_level_bytes,
            ..Self::default()
        };
        meter.refund(meter.memory() - self.relaxed_level_bytes);
    }

    /// Runs the engine `relaxed`, which solves the level without its [hazard](removable_hazard).
    ///
    /// Every route that wins the real level also wins the relaxed one. So if the relaxed level is
    /// unsolvable, the real level is too. And if a shortest route of the relaxed level survives the
    /// hazard, it is a shortest route of the real level. The relaxed level can be the harder one to
    /// search, so it races against the real level.
    fn run_relaxed(&mut self, level: &Level, held: KeySet, meter: &mut Meter<'_>) -> SearchResult {
        let hazard = removable_hazard(level);
        let memory_before = meter.memory();
        let relaxed_level = without_hazard(level, hazard, meter)?;
        let level_bytes = meter.memory() - memory_before;

        let relaxed_engine = Engine::choose(&relaxed_level);
        let usual_engine = Engine::choose_without_relaxing(level);
        let search_relaxed = |engines: &mut Self, meter: &mut Meter<'_>| {
            engines.run_engine(relaxed_engine, &relaxed_level, held, meter)
        };
        self.relaxed_level_bytes += level_bytes;
        let result = self.race(search_relaxed, usual_engine, level, held, meter);
        self.relaxed_level_bytes -= level_bytes;
        self.last_engine = Some(Engine::Relaxed);
        drop(relaxed_level);
        meter.refund(level_bytes);

        let result = result?;
        if result.favourite_won
            && let Some(route) = &result.route
            && !survives_hazard(level, hazard, held, route, meter)?
        {
            return self.run_engine(usual_engine, level, held, meter);
        }
        Ok(result.route)
    }

    /// Runs the search `favourite` and the engine `rival` alternately, until one of them finishes.
    ///
    /// Both start again from the beginning in each round, and the rival may do half as much work as
    /// the favourite. The limits grow geometrically, so the total work is within a constant factor
    /// of what the faster search needs.
    fn race(
        &mut self,
        favourite: impl Fn(&mut Self, &mut Meter<'_>) -> SearchResult,
        rival: Engine,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> Metered<RaceResult> {
        let mut work = (level.rows() * level.cols() / 4 + BASE_RACE_WORK) as u64;
        loop {
            if let Some(route) = meter.within(work, |meter| favourite(self, meter))? {
                return Ok(RaceResult {
                    route,
                    favourite_won: true,
                });
            }

            match meter.within(work / 2, |meter| self.run_engine(rival, level, held, meter)) {
                Ok(None) => work = work.saturating_mul(RACE_GROWTH),
                Ok(Some(route)) => {
                    return Ok(RaceResult {
                        route,
                        favourite_won: false,
                    });
                }
                Err(Shortage::Cancelled) => return Err(Shortage::Cancelled),
                // The rival ran out of memory and leaves the race. The favourite gets all the
                // memory and unlimited work.
                Err(Shortage::Memory | Shortage::SystemMemory) => {
                    self.drop_buffers(meter);
                    let route = favourite(self, meter)?;
                    return Ok(RaceResult {
                        route,
                        favourite_won: true,
                    });
                }
            }
        }
    }

    /// Calls [`Self::run_from`] with the starting position of `level`.
    fn run_from_start(
        &mut self,
        engine: Engine,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> SearchResult {
        let rules = Rules::new(level, meter)?;
        let start = start_position(level, held);
        let result = self.run_from(engine, &rules, &start, level.settings().max_moves(), meter);
        rules.world.free(meter);
        result
    }

    /// Runs one of the engines that can start from any position: `Dominance`, `Intervals` or
    /// `Reference`.
    pub(super) fn run_from(
        &mut self,
        engine: Engine,
        rules: &Rules<'_>,
        start: &Position,
        max_moves: usize,
        meter: &mut Meter<'_>,
    ) -> SearchResult {
        self.last_engine = Some(engine);
        if engine == Engine::Intervals {
            return self.intervals.solve(rules, start, max_moves, meter);
        }

        if engine == Engine::Dominance {
            let memory_before = meter.memory();
            match self.dominance.solve(rules, start, max_moves, meter) {
                Ok(answer) => return Ok(answer),
                Err(EarlyStop::Budget(shortage)) => return Err(shortage),
                // The reference engine takes over below.
                Err(EarlyStop::TooSparse) => {
                    self.dominance = Dominance::default();
                    meter.refund(meter.memory() - memory_before);
                }
            }
        }

        self.last_engine = Some(Engine::Reference);
        self.reference.solve(rules, start, max_moves, meter)
    }
}

/// Returns the work that the reference engine may do before `engine` runs. It is a fraction of the
/// cost of preparing the map, which is higher for the engines that prepare one cell at a time.
#[inline]
fn work_for_attempt(engine: Engine, cells: usize) -> u64 {
    let cells_per_unit = match engine {
        Engine::Dominance | Engine::Climbs | Engine::Intervals => 64,
        _ => 2048,
    };
    cells as u64 / cells_per_unit
}

/// Returns the starting position of `level`, for a hero who already has the keys `held`.
#[inline]
fn start_position(level: &Level, held: KeySet) -> Position {
    Position {
        keys: held,
        ..Position::start(level)
    }
}

/// Copies `level` without the layer `hazard`, which is its water or its blocks.
fn without_hazard(level: &Level, hazard: Option<Layer>, meter: &mut Meter<'_>) -> Metered<Level> {
    let map = level.map();
    let remaining_cells = |layer: Layer, word: usize| {
        if hazard == Some(layer) {
            0
        } else {
            map.word(layer, word)
        }
    };
    let water = |word| remaining_cells(Layer::Water, word);
    let blocks = |word| remaining_cells(Layer::Block, word);
    let keep_all_keys_and_doors = |_, _| true;

    let relaxed_map = edited_map(
        map,
        map.pieces(),
        keep_all_keys_and_doors,
        water,
        blocks,
        meter,
    )?;
    Ok(Level::new(relaxed_map, level.settings()).expect("no rule needs a hazard"))
}

/// Returns whether `route`, which wins `level` without its `hazard`, also wins the real level.
fn survives_hazard(
    level: &Level,
    hazard: Option<Layer>,
    held: KeySet,
    route: &Route,
    meter: &mut Meter<'_>,
) -> Metered<bool> {
    // If only the blocks were removed, the route is known to escape the water. That saves computing
    // when the water reaches each cell.
    let world = if hazard == Some(Layer::Block) {
        World::dry(level)
    } else {
        World::new(level, meter)?
    };
    let rules = Rules {
        level: Cow::Borrowed(level),
        world,
    };

    let result = route_wins(&rules, start_position(level, held), route, meter);
    rules.world.free(meter);
    result
}

/// Plays `route` from `position`, and returns whether it wins.
fn route_wins(
    rules: &Rules<'_>,
    mut position: Position,
    route: &Route,
    meter: &mut Meter<'_>,
) -> Metered<bool> {
    for &step in route {
        meter.work(1)?;
        match rules.turn(&mut position, step) {
            Ok(Status::Playing) => {}
            Ok(Status::Won) => return Ok(true),
            Ok(Status::Lost(_)) | Err(_) => return Ok(false),
        }
    }
    Ok(false)
}
