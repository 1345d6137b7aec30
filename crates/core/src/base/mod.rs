//! Utilities that know nothing of the game: budgets, bit sets, a visited set and the SIMD width.

pub(crate) mod bits;
pub mod budget;
pub mod interner;
pub mod lang;
pub mod simd;
pub mod suggest;

/// Narrows a count or an index that the limits on a map keep below 2^32.
#[inline]
#[expect(
    clippy::cast_possible_truncation,
    reason = "a map has at most 2^28 cells"
)]
pub const fn narrow(index: usize) -> u32 {
    debug_assert!(index <= u32::MAX as usize);
    index as u32
}
