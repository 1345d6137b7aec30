//! The reasons why an engine can stop before it has an answer.
//!
//! Some engines keep a table of the whole map for each set of keys, or process whole tiles (square
//! parts of the map) at once. That is fast when the search reaches many of the cells. When it
//! reaches very few, the engine stops, and `dispatch.rs` gives the level to a simpler engine.

use crate::base::budget::Shortage;

/// The reason why an engine stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EarlyStop {
    /// The budget ran out, so the whole search gives up.
    Budget(Shortage),
    /// The engine's tables or tiles are almost empty, so a simpler engine should take over.
    TooSparse,
}

impl EarlyStop {
    /// Returns [`EarlyStop::TooSparse`] if an engine has many tables that take a lot of memory, and
    /// far more than the reference engine would need. The `tables` together take `bytes`, and the
    /// search has reached `positions` positions.
    #[inline]
    pub(super) fn fail_if_sparse(tables: u32, bytes: usize, positions: usize) -> Result<(), Self> {
        const FEW_TABLES: u32 = 16;
        const FEW_BYTES: usize = 16 << 20;
        const MAX_BYTES_PER_POSITION: usize = 256;

        let is_large = tables > FEW_TABLES && bytes > FEW_BYTES;
        if is_large && bytes / MAX_BYTES_PER_POSITION > positions {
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
