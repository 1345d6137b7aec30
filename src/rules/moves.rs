//! The player's moves.

use std::fmt;

use crate::level::{Motion, Pos};

/// What the player does in one turn.
///
/// ```
/// use talchul::{Motion, Move};
///
/// assert_eq!("ul".parse(), Ok(Move::UpLeft));
/// assert!(!Move::all_for(Motion::Walk).contains(&Move::UpLeft));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Move {
    /// `U`
    Up,
    /// `D`
    Down,
    /// `L`
    Left,
    /// `R`
    Right,
    /// `W`: the pieces stay, and time passes.
    Wait,
    /// `UL`, for a king.
    UpLeft,
    /// `UR`, for a king.
    UpRight,
    /// `DL`, for a king.
    DownLeft,
    /// `DR`, for a king.
    DownRight,
}

impl Move {
    pub(crate) const ALL: [Self; 9] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::Wait,
        Self::UpLeft,
        Self::UpRight,
        Self::DownLeft,
        Self::DownRight,
    ];
    pub(crate) const STRAIGHT: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The moves that `motion` has, waiting included.
    #[must_use]
    #[inline]
    pub fn all_for(motion: Motion) -> &'static [Self] {
        match motion {
            Motion::King => &Self::ALL,
            Motion::Walk | Motion::Tilt => &Self::ALL[..5],
        }
    }

    /// How a route writes it.
    #[must_use]
    #[inline]
    pub const fn name(self) -> &'static str {
        ["U", "D", "L", "R", "W", "UL", "UR", "DL", "DR"][self as usize]
    }

    /// The rows down and the columns right of one step. In a tilt, it is the direction.
    ///
    /// ```
    /// use talchul::Move;
    ///
    /// assert_eq!([Move::UpRight, Move::Wait].map(Move::offset), [(-1, 1), (0, 0)]);
    /// ```
    #[must_use]
    #[inline]
    pub const fn offset(self) -> (i16, i16) {
        [(-1, 0), (1, 0), (0, -1), (0, 1), (0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)]
            [self as usize]
    }

    /// Where this step leads from `from`. It may be off the map.
    #[inline]
    pub(crate) const fn step_from(self, from: Pos) -> Pos {
        from.offset(self.offset())
    }

    /// Where this step came from, if it led to `to`. It may be off the map.
    #[inline]
    pub(crate) const fn step_back(self, to: Pos) -> Pos {
        let (down, right) = self.offset();
        to.offset((-down, -right))
    }

    /// Where `times` such steps from `from` lead.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "places wrap around at 16 bits anyway")]
    pub(crate) const fn repeat(self, from: Pos, times: usize) -> Pos {
        let ((down, right), times) = (self.offset(), (times as u16).cast_signed());
        from.offset((down.wrapping_mul(times), right.wrapping_mul(times)))
    }

    #[inline]
    pub(crate) const fn is_diagonal(self) -> bool {
        self as u8 > Self::Wait as u8
    }

    #[inline]
    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[[1, 0, 3, 2, 4, 8, 7, 6, 5][self as usize]]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
