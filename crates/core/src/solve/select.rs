//! The list of engines, the features that each supports, and the choice among them.

use super::dead_ends::is_maze;
use super::keys::Keys;
use super::stencil_bfs::StencilBfs;
use super::tilt::{BitboardTilt, MarblePair, TinyTilt};
use super::{simd_bfs, tiny};
use crate::level::{Features, Layer, Level, Map};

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
    /// BFS in SIMD lanes, for two marbles among keys, water and blocks on 8 x 8.
    TinyTilt,
    /// Layered BFS for marbles among keys, water and blocks, on 128-bit bitboards.
    TiltBitboard,
    /// BFS over safe intervals, by the rules.
    Intervals,
    /// BFS with dominance pruning, for climbs, jumps, the knight and goal stop.
    Dominance,
    /// Bi-objective A* for a walker with climbs and nothing else.
    Climbs,
    /// Bitboard BFS over tiles, with a layer for each climb or jump.
    Stencil,
    /// The water's BFS over tiles, from each colour in turn, until nothing is dry.
    Flood,
    /// Another engine on the level without its blocks or its water, raced against one on the level itself.
    Relaxed,
}

impl Engine {
    /// Every engine.
    pub const ALL: [Self; 18] = [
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
        Self::TinyTilt,
        Self::TiltBitboard,
        Self::Intervals,
        Self::Dominance,
        Self::Climbs,
        Self::Stencil,
        Self::Flood,
        Self::Relaxed,
    ];

    /// The engine that is likely to be the fastest for `level`.
    #[must_use]
    #[inline]
    pub fn choose(level: &Level) -> Self {
        match Self::choose_direct(level) {
            slow @ (Self::Queue | Self::Blocks | Self::Intervals | Self::Dominance) => {
                if Self::Relaxed.accepts(level) && relaxing_pays(level) {
                    Self::Relaxed
                } else {
                    slow
                }
            }
            fast => fast,
        }
    }

    /// The same, among the engines that search the level as it is.
    #[inline]
    pub(super) fn choose_direct(level: &Level) -> Self {
        let (map, features) = (level.map(), level.features());
        // A chain and not a loop, so that each test is compiled for its own engine.
        if Self::Tiny.fits(level, features) {
            Self::Tiny
        } else if Self::TiltPair.fits(level, features) {
            Self::TiltPair
        } else if Self::Tilt.fits(level, features) {
            Self::Tilt
        } else if Self::TinyTilt.fits(level, features) {
            Self::TinyTilt
        } else if Self::TiltBitboard.fits(level, features) {
            Self::TiltBitboard
        } else if Self::SmallWater.fits(level, features) {
            Self::SmallWater
        } else if Self::Corridors.fits(level, features) && is_maze(map) {
            Self::Corridors
        } else if Self::Water.fits(level, features) {
            Self::Water
        } else if Self::Keys.fits(level, features) && Keys::pays(level) {
            Self::Keys
        } else if Self::Stencil.fits(level, features) && has_room_for_tiles(map) {
            Self::Stencil
        } else if Self::Flood.fits(level, features) {
            Self::Flood
        } else {
            Self::choose_by_cells(level)
        }
    }

    /// The same, among the engines whose cost does not depend on the shape of the map.
    pub(super) fn choose_by_cells(level: &Level) -> Self {
        /// The words of all the turns that `Blocks` keeps, past which few blocks do not repay them.
        const MOST_WORDS: usize = 1 << 26;
        let map = level.map();
        let words = || {
            map.falling_turns()
                .saturating_mul(map.rows() * map.stride())
        };
        let suits = |engine: &Self| match engine {
            Self::Blocks => words() <= MOST_WORDS || !has_few_blocks(map),
            _ => true,
        };
        let all = [
            Self::Queue,
            Self::Blocks,
            Self::Climbs,
            Self::Dominance,
            Self::Intervals,
        ];
        let mut accepting = all.into_iter().filter(|engine| engine.accepts(level));
        accepting.find(suits).unwrap_or(Self::Reference)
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
        const MARBLES: F = F::of(&[
            F::TILT,
            F::GOAL_EXIT,
            F::LIMIT,
            F::DECOYS,
            F::SEVERAL_HEROES,
        ]);
        // `KEYS` includes keys that are held from the start.
        const QUEUE: F = F::of(&[WALKING, F::KING, F::KEYS, F::GOAL_KEYS]);
        match self {
            Self::Reference => F::from_bits_retain(u32::MAX),
            Self::Tiny => WALKING | F::KING | F::BLOCKS,
            // `Corridors` first hands a level to `Water`, so it may add nothing.
            Self::SmallWater | Self::Water | Self::Corridors => WALKING,
            Self::Keys => QUEUE | F::KNIGHT | F::GOAL_STOP,
            Self::Queue => QUEUE,
            // It hands over to `Queue` once the blocks are gone, so it may add nothing else.
            Self::Blocks => QUEUE | F::BLOCKS,
            Self::TiltPair | Self::Tilt => MARBLES,
            Self::TinyTilt => (MARBLES - F::SEVERAL_HEROES) | F::KEYS | F::WATER | F::BLOCKS,
            Self::TiltBitboard => MARBLES | F::KEYS | F::WATER | F::BLOCKS,
            Self::Intervals | Self::Relaxed => {
                QUEUE | MARBLES | F::KNIGHT | F::GOAL_STOP | F::CLIMBS | F::JUMPS | F::BLOCKS
            }
            Self::Stencil => {
                let goals = F::GOAL_EXIT | F::GOAL_STOP | F::LIMIT;
                goals | F::WALK | F::KING | F::KNIGHT | F::CLIMBS | F::JUMPS
            }
            Self::Flood => F::WALK | F::KING | F::KNIGHT | F::GOAL_FLOOD | F::WATER | F::LIMIT,
            Self::Climbs => F::WALK | F::GOAL_EXIT | F::LIMIT | F::CLIMBS,
            Self::Dominance => QUEUE | F::KNIGHT | F::GOAL_STOP | F::CLIMBS | F::JUMPS,
        }
    }

    #[inline(always)]
    fn fits(self, level: &Level, features: Features) -> bool {
        use Features as F;
        let map = level.map();
        self.supported().contains(features)
            && match self {
                Self::Tiny => tiny::fits(map),
                Self::SmallWater => simd_bfs::fits(map),
                // One deadline covers an edge only if the water can follow the hero all the way.
                Self::Keys if features.contains(F::WATER) => {
                    !features.intersects(F::KING | F::KNIGHT | F::GOAL_STOP)
                }
                Self::TiltPair => MarblePair::fits(map),
                Self::TinyTilt => TinyTilt::fits(map),
                Self::TiltBitboard => BitboardTilt::fits(map),
                Self::Intervals => {
                    features.intersects(F::BLOCKS | F::TILT)
                        && !Self::Tilt.supported().contains(features)
                }
                Self::Stencil => {
                    let settings = level.settings();
                    (settings.jumps == 0 || !features.intersects(F::CLIMBS | F::KING))
                        && settings.climbs.max(settings.jumps) <= StencilBfs::MOST_PAID
                }
                Self::Relaxed => hazard(level).is_some(),
                Self::Water
                | Self::Keys
                | Self::Corridors
                | Self::Queue
                | Self::Blocks
                | Self::Dominance
                | Self::Climbs
                | Self::Flood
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
            Self::TinyTilt => "tiny-tilt",
            Self::TiltBitboard => "tilt-bitboard",
            Self::Intervals => "intervals",
            Self::Dominance => "dominance",
            Self::Climbs => "climbs",
            Self::Stencil => "stencil",
            Self::Flood => "flood",
            Self::Relaxed => "relaxed",
        }
    }
}

/// What only ever takes moves away in `level`, if anything does. A block can help a marble to stop.
pub(super) fn hazard(level: &Level) -> Option<Layer> {
    let features = level.features();
    if features.contains(Features::BLOCKS) && !features.contains(Features::TILT) {
        Some(Layer::Block)
    } else {
        features.contains(Features::WATER).then_some(Layer::Water)
    }
}

/// Whether a level is large, and without its [`hazard`] gets a far faster engine.
fn relaxing_pays(level: &Level) -> bool {
    const LEAST_POSITIONS: u64 = 1 << 16;
    let (map, features) = (level.map(), level.features());
    let more_marbles = (map.pieces().all().len() - 1).min(4);
    let positions =
        ((map.rows() * map.cols()) as u64) << level.useful_keys().len() << (2 * more_marbles);
    positions >= LEAST_POSITIONS
        && match hazard(level) {
            Some(Layer::Block) => has_few_blocks(map),
            _ if features.contains(Features::TILT) => Engine::Tilt
                .supported()
                .contains(features - Features::WATER),
            _ => features.intersects(Features::KEYS | Features::CLIMBS | Features::JUMPS),
        }
}

/// Whether all the blocks together pass through few more cells than there are.
fn has_few_blocks(map: &Map) -> bool {
    let passed = map
        .plane(Layer::Block)
        .count()
        .saturating_mul(map.falling_turns());
    passed <= 2 * map.rows() * map.cols()
}

fn has_room_for_tiles(map: &Map) -> bool {
    map.rows().min(map.cols()) >= 8 && map.rows() * map.cols() >= 1024
}
