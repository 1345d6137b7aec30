//! The choice of SIMD instructions.
//!
//! SIMD code is compiled once for each instruction set, and one version is chosen at run time. That
//! is normally the widest one that the CPU supports. Tests and benchmarks can force another with
//! [`Width::run`], so that a single machine can check them all.

use std::cell::Cell;

use fearless_simd::{Level, Simd};

use super::bits::{lowest, ones};

thread_local! {
    /// The instruction set that [`Width::run`] has forced on this thread, if any.
    static FORCED: Cell<Option<Level>> = const { Cell::new(None) };
}

/// Returns the instruction set that SIMD code on this thread should use.
#[inline]
pub(crate) fn level() -> Level {
    FORCED.get().unwrap_or_else(Level::new)
}

/// Takes the bits of `word` at the positions that are set in `mask`, and packs them together at the
/// low end of the result. This is the x86 instruction `pext`, with a loop for CPUs that lack it.
#[inline(always)]
pub(crate) fn extract<S: Simd>(simd: S, word: u64, mask: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return pext(avx2, word, mask);
    }
    // Other architectures do not use this parameter.
    let _ = simd;

    let mut packed = 0;
    for bit in ones(word & mask) {
        let mask_bits_below = (mask & lowest(bit)).count_ones();
        packed |= 1 << mask_bits_below;
    }
    packed
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn pext(_avx2: Avx2, word: u64, mask: u64) -> u64 {
        std::arch::x86_64::_pext_u64(word, mask)
    }
);

/// A SIMD instruction set that this CPU supports.
#[derive(Clone, Copy, Debug)]
pub struct Width {
    /// The usual name of the instruction set, such as `AVX2`.
    pub name: &'static str,
    level: Level,
}

impl Width {
    /// Lists the instruction sets that this CPU supports, starting with the widest.
    #[must_use]
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("AVX-512", best.as_avx512().map(Level::Avx512)),
            ("AVX2", best.as_avx2().map(Level::Avx2)),
            ("SSE4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("baseline", Some(Level::baseline())),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [("native", Some(best))];

        let mut widths = Vec::new();
        for (name, level) in levels {
            if let Some(level) = level {
                widths.push(Self { name, level });
            }
        }
        widths
    }

    /// Runs `job`, and makes all SIMD code on this thread use this instruction set until it
    /// returns.
    pub fn run<T>(self, job: impl FnOnce() -> T) -> T {
        let previous = FORCED.replace(Some(self.level));
        let result = job();
        FORCED.set(previous);
        result
    }
}
