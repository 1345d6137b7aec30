//! Helpers for 64-bit words that are used as sets of bits.

/// Iterates over the indices of the bits that are set in `word`, from the lowest to the highest.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let index = word.trailing_zeros() as usize;
        word &= word - 1; // Clears the lowest set bit.
        Some(index)
    })
}

/// Returns a word in which the lowest `count` bits are set. All bits are set if `count` is 64 or
/// more.
#[inline]
pub(crate) const fn lowest(count: usize) -> u64 {
    if count >= 64 {
        u64::MAX
    } else {
        (1 << count) - 1
    }
}
