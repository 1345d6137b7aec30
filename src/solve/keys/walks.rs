//! Shortest walks between the nodes: by ripples on a small map, and by waves over tiles on a large one.

use crate::base::bits::ones;
use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Cell, Layer, Map, Pos};
use crate::rules::Move;
use crate::solve::ripple::{self, Half, Ripple, colour};
use crate::solve::tiles::{Ground, NEVER, Wave};

/// A cell from which one step enters a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Port {
    pub(super) pos: Pos,
    pub(super) node: usize,
    /// Rounded up to the parity of the turns in which a hero who never waits can be here.
    pub(super) wet_after: Option<u32>,
}

/// Each method may leave out whatever is more than `horizon` steps away.
pub(super) trait Walks {
    /// Times the water at each port, and makes every node solid but the first, which is the start.
    fn load(
        &mut self,
        map: &Map,
        nodes: &[(Pos, Cell)],
        ports: &mut [Port],
        horizon: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()>;

    /// Tells `found` the steps to each port from a node, given by number and place.
    fn measure(
        &mut self,
        map: &Map,
        from: (usize, Pos),
        ports: &[Port],
        horizon: usize,
        found: impl FnMut(&Port, u32),
        meter: &mut Meter<'_>,
    ) -> Metered<()>;

    /// Writes the walk from a node to a port that was found to be `moves.len()` steps away.
    fn walk(
        &mut self,
        map: &Map,
        from: (usize, Pos),
        port: Pos,
        moves: &mut [Move],
        meter: &mut Meter<'_>,
    ) -> Metered<()>;
}

#[derive(Debug)]
pub(super) struct Ripples {
    open: [Half; 2],
    from_node: Vec<Ripple>,
}

impl Default for Ripples {
    fn default() -> Self {
        Self { open: [Half::EMPTY; 2], from_node: Vec::new() }
    }
}

impl Walks for Ripples {
    fn load(
        &mut self,
        map: &Map,
        nodes: &[(Pos, Cell)],
        ports: &mut [Port],
        horizon: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.from_node.resize_with(nodes.len().max(self.from_node.len()), Ripple::default);
        self.open = ripple::open_cells(map);
        if map.has(Layer::Water) {
            let (water, first) = (&mut self.from_node[0], colour(nodes[0].0));
            water.run(first, map.cells_of(Layer::Water), &self.open, horizon, meter)?;
            for port in ports {
                let is_source = map.plane(Layer::Water).contains(port.pos);
                let steps = || narrow(water.arrival(port.pos) - first);
                port.wet_after =
                    if is_source { Some(0) } else { water.has_reached(port.pos).then(steps) };
            }
        }
        for &(pos, _) in &nodes[1..] {
            self.open[colour(pos)].set(pos, false);
        }
        Ok(())
    }

    fn measure(
        &mut self,
        _: &Map,
        (node, from): (usize, Pos),
        ports: &[Port],
        horizon: usize,
        mut found: impl FnMut(&Port, u32),
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let (wave, first) = (&mut self.from_node[node], colour(from));
        // A wave keeps a cell only by stepping back and forth, so it must be let back to its source.
        self.open[first].set(from, true);
        wave.run(first, std::iter::once(from), &self.open, horizon, meter)?;
        self.open[first].set(from, node == 0);
        // Picking out the reached ports first lets the searches for their beats overlap.
        for ports in ports.chunks(64) {
            let is_reached =
                |port: &Port| u64::from(wave.has_reached(port.pos)) | u64::from(port.pos == from);
            let reached =
                ports.iter().rev().fold(0, |reached, port| reached << 1 | is_reached(port));
            for port in ones(reached).map(|index| &ports[index]) {
                found(
                    port,
                    if port.pos == from { 0 } else { narrow(wave.arrival(port.pos) - first) },
                );
            }
        }
        Ok(())
    }

    fn walk(
        &mut self,
        _: &Map,
        from: (usize, Pos),
        port: Pos,
        moves: &mut [Move],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.from_node[from.0].walk_to(port, moves);
        meter.work(moves.len())
    }
}

#[derive(Debug, Default)]
pub(super) struct Waves {
    /// Its marks are the ports.
    ground: Ground,
    water: Wave<false>,
    from_node: Vec<Wave<true>>,
}

/// Runs a wave past `horizon`, unless it stops growing first.
fn run_past<const WAYS: bool>(
    wave: &mut Wave<WAYS>,
    (map, ground): (&Map, &mut Ground),
    horizon: usize,
    meter: &mut Meter<'_>,
) -> Metered<()> {
    while !wave.is_spent() && wave.steps() <= horizon {
        wave.advance((map, ground), None, meter)?;
    }
    Ok(())
}

impl Walks for Waves {
    fn load(
        &mut self,
        map: &Map,
        nodes: &[(Pos, Cell)],
        ports: &mut [Port],
        horizon: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let Self { ground, water, from_node } = self;
        from_node.resize_with(nodes.len().max(from_node.len()), Wave::default);
        ground.reset(map, meter)?;
        ports.iter().try_for_each(|port| ground.mark(port.pos, meter))?;
        if map.has(Layer::Water) {
            let is_source = |pos: Pos| map.plane(Layer::Water).contains(pos);
            water.start(
                (map, ground),
                colour(nodes[0].0),
                map.cells_of(Layer::Water),
                is_source,
                meter,
            )?;
            run_past(water, (map, ground), horizon, meter)?;
            for (port, &steps) in ports.iter_mut().zip(&water.arrivals) {
                port.wet_after = Some(steps).filter(|&steps| steps != NEVER);
            }
        }
        ground.block(nodes[1..].iter().map(|node| node.0));
        Ok(())
    }

    fn measure(
        &mut self,
        map: &Map,
        (node, from): (usize, Pos),
        ports: &[Port],
        horizon: usize,
        mut found: impl FnMut(&Port, u32),
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let (wave, ground) = (&mut self.from_node[node], &mut self.ground);
        wave.start((map, ground), colour(from), std::iter::once(from), |pos| pos == from, meter)?;
        run_past(wave, (map, ground), horizon, meter)?;
        for (port, &steps) in ports.iter().zip(&wave.arrivals) {
            if steps != NEVER && steps as usize <= horizon {
                found(port, steps);
            }
        }
        Ok(())
    }

    fn walk(
        &mut self,
        map: &Map,
        (node, from): (usize, Pos),
        port: Pos,
        moves: &mut [Move],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.from_node[node].walk((map, &self.ground), from, port, moves, meter)
    }
}
