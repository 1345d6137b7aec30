//! The set of mechanics and settings that a level uses.
//!
//! The rules can play any level, but the fast engines and other optimisations are correct only for
//! some levels. So each optimisation has an *allow-list* of the features that it supports, and it
//! refuses any level that has another feature. A new mechanic gets a new feature, which is on no
//! list at first. Levels that use it are then solved slowly, but never wrongly.
//!
//! For the same reason, an allow-list names its features one by one. It must not be written as "all
//! features except these", because it would then accept each new feature automatically.

use super::{Goal, Layer, Level, Motion, Settings};

bitflags::bitflags! {
    /// A set of the things that a level can have besides floor, walls, exits and one hero.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Features: u32 {
        /// The motion is [`Motion::Walk`].
        const WALK = 1;
        /// The motion is [`Motion::King`].
        const KING = 1 << 1;
        /// The motion is [`Motion::Knight`].
        const KNIGHT = 1 << 2;
        /// The motion is [`Motion::Tilt`].
        const TILT = 1 << 3;

        /// The goal is [`Goal::Exit`].
        const GOAL_EXIT = 1 << 4;
        /// The goal is [`Goal::Edge`].
        const GOAL_EDGE = 1 << 5;
        /// The goal is [`Goal::Keys`].
        const GOAL_KEYS = 1 << 6;
        /// The goal is [`Goal::Stop`].
        const GOAL_STOP = 1 << 7;
        /// The goal is [`Goal::Flood`].
        const GOAL_FLOOD = 1 << 8;

        /// The number of moves is limited.
        const LIMIT = 1 << 9;
        /// The hero may climb at least one wall.
        const CLIMBS = 1 << 10;
        /// The hero may make a limited number of knight's jumps.
        const JUMPS = 1 << 11;

        /// The map has a key that opens a door or that the goal needs. Any other key acts as floor,
        /// and a door that has no key acts as a wall.
        const KEYS = 1 << 12;
        /// The map has water.
        const WATER = 1 << 13;
        /// The map has falling blocks.
        const BLOCKS = 1 << 14;
        /// The map has at least one decoy.
        const DECOYS = 1 << 15;
        /// The map has more than one hero.
        const SEVERAL_HEROES = 1 << 16;

        /// The game is already won or lost before the first move.
        const DECIDED = 1 << 17;
    }
}

impl Features {
    /// Returns the union of `features`. Unlike the operator `|`, this works in constants.
    #[must_use]
    pub const fn of(mut features: &[Self]) -> Self {
        let mut union = Self::empty();
        while let [first, rest @ ..] = features {
            union = union.union(*first);
            features = rest;
        }
        union
    }

    /// Returns these features if `condition` is true, and the empty set otherwise.
    #[inline]
    const fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::empty() }
    }
}

impl Settings {
    /// Returns the features that follow from the settings alone, whatever the map is.
    #[inline]
    pub(crate) fn features(self) -> Features {
        // The patterns in this file use neither `..` nor `_`. So a new setting, motion, goal or
        // layer does not compile until it has been given a feature.
        let Self {
            motion,
            goal,
            limit,
            climbs,
            jumps,
        } = self;
        let motion = match motion {
            Motion::Walk => Features::WALK,
            Motion::King => Features::KING,
            Motion::Tilt => Features::TILT,
            Motion::Knight => Features::KNIGHT,
        };
        let goal = match goal {
            Goal::Exit => Features::GOAL_EXIT,
            Goal::Edge => Features::GOAL_EDGE,
            Goal::Keys => Features::GOAL_KEYS,
            Goal::Stop => Features::GOAL_STOP,
            Goal::Flood => Features::GOAL_FLOOD,
        };
        motion
            | goal
            | Features::LIMIT.only_if(limit.is_some())
            | Features::CLIMBS.only_if(climbs > 0)
            | Features::JUMPS.only_if(jumps > 0)
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Level {
    /// Returns all the features of the level's settings and map.
    #[inline(always)]
    pub fn features(&self) -> Features {
        let map = self.map();
        let pieces = map.pieces();
        let feature_of_layer = |layer| match layer {
            Layer::Wall | Layer::Exit => Features::empty(),
            Layer::Key | Layer::Door => Features::KEYS.only_if(!self.useful_keys().is_empty()),
            Layer::Water => Features::WATER.only_if(map.has(layer)),
            Layer::Block => Features::BLOCKS.only_if(map.has(layer)),
        };

        self.settings().features()
            | injected_by_tests()
            | Features::DECIDED.only_if(self.decided().is_some())
            | Layer::ALL.into_iter().map(feature_of_layer).collect()
            | Features::DECOYS.only_if(!pieces.decoys().is_empty())
            | Features::SEVERAL_HEROES.only_if(pieces.heroes().len() > 1)
    }

    /// Returns whether every feature of the level is on the allow-list `supported`.
    #[inline]
    pub fn has_only(&self, supported: Features) -> bool {
        supported.contains(self.features())
    }
}

/// Outside unit tests, no feature is ever injected.
#[cfg(not(test))]
const fn injected_by_tests() -> Features {
    Features::empty()
}

#[cfg(test)]
use injection::injected_by_tests;

/// Lets a unit test pretend that a new mechanic was added, to check that every optimisation refuses
/// it.
#[cfg(test)]
mod injection {
    use std::cell::Cell;

    use super::Features;

    /// A feature that is on no allow-list.
    const UNKNOWN: Features = Features::from_bits_retain(1 << 31);

    thread_local! {
        static INJECTED: Cell<Features> = const { Cell::new(Features::empty()) };
    }

    /// Returns the features that are added to every level on this thread.
    pub(super) fn injected_by_tests() -> Features {
        INJECTED.get()
    }

    impl Features {
        /// Runs `job` as if every level had a mechanic that no optimisation supports.
        pub(crate) fn with_unknown<T>(job: impl FnOnce() -> T) -> T {
            INJECTED.set(UNKNOWN);
            let result = job();
            INJECTED.set(Self::empty());
            result
        }
    }
}
