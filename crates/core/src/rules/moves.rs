//! The moves that a player can make, and their geometry.
//!
//! The order of the variants of [`Move`] matters: four straight steps, the wait, four diagonal
//! steps and eight jumps. Searches ask about moves in their inner loops, so the methods here index
//! tables by a move's number, or compare that number.

use std::fmt;

use crate::level::{Motion, Pos, Settings};

/// What the player does in one turn: a step, a jump or a wait.
///
/// In a level whose motion is [`Motion::Tilt`], a straight step is the direction of the tilt.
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
    /// `U`: one step up.
    Up,
    /// `D`: one step down.
    Down,
    /// `L`: one step left.
    Left,
    /// `R`: one step right.
    Right,
    /// `W`: the pieces stay where they are, but blocks still fall and water still spreads.
    Wait,
    /// `UL`: one diagonal step up and left, which only a king can make.
    UpLeft,
    /// `UR`: one diagonal step up and right, which only a king can make.
    UpRight,
    /// `DL`: one diagonal step down and left, which only a king can make.
    DownLeft,
    /// `DR`: one diagonal step down and right, which only a king can make.
    DownRight,
    /// `U2L`: a knight's jump, two cells up and one left.
    Up2Left,
    /// `U2R`: a knight's jump, two cells up and one right.
    Up2Right,
    /// `D2L`: a knight's jump, two cells down and one left.
    Down2Left,
    /// `D2R`: a knight's jump, two cells down and one right.
    Down2Right,
    /// `L2U`: a knight's jump, two cells left and one up.
    Left2Up,
    /// `L2D`: a knight's jump, two cells left and one down.
    Left2Down,
    /// `R2U`: a knight's jump, two cells right and one up.
    Right2Up,
    /// `R2D`: a knight's jump, two cells right and one down.
    Right2Down,
}

/// The number of variants of [`Move`].
const COUNT: usize = 17;

impl Move {
    /// The moves of `motion`, including the wait.
    ///
    /// A level can also allow a walker or a king some [jumps](Settings::jumps). Those are not in
    /// this list, but [`Game::legal_moves`](crate::Game::legal_moves) includes them.
    #[must_use]
    #[inline]
    pub fn all_for(motion: Motion) -> &'static [Self] {
        match motion {
            Motion::King => &Self::KING,
            Motion::Knight => &Self::KNIGHT,
            Motion::Walk | Motion::Tilt => &Self::WALK,
        }
    }

    /// The short name that a route uses for this move, such as `U`, `DL` or `U2L`.
    #[must_use]
    #[inline]
    pub const fn name(self) -> &'static str {
        const NAMES: [&str; COUNT] = [
            "U", "D", "L", "R", "W", "UL", "UR", "DL", "DR", "U2L", "U2R", "D2L", "D2R", "L2U",
            "L2D", "R2U", "R2D",
        ];
        NAMES[self as usize]
    }

    /// How far the move goes, as rows down and columns to the right. For a tilt, this is only the
    /// direction.
    ///
    /// ```
    /// use talchul::Move;
    ///
    /// assert_eq!([Move::UpRight, Move::Wait].map(Move::offset), [(-1, 1), (0, 0)]);
    /// ```
    #[must_use]
    #[inline]
    pub const fn offset(self) -> (i16, i16) {
        const DOWN: [i16; COUNT] = [-1, 1, 0, 0, 0, -1, -1, 1, 1, -2, -2, 2, 2, -1, 1, -1, 1];
        const RIGHT: [i16; COUNT] = [0, 0, -1, 1, 0, -1, 1, -1, 1, -1, 1, -1, 1, -2, -2, 2, 2];
        (DOWN[self as usize], RIGHT[self as usize])
    }

    /// Whether the move is one of a knight's eight jumps.
    #[must_use]
    #[inline]
    pub const fn is_jump(self) -> bool {
        self as u8 >= Self::Up2Left as u8
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Move {
    /// Every move, in the order of the variants.
    pub const ALL: [Self; COUNT] = [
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

    /// The four straight steps.
    pub const STRAIGHT: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The four straight steps and the wait.
    const WALK: [Self; 5] = [Self::Up, Self::Down, Self::Left, Self::Right, Self::Wait];

    /// A king's eight steps and the wait.
    pub const KING: [Self; 9] = [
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

    /// The wait and a knight's eight jumps.
    pub(crate) const KNIGHT: [Self; 9] = [
        Self::Wait,
        Self::Up2Left,
        Self::Up2Right,
        Self::Down2Left,
        Self::Down2Right,
        Self::Left2Up,
        Self::Left2Down,
        Self::Right2Up,
        Self::Right2Down,
    ];

    /// The moves of a walker who can also jump.
    const WALK_OR_JUMP: [Self; 13] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::Wait,
        Self::Up2Left,
        Self::Up2Right,
        Self::Down2Left,
        Self::Down2Right,
        Self::Left2Up,
        Self::Left2Down,
        Self::Right2Up,
        Self::Right2Down,
    ];

    /// The moves of a level with these `settings`, including the wait and any jumps.
    #[inline]
    pub fn all_in(settings: Settings) -> &'static [Self] {
        match settings.motion {
            Motion::Walk if settings.jumps > 0 => &Self::WALK_OR_JUMP,
            Motion::King if settings.jumps > 0 => &Self::ALL,
            motion => Self::all_for(motion),
        }
    }

    /// The cell that this move leads to from `from`. It may be outside the map.
    #[inline]
    pub const fn step_from(self, from: Pos) -> Pos {
        from.offset(self.offset())
    }

    /// The cell from which this move leads to `to`. It may be outside the map.
    #[inline]
    pub const fn step_back(self, to: Pos) -> Pos {
        let (down, right) = self.offset();
        to.offset((-down, -right))
    }

    /// The cell that is reached from `from` by making this move `times` times.
    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "coordinates wrap around at 16 bits anyway"
    )]
    pub(crate) const fn repeat(self, from: Pos, times: usize) -> Pos {
        let (down, right) = self.offset();
        let times = (times as u16).cast_signed();
        from.offset((down.wrapping_mul(times), right.wrapping_mul(times)))
    }

    /// Whether the move is one of a king's four diagonal steps.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as u8 > Self::Wait as u8 && !self.is_jump()
    }

    /// The move that goes the same distance in the opposite direction.
    #[inline]
    pub(crate) const fn opposite(self) -> Self {
        const OPPOSITES: [Move; COUNT] = [
            Move::Down,
            Move::Up,
            Move::Right,
            Move::Left,
            Move::Wait,
            Move::DownRight,
            Move::DownLeft,
            Move::UpRight,
            Move::UpLeft,
            Move::Down2Right,
            Move::Down2Left,
            Move::Up2Right,
            Move::Up2Left,
            Move::Right2Down,
            Move::Right2Up,
            Move::Left2Down,
            Move::Left2Up,
        ];
        OPPOSITES[self as usize]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_follow_the_order_of_the_variants() {
        for (number, step) in Move::ALL.into_iter().enumerate() {
            assert_eq!(step as usize, number);
            let (down, right) = step.offset();
            assert_eq!(step.opposite().offset(), (-down, -right), "{step}");
        }
    }
}
