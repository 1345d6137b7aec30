//! Shortest paths on a map of at most 64 x 64, by the breadth-first search (BFS) of
//! [`simd_bfs`].
//!
//! Each node (the start, a key or a door) keeps its own BFS with the reached cells of every step,
//! so a path can be traced back without searching again.

use super::{Entrance, PathStart, ShortestPaths};
use crate::base::bits::ones;
use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Layer, Level, Pos};
use crate::rules::Move;
use crate::solve::keys::graph::{Node, START};
use crate::solve::simd_bfs::{self, HalfBoard, SimdBfs, colour};

/// The number of entrances that are looked up together. A set of them fits in a `u64`.
const BATCH_LEN: usize = 64;

/// The buffers for the searches on a small map.
#[derive(Debug)]
pub(in crate::solve::keys) struct SimdPaths {
    /// For each chessboard colour, the cells that a path may pass.
    open: [HalfBoard; 2],
    /// For each node, the BFS that starts there.
    searches: Vec<SimdBfs>,
}

impl Default for SimdPaths {
    fn default() -> Self {
        Self {
            open: [HalfBoard::EMPTY; 2],
            searches: Vec::new(),
        }
    }
}

impl ShortestPaths for SimdPaths {
    fn load(
        &mut self,
        level: &Level,
        nodes: &[Node],
        entrances: &mut [Entrance],
        max_steps: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let map = level.map();
        if self.searches.len() < nodes.len() {
            self.searches.resize_with(nodes.len(), SimdBfs::default);
        }
        self.open = simd_bfs::open_cells(map);

        if map.has(Layer::Water) {
            // The water borrows the buffer of the start, whose own BFS has not run yet.
            let water = &mut self.searches[START];
            let start_tick = colour(nodes[START].pos);
            water.run(
                start_tick,
                map.cells_of(Layer::Water),
                &self.open,
                max_steps,
                meter,
            )?;
            for entrance in entrances {
                entrance.wet_after = if map.plane(Layer::Water).contains(entrance.pos) {
                    Some(0)
                } else if water.has_reached(entrance.pos) {
                    Some(narrow(water.arrival_tick(entrance.pos) - start_tick))
                } else {
                    None
                };
            }
        }

        for node in &nodes[1..] {
            self.open[colour(node.pos)].remove(node.pos);
        }
        Ok(())
    }

    fn measure(
        &mut self,
        _: &Level,
        start: PathStart,
        entrances: &[Entrance],
        max_steps: usize,
        mut on_reached: impl FnMut(usize, u32),
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let bfs = &mut self.searches[start.node];
        let start_tick = colour(start.pos);

        // A cell stays in the sets of a BFS only because the walker can step away and back. So the
        // source must be open while its own BFS runs.
        let was_open = self.open[start_tick].contains(start.pos);
        self.open[start_tick].insert(start.pos);
        bfs.run(
            start_tick,
            std::iter::once(start.pos),
            &self.open,
            max_steps,
            meter,
        )?;
        if !was_open {
            self.open[start_tick].remove(start.pos);
        }

        // The lookups are split into three loops, and the first has no branches. That lets the CPU
        // overlap the binary searches of the second loop.
        for (batch_number, batch) in entrances.chunks(BATCH_LEN).enumerate() {
            let mut reached = 0;
            for entrance in batch.iter().rev() {
                let is_start = entrance.pos == start.pos;
                let bit = u64::from(bfs.has_reached(entrance.pos)) | u64::from(is_start);
                reached = (reached << 1) | bit;
            }

            let mut ticks = [0; BATCH_LEN];
            for index in ones(reached) {
                ticks[index] = narrow(bfs.arrival_tick(batch[index].pos));
            }

            for index in ones(reached) {
                let steps = if batch[index].pos == start.pos {
                    0
                } else {
                    ticks[index] - narrow(start_tick)
                };
                on_reached(batch_number * BATCH_LEN + index, steps);
            }
        }
        meter.work(entrances.len() / 8)
    }

    fn walk(
        &mut self,
        _: &Level,
        start: PathStart,
        entrance: Pos,
        moves: &mut [Move],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.searches[start.node].walk_to(entrance, moves);
        meter.work(moves.len())
    }
}
