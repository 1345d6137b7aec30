//! The reached cells of each tile and layer, with an undo log that restores them round by round.
//!
//! The *core* of a tile is the square of cells that belongs to that tile alone. A *layer* holds the
//! cells reached with at most a certain number of climbs or jumps. A *round* is a few steps of the
//! search. A core is never overwritten. When a round changes a core, the round adds a new
//! *version*, which becomes visible only when the round ends. So all the tiles of a round start
//! from the same state, and undoing a round only has to switch back to the older versions.

use fearless_simd::Simd;

use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::solve::simd_bfs::{HalfBoard, Vectors};

/// The version that every core has at the start. It holds no cells.
const EMPTY_VERSION: u32 = 0;

/// An entry of the undo log, which describes one version.
#[derive(Clone, Copy, Debug, Default)]
struct UndoEntry {
    /// The index in `current` of the tile and the layer that the version belongs to.
    slot: u32,
    /// The version that it replaces.
    old_version: u32,
}

/// All the versions of the core of each tile and layer.
#[derive(Debug, Default)]
pub(super) struct CoreHistory {
    layer_count: usize,
    /// For each tile and layer, the version that is visible.
    current: Vec<u32>,
    /// For each version, its cells.
    cores: Vec<HalfBoard>,
    /// For each version, the data for applying it and for undoing it.
    log: Vec<UndoEntry>,
    /// The number of versions that existed at the start, and at the end of each round.
    round_ends: Vec<usize>,
}

impl CoreHistory {
    /// Prepares for a new search, in which every core is empty.
    pub(super) fn reset(
        &mut self,
        tile_count: usize,
        layer_count: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.layer_count = layer_count;
        meter.fill(&mut self.current, tile_count * layer_count, EMPTY_VERSION)?;
        meter.fill(&mut self.cores, 1, HalfBoard::EMPTY)?;
        meter.fill(&mut self.log, 1, UndoEntry::default())?;
        meter.fill(&mut self.round_ends, 1, self.cores.len())
    }

    /// Returns the reached cells of `layer` in the whole window of `tile`.
    #[inline(always)]
    pub(super) fn window<S: Simd>(
        &self,
        simd: S,
        tile: usize,
        layer: usize,
        tiles_per_row: usize,
    ) -> Vectors<S> {
        let above = self.three_cores(tile - tiles_per_row, layer);
        let below = self.three_cores(tile + tiles_per_row, layer);
        let middle = self.three_cores(tile, layer);
        Vectors::window(simd, [above, middle, below])
    }

    /// Returns the cores of the tile `middle` and of its left and right neighbours.
    #[inline(always)]
    fn three_cores(&self, middle: usize, layer: usize) -> [&HalfBoard; 3] {
        [
            self.core(middle - 1, layer),
            self.core(middle, layer),
            self.core(middle + 1, layer),
        ]
    }

    #[inline(always)]
    fn core(&self, tile: usize, layer: usize) -> &HalfBoard {
        let version = self.current[self.slot(tile, layer)];
        &self.cores[version as usize]
    }

    /// Returns the index in `current` of a tile and a layer.
    #[inline(always)]
    fn slot(&self, tile: usize, layer: usize) -> usize {
        tile * self.layer_count + layer
    }

    /// Adds a new version of a core. It becomes visible at the end of the round.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        tile: usize,
        layer: usize,
        core: &HalfBoard,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let slot = self.slot(tile, layer);
        let change = UndoEntry {
            slot: narrow(slot),
            old_version: self.current[slot],
        };
        meter.push(&mut self.log, change)?;
        meter.push(&mut self.cores, *core)
    }

    /// Makes the versions that this round added visible.
    pub(super) fn end_round(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        for version in self.last_round_end()..self.cores.len() {
            let slot = self.log[version].slot;
            self.current[slot as usize] = narrow(version);
        }
        meter.push(&mut self.round_ends, self.cores.len())
    }

    /// Restores the state from before the latest round that has ended. No version may be added
    /// afterwards.
    pub(super) fn undo_round(&mut self) {
        self.round_ends.pop();
        let first_undone = self.last_round_end();
        for change in self.log.drain(first_undone..) {
            self.current[change.slot as usize] = change.old_version;
        }
    }

    fn last_round_end(&self) -> usize {
        self.round_ends[self.round_ends.len() - 1]
    }
}
