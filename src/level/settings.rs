//! A level's settings: its motion, its goal and its limit on moves.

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
}

impl Motion {
    pub(crate) const ALL: [Self; 3] = [Self::Walk, Self::King, Self::Tilt];

    /// The word for it in a level file.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::King => "king",
            Self::Tilt => "tilt",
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
}

impl Goal {
    pub(crate) const ALL: [Self; 3] = [Self::Exit, Self::Edge, Self::Keys];

    /// The word for it in a level file.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Exit => "exit",
            Self::Edge => "edge",
            Self::Keys => "keys",
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A level's motion, goal and limit on moves. The default is to walk to an exit, with no limit.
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
}

impl Settings {
    /// Settings with no limit.
    #[must_use]
    pub const fn new(motion: Motion, goal: Goal) -> Self {
        Self { motion, goal, limit: None }
    }

    /// The same settings, with at most `moves` moves allowed.
    #[must_use]
    pub const fn with_limit(self, moves: u32) -> Self {
        Self { limit: Some(moves), ..self }
    }

    /// The limit as a bound that can always be compared with.
    #[inline]
    pub(crate) fn most_moves(self) -> usize {
        self.limit.map_or(usize::MAX, |limit| limit as usize)
    }
}
