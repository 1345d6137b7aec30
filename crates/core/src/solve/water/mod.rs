//! The engines for a walker who escapes from water, on a map with no keys and no blocks. They run
//! two breadth-first searches (BFS), one for the hero and one for the water.
//!
//! The hero and the water move in the same way. So if the water reaches one cell of a route in time
//! to catch the hero, it reaches every later cell in time too. Hence a cell is safe exactly when
//! the hero is strictly nearer to it than any water is, and then every shortest path to it is safe.
//! The answer is the hero's nearest safe *exit neighbour*, which is a cell from which one step
//! wins. The three engines here differ only in how they measure distances.

mod corridors;
mod large;
mod small;

pub(super) use corridors::Corridors;
pub(super) use large::LargeWater;
pub(super) use small::SmallWater;

use crate::level::Pos;

/// An exit neighbour that the hero reaches before the water does.
#[derive(Clone, Copy, Debug)]
struct SafeExitNeighbor {
    pos: Pos,
    /// The hero's distance to `pos`. The winning route has one more move.
    steps: usize,
}
