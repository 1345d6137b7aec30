//! Builds and runs the programs that are judged: compilers, processes, limits and confinement.
//!
//! This crate is a part of `talchul`. It has no stable API of its own.

pub mod confine;
mod process;
pub mod program;
pub mod system;
