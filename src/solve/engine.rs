//! The engines, and the choice among them.

use super::blocks::Blocks;
use super::keys::Keys;
use super::queue::Queue;
use super::reference::Reference;
use super::sweep::{ByRules, Sweep, Tray};
use super::tilt::{Many, Pair};
use super::tiny::Tiny;
use super::water::{Corridors, Large, Small, is_maze};
use super::{Halt, ripple, tiny};
use crate::base::budget::{Meter, Metered};
use crate::level::{Goal, Layer, Level, Motion};
use crate::rules::{Route, Rules};

/// A way to search. Each gives the same number of moves on any level that it accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Engine {
    /// The plain search by the rules.
    Reference,
    /// The whole board in one word.
    Tiny,
    /// The hero's wave and the water's, in vector registers.
    SmallWater,
    /// The same, tile by tile.
    Water,
    /// A queue, after filling in dead ends.
    Corridors,
    /// A* over a graph of keys and doors.
    Keys,
    /// A queue over cell and keys.
    Queue,
    /// Sets of cells, turn by turn.
    Blocks,
    /// Two marbles on a small board.
    TiltPair,
    /// A* over any number of marbles.
    Tilt,
    /// Marbles among keys, water and blocks, with a small board in one number.
    Tray,
    /// The same on any board, by the rules.
    Sweep,
}

impl Engine {
    /// Every engine.
    pub const ALL: [Self; 12] = [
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
    ];

    /// The engine that is likely to be the fastest for `level`.
    #[must_use]
    #[inline]
    pub fn choose(level: &Level) -> Self {
        let map = level.map();
        let first_of = |engines: &[Self]| engines.iter().copied().find(|e| e.accepts(level));
        let engine = if level.settings().motion == Motion::Tilt {
            first_of(&[Self::TiltPair, Self::Tilt, Self::Tray, Self::Sweep])
        } else if Self::Tiny.accepts(level) {
            Some(Self::Tiny)
        } else if map.has(Layer::Block) {
            Some(Self::Blocks)
        } else if Self::SmallWater.accepts(level) {
            Some(Self::SmallWater)
        } else if level.useful_keys().is_empty() {
            first_of(&[if is_maze(map) { Self::Corridors } else { Self::Water }, Self::Queue])
        } else {
            // The graph costs a wave for each key and door, the queue a search for each key set.
            let graph_pays = map.letters().len() >> level.useful_keys().len() <= 4
                && map.plane(Layer::Exit).count() <= Keys::MOST_EXITS;
            first_of(&[if graph_pays { Self::Keys } else { Self::Queue }, Self::Queue])
        };
        engine.unwrap_or(Self::Reference)
    }

    /// Whether this engine can solve `level`.
    #[must_use]
    #[inline]
    pub fn accepts(self, level: &Level) -> bool {
        let (map, settings) = (level.map(), level.settings());
        let (walks, tilts) = (settings.motion == Motion::Walk, settings.motion == Motion::Tilt);
        let (water, blocks) = (map.has(Layer::Water), map.has(Layer::Block));
        let keys = !level.useful_keys().is_empty();
        match self {
            Self::Reference => true,
            Self::Tiny => !tilts && !keys && tiny::fits(map),
            Self::SmallWater => Self::Water.accepts(level) && ripple::fits(map),
            Self::Water | Self::Corridors => walks && !keys && !blocks,
            Self::Keys => {
                // A wave rounds the water's arrival, which a last step onto a key can tell.
                let needs_exact_water = water && settings.goal == Goal::Keys;
                walks && !blocks && !needs_exact_water && map.letters().len() <= Keys::MOST_NODES
            }
            Self::Queue => !tilts && !blocks,
            Self::Blocks => !tilts,
            Self::TiltPair => Self::Tilt.accepts(level) && Pair::fits(map),
            Self::Tilt => tilts && !keys && !water && !blocks,
            Self::Tray => Tray::fits(level),
            Self::Sweep => tilts && !Self::Tilt.accepts(level),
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
        }
    }
}

/// Every engine's buffers.
#[derive(Debug, Default)]
pub(super) struct Engines {
    pub(super) reference: Reference,
    tiny: Tiny,
    small_water: Small,
    water: Large,
    corridors: Corridors,
    keys: Keys,
    queue: Queue,
    blocks: Blocks,
    pair: Pair,
    many: Many,
    sweep: Sweep,
}

impl Engines {
    /// Runs an engine that accepts `level`.
    #[inline]
    pub(super) fn run(
        &mut self,
        engine: Engine,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        debug_assert!(engine.accepts(level));
        let most_moves = level.settings().most_moves();
        let attempt = match engine {
            Engine::Reference => return self.reference.solve(level, meter),
            Engine::Tiny => return Ok(self.tiny.solve(level)),
            Engine::SmallWater => return self.small_water.solve(level, meter),
            Engine::Water => return self.water.solve(level, most_moves, meter),
            Engine::Corridors => {
                // Filling in dead ends takes the whole map, which a short route would not repay.
                let short = most_moves.min((level.rows() + level.cols()) / 4);
                let near = self.water.solve(level, short, meter)?;
                return if near.is_some() { Ok(near) } else { self.corridors.solve(level, meter) };
            }
            Engine::Keys => return self.keys.solve(level, meter),
            Engine::TiltPair => return self.pair.solve(level, meter),
            Engine::Tilt => return self.many.solve(level, meter),
            Engine::Tray => return self.sweep.solve(&mut Tray::new(level), most_moves, meter),
            Engine::Sweep => {
                let rules = Rules::new(level, meter)?;
                return self.sweep.solve(&mut ByRules::new(&rules), most_moves, meter);
            }
            Engine::Queue => self.queue.solve(level, meter),
            Engine::Blocks => self.blocks.solve(level, &mut self.queue, meter),
        };
        match attempt {
            Ok(answer) => Ok(answer),
            Err(Halt::Short(shortage)) => Err(shortage),
            Err(Halt::TooSparse) => {
                *self = Self::default();
                meter.refund(meter.memory());
                self.reference.solve(level, meter)
            }
        }
    }
}
