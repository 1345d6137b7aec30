//! A level's settings: its motion, its goal, and its limits on moves, climbs and jumps.

use std::fmt;

/// How the pieces move.
///
/// ```
/// assert_eq!("tilt".parse(), Ok(talchul::Motion::Tilt));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Motion {
    /// The hero steps to one of four neighbours.
    #[default]
    Walk,
    /// The hero steps to one of eight neighbours.
    King,
    /// Every piece is a marble, and rolls until something stops it.
    Tilt,
    /// The hero jumps as a knight does in chess.
    Knight,
}

impl Motion {
    pub const ALL: [Self; 4] = [Self::Walk, Self::King, Self::Tilt, Self::Knight];

    /// The word for it in a level file.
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

impl fmt::Display for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What wins.
///
/// ```
/// assert_eq!("edge".parse(), Ok(talchul::Goal::Edge));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Every hero has entered an exit.
    #[default]
    Exit,
    /// The hero steps off the map.
    Edge,
    /// The hero holds every key letter on the map.
    Keys,
    /// A move ends with the hero on an exit, holding every key letter on the map. Until then an
    /// exit is floor.
    Stop,
    /// There is no hero, and the water has reached all the floor. Some
    /// [`Problem`](crate::Problem)s ask for this. There is nothing to play, so only a level file
    /// can name it.
    Flood,
}

impl Goal {
    /// The goals that a player can have.
    pub const ALL: [Self; 4] = [Self::Exit, Self::Edge, Self::Keys, Self::Stop];

    /// The word for it in a level file.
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

    /// Whether a win needs the keys that are on the map, and not only those that open its way.
    pub const fn needs_keys(self) -> bool {
        matches!(self, Self::Keys | Self::Stop)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The rules that a level picks. The default is to walk to an exit, with no limit, climbs or jumps.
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
    /// What wins.
    pub goal: Goal,
    /// The most moves allowed, 1 or more.
    pub limit: Option<u32>,
    /// How many times a step or a jump may end on a wall.
    pub climbs: u16,
    /// How many knight's jumps a walker or a king may make.
    pub jumps: u16,
}

impl Settings {
    /// Settings with no limit, climbs or jumps.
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

    /// The same settings, with at most `moves` moves allowed.
    #[must_use]
    pub const fn with_limit(self, moves: u32) -> Self {
        Self {
            limit: Some(moves),
            ..self
        }
    }

    /// The same settings, with so many climbs.
    #[must_use]
    pub const fn with_climbs(self, climbs: u16) -> Self {
        Self { climbs, ..self }
    }

    /// The same settings, with so many jumps.
    #[must_use]
    pub const fn with_jumps(self, jumps: u16) -> Self {
        Self { jumps, ..self }
    }

    pub const fn without_limit(self) -> Self {
        Self {
            limit: None,
            ..self
        }
    }

    /// The limit as a bound that can always be compared with.
    #[inline]
    pub fn most_moves(self) -> usize {
        self.limit.map_or(usize::MAX, |limit| limit as usize)
    }
}
