//! Shortest paths between the nodes: by SIMD BFS on a small map, and by tiled BFS on a large one.

use crate::base::bits::ones;
use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Cell, Layer, Level, Map, Pos};
use crate::rules::Move;
use crate::solve::simd_bfs::{self, HalfBoard, SimdBfs, colour};
use crate::solve::tiled_bfs::{NEVER, TiledBfs, TiledMap};

/// A cell from which one step enters a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entrance {
    pub(super) pos: Pos,
    pub(super) node: usize,
    /// It may be rounded up to the parity of the turns in which a hero who never waits can be here.
    pub(super) wet_after: Option<u32>,
}

/// Each method may leave out whatever is more than `horizon` steps away.
pub(super) trait ShortestPaths {
    /// Times the water at each entrance, and makes every node solid but the first, which is the start.
    fn load(
        &mut self,
        level: &Level,
        nodes: &[(Pos, Cell)],
        entrances: &mut [Entrance],
        horizon: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()>;

    /// Tells `found` the number of each entrance and the steps to it from a node, given by number and place.
    fn measure(
        &mut self,
        level: &Level,
        from: (usize, Pos),
        entrances: &[Entrance],
        horizon: usize,
        found: impl FnMut(usize, u32),
        meter: &mut Meter<'_>,
    ) -> Metered<()>;

    /// Writes the walk from a node to an entrance that was found to be `moves.len()` steps away.
    fn walk(
        &mut self,
        level: &Level,
        from: (usize, Pos),
        entrance: Pos,
        moves: &mut [Move],
        meter: &mut Meter<'_>,
    ) -> Metered<()>;
}

#[derive(Debug)]
pub(super) struct SimdPaths {
    open: [HalfBoard; 2],
    from_node: Vec<SimdBfs>,
}

impl Default for SimdPaths {
    fn default() -> Self {
        Self {
            open: [HalfBoard::EMPTY; 2],
            from_node: Vec::new(),
        }
    }
}

impl ShortestPaths for SimdPaths {
    fn load(
        &mut self,
        level: &Level,
        nodes: &[(Pos, Cell)],
        entrances: &mut [Entrance],
        horizon: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let map = level.map();
        self.from_node
            .resize_with(nodes.len().max(self.from_node.len()), SimdBfs::default);
        self.open = simd_bfs::open_cells(map);
        if map.has(Layer::Water) {
            let (water, first) = (&mut self.from_node[0], colour(nodes[0].0));
            water.run(
                first,
                map.cells_of(Layer::Water),
                &self.open,
                horizon,
                meter,
            )?;
            for entrance in entrances {
                let is_source = map.plane(Layer::Water).contains(entrance.pos);
                let steps = || narrow(water.arrival(entrance.pos) - first);
                entrance.wet_after = if is_source {
                    Some(0)
                } else {
                    water.has_reached(entrance.pos).then(steps)
                };
            }
        }
        for &(pos, _) in &nodes[1..] {
            self.open[colour(pos)].set(pos, false);
        }
        Ok(())
    }

    fn measure(
        &mut self,
        _: &Level,
        (node, from): (usize, Pos),
        entrances: &[Entrance],
        horizon: usize,
        mut found: impl FnMut(usize, u32),
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let (bfs, first) = (&mut self.from_node[node], colour(from));
        // A BFS keeps a cell only by stepping back and forth, so it must be let back to its source.
        let was_open = self.open[first].contains(from);
        self.open[first].set(from, true);
        bfs.run(first, std::iter::once(from), &self.open, horizon, meter)?;
        self.open[first].set(from, was_open);
        // Picking out the reached entrances first lets the searches for their ticks overlap.
        for (first_number, entrances) in (0..).step_by(64).zip(entrances.chunks(64)) {
            let is_reached = |entrance: &Entrance| {
                u64::from(bfs.has_reached(entrance.pos)) | u64::from(entrance.pos == from)
            };
            let reached = entrances
                .iter()
                .rev()
                .fold(0, |reached, entrance| reached << 1 | is_reached(entrance));
            let mut ticks = [0; 64];
            ones(reached)
                .for_each(|index| ticks[index] = narrow(bfs.arrival(entrances[index].pos)));
            for index in ones(reached) {
                let is_here = entrances[index].pos == from;
                found(
                    first_number + index,
                    if is_here {
                        0
                    } else {
                        ticks[index] - narrow(first)
                    },
                );
            }
        }
        meter.work(entrances.len() / 8)
    }

    fn walk(
        &mut self,
        _: &Level,
        from: (usize, Pos),
        entrance: Pos,
        moves: &mut [Move],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.from_node[from.0].walk_to(entrance, moves);
        meter.work(moves.len())
    }
}

#[derive(Debug, Default)]
pub(super) struct TiledPaths {
    /// Its targets are the entrances.
    tiled: TiledMap,
    water: TiledBfs<false>,
    from_node: Vec<TiledBfs<true>>,
}

/// Runs a BFS past `horizon`, unless it stops growing first.
fn run_past<const BACKTRACKS: bool>(
    bfs: &mut TiledBfs<BACKTRACKS>,
    (map, tiled): (&Map, &mut TiledMap),
    horizon: usize,
    meter: &mut Meter<'_>,
) -> Metered<()> {
    while !bfs.is_exhausted() && bfs.steps() <= horizon {
        bfs.advance((map, tiled), None, meter)?;
    }
    Ok(())
}

impl ShortestPaths for TiledPaths {
    fn load(
        &mut self,
        level: &Level,
        nodes: &[(Pos, Cell)],
        entrances: &mut [Entrance],
        horizon: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let (
            Self {
                tiled,
                water,
                from_node,
            },
            map,
        ) = (self, level.map());
        meter.reserve(from_node, nodes.len().saturating_sub(from_node.len()))?;
        from_node.resize_with(nodes.len().max(from_node.len()), TiledBfs::default);
        tiled.reset(map, meter)?;
        entrances
            .iter()
            .try_for_each(|entrance| tiled.add_target(entrance.pos, meter))?;
        if map.has(Layer::Water) {
            let is_source = |pos: Pos| map.plane(Layer::Water).contains(pos);
            water.start(
                (map, tiled),
                colour(nodes[0].0),
                map.cells_of(Layer::Water),
                is_source,
                meter,
            )?;
            run_past(water, (map, tiled), horizon, meter)?;
            for (entrance, &steps) in entrances.iter_mut().zip(&water.arrivals) {
                entrance.wet_after = Some(steps).filter(|&steps| steps != NEVER);
            }
        }
        tiled.block(nodes[1..].iter().map(|node| node.0));
        Ok(())
    }

    fn measure(
        &mut self,
        level: &Level,
        (node, from): (usize, Pos),
        entrances: &[Entrance],
        horizon: usize,
        mut found: impl FnMut(usize, u32),
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let (bfs, tiled, map) = (&mut self.from_node[node], &mut self.tiled, level.map());
        bfs.start(
            (map, tiled),
            colour(from),
            std::iter::once(from),
            |pos| pos == from,
            meter,
        )?;
        run_past(bfs, (map, tiled), horizon, meter)?;
        for (entrance, &steps) in bfs.arrivals[..entrances.len()].iter().enumerate() {
            if steps != NEVER && steps as usize <= horizon {
                found(entrance, steps);
            }
        }
        Ok(())
    }

    fn walk(
        &mut self,
        level: &Level,
        (node, from): (usize, Pos),
        entrance: Pos,
        moves: &mut [Move],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.from_node[node].walk((level.map(), &self.tiled), from, entrance, moves, meter)
    }
}
