//! Compares up to 64 bytes of text with one symbol at once, and gives the result as a bit mask.

use fearless_simd::{Simd, prelude::*};

/// A run of consecutive bytes of a text, loaded into a SIMD vector of the type `Bytes`.
///
/// In every mask that a window returns, bit 0 stands for the first byte of the run.
pub(super) struct Window<Bytes> {
    bytes: Bytes,
    /// How many bytes before the run the vector begins.
    ///
    /// A load must not pass the end of the text. So near the end the vector is loaded from further
    /// back, and each result is shifted by this much.
    shift: usize,
    /// The bits of the bytes that belong to the run. All other bits of a result are cleared.
    pub(super) mask: u64,
}

impl<Bytes> Window<Bytes> {
    /// Loads the run that begins at the offset `first`. `text` must be at least one vector long.
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, text: &[u8], first: usize, mask: u64) -> Self
    where
        Bytes: SimdInt<S, Element = u8>,
    {
        let start = first.min(text.len() - Bytes::LEN);
        Self {
            bytes: Bytes::from_slice(simd, &text[start..][..Bytes::LEN]),
            shift: first - start,
            mask,
        }
    }

    /// Returns a mask of the bytes that equal `symbol`. It is 0 if there is no such symbol.
    #[inline(always)]
    pub(super) fn find<S: Simd>(&self, symbol: Option<u8>) -> u64
    where
        Bytes: SimdInt<S, Element = u8>,
    {
        match symbol {
            Some(symbol) => (self.bytes.simd_eq(symbol).to_bitmask() >> self.shift) & self.mask,
            None => 0,
        }
    }

    /// Returns a mask of the bytes where `symbol` begins and is directly followed by one of `gaps`.
    #[inline(always)]
    pub(super) fn find_before<S: Simd>(&self, symbol: &str, gaps: u64) -> u64
    where
        Bytes: SimdInt<S, Element = u8>,
    {
        // Walk back from each gap, one byte of the symbol at a time.
        let mut found = gaps;
        for byte in symbol.bytes().rev() {
            found = (found >> 1) & self.find(Some(byte));
        }
        found
    }
}
