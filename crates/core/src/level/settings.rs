//! A level's settings: its motion, its goal, and its limits on moves, climbs and jumps.

use std::fmt;

/// The way in which the pieces of a level move.
///
/// It can be parsed from its [name](Motion::name), and is displayed as that name.
///
/// ```
/// assert_eq!("tilt".parse(), Ok(talchul::Motion::Tilt));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Motion {
    /// The hero steps up, down, left or right.
    #[default]
    Walk,
    /// The hero steps in one of eight directions, as a king does in chess.
    King,
    /// Each move tilts the board. Every piece is a marble, and rolls until something stops it.
    Tilt,
    /// The hero jumps as a knight does in chess.
    Knight,
}

impl Motion {
    /// Returns the name of the motion in level files, such as `tilt`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::King => "king",
            Self::Tilt => "tilt",
            Self::Knight => "knight",
        }
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Motion {
    /// All the motions.
    pub const ALL: [Self; 4] = [Self::Walk, Self::King, Self::Tilt, Self::Knight];
}

impl fmt::Display for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What the player must do to win a level.
///
/// It can be parsed from its [name](Goal::name), and is displayed as that name.
///
/// ```
/// assert_eq!("edge".parse(), Ok(talchul::Goal::Edge));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Every hero must enter an exit.
    #[default]
    Exit,
    /// The hero must step off the map.
    Edge,
    /// The hero must pick up a key of every letter that has a key on the map.
    Keys,
    /// The hero must end a move on an exit, while it holds a key of every letter that has a key
    /// on the map. Until then, an exit acts as floor.
    Stop,
    /// There is no hero, and the water must reach all the floor.
    ///
    /// Some [`Problem`](crate::Problem)s ask how many turns that takes. There is nothing to play,
    /// so only a level file can name this goal: parsing `"flood"` as a `Goal` fails.
    Flood,
}

impl Goal {
    /// Returns the name of the goal in level files, such as `edge`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Exit => "exit",
            Self::Edge => "edge",
            Self::Keys => "keys",
            Self::Stop => "stop",
            Self::Flood => "flood",
        }
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Goal {
    /// The goals that a player can have, which are all except [`Goal::Flood`].
    pub const ALL: [Self; 4] = [Self::Exit, Self::Edge, Self::Keys, Self::Stop];

    /// Returns whether a win needs all the keys on the map, even those that open no door.
    pub const fn needs_keys(self) -> bool {
        matches!(self, Self::Keys | Self::Stop)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The rules that a level chooses: how its pieces move, what wins, and what is limited.
///
/// The default is to walk to an exit, with no limit on moves, no climbs and no jumps. Not all
/// settings can be combined: marbles cannot climb, for example. That is checked when a
/// [`Level`](crate::Level) is made.
///
/// ```
/// use talchul::{Goal, Motion, Settings};
///
/// let marbles = Settings::new(Motion::Tilt, Goal::Exit).with_limit(10);
/// assert_eq!(marbles.limit, Some(10));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Settings {
    /// How the pieces move.
    pub motion: Motion,
    /// What the player must do to win.
    pub goal: Goal,
    /// The largest number of moves that a route may have, or `None` for no limit. It must not be 0.
    pub limit: Option<u32>,
    /// The number of times that the hero may end a step or a jump on a wall.
    pub climbs: u16,
    /// The number of knight's jumps that the hero may make, if the motion is walk or king.
    pub jumps: u16,
}

impl Settings {
    /// Returns settings with this motion and goal, and with no limit, climbs or jumps.
    #[must_use]
    pub const fn new(motion: Motion, goal: Goal) -> Self {
        Self {
            motion,
            goal,
            limit: None,
            climbs: 0,
            jumps: 0,
        }
    }

    /// Returns the settings with a [limit](Self::limit) of `moves` moves.
    #[must_use]
    pub const fn with_limit(self, moves: u32) -> Self {
        Self {
            limit: Some(moves),
            ..self
        }
    }

    /// Returns the settings with this number of [climbs](Self::climbs).
    #[must_use]
    pub const fn with_climbs(self, climbs: u16) -> Self {
        Self { climbs, ..self }
    }

    /// Returns the settings with this number of [jumps](Self::jumps).
    #[must_use]
    pub const fn with_jumps(self, jumps: u16) -> Self {
        Self { jumps, ..self }
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Settings {
    /// Returns the settings with no limit on moves.
    #[must_use]
    pub const fn without_limit(self) -> Self {
        Self {
            limit: None,
            ..self
        }
    }

    /// Returns the limit on moves, or `usize::MAX` if there is none.
    #[inline]
    pub fn max_moves(self) -> usize {
        self.limit.map_or(usize::MAX, |limit| limit as usize)
    }
}
