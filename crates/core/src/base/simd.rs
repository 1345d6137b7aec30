//! The SIMD width in use: the widest that the CPU has, unless a test or benchmark lowers it.

use std::cell::Cell;

use fearless_simd::{Level, Simd};

use super::bits::{lowest, ones};

thread_local! {
    static LOWERED: Cell<Option<Level>> = const { Cell::new(None) };
}

#[inline]
pub(crate) fn level() -> Level {
    LOWERED.get().unwrap_or_else(Level::new)
}

/// The bits of `word` that `mask` picks, packed at the low end.
#[inline(always)]
pub(crate) fn extract<S: Simd>(simd: S, word: u64, mask: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return pext(avx2, word, mask);
    }
    let _ = simd;
    ones(word & mask).fold(0, |packed, bit| {
        packed | 1 << (mask & lowest(bit)).count_ones()
    })
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn pext(_avx2: Avx2, word: u64, mask: u64) -> u64 {
        std::arch::x86_64::_pext_u64(word, mask)
    }
);

/// One of the instruction sets that this CPU can run.
#[derive(Clone, Copy, Debug)]
pub struct Width {
    /// The instruction set's usual name.
    pub name: &'static str,
    level: Level,
}

impl Width {
    /// Every width that this CPU has, widest first.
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
        levels
            .into_iter()
            .filter_map(|(name, level)| {
                Some(Self {
                    name,
                    level: level?,
                })
            })
            .collect()
    }

    /// Runs `job` with this thread held to this width.
    pub fn run<T>(self, job: impl FnOnce() -> T) -> T {
        let before = LOWERED.replace(Some(self.level));
        let result = job();
        LOWERED.set(before);
        result
    }
}
