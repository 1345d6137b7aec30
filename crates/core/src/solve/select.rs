//! The list of engines, the levels that each one accepts, and the choice among them.
//!
//! There are two separate questions. [`Engine::accepts`] says whether an engine gives the right
//! answer for a level. It checks the engine's *allow-list*, which is the set of features that the
//! engine supports, and its limits on size. [`Engine::choose`] guesses which of the accepting
//! engines is the fastest. A wrong guess only costs time, and `dispatch.rs` limits that cost.

use super::dead_ends::is_maze;
use super::keys::Keys;
use super::stencil_bfs::StencilBfs;
use super::tilt::{BitboardTilt, MarblePair, TinyTilt};
use super::{simd_bfs, tiny};
use crate::level::{Features, Layer, Level, Map};

/// A search algorithm. All engines that accept a level find routes of the same length for it.
///
/// After the reference, the engines are listed in the order in which [`Engine::choose`] prefers
/// them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Engine {
    /// A plain breadth-first search (BFS) over positions, which asks the rules for each turn.
    Reference,
    /// A bitboard BFS for boards of at most 8 x 8, which fit in one word.
    Tiny,
    /// A BFS with lookup tables, for two marbles on a small board.
    TiltPair,
    /// An A* search for any number of marbles among walls and exits.
    Tilt,
    /// A BFS in SIMD lanes, for up to two marbles among keys, water and blocks on at most 8 x 8.
    TinyTilt,
    /// A BFS on 128-bit bitboards, for marbles among keys, water and blocks.
    TiltBitboard,
    /// One BFS for the hero and one for the water, with the whole board in SIMD registers.
    SmallWater,
    /// A BFS with a queue, for mazes. It fills in the dead ends first.
    Corridors,
    /// One BFS for the hero and one for the water, on a map of any size that is cut into tiles.
    Water,
    /// An A* search over a graph of keys and doors.
    Keys,
    /// A bitboard BFS over tiles, with a layer for each climb or jump.
    Stencil,
    /// A BFS of the water over tiles, which finds when the last cell gets wet.
    Flood,
    /// A race between a search of the level without its blocks or its water, and a search of the
    /// level itself.
    Relaxed,
    /// A BFS with a queue, in which a state is a cell and a set of keys.
    Queue,
    /// A bitboard BFS for levels with falling blocks.
    Blocks,
    /// A bi-objective A* search for a walker who can climb walls.
    Climbs,
    /// A BFS with dominance pruning, for climbs, jumps, the knight and the goal `stop`.
    Dominance,
    /// A BFS over safe intervals of time, which asks the rules for each turn.
    Intervals,
}

/// The features of a walker's escape from water. Several allow-lists start from this set.
const WALK_WITH_WATER: Features = Features::of(&[
    Features::WALK,
    Features::GOAL_EXIT,
    Features::GOAL_EDGE,
    Features::LIMIT,
    Features::WATER,
]);

/// The features that [`Engine::Queue`] supports. `KEYS` includes keys that are held from the start.
const WALK_OR_KING_WITH_KEYS: Features = Features::of(&[
    WALK_WITH_WATER,
    Features::KING,
    Features::KEYS,
    Features::GOAL_KEYS,
]);

/// The features of marbles that roll among walls and exits only.
const PLAIN_TILT: Features = Features::of(&[
    Features::TILT,
    Features::GOAL_EXIT,
    Features::LIMIT,
    Features::DECOYS,
    Features::SEVERAL_HEROES,
]);

impl Engine {
    /// All the engines, with the reference first.
    pub const ALL: [Self; 18] = [
        Self::Reference,
        Self::Tiny,
        Self::TiltPair,
        Self::Tilt,
        Self::TinyTilt,
        Self::TiltBitboard,
        Self::SmallWater,
        Self::Corridors,
        Self::Water,
        Self::Keys,
        Self::Stencil,
        Self::Flood,
        Self::Relaxed,
        Self::Queue,
        Self::Blocks,
        Self::Climbs,
        Self::Dominance,
        Self::Intervals,
    ];

    /// Returns the name of the engine in reports.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Tiny => "tiny",
            Self::TiltPair => "tilt-pair",
            Self::Tilt => "tilt",
            Self::TinyTilt => "tiny-tilt",
            Self::TiltBitboard => "tilt-bitboard",
            Self::SmallWater => "small-water",
            Self::Corridors => "corridors",
            Self::Water => "water",
            Self::Keys => "keys",
            Self::Stencil => "stencil",
            Self::Flood => "flood",
            Self::Relaxed => "relaxed",
            Self::Queue => "queue",
            Self::Blocks => "blocks",
            Self::Climbs => "climbs",
            Self::Dominance => "dominance",
            Self::Intervals => "intervals",
        }
    }

    /// Returns the engine that is likely to be the fastest for `level`.
    #[must_use]
    #[inline]
    pub fn choose(level: &Level) -> Self {
        let engine = Self::choose_without_relaxing(level);
        let is_slow = matches!(
            engine,
            Self::Queue | Self::Blocks | Self::Intervals | Self::Dominance
        );
        if is_slow && Self::Relaxed.accepts(level) && is_worth_relaxing(level) {
            Self::Relaxed
        } else {
            engine
        }
    }

    /// Works like [`Engine::choose`], but never returns [`Engine::Relaxed`].
    #[inline]
    pub(super) fn choose_without_relaxing(level: &Level) -> Self {
        let map = level.map();
        let features = level.features();

        // This is not a loop, so that the compiler reduces each check to the code for its one
        // engine.
        if Self::Tiny.accepts_with(level, features) {
            Self::Tiny
        } else if Self::TiltPair.accepts_with(level, features) {
            Self::TiltPair
        } else if Self::Tilt.accepts_with(level, features) {
            Self::Tilt
        } else if Self::TinyTilt.accepts_with(level, features) {
            Self::TinyTilt
        } else if Self::TiltBitboard.accepts_with(level, features) {
            Self::TiltBitboard
        } else if Self::SmallWater.accepts_with(level, features) {
            Self::SmallWater
        } else if Self::Corridors.accepts_with(level, features) && is_maze(map) {
            Self::Corridors
        } else if Self::Water.accepts_with(level, features) {
            Self::Water
        } else if Self::Keys.accepts_with(level, features) && Keys::is_worthwhile(level) {
            Self::Keys
        } else if Self::Stencil.accepts_with(level, features) && is_large_enough_for_tiles(map) {
            Self::Stencil
        } else if Self::Flood.accepts_with(level, features) {
            Self::Flood
        } else {
            Self::choose_general(level)
        }
    }

    /// Chooses among the general engines, whose cost does not depend on the shape of the map.
    pub(super) fn choose_general(level: &Level) -> Self {
        if Self::Queue.accepts(level) {
            Self::Queue
        } else if Self::Blocks.accepts(level) && are_bitboards_worth_storing(level.map()) {
            Self::Blocks
        } else if Self::Climbs.accepts(level) {
            Self::Climbs
        } else if Self::Dominance.accepts(level) {
            Self::Dominance
        } else if Self::Intervals.accepts(level) {
            Self::Intervals
        } else {
            Self::Reference
        }
    }

    /// Returns whether this engine can solve `level`.
    #[must_use]
    #[inline]
    pub fn accepts(self, level: &Level) -> bool {
        self.accepts_with(level, level.features())
    }

    /// Works like [`Engine::accepts`], for a caller that has already computed the level's
    /// `features`.
    #[inline(always)]
    fn accepts_with(self, level: &Level, features: Features) -> bool {
        self.supported().contains(features) && self.meets_conditions(level, features)
    }

    /// Returns the allow-list. The engine refuses a level that has any feature outside it.
    #[inline(always)]
    fn supported(self) -> Features {
        use Features as F;
        match self {
            // Every bit is set, so that this includes any feature that is added later.
            Self::Reference => F::from_bits_retain(u32::MAX),
            Self::Tiny => WALK_WITH_WATER | F::KING | F::BLOCKS,
            Self::TiltPair | Self::Tilt => PLAIN_TILT,
            Self::TinyTilt => (PLAIN_TILT - F::SEVERAL_HEROES) | F::KEYS | F::WATER | F::BLOCKS,
            Self::TiltBitboard => PLAIN_TILT | F::KEYS | F::WATER | F::BLOCKS,
            // `Corridors` lets `Water` try first, so it must not support more than `Water` does.
            Self::SmallWater | Self::Corridors | Self::Water => WALK_WITH_WATER,
            Self::Keys => WALK_OR_KING_WITH_KEYS | F::KNIGHT | F::GOAL_STOP,
            Self::Stencil => {
                let motions = F::WALK | F::KING | F::KNIGHT;
                motions | F::GOAL_EXIT | F::GOAL_STOP | F::LIMIT | F::CLIMBS | F::JUMPS
            }
            Self::Flood => F::WALK | F::KING | F::KNIGHT | F::GOAL_FLOOD | F::WATER | F::LIMIT,
            Self::Queue => WALK_OR_KING_WITH_KEYS,
            // `Queue` finishes the search when the blocks are gone, so blocks are the only
            // addition.
            Self::Blocks => WALK_OR_KING_WITH_KEYS | F::BLOCKS,
            Self::Climbs => F::WALK | F::GOAL_EXIT | F::LIMIT | F::CLIMBS,
            Self::Dominance => {
                WALK_OR_KING_WITH_KEYS | F::KNIGHT | F::GOAL_STOP | F::CLIMBS | F::JUMPS
            }
            Self::Relaxed | Self::Intervals => {
                let motions = F::WALK | F::KING | F::KNIGHT | F::TILT;
                let goals = F::GOAL_EXIT | F::GOAL_EDGE | F::GOAL_KEYS | F::GOAL_STOP;
                let counts = F::LIMIT | F::CLIMBS | F::JUMPS;
                let cells = F::KEYS | F::WATER | F::BLOCKS | F::DECOYS | F::SEVERAL_HEROES;
                motions | goals | counts | cells
            }
        }
    }

    /// Checks the requirements that an allow-list cannot express: limits on size, and features that
    /// must or must not appear together.
    #[inline(always)]
    fn meets_conditions(self, level: &Level, features: Features) -> bool {
        use Features as F;
        let map = level.map();
        match self {
            Self::Tiny => tiny::fits(map),
            Self::TiltPair => MarblePair::fits(map),
            Self::TinyTilt => TinyTilt::fits(map),
            Self::TiltBitboard => BitboardTilt::fits(map),
            Self::SmallWater => simd_bfs::fits(map),
            // The engine checks the water only at the end of each path in its graph. That is enough
            // only if the water can follow the hero along the whole path.
            Self::Keys if features.contains(F::WATER) => {
                !features.intersects(F::KING | F::KNIGHT | F::GOAL_STOP)
            }
            Self::Stencil => {
                // The layers count either climbs or jumps, and a king's jumps are not supported.
                let settings = level.settings();
                let has_conflict = settings.jumps > 0 && features.intersects(F::CLIMBS | F::KING);
                !has_conflict && settings.climbs.max(settings.jumps) <= StencilBfs::MAX_PAID_MOVES
            }
            Self::Relaxed => removable_hazard(level).is_some(),
            Self::Intervals => {
                features.intersects(F::BLOCKS | F::TILT) && !PLAIN_TILT.contains(features)
            }
            Self::Reference
            | Self::Tilt
            | Self::Corridors
            | Self::Water
            | Self::Keys
            | Self::Flood
            | Self::Queue
            | Self::Blocks
            | Self::Climbs
            | Self::Dominance => true,
        }
    }
}

/// Returns the layer that [`Engine::Relaxed`] removes from `level`, if there is one.
///
/// The layer must only ever forbid moves, so that every winning route still wins without it. Water
/// is always like that. Blocks are too, except with the motion `tilt`, where a block can help by
/// stopping a marble.
pub(super) fn removable_hazard(level: &Level) -> Option<Layer> {
    let features = level.features();
    if features.contains(Features::BLOCKS) && !features.contains(Features::TILT) {
        Some(Layer::Block)
    } else if features.contains(Features::WATER) {
        Some(Layer::Water)
    } else {
        None
    }
}

/// Guesses whether the level is large, and would be solved much faster without its
/// [hazard](removable_hazard).
fn is_worth_relaxing(level: &Level) -> bool {
    /// A level counts as large from this many positions.
    const MIN_POSITIONS: u64 = 1 << 16;
    if estimate_positions(level) < MIN_POSITIONS {
        return false;
    }

    let features = level.features();
    if removable_hazard(level) == Some(Layer::Block) {
        has_few_blocks(level.map())
    } else if features.contains(Features::TILT) {
        Engine::Tilt
            .supported()
            .contains(features - Features::WATER)
    } else {
        features.intersects(Features::KEYS | Features::CLIMBS | Features::JUMPS)
    }
}

/// Roughly estimates the number of positions in a level. The estimate starts as the number of
/// cells. Each useful key doubles it, and each of the first four extra marbles multiplies it by
/// four.
#[inline]
fn estimate_positions(level: &Level) -> u64 {
    let map = level.map();
    let cells = (map.rows() * map.cols()) as u64;
    let extra_marbles = (map.pieces().all().len() - 1).min(4);
    cells << level.useful_keys().len() << (2 * extra_marbles)
}

/// Guesses whether [`Engine::Blocks`] suits the map. That engine stores a bitboard for each turn in
/// which blocks fall, which is wasteful if only a few blocks fall a very long way.
fn are_bitboards_worth_storing(map: &Map) -> bool {
    /// Up to this many stored words, the number of blocks does not matter.
    const MAX_CHEAP_WORDS: usize = 1 << 26;

    let words_per_turn = map.rows() * map.stride();
    let stored_words = map.falling_turns().saturating_mul(words_per_turn);
    stored_words <= MAX_CHEAP_WORDS || !has_few_blocks(map)
}

/// Returns whether the paths of all the blocks together cover at most twice the area of the map.
fn has_few_blocks(map: &Map) -> bool {
    let blocks = map.plane(Layer::Block).count();
    let covered_cells = blocks.saturating_mul(map.falling_turns());
    covered_cells <= 2 * map.rows() * map.cols()
}

/// Returns whether the map fills enough of a tile for [`Engine::Stencil`] to be fast.
fn is_large_enough_for_tiles(map: &Map) -> bool {
    const MIN_SIDE: usize = 8;
    const MIN_CELLS: usize = 1024;
    map.rows().min(map.cols()) >= MIN_SIDE && map.rows() * map.cols() >= MIN_CELLS
}
