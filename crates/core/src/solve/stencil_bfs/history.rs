//! The cells reached in each tile and layer, with an undo log that takes them back round by round.

use fearless_simd::Simd;

use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::solve::simd_bfs::{HalfBoard, Vectors};

#[derive(Debug, Default)]
pub(super) struct History {
    layers: usize,
    /// For each tile and layer, its version in `cores`. Version 0 is empty.
    latest: Vec<u32>,
    cores: Vec<HalfBoard>,
    /// For each version, its place in `latest` and the version that it replaces.
    log: Vec<(u32, u32)>,
    /// How many versions there were at the end of each round.
    rounds: Vec<usize>,
}

impl History {
    pub(super) fn reset(
        &mut self,
        tiles: usize,
        layers: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.layers = layers;
        meter.fill(&mut self.latest, tiles * layers, 0)?;
        meter.fill(&mut self.cores, 1, HalfBoard::EMPTY)?;
        meter.fill(&mut self.log, 1, (0, 0))?;
        meter.fill(&mut self.rounds, 1, 1)
    }

    #[inline(always)]
    fn core(&self, tile: usize, layer: usize) -> &HalfBoard {
        &self.cores[self.latest[tile * self.layers + layer] as usize]
    }

    #[inline(always)]
    pub(super) fn window<S: Simd>(
        &self,
        simd: S,
        (tile, layer): (usize, usize),
        across: usize,
    ) -> Vectors<S> {
        let (above, below) = (
            self.row(tile - across, layer),
            self.row(tile + across, layer),
        );
        Vectors::window(simd, [above, self.row(tile, layer), below])
    }

    #[inline(always)]
    fn row(&self, middle: usize, layer: usize) -> [&HalfBoard; 3] {
        [
            self.core(middle - 1, layer),
            self.core(middle, layer),
            self.core(middle + 1, layer),
        ]
    }

    /// A new version of a core, which counts from the end of this round.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        (tile, layer): (usize, usize),
        core: &HalfBoard,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let place = tile * self.layers + layer;
        meter.push(&mut self.log, (narrow(place), self.latest[place]))?;
        meter.push(&mut self.cores, *core)
    }

    pub(super) fn end_round(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        for version in self.rounds[self.rounds.len() - 1]..self.cores.len() {
            self.latest[self.log[version].0 as usize] = narrow(version);
        }
        meter.push(&mut self.rounds, self.cores.len())
    }

    pub(super) fn undo_round(&mut self) {
        self.rounds.pop();
        for (place, before) in self.log.drain(self.rounds[self.rounds.len() - 1]..) {
            self.latest[place as usize] = before;
        }
    }
}
