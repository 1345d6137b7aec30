//! These tests use the library as a Rust program would. They are all in one binary, because each
//! test binary has to be linked again after every change.

mod analyze;
mod frontend;
mod generate;
mod grids;
mod problems;
mod rules;

// `scripts/wasm.sh` runs the modules above on wasm32. Those below need files, threads or a clock,
// or take too long there.
#[cfg(not(target_family = "wasm"))]
mod editing;
#[cfg(not(target_family = "wasm"))]
mod engines;
#[cfg(not(target_family = "wasm"))]
mod mechanics;
#[cfg(not(target_family = "wasm"))]
mod reading;
#[cfg(not(target_family = "wasm"))]
mod render;
#[cfg(not(target_family = "wasm"))]
mod statements;
#[cfg(not(target_family = "wasm"))]
mod suites;
