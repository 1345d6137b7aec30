//! Shortest walks between the nodes: by ripples on a small map, and by sweeps on a large one.

use fearless_simd::{Simd, dispatch};

use crate::base::budget::{Meter, Metered};
use crate::base::{narrow, simd};
use crate::level::{Cell, Layer, Map, Pos};
use crate::rules::Move;
use crate::solve::ripple::{self, Half, Ripple, colour};
use crate::solve::sweep::{Ground, Listener, Sweep, Wave};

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
        from: (usize, Pos),
        ports: &[Port],
        horizon: usize,
        found: impl FnMut(&Port, u32),
        meter: &mut Meter<'_>,
    ) -> Metered<()>;

    /// Writes the walk from a node to a port that was found to be `moves.len()` steps away.
    fn walk(&self, from: usize, port: Pos, moves: &mut [Move]);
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

/// Runs a wave until it stops growing.
#[inline(always)]
fn run_out<S: Simd>(
    simd: S,
    wave: &mut Ripple,
    (first, sources): (usize, impl Iterator<Item = Pos>),
    open: &[Half; 2],
    meter: &mut Meter<'_>,
) -> Metered<()> {
    wave.start(simd, first, sources, open, meter)?;
    while wave.advance(simd, open, meter)? {}
    Ok(())
}

impl Walks for Ripples {
    fn load(
        &mut self,
        map: &Map,
        nodes: &[(Pos, Cell)],
        ports: &mut [Port],
        _: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.from_node.resize_with(nodes.len().max(self.from_node.len()), Ripple::default);
        self.open = dispatch!(simd::level(), _simd => ripple::open_cells(map));
        if map.has(Layer::Water) {
            let (water, first) = (&mut self.from_node[0], colour(nodes[0].0));
            let sources = (first, map.cells_of(Layer::Water));
            dispatch!(simd::level(), simd => run_out(simd, water, sources, &self.open, meter))?;
            for port in ports {
                let is_source = map.plane(Layer::Water).contains(port.pos);
                let beat = if is_source { Some(first) } else { water.arrival(port.pos) };
                port.wet_after = beat.map(|beat| narrow(beat - first));
            }
        }
        for &(pos, _) in &nodes[1..] {
            self.open[colour(pos)].set(pos, false);
        }
        Ok(())
    }

    fn measure(
        &mut self,
        (node, from): (usize, Pos),
        ports: &[Port],
        _: usize,
        mut found: impl FnMut(&Port, u32),
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let (wave, first) = (&mut self.from_node[node], colour(from));
        // A wave keeps a cell only by stepping back and forth, so it must be let back to its source.
        self.open[first].set(from, true);
        let sources = (first, std::iter::once(from));
        dispatch!(simd::level(), simd => run_out(simd, wave, sources, &self.open, meter))?;
        self.open[first].set(from, node == 0);
        for port in ports {
            if let Some(beat) = if port.pos == from { Some(first) } else { wave.arrival(port.pos) }
            {
                found(port, narrow(beat - first));
            }
        }
        Ok(())
    }

    fn walk(&self, from: usize, port: Pos, moves: &mut [Move]) {
        self.from_node[from].walk_to(port, moves);
    }
}

#[derive(Debug, Default)]
pub(super) struct Sweeps {
    ground: Ground,
    from_node: Vec<Sweep>,
}

/// Hears of every marked cell within the horizon.
struct Everything<F> {
    horizon: usize,
    reached: F,
}

impl<F: FnMut(Pos, u32)> Listener for Everything<F> {
    #[inline]
    fn reached(&mut self, _: Wave, pos: Pos, steps: usize) {
        if steps <= self.horizon {
            (self.reached)(pos, narrow(steps));
        }
    }

    #[inline]
    fn horizon(&self) -> usize {
        self.horizon
    }

    #[inline]
    fn wants(&mut self, _: usize, _: &mut Meter<'_>) -> bool {
        true
    }
}

/// The numbers of the ports at `pos`, among ports in order.
fn ports_at(ports: &[Port], pos: Pos) -> std::ops::Range<usize> {
    ports.partition_point(|port| port.pos < pos)..ports.partition_point(|port| port.pos <= pos)
}

impl Walks for Sweeps {
    fn load(
        &mut self,
        map: &Map,
        nodes: &[(Pos, Cell)],
        ports: &mut [Port],
        horizon: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.from_node.resize_with(nodes.len().max(self.from_node.len()), Sweep::default);
        self.ground.load(map, meter)?;
        ports.sort_unstable_by_key(|port| port.pos);
        for port in &*ports {
            self.ground.mark(port.pos);
        }
        let water = &mut self.from_node[0];
        water.reset(&self.ground, nodes[0].0, meter)?;
        water.add_water(map, horizon, meter)?;
        let reached = |pos: Pos, steps: u32| {
            ports_at(ports, pos).for_each(|port| ports[port].wet_after = Some(steps));
        };
        water.run(&self.ground, Wave::Water, &mut Everything { horizon, reached }, meter)?;
        for &(pos, _) in &nodes[1..] {
            self.ground.make_solid(pos);
        }
        Ok(())
    }

    fn measure(
        &mut self,
        (node, from): (usize, Pos),
        ports: &[Port],
        horizon: usize,
        mut found: impl FnMut(&Port, u32),
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let sweep = &mut self.from_node[node];
        sweep.reset(&self.ground, from, meter)?;
        sweep.add_hero(meter)?;
        let reached = |pos: Pos, steps: u32| {
            ports[ports_at(ports, pos)].iter().for_each(|port| found(port, steps));
        };
        sweep.run(&self.ground, Wave::Hero, &mut Everything { horizon, reached }, meter)
    }

    fn walk(&self, from: usize, port: Pos, moves: &mut [Move]) {
        self.from_node[from].walk_to(port, moves);
    }
}
