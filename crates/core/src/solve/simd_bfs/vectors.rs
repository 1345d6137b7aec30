//! The SIMD operations on a half board: a BFS step, set algebra, and joining tiles.

use fearless_simd::{Simd, prelude::*, u32x8};

use super::HalfBoard;

/// The bits of a lane that are 8 columns or more from both sides.
const CORE_BITS: u32 = 0x0FFF_FFF0;

impl HalfBoard {
    #[inline(always)]
    pub(in crate::solve) fn load<S: Simd>(&self, simd: S) -> Vectors<S> {
        let mut vectors = [u32x8::splat(simd, 0); 8];
        for (vector, lanes) in vectors.iter_mut().zip(self.0.chunks_exact(8)) {
            *vector = u32x8::from_slice(simd, lanes);
        }
        Vectors(vectors)
    }
}

/// A [`HalfBoard`] in registers.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Vectors<S: Simd>([u32x8<S>; 8]);

impl<S: Simd> Vectors<S> {
    /// The cells of `open`, whose colour is `COLOUR`, that are next to one of these.
    #[inline(always)]
    pub(super) fn spread<const COLOUR: usize>(self, open: &HalfBoard) -> Self {
        self.moved(Stencil::HalfCross, COLOUR)
            .and(open.load(self.0[0].simd))
    }

    /// Takes a step for each of `sets`, first onto colour `A`, and stores each result.
    #[inline(always)]
    pub(in crate::solve) fn spread_through<const A: usize, const B: usize>(
        mut self,
        open: &[HalfBoard; 2],
        sets: &mut [HalfBoard],
    ) -> Self {
        for [first, second] in sets.as_chunks_mut().0 {
            self = self.spread::<A>(&open[A]);
            self.store(first);
            self = self.spread::<B>(&open[B]);
            self.store(second);
        }
        self
    }

    #[inline(always)]
    pub(in crate::solve) fn toggle(self, other: Self) -> Self {
        self.zip(
            other,
            #[inline(always)]
            |a, b| a ^ b,
        )
    }

    #[inline(always)]
    pub(in crate::solve) fn and(self, other: Self) -> Self {
        self.zip(
            other,
            #[inline(always)]
            |a, b| a & b,
        )
    }

    #[inline(always)]
    pub(in crate::solve) fn or(self, other: Self) -> Self {
        self.zip(
            other,
            #[inline(always)]
            |a, b| a | b,
        )
    }

    #[inline(always)]
    pub(in crate::solve) fn minus(self, other: Self) -> Self {
        self.zip(
            other,
            #[inline(always)]
            |a, b| a & !b,
        )
    }

    #[inline(always)]
    fn zip(mut self, other: Self, op: impl Fn(u32x8<S>, u32x8<S>) -> u32x8<S>) -> Self {
        for (ours, theirs) in self.0.iter_mut().zip(other.0) {
            *ours = op(*ours, theirs);
        }
        self
    }

    #[inline(always)]
    pub(in crate::solve) fn is_empty(self) -> bool {
        self.union().simd_eq(0).all_true()
    }

    #[inline(always)]
    fn union(self) -> u32x8<S> {
        let mut all = self.0[0];
        for &vector in &self.0[1..] {
            all |= vector;
        }
        all
    }

    #[inline(always)]
    pub(in crate::solve) fn store(self, half: &mut HalfBoard) {
        for (vector, lanes) in self.0.into_iter().zip(half.0.chunks_exact_mut(8)) {
            vector.store_slice(lanes);
        }
    }
}

/// The cells that one move leads to. The king takes a lane's bits for 32 columns, of both colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve) enum Stencil {
    King,
    HalfCross,
    HalfKnight,
}

impl<S: Simd> Vectors<S> {
    /// The cells that are one move from these. On a half board they are of `colour`.
    #[inline(always)]
    pub(in crate::solve) fn moved(self, stencil: Stencil, colour: usize) -> Self {
        match (stencil, colour) {
            (Stencil::King, _) => {
                let wide = self.sideways().or(self);
                wide.or(wide.upright::<1>())
            }
            (Stencil::HalfCross, 0) => self.beside::<0>().or(self.upright::<1>()),
            (Stencil::HalfCross, _) => self.beside::<1>().or(self.upright::<1>()),
            (Stencil::HalfKnight, 0) => self
                .upright::<2>()
                .beside::<0>()
                .or(self.upright::<1>().sideways()),
            (Stencil::HalfKnight, _) => self
                .upright::<2>()
                .beside::<1>()
                .or(self.upright::<1>().sideways()),
        }
    }

    /// The bits that are so many `ROWS` above or below one of these.
    #[inline(always)]
    fn upright<const ROWS: usize>(self) -> Self {
        let (from, mut to) = (self.0, self.0);
        for index in 0..8 {
            let (above, below) = (from[(index + 8 - ROWS) % 8], from[(index + ROWS) % 8]);
            to[index] = if index < ROWS {
                above.shift_elements_right::<1>(0)
            } else {
                above
            } | if index + ROWS >= 8 {
                below.shift_elements_left::<1>(0)
            } else {
                below
            };
        }
        Self(to)
    }

    /// The bits that are left or right of one of these.
    #[inline(always)]
    fn sideways(mut self) -> Self {
        for vector in &mut self.0 {
            *vector = *vector << 1 | *vector >> 1;
        }
        self
    }

    /// The cells of `COLOUR` that are left or right of one of these. One has the same bit, and
    /// which side the other is on alternates.
    #[inline(always)]
    fn beside<const COLOUR: usize>(mut self) -> Self {
        for (index, vector) in self.0.iter_mut().enumerate() {
            *vector |= if (index + COLOUR).is_multiple_of(2) {
                *vector << 1
            } else {
                *vector >> 1
            };
        }
        self
    }
}

/// The set as a tile's window: a core, and a halo 8 cells wide. That is one lane at the top and
/// at the bottom, and four bits at each side.
impl<S: Simd> Vectors<S> {
    /// Puts a window together from the cores of three rows of three tiles.
    #[inline(always)]
    pub(in crate::solve) fn window(simd: S, cores: [[&HalfBoard; 3]; 3]) -> Self {
        let [above, middle, below] = cores;
        let (above, below) = (Self::widen(simd, above), Self::widen(simd, below));
        let ends = above.zip(
            below,
            #[inline(always)]
            |above, below| above.shift_elements_left::<6>(0) | below.shift_elements_right::<6>(0),
        );
        ends.or(Self::widen(simd, middle))
    }

    #[inline(always)]
    fn widen(simd: S, [left, middle, right]: [&HalfBoard; 3]) -> Self {
        let sides = left.load(simd).zip(
            right.load(simd),
            #[inline(always)]
            |left, right| left >> 24 | right << 24,
        );
        sides.or(middle.load(simd))
    }

    #[inline(always)]
    pub(in crate::solve) fn core(self) -> Self {
        let mut lanes = [CORE_BITS; 8];
        (lanes[0], lanes[7]) = (0, 0);
        self.and(Self([u32x8::from_slice(self.0[0].simd, &lanes); 8]))
    }

    /// Which of the three rows of three tiles around have a cell of this core in their window.
    #[inline(always)]
    pub(in crate::solve) fn windows_touched(self) -> [[bool; 3]; 3] {
        let mut lanes = [0; 8];
        self.union().store_slice(&mut lanes);
        let all = lanes[1..7].iter().fold(0, |all, lane| all | lane);
        let sides = |lane: u32| {
            [
                lane & 0xF0 != 0,
                lane & CORE_BITS != 0,
                lane & 0x0F00_0000 != 0,
            ]
        };
        [sides(lanes[1]), sides(all), sides(lanes[6])]
    }
}
