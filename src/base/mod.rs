//! Utilities that know nothing of the game: budgets, bit sets, a visited set and the SIMD width.

pub(crate) mod bits;
pub(crate) mod budget;
pub(crate) mod interner;
pub(crate) mod simd;
pub(crate) mod suggest;

/// Narrows a count or an index that the limits on a map keep below 2^32.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "a map has at most 2^28 cells")]
pub(crate) const fn narrow(index: usize) -> u32 {
    debug_assert!(index <= u32::MAX as usize);
    index as u32
}
