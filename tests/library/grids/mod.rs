//! Property tests of the grid problems that are not escapes.
//!
//! The library answers these problems with breadth-first search, Dijkstra's algorithm and direct
//! simulation. Each test here writes small random inputs in the site's layout, and answers them
//! with a brute force that uses no queue. The brute forces were written from the statements,
//! without reading the library's solvers, so the two are unlikely to share a mistake.

mod brute_force;
mod choices;
mod dice;
mod distances;
mod grid;
mod harness;
mod regions;
mod simulations;
