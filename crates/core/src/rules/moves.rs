//! The player's moves.

use std::fmt;

use crate::level::{Motion, Pos, Settings};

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
    /// `U2L`, a jump: two up, one left.
    Up2Left,
    /// `U2R`, a jump: two up, one right.
    Up2Right,
    /// `D2L`, a jump: two down, one left.
    Down2Left,
    /// `D2R`, a jump: two down, one right.
    Down2Right,
    /// `L2U`, a jump: two left, one up.
    Left2Up,
    /// `L2D`, a jump: two left, one down.
    Left2Down,
    /// `R2U`, a jump: two right, one up.
    Right2Up,
    /// `R2D`, a jump: two right, one down.
    Right2Down,
}

impl Move {
    pub const ALL: [Self; 17] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::Wait,
        Self::UpLeft,
        Self::UpRight,
        Self::DownLeft,
        Self::DownRight,
        Self::Up2Left,
        Self::Up2Right,
        Self::Down2Left,
        Self::Down2Right,
        Self::Left2Up,
        Self::Left2Down,
        Self::Right2Up,
        Self::Right2Down,
    ];
    /// A king's eight steps and the wait.
    pub const KING: [Self; 9] = Self::select([0, 1, 2, 3, 4, 5, 6, 7, 8]);
    pub(crate) const KNIGHT: [Self; 9] = Self::select([4, 9, 10, 11, 12, 13, 14, 15, 16]);
    const WALK_OR_JUMP: [Self; 13] = Self::select([0, 1, 2, 3, 4, 9, 10, 11, 12, 13, 14, 15, 16]);
    pub const STRAIGHT: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    const fn select<const N: usize>(numbers: [usize; N]) -> [Self; N] {
        let (mut moves, mut index) = ([Self::Wait; N], 0);
        while index < N {
            moves[index] = Self::ALL[numbers[index]];
            index += 1;
        }
        moves
    }

    /// The moves that `settings` have, waiting and any jumps included.
    #[inline]
    pub fn all_in(settings: Settings) -> &'static [Self] {
        match (settings.motion, settings.jumps) {
            (motion, 0) | (motion @ (Motion::Tilt | Motion::Knight), _) => Self::all_for(motion),
            (Motion::Walk, _) => &Self::WALK_OR_JUMP,
            (Motion::King, _) => &Self::ALL,
        }
    }

    /// The moves that `motion` has, waiting included. A level's [jumps](Settings::jumps) are not
    /// among them, but are among [`Game::legal_moves`](crate::Game::legal_moves).
    #[must_use]
    #[inline]
    pub fn all_for(motion: Motion) -> &'static [Self] {
        match motion {
            Motion::King => &Self::KING,
            Motion::Knight => &Self::KNIGHT,
            Motion::Walk | Motion::Tilt => &Self::ALL[..5],
        }
    }

    /// How a route writes it.
    #[must_use]
    #[inline]
    pub const fn name(self) -> &'static str {
        [
            "U", "D", "L", "R", "W", "UL", "UR", "DL", "DR", "U2L", "U2R", "D2L", "D2R", "L2U",
            "L2D", "R2U", "R2D",
        ][self as usize]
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
        const DOWN: [i16; 17] = [-1, 1, 0, 0, 0, -1, -1, 1, 1, -2, -2, 2, 2, -1, 1, -1, 1];
        const RIGHT: [i16; 17] = [0, 0, -1, 1, 0, -1, 1, -1, 1, -1, 1, -1, 1, -2, -2, 2, 2];
        (DOWN[self as usize], RIGHT[self as usize])
    }

    /// Where this step leads from `from`. It may be off the map.
    #[inline]
    pub const fn step_from(self, from: Pos) -> Pos {
        from.offset(self.offset())
    }

    /// Where this step came from, if it led to `to`. It may be off the map.
    #[inline]
    pub const fn step_back(self, to: Pos) -> Pos {
        let (down, right) = self.offset();
        to.offset((-down, -right))
    }

    /// Where `times` such steps from `from` lead.
    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "places wrap around at 16 bits anyway"
    )]
    pub(crate) const fn repeat(self, from: Pos, times: usize) -> Pos {
        let ((down, right), times) = (self.offset(), (times as u16).cast_signed());
        from.offset((down.wrapping_mul(times), right.wrapping_mul(times)))
    }

    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as u8 > Self::Wait as u8 && !self.is_jump()
    }

    /// Whether it is one of a knight's eight jumps.
    #[must_use]
    #[inline]
    pub const fn is_jump(self) -> bool {
        self as u8 >= Self::Up2Left as u8
    }

    #[inline]
    pub(crate) const fn opposite(self) -> Self {
        const OPPOSITES: [Move; 17] =
            Move::select([1, 0, 3, 2, 4, 8, 7, 6, 5, 12, 11, 10, 9, 16, 15, 14, 13]);
        OPPOSITES[self as usize]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
