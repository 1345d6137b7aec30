//! Shortest paths on a large map, by the breadth-first search (BFS) of
//! [`tiled_bfs`](crate::solve::tiled_bfs).
//!
//! All the searches share one tiled map, whose *targets* (the cells whose distances are measured)
//! are the entrances of the nodes. Each node keeps its own BFS, so a path can be traced back
//! without searching again.

use super::{Entrance, PathStart, ShortestPaths};
use crate::base::budget::{Meter, Metered};
use crate::level::{Layer, Level, Map, Pos};
use crate::rules::Move;
use crate::solve::keys::graph::{Node, START};
use crate::solve::simd_bfs::colour;
use crate::solve::tiled_bfs::{NEVER, TiledBfs, TiledMap};

/// The buffers for the searches on a large map.
#[derive(Debug, Default)]
pub(in crate::solve::keys) struct TiledPaths {
    /// The map. Each target has the same number as its entrance.
    tiled: TiledMap,
    water: TiledBfs<false>,
    /// For each node, the BFS that starts there.
    searches: Vec<TiledBfs<true>>,
}

impl ShortestPaths for TiledPaths {
    fn load(
        &mut self,
        level: &Level,
        nodes: &[Node],
        entrances: &mut [Entrance],
        max_steps: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let Self {
            tiled,
            water,
            searches,
        } = self;
        let map = level.map();
        if searches.len() < nodes.len() {
            meter.reserve(searches, nodes.len() - searches.len())?;
            searches.resize_with(nodes.len(), TiledBfs::default);
        }
        tiled.reset(map, meter)?;
        for entrance in entrances.iter() {
            tiled.add_target(entrance.pos, meter)?;
        }

        if map.has(Layer::Water) {
            let start_colour = colour(nodes[START].pos);
            let sources = map.cells_of(Layer::Water);
            let is_source = |pos: Pos| map.plane(Layer::Water).contains(pos);
            water.start(map, tiled, start_colour, sources, is_source, meter)?;
            run_past(water, map, tiled, max_steps, meter)?;
            for (entrance, &steps) in entrances.iter_mut().zip(&water.arrivals) {
                entrance.wet_after = if steps == NEVER { None } else { Some(steps) };
            }
        }

        tiled.block(nodes[1..].iter().map(|node| node.pos));
        Ok(())
    }

    fn measure(
        &mut self,
        level: &Level,
        start: PathStart,
        entrances: &[Entrance],
        max_steps: usize,
        mut on_reached: impl FnMut(usize, u32),
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let map = level.map();
        let bfs = &mut self.searches[start.node];
        let sources = std::iter::once(start.pos);
        let is_source = |pos: Pos| pos == start.pos;
        bfs.start(
            map,
            &mut self.tiled,
            colour(start.pos),
            sources,
            is_source,
            meter,
        )?;
        run_past(bfs, map, &mut self.tiled, max_steps, meter)?;

        for (entrance, &steps) in bfs.arrivals[..entrances.len()].iter().enumerate() {
            if steps != NEVER && steps as usize <= max_steps {
                on_reached(entrance, steps);
            }
        }
        Ok(())
    }

    fn walk(
        &mut self,
        level: &Level,
        start: PathStart,
        entrance: Pos,
        moves: &mut [Move],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let bfs = &self.searches[start.node];
        bfs.walk(level.map(), &self.tiled, start.pos, entrance, moves, meter)
    }
}

/// Runs `bfs` until it has taken more than `max_steps` steps, or can reach nothing new. Tracing a
/// path back needs that extra step.
fn run_past<const BACKTRACKS: bool>(
    bfs: &mut TiledBfs<BACKTRACKS>,
    map: &Map,
    tiled: &mut TiledMap,
    max_steps: usize,
    meter: &mut Meter<'_>,
) -> Metered<()> {
    while !bfs.is_exhausted() && bfs.steps() <= max_steps {
        bfs.advance(map, tiled, None, meter)?;
    }
    Ok(())
}
