//! Why an engine that works on whole maps or tiles stops early: the budget ran out, or they are so
//! empty that a plainer engine does better.

use crate::base::budget::Shortage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EarlyStop {
    Budget(Shortage),
    /// Each set of keys, or each visit to a tile, has very few cells.
    TooSparse,
}

impl EarlyStop {
    /// Stops if `maps` maps take `bytes`, which is much, and far more than the reference would
    /// for `positions`.
    #[inline]
    pub(super) fn if_sparse(maps: u32, bytes: usize, positions: usize) -> Result<(), Self> {
        let is_sparse = maps > 16 && bytes > 16 << 20 && bytes / 256 > positions;
        if is_sparse {
            Err(Self::TooSparse)
        } else {
            Ok(())
        }
    }
}

impl From<Shortage> for EarlyStop {
    fn from(shortage: Shortage) -> Self {
        Self::Budget(shortage)
    }
}
