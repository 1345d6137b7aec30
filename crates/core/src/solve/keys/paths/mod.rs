//! Shortest paths on the map, from one node of the graph of keys and doors to the
//! [entrances](Entrance) of the others.
//!
//! Three kinds of breadth-first search (BFS) implement the trait [`ShortestPaths`]:
//!
//! - [`SimdPaths`] suits a walker on a map of at most 64 x 64.
//! - [`TiledPaths`] suits a walker on a larger map that has open areas.
//! - [`QueuePaths`] suits large mazes, and supports the levels that the other two do not.

mod queue;
mod simd;
mod tiled;

pub(super) use self::queue::QueuePaths;
pub(super) use self::simd::SimdPaths;
pub(super) use self::tiled::TiledPaths;
use super::graph::Node;
use crate::base::budget::{Meter, Metered};
use crate::level::{Level, Pos};
use crate::rules::Move;

/// A cell from which one step enters a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entrance {
    pub(super) pos: Pos,
    /// The number of the node that the step enters.
    pub(super) node: usize,
    /// The number of turns after which the cell is wet, or `None` if it stays dry. It may be
    /// rounded up to the next turn in which a hero who never waits could be on the cell.
    pub(super) wet_after: Option<u32>,
}

impl Entrance {
    /// Creates an entrance that stays dry.
    pub(super) fn new(pos: Pos, node: usize) -> Self {
        Self {
            pos,
            node,
            wet_after: None,
        }
    }
}

/// The node at which a BFS starts.
#[derive(Clone, Copy, Debug)]
pub(super) struct PathStart {
    /// The number of the node.
    pub(super) node: usize,
    pub(super) pos: Pos,
}

/// A way to find shortest paths that pass no node. A method that takes `max_steps` may ignore
/// everything that is farther away than that.
pub(super) trait ShortestPaths {
    /// Prepares the searches on a level, and sets [`Entrance::wet_after`] for each entrance.
    /// `nodes` holds all the nodes except the goal. They become solid, except for the start.
    fn load(
        &mut self,
        level: &Level,
        nodes: &[Node],
        entrances: &mut [Entrance],
        max_steps: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()>;

    /// Runs a BFS from `start`. For each entrance that it reaches, it calls `on_reached` with the
    /// entrance's index and the number of steps to it.
    fn measure(
        &mut self,
        level: &Level,
        start: PathStart,
        entrances: &[Entrance],
        max_steps: usize,
        on_reached: impl FnMut(usize, u32),
        meter: &mut Meter<'_>,
    ) -> Metered<()>;

    /// Fills `moves` with a shortest path from `start` to `entrance`. An earlier call of
    /// [`measure`](Self::measure) must have found that the path has `moves.len()` steps.
    fn walk(
        &mut self,
        level: &Level,
        start: PathStart,
        entrance: Pos,
        moves: &mut [Move],
        meter: &mut Meter<'_>,
    ) -> Metered<()>;
}
