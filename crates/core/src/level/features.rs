//! The mechanics and settings that a level uses, as a set.
//!
//! Every shortcut past the rules lists the features that it handles, and takes only levels that
//! have no others. So a new mechanic is slow at first, and never wrong.

use super::{Goal, Layer, Level, Motion, Settings};

bitflags::bitflags! {
    /// What a level has beyond floor, walls, exits and one hero.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Features: u32 {
        const WALK = 1;
        const KING = 1 << 1;
        const TILT = 1 << 2;
        const GOAL_EXIT = 1 << 3;
        const GOAL_EDGE = 1 << 4;
        const GOAL_KEYS = 1 << 5;
        const LIMIT = 1 << 6;
        /// Keys that open a door or that the goal needs. Other keys are as floor, and doors with
        /// no key as walls.
        const KEYS = 1 << 7;
        const WATER = 1 << 8;
        const BLOCKS = 1 << 9;
        const DECOYS = 1 << 10;
        const SEVERAL_HEROES = 1 << 11;
        const KNIGHT = 1 << 12;
        const GOAL_STOP = 1 << 13;
        const CLIMBS = 1 << 14;
        const JUMPS = 1 << 15;
        const GOAL_FLOOD = 1 << 16;
        /// The game is over before any move.
        const DECIDED = 1 << 17;
    }
}

impl Features {
    /// The union of `features`, for constants.
    #[must_use]
    pub const fn of(mut features: &[Self]) -> Self {
        let mut union = Self::empty();
        while let [first, rest @ ..] = features {
            (union, features) = (union.union(*first), rest);
        }
        union
    }

    #[inline]
    const fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::empty() }
    }
}

impl Settings {
    #[inline]
    pub(crate) fn features(self) -> Features {
        // No `..` and no `_` here or below: an addition must not compile until it has a feature.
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

impl Level {
    #[inline(always)]
    pub fn features(&self) -> Features {
        let (map, pieces) = (self.map(), self.map().pieces());
        let of_layer = |layer| match layer {
            Layer::Wall | Layer::Exit => Features::empty(),
            Layer::Key | Layer::Door => Features::KEYS.only_if(!self.useful_keys().is_empty()),
            Layer::Water => Features::WATER.only_if(map.has(layer)),
            Layer::Block => Features::BLOCKS.only_if(map.has(layer)),
        };
        self.settings().features()
            | injected()
            | Features::DECIDED.only_if(self.decided().is_some())
            | Layer::ALL.into_iter().map(of_layer).collect()
            | Features::DECOYS.only_if(!pieces.decoys().is_empty())
            | Features::SEVERAL_HEROES.only_if(pieces.heroes().len() > 1)
    }

    /// Whether the level has no feature outside `supported`.
    #[inline]
    pub fn has_only(&self, supported: Features) -> bool {
        supported.contains(self.features())
    }
}

#[cfg(not(test))]
const fn injected() -> Features {
    Features::empty()
}

#[cfg(test)]
use tests::injected;

#[cfg(test)]
mod tests {
    use super::Features;

    thread_local! {
        static INJECTED: std::cell::Cell<u32> = const { std::cell::Cell::new(0) };
    }

    pub(super) fn injected() -> Features {
        Features::from_bits_retain(INJECTED.get())
    }

    impl Features {
        /// Runs `job` as if every level had a mechanic that no shortcut knows.
        pub(crate) fn with_unknown<T>(job: impl FnOnce() -> T) -> T {
            INJECTED.set(1 << 31);
            let result = job();
            INJECTED.set(0);
            result
        }
    }
}
