//! Utilities that know nothing about the game: budgets of memory and work, bit sets, a visited set,
//! the choice of SIMD instructions, the languages of reports, and spelling suggestions.

pub(crate) mod bits;
pub mod budget;
pub mod interner;
pub mod lang;
pub mod simd;
pub mod suggest;

/// Converts a count or an index to `u32`. The caller must know that it fits, usually because the
/// size of a map is limited. Only debug builds check this.
#[inline]
#[expect(
    clippy::cast_possible_truncation,
    reason = "a map has at most 2^28 cells"
)]
pub const fn narrow(index: usize) -> u32 {
    debug_assert!(index <= u32::MAX as usize);
    index as u32
}
