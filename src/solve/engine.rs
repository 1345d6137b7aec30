//! The list of engines, the features that each supports, and the choice among them.

use super::blocks::Blocks;
use super::climbs::Climbs;
use super::dominance::Dominance;
use super::keys::Keys;
use super::layered_bfs::{LayeredBfs, RulesSpace};
use super::queue::Queue;
use super::reference::Reference;
use super::tilt::{BitboardTilt, ManyMarbles, MarblePair};
use super::tiny::Tiny;
use super::water::{Corridors, LargeFlood, SmallFlood, is_maze};
use super::{EarlyStop, simd_bfs, tiny};
use crate::base::budget::{Meter, Metered};
use crate::level::{Features, Goal, KeySet, Layer, Level};
use crate::rules::{Move, Position, Route, Rules};

/// A way to search. Each gives the same number of moves on any level that it accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Engine {
    /// BFS over positions, by the rules.
    Reference,
    /// Bitboard BFS, with the whole board in one word.
    Tiny,
    /// The hero's BFS and the water's, in SIMD registers.
    SmallWater,
    /// The same, tile by tile.
    Water,
    /// BFS with a queue, after filling in dead ends.
    Corridors,
    /// A* over a graph of keys and doors.
    Keys,
    /// BFS with a queue over cell and keys.
    Queue,
    /// Bitboard BFS under falling blocks.
    Blocks,
    /// BFS by lookup tables, for two marbles on a small board.
    TiltPair,
    /// A* over any number of marbles.
    Tilt,
    /// Layered BFS for marbles among keys, water and blocks, on 128-bit bitboards.
    Tray,
    /// The same on any board, by the rules.
    Sweep,
    /// BFS with dominance pruning, for climbs, jumps, the knight and goal stop.
    Dominance,
    /// Bi-objective A* for a walker with climbs and nothing else.
    Climbs,
}

impl Engine {
    /// Every engine.
    pub const ALL: [Self; 14] = [
        Self::Reference,
        Self::Tiny,
        Self::SmallWater,
        Self::Water,
        Self::Corridors,
        Self::Keys,
        Self::Queue,
        Self::Blocks,
        Self::TiltPair,
        Self::Tilt,
        Self::Tray,
        Self::Sweep,
        Self::Dominance,
        Self::Climbs,
    ];

    /// The engine that is likely to be the fastest for `level`.
    #[must_use]
    #[inline]
    pub fn choose(level: &Level) -> Self {
        let (map, features) = (level.map(), level.features());
        // The graph costs a BFS for each key and door, and the queue one for each set of keys.
        let graph_pays = || {
            map.letters().len() >> level.useful_keys().len() <= 4
                && map.plane(Layer::Exit).count() <= Keys::MOST_EXITS
        };
        // A chain and not a loop, so that each test is compiled for its own engine.
        if Self::Tiny.fits(level, features) {
            Self::Tiny
        } else if Self::TiltPair.fits(level, features) {
            Self::TiltPair
        } else if Self::Tilt.fits(level, features) {
            Self::Tilt
        } else if Self::Tray.fits(level, features) {
            Self::Tray
        } else if Self::Sweep.fits(level, features) {
            Self::Sweep
        } else if Self::SmallWater.fits(level, features) {
            Self::SmallWater
        } else if Self::Corridors.fits(level, features) && is_maze(map) {
            Self::Corridors
        } else if Self::Water.fits(level, features) {
            Self::Water
        } else if Self::Keys.fits(level, features) && graph_pays() {
            Self::Keys
        } else if Self::Queue.fits(level, features) {
            Self::Queue
        } else if Self::Blocks.fits(level, features) {
            Self::Blocks
        } else if Self::Climbs.fits(level, features) {
            Self::Climbs
        } else if Self::Dominance.fits(level, features) {
            Self::Dominance
        } else {
            Self::Reference
        }
    }

    /// Whether this engine can solve `level`.
    #[must_use]
    #[inline]
    pub fn accepts(self, level: &Level) -> bool {
        self.fits(level, level.features())
    }

    /// The allow-list: this engine takes no level that has any other feature.
    #[inline(always)]
    fn supported(self) -> Features {
        use Features as F;
        const WALKING: F = F::of(&[F::WALK, F::GOAL_EXIT, F::GOAL_EDGE, F::LIMIT, F::WATER]);
        const MARBLES: F = F::of(&[F::TILT, F::GOAL_EXIT, F::LIMIT, F::DECOYS, F::SEVERAL_HEROES]);
        // `KEYS` includes keys that are held from the start.
        const QUEUE: F = F::of(&[WALKING, F::KING, F::KEYS, F::GOAL_KEYS]);
        match self {
            Self::Reference => F::from_bits_retain(u32::MAX),
            Self::Tiny => WALKING | F::KING | F::BLOCKS,
            // `Corridors` first hands a level to `Water`, so it may add nothing.
            Self::SmallWater | Self::Corridors => WALKING,
            Self::Water => WALKING | F::GOAL_FLOOD,
            Self::Keys => WALKING | F::KEYS | F::GOAL_KEYS,
            Self::Queue => QUEUE,
            // It hands over to `Queue` once the blocks are gone, so it may add nothing else.
            Self::Blocks => QUEUE | F::BLOCKS,
            Self::TiltPair | Self::Tilt => MARBLES,
            Self::Tray => MARBLES | F::KEYS | F::WATER | F::BLOCKS,
            Self::Sweep => MARBLES | F::KEYS | F::WATER | F::BLOCKS | F::GOAL_STOP,
            Self::Climbs => F::WALK | F::GOAL_EXIT | F::LIMIT | F::CLIMBS,
            Self::Dominance => QUEUE | F::KNIGHT | F::GOAL_STOP | F::CLIMBS | F::JUMPS,
        }
    }

    #[inline(always)]
    fn fits(self, level: &Level, features: Features) -> bool {
        let map = level.map();
        self.supported().contains(features)
            && match self {
                Self::Tiny => tiny::fits(map),
                Self::SmallWater => simd_bfs::fits(map),
                // Its BFS rounds the water's arrival, which a last step onto a key can tell.
                Self::Keys if features.contains(Features::WATER | Features::GOAL_KEYS) => false,
                Self::Keys => map.letters().len() <= Keys::MOST_NODES,
                Self::TiltPair => MarblePair::fits(map),
                Self::Tray => BitboardTilt::fits(map),
                Self::Sweep => !Self::Tilt.supported().contains(features),
                Self::Water
                | Self::Corridors
                | Self::Queue
                | Self::Blocks
                | Self::Dominance
                | Self::Climbs
                | Self::Reference
                | Self::Tilt => true,
            }
    }

    /// The name that reports give it.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Tiny => "tiny",
            Self::SmallWater => "small-water",
            Self::Water => "water",
            Self::Corridors => "corridors",
            Self::Keys => "keys",
            Self::Queue => "queue",
            Self::Blocks => "blocks",
            Self::TiltPair => "tilt-pair",
            Self::Tilt => "tilt",
            Self::Tray => "tray",
            Self::Sweep => "sweep",
            Self::Dominance => "dominance",
            Self::Climbs => "climbs",
        }
    }
}

/// Every engine's buffers.
#[derive(Debug, Default)]
pub(super) struct Engines {
    pub(super) last: Option<Engine>,
    reference: Reference,
    dominance: Dominance,
    climbs: Climbs,
    tiny: Tiny,
    small_water: SmallFlood,
    water: LargeFlood,
    corridors: Corridors,
    keys: Keys,
    queue: Queue,
    blocks: Blocks,
    pair: MarblePair,
    many: ManyMarbles,
    layered_bfs: LayeredBfs,
}

impl Engines {
    /// Runs an engine that accepts `level`, with the keys `held` from the start.
    #[inline]
    pub(super) fn run(
        &mut self,
        engine: Engine,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        debug_assert!(engine.accepts(level));
        self.last = Some(engine);
        let most_moves = level.settings().most_moves();
        let attempt = match engine {
            Engine::Reference | Engine::Dominance => {
                return self.run_by_rules(engine, level, held, meter);
            }
            Engine::Tiny => return Ok(self.tiny.solve(level)),
            Engine::SmallWater => return self.small_water.solve(level, meter),
            Engine::Water if level.settings().goal == Goal::Flood => {
                let turns = Rules::new(level, meter)?.world.all_wet_after;
                let waits = turns.map(|turns| meter.filled(turns as usize, Move::Wait));
                return waits.map(|waits| waits.map(Route::from)).transpose();
            }
            Engine::Water => return self.water.solve(level, most_moves, meter),
            Engine::Corridors => {
                // Filling in dead ends takes the whole map, which a short route would not repay.
                let short = most_moves.min((level.rows() + level.cols()) / 4);
                let near = self.water.solve(level, short, meter)?;
                return if near.is_some() { Ok(near) } else { self.corridors.solve(level, meter) };
            }
            Engine::Keys => return self.keys.solve(level, held, meter),
            Engine::Climbs => return self.climbs.solve(level, meter),
            Engine::TiltPair => return self.pair.solve(level, meter),
            Engine::Tilt => return self.many.solve(level, meter),
            Engine::Tray => {
                return self.layered_bfs.solve(
                    &mut BitboardTilt::new(level, held),
                    most_moves,
                    meter,
                );
            }
            Engine::Sweep => {
                let rules = Rules::new(level, meter)?;
                let space = &mut RulesSpace::new(&rules).holding(held);
                return self.layered_bfs.solve(space, most_moves, meter);
            }
            Engine::Queue => self.queue.solve(level, held, meter),
            Engine::Blocks => self.blocks.solve(level, held, &mut self.queue, meter),
        };
        match attempt {
            Ok(answer) => Ok(answer),
            Err(EarlyStop::Budget(shortage)) => Err(shortage),
            Err(EarlyStop::TooSparse) => {
                *self = Self { last: Some(Engine::Reference), ..Self::default() };
                meter.refund(meter.memory());
                self.run_by_rules(Engine::Reference, level, held, meter)
            }
        }
    }

    fn run_by_rules(
        &mut self,
        engine: Engine,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let (rules, start) =
            (Rules::new(level, meter)?, Position { keys: held, ..Position::start(level) });
        self.run_from(engine, &rules, &start, level.settings().most_moves(), meter)
    }

    /// Runs one of the two engines that start from any position: `Dominance`, or else the reference.
    pub(super) fn run_from(
        &mut self,
        engine: Engine,
        rules: &Rules<'_>,
        start: &Position,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        if engine == Engine::Dominance {
            let before = meter.memory();
            self.last = Some(engine);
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
