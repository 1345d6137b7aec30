//! Escaping from water with no keys and no blocks, by two BFSs: the hero's and the water's.
//!
//! The hero and the water move alike, so water that reaches a cell of a route in time reaches every
//! later cell in time too. Hence a cell is safe just if the hero is nearer to it than any water is,
//! and then every shortest path to it is safe. The answer is the hero's nearest safe exit neighbour,
//! and the three engines here differ only in how they measure distances.

mod corridors;
mod large;
mod small;

pub(super) use corridors::Corridors;
pub(super) use large::LargeFlood;
pub(super) use small::SmallFlood;
